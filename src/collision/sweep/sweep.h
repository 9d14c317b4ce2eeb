// Continuous collision: whether, and when, two colliders touched during the step. At least one is swept.
#ifndef KN_COLLISION_SWEEP_SWEEP_H
#define KN_COLLISION_SWEEP_SWEEP_H

#include "collision/shape/tile_transform.h"
#include "world/world.h"

#include <kaname/event.h>

typedef struct kn_sweep {
    kn_impact impact;
    uint32_t pair; ///< The index in the pair table, once assigned.
    bool passes_through;
    bool is_cut; ///< A side was teleported after the enter, so the overlap may be over already.
} kn_sweep;

/// Two colliders in the broad phase, with their proxies.
typedef struct kn_sweep_sides {
    uint32_t slots[2];
    const float *proxies[2];
    uint32_t dims;
} kn_sweep_sides;

/// A conservative test. False only if the colliders did not touch during the step, and do not overlap now.
bool kn_sweep_may_meet(kn_world *world, const kn_sweep_sides *sides, kn_tile_transform *tile_transform);

bool kn_sweep_pair(kn_world *world, const kn_sweep_sides *sides, kn_sweep *sweep);

/// Ends the sweep of a collider that has just been teleported, if its enters are being delivered.
void kn_cut_sweep(kn_world *world, uint32_t slot);

#endif
