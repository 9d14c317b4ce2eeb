// A horde: circles seen from above, which make for the origin among square pillars.
#ifndef KN_BENCH_CROWD_HORDE_H
#define KN_BENCH_CROWD_HORDE_H

#include "crowd.h"

#include <math.h>

#define HORDE_RADIUS 8.0f
#define HORDE_SPEED 60.0f
#define PILLAR_SIDE 16.0f

enum {
    PILLAR_COUNT = 256
};

/// Writes the middle of each.
void horde_pillars(const crowd *movers, kn_vec2 pillars[PILLAR_COUNT]);

static inline kn_vec2 horde_velocity(kn_vec2 at) {
    float distance = sqrtf(at.x * at.x + at.y * at.y);
    float scale = distance > 0 ? -HORDE_SPEED / distance : 0;
    return (kn_vec2){ at.x * scale, at.y * scale };
}

#endif
