// Velocity and spin.
#include "poses.h"

#include <float.h>
#include <math.h>

WORLD_TEST(velocity_is_in_the_parents_space) {
    kn_entity parent = make_point(world, kn_entity_null, 0, 0), child = make_point(world, parent, 1, 1);
    assert_ok(kn_entity_set_angle(world, parent, KN_PI / 2));
    assert_ok(kn_entity_set_angle(world, child, 1));
    assert_ok(kn_entity_set_velocity3(world, child, (kn_vec3){ 8, -4, 2 }));
    assert_near3(kn_entity_world_position3(world, child), -1, 1, 0, 0);
    assert_ok(kn_world_step(world, 0.5f));
    assert_near3(kn_entity_position3(world, child), 5, -1, 1, 0);
    assert_near3(kn_entity_world_position3(world, child), 1, 5, 1, 0);
}

WORLD_TEST(velocity_and_spin_start_and_stop_separately) {
    kn_entity entity = make_square(world, 0, 0);
    assert_ok(kn_entity_set_velocity2(world, entity, (kn_vec2){ 3, 4 }));
    assert_ok(kn_entity_set_spin(world, entity, 10));
    assert_ok(kn_world_step(world, 1));
    assert_ok(kn_entity_set_velocity2(world, entity, kn_vec2_zero));
    assert_near(kn_entity_spin(world, entity), 10, 0);
    assert_ok(kn_world_step(world, 1));
    assert_ok(kn_entity_set_spin(world, entity, 0));
    assert_ok(kn_world_step(world, 1));
    assert_near2(kn_entity_position2(world, entity), 3, 4, 0);
    assert_near(kn_entity_angle(world, entity), 20, 0);
}

WORLD_TEST(spin_is_about_the_parents_z_however_the_entity_is_tilted) {
    test_random random = { 1 };
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_spin(world, entity, 2));
    for (int i = 0; i < 100; i++) {
        kn_quat start = random_rotation(&random), turn = kn_quat_from_axis_angle((kn_vec3){ 0, 0, 1 }, 1);
        assert_ok(kn_entity_set_rotation(world, entity, start));
        assert_ok(kn_world_step(world, 0.5f));
        assert_same_rotation(kn_entity_rotation(world, entity), kn_quat_mul(turn, start), 1e-6);
    }
}

WORLD_TEST(a_long_spin_loses_whole_turns_and_goes_on) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_angle(world, entity, 400));
    assert_ok(kn_entity_set_spin(world, entity, 2));
    assert_ok(kn_world_step(world, 1));
    assert_near(kn_entity_angle(world, entity), 402, 0); // Just short of 64 turns.
    assert_ok(kn_world_step(world, 1));
    assert_near(kn_entity_angle(world, entity), 404 - 128 * acos(-1), 1e-6);
}

WORLD_TEST(nothing_moves_below_a_disabled_entity_but_a_hidden_one_moves) {
    kn_entity parent = make_point(world, kn_entity_null, 0, 0), child = make_point(world, parent, 0, 0);
    assert_ok(kn_entity_set_velocity2(world, child, kn_vec2_one));
    assert_ok(kn_entity_set_spin(world, child, 1));
    assert_ok(kn_entity_set_enabled(world, parent, false));
    pose_values before = read_pose(world, child);
    assert_ok(kn_world_step(world, 1));
    assert_pose_is(world, child, before);

    assert_ok(kn_entity_set_enabled(world, parent, true));
    assert_ok(kn_entity_set_hidden(world, child, true));
    assert_ok(kn_world_step(world, 1));
    assert_near2(kn_entity_position2(world, child), 1, 1, 0);
    assert_near(kn_entity_angle(world, child), 1, 0);
}

WORLD_TEST(the_others_keep_their_speeds_when_some_stop_or_die) {
    kn_entity movers[30];
    for (int i = 0; i < COUNT_OF(movers); i++) {
        movers[i] = kn_entity_create(world, NULL);
        assert_ok(kn_entity_set_velocity2(world, movers[i], (kn_vec2){ (float)i, 1 }));
    }
    for (int i = 0; i < COUNT_OF(movers); i += 3) {
        assert_ok(kn_entity_set_velocity2(world, movers[i], kn_vec2_zero));
        kn_entity_destroy(world, movers[i + 1]);
        movers[i + 1] = kn_entity_create(world, NULL);
    }
    assert_ok(kn_world_step(world, 1));
    for (int i = 0; i < COUNT_OF(movers); i++) {
        kn_vec2 wanted = i % 3 == 2 ? (kn_vec2){ (float)i, 1 } : kn_vec2_zero;
        assert_close2(kn_entity_position2(world, movers[i]), wanted, 0);
    }
}

static void read_position(kn_world *world, const kn_event *event, void *context) {
    *(kn_vec2 *)context = kn_entity_position2(world, event->self);
}

WORLD_TEST(updates_and_collision_see_this_steps_motion) {
    kn_entity ball = make_circle(world, 0, 0, 1);
    make_circle(world, 100, 0, 1);
    kn_vec2 seen = kn_vec2_zero;
    kn_entity_on(world, ball, KN_EVENT_UPDATE, read_position, &seen);
    assert_ok(kn_entity_set_velocity2(world, ball, (kn_vec2){ 100, 0 }));
    assert_ok(kn_world_step(world, 1));
    assert_near2(seen, 100, 0, 0);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 1);
}

WORLD_TEST(motion_that_would_overflow_leaves_the_pose_alone) {
    kn_entity entity = make_square(world, 1, 2);
    assert_ok(kn_entity_set_velocity2(world, entity, (kn_vec2){ FLT_MAX, 1 }));
    assert_ok(kn_entity_set_spin(world, entity, FLT_MAX));
    pose_values before = read_pose(world, entity);
    assert_ok(kn_world_step(world, 2));
    assert_pose_is(world, entity, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(velocity_is_in_the_parents_space),
        WORLD_TEST_ENTRY(velocity_and_spin_start_and_stop_separately),
        WORLD_TEST_ENTRY(spin_is_about_the_parents_z_however_the_entity_is_tilted),
        WORLD_TEST_ENTRY(a_long_spin_loses_whole_turns_and_goes_on),
        WORLD_TEST_ENTRY(nothing_moves_below_a_disabled_entity_but_a_hidden_one_moves),
        WORLD_TEST_ENTRY(the_others_keep_their_speeds_when_some_stop_or_die),
        WORLD_TEST_ENTRY(updates_and_collision_see_this_steps_motion),
        WORLD_TEST_ENTRY(motion_that_would_overflow_leaves_the_pose_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
