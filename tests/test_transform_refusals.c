// Every setter of a pose refuses bad values, stale handles and a lack of memory, says so, and changes
// nothing.
#include "poses.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Each setter's name, the type of its value, and its arguments after the entity.
#define SETTERS(X)                                                                                           \
    X(set_position2, kn_vec2, value)                                                                         \
    X(set_position3, kn_vec3, value)                                                                         \
    X(translate2, kn_vec2, value)                                                                            \
    X(translate3, kn_vec3, value)                                                                            \
    X(set_angle, float, value)                                                                               \
    X(set_euler, kn_vec3, value)                                                                             \
    X(set_rotation, kn_quat, value)                                                                          \
    X(set_scale2, kn_vec2, value)                                                                            \
    X(set_scale3, kn_vec3, value)                                                                            \
    X(set_skew, kn_vec2, value)                                                                              \
    X(set_depth_skew, kn_vec2, value)                                                                        \
    X(set_transform, kn_transform, value)                                                                    \
    X(set_size2, kn_vec2, value)                                                                             \
    X(set_size3, kn_vec3, value)                                                                             \
    X(set_anchor2, kn_vec2, value)                                                                           \
    X(set_anchor3, kn_vec3, value)                                                                           \
    X(set_display_size2, kn_vec2, value)                                                                     \
    X(set_display_size3, kn_vec3, value)                                                                     \
    X(set_pivot2, kn_vec2, KN_PIVOT_MAIN, value)                                                             \
    X(set_pivot3, kn_vec3, KN_PIVOT_SCALE, value)                                                            \
    X(set_pivot_keep_pose2, kn_vec2, KN_PIVOT_ROTATION, value)                                               \
    X(set_pivot_keep_pose3, kn_vec3, KN_PIVOT_MAIN, value)                                                   \
    X(set_pivot_fraction2, kn_vec2, KN_PIVOT_SKEW, value)                                                    \
    X(set_pivot_fraction3, kn_vec3, KN_PIVOT_MAIN, value)                                                    \
    X(set_world_position2, kn_vec2, value)                                                                   \
    X(set_world_position3, kn_vec3, value)                                                                   \
    X(set_world_angle, float, value)                                                                         \
    X(set_world_euler, kn_vec3, value)                                                                       \
    X(set_world_rotation, kn_quat, value)                                                                    \
    X(set_world_scale2, kn_vec2, value)                                                                      \
    X(set_world_scale3, kn_vec3, value)                                                                      \
    X(set_world_transform, kn_transform, value)                                                              \
    X(set_axis, float, KN_PROPERTY_POSITION, KN_AXIS_Z, value)                                               \
    X(set_matrix2, kn_affine2, value)                                                                        \
    X(set_matrix3, kn_affine3, value)                                                                        \
    X(set_world_matrix2, kn_affine2, value)                                                                  \
    X(set_world_matrix3, kn_affine3, value)                                                                  \
    X(set_velocity2, kn_vec2, value)                                                                         \
    X(set_velocity3, kn_vec3, value)                                                                         \
    X(set_spin, float, value)

#define BULK_SETTERS(X)                                                                                      \
    X(set_positions2, kn_vec2)                                                                               \
    X(set_positions3, kn_vec3)                                                                               \
    X(set_angles, float)                                                                                     \
    X(set_rotations, kn_quat)                                                                                \
    X(set_scales2, kn_vec2)                                                                                  \
    X(set_scales3, kn_vec3)

// The first few of these are a good value of any of those types.
typedef struct numbers {
    float at[12];
} numbers;

static const numbers good = { { 0.9f, 0.1f, 0.2f, 0.3f, 0.8f, 0.4f, 0.5f, 0.25f, 0.7f, 1.1f, 1.2f, 1.3f } };
static const float not_finite[] = { NAN, INFINITY, -INFINITY };

#define ADAPT(name, type, ...)                                                                               \
    static kn_status name(kn_world *world, kn_entity entity, numbers given) {                                \
        type value;                                                                                          \
        memcpy(&value, given.at, sizeof value);                                                              \
        return kn_entity_##name(world, entity, __VA_ARGS__);                                                 \
    }
SETTERS(ADAPT)

