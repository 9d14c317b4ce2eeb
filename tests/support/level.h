// Pieces of a level, for the tests of the mover.
#ifndef KN_TEST_LEVEL_H
#define KN_TEST_LEVEL_H

#include "test.h"

/// A little more than the default skin.
#define SKIN_ALLOWANCE 0.0151

/// Rows of tiles of 16 by 16: '#' is a block, '/' and '\' are slopes, and '-' is one-way.
typedef struct level_map {
    const char *const *rows;
    int row_count;
    kn_vec2 corner;
} level_map;

typedef enum level_build {
    AS_GRID,
    AS_ENTITIES
} level_build;

/// Returns the grid, or the parent of the tiles.
kn_entity make_level(kn_world *world, level_map map, level_build build);

/// A root with this collider.
kn_entity make_piece(kn_world *world, kn_vec3 position, kn_collider_def def);
kn_entity make_solid(kn_world *world, float left, float top, float right, float bottom);

/// A mover whose shape is centred on its position: a box of 14 by 14, or a circle or an upright capsule as
/// wide.
kn_entity make_mover(kn_world *world, kn_shape_kind kind, kn_vec2 position, const kn_mover_def *def);

kn_move_report2 move2(kn_world *world, kn_entity mover, float x, float y);
kn_move_report3 move3(kn_world *world, kn_entity mover, float x, float y, float z);

#endif
