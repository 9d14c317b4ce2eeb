// The SIMD layer on SSE2: two registers a value.
#ifndef KN_BASE_SIMD_SSE2_H
#define KN_BASE_SIMD_SSE2_H

#include "base/simd.h"
#include "base/simd_sse_four.h"

#define KN_LANES KN_ALWAYS_INLINE
#define KN_KERNEL static

typedef struct kn_f8 {
    __m128 half[2];
} kn_f8;

typedef struct kn_u8 {
    __m128i half[2];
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

KN_LANES __m128 kn_select4(__m128 mask, __m128 yes, __m128 no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

KN_EACH_HALF(kn_f8, kn_f8_load, (const float *from), _mm_loadu_ps(from + 4 * i))
KN_EACH_HALF(kn_f8, kn_f8_splat, (float value), _mm_set1_ps(value))
KN_EACH_HALF(kn_f8, kn_f8_add, (kn_f8 a, kn_f8 b), _mm_add_ps(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_sub, (kn_f8 a, kn_f8 b), _mm_sub_ps(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_mul, (kn_f8 a, kn_f8 b), _mm_mul_ps(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_div, (kn_f8 a, kn_f8 b), _mm_div_ps(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_min, (kn_f8 a, kn_f8 b), _mm_min_ps(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_max, (kn_f8 a, kn_f8 b), _mm_max_ps(a.half[i], b.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_sqrt, (kn_f8 a), _mm_sqrt_ps(a.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_abs, (kn_f8 a), _mm_andnot_ps(_mm_set1_ps(-0.0f), a.half[i]))
KN_EACH_HALF(kn_u8, kn_f8_less, (kn_f8 a, kn_f8 b), _mm_castps_si128(_mm_cmplt_ps(a.half[i], b.half[i])))
KN_EACH_HALF(kn_u8, kn_f8_greater, (kn_f8 a, kn_f8 b), _mm_castps_si128(_mm_cmpgt_ps(a.half[i], b.half[i])))
KN_EACH_HALF(kn_f8, kn_f8_select, (kn_u8 mask, kn_f8 yes, kn_f8 no),
             kn_select4(_mm_castsi128_ps(mask.half[i]), yes.half[i], no.half[i]))
KN_EACH_HALF(kn_u8, kn_f8_truncate, (kn_f8 a), _mm_cvttps_epi32(a.half[i]))
KN_EACH_HALF(kn_f8, kn_f8_load_halves, (const float *low, const float *high), _mm_loadu_ps(i ? high : low))
KN_EACH_HALF(kn_f8, kn_f8_load_twice, (const float *from), _mm_loadu_ps(from))
KN_EACH_HALF(kn_f8, kn_f8_spread, (kn_f8 a, int lane),
             lane == 0   ? _mm_shuffle_ps(a.half[i], a.half[i], 0x00)
             : lane == 1 ? _mm_shuffle_ps(a.half[i], a.half[i], 0x55)
                         : _mm_shuffle_ps(a.half[i], a.half[i], 0xAA))
KN_EACH_HALF(kn_u8, kn_u8_load, (const uint32_t *from), _mm_loadu_si128((const __m128i *)(from + 4 * i)))
KN_EACH_HALF(kn_u8, kn_u8_splat, (uint32_t value), _mm_set1_epi32((int)value))
KN_EACH_HALF(kn_u8, kn_u8_and, (kn_u8 a, kn_u8 b), _mm_and_si128(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_and_not, (kn_u8 a, kn_u8 b), _mm_andnot_si128(b.half[i], a.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_or, (kn_u8 a, kn_u8 b), _mm_or_si128(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_xor, (kn_u8 a, kn_u8 b), _mm_xor_si128(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_add, (kn_u8 a, kn_u8 b), _mm_add_epi32(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_sub, (kn_u8 a, kn_u8 b), _mm_sub_epi32(a.half[i], b.half[i]))
KN_EACH_HALF(kn_u8, kn_u8_shift_left, (kn_u8 a, int bits), _mm_slli_epi32(a.half[i], bits))
KN_EACH_HALF(kn_u8, kn_u8_shift_right, (kn_u8 a, int bits), _mm_srli_epi32(a.half[i], bits))

KN_LANES void kn_f8_store(float *to, kn_f8 a) {
    _mm_storeu_ps(to, a.half[0]);
    _mm_storeu_ps(to + 4, a.half[1]);
}

KN_LANES void kn_u8_store(uint32_t *to, kn_u8 a) {
    _mm_storeu_si128((__m128i *)to, a.half[0]);
    _mm_storeu_si128((__m128i *)(to + 4), a.half[1]);
}

KN_LANES float kn_f8_lowest(kn_f8 a) {
    __m128 four = _mm_min_ps(a.half[0], a.half[1]);
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
}

KN_LANES float kn_f8_highest(kn_f8 a) {
    __m128 four = _mm_max_ps(a.half[0], a.half[1]);
    __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_max_ss(two, _mm_shuffle_ps(two, two, 1)));
}

KN_LANES void kn_f8_gather4(const kn_rows *rows, size_t first, kn_f8 columns[4]) {
    for (size_t i = 0; i < 2; i++) {
        for (size_t row = 0; row < 4; row++)
            columns[row].half[i] = _mm_loadu_ps(rows->at[4 * i + row] + first);
        _MM_TRANSPOSE4_PS(columns[0].half[i], columns[1].half[i], columns[2].half[i], columns[3].half[i]);
    }
}

KN_LANES void kn_f8_scatter4(float *const rows[8], size_t first, const kn_f8 columns[4]) {
    for (size_t i = 0; i < 2; i++) {
        __m128 row[4] = { columns[0].half[i], columns[1].half[i], columns[2].half[i], columns[3].half[i] };
        _MM_TRANSPOSE4_PS(row[0], row[1], row[2], row[3]);
        for (size_t j = 0; j < 4; j++)
            _mm_storeu_ps(rows[4 * i + j] + first, row[j]);
    }
}

KN_LANES uint32_t kn_u8_bits(kn_u8 mask) {
    int low = _mm_movemask_ps(_mm_castsi128_ps(mask.half[0]));
    int high = _mm_movemask_ps(_mm_castsi128_ps(mask.half[1]));
    return (uint32_t)(low | high << 4);
}

KN_LANES kn_u8 kn_u8_lane_numbers(uint32_t bits) {
    __m128i zero = _mm_setzero_si128();
    __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i *)kn_lane_numbers[bits]), zero);
    return (kn_u8){ { _mm_unpacklo_epi16(words, zero), _mm_unpackhi_epi16(words, zero) } };
}

KN_LANES kn_f8 kn_f8_rotate(kn_f8 a) {
    __m128 low = _mm_move_ss(a.half[0], a.half[1]), high = _mm_move_ss(a.half[1], a.half[0]);
    return (kn_f8){ { KN_F4_SHUFFLE(low, low, 1, 2, 3, 0), KN_F4_SHUFFLE(high, high, 1, 2, 3, 0) } };
}

#endif
