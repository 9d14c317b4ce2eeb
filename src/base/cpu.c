#include "base/cpu.h"

static bool can_run_avx2(void) {
#if KN_HAS_AVX2
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

bool kn_simd_is_available(kn_simd simd) {
    if (simd == KN_SIMD_AVX2) return can_run_avx2();
    if (simd == KN_SIMD_BASELINE) return true;
    return simd == KN_SIMD_BEST || simd == KN_SIMD_SCALAR;
}

kn_simd kn_simd_best(void) {
    return can_run_avx2() ? KN_SIMD_AVX2 : KN_SIMD_BASELINE;
}
