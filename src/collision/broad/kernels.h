// The broad phase's kernels. Each is compiled for 2D and for 3D, so that its loops over the axes unroll.
#include "base/sort.h"
#include "collision/lanes.h"

// Keys

KN_LANES void gather_centers(uint32_t dims, const float *proxies, const uint32_t *leaves, uint32_t left,
                             kn_f8 center[4]) {
    uint32_t padded[8];
    kn_rows rows = kn_rows_of(proxies, kn_proxy_width(dims), kn_whole_group(leaves, left, padded));
    kn_f8_gather4(&rows, 0, center);
}

KN_LANES kn_u8 mask_of_bit(kn_u8 value, int bit) {
    return kn_u8_sub(kn_u8_splat(0), kn_u8_and(kn_u8_shift_right(value, bit), kn_u8_splat(1)));
}

// Skilling's method. From the top bit down, the cell's bits are the next digit of a Gray code, and rotate the
// cell into the frame of the part of the curve that contains it.
KN_LANES kn_u8 hilbert_index(uint32_t dims, kn_u8 cell[3], int bits) {
    kn_u8 index = kn_u8_splat(0), parity = index;
    for (int bit = bits - 1; bit >= 0; bit--) {
        kn_u8 is_far[3];
        for (uint32_t axis = 0; axis < dims; axis++) {
            is_far[axis] = mask_of_bit(cell[axis], bit);
            parity = kn_u8_xor(parity, is_far[axis]);
            index = kn_u8_sub(kn_u8_shift_left(index, 1), parity);
        }
        cell[0] = kn_u8_xor(cell[0], is_far[0]);
        for (uint32_t axis = 1; axis < dims; axis++) {
            kn_u8 swap = kn_u8_and_not(kn_u8_xor(cell[0], cell[axis]), is_far[axis]);
            cell[0] = kn_u8_xor(cell[0], kn_u8_or(swap, is_far[axis]));
            cell[axis] = kn_u8_xor(cell[axis], swap);
        }
    }
    return index;
}

KN_LANES bool curve_keys_in(uint32_t dims, const float *proxies, const uint32_t *leaves, uint32_t count,
                            int bits, uint64_t *items) {
    kn_f8 center[4], min[3], max[3];
    for (uint32_t axis = 0; axis < dims; axis++)
        min[axis] = kn_f8_splat(INFINITY), max[axis] = kn_f8_splat(-INFINITY);
    for (uint32_t i = 0; i < count; i += 8) {
        gather_centers(dims, proxies, leaves + i, count - i, center);
        for (uint32_t axis = 0; axis < dims; axis++)
            min[axis] = kn_f8_min(min[axis], center[axis]), max[axis] = kn_f8_max(max[axis], center[axis]);
    }
    float side = 0;
    for (uint32_t axis = 0; axis < dims; axis++) {
        side = kn_max(side, kn_f8_highest(max[axis]) - kn_f8_lowest(min[axis]));
        min[axis] = kn_f8_splat(kn_f8_lowest(min[axis]));
    }
    if (!(side > 1e-30f)) return false;

    kn_f8 cells_per_unit = kn_f8_splat(((float)(1 << bits) - 0.5f) / side);
    for (uint32_t i = 0; i < count; i += 8) {
        kn_u8 cell[3];
        uint32_t keys[8];
        gather_centers(dims, proxies, leaves + i, count - i, center);
        for (uint32_t axis = 0; axis < dims; axis++)
            cell[axis] = kn_f8_truncate(kn_f8_mul(kn_f8_sub(center[axis], min[axis]), cells_per_unit));
        kn_u8_store(keys, hilbert_index(dims, cell, bits));
        for (uint32_t lane = 0; lane < 8 && i + lane < count; lane++)
            items[i + lane] = (uint64_t)keys[lane] << KN_SORT_PAYLOAD_BITS | leaves[i + lane];
    }
    return true;
}

KN_KERNEL bool curve_keys(uint32_t dims, const float *proxies, const uint32_t *leaves, uint32_t count,
                          int bits, uint64_t *items) {
    return dims == 2 ? curve_keys_in(2, proxies, leaves, count, bits, items)
                     : curve_keys_in(3, proxies, leaves, count, bits, items);
}

