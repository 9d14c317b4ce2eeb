// Polling: the collision events of the latest step, with no listener needed.
#ifndef KN_PAIR_H
#define KN_PAIR_H

#include "event.h"

/// Ids, user values and groups are copies, so they tell of a side that is gone. An exit has the groups of
/// its enter.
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

/// What the latest step delivered as one of the four collision events, in order: each pair
/// once, the lower id as `a`. The array lasts until the next step or reset. An update handler still
/// finds the previous step's; a collision handler finds what has been delivered so far. Hits are gathered
/// when first asked for, with the user values and groups of that moment; if that fails, or `type` is another,
/// the error is reported and the array is empty.
KN_API kn_pair_array kn_world_pairs(kn_world *world, kn_event_type type);

/// Visits the pairs between two sets of groups, each once and the way round that was asked for.
typedef struct kn_pair_iter {
    kn_entity a, b;
    kn_pair pair; ///< The rest of the record, turned the same way.

    // The rest is private.
    kn_world *world;
    kn_event_type type;
    int32_t cursor;
    uint64_t a_groups, b_groups;
} kn_pair_iter;

/// These skip a pair if either side has meanwhile been destroyed, disabled or stripped of its
/// collider, so a bullet that the loop uses up hurts one enemy.
KN_API kn_pair_iter kn_world_enters(kn_world *world, uint64_t a_groups, uint64_t b_groups);
KN_API kn_pair_iter kn_world_hits(kn_world *world, uint64_t a_groups, uint64_t b_groups);
KN_API kn_pair_iter kn_world_bumps(kn_world *world, uint64_t a_groups, uint64_t b_groups);

/// Exits skip nothing, since a death is one of their reasons: either handle may be stale. So an enter
/// that was skipped still has its exit; to count pairs, use kn_world_pairs.
KN_API kn_pair_iter kn_world_exits(kn_world *world, uint64_t a_groups, uint64_t b_groups);

/// Moves to the next pair; false when there is none.
KN_API bool kn_pair_next(kn_pair_iter *iter);

/// The entities that have entered this one and whose pairs have not ended since. Returns how many there
/// are (0 if stale), and writes the `capacity` of them with the lowest ids, in order, unless `partners` is
/// null.
KN_API int32_t kn_collider_partners(kn_world *world, kn_entity entity, kn_entity *partners, int32_t capacity);

#endif
