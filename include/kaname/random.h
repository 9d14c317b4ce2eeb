// The world's random number generator. It gives the same sequence on every platform, and snapshots and saved
// games keep its state. It is not cryptographic. No call reports an error; with a null world, each gives its
// lowest result.
#ifndef KN_RANDOM_H
#define KN_RANDOM_H

#include "maths.h"

/// Seeds the generator. A new world's seed is 0, and kn_world_reset leaves the generator unchanged.
KN_API void kn_random_seed(kn_world *world, uint64_t seed);

/// The generator's state. Pass it to kn_random_seed to resume the sequence from here.
KN_API uint64_t kn_random_state(kn_world *world);

/// 64 random bits.
KN_API uint64_t kn_random_bits(kn_world *world);

/// A uniform integer from `low` to `high`, inclusive.
KN_API int32_t kn_random_int(kn_world *world, int32_t low, int32_t high);

/// A uniform float between `low` and `high`. C does not fix the order in which arguments are evaluated, so
/// draw one number a statement to stay deterministic.
KN_API float kn_random_float(kn_world *world, float low, float high);

/// True with the given probability, from 0 to 1.
KN_API bool kn_random_chance(kn_world *world, float probability);

/// A uniformly distributed unit vector; -X with a null world.
KN_API kn_vec2 kn_random_direction2(kn_world *world);
KN_API kn_vec3 kn_random_direction3(kn_world *world);

#endif
