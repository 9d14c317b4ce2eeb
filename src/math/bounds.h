// Axis-aligned bounding boxes.
#ifndef KN_MATH_BOUNDS_H
#define KN_MATH_BOUNDS_H

#include "math/inline.h"

/// Empty bounds: the identity for merging.
static const kn_bounds3 kn_no_bounds3 = { { INFINITY, INFINITY, INFINITY },
                                          { -INFINITY, -INFINITY, -INFINITY } };

static inline kn_bounds2 kn_merge_bounds2(kn_bounds2 a, kn_bounds2 b) {
    return (kn_bounds2){ { kn_min(a.min.x, b.min.x), kn_min(a.min.y, b.min.y) },
                         { kn_max(a.max.x, b.max.x), kn_max(a.max.y, b.max.y) } };
}

static inline kn_bounds3 kn_merge_bounds3(kn_bounds3 a, kn_bounds3 b) {
    return (kn_bounds3){ { kn_min(a.min.x, b.min.x), kn_min(a.min.y, b.min.y), kn_min(a.min.z, b.min.z) },
                         { kn_max(a.max.x, b.max.x), kn_max(a.max.y, b.max.y), kn_max(a.max.z, b.max.z) } };
}

static inline kn_vec3 kn_abs3(kn_vec3 v) {
    return (kn_vec3){ fabsf(v.x), fabsf(v.y), fabsf(v.z) };
}

// The bounds of a box under a matrix.

static inline kn_bounds2 kn_map_bounds2(const kn_affine2 *m, kn_bounds2 box) {
    kn_affine2 spread = { .x = { fabsf(m->x.x), fabsf(m->x.y) }, .y = { fabsf(m->y.x), fabsf(m->y.y) } };
    kn_vec2 center = kn_map_point2(m, kn_scale2(kn_add2(box.min, box.max), 0.5f)),
            reach = kn_map_vector2(&spread, kn_scale2(kn_sub2(box.max, box.min), 0.5f));
    return (kn_bounds2){ kn_sub2(center, reach), kn_add2(center, reach) };
}

static inline kn_bounds3 kn_map_bounds3(const kn_affine3 *m, kn_bounds3 box) {
    kn_affine3 spread = { .x = kn_abs3(m->x), .y = kn_abs3(m->y), .z = kn_abs3(m->z) };
    kn_vec3 center = kn_map_point3(m, kn_scale3(kn_add3(box.min, box.max), 0.5f)),
            reach = kn_map_vector3(&spread, kn_scale3(kn_sub3(box.max, box.min), 0.5f));
    return (kn_bounds3){ kn_sub3(center, reach), kn_add3(center, reach) };
}

#endif
