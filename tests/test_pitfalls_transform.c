// Faults of transforms that users have reported in other engines.
#include "poses.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>

#define TOLERANCE 1e-3

static kn_entity make_root(kn_world *world, float x, float y, float degrees, kn_vec2 scale) {
    kn_entity root = make_point(world, kn_entity_null, x, y);
    assert_ok(kn_entity_set_angle(world, root, kn_radians(degrees)));
    assert_ok(kn_entity_set_scale2(world, root, scale));
    return root;
}

static void assert_finite_pose(kn_world *world, kn_entity entity) {
    pose_values values = read_pose(world, entity);
    for (int i = 0; i < COUNT_OF(values.numbers); i++)
        assert_true(isfinite(values.numbers[i]));
    kn_quat q = kn_entity_world_rotation(world, entity);
    assert_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-6);
}

static void check_scaling_there_and_back(kn_world *world, kn_vec2 flat) {
    kn_entity node = make_root(world, 10, 20, 30, kn_vec2_one), child = make_point(world, node, 5, 0);
    assert_ok(kn_collider_add(world, child, &(kn_collider_def){ .size = { 4, 4 } }));
    make_circle(world, 10, 20, 50);
    kn_affine3 before = kn_entity_world_matrix3(world, child);

    for (int step = -10; step <= 10; step++) {
        assert_ok(
            kn_entity_set_scale2(world, node, kn_vec2_lerp(flat, kn_vec2_one, fabsf((float)step) / 10)));
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, step != 0);
        assert_finite_pose(world, node);
        assert_finite_pose(world, child);
        assert_near(kn_degrees(kn_entity_world_angle(world, node)), 30, TOLERANCE);
        if (step != 0) continue;

        kn_vec2 local;
        assert_near2(kn_entity_world_position2(world, child), 10, 20, 0);
        assert_status(kn_entity_to_local2(world, node, kn_vec2_one, &local), KN_ERROR_SINGULAR);
        assert_status(kn_entity_to_local2(world, child, kn_vec2_one, &local), KN_ERROR_SINGULAR);
    }
    assert_near(kn_entity_angle(world, node), kn_radians(30), 0);
    assert_same_matrix3(kn_entity_world_matrix3(world, child), before, 0);
}

WORLD_TEST(a_scale_of_zero_poisons_nothing) {
    check_scaling_there_and_back(world, kn_vec2_zero);
    assert_ok(kn_world_reset(world));
    check_scaling_there_and_back(world, (kn_vec2){ 0, 1 });
    assert_int_equal(fixture->errors, 4); // The conversions, and nothing from the steps.
}

WORLD_TEST(a_negative_x_scale_stays_what_it_is_through_moves) {
    kn_entity node = kn_entity_create(world, NULL), child = make_point(world, node, 8, -3);
    for (int step = 0; step < 60; step++) {
        assert_ok(kn_entity_set_axis(world, node, KN_PROPERTY_SCALE, KN_AXIS_X, -1));
        kn_vec2 next = kn_vec2_add(kn_entity_world_position2(world, node), (kn_vec2){ 1, 0 });
        assert_ok(kn_entity_set_world_position2(world, node, next));
        assert_ok(kn_world_step(world, STEP));
        assert_near2(kn_entity_scale2(world, node), -1, 1, 0);
        assert_near(kn_entity_angle(world, node), 0, 0);
    }
    assert_near2(kn_entity_world_position2(world, child), 52, -3, 0);
}

static void assert_sheared_axes(kn_affine2 m) {
    assert_near2(m.x, 1.4142f, 0.7071f, TOLERANCE);
    assert_near2(m.y, -1.4142f, 0.7071f, TOLERANCE);
    assert_near(kn_degrees(kn_atan2(kn_vec2_cross(m.x, m.y), kn_vec2_dot(m.x, m.y))), 126.87, TOLERANCE);
}

