// Pivots: which point serves each stage, and what it does there.
#include "poses.h"

static const kn_vec2 corner = { 0, 0 }, far_corner = { 32, 32 };

static void assert_pivots(kn_world *world, kn_entity entity, kn_vec2 main, kn_vec2 scale, kn_vec2 rotation) {
    assert_close2(kn_entity_pivot2(world, entity, KN_PIVOT_MAIN), main, 0);
    assert_close2(kn_entity_pivot2(world, entity, KN_PIVOT_SCALE), scale, 0);
    assert_close2(kn_entity_pivot2(world, entity, KN_PIVOT_SKEW), main, 0);
    assert_close2(kn_entity_pivot2(world, entity, KN_PIVOT_ROTATION), rotation, 0);
}

WORLD_TEST(the_default_pivot_is_the_middle_of_the_box_and_follows_it) {
    kn_entity entity = make_square(world, 100, 100);
    assert_ok(kn_entity_set_angle(world, entity, KN_PI / 2));
    assert_near2(kn_entity_to_world2(world, entity, corner), 132, 100, 0);

    assert_ok(kn_entity_set_size3(world, entity, (kn_vec3){ 10, 20, 30 }));
    assert_ok(kn_entity_set_anchor3(world, entity, (kn_vec3){ 0, 0.5f, 1 }));
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_ROTATION), 5, 0, -15, 0);
    assert_near3(kn_entity_world_center3(world, entity), 105, 100, -15, 0);
}

WORLD_TEST(a_stage_uses_the_main_pivot_unless_it_has_its_own) {
    kn_entity entity = make_square(world, 0, 0);
    kn_vec2 middle = { 16, 16 }, main = { 1, 2 }, own = { 3, 4 };
    assert_ok(kn_entity_clear_pivot(world, entity, KN_PIVOT_SCALE));
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_SCALE, own));
    assert_pivots(world, entity, middle, own, middle);
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_MAIN, main));
    assert_pivots(world, entity, main, own, main);
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_ROTATION, own));
    assert_ok(kn_entity_clear_pivot(world, entity, KN_PIVOT_SCALE));
    assert_pivots(world, entity, main, main, own);
    assert_ok(kn_entity_clear_pivot(world, entity, KN_PIVOT_MAIN));
    assert_pivots(world, entity, middle, middle, own);
}

WORLD_TEST(a_fraction_follows_the_box_and_a_point_does_not) {
    kn_entity entity = make_square(world, 0, 0);
    assert_ok(kn_entity_set_pivot_fraction3(world, entity, KN_PIVOT_SCALE, (kn_vec3){ 0.25f, 1, 2 }));
    assert_ok(kn_entity_set_pivot3(world, entity, KN_PIVOT_SKEW, (kn_vec3){ 8, 32, 5 }));
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_SCALE), 8, 32, 0, 0);

    assert_ok(kn_entity_set_size3(world, entity, (kn_vec3){ 100, 200, 10 }));
    assert_ok(kn_entity_set_anchor2(world, entity, (kn_vec2){ 0.5f, 0.5f }));
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_SCALE), -25, 100, 20, 0);
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_SKEW), 8, 32, 5, 0);
}

WORLD_TEST(axes_that_are_not_set_go_on_following_the_box) {
    kn_entity entity = make_square(world, 0, 0);
    assert_ok(kn_entity_set_axis(world, entity, KN_PROPERTY_PIVOT, KN_AXIS_X, 3));
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_SCALE, (kn_vec2){ 4, 5 }));
    assert_ok(kn_entity_set_pivot3(world, entity, KN_PIVOT_SKEW, (kn_vec3){ 6, 7, 8 }));
    assert_ok(kn_entity_set_pivot_fraction2(world, entity, KN_PIVOT_SKEW, kn_vec2_one));
    assert_ok(kn_entity_set_size3(world, entity, (kn_vec3){ 100, 200, 300 }));
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_MAIN), 3, 100, 150, 0);
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_SCALE), 4, 5, 150, 0);
    assert_near3(kn_entity_pivot3(world, entity, KN_PIVOT_SKEW), 100, 200, 8, 0);
}

