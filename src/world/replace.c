#include "world/replace.h"

#include "world/tree.h"

void kn_transaction_seek(kn_world *world, const kn_transaction *transaction, int64_t id) {
    world->entities.next_serial = transaction->first_serial + (uint64_t)id;
    world->entities.has_id_index = false; // It relies on handles coming in order.
}

static void swap_instances(kn_store *store, uint32_t first, uint32_t second) {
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

void kn_store_arrange(kn_store *store, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0, placed = 0; i < count && placed < store->owners.count; i++) {
        uint32_t place = kn_store_has(store, slots[i]) ? store->places.items[slots[i]] : 0;
        if (place > placed + 1) swap_instances(store, placed, place - 1);
        placed += place > placed;
    }
}

uint32_t kn_store_list_saved(const kn_world *world, const kn_store *store, uint32_t *slots) {
    uint32_t count = store->owners.count, *moved_to = slots + count; // By an instance's present index.
    for (uint32_t i = 0; i < count; i++)
        slots[i] = kn_slot_in(store->owners.items[i]), moved_to[i] = i;
    for (uint32_t i = 0; i < world->entities.dying.count; i++) {
        uint32_t dying = world->entities.dying.items[i];
        if (!kn_store_has(store, dying)) continue;
        uint32_t hole = moved_to[store->places.items[dying] - 1], last = slots[--count];
        slots[hole] = last;
        moved_to[store->places.items[last] - 1] = hole;
    }
    return count;
}

void kn_transaction_replace(kn_world *world, const kn_transaction *transaction) {
    kn_entities *entities = &world->entities;
    kn_index_array old = { entities->dying.items, entities->dying.capacity,
                           0 }; // It has room for every slot.
    for (uint32_t slot = 1; slot < entities->slot_count; slot++) {
        uint64_t bits = kn_entity_at(world, slot).bits;
        if (!bits || bits >> KN_SLOT_BITS >= transaction->first_serial) continue;
        if (!kn_node_at(world, slot)->parent) kn_tree_unlink(world, slot);
        kn_node_at(world, slot)->flags |= KN_NODE_DYING | KN_NODE_INACTIVE;
        KN_PUSH(old, slot);
    }
    entities->alive_count -= old.count;
    kn_listeners_free_retired(world);
    kn_entities_free(world, old.items, old.count);
    kn_listeners_free_retired(world); // Release hooks may have removed some.
    kn_listeners_drop_for_load(world);
    entities->first_serial = transaction->first_serial;
    uint32_t count = entities->made.count - transaction->first_made;
    for (kn_store *store = world->stores.newest; store && count; store = store->older)
        kn_store_arrange(store, entities->made.items + transaction->first_made, count);
}
