// Movers with gravity: on platforms that tilt or sink, pushed over slopes, wedged, and on top of each other.
#include "level.h"

// Plays frames in which these movers only fall, and none may be crushed.
static void fall_for(kn_world *world, const kn_entity *movers, int count, int steps) {
    float speeds[4] = { 0 };
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < count; i++) {
            speeds[i] += 0.25f;
            kn_move_report2 report = move2(world, movers[i], 0, speeds[i]);
            if (report.on_floor) speeds[i] = 0;
            assert_false(report.is_crushed);
        }
        assert_ok(kn_world_step(world, STEP));
        for (int i = 0; i < count; i++)
            assert_false(kn_mover_report2(world, movers[i]).is_crushed);
    }
}

static kn_entity make_crate(kn_world *world, float x, float y) {
    kn_entity crate =
        make_piece(world, (kn_vec3){ x, y, 0 }, (kn_collider_def){ .size = { 14, 14 }, .solid = true });
    assert_ok(kn_mover_add(world, crate, NULL));
    return crate;
}

WORLD_TEST(a_stack_rides_a_lift_whichever_was_made_first) {
    for (int i = 0; i < 4; i++) {
        assert_ok(kn_world_reset(world));
        kn_entity lift = make_solid(world, -40, 0, 40, 8), stack[3];
        for (int made = 0; made < 3; made++) {
            int level = i % 2 ? made : 2 - made;
            stack[level] = make_crate(world, 0, -7.5f - 15 * (float)level);
        }
        fall_for(world, stack, 3, 10);
        float speed = i < 2 ? -120 : 120;
        kn_entity_set_velocity2(world, lift, (kn_vec2){ 30, speed });
        fall_for(world, stack, 3, 60);
        for (int level = 0; level < 3; level++)
            assert_near2(kn_entity_position2(world, stack[level]), 30, speed - 7 - 14 * (float)level,
                         3 * SKIN_ALLOWANCE);
        assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 0);
    }
}

WORLD_TEST(one_with_a_rider_can_jump_and_takes_it_along) {
    make_solid(world, -40, 0, 40, 8);
    const kn_entity stack[] = { make_crate(world, 0, -7), make_crate(world, 0, -22) };
    fall_for(world, stack, 2, 10);
    assert_near2(move2(world, stack[0], 0, -5).moved, 0, -5, 0);
    assert_ok(kn_world_step(world, STEP));
    assert_near(kn_entity_position2(world, stack[1]).y, -26, 2 * SKIN_ALLOWANCE);
}

WORLD_TEST(neighbours_on_a_platform_keep_their_places) {
    kn_entity platform = make_solid(world, -40, 0, 40, 8);
    const kn_entity row[] = { make_crate(world, 0, -7), make_crate(world, 14.02f, -7) };
    fall_for(world, row, 2, 2);
    kn_entity_set_velocity2(world, platform, (kn_vec2){ 120, 0 });
    fall_for(world, row, 2, 60);
    assert_near(kn_entity_position2(world, row[0]).x, 120, SKIN_ALLOWANCE);
    assert_near(kn_entity_position2(world, row[1]).x, 134.02f, SKIN_ALLOWANCE);
}

WORLD_TEST(a_solid_pushes_a_row_of_movers) {
    make_solid(world, -200, 0, 400, 8);
    const kn_entity row[] = { make_crate(world, 40, -7), make_crate(world, 20, -7),
                              make_crate(world, 0, -7) };
    kn_entity_set_velocity2(world, make_solid(world, -30, -50, -10, 0), (kn_vec2){ 120, 0 });
    fall_for(world, row, 3, 60);
    for (int i = 0; i < 3; i++)
        assert_near2(kn_entity_position2(world, row[i]), 145 - 14 * (float)i, -7, 3 * SKIN_ALLOWANCE);
}

WORLD_TEST(a_solid_pushes_a_mover_up_a_slope) {
    static const float rises[] = { 4, 50, 200 };
    for (int i = 0; i < 2 * COUNT_OF(rises); i++) {
        assert_ok(kn_world_reset(world));
        const kn_vec2 hill[] = { { -100, 0 }, { 10, 0 }, { 210, -rises[i / 2] }, { 210, 10 }, { -100, 10 } };
        make_piece(
            world, kn_vec3_zero,
            (kn_collider_def){ .shape = KN_SHAPE_POLYGON, .points2 = hill, .point_count = 5, .solid = true });
        kn_entity mover =
            make_mover(world, i % 2 ? KN_SHAPE_CAPSULE2 : KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, NULL);
        kn_entity_set_velocity2(world, make_solid(world, -30, -300, -10, 0), (kn_vec2){ 120, 0 });
        fall_for(world, &mover, 1, 60);
        assert_near(kn_entity_position2(world, mover).x, 117, SKIN_ALLOWANCE);
    }
}

WORLD_TEST(a_crushed_mover_is_not_pressed_through_the_floor) {
    make_solid(world, -100, 0, 100, 2);
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, NULL);
    kn_entity_set_velocity2(world, make_solid(world, -100, -70, 100, -20), (kn_vec2){ 0, 60 });
    for (int step = 0; step < 19; step++)
        assert_ok(kn_world_step(world, STEP));
    assert_true(kn_mover_report2(world, mover).is_crushed);
    assert_near2(kn_entity_position2(world, mover), 0, -7, SKIN_ALLOWANCE);
}

