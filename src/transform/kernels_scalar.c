#include "base/simd_scalar.h"

#include "transform/all_kernels.h"

const kn_pose_kernels kn_pose_kernels_scalar = KN_ALL_POSE_KERNELS;
