// Separation in closed form, for the shapes that characters and levels are mostly made of. Each function
// gives the same result as kn_separate, and falls back on it where there is no closed form.
#ifndef KN_COLLISION_NARROW_CLOSED_FORMS_H
#define KN_COLLISION_NARROW_CLOSED_FORMS_H

#include "collision/narrow/separation.h"

/// An axis-aligned box, grown by a radius. It covers circles, spheres, tiles and upright capsules.
typedef struct kn_rounded_box {
    kn_dvec center, half;
    double radius;
} kn_rounded_box;

static inline kn_dbox kn_rounded_box_bounds(const kn_rounded_box *box, bool is_3d) {
    return (kn_dbox){ box->center,
                      kn_dadd(box->half, (kn_dvec){ box->radius, box->radius, is_3d ? box->radius : 0 }) };
}

/// False if the part is not exactly a rounded box.
bool kn_rounded_box_of(const kn_convex *part, kn_rounded_box *box);
kn_convex kn_convex_of_box(const kn_rounded_box *box, bool is_3d);

/// Along one axis: the middle of the boxes' shared interval, or the nearest end of `b` if they share none.
static inline double kn_shared_middle(double between, double a_half, double b_half) {
    double middle = (kn_dmax(between - a_half, -b_half) + kn_dmin(between + a_half, b_half)) / 2;
    return kn_dmin(kn_dmax(middle, -b_half), b_half);
}

// The next two functions separate `a`, moved by `offset`, from `b`. kn_point_between_boxes gives the point.

/// Uses the best of the three axes: exact unless the nearest features are corners or edges, and then a lower
/// bound.
KN_ALWAYS_INLINE kn_separation kn_separate_along_axes(const kn_rounded_box *a, kn_dvec offset,
                                                      const kn_rounded_box *b, bool is_3d) {
    kn_dvec between = kn_dsub(kn_dadd(a->center, offset), b->center);
    kn_dvec gaps = kn_dsub(kn_dabs(between), kn_dadd(a->half, b->half));
    double radii = a->radius + b->radius;
    if (is_3d && gaps.z > kn_dmax(gaps.x, gaps.y))
        return (kn_separation){ gaps.z - radii, { 0, 0, copysign(1, between.z) }, kn_dzero };
    if (gaps.y > gaps.x) return (kn_separation){ gaps.y - radii, { 0, copysign(1, between.y), 0 }, kn_dzero };
    return (kn_separation){ gaps.x - radii, { copysign(1, between.x), 0, 0 }, kn_dzero };
}

KN_ALWAYS_INLINE kn_separation kn_separate_boxes(const kn_rounded_box *a, kn_dvec offset,
                                                 const kn_rounded_box *b, bool is_3d) {
    kn_dvec between = kn_dsub(kn_dadd(a->center, offset), b->center);
    kn_dvec gaps = kn_dupper(kn_dsub(kn_dabs(between), kn_dadd(a->half, b->half)), kn_dzero);
    double length = kn_dlength(gaps);
    if (length == 0) return kn_separate_along_axes(a, offset, b, is_3d);
    kn_dvec normal = kn_dscale(
        (kn_dvec){ copysign(gaps.x, between.x), copysign(gaps.y, between.y), copysign(gaps.z, between.z) },
        1 / length);
    return (kn_separation){ length - a->radius - b->radius, normal, kn_dzero };
}

static inline kn_dvec kn_point_between_boxes(const kn_rounded_box *a, kn_dvec offset, const kn_rounded_box *b,
                                             kn_dvec normal) {
    kn_dvec between = kn_dsub(kn_dadd(a->center, offset), b->center);
    kn_dvec on_core = {
        normal.x != 0 ? copysign(b->half.x, normal.x) : kn_shared_middle(between.x, a->half.x, b->half.x),
        normal.y != 0 ? copysign(b->half.y, normal.y) : kn_shared_middle(between.y, a->half.y, b->half.y),
        normal.z != 0 ? copysign(b->half.z, normal.z) : kn_shared_middle(between.z, a->half.z, b->half.z)
    };
    return kn_dstep(kn_dadd(b->center, on_core), normal, b->radius);
}

/// In closed form for a polygon in 2D, and for a sphere or capsule against a triangle.
kn_separation kn_separate_box_from(const kn_rounded_box *a, kn_dvec offset, const kn_convex *b);

#endif
