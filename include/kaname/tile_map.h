// Tile sets, and maps that draw them. A map costs what its visible part costs.
//
// A map has the same corner, numbering and flips as a collider's kn_tile_grid, so one array serves both.
#ifndef KN_TILE_MAP_H
#define KN_TILE_MAP_H

#include "look.h"
#include "shape.h"

/// One picture of an animated tile.
typedef struct kn_tile_frame {
    int32_t tile;   ///< An index into the set. Its own frames do not count.
    float duration; ///< In seconds; above 0.
} kn_tile_frame;

/// Shows a loop of other tiles in place of one.
typedef struct kn_tile_animation {
    int32_t tile;
    int32_t frame_count;
    const kn_tile_frame *frames;
} kn_tile_animation;

/// A tile is drawn a unit to a pixel, from the bottom left corner of its cell, so a tall one rises above it.
typedef struct kn_tile {
    kn_asset image;  ///< Null for a tile that draws nothing.
    kn_rect region;  ///< Zero means all of the image.
    float offset[2]; ///< Moves it from that corner.
    float size[2];   ///< Stretches it. Zero means that of its region.
} kn_tile;

/// Either an image that is cut into tiles, row by row, or a list of them.
typedef struct kn_tile_set_def {
    const char *name;
    kn_asset image;
    int32_t tile_size[2];    ///< In pixels. With a list it is optional, and only a default for maps.
    int32_t margin, spacing; ///< Pixels round the image's edge, and between its tiles.

    const kn_tile *tiles; ///< Copied.
    int32_t tile_count;   ///< Up to KN_MAX_TILE_KINDS.

    int32_t animation_count;
    const kn_tile_animation *animations; ///< Copied. One to a tile, and KN_MAX_TILE_KINDS frames in all.
} kn_tile_set_def;

/// With neither an image nor a list, or with a missing image, every tile is the placeholder. Returns null on
/// failure.
KN_API kn_asset kn_tile_set_create(kn_world *world, const kn_tile_set_def *def);

/// The definition as it was given, whose pointers last as long as the set. Zeroed if stale or of another
/// kind.
KN_API kn_tile_set_def kn_tile_set_get(kn_world *world, kn_asset tile_set);

/// How the cells lie, as in Tiled.
typedef enum kn_tile_layout {
    KN_LAYOUT_ORTHOGONAL = 0,
    KN_LAYOUT_ISOMETRIC = 1, ///< Diamonds: columns run down to the right, and rows down to the left.
    KN_LAYOUT_STAGGERED = 2, ///< Diamonds, with every other row moved half a cell on.
    KN_LAYOUT_HEXAGONAL = 3  ///< Likewise, hexagons.
} kn_tile_layout;

/// Only in a hexagonal map: this turns a tile by 120 degrees after its flips, and KN_TILE_FLIP_DIAGONAL
/// by 60.
#define KN_TILE_TURN_120 0x10000000U

typedef struct kn_tile_map_def {
    kn_asset tile_set;
    int32_t columns, rows; ///< Up to KN_MAX_TILES in all.
    float tile_size[2];    ///< Of a cell. Zero means the set's.
    /// Row by row, copied: 0 for none, or a tile's index plus one, with any KN_TILE_FLIP_ bits. Null makes an
    /// empty map.
    const uint32_t *tiles;

    kn_tile_layout layout; ///< Fields below that it does not use must be zero.
    bool staggers_columns; ///< Every other column is moved down, in place of every other row to the right.
    bool staggers_even;    ///< Those that are moved are 0, 2 and so on, not 1, 3.
    float side_length;     ///< Of a hexagon's two sides that lie along an axis.

    bool from_right, from_bottom; ///< Where an orthogonal map's drawing starts, for tiles that overlap.
    double time;                  ///< For animated tiles, in seconds. It runs on while the entity is active.
} kn_tile_map_def;

/// The map's top left corner is the entity's origin, and an entity with no size gets the map's. The other
/// calls, and the statuses, are as for kn_hud_add.
KN_API kn_status kn_tile_map_add(kn_world *world, kn_entity entity, const kn_tile_map_def *def);
KN_API kn_status kn_tile_map_set(kn_world *world, kn_entity entity, const kn_tile_map_def *def);

/// Its tiles are the world's copy, which lasts until the map is set or removed.
KN_API kn_tile_map_def kn_tile_map_get(kn_world *world, kn_entity entity);
KN_API bool kn_tile_map_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_tile_map_remove(kn_world *world, kn_entity entity);

/// A tile with its flips; 0 outside the map, or if there is none. The setter gives KN_ERROR_ARGUMENT for a
/// cell that the map lacks, or a tile that its set does.
KN_API uint32_t kn_tile_map_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row);
KN_API kn_status kn_tile_map_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                      uint32_t tile);

/// Of the box round all its cells. Zero if there is no map.
KN_API kn_vec2 kn_tile_map_size(kn_world *world, kn_entity entity);

/// The middle of a cell, which may lie outside the map, in the entity's own space. Zero if there is no map.
KN_API kn_vec2 kn_tile_map_cell_center(kn_world *world, kn_entity entity, int32_t column, int32_t row);

/// Writes the cell that holds a point of the entity's own space, and returns whether it is in the map. With
/// no map, or a point that is not finite, it writes -1. Either pointer may be null.
KN_API bool kn_tile_map_cell_at(kn_world *world, kn_entity entity, kn_vec2 point, int32_t *column,
                                int32_t *row);

#endif
