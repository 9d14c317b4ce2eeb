#include "world/world.h"

#include <string.h>

void kn_store_register(kn_world *world, kn_store *store) {
    store->older = world->stores.newest;
    world->stores.newest = store;
    if (store->owner_changed) {
        store->older_observer = world->stores.newest_observer;
        world->stores.newest_observer = store;
    }
}

bool kn_store_reserve(kn_world *world, kn_store *store, uint32_t slot) {
    if (kn_store_has(store, slot)) return true;
    const kn_allocator *allocator = &world->allocator;
    uint32_t count = store->owners.count + 1;
    // The data goes last: a failed add must not move what the user's pointers point at.
    return KN_RESERVE(allocator, store->places, slot + 1) &&
           KN_RESERVE(allocator, store->members, slot / 64 + 1) &&
           KN_RESERVE(allocator, store->owners, count) &&
           (count <= store->data.capacity ||
            kn_grow(allocator, &store->data.items, &store->data.capacity, count, store->item_size));
}

void *kn_store_ensure(kn_world *world, kn_store *store, uint32_t slot) {
    if (kn_store_has(store, slot)) return kn_store_at(store, slot);
    if (!kn_store_reserve(world, store, slot)) return NULL;
    KN_PUSH(store->owners, kn_entity_at(world, slot));
    store->places.items[slot] = store->owners.count;
    store->members.items[slot / 64] |= (uint64_t)1 << slot % 64;
    return memset(kn_store_at(store, slot), 0, store->item_size);
}

void kn_store_remove(kn_world *world, kn_store *store, uint32_t slot) {
    void *item = kn_store_at(store, slot);
    if (store->release) {
        bool was_in_hook = kn_enter_hook(world);
        store->release(item, kn_entity_at(world, slot), store->context);
        kn_leave_hook(world, was_in_hook);
    }

    uint32_t place = store->places.items[slot];
    kn_entity last = store->owners.items[--store->owners.count];
    memmove(item, kn_store_at(store, kn_slot_in(last)), store->item_size);
    store->owners.items[place - 1] = last;
    store->places.items[kn_slot_in(last)] = place;
    store->places.items[slot] = 0;
    store->members.items[slot / 64] &= ~((uint64_t)1 << slot % 64);
}

void kn_stores_tell_owner_changed(kn_world *world, uint32_t slot) {
    for (kn_store *store = world->stores.newest_observer; store; store = store->older_observer) {
        if (kn_store_has(store, slot)) store->owner_changed(world, slot);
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
        KN_RELEASE(&world->allocator, store->members);
    }
}
