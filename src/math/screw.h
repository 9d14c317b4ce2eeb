// Screw motion: the poses between two affine poses, in double precision.
//
// The change is taken apart into a rotation and a stretch (the polar decomposition). The rotation goes the
// short way at a steady rate, about the point or axis that the change leaves fixed; the stretch, and any
// travel along that axis, are blended linearly. So a door swings about its hinge wherever its origin is.
#ifndef KN_MATH_SCREW_H
#define KN_MATH_SCREW_H

#include "math/basis.h"

/// An affine matrix. In 2D nothing has a z, and the third column is zero.
typedef struct kn_dpose {
    kn_basis basis;
    kn_dvec origin;
} kn_dpose;

static inline kn_dpose kn_dpose_of(const kn_affine3 *m, bool is_3d) {
    if (is_3d) return (kn_dpose){ kn_basis_of(m), kn_widen(m->origin) };
    return (kn_dpose){ { { { m->x.x, m->x.y, 0 }, { m->y.x, m->y.y, 0 }, { 0, 0, 0 } } },
                       { m->origin.x, m->origin.y, 0 } };
}

static inline kn_dvec kn_dpose_apply(const kn_dpose *pose, kn_dvec point) {
    return kn_dadd(pose->origin, kn_basis_apply(&pose->basis, point));
}

typedef struct kn_screw {
    kn_dpose from, to;
    double angle; ///< From 0 to pi.
    kn_dvec axis; ///< Of length 1; in 2D it is z or -z.
    /// One pose mirrors the other, or either is flat. No rotation leads there, so the angle is 0, the basis
    /// is that of `to` at every fraction above 0, and the origin goes straight.
    bool is_jump;
    kn_basis stretch; ///< What is added to the first basis by the end, before the rotation.
    double growth;    ///< The mean scale across the axis, less 1.
    kn_dvec arm;      ///< From the fixed axis to the first origin; zero if the angle is.
    kn_dvec slide;    ///< The part of the origin's travel that is straight.
} kn_screw;

kn_screw kn_screw_between(const kn_dpose *from, const kn_dpose *to, bool is_3d);

/// `fraction` is from 0 to 1, at which the two poses come back exactly.
kn_dpose kn_screw_at(const kn_screw *screw, double fraction);

#endif
