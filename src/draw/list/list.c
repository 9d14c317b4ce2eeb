// Building the draw list.
#include "draw/list/list.h"

#include "collision/collision.h"
#include "draw/parts/drawer.h"

#include <string.h>

kn_status kn_draw_open(kn_draw_builder *builder, kn_world *world, const char *call, const kn_view *view) {
    kn_status status = kn_view_transform_init(world, call, view, &builder->view_transform);
    if (status != KN_OK) return status;
    kn_draw_begin(builder, world);
    builder->clip = kn_bounds_of_rect(builder->view_transform.viewport);
    return KN_OK;
}

kn_status kn_draw_close(kn_draw_builder *builder, const char *call) {
    if (builder->status == KN_ERROR_MEMORY) return kn_fail_memory(builder->world, call);
    if (builder->status == KN_OK && builder->vertices.count <= KN_MAX_DRAWN &&
        builder->items3.count <= KN_MAX_DRAWN)
        return KN_OK;
    return kn_fail(builder->world, KN_ERROR_LIMIT, call,
                   "the view shows over %d vertices or instances; zoom in, or hide some", KN_MAX_DRAWN);
}

static void draw_entity(kn_draw_builder *builder, uint32_t slot, const kn_look *look,
                        const kn_inherited *inherited, void *context) {
    (void)context;
    kn_world *world = builder->world;
    if (builder->view_transform.view.debug || kn_collider_is_shown(world, slot))
        kn_draw_debug_shapes(builder, slot, inherited);
    kn_drawable drawable;
    if (!kn_drawable_init(builder, slot, look, inherited, &drawable)) return;

    for (uint32_t left = builder->view_transform.view.camera3.bits ? look->drawn3 : 0; left; left &= left - 1)
        kn_drawer_of(world, kn_first_drawn(left))->draw3(builder, slot, drawable.color);
    for (uint32_t left = look->drawn2; left; left &= left - 1) {
        kn_component_id id = kn_first_drawn(left);
        kn_drawer_of(world, id)->draw2(builder, &drawable, kn_store_at(&world->components[id], slot));
    }
}

static void append_debug_lines(kn_draw_builder *builder) {
    uint32_t count = builder->debug_lines.count;
    kn_vertex *lines =
        count ? kn_draw_add(builder, KN_BATCH_LINES, kn_asset_null, KN_BLEND_NORMAL, count) : NULL;
    if (lines) memcpy(lines, builder->debug_lines.items, count * sizeof *lines);
}

static void extend_quad_indices(kn_draw_builder *builder) {
    static const uint32_t two_triangles[] = { 0, 1, 2, 0, 2, 3 };
    kn_index_array *indices = &builder->quad_indices;
    for (uint32_t i = 0; i < builder->batches2.count; i++) {
        kn_batch2 *batch = &builder->batches2.items[i];
        if (batch->kind != KN_BATCH_QUADS) continue;
        uint32_t wanted = (uint32_t)batch->vertex_count / 4 * 6;
        batch->index_count = (int32_t)wanted;
        if (wanted > indices->count && !KN_DRAW_ROOM(builder, *indices, wanted - indices->count)) return;
        for (; indices->count < wanted; indices->count++)
            indices->items[indices->count] = indices->count / 6 * 4 + two_triangles[indices->count % 6];
    }
}

// Done last, since the arrays may move until then.
static void set_batch_pointers2(kn_draw_builder *builder) {
    uint32_t vertices = 0, instances = 0;
    for (uint32_t i = 0; i < builder->batches2.count; i++) {
        kn_batch2 *batch = &builder->batches2.items[i];
        if (batch->vertex_count) batch->vertices = builder->vertices.items + vertices;
        if (batch->index_count) batch->indices = builder->quad_indices.items;
        if (batch->instance_count) batch->instances = builder->instances2.items + instances;
        vertices += (uint32_t)batch->vertex_count;
        instances += (uint32_t)batch->instance_count;
    }
}

kn_status kn_world_draw(kn_world *world, const kn_view *view, kn_draw_list *list) {
    if (list) *list = (kn_draw_list){ 0 };
    if (!world || !list)
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the list has nowhere to go; pass its address");
    kn_draw_builder *builder = &world->drawing->list;
    kn_histories_begin_draw(world);
    kn_status status = kn_draw_open(builder, world, __func__, view);
    if (status != KN_OK) return status;

    kn_walk_in_order(builder, draw_entity, NULL);
    if (builder->view_transform.view.debug & KN_DEBUG_CONTACTS) kn_draw_contacts(builder);
    append_debug_lines(builder);
    extend_quad_indices(builder);
    kn_batch_items3(builder);
    status = kn_draw_close(builder, __func__);
    if (status != KN_OK) return status;

    set_batch_pointers2(builder);
    const kn_view_transform *view_transform = &builder->view_transform;
    *list = (kn_draw_list){ .area = view_transform->view.area,
                            .viewport = view_transform->viewport,
                            .pixel_ratio = view_transform->view.pixel_ratio,
                            .camera = view_transform->camera,
                            .view = kn_affine3_to_mat4(view_transform->to_camera),
                            .projection = view_transform->projection,
                            .batches3 = builder->batches3.items,
                            .batch3_count = (int32_t)builder->batches3.count,
                            .batches2 = builder->batches2.items,
                            .batch2_count = (int32_t)builder->batches2.count };
    return KN_OK;
}
