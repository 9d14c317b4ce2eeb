// Setting a matrix, and reparenting with the pose kept, which is built on it.
#include "poses.h"

#include <math.h>

#define ROUNDS 1000

static kn_affine3 random_matrix(kn_world *world, test_random *random, bool is_3d) {
    return model_world_matrix(world, make_random_chain(world, 2, random, is_3d));
}

static void assert_planar(kn_world *world, kn_entity entity) {
    assert_near3(kn_entity_euler(world, entity), 0, 0, kn_entity_angle(world, entity), 0);
    assert_near2(kn_entity_depth_skew(world, entity), 0, 0, 0);
}

WORLD_TEST(a_matrix_reads_back_and_its_parts_say_the_same) {
    test_random random = { 1 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_random_chain(world, 2, &random, round % 2);
        kn_affine3 wanted = random_matrix(world, &random, round % 3);
        assert_ok(kn_entity_set_matrix3(world, entity, wanted));
        assert_same_matrix3(kn_entity_matrix3(world, entity), wanted, 2e-6);
        assert_same_matrix3(model_matrix(world, entity), wanted, 2e-6);
    }
}

WORLD_TEST(a_matrix_keeps_the_pivots_clears_the_flip_and_mirrors_in_x) {
    test_random random = { 2 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_random_pose(world, kn_entity_null, &random, true);
        kn_pivot pivot = (kn_pivot)(round % 4);
        kn_vec3 point = kn_entity_pivot3(world, entity, pivot);
        kn_affine3 m = random_matrix(world, &random, true);
        assert_ok(kn_entity_set_matrix3(world, entity, m));

        assert_close3(kn_entity_pivot3(world, entity, pivot), point, 0);
        assert_false(kn_entity_is_flipped(world, entity, (kn_axis)(round % 3)));
        assert_near(kn_entity_skew(world, entity).y, 0, 0);
        kn_vec3 scale = kn_entity_scale3(world, entity);
        assert_true(scale.x * kn_affine3_determinant(m) > 0 && scale.y > 0 && scale.z > 0);
    }
}

WORLD_TEST(a_matrix_with_no_shear_gives_no_skew) {
    test_random random = { 3 };
    kn_entity entity = make_square(world, 0, 0);
    for (int round = 0; round < ROUNDS; round++) {
        kn_transform transform = { .rotation = random_rotation(&random) };
        transform.scale = random_scale(&random);
        assert_ok(kn_entity_set_matrix3(world, entity, kn_transform_to_affine3(transform)));
        assert_near2(kn_entity_skew(world, entity), 0, 0, 0);
        assert_near2(kn_entity_depth_skew(world, entity), 0, 0, 0);
    }
}

WORLD_TEST(strong_shear_and_mirror_survive) {
    test_random random = { 4 };
    const float shears[] = { 10, -1e2f, 1e3f, -1e4f };
    for (int round = 0; round < ROUNDS; round++) {
        // The y axis lies almost along x, and z almost in their plane.
        float thin = 1 / shears[round % COUNT_OF(shears)];
        kn_affine3 sheared = { { 1, 0, 0 }, { 1, thin, 0 }, { 1, 1, 0.1f }, { 10, 20, 30 } };
        kn_transform turn = { .rotation = random_rotation(&random), .scale = kn_vec3_one };
        kn_affine3 wanted = kn_affine3_mul(kn_transform_to_affine3(turn), sheared);

        kn_entity entity = make_random_pose(world, kn_entity_null, &random, true);
        assert_ok(kn_entity_set_fixed_pivots(world, entity, false));
        assert_ok(kn_entity_set_matrix3(world, entity, wanted));
        assert_same_matrix3(kn_entity_matrix3(world, entity), wanted, 2e-6);
        assert_true(kn_entity_scale3(world, entity).x * thin > 0);
    }
}