WORLD_TEST(a_box_stays_on_a_one_way_seesaw) {
    kn_entity seesaw =
                  make_piece(world, kn_vec3_zero, (kn_collider_def){ .size = { 200, 4 }, .one_way = true }),
              boxes[3];
    for (int i = 0; i < 3; i++)
        boxes[i] = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 40.0f * (float)(i - 1), -9 }, NULL);
    for (int step = 0; step < 300; step++) {
        kn_entity_set_angle(world, seesaw, 0.4f * kn_sin(0.05f * (float)step));
        fall_for(world, boxes, 3, 1);
        for (int i = 0; i < 3; i++)
            assert_true(kn_mover_report2(world, boxes[i]).on_floor);
    }
}

WORLD_TEST(a_rider_can_drop_through_a_sinking_lift_and_lands_on_the_next_floor) {
    kn_entity lift =
        make_piece(world, (kn_vec3){ 0, 2, 0 }, (kn_collider_def){ .size = { 80, 4 }, .one_way = true });
    kn_entity below =
        make_piece(world, (kn_vec3){ 0, 302, 0 }, (kn_collider_def){ .size = { 80, 4 }, .one_way = true });
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, NULL);
    kn_entity_set_velocity2(world, lift, (kn_vec2){ 0, 120 });
    fall_for(world, &mover, 1, 10);
    assert_ok(kn_mover_drop_through(world, mover));
    fall_for(world, &mover, 1, 60);
    assert_same_entity(kn_mover_report2(world, mover).floor, below);
}

WORLD_TEST(a_box_does_not_creep_over_a_turntable) {
    kn_entity disc =
        make_piece(world, (kn_vec3){ 0, -5, 0 },
                   (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 200, 10, 200 }, .solid = true });
    kn_entity box = make_mover(world, KN_SHAPE_BOX, (kn_vec2){ 50, 7 }, NULL);
    for (int step = 1; step <= 360; step++) {
        move3(world, box, 0, -1, 0);
        kn_entity_set_euler(world, disc, (kn_vec3){ 0, kn_radians((float)step), 0 });
        assert_ok(kn_world_step(world, STEP));
    }
    assert_near3(kn_entity_position3(world, box), 50, 7, 0, SKIN_ALLOWANCE);
}

WORLD_TEST(one_that_is_wedged_between_steep_faces_is_on_a_floor) {
    const kn_vec2 notch[] = { { -30, -100 }, { 0, 0 }, { 30, -100 } };
    make_piece(
        world, kn_vec3_zero,
        (kn_collider_def){ .shape = KN_SHAPE_POLYLINE, .points2 = notch, .point_count = 3, .solid = true });
    kn_entity mover = make_mover(world, KN_SHAPE_CIRCLE, (kn_vec2){ 15, -90 }, NULL);
    fall_for(world, &mover, 1, 15);
    assert_false(kn_mover_report2(world, mover).on_floor);
    fall_for(world, &mover, 1, 60);
    assert_true(kn_mover_report2(world, mover).on_floor);
    assert_near2(kn_mover_report2(world, mover).floor_normal, 0, -1, 0);
}

WORLD_TEST(a_swept_mover_meets_triggers_but_not_the_corner_that_it_went_round) {
    make_solid(world, 10, -20, 30, 20);
    kn_entity trigger = make_rect(world, 20, 0, 1, 200);
    kn_entity mover = make_piece(world, kn_vec3_zero,
                                 (kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 4, .swept = true });
    assert_ok(kn_mover_add(world, mover, NULL));
    move2(world, mover, 0, -30);
    move2(world, mover, 50, 0);
    assert_ok(kn_world_step(world, STEP));
    kn_pair_array enters = kn_world_pairs(world, KN_EVENT_ENTER);
    assert_true(enters.count > 0);
    for (int32_t i = 0; i < enters.count; i++)
        assert_true(enters.items[i].a.bits == trigger.bits || enters.items[i].b.bits == trigger.bits);
    assert_same_entity(enters.items[0].impact.mover, mover);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_stack_rides_a_lift_whichever_was_made_first),
        WORLD_TEST_ENTRY(one_with_a_rider_can_jump_and_takes_it_along),
        WORLD_TEST_ENTRY(neighbours_on_a_platform_keep_their_places),
        WORLD_TEST_ENTRY(a_solid_pushes_a_row_of_movers),
        WORLD_TEST_ENTRY(a_solid_pushes_a_mover_up_a_slope),
        WORLD_TEST_ENTRY(a_crushed_mover_is_not_pressed_through_the_floor),
        WORLD_TEST_ENTRY(a_box_stays_on_a_one_way_seesaw),
        WORLD_TEST_ENTRY(a_rider_can_drop_through_a_sinking_lift_and_lands_on_the_next_floor),
        WORLD_TEST_ENTRY(a_box_does_not_creep_over_a_turntable),
        WORLD_TEST_ENTRY(one_that_is_wedged_between_steep_faces_is_on_a_floor),
        WORLD_TEST_ENTRY(a_swept_mover_meets_triggers_but_not_the_corner_that_it_went_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
