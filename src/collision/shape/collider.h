// The stored form of a collider.
#ifndef KN_COLLISION_SHAPE_COLLIDER_H
#define KN_COLLISION_SHAPE_COLLIDER_H

#include "collision/filter.h"
#include "collision/shape/geometry.h"
#include "math/precise.h"

/// A tile grid, stored in a blob. The tile rules follow the tiles.
typedef struct kn_grid {
    kn_tile_grid def; ///< Points to the geometry's kinds, and to `tiles`.
    kn_dvec overhang; ///< How far any tile's shapes extend beyond its cell.
    int32_t
        filled_count; ///< Non-empty cells. An empty grid stays out of the broad phase, and blocks nothing.
    int32_t rule_count;
    uint32_t tiles[];
} kn_grid;

typedef struct kn_collider {
    kn_pair_filter filter;
    kn_geometry *geometry; ///< Null for a lone rectangle, circle, box or sphere.
    kn_grid *grid;
    float size[3];
    float radius;
    float offset[3];
    uint8_t kind;
    bool solid, one_way, swept;
    bool is_batched : 1; ///< A lone rectangle or circle, for which the batched test is exact.
    bool may_block : 1;  ///< Some shape is solid or one-way.
    bool is_3d : 1;
    bool is_list : 1; ///< Defined as a list of shapes, possibly of one.
    bool show : 1;
} kn_collider;

/// Whether the collider is one shape, centred on the middle of the entity's box.
static inline bool kn_is_centered(const kn_collider *collider) {
    return !collider->geometry && collider->offset[0] == 0 && collider->offset[1] == 0 &&
           collider->offset[2] == 0;
}

/// What `may_block` caches.
static inline bool kn_has_blocking_shape(const kn_collider *collider) {
    const kn_geometry *geometry = collider->geometry;
    if (collider->grid && !collider->grid->filled_count) return false;
    return collider->solid || collider->one_way ||
           (geometry && (geometry->has_solid || geometry->has_one_way));
}

/// Validates `def` and copies the data that it points to, or shares that of `source`, which may be null.
/// Reports any error.
kn_status kn_collider_make(kn_world *world, kn_geometries *geometries, const char *call,
                           const kn_collider_def *def, const kn_collider *source, kn_collider *collider);

/// Changes the reference counts of the collider's grid and geometry, for a store's `count_references`.
void kn_collider_count(kn_world *world, kn_geometries *geometries, const kn_collider *collider, int change);
kn_collider_def kn_collider_to_def(const kn_collider *collider);

/// Reports a tile whose kind does not exist.
kn_status kn_check_tile(kn_world *world, const char *call, const kn_tile_grid *grid, int32_t column,
                        int32_t row, uint32_t tile);

#endif
