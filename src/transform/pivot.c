#include "transform/stages.h"

static bool is_pivot(kn_pivot pivot) {
    return (unsigned)pivot < KN_PIVOT_COUNT;
}

static kn_status check_pivot(kn_world *world, const char *call, kn_entity entity, kn_pivot pivot,
                             kn_vec3 value) {
    if (!is_pivot(pivot))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "no such pivot; use a KN_PIVOT_ constant");
    return kn_check_setter(world, call, entity, "pivot", kn_finite3(value), false);
}

kn_status kn_change_pivot(kn_world *world, const char *call, kn_entity entity, kn_pivot_change change) {
    kn_status status = check_pivot(world, call, entity, change.pivot, change.value);
    if (status != KN_OK) return status;
    uint32_t slot = kn_slot_in(entity);
    kn_stages before = kn_stages_of(world, slot), after = before;

    kn_pivot_value *pivot = &after.pivots.pivot[change.pivot];
    *pivot = kn_pivot_in_effect(&before.pivots, change.pivot);
    pivot->is_set = true;
    pivot->axes_in_units = (uint8_t)(change.is_fraction ? pivot->axes_in_units & ~change.axes
                                                        : pivot->axes_in_units | change.axes);
    for (int axis = 0; axis < 3; axis++) {
        if (change.axes >> axis & 1) *kn_on_axis(&pivot->value, axis) = *kn_on_axis(&change.value, axis);
    }

    // An entity with no depth cannot gain any here, since none of its stages moves a point along z.
    kn_vec3 position = kn_position_of(world, slot);
    if (change.keeps_pose) {
        position =
            kn_add3(position, kn_sub3(kn_stages_matrix(&before).origin, kn_stages_matrix(&after).origin));
        if (!kn_finite3(position)) return kn_fail_not_finite(world, call, "position that keeps the pose");
    }
    if (!kn_put_pivots(world, slot, &after.pivots)) return kn_fail_memory(world, call);
    kn_adjust_position(world, slot, position);
    return KN_OK;
}

kn_vec2 kn_entity_pivot2(kn_world *world, kn_entity entity, kn_pivot pivot) {
    return kn_xy(kn_entity_pivot3(world, entity, pivot));
}

kn_vec3 kn_entity_pivot3(kn_world *world, kn_entity entity, kn_pivot pivot) {
    uint32_t slot = kn_slot_of(world, entity);
    if (!is_pivot(pivot)) return kn_vec3_zero;
    return kn_pivot_point(kn_pivots_of(world, slot), pivot, kn_size_of(world, slot),
                          kn_anchor_of(world, slot));
}

kn_status kn_entity_set_pivot2(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec2 point) {
    kn_pivot_change change = { .pivot = pivot, .value = kn_with_z(point, 0), .axes = KN_AXES_XY };
    return kn_change_pivot(world, __func__, entity, change);
}

kn_status kn_entity_set_pivot3(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec3 point) {
    kn_pivot_change change = { .pivot = pivot, .value = point, .axes = KN_AXES_XYZ };
    return kn_change_pivot(world, __func__, entity, change);
}

kn_status kn_entity_set_pivot_keep_pose2(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec2 point) {
    kn_pivot_change change = {
        .pivot = pivot, .value = kn_with_z(point, 0), .axes = KN_AXES_XY, .keeps_pose = true
    };
    return kn_change_pivot(world, __func__, entity, change);
}

kn_status kn_entity_set_pivot_keep_pose3(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec3 point) {
    kn_pivot_change change = { .pivot = pivot, .value = point, .axes = KN_AXES_XYZ, .keeps_pose = true };
    return kn_change_pivot(world, __func__, entity, change);
}

kn_status kn_entity_set_pivot_fraction2(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec2 fraction) {
    kn_pivot_change change = {
        .pivot = pivot, .value = kn_with_z(fraction, 0), .axes = KN_AXES_XY, .is_fraction = true
    };
    return kn_change_pivot(world, __func__, entity, change);
}

kn_status kn_entity_set_pivot_fraction3(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec3 fraction) {
    kn_pivot_change change = { .pivot = pivot, .value = fraction, .axes = KN_AXES_XYZ, .is_fraction = true };
    return kn_change_pivot(world, __func__, entity, change);
}

kn_status kn_entity_clear_pivot(kn_world *world, kn_entity entity, kn_pivot pivot) {
    kn_status status = check_pivot(world, __func__, entity, pivot, kn_vec3_zero);
    if (status != KN_OK) return status;
    kn_pivots *pivots = kn_store_find(&world->transforms->pivots, kn_slot_in(entity));
    if (!pivots) return KN_OK;
    pivots->pivot[pivot] = (kn_pivot_value){ .is_set = false };
    kn_invalidate(world, kn_slot_in(entity));
    return KN_OK;
}

bool kn_entity_has_fixed_pivots(kn_world *world, kn_entity entity) {
    return kn_pose_flags(world, kn_slot_of(world, entity)) & KN_POSE_FIXED_PIVOTS;
}

kn_status kn_entity_set_fixed_pivots(kn_world *world, kn_entity entity, bool fixed) {
    uint32_t slot = kn_slot_of(world, entity);
    if (!slot) return kn_fail_stale(world, __func__, entity);
    kn_set_pose_flags(world, slot, KN_POSE_FIXED_PIVOTS, fixed);
    kn_invalidate(world, slot);
    return KN_OK;
}
