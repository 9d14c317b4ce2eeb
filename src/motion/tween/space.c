#include "motion/tween/space.h"

#include "math/euler.h"
#include "math/inline.h"
#include "world/blob.h"

// Relative: what a few conversions through floats may add up to.
#define ROUNDING (32 * (double)FLT_EPSILON)

bool kn_reserve_space(kn_world *world, kn_run *run) {
    if (run->space) return true;
    run->space = kn_blob_create(world, sizeof *run->space);
    if (run->space) *run->space = kn_same_space;
    return run->space != NULL;
}

static bool tilts(const kn_tween_space *space) {
    const kn_affine3 *m = &space->matrix;
    return m->x.z != 0 || m->y.z != 0 || m->z.x != 0 || m->z.y != 0 || m->z.z < 0 || space->turn.x != 0 ||
           space->turn.y != 0;
}

bool kn_space_has_depth(const kn_tween_space *space) {
    return tilts(space) || space->matrix.origin.z != 0;
}

// Under a parent that differs only in where it is, rotations stay exact.
static bool turns(const kn_tween_space *space) {
    const kn_affine3 *m = &space->matrix, *same = &kn_same_space.matrix;
    return !kn_equal3(m->x, same->x) || !kn_equal3(m->y, same->y) || tilts(space) || space->turn.z != 0;
}

static kn_basis inverse_of(const kn_tween_space *space) {
    kn_basis basis = kn_basis_of(&space->matrix), inverse = kn_basis_identity;
    kn_basis_invert(&basis, &inverse);
    return inverse;
}

static double mirror_of(const kn_tween_space *space) {
    kn_basis basis = kn_basis_of(&space->matrix);
    return kn_basis_determinant(&basis) < 0 ? -1 : 1;
}

// Rotations

static kn_basis rotation_under(const kn_basis *basis, const kn_basis *rotation) {
    kn_basis product = kn_basis_mul(basis, rotation);
    return kn_basis_decompose(&product, rotation).rotation;
}

static kn_basis rotation_to_local(const kn_tween_space *space, kn_basis rotation) {
    kn_basis basis = kn_basis_of(&space->matrix), turn = kn_basis_from_quat(space->turn);
    rotation = rotation_under(&basis, &rotation);
    return kn_basis_mul(&turn, &rotation);
}

static kn_basis rotation_from_local(const kn_tween_space *space, kn_basis rotation) {
    kn_basis inverse = inverse_of(space), turn = kn_basis_from_quat(space->turn);
    kn_basis undo = kn_basis_transpose(&turn), unturned = kn_basis_mul(&undo, &rotation);
    return rotation_under(&inverse, &unturned);
}

// Near gimbal lock, angles that are found afresh would be far from those that were set.
static kn_vec3 euler_from_local(const kn_tween_space *space, kn_vec3 local) {
    kn_basis rotation = rotation_from_local(space, kn_basis_from_euler(local));
    kn_basis latest = kn_basis_from_euler(space->euler);
    double change = kn_dlength(kn_dsub(rotation.column[0], latest.column[0])) +
                    kn_dlength(kn_dsub(rotation.column[1], latest.column[1]));
    return change < ROUNDING ? space->euler : kn_euler_near(&rotation, space->euler);
}

static kn_tween_value of_rotation(kn_basis rotation) {
    return kn_value_of_quat(kn_basis_to_quat(&rotation));
}

// Values

static kn_tween_value of_dvec(kn_dvec v) {
    return (kn_tween_value){ { v.x, v.y, v.z, 0 } };
}

kn_tween_value kn_space_to_local(const kn_tween_space *space, kn_tween_channel channel, kn_tween_value value,
                                 const kn_tween_value *present) {
    if (!space) return value;
    kn_basis basis = kn_basis_of(&space->matrix);
    kn_dvec v = { value.at[0], value.at[1], value.at[2] };
    switch (channel) {
    case KN_CHANNEL_POSITION:
        return of_dvec(kn_dadd(kn_basis_apply(&basis, v), kn_widen(space->matrix.origin)));
    case KN_CHANNEL_EULER:
        if (!turns(space)) return value;
        basis = rotation_to_local(space, kn_basis_from_euler(kn_value_to_vec3(&value)));
        return kn_value_of_vec3(kn_euler_near(&basis, kn_value_to_vec3(present)));
    case KN_CHANNEL_ROTATION:
        if (!turns(space)) return value;
        return of_rotation(rotation_to_local(space, kn_basis_from_quat(kn_value_to_quat(&value))));
    case KN_CHANNEL_SCALE:
        return of_dvec((kn_dvec){ v.x * space->scale.x, v.y * space->scale.y, v.z * space->scale.z });
    case KN_CHANNEL_SKEW: return of_dvec(kn_dstep(kn_widen(kn_with_z(space->skew, 0)), v, mirror_of(space)));
    default: return value;
    }
}

