// Sprites: a region of an image, drawn to fill the entity's box. Tint and opacity are in look.h.
#ifndef KN_SPRITE_H
#define KN_SPRITE_H

#include "look.h"

/// A repeating sprite that would show more copies than this is stretched instead.
#define KN_MAX_REPEATS 65536

/// The definition of a sprite. All measures are in pixels of the image.
typedef struct kn_sprite_def {
    kn_asset image; ///< Null draws the placeholder, a magenta and black checker.
    kn_rect region; ///< The source rectangle, which must lie within the image. Zero means the whole image.
                    ///< One with no width or no height draws nothing.

    // A frame of an atlas
    float full_size[2]; ///< The frame's size before its margins were trimmed. Zero if it is untrimmed.
    float trim[2];      ///< The margins trimmed from the left and the top.
    bool rotated;       ///< The region holds the frame rotated 90 degrees clockwise.

    bool flip_x, flip_y; ///< Mirror only the sprite, and not the children or the collider.
    bool repeat;         ///< Tiles the box from its top left, inside any border, instead of stretching.
    kn_blend blend;

    /// Nine-slice borders: left, top, right and bottom. They keep their size while the centre stretches, and
    /// shrink in proportion in a box that is too small for them.
    float border[4];
} kn_sprite_def;

/// Adds a sprite, which holds a reference to its image; a null `def` means the placeholder. An entity with no
/// size takes the frame's size. KN_ERROR_EXISTS if the entity has a sprite; KN_ERROR_ARGUMENT if the region,
/// trim or border does not fit.
KN_API kn_status kn_sprite_add(kn_world *world, kn_entity entity, const kn_sprite_def *def);

/// Replaces the sprite's definition. The box is resized only if it has no size. KN_ERROR_MISSING if the
/// entity has no sprite.
KN_API kn_status kn_sprite_set(kn_world *world, kn_entity entity, const kn_sprite_def *def);

/// The sprite's definition; zeroed if the entity has none.
KN_API kn_sprite_def kn_sprite_get(kn_world *world, kn_entity entity);

/// Whether the entity has a sprite. False if stale.
KN_API bool kn_sprite_exists(kn_world *world, kn_entity entity);

/// Removes the sprite, and releases its image. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_sprite_remove(kn_world *world, kn_entity entity);

#endif
