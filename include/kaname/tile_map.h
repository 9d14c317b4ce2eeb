// Tile sets, and the tile maps that draw them. Drawing a map costs only as much as its visible cells.
//
// A map has the same corner, numbering and flips as a collider's kn_tile_grid, so one array can fill both.
// Each call here that returns a status gives KN_ERROR_STALE for a destroyed entity or a freed asset, and
// changes nothing when it fails.
#ifndef KN_TILE_MAP_H
#define KN_TILE_MAP_H

#include "attribute.h"
#include "look.h"
#include "shape.h"

/// One frame of an animated tile.
typedef struct kn_tile_frame {
    int32_t tile;   ///< The index of the tile to show. That tile's own animation is ignored.
    float duration; ///< In seconds; above 0.
} kn_tile_frame;

/// Draws a loop of frames wherever a map has `tile`.
typedef struct kn_tile_animation {
    int32_t tile; ///< An index into the set.
    int32_t frame_count;
    const kn_tile_frame *frames;
} kn_tile_animation;

/// One tile of a set. It is drawn at one unit a pixel from the bottom left corner of its cell, so a tall tile
/// rises above the cell.
typedef struct kn_tile {
    kn_asset image;  ///< Null for a tile that draws nothing.
    kn_rect region;  ///< In pixels. Zero means the whole image.
    float offset[2]; ///< Moves the tile from the cell's corner.
    float size[2];   ///< Stretches the tile. Zero means the region's size.
    float
        padding[2]; ///< Empty space at the left and right, and at the top and bottom. It flips with the tile.
} kn_tile;

/// The class and the attributes of one tile of a set. Every cell that has the tile shares them.
typedef struct kn_tile_data { // NOLINT(clang-analyzer-optin.performance.Padding): it reads best so.
    int32_t tile;             ///< An index into the set.
    const char *class_name;   ///< Null means none.
    int32_t attribute_count;
    /// As for kn_entity_set_attributes, but none may be an entity, since a tile set outlives those.
    const kn_attribute *attributes;
} kn_tile_data;

/// A tile set is either an image that is cut into tiles, row by row, or a list of tiles.
typedef struct kn_tile_set_def {
    const char *name;
    kn_asset image;
    int32_t tile_size[2];    ///< In pixels. With a list, it is only the default cell size of maps.
    int32_t margin, spacing; ///< In pixels: around the image's edge, and between tiles.

    const kn_tile *tiles; ///< Copied.
    int32_t tile_count;   ///< Up to KN_MAX_TILE_KINDS.

    int32_t animation_count;
    const kn_tile_animation *animations; ///< Copied. At most one a tile, and KN_MAX_TILE_KINDS frames.

    int32_t data_count;
    const kn_tile_data *data; ///< Copied, and sorted by tile. At most one a tile.
} kn_tile_set_def;

/// Creates a tile set, with one reference for the caller. With neither an image nor a list, or with a missing
/// image, every tile is the placeholder. Returns null on failure: KN_ERROR_ARGUMENT, KN_ERROR_STALE or
/// KN_ERROR_LIMIT.
KN_API kn_asset kn_tile_set_create(kn_world *world, const kn_tile_set_def *def);

/// The tile set's definition, whose pointers are valid until the set is freed, or a load gives it other
/// content. Zeroed if the asset is stale or not a tile set.
KN_API kn_tile_set_def kn_tile_set_get(kn_world *world, kn_asset tile_set);

/// The arrangement of a map's cells: Tiled's orientation.
typedef enum kn_tile_layout {
    KN_LAYOUT_ORTHOGONAL = 0,
    KN_LAYOUT_ISOMETRIC = 1, ///< Diamonds: columns run down to the right, and rows down to the left.
    KN_LAYOUT_STAGGERED = 2, ///< Diamonds, with every other row shifted by half a cell.
    KN_LAYOUT_HEXAGONAL = 3, ///< Hexagons, with every other row shifted by half a cell.
    KN_LAYOUT_OBLIQUE = 4    ///< Parallelograms: an orthogonal grid that is sheared, with upright pictures.
} kn_tile_layout;

/// Rotates a tile of a hexagonal map by 120 degrees, after its flips. In such a map KN_TILE_FLIP_DIAGONAL
/// rotates by 60.
#define KN_TILE_TURN_120 0x10000000U

