// Making the draw list.
#include "draw/list/list.h"

#include "collision/collision.h"
#include "draw/parts/feature.h"

#include <string.h>

kn_status kn_canvas_open(kn_canvas *canvas, kn_world *world, const char *call, const kn_view *view) {
    kn_status status = kn_lens_init(world, call, view, &canvas->lens);
    if (status != KN_OK) return status;
    kn_canvas_begin(canvas, world);
    canvas->clip = kn_bounds_of_rect(canvas->lens.viewport);
    return KN_OK;
}

kn_status kn_canvas_close(kn_canvas *canvas, const char *call) {
    if (canvas->status == KN_ERROR_MEMORY) return kn_fail_memory(canvas->world, call);
    if (canvas->status == KN_OK && canvas->vertices.count <= KN_MAX_DRAWN &&
        canvas->items3.count <= KN_MAX_DRAWN)
        return KN_OK;
    return kn_fail(canvas->world, KN_ERROR_LIMIT, call,
                   "the view shows over %d vertices or instances; zoom in, or hide some", KN_MAX_DRAWN);
}

static void draw_entity(kn_canvas *canvas, uint32_t slot, const kn_look *look, const kn_inherited *inherited,
                        void *context) {
    (void)context;
    kn_world *world = canvas->world;
    if (canvas->lens.view.debug || kn_collider_is_shown(world, slot))
        kn_draw_debug_shapes(canvas, slot, inherited);
    kn_pen pen;
    if (!kn_take_pen(canvas, slot, look, inherited, &pen)) return;

    uint32_t flat = kn_features2(world, slot, look);
    uint32_t deep = canvas->lens.view.camera3.bits ? look->features & KN_FEATURES_DRAWN & ~flat : 0;
    if (deep) kn_gather_items3(canvas, slot, pen.color);
    if (deep & 1U << KN_FEATURE_EMITTER) kn_gather_particles3(canvas, slot, pen.color);
    for (; flat; flat &= flat - 1) {
        kn_feature feature = (kn_feature)kn_lowest_set_bit(flat);
        kn_feature_types[feature]->draw(canvas, &pen, kn_store_at(kn_records_of(world, feature), slot));
    }
}

static void append_debug_lines(kn_canvas *canvas) {
    uint32_t count = canvas->debug_lines.count;
    kn_vertex *lines =
        count ? kn_canvas_add(canvas, KN_BATCH_LINES, kn_asset_null, KN_BLEND_NORMAL, count) : NULL;
    if (lines) memcpy(lines, canvas->debug_lines.items, count * sizeof *lines);
}

static void extend_quad_indices(kn_canvas *canvas) {
    static const uint32_t two_triangles[] = { 0, 1, 2, 0, 2, 3 };
    kn_index_array *indices = &canvas->quad_indices;
    for (uint32_t i = 0; i < canvas->batches2.count; i++) {
        kn_batch2 *batch = &canvas->batches2.items[i];
        if (batch->kind != KN_BATCH_QUADS) continue;
        uint32_t wanted = (uint32_t)batch->vertex_count / 4 * 6;
        batch->index_count = (int32_t)wanted;
        if (wanted > indices->count && !KN_CANVAS_ROOM(canvas, *indices, wanted - indices->count)) return;
        for (; indices->count < wanted; indices->count++)
            indices->items[indices->count] = indices->count / 6 * 4 + two_triangles[indices->count % 6];
    }
}

// Only now do the arrays stay where they are.
static void point_batches2(kn_canvas *canvas) {
    uint32_t vertices = 0, instances = 0;
    for (uint32_t i = 0; i < canvas->batches2.count; i++) {
        kn_batch2 *batch = &canvas->batches2.items[i];
        if (batch->vertex_count) batch->vertices = canvas->vertices.items + vertices;
        if (batch->index_count) batch->indices = canvas->quad_indices.items;
        if (batch->instance_count) batch->instances = canvas->instances2.items + instances;
        vertices += (uint32_t)batch->vertex_count;
        instances += (uint32_t)batch->instance_count;
    }
}

kn_status kn_world_draw(kn_world *world, const kn_view *view, kn_draw_list *list) {
    if (list) *list = (kn_draw_list){ 0 };
    if (!world || !list)
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the list has nowhere to go; pass its address");
    kn_canvas *canvas = &world->drawing->list;
    kn_histories_begin_draw(world);
    kn_status status = kn_canvas_open(canvas, world, __func__, view);
    if (status != KN_OK) return status;

    kn_walk_in_order(canvas, draw_entity, NULL);
    if (canvas->lens.view.debug & KN_DEBUG_CONTACTS) kn_draw_contacts(canvas);
    append_debug_lines(canvas);
    extend_quad_indices(canvas);
    kn_batch_items3(canvas);
    status = kn_canvas_close(canvas, __func__);
    if (status != KN_OK) return status;

    point_batches2(canvas);
    const kn_lens *lens = &canvas->lens;
    *list = (kn_draw_list){ .area = lens->view.area,
                            .viewport = lens->viewport,
                            .pixel_ratio = lens->view.pixel_ratio,
                            .camera = lens->camera,
                            .view = kn_affine3_to_mat4(lens->to_camera),
                            .projection = lens->projection,
                            .batches3 = canvas->batches3.items,
                            .batch3_count = (int32_t)canvas->batches3.count,
                            .batches2 = canvas->batches2.items,
                            .batch2_count = (int32_t)canvas->batches2.count };
    return KN_OK;
}