WORLD_TEST(shear_from_a_stretched_parent_survives_reparenting) {
    kn_entity child = make_point(world, make_root(world, 0, 0, 0, (kn_vec2){ 2, 1 }), 0, 0);
    assert_ok(kn_entity_set_angle(world, child, kn_radians(45)));
    assert_sheared_axes(kn_entity_world_matrix2(world, child));
    assert_ok(kn_entity_set_parent_keep_pose(world, child, kn_entity_null));
    assert_same_entity(kn_entity_parent(world, child), kn_entity_null);
    assert_sheared_axes(kn_entity_world_matrix2(world, child));
}

WORLD_TEST(a_detached_child_outlives_its_old_parent) {
    kn_entity ship = make_root(world, 100, 50, 90, (kn_vec2){ 2, 2 }),
              debris = make_point(world, ship, 10, 0);
    kn_entity field = make_root(world, 40, 20, 0, (kn_vec2){ 0.5f, 0.5f });
    assert_ok(kn_entity_set_parent_keep_pose(world, debris, field));
    kn_entity_destroy(world, ship);

    assert_true(kn_entity_is_alive(world, debris));
    assert_near2(kn_entity_world_position2(world, debris), 100, 70, TOLERANCE);
    assert_near2(kn_entity_position2(world, debris), 120, 100, TOLERANCE);
    assert_near(kn_degrees(kn_entity_angle(world, debris)), 90, TOLERANCE);
    assert_near2(kn_entity_scale2(world, debris), 4, 4, TOLERANCE);
}

WORLD_TEST(reparenting_under_a_descendant_or_a_flat_parent_changes_nothing) {
    kn_entity ship = make_root(world, 100, 50, 90, (kn_vec2){ 2, 2 }),
              debris = make_point(world, ship, 10, 0);
    kn_entity spark = make_point(world, debris, 1, 1), flat = make_root(world, 40, 20, 0, kn_vec2_zero);
    pose_values before = read_pose(world, debris);
    assert_status(kn_entity_set_parent_keep_pose(world, debris, spark), KN_ERROR_CYCLE);
    assert_status(kn_entity_set_parent_keep_pose(world, debris, flat), KN_ERROR_SINGULAR);
    assert_same_entity(kn_entity_parent(world, debris), ship);
    assert_pose_is(world, debris, before);
}

WORLD_TEST(world_values_are_fresh_with_no_step) {
    make_circle(world, 0, 0, 5);
    kn_entity parent = make_point(world, kn_entity_null, 100, 0), child = make_point(world, parent, 10, 0);
    assert_ok(kn_collider_add(world, child, &(kn_collider_def){ .size = { 20, 20 } }));
    assert_near2(kn_entity_world_position2(world, child), 110, 0, 0);
    assert_ok(kn_entity_set_position2(world, parent, (kn_vec2){ 200, 0 }));
    assert_near2(kn_entity_world_position2(world, child), 210, 0, 0);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 0);
}

static kn_vec2 corner_of(kn_world *world, kn_entity sprite) {
    return kn_entity_to_world2(world, sprite, kn_vec2_zero);
}

WORLD_TEST(setting_a_pivot_makes_nothing_jump) {
    kn_entity sprite = make_square(world, 200, 200);
    kn_affine2 before = kn_entity_world_matrix2(world, sprite);
    const kn_vec2 pivots[] = { { 5, 7 }, { 16, 16 } };
    for (int i = 0; i < COUNT_OF(pivots); i++) {
        assert_ok(kn_entity_set_pivot2(world, sprite, KN_PIVOT_MAIN, pivots[i]));
        assert_same_matrix2(kn_entity_world_matrix2(world, sprite), before, 0);
    }

    assert_ok(kn_entity_set_scale2(world, sprite, (kn_vec2){ 4, 4 }));
    assert_ok(kn_entity_set_angle(world, sprite, kn_radians(90)));
    assert_near2(corner_of(world, sprite), 280, 152, TOLERANCE);
    assert_ok(kn_entity_set_pivot_keep_pose2(world, sprite, KN_PIVOT_MAIN, kn_vec2_zero));
    assert_near2(corner_of(world, sprite), 280, 152, TOLERANCE);
    assert_near2(kn_entity_position2(world, sprite), 280, 152, TOLERANCE);
}

