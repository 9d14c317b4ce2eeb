// The quick ways for many entities must give the bits that the plain way for one does, on every SIMD path.
#include "busy.h"
#include "poses.h"

enum {
    COUNT = 300,
    ROUNDS = 12
};

// Two worlds are given the same values: one in bulk, and the other a call at a time.
typedef struct twins {
    kn_world *bulk, *single;
    kn_entity entities[COUNT]; // The handles are the same in both.
    test_random random;
    bool is_3d;
} twins;

static void grow_forest(kn_world *world, twins *it) {
    test_random random = { 5 };
    for (int i = 0; i < COUNT; i++) {
        kn_entity parent = i && random_chance(&random, 70) ? it->entities[random_below(&random, (uint32_t)i)]
                                                           : kn_entity_null;
        bool is_fancy = random_chance(&random, 15), is_deep = it->is_3d && random_chance(&random, 80);
        it->entities[i] =
            is_fancy ? make_random_pose(world, parent, &random, is_deep) : make_point(world, parent, 1, 2);
        if (random_chance(&random, 30))
            kn_entity_set_size2(world, it->entities[i], random_vec2(&random, 1, 9));
        if (random_chance(&random, 10)) kn_entity_set_flipped(world, it->entities[i], (kn_axis)(i % 2), true);
        if (random_chance(&random, 1)) kn_entity_set_scale2(world, it->entities[i], (kn_vec2){ 0, 1 });
    }
}

// In a row, or in any order and with repeats.
static int32_t choose(twins *it, kn_entity *chosen) {
    uint32_t count = random_chance(&it->random, 50) ? COUNT : 1 + random_below(&it->random, COUNT / 2);
    bool is_in_order = random_chance(&it->random, 50);
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = it->entities[is_in_order ? i : random_below(&it->random, COUNT)];
    return (int32_t)count;
}

static void set_in_plane(twins *it) {
    kn_entity chosen[COUNT];
    kn_vec2 positions[COUNT];
    float angles[COUNT];
    int32_t count = choose(it, chosen);
    for (int32_t i = 0; i < count; i++) {
        positions[i] = random_vec2(&it->random, -50, 50);
        angles[i] = random_between(&it->random, -20, 20);
        if (i % 7 == 0) angles[i] = kn_radians(90.0f * (float)(i % 13 - 6));
        if (i % 31 == 30) angles[i] *= 1e12f;
        assert_ok(kn_entity_set_position2(it->single, chosen[i], positions[i]));
        assert_ok(kn_entity_set_angle(it->single, chosen[i], angles[i]));
    }
    assert_ok(kn_entities_set_positions2(it->bulk, chosen, positions, count));
    assert_ok(kn_entities_set_angles(it->bulk, chosen, angles, count));
}

static void set_in_space(twins *it) {
    kn_entity chosen[COUNT];
    kn_vec3 positions[COUNT], scales[COUNT];
    kn_quat rotations[COUNT];
    int32_t count = choose(it, chosen);
    for (int32_t i = 0; i < count; i++) {
        positions[i] = random_vec3(&it->random, -50, 50);
        rotations[i] = i % 17 ? random_rotation(&it->random) : (kn_quat){ 0, 0, 0, (float)(1 + i % 2) };
        scales[i] = random_chance(&it->random, 1) ? kn_vec3_zero : random_scale(&it->random);
        assert_ok(kn_entity_set_transform(it->single, chosen[i],
                                          (kn_transform){ positions[i], rotations[i], scales[i] }));
    }
    assert_ok(kn_entities_set_positions3(it->bulk, chosen, positions, count));
    assert_ok(kn_entities_set_rotations(it->bulk, chosen, rotations, count));
    assert_ok(kn_entities_set_scales3(it->bulk, chosen, scales, count));
}

// Some children come to lie before their parents. A cycle is refused by both.
static void reparent_some(twins *it) {
    for (int i = 0; i < COUNT / 20; i++) {
        kn_entity child = it->entities[random_below(&it->random, COUNT)];
        kn_entity parent = it->entities[random_below(&it->random, COUNT)];
        assert_int_equal(kn_entity_set_parent(it->bulk, child, parent),
                         kn_entity_set_parent(it->single, child, parent));
    }
}

