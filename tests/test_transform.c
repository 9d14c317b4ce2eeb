// Local values: what is set reads back, and does what it says.
#include "poses.h"

WORLD_TEST(a_new_entity_has_the_identity_and_no_box) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_near3(kn_entity_position3(world, entity), 0, 0, 0, 0);
    assert_near3(kn_entity_euler(world, entity), 0, 0, 0, 0);
    assert_same_rotation(kn_entity_rotation(world, entity), kn_quat_identity, 0);
    assert_near3(kn_entity_scale3(world, entity), 1, 1, 1, 0);
    assert_near2(kn_entity_skew(world, entity), 0, 0, 0);
    assert_near2(kn_entity_depth_skew(world, entity), 0, 0, 0);
    assert_near3(kn_entity_size3(world, entity), 0, 0, 0, 0);
    assert_near3(kn_entity_anchor3(world, entity), 0, 0, 0, 0);
    assert_false(kn_entity_has_fixed_pivots(world, entity));
    assert_same_matrix3(kn_entity_matrix3(world, entity), kn_affine3_identity, 0);
    assert_same_matrix3(kn_entity_world_matrix3(world, entity), kn_affine3_identity, 0);
}

WORLD_TEST(a_definition_gives_the_position_and_the_box) {
    kn_entity_def def = { .position = { 1, 2, 3 }, .size = { 4, 6, 8 }, .anchor = { 0, 0.5f, 1 } };
    kn_entity entity = kn_entity_create(world, &def);
    assert_near3(kn_entity_position3(world, entity), 1, 2, 3, 0);
    assert_near3(kn_entity_size3(world, entity), 4, 6, 8, 0);
    assert_near3(kn_entity_anchor3(world, entity), 0, 0.5f, 1, 0);
    assert_near3(kn_entity_bounds3(world, entity).min, 1, -1, -5, 0);
    assert_near3(kn_entity_bounds3(world, entity).max, 5, 5, 3, 0);
    assert_near3(kn_entity_world_center3(world, entity), 3, 2, -1, 0);
}

WORLD_TEST(a_new_entity_inherits_nothing_from_a_destroyed_one) {
    test_random random = { 1 };
    pose_values fresh = read_pose(world, kn_entity_create(world, NULL));
    for (int i = 0; i < 50; i++) {
        kn_entity old = make_random_pose(world, kn_entity_null, &random, true);
        assert_ok(kn_entity_set_velocity3(world, old, kn_vec3_one));
        kn_entity_world_matrix3(world, old);
        if (i % 2) {
            kn_entity_destroy(world, old);
        } else {
            assert_ok(kn_world_reset(world));
        }
        assert_pose_is(world, kn_entity_create(world, NULL), fresh);
    }
}

static const struct {
    kn_vec2 (*get2)(kn_world *, kn_entity);
    kn_vec3 (*get3)(kn_world *, kn_entity);
    kn_status (*set2)(kn_world *, kn_entity, kn_vec2);
    kn_status (*set3)(kn_world *, kn_entity, kn_vec3);
} vectors[] = {
#define ACCESSORS(name)                                                                                      \
    { kn_entity_##name##2, kn_entity_##name##3, kn_entity_set_##name##2, kn_entity_set_##name##3 }
    ACCESSORS(position),     ACCESSORS(scale),          ACCESSORS(size),        ACCESSORS(anchor),
    ACCESSORS(display_size), ACCESSORS(world_position), ACCESSORS(world_scale), ACCESSORS(velocity),
};

WORLD_TEST(the_2d_calls_are_a_view_that_leaves_z_alone) {
    for (int i = 0; i < COUNT_OF(vectors); i++) {
        kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .size = { 2, 4, 8 } });
        assert_ok(vectors[i].set3(world, entity, (kn_vec3){ 0.1f, 0.2f, 0.3f }));
        assert_near3(vectors[i].get3(world, entity), 0.1f, 0.2f, 0.3f, 0);
        assert_near2(vectors[i].get2(world, entity), 0.1f, 0.2f, 0);
        assert_ok(vectors[i].set2(world, entity, (kn_vec2){ 0, 7 }));
        assert_near3(vectors[i].get3(world, entity), 0, 7, 0.3f, 0);
    }
}

