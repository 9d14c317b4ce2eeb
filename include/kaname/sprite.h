// Sprites: a picture that fills the entity's box. look.h has its tint and opacity.
#ifndef KN_SPRITE_H
#define KN_SPRITE_H

#include "look.h"

/// A repeating sprite that would show more copies than this is stretched instead.
#define KN_MAX_REPEATS 65536

/// All measures are in pixels of the image.
typedef struct kn_sprite_def {
    kn_asset image; ///< Null draws the placeholder, a magenta and black checker.
    kn_rect region; ///< As it lies in the image. Zero means all of it.

    // A frame of an atlas
    float full_size[2]; ///< Of the picture before its empty margins were trimmed. Zero if they were not.
    float trim[2];      ///< How much was trimmed from its left and its top.
    bool rotated; ///< The region holds the picture turned a quarter clockwise, so its width is the picture's
                  ///< height.

    bool flip_x, flip_y; ///< Mirror the picture alone: not the children, and not the collider.
    bool repeat; ///< Fill the box with copies, from its top left, and not by stretching. Within any border.
    kn_blend blend;

    /// Nine-slice: the left, top, right and bottom edges of the picture, which keep their size while the rest
    /// stretches. In a box too small for them they shrink alike.
    float border[4];
} kn_sprite_def;

/// An entity with no size gets the picture's. The region must lie within the image. The other calls, and the
/// statuses, are as for kn_hud_add.
KN_API kn_status kn_sprite_add(kn_world *world, kn_entity entity, const kn_sprite_def *def);
KN_API kn_status kn_sprite_set(kn_world *world, kn_entity entity, const kn_sprite_def *def);
KN_API kn_sprite_def kn_sprite_get(kn_world *world, kn_entity entity);
KN_API bool kn_sprite_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_sprite_remove(kn_world *world, kn_entity entity);

#endif
