// Questions about colliders. Every answer is for the scene as it is now, with no step needed after a change.
//
// A query that fails is reported, and finds nothing. Calls that end in 2 see only 2D colliders, and those
// that end in 3 only 3D ones. Positions are in world space. With a null array, or a capacity below 1, a
// query only counts.
#ifndef KN_QUERY_H
#define KN_QUERY_H

#include "event.h"
#include "shape.h"

/// A query is filtered as a collider with these values would be, except that one with no groups is not held
/// to colliders' `only`. A null filter finds everything in the world's own layer.
typedef struct kn_query_filter {
    kn_entity layer; ///< A collision layer; null for the world's.
    uint64_t groups;
    uint64_t ignores;
    uint64_t only;
    kn_entity owner; ///< Leaves out this entity, and the colliders that it owns.
    bool solid_only; ///< Leaves out shapes that are not solid, one-way ones among them.
} kn_query_filter;

// Overlaps. Each returns how many colliders there are, and writes the `capacity` with the lowest ids, in
// order. A point on a boundary is found; a shape that only touches is not.

KN_API int32_t kn_query_point2(kn_world *world, kn_vec2 point, const kn_query_filter *filter,
                               kn_entity *found, int32_t capacity);
KN_API int32_t kn_query_point3(kn_world *world, kn_vec3 point, const kn_query_filter *filter,
                               kn_entity *found, int32_t capacity);

/// The corners may come in any order. Bounds with no area find what they are inside.
KN_API int32_t kn_query_bounds2(kn_world *world, kn_bounds2 bounds, const kn_query_filter *filter,
                                kn_entity *found, int32_t capacity);
KN_API int32_t kn_query_bounds3(kn_world *world, kn_bounds3 bounds, const kn_query_filter *filter,
                                kn_entity *found, int32_t capacity);

/// `pose` places the shape, which has no box to follow and so needs its own size or radius.
KN_API int32_t kn_query_shape2(kn_world *world, const kn_shape *shape, kn_affine2 pose,
                               const kn_query_filter *filter, kn_entity *found, int32_t capacity);
KN_API int32_t kn_query_shape3(kn_world *world, const kn_shape *shape, kn_affine3 pose,
                               const kn_query_filter *filter, kn_entity *found, int32_t capacity);

/// What the entity's collider overlaps now, by its own layer and filters. 0 if it has none in play,
/// or is stale.
KN_API int32_t kn_query_entity(kn_world *world, kn_entity entity, kn_entity *found, int32_t capacity);

// Casts, along `motion` from fraction 0 to 1. A ray hits a boundary, even one that it only grazes. A shape
// hits what it would come to overlap, so it slides past what it touches. Starting inside is a hit at 0,
// but a ray that starts on a surface and leads away from it, as from a hit's point, goes on.

typedef struct kn_hit2 {
    kn_entity entity;
    kn_vec2 point;  ///< On the collider; for a start inside it, within it.
    kn_vec2 normal; ///< Of length 1, out of the collider.
    float fraction;
    float distance; ///< That fraction of the motion's length.
    kn_part part;
} kn_hit2;

typedef struct kn_hit3 {
    kn_entity entity;
    kn_vec3 point;
    kn_vec3 normal;
    float fraction;
    float distance;
    kn_part part;
} kn_hit3;

/// The first hit; of several at once, the lowest id. False, and `hit` zeroed, if there is none. `hit` may be
/// null.
KN_API bool kn_cast_ray2(kn_world *world, kn_vec2 from, kn_vec2 motion, const kn_query_filter *filter,
                         kn_hit2 *hit);
KN_API bool kn_cast_ray3(kn_world *world, kn_vec3 from, kn_vec3 motion, const kn_query_filter *filter,
                         kn_hit3 *hit);
KN_API bool kn_cast_shape2(kn_world *world, const kn_shape *shape, kn_affine2 pose, kn_vec2 motion,
                           const kn_query_filter *filter, kn_hit2 *hit);
KN_API bool kn_cast_shape3(kn_world *world, const kn_shape *shape, kn_affine3 pose, kn_vec3 motion,
                           const kn_query_filter *filter, kn_hit3 *hit);

