// Random play in a room: everything that a game may do to movers and solids, short of placing a mover.
#ifndef KN_TEST_PLAY_H
#define KN_TEST_PLAY_H

#include "room.h"

enum {
    MOST_ACTORS = 14
};

typedef struct actor {
    int64_t id;
    float side; ///< Of the thin wall: -1 or 1.
    kn_vec3 heading;
    float fall;
} actor;

typedef struct play {
    kn_world *world;
    test_random random;
    room room;
    bool is_top_down;
    int64_t carrier; ///< The parent of some of the actors.
    actor actors[MOST_ACTORS];
    int actor_count;
    /// If it is not null, it is called between any two of the things that a frame does.
    void (*interrupt)(struct play *it);
    test_random interruptions;
} play;

play begin_play(kn_world *world, uint32_t seed);
void play_frame(play *it);

/// One frame in which the actors only walk along their headings, and fall.
void walk_frame(play *it);

static inline kn_entity entity_of(const play *it, int64_t id) {
    return kn_world_find_id(it->world, id);
}

/// A point that is inside its collider, from the room's centre.
kn_vec3 heart_of(const play *it, const actor *who);

#endif
