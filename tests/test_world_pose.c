// World values, points between spaces and bounds, under random chains and against the model.
#include "poses.h"

#include <math.h>

#define ROUNDS 1000

// Odd rounds are in 3D. One entity in four is a root.
static kn_entity make_subject(kn_world *world, test_random *random, int round) {
    return make_random_chain(world, 1 + random_below(random, 4), random, round % 2);
}

static kn_vec2 xy(kn_vec3 v) {
    return (kn_vec2){ v.x, v.y };
}

static void check_against_model(kn_world *world, kn_entity entity) {
    kn_affine3 wanted = model_world_matrix(world, entity);
    assert_same_matrix3(kn_entity_world_matrix3(world, entity), wanted, 1e-5);
    assert_same_matrix2(kn_entity_world_matrix2(world, entity),
                        kn_affine3_to_affine2(kn_entity_world_matrix3(world, entity)), 0);
}

WORLD_TEST(matrices_follow_the_five_stages) {
    test_random random = { 1 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_subject(world, &random, round);
        kn_affine3 local = model_matrix(world, entity);
        assert_same_matrix3(kn_entity_matrix3(world, entity), local, 1e-6);
        assert_same_matrix2(kn_entity_matrix2(world, entity), kn_affine3_to_affine2(local), 1e-6);
        check_against_model(world, entity);
    }
}

WORLD_TEST(world_position_and_centre_are_the_points_that_they_name) {
    test_random random = { 2 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_subject(world, &random, round);
        kn_affine3 above = model_world_matrix(world, kn_entity_parent(world, entity));
        kn_vec3 position = kn_affine3_point(above, kn_entity_position3(world, entity));
        assert_close3(kn_entity_world_position3(world, entity), position, 1e-3);
        assert_close2(kn_entity_world_position2(world, entity), xy(position), 1e-3);

        kn_vec3 fraction = kn_vec3_sub((kn_vec3){ 0.5f, 0.5f, 0.5f }, kn_entity_anchor3(world, entity));
        kn_vec3 middle = kn_vec3_mul(fraction, kn_entity_size3(world, entity));
        kn_vec3 centre = kn_affine3_point(model_world_matrix(world, entity), middle);
        assert_close3(kn_entity_world_center3(world, entity), centre, 1e-3);
        assert_close2(kn_entity_world_center2(world, entity), xy(centre), 1e-3);
    }
}

WORLD_TEST(a_roots_world_values_are_its_local_ones) {
    test_random random = { 3 };
    for (int round = 0; round < 100; round++) {
        kn_entity root = make_random_pose(world, kn_entity_null, &random, round % 2);
        kn_transform local = kn_entity_transform(world, root), got = kn_entity_world_transform(world, root);
        assert_close3(got.position, local.position, 0);
        assert_same_rotation(got.rotation, local.rotation, 0);
        assert_close3(got.scale, local.scale, 0);
        assert_close3(kn_entity_world_euler(world, root), kn_entity_euler(world, root), 0);
    }
}

WORLD_TEST(without_shear_the_world_transform_is_the_world_matrix) {
    test_random random = { 4 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = kn_entity_null;
        for (int depth = 0; depth < 3; depth++) {
            kn_transform local = { .position = random_vec3(&random, -100, 100) };
            local.rotation = random_rotation(&random);
            kn_vec3 s = local.scale = random_scale(&random);
            // Ancestors may mirror but not stretch.
            if (depth < 2) local.scale = (kn_vec3){ s.x, copysignf(s.x, s.y), copysignf(s.x, s.z) };
            entity = make_point(world, entity, 0, 0);
            assert_ok(kn_entity_set_transform(world, entity, local));
        }
        kn_affine3 rebuilt = kn_transform_to_affine3(kn_entity_world_transform(world, entity));
        assert_same_matrix3(rebuilt, model_world_matrix(world, entity), 2e-6);
    }
}

