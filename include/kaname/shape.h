// Shapes, for colliders and queries. 2D shapes use the XY part of a matrix, and never collide with 3D shapes.
#ifndef KN_SHAPE_H
#define KN_SHAPE_H

#include "maths.h"

/// Two shapes overlap when their penetration depth exceeds this fraction of the largest coordinate of either
/// shape, or of the origin of its entity or an ancestor. That is four to eight float ulps, so shapes that
/// only touch do not overlap.
#define KN_OVERLAP_TOLERANCE (1.0f / 2097152.0f)

/// A collider that extends beyond this coordinate does not collide, and a query that does is refused.
#define KN_MAX_COORDINATE 1e15f

// Exceeding any of these limits gives KN_ERROR_LIMIT.
#define KN_MAX_OUTLINE_POINTS 4096    ///< Points of a polygon or a hull.
#define KN_MAX_SHAPE_ELEMENTS 4194304 ///< Points or triangles, of all the shapes of a collider together.
#define KN_MAX_SHAPES 1024            ///< Shapes in a collider, or in one kind of tile.
#define KN_MAX_TILE_KINDS 1048576     ///< Kinds of tile in a grid.
#define KN_MAX_TILES 67108864         ///< Cells in a grid.

/// The kinds of shape, each with the fields of kn_shape that it uses.
typedef enum kn_shape_kind {
    KN_SHAPE_RECT = 0,     ///< `size`; centred on the entity's box.
    KN_SHAPE_CIRCLE = 1,   ///< `radius`; centred on the entity's box.
    KN_SHAPE_CAPSULE2 = 2, ///< Two `points2`, and `radius`.
    KN_SHAPE_POLYGON = 3,  ///< `points2` in either winding; may be concave, but not self-intersecting.
    KN_SHAPE_POLYLINE = 4, ///< `points2`; an open chain of segments, with no width.
    KN_SHAPE_BOX = 5,      ///< 3D: `size`; centred on the entity's box.
    KN_SHAPE_SPHERE = 6,   ///< 3D: `radius`; centred on the entity's box.
    KN_SHAPE_CAPSULE3 = 7, ///< Two `points3`, and `radius`.
    KN_SHAPE_HULL = 8,     ///< The convex hull of `points3`.
    KN_SHAPE_MESH = 9      ///< `points3` and `triangles`: a two-sided surface with no interior.
} kn_shape_kind;

/// A shape, in the entity's local space. Its arrays are copied. Fields that its kind does not use must be
/// zero.
typedef struct kn_shape {
    kn_shape_kind kind;
    float size[3];   ///< An axis left at 0 follows the entity's size; see kn_literal.
    float radius;    ///< For a circle or sphere, 0 follows half the shortest side of the entity's box.
    float offset[3]; ///< Translates a shape of any kind.
    const kn_vec2 *points2;
    const kn_vec3 *points3;
    int32_t point_count;
    const uint32_t *triangles; ///< Three indices into `points3` for each triangle.
    int32_t triangle_count;
    bool solid;   ///< Blocks movers.
    bool one_way; ///< A one-way platform: blocks only movers that land on it, whatever `solid` is.
} kn_shape;

/// The shapes of one kind of tile. The tile's cell is their box, with its top left corner at (0, 0).
typedef struct kn_tile_kind {
    const kn_shape *shapes;
    int32_t shape_count;
} kn_tile_kind;

/// A tile is 0 for an empty cell, or else the index of its kind plus one, with any of these flip bits. They
/// match Tiled's: the diagonal flip swaps x and y, and is applied first. In a cell that is not square, it
/// stretches the shapes to fit.
#define KN_TILE_FLIP_X 0x80000000U
#define KN_TILE_FLIP_Y 0x40000000U
#define KN_TILE_FLIP_DIAGONAL 0x20000000U
#define KN_TILE_FLIPS (KN_TILE_FLIP_X | KN_TILE_FLIP_Y | KN_TILE_FLIP_DIAGONAL)

/// A 2D grid of tiles, whose top left corner is the entity's origin plus the collider's offset. Its arrays
/// are copied.
typedef struct kn_tile_grid {
    int32_t columns, rows;
    kn_vec2 tile_size;
    const kn_tile_kind *kinds;
    int32_t kind_count;
    const uint32_t *tiles; ///< Row by row. Null makes an empty grid.
} kn_tile_grid;

/// Identifies the part of a collider that was hit. Fields that do not apply are 0.
typedef struct kn_part {
    int32_t shape;       ///< The index among the collider's shapes, or among the tile's.
    int32_t element;     ///< The triangle of a mesh, or the segment of a polyline.
    int32_t column, row; ///< The cell of a grid.
} kn_part;

#endif
