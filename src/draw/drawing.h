// What the world and its step ask of drawing.
#ifndef KN_DRAW_DRAWING_H
#define KN_DRAW_DRAWING_H

#include "world/world.h"

#include <kaname/sprite.h>

bool kn_drawing_init(kn_world *world);
void kn_drawing_release(kn_world *world);

/// Reports a definition that kn_sprite_add would refuse. After this, setting it needs no memory.
kn_status kn_check_sprite(kn_world *world, const char *call, const kn_sprite_def *def);

/// The size that the sprite would give an entity.
kn_vec2 kn_picture_size(const kn_world *world, const kn_sprite_def *def);

/// Moves their animated tiles on.
void kn_tile_maps_step(kn_world *world, float dt);

/// Moves the cameras that have a target.
void kn_cameras_follow(kn_world *world, float dt);

/// Those whose target is within `root` jump after it.
void kn_cameras_teleported(kn_world *world, uint32_t root);

#endif
