// Collision queries: overlaps, casts and contacts. A query sees the colliders as they are now, with no step
// needed after a change.
//
// Calls that end in 2 see only 2D colliders, and those that end in 3 only 3D ones. Positions are in world
// space. A query that fails reports the error, and finds nothing. With a null array, or a capacity below 1, a
// query only counts.
#ifndef KN_QUERY_H
#define KN_QUERY_H

#include "event.h"
#include "shape.h"

/// Filters a query as the same fields of kn_collider_def filter a collider, except that a query with no
/// groups ignores colliders' `only` masks. A null filter finds every collider in the world's own layer.
typedef struct kn_query_filter {
    kn_entity layer; ///< A collision layer; null for the world's.
    uint64_t groups;
    uint64_t ignores;
    uint64_t only;
    kn_entity owner; ///< Excludes this entity, and the colliders that it owns.
    bool solid_only; ///< Excludes triggers and one-way shapes.
} kn_query_filter;

// Overlaps

/// Finds the colliders that contain `point`, boundary included. Returns their number, and writes up to
/// `capacity` of them to `found`, lowest id first.
KN_API int32_t kn_query_point2(kn_world *world, kn_vec2 point, const kn_query_filter *filter,
                               kn_entity *found, int32_t capacity);
KN_API int32_t kn_query_point3(kn_world *world, kn_vec3 point, const kn_query_filter *filter,
                               kn_entity *found, int32_t capacity);

/// Finds the colliders that overlap an AABB, whose corners may be in any order. An AABB with no area finds
/// the colliders that it is inside. Returns their number, and writes up to `capacity` of them to `found`,
/// lowest id first.
KN_API int32_t kn_query_bounds2(kn_world *world, kn_bounds2 bounds, const kn_query_filter *filter,
                                kn_entity *found, int32_t capacity);
KN_API int32_t kn_query_bounds3(kn_world *world, kn_bounds3 bounds, const kn_query_filter *filter,
                                kn_entity *found, int32_t capacity);

/// Finds the colliders that overlap `shape`, placed by `pose`; touching does not count. Returns their number,
/// and writes up to `capacity` of them to `found`, lowest id first. The shape has no box to follow, so it
/// needs its own size or radius: KN_ERROR_SINGULAR if it is degenerate.
KN_API int32_t kn_query_shape2(kn_world *world, const kn_shape *shape, kn_affine2 pose,
                               const kn_query_filter *filter, kn_entity *found, int32_t capacity);
KN_API int32_t kn_query_shape3(kn_world *world, const kn_shape *shape, kn_affine3 pose,
                               const kn_query_filter *filter, kn_entity *found, int32_t capacity);

/// Finds the colliders that overlap the entity's collider now, under its own layer and filters. Returns their
/// number, and writes up to `capacity` of them to `found`, lowest id first. 0 if the entity is stale or
/// disabled, or its collider is missing or degenerate.
KN_API int32_t kn_query_entity(kn_world *world, kn_entity entity, kn_entity *found, int32_t capacity);

// Casts. A cast travels along `motion`, from fraction 0 to 1. A ray hits any boundary, even one that it
// grazes. A shape hits only what it would overlap, so it slides past what it touches. A cast that starts
// inside a collider hits it at 0, but a ray that starts on a surface and leads away from it does not.

/// The result of a 2D cast, or of kn_query_nearest2.
typedef struct kn_hit2 {
    kn_entity entity;
    kn_vec2 point;  ///< On the collider's surface; inside it, if the cast started inside.
    kn_vec2 normal; ///< A unit vector, out of the collider.
    float fraction; ///< Of `motion`, from 0 to 1.
    float distance; ///< The fraction times the length of `motion`.
    kn_part part;
} kn_hit2;

/// The 3D form of kn_hit2.
typedef struct kn_hit3 {
    kn_entity entity;
    kn_vec3 point;
    kn_vec3 normal;
    float fraction;
    float distance;
    kn_part part;
} kn_hit3;

/// Casts a ray, or a shape placed by `pose`, and writes the first hit; ties go to the lowest id. Returns
/// false, and zeroes `hit`, if nothing is hit. `hit` may be null. A shape needs its own size or radius.
KN_API bool kn_cast_ray2(kn_world *world, kn_vec2 from, kn_vec2 motion, const kn_query_filter *filter,
                         kn_hit2 *hit);
KN_API bool kn_cast_ray3(kn_world *world, kn_vec3 from, kn_vec3 motion, const kn_query_filter *filter,
                         kn_hit3 *hit);
KN_API bool kn_cast_shape2(kn_world *world, const kn_shape *shape, kn_affine2 pose, kn_vec2 motion,
                           const kn_query_filter *filter, kn_hit2 *hit);
KN_API bool kn_cast_shape3(kn_world *world, const kn_shape *shape, kn_affine3 pose, kn_vec3 motion,
                           const kn_query_filter *filter, kn_hit3 *hit);

