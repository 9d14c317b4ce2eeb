// A busy game with something of everything, whose whole course follows from a seed and can be hashed.
#ifndef KN_TEST_BUSY_H
#define KN_TEST_BUSY_H

#include "test.h"

typedef struct busy_game {
    kn_component charge;
    kn_asset image, tile_set, clip;
    uint64_t heard; ///< A hash of the events of the latest step.
} busy_game;

/// The game must stay where it is, since listeners point to it.
void busy_begin(kn_world *world, busy_game *game);

/// Changes the world at random, steps it, and returns a hash of all that can be seen of it. It keeps nothing
/// of its own from one call to the next.
uint64_t busy_step(kn_world *world, busy_game *game, uint64_t seed);

#endif
