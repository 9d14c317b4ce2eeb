// The overlapping pairs, from the step that finds them to the delivery of their exits.
//
// A pair is found by its slots, through a hash map, and from either collider, through a linked list of edges.
// An edge is a pair's index times two, plus the side.
#ifndef KN_COLLISION_PAIR_TABLE_H
#define KN_COLLISION_PAIR_TABLE_H

#include "base/map.h"
#include "world/world.h"

typedef enum kn_pair_phase {
    KN_PAIR_FREE,
    KN_PAIR_FOUND,   ///< The enter has not been delivered yet.
    KN_PAIR_DROPPED, ///< Ended before its enter was delivered, so it gets neither enter nor exit.
    KN_PAIR_ENTERED,
    KN_PAIR_ENDED ///< The exit has not been delivered yet.
} kn_pair_phase;

typedef struct kn_pair_state {
    kn_entity entity[2]; ///< The lower id first.
    uint64_t entered_groups[2];
    uint64_t groups[2]; ///< Current, or as they were when the pair ended.
    uint64_t user[2];   ///< Set when the pair ends.
    uint32_t next_edge[2], previous_edge[2];
    uint32_t sweep; ///< As in kn_new_overlap. Valid until the pair enters.
    uint8_t phase;
    uint8_t reason;
    bool was_hit; ///< The pair ended after its hit in the latest step.
} kn_pair_state;

typedef struct kn_pair_table {
    KN_ARRAY(kn_pair_state) states; ///< Pair 0 is not used.
    KN_TABLE(uint32_t) seen_at;     ///< By pair: the latest stamp under which it overlapped; 0 once it ends.
    uint32_t stamp;
    kn_map by_slots;
    KN_TABLE(uint32_t) first_edges; ///< By slot.
    kn_index_array ended;           ///< Has room for every pair, so that ending one cannot fail.
    kn_index_array unused;          ///< The free list, which also has room for every pair.
    uint32_t used_count;
    kn_entity last_hit[2]; ///< The last pair whose hit was delivered in this step.
    KN_TABLE(uint64_t) sort_space;
} kn_pair_table;

static inline uint64_t kn_pair_key(uint32_t slot, uint32_t other) {
    uint32_t lower = slot < other ? slot : other; // Branchless, since the branch would be unpredictable.
    return (uint64_t)lower << 32 | (slot ^ other ^ lower);
}

static inline void kn_pairs_renew_stamp(kn_pair_table *table) {
    table->stamp = table->stamp % UINT32_MAX + 1;
}

static inline kn_pair_state *kn_pair_at(const kn_pair_table *table, uint32_t index) {
    return &table->states.items[index];
}

static inline void kn_prefetch_pair(const kn_pair_table *table, uint32_t index) {
    KN_PREFETCH(kn_pair_at(table, index));
    KN_PREFETCH(&kn_pair_at(table, index)->was_hit);
}

static inline uint32_t kn_next_edge(const kn_pair_table *table, uint32_t edge) {
    return kn_pair_at(table, edge / 2)->next_edge[edge % 2];
}

static inline kn_entity kn_far_end(const kn_pair_table *table, uint32_t edge) {
    return kn_pair_at(table, edge / 2)->entity[1 - edge % 2];
}

static inline bool kn_pair_is_paused(const kn_world *world, const kn_pair_state *pair) {
    return pair->phase == KN_PAIR_ENTERED &&
           kn_are_both_paused(world, kn_slot_in(pair->entity[0]), kn_slot_in(pair->entity[1]));
}

/// Whether the latest step's hit phase has reached this pair.
static inline bool kn_pair_has_hit(const kn_pair_table *table, const kn_pair_state *pair) {
    if (pair->phase != KN_PAIR_ENTERED) return pair->phase == KN_PAIR_ENDED && pair->was_hit;
    if (pair->entity[0].bits != table->last_hit[0].bits)
        return pair->entity[0].bits < table->last_hit[0].bits;
    return pair->entity[1].bits <= table->last_hit[1].bits;
}

void kn_pairs_clear(kn_pair_table *table);
void kn_pairs_release(kn_pair_table *table, const kn_allocator *allocator);

/// Resets the hit phase for a new step.
void kn_pairs_forget_hits(kn_pair_table *table);

/// Reserves room for `count` more pairs.
bool kn_pairs_reserve(kn_pair_table *table, const kn_allocator *allocator, uint32_t count);
uint32_t kn_pairs_add(kn_pair_table *table, kn_entity a, kn_entity b);

/// Prefetches what adding a pair of these slots will touch, after `others` more pairs have been added.
void kn_pairs_prefetch_add(const kn_pair_table *table, uint32_t a, uint32_t b, uint32_t others);

/// Unlinks the pair. If it has entered, it waits in `ended` for its exit.
void kn_pairs_end(kn_pair_table *table, const kn_world *world, uint32_t index, kn_exit_reason reason);

/// Prefetches what ending the pair will touch.
void kn_pairs_prefetch_end(const kn_pair_table *table, const kn_world *world, uint32_t index);
void kn_pairs_end_all_of(kn_pair_table *table, const kn_world *world, uint32_t slot, kn_exit_reason reason);

/// The pair must have ended or been dropped.
void kn_pairs_free(kn_pair_table *table, uint32_t index);

/// kn_pairs_sort puts indices in delivery order: by the lower id, then by the higher.
bool kn_pairs_reserve_sort(kn_pair_table *table, const kn_allocator *allocator, uint32_t count);
void kn_pairs_sort(kn_pair_table *table, kn_index_array *indices);

/// The index of an unused pair, for the caller to fill. The room must have been reserved.
static inline uint32_t kn_pairs_allocate(kn_pair_table *table) {
    table->used_count++;
    return table->unused.count ? table->unused.items[--table->unused.count] : table->states.count++;
}

#endif