/// Casts a ray, or a shape placed by `pose`, through every collider on its way. Returns the number of
/// colliders hit, and writes the first hit on each, up to `capacity`, in order of fraction and then id.
KN_API int32_t kn_cast_ray_all2(kn_world *world, kn_vec2 from, kn_vec2 motion, const kn_query_filter *filter,
                                kn_hit2 *hits, int32_t capacity);
KN_API int32_t kn_cast_ray_all3(kn_world *world, kn_vec3 from, kn_vec3 motion, const kn_query_filter *filter,
                                kn_hit3 *hits, int32_t capacity);
KN_API int32_t kn_cast_shape_all2(kn_world *world, const kn_shape *shape, kn_affine2 pose, kn_vec2 motion,
                                  const kn_query_filter *filter, kn_hit2 *hits, int32_t capacity);
KN_API int32_t kn_cast_shape_all3(kn_world *world, const kn_shape *shape, kn_affine3 pose, kn_vec3 motion,
                                  const kn_query_filter *filter, kn_hit3 *hits, int32_t capacity);

/// Finds the collider nearest to `point` within `max_distance`, which may be infinite, and its closest point.
/// A collider that contains `point` is at distance 0. The hit's fraction is of `max_distance`. Returns false,
/// and zeroes `hit`, if there is none. `hit` may be null.
KN_API bool kn_query_nearest2(kn_world *world, kn_vec2 point, float max_distance,
                              const kn_query_filter *filter, kn_hit2 *hit);
KN_API bool kn_query_nearest3(kn_world *world, kn_vec3 point, float max_distance,
                              const kn_query_filter *filter, kn_hit3 *hit);

// Two entities

/// Whether two entities' colliders overlap, ignoring filters and layers, and even if they are disabled. False
/// if a collider is missing or degenerate, if one is 2D and the other 3D, or if `a` is `b`.
KN_API bool kn_entities_overlap(kn_world *world, kn_entity a, kn_entity b);

/// The contact of two 2D colliders. Moving the first by `normal * depth` leaves the two just touching. For
/// two convex shapes that is the minimum translation. For others it is the shortest of several candidates,
/// and the point and parts are those of the two deepest convex pieces.
typedef struct kn_contact2 {
    kn_vec2 normal; ///< A unit vector, from the second collider towards the first.
    float depth;    ///< The penetration depth; if the colliders are apart, minus their distance.
    kn_vec2 point;  ///< Midway between the two surfaces, where they are deepest or nearest.
    kn_part part, other_part;
} kn_contact2;

/// The 3D form of kn_contact2.
typedef struct kn_contact3 {
    kn_vec3 normal;
    float depth;
    kn_vec3 point;
    kn_part part, other_part;
} kn_contact3;

/// Writes the contact of two entities' colliders, overlapping or apart, ignoring filters and layers.
/// KN_ERROR_MISSING unless both have a collider of that dimension; KN_ERROR_SINGULAR if one is degenerate or
/// an empty grid; KN_ERROR_ARGUMENT if `a` is `b`.
KN_API kn_status kn_entities_contact2(kn_world *world, kn_entity a, kn_entity b, kn_contact2 *contact);
KN_API kn_status kn_entities_contact3(kn_world *world, kn_entity a, kn_entity b, kn_contact3 *contact);

/// Writes the contact of a collision event's `self` with its `other`, and fails as kn_entities_contact2 does.
/// For a bump or a swept enter it is the contact at the time of impact, with depth 0, unless the two
/// overlapped at the start of the sweep and still do. KN_ERROR_STALE for an exit whose other side has been
/// freed.
KN_API kn_status kn_event_contact2(kn_world *world, const kn_event *event, kn_contact2 *contact);
KN_API kn_status kn_event_contact3(kn_world *world, const kn_event *event, kn_contact3 *contact);

/// Why two entities do not collide: the first of these reasons that applies.
typedef enum kn_verdict {
    KN_VERDICT_COLLIDING = 0,
    KN_VERDICT_DEAD = 1,
    KN_VERDICT_SAME_ENTITY = 2,
    KN_VERDICT_NO_COLLIDER = 3,
    KN_VERDICT_DISABLED = 4,
    KN_VERDICT_FLATTENED = 5,       ///< A collider is degenerate, empty, or beyond KN_MAX_COORDINATE.
    KN_VERDICT_OTHER_DIMENSION = 6, ///< One collider is 2D, and the other 3D.
    KN_VERDICT_OTHER_LAYER = 7,
    KN_VERDICT_FILTERED = 8,
    KN_VERDICT_BOTH_STATIC = 9,
    KN_VERDICT_APART = 10 ///< The shapes are apart, or only touch.
} kn_verdict;

/// Returns why two entities do or do not collide, and writes it as a UTF-8 sentence into `text`, truncated to
/// fit `size` bytes. `text` may be null.
KN_API kn_verdict kn_entities_explain(kn_world *world, kn_entity a, kn_entity b, char *text, size_t size);

#endif
