// The broad phase: finds the colliders that are near enough to be worth testing.
//
// Colliders are split into buckets by layer and dimension, and then by filter where the filter excludes its
// own group, so bullets are never tested against bullets, nor walls against walls. In a bucket, recently
// moved colliders are in one BVH, which is refitted each step. Resting colliders are in static BVHs, and are
// never tested against each other. A large bucket that can collide with only a few colliders is left
// unsorted: each of its leaves descends the BVHs of those few.
#ifndef KN_COLLISION_BROAD_PHASE_H
#define KN_COLLISION_BROAD_PHASE_H

#include "base/map.h"
#include "collision/broad/bvh.h"
#include "collision/filter.h"

enum {
    KN_TIER_MOVING = 0,
    KN_TIER_COUNT = 8
};

/// Colliders collide only within one space.
typedef struct kn_space {
    uint32_t layer;
    bool is_3d;
} kn_space;

typedef enum kn_bucket_kind {
    KN_BUCKET_COMMON, ///< Members may collide with anything, each other included.
    KN_BUCKET_STATIC,
    KN_BUCKET_FILTER ///< Members share a filter that excludes each other.
} kn_bucket_kind;

typedef struct kn_bucket {
    uint32_t member_count;
    kn_space space;
    uint32_t next; ///< The next bucket in the space, or in the free list.
    kn_bucket_kind kind;
    kn_group_filter filter;

    uint32_t moved_count;  ///< Members moved since the last detection.
    bool is_outdated;      ///< Proxies have moved since the moving BVH was fitted.
    uint32_t patched;      ///< Moves of fitted leaves since the last fit.
    uint32_t tail_scanned; ///< Leaves that queries have had to scan linearly.
    uint32_t sorts_due;    ///< Steps for which to sort without trying a refit first.
    uint32_t refits;       ///< Refits since the last sort.
    /// Of the moving BVH's lowest nodes, at the last sort. A snapshot copies the members above as bytes.
    KN_TABLE(float) inverse_half_perimeters;

    /// The moving tier, then the resting tiers, each with eight times the capacity of the one before. Coming
    /// to rest rebuilds the lowest tier that has room, so a few new arrivals seldom rebuild a large level.
    kn_bvh tiers[KN_TIER_COUNT];
} kn_bucket;

/// Where a collider's proxy is stored.
typedef struct kn_proxy_entry {
    uint32_t bucket; ///< 0 if the collider is not in the broad phase.
    uint32_t tier;
    uint32_t leaf;
    uint32_t moved_at; ///< The detection that first saw the current bounds.
} kn_proxy_entry;

typedef struct kn_broad_phase {
    kn_bvh_context context;
    KN_TABLE(kn_proxy_entry) entries; ///< By slot.
    KN_ARRAY(kn_bucket) buckets;      ///< Bucket 0 is not used.
    kn_map first_bucket_by_space;
    uint32_t first_unused_bucket;
    uint32_t detection; ///< The number of successful detections.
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

/// Puts a resting or absent collider in the moving tier; the caller then writes its proxy. Changes nothing on
/// failure.
bool kn_broad_wake(kn_broad_phase *broad, uint32_t slot, kn_space space, const kn_pair_filter *filter);

/// The collider must be in the moving tier.
static inline float *kn_broad_proxy(const kn_broad_phase *broad, uint32_t slot) {
    const kn_proxy_entry *entry = &broad->entries.items[slot];
    return kn_bvh_proxy(&broad->buckets.items[entry->bucket].tiers[KN_TIER_MOVING], entry->leaf);
}

/// Updates the BVH for one collider that moved between steps, so that the next query need not refit it all.
void kn_broad_patch(kn_broad_phase *broad, uint32_t slot);

/// Sets the proxy of a collider in the moving tier to a bounding box.
void kn_broad_move(kn_broad_phase *broad, uint32_t slot, kn_dbox bounds, bool is_for_query);

/// Does nothing if the collider is not in the broad phase.
void kn_broad_remove(kn_broad_phase *broad, uint32_t slot);

/// Moves idle colliders to the resting tiers, and updates the BVHs. False if memory runs out.
bool kn_broad_update(kn_broad_phase *broad);

/// Finds the pairs with overlapping bounds of which at least one is moving. False if the sink stopped it.
bool kn_broad_find_pairs(const kn_broad_phase *broad, kn_batch_sink sink);

/// Updates a space's BVHs for probes with these masks. False if memory runs out.
bool kn_broad_prepare(kn_broad_phase *broad, kn_space space, const kn_group_filter *masks);

/// Skips the buckets that `masks` excludes.
void kn_broad_probe(kn_broad_phase *broad, kn_space space, const kn_group_filter *masks,
                    const kn_leaf_search *search);

// Shared by broad_phase.c and broad_update.c

static inline bool kn_buckets_meet(const kn_bucket *a, const kn_bucket *b) {
    if (a->kind != b->kind || a->kind == KN_BUCKET_COMMON) return true;
    return a->kind == KN_BUCKET_FILTER && kn_groups_meet(a->filter, b->filter);
}

static inline bool kn_probe_enters(const kn_bucket *bucket, const kn_group_filter *masks) {
    return bucket->kind != KN_BUCKET_FILTER || kn_query_meets(*masks, bucket->filter);
}

/// Removes a leaf from its BVH. The caller updates the leaf's kn_proxy_entry.
void kn_broad_drop_leaf(kn_broad_phase *broad, kn_bvh *bvh, uint32_t leaf);

/// The head of a space's list of buckets, or 0.
uint32_t kn_first_bucket(const kn_broad_phase *broad, kn_space space);

#endif
