// Swept colliders, and teleporting.
#include "saving.h"

#include <math.h>

static const kn_collider_def swept = { .swept = true };

static void check_pairs(kn_world *world, kn_event_type type, const char *wanted) {
    event_log log = { "" };
    kn_pair_array pairs = kn_world_pairs(world, type);
    for (int32_t i = 0; i < pairs.count; i++) {
        const kn_pair *pair = &pairs.items[i];
        event_log names = { "" };
        log_note(&names, "%s-%s", kn_entity_name(world, pair->a), kn_entity_name(world, pair->b));
        log_note(&log, pair->impact.mover.bits ? "%s %.3f" : "%s", names.text, (double)pair->impact.fraction);
    }
    assert_log(&log, wanted);
}

static void check_step_enters(kn_world *world, const char *wanted) {
    assert_ok(kn_world_step(world, STEP));
    check_pairs(world, KN_EVENT_ENTER, wanted);
}

static kn_impact first_impact(kn_world *world) {
    assert_true(kn_world_pairs(world, KN_EVENT_ENTER).count > 0);
    return kn_world_pairs(world, KN_EVENT_ENTER).items[0].impact;
}

WORLD_TEST(sweeps_enter_first_and_what_they_pass_is_hit_and_left) {
    make_block(world, "x", -100, NULL);
    make_block(world, "y", -100, NULL);
    make_block(world, "end", 100, NULL);
    make_block(world, "far", 60, NULL);
    kn_entity near = make_block(world, "near", 30, NULL), shot = make_block(world, "shot", 0, &swept);
    event_log log = { "" };
    log_crossings(world, shot, &log);
    kn_entity_on(world, shot, KN_EVENT_HIT, log_event, &log);
    move_to(world, shot, 100);
    assert_step_logs(
        world, &log,
        "enter shot near, enter shot far, enter shot end, "
        "hit shot end, hit shot far, hit shot near, exit shot far parted, exit shot near parted");
    check_pairs(world, KN_EVENT_ENTER, "near-shot 0.200, far-shot 0.500, end-shot 0.900, x-y");
    check_pairs(world, KN_EVENT_HIT, "x-y, end-shot, far-shot, near-shot");
    check_pairs(world, KN_EVENT_EXIT, "far-shot, near-shot");
    assert_same_entity(first_impact(world).mover, shot);
    assert_near3(first_impact(world).normal, -1, 0, 0, 1e-6);
    assert_near(first_impact(world).point.x, 25, 1e-4);
    assert_int_equal(kn_collider_partners(world, near, NULL, 0), 0);
    assert_int_equal(count_at(world, 45, 0), 0);

    for (int i = 0; i < 10; i++)
        assert_step_logs(world, &log, "hit shot end");
    check_pairs(world, KN_EVENT_HIT, "x-y, end-shot");
    move_to(world, shot, 45);
    assert_step_logs(world, &log, "exit shot end parted, enter shot far, hit shot far, exit shot far parted");
    check_pairs(world, KN_EVENT_EXIT, "end-shot, far-shot");
}

WORLD_TEST(a_sweep_that_has_stopped_leaves_no_trace) {
    kn_entity shot = make_block(world, "shot", 0, &swept);
    move_to(world, shot, 100);
    check_step_enters(world, "");
    kn_entity late = make_block(world, "late", 50, NULL);
    for (int i = 0; i < 10; i++)
        check_step_enters(world, "");
    move_to(world, late, 95);
    check_step_enters(world, "shot-late 0.889");
    check_pairs(world, KN_EVENT_EXIT, "");
}

WORLD_TEST(a_sweep_is_straight_filtered_and_slides_past_what_it_touches) {
    kn_entity shot = make_block(world, "shot", 0, &(kn_collider_def){ .swept = true, .ignores = 1 });
    make_block(world, "ignored", 30, &(kn_collider_def){ .groups = 1 });
    make_block(world, "behind", -10, NULL);
    make_block(world, "ahead", 110, NULL);
    make_rect(world, 50, 10, 40, 10);
    move_to(world, shot, 300);
    assert_int_equal(count_at(world, 300, 0), 1);
    move_to(world, shot, 100);
    check_step_enters(world, "");
}

