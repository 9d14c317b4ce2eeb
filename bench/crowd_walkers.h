// Walkers: upright capsules that wander through each other over a rough mesh. Y is up; the unit is the metre.
#ifndef KN_BENCH_CROWD_WALKERS_H
#define KN_BENCH_CROWD_WALKERS_H

#include "crowd.h"

#define WALKER_RADIUS 0.3f
#define WALKER_HEIGHT 1.8f
#define WALKER_STEP 0.3f
#define WALKER_GRAVITY 9.8f

enum {
    GROUND_CELLS = 100,
    GROUND_POINTS = (GROUND_CELLS + 1) * (GROUND_CELLS + 1),
    GROUND_TRIANGLES = 2 * GROUND_CELLS * GROUND_CELLS
};

typedef struct ground_mesh {
    kn_vec3 points[GROUND_POINTS];
    uint32_t triangles[3 * GROUND_TRIANGLES];
} ground_mesh;

void walkers_ground(const crowd *movers, ground_mesh *mesh);

/// Called in each frame. Now and then it gives the walker a new heading, writes `facing`, and returns true.
bool walker_turns(character *it, kn_quat *facing);

#endif
