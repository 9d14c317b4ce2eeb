#include "base/cpu.h"

#if KN_HAS_HALVES
#include "base/simd_halves.h"

#include "lanes.h"

lane_trial *const trial_halves = try_lanes;
#endif
