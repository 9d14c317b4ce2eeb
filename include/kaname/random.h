// The world's random numbers. They are the same on every platform, and snapshots and saved games keep their
// place. They are for games, not for secrets. With a null world, each gives the lowest that it can.
// None reports an error.
#ifndef KN_RANDOM_H
#define KN_RANDOM_H

#include "maths.h"

/// A new world's seed is 0. A reset leaves the generator as it is.
KN_API void kn_random_seed(kn_world *world, uint64_t seed);

/// The seed that would go on from here.
KN_API uint64_t kn_random_state(kn_world *world);

KN_API uint64_t kn_random_bits(kn_world *world);

/// From `low` to `high`, both included, each as likely.
KN_API int32_t kn_random_int(kn_world *world, int32_t low, int32_t high);

/// From `low` towards `high`. C leaves the order of a call's arguments open, so draw one number a statement.
KN_API float kn_random_float(kn_world *world, float low, float high);

/// True with that probability, from 0 to 1.
KN_API bool kn_random_chance(kn_world *world, float probability);

/// Of length 1; along -X with a null world.
KN_API kn_vec2 kn_random_direction2(kn_world *world);
KN_API kn_vec3 kn_random_direction3(kn_world *world);

#endif
