// Building a BVH.
#include "collision/broad/bvh.h"

#include "base/sort.h"

enum {
    CROWDED_CELL = 16,
    MAX_REFINEMENTS = 8
};

bool kn_bvh_reserve(kn_bvh *bvh, kn_bvh_context *context, uint32_t count) {
    uint32_t node_count = 1, height = 0;
    for (uint32_t elements = count; elements > 1 || height == 0; height++) {
        elements = kn_groups_of_eight(elements);
        node_count += elements;
    }
    const kn_allocator *allocator = context->allocator;
    size_t float_count = count * kn_proxy_width(bvh->dims);
    // After the keys are sorted, `sort_space` is reused to reorder the proxies.
    return KN_RESERVE(allocator, bvh->slots, count) && KN_RESERVE(allocator, bvh->proxies, float_count) &&
           KN_RESERVE(allocator, bvh->slabs, (size_t)node_count * bvh->dims) &&
           KN_RESERVE(allocator, context->order, count) &&
           KN_RESERVE(allocator, context->sort_space, float_count / 2) &&
           KN_RESERVE(allocator, context->batches, 2 * height + 1);
}

void kn_bvh_release(kn_bvh *bvh, const kn_allocator *allocator) {
    KN_RELEASE(allocator, bvh->slots);
    KN_RELEASE(allocator, bvh->proxies);
    KN_RELEASE(allocator, bvh->slabs);
}

// Each size is a constant, so that the copy is a few moves and not a call.
static inline void copy_proxy(uint32_t dims, void *to, const float *from) {
    if (dims == 2) {
        memcpy(to, from, sizeof(kn_proxy2));
    } else {
        memcpy(to, from, sizeof(kn_proxy3));
    }
}

uint32_t kn_bvh_add(kn_bvh *bvh, uint32_t slot) {
    KN_PUSH(bvh->slots, slot);
    bvh->live_count++;
    return bvh->slots.count - 1;
}

uint32_t kn_bvh_add_copy(kn_bvh *bvh, const kn_bvh *source, uint32_t source_leaf) {
    uint32_t leaf = kn_bvh_add(bvh, source->slots.items[source_leaf]);
    copy_proxy(bvh->dims, kn_bvh_proxy(bvh, leaf), kn_bvh_proxy(source, source_leaf));
    return leaf;
}

static void empty_element(const kn_bvh *bvh, uint32_t level, uint32_t element) {
    kn_slab *node = kn_bvh_node(bvh, level, element / 8);
    for (uint32_t axis = 0; axis < bvh->dims; axis++)
        node[axis].min[element % 8] = INFINITY, node[axis].max[element % 8] = -INFINITY;
}

uint32_t kn_bvh_remove(kn_bvh *bvh, uint32_t leaf) {
    if (--bvh->live_count == 0) {
        kn_bvh_clear(bvh);
        return 0;
    }
    if (leaf < bvh->fitted_count) {
        bvh->slots.items[leaf] = 0;
        copy_proxy(bvh->dims, kn_bvh_proxy(bvh, leaf), kn_no_proxy(bvh->dims));
        empty_element(bvh, 0, leaf);
        return 0;
    }
    // The tail has no order to keep.
    uint32_t last = --bvh->slots.count;
    if (leaf == last) return 0;
    copy_proxy(bvh->dims, kn_bvh_proxy(bvh, leaf), kn_bvh_proxy(bvh, last));
    return bvh->slots.items[leaf] = bvh->slots.items[last];
}

void kn_bvh_clear(kn_bvh *bvh) {
    bvh->slots.count = bvh->live_count = bvh->fitted_count = 0;
}

