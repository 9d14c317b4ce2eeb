#ifndef KN_MOTION_MOTION_H
#define KN_MOTION_MOTION_H

#include "world/keep.h"
#include "world/world.h"

bool kn_motion_init(kn_world *world);
void kn_motion_release(kn_world *world);
void kn_keep_motion(kn_keeper *keeper);
kn_status kn_motion_step(kn_world *world, const char *call, float dt);

#endif
