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
KN_EACH_LANE(kn_u8, kn_f8_greater, (kn_f8 a, kn_f8 b), a.lane[i] > b.lane[i] ? UINT32_MAX : 0)
KN_EACH_LANE(kn_f8, kn_f8_select, (kn_u8 mask, kn_f8 yes, kn_f8 no), mask.lane[i] ? yes.lane[i] : no.lane[i])

KN_EACH_LANE(kn_f8, kn_f8_rotate, (kn_f8 a), a.lane[(i + 1) % 8])

/// Lanes must be from 0 to 2^31: beyond that, the instruction sets disagree.
KN_EACH_LANE(kn_u8, kn_f8_truncate, (kn_f8 a), (uint32_t)a.lane[i])

// For two vectors of four side by side.
KN_EACH_LANE(kn_f8, kn_f8_load_halves, (const float *low, const float *high), (i < 4 ? low : high)[i % 4])
KN_EACH_LANE(kn_f8, kn_f8_load_twice, (const float *from), from[i % 4])

/// Fills each half with its own lane 0, 1 or 2.
KN_EACH_LANE(kn_f8, kn_f8_splat_lane, (kn_f8 a, int lane), a.lane[i / 4 * 4 + lane])

KN_EACH_LANE(kn_u8, kn_u8_load, (const uint32_t *from), from[i])
KN_EACH_LANE(kn_u8, kn_u8_splat, (uint32_t value), value)
KN_EACH_LANE(kn_u8, kn_u8_and, (kn_u8 a, kn_u8 b), a.lane[i] & b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_and_not, (kn_u8 a, kn_u8 b), a.lane[i] & ~b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_or, (kn_u8 a, kn_u8 b), a.lane[i] | b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_xor, (kn_u8 a, kn_u8 b), a.lane[i] ^ b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_add, (kn_u8 a, kn_u8 b), a.lane[i] + b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_sub, (kn_u8 a, kn_u8 b), a.lane[i] - b.lane[i])
KN_EACH_LANE(kn_u8, kn_u8_shift_left, (kn_u8 a, int bits), a.lane[i] << bits)
KN_EACH_LANE(kn_u8, kn_u8_shift_right, (kn_u8 a, int bits), a.lane[i] >> bits)

KN_LANES void kn_f8_store(float *to, kn_f8 a) {
    memcpy(to, a.lane, sizeof a.lane);
}

KN_LANES void kn_u8_store(uint32_t *to, kn_u8 a) {
    memcpy(to, a.lane, sizeof a.lane);
}

/// Horizontal minimum and maximum, for bounds. They accept no NaN, and may return either sign of zero.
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

/// Reads four floats from each row, beginning at `first`, and gives them by column.
KN_LANES void kn_f8_gather4(const kn_rows *rows, size_t first, kn_f8 columns[4]) {
    for (int i = 0; i < 8; i++) {
        for (size_t column = 0; column < 4; column++)
            columns[column].lane[i] = rows->at[i][first + column];
    }
}

/// The inverse of kn_f8_gather4. Rows may repeat if their lanes are equal.
KN_LANES void kn_f8_scatter4(float *const rows[8], size_t first, const kn_f8 columns[4]) {
    for (int i = 0; i < 8; i++) {
        for (size_t column = 0; column < 4; column++)
            rows[i][first + column] = columns[column].lane[i];
    }
}

/// Bit i is the top bit of lane i.
KN_LANES uint32_t kn_u8_bits(kn_u8 mask) {
    uint32_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= mask.lane[i] >> 31 << i;
    return bits;
}

/// The number of each lane in `bits`, packed to the front.
KN_EACH_LANE(kn_u8, kn_u8_lane_numbers, (uint32_t bits), kn_lane_numbers[bits][i])

typedef struct kn_f4 {
    float lane[4];
} kn_f4;

#define KN_EACH_OF_FOUR(name, parameters, value)                                                             \
    KN_LANES kn_f4 name parameters {                                                                         \
        kn_f4 result;                                                                                        \
        for (int i = 0; i < 4; i++)                                                                          \
            result.lane[i] = (value);                                                                        \
        return result;                                                                                       \
    }

KN_EACH_OF_FOUR(kn_f4_load, (const float *from), from[i])
KN_EACH_OF_FOUR(kn_f4_add, (kn_f4 a, kn_f4 b), a.lane[i] + b.lane[i])
KN_EACH_OF_FOUR(kn_f4_sub, (kn_f4 a, kn_f4 b), a.lane[i] - b.lane[i])
KN_EACH_OF_FOUR(kn_f4_mul, (kn_f4 a, kn_f4 b), a.lane[i] * b.lane[i])
KN_EACH_OF_FOUR(kn_f4_max, (kn_f4 a, kn_f4 b), a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i])
KN_EACH_OF_FOUR(kn_f4_abs, (kn_f4 a), fabsf(a.lane[i]))

KN_LANES void kn_f4_store(float *to, kn_f4 a) {
    memcpy(to, a.lane, sizeof a.lane);
}

/// Two lanes of the variable `a`, and then two of `b`.
#define KN_F4_SHUFFLE(a, b, a0, a1, b0, b1)                                                                  \
    ((kn_f4){ { (a).lane[a0], (a).lane[a1], (b).lane[b0], (b).lane[b1] } })

#endif
