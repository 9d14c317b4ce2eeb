// Finding the entity under the pointer, and saying what and where it is.
#include "collision/shape/def.h"
#include "picture/viewer.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_HITS = 64
};

static const float reach = 3; // In points: a line has no inside to click on.

static kn_bounds3 box_of(kn_world *world, kn_entity entity) {
    kn_vec3 size = kn_entity_size3(world, entity);
    kn_vec3 low = kn_vec3_sub(kn_vec3_zero, kn_vec3_mul(size, kn_entity_anchor3(world, entity)));
    return (kn_bounds3){ low, kn_vec3_add(low, size) };
}

static bool is_3d(kn_world *world, kn_entity entity) {
    kn_collider_def collider = kn_collider_get(world, entity);
    return kn_model_exists(world, entity) || kn_entity_size3(world, entity).z > 0 ||
           kn_kind_is_3d(collider.shapes ? collider.shapes[0].kind : collider.shape);
}

static bool shows_collider(kn_world *world, const kn_view *view, kn_entity entity) {
    return kn_entity_is_visible(world, entity) &&
           (view->debug & KN_DEBUG_COLLIDERS || kn_collider_get(world, entity).show);
}

// The best so far. What is 2D lies over all that is 3D, at distance 0.
typedef struct candidate {
    kn_entity entity;
    float distance;
} candidate;

static void consider(candidate *best, kn_entity entity, float distance) {
    if (!best->entity.bits || distance <= best->distance) *best = (candidate){ entity, distance };
}

static void search_layer(kn_world *world, const kn_view *view, kn_vec2 pixel, kn_entity layer,
                         candidate *best) {
    kn_query_filter filter = { .layer = layer };
    kn_vec2 point = kn_view_to_world2(world, view, pixel);
    kn_vec2 beside =
        kn_view_to_world2(world, view, (kn_vec2){ pixel.x + reach * view->pixel_ratio, pixel.y });
    kn_vec2 margin = kn_vec2_scale(kn_vec2_one, kn_vec2_distance(point, beside));
    kn_entity found[MOST_HITS];
    int32_t count =
        kn_query_bounds2(world, (kn_bounds2){ kn_vec2_sub(point, margin), kn_vec2_add(point, margin) },
                         &filter, found, MOST_HITS);
    for (int32_t i = 0; i < count && i < MOST_HITS; i++) {
        if (shows_collider(world, view, found[i])) consider(best, found[i], 0);
    }

    kn_bounds3 all;
    if (!kn_entity_drawn_bounds3(world, layer, KN_DEBUG_COLLIDERS, &all)) return;
    kn_ray ray = kn_view_ray(world, view, pixel);
    float length = kn_vec3_distance(ray.from, all.min) + kn_vec3_distance(all.min, all.max);
    kn_hit3 hits[MOST_HITS];
    count = kn_cast_ray_all3(world, ray.from, kn_vec3_scale(ray.direction, length), &filter, hits, MOST_HITS);
    for (int32_t i = 0; i < count && i < MOST_HITS; i++) {
        if (shows_collider(world, view, hits[i].entity)) consider(best, hits[i].entity, hits[i].distance);
    }
}

// Narrows a stretch of a ray to where it is between two sides of a box.
static void clip(float from, float direction, float low, float high, float stretch[2]) {
    float a = (low - from) / direction, b = (high - from) / direction;
    stretch[0] = fmaxf(stretch[0], fminf(a, b));
    stretch[1] = fminf(stretch[1], fmaxf(a, b));
}

static void search_box(kn_world *world, const kn_view *view, kn_vec2 pixel, kn_entity entity,
                       candidate *best) {
    kn_bounds3 box = box_of(world, entity);
    kn_affine2 from_screen;
    kn_affine3 from_world;
    if (box.min.z == box.max.z) {
        if (!kn_affine2_invert(kn_view_matrix2(world, view, entity), &from_screen)) return;
        kn_vec2 p = kn_affine2_point(from_screen, pixel);
        if (p.x > box.min.x && p.x < box.max.x && p.y > box.min.y && p.y < box.max.y)
            consider(best, entity, 0);
    } else if (kn_affine3_invert(kn_entity_world_matrix3(world, entity), &from_world)) {
        kn_ray ray = kn_view_ray(world, view, pixel);
        kn_vec3 from = kn_affine3_point(from_world, ray.from),
                way = kn_affine3_vector(from_world, ray.direction);
        float stretch[2] = { 0, INFINITY };
        clip(from.x, way.x, box.min.x, box.max.x, stretch);
        clip(from.y, way.y, box.min.y, box.max.y, stretch);
        clip(from.z, way.z, box.min.z, box.max.z, stretch);
        if (stretch[0] <= stretch[1]) consider(best, entity, stretch[0]);
    }
}

