// The broad phase's kernels; kernels.h says what each does. Include it after one backend of the SIMD layer.
#include "base/sort.h"
#include "collision/kernels.h"

#define KN_BROAD_KERNELS                                                                                     \
    .curve_keys = curve_keys, .gather_leaves = gather_leaves, .enclose = enclose,                            \
    .pair_siblings = pair_siblings, .open = open_pairs

// Twice the centres of the next eight slots. A short last group repeats its first.
KN_LANES void gather_centers(const kn_bounds2 *front, const kn_bounds2 *top, const uint32_t *slots,
                             uint32_t left, kn_f8 center[3]) {
    uint32_t padded[8];
    if (left < 8) {
        for (uint32_t i = 0; i < 8; i++)
            padded[i] = slots[i < left ? i : 0];
        slots = padded;
    }
    kn_f8 sides[4];
    kn_f8_gather4((const float *)front, 4, slots, sides);
    center[0] = kn_f8_add(sides[0], sides[2]);
    center[1] = kn_f8_add(sides[1], sides[3]);
    center[2] = kn_f8_splat(0);
    if (!top) return;
    kn_f8_gather4((const float *)top, 4, slots, sides);
    center[2] = kn_f8_add(sides[1], sides[3]);
}

KN_LANES kn_u8 mask_of_bit(kn_u8 value, int bit) {
    return kn_u8_sub(kn_u8_splat(0), kn_u8_and(kn_u8_shift_right(value, bit), kn_u8_splat(1)));
}

// From the top bit down: note which quadrant the cell is in, then turn the cell into that quadrant's frame.
KN_LANES kn_u8 hilbert_index(kn_u8 x, kn_u8 y, int bits) {
    kn_u8 index = kn_u8_splat(0);
    for (int bit = bits - 1; bit >= 0; bit--) {
        kn_u8 is_right = mask_of_bit(x, bit), is_far = mask_of_bit(y, bit);
        kn_u8 quadrant = kn_u8_xor(kn_u8_and(is_right, kn_u8_splat(3)), kn_u8_and(is_far, kn_u8_splat(1)));
        index = kn_u8_or(kn_u8_shift_left(index, 2), quadrant);

        // The near quadrants swap their axes, and the right one of them also reverses both.
        kn_u8 change = kn_u8_xor(kn_u8_xor(x, y), is_right);
        change = kn_u8_xor(change, kn_u8_and(change, is_far));
        x = kn_u8_xor(x, change);
        y = kn_u8_xor(y, change);
    }
    return index;
}

KN_LANES kn_u8 z_order_index(const kn_u8 cell[3], int bits) {
    kn_u8 index = kn_u8_splat(0);
    for (int bit = bits - 1; bit >= 0; bit--) {
        for (int axis = 0; axis < 3; axis++)
            index = kn_u8_sub(kn_u8_shift_left(index, 1), mask_of_bit(cell[axis], bit));
    }
    return index;
}

KN_KERNEL bool curve_keys(const kn_bounds2 *front, const kn_bounds2 *top, const uint32_t *slots,
                          uint32_t count, int bits, uint64_t *items) {
    kn_f8 center[3], min[3], max[3];
    for (int axis = 0; axis < 3; axis++)
        min[axis] = kn_f8_splat(INFINITY), max[axis] = kn_f8_splat(-INFINITY);
    for (uint32_t i = 0; i < count; i += 8) {
        gather_centers(front, top, slots + i, count - i, center);
        for (int axis = 0; axis < 3; axis++)
            min[axis] = kn_f8_min(min[axis], center[axis]), max[axis] = kn_f8_max(max[axis], center[axis]);
    }
    float side = 0;
    for (int axis = 0; axis < 3; axis++) {
        side = kn_max(side, kn_f8_highest(max[axis]) - kn_f8_lowest(min[axis]));
        min[axis] = kn_f8_splat(kn_f8_lowest(min[axis]));
    }
    if (!(side > 1e-30f)) return false;

    if (top) bits = 2 * bits / 3;
    kn_f8 cells_per_unit = kn_f8_splat(((float)(1 << bits) - 0.5f) / side);
    for (uint32_t i = 0; i < count; i += 8) {
        kn_u8 cell[3];
        uint32_t keys[8];
        gather_centers(front, top, slots + i, count - i, center);
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = kn_f8_truncate(kn_f8_mul(kn_f8_sub(center[axis], min[axis]), cells_per_unit));
        kn_u8_store(keys, top ? z_order_index(cell, bits) : hilbert_index(cell[0], cell[1], bits));
        for (uint32_t lane = 0; lane < 8 && i + lane < count; lane++) {
            items[i + lane] = (uint64_t)keys[lane] << KN_SORT_PAYLOAD_BITS | slots[i + lane];
        }
    }
    return true;
}

