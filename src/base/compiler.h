// Compiler settings, attributes and hints.
#ifndef KN_BASE_COMPILER_H
#define KN_BASE_COMPILER_H

#include <kaname/base.h>

// A fused multiply-add rounds differently. CMake's flags forbid contraction; these pragmas are for other
// builds, so include this header before any arithmetic. GCC contracts only outside its strict ISO modes.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile kaname without fast-math, which changes its results and drops its checks for NaN."
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define KN_FORMATS gnu_printf // Plain "printf" would mean Microsoft's, which C11 programs do not get.
#pragma GCC diagnostic ignored "-Wfloat-conversion" // MinGW's isnan and the like trigger it for any double.
#else
#define KN_FORMATS printf
#endif

#ifdef __GNUC__
#define KN_ALWAYS_INLINE static inline __attribute__((always_inline))
#define KN_NEVER_INLINE static __attribute__((noinline))
#define KN_PRINTF(format_index) __attribute__((cold, format(KN_FORMATS, format_index, (format_index) + 1)))
// Without the empty asm statement, GCC removes a function that only prefetches.
#define KN_PREFETCH(address)                                                                                 \
    do {                                                                                                     \
        __builtin_prefetch(address);                                                                         \
        __asm__ volatile("");                                                                                \
    } while (0)
#else
#define KN_ALWAYS_INLINE static inline
#define KN_NEVER_INLINE static
#define KN_PRINTF(format_index)
#define KN_PREFETCH(address) ((void)(address))
#endif

/// Prefetches a page ahead, for a pass over a table larger than the cache: the hardware prefetcher stops at
/// each page boundary. Harmless past the table's end.
KN_ALWAYS_INLINE void kn_prefetch_later(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch((const void *)((uintptr_t)address + 4096), 0, 2); // NOLINT(performance-no-int-to-ptr)
#endif
    (void)address;
}

/// Marks a function of the loader interface: one that is not public, but that kaname's other libraries or the
/// command call. tools/check_includes.py lists the headers that may have it. It comes first in a declaration.
#define KN_LOADER_API KN_API

#define KN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint32_t kn_at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

/// `bits` must not be zero.
static inline uint32_t kn_lowest_set_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
#endif
}

#endif
