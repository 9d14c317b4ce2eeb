#include "base/cpu.h"
#include "base/simd_scalar.h"

#include "collision/kernels_broad.h"
#include "collision/kernels_narrow.h"

const kn_kernels kn_kernels_scalar = { KN_BROAD_KERNELS, KN_NARROW_KERNELS };

const kn_kernels *kn_kernels_for(kn_simd simd) {
#if KN_HAS_AVX2
    if (simd == KN_SIMD_AVX2) return &kn_kernels_avx2;
#endif
#if KN_HAS_SSE2
    if (simd == KN_SIMD_SSE2) return &kn_kernels_sse2;
#endif
    (void)simd;
    return &kn_kernels_scalar;
}
