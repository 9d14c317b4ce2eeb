#include "workloads.h"

#include <string.h>

// Past this many times its baseline, a workload has fallen off a cliff.
#define CLIFF 3

// A table reads better than one field a line.
// clang-format off
const workload workloads[] = {
    { "swarm-100", swarm_plain, 100, .rounds = 9, .frames = 2000, .target = 1,
      .peers = { { &chipmunk_engine, .settings.padding_frames = 4 } } },
    { "swarm-1k", swarm_plain, 1000, .rounds = 9, .target = 6,
      .peers = { { &chipmunk_engine, .settings.padding_frames = 4 } } },
    { "swarm-10k", swarm_plain, 10000, .rounds = 5, .target = 8,
      .peers = { { &chipmunk_engine, .settings.padding_frames = 4 } } },
    { "swarm-100k", swarm_plain, 100000, .rounds = 3, .target = 15,
      .peers = { { &chipmunk_engine, .settings.padding_frames = 4, .frames = 30 } } },
    { "bullets", swarm_bullets, 20000, .rounds = 3, .target = 15,
      .peers = { { &chipmunk_engine, .settings.hash_cell = 8 } } },
    { "level", swarm_level, 100000, .rounds = 5, .target = 5,
      .peers = { { &chipmunk_engine, .settings.padding_frames = 8 } } },
    { "mixed", swarm_mixed, 10000, .rounds = 3, .target = 15,
      .peers = { { &chipmunk_engine, .settings.padding_frames = 16 } } },
    { "teapot", swarm_teapot, 10000, .rounds = 3, .target = 25,
      .peers = { { &chipmunk_engine, .settings.hash_cell = 8 } } },
    { "swarm-3d", swarm_3d, 10000, .rounds = 3, .target = 10 },

    { "tree-all", NULL, 100000, CHANGE_ALL_POSITIONS, &kaname_tree_engine, .rounds = 5, .target = 1.5 },
    { "tree-handles", NULL, 100000, CHANGE_ALL_TRANSFORMS, &kaname_tree_engine, .rounds = 5, .target = 1.3 },
    { "tree-some", NULL, 100000, CHANGE_SOME_TRANSFORMS, &kaname_tree_engine, .rounds = 9, .target = 1.1 },
    { "tree-reparent", NULL, 100000, CHANGE_SOME_PARENTS, &kaname_tree_engine, .rounds = 9, .target = 1.3 },
    { "tree-churn", NULL, 100000, CHANGE_ALL_NODES, &kaname_tree_engine, .rounds = 3, .target = 2 },

    { "listeners", swarm_plain, 10000, .driver = &kaname_listening_engine, .rounds = 5,
      .baseline = "swarm-10k", .limit = CLIFF, .has_baseline_events = true },
    { "nested", swarm_plain, 10000, .driver = &kaname_nested_engine, .rounds = 5,
      .baseline = "swarm-10k", .limit = CLIFF, .has_baseline_events = true },
    { "shapes", swarm_assorted, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "ellipses", swarm_ellipses, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "capsules", swarm_capsules, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "polygons", swarm_polygons, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "few-move-1k", swarm_few_move, 1000, .rounds = 5, .is_only_a_baseline = true },
    { "few-move", swarm_few_move, 100000, .rounds = 5, .baseline = "few-move-1k", .limit = CLIFF },
    { "layers", swarm_layers, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "outlier", swarm_outlier, 10000, .rounds = 5,
      .baseline = "swarm-10k", .limit = CLIFF, .has_baseline_events = true },
    { "pile-500", swarm_pile, 500, .rounds = 3, .warm_up = 5, .frames = 10, .is_only_a_baseline = true },
    { "pile", swarm_pile, 2000, .rounds = 3, .warm_up = 5, .frames = 10,
      .baseline = "pile-500", .limit = CLIFF, .is_per_pair = true },
    { "swarm-1m", swarm_plain, 1000000, .rounds = 3, .warm_up = 8, .frames = 16,
      .baseline = "swarm-100k", .limit = 15 },

    { "memory", .run_alone = bench_memory },
    { "rays", .run_alone = bench_rays },
    { "move-query", .run_alone = bench_moves_and_queries },
    { "sprites", .run_alone = bench_sprites },
    { "tile-map", .run_alone = bench_tile_maps },
    { "snapshot", .run_alone = bench_snapshots },
    { "load", .run_alone = bench_files },
    { .name = NULL },
};
// clang-format on

const workload *find_workload(const char *name) {
    for (const workload *load = workloads; load->name; load++) {
        if (strcmp(load->name, name) == 0) return load;
    }
    return NULL;
}

bool is_peer_chosen(const options *chosen, const char *name) {
    return !chosen->peer || strcmp(chosen->peer, name) == 0;
}

const char *verdict(bool is_met) {
    return is_met ? "met" : "MISSED";
}
