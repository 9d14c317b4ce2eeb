// The collision module's state, and the functions that its folders share.
#ifndef KN_COLLISION_STATE_H
#define KN_COLLISION_STATE_H

#include "collision/broad/broad_phase.h"
#include "collision/collision.h"
#include "collision/narrow/shape_pair.h"
#include "collision/pairs/pair_table.h"
#include "collision/sweep/sweep.h"
#include "collision/sweep/sweep_start.h"
#include "collision/sweep/travel.h"

#include <kaname/pair.h>

typedef KN_ARRAY(kn_pair) kn_pair_records;

/// The events delivered in this step.
typedef struct kn_delivered {
    kn_pair_records exits, enters, bumps;
    kn_pair_records hits; ///< Collected on demand.
    bool has_current_hits;
    bool has_removals; ///< A collider has been removed or disabled since detection.
    kn_index_array listened_hits;
    kn_index_array polled_hits;
    /// Pairs that a sweep passed right through, kept so that their hits can be polled.
    kn_index_array passed;
} kn_delivered;

/// An overlap that is not yet in the pair table.
typedef struct kn_new_overlap {
    uint64_t groups[2];
    uint32_t a, b;
    uint32_t sweep; ///< The index in `sweeps`, plus one; or 0.
} kn_new_overlap;

typedef struct kn_bump {
    kn_entity solid;
    kn_impact impact;
} kn_bump;

/// Slots, each at most once.
typedef struct kn_slot_set {
    kn_index_array slots;
    KN_TABLE(bool) is_member;
} kn_slot_set;

typedef struct kn_collision {
    kn_simd simd;
    kn_store colliders;    ///< Of kn_collider.
    kn_store sweep_starts; ///< Of kn_sweep_start, for swept colliders.
    kn_store movers;
    struct kn_mover_system *mover_system;
    kn_geometries geometries;
    KN_TABLE(kn_local_proxy) local_proxies; ///< By slot.
    kn_broad_phase broad;
    kn_pair_table pairs;
    kn_delivered delivered;

    /// Colliders whose pairs may have to end for a reason that no overlap test would find.
    kn_slot_set recheck;
    kn_slot_set moved;   ///< Colliders that have moved since the last detection, if kn_tracks_moves.
    kn_slot_set waiting; ///< Includes every collider in the phase KN_SWEEP_WAITING.
    KN_TABLE(kn_previous_pose) previous_poses; ///< By slot.
    uint32_t previous_poses_ttl; ///< Detections left before they are dropped; 0 if they are not recorded.
    KN_TABLE(kn_travel) travels; ///< By slot, for the colliders in `moved`, during a detection.
    KN_TABLE(float) unstretched_proxies; ///< Saved while the proxies are stretched.

    bool has_shown;              ///< Some collider has, or once had, `show` set.
    uint32_t changed_tile_count; ///< Since the last detection. Affects only speed.

    KN_ARRAY(kn_new_overlap) new_overlaps;
    KN_ARRAY(kn_sweep) sweeps;
    kn_index_array entering;
    KN_ARRAY(kn_bump) bumps;     ///< Not yet delivered.
    KN_ARRAY(kn_shape_hit) hits; ///< The results of the latest all-hits cast.
    kn_index_array hit_order;

    uint64_t overlap_keys[2 * KN_BATCH_SIZE]; ///< Detection's scratch space, too large for a wasm stack.
    kn_candidates unswept; ///< The pairs of a batch with no swept side. Also too large for that stack.
} kn_collision;

static inline bool kn_slot_set_reserve(kn_slot_set *set, const kn_allocator *allocator, uint32_t slot) {
    return KN_RESERVE(allocator, set->slots, slot + 1) && KN_RESERVE(allocator, set->is_member, slot + 1);
}

static inline void kn_slot_set_release(kn_slot_set *set, const kn_allocator *allocator) {
    KN_RELEASE(allocator, set->slots);
    KN_RELEASE(allocator, set->is_member);
}

/// The set must have room for the slot.
static inline void kn_slot_set_add(kn_slot_set *set, uint32_t slot) {
    if (!set->is_member.items[slot]) KN_PUSH(set->slots, slot);
    set->is_member.items[slot] = true;
}

/// Returns 0 if the set is empty.
static inline uint32_t kn_slot_set_take(kn_slot_set *set) {
    if (!set->slots.count) return 0;
    uint32_t slot = set->slots.items[--set->slots.count];
    set->is_member.items[slot] = false;
    return slot;
}

/// Only a world with swept colliders needs previous poses.
static inline bool kn_tracks_moves(const kn_collision *collision) {
    return collision->sweep_starts.owners.count || collision->previous_poses_ttl;
}

/// For a collider that is not swept. Null if its previous pose is unknown.
static inline const kn_affine3 *kn_previous_pose_of(const kn_world *world, uint32_t slot) {
    const kn_collision *collision = world->collision;
    if (!collision->previous_poses_ttl || slot >= collision->previous_poses.capacity) return NULL;
    return collision->previous_poses.items[slot].is_known ? &collision->previous_poses.items[slot].previous
                                                          : NULL;
}

