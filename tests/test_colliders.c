// The collider component, and what keeps two colliders apart: filters and layers.
#include "event_log.h"

#include <math.h>

// Steps, and compares the pairs that overlap: "a-b, a-c".
static void check_pairs(kn_world *world, const char *wanted) {
    event_log log = { 0 };
    assert_ok(kn_world_step(world, STEP));
    for (kn_pair_iter it = kn_world_hits(world, KN_ANY_GROUP, KN_ANY_GROUP); kn_pair_next(&it);)
        log_note(&log, "%s-%s", kn_entity_name(world, it.a), kn_entity_name(world, it.b));
    assert_log(&log, wanted);
}

// The component

static void check_definition(kn_world *world, kn_entity entity, const kn_collider_def *wanted) {
    kn_collider_def got = kn_collider_get(world, entity);
    assert_int_equal(got.shape, wanted->shape);
    assert_memory_equal(got.size, wanted->size, sizeof got.size);
    assert_near(got.radius, wanted->radius, 0);
    assert_memory_equal(got.offset, wanted->offset, sizeof got.offset);
    assert_int_equal(got.groups, wanted->groups);
    assert_int_equal(got.ignores, wanted->ignores);
    assert_int_equal(got.only, wanted->only);
    assert_same_entity(got.owner, wanted->owner);
    assert_int_equal(got.is_static, wanted->is_static);
    assert_int_equal(got.show, wanted->show);
}

WORLD_TEST(a_definition_reads_back_as_it_was_given) {
    const kn_collider_def none = { 0 }, circle = { .shape = KN_SHAPE_CIRCLE, .radius = 3 };
    const kn_collider_def rect = { .size = { 0, 2, 3 },
                                   .offset = { 4, -5, 6 },
                                   .groups = KN_GROUP(63),
                                   .ignores = 2,
                                   .only = 4,
                                   .owner = kn_entity_create(world, NULL),
                                   .is_static = true,
                                   .show = true };
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .size = { 8, 8 } });
    assert_ok(kn_collider_add(world, entity, &rect));
    check_definition(world, entity, &rect);
    assert_ok(kn_collider_set(world, entity, NULL));
    check_definition(world, entity, &none);
    assert_ok(kn_collider_set(world, entity, &circle));
    check_definition(world, entity, &circle);
    assert_true(kn_collider_exists(world, entity));

    assert_ok(kn_collider_remove(world, entity));
    assert_false(kn_collider_exists(world, entity));
    check_definition(world, entity, &none);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_wrong_definition_changes_nothing) {
    const kn_collider_def kept = { .groups = 1 };
    const kn_collider_def wrong[] = {
        { .shape = (kn_shape_kind)99 },
        { .shape = (kn_shape_kind)-1 },
        { .size = { -1 } },
        { .size = { 0, 0, NAN } },
        { .offset = { 0, INFINITY } },
        { .radius = 1 },
        { .shape = KN_SHAPE_CIRCLE, .radius = -1 },
        { .shape = KN_SHAPE_CIRCLE, .radius = NAN },
        { .shape = KN_SHAPE_CIRCLE, .size = { 1, 1 } },
    };
    kn_entity with = make_block(world, "with", 0, &kept), without = kn_entity_create(world, NULL);
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_status(kn_collider_add(world, without, &wrong[i]), KN_ERROR_ARGUMENT);
        assert_status(kn_collider_set(world, with, &wrong[i]), KN_ERROR_ARGUMENT);
    }
    assert_status(kn_collider_add(world, with, NULL), KN_ERROR_EXISTS);
    assert_status(kn_collider_set(world, without, NULL), KN_ERROR_MISSING);
    assert_status(kn_collider_remove(world, without), KN_ERROR_MISSING);
    assert_int_equal(fixture->errors, 2 * COUNT_OF(wrong) + 3);
    check_definition(world, with, &kept);
    assert_false(kn_collider_exists(world, without));
}

WORLD_TEST(a_stale_entity_has_no_collider) {
    kn_entity dead = make_block(world, "dead", 0, NULL);
    kn_entity_destroy(world, dead);
    make_block(world, "heir", 0, &(kn_collider_def){ .groups = 1 });
    assert_false(kn_collider_exists(world, dead));
    check_definition(world, dead, &(kn_collider_def){ 0 });
    assert_status(kn_collider_add(world, dead, NULL), KN_ERROR_STALE);
    assert_status(kn_collider_set(world, dead, NULL), KN_ERROR_STALE);
    assert_status(kn_collider_remove(world, dead), KN_ERROR_STALE);
}

