// Aiming an axis at a point. The work is done in the parent's space: an affine map keeps a ray through a
// point, though it keeps no angles.
#include "transform/stages.h"

typedef struct aim {
    kn_affine3 parent;
    kn_dvec direction; ///< In world space, from the rotation pivot to the point.
    double rounding;   ///< A shorter vector has no reliable direction.
    kn_basis axes;     ///< The entity's axes, after every stage before the rotation.
} aim;

static aim aim_at(kn_world *world, uint32_t slot, kn_vec3 point) {
    kn_stages stages = kn_stages_of(world, slot);
    stages.rotation_matrix = kn_affine3_identity;
    kn_vec3 pivot = kn_pivot_point(&stages.pivots, KN_PIVOT_ROTATION, stages.size, stages.anchor);
    if (!stages.has_fixed_pivots) pivot = kn_affine3_point(kn_stages_matrix(&stages), pivot);

    kn_affine3 skew = kn_skew_matrix(&stages.pivots);
    aim it = { .parent = kn_world_matrix_of(world, kn_parent_of(world, slot)), .axes = kn_basis_of(&skew) };
    kn_dvec from = kn_widen(kn_affine3_point(it.parent, kn_add3(kn_position_of(world, slot), pivot)));
    it.direction = kn_dsub(kn_widen(point), from);
    // The getters round an offset pivot in another order, so they may not give just this point.
    it.rounding = kn_equal3(pivot, kn_vec3_zero) ? 0 : 4 * (double)FLT_EPSILON * kn_dlength(from);
    kn_vec3 signs = kn_mul3(stages.scale, stages.flip);
    for (int axis = 0; axis < 3; axis++) {
        bool is_reversed = *kn_on_axis(&signs, axis) != 0 ? *kn_on_axis(&signs, axis) < 0
                                                          : *kn_on_axis(&stages.flip, axis) < 0;
        if (is_reversed) it.axes.column[axis] = kn_dnegate(it.axes.column[axis]);
    }
    return it;
}

static kn_dvec in_plane(kn_dvec v) {
    return (kn_dvec){ v.x, v.y, 0 };
}

// The angle about z that brings `axis`, with `drift` added, along `direction`, or nearest to it.
static float angle_towards(kn_dvec axis, kn_dvec drift, kn_dvec direction) {
    kn_dvec ahead = kn_dnormalize(direction), aside = kn_dwithout(drift, ahead);
    double reach = sqrt(kn_dmax(kn_ddot(axis, axis) - kn_ddot(aside, aside), 0));
    kn_dvec turned = kn_dsub(kn_dscale(ahead, reach), aside);
    return (float)kn_atan2_precise(kn_dcross(axis, turned).z, kn_ddot(axis, turned));
}

kn_status kn_entity_look_at2(kn_world *world, kn_entity entity, kn_vec2 point) {
    kn_status status = kn_check_setter(world, __func__, entity, "point", kn_finite2(point), false);
    if (status != KN_OK) return status;
    uint32_t slot = kn_slot_in(entity);
    aim it = aim_at(world, slot, kn_with_z(point, 0));
    kn_dvec direction = in_plane(it.direction);
    if (!(kn_dlength(direction) > it.rounding)) return KN_OK;

    kn_affine3 seen = kn_affine2_to_affine3(kn_affine3_to_affine2(it.parent));
    kn_inverse parent;
    status = kn_invert(world, __func__, "parent", &seen, &parent);
    if (status != KN_OK) return status;

    // A tilted entity's x axis has a part along the parent's z, which a tilted parent shows in the plane.
    kn_basis tilt = kn_basis_from_euler(kn_with_z(kn_xy(kn_euler_of(world, slot)), 0));
    kn_dvec axis = kn_basis_apply(&tilt, it.axes.column[0]);
    kn_dvec drift = kn_basis_apply(&parent.basis, kn_dscale(in_plane(kn_widen(it.parent.z)), axis.z));
    float angle = angle_towards(in_plane(axis), drift, kn_basis_apply(&parent.basis, direction));
    status = kn_check_setter(world, __func__, entity, "angle that aims it", isfinite(angle), false);
    if (status == KN_OK) kn_put_angle(world, slot, angle);
    return status;
}

kn_status kn_entity_look_at3(kn_world *world, kn_entity entity, kn_vec3 point, kn_vec3 up) {
    kn_status status =
        kn_check_setter(world, __func__, entity, "point or up", kn_finite3(point) && kn_finite3(up), false);
    if (status != KN_OK) return status;
    aim it = aim_at(world, kn_slot_in(entity), point);
    if (!(kn_dlength(it.direction) > it.rounding)) return KN_OK;
    kn_inverse parent;
    status = kn_invert(world, __func__, "parent", &it.parent, &parent);
    if (status != KN_OK) return status;

    kn_basis in_world = kn_basis_facing(kn_dnegate(it.direction), kn_widen(up));
    kn_basis in_parent = kn_basis_mul(&parent.basis, &in_world);
    kn_basis wanted = kn_basis_facing(in_parent.column[2], in_parent.column[1]);
    kn_basis own = kn_basis_facing(it.axes.column[2], it.axes.column[1]), inverse = kn_basis_transpose(&own);
    kn_basis rotation = kn_basis_mul(&wanted, &inverse);
    status = kn_check_setter(world, __func__, entity, "rotation that aims it",
                             isfinite(kn_basis_determinant(&rotation)), !kn_basis_is_planar(&rotation));
    if (status == KN_OK) kn_put_rotation(world, kn_slot_in(entity), &rotation);
    return status;
}
