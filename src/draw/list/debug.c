// Debug shapes: colliders, boxes, pivots and contacts.
#include "collision/collision.h"
#include "collision/shape/def.h"
#include "draw/list/list.h"
#include "draw/list/sketch.h"
#include "draw/parts/feature.h"

#include <kaname/pair.h>
#include <kaname/query.h>

// In points.
#define MARK_REACH 5.0f
#define NORMAL_LENGTH 18.0f

static const kn_color green = { 64, 224, 128, 255 }, blue = { 80, 168, 255, 255 }, red = { 255, 72, 88, 255 },
                      yellow = { 255, 224, 64, 255 }, grey = { 160, 168, 184, 255 },
                      orange = { 255, 160, 32, 255 };

typedef enum dimension {
    FLAT,
    DEEP,
    EITHER
} dimension;

static bool collides_in_3d(const kn_collider_def *def) {
    return kn_kind_is_3d(def->shapes ? def->shapes[0].kind : def->shape);
}

// Every entity has one transform for both, so this goes by what it has.
static dimension dimension_of(kn_world *world, uint32_t slot) {
    kn_entity entity = kn_entity_at(world, slot);
    const kn_look *look = kn_look_at(world, slot);
    kn_placement3 placement = kn_placement_of(world, slot);
    kn_collider_def collider = kn_collider_get(world, entity);
    if (look->features & (1 << KN_FEATURE_MODEL | 1 << KN_FEATURE_CAMERA3) || kn_custom_is_3d(world, slot) ||
        collides_in_3d(&collider) || placement.size.z > 0)
        return DEEP;
    if (look->features || kn_collider_exists(world, entity)) return FLAT;
    if (placement.world.x.z != 0 || placement.world.y.z != 0 || placement.world.origin.z != 0) return DEEP;
    return kn_equal3(placement.size, kn_vec3_zero) ? EITHER : FLAT;
}

// Puts the sketch where the entity is drawn. False if it cannot show that dimension.
static bool place(kn_sketch *sketch, uint32_t slot, bool is_3d) {
    kn_world *world = sketch->canvas->world;
    const kn_view *view = &sketch->canvas->lens.view;
    float lag = sketch->measured ? 0 : view->lag;
    if (sketch->measured ? is_3d != sketch->is_3d : is_3d && !view->camera3.bits) return false;
    sketch->is_3d = is_3d;
    if (lag > 0 && !kn_keep_history(world, slot, is_3d)) sketch->canvas->status = KN_ERROR_MEMORY;
    sketch->placement = kn_drawn_placement3(world, slot, lag);
    if (!is_3d) sketch->placement.world = kn_affine2_to_affine3(kn_drawn_placement2(world, slot, lag).world);
    return true;
}

static void sketch_collider(kn_sketch sketch, uint32_t slot) {
    kn_world *world = sketch.canvas->world;
    kn_entity entity = kn_entity_at(world, slot);
    kn_collider_def def = kn_collider_get(world, entity);
    if (!kn_collider_exists(world, entity) || !place(&sketch, slot, collides_in_3d(&def))) return;
    sketch.color = kn_collider_partners(world, entity, NULL, 0) ? red
                   : kn_collider_may_block(world, slot)         ? blue
                                                                : green;
    sketch.placement.world.origin = kn_map_point3(&sketch.placement.world, kn_from_array(def.offset));
    if (def.grid) {
        kn_sketch_grid(&sketch, def.grid);
    } else if (!def.shapes) {
        kn_sketch_shape(&sketch, &(kn_shape){ .kind = def.shape,
                                              .size = { def.size[0], def.size[1], def.size[2] },
                                              .radius = def.radius,
                                              .points2 = def.points2,
                                              .points3 = def.points3,
                                              .point_count = def.point_count,
                                              .triangles = def.triangles,
                                              .triangle_count = def.triangle_count });
    }
    for (int32_t i = 0; def.shapes && i < def.shape_count; i++)
        kn_sketch_shape(&sketch, &def.shapes[i]);
}

// A cross of one size on the screen, with an arm along `arm`.
static void mark(const kn_sketch *sketch, kn_vec2 pixel, kn_vec2 arm) {
    arm = kn_scale2(arm, MARK_REACH * sketch->canvas->lens.view.pixel_ratio);
    kn_vec2 other = { -arm.y, arm.x };
    kn_sketch_on_screen(sketch, kn_sub2(pixel, arm), kn_add2(pixel, arm));
    kn_sketch_on_screen(sketch, kn_sub2(pixel, other), kn_add2(pixel, other));
}

static void sketch_pivot(kn_sketch sketch, uint32_t slot) {
    kn_vec3 pivot = kn_turning_point_of(sketch.canvas->world, slot);
    kn_vec2 pixel;
    sketch.color = yellow;
    if (sketch.measured) {
        kn_sketch_line(&sketch, pivot, pivot);
    } else if (kn_sketch_pixel(&sketch, kn_map_point3(&sketch.placement.world, pivot), &pixel)) {
        mark(&sketch, pixel, (kn_vec2){ 1, 0 });
    }
}

