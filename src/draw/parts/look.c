// Opacity, tint, order and parallax, which any entity may have.
#include "draw/parts/drawer.h"

kn_look *kn_look_ensure(kn_world *world, uint32_t slot) {
    kn_store *looks = &world->components[KN_COMPONENT_LOOK];
    if (kn_store_has(looks, slot)) return kn_store_at(looks, slot);
    kn_look *look = kn_store_ensure(world, looks, slot);
    if (look) *look = kn_default_look;
    return look;
}

bool kn_reserve_look(kn_world *world, uint32_t slot) {
    return kn_store_reserve(world, &world->components[KN_COMPONENT_LOOK], slot);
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

static kn_status put_look(kn_world *world, const char *call, uint32_t slot, const void *def,
                          uint32_t source) {
    (void)source;
    kn_look wanted = *kn_look_at(world, slot);
    memcpy(&wanted, def, offsetof(kn_look, drawn2));
    return set_look(world, call, kn_entity_at(world, slot), wanted);
}

static const kn_field look_fields[] = {
    KN_MEMBER(kn_look, opacity, FLOAT, .max = 1),
    KN_MEMBER(kn_look, tint, COLOR),
    KN_MEMBER(kn_look, z_index, INT32),
    KN_MEMBER(kn_look, sorts_by_y, BOOL),
    KN_MEMBER(kn_look, parallax, VEC2, .flags = KN_FIELD_UNIFORM),
};

const kn_component_type kn_look_type = {
    .layout = { KN_COMPONENT(look, kn_look, look_fields), .def.defaults = &kn_default_look },
    .record_size = sizeof(kn_look),
    .set = put_look,
    .is_inline = true,
};
