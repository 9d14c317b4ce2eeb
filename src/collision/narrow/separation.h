// How far apart, or how deep in each other, two convex parts are; and when one that moves comes to the other.
//
// All of it works on their Minkowski difference, in double precision: GJK for the distance, an expanding
// polytope for the depth.
#ifndef KN_COLLISION_NARROW_SEPARATION_H
#define KN_COLLISION_NARROW_SEPARATION_H

#include "collision/shape/convex.h"

typedef struct kn_separation {
    double distance; ///< Minus the depth if they overlap.
    kn_dvec normal;  ///< From the second towards the first.
    kn_dvec point;   ///< On the second. That on the first is `distance` along the normal from it.
} kn_separation;

/// Separates `a`, moved by `offset`, from `b`. It stops early once the distance is known to be above `far` or
/// below `near`; the result is then on the right side of that, and no more.
kn_separation kn_separate(const kn_convex *a, kn_dvec offset, const kn_convex *b, double near, double far);

typedef struct kn_approach {
    double fraction;
    kn_separation separation; ///< At that fraction.
} kn_approach;

/// Moves `a` along `motion`, from `offset` and the fraction in `approach`, until it is within `gap` of `b`;
/// a negative gap is a depth. False if that is not by the fraction `limit`.
bool kn_approach_to(const kn_convex *a, kn_dvec offset, kn_dvec motion, const kn_convex *b, double gap,
                    double limit, kn_approach *approach);

// Between separation.c and penetration.c

typedef struct kn_difference {
    const kn_convex *a, *b;
    kn_dvec between;  ///< From b's origin to a's.
    double precision; ///< Lengths below it are rounding.
} kn_difference;

typedef struct kn_support {
    kn_dvec point; ///< Of the difference.
    kn_dvec on_b;  ///< From b's origin.
} kn_support;

typedef struct kn_simplex {
    kn_support vertex[4];
    int count;
    kn_support nearest; ///< To the origin.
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
