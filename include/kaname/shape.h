// Shapes, for colliders and for queries. 2D shapes use the XY part of a matrix, and never meet 3D shapes.
#ifndef KN_SHAPE_H
#define KN_SHAPE_H

#include "maths.h"

/// Shapes overlap when they are deeper in each other than this, times the largest coordinate that either
/// reaches, or that the origin of its entity or an ancestor has: four to eight float spacings. So shapes that
/// only touch do not overlap.
#define KN_OVERLAP_TOLERANCE (1.0f / 2097152.0f)

/// A collider that reaches beyond this coordinate is out of play, and a query that does is refused.
#define KN_MAX_COORDINATE 1e15f

// Past any of these, a call gives KN_ERROR_LIMIT.
#define KN_MAX_OUTLINE_POINTS 4096    ///< Of a polygon or a hull.
#define KN_MAX_SHAPE_ELEMENTS 4194304 ///< Points or triangles, of all the shapes of a collider together.
#define KN_MAX_SHAPES 1024            ///< In a collider, or in one kind of tile.
#define KN_MAX_TILE_KINDS 1048576
#define KN_MAX_TILES 67108864 ///< In a grid.

typedef enum kn_shape_kind {
    KN_SHAPE_RECT = 0,     ///< `size`; centred on the middle of the entity's box.
    KN_SHAPE_CIRCLE = 1,   ///< `radius`; centred likewise.
    KN_SHAPE_CAPSULE2 = 2, ///< Two `points2`, and `radius`.
    KN_SHAPE_POLYGON = 3,  ///< `points2` in either winding. It may be concave, but must not cross itself.
    KN_SHAPE_POLYLINE = 4, ///< `points2`; open, and with no width.
    KN_SHAPE_BOX = 5,      ///< The 3D rectangle.
    KN_SHAPE_SPHERE = 6,   ///< The 3D circle.
    KN_SHAPE_CAPSULE3 = 7, ///< Two `points3`, and `radius`.
    KN_SHAPE_HULL = 8,     ///< The convex hull of `points3`.
    KN_SHAPE_MESH = 9      ///< `points3` and `triangles`: a surface with two sides and no inside.
} kn_shape_kind;

/// Points are in the entity's own space, and are copied. Fields that the kind does not use must be zero.
typedef struct kn_shape {
    kn_shape_kind kind;
    float size[3];   ///< An axis left at 0 follows the entity's size.
    float radius;    ///< For a circle or sphere, 0 follows half the shortest side of the entity's box.
    float offset[3]; ///< Moves any kind.
    const kn_vec2 *points2;
    const kn_vec3 *points3;
    int32_t point_count;
    const uint32_t *triangles; ///< Three indices into `points3` for each.
    int32_t triangle_count;
    bool solid;   ///< Blocks movers.
    bool one_way; ///< Blocks only movers that come down on it, whatever `solid` is.
} kn_shape;

/// The shapes of one kind of tile. For them the tile is the box, with its top left corner at (0, 0).
typedef struct kn_tile_kind {
    const kn_shape *shapes;
    int32_t shape_count;
} kn_tile_kind;

/// A tile is 0 for none, or the index of its kind plus one, with any of these flips. They are Tiled's: the
/// diagonal flip, which swaps x and y, comes first. In a tile that is not square it stretches the shapes to
/// fit.
#define KN_TILE_FLIP_X 0x80000000U
#define KN_TILE_FLIP_Y 0x40000000U
#define KN_TILE_FLIP_DIAGONAL 0x20000000U
#define KN_TILE_FLIPS (KN_TILE_FLIP_X | KN_TILE_FLIP_Y | KN_TILE_FLIP_DIAGONAL)

/// A 2D grid whose top left corner is the entity's origin, plus the collider's offset. All of it is copied.
typedef struct kn_tile_grid {
    int32_t columns, rows;
    kn_vec2 tile_size;
    const kn_tile_kind *kinds;
    int32_t kind_count;
    const uint32_t *tiles; ///< Row by row. Null makes an empty grid.
} kn_tile_grid;

/// Says which part of a collider was met. Fields that do not apply are 0.
typedef struct kn_part {
    int32_t shape;       ///< The index among the collider's shapes, or among the tile's.
    int32_t element;     ///< The triangle of a mesh, or the segment of a polyline.
    int32_t column, row; ///< The tile.
} kn_part;

#endif
