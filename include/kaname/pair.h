// Polling: the collision events of the latest step, with no listener needed.
#ifndef KN_PAIR_H
#define KN_PAIR_H

#include "event.h"

/// The two sides of a collision event. Ids, user values and groups are copies, so they outlive a destroyed
/// entity. An exit has the groups that its enter had.
typedef struct kn_pair {
    kn_entity a, b;
    int64_t a_id, b_id;
    uint64_t a_user, b_user;
    uint64_t a_groups, b_groups;
    kn_exit_reason reason;
    kn_impact impact;
} kn_pair;

typedef struct kn_pair_array {
    const kn_pair *items;
    int32_t count;
} kn_pair_array;

/// The pairs of the latest step's KN_EVENT_ENTER, KN_EVENT_HIT, KN_EVENT_EXIT or KN_EVENT_BUMP, in order of
/// delivery: each pair once, with the lower id as `a`. The world owns the array, which is valid until the
/// next step or reset. On failure, as for any other `type`, the error is reported and the array is empty.
///
/// An update handler sees the previous step's pairs, and a collision handler those delivered so far. Hits are
/// gathered on the first request, with the user values and groups of that moment.
KN_API kn_pair_array kn_world_pairs(kn_world *world, kn_event_type type);

/// An iterator over the pairs between two group masks. It visits each pair once, with `a` in the first mask
/// and `b` in the second. It needs no freeing.
typedef struct kn_pair_iter {
    kn_entity a, b;
    kn_pair pair; ///< The whole record, with its sides in the same order.

    // The rest is private.
    kn_world *world;
    kn_event_type type;
    int32_t cursor;
    uint64_t a_groups, b_groups;
} kn_pair_iter;

/// Iterate over the latest step's enters, hits or bumps between `a_groups` and `b_groups`; either may be
/// KN_ANY_GROUP. A pair is skipped if either side has since been destroyed or disabled, or has lost its
/// collider, so a bullet that the loop destroys hurts only one enemy.
KN_API kn_pair_iter kn_world_enters(kn_world *world, uint64_t a_groups, uint64_t b_groups);
KN_API kn_pair_iter kn_world_hits(kn_world *world, uint64_t a_groups, uint64_t b_groups);
KN_API kn_pair_iter kn_world_bumps(kn_world *world, uint64_t a_groups, uint64_t b_groups);

/// Iterates over the latest step's exits between `a_groups` and `b_groups`. No exit is skipped, so either
/// handle may be stale, and an enter that was skipped still has its exit. To count pairs, use kn_world_pairs.
KN_API kn_pair_iter kn_world_exits(kn_world *world, uint64_t a_groups, uint64_t b_groups);

/// Advances the iterator to its first or next pair. Returns false when none is left.
KN_API bool kn_pair_next(kn_pair_iter *iter);

/// Finds the entities that have had an enter with this one, and no exit since. Returns their number, and
/// writes up to `capacity` of them to `partners`, lowest id first. `partners` may be null. 0 if the entity is
/// stale or has no collider.
KN_API int32_t kn_collider_partners(kn_world *world, kn_entity entity, kn_entity *partners, int32_t capacity);

#endif
