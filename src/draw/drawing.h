// What the world and its step ask of drawing.
#ifndef KN_DRAW_DRAWING_H
#define KN_DRAW_DRAWING_H

#include "world/world.h"

bool kn_drawing_init(kn_world *world);
void kn_drawing_release(kn_world *world);

/// Moves the cameras that have a target.
void kn_cameras_follow(kn_world *world, float dt);

/// Those whose target is within `root` jump after it.
void kn_cameras_teleported(kn_world *world, uint32_t root);

#endif