WORLD_TEST(two_sweeps_meet_only_if_they_are_there_at_once) {
    kn_entity a = make_block(world, "a", 0, &swept), b = make_block(world, "b", 200, &swept);
    move_to(world, a, 100);
    move_to(world, b, -100);
    check_step_enters(world, "a-b 0.475");
    check_pairs(world, KN_EVENT_EXIT, "a-b");
    assert_same_entity(first_impact(world).mover, a);
    assert_near3(first_impact(world).normal, -1, 0, 0, 1e-6);
    assert_near(first_impact(world).point.x, 52.5, 1e-4);
    move_to(world, a, 500);
    move_to(world, b, 300);
    check_step_enters(world, "");
}

WORLD_TEST(a_sweep_in_3d_names_the_triangle) {
    static const kn_vec3 points[] = { { -9, -9, 0 }, { 9, -9, 0 }, { 9, 9, 0 }, { -9, 9, 0 } };
    static const uint32_t faces[] = { 0, 1, 2, 0, 2, 3 };
    place2(world, "sheet", 0, 0,
           (kn_collider_def){ KN_SHAPE_MESH, POINTS3(points), .triangles = faces, .triangle_count = 2 });
    kn_entity shot = place3(world, "shot", (kn_vec3){ -4, 4, 26 },
                            (kn_collider_def){ KN_SHAPE_SPHERE, .radius = 1, .swept = true });
    assert_ok(kn_entity_set_position3(world, shot, (kn_vec3){ -4, 4, -74 }));
    check_step_enters(world, "sheet-shot 0.250");
    kn_impact impact = first_impact(world);
    assert_near3(impact.normal, 0, 0, 1, 1e-6);
    assert_near3(impact.point, -4, 4, 0, 1e-4);
    assert_part(impact.part, 0, 1, 0, 0);
    assert_ok(kn_entity_teleport3(world, shot, (kn_vec3){ 0, 0, 50 }));
    check_step_enters(world, "");
    assert_ok(kn_entity_teleport2(world, shot, (kn_vec2){ 1, 2 }));
    assert_near3(kn_entity_position3(world, shot), 1, 2, 50, 0);
}

WORLD_TEST(a_sweep_begins_where_the_collider_came_into_play) {
    make_block(world, "wall", 50, NULL);
    kn_entity shot = make_block(world, "shot", 0, NULL);
    check_step_enters(world, "");
    move_to(world, shot, 100);
    assert_ok(kn_collider_set(world, shot, &swept));
    check_step_enters(world, "");

    assert_ok(kn_entity_set_enabled(world, shot, false));
    move_to(world, shot, 0);
    assert_ok(kn_entity_set_enabled(world, shot, true));
    check_step_enters(world, "");

    move_to(world, shot, 100);
    assert_ok(
        kn_collider_set(world, shot, &(kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .swept = true }));
    check_step_enters(world, "wall-shot 0.440");

    move_to(world, make_block(world, "spawned", 50, &swept), -100);
    check_step_enters(world, "wall-spawned 0.000");
    check_pairs(world, KN_EVENT_EXIT, "wall-spawned");
}

WORLD_TEST(a_parents_move_is_swept_and_its_teleport_is_not) {
    kn_entity ship = make_named(world, "ship", kn_entity_null), shot = make_block(world, "shot", 0, &swept);
    assert_ok(kn_entity_set_parent(world, shot, make_named(world, "arm", ship)));
    make_block(world, "wall", 50, NULL);
    for (int i = 0; i < 10; i++)
        check_step_enters(world, "");
    move_to(world, ship, 100);
    check_step_enters(world, "shot-wall 0.400");
    assert_ok(kn_entity_teleport2(world, ship, kn_vec2_zero));
    check_step_enters(world, "");

    move_to(world, ship, 100);
    assert_int_equal(count_at(world, 100, 0), 1);
    assert_ok(kn_entity_teleport2(world, ship, (kn_vec2){ 100, 0 }));
    check_step_enters(world, "");

    assert_ok(kn_entity_teleport2(world, ship, (kn_vec2){ -60, 0 }));
    move_to(world, ship, 140);
    check_step_enters(world, "shot-wall 0.500");
}

