#include "world/snapshot.h"

#include "world/world.h"

#include <string.h>

void kn_snapshot_bytes(kn_snapshot_stream *stream, void *at, size_t size) {
    if (size && stream->mode == KN_SNAPSHOT_SAVE) memcpy(stream->bytes + stream->used, at, size);
    if (size && stream->mode == KN_SNAPSHOT_RESTORE) memcpy(at, stream->bytes + stream->used, size);
    stream->used += size;
}

void kn_snapshot_span(kn_snapshot_stream *stream, void *items, size_t size, bool clears) {
    size_t saved = size;
    KN_SNAPSHOT(stream, saved);
    kn_snapshot_bytes(stream, items, saved);
    if (clears && saved < size) memset((unsigned char *)items + saved, 0, size - saved);
}

void kn_snapshot_map(kn_snapshot_stream *stream, kn_map *map) {
    uint32_t capacity = map->capacity;
    KN_SNAPSHOT(stream, capacity);
    if (capacity == map->capacity) {
        KN_SNAPSHOT(stream, map->count);
        kn_snapshot_bytes(stream, map->entries, capacity * sizeof(kn_map_entry));
        return;
    }
    // The map has grown since, so its keys must be rehashed.
    stream->used += sizeof map->count;
    memset(map->entries, 0, map->capacity * sizeof(kn_map_entry));
    map->count = 0;
    for (uint32_t i = 0; i < capacity; i++) {
        kn_map_entry entry = { 0, 0 };
        KN_SNAPSHOT(stream, entry);
        if (entry.key) kn_map_put(map, entry.key, entry.value);
    }
}

// Stores

// Hooks see the saved instances, so those are aligned as the store's own are.
typedef struct saved_store {
    kn_store *store; ///< Null after the last.
    uint32_t count, transient_count;
    kn_entity *owners;
    unsigned char *items;
} saved_store;

static unsigned char *take_aligned(kn_snapshot_stream *stream, size_t size) {
    size_t start = (stream->used + KN_ALIGNMENT - 1) / KN_ALIGNMENT * KN_ALIGNMENT;
    stream->used = start + size;
    return stream->bytes ? stream->bytes + start : NULL;
}

// When saving, writes the header of `store`; when restoring, reads the next store's.
static saved_store next_store(kn_snapshot_stream *stream, kn_store *store) {
    saved_store saved = { store, store ? store->owners.count : 0, store ? store->transient_count : 0, NULL,
                          NULL };
    kn_snapshot_bytes(stream, &saved, sizeof saved);
    if (!saved.store) return saved;
    saved.owners = (kn_entity *)(void *)take_aligned(stream, saved.count * sizeof(kn_entity));
    saved.items = take_aligned(stream, saved.count * saved.store->item_size);
    return saved;
}

static saved_store live(kn_store *store) {
    return (saved_store){ store, store->owners.count, store->transient_count, store->owners.items,
                          store->data.items };
}

static void count_all(kn_world *world, saved_store saved, int change) {
    if (!saved.store->count_references && !saved.store->asset_fields && !saved.store->user_def) return;
    for (uint32_t i = 0; i < saved.count; i++)
        kn_store_count_references(world, saved.store, saved.items + i * saved.store->item_size,
                                  saved.owners[i], change);
}

static void save_stores(kn_snapshot_stream *stream) {
    for (kn_store *store = stream->world->stores.oldest; store; store = store->newer) {
        saved_store saved = next_store(stream, store);
        if (stream->mode != KN_SNAPSHOT_SAVE || !saved.count) continue;
        memcpy(saved.owners, store->owners.items, saved.count * sizeof(kn_entity));
        memcpy(saved.items, store->data.items, saved.count * store->item_size);
    }
    next_store(stream, NULL);
}

// The live instances release their references first; what the snapshot needs survives on the snapshot's own.
// A type that was registered since is left empty.
static void restore_stores(kn_snapshot_stream *stream) {
    for (kn_store *store = stream->world->stores.newest; store; store = store->older) {
        count_all(stream->world, live(store), -1);
        store->transient_count = 0;
        if (store->user_def) kn_store_set_owners(store, NULL, 0);
    }
    for (saved_store saved; (saved = next_store(stream, NULL)).store != NULL;) {
        kn_store_set_owners(saved.store, saved.owners, saved.count);
        saved.store->transient_count = saved.transient_count;
        if (saved.count) memcpy(saved.store->data.items, saved.items, saved.count * saved.store->item_size);
    }
}

void kn_snapshot_stores(kn_snapshot_stream *stream) {
    (stream->mode == KN_SNAPSHOT_RESTORE ? restore_stores : save_stores)(stream);
}

void kn_stores_restored(kn_world *world) {
    for (kn_store *store = world->stores.oldest; store; store = store->newer)
        count_all(world, live(store), 1);
}

void kn_count_snapshot_references(kn_world *world, unsigned char *bytes, int change) {
    kn_snapshot_stream stream = { .world = world, .mode = KN_SNAPSHOT_RESTORE };
    stream.bytes = bytes;
    for (saved_store saved; (saved = next_store(&stream, NULL)).store != NULL;) {
        if (saved.count) saved.store->snapshot_count += (uint32_t)change;
        count_all(world, saved, change);
    }
}

// The rest of this module

static void snapshot_entities(kn_snapshot_stream *stream, kn_entities *entities) {
    KN_SNAPSHOT(stream, entities->slot_count);
    kn_snapshot_bytes(stream, entities->handles.items, entities->slot_count * sizeof(kn_entity));
    kn_snapshot_bytes(stream, entities->nodes.items, entities->slot_count * sizeof(kn_node));
    kn_snapshot_bytes(stream, entities->users.items, entities->slot_count * sizeof(uint64_t));
    kn_snapshot_bytes(stream, entities->paces.items, entities->slot_count * sizeof(kn_pace));
    KN_SNAPSHOT_TABLE(stream, entities->free_slots);
    KN_SNAPSHOT(stream, entities->first_free);
    KN_SNAPSHOT(stream, entities->free_count);
    KN_SNAPSHOT(stream, entities->alive_count);
    KN_SNAPSHOT(stream, entities->next_serial);
    KN_SNAPSHOT(stream, entities->first_serial);
    KN_SNAPSHOT(stream, entities->has_id_index);
    KN_SNAPSHOT_ARRAY(stream, entities->by_id);
}

static void snapshot_listeners(kn_snapshot_stream *stream, kn_listeners *listeners) {
    KN_SNAPSHOT_ARRAY(stream, listeners->records);
    KN_SNAPSHOT(stream, listeners->first_free);
    KN_SNAPSHOT(stream, listeners->next_serial);
    uint32_t type_count = listeners->channels.count;
    KN_SNAPSHOT(stream, type_count);
    kn_snapshot_bytes(stream, listeners->channels.items, type_count * sizeof(kn_channel));
    for (uint32_t type = type_count; type < listeners->channels.count; type++)
        listeners->channels.items[type].first = listeners->channels.items[type].first_on_world = 0;
}

void kn_snapshot_world(kn_snapshot_stream *stream) {
    snapshot_entities(stream, &stream->world->entities);
    snapshot_listeners(stream, &stream->world->listeners);
    kn_snapshot_map(stream, &stream->world->names.first_by_hash);
    KN_SNAPSHOT(stream, stream->world->random);
}
