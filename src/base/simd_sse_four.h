// The vectors of four, which SSE2 and AVX2 share. Only those two backends include it.
#ifndef KN_BASE_SIMD_SSE_FOUR_H
#define KN_BASE_SIMD_SSE_FOUR_H

#include "base/compiler.h"

#include <emmintrin.h>

typedef __m128 kn_f4;

#define KN_F4_SHUFFLE(a, b, a0, a1, b0, b1) _mm_shuffle_ps(a, b, _MM_SHUFFLE(b1, b0, a1, a0))

#define KN_FOUR_LANES(name, parameters, value)                                                               \
    KN_ALWAYS_INLINE kn_f4 name parameters {                                                                 \
        return value;                                                                                        \
    }

KN_FOUR_LANES(kn_f4_load, (const float *from), _mm_loadu_ps(from))
KN_FOUR_LANES(kn_f4_add, (kn_f4 a, kn_f4 b), _mm_add_ps(a, b))
KN_FOUR_LANES(kn_f4_sub, (kn_f4 a, kn_f4 b), _mm_sub_ps(a, b))
KN_FOUR_LANES(kn_f4_mul, (kn_f4 a, kn_f4 b), _mm_mul_ps(a, b))
KN_FOUR_LANES(kn_f4_max, (kn_f4 a, kn_f4 b), _mm_max_ps(a, b))
KN_FOUR_LANES(kn_f4_abs, (kn_f4 a), _mm_andnot_ps(_mm_set1_ps(-0.0f), a))

KN_ALWAYS_INLINE void kn_f4_store(float *to, kn_f4 a) {
    _mm_storeu_ps(to, a);
}

#endif
