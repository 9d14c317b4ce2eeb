// Distance, penetration depth and linear casts for two convex parts.
//
// All work on the Minkowski difference, in double precision: GJK for the distance, an expanding polytope for
// the depth.
#ifndef KN_COLLISION_NARROW_SEPARATION_H
#define KN_COLLISION_NARROW_SEPARATION_H

#include "collision/shape/convex.h"

typedef struct kn_separation {
    double distance; ///< Negative if the parts overlap.
    kn_dvec normal;  ///< From `b` towards `a`.
    kn_dvec point;   ///< On `b`. The point on `a` is `distance` along the normal from it.
} kn_separation;

/// Separates `a`, moved by `offset`, from `b`. Stops early once the distance is known to be above `far` or
/// below `near`; the result is then only known to be beyond that limit.
kn_separation kn_separate(const kn_convex *a, kn_dvec offset, const kn_convex *b, double near, double far);

typedef struct kn_approach {
    double fraction;
    kn_separation separation; ///< At `fraction`.
} kn_approach;

/// Advances `a` along `motion`, from `offset` and the fraction in `approach`, until it is within `gap` of
/// `b`; a negative gap is a depth. False if that does not happen by the fraction `limit`.
bool kn_approach_to(const kn_convex *a, kn_dvec offset, kn_dvec motion, const kn_convex *b, double gap,
                    double limit, kn_approach *approach);

// Shared by separation.c and penetration.c

typedef struct kn_difference {
    const kn_convex *a, *b;
    kn_dvec between;  ///< From b's origin to a's.
    double precision; ///< Smaller lengths are rounding error.
} kn_difference;

typedef struct kn_support {
    kn_dvec point; ///< On the Minkowski difference.
    kn_dvec on_b;  ///< The point of b that gave it, relative to b's origin.
} kn_support;

typedef struct kn_simplex {
    kn_support vertex[4];
    int count;
    kn_support nearest; ///< The point closest to the origin.
} kn_simplex;

static inline kn_support kn_difference_support(const kn_difference *difference, kn_dvec direction) {
    kn_dvec on_b = kn_core_support(difference->b, kn_dnegate(direction));
    return (kn_support){
        kn_dadd(difference->between, kn_dsub(kn_core_support(difference->a, direction), on_b)), on_b
    };
}

kn_simplex kn_nearest_on_segment(kn_support a, kn_support b);
kn_simplex kn_nearest_on_triangle(kn_support a, kn_support b, kn_support c);

/// For cores that touch or overlap, starting from GJK's simplex. The point is from b's origin.
kn_separation kn_penetrate(const kn_difference *difference, kn_simplex simplex, double near, double far);

#endif