WORLD_TEST(no_pivot_moves_an_entity_that_is_only_translated) {
    test_random random = { 1 };
    kn_entity entity = make_square(world, 0.1f, 123.456f);
    kn_affine3 before = kn_entity_world_matrix3(world, entity);
    for (int i = 0; i < 200; i++) {
        assert_ok(kn_entity_set_fixed_pivots(world, entity, random_chance(&random, 50)));
        assert_ok(kn_entity_set_pivot3(world, entity, (kn_pivot)(i % 4), random_vec3(&random, -1e4f, 1e4f)));
        assert_same_matrix3(kn_entity_world_matrix3(world, entity), before, 0);
    }
}

WORLD_TEST(the_keep_pose_setters_move_nothing_whatever_the_pose) {
    test_random random = { 2 };
    for (int i = 0; i < 1000; i++) {
        bool is_3d = i % 2;
        kn_entity entity = make_random_chain(world, 2, &random, is_3d);
        kn_affine3 before = kn_entity_world_matrix3(world, entity);
        kn_pivot pivot = (kn_pivot)random_below(&random, 4);
        kn_vec3 point = random_vec3(&random, -30, 30);
        if (is_3d) {
            assert_ok(kn_entity_set_pivot_keep_pose3(world, entity, pivot, point));
        } else {
            point.z = 0;
            assert_ok(kn_entity_set_pivot_keep_pose2(world, entity, pivot, (kn_vec2){ point.x, point.y }));
        }
        assert_close3(kn_entity_pivot3(world, entity, pivot), point, 0);
        assert_same_matrix3(kn_entity_world_matrix3(world, entity), before, 2e-6);
    }
}

WORLD_TEST(a_carried_pivot_holds_its_point_of_the_picture_still) {
    test_random random = { 3 };
    for (int i = 0; i < 1000; i++) {
        kn_entity entity = make_random_pose(world, kn_entity_null, &random, true);
        assert_ok(kn_entity_set_fixed_pivots(world, entity, false));
        kn_vec3 pivot = kn_entity_pivot3(world, entity, KN_PIVOT_ROTATION);
        kn_vec3 before = kn_entity_to_world3(world, entity, pivot);
        assert_ok(kn_entity_set_rotation(world, entity, random_rotation(&random)));
        assert_close3(kn_entity_to_world3(world, entity, pivot), before, 2e-4);
    }
}

WORLD_TEST(a_flip_carries_the_pivot_to_the_other_side_unless_it_is_fixed) {
    kn_entity entity = make_square(world, 0, 0);
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_MAIN, corner));
    assert_ok(kn_entity_set_flipped(world, entity, KN_AXIS_X, true));
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ 2, 2 }));
    assert_near2(kn_entity_to_world2(world, entity, corner), 32, 0, 0);
    assert_ok(kn_entity_set_fixed_pivots(world, entity, true));
    assert_true(kn_entity_has_fixed_pivots(world, entity));
    assert_near2(kn_entity_to_world2(world, entity, corner), 64, 0, 0);
}

WORLD_TEST(each_stage_works_about_its_own_pivot) {
    kn_entity entity = make_square(world, 0, 0);
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_SCALE, corner));
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_SKEW, (kn_vec2){ 0, 32 }));
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_ROTATION, far_corner));
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ 2, 3 }));
    assert_ok(kn_entity_set_skew(world, entity, (kn_vec2){ KN_PI / 4, 0 }));
    assert_ok(kn_entity_set_angle(world, entity, KN_PI / 2));

    // The corner is skewed about (0, 96) to (-96, 0), and turned about (64, 96).
    assert_near2(kn_entity_to_world2(world, entity, corner), 160, -64, 1e-4);
    // It is skewed about (0, 32) to (-32, 0), and turned about (32, 32).
    assert_ok(kn_entity_set_fixed_pivots(world, entity, true));
    assert_near2(kn_entity_to_world2(world, entity, corner), 64, -32, 1e-4);
}

// AndEngine's users have two ways to turn a scaled sprite about a point of its picture.

typedef struct turned_sprite {
    kn_vec2 scale_centre, scale, point;
    float angle;
} turned_sprite;

static turned_sprite random_sprite(test_random *random) {
    turned_sprite sprite = { .scale_centre = random_vec2(random, 0, 32) };
    sprite.scale = random_vec2(random, -4, 4);
    sprite.point = random_vec2(random, 0, 32);
    sprite.angle = random_between(random, -KN_PI, KN_PI);
    return sprite;
}

