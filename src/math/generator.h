// A random generator whose whole state is one word: Steele, Lea and Flood's SplitMix64.
#ifndef KN_MATH_GENERATOR_H
#define KN_MATH_GENERATOR_H

#include "math/inline.h"
#include "math/trig.h"

static inline uint64_t kn_next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/// From 0 to just below 1.
static inline float kn_next_fraction(uint64_t *state) {
    return (float)(kn_next_bits(state) >> 40) * 0x1p-24f;
}

static inline float kn_next_between(uint64_t *state, float low, float high) {
    return (float)(low + ((double)high - low) * kn_next_fraction(state));
}

/// A unit vector, uniform over the part of the sphere where z is at least `min_z`.
static inline kn_vec3 kn_next_direction(uint64_t *state, float min_z) {
    float z = kn_next_between(state, 1, min_z);
    return kn_with_z(kn_scale2(kn_cos_sin(kn_next_between(state, -KN_PI, KN_PI)), sqrtf(1 - z * z)), z);
}

#endif
