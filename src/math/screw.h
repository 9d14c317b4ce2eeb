// Screw motion: interpolation between two affine poses, in double precision.
//
// The change is split into a rotation and a stretch (the polar decomposition). The rotation takes the
// shortest arc at a constant rate, about the point or axis that the change leaves fixed; the stretch, and any
// translation along that axis, are interpolated linearly. So a door swings about its hinge wherever its
// origin is.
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
    kn_dvec axis; ///< A unit vector; in 2D it is z or -z.
    /// One pose mirrors the other, or either is singular. No rotation connects them, so the angle is 0, the
    /// basis is that of `to` at every fraction above 0, and the origin moves linearly.
    bool is_jump;
    kn_basis stretch; ///< Added to the first basis over the motion, before the rotation.
    double growth;    ///< The mean scale across the axis, less 1.
    kn_dvec arm;      ///< From the fixed axis to the first origin; zero if the angle is.
    kn_dvec slide;    ///< The linear part of the origin's motion.
} kn_screw;

kn_screw kn_screw_between(const kn_dpose *from, const kn_dpose *to, bool is_3d);

/// `fraction` is from 0 to 1; the ends return the two poses exactly.
kn_dpose kn_screw_at(const kn_screw *screw, double fraction);

#endif
