#include "world/id_index.h"

#include "base/sort.h"

_Static_assert(KN_SLOT_BITS == KN_SORT_PAYLOAD_BITS, "a handle sorts as it is, with its serial as the key");

bool kn_id_index_reserve(kn_world *world) {
    kn_entities *entities = &world->entities;
    if (entities->by_id.count < entities->by_id.capacity) return true;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < entities->by_id.count; i++) {
        if (kn_slot_of(world, entities->by_id.items[i]))
            entities->by_id.items[kept++] = entities->by_id.items[i];
    }
    entities->by_id.count = kept;
    // Room to spare, or the next sweep would come too soon.
    return KN_RESERVE(&world->allocator, entities->by_id, kept + kept / 4 + 1);
}

void kn_id_index_rewind(kn_world *world) {
    kn_entities *entities = &world->entities;
    while (entities->by_id.count &&
           entities->by_id.items[entities->by_id.count - 1].bits >> KN_SLOT_BITS >= entities->next_serial)
        entities->by_id.count--;
}

static bool build_index(kn_world *world) {
    kn_entities *entities = &world->entities;
    uint32_t count = entities->slot_count;
    KN_TABLE(uint64_t) handles = { 0 };
    bool has_room = KN_RESERVE(&world->allocator, handles, 2 * (size_t)count) &&
                    KN_RESERVE(&world->allocator, entities->by_id, count);
    if (has_room && handles.items) {
        entities->has_id_index = true;
        entities->by_id.count = 0;
        for (uint32_t slot = 0; slot < count; slot++)
            handles.items[slot] = kn_entity_at(world, slot).bits;
        kn_sort(handles.items, handles.items + count, count);
        for (uint32_t i = 0; i < count; i++) {
            if (handles.items[i]) KN_PUSH(entities->by_id, (kn_entity){ handles.items[i] });
        }
    }
    KN_RELEASE(&world->allocator, handles);
    return has_room;
}

static kn_entity search_index(const kn_world *world, int64_t id) {
    const kn_entity *sorted = world->entities.by_id.items;
    uint32_t low = 0, high = world->entities.by_id.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int64_t found = kn_id_of(world, sorted[middle]);
        if (found == id) return sorted[middle];
        if (found < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return kn_entity_null;
}

// Slow, but it lets a look-up succeed with no memory for an index.
static kn_entity search_slots(kn_world *world, int64_t id) {
    for (uint32_t slot = 1; slot < world->entities.slot_count; slot++) {
        if (kn_entity_id(world, kn_entity_at(world, slot)) == id) return kn_entity_at(world, slot);
    }
    return kn_entity_null;
}

kn_entity kn_world_find_id(kn_world *world, int64_t id) {
    if (!world || id == -1) return kn_entity_null;
    bool has_index = world->entities.has_id_index || build_index(world);
    kn_entity entity = has_index ? search_index(world, id) : search_slots(world, id);
    return kn_entity_is_alive(world, entity) ? entity : kn_entity_null;
}
