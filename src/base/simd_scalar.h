// The SIMD layer in plain C, which also defines what each operation means.
#ifndef KN_BASE_SIMD_SCALAR_H
#define KN_BASE_SIMD_SCALAR_H

#include "base/simd.h"

#include <math.h>
#include <string.h>

#define KN_LANES static inline
#define KN_KERNEL static

typedef struct kn_f8 {
    float lane[8];
} kn_f8;

typedef struct kn_u8 {
    uint32_t lane[8];
} kn_u8;

#define KN_EACH_LANE(type, name, parameters, value)                                                          \
    KN_LANES type name parameters {                                                                          \
        type result;                                                                                         \
        for (int i = 0; i < 8; i++)                                                                          \
            result.lane[i] = (value);                                                                        \
        return result;                                                                                       \
    }

KN_EACH_LANE(kn_f8, kn_f8_load, (const float *from), from[i])
KN_EACH_LANE(kn_f8, kn_f8_splat, (float value), value)
KN_EACH_LANE(kn_f8, kn_f8_add, (kn_f8 a, kn_f8 b), a.lane[i] + b.lane[i])
KN_EACH_LANE(kn_f8, kn_f8_sub, (kn_f8 a, kn_f8 b), a.lane[i] - b.lane[i])
KN_EACH_LANE(kn_f8, kn_f8_mul, (kn_f8 a, kn_f8 b), a.lane[i] * b.lane[i])
KN_EACH_LANE(kn_f8, kn_f8_div, (kn_f8 a, kn_f8 b), a.lane[i] / b.lane[i])
KN_EACH_LANE(kn_f8, kn_f8_min, (kn_f8 a, kn_f8 b), a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i])
KN_EACH_LANE(kn_f8, kn_f8_max, (kn_f8 a, kn_f8 b), a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i])
KN_EACH_LANE(kn_f8, kn_f8_sqrt, (kn_f8 a), sqrtf(a.lane[i]))
KN_EACH_LANE(kn_f8, kn_f8_abs, (kn_f8 a), fabsf(a.lane[i]))
KN_EACH_LANE(kn_u8, kn_f8_less, (kn_f8 a, kn_f8 b), a.lane[i] < b.lane[i] ? UINT32_MAX : 0)
KN_EACH_LANE(kn_f8, kn_f8_select, (kn_u8 mask, kn_f8 yes, kn_f8 no), mask.lane[i] ? yes.lane[i] : no.lane[i])

/// Lanes must lie from 0 to 2^31.
KN_EACH_LANE(kn_u8, kn_f8_truncate, (kn_f8 a), (uint32_t)a.lane[i])

KN_EACH_LANE(kn_u8, kn_u8_splat, (uint32_t value), value)
KN_EACH_LANE(kn_u8, kn_u8_and, (kn_u8 a, kn_u8 b), a.lane[i] & b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_or, (kn_u8 a, kn_u8 b), a.lane[i] | b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_xor, (kn_u8 a, kn_u8 b), a.lane[i] ^ b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_sub, (kn_u8 a, kn_u8 b), a.lane[i] - b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_shift_left, (kn_u8 a, int bits), a.lane[i] << bits)
KN_EACH_LANE(kn_u8, kn_u8_shift_right, (kn_u8 a, int bits), a.lane[i] >> bits)

KN_LANES void kn_f8_store(float *to, kn_f8 a) {
    memcpy(to, a.lane, sizeof a.lane);
}

KN_LANES void kn_u8_store(uint32_t *to, kn_u8 a) {
    memcpy(to, a.lane, sizeof a.lane);
}

KN_LANES float kn_f8_lowest(kn_f8 a) {
    float lowest = a.lane[0];
    for (int i = 1; i < 8; i++)
        lowest = a.lane[i] < lowest ? a.lane[i] : lowest;
    return lowest;
}

KN_LANES float kn_f8_highest(kn_f8 a) {
    float highest = a.lane[0];
    for (int i = 1; i < 8; i++)
        highest = a.lane[i] > highest ? a.lane[i] : highest;
    return highest;
}

/// Reads four floats from each of eight rows of a table, `stride` floats a row, and gives them by column.
KN_LANES void kn_f8_gather4(const float *table, size_t stride, const uint32_t *rows, kn_f8 columns[4]) {
    for (int i = 0; i < 8; i++) {
        for (size_t column = 0; column < 4; column++)
            columns[column].lane[i] = table[rows[i] * stride + column];
    }
}

/// Bit i is set if lane i of the mask is.
KN_LANES uint32_t kn_u8_bits(kn_u8 mask) {
    uint32_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= (mask.lane[i] & 1) << i;
    return bits;
}

/// Writes `base` plus the number of each lane in `bits`, packed to the front. It always writes eight values,
/// which is what spares the caller a branch.
KN_LANES void kn_u8_store_lane_numbers(uint32_t *to, uint32_t bits, uint32_t base) {
    for (int i = 0; i < 8; i++)
        to[i] = base + kn_lane_numbers[bits][i];
}

#endif
