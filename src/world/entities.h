// Entity slots. Every module keeps its data about an entity under the entity's slot.
//
// Slot 0 is no entity: its handle is null, and its children are the roots.
#ifndef KN_WORLD_ENTITIES_H
#define KN_WORLD_ENTITIES_H

#include "base/memory.h"

#include <kaname/entity.h>

/// A handle is a serial number above a slot. Serials only grow, so a stale handle stays stale, and handles
/// compare as their ids do.
#define KN_SLOT_BITS 24
#define KN_SLOT_MASK ((1U << KN_SLOT_BITS) - 1)
#define KN_SERIAL_LIMIT ((uint64_t)1 << (64 - KN_SLOT_BITS))

static inline uint32_t kn_slot_in(kn_entity entity) {
    return (uint32_t)entity.bits & KN_SLOT_MASK;
}

enum {
    KN_NODE_DISABLED = 1,
    KN_NODE_HIDDEN = 2,
    KN_NODE_LAYER = 4,
    KN_NODE_DYING = 8,     ///< Destroyed, but still readable.
    KN_NODE_INACTIVE = 16, ///< Dying, disabled, or below an entity that is disabled.
    KN_NODE_PAUSED = 32,
    KN_NODE_HALTED = 64, ///< Paused, or below an entity that is.
    KN_NODE_TRANSIENT = 128,
    KN_NODE_UNSAVED = 256 ///< Transient, or below an entity that is.
};

typedef struct kn_node {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next;
    uint32_t previous; ///< A first child's is the last child.
    uint32_t layer;    ///< The nearest ancestor that is a collision layer.
    uint32_t flags;
} kn_node;

#define KN_MAX_TIME_SCALE 1e6f

typedef struct kn_pace {
    float own;  ///< The entity's time scale.
    float rate; ///< Its own scale times its ancestors'.
} kn_pace;

typedef struct kn_entities {
    KN_TABLE(kn_entity) handles; ///< Null in a free slot.
    KN_TABLE(kn_node) nodes;
    KN_TABLE(uint64_t) users;
    KN_TABLE(kn_pace) paces;
    bool has_time_scales; ///< Some entity has, or has had, a scale other than 1.
    uint32_t slot_count;  ///< Free slots and slot 0 included.
    /// The lowest free slot is taken first, so that what is made together lies together, parents first.
    KN_TABLE(uint64_t) free_slots; ///< A bit set.
    uint32_t first_free;           ///< 0 if there is none.
    uint32_t free_count;
    uint32_t alive_count;
    uint64_t next_serial;
    uint64_t first_serial; ///< The serial of id 0.

    kn_index_array dying; ///< Has room for every slot, so that destroying cannot fail.
    uint32_t defer_depth;

    uint32_t transaction_depth; ///< The nesting of open transactions: see transaction.h.
    kn_index_array made;        ///< The slots created within open transactions.

    bool has_id_index;
    KN_ARRAY(kn_entity) by_id; ///< Made by the first look-up. In order of id, with stale handles among them.
} kn_entities;

bool kn_entities_init(kn_world *world);
void kn_entities_reset(kn_world *world);
void kn_entities_release(kn_world *world);

/// The slot that the next entity will take.
static inline uint32_t kn_next_slot(const kn_entities *entities) {
    return entities->first_free ? entities->first_free : entities->slot_count;
}

/// Makes sure that kn_entities_add cannot fail, or reports why not.
kn_status kn_entities_reserve(kn_world *world, const char *call);
kn_entity kn_entities_add(kn_world *world, uint32_t parent, uint32_t flags, uint64_t user);

/// Removes the entities' components, and frees their slots. The entities must have left the tree.
void kn_entities_free(kn_world *world, const uint32_t *slots, uint32_t count);

/// Between these calls handlers may be running, so freeing is deferred. The outermost kn_defer_end delivers
/// the destroy events, frees the destroyed entities and the removed listeners, and runs the queued commands.
void kn_defer_begin(kn_world *world);
void kn_defer_end(kn_world *world);

#endif
