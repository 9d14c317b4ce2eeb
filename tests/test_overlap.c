// When two shapes overlap: under any matrix, to the tolerance, and alike on every SIMD path.
#include "oracle.h"
#include "test.h"

#include <math.h>

static int32_t count_hits(kn_world *world) {
    assert_ok(kn_world_step(world, STEP));
    return kn_world_pairs(world, KN_EVENT_HIT).count;
}

static bool circle_hits(kn_world *world, float x, float y, float radius) {
    kn_entity probe = make_circle(world, x, y, radius);
    int32_t hits = count_hits(world);
    kn_entity_destroy(world, probe);
    return hits > 0;
}

WORLD_TEST(a_collider_follows_its_parents) {
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 100 } });
    kn_entity_set_angle(world, parent, kn_radians(90));
    kn_entity_set_scale2(world, parent, (kn_vec2){ 2, 2 });
    kn_entity child = make_rect(world, 20, 0, 10, 4);
    kn_entity_set_parent(world, child, parent);

    assert_near2(kn_entity_bounds2(world, child).min, 96, 130, 0);
    assert_near2(kn_entity_bounds2(world, child).max, 104, 150, 0);
    assert_true(circle_hits(world, 100, 148, 0.01f));
    assert_false(circle_hits(world, 20, 0, 0.01f));
    assert_false(circle_hits(world, 108, 140, 0.01f));
}

WORLD_TEST(a_stretched_circle_collides_as_an_ellipse) {
    kn_entity_set_scale2(world, make_circle(world, 0, 0, 10), (kn_vec2){ 4, 1 });
    static const struct { float x, y, gap; } probes[] = { { 0, 18, 3 }, { 44, 0, -1 }, { 30, 14, 2.138f } };
    for (int i = 0; i < COUNT_OF(probes); i++) {
        assert_int_equal(circle_hits(world, probes[i].x, probes[i].y, 5), probes[i].gap < 0);
        assert_true(circle_hits(world, probes[i].x, probes[i].y, 5 + probes[i].gap + 0.001f));
        assert_false(circle_hits(world, probes[i].x, probes[i].y, 5 + probes[i].gap - 0.001f));
    }
}

WORLD_TEST(touching_edges_are_not_an_overlap_and_never_flicker) {
    static const struct {
        float x, y;
        int hits;
    } neighbours[] = { { 32, 0, 0 }, { 32, 32, 0 }, { 31.9f, 0, 1 } };
    for (int i = 0; i < COUNT_OF(neighbours); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity box = make_rect(world, 16, 16, 32, 32);
        make_rect(world, neighbours[i].x + 16, neighbours[i].y + 16, 32, 32);
        for (int step = 0; step < 600; step++) {
            // The same square, but tested afresh.
            kn_entity_set_angle(world, box, kn_radians(90.0f * (float)step));
            assert_int_equal(count_hits(world), neighbours[i].hits);
            assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, step ? 0 : neighbours[i].hits);
            assert_int_equal(kn_world_pairs(world, KN_EVENT_EXIT).count, 0);
        }
    }
}

WORLD_TEST(tiles_and_packed_circles_only_touch_under_any_parent) {
    kn_entity floor = kn_entity_create(world, NULL);
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            float x = 16.0f * (float)column, y = 16.0f * (float)row;
            kn_entity_set_parent(
                world, row < 4 ? make_rect(world, x, y, 16, 16) : make_circle(world, x, y, 8), floor);
        }
    }
    test_random random = { 1 };
    for (int i = 0; i < 300; i++) {
        kn_entity_set_position2(world, floor, random_vec2(&random, 500, i % 2 ? 1000 : 100000));
        kn_entity_set_angle(world, floor, random_between(&random, -4, 4));
        kn_entity_set_scale2(world, floor, i % 3 ? random_vec2(&random, -2, -0.5f) : kn_vec2_one);
        assert_int_equal(count_hits(world), 0);
    }
}

WORLD_TEST(tiles_only_touch_when_their_level_has_scrolled_them_to_the_origin) {
    kn_entity level = kn_entity_create(world, NULL);
    for (int chunk = 0; chunk < 8; chunk++) {
        kn_entity parent = kn_entity_create(
            world, &(kn_entity_def){ .parent = level, .position = { 1024.0f * (float)chunk, 1000 } });
        for (int i = 0; i < 64; i++)
            kn_entity_set_parent(world, make_rect(world, 16.0f * (float)i, 0, 16, 16), parent);
    }
    kn_entity_set_scale2(world, level, (kn_vec2){ 1.1f, 1.1f });
    for (int step = 0; step < 600; step++) {
        float angle = step % 2 ? 0.5f : 0;
        kn_entity_set_angle(world, level, angle);
        kn_entity_set_position2(world, level,
                                kn_vec2_rotate((kn_vec2){ -14.7f * (float)step, -1100 }, angle));
        assert_int_equal(count_hits(world), 0);
    }
}

WORLD_TEST(a_2d_world_position_can_be_set_under_a_parent_with_no_depth) {
    kn_entity parent = kn_entity_create(world, NULL), child = make_circle(world, 0, 0, 1);
    kn_entity_set_parent(world, child, parent);
    kn_entity_set_scale3(world, parent, (kn_vec3){ 2, 2, 0 });
    assert_ok(kn_entity_set_world_position2(world, child, (kn_vec2){ 40, 20 }));
    assert_true(circle_hits(world, 40, 20, 0.1f));
}

