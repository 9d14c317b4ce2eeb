// Crowds large enough for tall BVHs and several tiers of the resting must give the pairs that testing all
// against all does. Squares and cubes on whole coordinates leave rounding no say.
#include "test.h"

#include <math.h>

enum {
    COUNT = 1500,
    STEPS = 24
};

typedef struct crowd_def {
    float side;
    uint32_t moving_percent;
    float stride;
    int kinds; ///< Each ignores its own group.
    int layers;
    uint32_t rare_percent; ///< If set, the share of kind 1; the rest are of kind 0.
    bool has_outlier;
    bool is_3d;
    bool is_queried; ///< Between the moves and the step.
} crowd_def;

typedef struct square {
    kn_entity entity;
    kn_vec3 center;
    float half;
    int kind, layer;
} square;

static kn_vec3 whole_between(const crowd_def *def, test_random *random, float low, float high) {
    kn_vec3 v = random_vec3(random, low, high);
    return (kn_vec3){ floorf(v.x), floorf(v.y), def->is_3d ? floorf(v.z) : 0 };
}

static void spawn(kn_world *world, const crowd_def *def, test_random *random, const kn_entity *layers,
                  square *it) {
    it->center = whole_between(def, random, 0, def->side);
    it->half = (float)(random_chance(random, 1) ? 60 : 1 + random_below(random, 8));
    it->kind = def->kinds ? (int)random_below(random, (uint32_t)def->kinds) : -1;
    if (def->rare_percent) it->kind = random_chance(random, def->rare_percent);
    it->layer = (int)random_below(random, (uint32_t)def->layers);
    it->entity =
        kn_entity_create(world, &(kn_entity_def){ .parent = layers[it->layer],
                                                  .position = { it->center.x, it->center.y, it->center.z } });
    uint64_t group = it->kind < 0 ? 0 : KN_GROUP(it->kind);
    float side = 2 * it->half;
    assert_ok(kn_collider_add(world, it->entity,
                              &(kn_collider_def){ def->is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                                                  { side, side, def->is_3d ? side : 0 },
                                                  .groups = group,
                                                  .ignores = group }));
}

static bool overlap(const square *a, const square *b) {
    float reach = a->half + b->half;
    return fabsf(a->center.x - b->center.x) < reach && fabsf(a->center.y - b->center.y) < reach &&
           fabsf(a->center.z - b->center.z) < reach && a->layer == b->layer &&
           (a->kind < 0 || a->kind != b->kind);
}

// A few go through a tail one by one, and many have it sorted.
static void check_queries(kn_world *world, test_random *random, const square *squares) {
    for (uint32_t left = random_chance(random, 50) ? 2 : 40; left; left--) {
        const square *asker = &squares[random_below(random, COUNT)];
        int32_t wanted = 0;
        for (const square *other = squares; other < squares + COUNT; other++)
            wanted += other != asker && overlap(asker, other);
        assert_int_equal(kn_query_entity(world, asker->entity, NULL, 0), wanted);
    }
}

static int32_t check_hits(kn_world *world, const square *squares) {
    int32_t wanted = 0;
    for (int a = 0; a < COUNT; a++) {
        kn_entity_set_user(world, squares[a].entity, (uint64_t)a);
        for (int b = 0; b < a; b++)
            wanted += overlap(&squares[a], &squares[b]);
    }
    kn_pair_array hits = kn_world_pairs(world, KN_EVENT_HIT);
    assert_int_equal(hits.count, wanted);
    for (int32_t i = 0; i < hits.count; i++) {
        const kn_pair *hit = &hits.items[i];
        assert_true(hit->a_id < hit->b_id && overlap(&squares[hit->a_user], &squares[hit->b_user]));
        if (i)
            assert_true(hit[-1].a_id < hit->a_id || (hit[-1].a_id == hit->a_id && hit[-1].b_id < hit->b_id));
    }
    return wanted;
}

static void stir(kn_world *world, const crowd_def *def, test_random *random, const kn_entity *layers,
                 square *squares) {
    for (square *it = squares + 1; it < squares + COUNT; it++) {
        if (!random_chance(random, def->moving_percent)) continue;
        it->center = kn_vec3_add(it->center, whole_between(def, random, -def->stride, def->stride + 1));
        kn_entity_set_position3(world, it->entity, it->center);
    }
    // Only now and then, since a newcomer forces a sort where there would have been a refit.
    if (random_chance(random, 70)) return;
    square *replaced = &squares[1 + random_below(random, COUNT - 1)];
    kn_entity_destroy(world, replaced->entity);
    spawn(world, def, random, layers, replaced);
}

