// One convex part of a collider, in world space. The exact tests use only its support function, which is
// exact under any affine matrix.
#ifndef KN_COLLISION_SHAPE_CONVEX_H
#define KN_COLLISION_SHAPE_CONVEX_H

#include "math/basis.h"
#include "math/screw.h"

#include <kaname/shape.h>

typedef struct kn_dbox {
    kn_dvec center, half;
} kn_dbox;

typedef enum kn_solidity {
    KN_NOT_SOLID,
    KN_SOLID,
    KN_ONE_WAY
} kn_solidity;

/// The hull of `corners`, or if there are none the box ±`half`, grown by a radius, under a matrix. In 2D the
/// basis has no z.
typedef struct kn_convex {
    const kn_vec3 *corners;
    uint32_t corner_count;
    kn_dvec half;
    double stretched_radius; ///< In local units, for a matrix that turns the radius into an ellipse.
    /// In world units, for a matrix that keeps it round. The tests add it last, which is exact.
    double radius;
    kn_basis basis;
    kn_dvec origin;
    bool is_3d;

    kn_dbox bounds;
    double min_tolerance; ///< Covers the rounding of the origins that the world matrix was composed from.
    kn_solidity solidity;
    kn_part part;
} kn_convex;

/// The support point along `direction`, relative to the origin, without `radius`.
static inline kn_dvec kn_core_support(const kn_convex *convex, kn_dvec direction) {
    kn_dvec local = kn_basis_project(&convex->basis, direction);
    kn_dvec best = { copysign(convex->half.x, local.x), copysign(convex->half.y, local.y),
                     copysign(convex->half.z, local.z) };
    double farthest = -INFINITY;
    for (uint32_t i = 0; i < convex->corner_count; i++) {
        kn_dvec corner = kn_widen(convex->corners[i]);
        double along = kn_ddot(corner, local);
        if (along > farthest) farthest = along, best = corner;
    }
    if (convex->stretched_radius > 0) best = kn_dstep(best, kn_dnormalize(local), convex->stretched_radius);
    return kn_basis_apply(&convex->basis, best);
}

/// The part's greatest projection on a unit direction.
static inline double kn_convex_reach(const kn_convex *convex, kn_dvec direction) {
    return kn_ddot(kn_dadd(convex->origin, kn_core_support(convex, direction)), direction) + convex->radius;
}

static inline kn_dbox kn_dbox_between(kn_dvec min, kn_dvec max) {
    return (kn_dbox){ kn_dscale(kn_dadd(min, max), 0.5), kn_dscale(kn_dsub(max, min), 0.5) };
}

static inline kn_dbox kn_dbox_of(kn_bounds3 bounds) {
    return kn_dbox_between(kn_widen(bounds.min), kn_widen(bounds.max));
}

static inline kn_dbox kn_dbox_merged(kn_dbox a, kn_dbox b) {
    return kn_dbox_between(kn_dlower(kn_dsub(a.center, a.half), kn_dsub(b.center, b.half)),
                           kn_dupper(kn_dadd(a.center, a.half), kn_dadd(b.center, b.half)));
}

static inline kn_dbox kn_dbox_moved(kn_dbox box, kn_dvec offset) {
    return (kn_dbox){ kn_dadd(box.center, offset), box.half };
}

static inline kn_dbox kn_dbox_grown(kn_dbox box, double margin) {
    return (kn_dbox){ box.center, kn_dadd(box.half, (kn_dvec){ margin, margin, margin }) };
}

/// The bounds of the box swept along `motion`.
static inline kn_dbox kn_dbox_swept(kn_dbox box, kn_dvec motion) {
    return (kn_dbox){ kn_dstep(box.center, motion, 0.5), kn_dstep(box.half, kn_dabs(motion), 0.5) };
}

/// False for NaN.
static inline bool kn_is_in_range(kn_dvec v) {
    return fabs(v.x) <= KN_MAX_COORDINATE && fabs(v.y) <= KN_MAX_COORDINATE && fabs(v.z) <= KN_MAX_COORDINATE;
}

/// How far from the origin the box reaches along each axis.
static inline kn_dvec kn_dbox_reach(kn_dbox box) {
    return kn_dadd(kn_dabs(box.center), box.half);
}

/// The overlap tolerance at the largest coordinate of the box.
static inline double kn_dbox_tolerance(kn_dbox box) {
    return kn_dlargest(kn_dbox_reach(box)) * KN_OVERLAP_TOLERANCE;
}

/// The tolerance of two parts, the first moved by `offset`.
static inline double kn_pair_tolerance(const kn_convex *a, kn_dvec offset, const kn_convex *b) {
    double of_bounds =
        kn_dmax(kn_dbox_tolerance(kn_dbox_moved(a->bounds, offset)), kn_dbox_tolerance(b->bounds));
    return kn_dmax(of_bounds, kn_dmax(a->min_tolerance, b->min_tolerance));
}

/// The bounds of a box under a pose.
static inline kn_dbox kn_dbox_mapped(const kn_dpose *map, kn_dbox box) {
    return (kn_dbox){ kn_dpose_apply(map, box.center), kn_basis_extents(&map->basis, box.half) };
}

#endif
