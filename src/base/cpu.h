// Which SIMD paths this build has, and which of them the processor can run.
#ifndef KN_BASE_CPU_H
#define KN_BASE_CPU_H

#include <kaname/world.h>

#if defined(__x86_64__) || defined(_M_X64)
#define KN_HAS_SSE2 1
#else
#define KN_HAS_SSE2 0
#endif

// 32-bit Arm's NEON is not used: it flushes subnormals to zero, and cannot divide.
#if defined(__aarch64__) && defined(__ARM_NEON) && defined(__GNUC__)
#define KN_HAS_NEON 1
#else
#define KN_HAS_NEON 0
#endif

#ifdef __wasm_simd128__
#define KN_HAS_WASM 1
#else
#define KN_HAS_WASM 0
#endif

// AVX2 code is marked function by function, so that it needs no compiler flag; that takes GCC or Clang. On
// Windows, GCC does not align the stack for it (its bug 54412), and only some builds of GCC work round that.
#if KN_HAS_SSE2 && defined(__GNUC__) && (defined(__clang__) || !defined(__SEH__))
#define KN_HAS_AVX2 1
#else
#define KN_HAS_AVX2 0
#endif

/// A build has at most one four-lane instruction set; all of them use simd_halves.h.
#define KN_HAS_HALVES (KN_HAS_SSE2 || KN_HAS_NEON || KN_HAS_WASM)

/// The best instruction set that every processor that runs this build has.
#define KN_SIMD_BASELINE                                                                                     \
    (KN_HAS_SSE2 ? KN_SIMD_SSE2 : KN_HAS_NEON ? KN_SIMD_NEON : KN_HAS_WASM ? KN_SIMD_WASM : KN_SIMD_SCALAR)

kn_simd kn_simd_best(void);

/// The address of whichever of `name_scalar`, `name_halves` and `name_avx2` serves an available `simd`.
#if KN_HAS_AVX2
#define KN_FOR_SIMD(name, simd)                                                                              \
    ((simd) == KN_SIMD_AVX2 ? &name##_avx2 : (simd) == KN_SIMD_SCALAR ? &name##_scalar : &name##_halves)
#elif KN_HAS_HALVES
#define KN_FOR_SIMD(name, simd) ((simd) == KN_SIMD_SCALAR ? &name##_scalar : &name##_halves)
#else
#define KN_FOR_SIMD(name, simd) ((void)(simd), &name##_scalar)
#endif

#endif
