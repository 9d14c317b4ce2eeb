// How kaname and its peers are driven.
#ifndef KN_BENCH_ENGINE_H
#define KN_BENCH_ENGINE_H

#include "crowd.h"
#include "forest.h"
#include "swarm.h"

/// A workload's present frame. All but one are empty.
typedef struct scene {
    swarm shapes;
    forest trees;
    crowd movers;
} scene;

/// What suits a peer best on one workload.
typedef struct tuning {
    float padding_frames; ///< Chipmunk's tree pads each box by the travel of this many frames.
    float hash_cell;      ///< If not 0, Chipmunk has a spatial hash instead.
    float units_a_metre;  ///< Box2D pads each box by 0.1 m.
    unsigned persistence; ///< The steps for which Chipmunk remembers a contact in a crowd.
} tuning;

typedef struct event_counts {
    long enters, exits;
} event_counts;

typedef struct engine {
    const char *name;
    void *(*create)(const scene *input, const tuning *settings);
    /// Hands over the changes. Then it reads every enter and exit, or brings every world matrix up to date.
    /// For a crowd, it steers and moves every character.
    event_counts (*run_frame)(void *state, const scene *input);
    void (*destroy)(void *state);
    /// For trees only.
    kn_affine3 (*world_matrix)(void *state, int node);
    /// For crowds only.
    kn_vec3 (*position)(void *state, int mover);
} engine;

extern const engine kaname_engine, kaname_listening_engine, kaname_nested_engine, kaname_tree_engine;
extern const engine chipmunk_engine, box2d_engine, bullet_engine, fcl_engine, entt_engine;

extern const engine kaname_horde_engine, kaname_horde_moves_engine, chipmunk_horde_engine;
extern const engine kaname_runners_engine, kaname_runners_velocity_engine, chipmunk_runners_engine;
extern const engine kaname_walkers_engine, bullet_walkers_engine;

#endif
