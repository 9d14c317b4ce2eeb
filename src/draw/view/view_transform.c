#include "draw/view/view_transform.h"

#include "draw/parts/drawer.h"
#include "math/basis.h"
#include "math/trig.h"

static kn_vec2 middle_of(kn_rect rect) {
    return (kn_vec2){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

// Sets the viewport, and the pixels per unit at zoom 1.
static void fit(kn_view_transform *view_transform, const kn_camera2_def *def) {
    kn_rect area = view_transform->view.area;
    if (def->size[0] == 0) return;
    float scale = kn_min(area.width / def->size[0], area.height / def->size[1]);
    view_transform->hud_scale = def->fit == KN_FIT_WHOLE && scale >= 1 ? floorf(scale) : scale;
    if (def->fit == KN_FIT_EXPAND) return;
    float width = kn_min(roundf(def->size[0] * view_transform->hud_scale), area.width),
          height = kn_min(roundf(def->size[1] * view_transform->hud_scale), area.height);
    view_transform->viewport = (kn_rect){ area.x + floorf((area.width - width) / 2),
                                          area.y + floorf((area.height - height) / 2), width, height };
}

// Bounds narrower than the view centre the view on them.
static float clamp_center(float center, float reach, float low, float high) {
    return high - low < 2 * reach ? (low + high) / 2 : kn_clamp(center, low + reach, high - reach);
}

static kn_vec2 bounded(const kn_view_transform *view_transform, kn_bounds2 bounds, kn_vec2 center,
                       kn_vec2 heading, float scale) {
    if (bounds.min.x == bounds.max.x && bounds.min.y == bounds.max.y) return center;
    kn_vec2 half = { view_transform->viewport.width / 2 / scale,
                     view_transform->viewport.height / 2 / scale };
    float across = fabsf(heading.x), along = fabsf(heading.y);
    return (kn_vec2){ clamp_center(center.x, half.x * across + half.y * along, bounds.min.x, bounds.max.x),
                      clamp_center(center.y, half.x * along + half.y * across, bounds.min.y, bounds.max.y) };
}

// The box's rest pose about the same middle: not rotated or flipped, and with its scale rounded to a half.
static kn_affine2 at_rest(const kn_placement2 *placement) {
    const kn_affine2 *world = &placement->world;
    kn_affine2 rest = { .x = { roundf(2 * kn_vec2_length(world->x)) / 2, 0 },
                        .y = { 0, roundf(2 * kn_vec2_length(world->y)) / 2 } };
    kn_affine2 change = { .x = kn_sub2(world->x, rest.x),
                          .y = kn_sub2(world->y, rest.y),
                          .origin = world->origin };
    rest.origin = kn_map_point2(&change, placement->middle);
    return rest;
}

// A rigidly followed target stands still on the screen, and would shake by a pixel if it and the camera were
// snapped separately. The snap anchor must not move while the camera stands still, or the scenery would
// shake; so it is the target's corner in the rest pose, and with a dead zone, where that corner is when it
// pushes the camera.
static kn_vec2 snap_anchor_of(kn_world *world, const kn_view_transform *view_transform,
                              const kn_camera2_def *def, kn_vec2 free) {
    kn_vec2 anchor = view_transform->plain.from;
    if (!def->snap || !kn_entity_is_alive(world, def->target) || def->smoothing > 0) return anchor;
    kn_placement2 target = kn_drawn_placement2(world, kn_slot_in(def->target), view_transform->view.lag);
    kn_affine2 rest = at_rest(&target);
    kn_vec2 corner = kn_map_point2(&rest, kn_box_of(&target).min);
    kn_vec2 pushing = { free.x + (def->dead_zone[0] - def->offset[0] - rest.x.x * target.size.x / 2),
                        free.y + (def->dead_zone[1] - def->offset[1] - rest.y.y * target.size.y / 2) };
    if (anchor.x == free.x) anchor.x = def->dead_zone[0] == 0 ? corner.x : pushing.x;
    if (anchor.y == free.y) anchor.y = def->dead_zone[1] == 0 ? corner.y : pushing.y;
    return anchor;
}

static void aim2(kn_world *world, kn_view_transform *view_transform) {
    kn_camera2_def def = kn_camera2_get(world, view_transform->view.camera2);
    kn_placement2 placement =
        kn_drawn_placement2(world, kn_slot_in(view_transform->view.camera2), view_transform->view.lag);
    fit(view_transform, &def);

    // The angle comes from the y axis, so that a camera on a character does not flip when the character does.
    kn_vec2 down = kn_vec2_normalize(placement.world.y);
    kn_vec2 heading = down.x == 0 && down.y == 0 ? (kn_vec2){ 1, 0 } : (kn_vec2){ down.y, -down.x };
    kn_vec2 center = kn_map_point2(&placement.world, placement.middle);
    float scale = view_transform->hud_scale * def.zoom;
    view_transform->plain = (kn_mapping){ .x = kn_scale2((kn_vec2){ heading.x, -heading.y }, scale),
                                          .y = kn_scale2((kn_vec2){ heading.y, heading.x }, scale),
                                          .from = bounded(view_transform, def.bounds, center, heading, scale),
                                          .to = middle_of(view_transform->viewport) };
    view_transform->snaps = def.snap;
    view_transform->snap_anchor = snap_anchor_of(world, view_transform, &def, center);
}

static kn_mat4 projection_of(const kn_camera3_def *def, float closest, float aspect) {
    float farthest = def->far_distance;
    if (def->height > 0) {
        farthest = kn_far_distance(def);
        return (kn_mat4){ { [0] = 2 / (def->height * aspect),
                            [5] = 2 / def->height,
                            [10] = 2 / (closest - farthest),
                            [14] = (farthest + closest) / (closest - farthest),
                            [15] = 1 } };
    }
    kn_vec2 half_angle = kn_cos_sin((def->fov > 0 ? def->fov : KN_DEFAULT_FOV) / 2);
    float focal = half_angle.x / half_angle.y;
    return (
        kn_mat4){ { [0] = focal / aspect,
                    [5] = focal,
                    [10] = farthest > 0 ? (farthest + closest) / (closest - farthest) : -1,
                    [11] = -1,
                    [14] = farthest > 0 ? 2 * farthest * closest / (closest - farthest) : -2 * closest } };
}

static void aim3(kn_world *world, kn_view_transform *view_transform) {
    kn_camera3_def def = kn_camera3_get(world, view_transform->view.camera3);
    kn_placement3 placement =
        kn_drawn_placement3(world, kn_slot_in(view_transform->view.camera3), view_transform->view.lag);
    kn_basis turn = kn_basis_facing(kn_widen(placement.world.z), kn_widen(placement.world.y));
    view_transform->camera = kn_basis_to_affine(&turn, kn_map_point3(&placement.world, placement.middle));
    kn_affine3_invert(view_transform->camera, &view_transform->to_camera);
    view_transform->is_orthographic = def.height > 0;
    view_transform->near_distance = kn_near_distance(&def);
    float aspect = kn_max(view_transform->viewport.width, 1) / kn_max(view_transform->viewport.height, 1);
    view_transform->projection = projection_of(&def, view_transform->near_distance, aspect);
}

kn_status kn_check_view(kn_world *world, const char *call, const kn_view *view) {
    if (!view) return kn_fail(world, KN_ERROR_ARGUMENT, call, "the view is null");
    kn_rect area = view->area;
    if (!kn_are_coordinates((const float[]){ area.x, area.y }, 2) ||
        !kn_are_lengths((const float[]){ area.width, area.height, view->pixel_ratio }, 3) ||
        area.width == 0 || area.height == 0) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the view needs an area with a size above 0, and a pixel ratio that is not negative");
    }
    if (!isfinite(view->lag)) return kn_fail_not_finite(world, call, "view's lag");
    kn_status status = KN_OK;
    if (view->camera2.bits && !kn_camera2_exists(world, view->camera2))
        status = kn_require_built_in(world, call, view->camera2, KN_COMPONENT_CAMERA2);
    if (status == KN_OK && view->camera3.bits && !kn_camera3_exists(world, view->camera3))
        status = kn_require_built_in(world, call, view->camera3, KN_COMPONENT_CAMERA3);
    return status;
}

kn_status kn_view_transform_init(kn_world *world, const char *call, const kn_view *view,
                                 kn_view_transform *view_transform) {
    if (!world || !view) {
        kn_fail(world, KN_ERROR_ARGUMENT, call, "the view is null");
        return KN_ERROR_ARGUMENT;
    }
    float ratio = view->pixel_ratio == 0 ? 1 : view->pixel_ratio;
    *view_transform = (kn_view_transform){
        .view = *view,
        .viewport = view->area,
        .plain = { .x = { ratio, 0 }, .y = { 0, ratio }, .to = { view->area.x, view->area.y } },
        .hud_scale = ratio,
        .camera = kn_affine3_identity,
        .to_camera = kn_affine3_identity,
        .projection = kn_affine3_to_mat4(kn_affine3_identity)
    };
    kn_status status = kn_check_view(world, call, view);
    if (status != KN_OK) return status;

    view_transform->view.pixel_ratio = ratio;
    view_transform->view.lag = kn_clamp(view->lag, 0, 1);
    if (!view->camera2.bits) view_transform->view.camera2 = kn_world_camera2(world);
    if (!view->camera3.bits) view_transform->view.camera3 = kn_world_camera3(world);
    if (view_transform->view.camera2.bits) aim2(world, view_transform);
    if (view_transform->view.camera3.bits) aim3(world, view_transform);
    return KN_OK;
}

// Where `from` must map to on one screen axis, so that the world scrolls by whole pixels.
static float snapped_to(double to, kn_vec2 row, kn_vec2 from, kn_vec2 anchor) {
    double from_pixels = (double)row.x * from.x + (double)row.y * from.y,
           anchor_pixels = (double)row.x * anchor.x + (double)row.y * anchor.y;
    return (float)(kn_snap(to - from_pixels + anchor_pixels) - kn_snap(anchor_pixels) + from_pixels);
}

kn_mapping kn_world_mapping(const kn_view_transform *view_transform, kn_vec2 parallax) {
    kn_mapping mapping = view_transform->plain;
    mapping.from = kn_vec2_mul(mapping.from, parallax);
    if (!view_transform->snaps) return mapping;
    kn_vec2 anchor = kn_vec2_mul(view_transform->snap_anchor, parallax);
    mapping.to.x = snapped_to(mapping.to.x, (kn_vec2){ mapping.x.x, mapping.y.x }, mapping.from, anchor);
    mapping.to.y = snapped_to(mapping.to.y, (kn_vec2){ mapping.x.y, mapping.y.y }, mapping.from, anchor);
    return mapping;
}

kn_mapping kn_hud_mapping(const kn_view_transform *view_transform, kn_vec2 anchor) {
    kn_rect viewport = view_transform->viewport;
    return (kn_mapping){ .x = { view_transform->hud_scale, 0 },
                         .y = { 0, view_transform->hud_scale },
                         .to = { viewport.x + roundf(viewport.width * anchor.x),
                                 viewport.y + roundf(viewport.height * anchor.y) } };
}

kn_vec2 kn_project(const kn_view_transform *view_transform, kn_vec3 seen) {
    float divisor = view_transform->is_orthographic ? 1 : kn_max(fabsf(seen.z), FLT_MIN);
    kn_vec2 middle = middle_of(view_transform->viewport);
    return (kn_vec2){
        middle.x + view_transform->projection.m[0] * seen.x / divisor * view_transform->viewport.width / 2,
        middle.y - view_transform->projection.m[5] * seen.y / divisor * view_transform->viewport.height / 2
    };
}

kn_ray kn_ray_at(const kn_view_transform *view_transform, kn_vec2 screen) {
    kn_vec2 middle = middle_of(view_transform->viewport);
    kn_vec3 through = { (screen.x - middle.x) * 2 / kn_max(view_transform->viewport.width, 1) /
                            view_transform->projection.m[0],
                        (middle.y - screen.y) * 2 / kn_max(view_transform->viewport.height, 1) /
                            view_transform->projection.m[5],
                        -1 };
    kn_vec3 from = view_transform->is_orthographic ? kn_with_z(kn_xy(through), -view_transform->near_distance)
                                                   : kn_scale3(through, view_transform->near_distance);
    kn_vec3 direction = view_transform->is_orthographic ? (kn_vec3){ 0, 0, -1 } : kn_vec3_normalize(through);
    return (kn_ray){ kn_map_point3(&view_transform->camera, from),
                     kn_map_vector3(&view_transform->camera, direction) };
}

bool kn_view_may_see(const kn_view_transform *view_transform, const kn_affine3 *matrix, kn_bounds3 box) {
    kn_affine3 seen = kn_compose3(&view_transform->to_camera, matrix);
    kn_vec3 center = kn_map_point3(&seen, kn_scale3(kn_add3(box.min, box.max), 0.5f)),
            half = kn_scale3(kn_sub3(box.max, box.min), 0.5f);
    // Each plane of the frustum is the projection's last row, plus or minus another.
    const float *m = view_transform->projection.m;
    for (int side = 0; side < 6; side++) {
        int row = side / 2;
        float sign = side % 2 ? -1.0f : 1.0f;
        kn_vec3 normal = { m[3] + sign * m[row], m[7] + sign * m[4 + row], m[11] + sign * m[8 + row] };
        float reach = half.x * fabsf(kn_dot3(normal, seen.x)) + half.y * fabsf(kn_dot3(normal, seen.y)) +
                      half.z * fabsf(kn_dot3(normal, seen.z));
        if (!(kn_dot3(normal, center) + m[15] + sign * m[12 + row] + reach >= 0)) return false;
    }
    return true;
}
