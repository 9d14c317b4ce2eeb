// The SIMD layer on AVX2. Fused multiply-add stays off: it would round differently from the other paths.
#ifndef KN_BASE_SIMD_AVX2_H
#define KN_BASE_SIMD_AVX2_H

#include "base/simd.h"
#include "base/simd_four_sse2.h"

#include <immintrin.h>

#define KN_LANES KN_ALWAYS_INLINE __attribute__((target("avx2")))
#define KN_KERNEL static __attribute__((target("avx2")))

typedef __m256 kn_f8;
typedef __m256i kn_u8;

#define KN_ALL_LANES(type, name, parameters, value)                                                          \
    KN_LANES type name parameters {                                                                          \
        return value;                                                                                        \
    }

KN_ALL_LANES(kn_f8, kn_f8_load, (const float *from), _mm256_loadu_ps(from))
KN_ALL_LANES(kn_f8, kn_f8_splat, (float value), _mm256_set1_ps(value))
KN_ALL_LANES(kn_f8, kn_f8_add, (kn_f8 a, kn_f8 b), _mm256_add_ps(a, b))
KN_ALL_LANES(kn_f8, kn_f8_sub, (kn_f8 a, kn_f8 b), _mm256_sub_ps(a, b))
KN_ALL_LANES(kn_f8, kn_f8_mul, (kn_f8 a, kn_f8 b), _mm256_mul_ps(a, b))
KN_ALL_LANES(kn_f8, kn_f8_div, (kn_f8 a, kn_f8 b), _mm256_div_ps(a, b))
KN_ALL_LANES(kn_f8, kn_f8_min, (kn_f8 a, kn_f8 b), _mm256_min_ps(a, b))
KN_ALL_LANES(kn_f8, kn_f8_max, (kn_f8 a, kn_f8 b), _mm256_max_ps(a, b))
KN_ALL_LANES(kn_f8, kn_f8_sqrt, (kn_f8 a), _mm256_sqrt_ps(a))
KN_ALL_LANES(kn_f8, kn_f8_abs, (kn_f8 a), _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a))
KN_ALL_LANES(kn_u8, kn_f8_less, (kn_f8 a, kn_f8 b), _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_LT_OQ)))
KN_ALL_LANES(kn_u8, kn_f8_greater, (kn_f8 a, kn_f8 b), _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GT_OQ)))
KN_ALL_LANES(kn_f8, kn_f8_select, (kn_u8 mask, kn_f8 yes, kn_f8 no),
             _mm256_blendv_ps(no, yes, _mm256_castsi256_ps(mask)))
KN_ALL_LANES(kn_u8, kn_f8_truncate, (kn_f8 a), _mm256_cvttps_epi32(a))
KN_ALL_LANES(kn_f8, kn_f8_load_halves, (const float *low, const float *high), _mm256_loadu2_m128(high, low))
KN_ALL_LANES(kn_f8, kn_f8_load_twice, (const float *from), _mm256_broadcast_ps((const __m128 *)from))
KN_ALL_LANES(kn_f8, kn_f8_splat_lane, (kn_f8 a, int lane),
             lane == 0   ? _mm256_permute_ps(a, 0x00)
             : lane == 1 ? _mm256_permute_ps(a, 0x55)
                         : _mm256_permute_ps(a, 0xAA))
KN_ALL_LANES(kn_f8, kn_f8_rotate, (kn_f8 a),
             _mm256_permutevar8x32_ps(a, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0)))
KN_ALL_LANES(kn_u8, kn_u8_load, (const uint32_t *from), _mm256_loadu_si256((const __m256i *)from))
KN_ALL_LANES(kn_u8, kn_u8_splat, (uint32_t value), _mm256_set1_epi32((int)value))
KN_ALL_LANES(kn_u8, kn_u8_and, (kn_u8 a, kn_u8 b), _mm256_and_si256(a, b))
KN_ALL_LANES(kn_u8, kn_u8_and_not, (kn_u8 a, kn_u8 b), _mm256_andnot_si256(b, a))
KN_ALL_LANES(kn_u8, kn_u8_or, (kn_u8 a, kn_u8 b), _mm256_or_si256(a, b))
KN_ALL_LANES(kn_u8, kn_u8_xor, (kn_u8 a, kn_u8 b), _mm256_xor_si256(a, b))
KN_ALL_LANES(kn_u8, kn_u8_lane_numbers, (uint32_t bits),
             _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)kn_lane_numbers[bits])))
KN_ALL_LANES(kn_u8, kn_u8_add, (kn_u8 a, kn_u8 b), _mm256_add_epi32(a, b))
KN_ALL_LANES(kn_u8, kn_u8_sub, (kn_u8 a, kn_u8 b), _mm256_sub_epi32(a, b))
KN_ALL_LANES(kn_u8, kn_u8_shift_left, (kn_u8 a, int bits), _mm256_slli_epi32(a, bits))
KN_ALL_LANES(kn_u8, kn_u8_shift_right, (kn_u8 a, int bits), _mm256_srli_epi32(a, bits))
KN_ALL_LANES(uint32_t, kn_u8_bits, (kn_u8 mask), (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(mask)))

KN_LANES void kn_f8_store(float *to, kn_f8 a) {
    _mm256_storeu_ps(to, a);
}

KN_LANES void kn_u8_store(uint32_t *to, kn_u8 a) {
    _mm256_storeu_si256((__m256i *)to, a);
}

KN_LANES float kn_f8_lowest(kn_f8 a) {
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

KN_LANES float kn_f8_highest(kn_f8 a) {
    __m128 four = _mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_max_ss(two, _mm_movehdup_ps(two)));
}

// Transposes each half separately.
KN_LANES void kn_transpose4(const kn_f8 from[4], kn_f8 to[4]) {
    kn_f8 low01 = _mm256_unpacklo_ps(from[0], from[1]), high01 = _mm256_unpackhi_ps(from[0], from[1]);
    kn_f8 low23 = _mm256_unpacklo_ps(from[2], from[3]), high23 = _mm256_unpackhi_ps(from[2], from[3]);
    to[0] = _mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0));
    to[1] = _mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2));
    to[2] = _mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0));
    to[3] = _mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2));
}

// Plain loads and a transpose, which beat the gather instruction.
KN_LANES void kn_f8_gather4(const kn_rows *rows, size_t first, kn_f8 columns[4]) {
    kn_f8 pairs[4];
    for (int i = 0; i < 4; i++)
        pairs[i] = kn_f8_load_halves(rows->at[i] + first, rows->at[i + 4] + first);
    kn_transpose4(pairs, columns);
}

KN_LANES void kn_f8_scatter4(float *const rows[8], size_t first, const kn_f8 columns[4]) {
    kn_f8 pairs[4];
    kn_transpose4(columns, pairs);
    for (int i = 0; i < 4; i++)
        _mm256_storeu2_m128(rows[i + 4] + first, rows[i] + first, pairs[i]);
}

#endif
