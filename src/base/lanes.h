// Helpers for kernels, on top of the SIMD layer. Include after one backend.
#ifndef KN_BASE_LANES_H
#define KN_BASE_LANES_H

#include "base/simd.h"

/// The mask of the lanes in use, when `left` items remain.
KN_LANES uint32_t kn_first_lanes(uint32_t left) {
    return left < 8 ? (1U << left) - 1 : 0xFF;
}

/// The next eight items, of `left` that remain. A short last group is copied to `padded`, and filled with its
/// first item.
KN_LANES const uint32_t *kn_whole_group(const uint32_t *items, uint32_t left, uint32_t padded[8]) {
    if (left >= 8) return items;
    for (uint32_t i = 0; i < 8; i++)
        padded[i] = items[i < left ? i : 0];
    return padded;
}

/// Eight rows of a table that is `width` floats wide.
KN_LANES kn_rows kn_rows_of(const float *table, size_t width, const uint32_t indices[8]) {
    kn_rows rows;
    for (int i = 0; i < 8; i++)
        rows.at[i] = table + indices[i] * width;
    return rows;
}

/// kn_rows_of for a table of structs.
#define KN_ROWS_OF(table, indices)                                                                           \
    kn_rows_of((const float *)(table), sizeof *(table) / sizeof(float), indices)

/// `width` is a multiple of four.
KN_LANES void kn_gather(kn_rows rows, size_t width, kn_f8 *columns) {
    for (size_t first = 0; first < width; first += 4)
        kn_f8_gather4(&rows, first, columns + first);
}

KN_LANES uint32_t kn_nonzero_lanes(kn_u8 a) {
    return kn_u8_bits(kn_u8_or(a, kn_u8_sub(kn_u8_splat(0), a)));
}

/// Appends `base` plus the index of each set bit of `lanes`, and returns the new count. Always writes eight
/// values, to avoid a branch.
KN_LANES size_t kn_append_lanes(uint32_t *list, size_t count, uint32_t lanes, uint32_t base) {
    kn_u8_store(list + count, kn_u8_add(kn_u8_lane_numbers(lanes), kn_u8_splat(base)));
    return count + kn_lane_counts[lanes];
}

#endif
