#ifndef KN_MOTION_MOTION_H
#define KN_MOTION_MOTION_H

#include "world/snapshot.h"
#include "world/world.h"

bool kn_motion_init(kn_world *world);
void kn_motion_release(kn_world *world);
void kn_snapshot_motion(kn_snapshot_stream *stream);

/// Makes sure that the entity's tweens need no memory when it is reparented with its pose kept.
bool kn_tweens_reserve_reparenting(kn_world *world, uint32_t slot);

#endif
