// Which SIMD paths this build has, and which of them the processor can run.
#ifndef KN_BASE_CPU_H
#define KN_BASE_CPU_H

#include <kaname/world.h>

#if defined(__x86_64__) || defined(_M_X64)
#define KN_HAS_SSE2 1
#else
#define KN_HAS_SSE2 0
#endif

// AVX2 code is marked function by function, so that it needs no compiler flag; that takes GCC or Clang.
#if KN_HAS_SSE2 && defined(__GNUC__)
#define KN_HAS_AVX2 1
#else
#define KN_HAS_AVX2 0
#endif

kn_simd kn_simd_best(void);

/// The address of whichever of `name_scalar`, `name_sse2` and `name_avx2` serves `simd`.
#if KN_HAS_AVX2
#define KN_FOR_SIMD(name, simd)                                                                              \
    ((simd) == KN_SIMD_AVX2 ? &name##_avx2 : (simd) == KN_SIMD_SSE2 ? &name##_sse2 : &name##_scalar)
#elif KN_HAS_SSE2
#define KN_FOR_SIMD(name, simd) ((simd) == KN_SIMD_SSE2 ? &name##_sse2 : &name##_scalar)
#else
#define KN_FOR_SIMD(name, simd) ((void)(simd), &name##_scalar)
#endif

#endif
