// Instances of users' component types.
#include "world/world.h"

#include <string.h>

kn_status kn_require_user_type(kn_world *world, const char *call, kn_component type) {
    if (kn_user_type_of(world, type)) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   kn_component_describe(world, type)
                       ? "a built-in type gives no pointers; use kn_component_read and kn_component_write"
                       : "the component type is not of this world; get one from kn_component_register");
}

void *kn_ensure_instance(kn_world *world, kn_user_type *type, uint32_t slot, const void **source) {
    kn_store *store = &type->store;
    if (kn_store_has(store, slot)) return kn_store_at(store, slot);
    uintptr_t offset = (uintptr_t)*source - (uintptr_t)store->data.items;
    bool is_in_store = offset < store->owners.count * store->item_size;
    uint32_t source_slot = is_in_store ? kn_slot_in(store->owners.items[offset / store->item_size]) : 0;
    void *item = kn_store_ensure(world, store, slot);
    if (item && type->layout.def.defaults) kn_fill_defaults(&type->layout.def, item);
    if (is_in_store) *source = (unsigned char *)kn_store_at(store, source_slot) + offset % store->item_size;
    return item;
}

void *kn_component_add(kn_world *world, kn_entity entity, kn_component type, const void *initial) {
    if (kn_require_alive(world, __func__, entity) != KN_OK ||
        kn_require_user_type(world, __func__, type) != KN_OK)
        return NULL;
    kn_user_type *found = kn_user_type_of(world, type);
    if (kn_store_has(&found->store, kn_slot_in(entity))) {
        kn_fail(world, KN_ERROR_EXISTS, __func__,
                "the entity has a \"%s\" already; change it through kn_component_get",
                found->layout.def.name);
        return NULL;
    }
    void *item = kn_ensure_instance(world, found, kn_slot_in(entity), &initial);
    if (!item) kn_fail_memory(world, __func__);
    return item && initial ? memcpy(item, initial, found->layout.def.size) : item;
}

void *kn_component_get(kn_world *world, kn_entity entity, kn_component type) {
    const kn_user_type *found = kn_user_type_of(world, type);
    return found ? kn_store_find(&found->store, kn_slot_of(world, entity)) : NULL;
}

kn_component_array kn_component_all(kn_world *world, kn_component type) {
    const kn_user_type *found = kn_user_type_of(world, type);
    if (!found) return (kn_component_array){ 0 };
    return (kn_component_array){ found->store.data.items, found->store.owners.items,
                                 (int32_t)found->store.owners.count };
}
