// Position, rotation and scale in world space.
//
// World rotation and scale come from decomposing the parent's matrix times the entity's rotation. The
// entity's own scale is multiplied in afterwards, so that its signs survive and a scale of 0 does no harm.
#include "transform/pose.h"

static kn_affine3 parent_matrix(kn_world *world, kn_entity entity) {
    return kn_world_matrix_of(world, kn_parent_of(world, kn_slot_of(world, entity)));
}

// Under such a parent the local rotation and scale are also the world ones, to the bit.
static bool parent_only_moves(kn_world *world, kn_entity entity) {
    kn_affine3 m = parent_matrix(world, entity), identity = kn_affine3_identity;
    return kn_equal3(m.x, identity.x) && kn_equal3(m.y, identity.y) && kn_equal3(m.z, identity.z);
}

static kn_status invert_parent(kn_world *world, const char *call, kn_entity entity, kn_inverse *inverse) {
    kn_affine3 m = parent_matrix(world, entity);
    return kn_invert(world, call, "parent", &m, inverse);
}

static kn_basis_parts under_parent(kn_world *world, kn_entity entity, const kn_basis *rotation) {
    kn_affine3 m = parent_matrix(world, entity);
    kn_basis above = kn_basis_of(&m), product = kn_basis_mul(&above, rotation);
    return kn_basis_decompose(&product, rotation);
}

static kn_basis_parts world_parts(kn_world *world, kn_entity entity) {
    kn_affine3 rotation_matrix = kn_rotation_matrix_of(world, kn_slot_of(world, entity));
    kn_basis rotation = kn_basis_of(&rotation_matrix);
    return under_parent(world, entity, &rotation);
}

// The inverse of under_parent: both are Gram-Schmidt, and a triangular matrix has a triangular inverse.
static kn_basis local_rotation(const kn_inverse *parent, const kn_basis *wanted) {
    kn_basis product = kn_basis_mul(&parent->basis, wanted);
    return kn_basis_decompose(&product, wanted).rotation;
}

// Position

kn_vec2 kn_entity_world_position2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_entity_world_position3(world, entity));
}

kn_vec3 kn_entity_world_position3(kn_world *world, kn_entity entity) {
    return kn_affine3_point(parent_matrix(world, entity), kn_entity_position3(world, entity));
}

static kn_status set_world_position(kn_world *world, const char *call, kn_entity entity, kn_affine3 above,
                                    kn_vec3 position) {
    kn_inverse parent;
    kn_status status = kn_invert(world, call, "parent", &above, &parent);
    if (status != KN_OK) return status;
    kn_vec3 local = kn_unmap_point(&parent, kn_widen(position));
    status = kn_check_setter(world, call, entity, "position", kn_finite3(local), local.z != 0);
    if (status == KN_OK) kn_put_position3(world, kn_slot_in(entity), local);
    return status;
}

kn_status kn_entity_set_world_position2(kn_world *world, kn_entity entity, kn_vec2 position) {
    // Unless the parent tilts, z does not matter, and the parent may even have a z scale of 0.
    kn_affine3 above = parent_matrix(world, entity);
    if (above.x.z == 0 && above.y.z == 0 && above.z.x == 0 && above.z.y == 0) {
        above = kn_affine2_to_affine3(kn_affine3_to_affine2(above));
    }
    float z = kn_affine3_point(above, kn_entity_position3(world, entity)).z;
    return set_world_position(world, __func__, entity, above, kn_with_z(position, z));
}

kn_status kn_entity_set_world_position3(kn_world *world, kn_entity entity, kn_vec3 position) {
    return set_world_position(world, __func__, entity, parent_matrix(world, entity), position);
}

kn_vec2 kn_entity_world_center2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_entity_world_center3(world, entity));
}

kn_vec3 kn_entity_world_center3(kn_world *world, kn_entity entity) {
    return kn_entity_to_world3(world, entity, kn_middle_of(world, kn_slot_of(world, entity)));
}

// Rotation

float kn_entity_world_angle(kn_world *world, kn_entity entity) {
    return kn_entity_world_euler(world, entity).z;
}

kn_vec3 kn_entity_world_euler(kn_world *world, kn_entity entity) {
    if (parent_only_moves(world, entity)) return kn_entity_euler(world, entity);
    kn_basis rotation = world_parts(world, entity).rotation;
    if (kn_basis_is_planar(&rotation)) return (kn_vec3){ 0, 0, kn_basis_planar_angle(&rotation) };
    return kn_quat_to_euler(kn_basis_to_quat(&rotation));
}

