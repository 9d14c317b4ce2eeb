#include "picture/cameras.h"

#include <math.h>

static const float field_of_view = KN_PI / 5;
static const float filled = 0.88f; // Of a framed view.

static kn_entity add_hidden(kn_world *world) {
    return kn_entity_create(world, &(kn_entity_def){ .hidden = true });
}

bool add_cameras(kn_world *world, cameras *all) {
    all->own2 = kn_world_camera2(world);
    all->own3 = kn_world_camera3(world);
    all->free2 = add_hidden(world);
    all->free3 = add_hidden(world);
    if (all->plan.zoom == 0) all->plan.zoom = 1;
    if (all->orbit.distance == 0) all->orbit.distance = 1;
    return kn_camera2_add(world, all->free2, NULL) == KN_OK &&
           kn_camera3_add(world, all->free3, NULL) == KN_OK;
}

kn_quat orbit_rotation(orbit around) {
    return kn_quat_from_euler((kn_vec3){ -around.pitch, around.yaw, 0 });
}

float orbit_height(orbit around) {
    return 2 * around.distance * tanf(field_of_view / 2);
}

static plan frame2(kn_bounds2 bounds, kn_vec2 room) {
    kn_vec2 size = kn_vec2_sub(bounds.max, bounds.min);
    float crowding = fmaxf(size.x / room.x, size.y / room.y);
    return (plan){ kn_vec2_lerp(bounds.min, bounds.max, 0.5f), crowding > 1e-12f ? filled / crowding : 1 };
}

// From the front, a little to the right and above. Each side of the view is brought up to its nearest corner,
// and the centre goes between them, since perspective would otherwise leave the far side emptier.
static orbit frame3(kn_bounds3 bounds, kn_vec2 room) {
    orbit around = { kn_vec3_lerp(bounds.min, bounds.max, 0.5f), kn_radians(35), kn_radians(25), 0 };
    kn_quat rotation = orbit_rotation(around);
    float rise = filled * tanf(field_of_view / 2), spread = rise * room.x / room.y;
    float left = 0, right = 0, below = 0, above = 0;
    for (int i = 0; i < 8; i++) {
        kn_vec3 corner =
            kn_vec3_rotate(kn_vec3_sub(corner_of(bounds, i), around.center), kn_quat_inverse(rotation));
        left = fmaxf(left, spread * corner.z - corner.x);
        right = fmaxf(right, spread * corner.z + corner.x);
        below = fmaxf(below, rise * corner.z - corner.y);
        above = fmaxf(above, rise * corner.z + corner.y);
    }
    kn_vec3 shift = { (right - left) / 2, (above - below) / 2, 0 };
    around.center = kn_vec3_add(around.center, kn_vec3_rotate(shift, rotation));
    around.distance = fmaxf((left + right) / spread, (below + above) / rise) / 2;
    if (around.distance < 1e-12f) around.distance = 1;
    return around;
}

static bool is_within_reach(kn_vec3 corner) {
    return fabsf(corner.x) + fabsf(corner.y) + fabsf(corner.z) < KN_MAX_COORDINATE;
}

void frame_scene(kn_world *world, cameras *all, const kn_view *view) {
    kn_vec2 room = size_in_points(view);
    kn_bounds2 flat;
    kn_bounds3 solid;
    all->sees2 = bound_flat_scene(world, view->debug, &flat) && is_within_reach(with_depth(flat).min) &&
                 is_within_reach(with_depth(flat).max);
    all->sees3 = kn_entity_drawn_bounds3(world, kn_entity_null, view->debug, &solid) &&
                 is_within_reach(solid.min) && is_within_reach(solid.max);
    if (all->sees2) all->plan = frame2(flat, room);
    if (all->sees3) all->orbit = frame3(solid, room);
}

// Teleporting keeps the picture from trailing the pointer by a step.
void place_cameras(kn_world *world, const cameras *all) {
    kn_camera2_set(world, all->free2, &(kn_camera2_def){ .zoom = all->plan.zoom });
    kn_entity_teleport2(world, all->free2, all->plan.center);

    kn_quat rotation = orbit_rotation(all->orbit);
    kn_vec3 back = kn_vec3_rotate((kn_vec3){ 0, 0, all->orbit.distance }, rotation);
    kn_camera3_set(world, all->free3,
                   &(kn_camera3_def){ .fov = field_of_view, .near_distance = all->orbit.distance / 100 });
    kn_entity_set_rotation(world, all->free3, rotation);
    kn_entity_teleport3(world, all->free3, kn_vec3_add(all->orbit.center, back));
}

kn_view view_through(const kn_app *app, const cameras *all, bool prefers_own) {
    kn_view view = kn_app_view(app);
    view.camera2 = prefers_own && all->own2.bits ? all->own2 : all->free2;
    view.camera3 = prefers_own && all->own3.bits ? all->own3 : all->free3;
    return view;
}

static bool has_picture(kn_world *world, kn_entity entity) {
    return kn_sprite_exists(world, entity) || kn_graphic_exists(world, entity) ||
           kn_text_exists(world, entity) || kn_tile_map_exists(world, entity) ||
           kn_model_exists(world, entity);
}

uint32_t choose_debug(kn_world *world, const arguments *given) {
    if (given->options & OPTION_DEBUG) return given->debug;
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        if (has_picture(world, entity) && kn_entity_is_visible(world, entity)) return 0;
    }
    return KN_DEBUG_COLLIDERS | KN_DEBUG_BOXES;
}