// Bounds

// The bounds have a margin, since a point or a ray within one tolerance counts as on the boundary.
KN_LANES void bound_group(uint32_t dims, const kn_rows *rows, kn_slab *node) {
    kn_f8 f[16];
    kn_gather(*rows, kn_proxy_width(dims), f);
    size_t radius = kn_radius_index(dims);
    kn_f8 margin = kn_f8_add(at_least_zero(f[radius]), kn_f8_mul(f[radius + 1], kn_f8_splat(3)));
    for (uint32_t axis = 0; axis < dims; axis++) {
        kn_f8 extent = margin;
        for (uint32_t i = 1; i <= dims; i++)
            extent = kn_f8_add(extent, kn_f8_abs(f[i * dims + axis]));
        kn_f8_store(node[axis].min, kn_f8_sub(f[axis], extent));
        kn_f8_store(node[axis].max, kn_f8_add(f[axis], extent));
    }
}

KN_LANES void bound_proxies_in(uint32_t dims, const float *proxies, uint32_t count, kn_slab *nodes) {
    static const uint32_t in_order[8] = { 0, 1, 2, 3, 4, 5, 6, 7 };
    size_t width = kn_proxy_width(dims);
    for (; count >= 8; count -= 8, proxies += 8 * width, nodes += dims) {
        kn_rows rows = kn_rows_of(proxies, width, in_order);
        for (size_t line = 0; line < 8 * width; line += 16)
            kn_prefetch_later(proxies + line);
        kn_prefetch_later(nodes), kn_prefetch_later(nodes + 1);
        bound_group(dims, &rows, nodes);
    }
    if (!count) return;
    kn_rows rows;
    for (uint32_t i = 0; i < 8; i++)
        rows.at[i] = i < count ? proxies + i * width : kn_no_proxy(dims);
    bound_group(dims, &rows, nodes);
}

KN_KERNEL void bound_proxies(uint32_t dims, const float *proxies, uint32_t count, kn_slab *nodes) {
    dims == 2 ? bound_proxies_in(2, proxies, count, nodes) : bound_proxies_in(3, proxies, count, nodes);
}

KN_KERNEL void enclose(uint32_t dims, const kn_slab *nodes, uint32_t count, kn_slab *parents) {
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < dims; axis++) {
            kn_slab *parent = &parents[i / 8 * dims + axis];
            parent->min[i % 8] = kn_f8_lowest(kn_f8_load(nodes[i * dims + axis].min));
            parent->max[i % 8] = kn_f8_highest(kn_f8_load(nodes[i * dims + axis].max));
        }
    }
}

// Pairs

// The node is taken as plain floats, which compilers address with fewer instructions than slabs.
KN_LANES uint32_t overlapping_lanes(uint32_t dims, const kn_slab *node, const kn_f8 min[3],
                                    const kn_f8 max[3]) {
    const float *bounds = (const float *)node;
    kn_u8 overlaps = kn_u8_splat(UINT32_MAX);
    for (size_t axis = 0; axis < dims; axis++) {
        overlaps = kn_u8_and(overlaps, kn_f8_greater(max[axis], kn_f8_load(bounds + 16 * axis)));
        overlaps = kn_u8_and(overlaps, kn_f8_less(min[axis], kn_f8_load(bounds + 16 * axis + 8)));
    }
    return kn_u8_bits(overlaps);
}

