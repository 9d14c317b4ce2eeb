// Picking: the same walk as for the draw list, on a builder that is clipped to a few pixels.
#include "draw/assets/mesh.h"
#include "draw/list/list.h"
#include "draw/parts/drawer.h"
#include "math/precise.h"

// The pick radius of a hairline, in points.
#define PICK_RADIUS 2.0f

typedef struct pick {
    kn_vec2 pixel;
    kn_ray ray;
    kn_pick_filter *stand_in;
    kn_pointed *found;
    double depths[KN_MAX_POINTED]; // Parallel to `found`. 2D depths are negative, and fall in drawing order.
    double depth2;
} pick;

// Inserts into the sorted results, keeping each entity once, at its least depth.
static void insert_result(const kn_world *world, pick *it, uint32_t slot, bool is_drawn, double depth) {
    kn_entity entity = kn_entity_at(world, it->stand_in(world, slot, is_drawn));
    kn_pointed *found = it->found;
    int32_t place = 0;
    while (place < found->count && found->entities[place].bits != entity.bits)
        place++;
    if (place == KN_MAX_POINTED) place--;
    if (!entity.bits || (place < found->count && it->depths[place] <= depth)) return;
    found->count += place == found->count;
    for (; place && it->depths[place - 1] > depth; place--) {
        found->entities[place] = found->entities[place - 1];
        it->depths[place] = it->depths[place - 1];
    }
    found->entities[place] = entity;
    it->depths[place] = depth;
}

static bool is_within_triangle(kn_vec2 point, kn_vec2 a, kn_vec2 b, kn_vec2 c) {
    return kn_vec2_cross(kn_sub2(b, a), kn_sub2(point, a)) <= 0 &&
           kn_vec2_cross(kn_sub2(c, b), kn_sub2(point, b)) <= 0 &&
           kn_vec2_cross(kn_sub2(a, c), kn_sub2(point, c)) <= 0;
}

static float distance_to_line(kn_vec2 point, kn_vec2 from, kn_vec2 to) {
    kn_vec2 along = kn_sub2(to, from);
    float fraction = kn_vec2_dot(kn_sub2(point, from), along) / kn_max(kn_vec2_dot(along, along), FLT_MIN);
    return kn_vec2_distance(point, kn_vec2_lerp(from, to, kn_clamp(fraction, 0, 1)));
}

static bool batches_cover(const kn_draw_builder *builder, kn_vec2 point) {
    const kn_vertex *v = builder->vertices.items;
    for (uint32_t i = 0; i < builder->batches2.count; i++) {
        kn_batch_kind kind = builder->batches2.items[i].kind;
        int stride = kind == KN_BATCH_QUADS ? 4 : kind == KN_BATCH_TRIANGLES ? 3 : 2;
        for (int32_t left = builder->batches2.items[i].vertex_count; left > 0; left -= stride, v += stride) {
            if (stride == 2 && distance_to_line(point, v[0].position, v[1].position) <=
                                   PICK_RADIUS * builder->view_transform.view.pixel_ratio)
                return true;
            for (int corner = 2; corner < stride; corner++) {
                if (is_within_triangle(point, v[0].position, v[corner - 1].position, v[corner].position))
                    return true;
            }
        }
    }
    return false;
}

static bool box_covers(const kn_drawable *drawable, kn_vec2 pixel) {
    kn_affine2 to_local;
    if (!kn_affine2_invert(kn_matrix_to_screen(drawable->mapping, &drawable->placement.world), &to_local))
        return false;
    kn_vec2 point = kn_map_point2(&to_local, pixel);
    kn_bounds2 box = kn_box_of(&drawable->placement);
    return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y && point.y < box.max.y;
}

static bool covers2(kn_draw_builder *builder, const kn_drawable *drawable, uint32_t drawn, kn_vec2 pixel) {
    builder->vertices.count = builder->batches2.count = 0;
    for (; drawn; drawn &= drawn - 1) {
        const kn_drawer *drawer = kn_drawer_of(builder->world, kn_first_drawn(drawn));
        if (!drawer->measure2 && box_covers(drawable, pixel)) return true;
        if (drawer->measure2)
            drawer->draw2(builder, drawable,
                          kn_record_at(builder->world, drawable->slot, kn_first_drawn(drawn)));
    }
    return batches_cover(builder, pixel);
}

// The distance along the ray, by Möller and Trumbore; infinite for a miss. `front` is 1 or -1 for the side
// that is drawn, or 0 for both.
static double ray_cast_triangle(kn_ray ray, const kn_dvec corners[3], double front) {
    kn_dvec way = kn_widen(ray.direction), first = kn_dsub(corners[1], corners[0]),
            second = kn_dsub(corners[2], corners[0]);
    kn_dvec across = kn_dcross(way, second), offset = kn_dsub(kn_widen(ray.from), corners[0]),
            up = kn_dcross(offset, first);
    double facing = kn_ddot(first, across);
    if (facing == 0 || facing * front < 0) return INFINITY;
    double u = kn_ddot(offset, across) / facing, v = kn_ddot(way, up) / facing,
           distance = kn_ddot(second, up) / facing;
    return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : INFINITY;
}