WORLD_TEST(a_world_matrix_reads_back_under_any_parent) {
    test_random random = { 5 };
    for (int round = 0; round < ROUNDS; round++) {
        bool is_3d = round % 2;
        kn_entity entity = make_random_chain(world, 3, &random, is_3d);
        kn_affine3 wanted = random_matrix(world, &random, is_3d);
        if (is_3d) {
            assert_ok(kn_entity_set_world_matrix3(world, entity, wanted));
        } else {
            assert_ok(kn_entity_set_world_matrix2(world, entity, kn_affine3_to_affine2(wanted)));
            assert_planar(world, entity);
        }
        assert_same_matrix3(kn_entity_world_matrix3(world, entity), wanted, 1e-5);
    }
}

WORLD_TEST(a_2d_matrix_keeps_the_depth_and_removes_the_tilt) {
    const kn_affine2 mirror = { { -2, 0 }, { 0, 3 }, { 4, 5 } };
    const float depths[] = { 7, 0 };
    for (int i = 0; i < COUNT_OF(depths); i++) {
        kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 6 } });
        assert_ok(kn_entity_set_euler(world, entity, (kn_vec3){ 0.1f, 0.2f, 0.3f }));
        assert_ok(kn_entity_set_scale3(world, entity, (kn_vec3){ 1, 1, depths[i] }));
        assert_ok(kn_entity_set_matrix2(world, entity, mirror));
        assert_near3(kn_entity_position3(world, entity), 4, 5, 6, 0);
        assert_near3(kn_entity_scale3(world, entity), -2, 3, depths[i], 1e-6);
        assert_near3(kn_entity_euler(world, entity), 0, 0, 0, 0);
    }
}

WORLD_TEST(a_zero_column_is_a_scale_of_zero_and_keeps_the_rotation) {
    test_random random = { 6 };
    kn_entity entity = make_square(world, 1, 2);
    for (int zeros = 0; zeros < ROUNDS; zeros++) {
        kn_transform transform = { .rotation = random_rotation(&random) };
        transform.scale = (kn_vec3){ zeros & 1 ? 0 : 2, zeros & 2 ? 0 : 3, zeros & 4 ? 0 : 4 };
        assert_ok(kn_entity_set_transform(world, entity, transform));
        kn_affine3 m = kn_entity_matrix3(world, entity);
        assert_ok(kn_entity_set_matrix3(world, entity, m));
        assert_same_matrix3(kn_entity_matrix3(world, entity), m, 1e-6);
        assert_close3(kn_entity_scale3(world, entity), transform.scale, 1e-6);
        assert_same_rotation(kn_entity_rotation(world, entity), transform.rotation, 1e-6);
    }
}

WORLD_TEST(any_other_flat_matrix_is_refused_however_it_was_rounded) {
    test_random random = { 7 };
    kn_entity entity = make_square(world, 1, 2);
    pose_values before = read_pose(world, entity);
    for (int round = 0; round < ROUNDS; round++) {
        kn_vec2 x = random_vec2(&random, -2, 2), y = kn_vec2_scale(x, random_between(&random, 0.5f, 2));
        assert_status(kn_entity_set_matrix2(world, entity, (kn_affine2){ .x = x, .y = y }),
                      KN_ERROR_SINGULAR);
        kn_affine3 with_a_zero_column = { .x = test_vec3_of(x), .z = test_vec3_of(y) };
        assert_status(kn_entity_set_matrix3(world, entity, with_a_zero_column), KN_ERROR_SINGULAR);
    }
    assert_pose_is(world, entity, before);
}

WORLD_TEST(reparenting_keeps_the_pose_of_the_whole_subtree) {
    test_random random = { 8 };
    for (int round = 0; round < ROUNDS; round++) {
        bool is_3d = round % 2;
        kn_entity entity = make_random_chain(world, 1 + random_below(&random, 3), &random, is_3d);
        kn_entity parent = make_random_chain(world, random_below(&random, 3), &random, is_3d);
        kn_entity child = make_random_pose(world, entity, &random, is_3d);
        kn_affine3 pose = model_world_matrix(world, entity), child_pose = model_world_matrix(world, child);

        assert_ok(kn_entity_set_parent_keep_pose(world, entity, parent));
        assert_same_entity(kn_entity_parent(world, entity), parent);
        assert_same_matrix3(kn_entity_world_matrix3(world, entity), pose, 1e-5);
        assert_same_matrix3(kn_entity_world_matrix3(world, child), child_pose, 1e-5);
        if (!is_3d) assert_planar(world, entity);
    }
}