static kn_entity make_scaled(kn_world *world, const turned_sprite *sprite, bool has_fixed_pivots) {
    kn_entity entity = make_square(world, 200, 200);
    assert_ok(kn_entity_set_fixed_pivots(world, entity, has_fixed_pivots));
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_SCALE, sprite->scale_centre));
    assert_ok(kn_entity_set_scale2(world, entity, sprite->scale));
    return entity;
}

static void turn_about(kn_world *world, kn_entity entity, kn_vec2 pivot, float angle) {
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_ROTATION, pivot));
    assert_ok(kn_entity_set_angle(world, entity, angle));
}

static void assert_like_a_carried_pivot(kn_world *world, kn_entity entity, const turned_sprite *sprite) {
    kn_entity carried = make_scaled(world, sprite, false);
    turn_about(world, carried, sprite->point, sprite->angle);
    assert_same_matrix2(kn_entity_world_matrix2(world, entity), kn_entity_world_matrix2(world, carried),
                        1e-6);
}

WORLD_TEST(scaling_the_rotation_centre_by_hand_still_works_with_fixed_pivots) {
    test_random random = { 4 };
    for (int i = 0; i < 100; i++) {
        turned_sprite sprite = random_sprite(&random);
        kn_entity entity = make_scaled(world, &sprite, true);
        kn_vec2 arm = kn_vec2_mul(kn_vec2_sub(sprite.point, sprite.scale_centre), sprite.scale);
        turn_about(world, entity, kn_vec2_add(sprite.scale_centre, arm), sprite.angle);
        assert_like_a_carried_pivot(world, entity, &sprite);
    }
}

WORLD_TEST(turning_an_empty_parent_still_works) {
    test_random random = { 5 };
    for (int i = 0; i < 100; i++) {
        turned_sprite sprite = random_sprite(&random);
        kn_entity entity = make_scaled(world, &sprite, i % 2);
        kn_vec2 seen = kn_entity_to_world2(world, entity, sprite.point);
        kn_entity hinge = make_point(world, kn_entity_null, seen.x, seen.y);
        assert_ok(kn_entity_set_parent(world, entity, hinge));
        assert_ok(kn_entity_translate2(world, entity, kn_vec2_scale(seen, -1)));
        assert_ok(kn_entity_set_angle(world, hinge, sprite.angle));
        assert_like_a_carried_pivot(world, entity, &sprite);
    }
}

WORLD_TEST(a_flip_is_about_its_own_pivot_and_never_the_main_one) {
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .position = { 100, 0 }, .size = { 40, 10 } });
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_MAIN, (kn_vec2){ 8, 10 }));
    assert_ok(kn_entity_set_flipped(world, entity, KN_AXIS_X, true));
    assert_near2(kn_entity_pivot2(world, entity, KN_PIVOT_FLIP), 20, 5, 0);
    assert_near2(kn_entity_to_world2(world, entity, (kn_vec2){ 8, 10 }), 132, 10, 0);
    assert_ok(kn_entity_set_pivot2(world, entity, KN_PIVOT_FLIP, (kn_vec2){ 8, 10 }));
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ 2, 2 }));
    assert_near2(kn_entity_to_world2(world, entity, (kn_vec2){ 8, 10 }), 108, 10, 0);
    assert_near2(kn_entity_to_world2(world, entity, (kn_vec2){ 9, 10 }), 106, 10, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(the_default_pivot_is_the_middle_of_the_box_and_follows_it),
        WORLD_TEST_ENTRY(a_stage_uses_the_main_pivot_unless_it_has_its_own),
        WORLD_TEST_ENTRY(a_fraction_follows_the_box_and_a_point_does_not),
        WORLD_TEST_ENTRY(axes_that_are_not_set_go_on_following_the_box),
        WORLD_TEST_ENTRY(no_pivot_moves_an_entity_that_is_only_translated),
        WORLD_TEST_ENTRY(the_keep_pose_setters_move_nothing_whatever_the_pose),
        WORLD_TEST_ENTRY(a_carried_pivot_holds_its_point_of_the_picture_still),
        WORLD_TEST_ENTRY(a_flip_carries_the_pivot_to_the_other_side_unless_it_is_fixed),
        WORLD_TEST_ENTRY(each_stage_works_about_its_own_pivot),
        WORLD_TEST_ENTRY(scaling_the_rotation_centre_by_hand_still_works_with_fixed_pivots),
        WORLD_TEST_ENTRY(turning_an_empty_parent_still_works),
        WORLD_TEST_ENTRY(a_flip_is_about_its_own_pivot_and_never_the_main_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
