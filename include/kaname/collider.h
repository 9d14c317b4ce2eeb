// Colliders. An entity with a collider takes part in collision as its shape under its world matrix, exactly.
//
// Each call here that returns a status gives KN_ERROR_STALE for a destroyed entity, and changes nothing when
// it fails. Queries and movers see a change at once, and the next step delivers its enters and exits.
#ifndef KN_COLLIDER_H
#define KN_COLLIDER_H

#include "shape.h"

/// A step that finds more overlapping pairs than this gives KN_ERROR_LIMIT, and delivers no collision events.
#define KN_MAX_PAIRS 16777215

/// The bit mask of one collision group, 0 to 63.
#define KN_GROUP(number) ((uint64_t)1 << (number))

/// Tells kn_entity_set_tile what to put in a collider's grid for one tile of a tile map.
typedef struct kn_tile_rule {
    /// The tile of the map. A rule with no flips also covers each flipped form that has no rule of its own:
    /// the grid's tile is flipped likewise, unless the map is staggered or hexagonal.
    uint32_t tile;
    uint32_t grid_tile;
    uint32_t shifted_grid_tile; ///< Replaces `grid_tile` in the shifted rows or columns of such a map.
} kn_tile_rule;

/// A collider is one shape, a list of shapes, or a grid of tiles.
///
/// A pair of colliders is filtered out if either ignores a group of the other; if either has an `only` mask
/// that meets no group of the other; if one owns the other, or they share an owner; or if both are static.
typedef struct kn_collider_def {
    // A single shape, with the fields of kn_shape.
    kn_shape_kind shape;
    float size[3];   ///< An axis left at 0 follows the entity's size; see kn_literal.
    float radius;    ///< For a circle or sphere, 0 follows half the shortest side of the entity's box.
    float offset[3]; ///< In the entity's local space. It also moves a list of shapes, or a grid.
    const kn_vec2 *points2;
    const kn_vec3 *points3;
    int32_t point_count;
    int32_t triangle_count;
    const uint32_t *triangles;
    /// Blocks movers. In a list or a grid, `solid` and `one_way` apply to each shape that sets neither.
    bool solid;
    bool one_way; ///< Blocks only movers that come down on the collider, whatever `solid` is.

    int32_t shape_count;
    const kn_shape *shapes;   ///< Replaces the single shape: all 2D, or all 3D. They give one event a pair.
    const kn_tile_grid *grid; ///< Replaces the single shape and the list.

    uint64_t groups;  ///< The groups that the collider is in.
    uint64_t ignores; ///< The groups that it never collides with.
    uint64_t only;    ///< It collides only with members of these groups. 0 means no restriction.
    kn_entity owner;  ///< Need not be alive: the shots of a dead boss still pass through each other.
    bool is_static;   ///< Never pairs with another static collider. It may still be moved.
    bool swept;       ///< Continuous detection: it also meets what lies on its path since the previous step.
    bool show;        ///< Puts the collider's outline in the draw list, unless the entity is hidden.

    int32_t tile_rule_count;        ///< Up to KN_MAX_TILES.
    const kn_tile_rule *tile_rules; ///< Optional, with a grid: in ascending order of `tile`.
} kn_collider_def;

/// Gives the entity a collider, and copies all that `def` points to. A null `def` is a 2D rectangle that
/// covers the entity's box, and so meets nothing until the entity has a size; in 3D, give KN_SHAPE_BOX.
/// KN_ERROR_EXISTS if the entity has a collider; KN_ERROR_ARGUMENT for a self-intersecting or degenerate
/// shape, with its place in the message; KN_ERROR_LIMIT past a limit of shape.h.
KN_API kn_status kn_collider_add(kn_world *world, kn_entity entity, const kn_collider_def *def);

/// Replaces the collider's definition, which is checked as in kn_collider_add. Pairs that still overlap and
/// pass the filters continue with no new enter. KN_ERROR_MISSING if the entity has no collider.
KN_API kn_status kn_collider_set(kn_world *world, kn_entity entity, const kn_collider_def *def);

/// The collider's current definition; zeroed if there is none. Its pointers are to the world's copies, which
/// last until the collider is set or removed, or a tile of it is changed.
KN_API kn_collider_def kn_collider_get(kn_world *world, kn_entity entity);

/// Whether the entity has a collider. False for a stale handle.
KN_API bool kn_collider_exists(kn_world *world, kn_entity entity);

/// Removes the collider. Its pairs exit with KN_EXIT_DISABLED. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_collider_remove(kn_world *world, kn_entity entity);

// Each setter changes one field of the definition, as kn_collider_set would, but never copies or rebuilds the
// shapes, and does nothing if the value is the same. Each gives KN_ERROR_MISSING if there is no collider.

/// Sets whether the collider blocks movers. A shape in a list or a grid that is itself solid or one-way stays
/// so; to let movers through all shapes, use kn_collider_set_ignores or kn_collider_set_only.
KN_API kn_status kn_collider_set_solid(kn_world *world, kn_entity entity, bool solid);

/// Sets whether the collider blocks only movers that come down on it. A shape in a list or a grid that is
/// itself solid or one-way stays so.
KN_API kn_status kn_collider_set_one_way(kn_world *world, kn_entity entity, bool one_way);

/// Turns continuous detection on or off. The first sweep starts from the collider's present pose.
KN_API kn_status kn_collider_set_swept(kn_world *world, kn_entity entity, bool swept);

/// Sets `is_static`. Pairs of two static colliders exit with KN_EXIT_FILTERED.
KN_API kn_status kn_collider_set_static(kn_world *world, kn_entity entity, bool is_static);

/// Sets whether the collider's outline is drawn.
KN_API kn_status kn_collider_set_show(kn_world *world, kn_entity entity, bool show);

/// Sets the groups that the collider is in. Pairs that no longer pass exit with KN_EXIT_FILTERED.
KN_API kn_status kn_collider_set_groups(kn_world *world, kn_entity entity, uint64_t groups);

/// Sets the groups that the collider ignores. Pairs that no longer pass exit with KN_EXIT_FILTERED.
KN_API kn_status kn_collider_set_ignores(kn_world *world, kn_entity entity, uint64_t groups);

/// Restricts the collider to members of `groups`; 0 lifts the restriction, and a group with no members lets
/// it meet nothing. Pairs that no longer pass exit with KN_EXIT_FILTERED.
KN_API kn_status kn_collider_set_only(kn_world *world, kn_entity entity, uint64_t groups);

/// Sets the collider's owner, which may be null or dead. Pairs that no longer pass exit with
/// KN_EXIT_FILTERED.
KN_API kn_status kn_collider_set_owner(kn_world *world, kn_entity entity, kn_entity owner);

/// Moves the collider's shapes within the entity's local space. The 2D call keeps the offset's z.
/// KN_ERROR_ARGUMENT if `offset` is not finite.
KN_API kn_status kn_collider_set_offset2(kn_world *world, kn_entity entity, kn_vec2 offset);
KN_API kn_status kn_collider_set_offset3(kn_world *world, kn_entity entity, kn_vec3 offset);

/// The tile in a cell of the collider's grid, with its flips; 0 outside the grid, or if there is no grid.
KN_API uint32_t kn_collider_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row);

/// Sets a cell of the collider's grid, for collision alone; kn_entity_set_tile changes what is drawn too.
/// KN_ERROR_MISSING if the entity has no grid; KN_ERROR_ARGUMENT for a cell or a kind that the grid lacks.
KN_API kn_status kn_collider_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                      uint32_t tile);

#endif
