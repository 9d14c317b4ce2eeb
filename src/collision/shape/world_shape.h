// A world shape is a collider, or a query's shape, placed in the world. It is accessed as the convex parts
// near a probe, so a rectangle, a mesh and a tile grid all have one interface.
#ifndef KN_COLLISION_SHAPE_WORLD_SHAPE_H
#define KN_COLLISION_SHAPE_WORLD_SHAPE_H

#include "collision/shape/collider.h"
#include "collision/shape/convex.h"
#include "transform/transforms.h"

/// The transform of a list of shapes, and the entity box that gives them their default size.
typedef struct kn_frame {
    kn_basis basis;
    kn_dvec origin;
    kn_vec3 size, middle;
    double round_scale; ///< The scale, if it is uniform; otherwise 0.
} kn_frame;

typedef struct kn_world_shape {
    const kn_collider *collider;
    kn_placement3 placement;
    kn_frame frame;
    kn_dbox bounds;
    double min_tolerance;
    float farthest; ///< See kn_farthest.
    bool is_point;  ///< A query's point or a ray's origin, which has no size on purpose.
} kn_world_shape;

/// False if the shape is degenerate: its matrix is singular, it has no size, or it is out of range.
bool kn_world_shape_init(kn_world_shape *world_shape, const kn_collider *collider,
                         const kn_placement3 *placement, kn_farthest farthest);
kn_world_shape kn_point_shape(kn_vec3 point, bool is_3d);

/// An upper bound on the tolerance of any part.
static inline double kn_world_shape_tolerance(const kn_world_shape *world_shape, kn_dvec offset) {
    return kn_dmax(kn_dbox_tolerance(kn_dbox_moved(world_shape->bounds, offset)), world_shape->min_tolerance);
}

/// A box swept along `motion`, up to the fraction `*limit`, which a visitor may lower.
typedef struct kn_probe {
    kn_dbox box;
    kn_dvec motion;
    const double *limit;
} kn_probe;

/// Whether the probe touches the box within its limit; if so, gives the fractions of entry and exit.
bool kn_probe_meets(const kn_probe *probe, kn_dbox box, double span[2]);

typedef void kn_part_visitor(const kn_convex *part, void *context);

/// Visits each part whose bounds the probe touches. Stops once the limit is negative.
void kn_world_shape_visit(const kn_world_shape *world_shape, const kn_probe *probe, kn_part_visitor *visitor,
                          void *context);

/// Rows or columns: `count` of them from `first`, by `step`, which is 1 or -1.
typedef struct kn_index_range {
    int32_t first, count, step;
} kn_index_range;

typedef struct kn_tile_range {
    kn_index_range columns, rows;
} kn_tile_range;

/// The rows, or the columns, from `low` to `high`, which are in tiles.
static inline kn_index_range kn_tiles_between(double low, double high, int32_t count) {
    if (!(high >= 0 && low < count)) return (kn_index_range){ 0, 0, 0 };
    int32_t first = (int32_t)kn_dmax(low, 0), last = (int32_t)kn_dmin(high, count - 1);
    return (kn_index_range){ first, last - first + 1, 1 };
}

/// The tiles of a collider's grid whose shapes may reach `bounds`, in ascending order. The matrix must be
/// invertible.
kn_tile_range kn_tiles_near(const kn_collider *collider, const kn_affine2 *matrix, kn_dbox bounds);

/// Whether the kind is one rectangle that fills the tile, however it is flipped.
static inline bool kn_fills_tile(const kn_tile_kind *kind, kn_vec2 tile_size) {
    const kn_shape *shape = kind->shapes;
    return kind->shape_count == 1 && shape->kind == KN_SHAPE_RECT && shape->offset[0] == 0 &&
           shape->offset[1] == 0 && (shape->size[0] == 0 || shape->size[0] == tile_size.x) &&
           (shape->size[1] == 0 || shape->size[1] == tile_size.y);
}

/// Bounds that hold any kind of tile in the cell.
kn_dbox kn_bounds_of_tile(const kn_world_shape *world_shape, int32_t column, int32_t row);

/// A shape with neither flag set takes its collider's solidity.
static inline kn_solidity kn_solidity_of(const kn_collider *collider, const kn_shape *shape) {
    if (shape->one_way || shape->solid) return shape->one_way ? KN_ONE_WAY : KN_SOLID;
    return collider->one_way ? KN_ONE_WAY : collider->solid ? KN_SOLID : KN_NOT_SOLID;
}

// Shared by world_shape.c, parts.c and grid.c

/// Gives the core box and the radius of a plain shape in a frame. False if the shape has no size.
bool kn_plain_shape_in(const kn_shape *shape, const kn_frame *frame, kn_dbox *core, double *radius);

/// The bounds of a box that is grown by a radius, under the frame.
kn_dbox kn_bounds_in(const kn_frame *frame, kn_dbox core, double radius);

/// False if no shape has a size.
bool kn_bounds_of_list(const kn_geometry *geometry, const kn_tile_kind *list, const kn_frame *frame,
                       kn_dbox *bounds);
double kn_round_scale(const kn_basis *basis, bool is_3d);

/// The shape of a collider that has no geometry.
kn_shape kn_lone_shape(const kn_collider *collider);

typedef struct kn_part_visit {
    const kn_collider *collider;
    const kn_probe *probe;
    kn_part_visitor *visitor;
    void *context;
    double min_tolerance;
    kn_part part;
} kn_part_visit;

/// A conservative copy of the probe in the frame's local space.
kn_probe kn_probe_in(const kn_frame *frame, bool is_3d, const kn_probe *probe);
void kn_visit_list(kn_part_visit *visit, const kn_tile_kind *list, const kn_frame *frame);
void kn_visit_grid(kn_part_visit *visit, const kn_frame *frame);

/// `visit->part` gives the column and the row.
void kn_visit_tile(kn_part_visit *visit, const kn_frame *grid_frame, uint32_t tile);
kn_dbox kn_grid_box(const kn_grid *grid);
kn_dvec kn_tile_overhang(const kn_geometry *geometry, kn_vec2 tile_size);

#endif
