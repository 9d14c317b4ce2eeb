// Moving and sliding among solids that keep still.
#include "level.h"

#include <math.h>

WORLD_TEST(floors_walls_and_ceilings_are_reported) {
    kn_entity floor = make_solid(world, -100, 50, 100, 60), wall = make_solid(world, 50, -100, 60, 100);
    kn_entity ceiling = make_solid(world, -100, -60, 100, -50),
              mover = make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, NULL);
    kn_move_report2 report = move2(world, mover, 1, 1);
    assert_false(report.on_floor || report.on_wall || report.on_ceiling);

    report = move2(world, mover, 500, 1000);
    assert_true(report.on_floor && report.on_wall && !report.on_ceiling);
    assert_same_entity(report.floor, floor);
    assert_same_entity(report.wall, wall);
    assert_near2(report.wall_normal, -1, 0, 1e-6);
    assert_near2(report.moved, 41.99f, 41.99f, 1e-4);

    report = move2(world, mover, -10, -1000);
    assert_true(report.on_ceiling && !report.on_floor && !report.on_wall);
    assert_same_entity(report.ceiling, ceiling);
    assert_near2(report.ceiling_normal, 0, 1, 1e-6);
    assert_near2(kn_entity_position2(world, mover), 33, -43, SKIN_ALLOWANCE);
}

WORLD_TEST(only_solids_that_pass_the_filters_block) {
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, NULL);
    make_rect(world, 20, 0, 4, 40);
    make_piece(world, (kn_vec3){ 40, 0, 0 },
               (kn_collider_def){ .size = { 4, 40 }, .solid = true, .only = KN_GROUP(3) });
    make_piece(world, (kn_vec3){ 60, 0, 0 },
               (kn_collider_def){ .shape = KN_SHAPE_SPHERE, .radius = 9, .solid = true });
    kn_entity_set_enabled(world, make_solid(world, 80, -20, 84, 20), false);
    kn_entity_set_parent(world, make_solid(world, 5, -20, 30, 20), mover);
    kn_entity_set_parent(world, make_solid(world, 90, -20, 94, 20),
                         kn_entity_create(world, &(kn_entity_def){ .collision_layer = true }));
    make_solid(world, 107, -20, 110, 20);
    assert_near2(move2(world, mover, 200, 0).moved, 100, 0, SKIN_ALLOWANCE);
}

static kn_entity make_ramp(kn_world *world, float degrees) {
    const kn_vec2 points[] = { { 0, 0 }, { 100, -100 * tanf(kn_radians(degrees)) }, { 100, 0 } };
    make_solid(world, -100, 0, 100, 10);
    return make_piece(
        world, kn_vec3_zero,
        (kn_collider_def){ .shape = KN_SHAPE_POLYGON, .points2 = points, .point_count = 3, .solid = true });
}

WORLD_TEST(a_slope_within_the_limit_is_climbed_and_stood_on) {
    make_ramp(world, 30);
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ -20, -7 },
                                 &(kn_mover_def){ .max_slope = kn_radians(30) });
    for (int step = 0; step < 30; step++)
        assert_true(move2(world, mover, 2, 1).on_floor);
    kn_vec2 stood = kn_entity_position2(world, mover);
    assert_near2(stood, 40, -7 - 47 * tanf(kn_radians(30)), SKIN_ALLOWANCE);
    for (int step = 0; step < 600; step++)
        move2(world, mover, 0, 1);
    assert_near2(kn_entity_position2(world, mover), stood.x, stood.y, 1e-3);
}

WORLD_TEST(a_steeper_slope_stops_a_walk_and_lets_a_fall_slide) {
    make_ramp(world, 35);
    kn_mover_def def = { .max_slope = kn_radians(30), .step_height = 4 };
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ -20, -7 }, &def);
    for (int step = 0; step < 60; step++)
        assert_true(move2(world, mover, 2, 0.1f).on_floor);
    assert_true(kn_mover_report2(world, mover).on_wall);
    assert_near2(kn_entity_position2(world, mover), -7, -7, 0.05);

    kn_entity_teleport2(world, mover, (kn_vec2){ 50, -60 });
    for (int step = 0; step < 200; step++)
        move2(world, mover, 0, 1);
    assert_near2(kn_entity_position2(world, mover), -7, -7, 0.05);
}

WORLD_TEST(snapping_holds_it_to_a_falling_floor_but_not_to_a_jump) {
    make_ramp(world, 40);
    for (int snaps = 0; snaps < 2; snaps++) {
        kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 60, -100 },
                                     &(kn_mover_def){ .snap_distance = snaps ? 4 : 0 });
        assert_false(move2(world, mover, 0, 34).on_floor);
        assert_true(move2(world, mover, 0, 50).on_floor);
        assert_int_equal(move2(world, mover, -4, 0.1f).on_floor, snaps);
        kn_move_report2 jump = move2(world, mover, 0, -0.5f);
        assert_false(jump.on_floor);
        assert_near2(jump.moved, 0, -0.5f, 0);
    }
}

