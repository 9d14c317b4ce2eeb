// What the other modules may ask of transforms.
#ifndef KN_TRANSFORM_TRANSFORMS_H
#define KN_TRANSFORM_TRANSFORMS_H

#include "math/bounds.h"
#include "world/snapshot.h"
#include "world/world.h"

#include <kaname/transform.h>

/// `simd` must be available, and not KN_SIMD_BEST.
bool kn_transforms_init(kn_world *world, kn_simd simd);
void kn_transforms_release(kn_world *world);

/// Checks the transform that `def` describes, and makes sure that kn_transform_add cannot fail.
kn_status kn_transform_reserve(kn_world *world, const char *call, uint32_t slot, const kn_entity_def *def);
void kn_transform_add(kn_world *world, uint32_t slot, const kn_entity_def *def);

/// Gives a new entity the local values of another, but for those in stores.
void kn_transform_copy(kn_world *world, uint32_t from, uint32_t to);

/// After kn_snapshot_world.
void kn_snapshot_transforms(kn_snapshot_stream *stream);

/// Makes sure that any `count` entities can be given any matrix without a failure.
bool kn_reserve_poses(kn_world *world, uint32_t count);

/// Makes sure that any entity can leave the XY plane without a failure.
bool kn_reserve_depth(kn_world *world);

/// Makes sure that the entity can be given a skew or a pivot without a failure, depth apart.
bool kn_reserve_pivots(kn_world *world, uint32_t slot);

/// From now on its world matrix is kept in 3D. Depth must have been reserved.
void kn_give_depth(kn_world *world, uint32_t slot);

/// Moves an entity by `offset` and turns it about its parent's z. Leaves alone what would overflow.
void kn_advance(kn_world *world, uint32_t slot, kn_vec3 offset, float radians);

/// The largest coordinates of an entity's origin and its ancestors'. Its world matrix was rounded at that
/// size, even if the terms then cancelled, as they do for a tile near the origin in a level that has
/// scrolled.
typedef struct kn_farthest {
    float in_plane, in_space;
} kn_farthest;

/// An entity's box in the world.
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

/// What an entity has only once it leaves the XY plane.
typedef struct kn_depth {
    kn_quat tilt;                      ///< As given: a quaternion, or the Euler angles in x and y.
    float scale, size, middle, anchor; ///< The z of each.
} kn_depth;

/// A kn_affine3 with each column padded by a zero.
typedef struct kn_matrix3 {
    float column[4][4];
} kn_matrix3;

/// The box in the entity's own space.
static inline kn_bounds2 kn_box_of(const kn_placement2 *placement) {
    kn_vec2 half = kn_scale2(placement->size, 0.5f);
    return (kn_bounds2){ kn_sub2(placement->middle, half), kn_add2(placement->middle, half) };
}

static inline kn_bounds3 kn_box3_of(const kn_placement3 *placement) {
    kn_vec3 half = kn_scale3(placement->size, 0.5f);
    return (kn_bounds3){ kn_sub3(placement->middle, half), kn_add3(placement->middle, half) };
}

/// The point of the entity's own space that stays put when it turns. With fixed pivots that is not the pivot.
kn_vec3 kn_turning_point_of(kn_world *world, uint32_t slot);

/// Slot 0 gives the world's own space.
kn_placement3 kn_placement_of(kn_world *world, uint32_t slot);

/// It lasts until an entity is made.
const kn_placement2 *kn_placement2_of(kn_world *world, uint32_t slot);

/// Sets the size, keeping its depth. It must be finite, and not negative.
void kn_put_size2(kn_world *world, uint32_t slot, kn_vec2 size);

/// A watched entity is listed as moved, once, whenever its world matrix or its box may have changed.
/// Starting to watch lists it too.
void kn_watch(kn_world *world, uint32_t slot, bool is_watched);

/// By slot, for reading what has just been taken. The last two hold only for an entity that has been given
/// depth. They last until an entity is made, or depth is reserved.
typedef struct kn_pose_tables {
    const kn_placement2 *placements;
    const kn_depth *depths;
    const kn_matrix3 *worlds3;
} kn_pose_tables;

kn_pose_tables kn_pose_tables_of(const kn_world *world);

enum {
    KN_MOST_TAKEN = 128 // Few enough to be still in cache when they are used.
};

/// Takes some watched entities off the list, and makes their matrices fresh. Returns how many.
/// Nothing may be listed until it has returned 0, or has been stopped.
uint32_t kn_take_moved(kn_world *world, const uint32_t **taken);

/// Puts back the last of those that were taken.
void kn_stop_taking_moved(kn_world *world, const uint32_t *untaken, uint32_t count);

// tracking.c

/// Tracking is watching, for a second reader: a tracked entity is listed as disturbed whenever a watched one
/// would be listed as moved.
void kn_set_tracked(kn_world *world, uint32_t slot, bool is_tracked);

/// False if none is listed, or about to be.
bool kn_may_have_disturbed(const kn_world *world);

/// A tracked entity that is listed, or 0. It stays so until it is taken. `was_placed` says whether its
/// position has been set.
uint32_t kn_next_disturbed(kn_world *world, bool *was_placed);
void kn_take_disturbed(kn_world *world);

/// Moves a tracked entity by `offset` without listing it, and returns its new origin in the world; or NaN if
/// it is listed already.
kn_vec3 kn_advance_tracked(kn_world *world, uint32_t slot, kn_vec3 offset);

// history.c

/// From now on the entity can be drawn between steps. False if memory runs out.
bool kn_ensure_history(kn_world *world, uint32_t slot, bool is_3d);

/// Until the next step it is drawn where it is.
void kn_forget_history(kn_world *world, uint32_t slot);

void kn_histories_begin_step(kn_world *world);
void kn_histories_end_step(kn_world *world);
void kn_histories_begin_draw(kn_world *world);

/// The placement `lag` of a step ago.
kn_placement3 kn_drawn_placement3(kn_world *world, uint32_t slot, float lag);

/// Writing it in place spares the draw list a copy, which stalls the processor.
void kn_find_drawn_placement2(kn_world *world, uint32_t slot, float lag, kn_placement2 *drawn);

static inline kn_placement2 kn_drawn_placement2(kn_world *world, uint32_t slot, float lag) {
    kn_placement2 drawn;
    kn_find_drawn_placement2(world, slot, lag, &drawn);
    return drawn;
}

#endif
