// An implicit 8-wide bounding volume hierarchy.
//
// The leaves are slots in the order of a Hilbert curve, and element i of each level encloses elements 8i to
// 8i + 7 of the level below. With no links to maintain, building one is a sort and a linear pass.
#ifndef KN_COLLISION_BVH_H
#define KN_COLLISION_BVH_H

#include "collision/kernels.h"
#include "collision/shape/figure.h"

enum {
    KN_BVH_MAX_LEVELS = 11
};

typedef struct kn_bvh {
    kn_index_array slots; ///< 0 is a hole that a removal left.
    uint32_t live_count;
    uint32_t fitted_count; ///< The leaves that the nodes cover.
    uint32_t height;       ///< The level of the root; the leaves are level 0.
    bool is_3d;
    KN_TABLE(kn_bvh_node) nodes[2]; ///< By view.
    uint32_t level_start[KN_BVH_MAX_LEVELS];
} kn_bvh;

/// What all the BVHs of a world share.
typedef struct kn_bvh_context {
    const kn_allocator *allocator;
    const kn_kernels *kernels;
    KN_TABLE(kn_bounds2)
    bounds[2]; ///< By view and slot. Those of slot 0 are inside out, so holes overlap nothing.
    KN_TABLE(uint64_t) sort_space;
    KN_TABLE(kn_candidates) batches; ///< One for each step of a descent.
} kn_bvh_context;

static const kn_bounds2 kn_no_bounds = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

static inline kn_bvh_node *kn_bvh_level(const kn_bvh *bvh, int view, uint32_t level) {
    return bvh->nodes[view].items + bvh->level_start[level];
}

static inline kn_node_views kn_bvh_views(const kn_bvh *bvh, uint32_t level) {
    return (kn_node_views){ kn_bvh_level(bvh, KN_VIEW_FRONT, level),
                            bvh->is_3d ? kn_bvh_level(bvh, KN_VIEW_TOP, level) : NULL };
}

static inline uint32_t kn_groups_of_eight(uint32_t count) {
    return (count + 7) / 8;
}

/// Makes sure that nothing below can fail while the BVH has up to `count` leaves.
bool kn_bvh_reserve(kn_bvh *bvh, kn_bvh_context *context, uint32_t count);
void kn_bvh_release(kn_bvh *bvh, const kn_allocator *allocator);

/// Returns the index of the leaf. Until the next fit it is in the tail, which only probes look through.
uint32_t kn_bvh_add(kn_bvh *bvh, uint32_t slot);
void kn_bvh_remove(kn_bvh *bvh, uint32_t index);
void kn_bvh_clear(kn_bvh *bvh);

/// Closes the holes and orders the leaves. A fit must follow.
void kn_bvh_sort(kn_bvh *bvh, kn_bvh_context *context);

/// Makes the nodes enclose the leaves' bounds as they are now.
void kn_bvh_fit(kn_bvh *bvh, const kn_bvh_context *context);

/// Widens the nodes above one leaf to hold its new bounds. False, with nothing done, if it has left its node.
bool kn_bvh_stretch(kn_bvh *bvh, const kn_bvh_context *context, uint32_t index);

/// A search for the leaves that a probe comes near, the nearest first as far as their bounds can tell.
typedef struct kn_leaf_search {
    kn_probe probe;
    bool is_radial; ///< The limit is a distance from the probe's centre, not a fraction of its motion.
    void (*visit)(uint32_t slot, void *context);
    void *context;
} kn_leaf_search;

void kn_bvh_probe(const kn_bvh *bvh, const kn_bvh_context *context, const kn_leaf_search *search);

/// Takes pairs of slots whose bounds overlap, padded as kn_kernels.test_bodies needs. False stops the search.
typedef struct kn_batch_sink {
    bool (*take)(const kn_candidates *batch, void *context);
    void *context;
} kn_batch_sink;

/// Each overlapping pair comes once. False if the sink stopped it.
bool kn_bvh_pairs_within(const kn_bvh *bvh, const kn_bvh_context *context, kn_batch_sink sink);
bool kn_bvh_pairs_between(const kn_bvh *a, const kn_bvh *b, const kn_bvh_context *context,
                          kn_batch_sink sink);

#endif