WORLD_TEST(flat_and_impossibly_far_colliders_are_out_of_play) {
    make_rect(world, 0, 0, 100, 100);
    kn_entity parent = kn_entity_create(world, NULL), child = make_rect(world, 0, 0, 10, 10);
    kn_entity_set_parent(world, child, parent);
    kn_entity_set_angle(world, parent, 0.3f);
    kn_entity_set_angle(world, child, 0.7f);
    static const kn_vec2 scales[] = { { 0, 1 }, { 1, 0 }, { 0, 0 }, { 1e20f, 1e20f }, { 3e38f, 3e38f } };
    for (int i = 0; i < COUNT_OF(scales); i++) {
        kn_entity_set_scale2(world, parent, kn_vec2_one);
        assert_int_equal(count_hits(world), 1);
        kn_entity_set_scale2(world, parent, scales[i]);
        assert_int_equal(count_hits(world), 0);
        assert_int_equal(kn_world_pairs(world, KN_EVENT_EXIT).items[0].reason, KN_EXIT_PARTED);
    }
}

WORLD_TEST(shapes_in_3d_collide_by_their_xy_part) {
    kn_entity door = make_rect(world, 0, 0, 20, 20);
    kn_entity_set_position3(world, door, (kn_vec3){ 0, 0, 500 });
    kn_entity_set_euler(world, door, (kn_vec3){ 0, kn_radians(60), 0 });
    assert_true(circle_hits(world, 5.9f, 0, 1));
    assert_false(circle_hits(world, 6.1f, 0, 1));
}

static kn_entity random_collider(kn_world *world, test_random *random) {
    kn_vec2 size = random_vec2(random, 2, 30);
    kn_entity entity = random_chance(random, 50) ? make_circle(world, 0, 0, 1) : make_rect(world, 0, 0, 2, 2);
    kn_entity_set_angle(world, entity, random_between(random, -4, 4));
    if (random_chance(random, 40)) size.y = size.x;
    if (random_chance(random, 30)) size.x = -size.x;
    kn_entity_set_scale2(world, entity, size);
    if (random_chance(random, 40)) kn_entity_set_skew(world, entity, random_vec2(random, -0.6f, 0.6f));
    return entity;
}

static oracle_shape shape_of(kn_world *world, kn_entity entity) {
    bool is_round = kn_collider_get(world, entity).shape == KN_SHAPE_CIRCLE;
    return oracle_shape_of(oracle_from_affine(kn_entity_world_matrix2(world, entity)), is_round, 1, 1);
}

static double tolerance_of(const oracle_shape *shape) {
    const oracle_matrix *m = &shape->matrix;
    double x = shape->is_round ? hypot(m->a, m->c) : fabs(m->a) + fabs(m->c),
           y = shape->is_round ? hypot(m->b, m->d) : fabs(m->b) + fabs(m->d);
    return fmax(fabs(m->e) + x, fabs(m->f) + y) * KN_OVERLAP_TOLERANCE;
}

// Closes in on the edge between hit and miss, so that most of the answers are hard ones. Returns their hash.
static uint64_t probe_boundaries(kn_simd simd) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, simd);
    test_random random = { 2 };
    uint64_t hash = 0;
    for (int i = 0; i < 600; i++) {
        assert_ok(kn_world_reset(world));
        kn_entity fixed = random_collider(world, &random), moved = random_collider(world, &random);
        kn_vec2 origin = random_vec2(&random, 0, i % 4 ? 10 : 20000);
        kn_vec2 direction = kn_vec2_rotate((kn_vec2){ 1, 0 }, random_between(&random, -4, 4));
        kn_entity_set_position2(world, fixed, origin);
        float inside = 0, outside = 150;
        for (int halving = 0; halving < 26; halving++) {
            float distance = (inside + outside) / 2;
            kn_entity_set_position2(world, moved, kn_vec2_add(origin, kn_vec2_scale(direction, distance)));
            bool hits = count_hits(world) > 0;
            oracle_shape a = shape_of(world, fixed), b = shape_of(world, moved);
            double depth = oracle_depth(&a, &b) / fmax(tolerance_of(&a), tolerance_of(&b));
            assert_true(hits ? depth > 0.3 : depth < 1.7);
            *(hits ? &inside : &outside) = distance;
            hash = hash * 1099511628211U + hits;
        }
    }
    test_world_close(&fixture);
    return hash;
}

TEST(overlap_begins_at_the_tolerance_and_alike_on_every_simd_path) {
    uint64_t scalar = probe_boundaries(KN_SIMD_SCALAR);
    for (kn_simd simd = KN_SIMD_SSE2; simd <= KN_SIMD_WASM; simd++) {
        if (kn_simd_is_available(simd)) assert_int_equal(probe_boundaries(simd), scalar);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_collider_follows_its_parents),
        WORLD_TEST_ENTRY(a_stretched_circle_collides_as_an_ellipse),
        WORLD_TEST_ENTRY(touching_edges_are_not_an_overlap_and_never_flicker),
        WORLD_TEST_ENTRY(tiles_and_packed_circles_only_touch_under_any_parent),
        WORLD_TEST_ENTRY(tiles_only_touch_when_their_level_has_scrolled_them_to_the_origin),
        WORLD_TEST_ENTRY(a_2d_world_position_can_be_set_under_a_parent_with_no_depth),
        WORLD_TEST_ENTRY(flat_and_impossibly_far_colliders_are_out_of_play),
        WORLD_TEST_ENTRY(shapes_in_3d_collide_by_their_xy_part),
        cmocka_unit_test(overlap_begins_at_the_tolerance_and_alike_on_every_simd_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
