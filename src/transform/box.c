// The box: size, anchor and display size.
#include "transform/pose.h"

static kn_vec3 middle_of_box(kn_vec3 size, kn_vec3 anchor) {
    return kn_mul3(kn_sub3((kn_vec3){ 0.5f, 0.5f, 0.5f }, anchor), size);
}

kn_status kn_check_box(kn_world *world, const char *call, kn_vec3 size, kn_vec3 anchor) {
    if (!kn_finite3(size)) return kn_fail_not_finite(world, call, "size");
    if (!kn_finite3(middle_of_box(size, anchor))) return kn_fail_not_finite(world, call, "anchor");
    if (size.x >= 0 && size.y >= 0 && size.z >= 0) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the size is negative; to mirror, use a flip or a negative scale");
}

void kn_put_box(kn_world *world, uint32_t slot, kn_vec3 size, kn_vec3 anchor) {
    kn_placement2 *placement = &world->transforms->placements.items[slot];
    size.z += 0.0f, anchor.z += 0.0f; // A flat entity stores no z, so a zero there has no sign.
    kn_vec3 middle = middle_of_box(size, anchor);
    placement->size = kn_xy(size);
    placement->middle = kn_xy(middle);
    world->transforms->authored.items[slot].anchor = kn_xy(anchor);
    if (size.z != kn_depth_of(world, slot)->size || anchor.z != kn_depth_of(world, slot)->anchor) {
        kn_depth *depth = kn_ensure_depth(world, slot);
        depth->size = size.z, depth->middle = middle.z, depth->anchor = anchor.z;
    }
    kn_set_pose_flags(world, slot, KN_POSE_OFF_CENTER, !kn_equal3(middle, kn_vec3_zero));
    kn_invalidate(world, slot);
}

void kn_put_size2(kn_world *world, uint32_t slot, kn_vec2 size) {
    kn_vec3 current = kn_size_of(world, slot), wanted = kn_with_z(size, current.z);
    if (!kn_equal3(current, wanted)) kn_put_box(world, slot, wanted, kn_anchor_of(world, slot));
}

static kn_status set_box(kn_world *world, const char *call, kn_entity entity, kn_vec3 size, kn_vec3 anchor) {
    kn_status status = kn_check_box(world, call, size, anchor);
    if (status == KN_OK)
        status = kn_check_setter(world, call, entity, "box", true, size.z != 0 || anchor.z != 0);
    if (status == KN_OK) kn_put_box(world, kn_slot_in(entity), size, anchor);
    return status;
}

kn_vec2 kn_entity_size2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_entity_size3(world, entity));
}

kn_vec3 kn_entity_size3(kn_world *world, kn_entity entity) {
    return kn_size_of(world, kn_slot_of(world, entity));
}

kn_status kn_entity_set_size2(kn_world *world, kn_entity entity, kn_vec2 size) {
    kn_vec3 whole = kn_with_z(size, kn_entity_size3(world, entity).z);
    return set_box(world, __func__, entity, whole, kn_entity_anchor3(world, entity));
}

kn_status kn_entity_set_size3(kn_world *world, kn_entity entity, kn_vec3 size) {
    return set_box(world, __func__, entity, size, kn_entity_anchor3(world, entity));
}

kn_vec2 kn_entity_anchor2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_entity_anchor3(world, entity));
}

kn_vec3 kn_entity_anchor3(kn_world *world, kn_entity entity) {
    return kn_anchor_of(world, kn_slot_of(world, entity));
}

kn_status kn_entity_set_anchor2(kn_world *world, kn_entity entity, kn_vec2 anchor) {
    kn_vec3 whole = kn_with_z(anchor, kn_entity_anchor3(world, entity).z);
    return set_box(world, __func__, entity, kn_entity_size3(world, entity), whole);
}

kn_status kn_entity_set_anchor3(kn_world *world, kn_entity entity, kn_vec3 anchor) {
    return set_box(world, __func__, entity, kn_entity_size3(world, entity), anchor);
}

kn_vec2 kn_entity_display_size2(kn_world *world, kn_entity entity) {
    return kn_xy(kn_entity_display_size3(world, entity));
}

kn_vec3 kn_entity_display_size3(kn_world *world, kn_entity entity) {
    return kn_mul3(kn_entity_size3(world, entity), kn_entity_scale3(world, entity));
}

kn_status kn_set_display_size(kn_world *world, const char *call, kn_entity entity, kn_vec3 wanted,
                              uint32_t axes) {
    if (!kn_finite3(wanted)) return kn_fail_not_finite(world, call, "display size");
    kn_vec3 size = kn_entity_size3(world, entity), scale = kn_entity_scale3(world, entity);
    for (int axis = 0; axis < 3; axis++) {
        float extent = *kn_on_axis(&size, axis);
        if (axes >> axis & 1 && extent != 0) *kn_on_axis(&scale, axis) = *kn_on_axis(&wanted, axis) / extent;
    }
    return kn_set_scale(world, call, entity, scale);
}

kn_status kn_entity_set_display_size2(kn_world *world, kn_entity entity, kn_vec2 size) {
    return kn_set_display_size(world, __func__, entity, kn_with_z(size, 0), KN_AXES_XY);
}

kn_status kn_entity_set_display_size3(kn_world *world, kn_entity entity, kn_vec3 size) {
    return kn_set_display_size(world, __func__, entity, size, KN_AXES_XYZ);
}
