#include "world/keep.h"

#include "world/world.h"

#include <string.h>

void kn_keep_bytes(kn_keeper *keeper, void *at, size_t size) {
    if (size && keeper->mode == KN_KEEP_SAVE) memcpy(keeper->bytes + keeper->used, at, size);
    if (size && keeper->mode == KN_KEEP_RESTORE) memcpy(at, keeper->bytes + keeper->used, size);
    keeper->used += size;
}

void kn_keep_span(kn_keeper *keeper, void *items, size_t size, bool clears) {
    size_t saved = size;
    KN_KEEP(keeper, saved);
    kn_keep_bytes(keeper, items, saved);
    if (clears && saved < size) memset((unsigned char *)items + saved, 0, size - saved);
}

void kn_keep_map(kn_keeper *keeper, kn_map *map) {
    uint32_t capacity = map->capacity;
    KN_KEEP(keeper, capacity);
    if (capacity == map->capacity) {
        KN_KEEP(keeper, map->count);
        kn_keep_bytes(keeper, map->entries, capacity * sizeof(kn_map_entry));
        return;
    }
    // It has grown since, so its keys belong in other places.
    keeper->used += sizeof map->count;
    memset(map->entries, 0, map->capacity * sizeof(kn_map_entry));
    map->count = 0;
    for (uint32_t i = 0; i < capacity; i++) {
        kn_map_entry entry = { 0, 0 };
        KN_KEEP(keeper, entry);
        if (entry.key) kn_map_put(map, entry.key, entry.value);
    }
}

// Stores

// Hooks see the saved instances, so those are aligned as the store's own are.
typedef struct kept_store {
    kn_store *store; ///< Null after the last.
    uint32_t count;
    kn_entity *owners;
    unsigned char *items;
} kept_store;

static unsigned char *take_aligned(kn_keeper *keeper, size_t size) {
    size_t start = (keeper->used + KN_ALIGNMENT - 1) / KN_ALIGNMENT * KN_ALIGNMENT;
    keeper->used = start + size;
    return keeper->bytes ? keeper->bytes + start : NULL;
}

// Saving, it describes `store`; restoring, it finds what was saved.
static kept_store next_store(kn_keeper *keeper, kn_store *store) {
    kept_store kept = { store, store ? store->owners.count : 0, NULL, NULL };
    kn_keep_bytes(keeper, &kept, sizeof kept);
    if (!kept.store) return kept;
    kept.owners = (kn_entity *)(void *)take_aligned(keeper, kept.count * sizeof(kn_entity));
    kept.items = take_aligned(keeper, kept.count * kept.store->item_size);
    return kept;
}

static kept_store live(kn_store *store) {
    return (kept_store){ store, store->owners.count, store->owners.items, store->data.items };
}

static void count_all(kn_world *world, kept_store kept, int change) {
    if (!kept.store->count_references && !kept.store->user_def) return;
    for (uint32_t i = 0; i < kept.count; i++)
        kn_store_count_references(world, kept.store, kept.items + i * kept.store->item_size, kept.owners[i],
                                  change);
}

static void save_stores(kn_keeper *keeper) {
    for (kn_store *store = keeper->world->stores.oldest; store; store = store->newer) {
        kept_store kept = next_store(keeper, store);
        if (keeper->mode != KN_KEEP_SAVE || !kept.count) continue;
        memcpy(kept.owners, store->owners.items, kept.count * sizeof(kn_entity));
        memcpy(kept.items, store->data.items, kept.count * store->item_size);
    }
    next_store(keeper, NULL);
}

// What an instance refers to and the snapshot does too has the snapshot's reference to live on meanwhile. A
// type that was registered since is left empty.
static void restore_stores(kn_keeper *keeper) {
    for (kn_store *store = keeper->world->stores.newest; store; store = store->older) {
        count_all(keeper->world, live(store), -1);
        if (store->user_def) kn_store_set_owners(store, NULL, 0);
    }
    for (kept_store kept; (kept = next_store(keeper, NULL)).store != NULL;) {
        kn_store_set_owners(kept.store, kept.owners, kept.count);
        if (kept.count) memcpy(kept.store->data.items, kept.items, kept.count * kept.store->item_size);
    }
}

void kn_keep_stores(kn_keeper *keeper) {
    (keeper->mode == KN_KEEP_RESTORE ? restore_stores : save_stores)(keeper);
}

void kn_stores_restored(kn_world *world) {
    for (kn_store *store = world->stores.oldest; store; store = store->newer)
        count_all(world, live(store), 1);
}

void kn_count_kept_stores(kn_world *world, unsigned char *bytes, int change) {
    kn_keeper keeper = { .world = world, .mode = KN_KEEP_RESTORE };
    keeper.bytes = bytes;
    for (kept_store kept; (kept = next_store(&keeper, NULL)).store != NULL;)
        count_all(world, kept, change);
}

// The rest of this module

static void keep_entities(kn_keeper *keeper, kn_entities *entities) {
    KN_KEEP(keeper, entities->slot_count);
    kn_keep_bytes(keeper, entities->handles.items, entities->slot_count * sizeof(kn_entity));
    kn_keep_bytes(keeper, entities->nodes.items, entities->slot_count * sizeof(kn_node));
    kn_keep_bytes(keeper, entities->users.items, entities->slot_count * sizeof(uint64_t));
    kn_keep_bytes(keeper, entities->paces.items, entities->slot_count * sizeof(kn_pace));
    KN_KEEP_TABLE(keeper, entities->free_slots);
    KN_KEEP(keeper, entities->first_free);
    KN_KEEP(keeper, entities->free_count);
    KN_KEEP(keeper, entities->alive_count);
    KN_KEEP(keeper, entities->next_serial);
    KN_KEEP(keeper, entities->first_serial);
    KN_KEEP(keeper, entities->has_id_index);
    KN_KEEP_ARRAY(keeper, entities->by_id);
}

static void keep_listeners(kn_keeper *keeper, kn_listeners *listeners) {
    KN_KEEP_ARRAY(keeper, listeners->records);
    KN_KEEP(keeper, listeners->first_free);
    KN_KEEP(keeper, listeners->next_serial);
    uint32_t type_count = listeners->channels.count;
    KN_KEEP(keeper, type_count);
    kn_keep_bytes(keeper, listeners->channels.items, type_count * sizeof(kn_channel));
    for (uint32_t type = type_count; type < listeners->channels.count; type++)
        listeners->channels.items[type].first = listeners->channels.items[type].first_on_world = 0;
}

void kn_keep_world(kn_keeper *keeper) {
    keep_entities(keeper, &keeper->world->entities);
    keep_listeners(keeper, &keeper->world->listeners);
    kn_keep_map(keeper, &keeper->world->names.first_by_hash);
    KN_KEEP(keeper, keeper->world->random);
}
