// Solids that move: carrying, pushing and crushing. And the bumps that a blocked move gives.
#include "event_log.h"
#include "level.h"

static float feet_of(kn_world *world, kn_entity mover) {
    return kn_entity_world_position2(world, mover).y + 7;
}

static kn_entity make_one_way(kn_world *world, float top) {
    return make_piece(world, (kn_vec3){ 0, top + 2, 0 },
                      (kn_collider_def){ .size = { 80, 4 }, .one_way = true });
}

WORLD_TEST(a_rising_one_way_platform_picks_up_a_faller_whichever_moves_first) {
    for (int platform_first = 0; platform_first < 2; platform_first++) {
        assert_ok(kn_world_reset(world));
        kn_entity platform = make_one_way(world, 100),
                  player = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, 92 }, NULL);
        for (int step = 1; step <= 30; step++) {
            if (!platform_first) move2(world, player, 0, 1);
            kn_entity_translate2(world, platform, (kn_vec2){ 0, -3 });
            if (platform_first) move2(world, player, 0, 1);
            assert_ok(kn_world_step(world, STEP));
            assert_true(kn_mover_report2(world, player).on_floor);
            assert_near(feet_of(world, player), 100 - 3 * step, SKIN_ALLOWANCE);
        }
    }
}

WORLD_TEST(it_picks_up_one_that_has_not_landed_or_does_not_move) {
    kn_entity platform = make_one_way(world, 100),
              player = make_mover(world, KN_SHAPE_CAPSULE2, (kn_vec2){ 0, 88 }, NULL);
    kn_entity_set_velocity2(world, platform, (kn_vec2){ 0, -180 });
    for (int step = 0; step < 10; step++)
        assert_ok(kn_world_step(world, STEP));
    assert_near(feet_of(world, player), 70, SKIN_ALLOWANCE);
    assert_same_entity(kn_mover_report2(world, player).floor, platform);
}

WORLD_TEST(a_jump_from_below_passes_a_rising_platform_untouched) {
    for (int platform_first = 0; platform_first < 2; platform_first++) {
        assert_ok(kn_world_reset(world));
        kn_entity platform = make_one_way(world, 100),
                  player = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, 120 }, NULL);
        for (int step = 1; step <= 30; step++) {
            if (!platform_first) move2(world, player, 0, -5);
            kn_entity_translate2(world, platform, (kn_vec2){ 0, -3 });
            if (platform_first) move2(world, player, 0, -5);
            assert_ok(kn_world_step(world, STEP));
            assert_near(feet_of(world, player), 127 - 5 * step, 1e-3);
            assert_int_equal(kn_world_pairs(world, KN_EVENT_BUMP).count, 0);
        }
    }
}

WORLD_TEST(a_rider_can_drop_through_a_rising_platform) {
    kn_entity platform = make_one_way(world, 100),
              player = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, 93 }, NULL);
    kn_entity_set_velocity2(world, platform, (kn_vec2){ 0, -60 });
    for (int step = 0; step < 20; step++) {
        if (step == 10) assert_ok(kn_mover_drop_through(world, player));
        move2(world, player, 0, 0.5f);
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_mover_report2(world, player).on_floor, step < 10);
    }
    assert_near(feet_of(world, player), 95, SKIN_ALLOWANCE);
}

WORLD_TEST(a_platform_carries_its_rider_any_way_and_as_it_turns) {
    static const kn_vec2 velocities[] = { { 120, 0 }, { 0, 600 }, { -90, -300 }, { 0.06f, 0 } };
    for (int i = 0; i < 2 * COUNT_OF(velocities); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity platform = make_solid(world, -40, 0, 40, 8),
                  rider = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, NULL);
        kn_entity_set_velocity2(world, platform, velocities[i / 2]);
        move2(world, rider, 0, 1);
        for (int step = 0; step < 60; step++) {
            assert_ok(kn_world_step(world, STEP));
            assert_true((i % 2 ? move2(world, rider, 0, 1) : kn_mover_report2(world, rider)).on_floor);
        }
        assert_near2(kn_entity_position2(world, rider), velocities[i / 2].x, velocities[i / 2].y - 7,
                     SKIN_ALLOWANCE);
    }

    kn_entity disc =
        make_piece(world, (kn_vec3){ 0, -5, 0 },
                   (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 200, 10, 200 }, .solid = true });
    kn_entity rider = make_mover(world, KN_SHAPE_CAPSULE3, (kn_vec2){ 50, 7 }, NULL);
    for (int step = 1; step <= 90; step++) {
        move3(world, rider, 0, -1, 0);
        kn_entity_set_euler(world, disc, (kn_vec3){ 0, kn_radians((float)step), 0 });
        assert_ok(kn_world_step(world, STEP));
    }
    assert_near3(kn_entity_position3(world, rider), 0, 7, -50, SKIN_ALLOWANCE);
}