WORLD_TEST(an_ancestors_mirror_shows_in_x_and_the_own_flip_does_not_show) {
    // A 2D scene may well give its z a scale of 0.
    for (int z = 0; z <= 1; z++) {
        kn_entity parent = make_square(world, 0, 0), child = make_point(world, parent, 0, 0);
        assert_ok(kn_entity_set_scale3(world, parent, (kn_vec3){ -2, 2, (float)z }));
        assert_ok(kn_entity_set_scale2(world, child, (kn_vec2){ 3, -4 }));
        assert_ok(kn_entity_set_angle(world, child, 0.5f));
        assert_ok(kn_entity_set_flipped(world, child, KN_AXIS_Y, true));
        assert_near3(kn_entity_world_scale3(world, child), -6, -8, (float)z, 1e-6);
        assert_near3(kn_entity_world_euler(world, child), 0, 0, -0.5f, 1e-6);
    }
}

WORLD_TEST(the_3d_world_setters_are_the_inverses_of_their_getters) {
    test_random random = { 5 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_subject(world, &random, round);
        kn_vec3 position = random_vec3(&random, -100, 100), scale = random_scale(&random);
        kn_vec3 euler = kn_vec3_mul(random_vec3(&random, -1, 1), (kn_vec3){ 3, 1.2f, 3 });
        kn_quat rotation = random_rotation(&random);

        assert_ok(kn_entity_set_world_position3(world, entity, position));
        assert_ok(kn_entity_set_world_euler(world, entity, euler));
        assert_close3(kn_entity_world_euler(world, entity), euler, 1e-5);
        assert_ok(kn_entity_set_world_angle(world, entity, 1));
        assert_near3(kn_entity_world_euler(world, entity), euler.x, euler.y, 1, 1e-5);
        assert_ok(kn_entity_set_world_rotation(world, entity, rotation));
        assert_ok(kn_entity_set_world_scale3(world, entity, scale));
        assert_close3(kn_entity_world_position3(world, entity), position, 1e-3);
        assert_same_rotation(kn_entity_world_rotation(world, entity), rotation, 2e-6);
        assert_close3(kn_entity_world_scale3(world, entity), scale, 1e-6);
    }
}

WORLD_TEST(the_2d_world_setters_are_inverses_too_and_stay_in_the_plane) {
    test_random random = { 6 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_subject(world, &random, 0);
        kn_vec2 position = random_vec2(&random, -100, 100), scale = xy(random_scale(&random));
        float angle = random_between(&random, -3, 3);
        assert_ok(kn_entity_set_world_position2(world, entity, position));
        assert_ok(kn_entity_set_world_angle(world, entity, angle));
        assert_ok(kn_entity_set_world_scale2(world, entity, scale));
        assert_close2(kn_entity_world_position2(world, entity), position, 1e-3);
        assert_near(kn_entity_world_angle(world, entity), angle, 1e-5);
        assert_close2(kn_entity_world_scale2(world, entity), scale, 1e-6);

        assert_near(kn_entity_position3(world, entity).z, 0, 0);
        assert_near2(xy(kn_entity_euler(world, entity)), 0, 0, 0);
        assert_near(kn_entity_scale3(world, entity).z, 1, 0);
    }
}

WORLD_TEST(a_world_transform_reads_back_as_it_was_set) {
    test_random random = { 7 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity entity = make_subject(world, &random, round);
        kn_transform wanted = { .position = random_vec3(&random, -100, 100) };
        wanted.rotation = random_rotation(&random);
        wanted.scale = random_scale(&random);
        assert_ok(kn_entity_set_world_transform(world, entity, wanted));
        kn_transform got = kn_entity_world_transform(world, entity);
        assert_close3(got.position, wanted.position, 1e-3);
        assert_same_rotation(got.rotation, wanted.rotation, 2e-6);
        assert_close3(got.scale, wanted.scale, 1e-5);
    }
}

// Points and bounds

