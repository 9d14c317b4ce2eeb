// A collider's shape in world space.
#ifndef KN_COLLISION_BODY_H
#define KN_COLLISION_BODY_H

#include "collision/shape/collider.h"
#include "transform/transforms.h"

/// The parallelogram center ± u ± v, grown by a radius. That covers a rectangle under any matrix, and a
/// circle, whose u and v are zero, so one batched test serves both. Any other shape lies within its
/// parallelogram, and needs an exact test if that one passes.
typedef struct kn_body {
    kn_vec2 center, u, v;
    float radius; ///< Or one of the two marks below, which count as 0.
    float tolerance;
} kn_body;

#define KN_BODY_ELLIPSE (-1.0f) ///< The ellipse that the parallelogram encloses.
#define KN_BODY_FIGURE (-2.0f)  ///< The parallelogram is only the bounds of the collider's figure.

/// For a lone rectangle or circle. False if it is out of play: flat, or too far away.
static inline bool kn_make_body(const kn_collider *collider, const kn_moved *moved, kn_body *body,
                                kn_bounds2 *bounds) {
    const kn_placement2 *placement = moved->placement;
    const kn_affine2 *m = &placement->world;
    bool is_circle = collider->kind == KN_SHAPE_CIRCLE;
    kn_vec2 size = { collider->size[0] > 0 ? collider->size[0] : placement->size.x,
                     collider->size[1] > 0 ? collider->size[1] : placement->size.y };
    kn_vec2 half = kn_scale2(size, 0.5f);
    if (is_circle)
        half.x = half.y =
            collider->radius > 0 ? collider->radius : 0.5f * kn_min(placement->size.x, placement->size.y);

    kn_vec2 center =
        kn_map_point2(m, kn_add2(placement->middle, (kn_vec2){ collider->offset[0], collider->offset[1] }));
    kn_vec2 u = kn_scale2(m->x, half.x), v = kn_scale2(m->y, half.y);
    kn_vec2 extent = { fabsf(u.x) + fabsf(v.x), fabsf(u.y) + fabsf(v.y) };
    bool is_flat = kn_is_flat2(u, v);

    float radius = 0;
    if (is_circle) {
        extent = (kn_vec2){ sqrtf(u.x * u.x + v.x * v.x), sqrtf(u.y * u.y + v.y * v.y) };
        bool is_round = (u.x == v.y && u.y == -v.x) || (u.x == -v.y && u.y == v.x);
        radius = is_round ? extent.x : KN_BODY_ELLIPSE;
        if (is_round) u = v = kn_vec2_zero;
    }

    kn_vec2 reach = { fabsf(center.x) + extent.x, fabsf(center.y) + extent.y };
    float tolerance = kn_max(kn_max(reach.x, reach.y), moved->farthest_origin) * KN_OVERLAP_TOLERANCE;
    *body = (kn_body){ center, u, v, radius, tolerance };
    // With the tolerance, since a point or a ray that is within it counts as on the boundary.
    extent = kn_add2(extent, (kn_vec2){ 2 * tolerance, 2 * tolerance });
    *bounds = (kn_bounds2){ kn_sub2(center, extent), kn_add2(center, extent) };
    return !is_flat && reach.x <= KN_MAX_COORDINATE && reach.y <= KN_MAX_COORDINATE;
}

/// The exact test, for two that have passed the batched one, of which neither is KN_BODY_FIGURE.
bool kn_bodies_overlap(const kn_body *a, const kn_body *b);

#endif
