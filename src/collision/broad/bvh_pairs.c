// Finding the overlapping leaves of BVHs. Whole batches of pairs descend together, one side at a time, so the
// kernels run with no branches; batches have a fixed size, so the search stays in cache and never allocates.
#include "collision/broad/bvh.h"

enum {
    BLOCK_LEVELS = 4,
    MIN_PREFETCHED = 16384
};

typedef struct pair_search {
    const kn_kernels *kernels;
    kn_batch_sink sink;
} pair_search;

// The BVH and level of the elements on one side of a batch.
typedef struct side {
    const kn_bvh *bvh;
    uint32_t level;
} side;

static bool emit_batch(const pair_search *search, kn_candidates *batch, const kn_bvh *first,
                       const kn_bvh *second) {
    for (uint32_t i = batch->count; i % 8; i++)
        batch->first[i] = batch->second[i] = 0;
    return search->sink.take(batch, first, second, search->sink.context);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the two BVHs are high, which is under 20.
static bool descend(const pair_search *search, kn_candidates *batch, side first, side second) {
    if (!batch->count) return true;
    if (!first.level && !second.level) return emit_batch(search, batch, first.bvh, second.bvh);

    side opened = first.level ? first : second, other = first.level ? second : first;
    const uint32_t *opened_elements = first.level ? batch->first : batch->second;
    const uint32_t *other_elements = first.level ? batch->second : batch->first;
    kn_opener *open = first.bvh == second.bvh && first.level == second.level ? search->kernels->open_either
                                                                             : search->kernels->open;
    opened.level--;
    for (uint32_t done = 0; done < batch->count; done += KN_MAX_OPENED) {
        open(first.bvh->dims, kn_bvh_node(opened.bvh, opened.level, 0),
             kn_bvh_node(other.bvh, other.level, 0), opened_elements + done, other_elements + done,
             kn_at_most(batch->count - done, KN_MAX_OPENED), batch + 1);
        if (!descend(search, batch + 1, other, opened)) return false;
    }
    return true;
}

// A grid filter over the lowest level that fits in one saves each leaf most of the descent. Where the grid is
// too coarse, as when one of `few` is far from the rest, the leaves start from the root.
static bool descend_leaf_by_leaf(const pair_search *search, const kn_bvh_context *context, const kn_bvh *few,
                                 const kn_bvh *many) {
    side filtered = { few, 0 };
    while (kn_bvh_node_count(few, filtered.level) > KN_GRID_FILTER_WIDTH / 8)
        filtered.level++;
    search->kernels->make_grid_filter(few->dims, kn_bvh_node(few, few->height, 0),
                                      kn_bvh_node(few, filtered.level, 0),
                                      kn_bvh_node_count(few, filtered.level), context->grid_filter.items);

    kn_candidates *batch = context->batches.items;
    for (uint32_t done = 0, node_count = kn_groups_of_eight(many->slots.count); done < node_count;
         done += KN_MAX_FILTERED_NODES) {
        uint32_t end = kn_at_most(done + KN_MAX_FILTERED_NODES, node_count);
        side start = filtered;
        if (!search->kernels->filter_leaves(few->dims, context->grid_filter.items, kn_bvh_node(many, 0, 0),
                                            done, end, batch)) {
            start.level = few->height;
            batch->count = (end - done) * 8;
            for (uint32_t i = 0; i < batch->count; i++)
                batch->first[i] = 0, batch->second[i] = done * 8 + i;
        }
        if (!descend(search, batch, start, (side){ many, 0 })) return false;
    }
    return true;
}

bool kn_bvh_pairs_between(const kn_bvh *a, const kn_bvh *b, const kn_bvh_context *context,
                          kn_batch_sink sink) {
    if (!a->live_count || !b->live_count) return true;
    pair_search search = { context->kernels, sink };
    kn_candidates *roots = context->batches.items;
    if (!a->fitted_count) return descend_leaf_by_leaf(&search, context, b, a);
    if (!b->fitted_count) return descend_leaf_by_leaf(&search, context, a, b);
    roots->first[0] = roots->second[0] = 0;
    roots->count = 1;
    return descend(&search, roots, (side){ a, a->height }, (side){ b, b->height });
}

// The hardware prefetcher cannot predict the next leaves, and a large BVH's have left the cache since the
// fit.
static void prefetch_leaves(const kn_bvh *bvh, uint32_t first_node, uint32_t node_count) {
    uint32_t end = kn_at_most((first_node + node_count) * 8, bvh->slots.count);
    for (uint32_t leaf = first_node * 8; leaf < end; leaf += bvh->dims == 2 ? 2 : 1)
        KN_PREFETCH(kn_bvh_proxy(bvh, leaf));
    for (uint32_t leaf = first_node * 8; leaf < end; leaf += 16)
        KN_PREFETCH(&bvh->slots.items[leaf]);
}

static bool descend_from_siblings(const pair_search *search, kn_candidates *batch, side both, uint32_t begin,
                                  uint32_t end) {
    const kn_bvh *bvh = both.bvh;
    end = kn_at_most(end, kn_bvh_node_count(bvh, both.level));
    for (; begin < end; begin += KN_MAX_SIBLING_NODES) {
        if (!both.level && bvh->slots.count > MIN_PREFETCHED)
            prefetch_leaves(bvh, begin + KN_MAX_SIBLING_NODES, KN_MAX_SIBLING_NODES);
        search->kernels->pair_siblings(bvh->dims, kn_bvh_node(bvh, both.level, 0), begin,
                                       kn_at_most(begin + KN_MAX_SIBLING_NODES, end), batch);
        if (!descend(search, batch, both, both)) return false;
    }
    return true;
}

// Any two leaves have ancestors that are siblings, at exactly one level. The lower levels are searched a
// block at a time, so that a block's leaves are fetched once for all of those levels.
bool kn_bvh_pairs_within(const kn_bvh *bvh, const kn_bvh_context *context, kn_batch_sink sink) {
    if (bvh->live_count < 2) return true;
    pair_search search = { context->kernels, sink };
    uint32_t low_levels = kn_at_most(bvh->height, BLOCK_LEVELS);
    for (uint32_t block = 0; block < kn_bvh_node_count(bvh, low_levels - 1); block++) {
        for (uint32_t level = 0; level < low_levels; level++) {
            uint32_t width = 1U << 3 * (low_levels - 1 - level);
            if (!descend_from_siblings(&search, context->batches.items, (side){ bvh, level }, block * width,
                                       (block + 1) * width))
                return false;
        }
    }
    for (uint32_t level = low_levels; level < bvh->height; level++) {
        if (!descend_from_siblings(&search, context->batches.items, (side){ bvh, level }, 0, UINT32_MAX))
            return false;
    }
    return true;
}