WORLD_TEST(translating_is_in_the_parents_space) {
    kn_entity entity = make_square(world, 10, 20);
    assert_ok(kn_entity_set_angle(world, entity, 1));
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ -3, 2 }));
    assert_ok(kn_entity_translate3(world, entity, (kn_vec3){ 1, 2, 3 }));
    assert_ok(kn_entity_translate2(world, entity, (kn_vec2){ 100, 200 }));
    assert_near3(kn_entity_position3(world, entity), 111, 222, 3, 0);
}

WORLD_TEST(an_angle_keeps_its_whole_turns_and_the_tilt) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_angle(world, entity, kn_radians(720)));
    assert_ok(kn_entity_set_world_position2(world, entity, kn_vec2_one));
    assert_near3(kn_entity_euler(world, entity), 0, 0, kn_radians(720), 0);

    assert_ok(kn_entity_set_euler(world, entity, (kn_vec3){ 7, -8, 9 }));
    assert_near(kn_entity_angle(world, entity), 9, 0);
    assert_ok(kn_entity_set_angle(world, entity, -10));
    assert_near3(kn_entity_euler(world, entity), 7, -8, -10, 0);
    assert_same_rotation(kn_entity_rotation(world, entity), kn_quat_from_euler((kn_vec3){ 7, -8, -10 }), 0);
}

WORLD_TEST(a_quaternion_reads_back_to_the_bit_and_as_angles) {
    test_random random = { 2 };
    kn_entity entity = kn_entity_create(world, NULL);
    for (int i = 0; i < 200; i++) {
        kn_quat rotation = random_rotation(&random);
        assert_ok(kn_entity_set_rotation(world, entity, rotation));
        kn_quat got = kn_entity_rotation(world, entity);
        assert_memory_equal(&got, &rotation, sizeof got);

        kn_vec3 euler = kn_quat_to_euler(rotation);
        assert_close3(kn_entity_euler(world, entity), euler, 0);
        assert_ok(kn_entity_set_angle(world, entity, 5));
        assert_near3(kn_entity_euler(world, entity), euler.x, euler.y, 5, 0);
    }
}

WORLD_TEST(a_quaternion_of_any_length_is_normalised) {
    kn_entity entity = kn_entity_create(world, NULL);
    const float lengths[] = { 1e-30f, 0.5f, 1.001f, 1e30f };
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        assert_ok(
            kn_entity_set_rotation(world, entity, (kn_quat){ 0, 0.6f * lengths[i], 0, 0.8f * lengths[i] }));
        assert_same_rotation(kn_entity_rotation(world, entity), ((kn_quat){ 0, 0.6f, 0, 0.8f }), 1e-7);
    }
}

WORLD_TEST(skew_has_the_sign_of_css) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_vec2 skew = { kn_atan2(1, 2), kn_atan2(1, 4) }, depth_skew = { kn_atan2(2, 1), kn_atan2(-3, 1) };
    assert_ok(kn_entity_set_skew(world, entity, skew));
    assert_ok(kn_entity_set_depth_skew(world, entity, depth_skew));
    assert_close2(kn_entity_skew(world, entity), skew, 0);
    assert_close2(kn_entity_depth_skew(world, entity), depth_skew, 0);
    assert_near3(kn_entity_to_world3(world, entity, (kn_vec3){ 4, 10, 0 }), 9, 11, 0, 1e-5);
    assert_near3(kn_entity_to_world3(world, entity, (kn_vec3){ 0, 0, 1 }), 2, -3, 1, 1e-5);
}

