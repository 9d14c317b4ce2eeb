#include "world/replace.h"

#include "world/tree.h"

void kn_transaction_start_ids(kn_world *world, kn_transaction *transaction, int64_t lowest_id) {
    transaction->zero_serial = transaction->first_serial + 1 + (uint64_t)-lowest_id;
    world->entities.next_serial = transaction->zero_serial;
}

kn_entity kn_transaction_find_id(kn_world *world, const kn_transaction *transaction, int64_t id) {
    kn_entity found =
        kn_world_find_id(world, id + (int64_t)(transaction->zero_serial - world->entities.first_serial));
    return found.bits >> KN_SLOT_BITS >= transaction->first_serial ? found : kn_entity_null;
}

void kn_transaction_seek(kn_world *world, const kn_transaction *transaction, int64_t id) {
    world->entities.next_serial = transaction->zero_serial + (uint64_t)id;
    world->entities.has_id_index = false; // It relies on handles coming in order.
}

void kn_store_arrange(kn_store *store, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0, placed = 0; i < count && placed < store->owners.count; i++) {
        uint32_t place = kn_store_has(store, slots[i]) ? store->places.items[slots[i]] : 0;
        if (place > placed + 1) kn_store_swap(store, placed, place - 1);
        placed += place > placed;
    }
}

uint32_t kn_store_list_saved(const kn_world *world, const kn_store *store, uint32_t *slots) {
    const uint32_t saved_count = store->owners.count - store->transient_count;
    uint32_t count = saved_count, *moved_to = slots + count; // By an instance's present index.
    for (uint32_t i = 0; i < count; i++)
        slots[i] = kn_slot_in(store->owners.items[i]), moved_to[i] = i;
    for (uint32_t i = 0; i < world->entities.dying.count; i++) {
        uint32_t dying = world->entities.dying.items[i];
        if (!kn_store_has(store, dying) || store->places.items[dying] > saved_count) continue;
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
        if (kn_is_transient_at(world, slot)) {
            if (!kn_given_name(world, slot)[0])
                kn_name_set(world, slot, NULL); // A default name follows the id.
            continue;
        }
        if (!kn_node_at(world, slot)->parent) kn_tree_unlink(world, slot);
        kn_node_at(world, slot)->flags |= KN_NODE_DYING | KN_NODE_INACTIVE;
        KN_PUSH(old, slot);
    }
    entities->alive_count -= old.count;
    kn_listeners_free_retired(world);
    kn_entities_free(world, old.items, old.count);
    kn_listeners_free_retired(world); // Release hooks may have removed some.
    kn_listeners_drop_for_load(world);
    entities->first_serial = transaction->zero_serial;
    uint32_t count = entities->made.count - transaction->first_made;
    for (kn_store *store = world->stores.newest; store && count; store = store->older)
        kn_store_arrange(store, entities->made.items + transaction->first_made, count);
}
