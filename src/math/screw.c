#include "math/screw.h"

#include "math/trig.h"

enum {
    MAX_POLAR_STEPS = 24
};

// A rotation, as its sine and 1 less its cosine, which keeps its precision at small angles.
typedef struct turn {
    double sine, versine;
} turn;

// Taylor series of the half angle, which is at most a quarter turn.
static turn turn_by(double angle) {
    static const double sine_ratios[] = { 1.0 / 6,   1.0 / 20,  1.0 / 42,  1.0 / 72,  1.0 / 110,
                                          1.0 / 156, 1.0 / 210, 1.0 / 272, 1.0 / 342, 1.0 / 420 },
                        cosine_ratios[] = { 1.0 / 2,   1.0 / 12,  1.0 / 30,  1.0 / 56,  1.0 / 90,
                                            1.0 / 132, 1.0 / 182, 1.0 / 240, 1.0 / 306, 1.0 / 380 };
    double half = angle / 2, square = half * half, sine = 1, cosine = 1;
    for (int term = 9; term >= 0; term--) {
        sine = 1 - square * sine_ratios[term] * sine;
        cosine = 1 - square * cosine_ratios[term] * cosine;
    }
    sine *= half;
    return (turn){ 2 * sine * cosine, 2 * sine * sine };
}

// How far the rotation moves `v`.
static kn_dvec rotation_delta(kn_dvec axis, turn by, kn_dvec v) {
    kn_dvec across = kn_dcross(axis, v);
    return kn_dstep(kn_dscale(across, by.sine), kn_dcross(axis, across), by.versine);
}

static double square_norm_of(const kn_basis *basis) {
    const kn_dvec *column = basis->column;
    return kn_ddot(column[0], column[0]) + kn_ddot(column[1], column[1]) + kn_ddot(column[2], column[2]);
}

// Newton's method: the mean of the matrix and its inverse transpose, each scaled to the same norm.
static kn_basis nearest_rotation(kn_basis m) {
    for (int step = 0; step < MAX_POLAR_STEPS; step++) {
        const kn_dvec *column = m.column;
        kn_basis cofactors = { { kn_dcross(column[1], column[2]), kn_dcross(column[2], column[0]),
                                 kn_dcross(column[0], column[1]) } };
        double weight = sqrt(0.75 / square_norm_of(&m)), other = sqrt(0.75 / square_norm_of(&cofactors));
        double change = 0;
        for (int i = 0; i < 3; i++) {
            kn_dvec next = kn_dstep(kn_dscale(m.column[i], weight), cofactors.column[i], other);
            change = kn_dmax(change, kn_dlargest(kn_dabs(kn_dsub(next, m.column[i]))));
            m.column[i] = next;
        }
        if (change < 1e-6) break; // Convergence is quadratic: the error is the square of that.
    }
    return m;
}

static void find_rotation3(kn_screw *screw, const kn_basis *change) {
    kn_basis rotation = nearest_rotation(*change);
    double q[4];
    kn_basis_to_scaled_quat(&rotation, q);
    kn_dvec vector = { q[0], q[1], q[2] };
    screw->angle = 2 * kn_atan2_precise(kn_dlength(vector), fabs(q[3]));
    if (screw->angle > 0) screw->axis = kn_dnormalize(vector);
}

static void find_rotation2(kn_screw *screw, const kn_basis *change) {
    kn_dvec x = change->column[0], y = change->column[1];
    double angle = kn_atan2_precise(x.y - y.x, x.x + y.y);
    screw->angle = fabs(angle);
    screw->axis.z = angle < 0 ? -1 : 1;
}

// The matrix that takes one basis to the other. False if it is a reflection, or either basis is singular.
static bool find_change(kn_basis from, kn_basis to, bool is_3d, kn_basis *change) {
    if (!is_3d) from.column[2] = to.column[2] = kn_daxes[2];
    kn_basis inverse;
    if (!kn_basis_invert(&from, &inverse) || kn_basis_is_singular(&to)) return false;
    *change = kn_basis_mul(&to, &inverse);
    return kn_basis_determinant(change) > 0;
}

// Perpendicular to the axis, the translation is the arm times the complex number (scale * rotation - 1).
static void find_arm(kn_screw *screw, const kn_basis *change, turn whole) {
    turn back = { -whole.sine, whole.versine };
    double trace = 0;
    for (int i = 0; i < 3; i++)
        trace += kn_ddot(kn_daxes[i],
                         kn_dadd(change->column[i], rotation_delta(screw->axis, back, change->column[i])));
    screw->growth = (trace - kn_ddot(screw->axis, kn_basis_apply(change, screw->axis))) / 2 - 1;

    double scale = 1 + screw->growth, real = screw->growth - scale * whole.versine,
           imaginary = scale * whole.sine;
    kn_dvec across = kn_dwithout(screw->slide, screw->axis);
    screw->arm = kn_dscale(kn_dstep(kn_dscale(across, real), kn_dcross(screw->axis, across), -imaginary),
                           1 / (real * real + imaginary * imaginary));
    screw->slide = kn_dsub(screw->slide, across);
}

kn_screw kn_screw_between(const kn_dpose *from, const kn_dpose *to, bool is_3d) {
    kn_screw screw = { *from, *to, .axis = kn_daxes[2], .slide = kn_dsub(to->origin, from->origin) };
    bool is_changed = false;
    for (int i = 0; i < 3; i++)
        is_changed |= !kn_dis_zero(kn_dsub(to->basis.column[i], from->basis.column[i]));
    if (!is_changed) return screw;

    kn_basis change;
    screw.is_jump = !find_change(from->basis, to->basis, is_3d, &change);
    if (screw.is_jump) return screw;
    (is_3d ? find_rotation3 : find_rotation2)(&screw, &change);
    if (screw.angle < 1e-12) screw.angle = 0; // Rounding error, with no meaningful fixed point.

    turn whole = turn_by(screw.angle), back = { -whole.sine, whole.versine };
    for (int i = 0; i < 3; i++) {
        kn_dvec column = to->basis.column[i];
        screw.stretch.column[i] =
            kn_dadd(kn_dsub(column, from->basis.column[i]), rotation_delta(screw.axis, back, column));
    }
    if (screw.angle > 0) find_arm(&screw, &change, whole);
    return screw;
}

kn_dpose kn_screw_at(const kn_screw *screw, double fraction) {
    if (fraction <= 0) return screw->from;
    if (fraction >= 1) return screw->to;
    kn_dpose pose = { screw->to.basis, kn_dstep(screw->from.origin, screw->slide, fraction) };
    if (screw->is_jump) return pose;
    turn by = turn_by(screw->angle * fraction);
    for (int i = 0; i < 3; i++) {
        kn_dvec column = kn_dstep(screw->from.basis.column[i], screw->stretch.column[i], fraction);
        pose.basis.column[i] = kn_dadd(column, rotation_delta(screw->axis, by, column));
    }
    double growth = screw->growth * fraction;
    pose.origin = kn_dstep(kn_dstep(pose.origin, screw->arm, growth),
                           rotation_delta(screw->axis, by, screw->arm), 1 + growth);
    return pose;
}
