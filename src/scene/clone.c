// Cloning a subtree: first its entities, so that references can be remapped, and then each store's
// instances.
#include "math/inline.h"
#include "transform/transforms.h"
#include "world/transaction.h"
#include "world/tree.h"

#include <kaname/collider.h>

// The originals are listed first, since the copies may be added to the same subtree.
static kn_status list_originals(kn_world *world, const char *call, uint32_t root) {
    kn_cloning *cloning = &world->cloning;
    if (!KN_RESERVE(&world->allocator, cloning->copies, world->entities.slot_count))
        return kn_fail_memory(world, call);
    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot)) {
        if (!KN_RESERVE(&world->allocator, cloning->originals, cloning->originals.count + 1))
            return kn_fail_memory(world, call);
        KN_PUSH(cloning->originals, slot);
    }
    return KN_OK;
}

static kn_status copy_entities(kn_world *world, kn_entity parent) {
    const kn_cloning *cloning = &world->cloning;
    for (uint32_t i = 0; i < cloning->originals.count; i++) {
        uint32_t slot = cloning->originals.items[i];
        kn_node node = *kn_node_at(world, slot);
        kn_entity copy = kn_entity_create(
            world,
            &(kn_entity_def){ .parent = i ? kn_entity_at(world, cloning->copies.items[node.parent]) : parent,
                              .user = kn_user_at(world, slot),
                              .disabled = node.flags & KN_NODE_DISABLED,
                              .hidden = node.flags & KN_NODE_HIDDEN,
                              .collision_layer = node.flags & KN_NODE_LAYER,
                              .paused = node.flags & KN_NODE_PAUSED,
                              .transient = node.flags & KN_NODE_TRANSIENT });
        if (!copy.bits) return kn_world_last_status(world);
        cloning->copies.items[slot] = kn_slot_in(copy);
        kn_entity_set_time_scale(world, copy, world->entities.paces.items[slot].own);
        kn_transform_copy(world, slot, kn_slot_in(copy));
    }
    return KN_OK;
}

// The oldest type goes first, so that each finds the components that it depends on.
static kn_status copy_components(kn_world *world, const char *call) {
    const kn_cloning *cloning = &world->cloning;
    for (kn_store *store = world->stores.oldest; store; store = store->newer) {
        for (uint32_t i = 0; i < cloning->originals.count && store->owners.count && !store->is_not_cloned;
             i++) {
            uint32_t from = cloning->originals.items[i], to = cloning->copies.items[from];
            if (!kn_store_has(store, from)) continue;
            kn_status status = kn_require_copyable(world, call, store);
            if (status != KN_OK) return status;
            if (!(store->clone ? store->clone(world, store, from, to)
                               : kn_store_clone(world, store, from, to) != NULL))
                return kn_fail_memory(world, call);
        }
    }
    return KN_OK;
}

// With a position, the clone is put there and enabled.
static kn_entity make_clone(kn_world *world, const char *call, kn_entity entity, kn_entity parent,
                            const kn_vec3 *position) {
    kn_transaction transaction;
    if (kn_require_alive(world, call, entity) != KN_OK || kn_require_parent(world, call, parent) != KN_OK)
        return kn_entity_null;
    if (position && !kn_finite3(*position)) {
        kn_fail_not_finite(world, call, "position");
        return kn_entity_null;
    }
    if (kn_transaction_begin(world, call, &transaction) != KN_OK) return kn_entity_null;
    kn_status status = list_originals(world, call, kn_slot_in(entity));
    if (status == KN_OK) status = copy_entities(world, parent);
    if (status == KN_OK) status = copy_components(world, call);

    kn_cloning *cloning = &world->cloning;
    while (cloning->originals.count)
        cloning->copies.items[cloning->originals.items[--cloning->originals.count]] = 0;
    kn_entity root = status == KN_OK ? kn_transaction_first(world, &transaction) : kn_entity_null;
    if (status == KN_OK && position) status = kn_entity_teleport3(world, root, *position);
    if (status == KN_OK && position) status = kn_entity_set_enabled(world, root, true);
    kn_transaction_end(world, &transaction, status == KN_OK);
    return status == KN_OK ? root : kn_entity_null;
}

kn_entity kn_entity_clone(kn_world *world, kn_entity entity, kn_entity parent) {
    return make_clone(world, __func__, entity, parent, NULL);
}

kn_entity kn_entity_spawn2(kn_world *world, kn_entity prototype, kn_entity parent, kn_vec2 position) {
    return make_clone(world, __func__, prototype, parent,
                      &(kn_vec3){ position.x, position.y, kn_entity_position3(world, prototype).z });
}

kn_entity kn_entity_spawn3(kn_world *world, kn_entity prototype, kn_entity parent, kn_vec3 position) {
    return make_clone(world, __func__, prototype, parent, &position);
}
