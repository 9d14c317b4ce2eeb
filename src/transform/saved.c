#include "transform/saved.h"

#include "transform/stages.h"

bool kn_save_pivot(const kn_world *world, kn_entity entity, kn_pivot which, kn_saved_pivot *pivot) {
    kn_pivot_value authored = kn_pivots_of(world, kn_slot_in(entity))->pivot[which];
    *pivot =
        (kn_saved_pivot){ { authored.value.x, authored.value.y, authored.value.z }, authored.axes_in_units };
    return authored.is_set;
}

kn_status kn_restore_pivot(kn_world *world, kn_entity entity, kn_pivot which, kn_saved_pivot pivot) {
    kn_pivots pivots = *kn_pivots_of(world, kn_slot_in(entity));
    pivots.pivot[which] = (kn_pivot_value){ kn_from_array(pivot.value), (uint8_t)pivot.axes_in_units, true };
    return kn_put_pivots(world, kn_slot_in(entity), &pivots) ? KN_OK : kn_fail_memory(world, __func__);
}

static bool is_zero(kn_shear shear) {
    return shear.angles.x == 0 && shear.angles.y == 0 && shear.tangents.x == 0 && shear.tangents.y == 0;
}

static bool is_tangent_of(float tangent, float angle) {
    kn_vec2 cos_sin = kn_heading(angle);
    return cos_sin.x != 0 && cos_sin.y / cos_sin.x == tangent;
}

kn_saved_skew kn_save_skew(const kn_world *world, kn_entity entity, bool is_by_depth) {
    const kn_pivots *pivots = kn_pivots_of(world, kn_slot_in(entity));
    bool is_idle = kn_pose_flags(world, kn_slot_in(entity)) & KN_POSE_PIVOTS && is_zero(pivots->depth_skew);
    for (size_t i = 0; i < KN_COUNT_OF(pivots->pivot); i++)
        is_idle &= !pivots->pivot[i].is_set;
    kn_shear shear = is_by_depth ? pivots->depth_skew : pivots->skew;
    return (kn_saved_skew){
        .angles = { shear.angles.x, shear.angles.y },
        .tangents = { shear.tangents.x, shear.tangents.y },
        .has_tangents = !is_tangent_of(shear.tangents.x, shear.angles.x) ||
                        !is_tangent_of(shear.tangents.y, shear.angles.y),
        .is_kept = !is_zero(shear) || (is_idle && !is_by_depth),
    };
}

kn_status kn_restore_skew(kn_world *world, kn_entity entity, bool is_by_depth, kn_saved_skew skew) {
    uint32_t slot = kn_slot_in(entity);
    kn_pivots pivots = *kn_pivots_of(world, slot);
    kn_shear shear = { kn_from_array2(skew.angles), kn_from_array2(skew.tangents) };
    *(is_by_depth ? &pivots.depth_skew : &pivots.skew) = shear;
    if ((is_by_depth && !kn_reserve_depth(world)) || !kn_put_pivots(world, slot, &pivots))
        return kn_fail_memory(world, __func__);
    if (is_by_depth && !is_zero(shear)) kn_ensure_depth(world, slot);
    if (skew.has_tangents) return KN_OK;
    return (is_by_depth ? kn_entity_set_depth_skew : kn_entity_set_skew)(world, entity, shear.angles);
}

bool kn_has_quaternion(const kn_world *world, kn_entity entity) {
    return kn_pose_flags(world, kn_slot_in(entity)) & KN_POSE_QUATERNION;
}