static void sketch_entity(kn_sketch sketch, uint32_t slot, uint32_t debug, dimension fallback) {
    if (debug & (KN_DEBUG_BOXES | KN_DEBUG_PIVOTS)) {
        dimension own = dimension_of(sketch.canvas->world, slot);
        if (own == EITHER) own = fallback;
        kn_sketch placed = sketch;
        placed.color = grey;
        if (own != EITHER && place(&placed, slot, own == DEEP)) {
            if (debug & KN_DEBUG_BOXES && !kn_equal3(placed.placement.size, kn_vec3_zero))
                kn_sketch_shape(&placed, &(kn_shape){ .kind = own == DEEP ? KN_SHAPE_BOX : KN_SHAPE_RECT });
            if (debug & KN_DEBUG_PIVOTS) sketch_pivot(placed, slot);
        }
    }
    if (debug & KN_DEBUG_COLLIDERS) sketch_collider(sketch, slot);
}

void kn_draw_debug_shapes(kn_canvas *canvas, uint32_t slot, const kn_inherited *inherited) {
    uint32_t debug = canvas->lens.view.debug;
    if (inherited->opacity > 0 && kn_collider_is_shown(canvas->world, slot)) debug |= KN_DEBUG_COLLIDERS;
    // Parallax moves only the picture, and these show where things truly are.
    kn_mapping mapping =
        inherited->is_hud ? inherited->mapping : kn_world_mapping(&canvas->lens, kn_vec2_one);
    sketch_entity((kn_sketch){ .canvas = canvas, .mapping = &mapping }, slot, debug,
                  canvas->lens.view.camera3.bits && !inherited->is_hud ? DEEP : FLAT);
}

void kn_measure_debug_shapes(kn_canvas *canvas, uint32_t slot, uint32_t debug, bool is_3d,
                             kn_bounds3 *bounds) {
    sketch_entity((kn_sketch){ .canvas = canvas, .is_3d = is_3d, .measured = bounds }, slot, debug, EITHER);
}

static void sketch_contact(kn_sketch *sketch, kn_vec3 point, kn_vec3 normal) {
    const kn_lens *lens = &sketch->canvas->lens;
    // Far enough along the normal for its direction on the screen to stand above the rounding.
    float step =
        sketch->is_3d ? kn_vec3_distance(point, lens->camera.origin) / 64 : kn_vec3_length(point) / 64 + 1;
    kn_vec2 pixel, ahead;
    if ((sketch->is_3d && !lens->view.camera3.bits) || !kn_sketch_pixel(sketch, point, &pixel) ||
        !kn_sketch_pixel(sketch, kn_add3(point, kn_scale3(normal, step)), &ahead))
        return;
    kn_vec2 way = kn_vec2_normalize(kn_sub2(ahead, pixel));
    mark(sketch, pixel, (kn_vec2){ 0.7f, 0.7f });
    kn_sketch_on_screen(sketch, pixel,
                        kn_add2(pixel, kn_scale2(way, NORMAL_LENGTH * lens->view.pixel_ratio)));
}

void kn_draw_contacts(kn_canvas *canvas) {
    kn_world *world = canvas->world;
    kn_mapping mapping = kn_world_mapping(&canvas->lens, kn_vec2_one);
    kn_sketch sketch = { .canvas = canvas, .mapping = &mapping, .color = orange };
    kn_entity pair[2];
    for (uint32_t cursor = 0; kn_next_overlap(world, &cursor, pair);) {
        if (!kn_entities_overlap(world, pair[0], pair[1])) continue;
        kn_collider_def def = kn_collider_get(world, pair[0]);
        sketch.is_3d = collides_in_3d(&def);
        kn_contact2 flat;
        kn_contact3 deep;
        if (sketch.is_3d && kn_entities_contact3(world, pair[0], pair[1], &deep) == KN_OK)
            sketch_contact(&sketch, deep.point, deep.normal);
        if (!sketch.is_3d && kn_entities_contact2(world, pair[0], pair[1], &flat) == KN_OK)
            sketch_contact(&sketch, kn_with_z(flat.point, 0), kn_with_z(flat.normal, 0));
    }
    kn_pair_array bumps = kn_world_pairs(world, KN_EVENT_BUMP);
    for (int32_t i = 0; i < bumps.count; i++) {
        const kn_impact *impact = &bumps.items[i].impact;
        kn_collider_def def = kn_collider_get(world, impact->mover);
        sketch.is_3d = collides_in_3d(&def);
        if (kn_collider_exists(world, impact->mover)) sketch_contact(&sketch, impact->point, impact->normal);
    }
}
