// Debug shapes: colliders, boxes, pivots and contacts.
#include "collision/collision.h"
#include "collision/shape/def.h"
#include "draw/list/debug_draw.h"
#include "draw/list/list.h"
#include "draw/parts/drawer.h"

#include <kaname/pair.h>
#include <kaname/query.h>

// In points.
#define CROSS_RADIUS 5.0f
#define NORMAL_LENGTH 18.0f

static const kn_color green = { 64, 224, 128, 255 }, blue = { 80, 168, 255, 255 }, red = { 255, 72, 88, 255 },
                      yellow = { 255, 224, 64, 255 }, grey = { 160, 168, 184, 255 },
                      orange = { 255, 160, 32, 255 };

typedef enum dimension {
    IN_2D,
    IN_3D,
    EITHER
} dimension;

static bool collides_in_3d(const kn_collider_def *def) {
    return kn_kind_is_3d(def->shapes ? def->shapes[0].kind : def->shape);
}

// One transform serves 2D and 3D, so an entity's dimension is inferred from its components.
static dimension dimension_of(kn_world *world, uint32_t slot) {
    kn_entity entity = kn_entity_at(world, slot);
    const kn_look *look = kn_look_at(world, slot);
    kn_placement3 placement = kn_placement_of(world, slot);
    kn_collider_def collider = kn_collider_get(world, entity);
    if (look->drawn3 || kn_camera3_exists(world, entity) || collides_in_3d(&collider) || placement.size.z > 0)
        return IN_3D;
    if (look->drawn2 || kn_hud_exists(world, entity) || kn_camera2_exists(world, entity) ||
        kn_collider_exists(world, entity))
        return IN_2D;
    if (placement.world.x.z != 0 || placement.world.y.z != 0 || placement.world.origin.z != 0) return IN_3D;
    return kn_equal3(placement.size, kn_vec3_zero) ? EITHER : IN_2D;
}

// Gives `debug` the entity's drawn placement. False if the view cannot show that dimension.
static bool place(kn_debug_draw *debug, uint32_t slot, bool is_3d) {
    kn_world *world = debug->builder->world;
    const kn_view *view = &debug->builder->view_transform.view;
    float lag = debug->measured ? 0 : view->lag;
    if (debug->measured ? is_3d != debug->is_3d : is_3d && !view->camera3.bits) return false;
    debug->is_3d = is_3d;
    if (lag > 0 && !kn_ensure_history(world, slot, is_3d)) debug->builder->status = KN_ERROR_MEMORY;
    debug->placement = kn_drawn_placement3(world, slot, lag);
    if (!is_3d) debug->placement.world = kn_affine2_to_affine3(kn_drawn_placement2(world, slot, lag).world);
    return true;
}

static void draw_collider(kn_debug_draw debug, uint32_t slot) {
    kn_world *world = debug.builder->world;
    kn_entity entity = kn_entity_at(world, slot);
    kn_collider_def def = kn_collider_get(world, entity);
    if (!kn_collider_exists(world, entity) || !place(&debug, slot, collides_in_3d(&def))) return;
    debug.color = kn_collider_partners(world, entity, NULL, 0) ? red
                  : kn_collider_may_block(world, slot)         ? blue
                                                               : green;
    debug.placement.world.origin = kn_map_point3(&debug.placement.world, kn_from_array(def.offset));
    if (def.grid) {
        kn_debug_grid(&debug, def.grid);
    } else if (!def.shapes) {
        kn_debug_shape(&debug, &(kn_shape){ .kind = def.shape,
                                            .size = { def.size[0], def.size[1], def.size[2] },
                                            .radius = def.radius,
                                            .points2 = def.points2,
                                            .points3 = def.points3,
                                            .point_count = def.point_count,
                                            .triangles = def.triangles,
                                            .triangle_count = def.triangle_count });
    }
    for (int32_t i = 0; def.shapes && i < def.shape_count; i++)
        kn_debug_shape(&debug, &def.shapes[i]);
}

// Draws a cross of fixed size on the screen, with an arm along `arm`.
static void mark(const kn_debug_draw *debug, kn_vec2 pixel, kn_vec2 arm) {
    arm = kn_scale2(arm, CROSS_RADIUS * debug->builder->view_transform.view.pixel_ratio);
    kn_vec2 other = { -arm.y, arm.x };
    kn_debug_on_screen(debug, kn_sub2(pixel, arm), kn_add2(pixel, arm));
    kn_debug_on_screen(debug, kn_sub2(pixel, other), kn_add2(pixel, other));
}

static void draw_pivot(kn_debug_draw debug, uint32_t slot) {
    kn_vec3 pivot = kn_rotation_center_of(debug.builder->world, slot);
    kn_vec2 pixel;
    debug.color = yellow;
    if (debug.measured) {
        kn_debug_line(&debug, pivot, pivot);
    } else if (kn_debug_pixel(&debug, kn_map_point3(&debug.placement.world, pivot), &pixel)) {
        mark(&debug, pixel, (kn_vec2){ 1, 0 });
    }
}

