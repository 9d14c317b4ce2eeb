// Colliders. Give an entity one and it collides: its shape under its world matrix, exactly.
#ifndef KN_COLLIDER_H
#define KN_COLLIDER_H

#include "maths.h"

/// Shapes overlap when they are deeper in each other than this, times the largest coordinate that either
/// reaches, or that the origin of its entity or an ancestor has: four to eight float spacings. So shapes that
/// only touch do not overlap.
#define KN_OVERLAP_TOLERANCE (1.0f / 2097152.0f)

/// A collider that reaches beyond this coordinate is out of play.
#define KN_MAX_COORDINATE 1e15f

/// A step that finds more overlaps than this gives KN_ERROR_LIMIT, and delivers no collision events.
#define KN_MAX_PAIRS 16777215

/// The mask of one group, 0 to 63.
#define KN_GROUP(number) ((uint64_t)1 << (number))

typedef enum kn_shape_kind {
    KN_SHAPE_RECT = 0,
    KN_SHAPE_CIRCLE = 1
} kn_shape_kind;

/// A pair is skipped if either side ignores a group of the other; if either has an `only` that meets no
/// group of the other; if one owns the other, or they share an owner; or if both are static.
typedef struct kn_collider_def {
    kn_shape_kind shape;
    float size[3];   ///< Of a rectangle. An axis left at 0 follows the entity's size.
    float radius;    ///< Of a circle. 0 follows half the shorter side of the entity's box.
    float offset[3]; ///< Of the shape's centre from the middle of the entity's box.
    uint64_t groups;
    uint64_t ignores;
    uint64_t only;   ///< 0 means no restriction.
    kn_entity owner; ///< Need not be alive: the shots of a dead boss still spare each other.
    bool is_static;  ///< A static collider may still be moved.
    bool show;       ///< A mark for renderers: draw the outline.
} kn_collider_def;

/// Gives the entity a collider; a null `def` covers its box, and so meets nothing until the entity has a
/// size. KN_ERROR_EXISTS if it has one.
KN_API kn_status kn_collider_add(kn_world *world, kn_entity entity, const kn_collider_def *def);

/// Replaces the definition. Pairs that still overlap and pass the filters go on with no new enter.
/// KN_ERROR_MISSING if the entity has no collider.
KN_API kn_status kn_collider_set(kn_world *world, kn_entity entity, const kn_collider_def *def);

/// The definition as it was given; zeroed if there is no collider.
KN_API kn_collider_def kn_collider_get(kn_world *world, kn_entity entity);

/// False if stale.
KN_API bool kn_collider_exists(kn_world *world, kn_entity entity);

/// Its pairs end, with KN_EXIT_DISABLED. KN_ERROR_MISSING if the entity has no collider.
KN_API kn_status kn_collider_remove(kn_world *world, kn_entity entity);

#endif