WORLD_TEST(points_go_between_spaces_as_the_model_says) {
    test_random random = { 8 };
    for (int round = 0; round < ROUNDS; round++) {
        kn_entity from = make_subject(world, &random, round), to = make_subject(world, &random, round);
        kn_vec3 point = random_vec3(&random, -50, 50), got;
        kn_vec3 in_world = kn_affine3_point(model_world_matrix(world, from), point);
        assert_close3(kn_entity_to_world3(world, from, point), in_world, 1e-3);
        assert_ok(kn_entity_to_local3(world, from, in_world, &got));
        assert_close3(got, point, 1e-3);
        assert_ok(kn_entity_map_point3(world, from, kn_entity_null, point, &got));
        assert_close3(got, in_world, 1e-3);
        assert_ok(kn_entity_map_point3(world, from, to, point, &got));
        assert_close3(kn_affine3_point(model_world_matrix(world, to), got), in_world, 2e-3);
    }
}

WORLD_TEST(points_in_2d_use_the_xy_part_of_the_matrix) {
    kn_entity card = make_point(world, kn_entity_null, 10, 20),
              other = make_point(world, kn_entity_null, 1, 2);
    assert_ok(
        kn_entity_set_euler(world, card, (kn_vec3){ 0, kn_radians(60), 0 })); // Half as wide from the front.
    assert_ok(kn_entity_set_scale3(world, other, (kn_vec3){ -1, 2, 0 }));
    kn_vec2 got;
    assert_near2(kn_entity_to_world2(world, card, (kn_vec2){ 8, 8 }), 14, 28, 1e-5);
    assert_ok(kn_entity_to_local2(world, card, (kn_vec2){ 14, 28 }, &got));
    assert_near2(got, 8, 8, 1e-5);
    assert_ok(kn_entity_map_point2(world, card, other, (kn_vec2){ 8, 8 }, &got));
    assert_near2(got, -13, 13, 1e-5);
}

WORLD_TEST(a_point_that_cannot_be_mapped_is_not_written) {
    kn_entity square = make_square(world, 0, 0), flat = make_square(world, 0, 0),
              stale = make_square(world, 0, 0);
    assert_ok(kn_entity_set_scale2(world, flat, (kn_vec2){ 1, 0 }));
    kn_entity_destroy(world, stale);
    kn_vec2 plane = { 7, 7 };
    kn_vec3 space = { 7, 7, 7 };
    assert_status(kn_entity_to_local2(world, flat, kn_vec2_one, &plane), KN_ERROR_SINGULAR);
    assert_status(kn_entity_map_point3(world, square, flat, kn_vec3_one, &space), KN_ERROR_SINGULAR);
    assert_status(kn_entity_to_local3(world, stale, kn_vec3_one, &space), KN_ERROR_STALE);
    assert_status(kn_entity_map_point2(world, stale, square, kn_vec2_one, &plane), KN_ERROR_STALE);
    assert_status(kn_entity_to_local2(world, square, (kn_vec2){ NAN, 0 }, &plane), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_to_local2(world, square, kn_vec2_one, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_to_local3(world, square, kn_vec3_one, NULL), KN_ERROR_ARGUMENT);
    assert_near2(plane, 7, 7, 0);
    assert_near3(space, 7, 7, 7, 0);
    assert_int_equal(fixture->errors, 7);

    assert_ok(kn_entity_map_point2(world, flat, square, kn_vec2_one, &plane)); // Out of a flat space is fine.
    assert_near2(plane, 1, 16, 0);
}

WORLD_TEST(everything_below_a_flat_entity_is_flat_whatever_the_rounding) {
    test_random random = { 11 };
    make_rect(world, 0, 0, 1e6f, 1e6f);
    for (int round = 0; round < ROUNDS; round++) {
        bool is_3d = round % 2;
        kn_entity entity = make_random_chain(world, 2, &random, is_3d);
        assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ 0, round % 3 ? 1.0f : 0.0f }));
        for (int depth = 0; depth < 3; depth++) {
            entity = make_random_pose(world, entity, &random, is_3d);
            kn_vec3 local;
            assert_status(kn_entity_to_local3(world, entity, kn_vec3_one, &local), KN_ERROR_SINGULAR);
            if (!is_3d) assert_ok(kn_collider_add(world, entity, &(kn_collider_def){ .size = { 3, 7 } }));
        }
        check_against_model(world, entity);
    }
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 0);
}

