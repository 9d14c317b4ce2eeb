// One axis of a property.
#include "transform/stages.h"

static kn_vec3 get_skew(kn_world *world, kn_entity entity) {
    return kn_with_z(kn_entity_skew(world, entity), 0);
}

static kn_status set_skew(kn_world *world, kn_entity entity, kn_vec3 radians) {
    return kn_entity_set_skew(world, entity, kn_xy(radians));
}

// A null setter means that writing the other axes back would disturb them, so the property is a special case.
static const struct {
    kn_vec3 (*get)(kn_world *world, kn_entity entity);
    kn_status (*set)(kn_world *world, kn_entity entity, kn_vec3 value);
} accessors[KN_PROPERTY_PIVOT] = {
    [KN_PROPERTY_POSITION] = { kn_entity_position3, kn_entity_set_position3 },
    [KN_PROPERTY_EULER] = { kn_entity_euler, kn_entity_set_euler },
    [KN_PROPERTY_SCALE] = { kn_entity_scale3, kn_entity_set_scale3 },
    [KN_PROPERTY_SKEW] = { get_skew, set_skew },
    [KN_PROPERTY_SIZE] = { kn_entity_size3, kn_entity_set_size3 },
    [KN_PROPERTY_ANCHOR] = { kn_entity_anchor3, kn_entity_set_anchor3 },
    [KN_PROPERTY_DISPLAY_SIZE] = { kn_entity_display_size3, NULL },
    [KN_PROPERTY_WORLD_POSITION] = { kn_entity_world_position3, kn_entity_set_world_position3 },
    [KN_PROPERTY_WORLD_EULER] = { kn_entity_world_euler, kn_entity_set_world_euler },
    [KN_PROPERTY_WORLD_SCALE] = { kn_entity_world_scale3, NULL },
};

static bool exists(kn_property property, kn_axis axis) {
    if (property == KN_PROPERTY_SKEW && axis == KN_AXIS_Z) return false;
    return (unsigned)property <= KN_PROPERTY_ROTATION_PIVOT && kn_is_axis(axis);
}

static kn_pivot pivot_in(kn_property property) {
    return (kn_pivot)(property - KN_PROPERTY_PIVOT);
}

static kn_vec3 get_whole(kn_world *world, kn_entity entity, kn_property property) {
    if (property >= KN_PROPERTY_PIVOT) return kn_entity_pivot3(world, entity, pivot_in(property));
    return accessors[property].get(world, entity);
}

float kn_entity_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis) {
    if (!exists(property, axis)) return 0;
    kn_vec3 whole = get_whole(world, entity, property);
    return *kn_on_axis(&whole, (int)axis);
}

kn_status kn_entity_set_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis,
                             float value) {
    if (!exists(property, axis)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                       "no such property or axis; use KN_PROPERTY_ and KN_AXIS_ constants");
    }
    kn_status status = kn_check_setter(world, __func__, entity, "value", isfinite(value), false);
    if (status != KN_OK) return status;

    kn_vec3 whole = get_whole(world, entity, property);
    *kn_on_axis(&whole, (int)axis) = value;
    uint32_t axes = 1U << axis;
    if (property == KN_PROPERTY_DISPLAY_SIZE)
        return kn_set_display_size(world, __func__, entity, whole, axes);
    if (property == KN_PROPERTY_WORLD_SCALE) return kn_set_world_scale(world, __func__, entity, whole, axes);
    if (property < KN_PROPERTY_PIVOT) return accessors[property].set(world, entity, whole);
    return kn_change_pivot(world, __func__, entity,
                           (kn_pivot_change){ .pivot = pivot_in(property), .value = whole, .axes = axes });
}
