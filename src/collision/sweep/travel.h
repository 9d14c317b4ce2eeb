// A bound on each collider's motion since the last detection.
//
// A proxy always describes the collider's current pose. It is stretched over the travel only while the broad
// phase is fitted, so that the nodes find all that a sweep may hit, and the batched tests stay exact.
#ifndef KN_COLLISION_SWEEP_TRAVEL_H
#define KN_COLLISION_SWEEP_TRAVEL_H

#include "collision/narrow/proxy.h"

/// At any fraction of the step the collider is within `slack` of its current pose moved back along
/// `translation`. That holds in world space, and in the frame of each ancestor.
typedef struct kn_travel {
    kn_vec3 translation;
    float slack;
    bool is_active, is_swept, is_3d;
    bool is_fresh;   ///< The sweep, if there is one, does not start at the last detection.
    bool is_carried; ///< The collider is swept, and its ancestors have moved or changed.
    bool is_curved;  ///< The motion is more than `translation` in world space.
    bool is_stretched;
} kn_travel;

/// Computes the travel of every moved collider, and stretches their proxies. False, with none stretched, if
/// memory runs out.
bool kn_stretch_proxies(kn_world *world);
void kn_restore_proxies(kn_world *world);

#endif