WORLD_TEST(between_parents_that_differ_only_in_place_only_the_position_changes) {
    kn_entity parents[] = { make_point(world, kn_entity_null, 10, 0),
                            make_point(world, kn_entity_null, 30, 40) };
    for (int i = 0; i < 2; i++) {
        assert_ok(kn_entity_set_angle(world, parents[i], KN_PI / 2));
        assert_ok(kn_entity_set_scale2(world, parents[i], (kn_vec2){ 2, 4 }));
    }
    kn_entity entity = make_point(world, parents[0], 1, 2);
    assert_ok(kn_entity_set_angle(world, entity, kn_radians(720)));
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ 1, -1 }));
    assert_ok(kn_entity_set_flipped(world, entity, KN_AXIS_X, true));

    assert_ok(kn_entity_set_parent_keep_pose(world, entity, parents[1]));
    assert_near2(kn_entity_position2(world, entity), -19, 7, 0);
    assert_near(kn_entity_angle(world, entity), kn_radians(720), 0);
    assert_near2(kn_entity_scale2(world, entity), 1, -1, 0);
    assert_true(kn_entity_is_flipped(world, entity, KN_AXIS_X));
}

WORLD_TEST(plain_reparenting_keeps_the_local_values_instead) {
    kn_entity parent = make_point(world, kn_entity_null, 100, 0),
              entity = make_point(world, kn_entity_null, 1, 2);
    assert_near2(kn_entity_world_center2(world, entity), 1, 2, 0);
    assert_ok(kn_entity_set_parent(world, entity, parent));
    assert_near2(kn_entity_position2(world, entity), 1, 2, 0);
    assert_near2(kn_entity_world_center2(world, entity), 101, 2, 0);
}

WORLD_TEST(reparenting_with_no_memory_for_the_shear_changes_nothing) {
    kn_entity parent = make_square(world, 0, 0), child = make_point(world, parent, 1, 2);
    assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ 2, 1 }));
    assert_ok(kn_entity_set_angle(world, child, 1));
    pose_values before = read_pose(world, child);
    fixture->failing_from = fixture->allocations + 1;
    assert_status(kn_entity_set_parent_keep_pose(world, child, kn_entity_null), KN_ERROR_MEMORY);
    assert_same_entity(kn_entity_parent(world, child), parent);
    assert_pose_is(world, child, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_matrix_reads_back_and_its_parts_say_the_same),
        WORLD_TEST_ENTRY(a_matrix_keeps_the_pivots_clears_the_flip_and_mirrors_in_x),
        WORLD_TEST_ENTRY(a_matrix_with_no_shear_gives_no_skew),
        WORLD_TEST_ENTRY(strong_shear_and_mirror_survive),
        WORLD_TEST_ENTRY(a_world_matrix_reads_back_under_any_parent),
        WORLD_TEST_ENTRY(a_2d_matrix_keeps_the_depth_and_removes_the_tilt),
        WORLD_TEST_ENTRY(a_zero_column_is_a_scale_of_zero_and_keeps_the_rotation),
        WORLD_TEST_ENTRY(any_other_flat_matrix_is_refused_however_it_was_rounded),
        WORLD_TEST_ENTRY(reparenting_keeps_the_pose_of_the_whole_subtree),
        WORLD_TEST_ENTRY(between_parents_that_differ_only_in_place_only_the_position_changes),
        WORLD_TEST_ENTRY(plain_reparenting_keeps_the_local_values_instead),
        WORLD_TEST_ENTRY(reparenting_with_no_memory_for_the_shear_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
