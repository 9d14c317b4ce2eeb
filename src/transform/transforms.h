// The transform module's interface to the rest of the core.
#ifndef KN_TRANSFORM_TRANSFORMS_H
#define KN_TRANSFORM_TRANSFORMS_H

#include "math/bounds.h"
#include "world/snapshot.h"
#include "world/world.h"

#include <kaname/transform.h>

/// `simd` must be available, and not KN_SIMD_BEST.
bool kn_transforms_init(kn_world *world, kn_simd simd);
void kn_transforms_release(kn_world *world);

/// Validates the transform that `def` describes, and reserves room so that kn_transform_add cannot fail.
kn_status kn_transform_reserve(kn_world *world, const char *call, uint32_t slot, const kn_entity_def *def);
void kn_transform_add(kn_world *world, uint32_t slot, const kn_entity_def *def);

/// Gives a new entity the local values of another, except those in component stores.
void kn_transform_copy(kn_world *world, uint32_t from, uint32_t to);

/// Call after kn_snapshot_world.
void kn_snapshot_transforms(kn_snapshot_stream *stream);

/// Reserves room for giving any `count` entities any matrix.
bool kn_reserve_poses(kn_world *world, uint32_t count);

/// Reserves room for any entity to leave the XY plane.
bool kn_reserve_depth(kn_world *world);

/// Reserves room for the entity's skew or pivots, but not for depth.
bool kn_reserve_pivots(kn_world *world, uint32_t slot);

/// Makes the entity's world matrix 3D from now on. Depth must have been reserved.
void kn_give_depth(kn_world *world, uint32_t slot);

/// Moves an entity by `offset` and rotates it about its parent's z. A value that would overflow is left
/// unchanged.
void kn_advance(kn_world *world, uint32_t slot, kn_vec3 offset, float radians);

/// The largest coordinates of an entity's origin and its ancestors'. The world matrix was rounded at that
/// magnitude, even if the terms then cancelled, as they do for a tile near the origin in a level that has
/// scrolled.
typedef struct kn_farthest {
    float in_plane, in_space;
} kn_farthest;

/// An entity's box and world matrix.
typedef struct kn_placement2 {
    kn_vec2 size;
    kn_vec2 middle;
    kn_affine2 world;
    kn_farthest farthest;
} kn_placement2;

typedef struct kn_placement3 {
    kn_vec3 size;
    kn_vec3 middle;
    kn_affine3 world;
} kn_placement3;

/// The data that an entity has only once it leaves the XY plane.
typedef struct kn_depth {
    kn_quat tilt;                      ///< As it was set: a quaternion, or the Euler angles in x and y.
    float scale, size, middle, anchor; ///< The z of each.
} kn_depth;

/// A kn_affine3 with each column padded by a zero.
typedef struct kn_matrix3 {
    float column[4][4];
} kn_matrix3;

/// The box in the entity's local space.
static inline kn_bounds2 kn_box_of(const kn_placement2 *placement) {
    kn_vec2 half = kn_scale2(placement->size, 0.5f);
    return (kn_bounds2){ kn_sub2(placement->middle, half), kn_add2(placement->middle, half) };
}

static inline kn_bounds3 kn_box3_of(const kn_placement3 *placement) {
    kn_vec3 half = kn_scale3(placement->size, 0.5f);
    return (kn_bounds3){ kn_sub3(placement->middle, half), kn_add3(placement->middle, half) };
}

/// The local point that stays fixed when the entity rotates. With fixed pivots that is not the pivot.
kn_vec3 kn_rotation_center_of(kn_world *world, uint32_t slot);

/// Slot 0 gives the world's own space.
kn_placement3 kn_placement_of(kn_world *world, uint32_t slot);

/// The pointer is valid until an entity is created.
const kn_placement2 *kn_placement2_of(kn_world *world, uint32_t slot);

/// Sets the width and height, which must be finite and not negative.
void kn_put_size2(kn_world *world, uint32_t slot, kn_vec2 size);

/// A watched entity is listed as moved, once, whenever its world matrix or its box may have changed.
/// Starting to watch lists it too.
void kn_watch(kn_world *world, uint32_t slot, bool is_watched);

/// The tables by slot, for reading entities just taken by kn_take_moved. The last two are valid only for an
/// entity with depth. The pointers are valid until an entity is created, or depth is reserved.
typedef struct kn_pose_tables {
    const kn_placement2 *placements;
    const kn_depth *depths;
    const kn_matrix3 *worlds3;
} kn_pose_tables;

kn_pose_tables kn_pose_tables_of(const kn_world *world);

enum {
    KN_MAX_TAKEN = 128 // Few enough to be still in cache when they are used.
};

/// Takes a batch of watched entities off the `moved` list, refreshes their matrices, and returns how many.
/// Nothing may be listed until this has returned 0, or kn_stop_taking_moved has been called.
uint32_t kn_take_moved(kn_world *world, const uint32_t **taken);

/// Puts the end of the latest batch back on the list.
void kn_stop_taking_moved(kn_world *world, const uint32_t *untaken, uint32_t count);

// tracking.c

/// Tracking is watching, with a second list for a second reader: a tracked entity is listed whenever a
/// watched one would be.
void kn_set_tracked(kn_world *world, uint32_t slot, bool is_tracked);

/// False if no tracked entity is listed, or about to be.
bool kn_may_have_tracked_moves(const kn_world *world);

/// Returns a listed tracked entity, or 0. It stays listed until kn_pop_tracked. `was_placed` says whether its
/// position has been set.
uint32_t kn_peek_tracked(kn_world *world, bool *was_placed);
void kn_pop_tracked(kn_world *world);

/// Moves a tracked entity by `offset` without listing it, and returns its new origin in the world; or NaN if
/// it is listed already.
kn_vec3 kn_advance_tracked(kn_world *world, uint32_t slot, kn_vec3 offset);

// history.c

/// Enables render interpolation for the entity. False if memory runs out.
bool kn_ensure_history(kn_world *world, uint32_t slot, bool is_3d);

/// Disables the entity's interpolation until the next step.
void kn_forget_history(kn_world *world, uint32_t slot);

void kn_histories_begin_step(kn_world *world);
void kn_histories_end_step(kn_world *world);
void kn_histories_begin_draw(kn_world *world);

/// The placement interpolated back by `lag` of a step.
kn_placement3 kn_drawn_placement3(kn_world *world, uint32_t slot, float lag);

/// Writing the result in place avoids a copy, which would stall the processor.
void kn_find_drawn_placement2(kn_world *world, uint32_t slot, float lag, kn_placement2 *drawn);

static inline kn_placement2 kn_drawn_placement2(kn_world *world, uint32_t slot, float lag) {
    kn_placement2 drawn;
    kn_find_drawn_placement2(world, slot, lag, &drawn);
    return drawn;
}

#endif