WORLD_TEST(a_refused_teleport_keeps_the_sweep) {
    kn_entity shot = make_block(world, "shot", 0, &swept);
    make_block(world, "wall", 50, NULL);
    move_to(world, shot, 100);
    assert_status(kn_entity_teleport2(world, shot, (kn_vec2){ NAN, 0 }), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_teleport3(world, kn_entity_null, kn_vec3_zero), KN_ERROR_STALE);
    assert_int_equal(fixture->errors, 2);
    check_step_enters(world, "shot-wall 0.400");
}

WORLD_TEST(spinning_or_flipping_in_place_sweeps_nothing) {
    kn_entity wheel = kn_entity_create(world, &(kn_entity_def){ .size = { 20, 20 } });
    assert_ok(kn_collider_add(world, wheel, &(kn_collider_def){ KN_SHAPE_CIRCLE, .swept = true }));
    static const kn_vec2 cage[] = {
        { -0.1f, -0.1f }, { 20.1f, -0.1f }, { 20.1f, 20.1f }, { -0.1f, 20.1f }, { -0.1f, -0.1f }
    };
    place2(world, "cage", 0, 0, (kn_collider_def){ KN_SHAPE_POLYLINE, POINTS2(cage) });
    for (int i = 0; i < 20; i++) {
        assert_ok(kn_entity_set_angle(world, wheel, 2 * (float)i));
        assert_ok(kn_entity_set_flipped(world, wheel, KN_AXIS_X, i % 3 == 0));
        check_step_enters(world, "");
    }
}

WORLD_TEST(a_lopsided_shape_that_spins_in_place_sweeps_nothing) {
    static const kn_vec2 corners[] = { { 10, 0 }, { -5, 8.66f }, { -5, -8.66f } };
    kn_entity blade =
        place2(world, "blade", 0, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(corners), .swept = true });
    make_circle(world, 14, 0, 3.9f);
    for (int i = 0; i < 100; i++) {
        assert_ok(kn_entity_set_angle(world, blade, 2 * (float)i));
        check_step_enters(world, "");
    }
}

WORLD_TEST(a_shape_swung_round_a_distant_pivot_sweeps_the_arc) {
    kn_entity flail =
        place2(world, "flail", 0, 0,
               (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .offset = { 50 }, .swept = true });
    make_block(world, "on the chord", 4, NULL);
    place2(world, "post", 0, 50, (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1 });
    assert_ok(kn_entity_set_angle(world, flail, 3));
    check_step_enters(world, "flail-post 0.510"); // A quarter turn, less 2 asin(1 / 50), of 3 radians.
    assert_near3(first_impact(world).normal, 0.9998f, -0.02f, 0, 1e-4);
}

/// A sword that reaches 40 from the origin along x, under so many ancestors. Returns the highest of them.
static kn_entity make_arm(kn_world *world, int joints, kn_entity *sword) {
    kn_entity root = make_named(world, "", kn_entity_null), hand = root;
    for (int i = 1; i < joints; i++)
        hand = kn_entity_create(world, &(kn_entity_def){ .parent = hand, .position = { 1 } });
    *sword = kn_entity_create(world, &(kn_entity_def){ .name = "sword",
                                                       .parent = hand,
                                                       .position = { 11 - (float)joints, -0.5f },
                                                       .size = { 30, 1 } });
    assert_ok(kn_collider_add(world, *sword, &swept));
    return root;
}

static void make_post(kn_world *world, const char *name, float reach, float angle) {
    place2(world, name, reach * cosf(angle), reach * sinf(angle),
           (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 0.5f });
}

WORLD_TEST(a_sword_swings_about_an_ancestor_however_high) {
    for (int joints = 1; joints < 9; joints++) {
        assert_ok(kn_world_reset(world));
        kn_entity sword, arm = make_arm(world, joints, &sword);
        make_post(world, "in", 39, 1);
        make_post(world, "beyond", 41, 1);
        make_post(world, "within", 9, 1);
        if (joints % 2) check_step_enters(world, "");
        assert_ok(kn_entity_set_angle(world, arm, 2));
        check_step_enters(world, "sword-in 0.487");
    }
}

