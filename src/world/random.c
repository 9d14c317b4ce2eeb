#include "math/generator.h"
#include "world/world.h"

#include <kaname/random.h>

void kn_random_seed(kn_world *world, uint64_t seed) {
    if (world) world->random = seed;
}

uint64_t kn_random_state(kn_world *world) {
    return world ? world->random : 0;
}

uint64_t kn_random_bits(kn_world *world) {
    return world ? kn_next_bits(&world->random) : 0;
}

// Of 64 bits, the remainder favours the low numbers by less than one part in 2^32.
int32_t kn_random_int(kn_world *world, int32_t low, int32_t high) {
    int64_t least = low < high ? low : high, most = low < high ? high : low;
    return (int32_t)(least + (int64_t)(kn_random_bits(world) % (uint64_t)(most - least + 1)));
}

float kn_random_float(kn_world *world, float low, float high) {
    return world ? kn_next_between(&world->random, low, high) : low;
}

bool kn_random_chance(kn_world *world, float probability) {
    return world && kn_next_fraction(&world->random) < probability;
}

kn_vec2 kn_random_direction2(kn_world *world) {
    return kn_cos_sin(kn_random_float(world, -KN_PI, KN_PI));
}

kn_vec3 kn_random_direction3(kn_world *world) {
    return world ? kn_next_direction(&world->random, -1) : (kn_vec3){ -1, 0, 0 };
}
