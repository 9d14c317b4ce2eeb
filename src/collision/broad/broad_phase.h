// The broad phase: which colliders are near enough to be worth testing.
//
// Colliders are split into buckets by layer and dimension, and then by filter where that rules out their own
// kind, so that bullets never look at bullets nor walls at walls. In a bucket, those that moved lately are in
// one BVH, which is refitted each step. The resting are in BVHs that are left alone, and are never tested
// against each other. Many that can meet only a few are not even sorted: each goes down the BVHs of the few.
#ifndef KN_COLLISION_BROAD_PHASE_H
#define KN_COLLISION_BROAD_PHASE_H

#include "base/map.h"
#include "collision/broad/bvh.h"
#include "collision/filter.h"

enum {
    KN_TIER_MOVING = 0,
    KN_TIER_COUNT = 8
};

/// Colliders meet only within one of these.
typedef struct kn_space {
    uint32_t layer;
    bool is_3d;
} kn_space;

typedef enum kn_bucket_kind {
    KN_BUCKET_COMMON, ///< May meet anything, each other included.
    KN_BUCKET_STATIC,
    KN_BUCKET_FILTER ///< All have one filter, which keeps them from each other.
} kn_bucket_kind;

typedef struct kn_bucket {
    uint32_t member_count;
    kn_space space;
    uint32_t next; ///< In the space, or among the unused.
    kn_bucket_kind kind;
    kn_group_filter filter;

    uint32_t moved_count;  ///< Since the last detection.
    bool is_outdated;      ///< Bodies have moved that the nodes of the moving BVH know nothing of.
    uint32_t patched;      ///< Moves of its fitted leaves since the last fit.
    uint32_t tail_scanned; ///< Leaves that queries have had to look at one by one.
    uint32_t sorts_due;    ///< Steps for which to sort without trying a refit first.
    uint32_t refits;       ///< Since the last sort.
    KN_TABLE(float)
    inverse_half_perimeters; ///< Of the moving BVH's lowest nodes, when it was sorted. A snapshot copies all
                             ///< above this as it is.

    /// The moving, and then the resting, each tier with room for eight times as many as the one before.
    /// Coming to rest rebuilds the lowest tier that has room, so a few newcomers seldom disturb a large
    /// level.
    kn_bvh tiers[KN_TIER_COUNT];
} kn_bucket;

/// Where a collider is in the broad phase.
typedef struct kn_proxy_entry {
    uint32_t bucket; ///< 0 if it is out of play.
    uint32_t tier;
    uint32_t leaf;
    uint32_t moved_at; ///< The detection that first saw its present bounds.
} kn_proxy_entry;

typedef struct kn_broad_phase {
    kn_bvh_context context;
    KN_TABLE(kn_proxy_entry) entries; ///< By slot.
    KN_ARRAY(kn_bucket) buckets;      ///< Bucket 0 is not used.
    kn_map first_bucket_by_space;
    uint32_t first_unused_bucket;
    uint32_t detection; ///< Counts those that succeeded.
    uint32_t moving_count;
    kn_index_array newly_resting;
} kn_broad_phase;

void kn_broad_init(kn_broad_phase *broad, const kn_allocator *allocator, const kn_kernels *kernels);
void kn_broad_release(kn_broad_phase *broad);

static inline bool kn_broad_has(const kn_broad_phase *broad, uint32_t slot) {
    return broad->entries.items[slot].bucket != 0;
}

/// The pairs of a moving collider are all tested in each detection.
static inline bool kn_broad_is_moving(const kn_broad_phase *broad, uint32_t slot) {
    return kn_broad_has(broad, slot) && broad->entries.items[slot].tier == KN_TIER_MOVING;
}

/// Puts a collider among the moving, from rest or from out of play; its body must then be made. On false
/// nothing has changed.
bool kn_broad_wake(kn_broad_phase *broad, uint32_t slot, kn_space space, const kn_pair_filter *filter);

/// The collider must be among the moving.
static inline float *kn_broad_proxy(const kn_broad_phase *broad, uint32_t slot) {
    const kn_proxy_entry *entry = &broad->entries.items[slot];
    return kn_bvh_proxy(&broad->buckets.items[entry->bucket].tiers[KN_TIER_MOVING], entry->leaf);
}

/// After a move between steps: mends the BVH for that one collider, so that the next query need not refit it
/// all.
void kn_broad_patch(kn_broad_phase *broad, uint32_t slot);

/// Makes the body of a collider that is among the moving no more than this bound.
void kn_broad_move(kn_broad_phase *broad, uint32_t slot, kn_dbox bounds, bool is_for_query);

/// Takes it out of play, if it is in.
void kn_broad_remove(kn_broad_phase *broad, uint32_t slot);

/// Lets colliders that have kept still come to rest, and brings the BVHs up to date. False if memory runs
/// out.
bool kn_broad_update(kn_broad_phase *broad);

/// Finds the pairs with overlapping bounds of which at least one is moving. False if the sink stopped it.
bool kn_broad_find_pairs(const kn_broad_phase *broad, kn_batch_sink sink);

/// Readies a space for probes with these masks, after moves. False if memory runs out.
bool kn_broad_prepare(kn_broad_phase *broad, kn_space space, const kn_group_filter *masks);

/// Leaves out the buckets that `masks` rules out.
void kn_broad_probe(kn_broad_phase *broad, kn_space space, const kn_group_filter *masks,
                    const kn_leaf_search *search);

// Between broad_phase.c and broad_update.c

static inline bool kn_buckets_meet(const kn_bucket *a, const kn_bucket *b) {
    if (a->kind != b->kind || a->kind == KN_BUCKET_COMMON) return true;
    return a->kind == KN_BUCKET_FILTER && kn_groups_meet(a->filter, b->filter);
}

static inline bool kn_probe_enters(const kn_bucket *bucket, const kn_group_filter *masks) {
    return bucket->kind != KN_BUCKET_FILTER || kn_query_meets(*masks, bucket->filter);
}

/// Takes a leaf out of its BVH. The proxy that had it is left to the caller.
void kn_broad_drop_leaf(kn_broad_phase *broad, kn_bvh *bvh, uint32_t leaf);

/// The head of the chain of a space's buckets, or 0.
uint32_t kn_first_bucket(const kn_broad_phase *broad, kn_space space);

#endif
