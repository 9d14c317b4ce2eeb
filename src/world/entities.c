#include "world/id_index.h"
#include "world/tree.h"

#include <string.h>

static bool reserve_slots(kn_world *world, uint32_t count) {
    const kn_allocator *allocator = &world->allocator;
    kn_entities *entities = &world->entities;
    if (count <= entities->dying.capacity) return true; // This array grows with the others, and last.
    return KN_RESERVE(allocator, entities->handles, count) && KN_RESERVE(allocator, entities->nodes, count) &&
           KN_RESERVE(allocator, entities->users, count) && KN_RESERVE(allocator, entities->paces, count) &&
           KN_RESERVE(allocator, entities->free_slots, entities->handles.capacity / 64 + 1) &&
           KN_RESERVE(allocator, entities->dying, count);
}

bool kn_entities_init(kn_world *world) {
    world->entities.slot_count = 1;
    if (!reserve_slots(world, 1)) return false;
    world->entities.paces.items[0] = (kn_pace){ 1, 1 };
    return true;
}

void kn_entities_reset(kn_world *world) {
    kn_entities *entities = &world->entities;
    entities->nodes.items[0].first_child = 0;
    entities->slot_count = 1;
    entities->first_free = entities->free_count = 0;
    memset(entities->free_slots.items, 0, entities->free_slots.capacity * sizeof(uint64_t));
    entities->alive_count = 0;
    entities->first_serial = entities->next_serial;
    entities->by_id.count = 0;
}

void kn_entities_release(kn_world *world) {
    KN_RELEASE(&world->allocator, world->entities.handles);
    KN_RELEASE(&world->allocator, world->entities.nodes);
    KN_RELEASE(&world->allocator, world->entities.users);
    KN_RELEASE(&world->allocator, world->entities.paces);
    KN_RELEASE(&world->allocator, world->entities.free_slots);
    KN_RELEASE(&world->allocator, world->entities.dying);
    KN_RELEASE(&world->allocator, world->entities.by_id);
    KN_RELEASE(&world->allocator, world->entities.made);
}

kn_status kn_entities_reserve(kn_world *world, const char *call) {
    uint32_t slot = kn_next_slot(&world->entities);
    if (slot > KN_MAX_ENTITIES) {
        return kn_fail(world, KN_ERROR_LIMIT, call, "a world holds at most %d entities; destroy some first",
                       KN_MAX_ENTITIES);
    }
    if (world->entities.next_serial >= KN_SERIAL_LIMIT) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "this world has made its 2^40 entities; make a new world");
    }
    kn_entities *entities = &world->entities;
    bool has_room = reserve_slots(world, slot + 1) &&
                    (!entities->has_id_index || kn_id_index_reserve(world)) &&
                    (!entities->transaction_depth ||
                     KN_RESERVE(&world->allocator, entities->made, entities->made.count + 1));
    return has_room ? KN_OK : kn_fail_memory(world, call);
}

static void take_first_free(kn_entities *entities) {
    uint64_t *word = &entities->free_slots.items[entities->first_free / 64];
    *word &= *word - 1;
    entities->first_free = 0;
    if (!--entities->free_count) return;
    while (!*word)
        word++;
    entities->first_free = (uint32_t)(word - entities->free_slots.items) * 64 + kn_lowest_set_bit(*word);
}

kn_entity kn_entities_add(kn_world *world, uint32_t parent, uint32_t flags, uint64_t user) {
    kn_entities *entities = &world->entities;
    uint32_t slot = kn_next_slot(&world->entities);
    if (entities->first_free) {
        take_first_free(entities);
    } else {
        entities->slot_count++;
    }

    kn_entity entity = { entities->next_serial++ << KN_SLOT_BITS | slot };
    entities->handles.items[slot] = entity;
    entities->users.items[slot] = user;
    entities->paces.items[slot].own = 1;
    entities->alive_count++;
    if (entities->transaction_depth) KN_PUSH(entities->made, slot);
    kn_tree_add(world, slot, parent, flags);
    if (entities->has_id_index) KN_PUSH(entities->by_id, entity);
    return entity;
}

void kn_entity_destroy(kn_world *world, kn_entity entity) {
    if (!kn_is_alive(world, entity) || kn_require_world(world, __func__) != KN_OK) return;
    uint32_t root = kn_slot_in(entity);

    kn_defer_begin(world);
    kn_tree_unlink(world, root);
    uint32_t *dying = world->entities.dying.items + world->entities.dying.count, count = 0;
    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot)) {
        kn_node_at(world, slot)->flags |= KN_NODE_DYING | KN_NODE_INACTIVE;
        dying[count++] = slot;
    }
    world->entities.dying.count += count;
    world->entities.alive_count -= count;
    kn_stores_tell_owners_changed(world, dying, count);
    kn_defer_end(world);
}

void kn_defer_begin(kn_world *world) {
    world->entities.defer_depth++;
}

void kn_entities_free(kn_world *world, const uint32_t *slots, uint32_t count) {
    kn_entities *entities = &world->entities;
    kn_stores_remove_owners(world, slots, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        entities->handles.items[slot] = kn_entity_null;
        kn_node_at(world, slot)->first_child = 0; // A dirty list may still have the slot.
        entities->free_slots.items[slot / 64] |= (uint64_t)1 << slot % 64;
        if (!entities->first_free || slot < entities->first_free) entities->first_free = slot;
    }
    entities->free_count += count;
}

void kn_defer_end(kn_world *world) {
    kn_entities *entities = &world->entities;
    if (entities->defer_depth == 1) {
        // What these handlers destroy joins the end of the queue, so a chain of any length needs no stack.
        for (uint32_t i = 0; i < entities->dying.count && kn_has_listeners(world, KN_EVENT_DESTROY); i++) {
            kn_event event = { .type = KN_EVENT_DESTROY,
                               .self = kn_entity_at(world, entities->dying.items[i]) };
            kn_dispatch(world, &event, 0, kn_listeners_so_far(world));
        }
        kn_listeners_free_retired(world);
        if (entities->dying.count) kn_entities_free(world, entities->dying.items, entities->dying.count);
        entities->dying.count = 0;
    }
    entities->defer_depth--;
    if (world->commands.first) kn_commands_run(world);
}

bool kn_entity_is_alive(kn_world *world, kn_entity entity) {
    return kn_is_alive(world, entity);
}

int32_t kn_world_entity_count(kn_world *world) {
    return world ? (int32_t)world->entities.alive_count : 0;
}

int64_t kn_entity_id(kn_world *world, kn_entity entity) {
    return kn_slot_of(world, entity) ? kn_id_of(world, entity) : -1;
}

uint64_t kn_entity_user(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    return slot ? kn_user_at(world, slot) : 0;
}

kn_status kn_entity_set_user(kn_world *world, kn_entity entity, uint64_t user) {
    uint32_t slot = kn_slot_of(world, entity);
    if (!slot) return kn_fail_stale(world, __func__, entity);
    world->entities.users.items[slot] = user;
    return KN_OK;
}
