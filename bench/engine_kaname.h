// A swarm in a kaname world, for the benchmarks that do more with it than step.
#ifndef KN_BENCH_ENGINE_KANAME_H
#define KN_BENCH_ENGINE_KANAME_H

#include "engine.h"

#include <kaname/world.h>

typedef struct kaname_swarm {
    kn_world *world;
    kn_entity *entities; ///< What takes each shape's pose.
    event_counts heard;
} kaname_swarm;

/// A null allocator means the default.
kaname_swarm *kaname_swarm_create(const swarm *shapes, const kn_allocator *allocator);
event_counts kaname_swarm_run_frame(kaname_swarm *state, const swarm *shapes);
void kaname_swarm_destroy(kaname_swarm *state);

#endif
