// The SIMD layer on an instruction set of four lanes: two registers a value.
#ifndef KN_BASE_SIMD_HALVES_H
#define KN_BASE_SIMD_HALVES_H

#include "base/cpu.h"
#include "base/simd.h"

#if KN_HAS_SSE2
#include "base/simd_four_sse2.h"
#elif KN_HAS_NEON
#include "base/simd_four_neon.h"
#elif KN_HAS_WASM
#include "base/simd_four_wasm.h"
#endif

#define KN_LANES KN_ALWAYS_INLINE
#define KN_KERNEL static

typedef struct kn_f8 {
    kn_f4 half[2];
} kn_f8;

typedef struct kn_u8 {
    kn_u4 half[2];
} kn_u8;

#define KN_EACH_HALF(type, name, parameters, value)                                                          \
    KN_LANES type name parameters {                                                                          \
        type result;                                                                                         \
        size_t i = 0;                                                                                        \
        result.half[i] = (value);                                                                            \
        i = 1;                                                                                               \
        result.half[i] = (value);                                                                            \
        return result;                                                                                       \
    }

KN_EACH_HALF(kn_f8, kn_f8_load, (const float *from), kn_f4_load(from + 4 * i))
KN_EACH_HALF(kn_f8, kn_f8_splat, (float value), kn_f4_splat(value))
KN_EACH_HALF(kn_f8, kn_f8_add, (kn_f8 a, kn_f8 b), kn_f4_add(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_sub, (kn_f8 a, kn_f8 b), kn_f4_sub(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_mul, (kn_f8 a, kn_f8 b), kn_f4_mul(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_div, (kn_f8 a, kn_f8 b), kn_f4_div(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_min, (kn_f8 a, kn_f8 b), kn_f4_min(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_max, (kn_f8 a, kn_f8 b), kn_f4_max(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_sqrt, (kn_f8 a), kn_f4_sqrt(a.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_abs, (kn_f8 a), kn_f4_abs(a.half[i]))
KN_EACH_HALF(kn_u8, kn_f8_less, (kn_f8 a, kn_f8 b), kn_f4_less(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_f8_greater, (kn_f8 a, kn_f8 b), kn_f4_less(b.half[i], a.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_select, (kn_u8 mask, kn_f8 yes, kn_f8 no),
             kn_f4_select(mask.half[i], yes.half[i], no.half[i]))
KN_EACH_HALF(kn_u8, kn_f8_truncate, (kn_f8 a), kn_f4_truncate(a.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_load_halves, (const float *low, const float *high), kn_f4_load(i ? high : low))
KN_EACH_HALF(kn_f8, kn_f8_load_twice, (const float *from), kn_f4_load(from))
KN_EACH_HALF(kn_f8, kn_f8_splat_lane, (kn_f8 a, int lane),
             lane == 0   ? KN_F4_SHUFFLE(a.half[i], a.half[i], 0, 0, 0, 0)
             : lane == 1 ? KN_F4_SHUFFLE(a.half[i], a.half[i], 1, 1, 1, 1)
                         : KN_F4_SHUFFLE(a.half[i], a.half[i], 2, 2, 2, 2))
KN_EACH_HALF(kn_f8, kn_f8_rotate, (kn_f8 a), kn_f4_slide(a.half[i], a.half[1 - i]))
KN_EACH_HALF(kn_u8, kn_u8_load, (const uint32_t *from), kn_u4_load(from + 4 * i))
KN_EACH_HALF(kn_u8, kn_u8_splat, (uint32_t value), kn_u4_splat(value))
KN_EACH_HALF(kn_u8, kn_u8_and, (kn_u8 a, kn_u8 b), kn_u4_and(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_and_not, (kn_u8 a, kn_u8 b), kn_u4_and_not(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_or, (kn_u8 a, kn_u8 b), kn_u4_or(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_xor, (kn_u8 a, kn_u8 b), kn_u4_xor(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_add, (kn_u8 a, kn_u8 b), kn_u4_add(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_sub, (kn_u8 a, kn_u8 b), kn_u4_sub(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_shift_left, (kn_u8 a, int bits), kn_u4_shift_left(a.half[i], bits))
KN_EACH_HALF(kn_u8, kn_u8_shift_right, (kn_u8 a, int bits), kn_u4_shift_right(a.half[i], bits))

KN_LANES void kn_f8_store(float *to, kn_f8 a) {
    kn_f4_store(to, a.half[0]);
    kn_f4_store(to + 4, a.half[1]);
}

KN_LANES void kn_u8_store(uint32_t *to, kn_u8 a) {
    kn_u4_store(to, a.half[0]);
    kn_u4_store(to + 4, a.half[1]);
}

KN_LANES float kn_f8_lowest(kn_f8 a) {
    kn_f4 four = kn_f4_min(a.half[0], a.half[1]);
    kn_f4 two = kn_f4_min(four, KN_F4_SHUFFLE(four, four, 2, 3, 2, 3));
    return kn_f4_first(kn_f4_min(two, KN_F4_SHUFFLE(two, two, 1, 1, 1, 1)));
}

KN_LANES float kn_f8_highest(kn_f8 a) {
    kn_f4 four = kn_f4_max(a.half[0], a.half[1]);
    kn_f4 two = kn_f4_max(four, KN_F4_SHUFFLE(four, four, 2, 3, 2, 3));
    return kn_f4_first(kn_f4_max(two, KN_F4_SHUFFLE(two, two, 1, 1, 1, 1)));
}

KN_LANES void kn_f8_gather4(const kn_rows *rows, size_t first, kn_f8 columns[4]) {
    for (size_t i = 0; i < 2; i++) {
        const float *const *from = rows->at + 4 * i;
        kn_f4 square[4] = { kn_f4_load(from[0] + first), kn_f4_load(from[1] + first),
                            kn_f4_load(from[2] + first), kn_f4_load(from[3] + first) };
        kn_f4_transpose(square);
        columns[0].half[i] = square[0], columns[1].half[i] = square[1];
        columns[2].half[i] = square[2], columns[3].half[i] = square[3];
    }
}

KN_LANES void kn_f8_scatter4(float *const rows[8], size_t first, const kn_f8 columns[4]) {
    for (size_t i = 0; i < 2; i++) {
        kn_f4 square[4] = { columns[0].half[i], columns[1].half[i], columns[2].half[i], columns[3].half[i] };
        kn_f4_transpose(square);
        for (size_t j = 0; j < 4; j++)
            kn_f4_store(rows[4 * i + j] + first, square[j]);
    }
}

KN_LANES uint32_t kn_u8_bits(kn_u8 mask) {
    return kn_u4_bits(mask.half[0]) | kn_u4_bits(mask.half[1]) << 4;
}

KN_LANES kn_u8 kn_u8_lane_numbers(uint32_t bits) {
    kn_u8 numbers;
    kn_u4_widen(kn_lane_numbers[bits], numbers.half);
    return numbers;
}

#endif