/// The first hit on each collider. Returns how many there are, and writes the first `capacity`, in order.
KN_API int32_t kn_cast_ray_all2(kn_world *world, kn_vec2 from, kn_vec2 motion, const kn_query_filter *filter,
                                kn_hit2 *hits, int32_t capacity);
KN_API int32_t kn_cast_ray_all3(kn_world *world, kn_vec3 from, kn_vec3 motion, const kn_query_filter *filter,
                                kn_hit3 *hits, int32_t capacity);
KN_API int32_t kn_cast_shape_all2(kn_world *world, const kn_shape *shape, kn_affine2 pose, kn_vec2 motion,
                                  const kn_query_filter *filter, kn_hit2 *hits, int32_t capacity);
KN_API int32_t kn_cast_shape_all3(kn_world *world, const kn_shape *shape, kn_affine3 pose, kn_vec3 motion,
                                  const kn_query_filter *filter, kn_hit3 *hits, int32_t capacity);

/// The collider nearest to `point` within `max_distance`, which may be infinite, with its nearest point. One
/// that holds the point is at distance 0. The fraction is of `max_distance`.
KN_API bool kn_query_nearest2(kn_world *world, kn_vec2 point, float max_distance,
                              const kn_query_filter *filter, kn_hit2 *hit);
KN_API bool kn_query_nearest3(kn_world *world, kn_vec3 point, float max_distance,
                              const kn_query_filter *filter, kn_hit3 *hit);

// Two entities. These look at the shapes alone, whatever the filters, layers and switches say.

/// False too if either has no collider or a flat one, if one is 2D and the other 3D, or if they are the same
/// entity.
KN_API bool kn_entities_overlap(kn_world *world, kn_entity a, kn_entity b);

/// Moving the first collider by `normal * depth` leaves the two just touching. For two convex shapes no
/// shorter move does; for others it is the shortest of several tried, and the point and parts are those of
/// the deepest two pieces. If they are apart, `depth` is minus the distance.
typedef struct kn_contact2 {
    kn_vec2 normal; ///< Of length 1, from the second towards the first.
    float depth;
    kn_vec2 point; ///< Midway between the two surfaces, where they are deepest or nearest.
    kn_part part, other_part;
} kn_contact2;

typedef struct kn_contact3 {
    kn_vec3 normal;
    float depth;
    kn_vec3 point;
    kn_part part, other_part;
} kn_contact3;

/// KN_ERROR_MISSING unless both have a collider of that dimension; KN_ERROR_SINGULAR if one is flat or empty.
KN_API kn_status kn_entities_contact2(kn_world *world, kn_entity a, kn_entity b, kn_contact2 *contact);
KN_API kn_status kn_entities_contact3(kn_world *world, kn_entity a, kn_entity b, kn_contact3 *contact);

/// The contact of `self` with `other`. For a bump, or the enter of a sweep, it is that of the moment when
/// they met, with depth 0, unless they overlapped from the start of the sweep and still do. KN_ERROR_STALE
/// for the exit of a side that has been freed.
KN_API kn_status kn_event_contact2(kn_world *world, const kn_event *event, kn_contact2 *contact);
KN_API kn_status kn_event_contact3(kn_world *world, const kn_event *event, kn_contact3 *contact);

/// Why two entities do not collide: the first of these that holds.
typedef enum kn_verdict {
    KN_VERDICT_COLLIDING = 0,
    KN_VERDICT_DEAD = 1,
    KN_VERDICT_SAME_ENTITY = 2,
    KN_VERDICT_NO_COLLIDER = 3,
    KN_VERDICT_DISABLED = 4,
    KN_VERDICT_FLATTENED = 5, ///< Or empty, or beyond KN_MAX_COORDINATE.
    KN_VERDICT_OTHER_DIMENSION = 6,
    KN_VERDICT_OTHER_LAYER = 7,
    KN_VERDICT_FILTERED = 8,
    KN_VERDICT_BOTH_STATIC = 9,
    KN_VERDICT_APART = 10 ///< Or only touching.
} kn_verdict;

/// Answers "why did these two not collide?", and writes a sentence of UTF-8 into `text`, cut to fit `size`
/// bytes. `text` may be null.
KN_API kn_verdict kn_entities_explain(kn_world *world, kn_entity a, kn_entity b, char *text, size_t size);

#endif
