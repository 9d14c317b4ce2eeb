// The instances of one component type. Built-in types and users' types are stored, and freed, alike.
#ifndef KN_WORLD_STORE_H
#define KN_WORLD_STORE_H

#include "world/component_iter.h"
#include "world/fields.h"

typedef struct kn_store {
    KN_TABLE(unsigned char) data; ///< The capacity counts instances.
    size_t item_size;
    KN_ARRAY(kn_entity) owners;
    KN_TABLE(uint32_t) places; ///< By slot: the index of the instance plus one, or 0.
    /// Where the order of instances affects the game, those of transient entities are kept last, so that they
    /// cannot change the order of the saved ones. This counts them; in other stores it is 0.
    uint32_t transient_count;
    kn_id_order by_id;       ///< Kept for users' types and tags only.
    uint32_t snapshot_count; ///< Of the snapshots that have instances.

    // All of these are optional.

    /// Takes an instance out of the rest of the world's state, just before it is removed.
    kn_release_hook *release;
    void *context;
    /// Takes a reference to each asset, blob or the like that an instance has, for a `change` of 1; or for -1
    /// gives them up. Clones and snapshots share them.
    void (*count_references)(kn_world *world, const void *item, int change);
    const kn_component_def *user_def;     ///< A user's type has its own hooks for that.
    const struct kn_component_type *type; ///< Of a built-in component.
    uint64_t asset_fields;                ///< A bit for each of `fields` that holds a reference to an asset.
    /// The owner was enabled, disabled or destroyed, or has a new collision layer.
    void (*owner_changed)(kn_world *world, uint32_t slot);

    const kn_field *fields; ///< A clone remaps those that are entities or tweens.
    int32_t field_count;
    bool has_handles;
    /// In place of kn_store_clone, for a type that needs more. False if memory runs out.
    bool (*clone)(kn_world *world, struct kn_store *store, uint32_t from, uint32_t to);
    bool is_ordered;    ///< The order of instances affects the game, as that of any user's type may.
    bool is_not_cloned; ///< Clones do not get the component.

    struct kn_store *older, *newer;
    struct kn_store *older_observer;
} kn_store;

typedef struct kn_user_type {
    kn_store store;
    kn_struct_type layout;
} kn_user_type;

typedef struct kn_user_type_ref {
    kn_user_type *type;
} kn_user_type_ref;

typedef struct kn_stores {
    kn_store *oldest, *newest;
    kn_store *newest_observer; ///< Heads the list of stores that have an `owner_changed`.
    KN_ARRAY(kn_user_type_ref) user_types;
    KN_TABLE(uint64_t) sort_space; ///< For the `by_id` of any store.
} kn_stores;

/// `store` has its size and hooks set, and stays at its address for the life of the world.
void kn_store_register(kn_world *world, kn_store *store);

static inline bool kn_store_has(const kn_store *store, uint32_t slot) {
    return slot < store->places.capacity && store->places.items[slot];
}

/// The slot must have an instance.
static inline void *kn_store_at(const kn_store *store, uint32_t slot) {
    return store->data.items + (store->places.items[slot] - 1) * store->item_size;
}

static inline void *kn_store_find(const kn_store *store, uint32_t slot) {
    return kn_store_has(store, slot) ? kn_store_at(store, slot) : NULL;
}

/// Makes sure that kn_store_ensure cannot fail for this slot.
bool kn_store_reserve(kn_world *world, kn_store *store, uint32_t slot);

/// kn_store_reserve for any `more` slots up to `highest_slot`.
bool kn_store_reserve_many(kn_world *world, kn_store *store, uint32_t highest_slot, uint32_t more);

/// The slot's instance, added and zeroed if it has none. Null if memory runs out.
void *kn_store_ensure(kn_world *world, kn_store *store, uint32_t slot);

void kn_store_remove(kn_world *world, kn_store *store, uint32_t slot);

/// Exchanges two instances, by index.
void kn_store_swap(kn_store *store, uint32_t first, uint32_t second);

/// After an entity has become transient, or has stopped being so: see `transient_count`.
void kn_stores_repartition(kn_world *world, uint32_t slot);

/// kn_store_count_references for only the assets of `asset_fields`.
void kn_store_count_assets(kn_world *world, const kn_store *store, const void *item, int change);

/// Takes or releases the references of an instance, or of a copy of one, of any type: see `count_references`.
void kn_store_count_references(kn_world *world, const kn_store *store, void *item, kn_entity owner,
                               int change);

/// Reports a type whose instances own something that it has no way to copy.
kn_status kn_require_copyable(kn_world *world, const char *call, const kn_store *store);

/// Gives `to` a copy of the instance of `from`, with its references counted and remapped. Null if memory runs
/// out.
void *kn_store_clone(kn_world *world, kn_store *store, uint32_t from, uint32_t to);

/// Replaces the list of owners, leaving the instances to the caller. There must be room.
void kn_store_set_owners(kn_store *store, const kn_entity *owners, uint32_t count);

void kn_stores_tell_owners_changed(kn_world *world, const uint32_t *slots, uint32_t count);

// These go from the newest type to the oldest, so a user's release hook still finds the built-in components.
void kn_stores_remove_owners(kn_world *world, const uint32_t *slots, uint32_t count);
void kn_stores_clear(kn_world *world);

/// Frees the arrays of every store, which must be empty.
void kn_stores_release(kn_world *world);

/// kn_component_register for a definition that is known to be right. Null if memory runs out.
kn_component kn_add_user_type(kn_world *world, const kn_component_def *def);
void kn_user_types_release(kn_world *world);

/// Reports a handle that is not of one of the user's types.
kn_status kn_require_user_type(kn_world *world, const char *call, kn_component type);

/// The slot's instance, added with the defaults if it has none; null if memory runs out. If `*source` points
/// into the store, it is kept pointing at the same bytes.
void *kn_ensure_instance(kn_world *world, kn_user_type *type, uint32_t slot, const void **source);

#endif