WORLD_TEST(a_scaled_sprite_turns_about_the_corner_that_is_seen) {
    kn_entity sprite = make_square(world, 200, 200);
    assert_ok(kn_entity_set_pivot2(world, sprite, KN_PIVOT_SCALE, (kn_vec2){ 16, 16 }));
    assert_ok(kn_entity_set_scale2(world, sprite, (kn_vec2){ 4, 4 }));
    assert_ok(kn_entity_set_pivot2(world, sprite, KN_PIVOT_ROTATION, kn_vec2_zero));
    assert_ok(kn_entity_set_angle(world, sprite, kn_radians(45)));
    assert_near2(corner_of(world, sprite), 152, 152, TOLERANCE);
    assert_ok(kn_entity_set_fixed_pivots(world, sprite, true));
    assert_near2(corner_of(world, sprite), 200, 132.118f, TOLERANCE);
}

static kn_vec3 with_middle_angle(float degrees) {
    return (kn_vec3){ kn_radians(30), kn_radians(degrees), kn_radians(40) };
}

WORLD_TEST(euler_angles_survive_a_round_trip_near_the_poles) {
    const float middles[] = { 89.8f, 89.99f, 90, -90, 120 };
    kn_entity entity = kn_entity_create(world, NULL);
    for (int i = 0; i < COUNT_OF(middles); i++) {
        assert_ok(kn_entity_set_euler(world, entity, with_middle_angle(middles[i])));
        assert_close3(kn_entity_euler(world, entity), with_middle_angle(middles[i]), 0);
        kn_affine3 wanted = model_matrix(world, entity);
        assert_ok(kn_entity_set_euler(world, entity, kn_entity_euler(world, entity)));
        assert_same_matrix3(kn_entity_matrix3(world, entity), wanted, 1e-6);

        // By way of a quaternion the angles are not kept, and have to be worked out.
        assert_ok(kn_entity_set_rotation(world, entity, kn_entity_rotation(world, entity)));
        assert_ok(kn_entity_set_euler(world, entity, kn_entity_euler(world, entity)));
        assert_same_matrix3(kn_entity_matrix3(world, entity), wanted, 1e-6);
    }
}

WORLD_TEST(adding_to_the_middle_angle_makes_a_full_turn) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_euler(world, entity, with_middle_angle(0)));
    kn_affine3 start = kn_entity_matrix3(world, entity);
    for (int degrees = 1; degrees <= 360; degrees++) {
        kn_vec3 euler = kn_entity_euler(world, entity);
        euler.y += kn_radians(1);
        assert_ok(kn_entity_set_euler(world, entity, euler));
        assert_close3(kn_entity_euler(world, entity), with_middle_angle((float)degrees), kn_radians(0.01f));
    }
    assert_same_matrix3(kn_entity_matrix3(world, entity), start, kn_radians(0.01f));
}

// cmocka's failures jump to the main thread's stack, so the small thread only takes notes.
typedef struct big_tree {
    kn_world *world;
    int count;
    bool is_deep;
    int failures;
    kn_vec2 leaf, moved_leaf;
    kn_bounds2 bounds, copy_bounds;
    int built, drawn, destroyed;
} big_tree;

static void count_if_placed(kn_world *world, const kn_event *event, void *context) {
    if (kn_entity_world_matrix2(world, event->self).origin.y == 5) ++*(int *)context;
}

