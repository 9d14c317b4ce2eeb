#include "base/simd_scalar.h"

#include "collision/all_kernels.h"

const kn_kernels kn_kernels_scalar = KN_ALL_KERNELS;
