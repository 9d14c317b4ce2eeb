#include "base/cpu.h"

#if KN_HAS_HALVES
#include "base/simd_halves.h"

#include "transform/all_kernels.h"

const kn_pose_kernels kn_pose_kernels_halves = KN_ALL_POSE_KERNELS;
#endif
