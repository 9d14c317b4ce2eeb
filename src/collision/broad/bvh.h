// An implicit 8-wide bounding volume hierarchy.
//
// The leaves are proxies in the order of a Hilbert curve, and element i of each level encloses elements 8i to
// 8i + 7 of the level below. With no links to maintain, a build is a sort and a linear pass; and since the
// BVH stores the proxies themselves, fitting and pair tests both read memory in order.
#ifndef KN_COLLISION_BVH_H
#define KN_COLLISION_BVH_H

#include "collision/kernels.h"
#include "collision/shape/world_shape.h"

enum {
    KN_BVH_MAX_LEVELS = 11
};

typedef struct kn_bvh {
    KN_TABLE(float) proxies;
    uint32_t dims;
    uint32_t live_count;
    kn_index_array slots;  ///< By leaf. 0 is a hole that a removal left.
    uint32_t fitted_count; ///< The leaves that the nodes cover. The rest are the unsorted tail.
    uint32_t height;       ///< The level of the root; the leaves are level 0.
    KN_TABLE(kn_slab) slabs;
    uint32_t level_start[KN_BVH_MAX_LEVELS]; ///< In nodes.
} kn_bvh;

/// Scratch space shared by all the BVHs of a world.
typedef struct kn_bvh_context {
    const kn_allocator *allocator;
    const kn_kernels *kernels;
    KN_TABLE(uint32_t) order;
    KN_TABLE(uint64_t) sort_space;
    KN_TABLE(kn_candidates) batches; ///< One for each step of a descent.
    KN_TABLE(kn_grid_filter_axis) grid_filter;
} kn_bvh_context;

static inline kn_slab *kn_bvh_node(const kn_bvh *bvh, uint32_t level, uint32_t index) {
    return bvh->slabs.items + (size_t)(bvh->level_start[level] + index) * bvh->dims;
}

/// `level` must be below the root.
static inline uint32_t kn_bvh_node_count(const kn_bvh *bvh, uint32_t level) {
    return bvh->level_start[level + 1] - bvh->level_start[level];
}

static inline float *kn_bvh_proxy(const kn_bvh *bvh, uint32_t leaf) {
    return bvh->proxies.items + leaf * kn_proxy_width(bvh->dims);
}

static inline uint32_t kn_groups_of_eight(uint32_t count) {
    return (count + 7) / 8;
}

/// Reserves room, so that no function below can fail while the BVH has up to `count` leaves.
bool kn_bvh_reserve(kn_bvh *bvh, kn_bvh_context *context, uint32_t count);
void kn_bvh_release(kn_bvh *bvh, const kn_allocator *allocator);

/// Both return the new leaf, which is in the tail. After kn_bvh_add the caller writes the proxy.
uint32_t kn_bvh_add(kn_bvh *bvh, uint32_t slot);
uint32_t kn_bvh_add_copy(kn_bvh *bvh, const kn_bvh *source, uint32_t source_leaf);

/// Returns the slot that has moved into the leaf, or 0.
uint32_t kn_bvh_remove(kn_bvh *bvh, uint32_t leaf);
void kn_bvh_clear(kn_bvh *bvh);

/// Closes the holes and orders the leaves. A fit must follow.
void kn_bvh_sort(kn_bvh *bvh, kn_bvh_context *context);

/// Refits the nodes to the current proxies.
void kn_bvh_fit(kn_bvh *bvh, const kn_bvh_context *context);

/// Fits only the lowest level, and leaves every leaf in the tail. With a grid filter, that is enough to find
/// pairs with a fitted BVH.
void kn_bvh_fit_leaves(kn_bvh *bvh, const kn_bvh_context *context);

/// Enlarges a leaf's ancestors to contain its new proxy. False, with nothing done, if the proxy has left its
/// node.
bool kn_bvh_stretch(kn_bvh *bvh, const kn_bvh_context *context, uint32_t leaf);

/// A search for the leaves whose bounds a probe touches, roughly nearest first.
typedef struct kn_leaf_search {
    kn_probe probe;
    bool is_radial; ///< The limit is a distance from the probe's centre, not a fraction of its motion.
    void (*visit)(uint32_t slot, void *context);
    void *context;
} kn_leaf_search;

void kn_bvh_probe(const kn_bvh *bvh, const kn_bvh_context *context, const kn_leaf_search *search);

/// Receives pairs of leaves whose bounds overlap, padded for the batched tests. Returning false stops the
/// search.
typedef struct kn_batch_sink {
    bool (*take)(const kn_candidates *batch, const kn_bvh *first, const kn_bvh *second, void *context);
    void *context;
} kn_batch_sink;

/// Each overlapping pair is reported once. False if the sink stopped the search.
bool kn_bvh_pairs_within(const kn_bvh *bvh, const kn_bvh_context *context, kn_batch_sink sink);
bool kn_bvh_pairs_between(const kn_bvh *a, const kn_bvh *b, const kn_bvh_context *context,
                          kn_batch_sink sink);

#endif