WORLD_TEST(a_flip_or_an_about_turn_is_not_a_swing) {
    for (int joints = 1; joints < 8; joints++) {
        assert_ok(kn_world_reset(world));
        kn_entity sword, body = make_arm(world, joints, &sword);
        make_post(world, "above", 30, 1.5f);
        make_post(world, "below", 30, -1.5f);
        place2(world, "between", 0, 0, (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .swept = true });
        kn_entity shield = place2(world, "shield", -60, 0, (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 2 });
        assert_ok(kn_entity_set_parent(world, shield, body));
        check_step_enters(world, "");
        for (int i = 0; i < 8; i++) {
            assert_ok(kn_entity_set_flipped(world, body, KN_AXIS_X, i % 2 == 0));
            assert_ok(kn_entity_set_flipped(world, body, KN_AXIS_Y, i % 4 == 2));
            check_step_enters(world, "");
        }
        assert_ok(kn_entity_set_angle(world, body, 3.14159265f));
        check_step_enters(world, "");
        assert_ok(kn_entity_set_scale2(world, body, (kn_vec2){ -1, 1 }));
        check_step_enters(world, "");
    }
}

WORLD_TEST(a_bullet_that_spins_keeps_to_its_line) {
    for (int is_child = 0; is_child < 2; is_child++) {
        assert_ok(kn_world_reset(world));
        kn_entity bullet = make_named(world, "shot", make_named(world, "", kn_entity_null));
        assert_ok(kn_collider_add(world, is_child ? make_named(world, "shot", bullet) : bullet,
                                  &(kn_collider_def){ KN_SHAPE_CAPSULE2,
                                                      .points2 = (kn_vec2[]){ { 0, -2 }, { 0, 2 } },
                                                      .point_count = 2, .radius = 1, .swept = true }));
        place2(world, "left", 100, 53.1f, (kn_collider_def){ .size = { 200, 100 } });
        place2(world, "right", 100, -53.1f, (kn_collider_def){ .size = { 200, 100 } });
        make_post(world, "post", 100, 0);
        check_step_enters(world, "");
        move_to(world, bullet, 200);
        assert_ok(kn_entity_set_angle(world, bullet, 3));
        check_step_enters(world, "shot-post 0.483");
    }
}

WORLD_TEST(an_arrow_that_is_aimed_as_it_is_fired_does_not_swing) {
    kn_entity arrow = place2(world, "arrow", 0, 0, (kn_collider_def){ .size = { 40, 1 }, .swept = true });
    make_post(world, "beside", 15, 0.7f);
    make_post(world, "ahead", 25, 1.5707964f);
    assert_ok(kn_entity_set_angle(world, arrow, 1.5707964f));
    assert_ok(kn_entity_set_velocity2(world, arrow, (kn_vec2){ 0, 600 }));
    check_step_enters(world, "arrow-ahead 0.450");
}

WORLD_TEST(a_target_that_is_not_swept_meets_a_sweep_by_their_relative_motion) {
    for (int is_round = 0; is_round < 2; is_round++) {
        assert_ok(kn_world_reset(world));
        kn_shape_kind shape = is_round ? KN_SHAPE_CIRCLE : KN_SHAPE_RECT;
        kn_entity mine = make_block(world, "mine", 0, &(kn_collider_def){ shape, .swept = true }),
                  car = make_block(world, "car", -50, &(kn_collider_def){ .shape = shape });
        make_block(world, "cone", 25, NULL);
        check_step_enters(world, "");
        move_to(world, car, 50);
        check_step_enters(world, "mine-car 0.400");
        assert_same_entity(first_impact(world).mover, mine);
        assert_near(first_impact(world).point.x, -5, 1e-4);
        assert_near3(first_impact(world).normal, 1, 0, 0, 1e-6);
        assert_ok(kn_entity_teleport2(world, car, (kn_vec2){ -50, 0 }));
        check_step_enters(world, "");

        move_to(world, mine, -100);
        move_to(world, car, -80);
        check_step_enters(world, "mine-car 0.571");
        move_to(world, car, -150); // The mine goes through where the car now is, and stays ahead of it.
        move_to(world, mine, -170);
        check_step_enters(world, "");
    }
}

static void fly(kn_world *world, kn_entity ship, int step) {
    assert_ok(kn_entity_set_position2(world, ship, (kn_vec2){ 70 * (float)step, 900 }));
    assert_ok(kn_entity_set_angle(world, ship, 0.6f * (float)step));
}

