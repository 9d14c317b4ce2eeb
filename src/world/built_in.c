#include "world/built_in.h"

const kn_field kn_sharing_extras[1] = { KN_SHARES_KEY };

void kn_built_ins_register(kn_world *world, const kn_component_type *const *types) {
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++) {
        const kn_component_type *type = types[id];
        kn_store *store = &world->components[id];
        *store = (kn_store){ .type = type,
                             .item_size = type->record_size,
                             .count_references = type->count_references,
                             .fields = type->layout.def.fields,
                             .field_count = type->layout.def.field_count,
                             .clone = type->clone };
        for (int32_t i = 0; i < store->field_count; i++) {
            if (store->fields[i].type == KN_FIELD_ASSET) store->asset_fields |= (uint64_t)1 << i;
        }
        if (type->record_size) kn_store_register(world, store);
        if (type->is_ordered) kn_built_in_store(world, id)->is_ordered = true;
    }
}

kn_store *kn_built_in_store(kn_world *world, kn_component_id id) {
    const kn_component_type *type = kn_built_in_type(world, id);
    if (type->store) return type->store(world);
    return type->record_size ? &world->components[id] : NULL;
}

bool kn_has_built_in(kn_world *world, uint32_t slot, kn_component_id id) {
    if (!slot) return false;
    const kn_store *store = kn_built_in_store(world, id);
    return !store || kn_store_has(store, slot);
}

void kn_get_built_in(kn_world *world, uint32_t slot, kn_component_id id, void *def) {
    const kn_component_type *type = kn_built_in_type(world, id);
    if (!kn_has_built_in(world, slot, id)) {
        kn_fill_defaults(&type->layout.def, def);
    } else if (type->get) {
        type->get(world, slot, def);
    } else {
        memcpy(def, kn_store_at(kn_built_in_store(world, id), slot), type->layout.def.size);
    }
}

// The old record goes last, since the new one's definition may have pointed into it.
static kn_status store_record(kn_world *world, const char *call, uint32_t slot, kn_component_id id,
                              void *made) {
    kn_store *store = &world->components[id];
    const kn_component_type *type = store->type;
    kn_store_count_assets(world, store, made, 1);
    if (!kn_store_reserve(world, store, slot) || (type->attach && !type->attach(world, slot, id, made))) {
        kn_store_count_references(world, store, made, kn_entity_null, -1);
        return kn_fail_memory(world, call);
    }
    bool is_new = !kn_store_has(store, slot);
    if (!is_new) kn_store_count_references(world, store, kn_store_at(store, slot), kn_entity_null, -1);
    const void *record = memcpy(kn_store_ensure(world, store, slot), made, type->record_size);
    if (type->apply) type->apply(world, slot, record, is_new);
    return KN_OK;
}

kn_status kn_put_built_in(kn_world *world, const char *call, uint32_t slot, kn_component_id id,
                          const void *def, uint32_t source) {
    const kn_component_type *type = kn_built_in_type(world, id);
    size_t size = type->layout.def.size;
    kn_record_buffer made;
    kn_copy_or_clear(made.bytes, def ? def : type->layout.def.defaults, size);
    kn_status status = kn_check_fields(world, call, &type->layout, made.bytes);
    if (status != KN_OK) return status;
    if (type->set) return type->set(world, call, slot, made.bytes, source);

    memset(made.bytes + size, 0, type->record_size - size);
    if (type->make) status = type->make(world, call, slot, made.bytes, kn_record_at(world, source, id));
    return status == KN_OK ? store_record(world, call, slot, id, made.bytes) : status;
}

kn_status kn_require_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK || kn_has_built_in(world, kn_slot_in(entity), id)) return status;
    const kn_component_type *type = kn_built_in_type(world, id);
    return kn_fail(world, KN_ERROR_MISSING, call, "the entity has no %s; give it one with kn_%s_add",
                   type->noun, kn_key_of_type(type));
}

kn_status kn_add_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id,
                          const void *def) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK) return status;
    if (!kn_has_built_in(world, kn_slot_in(entity), id))
        return kn_put_built_in(world, call, kn_slot_in(entity), id, def, 0);
    const kn_component_type *type = kn_built_in_type(world, id);
    return kn_fail(world, KN_ERROR_EXISTS, call,
                   "the entity has its %s already; change it with kn_%s_set, or put another on a child",
                   type->noun, kn_key_of_type(type));
}

kn_status kn_set_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id,
                          const void *def) {
    kn_status status = kn_require_built_in(world, call, entity, id);
    uint32_t slot = kn_slot_in(entity);
    return status == KN_OK ? kn_put_built_in(world, call, slot, id, def, slot) : status;
}

kn_status kn_remove_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id) {
    kn_status status = kn_require_built_in(world, call, entity, id);
    if (status == KN_OK) kn_store_remove(world, kn_built_in_store(world, id), kn_slot_in(entity));
    return status;
}

kn_status kn_step_built_ins(kn_world *world, const char *call, kn_step_phase phase, float dt) {
    kn_status status = KN_OK;
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++) {
        const kn_component_type *type = kn_built_in_type(world, id);
        if (type->step && type->step_phase == phase)
            status = kn_first_failure(status, type->step(world, call, dt));
    }
    return status;
}
