// Conversions between screen and world space.
#include "draw/state.h"

static kn_mapping mapping_of(const kn_world *world, const kn_view_transform *view_transform, uint32_t slot) {
    kn_vec2 parallax = kn_vec2_one;
    for (; slot; slot = kn_node_at(world, slot)->parent) {
        const kn_hud_def *hud = kn_record_at(world, slot, KN_COMPONENT_HUD);
        if (hud) return kn_hud_mapping(view_transform, kn_from_array2(hud->anchor));
        parallax = kn_vec2_mul(parallax, kn_look_at(world, slot)->parallax);
    }
    return kn_world_mapping(view_transform, parallax);
}

static bool init_view_transform(kn_world *world, const char *call, const kn_view *view, bool is_finite,
                                kn_view_transform *view_transform) {
    return kn_view_transform_init(world, call, view, view_transform) == KN_OK &&
           (is_finite || kn_fail_not_finite(world, call, "point") == KN_OK);
}

kn_vec2 kn_view_to_world2(kn_world *world, const kn_view *view, kn_vec2 screen) {
    kn_view_transform view_transform;
    if (!init_view_transform(world, __func__, view, kn_finite2(screen), &view_transform)) return kn_vec2_zero;
    kn_mapping mapping = kn_world_mapping(&view_transform, kn_vec2_one);
    // The mapping only rotates and zooms, so its inverse is its transpose, scaled.
    kn_vec2 offset = kn_sub2(screen, mapping.to);
    kn_vec2 turned = { kn_vec2_dot(mapping.x, offset), kn_vec2_dot(mapping.y, offset) };
    return kn_add2(mapping.from, kn_scale2(turned, 1 / kn_vec2_dot(mapping.x, mapping.x)));
}

kn_vec2 kn_view_to_screen2(kn_world *world, const kn_view *view, kn_vec2 point) {
    kn_view_transform view_transform;
    if (!init_view_transform(world, __func__, view, kn_finite2(point), &view_transform)) return kn_vec2_zero;
    kn_mapping mapping = kn_world_mapping(&view_transform, kn_vec2_one);
    return kn_to_screen(&mapping, point);
}

static kn_affine2 to_screen(kn_world *world, const char *call, const kn_view *view, kn_entity entity,
                            kn_entity space) {
    kn_view_transform view_transform;
    uint32_t slot = kn_slot_of(world, entity);
    if (kn_view_transform_init(world, call, view, &view_transform) != KN_OK ||
        (entity.bits && !slot && kn_fail_stale(world, call, entity) != KN_OK))
        return (kn_affine2){ kn_vec2_zero, kn_vec2_zero, kn_vec2_zero };
    kn_mapping mapping = mapping_of(world, &view_transform, slot);
    kn_placement2 placement = kn_drawn_placement2(world, kn_slot_of(world, space), view_transform.view.lag);
    return kn_matrix_to_screen(&mapping, &placement.world);
}

kn_affine2 kn_view_matrix2(kn_world *world, const kn_view *view, kn_entity entity) {
    return to_screen(world, __func__, view, entity, entity);
}

kn_affine2 kn_space_to_screen(kn_world *world, const kn_view *view, kn_entity entity, kn_entity space) {
    return to_screen(world, "kn_pointer_send", view, entity, space);
}

static bool init_view_transform3(kn_world *world, const char *call, const kn_view *view, bool is_finite,
                                 kn_view_transform *view_transform) {
    if (!init_view_transform(world, call, view, is_finite, view_transform)) return false;
    if (!view_transform->view.camera3.bits)
        kn_fail(world, KN_ERROR_MISSING, call,
                "the world has no active 3D camera; make one with kn_camera3_add");
    return view_transform->view.camera3.bits != 0;
}

kn_ray kn_view_ray(kn_world *world, const kn_view *view, kn_vec2 screen) {
    kn_view_transform view_transform;
    return init_view_transform3(world, __func__, view, kn_finite2(screen), &view_transform)
               ? kn_ray_at(&view_transform, screen)
               : (kn_ray){ kn_vec3_zero, kn_vec3_zero };
}

kn_vec3 kn_view_to_screen3(kn_world *world, const kn_view *view, kn_vec3 point) {
    kn_view_transform view_transform;
    if (!init_view_transform3(world, __func__, view, kn_finite3(point), &view_transform)) return kn_vec3_zero;
    kn_vec3 seen = kn_map_point3(&view_transform.to_camera, point);
    return kn_with_z(seen.z < 0 || view_transform.is_orthographic ? kn_project(&view_transform, seen)
                                                                  : kn_vec2_zero,
                     -seen.z);
}
