#include "math/basis.h"

#include "math/inline.h"
#include "math/trig.h"

kn_affine3 kn_basis_to_affine(const kn_basis *basis, kn_vec3 origin) {
    const kn_dvec *column = basis->column;
    return (kn_affine3){ kn_narrow(column[0]), kn_narrow(column[1]), kn_narrow(column[2]), origin };
}

kn_basis kn_basis_from_euler(kn_vec3 radians) {
    kn_vec2 about_x = kn_cos_sin(radians.x), about_y = kn_cos_sin(radians.y), about_z = kn_cos_sin(radians.z);
    double cx = about_x.x, sx = about_x.y, cy = about_y.x, sy = about_y.y, cz = about_z.x, sz = about_z.y;
    return (kn_basis){ {
        { cz * cy, sz * cy, -sy },
        { cz * sy * sx - sz * cx, sz * sy * sx + cz * cx, cy * sx },
        { cz * sy * cx + sz * sx, sz * sy * cx - cz * sx, cy * cx },
    } };
}

void kn_basis_to_scaled_quat(const kn_basis *rotation, double q[4]) {
    kn_dvec x = rotation->column[0], y = rotation->column[1], z = rotation->column[2];
    // Row i is the quaternion times four times its own component i. The largest row is the most precise.
    const double rows[4][4] = {
        { 1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y },
        { x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z },
        { x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x },
        { y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z },
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        if (rows[i][i] > rows[best][best]) best = i;
    }
    for (int i = 0; i < 4; i++)
        q[i] = rows[best][3] < 0 ? -rows[best][i] : rows[best][i];
}

kn_quat kn_basis_to_quat(const kn_basis *rotation) {
    double q[4];
    kn_basis_to_scaled_quat(rotation, q);
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (kn_quat){ (float)(q[0] / length), (float)(q[1] / length), (float)(q[2] / length),
                      (float)(q[3] / length) };
}

kn_basis kn_basis_facing(kn_dvec back, kn_dvec up) {
    kn_dvec z = kn_dis_zero(back) ? kn_daxes[2] : kn_dnormalize(back), x = kn_dcross(kn_dnormalize(up), z);
    if (kn_dlength(x) < 1e-7) x = kn_dwithout(kn_daxes[fabs(z.x) < 0.9 ? 0 : 2], z);
    x = kn_dnormalize(x);
    return (kn_basis){ { x, kn_dcross(z, x), z } };
}

bool kn_basis_is_planar(const kn_basis *rotation) {
    const kn_dvec *column = rotation->column;
    return column[0].z == 0 && column[1].z == 0 && column[2].z > 0;
}

float kn_basis_planar_angle(const kn_basis *rotation) {
    return (float)kn_atan2_precise(rotation->column[0].y, rotation->column[0].x);
}

kn_basis kn_basis_mul(const kn_basis *a, const kn_basis *b) {
    kn_basis product;
    for (int i = 0; i < 3; i++)
        product.column[i] = kn_basis_apply(a, b->column[i]);
    return product;
}

double kn_basis_determinant(const kn_basis *basis) {
    return kn_ddot(basis->column[0], kn_dcross(basis->column[1], basis->column[2]));
}

static kn_dvec normal_without(const kn_basis *basis, int column) {
    return kn_dcross(basis->column[(column + 1) % 3], basis->column[(column + 2) % 3]);
}

// How much the determinant changes when each entry of one column changes by its own size.
static inline double sensitivity_of(kn_dvec column, kn_dvec next, kn_dvec last) {
    kn_dvec normal = kn_dcross(next, last);
    return fabs(column.x * normal.x) + fabs(column.y * normal.y) + fabs(column.z * normal.z);
}

bool kn_basis_is_singular(const kn_basis *basis) {
    kn_dvec x = basis->column[0], y = basis->column[1], z = basis->column[2];
    double sensitivity = sensitivity_of(x, y, z) + sensitivity_of(y, z, x) +
                         sensitivity_of(z, x, y); // A 2D term counts twice here.
    return !(fabs(kn_basis_determinant(basis)) > sensitivity * (double)(KN_SINGULAR_RATIO / 2));
}

