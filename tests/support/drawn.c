#include "drawn.h"

#include <math.h>

static int triangle_count(const kn_batch2 *batch) {
    if (batch->kind == KN_BATCH_QUADS) return batch->index_count / 3;
    return batch->kind == KN_BATCH_TRIANGLES ? batch->vertex_count / 3 : 0;
}

static kn_vertex corner_of(const kn_batch2 *batch, int triangle, int corner) {
    int index = batch->indices ? (int)batch->indices[3 * triangle + corner] : 3 * triangle + corner;
    assert_in_range(index, 0, batch->vertex_count - 1);
    return batch->vertices[index];
}

// Above 0 if they go counter-clockwise on a y-down screen.
static double turn(kn_vec2 a, kn_vec2 b, kn_vec2 c) {
    return ((double)b.y - a.y) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.y - a.y);
}

static void check_batch(kn_world *world, const kn_batch2 *batch) {
    static const int vertices_in_one[] = { 4, 3, 2, 1, 1 };
    bool is_quads = batch->kind == KN_BATCH_QUADS;
    assert_true(batch->vertex_count > 0 || batch->instance_count > 0);
    assert_int_equal(batch->vertex_count % vertices_in_one[batch->kind], 0);
    assert_int_equal(batch->index_count, is_quads ? batch->vertex_count / 4 * 6 : 0);
    assert_int_equal(kn_asset_kind_of(world, batch->image), is_quads ? KN_ASSET_IMAGE : KN_ASSET_NONE);
    for (int i = 0; i < triangle_count(batch); i++) {
        assert_true(turn(corner_of(batch, i, 0).position, corner_of(batch, i, 1).position,
                         corner_of(batch, i, 2).position) >= -1e-3);
    }
}

kn_draw_list draw_view(kn_world *world, kn_view view) {
    kn_draw_list list;
    assert_ok(kn_world_draw(world, &view, &list));
    for (int i = 0; i < list.batch2_count; i++)
        check_batch(world, &list.batches2[i]);
    return list;
}

kn_draw_list draw(kn_world *world) {
    return draw_view(world, usual_view);
}

kn_asset make_blank(kn_world *world, int32_t width, int32_t height, bool smooth) {
    kn_asset image =
        kn_image_create(world, &(kn_image_def){ .width = width, .height = height, .smooth = smooth });
    assert_true(image.bits);
    return image;
}

kn_entity make_sprite(kn_world *world, kn_entity parent, float x, float y, const kn_sprite_def *def) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .parent = parent, .position = { x, y } });
    assert_ok(kn_sprite_add(world, entity, def));
    return entity;
}

int count_vertices(kn_draw_list list, kn_batch_kind kind) {
    int count = 0;
    for (int i = 0; i < list.batch2_count; i++)
        count += list.batches2[i].kind == kind ? list.batches2[i].vertex_count : 0;
    return count;
}

static kn_bounds2 widened(kn_bounds2 bounds, const kn_vertex *vertices, int count) {
    for (int i = 0; i < count; i++) {
        kn_vec2 at = vertices[i].position;
        bounds = (kn_bounds2){ { fminf(bounds.min.x, at.x), fminf(bounds.min.y, at.y) },
                               { fmaxf(bounds.max.x, at.x), fmaxf(bounds.max.y, at.y) } };
    }
    return bounds;
}

static const kn_bounds2 nothing = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

kn_bounds2 bounds_of_list(kn_draw_list list) {
    kn_bounds2 bounds = nothing;
    for (int i = 0; i < list.batch2_count; i++)
        bounds = widened(bounds, list.batches2[i].vertices, list.batches2[i].vertex_count);
    return bounds;
}

kn_bounds2 bounds_of_quad(const kn_vertex *quad) {
    return widened(nothing, quad, 4);
}

const kn_vertex *quad_at(kn_draw_list list, int index) {
    assert_in_range(index, 0, count_vertices(list, KN_BATCH_QUADS) / 4 - 1);
    for (const kn_batch2 *batch = list.batches2;; batch++) {
        int count = batch->kind == KN_BATCH_QUADS ? batch->vertex_count / 4 : 0;
        if (index < count) return batch->vertices + 4 * (ptrdiff_t)index;
        index -= count;
    }
}

int sample(kn_draw_list list, kn_vec2 point, kn_vec2 *uv) {
    int count = 0;
    for (const kn_batch2 *batch = list.batches2; batch && batch < list.batches2 + list.batch2_count;
         batch++) {
        for (int i = 0; i < triangle_count(batch); i++) {
            kn_vertex a = corner_of(batch, i, 0), b = corner_of(batch, i, 1), c = corner_of(batch, i, 2);
            double of_a = turn(b.position, c.position, point), of_b = turn(c.position, a.position, point),
                   of_c = turn(a.position, b.position, point), whole = of_a + of_b + of_c;
            if (of_a < 0 || of_b < 0 || of_c < 0 || whole <= 0) continue;
            count++;
            if (!uv) continue;
            *uv = (kn_vec2){ (float)((a.uv.x * of_a + b.uv.x * of_b + c.uv.x * of_c) / whole),
                             (float)((a.uv.y * of_a + b.uv.y * of_b + c.uv.y * of_c) / whole) };
        }
    }
    return count;
}
