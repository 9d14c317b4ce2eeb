#ifndef KN_BENCH_H
#define KN_BENCH_H

#include <kaname/maths.h>

/// Seeded shapes that bounce about in a square. The boxes come first, and the rest are circles.
typedef struct swarm {
    int count, box_count;
    float side;
    kn_vec2 *halves; ///< A circle's radius is x.
    kn_vec2 *positions, *velocities;
    float *angles, *spins;
} swarm;

swarm swarm_create(int count);
void swarm_advance(swarm *shapes);
void swarm_destroy(swarm *shapes);

typedef struct event_counts {
    long enters, exits;
} event_counts;

typedef struct engine {
    const char *name;
    void *(*create)(const swarm *shapes);
    /// Hands over the poses, steps, and reads every enter and exit.
    event_counts (*run_frame)(void *state, const swarm *shapes);
    void (*destroy)(void *state);
} engine;

extern const engine kaname_engine, chipmunk_engine;

/// Zeroed. Exits if there is no memory.
void *allocate_array(int count, size_t item_size);

#endif
