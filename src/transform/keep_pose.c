// A matrix can be decomposed in many ways. The one chosen here depends only on what a reparenting leaves
// unchanged, or changes reversibly, so that a round trip gives back the values that it began with: the flips
// stay, the scale is only multiplied, and a mirror negates the x scale and the y skew.
#include "transform/keep_pose.h"

#include "math/euler.h"

// How many times steeper the x skew may become for the sake of keeping the y skew.
#define STEEPEST_GROWTH 100

// The parts of rotation * skew * scale, where the skew has this `y_by_x` too. `side` is -1 to negate the x
// and y scales.
static kn_basis_parts with_y_skew(kn_basis_parts parts, double y_by_x, double side) {
    double cosine = side / sqrt(1 + y_by_x * y_by_x), sine = y_by_x * cosine;
    double height = sine * parts.x_by_y + cosine, lean = cosine * parts.x_by_y - sine;
    kn_basis back = { { { cosine, -sine, 0 }, { sine, cosine, 0 }, { 0, 0, 1 } } };
    return (kn_basis_parts){
        .rotation = kn_basis_mul(&parts.rotation, &back),
        .scale = { parts.scale.x * cosine, parts.scale.y * height, parts.scale.z },
        .x_by_y = fabs(lean) > 2 * (double)FLT_EPSILON ? lean / height : 0,
        .x_by_z = cosine * parts.x_by_z - sine * parts.y_by_z,
        .y_by_z = sine * parts.x_by_z + cosine * parts.y_by_z,
    };
}

// The scale is left out, so that its signs survive and a scale of 0 loses no rotation.
static kn_basis_parts decompose_unscaled(const kn_stages *stages, const kn_basis *change) {
    kn_affine3 skew = kn_skew_matrix(&stages->pivots);
    kn_basis rotation_matrix = kn_basis_of(&stages->rotation_matrix), shear = kn_basis_of(&skew);
    kn_basis own = kn_basis_mul(&rotation_matrix, &shear), basis = kn_basis_mul(change, &own);
    kn_basis_parts parts = kn_basis_decompose(&basis, &rotation_matrix);
    if (parts.is_exact) return parts;

    // A column that makes the basis singular does no harm if its scale is 0.
    kn_vec3 scale = stages->scale;
    for (int axis = 0; axis < 3; axis++) {
        if (*kn_on_axis(&scale, axis) == 0) basis.column[axis] = kn_dzero;
    }
    return kn_basis_decompose(&basis, &rotation_matrix);
}

static void keep_rotation(const kn_world *world, uint32_t slot, const kn_basis *rotation,
                          kn_kept_pose *kept) {
    kept->is_quaternion = kn_pose_flags(world, slot) & KN_POSE_QUATERNION;
    kn_basis rounded;
    if (kept->is_quaternion) {
        kn_quat q = kn_basis_to_quat(rotation);
        kept->quaternion = kn_depth_of(world, slot)->tilt.w < 0 ? (kn_quat){ -q.x, -q.y, -q.z, -q.w } : q;
        rounded = kn_basis_from_quat(q);
    } else {
        kept->euler = kn_euler_like(rotation, kn_euler_of(world, slot));
        rounded = kn_basis_from_euler(kept->euler);
    }
    kept->stages.rotation_matrix = kn_basis_to_affine(&rounded, kn_vec3_zero);
}

bool kn_find_kept_pose(const kn_world *world, uint32_t slot, const kn_basis *change, kn_kept_pose *kept) {
    *kept = (kn_kept_pose){ .stages = kn_stages_of(world, slot) };
    kn_basis_parts upright = decompose_unscaled(&kept->stages, change);
    if (!upright.is_exact) return false;

    kn_pivots *pivots = &kept->stages.pivots;
    kn_shear old = pivots->skew;
    float mirror = kn_basis_determinant(change) < 0 ? -1.0f : 1.0f;
    double side = (double)old.tangents.x * old.tangents.y > 1 ? -1 : 1; // Such a skew is itself a mirror.
    kn_basis_parts parts = with_y_skew(upright, mirror * old.tangents.y, side);
    bool keeps_y_skew =
        old.tangents.y != 0 && fabs(parts.x_by_y) < STEEPEST_GROWTH * (1 + (double)fabsf(old.tangents.x));
    if (!keeps_y_skew) parts = upright;

    pivots->skew = kn_shear_from_tangents(parts.x_by_y, 0);
    if (keeps_y_skew) {
        pivots->skew.angles.y = mirror * old.angles.y;
        pivots->skew.tangents.y = mirror * old.tangents.y;
    }
    pivots->depth_skew = kn_shear_from_tangents(parts.x_by_z, parts.y_by_z);
    kn_dvec scale = kn_widen(kept->stages.scale);
    kept->stretch = kn_narrow(parts.scale);
    kept->stages.scale =
        kn_narrow((kn_dvec){ parts.scale.x * scale.x, parts.scale.y * scale.y, parts.scale.z * scale.z });
    keep_rotation(world, slot, &parts.rotation, kept);
    return true;
}
