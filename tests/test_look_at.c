// Aiming at a point.
#include "poses.h"

#include <math.h>

#define ROUNDS 1000

// The rotation pivot, in the world: the mean of where a point is with no turn and with each half turn.
static kn_vec3 world_pivot(kn_world *world, kn_entity entity) {
    const kn_vec3 turns[] = { { 0, 0, 0 }, { KN_PI, 0, 0 }, { 0, KN_PI, 0 }, { 0, 0, KN_PI } };
    kn_vec3 sum = kn_vec3_zero, euler = kn_entity_euler(world, entity);
    for (int i = 0; i < COUNT_OF(turns); i++) {
        assert_ok(kn_entity_set_euler(world, entity, turns[i]));
        sum = kn_vec3_add(sum, model_world_matrix(world, entity).origin);
    }
    assert_ok(kn_entity_set_euler(world, entity, euler));
    return kn_vec3_scale(sum, 0.25f);
}

WORLD_TEST(in_2d_the_x_axis_points_from_the_pivot_whatever_the_poses) {
    test_random random = { 1 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_random_chain(world, 1 + random_below(&random, 3), &random, false);
        kn_vec3 pivot = world_pivot(world, entity);
        kn_vec2 way = kn_vec2_normalize(random_vec2(&random, -1, 1));
        assert_ok(kn_entity_look_at2(world, entity, (kn_vec2){ pivot.x + 90 * way.x, pivot.y + 90 * way.y }));
        assert_close2(kn_vec2_normalize(kn_entity_world_matrix2(world, entity).x), way, 1e-4);
        assert_true(fabsf(kn_entity_angle(world, entity)) <= KN_PI);
    }
}

WORLD_TEST(in_2d_a_tilt_stays_and_the_aim_is_true_from_the_front) {
    test_random random = { 2 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity parent = make_point(world, kn_entity_null, 0, 0), entity = make_point(world, parent, 0, 0);
        kn_vec3 tilt = random_vec3(&random, -0.5f, 0.5f);
        assert_ok(kn_entity_set_euler(world, entity, tilt));
        assert_ok(kn_entity_set_euler(world, parent, random_vec3(&random, -0.5f, 0.5f)));
        kn_vec2 way = kn_vec2_normalize(random_vec2(&random, -1, 1));
        assert_ok(kn_entity_look_at2(world, entity, way));
        assert_close2(kn_vec2_normalize(kn_entity_world_matrix2(world, entity).x), way, 1e-5);
        assert_near3(kn_entity_euler(world, entity), tilt.x, tilt.y, kn_entity_angle(world, entity), 0);
    }
}

WORLD_TEST(in_3d_minus_z_points_from_the_pivot_and_the_horizon_is_level) {
    test_random random = { 3 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_random_chain(world, 1 + random_below(&random, 3), &random, true);
        kn_vec3 way = kn_vec3_normalize(random_vec3(&random, -1, 1)), up = random_vec3(&random, -1, 1);
        kn_vec3 point = kn_vec3_add(world_pivot(world, entity), kn_vec3_scale(way, 200));
        assert_ok(kn_entity_look_at3(world, entity, point, up));
        kn_affine3 m = kn_entity_world_matrix3(world, entity);
        assert_close3(kn_vec3_normalize(kn_vec3_scale(m.z, -1)), way, 1e-4);
        assert_close3(kn_vec3_normalize(kn_vec3_cross(way, m.y)), kn_vec3_normalize(kn_vec3_cross(way, up)),
                      1e-3);
    }
}

WORLD_TEST(looking_at_the_pivot_changes_nothing) {
    kn_entity parent = make_square(world, 7, 9), entity = make_square(world, 100.1f, 200.7f);
    assert_ok(kn_entity_set_parent(world, entity, parent));
    assert_ok(kn_entity_set_angle(world, parent, 0.7f));
    assert_ok(kn_entity_set_angle(world, entity, 2));
    pose_values before = read_pose(world, entity);
    assert_ok(kn_entity_look_at2(world, entity, kn_entity_world_center2(world, entity)));
    assert_ok(kn_entity_look_at3(world, entity, kn_entity_world_center3(world, entity), kn_vec3_one));
    assert_pose_is(world, entity, before);
}

WORLD_TEST(a_flat_parent_is_refused_but_a_flat_entity_aims) {
    kn_entity parent = make_point(world, kn_entity_null, 0, 0), entity = make_point(world, parent, 0, 0);
    assert_ok(kn_entity_set_scale2(world, entity, kn_vec2_zero));
    assert_ok(kn_entity_set_scale3(world, parent, (kn_vec3){ 1, 1, 0 }));
    assert_ok(kn_entity_look_at2(world, entity, (kn_vec2){ 0, 5 }));
    assert_near(kn_entity_angle(world, entity), KN_PI / 2, 0);
    assert_status(kn_entity_look_at3(world, entity, kn_vec3_one, kn_vec3_one), KN_ERROR_SINGULAR);
    assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ 1, 0 }));
    assert_status(kn_entity_look_at2(world, entity, (kn_vec2){ 5, 5 }), KN_ERROR_SINGULAR);
    assert_near(kn_entity_angle(world, entity), KN_PI / 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(in_2d_the_x_axis_points_from_the_pivot_whatever_the_poses),
        WORLD_TEST_ENTRY(in_2d_a_tilt_stays_and_the_aim_is_true_from_the_front),
        WORLD_TEST_ENTRY(in_3d_minus_z_points_from_the_pivot_and_the_horizon_is_level),
        WORLD_TEST_ENTRY(looking_at_the_pivot_changes_nothing),
        WORLD_TEST_ENTRY(a_flat_parent_is_refused_but_a_flat_entity_aims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