static void *build_read_and_destroy(void *context) {
    big_tree *tree = context;
    kn_world *world = tree->world;
    kn_entity root = kn_entity_create(world, NULL), leaf = root;
    for (int i = 0; i < tree->count; i++)
        leaf = kn_entity_create(
            world, &(kn_entity_def){ .parent = tree->is_deep ? leaf : root, .position = { 1, 0 } });
    tree->built = kn_world_entity_count(world);
    tree->leaf = kn_entity_world_position2(world, leaf);

    tree->failures += kn_entity_set_position2(world, root, (kn_vec2){ 0, 5 }) != KN_OK;
    tree->moved_leaf = kn_entity_world_position2(world, leaf);
    tree->bounds = kn_entity_bounds2(world, root);
    for (kn_entity each = root; each.bits; each = kn_entity_walk(world, root, each))
        tree->failures += kn_sprite_add(world, each, NULL) != KN_OK;
    tree->failures += kn_world_step(world, STEP) != KN_OK;
    kn_draw_list list;
    tree->failures += kn_world_draw(world, &(kn_view){ .area = { 0, 0, 2e5f, 100 } }, &list) != KN_OK;
    tree->drawn = list.batch2_count == 1 ? list.batches2->vertex_count / 4 : 0;
    kn_entity copy = kn_entity_clone(world, root, kn_entity_null);
    tree->copy_bounds = kn_entity_bounds2(world, copy);
    kn_entity_destroy(world, copy);
    kn_world_on(world, KN_EVENT_DESTROY, count_if_placed, &tree->destroyed);
    kn_entity_destroy(world, root);
    return NULL;
}

static void check_on_a_small_stack(big_tree tree, float leaf_x) {
    const size_t wanted = 65536, least = PTHREAD_STACK_MIN; // Some platforms allow none so small.
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, wanted > least ? wanted : least), 0);
    assert_int_equal(pthread_create(&thread, &attributes, build_read_and_destroy, &tree), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);

    assert_int_equal(tree.failures, 0);
    assert_int_equal(tree.built, tree.count + 1);
    assert_near2(tree.leaf, leaf_x, 0, 0);
    assert_near2(tree.moved_leaf, leaf_x, 5, 0);
    assert_near2(tree.bounds.max, leaf_x, 5, 0);
    assert_near2(tree.copy_bounds.max, leaf_x + 32, 5 + 32, 0);
    assert_int_equal(tree.drawn, tree.built);
    assert_int_equal(tree.destroyed, tree.built);
    assert_int_equal(kn_world_entity_count(tree.world), 0);
}

WORLD_TEST(a_deep_tree_needs_no_stack) {
    check_on_a_small_stack((big_tree){ .world = world, .count = 100000, .is_deep = true }, 100000);
}

WORLD_TEST(a_wide_tree_needs_no_stack) {
    check_on_a_small_stack((big_tree){ .world = world, .count = 200000 }, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_scale_of_zero_poisons_nothing),
        WORLD_TEST_ENTRY(a_negative_x_scale_stays_what_it_is_through_moves),
        WORLD_TEST_ENTRY(shear_from_a_stretched_parent_survives_reparenting),
        WORLD_TEST_ENTRY(a_detached_child_outlives_its_old_parent),
        WORLD_TEST_ENTRY(reparenting_under_a_descendant_or_a_flat_parent_changes_nothing),
        WORLD_TEST_ENTRY(world_values_are_fresh_with_no_step),
        WORLD_TEST_ENTRY(setting_a_pivot_makes_nothing_jump),
        WORLD_TEST_ENTRY(a_scaled_sprite_turns_about_the_corner_that_is_seen),
        WORLD_TEST_ENTRY(euler_angles_survive_a_round_trip_near_the_poles),
        WORLD_TEST_ENTRY(adding_to_the_middle_angle_makes_a_full_turn),
        WORLD_TEST_ENTRY(a_deep_tree_needs_no_stack),
        WORLD_TEST_ENTRY(a_wide_tree_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
