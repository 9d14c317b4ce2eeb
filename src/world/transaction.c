#include "world/transaction.h"

#include "world/id_index.h"
#include "world/tree.h"

kn_status kn_transaction_begin(kn_world *world, const char *call, kn_transaction *transaction) {
    kn_status status = kn_require_world(world, call);
    if (status != KN_OK) return status;
    *transaction = (kn_transaction){ world->entities.next_serial, world->entities.next_serial,
                                     world->entities.made.count };
    world->entities.transaction_depth++;
    kn_defer_begin(world);
    return KN_OK;
}

kn_entity kn_transaction_first(const kn_world *world, const kn_transaction *transaction) {
    const kn_index_array *made = &world->entities.made;
    return made->count > transaction->first_made ? kn_entity_at(world, made->items[transaction->first_made])
                                                 : kn_entity_null;
}

static void roll_back(kn_world *world, const kn_transaction *transaction) {
    kn_entities *entities = &world->entities;
    uint32_t count = entities->made.count - transaction->first_made;
    entities->next_serial = transaction->first_serial;
    if (!count) return;
    const uint32_t *slots = entities->made.items + transaction->first_made;
    for (uint32_t i = 0; i < count; i++)
        kn_node_at(world, slots[i])->flags |= KN_NODE_DYING | KN_NODE_INACTIVE;
    for (uint32_t i = 0; i < count; i++) {
        if (!(kn_node_at(world, kn_node_at(world, slots[i])->parent)->flags & KN_NODE_DYING))
            kn_tree_unlink(world, slots[i]);
    }
    kn_entities_free(world, slots, count);
    entities->alive_count -= count;
    entities->made.count = transaction->first_made;
    kn_id_index_rewind(world);
}

void kn_transaction_end(kn_world *world, const kn_transaction *transaction, bool commits) {
    if (!commits) roll_back(world, transaction);
    if (!--world->entities.transaction_depth) world->entities.made.count = 0;
    kn_defer_end(world);
}