static void add_corners(kn_world *world, kn_entity entity, kn_bounds3 *bounds) {
    kn_affine3 m = model_world_matrix(world, entity);
    for (int corner = 0; corner < 8; corner++) {
        kn_vec3 fraction = { (float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2) };
        fraction = kn_vec3_sub(fraction, kn_entity_anchor3(world, entity));
        kn_vec3 p = kn_affine3_point(m, kn_vec3_mul(fraction, kn_entity_size3(world, entity)));
        kn_vec3 min = bounds->min, max = bounds->max;
        bounds->min = (kn_vec3){ fminf(min.x, p.x), fminf(min.y, p.y), fminf(min.z, p.z) };
        bounds->max = (kn_vec3){ fmaxf(max.x, p.x), fmaxf(max.y, p.y), fmaxf(max.z, p.z) };
    }
}

WORLD_TEST(bounds_just_hold_every_box_of_the_subtree) {
    test_random random = { 9 };
    for (int round = 0; round < 200; round++) {
        kn_entity above = make_random_pose(world, kn_entity_null, &random, round % 2), tree[4];
        kn_bounds3 wanted = { { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };
        for (uint32_t i = 0; i < COUNT_OF(tree); i++) {
            tree[i] = make_random_pose(world, i ? tree[random_below(&random, i)] : above, &random, round % 2);
            assert_ok(kn_entity_set_size2(world, tree[i], random_vec2(&random, 1, 50)));
            assert_ok(kn_entity_set_enabled(world, tree[i], random_chance(&random, 50)));
            assert_ok(kn_entity_set_hidden(world, tree[i], random_chance(&random, 50)));
            add_corners(world, tree[i], &wanted);
        }
        make_random_pose(world, above, &random, true); // A sibling, which does not count.
        assert_close3(kn_entity_bounds3(world, tree[0]).min, wanted.min, 1e-3);
        assert_close3(kn_entity_bounds3(world, tree[0]).max, wanted.max, 1e-3);
        assert_close2(kn_entity_bounds2(world, tree[0]).min, xy(wanted.min), 1e-3);
        assert_close2(kn_entity_bounds2(world, tree[0]).max, xy(wanted.max), 1e-3);
    }
}

WORLD_TEST(entities_with_no_size_count_in_bounds_only_if_none_has_one) {
    kn_entity group = make_point(world, kn_entity_null, 1, 2), child = make_point(world, group, 100, -100);
    assert_near2(kn_entity_bounds2(world, group).min, 1, -98, 0);
    assert_near2(kn_entity_bounds2(world, group).max, 101, 2, 0);
    assert_ok(kn_entity_set_size2(world, child, (kn_vec2){ 10, 0 }));
    assert_near2(kn_entity_bounds2(world, group).min, 101, -98, 0);
    assert_near2(kn_entity_bounds2(world, group).max, 111, -98, 0);
}

// Freshness

static void reparent_unless_cyclic(kn_world *world, kn_entity entity, kn_entity parent, bool keeps_pose) {
    kn_status status =
        (keeps_pose ? kn_entity_set_parent_keep_pose : kn_entity_set_parent)(world, entity, parent);
    if (status != KN_ERROR_CYCLE) assert_ok(status);
}

static void disturb(kn_world *world, kn_entity entity, kn_entity other, test_random *random, bool is_3d) {
    kn_vec2 v = random_vec2(random, -10, 10);
    switch (random_below(random, 16)) {
    case 0: reparent_unless_cyclic(world, entity, other, false); break;
    case 1: reparent_unless_cyclic(world, entity, other, true); break;
    case 2: reparent_unless_cyclic(world, entity, kn_entity_null, v.x > 0); break;
    case 3: assert_ok(kn_entity_set_world_position2(world, entity, v)); break;
    case 4: assert_ok(kn_entity_set_world_angle(world, entity, v.x)); break;
    case 5: assert_ok(kn_entity_set_matrix3(world, entity, kn_entity_matrix3(world, other))); break;
    case 6: assert_ok(kn_entities_set_positions2(world, &entity, &v, 1)); break;
    case 7: assert_ok(kn_entity_set_velocity2(world, entity, v)); break;
    case 8: assert_ok(kn_entity_set_spin(world, entity, v.x)); break;
    case 9: assert_ok(kn_world_step(world, STEP)); break;
    default: change_at_random(world, entity, random, is_3d); break;
    }
}

// Only one entity is read at a time, so that changes land on every mixture of fresh and stale matrices.
WORLD_TEST(no_order_of_changes_and_reads_finds_a_stale_matrix) {
    test_random random = { 10 };
    for (int round = 0; round < 100; round++) {
        kn_entity entities[6] = { { 0 } };
        for (int turn = 0; turn < 300; turn++) {
            kn_entity *entity = &entities[random_below(&random, COUNT_OF(entities))];
            kn_entity other = entities[random_below(&random, COUNT_OF(entities))];
            if (!kn_entity_is_alive(world, other)) other = kn_entity_null;
            if (!kn_entity_is_alive(world, *entity)) {
                *entity = make_point(world, other, 3, 4);
                // A step refreshes the entities that have colliders, by a path of its own.
                if (turn % 2) assert_ok(kn_collider_add(world, *entity, NULL));
            } else if (random_chance(&random, 2)) {
                kn_entity_destroy(world, *entity);
            } else if (random_chance(&random, 40)) {
                check_against_model(world, *entity);
            } else {
                disturb(world, *entity, other, &random, round % 2);
            }
        }
        assert_ok(kn_world_reset(world));
    }
}

static void destroy_the_child_and_move(kn_world *world, const kn_event *event, void *context) {
    kn_entity child = kn_entity_first_child(world, event->self),
              grandchild = kn_entity_first_child(world, child);
    assert_near2(kn_entity_world_center2(world, grandchild), 11, 0, 0);
    kn_entity_destroy(world, child);
    for (int x = 100; x <= 200; x += 100) {
        assert_ok(kn_entity_set_position2(world, event->self, (kn_vec2){ (float)x, 0 }));
        assert_near2(kn_entity_world_center2(world, grandchild), (float)x + 11, 0, 0);
        assert_near2(kn_entity_world_matrix2(world, child).origin, (float)x + 10, 0, 0);
    }
    *(bool *)context = true;
}

WORLD_TEST(an_entity_destroyed_in_a_handler_follows_its_parent_while_it_is_readable) {
    kn_entity parent = make_point(world, kn_entity_null, 0, 0);
    make_point(world, make_point(world, parent, 10, 0), 1, 0);
    bool has_run = false;
    kn_entity_on(world, parent, KN_EVENT_UPDATE, destroy_the_child_and_move, &has_run);
    assert_ok(kn_world_step(world, STEP));
    assert_true(has_run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(matrices_follow_the_five_stages),
        WORLD_TEST_ENTRY(world_position_and_centre_are_the_points_that_they_name),
        WORLD_TEST_ENTRY(a_roots_world_values_are_its_local_ones),
        WORLD_TEST_ENTRY(without_shear_the_world_transform_is_the_world_matrix),
        WORLD_TEST_ENTRY(an_ancestors_mirror_shows_in_x_and_the_own_flip_does_not_show),
        WORLD_TEST_ENTRY(the_3d_world_setters_are_the_inverses_of_their_getters),
        WORLD_TEST_ENTRY(the_2d_world_setters_are_inverses_too_and_stay_in_the_plane),
        WORLD_TEST_ENTRY(a_world_transform_reads_back_as_it_was_set),
        WORLD_TEST_ENTRY(points_go_between_spaces_as_the_model_says),
        WORLD_TEST_ENTRY(points_in_2d_use_the_xy_part_of_the_matrix),
        WORLD_TEST_ENTRY(a_point_that_cannot_be_mapped_is_not_written),
        WORLD_TEST_ENTRY(everything_below_a_flat_entity_is_flat_whatever_the_rounding),
        WORLD_TEST_ENTRY(bounds_just_hold_every_box_of_the_subtree),
        WORLD_TEST_ENTRY(entities_with_no_size_count_in_bounds_only_if_none_has_one),
        WORLD_TEST_ENTRY(no_order_of_changes_and_reads_finds_a_stale_matrix),
        WORLD_TEST_ENTRY(an_entity_destroyed_in_a_handler_follows_its_parent_while_it_is_readable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
