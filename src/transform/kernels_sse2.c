#include "base/cpu.h"

#if KN_HAS_SSE2
#include "base/simd_sse2.h"

#include "transform/all_kernels.h"

const kn_pose_kernels kn_pose_kernels_sse2 = KN_ALL_POSE_KERNELS;
#endif