static void draw_entity(kn_debug_draw debug, uint32_t slot, uint32_t flags, dimension fallback) {
    if (flags & (KN_DEBUG_BOXES | KN_DEBUG_PIVOTS)) {
        dimension own = dimension_of(debug.builder->world, slot);
        if (own == EITHER) own = fallback;
        kn_debug_draw placed = debug;
        placed.color = grey;
        if (own != EITHER && place(&placed, slot, own == IN_3D)) {
            if (flags & KN_DEBUG_BOXES && !kn_equal3(placed.placement.size, kn_vec3_zero))
                kn_debug_shape(&placed, &(kn_shape){ .kind = own == IN_3D ? KN_SHAPE_BOX : KN_SHAPE_RECT });
            if (flags & KN_DEBUG_PIVOTS) draw_pivot(placed, slot);
        }
    }
    if (flags & KN_DEBUG_COLLIDERS) draw_collider(debug, slot);
}

void kn_draw_debug_shapes(kn_draw_builder *builder, uint32_t slot, const kn_inherited *inherited) {
    uint32_t flags = builder->view_transform.view.debug;
    if (inherited->opacity > 0 && kn_collider_is_shown(builder->world, slot)) flags |= KN_DEBUG_COLLIDERS;
    // Parallax moves only the picture, and debug shapes show true positions.
    kn_mapping mapping =
        inherited->is_hud ? inherited->mapping : kn_world_mapping(&builder->view_transform, kn_vec2_one);
    draw_entity((kn_debug_draw){ .builder = builder, .mapping = &mapping }, slot, flags,
                builder->view_transform.view.camera3.bits && !inherited->is_hud ? IN_3D : IN_2D);
}

void kn_measure_debug_shapes(kn_draw_builder *builder, uint32_t slot, uint32_t flags, bool is_3d,
                             kn_bounds3 *bounds) {
    draw_entity((kn_debug_draw){ .builder = builder, .is_3d = is_3d, .measured = bounds }, slot, flags,
                EITHER);
}

static void draw_contact(kn_debug_draw *debug, kn_vec3 point, kn_vec3 normal) {
    const kn_view_transform *view_transform = &debug->builder->view_transform;
    // Far enough along the normal that rounding does not disturb its direction on the screen.
    float step = debug->is_3d ? kn_vec3_distance(point, view_transform->camera.origin) / 64
                              : kn_vec3_length(point) / 64 + 1;
    kn_vec2 pixel, ahead;
    if ((debug->is_3d && !view_transform->view.camera3.bits) || !kn_debug_pixel(debug, point, &pixel) ||
        !kn_debug_pixel(debug, kn_add3(point, kn_scale3(normal, step)), &ahead))
        return;
    kn_vec2 way = kn_vec2_normalize(kn_sub2(ahead, pixel));
    mark(debug, pixel, (kn_vec2){ 0.7f, 0.7f });
    kn_debug_on_screen(debug, pixel,
                       kn_add2(pixel, kn_scale2(way, NORMAL_LENGTH * view_transform->view.pixel_ratio)));
}

void kn_draw_contacts(kn_draw_builder *builder) {
    kn_world *world = builder->world;
    kn_mapping mapping = kn_world_mapping(&builder->view_transform, kn_vec2_one);
    kn_debug_draw debug = { .builder = builder, .mapping = &mapping, .color = orange };
    kn_entity pair[2];
    for (uint32_t cursor = 0; kn_next_overlap(world, &cursor, pair);) {
        if (!kn_entities_overlap(world, pair[0], pair[1])) continue;
        kn_collider_def def = kn_collider_get(world, pair[0]);
        debug.is_3d = collides_in_3d(&def);
        kn_contact2 contact2;
        kn_contact3 contact3;
        if (debug.is_3d && kn_entities_contact3(world, pair[0], pair[1], &contact3) == KN_OK)
            draw_contact(&debug, contact3.point, contact3.normal);
        if (!debug.is_3d && kn_entities_contact2(world, pair[0], pair[1], &contact2) == KN_OK)
            draw_contact(&debug, kn_with_z(contact2.point, 0), kn_with_z(contact2.normal, 0));
    }
    kn_pair_array bumps = kn_world_pairs(world, KN_EVENT_BUMP);
    for (int32_t i = 0; i < bumps.count; i++) {
        const kn_impact *impact = &bumps.items[i].impact;
        kn_collider_def def = kn_collider_get(world, impact->mover);
        debug.is_3d = collides_in_3d(&def);
        if (kn_collider_exists(world, impact->mover)) draw_contact(&debug, impact->point, impact->normal);
    }
}