// In bulk, the entity comes second, after a bystander whose value is good.
#define ADAPT_BULK(name, type)                                                                               \
    static kn_status name(kn_world *world, kn_entity entity, numbers given) {                                \
        type values[2];                                                                                      \
        memcpy(&values[0], good.at, sizeof values[0]);                                                       \
        memcpy(&values[1], given.at, sizeof values[1]);                                                      \
        return kn_entities_##name(world, (kn_entity[]){ kn_world_find_id(world, 0), entity }, values, 2);    \
    }
BULK_SETTERS(ADAPT_BULK)

typedef struct setter {
    const char *name;
    size_t size;
    kn_status (*call)(kn_world *world, kn_entity entity, numbers given);
} setter;

#define ROW(name, type, ...) { #name, sizeof(type), name },
#define BULK_ROW(name, type) { #name, sizeof(type), name },
static const setter setters[] = { SETTERS(ROW) BULK_SETTERS(BULK_ROW) };

typedef struct scene {
    test_world fixture;
    kn_world *world;
    kn_entity bystander, parent, entity;
    pose_values bystander_pose, entity_pose;
    int errors;
} scene;

static void remember(scene *s) {
    s->bystander_pose = read_pose(s->world, s->bystander);
    s->entity_pose = read_pose(s->world, s->entity);
    s->errors = s->fixture.errors;
}

// World setters take one path under a parent that only moves, and another under one that is scaled.
static void open_scene(scene *s, float parent_scale) {
    s->world = test_world_open(&s->fixture, KN_SIMD_BEST);
    s->bystander = make_square(s->world, 1, 2);
    s->parent = make_square(s->world, 3, 4);
    s->entity = make_square(s->world, 5, 6);
    assert_ok(kn_entity_set_parent(s->world, s->entity, s->parent));
    assert_ok(kn_entity_set_scale2(s->world, s->parent, (kn_vec2){ parent_scale, 1 }));
    assert_ok(kn_entity_set_angle(s->world, s->entity, 1));
    assert_ok(kn_entity_set_flipped(s->world, s->entity, KN_AXIS_X, true));
    remember(s);
}

static void check_refused(scene *s, const char *call, kn_status got, kn_status wanted) {
    if (got != wanted) fail_msg("%s gave %s, not %s", call, kn_status_name(got), kn_status_name(wanted));
    assert_int_equal(s->fixture.errors, ++s->errors);
    assert_pose_is(s->world, s->bystander, s->bystander_pose);
    assert_pose_is(s->world, s->entity, s->entity_pose);
}

#define assert_refused(s, call, status) check_refused(s, #call, call, status)

static void check_each_number_is_checked(const setter *tested, float parent_scale) {
    scene s;
    open_scene(&s, parent_scale);
    for (size_t i = 0; i < tested->size / sizeof(float); i++) {
        for (int bad = 0; bad < COUNT_OF(not_finite); bad++) {
            numbers given = good;
            given.at[i] = not_finite[bad];
            check_refused(&s, tested->name, tested->call(s.world, s.entity, given), KN_ERROR_ARGUMENT);
        }
    }
    assert_ok(tested->call(s.world, s.entity, good));
    test_world_close(&s.fixture);
}

TEST(nan_and_infinity_are_refused_in_every_place) {
    for (int i = 0; i < COUNT_OF(setters); i++) {
        check_each_number_is_checked(&setters[i], 1);
        check_each_number_is_checked(&setters[i], 2);
    }
}

TEST(stale_and_null_handles_are_refused) {
    scene s;
    open_scene(&s, 2);
    kn_entity stale = s.entity;
    kn_entity_destroy(s.world, stale);
    s.entity = make_square(s.world, 7, 8); // It takes the place of the dead one.
    remember(&s);
    for (int i = 0; i < COUNT_OF(setters); i++) {
        check_refused(&s, setters[i].name, setters[i].call(s.world, stale, good), KN_ERROR_STALE);
        check_refused(&s, setters[i].name, setters[i].call(s.world, kn_entity_null, good), KN_ERROR_STALE);
        assert_status(setters[i].call(NULL, s.entity, good), KN_ERROR_ARGUMENT);
    }
    assert_refused(&s, kn_entity_set_flipped(s.world, stale, KN_AXIS_X, true), KN_ERROR_STALE);
    assert_refused(&s, kn_entity_clear_pivot(s.world, stale, KN_PIVOT_MAIN), KN_ERROR_STALE);
    assert_refused(&s, kn_entity_set_fixed_pivots(s.world, stale, true), KN_ERROR_STALE);
    assert_refused(&s, kn_entity_set_parent_keep_pose(s.world, stale, s.parent), KN_ERROR_STALE);
    assert_refused(&s, kn_entity_set_parent_keep_pose(s.world, s.entity, stale), KN_ERROR_STALE);
    test_world_close(&s.fixture);
}

