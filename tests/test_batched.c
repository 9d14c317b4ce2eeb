// A step settles most pairs with batched tests in single precision, and kn_entities_overlap with exact ones.
// They must agree however near the shapes are to touching, and alike on every SIMD path.
#include "specimens.h"

#include <math.h>

enum {
    MOST_CORNERS = 60,
    HALVINGS = 24
};

// Kinds that the specimens lack.
static void give_many_corners(kn_world *world, kn_entity entity, test_random *random) {
    kn_vec2 corners[MOST_CORNERS], radii = random_vec2(random, 1, 4);
    int32_t count = 7 + (int32_t)random_below(random, MOST_CORNERS - 6);
    for (int32_t i = 0; i < count; i++)
        corners[i] = kn_vec2_mul(kn_vec2_polar(1, 2 * KN_PI * (float)i / (float)count), radii);
    assert_ok(kn_collider_set(
        world, entity, &(kn_collider_def){ KN_SHAPE_POLYGON, .points2 = corners, .point_count = count }));
}

static void give_plain_list(kn_world *world, kn_entity entity, test_random *random, bool is_3d) {
    kn_vec3 size = random_vec3(random, 1, 4), offset = random_vec3(random, -3, 3);
    if (!is_3d) size.z = offset.z = 0;
    const kn_shape shapes[] = {
        { is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT, .size = { size.x, size.y, size.z } },
        { is_3d ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE, .radius = size.x,
          .offset = { offset.x, offset.y, offset.z } },
    };
    assert_ok(kn_entity_set_size2(world, entity, random_vec2(random, 0, 3)));
    assert_ok(kn_collider_set(world, entity, &(kn_collider_def){ .shapes = shapes, .shape_count = 2 }));
}

// Mostly of tiles that one rectangle fills, which are tested as bodies.
static void give_grid(kn_world *world, kn_entity entity, test_random *random) {
    kn_vec2 size = random_vec2(random, 0.3f, 3);
    const kn_shape shapes[] = { { KN_SHAPE_RECT, .size = { 0 } },
                                { KN_SHAPE_RECT, .size = { size.x, size.y } },
                                { KN_SHAPE_RECT, .size = { size.x / 2, size.y } },
                                { KN_SHAPE_CIRCLE, .radius = size.x } };
    const kn_tile_kind kinds[] = {
        { shapes, 1 }, { shapes + 1, 1 }, { NULL, 0 }, { shapes + 2, 1 }, { shapes + 3, 1 }
    };
    int32_t kind_count = random_chance(random, 70) ? 3 : COUNT_OF(kinds);
    uint32_t tiles[6 * 5];
    for (int i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] =
            random_below(random, (uint32_t)kind_count + 1) | random_below(random, 8) * KN_TILE_FLIP_DIAGONAL;
    assert_ok(
        kn_collider_set(world, entity,
                        &(kn_collider_def){ .grid = &(kn_tile_grid){ 6, 5, size, kinds, kind_count, tiles },
                                            .offset = { -3 * size.x, -2 * size.y } }));
}

static void give_star(kn_world *world, kn_entity entity, test_random *random) {
    kn_vec2 corners[10];
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i] = kn_vec2_polar(random_between(random, 1, i % 2 ? 2 : 5), KN_PI * (float)i / 5);
    assert_ok(kn_collider_set(
        world, entity,
        &(kn_collider_def){ KN_SHAPE_POLYGON, .points2 = corners, .point_count = COUNT_OF(corners) }));
}

static kn_entity spawn_any(kn_world *world, sampler *from, kn_affine3 matrix) {
    specimen made;
    bool is_plain = random_chance(&from->random, 50);
    specimen_kind plain =
        (specimen_kind)((from->is_3d ? SPECIMEN_BOX : SPECIMEN_RECT) + random_below(&from->random, 2));
    specimen_make(&made, is_plain ? plain : sample_single_kind(from), from);
    specimen_spawn(&made, world, matrix);
    if (random_chance(&from->random, 10)) give_plain_list(world, made.entity, &from->random, from->is_3d);
    if (!from->is_3d && random_chance(&from->random, 10))
        give_many_corners(world, made.entity, &from->random);
    if (!from->is_3d && random_chance(&from->random, 10)) give_star(world, made.entity, &from->random);
    if (!from->is_3d && random_chance(&from->random, 15)) give_grid(world, made.entity, &from->random);
    return made.entity;
}

