// What a saved scene needs of tweens, beyond their definitions.
#ifndef KN_MOTION_TWEEN_SAVED_H
#define KN_MOTION_TWEEN_SAVED_H

#include "motion/tween/space.h"

/// With no runs if it has none.
kn_tweens kn_tweens_of(const kn_world *world, kn_entity entity);

/// The handle of the world's `nth` tween from now, counting from 1, if that is given to this entity.
static inline kn_tween kn_tween_to_come(const kn_world *world, kn_entity entity, uint64_t nth) {
    return kn_handle_of_run(kn_slot_in(entity), &(kn_run){ .serial = world->motion->latest_tween + nth });
}

/// No end of a move that is restored lies further from 0, so that no sum of them overflows.
static inline double kn_furthest_end(const kn_cue *cue) {
    return cue->is_quaternion ? FLT_MAX : 1e300;
}

/// For a run whose time, laps and progress have come from outside. Null if it could have come to be so.
const char *kn_fault_in_run(const kn_run *run);

#endif