WORLD_TEST(getters_give_a_new_entitys_values_for_a_stale_handle_in_silence) {
    test_random random = { 1 };
    pose_values neutral = read_pose(world, kn_entity_create(world, NULL));
    kn_entity stale = make_random_chain(world, 2, &random, true);
    kn_entity_destroy(world, stale);
    kn_entity heir = make_square(world, 1, 2);
    assert_ok(set_matrix3(world, heir, good));
    assert_ok(set_velocity3(world, heir, good));

    assert_pose_is(world, stale, neutral);
    assert_pose_is(world, kn_entity_null, neutral);
    assert_pose_is(NULL, heir, neutral);
    assert_same_matrix2(kn_entity_world_matrix2(world, stale), kn_affine2_identity, 0);
    assert_same_rotation(kn_entity_world_rotation(world, stale), kn_quat_identity, 0);
    assert_near3(kn_entity_bounds3(world, stale).min, 0, 0, 0, 0);
    assert_near3(kn_entity_bounds3(world, stale).max, 0, 0, 0, 0);
    assert_int_equal(fixture->errors, 0);
}

TEST(world_setters_are_refused_under_a_flat_parent_and_local_ones_are_not) {
    for (int i = 0; i < COUNT_OF(setters); i++) {
        scene s;
        open_scene(&s, 0);
        kn_status status = setters[i].call(s.world, s.entity, good);
        if (strstr(setters[i].name, "world")) {
            check_refused(&s, setters[i].name, status, KN_ERROR_SINGULAR);
        } else {
            assert_ok(status);
        }
        test_world_close(&s.fixture);
    }
}

// Lets the setter have `allowed` allocations, and says whether it needed more.
static bool runs_out_of_memory(const setter *tested, long allowed) {
    scene s;
    open_scene(&s, 2);
    kn_world_find_id(s.world, 0); // The bulk adapters look an id up, which may build an index.
    s.fixture.failing_from = s.fixture.allocations + allowed + 1;
    kn_status status = tested->call(s.world, s.entity, good);
    s.fixture.failing_from = 0;
    if (status != KN_OK) {
        check_refused(&s, tested->name, status, KN_ERROR_MEMORY);
        assert_ok(tested->call(s.world, s.entity, good));
    }
    assert_same_matrix3(kn_entity_world_matrix3(s.world, s.entity), model_world_matrix(s.world, s.entity),
                        1e-6);
    test_world_close(&s.fixture);
    return status != KN_OK;
}

TEST(running_out_of_memory_changes_nothing) {
    long failures = 0;
    for (int i = 0; i < COUNT_OF(setters); i++) {
        for (long allowed = 0; runs_out_of_memory(&setters[i], allowed); allowed++)
            failures++;
    }
    assert_true(failures > 0);
}

TEST(values_that_mean_nothing_are_refused) {
    scene s;
    open_scene(&s, 2);
    const numbers no_rotation = { { 1, 2, 3, 0, 0, 0, 0, 4, 5, 6 } }, zeros = { { 0 } };
    const numbers negative = { { 1, -1, 1 } }, quarter_turn = { { 0, -KN_PI / 2 } };
    assert_refused(&s, set_rotation(s.world, s.entity, zeros), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_rotations(s.world, s.entity, zeros), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_world_rotation(s.world, s.entity, zeros), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_transform(s.world, s.entity, no_rotation), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_world_transform(s.world, s.entity, no_rotation), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_size2(s.world, s.entity, negative), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_size3(s.world, s.entity, negative), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_skew(s.world, s.entity, quarter_turn), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_depth_skew(s.world, s.entity, quarter_turn), KN_ERROR_ARGUMENT);
    test_world_close(&s.fixture);
}

