#include "workloads.h"

#include <string.h>

// Past this many times its baseline, a workload has fallen off a cliff.
#define CLIFF 3

#define CHIPMUNK_TREE(frames) .driver = &chipmunk_engine, .settings.padding_frames = (frames)
#define CHIPMUNK_HASH(cell) .driver = &chipmunk_engine, .settings.hash_cell = (cell)
#define BOX2D(units) .driver = &box2d_engine, .settings.units_a_metre = (units)
#define FOREST(how)                                                                                          \
    .count = 100000, .change = (how), .driver = &kaname_tree_engine, .peers[0].driver = &entt_engine
#define CROWD(maker, size, ours)                                                                             \
    .make_crowd = (maker), .count = (size), .driver = &(ours), .rounds = 5, .warm_up = 30, .frames = 180

// Cells of 32 beat those of 16. The tree is as quick for a horde, but lets it twice as deep into the pillars.
// Remembered contacts keep a horde further apart at no cost, while runners do without them.
#define CHIPMUNK_HORDE .driver = &chipmunk_horde_engine, .settings = { .hash_cell = 32, .persistence = 3 }
#define CHIPMUNK_RUNNERS .driver = &chipmunk_runners_engine, .settings = { .hash_cell = 32, .persistence = 1 }

// A table reads better than one field a line.
// clang-format off
const workload workloads[] = {
    { "swarm-100", swarm_plain, 100, .rounds = 9, .frames = 2000, .target = 1,
      .peers = { { CHIPMUNK_HASH(32) }, { BOX2D(64) } } },
    { "swarm-1k", swarm_plain, 1000, .rounds = 9, .target = 6,
      .peers = { { CHIPMUNK_HASH(32) }, { BOX2D(64) } } },
    { "swarm-10k", swarm_plain, 10000, .rounds = 5, .target = 8,
      .peers = { { CHIPMUNK_HASH(32) }, { BOX2D(48), .rounds = 3 } } },
    { "swarm-100k", swarm_plain, 100000, .rounds = 3, .target = 15,
      .peers = { { CHIPMUNK_TREE(4), .frames = 20 }, { BOX2D(48), .frames = 10, .rounds = 1 } } },
    { "bullets", swarm_bullets, 20000, .rounds = 5, .target = 15,
      .peers = { { CHIPMUNK_HASH(12) }, { BOX2D(32), .frames = 40, .rounds = 1 } } },
    { "level", swarm_level, 100000, .rounds = 5, .target = 5,
      .peers = { { CHIPMUNK_TREE(8) }, { BOX2D(64), .rounds = 3 } } },
    { "mixed", swarm_mixed, 10000, .rounds = 3, .target = 15,
      .peers = { { CHIPMUNK_TREE(16) }, { BOX2D(128) } } },
    { "teapot", swarm_teapot, 10000, .rounds = 5, .target = 25,
      .peers = { { CHIPMUNK_HASH(24) }, { BOX2D(16), .rounds = 1 } } },
    { "swarm-3d", swarm_3d, 10000, .rounds = 3, .target = 10,
      .peers = { { .driver = &fcl_engine }, { .driver = &bullet_engine } } },

    { "tree-all", FOREST(CHANGE_ALL_POSITIONS), .rounds = 5, .target = 1.5 },
    { "tree-handles", FOREST(CHANGE_ALL_TRANSFORMS), .rounds = 5, .target = 1.3 },
    { "tree-some", FOREST(CHANGE_SOME_TRANSFORMS), .rounds = 9, .target = 1.1 },
    { "tree-reparent", FOREST(CHANGE_SOME_PARENTS), .rounds = 9, .target = 1.3 },
    { "tree-churn", FOREST(CHANGE_ALL_NODES), .rounds = 3, .target = 2 },

    { "horde", CROWD(crowd_horde, 5000, kaname_horde_engine), .target = 1, .peers = { { CHIPMUNK_HORDE } } },
    { "horde-soft", CROWD(crowd_soft_horde, 5000, kaname_horde_engine), .target = 2,
      .peers = { { CHIPMUNK_HORDE } } },
    { "runners", CROWD(crowd_runners, 5000, kaname_runners_engine), .target = 2,
      .peers = { { CHIPMUNK_RUNNERS } } },
    { "walkers", CROWD(crowd_walkers, 400, kaname_walkers_engine), .target = 6,
      .peers = { { .driver = &bullet_walkers_engine } } },

    { "listeners", swarm_plain, 10000, .driver = &kaname_listening_engine, .rounds = 5,
      .baseline = "swarm-10k", .limit = CLIFF, .has_baseline_events = true },
    { "nested", swarm_plain, 10000, .driver = &kaname_nested_engine, .rounds = 5,
      .baseline = "swarm-10k", .limit = CLIFF, .has_baseline_events = true },
    { "shapes", swarm_assorted, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "ellipses", swarm_ellipses, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "capsules", swarm_capsules, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "polygons", swarm_polygons, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "stars", swarm_stars, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "swept", swarm_swept_bullets, 20000, .rounds = 5, .baseline = "bullets", .limit = CLIFF },
    { "tiles", swarm_tiled_level, 100000, .rounds = 5, .baseline = "level", .limit = CLIFF },
    { "few-move-1k", swarm_few_move, 1000, .rounds = 5, .is_only_a_baseline = true },
    { "few-move", swarm_few_move, 100000, .rounds = 5, .baseline = "few-move-1k", .limit = CLIFF },
    { "layers", swarm_layers, 10000, .rounds = 5, .baseline = "swarm-10k", .limit = CLIFF },
    { "outlier", swarm_outlier, 10000, .rounds = 5,
      .baseline = "swarm-10k", .limit = CLIFF, .has_baseline_events = true },
    { "pile-500", swarm_pile, 500, .rounds = 3, .warm_up = 5, .frames = 10, .is_only_a_baseline = true },
    { "pile", swarm_pile, 2000, .rounds = 3, .warm_up = 5, .frames = 10,
      .baseline = "pile-500", .limit = CLIFF, .is_per_pair = true },
    { "swarm-1m", swarm_plain, 1000000, .rounds = 3, .warm_up = 8, .frames = 32,
      .baseline = "swarm-100k", .limit = 15 },
    { "horde-moves", CROWD(crowd_horde, 5000, kaname_horde_moves_engine),
      .baseline = "horde", .limit = CLIFF, .has_baseline_events = true },
    { "runners-steer", CROWD(crowd_runners, 5000, kaname_runners_velocity_engine),
      .baseline = "runners", .limit = CLIFF, .has_baseline_events = true },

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
