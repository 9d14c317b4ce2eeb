#include "base/cpu.h"

#if KN_HAS_SSE2
#include "base/simd_sse2.h"

#include "collision/broad/kernels.h"
#include "collision/narrow/kernels.h"

const kn_kernels kn_kernels_sse2 = { KN_BROAD_KERNELS, KN_NARROW_KERNELS };
#endif
