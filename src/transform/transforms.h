// What the other modules may ask of transforms.
#ifndef KN_TRANSFORM_TRANSFORMS_H
#define KN_TRANSFORM_TRANSFORMS_H

#include "world/world.h"

#include <kaname/transform.h>

bool kn_transforms_init(kn_world *world);
void kn_transforms_release(kn_world *world);

/// Checks the transform that `def` describes, and makes sure that kn_transform_add cannot fail.
kn_status kn_transform_reserve(kn_world *world, const char *call, uint32_t slot, const kn_entity_def *def);
void kn_transform_add(kn_world *world, uint32_t slot, const kn_entity_def *def);

/// Makes sure that any entity can leave the XY plane without a failure.
bool kn_reserve_depth(kn_world *world);

/// Moves an entity by `offset` and turns it about its parent's z. Leaves alone what would overflow.
void kn_advance(kn_world *world, uint32_t slot, kn_vec3 offset, float radians);

/// An entity's box in the world.
typedef struct kn_placement2 {
    kn_vec2 size;
    kn_vec2 middle;
    kn_affine2 world;
} kn_placement2;

typedef struct kn_moved {
    const kn_placement2 *placement;
    uint32_t slot;
    /// The largest coordinate of its origin or an ancestor's. Its world matrix was rounded at that size, even
    /// if the terms then cancelled, as they do for a tile near the origin in a level that has scrolled.
    float farthest_origin;
} kn_moved;

typedef struct kn_placement3 {
    kn_vec3 size;
    kn_vec3 middle;
    kn_affine3 world;
    float farthest_origin_xy, farthest_origin_z; ///< See kn_moved.
} kn_placement3;

/// Slot 0 gives the world's own space.
kn_placement3 kn_placement_of(kn_world *world, uint32_t slot);

/// A watched entity is listed as moved, once, whenever its world matrix or its box may have changed.
/// Starting to watch lists it too.
void kn_watch(kn_world *world, uint32_t slot, bool is_watched);

/// Takes up to `capacity` watched entities off the list, with fresh placements. Returns how many.
uint32_t kn_take_moved(kn_world *world, kn_moved *moved, uint32_t capacity);

#endif