WORLD_TEST(a_whole_transform_leaves_skew_flip_and_pivots) {
    kn_entity entity = make_square(world, 0, 0);
    assert_ok(kn_entity_set_skew(world, entity, (kn_vec2){ 0.1f, 0.2f }));
    assert_ok(kn_entity_set_flipped(world, entity, KN_AXIS_Y, true));
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_MAIN, (kn_vec2){ 5, 7 }));

    kn_transform wanted = { { 1, 2, 3 }, { 0.5f, 0.5f, -0.5f, 0.5f }, { -4, 0, 6 } };
    assert_ok(kn_entity_set_transform(world, entity, wanted));
    kn_transform got = kn_entity_transform(world, entity);
    assert_memory_equal(&got, &wanted, sizeof got);
    assert_near2(kn_entity_skew(world, entity), 0.1f, 0.2f, 0);
    assert_true(kn_entity_is_flipped(world, entity, KN_AXIS_Y));
    assert_near2(kn_entity_pivot2(world, entity, KN_PIVOT_MAIN), 5, 7, 0);
}

WORLD_TEST(a_flip_mirrors_the_children_within_the_box) {
    kn_entity box = kn_entity_create(world, &(kn_entity_def){ .size = { 32, 32, 32 } });
    kn_entity child = kn_entity_create(world, &(kn_entity_def){ .parent = box, .position = { 30, 29, 28 } });
    const kn_vec3 wanted[] = { { 2, 29, 28 }, { 30, 3, 28 }, { 30, 29, 4 } };
    for (kn_axis axis = KN_AXIS_X; axis <= KN_AXIS_Z; axis++) {
        assert_ok(kn_entity_set_flipped(world, box, axis, true));
        assert_true(kn_entity_is_flipped(world, box, axis));
        assert_close3(kn_entity_world_position3(world, child), wanted[axis], 0);
        assert_near3(kn_entity_scale3(world, box), 1, 1, 1, 0);
        assert_ok(kn_entity_set_flipped(world, box, axis, false));
        assert_false(kn_entity_is_flipped(world, box, axis));
    }
}

WORLD_TEST(display_size_carries_the_children_and_size_does_not) {
    kn_entity sprite = make_square(world, 0, 0), child = make_point(world, sprite, 30, 30);
    assert_ok(kn_entity_set_pivot2(world, sprite, KN_PIVOT_MAIN, kn_vec2_zero));
    assert_ok(kn_entity_set_display_size2(world, sprite, (kn_vec2){ 64, 128 }));
    assert_near2(kn_entity_size2(world, sprite), 32, 32, 0);
    assert_near2(kn_entity_world_position2(world, child), 60, 120, 0);

    assert_ok(kn_entity_set_size2(world, sprite, (kn_vec2){ 10, 10 }));
    assert_near2(kn_entity_scale2(world, sprite), 2, 4, 0);
    assert_near2(kn_entity_display_size2(world, sprite), 20, 40, 0);
    assert_near2(kn_entity_world_position2(world, child), 60, 120, 0);
}

WORLD_TEST(display_size_keeps_the_scale_of_an_axis_with_no_size) {
    kn_entity line = kn_entity_create(world, &(kn_entity_def){ .size = { 10, 0 } });
    assert_ok(kn_entity_set_scale3(world, line, (kn_vec3){ 2, 3, 4 }));
    assert_ok(kn_entity_set_display_size3(world, line, (kn_vec3){ -50, 50, 50 }));
    assert_near3(kn_entity_scale3(world, line), -5, 3, 4, 0);
}

// One axis

static kn_vec3 whole_value(kn_world *world, kn_entity entity, kn_property property) {
    switch (property) {
    case KN_PROPERTY_POSITION: return kn_entity_position3(world, entity);
    case KN_PROPERTY_EULER: return kn_entity_euler(world, entity);
    case KN_PROPERTY_SCALE: return kn_entity_scale3(world, entity);
    case KN_PROPERTY_SKEW: return test_vec3_of(kn_entity_skew(world, entity));
    case KN_PROPERTY_SIZE: return kn_entity_size3(world, entity);
    case KN_PROPERTY_ANCHOR: return kn_entity_anchor3(world, entity);
    case KN_PROPERTY_DISPLAY_SIZE: return kn_entity_display_size3(world, entity);
    case KN_PROPERTY_WORLD_POSITION: return kn_entity_world_position3(world, entity);
    case KN_PROPERTY_WORLD_EULER: return kn_entity_world_euler(world, entity);
    case KN_PROPERTY_WORLD_SCALE: return kn_entity_world_scale3(world, entity);
    case KN_PROPERTY_PIVOT: return kn_entity_pivot3(world, entity, KN_PIVOT_MAIN);
    case KN_PROPERTY_SCALE_PIVOT: return kn_entity_pivot3(world, entity, KN_PIVOT_SCALE);
    case KN_PROPERTY_SKEW_PIVOT: return kn_entity_pivot3(world, entity, KN_PIVOT_SKEW);
    default: return kn_entity_pivot3(world, entity, KN_PIVOT_ROTATION);
    }
}

