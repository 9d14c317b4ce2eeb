// Where the cells of a tile map lie. It is all inline, since the reader of Tiled's maps shares it.
#ifndef KN_DRAW_LATTICE_H
#define KN_DRAW_LATTICE_H

#include <kaname/collider.h>
#include <kaname/tile_map.h>

#include <math.h>

// These take a map whose `tile_size` is filled in.

static inline bool kn_is_staggered(const kn_tile_map_def *map) {
    return map->layout == KN_LAYOUT_STAGGERED || map->layout == KN_LAYOUT_HEXAGONAL;
}

/// Whether the cells are in rows and columns of one size: upright, or sheared.
static inline bool kn_is_in_line(const kn_tile_map_def *map) {
    return map->layout == KN_LAYOUT_ORTHOGONAL || map->layout == KN_LAYOUT_OBLIQUE;
}

/// The area of an oblique cell, which is negative if the skew mirrors the grid.
static inline double kn_oblique_area(const kn_tile_map_def *map) {
    return (double)map->tile_size[0] * map->tile_size[1] - (double)map->skew[0] * map->skew[1];
}

/// How far apart the columns are, and the rows. In an isometric map each moves on both axes.
static inline kn_vec2 kn_lattice_pitch(const kn_tile_map_def *map) {
    float width = map->tile_size[0], height = map->tile_size[1];
    if (kn_is_in_line(map)) return (kn_vec2){ width, height };
    if (map->layout == KN_LAYOUT_ISOMETRIC) return (kn_vec2){ width / 2, height / 2 };
    return map->staggers_columns ? (kn_vec2){ (width + map->side_length) / 2, height }
                                 : (kn_vec2){ width, (height + map->side_length) / 2 };
}

/// How far a moved row or column is moved.
static inline kn_vec2 kn_lattice_shift(const kn_tile_map_def *map) {
    return map->staggers_columns ? (kn_vec2){ 0, map->tile_size[1] / 2 }
                                 : (kn_vec2){ map->tile_size[0] / 2, 0 };
}

static inline bool kn_is_shifted(const kn_tile_map_def *map, int32_t column, int32_t row) {
    return kn_is_staggered(map) && ((map->staggers_columns ? column : row) % 2 == 0) == map->staggers_even;
}

/// The top left corner of the box that a cell's picture stands in. That is the box round the cell; or for an
/// oblique cell, an upright one with the same bottom left corner.
static inline kn_vec2 kn_cell_corner(const kn_tile_map_def *map, int32_t column, int32_t row) {
    kn_vec2 pitch = kn_lattice_pitch(map);
    if (map->layout == KN_LAYOUT_ISOMETRIC) {
        return (kn_vec2){ (float)((int64_t)column - row + map->rows - 1) * pitch.x,
                          (float)((int64_t)column + row) * pitch.y };
    }
    if (map->layout == KN_LAYOUT_OBLIQUE) {
        return (kn_vec2){ (float)column * pitch.x + ((float)row + 1) * map->skew[0],
                          (float)row * pitch.y + (float)column * map->skew[1] };
    }
    kn_vec2 shift = kn_is_shifted(map, column, row) ? kn_lattice_shift(map) : kn_vec2_zero;
    return (kn_vec2){ (float)column * pitch.x + shift.x, (float)row * pitch.y + shift.y };
}

/// The top left corner of the AABB of all the cells. Only a negative skew takes it from the origin.
static inline kn_vec2 kn_lattice_corner(const kn_tile_map_def *map) {
    return (kn_vec2){ map->skew[0] < 0 ? (float)map->rows * map->skew[0] : 0,
                      map->skew[1] < 0 ? (float)map->columns * map->skew[1] : 0 };
}

/// The size of the AABB of all the cells.
static inline kn_vec2 kn_lattice_size(const kn_tile_map_def *map) {
    kn_vec2 pitch = kn_lattice_pitch(map);
    float columns = (float)map->columns, rows = (float)map->rows;
    if (map->layout == KN_LAYOUT_ISOMETRIC)
        return (kn_vec2){ (columns + rows) * pitch.x, (columns + rows) * pitch.y };
    if (map->layout == KN_LAYOUT_OBLIQUE) {
        return (kn_vec2){ columns * pitch.x + rows * fabsf(map->skew[0]),
                          rows * pitch.y + columns * fabsf(map->skew[1]) };
    }
    kn_vec2 shift = kn_is_shifted(map, 0, 0) || kn_is_shifted(map, map->columns > 1, map->rows > 1)
                        ? kn_lattice_shift(map)
                        : kn_vec2_zero;
    return (kn_vec2){ columns * pitch.x + (map->tile_size[0] - pitch.x) + shift.x,
                      rows * pitch.y + (map->tile_size[1] - pitch.y) + shift.y };
}

/// The column of an oblique map at a point, or for `axis` 1 its row, with the fraction.
static inline double kn_oblique_place(const kn_tile_map_def *map, double x, double y, int axis) {
    return (axis ? y * map->tile_size[0] - x * map->skew[1] : x * map->tile_size[1] - y * map->skew[0]) /
           kn_oblique_area(map);
}

/// The angle that a tile of a hexagonal map is turned by.
static inline float kn_hexagonal_turn(uint32_t tile) {
    return kn_radians((tile & KN_TILE_FLIP_DIAGONAL ? 60.0f : 0) + (tile & KN_TILE_TURN_120 ? 120.0f : 0));
}

/// Null if the collider has no rule for exactly this tile.
static inline const kn_tile_rule *kn_find_tile_rule(const kn_collider_def *collider, uint32_t tile) {
    int32_t low = 0, high = collider->tile_rule_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (collider->tile_rules[middle].tile == tile) return &collider->tile_rules[middle];
        if (collider->tile_rules[middle].tile < tile)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/// A tile that may be flipped already, after further flips. The diagonal one exchanges the other two.
static inline uint32_t kn_flip_tile(uint32_t tile, uint32_t flips) {
    if (flips & KN_TILE_FLIP_DIAGONAL && !(tile & KN_TILE_FLIP_X) != !(tile & KN_TILE_FLIP_Y))
        tile ^= KN_TILE_FLIP_X | KN_TILE_FLIP_Y;
    return tile & ~KN_TILE_FLIPS ? tile ^ flips : 0;
}

/// What a collider's grid holds for a tile in a cell of the map.
static inline uint32_t kn_grid_tile_for(const kn_collider_def *collider, const kn_tile_map_def *map,
                                        int32_t column, int32_t row, uint32_t tile) {
    uint32_t number = tile & ~(KN_TILE_FLIPS | KN_TILE_TURN_120);
    if (!number) return 0;
    if (!collider->tile_rule_count) {
        bool has_shapes =
            number <= (uint32_t)collider->grid->kind_count && collider->grid->kinds[number - 1].shape_count;
        return has_shapes ? tile & ~KN_TILE_TURN_120 : 0;
    }
    const kn_tile_rule *exact = kn_find_tile_rule(collider, tile),
                       *rule = exact ? exact : kn_find_tile_rule(collider, number);
    if (!rule) return 0;
    uint32_t found = kn_is_shifted(map, column, row) ? rule->shifted_grid_tile : rule->grid_tile;
    return exact || kn_is_staggered(map) ? found : kn_flip_tile(found, tile & KN_TILE_FLIPS);
}

#endif