WORLD_TEST(a_shot_aboard_a_ship_sees_the_ship_stand_still) {
    for (int i = 0; i < 8; i++) {
        bool is_fired_late = i & 1, has_company = i & 2, is_deep = i & 4;
        assert_ok(kn_world_reset(world));
        if (has_company) make_block(world, "far off", -5000, &swept);
        kn_entity ship = make_named(world, "ship", kn_entity_null), deck = ship;
        assert_ok(kn_entity_set_parent(world, make_block(world, "wall", 100, NULL), ship));
        for (int level = 0; level < (is_deep ? 3 : 0); level++)
            deck = make_named(world, "", deck);
        check_step_enters(world, "");

        if (is_fired_late) fly(world, ship, 1);
        kn_entity shot = kn_entity_create(
            world, &(kn_entity_def){ .name = "shot", .parent = deck, .position = { 93.9f } });
        assert_ok(kn_collider_add(world, shot, &(kn_collider_def){ .size = { 2, 2 }, .swept = true }));
        for (int step = 1; step < 12; step++) {
            fly(world, ship, step);
            check_step_enters(world, "");
        }
        fly(world, ship, 12);
        assert_ok(kn_entity_translate2(world, shot, (kn_vec2){ 20, 0 }));
        check_step_enters(world, "wall-shot 0.005");
    }
}

WORLD_TEST(past_poses_take_room_only_once_a_world_has_a_sweep) {
    for (int i = 0; i < 1000; i++)
        make_circle(world, 3 * (float)i, 0, 1);
    check_step_enters(world, "");
    long before = fixture->live_bytes;
    make_block(world, "shot", -100, &swept);
    check_step_enters(world, "");
    assert_true(fixture->live_bytes - before > 1000 * (long)sizeof(kn_affine3));
}

static void turn_back(kn_world *world, const kn_event *event, void *context) {
    float side = event->impact.normal.x;
    assert_ok(kn_entity_teleport2(world, event->self, (kn_vec2){ event->impact.point.x + 5 * side, 0 }));
    assert_ok(kn_entity_set_velocity2(world, event->self, (kn_vec2){ side * *(float *)context, 0 }));
}

WORLD_TEST(a_sweep_ends_where_a_handler_teleports_it) {
    const kn_shape sides[] = { { .size = { 10, 10 }, .offset = { -30 } },
                               { .size = { 10, 10 }, .offset = { 30 } } };
    // At the first speed it ends the step inside the wall, and at the second beyond it.
    for (int i = 0; i < 2; i++) {
        assert_ok(kn_world_reset(world));
        place2(world, "walls", 0, 0, (kn_collider_def){ .shapes = sides, .shape_count = 2 });
        make_block(world, "behind", 42, NULL);
        kn_entity shot = make_block(world, "shot", 0, &swept);
        event_log log = { "" };
        log_crossings(world, shot, &log);
        kn_entity_on(world, shot, KN_EVENT_ENTER, turn_back, &(float){ 6000 });
        assert_ok(kn_entity_set_velocity2(world, shot, (kn_vec2){ i ? 6000 : 2100, 0 }));
        for (int step = 0; step < 5; step++) {
            assert_step_logs(world, &log, "enter shot walls, exit shot walls parted");
            assert_near(kn_entity_position2(world, shot).x, step % 2 ? -20 : 20, 1e-4);
        }
    }
}

static kn_entity shot_of(kn_world *world) {
    return kn_world_find_name(world, "shot");
}

