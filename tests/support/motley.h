// Seeded worlds that have something of everything that a scene can hold.
#ifndef KN_TEST_MOTLEY_H
#define KN_TEST_MOTLEY_H

#include "test.h"

/// A component with a field of each type.
typedef struct sampler {
    bool flags[3];
    int32_t small;
    uint32_t count;
    int64_t large;
    uint64_t bits;
    float real;
    double precise[2];
    kn_vec2 pair;
    kn_vec3 triples[2];
    kn_vec4 quadruple;
    kn_quat turn;
    kn_entity friends[2];
    char label[8];
    kn_color color;
    kn_asset picture;
} sampler;

/// "sampler", the mark "chosen", and "scratch", which has no table.
void motley_register(kn_world *world);

/// Adds about this many entities.
void motley_fill(kn_world *world, test_random *random, int count);

/// Does to the world what a game might between two steps. Worlds that are alike stay alike.
void motley_meddle(kn_world *world, test_random *random);

/// A filled world that has been played for a while, and has changes waiting for the next step.
void motley_play(kn_world *world, uint64_t seed, int count);

#endif
