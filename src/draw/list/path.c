#include "draw/list/path.h"

#include "math/trig.h"

enum {
    MAX_STEPS_PER_QUARTER = 64
};

kn_bounds2 kn_plain_bounds(const kn_shape *shape, kn_bounds2 box) {
    kn_vec2 half = kn_scale2(kn_sub2(box.max, box.min), 0.5f);
    kn_vec2 center = kn_add2(kn_add2(box.min, half), kn_from_array2(shape->offset));
    if (shape->kind == KN_SHAPE_CIRCLE)
        half.x = half.y = shape->radius > 0 ? shape->radius : kn_min(half.x, half.y);
    if (shape->size[0] > 0) half.x = shape->size[0] / 2;
    if (shape->size[1] > 0) half.y = shape->size[1] / 2;
    return (kn_bounds2){ kn_sub2(center, half), kn_add2(center, half) };
}

static kn_vec2 quarter_turned(kn_vec2 v) {
    return (kn_vec2){ -v.y, v.x };
}

static bool is_same_point(kn_vec2 a, kn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static void add_point(kn_draw_builder *builder, kn_vec2 point) {
    if (!builder->path.count || !is_same_point(point, builder->path.items[builder->path.count - 1]))
        KN_PUSH(builder->path, point);
}

// Rectangles, circles and capsules are all four quarter arcs. `arm` goes from the first centre to its arc's
// start.
static void tessellate_arcs(kn_draw_builder *builder, const kn_vec2 centers[4], kn_vec2 arm, float scale) {
    // A chord then deviates from its arc by at most an eighth of a pixel.
    float pixels = kn_vec2_length(arm) * scale;
    uint32_t steps =
        pixels > 0 ? (uint32_t)kn_clamp(ceilf(1.6f * sqrtf(pixels)), 2, MAX_STEPS_PER_QUARTER) : 0;
    if (!KN_DRAW_ROOM(builder, builder->path, 4 * ((size_t)steps + 1))) return;
    kn_vec2 turn = kn_cos_sin(KN_PI / 2 / (float)(steps ? steps : 1));
    for (int quarter = 0; quarter < 4; quarter++) {
        kn_vec2 swung = arm;
        for (uint32_t step = 0; step < steps; step++) {
            add_point(builder, kn_add2(centers[quarter], swung));
            swung = kn_add2(kn_scale2(swung, turn.x), kn_scale2(quarter_turned(swung), turn.y));
        }
        arm = quarter_turned(arm);
        add_point(builder, kn_add2(centers[quarter], arm));
    }
}

static void tessellate_plain(kn_draw_builder *builder, const kn_shape *shape, kn_bounds2 box, float scale) {
    kn_bounds2 bounds = kn_plain_bounds(shape, box);
    kn_vec2 half = kn_scale2(kn_sub2(bounds.max, bounds.min), 0.5f), center = kn_add2(bounds.min, half);
    float most = kn_min(half.x, half.y),
          radius = shape->kind == KN_SHAPE_CIRCLE ? most : kn_min(shape->radius, most);
    if (!(most > 0)) return;
    kn_vec2 inner =
        shape->kind == KN_SHAPE_CIRCLE ? kn_vec2_zero : (kn_vec2){ half.x - radius, half.y - radius };
    kn_vec2 low = radius > 0 ? kn_sub2(center, inner) : bounds.min,
            high = radius > 0 ? kn_add2(center, inner) : bounds.max;
    tessellate_arcs(builder, (kn_vec2[]){ high, { low.x, high.y }, low, { high.x, low.y } },
                    (kn_vec2){ radius, 0 }, scale);
}

void kn_tessellate(kn_draw_builder *builder, const kn_shape *shape, kn_bounds2 box, float scale) {
    kn_vec2 offset = kn_from_array2(shape->offset);
    builder->path.count = 0;
    if (shape->kind == KN_SHAPE_CAPSULE2) {
        kn_vec2 from = kn_add2(shape->points2[0], offset), to = kn_add2(shape->points2[1], offset);
        kn_vec2 along = is_same_point(from, to) ? (kn_vec2){ 1, 0 } : kn_vec2_normalize(kn_sub2(to, from));
        tessellate_arcs(builder, (kn_vec2[]){ to, from, from, to }, kn_scale2(along, shape->radius), scale);
    } else if (!shape->point_count) {
        tessellate_plain(builder, shape, box, scale);
    } else if (KN_DRAW_ROOM(builder, builder->path, (uint32_t)shape->point_count)) {
        for (int32_t i = 0; i < shape->point_count; i++)
            add_point(builder, kn_add2(shape->points2[i], offset));
    }
    const kn_vec2 *points = builder->path.items;
    if (shape->kind != KN_SHAPE_POLYLINE && builder->path.count > 1 &&
        is_same_point(points[0], points[builder->path.count - 1]))
        builder->path.count--;
}

float kn_pixels_to_a_unit(const kn_drawable *drawable) {
    kn_affine2 m = kn_matrix_to_screen(drawable->mapping, &drawable->placement.world);
    return kn_max(kn_vec2_length(m.x), kn_vec2_length(m.y));
}

static kn_vertex vertex_at(const kn_drawable *drawable, kn_vec2 point) {
    return (kn_vertex){ .position =
                            kn_to_screen(drawable->mapping, kn_map_point2(&drawable->placement.world, point)),
                        .color = drawable->color };
}

static void add_triangle(kn_draw_builder *builder, kn_blend blend, kn_vertex a, kn_vertex b, kn_vertex c) {
    kn_vec2 first = kn_sub2(b.position, a.position), second = kn_sub2(c.position, a.position);
    float area = first.x * second.y - first.y * second.x;
    kn_vertex *added = area != 0 && isfinite(area)
                           ? kn_draw_add(builder, KN_BATCH_TRIANGLES, kn_asset_null, blend, 3)
                           : NULL;
    if (!added) return;
    added[0] = a;
    added[1] = area < 0 ? b : c;
    added[2] = area < 0 ? c : b;
}

void kn_fill_triangle(kn_draw_builder *builder, const kn_drawable *drawable, kn_blend blend,
                      const kn_vec2 corners[3]) {
    add_triangle(builder, blend, vertex_at(drawable, corners[0]), vertex_at(drawable, corners[1]),
                 vertex_at(drawable, corners[2]));
}

void kn_fill_path(kn_draw_builder *builder, const kn_drawable *drawable, kn_blend blend) {
    if (builder->path.count < 3) return;
    kn_vertex hub = vertex_at(drawable, builder->path.items[0]),
              last = vertex_at(drawable, builder->path.items[1]);
    for (uint32_t i = 2; i < builder->path.count; i++) {
        kn_vertex next = vertex_at(drawable, builder->path.items[i]);
        add_triangle(builder, blend, hub, last, next);
        last = next;
    }
}

// A stroke is a strip of quads, each between two cross-sections of the path.
typedef struct stroke_strip {
    kn_draw_builder *builder;
    const kn_drawable *drawable;
    kn_blend blend;
    kn_vertex left, right;
    bool has_begun;
} stroke_strip;

static void add_cross_section(stroke_strip *it, kn_vec2 point, kn_vec2 arm) {
    kn_vertex left = vertex_at(it->drawable, kn_sub2(point, arm)),
              right = vertex_at(it->drawable, kn_add2(point, arm));
    if (it->has_begun) {
        add_triangle(it->builder, it->blend, it->left, it->right, right);
        add_triangle(it->builder, it->blend, it->left, right, left);
    }
    it->left = left;
    it->right = right;
    it->has_begun = true;
}

// The normal of the edge that starts at `index`.
static kn_vec2 normal_at(const kn_draw_builder *builder, uint32_t index) {
    const kn_vec2 *points = builder->path.items;
    uint32_t count = builder->path.count;
    return quarter_turned(kn_vec2_normalize(kn_sub2(points[(index + 1) % count], points[index % count])));
}

static void stroke_wide(stroke_strip *it, float half_width, uint32_t edge_count, bool is_closed) {
    const kn_draw_builder *builder = it->builder;
    kn_vec2 before = normal_at(builder, is_closed ? edge_count - 1 : 0);
    for (uint32_t i = 0; i <= edge_count; i++) {
        kn_vec2 point = builder->path.items[i % builder->path.count];
        kn_vec2 after = i < edge_count || is_closed ? normal_at(builder, i) : before;
        float evenness = 1 + kn_vec2_dot(before, after); // Twice the squared cosine of half the turn.
        if (evenness * KN_MITER_LIMIT * KN_MITER_LIMIT >= 2) {
            add_cross_section(it, point, kn_scale2(kn_add2(before, after), half_width / evenness));
        } else {
            if (i > 0) add_cross_section(it, point, kn_scale2(before, half_width));
            add_cross_section(it, point, kn_scale2(after, half_width));
        }
        before = after;
    }
}

void kn_stroke_path(kn_draw_builder *builder, const kn_drawable *drawable, kn_blend blend, float width,
                    bool is_closed) {
    uint32_t count = builder->path.count, edge_count = is_closed ? count : count - 1;
    if (count < 2) return;
    if (width > 0) {
        stroke_wide(&(stroke_strip){ .builder = builder, .drawable = drawable, .blend = blend }, width / 2,
                    edge_count, is_closed);
        return;
    }
    kn_vertex *ends = kn_draw_add(builder, KN_BATCH_LINES, kn_asset_null, blend, 2 * edge_count);
    for (uint32_t i = 0; ends && i < 2 * edge_count; i++)
        ends[i] = vertex_at(drawable, builder->path.items[(i + 1) / 2 % count]);
}
