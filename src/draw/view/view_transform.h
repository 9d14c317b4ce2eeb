// A view's transforms from world space to the screen, computed from its cameras.
#ifndef KN_DRAW_VIEW_VIEW_TRANSFORM_H
#define KN_DRAW_VIEW_VIEW_TRANSFORM_H

#include "math/inline.h"
#include "world/world.h"

#include <kaname/camera.h>

#define KN_DEFAULT_FOV (50 * KN_PI / 180)

static inline float kn_near_distance(const kn_camera3_def *def) {
    return def->near_distance > 0 || def->height > 0 ? def->near_distance : 0.1f;
}

/// Infinite for a camera in perspective that gives none.
static inline float kn_far_distance(const kn_camera3_def *def) {
    if (def->far_distance > 0) return def->far_distance;
    return def->height > 0 ? def->near_distance + 100 * def->height : INFINITY;
}

/// From the world to the screen in 2D. Subtracting `from` first keeps the precision far from the origin.
typedef struct kn_mapping {
    kn_vec2 x, y;
    kn_vec2 from, to;
} kn_mapping;

typedef struct kn_view_transform {
    kn_view view; ///< With its defaults filled in.
    kn_rect viewport;

    kn_mapping plain; ///< Before any parallax or snapping.
    float hud_scale;
    bool snaps;
    kn_vec2 snap_anchor; ///< The world point that snapping must keep steady on the screen.

    kn_affine3 camera, to_camera;
    kn_mat4 projection;
    float near_distance;
    bool is_orthographic;
} kn_view_transform;

/// Reports an invalid view.
kn_status kn_view_transform_init(kn_world *world, const char *call, const kn_view *view,
                                 kn_view_transform *view_transform);

kn_mapping kn_world_mapping(const kn_view_transform *view_transform, kn_vec2 parallax);
kn_mapping kn_hud_mapping(const kn_view_transform *view_transform, kn_vec2 anchor);

static inline kn_vec2 kn_to_screen_vector(const kn_mapping *mapping, kn_vec2 vector) {
    return kn_add2(kn_scale2(mapping->x, vector.x), kn_scale2(mapping->y, vector.y));
}

static inline kn_vec2 kn_to_screen(const kn_mapping *mapping, kn_vec2 point) {
    return kn_add2(kn_to_screen_vector(mapping, kn_sub2(point, mapping->from)), mapping->to);
}

static inline kn_affine2 kn_matrix_to_screen(const kn_mapping *mapping, const kn_affine2 *world) {
    return (kn_affine2){ kn_to_screen_vector(mapping, world->x), kn_to_screen_vector(mapping, world->y),
                         kn_to_screen(mapping, world->origin) };
}

/// Rounds to the nearest pixel. The tie is slightly off the half, where entities often stand, and where
/// rounding would make them jitter as the camera moves.
static inline double kn_snap(double pixels) {
    return floor(pixels + (0.5 + 1.0 / 128));
}

/// The pixel of a point in the 3D camera's space.
kn_vec2 kn_project(const kn_view_transform *view_transform, kn_vec3 seen);

/// The ray through a pixel. There must be a 3D camera.
kn_ray kn_ray_at(const kn_view_transform *view_transform, kn_vec2 screen);

/// Frustum culling: whether any of a box, under a world matrix, may be visible to the 3D camera.
bool kn_view_may_see(const kn_view_transform *view_transform, const kn_affine3 *matrix, kn_bounds3 box);

#endif
