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

#endif
