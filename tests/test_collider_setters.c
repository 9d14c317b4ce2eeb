// The setters of a collider's flags, filters and offset.
#include "event_log.h"
#include "saving.h"

#include <math.h>

enum {
    ENTITY_COUNT = 14,
    SETTER_COUNT = 10
};

WORLD_TEST(a_filter_ends_a_pair_and_lets_it_begin_again) {
    kn_entity a =
        make_block(world, "a", 0, &(kn_collider_def){ .groups = KN_GROUP(1), .ignores = KN_GROUP(9) });
    kn_entity b = make_block(world, "b", 5, &(kn_collider_def){ .groups = KN_GROUP(2), .is_static = true });
    event_log log = { 0 };
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a b");
    for (int i = 0; i < 10; i++) {
        bool parts = i % 2 == 0;
        switch (i / 2) {
        case 0: assert_ok(kn_collider_set_groups(world, b, KN_GROUP(parts ? 9 : 2))); break;
        case 1: assert_ok(kn_collider_set_ignores(world, b, parts ? KN_GROUP(1) : 0)); break;
        case 2: assert_ok(kn_collider_set_only(world, a, parts ? KN_GROUP(63) : 0)); break;
        case 3: assert_ok(kn_collider_set_owner(world, a, parts ? b : kn_entity_null)); break;
        default: assert_ok(kn_collider_set_static(world, a, parts));
        }
        assert_int_equal(kn_query_entity(world, a, NULL, 0), !parts);
        assert_step_logs(world, &log, parts ? "exit a b filtered" : "enter a b");
    }
    assert_ok(kn_collider_set_groups(world, b, KN_GROUP(3)));
    assert_ok(kn_collider_set_solid(world, b, true));
    assert_step_logs(world, &log, "");
    assert_ok(kn_collider_set_offset2(world, b, (kn_vec2){ 6, 0 }));
    assert_step_logs(world, &log, "exit a b parted");
}

WORLD_TEST(movers_notice_a_change_of_solidity_at_once) {
    kn_entity floor = make_rect(world, 0, 15, 100, 10), hero = make_rect(world, 0, 0, 10, 10);
    assert_ok(kn_mover_add(world, hero, NULL));
    assert_ok(kn_collider_set_solid(world, floor, true));
    assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, 40 }));
    assert_near(kn_entity_position2(world, hero).y, 5, 0.02);
    assert_ok(kn_collider_set_solid(world, floor, false));
    assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, 40 }));
    assert_near(kn_entity_position2(world, hero).y, 45, 0.02);
    assert_ok(kn_collider_set_one_way(world, floor, true));
    assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, -60 }));
    assert_near(kn_entity_position2(world, hero).y, -15, 0.02);
    assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, 60 }));
    assert_near(kn_entity_position2(world, hero).y, 5, 0.02);
}

WORLD_TEST(a_sweep_starts_where_it_was_turned_on) {
    kn_entity shot = make_block(world, "shot", -100, NULL);
    make_block(world, "behind", -50, NULL);
    make_block(world, "wall", 50, NULL);
    event_log log = { 0 };
    log_crossings(world, shot, &log);
    assert_step_logs(world, &log, "");
    move_to(world, shot, 0);
    assert_ok(kn_collider_set_swept(world, shot, true));
    move_to(world, shot, 100);
    assert_step_logs(world, &log, "enter shot wall, exit shot wall parted");
    assert_ok(kn_collider_set_swept(world, shot, false));
    move_to(world, shot, -100);
    assert_step_logs(world, &log, "");
}

WORLD_TEST(a_setter_keeps_the_shapes_and_the_other_fields) {
    kn_tile_grid grid = { 300, 300, { 8, 8 }, &(kn_tile_kind){ &(kn_shape){ 0 }, 1 }, 1, NULL };
    kn_entity level = make_block(world, "level", 0, &(kn_collider_def){ .grid = &grid, .groups = 5 });
    const kn_tile_grid *stored = kn_collider_get(world, level).grid;
    long allocations = fixture->allocations;
    assert_ok(kn_collider_set_offset3(world, level, (kn_vec3){ 1, 2, 3 }));
    assert_ok(kn_collider_set_offset2(world, level, (kn_vec2){ 4, 5 }));
    assert_ok(kn_collider_set_only(world, level, 6));
    assert_int_equal(fixture->allocations, allocations);
    assert_status(kn_collider_set_offset2(world, level, (kn_vec2){ 0, NAN }), KN_ERROR_ARGUMENT);
    kn_collider_def def = kn_collider_get(world, level);
    assert_true(def.grid == stored && def.groups == 5 && def.only == 6 && !def.ignores);
    assert_floats(def.offset, 4, 5, 3);
    assert_status(kn_collider_set_solid(world, kn_entity_create(world, NULL), true), KN_ERROR_MISSING);
}

