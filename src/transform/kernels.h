// The inner loops of transforms, compiled once for each instruction set.
#ifndef KN_TRANSFORM_KERNELS_H
#define KN_TRANSFORM_KERNELS_H

#include "transform/transforms.h"

enum {
    KN_SCAN_SIZE = 256,
    KN_SCAN_ROOM = 2 * KN_SCAN_SIZE
};

typedef struct kn_pose_kernels {
    bool (*are_finite)(const float *values, size_t count);

    /// Computes cosines and sines, which are valid only below KN_FAR_ANGLE. The output has room for a whole
    /// last group of eight.
    void (*find_cos_sins)(const float *radians, uint32_t count, kn_vec2 *cos_sins);

    /// Lists the slots that have any of `wanted` set, or clear, from `*begin`, which it advances. Stops at
    /// `end`, or somewhat past KN_SCAN_SIZE matches, and returns how many.
    uint32_t (*scan)(const uint32_t *flags, uint32_t wanted, bool is_set, uint32_t *begin, uint32_t end,
                     uint32_t *slots);

    /// Appends the slots that are stale, watched and not yet listed to `moved`, which has `count` items and
    /// room for eight more than there are slots. `watched` is one flag, and the next bit means listed.
    /// Returns the new count.
    uint32_t (*list_watched)(uint32_t *flags, uint32_t watched, uint32_t slot_count, uint32_t *moved,
                             uint32_t count);

    /// Computes the kn_local3 of entities that have a quaternion, and no flip or pivots.
    void (*make_quat_locals)(struct kn_transforms *transforms, const uint32_t *slots, uint32_t count);

    /// Computes placements from fresh 3D world matrices, parents first.
    void (*place)(struct kn_transforms *transforms, const uint32_t *slots, uint32_t count);

    /// Computes the stale world matrices among `slots`, in order, and returns how many slots it got through.
    /// Stops at a slot with a stale parent, or at a special case.
    uint32_t (*refresh)(struct kn_transforms *transforms, const uint32_t *slots, uint32_t count);

    /// Moves an entity whose fresh matrix is 2D and has no pivots, recomputes the matrix, and returns its
    /// origin.
    kn_vec2 (*advance2)(struct kn_transforms *transforms, uint32_t slot, kn_vec2 offset);
} kn_pose_kernels;

extern const kn_pose_kernels kn_pose_kernels_scalar, kn_pose_kernels_halves, kn_pose_kernels_avx2;

#endif