static void run_crowd(kn_simd simd, const crowd_def *def) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, simd);
    test_random random = { simd };
    kn_entity layers[150];
    square squares[COUNT];
    for (int i = 0; i < def->layers; i++)
        layers[i] = kn_entity_create(world, &(kn_entity_def){ .collision_layer = true });
    for (int i = 0; i < COUNT; i++)
        spawn(world, def, &random, layers, &squares[i]);
    while (def->rare_percent && !squares[0].kind) {
        kn_entity_destroy(world, squares[0].entity);
        spawn(world, def, &random, layers, &squares[0]);
    }
    if (def->has_outlier) squares[0].center.x = 1e7f;
    kn_entity_set_position3(world, squares[0].entity, squares[0].center);

    int32_t open_pairs = 0;
    for (int step = 0; step < STEPS; step++) {
        stir(world, def, &random, layers, squares);
        if (def->is_queried) check_queries(world, &random, squares);
        assert_ok(kn_world_step(world, STEP));
        open_pairs +=
            kn_world_pairs(world, KN_EVENT_ENTER).count - kn_world_pairs(world, KN_EVENT_EXIT).count;
        assert_int_equal(check_hits(world, squares), open_pairs);
        assert_true(open_pairs > 100);
    }
    test_world_close(&fixture);
}

static void run_on_every_path(crowd_def def) {
    for (kn_simd simd = KN_SIMD_SCALAR; simd <= KN_SIMD_WASM; simd++) {
        if (kn_simd_is_available(simd)) run_crowd(simd, &def);
    }
}

TEST(everything_drifts) {
    run_on_every_path((crowd_def){ .side = 1000, .moving_percent = 100, .stride = 2, .layers = 1 });
}

TEST(everything_jumps) {
    run_on_every_path((crowd_def){ .side = 500, .moving_percent = 100, .stride = 100, .layers = 1 });
}

TEST(a_few_move_among_the_resting) {
    run_on_every_path((crowd_def){ .side = 600, .moving_percent = 3, .stride = 10, .layers = 1 });
}

TEST(one_is_far_from_the_rest) {
    run_on_every_path(
        (crowd_def){ .side = 600, .moving_percent = 30, .stride = 3, .layers = 1, .has_outlier = true });
}

TEST(there_are_more_filters_than_buckets) {
    run_on_every_path(
        (crowd_def){ .side = 600, .moving_percent = 20, .stride = 5, .kinds = 20, .layers = 1 });
}

TEST(cubes_drift_and_rest) {
    run_on_every_path((crowd_def){
        .side = 150, .moving_percent = 40, .stride = 3, .layers = 1, .is_3d = true, .is_queried = true });
}

TEST(many_meet_only_a_few) {
    run_on_every_path(
        (crowd_def){ .side = 300, .moving_percent = 100, .stride = 9, .layers = 1, .rare_percent = 5 });
}

TEST(many_cubes_meet_only_a_few) {
    run_on_every_path((crowd_def){
        .side = 100, .moving_percent = 100, .stride = 5, .layers = 1, .rare_percent = 5, .is_3d = true });
}

TEST(the_few_are_more_than_a_sieve_holds) {
    run_on_every_path(
        (crowd_def){ .side = 700, .moving_percent = 100, .stride = 5, .layers = 1, .rare_percent = 19 });
}

TEST(one_of_the_few_is_far_from_the_rest) {
    run_on_every_path((crowd_def){ .side = 300,
                                   .moving_percent = 100,
                                   .stride = 5,
                                   .layers = 1,
                                   .rare_percent = 5,
                                   .has_outlier = true });
}

TEST(the_many_are_queried_and_some_of_both_rest) {
    run_on_every_path((crowd_def){
        .side = 300, .moving_percent = 35, .stride = 9, .layers = 1, .rare_percent = 5, .is_queried = true });
}

TEST(layers_share_one_spot) {
    run_on_every_path((crowd_def){ .side = 1, .moving_percent = 10, .stride = 4, .kinds = 3, .layers = 150 });
}

WORLD_TEST(hundreds_on_one_spot_all_meet) {
    for (int i = 0; i < 400; i++)
        make_circle(world, 5, 5, 1);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 400 * 399 / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_drifts),
        cmocka_unit_test(everything_jumps),
        cmocka_unit_test(a_few_move_among_the_resting),
        cmocka_unit_test(one_is_far_from_the_rest),
        cmocka_unit_test(there_are_more_filters_than_buckets),
        cmocka_unit_test(cubes_drift_and_rest),
        cmocka_unit_test(many_meet_only_a_few),
        cmocka_unit_test(many_cubes_meet_only_a_few),
        cmocka_unit_test(the_few_are_more_than_a_sieve_holds),
        cmocka_unit_test(one_of_the_few_is_far_from_the_rest),
        cmocka_unit_test(the_many_are_queried_and_some_of_both_rest),
        cmocka_unit_test(layers_share_one_spot),
        WORLD_TEST_ENTRY(hundreds_on_one_spot_all_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
