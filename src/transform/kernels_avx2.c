#include "base/cpu.h"

#if KN_HAS_AVX2
#include "base/simd_avx2.h"

#include "transform/all_kernels.h"

const kn_pose_kernels kn_pose_kernels_avx2 = KN_ALL_POSE_KERNELS;
#endif
