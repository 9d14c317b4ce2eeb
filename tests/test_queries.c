// Overlap queries, and what all queries share: filters, freshness and errors.
#include "scenery.h"

#include <math.h>

enum {
    ROOM = 16,
    WAYS = 5
};

// Asks in one of the ways that find everything which holds the origin.
static int32_t ask(kn_world *world, int way, bool is_3d, const kn_query_filter *filter, kn_entity *found,
                   int32_t capacity) {
    const kn_shape ball = { is_3d ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE, .radius = 1 };
    kn_hit2 flat[ROOM];
    kn_hit3 deep[ROOM];
    int32_t count;
    switch (2 * way + is_3d) {
    case 0: return kn_query_point2(world, kn_vec2_zero, filter, found, capacity);
    case 1: return kn_query_point3(world, kn_vec3_zero, filter, found, capacity);
    case 2: return kn_query_bounds2(world, (kn_bounds2){ { 1, -1 }, { -1, 1 } }, filter, found, capacity);
    case 3:
        return kn_query_bounds3(world, (kn_bounds3){ { 1, -1, 1 }, { -1, 1, -1 } }, filter, found, capacity);
    case 4: return kn_query_shape2(world, &ball, pose2(0, 0), filter, found, capacity);
    case 5: return kn_query_shape3(world, &ball, pose3(0, 0, 0), filter, found, capacity);
    case 6: count = kn_cast_ray_all2(world, kn_vec2_zero, (kn_vec2){ 1, 0 }, filter, flat, capacity); break;
    case 7:
        count = kn_cast_ray_all3(world, kn_vec3_zero, (kn_vec3){ 0, 0, 1 }, filter, deep, capacity);
        break;
    case 8:
        count = kn_cast_shape_all2(world, &ball, pose2(0, 0), (kn_vec2){ 1, 0 }, filter, flat, capacity);
        break;
    default: count = kn_cast_shape_all3(world, &ball, pose3(0, 0, 0), kn_vec3_zero, filter, deep, capacity);
    }
    for (int32_t i = 0; i < count && i < capacity; i++)
        found[i] = is_3d ? deep[i].entity : flat[i].entity;
    return count;
}

static void check_finds(kn_world *world, bool is_3d, const kn_query_filter *filter, const char *wanted) {
    kn_entity found[ROOM];
    int32_t count = 0;
    for (int way = 0; way < WAYS; way++) {
        count = ask(world, way, is_3d, filter, found, ROOM);
        assert_names(world, found, count, wanted);
    }
    kn_hit2 flat;
    kn_hit3 deep;
    assert_int_equal(is_3d ? kn_query_nearest3(world, kn_vec3_zero, 1, filter, &deep)
                           : kn_query_nearest2(world, kn_vec2_zero, 1, filter, &flat),
                     count > 0);
    assert_same_entity(is_3d ? deep.entity : flat.entity, count ? found[0] : kn_entity_null);
}

static kn_entity make_cube(kn_world *world, const char *name, bool is_3d, kn_collider_def def) {
    def.shape = is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT;
    def.size[0] = def.size[1] = 10, def.size[2] = is_3d ? 10 : 0;
    return place2(world, name, 0, 0, def);
}