static inline const kn_collider *kn_collider_at(const kn_world *world, uint32_t slot) {
    return kn_store_at(&world->collision->colliders, slot);
}

/// Points `tile_transform` at the collider's grid. False, with no change, if the collider is not a grid. The
/// collider must not be degenerate.
static inline bool kn_cache_tile_transform(kn_world *world, uint32_t slot,
                                           kn_tile_transform *tile_transform) {
    if (tile_transform->grid && slot == tile_transform->slot) return true;
    const kn_collider *collider = kn_collider_at(world, slot);
    if (collider->grid)
        *tile_transform = kn_tile_transform_of(slot, collider, &kn_placement2_of(world, slot)->world);
    return collider->grid != NULL;
}

static inline kn_space kn_space_of(const kn_world *world, uint32_t slot) {
    return (kn_space){ kn_node_at(world, slot)->layer, kn_collider_at(world, slot)->is_3d };
}

static inline bool kn_passes_masks_and_owners(const kn_world *world, uint32_t a, uint32_t b) {
    const kn_pair_filter *first = &kn_collider_at(world, a)->filter,
                         *second = &kn_collider_at(world, b)->filter;
    if (!kn_groups_meet(first->masks, second->masks)) return false;
    if (!first->owner.bits && !second->owner.bits) return true;
    return !kn_are_related_by_owner(kn_entity_at(world, a), first->owner, kn_entity_at(world, b),
                                    second->owner);
}

static inline bool kn_passes_filters(const kn_world *world, uint32_t a, uint32_t b) {
    return !(kn_collider_at(world, a)->filter.is_static && kn_collider_at(world, b)->filter.is_static) &&
           kn_passes_masks_and_owners(world, a, b);
}

/// Whether the entity is active and has a collider.
static inline bool kn_still_collides(const kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    return kn_store_has(&world->collision->colliders, slot) && kn_is_active_at(world, slot);
}

void kn_colliders_register(kn_world *world);

/// The `set` hook of the collider's description.
kn_status kn_put_collider(kn_world *world, const char *call, uint32_t slot, const void *def, uint32_t source);
void kn_movers_register(kn_world *world);

/// Call before the colliders are registered, so that the collider store is emptied first.
bool kn_movers_init(kn_world *world);
void kn_movers_release(kn_world *world);

// proxies.c

/// False if the collider is degenerate.
bool kn_world_shape_of(kn_world *world, uint32_t slot, kn_world_shape *world_shape);

/// Tests the lower id first, so that rounding does not depend on the order of the arguments.
bool kn_colliders_overlap(kn_world *world, uint32_t a, uint32_t b);

/// Updates the proxy of every collider that has moved. False if memory runs out.
bool kn_update_proxies(kn_world *world, bool is_for_query);

/// Calls kn_update_proxies, then updates a space's BVHs for probes with these masks.
bool kn_prepare_query(kn_world *world, kn_space space, const kn_group_filter *masks);

/// Wakes the colliders that may touch a changed tile, so that they are tested again.
void kn_wake_near_tile(kn_world *world, uint32_t slot, int32_t column, int32_t row);

// Pairs and movers

/// Stamps the known pairs that overlap, and lists the new ones. False if memory runs out, or there are too
/// many.
bool kn_find_overlaps(kn_world *world);

static inline bool kn_has_too_many_pairs(const kn_collision *collision) {
    return collision->pairs.used_count + collision->new_overlaps.count > KN_MAX_PAIRS;
}

void kn_forget_delivered(kn_world *world);

/// Writes the public record of a current or ended pair.
void kn_describe_pair(const kn_world *world, const kn_pair_state *pair, kn_pair *record);

/// Calls the listeners of both sides of the last record.
void kn_dispatch_last_record(kn_world *world, kn_event_type type, const kn_pair_records *records, float dt);

/// False if memory runs out; the bumps then stay queued.
bool kn_deliver_bumps(kn_world *world, float dt);

/// Removes from a selection the mover-solid pairs that the mover's own casts have shown to be apart.
void kn_skip_cleared_pairs(kn_world *world, const kn_candidates *batch, const kn_bvh *first,
                           const kn_bvh *second, kn_selection *selection);

/// Call after a change to an entity's collider, mover, layer or activity.
void kn_movers_refresh(kn_world *world, uint32_t slot);

/// Removes the entity's kinematic body, if it has one.
void kn_remove_kinematic(kn_world *world, uint32_t slot);

/// Requests an overlap check for the movers near a changed tile.
void kn_movers_tile_changed(kn_world *world, uint32_t slot, int32_t column, int32_t row);

/// Marks the solids and movers in `root`'s subtree as new, and detaches their riders.
void kn_movers_teleported(kn_world *world, uint32_t root);

#endif
