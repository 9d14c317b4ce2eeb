#include "base/cpu.h"

#if KN_HAS_AVX2
#include "base/simd_avx2.h"

#include "collision/broad/kernels.h"
#include "collision/narrow/kernels.h"

const kn_kernels kn_kernels_avx2 = { KN_BROAD_KERNELS, KN_NARROW_KERNELS };
#endif
