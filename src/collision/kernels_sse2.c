#include "base/cpu.h"

#if KN_HAS_SSE2
#include "base/simd_sse2.h"

#include "collision/all_kernels.h"

const kn_kernels kn_kernels_sse2 = KN_ALL_KERNELS;
#endif