kn_entity entity_at(kn_world *world, const kn_view *view, kn_vec2 pixel) {
    kn_entity drawn = kn_view_pick(world, view, pixel);
    if (drawn.bits) return drawn;
    candidate collider = { 0 }, box = { 0 };
    search_layer(world, view, pixel, kn_entity_null, &collider);
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        if (!kn_entity_is_visible(world, entity)) continue;
        if (kn_entity_is_collision_layer(world, entity)) search_layer(world, view, pixel, entity, &collider);
        if (view->debug & KN_DEBUG_BOXES) search_box(world, view, pixel, entity, &box);
    }
    return collider.entity.bits ? collider.entity : box.entity;
}

// From the root down, without recursion: each name is found by climbing again.
static void print_path(FILE *out, kn_world *world, kn_entity entity) {
    for (kn_entity printed = kn_entity_null; printed.bits != entity.bits;) {
        kn_entity next = entity;
        while (kn_entity_parent(world, next).bits != printed.bits)
            next = kn_entity_parent(world, next);
        if (printed.bits) fputc('/', out);
        print_escaped(out, kn_entity_name(world, next));
        printed = next;
    }
}

// Adding 0 turns -0 into 0.
static void print_vector(FILE *out, const char *label, kn_vec3 v, bool has_z) {
    fprintf(out, "  %s [%g, %g", label, (double)(v.x + 0.0f), (double)(v.y + 0.0f));
    if (has_z) fprintf(out, ", %g", (double)(v.z + 0.0f));
    fputc(']', out);
}

static void print_transform(FILE *out, const char *space, kn_vec3 position, kn_vec3 euler, kn_vec3 scale,
                            bool has_z) {
    has_z = has_z || position.z != 0 || euler.x != 0 || euler.y != 0;
    kn_vec3 degrees = { kn_degrees(euler.x), kn_degrees(euler.y), kn_degrees(euler.z) };
    fputs(space, out);
    print_vector(out, "position", position, has_z);
    if (has_z) {
        print_vector(out, "euler_degrees", degrees, true);
    } else {
        fprintf(out, "  degrees %g", (double)(degrees.z + 0.0f));
    }
    print_vector(out, "scale", scale, has_z);
}

void describe_entity(FILE *out, kn_world *world, kn_entity entity) {
    fputs("name   ", out);
    print_json_text(out, kn_entity_name(world, entity));
    fprintf(out, "  id %" PRId64 "\npath   ", kn_entity_id(world, entity));
    print_path(out, world, entity);
    print_transform(out, "\nlocal", kn_entity_position3(world, entity), kn_entity_euler(world, entity),
                    kn_entity_scale3(world, entity), is_3d(world, entity));
    print_transform(out, "\nworld", kn_entity_world_position3(world, entity),
                    kn_entity_world_euler(world, entity), kn_entity_world_scale3(world, entity),
                    is_3d(world, entity));
    print_components(out, world, entity);
}

// An entity with no box of its own is outlined by the world bounds of what it draws.
void outline_entity(kn_world *world, const kn_view *view, kn_entity entity, kn_vec3 corners[8]) {
    kn_bounds3 box = box_of(world, entity);
    kn_bounds2 flat;
    bool is_solid = is_3d(world, entity), has_box = box.min.x < box.max.x && box.min.y < box.max.y;
    kn_entity space = entity;
    if (!has_box && is_solid && kn_entity_drawn_bounds3(world, entity, KN_DEBUG_COLLIDERS, &box)) {
        space = kn_entity_null;
    } else if (!has_box && !is_solid && kn_entity_drawn_bounds2(world, entity, KN_DEBUG_COLLIDERS, &flat)) {
        box = with_depth(flat);
        space = kn_entity_null;
    }
    for (int i = 0; i < 8; i++) {
        kn_vec3 corner = corner_of(box, i);
        if (is_solid) {
            corners[i] = kn_view_to_screen3(world, view, kn_entity_to_world3(world, space, corner));
        } else {
            kn_vec2 pixel =
                kn_affine2_point(kn_view_matrix2(world, view, space), (kn_vec2){ corner.x, corner.y });
            corners[i] = (kn_vec3){ pixel.x, pixel.y, i < 4 ? 1.0f : 0.0f };
        }
    }
}
