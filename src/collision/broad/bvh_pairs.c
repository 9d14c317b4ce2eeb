// Finding the overlapping leaves of BVHs. Whole batches of pairs descend together, one side at a time, so the
// kernels run with no branches; batches have a fixed size, so the search stays in cache and never allocates.
#include "collision/broad/bvh.h"

typedef struct pair_search {
    const kn_kernels *kernels;
    kn_batch_sink sink;
} pair_search;

// Where the elements on one side of a batch are.
typedef struct side {
    const kn_bvh *bvh;
    uint32_t level;
} side;

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

static bool hand_over(const pair_search *search, kn_candidates *batch, const kn_bvh *first,
                      const kn_bvh *second) {
    uint32_t count = batch->count;
    for (uint32_t i = 0; i < count; i++) {
        batch->first[i] = first->slots.items[batch->first[i]];
        batch->second[i] = second->slots.items[batch->second[i]];
    }
    for (uint32_t i = count; i % 8; i++)
        batch->first[i] = batch->second[i] = 0;
    return search->sink.take(batch, search->sink.context);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the two BVHs are high, which is under 20.
static bool descend(const pair_search *search, kn_candidates *batch, side first, side second) {
    if (!batch->count) return true;
    if (!first.level && !second.level) return hand_over(search, batch, first.bvh, second.bvh);

    side opened = first.level ? first : second, other = first.level ? second : first;
    const uint32_t *opened_elements = first.level ? batch->first : batch->second;
    const uint32_t *other_elements = first.level ? batch->second : batch->first;
    opened.level--;
    for (uint32_t done = 0; done < batch->count; done += KN_MAX_OPENED) {
        search->kernels->open(kn_bvh_views(opened.bvh, opened.level), kn_bvh_views(other.bvh, other.level),
                              opened_elements + done, other_elements + done,
                              at_most(batch->count - done, KN_MAX_OPENED), batch + 1);
        if (!descend(search, batch + 1, other, opened)) return false;
    }
    return true;
}

bool kn_bvh_pairs_between(const kn_bvh *a, const kn_bvh *b, const kn_bvh_context *context,
                          kn_batch_sink sink) {
    if (!a->live_count || !b->live_count) return true;
    kn_candidates *roots = context->batches.items;
    roots->first[0] = roots->second[0] = 0;
    roots->count = 1;
    return descend(&(pair_search){ context->kernels, sink }, roots, (side){ a, a->height },
                   (side){ b, b->height });
}

// Any two leaves have ancestors that are siblings, at exactly one level.
bool kn_bvh_pairs_within(const kn_bvh *bvh, const kn_bvh_context *context, kn_batch_sink sink) {
    if (bvh->live_count < 2) return true;
    kn_candidates *siblings = context->batches.items;
    for (side both = { bvh, 0 }; both.level < bvh->height; both.level++) {
        uint32_t node_count = bvh->level_start[both.level + 1] - bvh->level_start[both.level];
        for (uint32_t done = 0; done < node_count; done += KN_MAX_SIBLING_NODES) {
            context->kernels->pair_siblings(kn_bvh_views(bvh, both.level), done,
                                            at_most(done + KN_MAX_SIBLING_NODES, node_count), siblings);
            if (!descend(&(pair_search){ context->kernels, sink }, siblings, both, both)) return false;
        }
    }
    return true;
}