TEST(finite_values_that_would_overflow_are_refused) {
    scene s;
    open_scene(&s, 0.25f);
    const numbers huge = { { FLT_MAX, FLT_MAX, FLT_MAX } };
    assert_refused(&s, set_anchor2(s.world, s.entity, huge), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_world_position2(s.world, s.entity, huge), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_world_scale2(s.world, s.entity, huge), KN_ERROR_ARGUMENT);
    assert_refused(&s, set_pivot_keep_pose2(s.world, s.entity, huge), KN_ERROR_ARGUMENT);
    assert_ok(set_position2(s.world, s.entity, huge));
    assert_status(translate2(s.world, s.entity, huge), KN_ERROR_ARGUMENT);
    assert_near2(kn_entity_position2(s.world, s.entity), FLT_MAX, FLT_MAX, 0);
    test_world_close(&s.fixture);
}

TEST(unknown_axes_pivots_and_properties_are_refused) {
    scene s;
    open_scene(&s, 2);
    kn_world *world = s.world;
    const kn_axis axis = (kn_axis)3;
    const kn_pivot pivot = (kn_pivot)5;
    const kn_property property = (kn_property)14;
    assert_near(kn_entity_axis(world, s.entity, property, KN_AXIS_X), 0, 0);
    assert_near(kn_entity_axis(world, s.entity, KN_PROPERTY_SCALE, axis), 0, 0);
    assert_near3(kn_entity_pivot3(world, s.entity, pivot), 0, 0, 0, 0);
    assert_false(kn_entity_is_flipped(world, s.entity, axis));

    assert_refused(&s, kn_entity_set_axis(world, s.entity, property, KN_AXIS_X, 1), KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entity_set_axis(world, s.entity, KN_PROPERTY_SCALE, axis, 1), KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entity_set_axis(world, s.entity, KN_PROPERTY_SKEW, KN_AXIS_Z, 1),
                   KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entity_set_flipped(world, s.entity, axis, true), KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entity_set_pivot2(world, s.entity, pivot, kn_vec2_one), KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entity_clear_pivot(world, s.entity, pivot), KN_ERROR_ARGUMENT);
    test_world_close(&s.fixture);
}

TEST(bulk_setters_need_their_arrays_unless_there_is_nothing_to_set) {
    scene s;
    open_scene(&s, 2);
    assert_ok(kn_entities_set_angles(s.world, NULL, NULL, 0));
    assert_refused(&s, kn_entities_set_angles(s.world, NULL, good.at, 1), KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entities_set_angles(s.world, &s.entity, NULL, 1), KN_ERROR_ARGUMENT);
    assert_refused(&s, kn_entities_set_angles(s.world, &s.entity, good.at, -1), KN_ERROR_ARGUMENT);
    test_world_close(&s.fixture);
}

WORLD_TEST(a_definition_with_a_bad_position_or_box_makes_nothing) {
    const kn_entity_def defs[] = {
        { .position[2] = NAN }, { .size[0] = INFINITY }, { .size[2] = -1 }, { .anchor[1] = NAN }
    };
    for (int i = 0; i < COUNT_OF(defs); i++) {
        assert_same_entity(kn_entity_create(world, &defs[i]), kn_entity_null);
        assert_status(kn_world_last_status(world), KN_ERROR_ARGUMENT);
    }
    assert_int_equal(kn_world_entity_count(world), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nan_and_infinity_are_refused_in_every_place),
        cmocka_unit_test(stale_and_null_handles_are_refused),
        WORLD_TEST_ENTRY(getters_give_a_new_entitys_values_for_a_stale_handle_in_silence),
        cmocka_unit_test(world_setters_are_refused_under_a_flat_parent_and_local_ones_are_not),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        cmocka_unit_test(values_that_mean_nothing_are_refused),
        cmocka_unit_test(finite_values_that_would_overflow_are_refused),
        cmocka_unit_test(unknown_axes_pivots_and_properties_are_refused),
        cmocka_unit_test(bulk_setters_need_their_arrays_unless_there_is_nothing_to_set),
        WORLD_TEST_ENTRY(a_definition_with_a_bad_position_or_box_makes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
