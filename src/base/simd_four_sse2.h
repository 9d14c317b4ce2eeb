// Four lanes on SSE2. Each operation means the same as its eight-lane namesake in simd_scalar.h.
#ifndef KN_BASE_SIMD_FOUR_SSE2_H
#define KN_BASE_SIMD_FOUR_SSE2_H

#include "base/simd.h"

#include <emmintrin.h>

typedef __m128 kn_f4;
typedef __m128i kn_u4;

#define KN_F4_SHUFFLE(a, b, a0, a1, b0, b1) _mm_shuffle_ps(a, b, _MM_SHUFFLE(b1, b0, a1, a0))

KN_FOUR_LANES(kn_f4, kn_f4_load, (const float *from), _mm_loadu_ps(from))
KN_FOUR_LANES(kn_f4, kn_f4_splat, (float value), _mm_set1_ps(value))
KN_FOUR_LANES(kn_f4, kn_f4_add, (kn_f4 a, kn_f4 b), _mm_add_ps(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_sub, (kn_f4 a, kn_f4 b), _mm_sub_ps(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_mul, (kn_f4 a, kn_f4 b), _mm_mul_ps(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_div, (kn_f4 a, kn_f4 b), _mm_div_ps(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_min, (kn_f4 a, kn_f4 b), _mm_min_ps(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_max, (kn_f4 a, kn_f4 b), _mm_max_ps(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_sqrt, (kn_f4 a), _mm_sqrt_ps(a))
KN_FOUR_LANES(kn_f4, kn_f4_abs, (kn_f4 a), _mm_andnot_ps(_mm_set1_ps(-0.0f), a))
KN_FOUR_LANES(kn_u4, kn_f4_less, (kn_f4 a, kn_f4 b), _mm_castps_si128(_mm_cmplt_ps(a, b)))
KN_FOUR_LANES(kn_f4, kn_f4_select, (kn_u4 mask, kn_f4 yes, kn_f4 no),
              _mm_or_ps(_mm_and_ps(_mm_castsi128_ps(mask), yes), _mm_andnot_ps(_mm_castsi128_ps(mask), no)))
KN_FOUR_LANES(kn_u4, kn_f4_truncate, (kn_f4 a), _mm_cvttps_epi32(a))
KN_FOUR_LANES(float, kn_f4_first, (kn_f4 a), _mm_cvtss_f32(a))

KN_FOUR_LANES(kn_u4, kn_u4_load, (const uint32_t *from), _mm_loadu_si128((const __m128i *)from))
KN_FOUR_LANES(kn_u4, kn_u4_splat, (uint32_t value), _mm_set1_epi32((int)value))
KN_FOUR_LANES(kn_u4, kn_u4_and, (kn_u4 a, kn_u4 b), _mm_and_si128(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_and_not, (kn_u4 a, kn_u4 b), _mm_andnot_si128(b, a))
KN_FOUR_LANES(kn_u4, kn_u4_or, (kn_u4 a, kn_u4 b), _mm_or_si128(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_xor, (kn_u4 a, kn_u4 b), _mm_xor_si128(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_add, (kn_u4 a, kn_u4 b), _mm_add_epi32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_sub, (kn_u4 a, kn_u4 b), _mm_sub_epi32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_shift_left, (kn_u4 a, int bits), _mm_slli_epi32(a, bits))
KN_FOUR_LANES(kn_u4, kn_u4_shift_right, (kn_u4 a, int bits), _mm_srli_epi32(a, bits))
KN_FOUR_LANES(uint32_t, kn_u4_bits, (kn_u4 mask), (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(mask)))

KN_ALWAYS_INLINE void kn_f4_store(float *to, kn_f4 a) {
    _mm_storeu_ps(to, a);
}

KN_ALWAYS_INLINE void kn_u4_store(uint32_t *to, kn_u4 a) {
    _mm_storeu_si128((__m128i *)to, a);
}

/// The last three lanes of `a`, and then the first of `b`.
KN_ALWAYS_INLINE kn_f4 kn_f4_slide(kn_f4 a, kn_f4 b) {
    kn_f4 mixed = _mm_move_ss(a, b);
    return KN_F4_SHUFFLE(mixed, mixed, 1, 2, 3, 0);
}

KN_ALWAYS_INLINE void kn_f4_transpose(kn_f4 rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

/// A lane for each byte.
KN_ALWAYS_INLINE void kn_u4_widen(const uint8_t bytes[8], kn_u4 halves[2]) {
    __m128i zero = _mm_setzero_si128();
    __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i *)bytes), zero);
    halves[0] = _mm_unpacklo_epi16(words, zero);
    halves[1] = _mm_unpackhi_epi16(words, zero);
}

#endif
