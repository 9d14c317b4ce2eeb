// Drawing properties of any entity: opacity, tint, draw order, parallax and HUD. On a stale handle, getters
// give a new entity's values.
#ifndef KN_LOOK_H
#define KN_LOOK_H

#include "image.h"
#include "maths.h"

/// Blend modes. Source colours are not premultiplied.
typedef enum kn_blend {
    KN_BLEND_NORMAL = 0,  ///< source * alpha + screen * (1 - alpha)
    KN_BLEND_ADD = 1,     ///< source * alpha + screen
    KN_BLEND_MULTIPLY = 2 ///< screen * (source * alpha + 1 - alpha)
} kn_blend;

/// Whether the entity and all its ancestors are enabled and not hidden. False if stale.
KN_API bool kn_entity_is_visible(kn_world *world, kn_entity entity);

/// The opacity, from 0 to 1; 1 by default. The setter clamps it. Descendants inherit it by multiplication.
/// Each entity is blended separately, so faded children show through each other.
KN_API float kn_entity_opacity(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_opacity(kn_world *world, kn_entity entity, float opacity);

/// The entity's opacity times that of all its ancestors.
KN_API float kn_entity_world_opacity(kn_world *world, kn_entity entity);

/// The tint, which multiplies every colour that the entity draws. Children do not inherit it. White by
/// default.
KN_API kn_color kn_entity_tint(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_tint(kn_world *world, kn_entity entity, kn_color tint);

/// The z index; 0 by default. Siblings are drawn from the lowest index up, each with its subtree, and those
/// below 0 behind their parent. Ties keep sibling order.
KN_API int32_t kn_entity_z_index(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_z_index(kn_world *world, kn_entity entity, int32_t z_index);

/// Y-sorting draws the entity's children that share a z index from the lowest y position up. Anchor them at
/// their feet. False by default.
KN_API bool kn_entity_sorts_by_y(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_sorts_by_y(kn_world *world, kn_entity entity, bool sorts);

/// The parallax factor: the fraction of the 2D camera's travel by which the subtree scrolls. 1 by default,
/// and less for distant layers. Descendants inherit it by multiplication. It affects only drawing, which
/// matches the world position when the view is centred on the world's origin.
KN_API kn_vec2 kn_entity_parallax(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_parallax(kn_world *world, kn_entity entity, kn_vec2 factor);

/// A HUD is a subtree that is drawn over the rest, and that no camera moves, rotates or zooms. Its world
/// coordinates are relative to a point of the view, in the 2D camera's units at zoom 1, so make it a root.
typedef struct kn_hud_def {
    float anchor[2]; ///< The HUD's origin as a fraction of the view: 0 is top left, and 1 bottom right.
} kn_hud_def;

/// Makes the entity's subtree a HUD; a null `def` anchors it at the top left. KN_ERROR_EXISTS if the entity
/// has a HUD component.
KN_API kn_status kn_hud_add(kn_world *world, kn_entity entity, const kn_hud_def *def);

/// Replaces the HUD's definition. KN_ERROR_MISSING if the entity has no HUD component.
KN_API kn_status kn_hud_set(kn_world *world, kn_entity entity, const kn_hud_def *def);

/// The HUD's definition; zeroed if the entity has no HUD component.
KN_API kn_hud_def kn_hud_get(kn_world *world, kn_entity entity);

/// Whether the entity itself has a HUD component. False if stale.
KN_API bool kn_hud_exists(kn_world *world, kn_entity entity);

/// Removes the HUD component. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_hud_remove(kn_world *world, kn_entity entity);

#endif