WORLD_TEST(a_pooled_bullet_sweeps_only_its_new_life) {
    enum {
        PLACE_THEN_ENABLE,
        ENABLE_THEN_PLACE,
        ENABLE_THEN_TELEPORT,
        CLONE_THEN_PLACE,
        SPAWN,
        WAYS
    };
    for (int i = 0; i < 3 * WAYS; i++) {
        int way = i % WAYS, saved_at = i / WAYS;
        assert_ok(kn_world_reset(world));
        make_block(world, "old", 200, NULL);
        make_block(world, "new", 50, NULL);
        make_block(world, "shot", 300, &swept);
        check_step_enters(world, "");
        assert_ok(kn_entity_set_enabled(world, shot_of(world), false));
        check_step_enters(world, "");
        if (way == PLACE_THEN_ENABLE) move_to(world, shot_of(world), 0);
        if (saved_at == 1) carry_over(world, world, AS_JSON);

        kn_entity old = shot_of(world), shot = old;
        if (way != SPAWN) assert_ok(kn_entity_set_enabled(world, old, true));
        if (way == SPAWN) shot = kn_entity_spawn2(world, old, kn_entity_null, kn_vec2_zero);
        if (way == CLONE_THEN_PLACE) shot = kn_entity_clone(world, old, kn_entity_null);
        if (way >= CLONE_THEN_PLACE) kn_entity_destroy(world, old);
        assert_ok(kn_entity_set_name(world, shot, "shot"));
        if (way == ENABLE_THEN_TELEPORT) assert_ok(kn_entity_teleport2(world, shot, kn_vec2_zero));
        if (saved_at == 2) carry_over(world, world, AS_KNB);

        // One whose place is known may be moved on by hand.
        if (way == ENABLE_THEN_PLACE || way == CLONE_THEN_PLACE) {
            move_to(world, shot_of(world), 0);
            assert_ok(kn_entity_set_velocity2(world, shot_of(world), (kn_vec2){ 6000, 0 }));
        } else {
            move_to(world, shot_of(world), 100);
        }
        check_step_enters(world, "new-shot 0.400");
    }
}

WORLD_TEST(circles_meet_where_a_cast_of_them_does) {
    test_random random = { 9 };
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        assert_ok(kn_world_reset(world));
        kn_vec2 middle = { i % 2 ? 0 : 5000, 0 }, start = kn_vec2_add(middle, random_vec2(&random, -20, 20));
        kn_vec2 end = kn_vec2_add(middle, random_vec2(&random, -20, 20));
        kn_shape ball = { .kind = KN_SHAPE_CIRCLE, .radius = random_between(&random, 0.1f, 4) };
        make_circle(world, middle.x, middle.y, random_between(&random, 0.1f, 9));
        kn_hit2 hit;
        bool is_hit =
            kn_cast_shape2(world, &ball, pose2(start.x, start.y), kn_vec2_sub(end, start), NULL, &hit);
        kn_entity shot = place2(world, "", start.x, start.y,
                                (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = ball.radius, .swept = true });
        assert_ok(kn_entity_set_position2(world, shot, end));
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, is_hit);
        if (!is_hit) continue;
        hits++;
        assert_near(first_impact(world).fraction, hit.fraction, 1e-4);
        assert_near3(first_impact(world).normal, hit.normal.x, hit.normal.y, 0, 1e-3);
        assert_near3(first_impact(world).point, hit.point.x, hit.point.y, 0, 5e-3);
    }
    assert_true(hits > 100);
}

enum {
    DESTROY,
    DISABLE,
    STRIP,
    BLINK,
    TELEPORT,
    ACTIONS
};

// Does one thing to one entity at the bullet's nth event, and keeps count of each wall's enters and exits.
typedef struct meddler {
    int countdown, action;
    kn_entity victim;
    int enters[4], exits[4];
} meddler;

static void meddle(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    meddler *it = context;
    if (it->countdown--) return;
    if (it->action == DESTROY) kn_entity_destroy(world, it->victim);
    if (it->action == DISABLE || it->action == BLINK)
        assert_ok(kn_entity_set_enabled(world, it->victim, false));
    if (it->action == BLINK) assert_ok(kn_entity_set_enabled(world, it->victim, true));
    if (it->action == STRIP) assert_ok(kn_collider_remove(world, it->victim));
    if (it->action == TELEPORT) assert_ok(kn_entity_teleport2(world, it->victim, (kn_vec2){ 0, 500 }));
    kn_world_pairs(world, KN_EVENT_HIT);
    kn_cast_ray_all2(world, kn_vec2_zero, (kn_vec2){ 200, 0 }, NULL, NULL, 0);
}

static void step_and_count(kn_world *world, meddler *it) {
    assert_ok(kn_world_step(world, STEP));
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_ENTER; type++) {
        kn_pair_array pairs = kn_world_pairs(world, type);
        for (int32_t i = 0; i < pairs.count; i++)
            (type == KN_EVENT_ENTER ? it->enters : it->exits)[pairs.items[i].b_id]++;
    }
}