WORLD_TEST(steps_up_to_the_height_are_walked_up_by_any_foot) {
    static const kn_shape_kind feet[] = { KN_SHAPE_RECT, KN_SHAPE_CIRCLE, KN_SHAPE_CAPSULE2 };
    static const float paces[] = { 0.25f, 2, 9 };
    for (int i = 0; i < 9; i++) {
        assert_ok(kn_world_reset(world));
        make_solid(world, -100, 0, 300, 10);
        make_solid(world, 20, -5, 300, 0);
        make_solid(world, 40, -10, 300, 0);
        make_solid(world, 80, -15.5f, 300, 0);
        kn_entity mover = make_mover(world, feet[i % 3], (kn_vec2){ 0, -7 },
                                     &(kn_mover_def){ .step_height = 5, .snap_distance = 5 });
        for (int step = 0; step < 400; step++)
            assert_true(move2(world, mover, paces[i / 3], 0.5f).on_floor);
        assert_true(kn_mover_report2(world, mover).on_wall);
        assert_near2(kn_entity_position2(world, mover), 73.1f, -17, 0.12);
        for (int step = 0; step < 300 && kn_entity_position2(world, mover).x > 0; step++)
            assert_true(move2(world, mover, -paces[i / 3], 0.5f).on_floor);
        assert_near(kn_entity_position2(world, mover).y, -7, SKIN_ALLOWANCE);
    }
}

WORLD_TEST(a_step_under_a_low_ceiling_is_a_wall) {
    make_solid(world, -100, 0, 300, 10);
    make_solid(world, 20, -4, 300, 0);
    make_solid(world, -100, -30, 300, -16);
    kn_entity mover =
        make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, &(kn_mover_def){ .step_height = 5 });
    for (int step = 0; step < 20; step++)
        move2(world, mover, 2, 0.5f);
    assert_near2(kn_entity_position2(world, mover), 13, -7, SKIN_ALLOWANCE);
}

WORLD_TEST(one_way_tiles_block_only_from_above_and_can_be_dropped_through) {
    static const char *const rows[] = { "--------", "        ", "        ", "########" };
    make_level(world, (level_map){ rows, COUNT_OF(rows), { 0, 0 } }, AS_GRID);
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 10, 41 }, NULL);
    move2(world, mover, 0, 1);
    for (int step = 0; step < 20; step++)
        assert_near2(move2(world, mover, 2, -3).moved, 2, -3, 0);
    assert_true(move2(world, mover, 0, 100).on_floor);
    for (int step = 0; step < 20; step++)
        assert_true(move2(world, mover, 2, 1).on_floor);
    assert_near2(kn_entity_position2(world, mover), 90, -7, SKIN_ALLOWANCE);

    assert_ok(kn_mover_drop_through(world, mover));
    for (int step = 0; step < 10; step++) {
        assert_false(move2(world, mover, 0, 0.004f * (float)step).on_floor);
        assert_ok(kn_world_step(world, STEP));
    }
    assert_true(move2(world, mover, 0, 100).on_floor);
    assert_near2(kn_entity_position2(world, mover), 90, 41, SKIN_ALLOWANCE);
}

WORLD_TEST(up_can_be_any_way_or_none) {
    make_solid(world, 50, -100, 60, 100);
    kn_entity climber = make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, &(kn_mover_def){ .up = { -3, 0 } });
    assert_true(move2(world, climber, 100, 0).on_floor);

    make_ramp(world, 45);
    kn_entity car =
        make_mover(world, KN_SHAPE_CIRCLE, (kn_vec2){ 30, -60 }, &(kn_mover_def){ .top_down = true });
    kn_move_report2 report = move2(world, car, 0, 30);
    assert_true(report.on_wall && !report.on_floor);
    assert_near(report.moved.x, -4.957f, 2e-3);
}

WORLD_TEST(a_mirrored_mover_keeps_its_scale_and_moves_in_world_space) {
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, NULL);
    kn_entity child = kn_entity_create(world, &(kn_entity_def){ .parent = mover, .position = { 8, -3 } });
    for (int step = 0; step < 60; step++) {
        kn_entity_set_scale2(world, mover, (kn_vec2){ -1, 1 });
        move2(world, mover, 1, 0);
        assert_near2(kn_entity_scale2(world, mover), -1, 1, 0);
        assert_near(kn_entity_angle(world, mover), 0, 0);
    }
    assert_near2(kn_entity_world_position2(world, child), 52, -3, 0);

    kn_entity parent = kn_entity_create(world, NULL);
    kn_entity_set_angle(world, parent, 1);
    kn_entity_set_scale2(world, parent, (kn_vec2){ 2, -3 });
    assert_ok(kn_entity_set_parent_keep_pose(world, mover, parent));
    move2(world, mover, 5, 7);
    assert_near2(kn_entity_world_position2(world, mover), 65, 7, 1e-4);
}

