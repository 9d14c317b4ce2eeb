// Instances of users' component types.
#include "world/world.h"

#include <string.h>

kn_status kn_require_component_type(kn_world *world, const char *call, kn_component type) {
    if (kn_user_type_of(world, type)) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the component type is not of this world; get one from kn_component_register");
}

void *kn_component_add(kn_world *world, kn_entity entity, kn_component type, const void *initial) {
    if (kn_require_alive(world, __func__, entity) != KN_OK ||
        kn_require_component_type(world, __func__, type) != KN_OK)
        return NULL;
    kn_user_type *found = kn_user_type_of(world, type);
    kn_store *store = &found->store;
    if (kn_store_has(store, kn_slot_in(entity))) {
        kn_fail(world, KN_ERROR_EXISTS, __func__,
                "the entity has a \"%s\" already; change it through kn_component_get", found->def.name);
        return NULL;
    }

    // `initial` may be another entity's instance, which moves if the array grows.
    uintptr_t offset = (uintptr_t)initial - (uintptr_t)store->data.items;
    bool is_in_store = offset < store->owners.count * store->item_size;
    void *item = kn_store_ensure(world, store, kn_slot_in(entity));
    if (!item) {
        kn_fail_memory(world, __func__);
    } else if (initial) {
        memcpy(item, is_in_store ? store->data.items + offset : initial, found->def.size);
    }
    return item;
}

void *kn_component_get(kn_world *world, kn_entity entity, kn_component type) {
    const kn_user_type *found = kn_user_type_of(world, type);
    return found ? kn_store_find(&found->store, kn_slot_of(world, entity)) : NULL;
}

kn_status kn_component_remove(kn_world *world, kn_entity entity, kn_component type) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK) status = kn_require_component_type(world, __func__, type);
    if (status != KN_OK) return status;
    kn_user_type *found = kn_user_type_of(world, type);
    if (!kn_store_has(&found->store, kn_slot_in(entity))) {
        return kn_fail(world, KN_ERROR_MISSING, __func__,
                       "the entity has no \"%s\"; check kn_component_get first", found->def.name);
    }
    kn_store_remove(world, &found->store, kn_slot_in(entity));
    return KN_OK;
}

kn_component_array kn_component_all(kn_world *world, kn_component type) {
    const kn_user_type *found = kn_user_type_of(world, type);
    if (!found) return (kn_component_array){ 0 };
    return (kn_component_array){ found->store.data.items, found->store.owners.items,
                                 (int32_t)found->store.owners.count };
}
