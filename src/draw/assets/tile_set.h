#ifndef KN_DRAW_ASSETS_TILE_SET_H
#define KN_DRAW_ASSETS_TILE_SET_H

#include "draw/assets/image.h"

#include <kaname/tile_map.h>

typedef struct kn_cut_tile {
    kn_cutting cutting; ///< With a null image if it draws nothing.
    kn_vec2 size;       ///< Zero for that of the cell.
    kn_vec2 offset;
} kn_cut_tile;

/// One block, with the copy of any list after the cut tiles.
typedef struct kn_tile_set {
    kn_tile_set_def def;
    bool is_stand_in; ///< Its one tile serves for every number.
    uint32_t count;
    kn_bounds2 offsets; ///< The least and the most.
    float longest_side;
    kn_cut_tile tiles[];
} kn_tile_set;

#endif
