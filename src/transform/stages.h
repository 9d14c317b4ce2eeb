// The five stages that make a local matrix, with skew and pivots.
#ifndef KN_TRANSFORM_STAGES_H
#define KN_TRANSFORM_STAGES_H

#include "transform/pose.h"

typedef struct kn_pivot_value {
    kn_vec3 value;
    uint8_t axes_in_units; ///< A bit for each axis; the others are fractions of the box.
    bool is_set;
} kn_pivot_value;

enum {
    KN_PIVOT_COUNT = KN_PIVOT_FLIP + 1
};

/// The tangents are authoritative: near a quarter turn, an angle in a float is too coarse to hold a shear.
typedef struct kn_shear {
    kn_vec2 angles;
    kn_vec2 tangents;
} kn_shear;

kn_shear kn_shear_from_tangents(double x, double y);

/// The component of an entity that has a skew or a pivot. Zeroed, it has no effect.
typedef struct kn_pivots {
    kn_pivot_value pivot[KN_PIVOT_COUNT];
    kn_shear skew;
    kn_shear depth_skew;
} kn_pivots;

const kn_pivots *kn_pivots_of(const kn_world *world, uint32_t slot);

/// False if memory runs out.
bool kn_put_pivots(kn_world *world, uint32_t slot, const kn_pivots *pivots);

/// The skew stage, about the origin.
static inline kn_affine3 kn_skew_matrix(const kn_pivots *pivots) {
    kn_vec2 skew = pivots->skew.tangents, depth_skew = pivots->depth_skew.tangents;
    return (
        kn_affine3){ .x = { 1, skew.y, 0 }, .y = { skew.x, 1, 0 }, .z = { depth_skew.x, depth_skew.y, 1 } };
}

/// The pivot that serves a stage: its own, the main one, or the middle of the box.
kn_pivot_value kn_pivot_in_effect(const kn_pivots *pivots, kn_pivot pivot);
kn_vec3 kn_pivot_point(const kn_pivots *pivots, kn_pivot pivot, kn_vec3 size, kn_vec3 anchor);

/// Sets the axes of a pivot that have their bit in `axes`.
typedef struct kn_pivot_change {
    kn_pivot pivot;
    kn_vec3 value;
    uint32_t axes;
    bool is_fraction;
    bool keeps_pose;
} kn_pivot_change;

kn_status kn_change_pivot(kn_world *world, const char *call, kn_entity entity, kn_pivot_change change);

/// A copy of all the inputs of a local matrix, so that a change can be tried before it is made.
typedef struct kn_stages {
    kn_vec3 size, anchor;
    kn_vec3 flip; ///< 1 or -1 on each axis.
    kn_vec3 scale;
    kn_affine3 rotation_matrix;
    kn_pivots pivots;
    bool has_fixed_pivots;
} kn_stages;

kn_stages kn_stages_of(const kn_world *world, uint32_t slot);

/// The first four stages. Adding the position to its origin gives the local matrix.
kn_affine3 kn_stages_matrix(const kn_stages *stages);

static inline kn_vec3 kn_flip_signs(uint32_t flags) {
    return (kn_vec3){ flags & KN_POSE_FLIP_X ? -1.0f : 1.0f, flags & KN_POSE_FLIP_Y ? -1.0f : 1.0f,
                      flags & KN_POSE_FLIP_Z ? -1.0f : 1.0f };
}

#endif
