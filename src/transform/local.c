// Local position, scale and flip.
#include "transform/pose.h"

static inline void put_position(kn_world *world, uint32_t slot, kn_vec3 position, uint32_t flags) {
    if (!kn_replace_position(&world->transforms->translations.items[slot], &position, sizeof position))
        return;
    if (position.z != 0) kn_ensure_depth(world, slot);
    kn_mark_changed(&world->transforms->dirty, slot, flags);
}

void kn_put_position3(kn_world *world, uint32_t slot, kn_vec3 position) {
    put_position(world, slot, position, KN_POSE_PLACED);
}

void kn_adjust_position(kn_world *world, uint32_t slot, kn_vec3 position) {
    put_position(world, slot, position, 0);
}

kn_vec2 kn_entity_position2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_position_of(world, kn_slot_of(world, entity)));
}

kn_vec3 kn_entity_position3(kn_world *world, kn_entity entity) {
    return kn_position_of(world, kn_slot_of(world, entity));
}

KN_ALWAYS_INLINE kn_status set_position2(kn_world *world, const char *call, kn_entity entity,
                                         kn_vec2 position) {
    kn_status status = kn_check_setter(world, call, entity, "position", kn_finite2(position), false);
    if (status == KN_OK) kn_put_position2(world, kn_slot_in(entity), position);
    return status;
}

static kn_status set_position3(kn_world *world, const char *call, kn_entity entity, kn_vec3 position) {
    kn_status status =
        kn_check_setter(world, call, entity, "position", kn_finite3(position), position.z != 0);
    if (status == KN_OK) kn_put_position3(world, kn_slot_in(entity), position);
    return status;
}

kn_status kn_entity_set_position2(kn_world *world, kn_entity entity, kn_vec2 position) {
    return set_position2(world, __func__, entity, position);
}

kn_status kn_entity_set_position3(kn_world *world, kn_entity entity, kn_vec3 position) {
    return set_position3(world, __func__, entity, position);
}

kn_status kn_entity_translate2(kn_world *world, kn_entity entity, kn_vec2 offset) {
    return set_position2(world, __func__, entity, kn_add2(kn_entity_position2(world, entity), offset));
}

kn_status kn_entity_translate3(kn_world *world, kn_entity entity, kn_vec3 offset) {
    return set_position3(world, __func__, entity, kn_add3(kn_entity_position3(world, entity), offset));
}

void kn_advance(kn_world *world, uint32_t slot, kn_vec3 offset, float radians) {
    kn_vec3 position = kn_add3(kn_position_of(world, slot), offset);
    if (kn_finite3(position)) put_position(world, slot, position, 0);
    if (radians == 0) return;

    float angle = kn_euler_of(world, slot).z + radians;
    if (!isfinite(angle)) return;
    kn_put_angle(world, slot, fabsf(angle) > 128 * KN_PI ? (float)kn_wrap_angle(angle) : angle);
}

void kn_put_scale(kn_world *world, uint32_t slot, kn_vec3 scale) {
    if (kn_equal3(scale, kn_scale_of(world, slot))) return;
    world->transforms->rotation_scales.items[slot].scale = kn_xy(scale);
    kn_set_pose_flags(world, slot, KN_POSE_ZERO_SCALE, scale.x == 0 || scale.y == 0 || scale.z == 0);
    if (scale.z != kn_depth_of(world, slot)->scale) kn_ensure_depth(world, slot)->scale = scale.z;
    kn_invalidate(world, slot);
}

kn_vec2 kn_entity_scale2(kn_world *world, kn_entity entity) {
    return kn_rotation_scale_of(world, kn_slot_of(world, entity))->scale;
}

kn_vec3 kn_entity_scale3(kn_world *world, kn_entity entity) {
    return kn_scale_of(world, kn_slot_of(world, entity));
}

kn_status kn_set_scale(kn_world *world, const char *call, kn_entity entity, kn_vec3 scale) {
    kn_status status = kn_check_setter(world, call, entity, "scale", kn_finite3(scale), scale.z != 1);
    if (status == KN_OK) kn_put_scale(world, kn_slot_in(entity), scale);
    return status;
}