WORLD_TEST(every_query_is_filtered_alike) {
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        kn_entity hero = make_cube(world, "hero", is_3d, (kn_collider_def){ .groups = 1 });
        make_cube(world, "shot", is_3d, (kn_collider_def){ .groups = 2, .only = 4, .owner = hero });
        make_cube(world, "wall", is_3d,
                  (kn_collider_def){ .groups = 4, .ignores = 8, .solid = true, .is_static = true });
        make_cube(world, "ledge", is_3d, (kn_collider_def){ .solid = true, .one_way = true });
        kn_entity room = kn_entity_create(world, &(kn_entity_def){ .collision_layer = true });
        assert_ok(kn_entity_set_parent(
            world, make_cube(world, "guest", is_3d, (kn_collider_def){ .groups = 1 }), room));
        const struct {
            kn_query_filter filter;
            const char *found;
        } rows[] = {
            { { .groups = 0 }, "hero, shot, wall, ledge" },
            { { .groups = 1 }, "hero, wall, ledge" },
            { { .groups = 4 }, "hero, shot, wall, ledge" },
            { { .groups = 12 }, "hero, shot, ledge" },
            { { .ignores = 5 }, "shot, ledge" },
            { { .only = 6 }, "shot, wall" },
            { { .only = 6, .ignores = 2 }, "wall" },
            { { .owner = hero }, "wall, ledge" },
            { { .solid_only = true }, "wall" },
            { { .layer = room }, "guest" },
            { { .layer = room, .ignores = 1 }, "" },
        };
        check_finds(world, is_3d, NULL, rows[0].found);
        for (int i = 0; i < COUNT_OF(rows); i++)
            check_finds(world, is_3d, &rows[i].filter, rows[i].found);
        kn_entity_destroy(world, hero);
        check_finds(world, is_3d, &(kn_query_filter){ .owner = hero }, "wall, ledge");
    }
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(solidity_goes_by_the_shape_and_then_by_the_collider) {
    static const kn_shape shapes[] = { { .size = { 2, 2 } },
                                       { .size = { 2, 2 }, .offset = { 10 }, .solid = true },
                                       { .size = { 2, 2 }, .offset = { 20 }, .one_way = true } };
    static const struct {
        bool solid, one_way, blocks[3];
    } rows[] = { { false, false, { 0, 1, 0 } }, { true, false, { 1, 1, 0 } }, { true, true, { 0, 1, 0 } } };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        kn_entity entity = place2(
            world, "", 0, 0,
            (kn_collider_def){
                .shapes = shapes, .shape_count = 3, .solid = rows[i].solid, .one_way = rows[i].one_way });
        for (int j = 0; j < 3; j++)
            assert_int_equal(kn_query_point2(world, (kn_vec2){ 10 * (float)j, 0 },
                                             &(kn_query_filter){ .solid_only = true }, NULL, 0),
                             rows[i].blocks[j]);
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(a_short_array_gets_the_lowest_ids_and_the_count_is_whole) {
    kn_entity made[ROOM];
    for (int i = 0; i < ROOM; i++)
        made[i] = make_circle(world, 0, 0, 1);
    // Slots are reused in another order than that of the ids.
    for (int i = 0; i < ROOM; i++)
        kn_entity_destroy(world, made[i * 5 % ROOM]);
    for (int i = 0; i < ROOM; i++)
        made[i] = make_circle(world, (float)(i * 7 % 5), (float)(i % 3), 10);
    for (int way = 0; way < WAYS; way++) {
        for (int32_t capacity = -1; capacity <= ROOM; capacity++) {
            kn_entity found[ROOM] = { { 0 } };
            assert_int_equal(ask(world, way, false, NULL, found, capacity), ROOM);
            for (int i = 0; i < ROOM; i++)
                assert_same_entity(found[i], i < capacity ? made[i] : kn_entity_null);
        }
    }
    assert_int_equal(kn_query_point2(world, kn_vec2_zero, NULL, NULL, 5), ROOM);
    assert_int_equal(kn_cast_ray_all2(world, kn_vec2_zero, kn_vec2_zero, NULL, NULL, 5), ROOM);
}

WORLD_TEST(a_point_on_a_boundary_is_found_but_a_shape_that_touches_is_not) {
    static const kn_vec2 square[] = { { -5, -5 }, { 5, -5 }, { 5, 5 }, { -5, 5 } },
                         upright[] = { { 0, -1 }, { 0, 1 } }, fence[] = { { 5, -5 }, { 5, 5 } };
    static const kn_collider_def reach_to_five[] = { { .size = { 10, 10 } },
                                                     { KN_SHAPE_CIRCLE, .radius = 5 },
                                                     { KN_SHAPE_POLYGON, POINTS2(square) },
                                                     { KN_SHAPE_CAPSULE2, .radius = 5, POINTS2(upright) },
                                                     { KN_SHAPE_POLYLINE, POINTS2(fence) } };
    static const float edges[] = { 0, 5, -1000 };
    const kn_shape ball = { KN_SHAPE_CIRCLE, .radius = 1 };
    for (int i = 0; i < COUNT_OF(reach_to_five) * COUNT_OF(edges); i++) {
        float x = edges[i % COUNT_OF(edges)];
        kn_entity entity = place2(world, "", x - 5, 0, reach_to_five[i / COUNT_OF(edges)]);
        assert_int_equal(count_at(world, x, 0), 1);
        assert_int_equal(count_at(world, x + 0.01f, 0), 0);
        assert_true(kn_query_nearest2(world, (kn_vec2){ x, 0 }, 0, NULL, NULL));
        for (int is_in = 0; is_in < 2; is_in++) {
            float left = is_in ? x - 0.01f : x;
            assert_int_equal(
                kn_query_bounds2(world, (kn_bounds2){ { left, -1 }, { x + 2, 1 } }, NULL, NULL, 0), is_in);
            assert_int_equal(kn_query_shape2(world, &ball, pose2(left + 1, 0), NULL, NULL, 0), is_in);
        }
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(a_box_with_no_area_finds_what_it_is_in) {
    make_rect(world, 0, 0, 100, 100);
    make_circle(world, 0, 0, 50);
    make_cube(world, "", true, (kn_collider_def){ .groups = 0 });
    static const kn_bounds2 boxes[] = { { { 0, 0 }, { 0, 0 } },
                                        { { 3, 4 }, { 3, 4 } },
                                        { { -900, 3 }, { 900, 3 } } };
    for (int i = 0; i < COUNT_OF(boxes); i++) {
        kn_bounds3 deep = { test_vec3_of(boxes[i].min), test_vec3_of(boxes[i].max) };
        assert_int_equal(kn_query_bounds2(world, boxes[i], NULL, NULL, 0), 2);
        assert_int_equal(kn_query_bounds3(world, deep, NULL, NULL, 0), 1);
    }
}

WORLD_TEST(a_query_shape_takes_its_offset_and_the_whole_pose) {
    make_circle(world, 100, 40, 1);
    const kn_shape bar = { .size = { 10, 2 }, .offset = { 15, 0 } };
    assert_int_equal(
        kn_query_shape2(world, &bar, (kn_affine2){ { 0, 2 }, { -1, 0 }, { 100, 0 } }, NULL, NULL, 0), 1);
    assert_int_equal(
        kn_query_shape2(world, &bar, (kn_affine2){ { 0, 1 }, { -1, 0 }, { 100, 0 } }, NULL, NULL, 0), 0);
}

// Takes the block out of a query's reach in one of six ways, or brings it back.
static void put_away(kn_world *world, kn_entity block, int change, bool is_away) {
    kn_entity parent = kn_entity_parent(world, block);
    if (change == 0) move_to(world, parent, is_away ? 100 : 0);
    if (change == 1) assert_ok(kn_entity_set_enabled(world, parent, !is_away));
    if (change == 2) assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ !is_away, 1 }));
    if (change == 3) assert_ok(kn_entity_set_collision_layer(world, parent, is_away));
    if (change == 4)
        assert_ok(is_away ? kn_collider_remove(world, block) : kn_collider_add(world, block, NULL));
    if (change == 5) move_to(world, parent, is_away ? 2e15f : 0);
}

