// What a snapshot and a restore cost, beside a step of the same world.
#include "engine_kaname.h"
#include "support.h"
#include "workloads.h"

#include <kaname/kaname.h>

#include <stdio.h>

enum {
    SHAPES = 10000,
    RING = 8,
    FRAMES = 100,
    ROUNDS = 5
};

void bench_snapshots(const char *name, const options *chosen) {
    swarm shapes = swarm_plain(SHAPES);
    kaname_swarm *colliders = kaname_swarm_create(&shapes, NULL);
    kn_snapshot ring[RING];
    for (int i = 0; i < RING; i++)
        ring[i] = kn_snapshot_take(colliders->world);

    // The steps are timed in frames of their own, so that copying does not slow them by emptying the cache.
    double steps[ROUNDS] = { 0 }, takes[ROUNDS] = { 0 }, restores[ROUNDS] = { 0 };
    for (int round = -1; round < ROUNDS; round++) {
        for (int frame = 0; frame < 2 * FRAMES; frame++) {
            swarm_advance(&shapes);
            double start = thread_ms();
            kaname_swarm_run_frame(colliders, &shapes);
            double stepped = thread_ms();
            if (round >= 0 && frame < FRAMES) steps[round] += (stepped - start) / (double)FRAMES;
            if (frame < FRAMES) continue;
            kn_snapshot_retake(colliders->world, ring[frame % RING]);
            double taken = thread_ms();
            kn_snapshot_restore(colliders->world, ring[(frame + 1) % RING]);
            double restored = thread_ms();
            kn_snapshot_restore(colliders->world, ring[frame % RING]);
            if (round < 0) continue;
            takes[round] += (taken - stepped) / (double)FRAMES;
            restores[round] += (restored - taken) / (double)FRAMES;
        }
    }
    double step = median_of(steps, ROUNDS), take = median_of(takes, ROUNDS),
           restore = median_of(restores, ROUNDS);
    double megabytes = (double)kn_snapshot_size(colliders->world, ring[0]) / 1e6;
    if (chosen->as_json) {
        printf("{\"workload\": \"%s\", \"peer\": \"kaname-step\", \"peer_ms\": %.4f, \"kaname_ms\": %.4f, "
               "\"restore_ms\": %.4f, \"megabytes\": %.2f}\n",
               name, step, take, restore, megabytes);
    } else {
        printf(
            "%-13s a step %.3f ms  a snapshot %.3f ms, %.1f steps  a restore %.3f ms, %.1f steps  %.1f MB\n",
            name, step, take, take / step, restore, restore / step, megabytes);
    }
    kaname_swarm_destroy(colliders);
    swarm_destroy(&shapes);
}
