// The previous transforms from which sweeps start.
#ifndef KN_COLLISION_SWEEP_SWEEP_START_H
#define KN_COLLISION_SWEEP_SWEEP_START_H

#include "transform/transforms.h"

enum {
    /// A sweep follows this many ancestors. All above them count as one screw motion.
    KN_MAX_ANCESTORS = 4
};

/// Saved games hold these numbers.
typedef enum kn_sweep_phase {
    KN_SWEEP_STEADY = 0,   ///< The sweep starts at the last detection.
    KN_SWEEP_FRESH = 1,    ///< The sweep starts later, where the collider was added, teleported or enabled.
    KN_SWEEP_WAITING = 2,  ///< Enabled or cloned, but not yet placed. Starts when the step moves entities.
    KN_SWEEP_DISABLED = 3, ///< `previous.origin` is the local position when the collider was disabled.
    KN_SWEEP_PLACED = 4    ///< Disabled, and teleported since.
} kn_sweep_phase;

/// The nearest ancestors of an entity, the parent first, with their world matrices.
typedef struct kn_ancestors {
    uint32_t count;
    kn_entity entities[KN_MAX_ANCESTORS];
    kn_affine3 poses[KN_MAX_ANCESTORS];
} kn_ancestors;

/// Where a swept collider's sweep starts.
typedef struct kn_sweep_start {
    int32_t phase;
    kn_affine3 previous;
    kn_ancestors ancestors;
} kn_sweep_start;

/// The pose of an unswept collider at the last detection.
typedef struct kn_previous_pose {
    kn_affine3 previous;
    bool is_known; ///< False if the collider has been added, enabled or teleported since.
} kn_previous_pose;

static inline kn_affine3 kn_flat_pose(const kn_affine2 *m) {
    return (kn_affine3){ kn_with_z(m->x, 0), kn_with_z(m->y, 0), { 0, 0, 1 }, kn_with_z(m->origin, 0) };
}

/// The world matrix as a collider uses it: a 2D collider takes only the XY part.
static inline kn_affine3 kn_collider_pose(kn_world *world, uint32_t slot, bool is_3d) {
    return is_3d ? kn_placement_of(world, slot).world : kn_flat_pose(&kn_placement2_of(world, slot)->world);
}

/// A faster kn_collider_pose, for an active collider whose proxy is up to date.
static inline kn_affine3 kn_cached_pose(const kn_pose_tables *poses, uint32_t slot, bool is_3d) {
    if (!is_3d) return kn_flat_pose(&poses->placements[slot].world);
    const kn_matrix3 *m = &poses->worlds3[slot];
    return (kn_affine3){ kn_from_array(m->column[0]), kn_from_array(m->column[1]),
                         kn_from_array(m->column[2]), kn_from_array(m->column[3]) };
}

static inline bool kn_have_same_axes(const kn_affine3 *a, const kn_affine3 *b, bool is_3d) {
    if (is_3d) return kn_equal3(a->x, b->x) && kn_equal3(a->y, b->y) && kn_equal3(a->z, b->z);
    return a->x.x == b->x.x && a->x.y == b->x.y && a->y.x == b->y.x && a->y.y == b->y.y;
}

static inline bool kn_is_same_pose(const kn_affine3 *a, const kn_affine3 *b, bool is_3d) {
    return kn_have_same_axes(a, b, is_3d) && a->origin.x == b->origin.x && a->origin.y == b->origin.y &&
           (!is_3d || a->origin.z == b->origin.z);
}

static inline bool kn_is_same_ancestors(const kn_ancestors *a, const kn_ancestors *b, bool is_3d) {
    if (a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++) {
        if (a->entities[i].bits != b->entities[i].bits || !kn_is_same_pose(&a->poses[i], &b->poses[i], is_3d))
            return false;
    }
    return true;
}

/// Reads the current ancestors and their poses.
void kn_find_ancestors(kn_world *world, uint32_t slot, bool is_3d, kn_ancestors *ancestors);

/// Gives a swept collider a sweep start, for which room must be reserved. A clone's waits to be placed.
void kn_add_sweep_start(kn_world *world, uint32_t slot, bool is_clone);

/// Drops the sweep start, or the previous pose, of a collider that was removed or changed its `swept` or
/// dimension.
void kn_forget_sweep_start(kn_world *world, uint32_t slot);

/// Call when any collider becomes inactive.
void kn_suspend_sweep_start(kn_world *world, uint32_t slot);

/// Call when any active collider has changed, or becomes active.
void kn_resume_sweep_start(kn_world *world, uint32_t slot);

/// Reserves a previous pose for every collider.
bool kn_reserve_previous_poses(kn_world *world);

/// Records the current pose of every unswept collider as its previous pose. Room must be reserved.
void kn_start_previous_poses(kn_world *world);

/// Ends a detection: each collider that moved starts its next sweep from its current pose.
void kn_advance_sweep_starts(kn_world *world);

#endif