typedef struct kn_tile_map_def { // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    kn_asset tile_set;
    int32_t columns, rows; ///< Up to KN_MAX_TILES in all.
    float tile_size[2];    ///< The size of a cell. Zero means the set's tile size.
    /// Row by row, copied: 0 for none, or a tile's index plus one, with any KN_TILE_FLIP_ bits. Null makes an
    /// empty map.
    const uint32_t *tiles;

    kn_tile_layout layout; ///< Fields below that the layout does not use must be zero.
    bool staggers_columns; ///< Shifts every other column down, not every other row to the right.
    bool staggers_even;    ///< Shifts the even rows or columns, not the odd ones.
    float side_length;     ///< The length of a hexagon's two axis-aligned sides.

    bool from_right, from_bottom; ///< The drawing order of an orthogonal or oblique map.
    double time;                  ///< The clock of animated tiles, in seconds. Steps advance it.

    /// In an oblique map: how far right each row is from the one before, and how far down each column. The
    /// first cell's top left corner stays at the origin, so a negative skew takes cells left of it, or above
    /// it.
    float skew[2];
    kn_blend blend;
} kn_tile_map_def;

/// Gives the entity a tile map, whose top left corner is the entity's origin. An entity with no size gets the
/// map's. KN_ERROR_EXISTS if it has a map; KN_ERROR_ARGUMENT for no tile set, or a tile that the set lacks;
/// KN_ERROR_LIMIT past KN_MAX_TILES.
KN_API kn_status kn_tile_map_add(kn_world *world, kn_entity entity, const kn_tile_map_def *def);

/// Replaces the map's definition, which is checked as in kn_tile_map_add. KN_ERROR_MISSING if there is no
/// map.
KN_API kn_status kn_tile_map_set(kn_world *world, kn_entity entity, const kn_tile_map_def *def);

/// The map's current definition; zeroed if there is none. Its `tiles` are the world's copy, which lasts until
/// the map is set or removed, or a tile of it is changed.
KN_API kn_tile_map_def kn_tile_map_get(kn_world *world, kn_entity entity);

/// Whether the entity has a tile map. False for a stale handle.
KN_API bool kn_tile_map_exists(kn_world *world, kn_entity entity);

/// Removes the tile map. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_tile_map_remove(kn_world *world, kn_entity entity);

/// The tile in a cell, with its flips; 0 outside the map, or if there is no map.
KN_API uint32_t kn_tile_map_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row);

/// The class of the tile in a cell, from the tile set's `data`; "" if it has none, or there is no tile. This
/// and the tile's attributes are valid for as long as the pointers of kn_tile_set_get are.
KN_API const char *kn_tile_map_class(kn_world *world, kn_entity entity, int32_t column, int32_t row);

/// An attribute of the tile in a cell, such as a custom property from Tiled. Its type is KN_ATTRIBUTE_NONE if
/// there is no such attribute, tile or map. An animated tile has its own attributes, and not those of its
/// frames.
KN_API kn_attribute kn_tile_map_attribute(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                          const char *name);

/// Returns all the attributes of the tile in a cell, sorted by the bytes of their names, and writes their
/// count, which is 0 if there is no tile.
KN_API const kn_attribute *kn_tile_map_attributes(kn_world *world, kn_entity entity, int32_t column,
                                                  int32_t row, int32_t *count);

/// Sets a cell of the entity's tile map, and the same cell of the map's collider if it has one. That collider
/// is the entity's own grid; or else the grid of the first child with the map's columns and rows and no map
/// of its own. The grid gets the tile that its `tile_rules` give, and is emptied where none applies. With no
/// rules it gets `tile` itself, or 0 if it has no shapes for that kind.
///
/// KN_ERROR_MISSING if the entity has no tile map. KN_ERROR_ARGUMENT for a cell outside the map, a tile that
/// the set lacks, or a grid on the entity with other columns or rows than the map.
KN_API kn_status kn_entity_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                    uint32_t tile);

/// Sets a cell for drawing alone. KN_ERROR_MISSING if the entity has no tile map; KN_ERROR_ARGUMENT for a
/// cell outside the map, or a tile that the set lacks.
KN_API kn_status kn_tile_map_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                      uint32_t tile);

/// The size of the bounding box of the map's cells. Zero if there is no map.
KN_API kn_vec2 kn_tile_map_size(kn_world *world, kn_entity entity);

/// The centre of a cell, which may lie outside the map, in the entity's local space. Zero if there is no map.
KN_API kn_vec2 kn_tile_map_cell_center(kn_world *world, kn_entity entity, int32_t column, int32_t row);

/// Writes the cell that holds a point of the entity's local space, and returns whether that cell is in the
/// map. With no map, or a point that is not finite, it writes -1. `column` and `row` may be null.
KN_API bool kn_tile_map_cell_at(kn_world *world, kn_entity entity, kn_vec2 point, int32_t *column,
                                int32_t *row);

#endif