// Edges that are all but parallel are the hard case for boxes.
static kn_affine3 nearly_the_same(kn_affine3 matrix, sampler *from) {
    kn_vec3 axis = from->is_3d ? random_vec3(&from->random, -1, 1) : (kn_vec3){ 0, 0, 1 };
    kn_quat turn = kn_quat_from_axis_angle(axis, powf(10, random_between(&from->random, -8, -1)));
    return (kn_affine3){ kn_vec3_rotate(matrix.x, turn), kn_vec3_rotate(matrix.y, turn),
                         kn_vec3_rotate(matrix.z, turn), matrix.origin };
}

// Closes in on the edge between hit and miss, through every width of doubt. Returns how many answers were
// hits.
static int close_in(kn_world *world, sampler *from, uint64_t *hash) {
    kn_affine3 matrix = sample_matrix(from, 4);
    kn_entity fixed = spawn_any(world, from, matrix);
    kn_affine3 other =
        random_chance(&from->random, 30) ? nearly_the_same(matrix, from) : sample_matrix(from, 4);
    other.origin = matrix.origin;
    kn_entity moved = spawn_any(world, from, other);
    kn_vec3 start = kn_entity_position3(world, moved), way = sample_vector(from, 40);
    int hit_count = 0;
    float inside = 0, outside = 1;
    for (int halving = 0; halving < HALVINGS; halving++) {
        float fraction = (inside + outside) / 2;
        assert_ok(kn_entity_set_position3(world, moved, kn_vec3_add(start, kn_vec3_scale(way, fraction))));
        assert_ok(kn_world_step(world, STEP));
        bool hits = kn_world_pairs(world, KN_EVENT_HIT).count > 0;
        assert_int_equal(hits, kn_entities_overlap(world, fixed, moved));
        *(hits ? &inside : &outside) = fraction;
        *hash = *hash * 1099511628211U + hits;
        hit_count += hits;
    }
    kn_entity_destroy(world, fixed);
    kn_entity_destroy(world, moved);
    return hit_count;
}

// Here the lanes of a batch hold different pairs.
static void check_heap(kn_world *world, sampler *from, uint64_t *hash) {
    kn_entity heap[60];
    for (int i = 0; i < COUNT_OF(heap); i++)
        heap[i] = spawn_any(world, from, sample_matrix(from, 12));
    assert_ok(kn_world_step(world, STEP));
    kn_pair_array hits = kn_world_pairs(world, KN_EVENT_HIT);
    int32_t found = 0;
    for (int a = 0; a < COUNT_OF(heap); a++) {
        for (int b = a + 1; b < COUNT_OF(heap); b++) {
            if (!kn_entities_overlap(world, heap[a], heap[b])) continue;
            assert_true(found < hits.count);
            assert_same_entity(hits.items[found].a, heap[a]);
            assert_same_entity(hits.items[found++].b, heap[b]);
        }
    }
    assert_int_equal(found, hits.count);
    assert_true(found > 10);
    *hash = *hash * 1099511628211U + (uint64_t)found;
    assert_ok(kn_world_reset(world));
}

static uint64_t hash_of_answers(kn_simd simd, bool is_3d) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, simd);
    uint64_t hash = 0;
    int cases = case_count(500), hit_count = 0;
    for (int number = 0; number < cases; number++) {
        sampler from = sampler_for_case(7, number, is_3d);
        hit_count += close_in(world, &from, &hash);
        if (number % 49 == 0) check_heap(world, &from, &hash);
    }
    assert_in_range(hit_count, cases * HALVINGS / 5, cases * HALVINGS * 4 / 5);
    test_world_close(&fixture);
    return hash;
}

static void check_every_path(bool is_3d) {
    uint64_t scalar = hash_of_answers(KN_SIMD_SCALAR, is_3d);
    for (kn_simd simd = KN_SIMD_SSE2; simd <= KN_SIMD_WASM; simd++) {
        if (kn_simd_is_available(simd)) assert_int_equal(hash_of_answers(simd, is_3d), scalar);
    }
}

TEST(steps_agree_with_the_exact_test_in_2d) {
    check_every_path(false);
}

TEST(steps_agree_with_the_exact_test_in_3d) {
    check_every_path(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_agree_with_the_exact_test_in_2d),
        cmocka_unit_test(steps_agree_with_the_exact_test_in_3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
