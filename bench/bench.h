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

/// A collider for each shape, all at the origin.
typedef struct kaname_scene {
    kn_world *world;
    kn_entity *entities;
} kaname_scene;

kaname_scene kaname_scene_create(const swarm *shapes);
void kaname_scene_destroy(kaname_scene *scene);

void bench_rays(const char *name, bool as_json);
void bench_moves_and_queries(const char *name, bool as_json);
void bench_sprites(const char *name, bool as_json);
void bench_tile_maps(const char *name, bool as_json);
void bench_snapshots(const char *name, bool as_json);
void bench_files(const char *name, bool as_json);

double thread_ms(void);

/// Sorts them.
double median_of(double *values, int count);
float uniform(uint64_t *seed, float low, float high);
kn_vec2 uniform2(uint64_t *seed, float low, float high);

/// Zeroed. Exits if there is no memory.
void *allocate_array(int count, size_t item_size);

#endif
