// The linear part of a matrix, in double precision: inversion and decomposition.
#ifndef KN_MATH_BASIS_H
#define KN_MATH_BASIS_H

#include "base/compiler.h"
#include "math/precise.h"

typedef struct kn_basis {
    kn_dvec column[3];
} kn_basis;

static const kn_basis kn_basis_identity = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

static inline kn_basis kn_basis_of(const kn_affine3 *m) {
    return (kn_basis){ { kn_widen(m->x), kn_widen(m->y), kn_widen(m->z) } };
}

kn_affine3 kn_basis_to_affine(const kn_basis *basis, kn_vec3 origin);

/// `q` may have any length but zero.
KN_ALWAYS_INLINE kn_basis kn_basis_from_quat(kn_quat q) {
    double x = q.x, y = q.y, z = q.z, w = q.w;
    double xx = x * x, yy = y * y, zz = z * z, ww = w * w;
    double once = 1 / (xx + yy + zz + ww), twice = 2 * once;
    // Differences of squares, so that a quarter turn about an axis has exact zeros.
    return (kn_basis){ {
        { ((ww - zz) + (xx - yy)) * once, (x * y + z * w) * twice, (x * z - y * w) * twice },
        { (x * y - z * w) * twice, ((ww - zz) - (xx - yy)) * once, (y * z + x * w) * twice },
        { (x * z + y * w) * twice, (y * z - x * w) * twice, ((ww + zz) - (xx + yy)) * once },
    } };
}

kn_basis kn_basis_from_euler(kn_vec3 radians);
kn_quat kn_basis_to_quat(const kn_basis *rotation);

/// kn_basis_to_quat in double precision, not normalised.
void kn_basis_to_scaled_quat(const kn_basis *rotation, double q[4]);

/// The rotation whose z axis lies along `back`, with its y axis as near to `up` as possible. Where that is
/// ambiguous, the world's axes decide.
kn_basis kn_basis_facing(kn_dvec back, kn_dvec up);

/// Whether a rotation is about z alone.
bool kn_basis_is_planar(const kn_basis *rotation);
float kn_basis_planar_angle(const kn_basis *rotation);

static inline kn_dvec kn_basis_apply(const kn_basis *basis, kn_dvec v) {
    const kn_dvec *column = basis->column;
    return kn_dadd(kn_dadd(kn_dscale(column[0], v.x), kn_dscale(column[1], v.y)), kn_dscale(column[2], v.z));
}

/// Applies the transpose, which takes a support direction into local space.
static inline kn_dvec kn_basis_project(const kn_basis *basis, kn_dvec v) {
    return (kn_dvec){ kn_ddot(basis->column[0], v), kn_ddot(basis->column[1], v),
                      kn_ddot(basis->column[2], v) };
}

/// The half extents of the bounds of a box with these half extents.
static inline kn_dvec kn_basis_extents(const kn_basis *basis, kn_dvec half) {
    const kn_dvec *column = basis->column;
    return kn_basis_apply(&(kn_basis){ { kn_dabs(column[0]), kn_dabs(column[1]), kn_dabs(column[2]) } },
                          half);
}

/// The inverse of a rotation.
static inline kn_basis kn_basis_transpose(const kn_basis *basis) {
    kn_dvec x = basis->column[0], y = basis->column[1], z = basis->column[2];
    return (kn_basis){ { { x.x, y.x, z.x }, { x.y, y.y, z.y }, { x.z, y.z, z.z } } };
}

kn_basis kn_basis_mul(const kn_basis *a, const kn_basis *b);
double kn_basis_determinant(const kn_basis *basis);
bool kn_basis_is_singular(const kn_basis *basis);

/// Makes a matrix that should be singular as nearly so as floats allow. Rounding grows with each product, and
/// would otherwise give the descendants of a flattened entity some thickness.
kn_affine3 kn_flatten(kn_affine3 m);

/// False if the basis is singular.
bool kn_basis_invert(const kn_basis *basis, kn_basis *inverse);

/// A basis as rotation * shear * scale.
typedef struct kn_basis_parts {
    kn_basis rotation;
    kn_dvec scale;                 ///< A mirror is in x.
    double x_by_y, x_by_z, y_by_z; ///< The shear.
    bool is_exact;                 ///< False if a nonzero column lies in the span of those before it.
} kn_basis_parts;

/// Where a singular basis leaves the rotation undetermined, the result stays as near to `hint` as possible.
kn_basis_parts kn_basis_decompose(const kn_basis *basis, const kn_basis *hint);

#endif