WORLD_TEST(a_collider_follows_the_size_of_its_entity_unless_it_has_its_own) {
    const struct {
        kn_collider_def def;
        kn_vec2 size;
        const char *pairs;
    } cases[] = {
        { { 0 }, { 10, 10 }, "" },
        { { 0 }, { 32, 10 }, "body-east" },
        { { 0 }, { 10, 32 }, "body-south" },
        { { .size = { 10, 0 } }, { 32, 32 }, "body-south" },
        { { .size = { 0, 10 } }, { 32, 32 }, "body-east" },
        { { .size = { 32, 32 } }, { 0, 0 }, "body-east, body-south" },
        { { .offset = { 11, 0 } }, { 10, 10 }, "body-east" },
        { { .shape = KN_SHAPE_CIRCLE }, { 100, 28 }, "" },
        { { .shape = KN_SHAPE_CIRCLE }, { 100, 32 }, "body-east, body-south" },
        { { .shape = KN_SHAPE_CIRCLE, .radius = 14 }, { 100, 100 }, "" },
    };
    // Their near edges are 15 from the middle of the body.
    kn_entity body = make_block(world, "body", 0, NULL);
    make_block(world, "east", 20, NULL);
    assert_ok(kn_entity_set_position2(world, make_block(world, "south", 0, NULL), (kn_vec2){ 0, 20 }));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(kn_collider_set(world, body, &cases[i].def));
        // The body comes to rest, so it is the new size alone that has to wake it.
        for (int step = 0; step < 10; step++)
            assert_ok(kn_world_step(world, STEP));
        assert_ok(kn_entity_set_size2(world, body, cases[i].size));
        check_pairs(world, cases[i].pairs);
    }
}

WORLD_TEST(a_pair_survives_a_change_of_shape) {
    event_log log = { 0 };
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 8, NULL);
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a b");
    assert_ok(kn_collider_set(world, b, &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .is_static = true }));
    assert_step_logs(world, &log, "");
    assert_ok(kn_collider_set(world, b, &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 2 }));
    assert_step_logs(world, &log, "exit a b parted");
}

WORLD_TEST(only_an_active_entity_with_a_collider_collides) {
    make_block(world, "a", 0, NULL);
    kn_entity group = kn_entity_create(world, &(kn_entity_def){ .size = { 10, 10 }, .disabled = true });
    kn_entity b = kn_entity_create(world, &(kn_entity_def){ .name = "b", .parent = group, .size = { 9, 9 } });
    assert_ok(kn_collider_add(world, b, NULL));
    check_pairs(world, "");
    assert_ok(kn_entity_set_enabled(world, group, true));
    check_pairs(world, "a-b");
}

// Filters

static const struct {
    kn_collider_def one, other;
    bool do_meet;
} filters[] = {
    { { .groups = 1 }, { .groups = 2 }, true },
    { { .ignores = 2 }, { .groups = 6 }, false },
    { { .ignores = 2 }, { .groups = 5 }, true },
    { { .ignores = UINT64_MAX }, { 0 }, true },
    { { .ignores = KN_GROUP(63) }, { .groups = KN_GROUP(63) }, false },
    { { .groups = 1, .ignores = 1 }, { .groups = 1, .ignores = 1 }, false },
    { { .groups = 1, .ignores = 1 }, { .groups = 2, .ignores = 2 }, true },
    { { .only = 3 }, { .groups = 6 }, true },
    { { .only = 3 }, { .groups = 4 }, false },
    { { .only = 3 }, { 0 }, false },
    { { .only = KN_GROUP(40) }, { .groups = KN_GROUP(8) }, false },
    { { .groups = 1, .only = 2 }, { .groups = 2, .only = 1 }, true },
    { { .groups = 1, .only = 2 }, { .groups = 2, .only = 4 }, false },
    { { .only = 2, .ignores = 4 }, { .groups = 6 }, false },
    { { .is_static = true }, { 0 }, true },
    { { .is_static = true }, { .is_static = true }, false },
};

WORLD_TEST(filters_work_from_either_side) {
    for (int i = 0; i < 2 * COUNT_OF(filters); i++) {
        make_block(world, "a", 0, i % 2 ? &filters[i / 2].one : &filters[i / 2].other);
        make_block(world, "b", 5, i % 2 ? &filters[i / 2].other : &filters[i / 2].one);
        check_pairs(world, filters[i / 2].do_meet ? "a-b" : "");
        assert_ok(kn_world_reset(world));
    }
}

WORLD_TEST(filters_work_on_a_pair_that_already_overlaps) {
    event_log log = { 0 };
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 5, NULL);
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a b");
    for (int i = 0; i < COUNT_OF(filters); i++) {
        assert_ok(kn_collider_set(world, a, &filters[i].one));
        assert_ok(kn_collider_set(world, b, &filters[i].other));
        assert_step_logs(world, &log, filters[i].do_meet ? "" : "exit a b filtered");
        assert_ok(kn_collider_set(world, a, NULL));
        assert_ok(kn_collider_set(world, b, NULL));
        assert_step_logs(world, &log, filters[i].do_meet ? "" : "enter a b");
    }
}

