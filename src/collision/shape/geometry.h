// The shapes of a collider, validated, copied and split into convex parts.
//
// A geometry is immutable, and colliders with equal shapes share one. So a thousand copies of a polygon cost
// one split and no further memory.
#ifndef KN_COLLISION_SHAPE_GEOMETRY_H
#define KN_COLLISION_SHAPE_GEOMETRY_H

#include "base/map.h"
#include "collision/shape/def.h"
#include "collision/shape/hull_set.h"
#include "math/inline.h"
#include "world/world.h"

#include <kaname/shape.h>

enum {
    KN_PART_TREE_WIDTH = 4,
    KN_PART_TREE_MAX_LEVELS = 13,
    KN_CACHED_GEOMETRIES = 16
};

/// The convex hull of a range of corners.
typedef struct kn_convex_part {
    uint32_t first_corner, corner_count;
    int32_t element;
} kn_convex_part;

/// The parts of one shape, and a 4-wide BVH over them, stored level by level. A plain shape has none.
typedef struct kn_shape_parts {
    uint32_t first_part, part_count;
    uint32_t height;
    uint32_t level_start[KN_PART_TREE_MAX_LEVELS]; ///< Into `bounds`.
} kn_shape_parts;

/// Lists of shapes: one for a collider, or one for each kind of tile.
typedef struct kn_shape_lists {
    const kn_tile_kind *lists;
    int32_t count;
    bool are_tiles;
} kn_shape_lists;

typedef struct kn_geometry {
    kn_hull_set hull_set;
    uint32_t references;
    uint64_t hash;
    uint32_t index; ///< The index in `shared`, plus one; or 0.
    bool is_3d;
    bool has_solid, has_one_way;

    // Copies of the definition. They point into each other, so none may grow once filled.
    KN_ARRAY(kn_tile_kind) lists;
    KN_ARRAY(kn_shape) shapes;
    KN_ARRAY(kn_vec2) points2;
    KN_ARRAY(kn_vec3) points3;
    kn_index_array triangles;

    KN_TABLE(kn_shape_parts) shape_parts; ///< By shape.
    KN_ARRAY(kn_convex_part) parts;
    KN_ARRAY(kn_vec3) corners;
    KN_ARRAY(kn_bounds3) bounds;
} kn_geometry;

typedef struct kn_geometry_ref {
    kn_geometry *geometry;
} kn_geometry_ref;

typedef struct kn_geometries {
    KN_ARRAY(kn_geometry_ref) shared;
    kn_map by_hash;
    /// References to the latest small geometries, so that a short-lived shape, such as a query's, is built
    /// only once.
    kn_geometry_ref cached[KN_CACHED_GEOMETRIES];
    uint32_t next_cached;
} kn_geometries;

static inline bool kn_kind_is_boxlike(kn_shape_kind kind) {
    return kind == KN_SHAPE_RECT || kind == KN_SHAPE_BOX;
}

/// Whether a size or a radius fully describes the shape.
static inline bool kn_kind_is_plain(kn_shape_kind kind) {
    return kn_kind_is_boxlike(kind) || kind == KN_SHAPE_CIRCLE || kind == KN_SHAPE_SPHERE;
}

/// Validates the fields and counts of a shape. `place` prefixes the error message.
kn_status kn_check_shape_fields(kn_world *world, const char *call, const char *place, const kn_shape *shape);

/// Validates the points of a shape whose fields are valid.
kn_status kn_check_shape_points(kn_world *world, const char *call, const char *place, const kn_shape *shape);

bool kn_triangle_has_area(const kn_vec3 *points, const uint32_t triangle[3]);

/// Builds the convex parts from the validated copies. False if memory runs out.
bool kn_geometry_split(kn_geometry *geometry, const kn_allocator *allocator);

/// Builds the hull set of a geometry that has been split. False if memory runs out.
bool kn_geometry_build_hulls(kn_geometry *geometry, const kn_allocator *allocator);

/// Finds or builds the geometry, and gives the caller one reference. Reports any error.
kn_status kn_geometry_acquire(kn_world *world, kn_geometries *all, const char *call, kn_shape_lists source,
                              kn_geometry **geometry);

/// Releases one reference. Accepts null.
void kn_geometry_drop(kn_geometries *all, const kn_allocator *allocator, kn_geometry *geometry);
void kn_geometries_release(kn_geometries *all, const kn_allocator *allocator);

#endif
