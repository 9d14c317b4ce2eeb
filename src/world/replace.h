// A transaction that replaces the world's entities, and chooses the new ids.
#ifndef KN_WORLD_REPLACE_H
#define KN_WORLD_REPLACE_H

#include "world/entities.h"
#include "world/store.h"
#include "world/transaction.h"

/// Makes room for ids from `lowest_id` on, which is not above 0, and seeks id 0. Call it before creating
/// anything. The older entities' serials come out as ids below `lowest_id` - 1, so none gets the stale -1.
void kn_transaction_start_ids(kn_world *world, kn_transaction *transaction, int64_t lowest_id);

/// The transaction's entity that will have this id, or null.
kn_entity kn_transaction_find_id(kn_world *world, const kn_transaction *transaction, int64_t id);

/// Sets the id that the next entity will have once the transaction has replaced the world. Ids must be
/// unique, and the last seek must be past them all.
void kn_transaction_seek(kn_world *world, const kn_transaction *transaction, int64_t id);

/// Frees the older entities that are not transient, and the listeners that do not survive a load, calling
/// none. No survivor may be below such an entity. Each store is left in the order in which its owners were
/// made, with the survivors last. No handler or other transaction may be running.
void kn_transaction_replace(kn_world *world, const kn_transaction *transaction);

/// Moves the instances of these slots to the front, in this order. It skips those that have none.
void kn_store_arrange(kn_store *store, const uint32_t *slots, uint32_t count);

/// Lists the slots of the owners that a save has, in the order that the store will have once the destroyed
/// are freed. `slots` has room for twice the count of owners. Returns how many there are.
uint32_t kn_store_list_saved(const kn_world *world, const kn_store *store, uint32_t *slots);

/// A stale handle, for an id that no entity of the transaction has.
static inline kn_entity kn_stale_with_id(const kn_transaction *transaction, int64_t id) {
    return (kn_entity){ (transaction->zero_serial + (uint64_t)id) << KN_SLOT_BITS | KN_SLOT_MASK };
}

/// A stale handle that only this entity and number give: its serial, with another slot.
static inline kn_entity kn_stale_beside(kn_entity entity, uint32_t number) {
    uint32_t slot = 1 + number % (KN_SLOT_MASK - 1);
    return (kn_entity){ (entity.bits & ~(uint64_t)KN_SLOT_MASK) | (slot + (slot >= kn_slot_in(entity))) };
}

#endif