WORLD_TEST(a_rider_that_moves_with_its_floor_already_is_not_carried_twice) {
    kn_entity ship = make_solid(world, 0, 0, 80, 8),
              sailor = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 40, -7 }, NULL);
    kn_entity_set_parent(world, sailor, ship);
    kn_entity_set_velocity2(world, ship, (kn_vec2){ 60, -30 });
    for (int step = 0; step < 60; step++) {
        assert_true(move2(world, sailor, 0, 1).on_floor);
        assert_ok(kn_world_step(world, STEP));
    }
    assert_near2(kn_entity_position2(world, sailor), 40, -7, SKIN_ALLOWANCE);
}

WORLD_TEST(a_wall_brushes_a_rider_off_and_a_teleport_leaves_it_behind) {
    kn_entity platform = make_solid(world, -40, 0, 40, 8),
              rider = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, NULL);
    make_solid(world, 17, -50, 30, -2);
    move2(world, rider, 0, 1);
    kn_entity_translate2(world, platform, (kn_vec2){ 30, 0 });
    assert_ok(kn_world_step(world, STEP));
    assert_near2(kn_entity_position2(world, rider), 10, -7, SKIN_ALLOWANCE);

    assert_ok(kn_entity_teleport2(world, platform, (kn_vec2){ -500, 0 }));
    assert_ok(kn_world_step(world, STEP));
    assert_near2(kn_entity_position2(world, rider), 10, -7, SKIN_ALLOWANCE);
    assert_false(kn_mover_report2(world, rider).on_floor);
}

WORLD_TEST(a_solid_pushes_a_mover_until_it_is_crushed) {
    make_solid(world, -200, 0, 200, 10);
    make_solid(world, 27, -100, 40, 0);
    kn_entity piston = make_solid(world, -50, -100, -8, 0),
              mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 0, -7 }, NULL);
    kn_entity_set_velocity2(world, piston, (kn_vec2){ 120, 0 });
    for (int step = 1; step <= 12; step++) {
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_mover_report2(world, mover).is_crushed, step > 10);
        if (step <= 10)
            assert_near2(kn_entity_position2(world, mover), (float)(2 * step - 1), -7, SKIN_ALLOWANCE);
    }
    kn_entity_destroy(world, piston);
    assert_false(move2(world, mover, 0, 1).is_crushed);
}

WORLD_TEST(a_lift_crushes_its_rider_against_the_ceiling) {
    kn_entity lift = make_solid(world, -40, 0, 40, 8),
              rider = make_mover(world, KN_SHAPE_CIRCLE, (kn_vec2){ 0, -7 }, NULL);
    make_solid(world, -100, -40, 100, -21);
    kn_entity_set_velocity2(world, lift, (kn_vec2){ 0, -120 });
    for (int step = 1; step <= 5; step++) {
        move2(world, rider, 0, 1);
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_mover_report2(world, rider).is_crushed, step > 3);
    }
}

WORLD_TEST(one_that_is_placed_in_the_ground_rises_out_of_it_even_at_a_seam) {
    static const char *const rows[] = { "######", "######" };
    make_level(world, (level_map){ rows, 2, { 0, 0 } }, AS_ENTITIES);
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 48, 3 }, NULL);
    kn_move_report2 report = move2(world, mover, 0, 0);
    assert_true(report.on_floor && !report.is_crushed);
    assert_near2(kn_entity_position2(world, mover), 48, -7, SKIN_ALLOWANCE);
}

static void note_bump(kn_world *world, const kn_event *event, void *context) {
    kn_contact2 contact;
    assert_ok(kn_event_contact2(world, event, &contact));
    log_note(context, "%d (%d, %d) tile %d,%d", (int)kn_entity_id(world, event->self), (int)contact.normal.x,
             (int)contact.normal.y, (int)event->impact.part.column, (int)event->impact.part.row);
}

WORLD_TEST(both_sides_hear_each_bump_once_with_its_normal_and_tile) {
    static const char *const rows[] = { "   #", "####" };
    kn_entity level = make_level(world, (level_map){ rows, 2, { 0, 0 } }, AS_GRID),
              mover = make_mover(world, KN_SHAPE_RECT, (kn_vec2){ 40, 5 }, NULL);
    event_log log = { 0 };
    kn_world_on(world, KN_EVENT_BUMP, note_bump, &log);
    move2(world, mover, 5, 5);
    move2(world, mover, 5, 5);
    assert_ok(kn_world_step(world, STEP));
    assert_log(&log, "0 (1, 0) tile 3,0, 1 (-1, 0) tile 3,0, 0 (0, 1) tile 2,1, 1 (0, -1) tile 2,1");

    kn_pair_iter it = kn_world_bumps(world, KN_ANY_GROUP, KN_ANY_GROUP);
    assert_true(kn_pair_next(&it));
    assert_same_entity(it.a, level);
    assert_same_entity(it.pair.impact.mover, mover);
    assert_near(it.pair.impact.point.x, 48, 1e-3);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_BUMP).count, 0);
}

static void note_and_destroy_other(kn_world *world, const kn_event *event, void *context) {
    log_note(context, "%s %d", kn_event_name(world, event->type), (int)event->other_id);
    if (event->type == KN_EVENT_BUMP) kn_entity_destroy(world, event->other);
}