kn_affine3 kn_flatten(kn_affine3 m) {
    kn_basis basis = kn_basis_of(&m);
    int least = 0; // The column to project: the other two span the largest area.
    for (int i = 1; i < 3; i++) {
        if (kn_dlength(normal_without(&basis, i)) > kn_dlength(normal_without(&basis, least))) least = i;
    }
    kn_dvec normal = kn_dnormalize(normal_without(&basis, least)), *column = &basis.column[least];
    *column = kn_dwithout(*column, normal);
    return kn_basis_to_affine(&basis, m.origin);
}

bool kn_basis_invert(const kn_basis *basis, kn_basis *inverse) {
    if (kn_basis_is_singular(basis)) return false;
    const kn_dvec *column = basis->column;
    double determinant = kn_basis_determinant(basis);
    kn_dvec a = kn_dcross(column[1], column[2]), b = kn_dcross(column[2], column[0]),
            c = kn_dcross(column[0], column[1]);
    *inverse = (kn_basis){ {
        { a.x / determinant, b.x / determinant, c.x / determinant },
        { a.y / determinant, b.y / determinant, c.y / determinant },
        { a.z / determinant, b.z / determinant, c.z / determinant },
    } };
    return true;
}

// One step of Gram-Schmidt: sets an axis to `v` made perpendicular to the others. Axes not yet found are
// zero.
static bool find_axis(kn_basis *axes, int index, kn_dvec v, double min_part) {
    kn_dvec rest = v;
    for (int i = 0; i < 3; i++)
        rest = kn_dwithout(rest, axes->column[i]);
    if (!(kn_dlength(rest) > min_part * kn_dlength(v))) return false;
    axes->column[index] = kn_dnormalize(rest);
    return true;
}

static double shear_of(kn_dvec axis, kn_dvec column, double scale) {
    // A rotated, scaled matrix of floats is never quite orthogonal, and should not decompose with a skew.
    double shear = scale != 0 ? kn_ddot(axis, column) / scale : 0;
    return fabs(shear) > 2 * (double)FLT_EPSILON ? shear : 0;
}

kn_basis_parts kn_basis_decompose(const kn_basis *basis, const kn_basis *hint) {
    kn_basis_parts parts = { .is_exact = true };
    kn_dvec *axis = parts.rotation.column;
    const kn_dvec *column = basis->column;

    bool found[3];
    int open_axis = 0; // The axis that may be reversed to make the axes right-handed.
    for (int i = 0; i < 3; i++)
        found[i] = find_axis(&parts.rotation, i, column[i], 1e-12);
    for (int i = 0; i < 3; i++) {
        if (found[i]) continue;
        if (kn_dlength(column[i]) != 0) parts.is_exact = false;
        for (int tried = 0; tried < 3; tried++) {
            if (find_axis(&parts.rotation, i, hint->column[(i + tried) % 3], 0.01)) break;
        }
        // Reversing an upright z would flip a 2D rotation over.
        if (i < 2 || (found[0] && found[1] && axis[2].z < 1)) open_axis = i;
    }
    // Rounding can make parallel columns differ, and a singular matrix should not pass for a shear.
    kn_basis filled = *basis;
    for (int i = 0; i < 3; i++) {
        if (!found[i]) filled.column[i] = axis[i];
    }
    if (kn_basis_is_singular(&filled)) parts.is_exact = false;
    if (kn_basis_determinant(&parts.rotation) < 0) axis[open_axis] = kn_dscale(axis[open_axis], -1);

    parts.scale =
        (kn_dvec){ kn_ddot(axis[0], column[0]), kn_ddot(axis[1], column[1]), kn_ddot(axis[2], column[2]) };
    parts.x_by_y = shear_of(axis[0], column[1], parts.scale.y);
    parts.x_by_z = shear_of(axis[0], column[2], parts.scale.z);
    parts.y_by_z = shear_of(axis[1], column[2], parts.scale.z);
    return parts;
}