kn_quat kn_entity_world_rotation(kn_world *world, kn_entity entity) {
    if (parent_only_moves(world, entity)) return kn_entity_rotation(world, entity);
    kn_basis rotation = world_parts(world, entity).rotation;
    return kn_basis_to_quat(&rotation);
}

static kn_status set_world_basis(kn_world *world, const char *call, kn_entity entity, kn_basis wanted) {
    kn_inverse parent;
    kn_status status = invert_parent(world, call, entity, &parent);
    if (status != KN_OK) return status;
    kn_basis rotation = local_rotation(&parent, &wanted);
    status = kn_check_setter(world, call, entity, "rotation", true, !kn_basis_is_planar(&rotation));
    if (status == KN_OK) kn_put_rotation(world, kn_slot_in(entity), &rotation);
    return status;
}

static kn_status set_world_euler(kn_world *world, const char *call, kn_entity entity, kn_vec3 radians) {
    if (parent_only_moves(world, entity)) return kn_set_euler(world, call, entity, radians);
    if (!kn_finite3(radians)) return kn_fail_not_finite(world, call, "angle");
    return set_world_basis(world, call, entity, kn_basis_from_euler(radians));
}

kn_status kn_entity_set_world_angle(kn_world *world, kn_entity entity, float radians) {
    return set_world_euler(world, __func__, entity,
                           kn_with_z(kn_xy(kn_entity_world_euler(world, entity)), radians));
}

kn_status kn_entity_set_world_euler(kn_world *world, kn_entity entity, kn_vec3 radians) {
    return set_world_euler(world, __func__, entity, radians);
}

kn_status kn_entity_set_world_rotation(kn_world *world, kn_entity entity, kn_quat rotation) {
    if (parent_only_moves(world, entity)) return kn_set_quat(world, __func__, entity, rotation);
    if (!kn_is_rotation(rotation)) return kn_fail_not_rotation(world, __func__);
    return set_world_basis(world, __func__, entity, kn_basis_from_quat(rotation));
}

// Scale

static kn_vec3 inherited_scale(kn_world *world, kn_entity entity) {
    return parent_only_moves(world, entity) ? kn_vec3_one : kn_narrow(world_parts(world, entity).scale);
}

kn_vec2 kn_entity_world_scale2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_entity_world_scale3(world, entity));
}

kn_vec3 kn_entity_world_scale3(kn_world *world, kn_entity entity) {
    return kn_mul3(inherited_scale(world, entity), kn_entity_scale3(world, entity));
}

kn_status kn_set_world_scale(kn_world *world, const char *call, kn_entity entity, kn_vec3 wanted,
                             uint32_t axes) {
    kn_inverse parent;
    kn_status status = invert_parent(world, call, entity, &parent);
    if (status != KN_OK) return status;
    kn_vec3 inherited = inherited_scale(world, entity), scale = kn_entity_scale3(world, entity);
    for (int axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1)
            *kn_on_axis(&scale, axis) = *kn_on_axis(&wanted, axis) / *kn_on_axis(&inherited, axis);
    }
    return kn_set_scale(world, call, entity, scale);
}

kn_status kn_entity_set_world_scale2(kn_world *world, kn_entity entity, kn_vec2 scale) {
    return kn_set_world_scale(world, __func__, entity, kn_with_z(scale, 1), KN_AXES_XY);
}

kn_status kn_entity_set_world_scale3(kn_world *world, kn_entity entity, kn_vec3 scale) {
    return kn_set_world_scale(world, __func__, entity, scale, KN_AXES_XYZ);
}

// All three

kn_transform kn_entity_world_transform(kn_world *world, kn_entity entity) {
    return (kn_transform){ kn_entity_world_position3(world, entity), kn_entity_world_rotation(world, entity),
                           kn_entity_world_scale3(world, entity) };
}

kn_status kn_entity_set_world_transform(kn_world *world, kn_entity entity, kn_transform transform) {
    if (!kn_is_rotation(transform.rotation)) return kn_fail_not_rotation(world, __func__);
    kn_inverse parent;
    kn_status status = invert_parent(world, __func__, entity, &parent);
    if (status != KN_OK) return status;

    transform.position = kn_unmap_point(&parent, kn_widen(transform.position));
    if (!parent_only_moves(world, entity)) {
        kn_basis wanted = kn_basis_from_quat(transform.rotation), rotation = local_rotation(&parent, &wanted);
        kn_vec3 inherited = kn_narrow(under_parent(world, entity, &rotation).scale);
        transform.rotation = kn_basis_to_quat(&rotation);
        for (int axis = 0; axis < 3; axis++)
            *kn_on_axis(&transform.scale, axis) /= *kn_on_axis(&inherited, axis);
    }
    return kn_set_transform(world, __func__, entity, transform);
}
