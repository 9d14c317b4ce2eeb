// A long, busy game, played through the public API.
//
// It keeps no handles, and draws on the world's random numbers, so it goes on after a rollback or a load. C
// leaves open the order of arguments and of initialisers, so no statement draws more than once.
#ifndef SIMULATION_H
#define SIMULATION_H

#include "digest.h"

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define DT (1.0f / 60)

enum {
    CHECKPOINT_COUNT = 10,
    STEP_COUNT = 1 << (CHECKPOINT_COUNT - 1)
};

typedef struct simulation {
    kn_world *world;
    int32_t step;
    digest hashes;
    counts seen;
} simulation;

typedef struct outcome {
    digest checkpoints[CHECKPOINT_COUNT]; ///< After steps 1, 2, 4 and so on.
    counts seen;
} outcome;

/// Ends the program if any call fails.
outcome simulate(kn_simd simd);

// Each part builds its entities once, listens after each load, plays before a step and watches after it.

void watch_numbers(simulation *it);

void build_trees(simulation *it);
void play_trees(simulation *it);
void watch_trees(simulation *it);

void build_tweens(simulation *it);
void listen_to_tweens(simulation *it);
void play_tweens(simulation *it);
void watch_tweens(simulation *it);

void build_crowd(simulation *it);
void listen_to_crowd(simulation *it);
void play_crowd(simulation *it);
void watch_crowd(simulation *it);

void watch_queries(simulation *it);

void build_movers(simulation *it);
void play_movers(simulation *it);
void watch_movers(simulation *it);

void build_picture(simulation *it);
void play_picture(simulation *it);
void watch_picture(simulation *it);

// What the parts share

/// The crowd fills a square, or a cube, from the origin to here.
#define SIDE2 600.0f
#define SIDE3 24.0f

enum {
    GROUP_CROWD = 1,
    GROUP_SHY = 2,
    GROUP_SHOT = 4,
    GROUP_SWARM = 8,
    GROUP_TARGET = 16
};

/// One of each kind, about 20 across in 2D and 2 in 3D.
extern const kn_shape sample_shapes[KN_SHAPE_MESH + 1];

#define FOR_CHILDREN(child, world, name)                                                                     \
    for (kn_entity child = kn_entity_first_child(world, kn_world_find_name(world, name)); (child).bits;      \
         (child) = kn_entity_next_sibling(world, child))

kn_vec2 any_vec2(kn_world *world, float low, float high);
kn_vec3 any_vec3(kn_world *world, float low, float high);
kn_quat any_rotation(kn_world *world);
kn_entity any_child(kn_world *world, const char *parent_name);

/// By its id, since the bits of a handle are private.
void mix_entity(uint64_t *hash, kn_world *world, kn_entity entity);

#endif
