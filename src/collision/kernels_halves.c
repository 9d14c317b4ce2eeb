#include "base/cpu.h"

#if KN_HAS_HALVES
#include "base/simd_halves.h"

#include "collision/all_kernels.h"

const kn_kernels kn_kernels_halves = KN_ALL_KERNELS;
#endif
