// How an entity is drawn, whatever it draws: its opacity, tint, place in the order, parallax and HUD.
// On a stale handle, getters give a new entity's values.
#ifndef KN_LOOK_H
#define KN_LOOK_H

#include "image.h"
#include "maths.h"

typedef enum kn_blend {
    KN_BLEND_NORMAL = 0,  ///< source * alpha + screen * (1 - alpha)
    KN_BLEND_ADD = 1,     ///< source * alpha + screen
    KN_BLEND_MULTIPLY = 2 ///< screen * (source * alpha + 1 - alpha)
} kn_blend;

/// Whether it and all its ancestors are enabled and not hidden. False if stale.
KN_API bool kn_entity_is_visible(kn_world *world, kn_entity entity);

/// From 0 to 1, at first 1; the setter clamps. It multiplies down the tree, and each entity is blended
/// by itself, so faded children show through each other.
KN_API float kn_entity_opacity(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_opacity(kn_world *world, kn_entity entity, float opacity);

/// Its own times its ancestors'.
KN_API float kn_entity_world_opacity(kn_world *world, kn_entity entity);

/// Multiplies all that the entity itself draws, and not its children. At first white.
KN_API kn_color kn_entity_tint(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_tint(kn_world *world, kn_entity entity, kn_color tint);

/// Siblings are drawn from the lowest z index up, each with its subtree, and those below 0 behind their
/// parent. Ties keep the order of the children.
KN_API int32_t kn_entity_z_index(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_z_index(kn_world *world, kn_entity entity, int32_t z_index);

/// Draws the children that share a z index from the lowest y position up. Anchor them at their feet.
KN_API bool kn_entity_sorts_by_y(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_sorts_by_y(kn_world *world, kn_entity entity, bool sorts);

/// How much of the 2D camera's travel moves the subtree across the screen: 1 at first, less for what is far
/// away. It multiplies down the tree, and moves only the picture, which is in its true place when the middle
/// of the view is at the world's origin.
KN_API kn_vec2 kn_entity_parallax(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_parallax(kn_world *world, kn_entity entity, kn_vec2 factor);

/// A HUD is a subtree that no camera moves, turns or zooms, drawn over the rest. Its world coordinates count
/// from a point of the view, in the units of the 2D camera at zoom 1; so make it a root.
typedef struct kn_hud_def {
    float anchor[2]; ///< That point, as a fraction of the view: 0 is the top left, and 1 the bottom right.
} kn_hud_def;

/// The five calls of every component that concerns drawing. A null `def` means the defaults. Adding gives
/// KN_ERROR_EXISTS if the entity has one; setting and removing give KN_ERROR_MISSING if it has none, and
/// getting gives a zeroed definition.
KN_API kn_status kn_hud_add(kn_world *world, kn_entity entity, const kn_hud_def *def);
KN_API kn_status kn_hud_set(kn_world *world, kn_entity entity, const kn_hud_def *def);
KN_API kn_hud_def kn_hud_get(kn_world *world, kn_entity entity);
KN_API bool kn_hud_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_hud_remove(kn_world *world, kn_entity entity);

#endif