WORLD_TEST(in_3d_it_slides_along_a_wall_and_stops_in_a_corner) {
    make_piece(world, (kn_vec3){ 0, -5, 0 },
               (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 400, 10, 400 }, .solid = true });
    make_piece(world, (kn_vec3){ 0, 2, 60 },
               (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 400, 4, 80 }, .solid = true });
    make_piece(world, (kn_vec3){ 25, 0, 0 },
               (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 10, 100, 400 }, .solid = true });
    make_piece(world, (kn_vec3){ 0, 0, 85 },
               (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 400, 100, 10 }, .solid = true });
    kn_entity mover =
        make_mover(world, KN_SHAPE_CAPSULE3, (kn_vec2){ 13, 7 }, &(kn_mover_def){ .step_height = 5 });
    for (int step = 0; step < 5; step++)
        assert_near(move3(world, mover, 1, -1, 2).moved.z, 2, 1e-4);
    for (int step = 0; step < 50; step++)
        assert_true(move3(world, mover, 1, -1, 2).on_floor);
    assert_near3(kn_entity_position3(world, mover), 13, 11, 73, SKIN_ALLOWANCE);
}

WORLD_TEST(velocity_moves_and_slides_a_mover) {
    make_solid(world, -100, 20, 300, 30);
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, NULL);
    kn_entity_set_velocity2(world, mover, (kn_vec2){ 60, 600 });
    for (int step = 0; step < 60; step++)
        assert_ok(kn_world_step(world, STEP));
    assert_near2(kn_entity_position2(world, mover), 60, 13, SKIN_ALLOWANCE);
    assert_true(kn_mover_report2(world, mover).on_floor);

    assert_ok(kn_mover_remove(world, mover));
    assert_ok(kn_world_step(world, STEP));
    assert_near2(kn_entity_position2(world, mover), 61, 23, SKIN_ALLOWANCE);
}

WORLD_TEST(misuse_is_refused_and_moves_nothing) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_status(kn_mover_move2(world, entity, kn_vec2_one), KN_ERROR_MISSING);
    assert_status(kn_mover_set(world, entity, NULL), KN_ERROR_MISSING);
    assert_status(kn_mover_drop_through(world, entity), KN_ERROR_MISSING);
    const kn_mover_def wrong[] = { { .max_slope = 45 },    { .max_slope = -1 },           { .skin = -1 },
                                   { .step_height = NAN }, { .snap_distance = INFINITY }, { .up = { NAN } } };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_mover_add(world, entity, &wrong[i]), KN_ERROR_ARGUMENT);
    assert_false(kn_mover_exists(world, entity));

    assert_ok(kn_mover_add(world, entity, &(kn_mover_def){ .step_height = 3 }));
    assert_near(kn_mover_get(world, entity).step_height, 3, 0);
    assert_status(kn_mover_add(world, entity, NULL), KN_ERROR_EXISTS);
    assert_status(kn_mover_move2(world, entity, kn_vec2_one), KN_ERROR_MISSING);
    assert_ok(kn_collider_add(world, entity, NULL));
    assert_status(kn_mover_move2(world, entity, kn_vec2_one), KN_ERROR_SINGULAR);
    kn_entity_set_size2(world, entity, kn_vec2_one);
    assert_status(kn_mover_move3(world, entity, kn_vec3_one), KN_ERROR_MISSING);
    assert_status(kn_mover_move2(world, entity, (kn_vec2){ NAN, 0 }), KN_ERROR_ARGUMENT);
    fixture->failing_from = fixture->allocations + 1;
    assert_status(kn_mover_move2(world, entity, kn_vec2_one), KN_ERROR_MEMORY);
    fixture->failing_from = 0;
    kn_entity_set_enabled(world, entity, false);
    assert_ok(kn_mover_move2(world, entity, kn_vec2_one));
    assert_near2(kn_entity_position2(world, entity), 0, 0, 0);

    kn_entity_destroy(world, entity);
    assert_status(kn_mover_move2(world, entity, kn_vec2_one), KN_ERROR_STALE);
    assert_false(kn_mover_report2(world, entity).on_floor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(floors_walls_and_ceilings_are_reported),
        WORLD_TEST_ENTRY(only_solids_that_pass_the_filters_block),
        WORLD_TEST_ENTRY(a_slope_within_the_limit_is_climbed_and_stood_on),
        WORLD_TEST_ENTRY(a_steeper_slope_stops_a_walk_and_lets_a_fall_slide),
        WORLD_TEST_ENTRY(snapping_holds_it_to_a_falling_floor_but_not_to_a_jump),
        WORLD_TEST_ENTRY(steps_up_to_the_height_are_walked_up_by_any_foot),
        WORLD_TEST_ENTRY(a_step_under_a_low_ceiling_is_a_wall),
        WORLD_TEST_ENTRY(one_way_tiles_block_only_from_above_and_can_be_dropped_through),
        WORLD_TEST_ENTRY(up_can_be_any_way_or_none),
        WORLD_TEST_ENTRY(a_mirrored_mover_keeps_its_scale_and_moves_in_world_space),
        WORLD_TEST_ENTRY(in_3d_it_slides_along_a_wall_and_stops_in_a_corner),
        WORLD_TEST_ENTRY(velocity_moves_and_slides_a_mover),
        WORLD_TEST_ENTRY(misuse_is_refused_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