WORLD_TEST(queries_see_each_change_with_no_step) {
    kn_entity parent = make_named(world, "", kn_entity_null), block = make_block(world, "block", 0, NULL);
    assert_ok(kn_entity_set_parent(world, block, parent));
    for (int change = 0; change < 6; change++) {
        for (int is_away = 1; is_away >= 0; is_away--) {
            for (int rest = 0; rest < 8; rest++)
                assert_ok(kn_world_step(world, STEP));
            put_away(world, block, change, is_away);
            check_finds(world, false, NULL, is_away ? "" : "block");
        }
    }
    assert_ok(kn_entity_set_hidden(world, block, true));
    check_finds(world, false, NULL, "block");
    assert_ok(kn_world_reset(world));
    check_finds(world, false, NULL, "");
}

WORLD_TEST(an_entity_finds_what_it_would_pair_with) {
    kn_entity hero = make_block(world, "hero", 0, &(kn_collider_def){ .is_static = true }), found[ROOM];
    make_block(world, "wall", 1, &(kn_collider_def){ .is_static = true });
    make_block(world, "sword", 2, &(kn_collider_def){ .owner = hero });
    make_block(world, "picky", 3, &(kn_collider_def){ .only = 1 });
    make_block(world, "touching", 10, NULL);
    make_block(world, "coin", 4, NULL);
    make_block(world, "gem", -4, NULL);
    assert_names(world, found, kn_query_entity(world, hero, found, ROOM), "coin, gem");
    assert_int_equal(kn_query_entity(world, hero, found, 1), 2);
    assert_ok(kn_entity_set_enabled(world, hero, false));
    assert_int_equal(kn_query_entity(world, hero, found, ROOM), 0);
    assert_int_equal(kn_query_entity(world, make_named(world, "", kn_entity_null), found, ROOM), 0);
    assert_int_equal(kn_query_entity(world, kn_entity_null, found, ROOM), 0);
    assert_int_equal(kn_query_entity(NULL, hero, found, ROOM), 0);
    assert_int_equal(fixture->errors, 0);
}

#define assert_fails(call, status)                                                                           \
    (fixture->errors = 0, assert_refused(world, call, status), assert_int_equal(fixture->errors, 1))

