#include "world/built_in.h"

#include <string.h>

static bool is_handle(const kn_field *field) {
    return (field->type == KN_FIELD_ENTITY || field->type == KN_FIELD_TWEEN) &&
           !(field->flags & KN_FIELD_INDIRECT);
}

void kn_store_register(kn_world *world, kn_store *store) {
    for (int32_t i = 0; i < store->field_count; i++)
        store->has_handles |= is_handle(&store->fields[i]);
    store->older = world->stores.newest;
    *(store->older ? &store->older->newer : &world->stores.oldest) = store;
    world->stores.newest = store;
    if (store->owner_changed) {
        store->older_observer = world->stores.newest_observer;
        world->stores.newest_observer = store;
    }
}

bool kn_store_reserve_many(kn_world *world, kn_store *store, uint32_t highest_slot, uint32_t more) {
    const kn_allocator *allocator = &world->allocator;
    uint32_t count = store->owners.count + more;
    // The data goes last: a failed add must not move what the user's pointers point at.
    return KN_RESERVE(allocator, store->places, highest_slot + 1) &&
           (!store->user_def || kn_id_order_reserve(world, &store->by_id, count)) &&
           KN_RESERVE(allocator, store->owners, count) &&
           (count <= store->data.capacity ||
            kn_grow(allocator, &store->data.items, &store->data.capacity, count, store->item_size));
}

bool kn_store_reserve(kn_world *world, kn_store *store, uint32_t slot) {
    return kn_store_has(store, slot) || kn_store_reserve_many(world, store, slot, 1);
}

static void enter_owner(kn_store *store, kn_entity owner) {
    uint32_t slot = kn_slot_in(owner);
    KN_PUSH(store->owners, owner);
    store->places.items[slot] = store->owners.count;
    if (store->user_def) kn_id_order_add(store, owner);
}