static kn_entity nth(kn_world *world, uint32_t index) {
    return kn_world_find_name(world, (char[]){ (char)('a' + index), 0 });
}

static void fill_room(kn_world *world, test_random random) {
    static const kn_vec2 corners[] = { { -6, 6 }, { 0, -6 }, { 6, 6 } };
    for (int i = 0; i < ENTITY_COUNT; i++) {
        kn_collider_def def = { .solid = i % 2, .groups = KN_GROUP(i % 3) };
        if (i % 4 == 1) def.shape = KN_SHAPE_POLYGON, def.points2 = corners, def.point_count = 3;
        kn_entity entity = make_block(world, (char[]){ (char)('a' + i), 0 }, 0, i % 4 == 1 ? NULL : &def);
        assert_ok(kn_collider_set(world, entity, &def));
        assert_ok(kn_entity_teleport2(world, entity, random_vec2(&random, -25, 25)));
        if (i % 3 == 0) assert_ok(kn_mover_add(world, entity, NULL));
    }
}

// Changes one field at random, both in `def` and by its setter.
static kn_status set_a_field(kn_world *world, kn_entity it, kn_collider_def *def, test_random *random) {
    bool flag = random_chance(random, 50);
    uint64_t mask = flag ? random_below(random, 8) : 0;
    switch (random_below(random, SETTER_COUNT)) {
    case 0: return kn_collider_set_solid(world, it, def->solid = flag);
    case 1: return kn_collider_set_one_way(world, it, def->one_way = flag);
    case 2: return kn_collider_set_swept(world, it, def->swept = flag);
    case 3: return kn_collider_set_static(world, it, def->is_static = flag);
    case 4: return kn_collider_set_show(world, it, def->show = flag);
    case 5: return kn_collider_set_groups(world, it, def->groups = mask);
    case 6: return kn_collider_set_ignores(world, it, def->ignores = mask);
    case 7: return kn_collider_set_only(world, it, def->only = mask);
    case 8:
        return kn_collider_set_owner(world, it,
                                     def->owner = nth(world, random_below(random, 2 * ENTITY_COUNT)));
    default:
        def->offset[0] = random_between(random, -4, 4);
        return kn_collider_set_offset2(world, it, (kn_vec2){ def->offset[0], def->offset[1] });
    }
}

// Makes one change by a setter, and the same by kn_collider_set in `reference`, unless that is null.
static void change(kn_world *world, kn_world *reference, test_random *random) {
    uint32_t index = random_below(random, ENTITY_COUNT);
    kn_vec2 velocity = random_vec2(random, -40, 40);
    kn_collider_def def = kn_collider_get(world, nth(world, index));
    assert_ok(set_a_field(world, nth(world, index), &def, random));
    assert_ok(kn_entity_set_velocity2(world, nth(world, index), velocity));
    if (!reference) return;
    if (def.owner.bits) def.owner = kn_world_find_name(reference, kn_entity_name(world, def.owner));
    assert_ok(kn_collider_set(reference, nth(reference, index), &def));
    assert_ok(kn_entity_set_velocity2(reference, nth(reference, index), velocity));
}

WORLD_TEST(setters_give_the_future_of_kn_collider_set_through_saves_and_snapshots) {
    test_world other_fixture = { 0 };
    kn_world *reference = test_world_open(&other_fixture, KN_SIMD_BEST);
    test_random random = { 14 };
    fill_room(world, random);
    fill_room(reference, random);
    for (int step = 0; step < 400; step++) {
        if (step % 7 == 0) {
            kn_snapshot snapshot = kn_snapshot_take(world);
            change(world, NULL, &random);
            assert_ok(kn_world_step(world, STEP));
            assert_ok(kn_snapshot_restore(world, snapshot));
            kn_snapshot_destroy(world, snapshot);
        }
        change(world, reference, &random);
        if (step % 11 == 0) carry_over(world, world, step % 2 ? AS_JSON : AS_KNB);
        assert_ok(kn_world_step(world, STEP));
        assert_ok(kn_world_step(reference, STEP));
        kn_saved_scene wanted = save_as(reference, AS_JSON, NULL);
        assert_saves_as(world, AS_JSON, wanted);
        kn_saved_scene_release(&wanted);
    }
    test_world_close(&other_fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_filter_ends_a_pair_and_lets_it_begin_again),
        WORLD_TEST_ENTRY(movers_notice_a_change_of_solidity_at_once),
        WORLD_TEST_ENTRY(a_sweep_starts_where_it_was_turned_on),
        WORLD_TEST_ENTRY(a_setter_keeps_the_shapes_and_the_other_fields),
        WORLD_TEST_ENTRY(setters_give_the_future_of_kn_collider_set_through_saves_and_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
