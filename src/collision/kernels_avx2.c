#include "base/cpu.h"

#if KN_HAS_AVX2
#include "base/simd_avx2.h"

#include "collision/all_kernels.h"

const kn_kernels kn_kernels_avx2 = KN_ALL_KERNELS;
#endif