kn_status kn_entity_set_scale2(kn_world *world, kn_entity entity, kn_vec2 scale) {
    return kn_set_scale(world, __func__, entity, kn_with_z(scale, kn_entity_scale3(world, entity).z));
}

kn_status kn_entity_set_scale3(kn_world *world, kn_entity entity, kn_vec3 scale) {
    return kn_set_scale(world, __func__, entity, scale);
}

kn_transform kn_entity_transform(kn_world *world, kn_entity entity) {
    return (kn_transform){ kn_entity_position3(world, entity), kn_entity_rotation(world, entity),
                           kn_entity_scale3(world, entity) };
}

kn_status kn_set_transform(kn_world *world, const char *call, kn_entity entity, kn_transform transform) {
    bool is_finite = kn_finite3(transform.position) && kn_finite3(transform.scale);
    bool needs_depth =
        transform.position.z != 0 || transform.scale.z != 1 || kn_quat_needs_depth(transform.rotation);
    kn_status status = kn_check_setter(world, call, entity, "position or scale", is_finite, needs_depth);
    if (status != KN_OK) return status;
    if (!kn_is_rotation(transform.rotation)) return kn_fail_not_rotation(world, call);
    kn_put_position3(world, kn_slot_in(entity), transform.position);
    kn_put_quat(world, kn_slot_in(entity), transform.rotation);
    kn_put_scale(world, kn_slot_in(entity), transform.scale);
    return KN_OK;
}

kn_status kn_entity_set_transform(kn_world *world, kn_entity entity, kn_transform transform) {
    // Skeletons call this for every bone in every frame, so the case with no error or change of form has a
    // fast path.
    uint32_t slot = kn_slot_of(world, entity);
    // The caller has just copied the argument with wide stores, and a wide load across two of them would
    // stall.
    const volatile kn_transform *authored = &transform;
    kn_vec3 position = { authored->position.x, authored->position.y, authored->position.z },
            scale = { authored->scale.x, authored->scale.y, authored->scale.z };
    kn_quat rotation = { authored->rotation.x, authored->rotation.y, authored->rotation.z,
                         authored->rotation.w };
    float volume = scale.x * scale.y * scale.z;
    bool is_routine = (kn_pose_flags(world, slot) &
                       (KN_POSE_QUATERNION | KN_POSE_ZERO_SCALE | KN_POSE_TRACKED)) == KN_POSE_QUATERNION &&
                      fabsf(volume) > 0 && isfinite(volume + position.x + position.y + position.z) &&
                      kn_is_ready_quat(rotation);
    if (!is_routine) return kn_set_transform(world, __func__, entity, transform);

    kn_transforms *transforms = world->transforms;
    transforms->translations.items[slot].position = position;
    transforms->rotation_scales.items[slot].scale = kn_xy(scale);
    transforms->depths.items[slot].scale = scale.z;
    transforms->depths.items[slot].tilt = rotation;
    kn_invalidate(world, slot);
    return KN_OK;
}

bool kn_entity_is_flipped(kn_world *world, kn_entity entity, kn_axis axis) {
    return kn_is_axis(axis) && kn_pose_flags(world, kn_slot_of(world, entity)) & (uint32_t)KN_POSE_FLIP_X
                                                                                     << axis;
}

kn_status kn_entity_set_flipped(kn_world *world, kn_entity entity, kn_axis axis, bool flipped) {
    if (!kn_is_axis(axis))
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "no such axis; use a KN_AXIS_ constant");
    kn_status status = kn_check_setter(world, __func__, entity, "flip", true, axis == KN_AXIS_Z && flipped);
    if (status != KN_OK || flipped == kn_entity_is_flipped(world, entity, axis)) return status;
    uint32_t slot = kn_slot_in(entity);
    if (axis == KN_AXIS_Z) kn_ensure_depth(world, slot);
    kn_set_pose_flags(world, slot, (uint32_t)KN_POSE_FLIP_X << axis, flipped);
    kn_invalidate(world, slot);
    return KN_OK;
}
