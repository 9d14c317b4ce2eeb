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
    return KN_RESERVE(allocator, bvh->slots, kn_groups_of_eight(count) * (size_t)8) &&
           KN_RESERVE(allocator, bvh->nodes[KN_VIEW_FRONT], node_count) &&
           (!bvh->is_3d || KN_RESERVE(allocator, bvh->nodes[KN_VIEW_TOP], node_count)) &&
           KN_RESERVE(allocator, context->sort_space, 2 * (size_t)count) &&
           KN_RESERVE(allocator, context->batches, 2 * height + 1);
}

void kn_bvh_release(kn_bvh *bvh, const kn_allocator *allocator) {
    KN_RELEASE(allocator, bvh->slots);
    KN_RELEASE(allocator, bvh->nodes[KN_VIEW_FRONT]);
    KN_RELEASE(allocator, bvh->nodes[KN_VIEW_TOP]);
}

uint32_t kn_bvh_add(kn_bvh *bvh, uint32_t slot) {
    KN_PUSH(bvh->slots, slot);
    bvh->live_count++;
    return bvh->slots.count - 1;
}

static void empty_lane(kn_bvh_node *nodes, uint32_t index) {
    kn_bvh_node *node = &nodes[index / 8];
    node->min_x[index % 8] = node->min_y[index % 8] = INFINITY;
    node->max_x[index % 8] = node->max_y[index % 8] = -INFINITY;
}

void kn_bvh_remove(kn_bvh *bvh, uint32_t index) {
    bvh->slots.items[index] = 0;
    if (index < bvh->fitted_count) empty_lane(bvh->nodes[KN_VIEW_FRONT].items, index);
    if (--bvh->live_count == 0) kn_bvh_clear(bvh);
}

void kn_bvh_clear(kn_bvh *bvh) {
    bvh->slots.count = bvh->live_count = bvh->fitted_count = 0;
}

// Keys are coarse, so that the sort is short. A cell that is still crowded, in a cluster or because one far
// collider stretched the grid, is sorted again on a grid of its own.
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_REFINEMENTS deep.
static void sort_along_curve(const kn_bvh_context *context, const kn_bounds2 *top, uint32_t *slots,
                             uint32_t count, uint64_t *items, uint64_t *scratch, int refinements) {
    int bits = count < 128 ? 4 : count < 2048 ? 8 : 11;
    if (!context->kernels->curve_keys(context->bounds[KN_VIEW_FRONT].items, top, slots, count, bits, items))
        return;
    kn_sort(items, scratch, count);
    for (uint32_t i = 0; i < count; i++)
        slots[i] = items[i] & KN_SORT_PAYLOAD_MASK;
    if (refinements == MAX_REFINEMENTS) return;

    for (uint32_t begin = 0; begin + CROWDED_CELL < count;) {
        uint64_t last_of_cell = items[begin] | KN_SORT_PAYLOAD_MASK;
        uint32_t end = begin + 1;
        if (items[begin + CROWDED_CELL] <= last_of_cell) {
            while (end < count && items[end] <= last_of_cell)
                end++;
            sort_along_curve(context, top, slots + begin, end - begin, items + begin, scratch,
                             refinements + 1);
        }
        begin = end;
    }
}

void kn_bvh_sort(kn_bvh *bvh, kn_bvh_context *context) {
    uint32_t *slots = bvh->slots.items, count = bvh->live_count;
    if (count < bvh->slots.count) {
        for (uint32_t from = 0, to = 0; to < count; from++) {
            slots[to] = slots[from];
            to += slots[to] != 0;
        }
        bvh->slots.count = count;
    }
    const kn_bounds2 *top = bvh->is_3d ? context->bounds[KN_VIEW_TOP].items : NULL;
    if (count > 8)
        sort_along_curve(context, top, slots, count, context->sort_space.items,
                         context->sort_space.items + count, 0);
}

static void fit_view(kn_bvh *bvh, const kn_bvh_context *context, int view) {
    uint32_t node_count = kn_groups_of_eight(bvh->slots.count);
    context->kernels->gather_leaves(context->bounds[view].items, bvh->slots.items, node_count,
                                    bvh->nodes[view].items);
    for (bvh->height = 1;; bvh->height++) {
        bvh->level_start[bvh->height] = bvh->level_start[bvh->height - 1] + node_count;
        kn_bvh_node *parents = kn_bvh_level(bvh, view, bvh->height);
        context->kernels->enclose(kn_bvh_level(bvh, view, bvh->height - 1), node_count, parents);
        for (uint32_t i = node_count; i % 8; i++)
            empty_lane(parents, i);
        if (node_count == 1) return;
        node_count = kn_groups_of_eight(node_count);
    }
}

void kn_bvh_fit(kn_bvh *bvh, const kn_bvh_context *context) {
    for (uint32_t i = bvh->slots.count; i % 8; i++)
        bvh->slots.items[i] = 0;
    bvh->fitted_count = bvh->slots.count;
    for (int view = 0; view <= bvh->is_3d; view++)
        fit_view(bvh, context, view);
}

bool kn_bvh_stretch(kn_bvh *bvh, const kn_bvh_context *context, uint32_t index) {
    uint32_t slot = bvh->slots.items[index];
    for (int view = 0; view <= bvh->is_3d; view++) {
        kn_bounds2 bounds = context->bounds[view].items[slot];
        const kn_bvh_node *node = &kn_bvh_level(bvh, view, 1)[index / 64];
        uint32_t lane = index / 8 % 8;
        if (bounds.min.x > node->max_x[lane] || bounds.max.x < node->min_x[lane] ||
            bounds.min.y > node->max_y[lane] || bounds.max.y < node->min_y[lane])
            return false;
    }
    for (int view = 0; view <= bvh->is_3d; view++) {
        kn_bounds2 bounds = context->bounds[view].items[slot];
        empty_lane(bvh->nodes[view].items, index);
        for (uint32_t level = 0, element = index; level <= bvh->height; level++, element /= 8) {
            kn_bvh_node *node = &kn_bvh_level(bvh, view, level)[element / 8];
            uint32_t lane = element % 8;
            node->min_x[lane] = kn_min(node->min_x[lane], bounds.min.x);
            node->min_y[lane] = kn_min(node->min_y[lane], bounds.min.y);
            node->max_x[lane] = kn_max(node->max_x[lane], bounds.max.x);
            node->max_y[lane] = kn_max(node->max_y[lane], bounds.max.y);
        }
    }
    return true;
}
