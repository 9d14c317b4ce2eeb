// The path of a collider through a step: its motion relative to its parent, and each ancestor's relative to
// the next.
#ifndef KN_COLLISION_SWEEP_PATH_H
#define KN_COLLISION_SWEEP_PATH_H

#include "collision/shape/convex.h"
#include "collision/sweep/sweep_start.h"
#include "math/screw.h"

/// One entity's motion relative to its parent. The pivot moves linearly, and the entity rotates and scales
/// about it.
typedef struct kn_path_link {
    kn_screw screw;
    kn_dvec pivot;         ///< In the entity's local space.
    kn_dvec start, travel; ///< Of the pivot.
} kn_path_link;

/// An entity's world poses at the start of the sweep and now. Slot 0 is the world.
typedef struct kn_path_node {
    uint32_t slot;
    kn_dpose then, now;
} kn_path_node;

typedef struct kn_sweep_path {
    uint32_t link_count;
    /// The collider first. The last is the frame of the whole path.
    kn_path_node nodes[KN_MAX_ANCESTORS + 2];
    kn_path_link links[KN_MAX_ANCESTORS + 1]; ///< Link i is the motion of node i relative to node i + 1.
    bool is_3d;
    bool is_cut_short; ///< The last link stands for the ancestors beyond KN_MAX_ANCESTORS.
} kn_sweep_path;

/// Builds a swept collider's path in world space. False if the sweep has not started, or starts out of range.
bool kn_sweep_path_from_start(kn_world *world, uint32_t slot, const kn_sweep_start *start, bool is_3d,
                              kn_sweep_path *path);

/// Builds a collider's path relative to `frame`, from its previous world matrix. If that is null or out of
/// range, the collider is fixed in the frame. With `is_screw` it rotates about its motion's fixed point, not
/// its pivot.
void kn_sweep_path_within(kn_world *world, uint32_t slot, const kn_affine3 *previous,
                          const kn_path_node *frame, bool is_screw, bool is_3d, kn_sweep_path *path);

kn_path_node kn_world_path_node(bool is_3d);

/// The world pose of node `first` at a fraction of the step, with node `last` fixed at its current pose.
kn_dpose kn_sweep_path_at(const kn_sweep_path *path, uint32_t first, uint32_t last, double fraction);

/// How far the first `count` links are from a pure translation: radians of rotation, plus a term for scaling.
double kn_sweep_path_curvature(const kn_sweep_path *path, uint32_t count);

/// The number of equal slices over which a path is close enough to a cubic.
static inline int kn_slices_for(double curvature) {
    return 1 + (int)(curvature * 2.5);
}

/// Applies `inner`, then `outer`.
static inline kn_dpose kn_mul_poses(const kn_dpose *outer, const kn_dpose *inner) {
    return (kn_dpose){ { { kn_basis_apply(&outer->basis, inner->basis.column[0]),
                           kn_basis_apply(&outer->basis, inner->basis.column[1]),
                           kn_basis_apply(&outer->basis, inner->basis.column[2]) } },
                       kn_dpose_apply(outer, inner->origin) };
}

/// The pose must be invertible.
kn_dpose kn_invert_pose(const kn_dpose *pose, bool is_3d);

#endif