WORLD_TEST(every_enter_has_one_exit_whatever_a_handler_does_during_a_sweep) {
    // Three enters, three hits and two late exits.
    for (int i = 0; i < 8 * ACTIONS * 4; i++) {
        assert_ok(kn_world_reset(world));
        const kn_entity shot = make_block(world, "", 0, &swept), far = make_block(world, "", 60, NULL),
                        near = make_block(world, "", 30, NULL), end = make_block(world, "", 100, NULL);
        meddler it = { i % 8, i / 8 % ACTIONS,
                       .victim = (kn_entity[]){ shot, far, near, end }[i / 8 / ACTIONS] };
        for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++)
            kn_entity_on(world, shot, type, meddle, &it);
        move_to(world, shot, 100);
        step_and_count(world, &it);
        assert_true(it.countdown < 0);
        step_and_count(world, &it);
        assert_int_equal(it.enters[2], 1);
        for (int wall = 1; wall < 4; wall++) {
            int is_still_in = wall == 3 && kn_query_entity(world, shot, NULL, 0);
            assert_int_equal(it.enters[wall] - it.exits[wall], is_still_in);
        }
    }
}

WORLD_TEST(a_bullet_that_destroys_itself_hurts_only_the_first_in_its_way) {
    make_block(world, "far", 60, NULL);
    make_block(world, "near", 30, NULL);
    kn_entity shot = make_block(world, "shot", 0, &swept);
    event_log log = { "" };
    log_crossings(world, kn_entity_null, &log);
    kn_entity_on(world, shot, KN_EVENT_ENTER, destroy_self, NULL);
    move_to(world, shot, 100);
    assert_step_logs(world, &log, "enter near shot, enter shot near");
    check_pairs(world, KN_EVENT_HIT, "");
    assert_step_logs(world, &log, "exit near #2 destroyed");
    assert_step_logs(world, &log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(sweeps_enter_first_and_what_they_pass_is_hit_and_left),
        WORLD_TEST_ENTRY(a_sweep_that_has_stopped_leaves_no_trace),
        WORLD_TEST_ENTRY(a_sweep_is_straight_filtered_and_slides_past_what_it_touches),
        WORLD_TEST_ENTRY(two_sweeps_meet_only_if_they_are_there_at_once),
        WORLD_TEST_ENTRY(a_sweep_in_3d_names_the_triangle),
        WORLD_TEST_ENTRY(a_sweep_begins_where_the_collider_came_into_play),
        WORLD_TEST_ENTRY(a_parents_move_is_swept_and_its_teleport_is_not),
        WORLD_TEST_ENTRY(a_refused_teleport_keeps_the_sweep),
        WORLD_TEST_ENTRY(spinning_or_flipping_in_place_sweeps_nothing),
        WORLD_TEST_ENTRY(a_lopsided_shape_that_spins_in_place_sweeps_nothing),
        WORLD_TEST_ENTRY(a_shape_swung_round_a_distant_pivot_sweeps_the_arc),
        WORLD_TEST_ENTRY(a_sword_swings_about_an_ancestor_however_high),
        WORLD_TEST_ENTRY(a_flip_or_an_about_turn_is_not_a_swing),
        WORLD_TEST_ENTRY(a_bullet_that_spins_keeps_to_its_line),
        WORLD_TEST_ENTRY(an_arrow_that_is_aimed_as_it_is_fired_does_not_swing),
        WORLD_TEST_ENTRY(a_target_that_is_not_swept_meets_a_sweep_by_their_relative_motion),
        WORLD_TEST_ENTRY(a_shot_aboard_a_ship_sees_the_ship_stand_still),
        WORLD_TEST_ENTRY(past_poses_take_room_only_once_a_world_has_a_sweep),
        WORLD_TEST_ENTRY(a_sweep_ends_where_a_handler_teleports_it),
        WORLD_TEST_ENTRY(a_pooled_bullet_sweeps_only_its_new_life),
        WORLD_TEST_ENTRY(circles_meet_where_a_cast_of_them_does),
        WORLD_TEST_ENTRY(every_enter_has_one_exit_whatever_a_handler_does_during_a_sweep),
        WORLD_TEST_ENTRY(a_bullet_that_destroys_itself_hurts_only_the_first_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
