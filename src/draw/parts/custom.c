// Custom items: places in the list for what the user draws.
#include "draw/list/list.h"

static bool is_3d(const void *record) {
    return ((const kn_custom_def *)record)->is_3d;
}

static void draw_custom(kn_draw_builder *builder, const kn_drawable *drawable, const void *record) {
    (void)record;
    bool has_size = drawable->placement.size.x > 0 || drawable->placement.size.y > 0;
    kn_affine3 matrix =
        kn_affine2_to_affine3(kn_matrix_to_screen(drawable->mapping, &drawable->placement.world));
    if (!kn_finite_affine3(&matrix) ||
        (has_size && !kn_draw_may_show(builder, drawable, kn_box_of(&drawable->placement))))
        return;
    kn_batch2 *batch = KN_DRAW_ROOM(builder, builder->instances2, 1)
                           ? kn_draw_batch(builder, KN_BATCH_CUSTOM, kn_asset_null, KN_BLEND_NORMAL)
                           : NULL;
    if (!batch) return;
    batch->instance_count++;
    KN_PUSH(builder->instances2,
            ((kn_instance){ matrix, drawable->color, kn_entity_at(builder->world, drawable->slot) }));
}

static void collect_custom(kn_draw_builder *builder, uint32_t slot, kn_color color) {
    kn_placement3 placement = kn_drawn_placement3(builder->world, slot, builder->view_transform.view.lag);
    kn_bounds3 box = kn_box3_of(&placement);
    if (!kn_equal3(placement.size, kn_vec3_zero) &&
        !kn_view_may_see(&builder->view_transform, &placement.world, box))
        return;
    kn_add_item3(builder, (kn_batch3){ .kind = KN_BATCH_CUSTOM, .is_blended = true },
                 (kn_instance){ placement.world, color, kn_entity_at(builder->world, slot) }, box);
}

static kn_bounds3 measure_custom(kn_world *world, uint32_t slot, kn_affine3 *matrix) {
    kn_placement3 placement = kn_placement_of(world, slot);
    *matrix = placement.world;
    return kn_box3_of(&placement);
}

static const kn_field custom_fields[] = { KN_MEMBER(kn_custom_def, is_3d, BOOL) };

const kn_component_type kn_custom_type = {
    .layout = { KN_COMPONENT(custom, kn_custom_def, custom_fields) },
    .noun = "custom item",
    .record_size = sizeof(kn_custom_def),
    KN_DRAWN(.is_3d = is_3d, .draw2 = draw_custom, .draw3 = collect_custom, .measure3 = measure_custom),
};

KN_DEFINE_CALLS(custom, KN_COMPONENT_CUSTOM, kn_custom_def)
