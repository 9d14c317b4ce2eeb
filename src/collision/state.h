// The parts of the collision module, put together. Only this module includes it.
#ifndef KN_COLLISION_STATE_H
#define KN_COLLISION_STATE_H

#include "collision/broad_phase.h"
#include "collision/collision.h"
#include "collision/pair_table.h"

#include <kaname/pair.h>

typedef KN_ARRAY(kn_pair) kn_pair_records;

/// What this step has delivered.
typedef struct kn_delivered {
    kn_pair_records exits, enters;
    kn_pair_records hits; ///< Gathered on demand.
    bool has_current_hits;
    kn_index_array listened_hits;
    kn_index_array polled_hits;
} kn_delivered;

typedef struct kn_collision {
    kn_simd simd;
    kn_store colliders;       ///< Of kn_collider_def.
    KN_TABLE(kn_body) bodies; ///< By slot.
    kn_broad_phase broad;
    kn_pair_table pairs;
    kn_delivered delivered;

    /// Colliders whose pairs may have to end for a reason that no overlap test would find.
    kn_index_array doubtful;
    KN_TABLE(bool) is_doubtful;

    KN_ARRAY(uint64_t) newly_found; ///< The keys of overlaps that are not yet pairs.
    kn_index_array entering;
} kn_collision;

static inline const kn_collider_def *kn_collider_at(const kn_world *world, uint32_t slot) {
    return kn_store_at(&world->collision->colliders, slot);
}

void kn_colliders_register(kn_world *world);
void kn_forget_delivered(kn_world *world);
void kn_doubt_pairs(kn_collision *collision, uint32_t slot);

/// The record of a pair that is going on, or has ended.
kn_pair kn_describe_pair(const kn_world *world, const kn_pair_state *pair);

#endif