WORLD_TEST(an_owner_and_its_belongings_pass_through_each_other) {
    kn_entity sword = make_block(world, "sword", 0, NULL), knight = make_block(world, "knight", 0, NULL);
    assert_ok(kn_collider_set(world, sword, &(kn_collider_def){ .owner = knight }));
    make_block(world, "shield", 0, &(kn_collider_def){ .owner = knight });
    check_pairs(world, "");

    // Owning is not handed down.
    make_block(world, "spark", 0, &(kn_collider_def){ .owner = sword });
    check_pairs(world, "knight-spark, shield-spark");

    // Two shots of a dead gunner still miss each other, and hit whoever takes the gunner's place.
    kn_entity_destroy(world, knight);
    make_block(world, "heir", 0, NULL);
    check_pairs(world, "sword-heir, shield-spark, shield-heir, spark-heir");
}

WORLD_TEST(a_static_collider_may_be_moved) {
    kn_entity wall = make_block(world, "wall", 100, &(kn_collider_def){ .is_static = true });
    make_block(world, "floor", 0, &(kn_collider_def){ .is_static = true });
    make_block(world, "crate", 0, NULL);
    for (int step = 0; step < 10; step++)
        check_pairs(world, "floor-crate");
    move_to(world, wall, 0);
    check_pairs(world, "wall-crate, floor-crate");
    move_to(world, wall, 100);
    check_pairs(world, "floor-crate");
}

// Layers. Everything below lies on the same spot.

static kn_entity make_under(kn_world *world, const char *name, kn_entity parent) {
    kn_entity entity = make_block(world, name, 0, NULL);
    assert_ok(kn_entity_set_parent(world, entity, parent));
    return entity;
}

static kn_entity make_layer(kn_world *world) {
    return kn_entity_create(world, &(kn_entity_def){ .collision_layer = true });
}

WORLD_TEST(the_nearest_layer_above_a_collider_counts) {
    make_under(world, "free", kn_entity_null);
    kn_entity outer = make_under(world, "outer", kn_entity_null);
    make_under(world, "deep", make_named(world, "group", outer));
    kn_entity inner = make_under(world, "inner", outer);
    make_under(world, "y", make_under(world, "x", inner));
    assert_ok(kn_entity_set_collision_layer(world, outer, true));
    assert_ok(kn_entity_set_collision_layer(world, inner, true));
    check_pairs(world, "free-outer, deep-inner, x-y");

    assert_ok(kn_entity_set_collision_layer(world, inner, false));
    check_pairs(world, "free-outer, deep-inner, deep-x, deep-y, inner-x, inner-y, x-y");
    assert_ok(kn_entity_set_collision_layer(world, inner, true));
    assert_ok(kn_entity_set_collision_layer(world, outer, false));
    check_pairs(world, "free-outer, free-deep, free-inner, outer-deep, outer-inner, deep-inner, x-y");
}

WORLD_TEST(toggling_a_layer_ends_only_the_pairs_that_cross_it) {
    event_log log = { 0 };
    kn_entity room = kn_entity_create(world, NULL), a = make_under(world, "a", room);
    make_under(world, "inside", room);
    make_under(world, "outside", kn_entity_null);
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a inside, enter a outside");
    assert_ok(kn_entity_set_collision_layer(world, room, true));
    assert_step_logs(world, &log, "exit a outside filtered");
    assert_ok(kn_entity_set_collision_layer(world, room, false));
    assert_step_logs(world, &log, "enter a outside");
}

WORLD_TEST(reparenting_changes_partners_only_between_layers) {
    event_log log = { 0 };
    kn_entity upstairs = make_layer(world), cellar = make_layer(world);
    kn_entity cart = make_named(world, "cart", upstairs), a = make_under(world, "a", cart);
    kn_entity cat = make_under(world, "cat", upstairs);
    make_under(world, "rat", cellar);
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a cat");
    assert_ok(kn_entity_set_parent(world, cart, cat));
    assert_step_logs(world, &log, "");
    assert_ok(kn_entity_set_parent(world, cart, cellar));
    assert_step_logs(world, &log, "exit a cat filtered, enter a rat");

    assert_ok(kn_entity_set_parent(world, cart, upstairs));
    assert_ok(kn_entity_set_parent(world, cart, cellar));
    assert_step_logs(world, &log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_definition_reads_back_as_it_was_given),
        WORLD_TEST_ENTRY(a_wrong_definition_changes_nothing),
        WORLD_TEST_ENTRY(a_stale_entity_has_no_collider),
        WORLD_TEST_ENTRY(a_collider_follows_the_size_of_its_entity_unless_it_has_its_own),
        WORLD_TEST_ENTRY(a_pair_survives_a_change_of_shape),
        WORLD_TEST_ENTRY(only_an_active_entity_with_a_collider_collides),
        WORLD_TEST_ENTRY(filters_work_from_either_side),
        WORLD_TEST_ENTRY(filters_work_on_a_pair_that_already_overlaps),
        WORLD_TEST_ENTRY(an_owner_and_its_belongings_pass_through_each_other),
        WORLD_TEST_ENTRY(a_static_collider_may_be_moved),
        WORLD_TEST_ENTRY(the_nearest_layer_above_a_collider_counts),
        WORLD_TEST_ENTRY(toggling_a_layer_ends_only_the_pairs_that_cross_it),
        WORLD_TEST_ENTRY(reparenting_changes_partners_only_between_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