KN_KERNEL void gather_leaves(const kn_bounds2 *bounds, const uint32_t *slots, uint32_t count,
                             kn_bvh_node *nodes) {
    for (size_t i = 0; i < count; i++) {
        kn_f8 sides[4];
        kn_f8_gather4((const float *)bounds, 4, slots + 8 * i, sides);
        kn_f8_store(nodes[i].min_x, sides[0]);
        kn_f8_store(nodes[i].min_y, sides[1]);
        kn_f8_store(nodes[i].max_x, sides[2]);
        kn_f8_store(nodes[i].max_y, sides[3]);
    }
}

KN_KERNEL void enclose(const kn_bvh_node *nodes, uint32_t count, kn_bvh_node *parents) {
    for (uint32_t i = 0; i < count; i++) {
        kn_bvh_node *parent = &parents[i / 8];
        parent->min_x[i % 8] = kn_f8_lowest(kn_f8_load(nodes[i].min_x));
        parent->min_y[i % 8] = kn_f8_lowest(kn_f8_load(nodes[i].min_y));
        parent->max_x[i % 8] = kn_f8_highest(kn_f8_load(nodes[i].max_x));
        parent->max_y[i % 8] = kn_f8_highest(kn_f8_load(nodes[i].max_y));
    }
}

// The lanes of `node` that overlap one lane of `other`.
KN_LANES uint32_t overlapping_in_view(const kn_bvh_node *node, const kn_bvh_node *other, uint32_t lane) {
    kn_u8 in_x = kn_u8_and(kn_f8_less(kn_f8_load(node->min_x), kn_f8_splat(other->max_x[lane])),
                           kn_f8_less(kn_f8_splat(other->min_x[lane]), kn_f8_load(node->max_x)));
    kn_u8 in_y = kn_u8_and(kn_f8_less(kn_f8_load(node->min_y), kn_f8_splat(other->max_y[lane])),
                           kn_f8_less(kn_f8_splat(other->min_y[lane]), kn_f8_load(node->max_y)));
    return kn_u8_bits(kn_u8_and(in_x, in_y));
}

KN_LANES uint32_t overlapping_lanes(kn_node_views nodes, uint32_t node, kn_node_views others,
                                    uint32_t element) {
    uint32_t lanes = overlapping_in_view(&nodes.front[node], &others.front[element / 8], element % 8);
    return nodes.top ? lanes & overlapping_in_view(&nodes.top[node], &others.top[element / 8], element % 8)
                     : lanes;
}

// Pairs `element` with those lanes of `node`, with no branch. Returns the new count.
KN_LANES uint32_t append_pairs(kn_candidates *out, uint32_t count, uint32_t element, uint32_t node,
                               uint32_t lanes) {
    kn_u8_store(out->first + count, kn_u8_splat(element));
    kn_u8_store_lane_numbers(out->second + count, lanes, node * 8);
    return count + kn_lane_counts[lanes];
}

KN_KERNEL void pair_siblings(kn_node_views nodes, uint32_t begin, uint32_t end, kn_candidates *out) {
    uint32_t count = 0;
    for (uint32_t node = begin; node < end; node++) {
        for (uint32_t lane = 0; lane < 7; lane++) {
            uint32_t later_lanes = overlapping_lanes(nodes, node, nodes, node * 8 + lane) & 0xFEU << lane;
            count = append_pairs(out, count, node * 8 + lane, node, later_lanes);
        }
    }
    out->count = count;
}

KN_KERNEL void open_pairs(kn_node_views children, kn_node_views others, const uint32_t *first,
                          const uint32_t *second, uint32_t count, kn_candidates *out) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t opened = first[i], other = second[i];
        found = append_pairs(out, found, other, opened, overlapping_lanes(children, opened, others, other));
    }
    out->count = found;
}