static void compare_twins(kn_simd simd, bool is_3d) {
    test_world fixtures[2];
    twins it = { test_world_open(&fixtures[0], simd), test_world_open(&fixtures[1], KN_SIMD_SCALAR),
                 .is_3d = is_3d };
    grow_forest(it.bulk, &it);
    grow_forest(it.single, &it);
    for (int round = 0; round < ROUNDS; round++) {
        (is_3d && round % 3 ? set_in_space : set_in_plane)(&it);
        reparent_some(&it);
        kn_world_update_matrices(it.bulk);
        for (int i = COUNT - 1; i >= 0; i--) {
            kn_affine3 got = kn_entity_world_matrix3(it.bulk, it.entities[i]),
                       wanted = kn_entity_world_matrix3(it.single, it.entities[i]);
            assert_memory_equal(&got, &wanted, sizeof got);
            assert_pose_is(it.bulk, it.entities[i], read_pose(it.single, it.entities[i]));
        }
    }
    test_world_close(&fixtures[0]);
    test_world_close(&fixtures[1]);
}

TEST(bulk_calls_give_the_bits_that_single_ones_do) {
    for (kn_simd simd = KN_SIMD_SCALAR; simd <= KN_SIMD_WASM; simd++) {
        if (!kn_simd_is_available(simd)) continue;
        compare_twins(simd, false);
        compare_twins(simd, true);
    }
    kn_world_update_matrices(NULL);
}

WORLD_TEST(a_bulk_move_of_parents_reaches_the_colliders_below_them) {
    kn_entity roots[COUNT];
    kn_vec2 positions[COUNT];
    for (int i = 0; i < COUNT; i++) {
        // The child is the older, so it has the lower slot.
        kn_entity child = make_circle(world, 0, 0, 1);
        roots[i] = make_point(world, kn_entity_null, 10 * (float)i, 0);
        assert_ok(kn_entity_set_parent(world, child, roots[i]));
        positions[i] = (kn_vec2){ 10 * (float)(i - i % 2), 0 };
    }
    for (int step = 0; step < 8; step++)
        assert_ok(kn_world_step(world, STEP));
    assert_ok(kn_entities_set_positions2(world, roots, positions, COUNT));
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, COUNT / 2);
}

WORLD_TEST(a_bad_handle_within_a_long_row_is_refused) {
    kn_entity row[COUNT];
    static const float angles[COUNT] = { 1 };
    for (int i = 0; i < COUNT; i++)
        row[i] = make_point(world, kn_entity_null, 0, 0);
    kn_entity_destroy(world, row[40]);
    assert_status(kn_entities_set_angles(world, row, angles, COUNT), KN_ERROR_STALE);
    row[40] = kn_entity_null; // Which is also what the world now has for that slot.
    assert_status(kn_entities_set_angles(world, row, angles, COUNT), KN_ERROR_STALE);
    assert_near(kn_entity_angle(world, row[0]), 0, 0);
}

WORLD_TEST(a_large_flat_world_can_be_restored_over_a_small_deep_one) {
    kn_entity last = kn_entity_null;
    for (int i = 0; i < COUNT; i++)
        last = make_point(world, last, 1, 0);
    kn_snapshot large = kn_snapshot_take(world);
    assert_ok(kn_world_reset(world));
    kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 1 } });
    assert_ok(kn_snapshot_restore(world, large));
    assert_ok(kn_snapshot_retake(world, large));
    assert_ok(
        kn_entity_translate3(world, kn_entity_first_child(world, kn_entity_null), (kn_vec3){ 0, 0, 5 }));
    assert_near3(kn_entity_world_position3(world, last), COUNT, 0, 5, 0);
}

static uint64_t hash_of_busy_game(kn_simd simd) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, simd);
    busy_game game;
    busy_begin(world, &game);
    uint64_t hash = 0;
    for (uint64_t step = 0; step < 300; step++)
        hash = hash * 1099511628211U + busy_step(world, &game, step);
    test_world_close(&fixture);
    return hash;
}

TEST(a_busy_game_goes_the_same_on_every_simd_path) {
    uint64_t scalar = hash_of_busy_game(KN_SIMD_SCALAR);
    for (kn_simd simd = KN_SIMD_SSE2; simd <= KN_SIMD_WASM; simd++) {
        if (kn_simd_is_available(simd)) assert_int_equal(hash_of_busy_game(simd), scalar);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bulk_calls_give_the_bits_that_single_ones_do),
        WORLD_TEST_ENTRY(a_bulk_move_of_parents_reaches_the_colliders_below_them),
        WORLD_TEST_ENTRY(a_bad_handle_within_a_long_row_is_refused),
        WORLD_TEST_ENTRY(a_large_flat_world_can_be_restored_over_a_small_deep_one),
        cmocka_unit_test(a_busy_game_goes_the_same_on_every_simd_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
