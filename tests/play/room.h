// A closed room, cut in two by a thin wall, with things in it that move.
#ifndef KN_TEST_ROOM_H
#define KN_TEST_ROOM_H

#include "test.h"

#define HALF_SIDE 96
#define PROP_COUNT 6

#define WALLS KN_GROUP(0)
#define PROPS KN_GROUP(1)
#define MOVERS KN_GROUP(2)

/// Entities are held by id, which lasts through a save.
typedef struct room {
    bool is_3d;
    kn_vec3 center;
    int64_t furniture; ///< The parent of all that is in it.
    int64_t grid;      ///< -1 if it has none.
    int64_t props[PROP_COUNT];
} room;

/// The seed chooses the dimension, what the walls are made of, and how far it is from the origin.
room make_room(kn_world *world, uint32_t seed, test_random *random);

/// From the room's centre, and flat in 2D.
kn_vec3 random_place(const room *it, test_random *random, float reach);

/// A shape about 2 across whose first part holds its own offset. In 2D `points` has no z.
kn_collider_def random_shape(bool is_3d, test_random *random, float size, kn_vec3 points[6]);

#endif
