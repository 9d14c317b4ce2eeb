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

    /// As kn_heading, but with no meaning from KN_FAR_ANGLE on. `headings` has room for a whole last eight.
    void (*find_headings)(const float *radians, uint32_t count, kn_vec2 *headings);

    /// Lists the slots that have any of `wanted` set, or clear, from `*begin`, which it moves on. It stops at
    /// `end`, or some way past KN_SCAN_SIZE of them, and returns how many.
    uint32_t (*scan)(const uint32_t *flags, uint32_t wanted, bool is_set, uint32_t *begin, uint32_t end,
                     uint32_t *slots);

    /// Adds to `moved`, which has `count` and room for eight more than there are slots, those that are stale,
    /// watched and not yet listed. `watched` is one flag, and the next says listed. Returns the new count.
    uint32_t (*list_watched)(uint32_t *flags, uint32_t watched, uint32_t slot_count, uint32_t *moved,
                             uint32_t count);

    /// Makes the kn_local3 of entities that have a quaternion, and no flip or pivots.
    void (*make_turned_locals)(struct kn_transforms *transforms, const uint32_t *slots, uint32_t count);

    /// Makes placements from fresh world matrices in 3D, parents first.
    void (*place)(struct kn_transforms *transforms, const uint32_t *slots, uint32_t count);

    /// Makes those world matrices that are stale, in order, and returns how many slots it got through. It
    /// stops at one with a stale parent, or with something unusual to do.
    uint32_t (*refresh)(struct kn_transforms *transforms, const uint32_t *slots, uint32_t count);

    /// Moves an entity whose fresh matrix is in 2D and has no pivots, makes that again, and returns its
    /// origin.
    kn_vec2 (*advance2)(struct kn_transforms *transforms, uint32_t slot, kn_vec2 offset);
} kn_pose_kernels;

extern const kn_pose_kernels kn_pose_kernels_scalar, kn_pose_kernels_halves, kn_pose_kernels_avx2;

#endif