// Each lane is tested against the lanes 1 to 4 after it. The fourth rotation would find each pair twice, so
// half is masked.
KN_LANES void pair_siblings_in(uint32_t dims, const kn_slab *nodes, uint32_t begin, uint32_t end,
                               kn_candidates *out) {
    size_t count = 0;
    for (uint32_t index = begin; index < end; index++) {
        const kn_slab *node = nodes + (size_t)index * dims;
        kn_u8 base = kn_u8_splat(index * 8);
        kn_f8 min[3], max[3];
        for (uint32_t axis = 0; axis < dims; axis++)
            min[axis] = kn_f8_load(node[axis].min), max[axis] = kn_f8_load(node[axis].max);
        for (uint32_t turn = 1; turn <= 4; turn++) {
            for (uint32_t axis = 0; axis < dims; axis++)
                min[axis] = kn_f8_rotate(min[axis]), max[axis] = kn_f8_rotate(max[axis]);
            uint32_t lanes = overlapping_lanes(dims, node, min, max) & (turn < 4 ? 0xFF : 0x0F);
            kn_u8 numbers = kn_u8_lane_numbers(lanes);
            kn_u8_store(out->first + count, kn_u8_or(base, numbers));
            kn_u8_store(out->second + count,
                        kn_u8_or(base, kn_u8_and(kn_u8_add(numbers, kn_u8_splat(turn)), kn_u8_splat(7))));
            count += kn_lane_counts[lanes];
        }
    }
    out->count = (uint32_t)count;
}

KN_KERNEL void pair_siblings(uint32_t dims, const kn_slab *nodes, uint32_t begin, uint32_t end,
                             kn_candidates *out) {
    dims == 2 ? pair_siblings_in(2, nodes, begin, end, out) : pair_siblings_in(3, nodes, begin, end, out);
}

KN_LANES uint32_t children_overlapping(uint32_t dims, const kn_slab *children, size_t parent,
                                       const kn_slab *others, size_t other) {
    // Lane other % 8 of node other / 8, in the fewest instructions.
    const float *bounds = (const float *)others + (other + (other & ~(size_t)7) * (2 * dims - 1));
    kn_f8 min[3], max[3];
    for (size_t axis = 0; axis < dims; axis++)
        min[axis] = kn_f8_splat(bounds[16 * axis]), max[axis] = kn_f8_splat(bounds[16 * axis + 8]);
    return overlapping_lanes(dims, children + parent * dims, min, max);
}

// Pairs `element` with those lanes of `node`, with no branch. Returns the new count.
KN_LANES size_t append_pairs(kn_candidates *out, size_t count, uint32_t element, uint32_t node,
                             uint32_t lanes) {
    kn_u8_store(out->first + count, kn_u8_splat(element));
    return kn_append_lanes(out->second, count, lanes, node * 8);
}

KN_LANES void open_pairs_in(uint32_t dims, const kn_slab *children, const kn_slab *others,
                            const uint32_t *first, const uint32_t *second, uint32_t count,
                            kn_candidates *out) {
    size_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t opened = first[i], other = second[i];
        found = append_pairs(out, found, other, opened,
                             children_overlapping(dims, children, opened, others, other));
    }
    out->count = (uint32_t)found;
}

KN_KERNEL void open_pairs(uint32_t dims, const kn_slab *children, const kn_slab *others,
                          const uint32_t *first, const uint32_t *second, uint32_t count, kn_candidates *out) {
    dims == 2 ? open_pairs_in(2, children, others, first, second, count, out)
              : open_pairs_in(3, children, others, first, second, count, out);
}

KN_LANES void open_either_in(uint32_t dims, const kn_slab *children, const kn_slab *parents,
                             const uint32_t *first, const uint32_t *second, uint32_t count,
                             kn_candidates *out) {
    size_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = first[i], b = second[i];
        uint32_t in_a = children_overlapping(dims, children, a, parents, b),
                 in_b = children_overlapping(dims, children, b, parents, a);
        uint32_t swap = 0U - (kn_lane_counts[in_b] < kn_lane_counts[in_a]), change = (a ^ b) & swap;
        found = append_pairs(out, found, b ^ change, a ^ change, in_a ^ ((in_a ^ in_b) & swap));
    }
    out->count = (uint32_t)found;
}

KN_KERNEL void open_either(uint32_t dims, const kn_slab *children, const kn_slab *parents,
                           const uint32_t *first, const uint32_t *second, uint32_t count,
                           kn_candidates *out) {
    dims == 2 ? open_either_in(2, children, parents, first, second, count, out)
              : open_either_in(3, children, parents, first, second, count, out);
}