WORLD_TEST(a_wrong_query_is_reported_once_and_finds_nothing) {
    kn_entity plain = make_circle(world, 0, 0, 5),
              gone = kn_entity_create(world, &(kn_entity_def){ .collision_layer = true }), found[ROOM];
    kn_entity_destroy(world, gone);
    for (int i = 0; i < 2 * WAYS; i++) {
        assert_fails(ask(world, i / 2, i % 2, &(kn_query_filter){ .layer = plain }, found, ROOM),
                     KN_ERROR_ARGUMENT);
        assert_fails(ask(world, i / 2, i % 2, &(kn_query_filter){ .layer = gone }, found, ROOM),
                     KN_ERROR_STALE);
        assert_int_equal(ask(NULL, i / 2, i % 2, NULL, found, ROOM), 0);
    }
    const kn_shape ball = { KN_SHAPE_CIRCLE, .radius = 1 };
    static const float wrong[] = { NAN, INFINITY, -2e15f };
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        kn_vec2 v = { 0, wrong[i] };
        kn_hit2 hit = { .entity = plain };
        assert_fails(kn_query_point2(world, v, NULL, found, ROOM), KN_ERROR_ARGUMENT);
        assert_fails(kn_query_bounds2(world, (kn_bounds2){ v, v }, NULL, found, ROOM), KN_ERROR_ARGUMENT);
        assert_fails(kn_query_bounds2(world, (kn_bounds2){ v, { 1, -v.y } }, NULL, found, ROOM),
                     KN_ERROR_ARGUMENT);
        assert_fails(kn_query_shape2(world, &ball, pose2(0, v.y), NULL, found, ROOM), KN_ERROR_ARGUMENT);
        assert_fails(kn_query_nearest2(world, v, 1, NULL, NULL), KN_ERROR_ARGUMENT);
        assert_fails(kn_query_nearest2(world, kn_vec2_zero, -fabsf(v.y), NULL, NULL), KN_ERROR_ARGUMENT);
        assert_fails(kn_cast_ray2(world, kn_vec2_zero, v, NULL, &hit), KN_ERROR_ARGUMENT);
        assert_same_entity(hit.entity, kn_entity_null);
    }
    assert_fails(kn_query_shape2(world, NULL, pose2(0, 0), NULL, found, ROOM), KN_ERROR_ARGUMENT);
    assert_fails(kn_query_shape3(world, &ball, pose3(0, 0, 0), NULL, found, ROOM), KN_ERROR_ARGUMENT);
    assert_fails(
        kn_query_shape2(world, &(kn_shape){ .kind = KN_SHAPE_POLYGON }, pose2(0, 0), NULL, found, ROOM),
        KN_ERROR_ARGUMENT);
    assert_fails(kn_query_shape2(world, &(kn_shape){ .size = { 1, 0 } }, pose2(0, 0), NULL, found, ROOM),
                 KN_ERROR_SINGULAR);
    assert_fails(kn_query_shape2(world, &ball, (kn_affine2){ .origin = { 1, 1 } }, NULL, found, ROOM),
                 KN_ERROR_SINGULAR);
    assert_false(kn_cast_ray2(NULL, kn_vec2_zero, kn_vec2_zero, NULL, NULL));
    assert_false(kn_query_nearest3(NULL, kn_vec3_zero, 1, NULL, NULL));
}

static void clear_away_and_look(kn_world *world, const kn_event *event, void *context) {
    if (kn_entity_user(world, event->other)) {
        kn_entity_destroy(world, event->other);
    } else {
        move_to(world, event->other, 500);
    }
    kn_entity found[ROOM];
    event_log left = names_of(world, found, ask(world, 0, false, NULL, found, ROOM));
    check_finds(world, false, NULL, left.text);
    log_note(context, "[%s]", left.text);
}

WORLD_TEST(a_query_in_a_handler_sees_what_the_handler_did) {
    kn_entity broom = make_block(world, "broom", 0, NULL);
    assert_ok(kn_entity_set_user(world, make_block(world, "dust", 1, NULL), 1));
    make_block(world, "chair", 2, NULL);
    event_log log = { "" };
    kn_entity_on(world, broom, KN_EVENT_ENTER, clear_away_and_look, &log);
    kn_entity_on(world, broom, KN_EVENT_EXIT, log_event, &log);
    assert_step_logs(world, &log, "[broom, chair], [broom]");
    assert_step_logs(world, &log, "exit broom #1 destroyed, exit broom chair parted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(every_query_is_filtered_alike),
        WORLD_TEST_ENTRY(solidity_goes_by_the_shape_and_then_by_the_collider),
        WORLD_TEST_ENTRY(a_short_array_gets_the_lowest_ids_and_the_count_is_whole),
        WORLD_TEST_ENTRY(a_point_on_a_boundary_is_found_but_a_shape_that_touches_is_not),
        WORLD_TEST_ENTRY(a_box_with_no_area_finds_what_it_is_in),
        WORLD_TEST_ENTRY(a_query_shape_takes_its_offset_and_the_whole_pose),
        WORLD_TEST_ENTRY(queries_see_each_change_with_no_step),
        WORLD_TEST_ENTRY(an_entity_finds_what_it_would_pair_with),
        WORLD_TEST_ENTRY(a_wrong_query_is_reported_once_and_finds_nothing),
        WORLD_TEST_ENTRY(a_query_in_a_handler_sees_what_the_handler_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
