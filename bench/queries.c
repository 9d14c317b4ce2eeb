// How queries scale. kaname is its own peer here: the same work among few colliders and among many.
#include "engine_kaname.h"
#include "support.h"
#include "workloads.h"

#include <kaname/kaname.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    FEW = 1000,
    MANY = 100000,
    QUERIES = 50000,
    QUERIES_A_STEP = 1000,
    ROUNDS = 5
};

#define RAY_LENGTH 400.0f

typedef struct query_scene {
    swarm shapes;
    kaname_swarm *colliders;
    uint64_t seed;
} query_scene;

// Returns how much it found.
typedef int query_work(query_scene *it);

static int cast_a_ray(query_scene *it) {
    kn_vec2 from = uniform2(&it->seed, 0, it->shapes.side), way = uniform2(&it->seed, -1, 1);
    kn_hit2 hit;
    return kn_cast_ray2(it->colliders->world, from, kn_vec2_scale(kn_vec2_normalize(way), RAY_LENGTH), NULL,
                        &hit);
}

static int move_one_and_query(query_scene *it) {
    int i = (int)uniform(&it->seed, 0, (float)it->shapes.count - 1);
    kn_vec2 *position = &it->shapes.positions[i];
    *position = kn_vec2_add(*position, uniform2(&it->seed, -2, 2));
    kn_entity_set_position2(it->colliders->world, it->colliders->entities[i], *position);
    kn_vec2 reach = { 16, 16 };
    return kn_query_bounds2(it->colliders->world,
                            (kn_bounds2){ kn_vec2_sub(*position, reach), kn_vec2_add(*position, reach) },
                            NULL, NULL, 0);
}

static query_scene open_scene(int count) {
    query_scene it = { .shapes = swarm_plain(count), .seed = 2 };
    it.colliders = kaname_swarm_create(&it.shapes, NULL);
    for (int step = 0; step < 10; step++)
        kn_world_step(it.colliders->world, 0);
    return it;
}

// Microseconds a query. The steps between them are not timed.
static double time_queries(query_scene *it, query_work *work) {
    double total_ms = 0;
    long found = 0;
    for (int done = 0; done < QUERIES; done += QUERIES_A_STEP) {
        double start = thread_ms();
        for (int i = 0; i < QUERIES_A_STEP; i++)
            found += work(it);
        total_ms += thread_ms() - start;
        kn_world_step(it->colliders->world, 0);
    }
    if (found > QUERIES / 2) return total_ms * 1000 / (double)QUERIES;
    fputs("the queries found too little to mean anything\n", stderr);
    exit(EXIT_FAILURE);
}

static void compare_sizes(const char *name, query_work *work, bool as_json) {
    query_scene scenes[] = { open_scene(FEW), open_scene(MANY) };
    double times[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int size = 0; size < 2; size++)
            times[size][round] = time_queries(&scenes[size], work);
    }
    for (int size = 0; size < 2; size++) {
        kaname_swarm_destroy(scenes[size].colliders);
        swarm_destroy(&scenes[size].shapes);
    }
    double few = median_of(times[0], ROUNDS), many = median_of(times[1], ROUNDS);
    if (as_json) {
        printf("{\"workload\": \"%s\", \"peer\": \"kaname-1k\", \"peer_ms\": %.6f, \"kaname_ms\": %.6f}\n",
               name, few / 1000, many / 1000);
    } else {
        printf("%-13s among 1,000 %.2f us  among 100,000 %.2f us  %.1f times the cost\n", name, few, many,
               many / few);
    }
}

void bench_rays(const char *name, const options *chosen) {
    compare_sizes(name, cast_a_ray, chosen->as_json);
}

void bench_moves_and_queries(const char *name, const options *chosen) {
    compare_sizes(name, move_one_and_query, chosen->as_json);
}
