// Drawing the cells of a tile map that are in sight, in Tiled's order.
#ifndef KN_DRAW_PARTS_TILE_CELLS_H
#define KN_DRAW_PARTS_TILE_CELLS_H

#include "draw/lattice.h"
#include "draw/list/builder.h"

/// The bits of a tile that are not its number.
static inline uint32_t kn_tile_flags_of(const kn_tile_map_def *map) {
    return KN_TILE_FLIPS | (map->layout == KN_LAYOUT_HEXAGONAL ? KN_TILE_TURN_120 : 0);
}

/// The map's `tile_size` is filled in.
void kn_draw_cells(kn_draw_builder *builder, const kn_drawable *drawable, const kn_tile_map_def *map);

#endif
