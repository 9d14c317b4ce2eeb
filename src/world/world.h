// The world as the modules see it: this module's state, and a pointer to that of each later module, which
// only its owner can look into.
#ifndef KN_WORLD_WORLD_H
#define KN_WORLD_WORLD_H

#include "base/compiler.h"
#include "base/pool.h"
#include "world/assets.h"
#include "world/commands.h"
#include "world/component_list.h"
#include "world/entities.h"
#include "world/errors.h"
#include "world/listeners.h"
#include "world/names.h"
#include "world/store.h"
#include "world/tags.h"

#include <kaname/tween.h>

#include <float.h>

/// The state of a clone in progress; otherwise empty.
typedef struct kn_cloning {
    kn_index_array originals;
    KN_TABLE(uint32_t) copies; ///< By the slot of an original.
    /// Maps a tween of an original to its copy's, and any other tween to itself. The motion module supplies
    /// it.
    kn_tween (*copy_of_tween)(kn_world *world, kn_tween tween);
} kn_cloning;

struct kn_world {
    kn_allocator allocator;
    kn_entities entities;
    struct kn_transforms *transforms;
    struct kn_collision *collision;
    struct kn_drawing *drawing;
    struct kn_motion *motion;
    struct kn_pointers *pointers;
    struct kn_snapshots *snapshots;
    kn_stores stores;
    kn_store components[KN_COMPONENT_COUNT]; ///< The records of the built-in types.
    kn_names names;
    kn_store attributes;
    kn_store unknown_components;
    kn_symbols symbols;
    kn_symbols tags;   ///< The symbols that have a store.
    kn_store contexts; ///< Of `void *`, for the entities that have one.
    uint64_t random;
    kn_cloning cloning;
    kn_listeners listeners;
    kn_assets assets;
    kn_pool pool;
    kn_errors errors;
    kn_commands commands;
    bool is_stepping;
    bool is_locked;
};

/// Reports "call: message" and returns `status`. `call` is the public function; `world` may be null.
KN_PRINTF(4) kn_status kn_fail(kn_world *world, kn_status status, const char *call, const char *format, ...);

static inline kn_status kn_first_failure(kn_status first, kn_status second) {
    return first != KN_OK ? first : second;
}

kn_status kn_fail_memory(kn_world *world, const char *call);

/// For a handle that has no slot, which is also what a null world gives.
kn_status kn_fail_stale(kn_world *world, const char *call, kn_entity entity);

kn_status kn_fail_parent(kn_world *world, const char *call);
kn_status kn_fail_in_hook(kn_world *world, const char *call);

/// For an array that is said to hold more entities than a world can.
kn_status kn_fail_entity_count(kn_world *world, const char *call, int32_t count);

/// For NaN or infinity in the argument that `what` names.
kn_status kn_fail_not_finite(kn_world *world, const char *call, const char *what);

/// The slot of a readable entity, or 0.
static inline uint32_t kn_slot_of(const kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_in(entity);
    bool is_current =
        world && slot < world->entities.slot_count && world->entities.handles.items[slot].bits == entity.bits;
    return is_current ? slot : 0;
}

static inline kn_entity kn_entity_at(const kn_world *world, uint32_t slot) {
    return world->entities.handles.items[slot];
}

static inline kn_node *kn_node_at(const kn_world *world, uint32_t slot) {
    return &world->entities.nodes.items[slot];
}

static inline bool kn_is_alive(const kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    return slot && !(kn_node_at(world, slot)->flags & KN_NODE_DYING);
}

static inline bool kn_is_active_at(const kn_world *world, uint32_t slot) {
    return !(kn_node_at(world, slot)->flags & KN_NODE_INACTIVE);
}

/// Whether a save of the whole world has the entity.
static inline bool kn_is_saved_at(const kn_world *world, uint32_t slot) {
    return !(kn_node_at(world, slot)->flags & (KN_NODE_DYING | KN_NODE_UNSAVED));
}

/// Whether the entity or an ancestor is transient.
static inline bool kn_is_transient_at(const kn_world *world, uint32_t slot) {
    return kn_node_at(world, slot)->flags & KN_NODE_UNSAVED;
}

/// Active, and not paused.
static inline bool kn_is_running_at(const kn_world *world, uint32_t slot) {
    return !(kn_node_at(world, slot)->flags & (KN_NODE_INACTIVE | KN_NODE_HALTED));
}

/// A pair whose sides are both paused persists without events.
static inline bool kn_are_both_paused(const kn_world *world, uint32_t a, uint32_t b) {
    return kn_node_at(world, a)->flags & KN_NODE_HALTED && kn_node_at(world, b)->flags & KN_NODE_HALTED;
}

/// The step's time, at the entity's time scale.
static inline float kn_dt_at(const kn_world *world, uint32_t slot, float dt) {
    float scaled = dt * world->entities.paces.items[slot].rate;
    return scaled < FLT_MAX ? scaled : FLT_MAX;
}

static inline uint64_t kn_user_at(const kn_world *world, uint32_t slot) {
    return world->entities.users.items[slot];
}

/// The id of a handle. It works for a freed entity too, until a reset or a load.
static inline int64_t kn_id_of(const kn_world *world, kn_entity entity) {
    return (int64_t)((entity.bits >> KN_SLOT_BITS) - world->entities.first_serial);
}

/// While cloning: the entity's copy, or itself if it is outside the subtree.
static inline kn_entity kn_copy_of(const kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity),
             copy = slot < world->cloning.copies.capacity ? world->cloning.copies.items[slot] : 0;
    return copy ? kn_entity_at(world, copy) : entity;
}

static inline bool kn_has_listeners(const kn_world *world, kn_event_type type) {
    return world->listeners.channels.items[type].first != 0;
}

/// Null for an unknown type.
static inline kn_user_type *kn_user_type_of(const kn_world *world, kn_component type) {
    bool is_known = world && type.bits && type.bits <= world->stores.user_types.count;
    return is_known ? world->stores.user_types.items[type.bits - 1].type : NULL;
}

/// The world is locked while a user's hook runs, and the checks below then fail. Pass the result of the lock
/// to the unlock.
static inline bool kn_lock_world(kn_world *world) {
    bool was_locked = world->is_locked;
    world->is_locked = true;
    return was_locked;
}

static inline void kn_unlock_world(kn_world *world, bool was_locked) {
    world->is_locked = was_locked;
}

// The preconditions of calls that add, remove or rearrange. Each reports its failure.

/// The world is not null, and is not locked.
static inline kn_status kn_require_world(kn_world *world, const char *call) {
    if (!world) return KN_ERROR_ARGUMENT;
    return world->is_locked ? kn_fail_in_hook(world, call) : KN_OK;
}

/// The world is not locked, and the entity is alive.
static inline kn_status kn_require_alive(kn_world *world, const char *call, kn_entity entity) {
    return kn_is_alive(world, entity) ? kn_require_world(world, call) : kn_fail_stale(world, call, entity);
}

/// The world is not locked, and the parent is alive or null.
static inline kn_status kn_require_parent(kn_world *world, const char *call, kn_entity parent) {
    kn_status status = kn_require_world(world, call);
    return status != KN_OK || !parent.bits || kn_is_alive(world, parent) ? status
                                                                         : kn_fail_parent(world, call);
}

/// The world is not null, and no handler or hook is running.
kn_status kn_require_idle(kn_world *world, const char *call);

#endif
