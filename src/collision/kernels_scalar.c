#include "base/cpu.h"
#include "base/simd_scalar.h"

#include "collision/broad/kernels.h"
#include "collision/narrow/kernels.h"

const kn_kernels kn_kernels_scalar = { KN_BROAD_KERNELS, KN_NARROW_KERNELS };

bool kn_test_one_pair(const kn_body *a, const kn_body *b) {
    static const uint32_t all_first[8];
    return overlapping_bodies(gather_bodies(a, all_first), gather_bodies(b, all_first)) != 0;
}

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