// The distance at which the ray enters a transformed box; infinite for a miss. A singular matrix gives 0.
static double ray_cast_box(kn_ray ray, const kn_affine3 *matrix, kn_bounds3 box) {
    kn_affine3 to_local;
    if (!kn_affine3_invert(*matrix, &to_local)) return 0;
    kn_vec3 from = kn_map_point3(&to_local, ray.from), way = kn_map_vector3(&to_local, ray.direction);
    double entry = 0, exit = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double speed = *kn_on_axis(&way, axis), low = *kn_on_axis(&box.min, axis) - *kn_on_axis(&from, axis),
               high = *kn_on_axis(&box.max, axis) - *kn_on_axis(&from, axis);
        if (speed == 0 && (low > 0 || high < 0)) return INFINITY;
        if (speed == 0) continue;
        entry = kn_dmax(entry, kn_dmin(low / speed, high / speed));
        exit = kn_dmin(exit, kn_dmax(low / speed, high / speed));
    }
    return entry <= exit ? entry : INFINITY;
}

static double ray_cast_item(const kn_draw_builder *builder, const kn_item3 *item, const pick *it) {
    const kn_affine3 *matrix = &item->instance.matrix;
    const kn_mesh *mesh = kn_mesh_of(builder->world, item->batch.mesh);
    if (!mesh) {
        kn_placement3 placement = kn_placement_of(builder->world, kn_slot_in(item->instance.entity));
        double distance = ray_cast_box(it->ray, matrix, kn_box3_of(&placement));
        return distance > 0 ? distance : INFINITY;
    }
    if (isinf(ray_cast_box(it->ray, matrix, mesh->bounds))) return INFINITY;
    double nearest = INFINITY, front = item->batch.reverse_winding ? -1 : 1;
    if (kn_material_get(builder->world, item->batch.material).double_sided) front = 0;
    const uint32_t *index = mesh->def.triangles + 3 * (ptrdiff_t)item->batch.first_triangle;
    for (int32_t i = 0; i < item->batch.triangle_count; i++) {
        kn_dvec corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = kn_widen(kn_map_point3(matrix, mesh->def.positions[*index++]));
        nearest = kn_dmin(nearest, ray_cast_triangle(it->ray, corners, front));
    }
    return nearest;
}

static void try_entity(kn_draw_builder *builder, uint32_t slot, const kn_look *look,
                       const kn_inherited *inherited, void *context) {
    pick *it = context;
    kn_world *world = builder->world;
    kn_drawable drawable = { .mapping = &inherited->mapping };
    if (!(look->drawn2 | look->drawn3) && inherited->opacity > 0 && it->stand_in(world, slot, false)) {
        kn_find_drawn_placement2(world, slot, builder->view_transform.view.lag, &drawable.placement);
        if (box_covers(&drawable, it->pixel)) insert_result(world, it, slot, false, --it->depth2);
    }
    if (!kn_drawable_init(builder, slot, look, inherited, &drawable)) return;
    if (covers2(builder, &drawable, look->drawn2, it->pixel))
        insert_result(world, it, slot, true, --it->depth2);

    builder->items3.count = 0;
    for (uint32_t left = builder->view_transform.view.camera3.bits ? look->drawn3 : 0; left;
         left &= left - 1) {
        const kn_drawer *drawer = kn_drawer_of(world, kn_first_drawn(left));
        if (drawer->measure3) drawer->draw3(builder, slot, drawable.color);
    }
    for (uint32_t i = 0; i < builder->items3.count; i++) {
        double distance = ray_cast_item(builder, &builder->items3.items[i], it);
        if (isfinite(distance)) insert_result(world, it, slot, true, distance);
    }
}

kn_status kn_pick_all(kn_world *world, const char *call, const kn_view *view, kn_vec2 screen,
                      kn_pick_filter *stand_in, kn_pointed *found) {
    kn_draw_builder *builder = &world->drawing->probe;
    kn_status status = kn_draw_open(builder, world, call, view);
    if (status != KN_OK) return status;
    if (!kn_finite2(screen)) return kn_fail_not_finite(world, call, "point");
    kn_bounds2 clip = builder->clip;
    if (screen.x < clip.min.x || screen.x >= clip.max.x || screen.y < clip.min.y || screen.y >= clip.max.y)
        return KN_OK;

    kn_vec2 reach = kn_scale2(kn_vec2_one, PICK_RADIUS * builder->view_transform.view.pixel_ratio);
    builder->clip = (kn_bounds2){ kn_sub2(screen, reach), kn_add2(screen, reach) };
    pick it = { .pixel = screen, .stand_in = stand_in, .found = found };
    if (builder->view_transform.view.camera3.bits) it.ray = kn_ray_at(&builder->view_transform, screen);
    kn_walk_in_order(builder, try_entity, &it);
    return kn_draw_close(builder, call);
}

static uint32_t itself_if_drawn(const kn_world *world, uint32_t slot, bool is_drawn) {
    (void)world;
    return is_drawn ? slot : 0;
}

kn_entity kn_view_pick(kn_world *world, const kn_view *view, kn_vec2 screen) {
    kn_pointed found = { 0 };
    bool is_sound = world && kn_pick_all(world, __func__, view, screen, itself_if_drawn, &found) == KN_OK;
    return is_sound ? found.entities[0] : kn_entity_null;
}
