// Cameras and views. A camera is a component; a view maps a 2D and a 3D camera to an area of the screen.
//
// A camera is at the centre of its entity's box, and rotates with the entity, ignoring scale and mirroring.
// Screen positions are in pixels from the top left.
#ifndef KN_CAMERA_H
#define KN_CAMERA_H

#include "image.h"
#include "maths.h"

/// How a 2D camera's `size` is scaled to a view of another aspect ratio.
typedef enum kn_fit {
    KN_FIT_LETTERBOX = 0, ///< The largest scale that fits, with bars.
    KN_FIT_WHOLE = 1,     ///< The largest integer scale that fits, if any does, with bars.
    KN_FIT_EXPAND = 2     ///< The largest scale that fits, with more of the world instead of bars.
} kn_fit;

typedef struct kn_camera2_def {
    float zoom;    ///< Above 1 magnifies. 0 means 1, and reads back as 1.
    float size[2]; ///< The area shown at zoom 1, in world units. Zero means one unit to a point.
    kn_fit fit;
    bool snap;         ///< Snaps unrotated drawing to whole pixels, so that pixel art does not shimmer.
    kn_bounds2 bounds; ///< Limits the visible area, but not the camera's entity. Zero means no limits.

    // Following moves the camera's entity at the end of each step. The camera starts on the target, and jumps
    // when the target is teleported.
    float smoothing; ///< Seconds to close about two thirds of the distance. 0 follows exactly.
    kn_entity target;
    float offset[2];    ///< From the target's world centre.
    float dead_zone[2]; ///< How far the target may move each way before the camera follows.
} kn_camera2_def;

/// A 3D camera looks along its -Z, with +Y up.
typedef struct kn_camera3_def {
    float fov;    ///< The vertical field of view, in radians, below pi. 0 means 50 degrees.
    float height; ///< Above 0, makes the camera orthographic, showing this many world units vertically.
    float near_distance; ///< To the near plane. In perspective, 0 means 0.1.
    float far_distance;  ///< To the far plane. 0 means infinity in perspective, or else 100 times `height`.

    // Following works as for a 2D camera, and also aims the camera at the target, with the world's +Y up.
    kn_entity target;
    float offset[3];
    float smoothing;
} kn_camera3_def;

/// Adds a 2D camera, and moves the entity to its target at once; a null `def` means the defaults.
/// KN_ERROR_EXISTS if the entity has one; KN_ERROR_CYCLE if the target is the entity or a descendant.
KN_API kn_status kn_camera2_add(kn_world *world, kn_entity entity, const kn_camera2_def *def);

/// Replaces the 2D camera's definition. The current target is accepted even if it has been destroyed.
/// KN_ERROR_MISSING if the entity has no 2D camera; KN_ERROR_CYCLE if a new target is in its subtree.
KN_API kn_status kn_camera2_set(kn_world *world, kn_entity entity, const kn_camera2_def *def);

/// The 2D camera's definition; zeroed if the entity has none.
KN_API kn_camera2_def kn_camera2_get(kn_world *world, kn_entity entity);

/// Whether the entity has a 2D camera. False if stale.
KN_API bool kn_camera2_exists(kn_world *world, kn_entity entity);

/// Removes the 2D camera. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_camera2_remove(kn_world *world, kn_entity entity);

/// Adds a 3D camera, and moves the entity to its target at once; a null `def` means the defaults.
/// KN_ERROR_EXISTS if the entity has one; KN_ERROR_CYCLE if the target is the entity or a descendant.
KN_API kn_status kn_camera3_add(kn_world *world, kn_entity entity, const kn_camera3_def *def);

/// Replaces the 3D camera's definition. The current target is accepted even if it has been destroyed.
/// KN_ERROR_MISSING if the entity has no 3D camera; KN_ERROR_CYCLE if a new target is in its subtree.
KN_API kn_status kn_camera3_set(kn_world *world, kn_entity entity, const kn_camera3_def *def);

/// The 3D camera's definition; zeroed if the entity has none.
KN_API kn_camera3_def kn_camera3_get(kn_world *world, kn_entity entity);

/// Whether the entity has a 3D camera. False if stale.
KN_API bool kn_camera3_exists(kn_world *world, kn_entity entity);

/// Removes the 3D camera. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_camera3_remove(kn_world *world, kn_entity entity);

/// The default camera, for a view that names none: the active one with the lowest id, or null. A transient
/// one is taken only if there is no other. Switch cameras by enabling and disabling their entities.
KN_API kn_entity kn_world_camera2(kn_world *world);
KN_API kn_entity kn_world_camera3(kn_world *world);

/// Bits for the `debug` of a kn_view. Debug shapes are drawn as lines, over everything else.
enum {
    KN_DEBUG_COLLIDERS = 1, ///< Green; blue if solid; red while overlapping.
    KN_DEBUG_PIVOTS = 2,    ///< A yellow cross at each rotation pivot.
    KN_DEBUG_BOXES = 4,     ///< Each entity's box, in grey.
    KN_DEBUG_CONTACTS = 8,  ///< Orange: the point and normal of each overlap, and of the latest step's bumps.
    KN_DEBUG_ALL = 15
};

/// A view: an area of the screen, and the cameras to draw there. With no 2D camera, the world's origin is at
/// the top left of the area, and a unit is a point. With no 3D camera, nothing 3D is drawn.
typedef struct kn_view {
    kn_rect area;               ///< In pixels. The only required field.
    float pixel_ratio;          ///< Pixels to a point, such as 2 on a high-DPI display. 0 means 1.
    kn_entity camera2, camera3; ///< Null means kn_world_camera2 or kn_world_camera3.
    /// Interpolates poses between steps: 0 draws the current poses, and 1 those of the previous step. In a
    /// fixed-step loop it is 1 - alpha, where alpha is the leftover time divided by the step. Clamped to
    /// 0..1.
    float lag;
    uint32_t debug;
    /// Set this if the renderer clamps a quad's samples to the range of its four uvs. Otherwise a smooth
    /// image's uvs are inset by half a texel at each edge where a neighbouring region could bleed in.
    bool clamps_uvs;
} kn_view;

// Screen and world. These conversions agree with the draw list of the same view.

/// Convert a point between screen pixels and 2D world space. An invalid view is reported, and gives zero.
KN_API kn_vec2 kn_view_to_world2(kn_world *world, const kn_view *view, kn_vec2 screen);
KN_API kn_vec2 kn_view_to_screen2(kn_world *world, const kn_view *view, kn_vec2 point);

/// The matrix from the entity's space to screen pixels as it is drawn, with its parallax or HUD and the
/// view's lag. The null entity stands for world space. An invalid view or a stale entity is reported, and
/// gives zeros.
KN_API kn_affine2 kn_view_matrix2(kn_world *world, const kn_view *view, kn_entity entity);

typedef struct kn_ray {
    kn_vec3 from;      ///< On the near plane.
    kn_vec3 direction; ///< A unit vector. Scale it by a distance to get the motion of a cast.
} kn_ray;

/// The world-space ray through a pixel. On failure it is zero, and the error is reported: KN_ERROR_MISSING if
/// there is no 3D camera.
KN_API kn_ray kn_view_ray(kn_world *world, const kn_view *view, kn_vec2 screen);

/// Projects a world point: z is its depth in front of the camera, and x and y are its pixel, meaningful only
/// if z is above 0. On failure it gives zero, and the error is reported: KN_ERROR_MISSING if there is no 3D
/// camera.
KN_API kn_vec3 kn_view_to_screen3(kn_world *world, const kn_view *view, kn_vec3 point);

#endif
