// Colliders. Give an entity one and it collides: its shape under its world matrix, exactly.
#ifndef KN_COLLIDER_H
#define KN_COLLIDER_H

#include "shape.h"

/// A step that finds more overlaps than this gives KN_ERROR_LIMIT, and delivers no collision events.
#define KN_MAX_PAIRS 16777215

/// The mask of one group, 0 to 63.
#define KN_GROUP(number) ((uint64_t)1 << (number))

/// A collider is one shape, or several, or a grid of tiles.
///
/// A pair is skipped if either side ignores a group of the other; if either has an `only` that meets no
/// group of the other; if one owns the other, or they share an owner; or if both are static.
typedef struct kn_collider_def {
    // One shape: see kn_shape.
    kn_shape_kind shape;
    float size[3];
    float radius;
    float offset[3]; ///< Moves several shapes, or a grid, too.
    const kn_vec2 *points2;
    const kn_vec3 *points3;
    int32_t point_count;
    int32_t triangle_count;
    const uint32_t *triangles;
    bool solid; ///< With several shapes or a grid, this and `one_way` go for each shape that has neither.
    bool one_way;

    int32_t shape_count;
    const kn_shape *shapes;   ///< In place of the one: all 2D, or all 3D. They give one event a pair.
    const kn_tile_grid *grid; ///< In place of either.

    uint64_t groups;
    uint64_t ignores;
    uint64_t only;   ///< 0 means no restriction.
    kn_entity owner; ///< Need not be alive: the shots of a dead boss still spare each other.
    bool is_static;  ///< A static collider may still be moved.
    bool swept;      ///< Also meets what lies on its way from its pose in the previous step, turns included.
    bool show;       ///< Put its outline in the draw list, unless the entity is hidden.
} kn_collider_def;

/// Gives the entity a collider; a null `def` is a 2D rectangle that covers its box, and so meets nothing
/// until the entity has a size. KN_ERROR_EXISTS if it has one. A shape that crosses itself or is degenerate
/// gives KN_ERROR_ARGUMENT, and the message says where. In 3D, give KN_SHAPE_BOX.
KN_API kn_status kn_collider_add(kn_world *world, kn_entity entity, const kn_collider_def *def);

/// Replaces the definition. Pairs that still overlap and pass the filters go on with no new enter.
/// KN_ERROR_MISSING if the entity has no collider.
KN_API kn_status kn_collider_set(kn_world *world, kn_entity entity, const kn_collider_def *def);

/// The definition as it was given; zeroed if there is no collider. Its pointers are to the world's copies,
/// which last until the collider is set or removed.
KN_API kn_collider_def kn_collider_get(kn_world *world, kn_entity entity);

/// False if stale.
KN_API bool kn_collider_exists(kn_world *world, kn_entity entity);

/// Its pairs end, with KN_EXIT_DISABLED. KN_ERROR_MISSING if the entity has no collider.
KN_API kn_status kn_collider_remove(kn_world *world, kn_entity entity);

/// Sets `show` alone. KN_ERROR_MISSING if the entity has no collider.
KN_API kn_status kn_collider_set_show(kn_world *world, kn_entity entity, bool show);

/// A tile of the entity's grid, with its flips; 0 outside the grid, or if there is none.
KN_API uint32_t kn_collider_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row);

/// KN_ERROR_MISSING if the entity has no grid; KN_ERROR_ARGUMENT for a cell or a kind that the grid lacks.
KN_API kn_status kn_collider_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                      uint32_t tile);

#endif
