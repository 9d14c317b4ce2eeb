// Seeded characters in a level, described for no engine in particular. Each engine moves them itself.
#ifndef KN_BENCH_CROWD_H
#define KN_BENCH_CROWD_H

#include <kaname/maths.h>

#define STEP_SECONDS (1.0f / 60)

/// What the game keeps for a runner or a walker.
typedef struct character {
    kn_vec3 velocity;
    int wait; ///< Frames until it next jumps or turns.
    int jumps, landings;
    uint64_t seed;
} character;

typedef struct crowd {
    int count;
    kn_vec3 *starts;       ///< The middle of a 2D shape, or the foot of a capsule.
    character *characters; ///< Null for a horde. The engine changes them as it plays.

    /// The level is a grid, of which one of these is given, row by row.
    int columns, rows;
    uint8_t *tiles;
    float *heights;

    /// How far a character there is inside the level's solids; infinite if it is out of the level.
    float (*depth_at)(const struct crowd *movers, kn_vec3 position);
    /// What that may be for a peer, since a solver acts only on shapes that already overlap.
    float peer_depth;

    float radius; ///< Of characters that keep each other out; 0 if they pass through each other.
    bool is_soft; ///< They only push each other apart.
} crowd;

typedef crowd crowd_maker(int count);

crowd crowd_horde(int count);
crowd crowd_soft_horde(int count);
crowd crowd_runners(int count);
crowd crowd_walkers(int count);

void crowd_destroy(crowd *movers);

#endif
