#include "base/simd_scalar.h"

#include "lanes.h"

lane_trial *const trial_scalar = try_lanes;
