// The path of a collider through a step: its own move within its parent, and those of its ancestors in
// theirs.
#ifndef KN_COLLISION_SWEEP_PATH_H
#define KN_COLLISION_SWEEP_PATH_H

#include "collision/shape/convex.h"
#include "collision/sweep/sweep_start.h"
#include "math/screw.h"

/// One entity's move within its parent. Its pivot goes straight, while it turns and stretches about that.
typedef struct kn_path_link {
    kn_screw screw;
    kn_dvec pivot;         ///< In its own space.
    kn_dvec start, travel; ///< Of the pivot.
} kn_path_link;

/// An entity at the start of the sweep and now, in world space. Slot 0 is the world.
typedef struct kn_path_node {
    uint32_t slot;
    kn_dpose then, now;
} kn_path_node;

typedef struct kn_sweep_path {
    uint32_t link_count;
    kn_path_node
        nodes[KN_MAX_ANCESTORS + 2]; ///< The collider first. The last is the frame of the whole path.
    kn_path_link links[KN_MAX_ANCESTORS + 1]; ///< Link i is the move of joint i within the next.
    bool is_3d;
    bool is_cut_short; ///< Its last link stands for more ancestors than a trail has room for.
} kn_sweep_path;

/// The path of a swept collider, in the world. False if its trail has not started, or starts out of range.
bool kn_sweep_path_from_start(kn_world *world, uint32_t slot, const kn_sweep_start *start, bool is_3d,
                              kn_sweep_path *path);

/// The path of a collider within `frame`, from a world matrix. With none that is of use, it stands in the
/// frame. `is_screw` has it turn about the fixed point of its move, and not about its pivot.
void kn_sweep_path_within(kn_world *world, uint32_t slot, const kn_affine3 *previous,
                          const kn_path_node *frame, bool is_screw, bool is_3d, kn_sweep_path *path);

kn_path_node kn_world_path_node(bool is_3d);

/// The world pose of joint `first` at a fraction of the step, were joint `last` to stay where it is now.
kn_dpose kn_sweep_path_at(const kn_sweep_path *path, uint32_t first, uint32_t last, double fraction);

/// How far the first `count` links are from a plain translation: the radians turned, and more for a stretch.
double kn_sweep_path_curvature(const kn_sweep_path *path, uint32_t count);

/// A path is near enough to a cubic over each of this many equal pieces.
static inline int kn_slices_for(double curvature) {
    return 1 + (int)(curvature * 2.5);
}

/// `inner` and then `outer`.
static inline kn_dpose kn_mul_poses(const kn_dpose *outer, const kn_dpose *inner) {
    return (kn_dpose){ { { kn_basis_apply(&outer->basis, inner->basis.column[0]),
                           kn_basis_apply(&outer->basis, inner->basis.column[1]),
                           kn_basis_apply(&outer->basis, inner->basis.column[2]) } },
                       kn_dpose_apply(outer, inner->origin) };
}

/// The inverse. The pose must not be flat.
kn_dpose kn_invert_pose(const kn_dpose *pose, bool is_3d);

#endif
