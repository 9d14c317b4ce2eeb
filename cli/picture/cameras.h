// What `shot` and `view` see a scene through: its own cameras, or free ones that frame it.
#ifndef KN_CLI_CAMERAS_H
#define KN_CLI_CAMERAS_H

#include "cli.h"

#include <kaname/app.h>

enum {
    DEFAULT_WIDTH = 960,
    DEFAULT_HEIGHT = 540
};

static const kn_color dark_background = { 24, 27, 34, 255 };

/// Where the free 2D camera is.
typedef struct plan {
    kn_vec2 center;
    float zoom; ///< Points to a unit.
} plan;

/// Where the free 3D camera is: `distance` from `center`, and looking at it.
typedef struct orbit {
    kn_vec3 center;
    float yaw, pitch, distance;
} orbit;

typedef struct cameras {
    kn_entity own2, own3; ///< The scene's, or null.
    kn_entity free2, free3;
    plan plan;
    orbit orbit;
    bool sees2, sees3; ///< Whether framing found anything.
} cameras;

/// Finds the scene's cameras, and adds the free ones. They come after its entities, whose ids so stay as they
/// are, and they are hidden, so that they have no debug shapes.
bool add_cameras(kn_world *world, cameras *all);

/// Aims `plan` and `orbit` at all that the view draws. What there is nothing to see in is left as it is.
void frame_scene(kn_world *world, cameras *all, const kn_view *view);

/// All the cells of the visible maps, the empty ones too; or only of those from Tiled. False if there are
/// none.
bool bound_maps(kn_world *world, bool is_tiled_only, kn_bounds2 *bounds);

/// What is drawn in 2D. A map from Tiled counts by its own edges, which a repeating image goes far beyond.
bool bound_flat_scene(kn_world *world, uint32_t debug, kn_bounds2 *bounds);

/// Leaves every layer where its editor shows it with parallax off.
void remove_parallax(kn_world *world);

/// Puts the free cameras where `plan` and `orbit` say.
void place_cameras(kn_world *world, const cameras *all);

/// The app's view, through the free cameras unless it `prefers_own` and there are such.
kn_view view_through(const kn_app *app, const cameras *all, bool prefers_own);

kn_quat orbit_rotation(orbit around);

/// How far the free 3D camera sees from top to bottom, at the distance of its centre.
float orbit_height(orbit around);

/// Those of the call; or, for a scene with nothing else to draw, its colliders and boxes.
uint32_t choose_debug(kn_world *world, const arguments *given);

static inline kn_vec2 size_in_points(const kn_view *view) {
    return (kn_vec2){ view->area.width / view->pixel_ratio, view->area.height / view->pixel_ratio };
}

static inline kn_bounds3 with_depth(kn_bounds2 flat) {
    return (kn_bounds3){ { flat.min.x, flat.min.y, 0 }, { flat.max.x, flat.max.y, 0 } };
}

/// The bits of `index`, 0 to 7, choose the far side of x, y and z.
static inline kn_vec3 corner_of(kn_bounds3 box, int index) {
    return (kn_vec3){ index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                      index & 4 ? box.max.z : box.min.z };
}

#endif
