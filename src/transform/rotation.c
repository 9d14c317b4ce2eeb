// Local rotation, which is stored in the form that it was set in: an angle, Euler angles or a quaternion.
#include "transform/pose.h"

kn_vec3 kn_euler_of(const kn_world *world, uint32_t slot) {
    uint32_t flags = kn_pose_flags(world, slot);
    kn_quat tilt = flags & KN_POSE_TILTED ? kn_depth_of(world, slot)->tilt : kn_quat_identity;
    if (flags & KN_POSE_QUATERNION) return kn_quat_to_euler(tilt);
    return (kn_vec3){ tilt.x, tilt.y, slot ? world->transforms->authored.items[slot].angle : 0 };
}

kn_affine3 kn_rotation_matrix_of(const kn_world *world, uint32_t slot) {
    uint32_t flags = kn_pose_flags(world, slot);
    if (flags & KN_POSE_TILTED) {
        kn_basis rotation = flags & KN_POSE_QUATERNION ? kn_basis_from_quat(kn_depth_of(world, slot)->tilt)
                                                       : kn_basis_from_euler(kn_euler_of(world, slot));
        return kn_basis_to_affine(&rotation, kn_vec3_zero);
    }
    kn_vec2 cos_sin = kn_rotation_scale_of(world, slot)->cos_sin;
    return (
        kn_affine3){ .x = { cos_sin.x, cos_sin.y, 0 }, .y = { -cos_sin.y, cos_sin.x, 0 }, .z = { 0, 0, 1 } };
}

static void put_planar(kn_world *world, uint32_t slot, float radians) {
    world->transforms->authored.items[slot].angle = radians;
    world->transforms->rotation_scales.items[slot].cos_sin = kn_cos_sin(radians);
    kn_invalidate(world, slot);
}

static void put_tilted(kn_world *world, uint32_t slot, kn_quat authored, bool is_quaternion) {
    kn_ensure_depth(world, slot)->tilt = authored;
    kn_set_pose_flags(world, slot, KN_POSE_TILTED, true);
    kn_set_pose_flags(world, slot, KN_POSE_QUATERNION, is_quaternion);
    kn_invalidate(world, slot);
}

void kn_put_euler(kn_world *world, uint32_t slot, kn_vec3 radians) {
    if (radians.x == 0 && radians.y == 0) {
        kn_set_pose_flags(world, slot, KN_POSE_TILTED | KN_POSE_QUATERNION, false);
        put_planar(world, slot, radians.z);
    } else {
        world->transforms->authored.items[slot].angle = radians.z;
        put_tilted(world, slot, (kn_quat){ .x = radians.x, .y = radians.y }, false);
    }
}

void kn_put_angle(kn_world *world, uint32_t slot, float radians) {
    if (kn_pose_flags(world, slot) & KN_POSE_TILTED) {
        kn_put_euler(world, slot, kn_with_z(kn_xy(kn_euler_of(world, slot)), radians));
    } else if (radians != world->transforms->authored.items[slot].angle) {
        put_planar(world, slot, radians);
    }
}

void kn_put_quat(kn_world *world, uint32_t slot, kn_quat rotation) {
    if (!kn_is_unit_quat(rotation)) rotation = kn_quat_normalize(rotation);
    if (kn_quat_needs_depth(rotation)) {
        put_tilted(world, slot, rotation, true);
    } else {
        kn_put_euler(world, slot, kn_vec3_zero);
    }
}

void kn_put_rotation(kn_world *world, uint32_t slot, const kn_basis *rotation) {
    if (kn_basis_is_planar(rotation)) {
        kn_put_euler(world, slot, (kn_vec3){ 0, 0, kn_basis_planar_angle(rotation) });
    } else {
        kn_put_quat(world, slot, kn_basis_to_quat(rotation));
    }
}

bool kn_is_rotation(kn_quat q) {
    kn_vec3 axis = { q.x, q.y, q.z };
    return kn_finite3(axis) && isfinite(q.w) && (q.w != 0 || !kn_equal3(axis, kn_vec3_zero));
}

kn_status kn_fail_not_rotation(kn_world *world, const char *call) {
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the quaternion is zero or not finite; no rotation is (0, 0, 0, 1)");
}

float kn_entity_angle(kn_world *world, kn_entity entity) {
    return kn_euler_of(world, kn_slot_of(world, entity)).z;
}

kn_status kn_entity_set_angle(kn_world *world, kn_entity entity, float radians) {
    kn_status status = kn_check_setter(world, __func__, entity, "angle", isfinite(radians), false);
    if (status == KN_OK) kn_put_angle(world, kn_slot_in(entity), radians);
    return status;
}

kn_vec3 kn_entity_euler(kn_world *world, kn_entity entity) {
    return kn_euler_of(world, kn_slot_of(world, entity));
}

kn_status kn_set_euler(kn_world *world, const char *call, kn_entity entity, kn_vec3 radians) {
    kn_status status =
        kn_check_setter(world, call, entity, "angle", kn_finite3(radians), radians.x != 0 || radians.y != 0);
    if (status == KN_OK) kn_put_euler(world, kn_slot_in(entity), radians);
    return status;
}

kn_status kn_entity_set_euler(kn_world *world, kn_entity entity, kn_vec3 radians) {
    return kn_set_euler(world, __func__, entity, radians);
}

kn_quat kn_entity_rotation(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    if (kn_pose_flags(world, slot) & KN_POSE_QUATERNION) return kn_depth_of(world, slot)->tilt;
    return kn_quat_from_euler(kn_euler_of(world, slot));
}

kn_status kn_set_quat(kn_world *world, const char *call, kn_entity entity, kn_quat rotation) {
    if (!kn_is_rotation(rotation)) return kn_fail_not_rotation(world, call);
    kn_status status = kn_check_setter(world, call, entity, "rotation", true, kn_quat_needs_depth(rotation));
    if (status == KN_OK) kn_put_quat(world, kn_slot_in(entity), rotation);
    return status;
}

kn_status kn_entity_set_rotation(kn_world *world, kn_entity entity, kn_quat rotation) {
    return kn_set_quat(world, __func__, entity, rotation);
}
