#include "scene/survivors.h"

#include "motion/motion.h"
#include "transform/transforms.h"
#include "world/replace.h"
#include "world/tree.h"

#include <kaname/collider.h>

#include <string.h>

bool kn_reserve_for_survivors(kn_world *world) {
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < world->entities.slot_count; slot++) {
        uint32_t parent = kn_node_at(world, slot)->parent;
        if (!kn_entity_at(world, slot).bits || !kn_is_transient_at(world, slot) || !parent ||
            kn_is_transient_at(world, parent))
            continue;
        if (!kn_tweens_reserve_reparenting(world, slot)) return false;
        count++;
    }
    return !count || kn_reserve_poses(world, count);
}

static bool is_loaded(const kn_world *world, const kn_transaction *transaction, uint32_t slot) {
    return kn_entity_at(world, slot).bits >> KN_SLOT_BITS >= transaction->first_serial;
}

static bool is_replaced(const kn_world *world, const kn_transaction *transaction, uint32_t slot) {
    return !is_loaded(world, transaction, slot) && !kn_is_transient_at(world, slot);
}

// The loaded entity with the same id and name, or null.
static kn_entity successor_of(kn_world *world, const kn_transaction *transaction, uint32_t slot) {
    kn_entity found = kn_transaction_find_id(world, transaction, kn_id_of(world, kn_entity_at(world, slot)));
    bool matches = strcmp(kn_given_name(world, slot), kn_given_name(world, kn_slot_in(found))) == 0;
    return matches ? found : kn_entity_null;
}

static void move_to(kn_world *world, kn_entity survivor, kn_entity parent) {
    // A pose that has overflowed cannot be kept, but the entity must not be lost.
    if (parent.bits || kn_entity_set_parent_keep_pose(world, survivor, kn_entity_null) != KN_OK)
        kn_entity_set_parent(world, survivor, parent);
    kn_entity_teleport3(world, survivor, kn_entity_position3(world, survivor));
}

// Siblings are drawn in order, so a survivor that came before all its replaced siblings, as a backdrop does,
// stays before the loaded ones. The others go last, as a menu would.
static void move_children(kn_world *world, const kn_transaction *transaction, uint32_t parent) {
    uint32_t first = kn_node_at(world, parent)->first_child, count = 0, leading = 0;
    bool has_replaced = false;
    for (uint32_t slot = first; slot; slot = kn_node_at(world, slot)->next) {
        count += kn_is_transient_at(world, slot);
        if (!has_replaced && is_replaced(world, transaction, slot)) has_replaced = true, leading = count;
    }
    if (!count) return;

    kn_entity home = parent ? successor_of(world, transaction, parent) : kn_entity_null;
    kn_entity front = home.bits ? kn_entity_first_child(world, home) : kn_entity_null;
    for (uint32_t slot = first, next, moved = 0; moved < count; slot = next) {
        next = kn_node_at(world, slot)->next;
        if (!kn_is_transient_at(world, slot)) continue;
        bool leads = moved++ < leading;
        if (parent) move_to(world, kn_entity_at(world, slot), home);
        if (parent || !leads)
            kn_entity_place_before(world, kn_entity_at(world, slot), leads ? front : kn_entity_null);
    }
}

void kn_move_survivors(kn_world *world, const kn_transaction *transaction) {
    move_children(world, transaction, 0);
    for (uint32_t slot = kn_tree_walk(world, 0, 0); slot;) {
        bool descends = is_replaced(world, transaction, slot);
        if (descends) move_children(world, transaction, slot);
        slot = descends ? kn_tree_walk(world, 0, slot) : kn_tree_skip(world, 0, slot);
    }
    // Their surroundings are new: a surviving mover may be inside a loaded solid.
    for (uint32_t slot = kn_tree_walk(world, 0, 0); slot; slot = kn_tree_walk(world, 0, slot)) {
        if (kn_is_transient_at(world, slot)) kn_stores_tell_owners_changed(world, &slot, 1);
    }
}