WORLD_TEST(bumps_come_after_hits_by_id_and_not_for_the_dead) {
    kn_entity mover = make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, NULL);
    make_solid(world, -20, 10, 20, 20);
    make_solid(world, 8, -20, 20, 20);
    kn_entity gone = make_solid(world, -20, -20, 20, -9);
    make_circle(world, 0, 0, 1);
    event_log log = { 0 };
    kn_entity_on(world, mover, KN_EVENT_BUMP, note_and_destroy_other, &log);
    kn_entity_on(world, mover, KN_EVENT_HIT, note_and_destroy_other, &log);
    move2(world, mover, 0, -5);
    move2(world, mover, 9, 9);
    kn_entity_destroy(world, gone);
    assert_ok(kn_world_step(world, STEP));
    assert_log(&log, "hit 4, bump 1, bump 2");
}

static kn_entity make_slab(kn_world *world, float top, bool is_one_way) {
    kn_collider_def def = {
        .shape = KN_SHAPE_BOX, .size = { 200, 4, 200 }, .solid = true, .one_way = is_one_way
    };
    return make_piece(world, (kn_vec3){ 0, top - 2, 0 }, def);
}

WORLD_TEST(in_3d_a_one_way_lift_is_jumped_through_ridden_and_dropped_through) {
    kn_entity ground = make_slab(world, 0, false), lift = make_slab(world, 30, true);
    kn_entity mover = make_mover(world, KN_SHAPE_CAPSULE3, (kn_vec2){ 0, 8 }, NULL);
    assert_near3(move3(world, mover, 0, 31, 0).moved, 0, 31, 0, 0);
    assert_ok(kn_world_step(world, STEP));
    kn_entity_set_velocity3(world, lift, (kn_vec3){ 0, 180, 60 });
    for (int step = 0; step < 10; step++)
        assert_ok(kn_world_step(world, STEP));
    assert_same_entity(kn_mover_report3(world, mover).floor, lift);
    assert_near3(kn_entity_position3(world, mover), 0, 67, 9, SKIN_ALLOWANCE);

    assert_ok(kn_mover_drop_through(world, mover));
    assert_same_entity(move3(world, mover, 0, -100, 0).floor, ground);
}

WORLD_TEST(in_3d_a_mover_snaps_bumps_and_is_crushed) {
    kn_entity ground = make_slab(world, 0, false), press = make_slab(world, 25, false);
    make_piece(world, (kn_vec3){ 0, 1, 0 },
               (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 4, 2, 4 }, .solid = true });
    kn_entity mover =
        make_mover(world, KN_SHAPE_BOX, (kn_vec2){ 0, 9 }, &(kn_mover_def){ .snap_distance = 3 });
    move3(world, mover, 0, -1, 0);
    assert_same_entity(move3(world, mover, 0, 0, 20).floor, ground);
    assert_ok(kn_world_step(world, STEP));

    assert_same_entity(move3(world, mover, 0, 20, 0).ceiling, press);
    assert_ok(kn_world_step(world, STEP));
    kn_pair_array bumps = kn_world_pairs(world, KN_EVENT_BUMP);
    assert_int_equal(bumps.count, 1);
    assert_near3(bumps.items[0].impact.normal, 0, -1, 0, 1e-6);

    kn_entity_set_velocity3(world, press, (kn_vec3){ 0, -120, 0 });
    for (int step = 1; step <= 5; step++) {
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_mover_report3(world, mover).is_crushed, step > 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(in_3d_a_one_way_lift_is_jumped_through_ridden_and_dropped_through),
        WORLD_TEST_ENTRY(in_3d_a_mover_snaps_bumps_and_is_crushed),
        WORLD_TEST_ENTRY(a_rising_one_way_platform_picks_up_a_faller_whichever_moves_first),
        WORLD_TEST_ENTRY(it_picks_up_one_that_has_not_landed_or_does_not_move),
        WORLD_TEST_ENTRY(a_jump_from_below_passes_a_rising_platform_untouched),
        WORLD_TEST_ENTRY(a_rider_can_drop_through_a_rising_platform),
        WORLD_TEST_ENTRY(a_platform_carries_its_rider_any_way_and_as_it_turns),
        WORLD_TEST_ENTRY(a_rider_that_moves_with_its_floor_already_is_not_carried_twice),
        WORLD_TEST_ENTRY(a_wall_brushes_a_rider_off_and_a_teleport_leaves_it_behind),
        WORLD_TEST_ENTRY(a_solid_pushes_a_mover_until_it_is_crushed),
        WORLD_TEST_ENTRY(a_lift_crushes_its_rider_against_the_ceiling),
        WORLD_TEST_ENTRY(one_that_is_placed_in_the_ground_rises_out_of_it_even_at_a_seam),
        WORLD_TEST_ENTRY(both_sides_hear_each_bump_once_with_its_normal_and_tile),
        WORLD_TEST_ENTRY(bumps_come_after_hits_by_id_and_not_for_the_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
