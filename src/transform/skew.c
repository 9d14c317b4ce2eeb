#include "transform/stages.h"

static kn_status set_shear(kn_world *world, const char *call, kn_entity entity, kn_vec2 radians,
                           bool is_by_depth) {
    bool is_zero = radians.x == 0 && radians.y == 0;
    kn_status status =
        kn_check_setter(world, call, entity, "skew", kn_finite2(radians), is_by_depth && !is_zero);
    if (status != KN_OK) return status;
    kn_vec2 x = kn_cos_sin(radians.x), y = kn_cos_sin(radians.y);
    if (x.x == 0 || y.x == 0) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "a skew of a quarter turn is infinitely long; use a smaller one");
    }

    uint32_t slot = kn_slot_in(entity);
    if (is_zero && !(kn_pose_flags(world, slot) & KN_POSE_PIVOTS)) return KN_OK;
    kn_pivots pivots = *kn_pivots_of(world, slot);
    *(is_by_depth ? &pivots.depth_skew : &pivots.skew) = (kn_shear){ radians, { x.y / x.x, y.y / y.x } };
    if (!kn_put_pivots(world, slot, &pivots)) return kn_fail_memory(world, call);
    if (is_by_depth && !is_zero) kn_ensure_depth(world, slot);
    return KN_OK;
}

kn_vec2 kn_entity_skew(kn_world *world, kn_entity entity) {
    return kn_pivots_of(world, kn_slot_of(world, entity))->skew.angles;
}

kn_status kn_entity_set_skew(kn_world *world, kn_entity entity, kn_vec2 radians) {
    return set_shear(world, __func__, entity, radians, false);
}

kn_vec2 kn_entity_depth_skew(kn_world *world, kn_entity entity) {
    return kn_pivots_of(world, kn_slot_of(world, entity))->depth_skew.angles;
}

kn_status kn_entity_set_depth_skew(kn_world *world, kn_entity entity, kn_vec2 radians) {
    return set_shear(world, __func__, entity, radians, true);
}