static void check_one_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis) {
    kn_vec3 before = whole_value(world, entity, property);
    float wanted[] = { before.x, before.y, before.z };
    assert_near(kn_entity_axis(world, entity, property, axis), wanted[axis], 0);
    wanted[axis] = 0.75f;
    assert_ok(kn_entity_set_axis(world, entity, property, axis, wanted[axis]));

    bool is_derived = property >= KN_PROPERTY_DISPLAY_SIZE && property <= KN_PROPERTY_WORLD_SCALE;
    assert_near3(whole_value(world, entity, property), wanted[0], wanted[1], wanted[2],
                 is_derived ? 1e-4 : 0);
}

WORLD_TEST(one_axis_of_every_property_can_be_set_alone) {
    test_random random = { 3 };
    for (int round = 0; round < 30; round++) {
        kn_entity entity = make_random_chain(world, 2, &random, true);
        assert_ok(kn_entity_set_size3(world, entity, (kn_vec3){ 10, 20, 30 }));
        // Away from a half turn, which may read back with either sign.
        assert_ok(kn_entity_set_euler(world, entity, random_vec3(&random, 0.1f, 1)));
        kn_axis axis = (kn_axis)(round % 3);
        for (kn_property property = 0; property <= KN_PROPERTY_ROTATION_PIVOT; property++) {
            if (property != KN_PROPERTY_SKEW || axis != KN_AXIS_Z)
                check_one_axis(world, entity, property, axis);
        }
    }
}

WORLD_TEST(one_axis_of_a_derived_size_leaves_the_other_scales_to_the_bit) {
    kn_entity parent = make_square(world, 0, 0);
    kn_entity child = kn_entity_create(world, &(kn_entity_def){ .parent = parent, .size = { 3, 7, 11 } });
    assert_ok(kn_entity_set_scale3(world, parent, (kn_vec3){ 3, 7, 11 }));
    test_random random = { 4 };
    for (int i = 0; i < 100; i++) {
        kn_vec3 scale = random_scale(&random);
        assert_ok(kn_entity_set_scale3(world, child, scale));
        kn_property property = i % 2 ? KN_PROPERTY_DISPLAY_SIZE : KN_PROPERTY_WORLD_SCALE;
        assert_ok(kn_entity_set_axis(world, child, property, KN_AXIS_X, 6));
        assert_near3(kn_entity_scale3(world, child), 2, scale.y, scale.z, 0);
    }
}

// Many at once

enum {
    CROWD = 37
};

// Gives random values to one crowd in bulk and to the other one at a time, and compares them.
#define CHECK_BULK(type, draw, set_many, set_one)                                                            \
    {                                                                                                        \
        type values[CROWD];                                                                                  \
        for (int i = 0; i < CROWD; i++) {                                                                    \
            values[i] = draw;                                                                                \
            assert_ok(set_one(world, singly[i], values[i]));                                                 \
        }                                                                                                    \
        assert_ok(set_many(world, in_bulk, values, CROWD));                                                  \
        check_same_crowds(world, in_bulk, singly);                                                           \
    }

static void make_crowd(kn_world *world, kn_entity *crowd) {
    test_random random = { 5 };
    for (int i = 0; i < CROWD; i++)
        crowd[i] = make_random_pose(world, i % 3 ? crowd[i - 1] : kn_entity_null, &random, i % 2);
}

static void check_same_crowds(kn_world *world, const kn_entity *a, const kn_entity *b) {
    for (int i = 0; i < CROWD; i++)
        assert_pose_is(world, a[i], read_pose(world, b[i]));
}