void kn_store_swap(kn_store *store, uint32_t first, uint32_t second) {
    unsigned char *a = store->data.items + first * store->item_size,
                  *b = store->data.items + second * store->item_size;
    for (size_t i = 0; i < store->item_size; i++) {
        unsigned char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
    kn_entity *owners = store->owners.items, owner = owners[first];
    owners[first] = owners[second];
    owners[second] = owner;
    store->places.items[kn_slot_in(owners[first])] = first + 1;
    store->places.items[kn_slot_in(owners[second])] = second + 1;
}

static bool is_partitioned(const kn_store *store) {
    return store->user_def || store->is_ordered;
}

static uint32_t saved_count_of(const kn_store *store) {
    return store->owners.count - store->transient_count;
}

// For the other saved instances, these two are the same as a removal and an addition.

static void move_to_transient(kn_store *store, uint32_t slot) {
    kn_store_swap(store, store->places.items[slot] - 1, saved_count_of(store) - 1);
    store->transient_count++;
}

static void move_to_saved(kn_store *store, uint32_t slot) {
    kn_store_swap(store, store->places.items[slot] - 1, saved_count_of(store));
    store->transient_count--;
}

void kn_stores_repartition(kn_world *world, uint32_t slot) {
    for (kn_store *store = world->stores.oldest; store; store = store->newer) {
        if (!kn_store_has(store, slot) || !is_partitioned(store)) continue;
        (kn_is_transient_at(world, slot) ? move_to_transient : move_to_saved)(store, slot);
    }
}

void *kn_store_ensure(kn_world *world, kn_store *store, uint32_t slot) {
    if (kn_store_has(store, slot)) return kn_store_at(store, slot);
    if (!kn_store_reserve(world, store, slot)) return NULL;
    enter_owner(store, kn_entity_at(world, slot));
    bool is_transient = is_partitioned(store) && kn_is_transient_at(world, slot);
    if (is_transient || store->transient_count) {
        store->transient_count++; // The new instance is last, among the transient ones.
        if (!is_transient) move_to_saved(store, slot);
    }
    return memset(kn_store_at(store, slot), 0, store->item_size);
}

void kn_store_set_owners(kn_store *store, const kn_entity *owners, uint32_t count) {
    if (count && count == store->owners.count &&
        memcmp(owners, store->owners.items, count * sizeof *owners) == 0)
        return;
    while (store->owners.count) {
        uint32_t slot = kn_slot_in(store->owners.items[--store->owners.count]);
        store->places.items[slot] = 0;
    }
    kn_id_order_clear(&store->by_id);
    for (uint32_t i = 0; i < count; i++)
        enter_owner(store, owners[i]);
}

void kn_store_count_assets(kn_world *world, const kn_store *store, const void *item, int change) {
    for (uint64_t left = store->asset_fields; left; left &= left - 1) {
        const unsigned char *member =
            (const unsigned char *)item + store->fields[kn_lowest_set_bit(left)].offset;
        kn_asset_count(world, *(const kn_asset *)(const void *)member, change);
    }
}

void kn_store_count_references(kn_world *world, const kn_store *store, void *item, kn_entity owner,
                               int change) {
    if (store->count_references) store->count_references(world, item, change);
    kn_store_count_assets(world, store, item, change);
    const kn_component_def *def = store->user_def;
    if (!def || !(change > 0 ? def->copy : def->release)) return;
    bool was_locked = kn_lock_world(world);
    (change > 0 ? def->copy : def->release)(item, owner, def->context);
    kn_unlock_world(world, was_locked);
}

kn_status kn_require_copyable(kn_world *world, const char *call, const kn_store *store) {
    const kn_component_def *def = store->user_def;
    if (!def || !def->release || def->copy) return KN_OK;
    return kn_fail(world, KN_ERROR_MISSING, call,
                   "a copy of a \"%s\" would be released twice; give the type a copy hook", def->name);
}

void *kn_store_clone(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    unsigned char *copy = kn_store_ensure(world, store, to);
    if (!copy) return NULL;
    memcpy(copy, kn_store_at(store, from), store->item_size);
    for (const kn_field *field = store->fields;
         store->has_handles && field < store->fields + store->field_count; field++) {
        if (!is_handle(field)) continue;
        for (size_t i = 0; i < kn_element_count(field); i++) {
            uint64_t bits; // A user's struct may be packed.
            unsigned char *at = copy + field->offset + i * sizeof bits;
            memcpy(&bits, at, sizeof bits);
            bits = field->type == KN_FIELD_ENTITY
                       ? kn_copy_of(world, (kn_entity){ bits }).bits
                       : world->cloning.copy_of_tween(world, (kn_tween){ bits }).bits;
            memcpy(at, &bits, sizeof bits);
        }
    }
    kn_store_count_references(world, store, copy, kn_entity_at(world, to), 1);
    return copy;
}

void kn_store_remove(kn_world *world, kn_store *store, uint32_t slot) {
    void *item = kn_store_at(store, slot);
    if (store->release) store->release(item, kn_entity_at(world, slot), store->context);
    if (store->type && store->type->detach)
        store->type->detach(world, slot, (kn_component_id)(store - world->components));
    kn_store_count_references(world, store, item, kn_entity_at(world, slot), -1);

    if (store->transient_count) {
        if (store->places.items[slot] <= saved_count_of(store)) move_to_transient(store, slot);
        store->transient_count--;
        item = kn_store_at(store, slot);
    }
    uint32_t place = store->places.items[slot];
    kn_entity last = store->owners.items[--store->owners.count];
    memmove(item, kn_store_at(store, kn_slot_in(last)), store->item_size);
    store->owners.items[place - 1] = last;
    store->places.items[kn_slot_in(last)] = place;
    store->places.items[slot] = 0;
}

void kn_stores_tell_owners_changed(kn_world *world, const uint32_t *slots, uint32_t count) {
    for (kn_store *store = world->stores.newest_observer; store; store = store->older_observer) {
        for (uint32_t i = 0; i < count && store->owners.count; i++) {
            if (kn_store_has(store, slots[i])) store->owner_changed(world, slots[i]);
        }
    }
}

void kn_stores_remove_owners(kn_world *world, const uint32_t *slots, uint32_t count) {
    for (kn_store *store = world->stores.newest; store; store = store->older) {
        for (uint32_t i = 0; i < count && store->owners.count; i++) {
            if (kn_store_has(store, slots[i])) kn_store_remove(world, store, slots[i]);
        }
    }
}

void kn_stores_clear(kn_world *world) {
    for (kn_store *store = world->stores.newest; store; store = store->older) {
        while (store->owners.count) {
            kn_store_remove(world, store, kn_slot_in(store->owners.items[store->owners.count - 1]));
        }
    }
}

void kn_stores_release(kn_world *world) {
    for (kn_store *store = world->stores.newest; store; store = store->older) {
        kn_release(&world->allocator, store->data.items, store->data.capacity * store->item_size);
        KN_RELEASE(&world->allocator, store->owners);
        KN_RELEASE(&world->allocator, store->places);
        KN_RELEASE(&world->allocator, store->by_id.handles);
    }
    KN_RELEASE(&world->allocator, world->stores.sort_space);
}
