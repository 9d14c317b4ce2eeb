// Opacity, tint, order and parallax, which any entity may have; and the HUD.
#include "draw/parts/feature.h"

kn_look *kn_look_ensure(kn_world *world, uint32_t slot) {
    kn_store *looks = &world->drawing->looks;
    if (kn_store_has(looks, slot)) return kn_store_at(looks, slot);
    kn_look *look = kn_store_ensure(world, looks, slot);
    if (look) *look = kn_default_look;
    return look;
}

bool kn_reserve_look(kn_world *world, uint32_t slot) {
    return kn_store_reserve(world, &world->drawing->looks, slot);
}

static kn_look look_of(const kn_world *world, kn_entity entity) {
    return *kn_look_at(world, kn_slot_of(world, entity));
}

static kn_status set_look(kn_world *world, const char *call, kn_entity entity, kn_look wanted) {
    uint32_t slot = kn_slot_of(world, entity);
    kn_status status = slot ? kn_require_world(world, call) : kn_fail_stale(world, call, entity);
    if (status != KN_OK) return status;
    kn_look *look = kn_look_ensure(world, slot);
    if (!look) return kn_fail_memory(world, call);
    *look = wanted;
    return KN_OK;
}

bool kn_entity_is_visible(kn_world *world, kn_entity entity) {
    if (!kn_entity_is_active(world, entity)) return false;
    uint32_t slot = kn_slot_in(entity);
    while (slot && !(kn_node_at(world, slot)->flags & KN_NODE_HIDDEN))
        slot = kn_node_at(world, slot)->parent;
    return !slot;
}

float kn_entity_opacity(kn_world *world, kn_entity entity) {
    return look_of(world, entity).opacity;
}

kn_status kn_entity_set_opacity(kn_world *world, kn_entity entity, float opacity) {
    if (!isfinite(opacity)) return kn_fail_not_finite(world, __func__, "opacity");
    kn_look look = look_of(world, entity);
    look.opacity = kn_clamp(opacity, 0, 1);
    return set_look(world, __func__, entity, look);
}

float kn_entity_world_opacity(kn_world *world, kn_entity entity) {
    float opacity = 1;
    for (uint32_t slot = kn_slot_of(world, entity); slot; slot = kn_node_at(world, slot)->parent)
        opacity *= kn_look_at(world, slot)->opacity;
    return opacity;
}

kn_color kn_entity_tint(kn_world *world, kn_entity entity) {
    return look_of(world, entity).tint;
}

kn_status kn_entity_set_tint(kn_world *world, kn_entity entity, kn_color tint) {
    kn_look look = look_of(world, entity);
    look.tint = tint;
    return set_look(world, __func__, entity, look);
}

int32_t kn_entity_z_index(kn_world *world, kn_entity entity) {
    return look_of(world, entity).z_index;
}

kn_status kn_entity_set_z_index(kn_world *world, kn_entity entity, int32_t z_index) {
    kn_look look = look_of(world, entity);
    look.z_index = z_index;
    return set_look(world, __func__, entity, look);
}

bool kn_entity_sorts_by_y(kn_world *world, kn_entity entity) {
    return look_of(world, entity).sorts_by_y;
}

kn_status kn_entity_set_sorts_by_y(kn_world *world, kn_entity entity, bool sorts) {
    kn_look look = look_of(world, entity);
    look.sorts_by_y = sorts;
    return set_look(world, __func__, entity, look);
}

kn_vec2 kn_entity_parallax(kn_world *world, kn_entity entity) {
    return look_of(world, entity).parallax;
}

kn_status kn_entity_set_parallax(kn_world *world, kn_entity entity, kn_vec2 factor) {
    if (!kn_finite2(factor)) return kn_fail_not_finite(world, __func__, "parallax");
    kn_look look = look_of(world, entity);
    look.parallax = factor;
    return set_look(world, __func__, entity, look);
}

static kn_status make_hud(kn_world *world, const char *call, uint32_t slot, const void *def, void *record) {
    (void)slot;
    kn_hud_def *hud = record;
    *hud = *(const kn_hud_def *)def;
    return kn_finite2(kn_from_array2(hud->anchor)) ? KN_OK : kn_fail_not_finite(world, call, "anchor");
}

const kn_feature_type kn_hud_type = {
    .noun = "HUD", .prefix = "kn_hud", .record_size = sizeof(kn_hud_def), .make = make_hud
};

KN_DEFINE_FEATURE(hud, KN_FEATURE_HUD, kn_hud_def)