WORLD_TEST(bulk_setters_do_what_single_ones_do) {
    kn_entity in_bulk[CROWD], singly[CROWD];
    make_crowd(world, in_bulk);
    make_crowd(world, singly);
    check_same_crowds(world, in_bulk, singly);

    test_random random = { 6 };
    CHECK_BULK(kn_vec3, random_vec3(&random, -9, 9), kn_entities_set_positions3, kn_entity_set_position3)
    CHECK_BULK(kn_vec2, random_vec2(&random, -9, 9), kn_entities_set_positions2, kn_entity_set_position2)
    CHECK_BULK(kn_vec3, random_vec3(&random, -2, 2), kn_entities_set_scales3, kn_entity_set_scale3)
    CHECK_BULK(kn_vec2, random_vec2(&random, -2, 2), kn_entities_set_scales2, kn_entity_set_scale2)
    CHECK_BULK(float, random_between(&random, -9, 9), kn_entities_set_angles, kn_entity_set_angle)
    CHECK_BULK(kn_quat, random_rotation(&random), kn_entities_set_rotations, kn_entity_set_rotation)
}

WORLD_TEST(in_bulk_the_last_value_for_an_entity_counts) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_entities_set_angles(world, (kn_entity[]){ entity, entity }, (float[]){ 1, 2 }, 2));
    assert_near(kn_entity_angle(world, entity), 2, 0);
}

WORLD_TEST(moving_and_reading_in_2d_allocate_nothing) {
    kn_entity parent = make_square(world, 0, 0), child = make_point(world, parent, 1, 2);
    kn_entity other = make_square(world, 5, 5);
    long allocations = fixture->allocations;
    assert_ok(kn_entity_set_position3(world, parent, (kn_vec3){ 1, 2, 0 }));
    assert_ok(kn_entity_set_angle(world, parent, 1));
    assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ -2, 2 }));
    assert_ok(kn_entity_set_flipped(world, parent, KN_AXIS_Y, true));
    assert_ok(kn_entity_set_skew(world, parent, kn_vec2_zero));
    assert_ok(kn_entity_set_world_position2(world, child, kn_vec2_one));
    assert_ok(kn_entity_set_world_angle(world, child, 2));
    assert_ok(kn_entity_set_world_scale2(world, child, kn_vec2_one));
    assert_ok(kn_entity_set_parent_keep_pose(world, child, other));
    read_pose(world, child);
    assert_int_equal(fixture->allocations, allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_new_entity_has_the_identity_and_no_box),
        WORLD_TEST_ENTRY(a_definition_gives_the_position_and_the_box),
        WORLD_TEST_ENTRY(a_new_entity_inherits_nothing_from_a_destroyed_one),
        WORLD_TEST_ENTRY(the_2d_calls_are_a_view_that_leaves_z_alone),
        WORLD_TEST_ENTRY(translating_is_in_the_parents_space),
        WORLD_TEST_ENTRY(an_angle_keeps_its_whole_turns_and_the_tilt),
        WORLD_TEST_ENTRY(a_quaternion_reads_back_to_the_bit_and_as_angles),
        WORLD_TEST_ENTRY(a_quaternion_of_any_length_is_normalised),
        WORLD_TEST_ENTRY(skew_has_the_sign_of_css),
        WORLD_TEST_ENTRY(a_whole_transform_leaves_skew_flip_and_pivots),
        WORLD_TEST_ENTRY(a_flip_mirrors_the_children_within_the_box),
        WORLD_TEST_ENTRY(display_size_carries_the_children_and_size_does_not),
        WORLD_TEST_ENTRY(display_size_keeps_the_scale_of_an_axis_with_no_size),
        WORLD_TEST_ENTRY(one_axis_of_every_property_can_be_set_alone),
        WORLD_TEST_ENTRY(one_axis_of_a_derived_size_leaves_the_other_scales_to_the_bit),
        WORLD_TEST_ENTRY(bulk_setters_do_what_single_ones_do),
        WORLD_TEST_ENTRY(in_bulk_the_last_value_for_an_entity_counts),
        WORLD_TEST_ENTRY(moving_and_reading_in_2d_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
