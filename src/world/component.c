// Instances of users' component types.
#include "world/world.h"

#include <string.h>

static kn_status require_type(kn_world *world, const char *call, kn_component type) {
    if (kn_user_type_of(world, type)) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the component type is not of this world; get one from kn_component_register");
}

void *kn_component_add(kn_world *world, kn_entity entity, kn_component type, const void *initial) {
    if (kn_require_alive(world, __func__, entity) != KN_OK || require_type(world, __func__, type) != KN_OK)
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
    if (status == KN_OK) status = require_type(world, __func__, type);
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

kn_component_iter kn_component_each(kn_world *world, const kn_component *types, int32_t type_count) {
    if (!types || type_count < 1 || type_count > KN_MAX_ITER_TYPES) {
        kn_fail(world, KN_ERROR_ARGUMENT, __func__, "give from 1 to %d types", KN_MAX_ITER_TYPES);
        return (kn_component_iter){ 0 };
    }
    kn_component_iter iter = { .world = world, .type_count = type_count };
    for (int32_t i = 0; i < type_count; i++) {
        if (require_type(world, __func__, types[i]) != KN_OK) return (kn_component_iter){ 0 };
        iter.types[i] = types[i];
    }
    iter.newest = world->entities.next_serial;
    return iter;
}

static const kn_store *store_of(const kn_component_iter *iter, int32_t index) {
    return &iter->world->stores.user_types.items[iter->types[index].bits - 1].type->store;
}

// The first slot from `from` on that has every type, or 0.
static uint32_t next_common_slot(const kn_component_iter *iter, uint32_t from) {
    uint64_t ahead = UINT64_MAX << from % 64;
    for (uint32_t word = from / 64;; word++, ahead = UINT64_MAX) {
        for (int32_t i = 0; i < iter->type_count; i++) {
            const kn_store *store = store_of(iter, i);
            if (word >= store->members.capacity) return 0;
            ahead &= store->members.items[word];
        }
        if (ahead) return word * 64 + kn_lowest_set_bit(ahead);
    }
}

// The visit goes by slot, not along a dense array, because a removal reorders the array but moves no slot.
bool kn_component_next(kn_component_iter *iter) {
    if (!iter || !iter->world) return false;
    uint32_t skipped_flags = iter->include_disabled ? KN_NODE_DYING : KN_NODE_INACTIVE;
    while ((iter->cursor = next_common_slot(iter, iter->cursor + 1)) != 0) {
        iter->entity = kn_entity_at(iter->world, iter->cursor);
        bool is_new = iter->entity.bits >> KN_SLOT_BITS >= iter->newest;
        if (is_new || kn_node_at(iter->world, iter->cursor)->flags & skipped_flags) continue;
        for (int32_t i = 0; i < iter->type_count; i++)
            iter->items[i] = kn_store_at(store_of(iter, i), iter->cursor);
        return true;
    }
    *iter = (kn_component_iter){ 0 };
    return false;
}