// A flat parent has left a factor of 0, under which any scale looks the same.
static double unscaled(double scale, float factor) {
    return factor != 0 ? scale / factor : 0;
}

kn_tween_value kn_space_from_local(const kn_tween_space *space, kn_tween_channel channel,
                                   kn_tween_value local) {
    if (!space) return local;
    kn_dvec v = { local.at[0], local.at[1], local.at[2] };
    switch (channel) {
    case KN_CHANNEL_POSITION: {
        kn_basis inverse = inverse_of(space);
        return of_dvec(kn_basis_apply(&inverse, kn_dsub(v, kn_widen(space->matrix.origin))));
    }
    case KN_CHANNEL_EULER:
        return turns(space) ? kn_value_of_vec3(euler_from_local(space, kn_narrow(v))) : local;
    case KN_CHANNEL_ROTATION:
        if (!turns(space)) return local;
        return of_rotation(rotation_from_local(space, kn_basis_from_quat(kn_value_to_quat(&local))));
    case KN_CHANNEL_SCALE:
        return of_dvec((kn_dvec){ unscaled(v.x, space->scale.x), unscaled(v.y, space->scale.y),
                                  unscaled(v.z, space->scale.z) });
    case KN_CHANNEL_SKEW:
        return of_dvec(kn_dscale(kn_dsub(v, kn_widen(kn_with_z(space->skew, 0))), mirror_of(space)));
    default: return local;
    }
}

// Comparing

// The size of the numbers that were rounded on the way to a value.
static double magnitude_of(const kn_tween_space *space, kn_tween_channel channel,
                           const kn_tween_value *value) {
    if (channel != KN_CHANNEL_POSITION) return 1 + kn_dlength(kn_widen(kn_value_to_vec3(value)));
    kn_tween_value local = kn_space_to_local(space, channel, *value, value);
    kn_basis inverse = inverse_of(space);
    kn_dvec size =
        kn_dadd(kn_dabs(kn_widen(kn_value_to_vec3(&local))), kn_dabs(kn_widen(space->matrix.origin)));
    return kn_dlargest(kn_basis_extents(&inverse, size));
}

static bool is_within(const kn_tween_value *a, const kn_tween_value *b, double sign, uint32_t axes,
                      double tolerance) {
    for (uint32_t axis = 0; axis < 4; axis++) {
        if (axes >> axis & 1 && !(fabs(a->at[axis] - sign * b->at[axis]) <= tolerance)) return false;
    }
    return true;
}

bool kn_is_same_in_space(const kn_tween_space *space, const kn_cue *cue, const kn_tween_value *a,
                         const kn_tween_value *b) {
    if (cue->is_quaternion) {
        // Interpolation rounds a quaternion in any space, and may end on its negative.
        kn_tween_value p = kn_value_of_quat(kn_value_to_quat(a)), q = kn_value_of_quat(kn_value_to_quat(b));
        return is_within(&p, &q, 1, cue->axes, ROUNDING) || is_within(&p, &q, -1, cue->axes, ROUNDING);
    }
    bool is_converted = space && kn_depends_on_parent(cue->channel);
    return is_within(a, b, 1, cue->axes, is_converted ? ROUNDING * magnitude_of(space, cue->channel, a) : 0);
}

uint32_t kn_axes_in_space(const kn_tween_space *older, const kn_tween_space *newer, kn_tween_channel channel,
                          uint32_t axes) {
    if ((!older && !newer) || (channel != KN_CHANNEL_POSITION && channel != KN_CHANNEL_EULER)) return axes;
    kn_basis from = kn_basis_of(&(older ? older : &kn_same_space)->matrix);
    kn_basis to = inverse_of(newer ? newer : &kn_same_space), between = kn_basis_mul(&to, &from);
    uint32_t shown = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        kn_dvec way = kn_dnormalize(between.column[axis]);
        uint32_t along = (fabs(way.x) > ROUNDING ? 1U : 0) | (fabs(way.y) > ROUNDING ? 2U : 0) |
                         (fabs(way.z) > ROUNDING ? 4U : 0);
        if (along & axes) shown |= 1U << axis;
    }
    // Euler angles stay apart only between spaces that share their z axis.
    return channel == KN_CHANNEL_POSITION || shown == axes ? shown : 7;
}
