// Cameras, which are components, and views, which put what cameras see on a part of a screen.
//
// A camera is where the middle of its entity's box is, and turns with it; scale and mirror do not count.
// Screen positions are in pixels from the top left.
#ifndef KN_CAMERA_H
#define KN_CAMERA_H

#include "image.h"
#include "maths.h"

/// How a camera's size goes into a view of another shape.
typedef enum kn_fit {
    KN_FIT_LETTERBOX = 0, ///< As large as fits, with bars.
    KN_FIT_WHOLE = 1,     ///< The same, but at a whole number of pixels to a unit, if one fits.
    KN_FIT_EXPAND = 2     ///< As large as fits, with more of the world in place of the bars.
} kn_fit;

typedef struct kn_camera2_def {
    float zoom;    ///< Above 1 magnifies. 0 means 1, and reads back as 1.
    float size[2]; ///< What it shows at zoom 1, in world units. Zero means a unit to each point of the view.
    kn_fit fit;
    bool snap;         ///< Draws upright things on whole pixels, so that pixel art does not shimmer.
    kn_bounds2 bounds; ///< The picture stays within them, though the entity may leave. Zero means none.

    // Following moves the camera's entity at the end of each step. It starts on the target, and jumps when
    // the target is teleported.
    float smoothing; ///< The seconds in which it makes up about two thirds of the distance. 0 is at once.
    kn_entity target;
    float offset[2];    ///< From the target's world centre.
    float dead_zone[2]; ///< How far the target may stray, either way, before the camera moves.
} kn_camera2_def;

/// A 3D camera looks along its -Z, with +Y up.
typedef struct kn_camera3_def {
    float fov;    ///< The vertical angle, in radians, below half a turn. 0 means 50 degrees.
    float height; ///< Above 0, it is orthographic, and shows this much of the world from top to bottom.
    float near_distance; ///< In perspective, 0 means 0.1.
    float far_distance;  ///< 0 means no limit in perspective, and otherwise 100 times the height.

    // As for a 2D camera; and it turns to look at the target, with the world's +Y up.
    kn_entity target;
    float offset[3];
    float smoothing;
} kn_camera3_def;

/// The other calls, and the statuses, are as for kn_hud_add. A camera cannot follow an entity below itself.
KN_API kn_status kn_camera2_add(kn_world *world, kn_entity entity, const kn_camera2_def *def);
KN_API kn_status kn_camera2_set(kn_world *world, kn_entity entity, const kn_camera2_def *def);
KN_API kn_camera2_def kn_camera2_get(kn_world *world, kn_entity entity);
KN_API bool kn_camera2_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_camera2_remove(kn_world *world, kn_entity entity);

KN_API kn_status kn_camera3_add(kn_world *world, kn_entity entity, const kn_camera3_def *def);
KN_API kn_status kn_camera3_set(kn_world *world, kn_entity entity, const kn_camera3_def *def);
KN_API kn_camera3_def kn_camera3_get(kn_world *world, kn_entity entity);
KN_API bool kn_camera3_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_camera3_remove(kn_world *world, kn_entity entity);

/// The cameras that a view takes when it names none: of each kind, the active one with the lowest id, or
/// null. So switch cameras by enabling and disabling them.
KN_API kn_entity kn_world_camera2(kn_world *world);
KN_API kn_entity kn_world_camera3(kn_world *world);

/// Debug shapes, drawn as lines over everything. They are bits, for kn_view.
enum {
    KN_DEBUG_COLLIDERS = 1, ///< Green; blue if solid; red while overlapping.
    KN_DEBUG_PIVOTS = 2,    ///< A yellow cross at each rotation pivot.
    KN_DEBUG_BOXES = 4,     ///< Grey.
    KN_DEBUG_CONTACTS = 8,  ///< Orange: the point and normal of each overlap, and of the latest step's bumps.
    KN_DEBUG_ALL = 15
};

/// What to draw, and where. With no 2D camera, the world's origin is at the top left of the area, and a unit
/// is a point. With no 3D camera, nothing 3D is drawn.
typedef struct kn_view {
    kn_rect area;      ///< In pixels. It is the only field that must be given.
    float pixel_ratio; ///< Pixels to a point, such as 2 on a dense display. 0 means 1.
    kn_entity camera2, camera3;
    /// How far back to draw, from 0 for the present poses to 1 for those of the step before. In a fixed-step
    /// loop it is 1 - leftover time / step. It is clamped.
    float lag;
    uint32_t debug;
    /// Set this if your renderer keeps a quad's samples within the range of its four uvs. Otherwise the uvs
    /// of a smooth image are drawn half a pixel in from any edge that another region may lie beyond.
    bool clamps_uvs;
} kn_view;

// Between the screen and the world. These agree with the draw list of the same view. One that is given a view
// that makes no sense reports it, and returns zeros.

KN_API kn_vec2 kn_view_to_world2(kn_world *world, const kn_view *view, kn_vec2 screen);
KN_API kn_vec2 kn_view_to_screen2(kn_world *world, const kn_view *view, kn_vec2 point);

/// From the entity's own space to the screen, as it is drawn: with its parallax or its HUD, and the lag. The
/// null entity stands for the world.
KN_API kn_affine2 kn_view_matrix2(kn_world *world, const kn_view *view, kn_entity entity);

typedef struct kn_ray {
    kn_vec3 from;      ///< On the near plane.
    kn_vec3 direction; ///< Of length 1. A cast takes a motion, so scale it by how far to look.
} kn_ray;

/// What lies under a pixel. KN_ERROR_MISSING is reported if there is no 3D camera.
KN_API kn_ray kn_view_ray(kn_world *world, const kn_view *view, kn_vec2 screen);

/// x and y are the pixel, which means nothing unless z, the distance in front of the camera, is above 0.
KN_API kn_vec3 kn_view_to_screen3(kn_world *world, const kn_view *view, kn_vec3 point);

#endif
