// A quick test for tiles under a box. Most colliders within a level's bounds are over empty cells.
#ifndef KN_COLLISION_SHAPE_TILE_TRANSFORM_H
#define KN_COLLISION_SHAPE_TILE_TRANSFORM_H

#include "collision/shape/collider.h"
#include "collision/shape/convex.h"

enum {
    /// For more tiles the exact tests are faster: they visit only the shape's path.
    KN_MAX_TILES_SCANNED = 64
};

/// Maps world space to the columns and rows of a grid. The pairs of a batch mostly share one.
typedef struct kn_tile_transform {
    uint32_t slot; ///< The grid's entity; initially 0.
    const kn_tile_grid *grid;
    double across[3], down[3]; ///< The coefficients of x and y, and a constant.
    double overhang[2];        ///< In tiles.
} kn_tile_transform;

/// The collider must be a grid, and the matrix invertible.
static inline kn_tile_transform kn_tile_transform_of(uint32_t slot, const kn_collider *collider,
                                                     const kn_affine2 *m) {
    const kn_grid *grid = collider->grid;
    double width = grid->def.tile_size.x, height = grid->def.tile_size.y,
           area = (double)m->x.x * m->y.y - (double)m->x.y * m->y.x;
    kn_tile_transform tile_transform = { slot,
                                         &grid->def,
                                         { m->y.y / (area * width), -m->y.x / (area * width), 0 },
                                         { -m->x.y / (area * height), m->x.x / (area * height), 0 },
                                         { grid->overhang.x / width, grid->overhang.y / height } };
    tile_transform.across[2] = -(tile_transform.across[0] * m->origin.x +
                                 tile_transform.across[1] * m->origin.y + collider->offset[0] / width);
    tile_transform.down[2] = -(tile_transform.down[0] * m->origin.x + tile_transform.down[1] * m->origin.y +
                               collider->offset[1] / height);
    return tile_transform;
}

/// Finds the first and last column, or row, that a box may reach. False if there are none.
static inline bool kn_find_tile_span(const double map[3], double overhang, int32_t count, kn_dbox box,
                                     int32_t span[2]) {
    double center = map[0] * box.center.x + map[1] * box.center.y + map[2],
           half = fabs(map[0]) * box.half.x + fabs(map[1]) * box.half.y + overhang;
    if (!(center + half >= 0 && center - half < count)) return false;
    span[0] = (int32_t)kn_dmax(center - half, 0), span[1] = (int32_t)kn_dmin(center + half, count - 1);
    return true;
}

/// False only if every tile that the box may reach is empty.
static inline bool kn_may_have_tiles(const kn_tile_transform *tile_transform, kn_dbox box) {
    const kn_tile_grid *grid = tile_transform->grid;
    int32_t columns[2], rows[2];
    if (!kn_find_tile_span(tile_transform->across, tile_transform->overhang[0], grid->columns, box,
                           columns) ||
        !kn_find_tile_span(tile_transform->down, tile_transform->overhang[1], grid->rows, box, rows))
        return false;
    int32_t budget = KN_MAX_TILES_SCANNED;
    for (int32_t row = rows[0]; row <= rows[1]; row++) {
        const uint32_t *tiles = grid->tiles + (size_t)row * (size_t)grid->columns;
        for (int32_t column = columns[0]; column <= columns[1]; column++) {
            if (tiles[column] & ~KN_TILE_FLIPS || !budget--) return true;
        }
    }
    return false;
}

#endif
