#include "base/cpu.h"

#if KN_HAS_AVX2
#include "base/simd_avx2.h"

#include "lanes.h"

lane_trial *const trial_avx2 = try_lanes;
#endif
