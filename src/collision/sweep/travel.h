// How far each collider has come since the last detection, in brief.
//
// A body is always the collider as it is now. It is stretched over its travel only while the broad phase is
// fitted, so that the nodes find all that a sweep may meet, and the batched tests stay exact.
#ifndef KN_COLLISION_SWEEP_TRAVEL_H
#define KN_COLLISION_SWEEP_TRAVEL_H

#include "collision/narrow/proxy.h"

/// At any fraction of the step the collider is within `slack` of its present self moved back along
/// `translation`. That holds in the world, and in the frame of each ancestor.
typedef struct kn_travel {
    kn_vec3 translation;
    float slack;
    bool is_active, is_swept, is_3d;
    bool is_fresh;   ///< Its sweep, if it has one, does not start at the last detection.
    bool is_carried; ///< It is swept, and its ancestors are not as they were.
    bool is_curved;  ///< It has not simply gone along `translation` in the world.
    bool is_stretched;
} kn_travel;

/// Finds the travel of all that has moved, and stretches their bodies. False if memory runs out, and then
/// none is.
bool kn_stretch_proxies(kn_world *world);
void kn_restore_proxies(kn_world *world);

#endif
