// Four lanes on WebAssembly's SIMD128; see simd_four_sse2.h.
#ifndef KN_BASE_SIMD_FOUR_WASM_H
#define KN_BASE_SIMD_FOUR_WASM_H

#include "base/simd.h"

#include <wasm_simd128.h>

typedef v128_t kn_f4;
typedef v128_t kn_u4;

#define KN_F4_SHUFFLE(a, b, a0, a1, b0, b1) wasm_i32x4_shuffle(a, b, a0, a1, (b0) + 4, (b1) + 4)

KN_FOUR_LANES(kn_f4, kn_f4_load, (const float *from), wasm_v128_load(from))
KN_FOUR_LANES(kn_f4, kn_f4_splat, (float value), wasm_f32x4_splat(value))
KN_FOUR_LANES(kn_f4, kn_f4_add, (kn_f4 a, kn_f4 b), wasm_f32x4_add(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_sub, (kn_f4 a, kn_f4 b), wasm_f32x4_sub(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_mul, (kn_f4 a, kn_f4 b), wasm_f32x4_mul(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_div, (kn_f4 a, kn_f4 b), wasm_f32x4_div(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_sqrt, (kn_f4 a), wasm_f32x4_sqrt(a))
KN_FOUR_LANES(kn_f4, kn_f4_abs, (kn_f4 a), wasm_f32x4_abs(a))
KN_FOUR_LANES(kn_u4, kn_f4_less, (kn_f4 a, kn_f4 b), wasm_f32x4_lt(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_select, (kn_u4 mask, kn_f4 yes, kn_f4 no), wasm_v128_bitselect(yes, no, mask))
KN_FOUR_LANES(kn_u4, kn_f4_truncate, (kn_f4 a), wasm_i32x4_trunc_sat_f32x4(a))
KN_FOUR_LANES(float, kn_f4_first, (kn_f4 a), wasm_f32x4_extract_lane(a, 0))
KN_FOUR_LANES(kn_f4, kn_f4_slide, (kn_f4 a, kn_f4 b), wasm_i32x4_shuffle(a, b, 1, 2, 3, 4))

// For NaN, and for zeros of both signs, these give their first argument, where the other paths give `b`.
KN_FOUR_LANES(kn_f4, kn_f4_min, (kn_f4 a, kn_f4 b), wasm_f32x4_pmin(b, a))
KN_FOUR_LANES(kn_f4, kn_f4_max, (kn_f4 a, kn_f4 b), wasm_f32x4_pmax(b, a))

KN_FOUR_LANES(kn_u4, kn_u4_load, (const uint32_t *from), wasm_v128_load(from))
KN_FOUR_LANES(kn_u4, kn_u4_splat, (uint32_t value), wasm_i32x4_splat((int32_t)value))
KN_FOUR_LANES(kn_u4, kn_u4_and, (kn_u4 a, kn_u4 b), wasm_v128_and(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_and_not, (kn_u4 a, kn_u4 b), wasm_v128_andnot(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_or, (kn_u4 a, kn_u4 b), wasm_v128_or(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_xor, (kn_u4 a, kn_u4 b), wasm_v128_xor(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_add, (kn_u4 a, kn_u4 b), wasm_i32x4_add(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_sub, (kn_u4 a, kn_u4 b), wasm_i32x4_sub(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_shift_left, (kn_u4 a, int bits), wasm_i32x4_shl(a, (uint8_t)bits))
KN_FOUR_LANES(kn_u4, kn_u4_shift_right, (kn_u4 a, int bits), wasm_u32x4_shr(a, (uint8_t)bits))
KN_FOUR_LANES(uint32_t, kn_u4_bits, (kn_u4 mask), (uint32_t)wasm_i32x4_bitmask(mask))

KN_ALWAYS_INLINE void kn_f4_store(float *to, kn_f4 a) {
    wasm_v128_store(to, a);
}

KN_ALWAYS_INLINE void kn_u4_store(uint32_t *to, kn_u4 a) {
    wasm_v128_store(to, a);
}

KN_ALWAYS_INLINE void kn_f4_transpose(kn_f4 rows[4]) {
    kn_f4 low01 = wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5);
    kn_f4 low23 = wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5);
    kn_f4 high01 = wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7);
    kn_f4 high23 = wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = KN_F4_SHUFFLE(low01, low23, 0, 1, 0, 1);
    rows[1] = KN_F4_SHUFFLE(low01, low23, 2, 3, 2, 3);
    rows[2] = KN_F4_SHUFFLE(high01, high23, 0, 1, 0, 1);
    rows[3] = KN_F4_SHUFFLE(high01, high23, 2, 3, 2, 3);
}

KN_ALWAYS_INLINE void kn_u4_widen(const uint8_t bytes[8], kn_u4 halves[2]) {
    v128_t words = wasm_u16x8_load8x8(bytes);
    halves[0] = wasm_u32x4_extend_low_u16x8(words);
    halves[1] = wasm_u32x4_extend_high_u16x8(words);
}

#endif