// Keys are coarse, to keep the radix sort short. A cell that is still crowded, in a cluster or because one
// distant collider stretched the grid, is sorted again on a grid of its own.
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_REFINEMENTS deep.
static void sort_along_curve(const kn_bvh *bvh, const kn_kernels *kernels, uint32_t *leaves, uint32_t count,
                             uint64_t *items, uint64_t *scratch, int refinements) {
    int key_bits = count < 128 ? 8 : count < 2048 ? 14 : count < 262144 ? 20 : 22;
    if (!kernels->curve_keys(bvh->dims, bvh->proxies.items, leaves, count, key_bits / (int)bvh->dims, items))
        return;
    kn_sort(items, scratch, count);
    for (uint32_t i = 0; i < count; i++)
        leaves[i] = items[i] & KN_SORT_PAYLOAD_MASK;
    if (refinements == MAX_REFINEMENTS) return;

    for (uint32_t begin = 0; begin + CROWDED_CELL < count;) {
        uint64_t last_of_cell = items[begin] | KN_SORT_PAYLOAD_MASK;
        uint32_t end = begin + 1;
        if (items[begin + CROWDED_CELL] <= last_of_cell) {
            while (end < count && items[end] <= last_of_cell)
                end++;
            sort_along_curve(bvh, kernels, leaves + begin, end - begin, items + begin, scratch,
                             refinements + 1);
        }
        begin = end;
    }
}

void kn_bvh_sort(kn_bvh *bvh, kn_bvh_context *context) {
    uint32_t *order = context->order.items, count = bvh->live_count, dims = bvh->dims;
    for (uint32_t leaf = 0, listed = 0; listed < count; leaf++) {
        order[listed] = leaf;
        listed += bvh->slots.items[leaf] != 0;
    }
    uint64_t *space = context->sort_space.items;
    if (count > 8) sort_along_curve(bvh, context->kernels, order, count, space, space + count, 0);

    const float *proxies = bvh->proxies.items;
    size_t width = kn_proxy_width(dims);
    for (uint32_t i = 0; i < count; i++) {
        copy_proxy(dims, space + i * width / 2, proxies + order[i] * width);
        order[i] = bvh->slots.items[order[i]];
    }
    memcpy(bvh->proxies.items, space, count * width * sizeof(float));
    memcpy(bvh->slots.items, order, count * sizeof *order);
    bvh->slots.count = count;
}

void kn_bvh_fit_leaves(kn_bvh *bvh, const kn_bvh_context *context) {
    context->kernels->bound_proxies(bvh->dims, bvh->proxies.items, bvh->slots.count, bvh->slabs.items);
    bvh->fitted_count = 0;
}

void kn_bvh_fit(kn_bvh *bvh, const kn_bvh_context *context) {
    kn_bvh_fit_leaves(bvh, context);
    bvh->fitted_count = bvh->slots.count;
    uint32_t node_count = kn_groups_of_eight(bvh->slots.count);
    for (bvh->height = 1;; bvh->height++) {
        bvh->level_start[bvh->height] = bvh->level_start[bvh->height - 1] + node_count;
        context->kernels->enclose(bvh->dims, kn_bvh_node(bvh, bvh->height - 1, 0), node_count,
                                  kn_bvh_node(bvh, bvh->height, 0));
        for (uint32_t i = node_count; i % 8; i++)
            empty_element(bvh, bvh->height, i);
        if (node_count == 1) return;
        node_count = kn_groups_of_eight(node_count);
    }
}

bool kn_bvh_stretch(kn_bvh *bvh, const kn_bvh_context *context, uint32_t leaf) {
    kn_slab bounds[3];
    context->kernels->bound_proxies(bvh->dims, kn_bvh_proxy(bvh, leaf), 1, bounds);
    const kn_slab *parent = kn_bvh_node(bvh, 1, leaf / 64);
    for (uint32_t axis = 0, lane = leaf / 8 % 8; axis < bvh->dims; axis++) {
        if (bounds[axis].min[0] > parent[axis].max[lane] || bounds[axis].max[0] < parent[axis].min[lane])
            return false;
    }
    empty_element(bvh, 0, leaf);
    for (uint32_t level = 0, element = leaf; level <= bvh->height; level++, element /= 8) {
        kn_slab *node = kn_bvh_node(bvh, level, element / 8);
        for (uint32_t axis = 0, lane = element % 8; axis < bvh->dims; axis++) {
            node[axis].min[lane] = kn_min(node[axis].min[lane], bounds[axis].min[0]);
            node[axis].max[lane] = kn_max(node[axis].max[lane], bounds[axis].max[0]);
        }
    }
    return true;
}
