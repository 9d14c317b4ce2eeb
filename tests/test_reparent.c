// The local values that reparenting with the pose kept gives, and gives back.
#include "poses.h"

#include <math.h>

#define ROUNDS 2000

static void reparent(kn_world *world, kn_entity entity, kn_entity parent) {
    assert_ok(kn_entity_set_parent_keep_pose(world, entity, parent));
}

static int flips_of(kn_world *world, kn_entity entity) {
    int flips = 0;
    for (int axis = 0; axis < 3; axis++)
        flips |= kn_entity_is_flipped(world, entity, (kn_axis)axis) << axis;
    return flips;
}

WORLD_TEST(a_tour_of_any_parents_gives_back_the_local_values) {
    test_random random = { 1 };
    for (int round = 0; round < ROUNDS; round++) {
        bool is_3d = round % 2;
        kn_entity home = make_random_chain(world, random_below(&random, 2), &random, is_3d);
        kn_entity entity = make_random_pose(world, home, &random, is_3d);
        kn_transform before = kn_entity_transform(world, entity);
        kn_vec3 euler = kn_entity_euler(world, entity);
        kn_vec2 skew = kn_entity_skew(world, entity), depth_skew = kn_entity_depth_skew(world, entity);
        int flips = flips_of(world, entity);

        for (uint32_t stops = 1 + random_below(&random, 3); stops > 0; stops--) {
            reparent(world, entity, make_random_pose(world, kn_entity_null, &random, is_3d));
            assert_int_equal(flips_of(world, entity), flips);
        }
        reparent(world, entity, home);
        assert_int_equal(flips_of(world, entity), flips);
        assert_close3(kn_entity_scale3(world, entity), before.scale, 1e-4);
        assert_close3(kn_entity_euler(world, entity), euler, 1e-3);
        assert_near(kn_entity_rotation(world, entity).w, before.rotation.w, 1e-4);
        assert_close2(kn_entity_skew(world, entity), skew, 1e-4);
        assert_close2(kn_entity_depth_skew(world, entity), depth_skew, 1e-4);
        assert_close3(kn_entity_position3(world, entity), before.position, 1e-2);
    }
}

WORLD_TEST(round_angles_come_back_from_parents_at_round_angles) {
    kn_entity entity = make_square(world, 3, 4), parent = make_point(world, kn_entity_null, 5, 6);
    for (int axis = 0; axis < 3; axis++) {
        for (int own = -8; own <= 8; own++) {
            for (int other = 0; other < 24; other++) {
                float angles[3] = { 0 }, above[3] = { 0 };
                angles[axis] = (float)own * KN_PI / 2;
                above[other % 3] = (float)(other % 8) * KN_PI / 4;
                kn_vec3 euler = { angles[0], angles[1], angles[2] };
                assert_ok(kn_entity_set_euler(world, entity, euler));
                assert_ok(kn_entity_set_euler(world, parent, (kn_vec3){ above[0], above[1], above[2] }));
                reparent(world, entity, parent);
                reparent(world, entity, kn_entity_null);
                assert_close3(kn_entity_euler(world, entity), euler, 1e-5);
            }
        }
    }
}

WORLD_TEST(a_turn_about_one_axis_stays_about_that_axis) {
    kn_entity entity = make_point(world, kn_entity_null, 0, 0),
              parent = make_point(world, kn_entity_null, 0, 0);
    assert_ok(kn_entity_set_euler(world, entity, (kn_vec3){ 0, 2.5f, 0 }));
    assert_ok(kn_entity_set_euler(world, parent, (kn_vec3){ 0, 2, 0 }));
    reparent(world, entity, parent);
    assert_near3(kn_entity_euler(world, entity), 0, 0.5f, 0, 1e-6);
}

WORLD_TEST(a_mirrored_parent_negates_the_x_scale_and_leaves_the_flip) {
    kn_entity entity = make_square(world, 3, 4), parent = make_square(world, 50, 0);
    assert_ok(kn_entity_set_flipped(world, parent, KN_AXIS_X, true));
    assert_ok(kn_entity_set_flipped(world, entity, KN_AXIS_Y, true));
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ 2, -3 }));
    assert_ok(kn_entity_set_angle(world, entity, 0.25f));
    assert_ok(kn_entity_set_skew(world, entity, (kn_vec2){ 0.1f, 0.2f }));
    reparent(world, entity, parent);
    assert_int_equal(flips_of(world, entity), 1 << KN_AXIS_Y);
    assert_near2(kn_entity_scale2(world, entity), -2, -3, 1e-6);
    assert_near(kn_entity_angle(world, entity), -0.25f, 1e-6);
    assert_near2(kn_entity_skew(world, entity), -0.1f, -0.2f, 1e-6);
}

WORLD_TEST(a_scale_of_zero_loses_no_rotation) {
    kn_entity entity = make_square(world, 3, 4), parent = make_square(world, 50, 0);
    assert_ok(kn_entity_set_angle(world, parent, 1));
    assert_ok(kn_entity_set_angle(world, entity, 0.25f));
    assert_ok(kn_entity_set_scale2(world, entity, kn_vec2_zero));
    reparent(world, entity, parent);
    assert_near(kn_entity_world_angle(world, entity), 0.25f, 1e-6);
}

WORLD_TEST(an_angle_too_large_for_its_float_loses_its_turns_and_not_the_pose) {
    kn_entity entity = make_square(world, 3, 4), parent = make_square(world, 50, 0);
    assert_ok(kn_entity_set_angle(world, parent, 0.3f));
    assert_ok(kn_entity_set_angle(world, entity, 1e7f));
    kn_affine3 pose = kn_entity_world_matrix3(world, entity);
    reparent(world, entity, parent);
    assert_same_matrix3(kn_entity_world_matrix3(world, entity), pose, 1e-6);
}

WORLD_TEST(a_y_skew_that_cannot_be_kept_gives_way_to_the_pose) {
    // Under this parent the y axis would lie along the rotation's x axis, which takes an infinite x skew.
    kn_entity entity = make_square(world, 0, 0), parent = make_point(world, kn_entity_null, 0, 0);
    assert_ok(kn_entity_set_skew(world, entity, (kn_vec2){ 0, KN_PI / 4 }));
    assert_ok(kn_entity_set_matrix2(world, parent, (kn_affine2){ .x = { 1, 1 }, .y = { 1, 2 } }));
    kn_affine3 pose = kn_entity_world_matrix3(world, entity);
    reparent(world, entity, parent);
    assert_same_matrix3(kn_entity_world_matrix3(world, entity), pose, 1e-6);
    assert_near(kn_entity_skew(world, entity).y, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_tour_of_any_parents_gives_back_the_local_values),
        WORLD_TEST_ENTRY(round_angles_come_back_from_parents_at_round_angles),
        WORLD_TEST_ENTRY(a_turn_about_one_axis_stays_about_that_axis),
        WORLD_TEST_ENTRY(a_mirrored_parent_negates_the_x_scale_and_leaves_the_flip),
        WORLD_TEST_ENTRY(a_scale_of_zero_loses_no_rotation),
        WORLD_TEST_ENTRY(an_angle_too_large_for_its_float_loses_its_turns_and_not_the_pose),
        WORLD_TEST_ENTRY(a_y_skew_that_cannot_be_kept_gives_way_to_the_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
