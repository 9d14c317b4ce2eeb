// Custom items: places in the list for what the user draws.
#include "draw/parts/feature.h"

static kn_status make_custom(kn_world *world, const char *call, uint32_t slot, const void *def,
                             void *record) {
    (void)world, (void)call, (void)slot;
    *(kn_custom_def *)record = *(const kn_custom_def *)def;
    return KN_OK;
}

bool kn_custom_is_3d(const kn_world *world, uint32_t slot) {
    const kn_custom_def *def = kn_feature_at(world, slot, KN_FEATURE_CUSTOM);
    return def && def->is_3d;
}

static void draw_custom(kn_draw_builder *builder, const kn_pen *pen, const void *record) {
    (void)record;
    bool has_size = pen->placement.size.x > 0 || pen->placement.size.y > 0;
    kn_affine3 matrix = kn_affine2_to_affine3(kn_matrix_to_screen(pen->mapping, &pen->placement.world));
    if (!kn_finite_affine3(&matrix) ||
        (has_size && !kn_draw_may_show(builder, pen, kn_box_of(&pen->placement))))
        return;
    kn_batch2 *batch = KN_DRAW_ROOM(builder, builder->instances2, 1)
                           ? kn_draw_batch(builder, KN_BATCH_CUSTOM, kn_asset_null, KN_BLEND_NORMAL)
                           : NULL;
    if (!batch) return;
    batch->instance_count++;
    KN_PUSH(builder->instances2,
            ((kn_instance){ matrix, pen->color, kn_entity_at(builder->world, pen->slot) }));
}

const kn_feature_type kn_custom_type = { .noun = "custom item",
                                         .prefix = "kn_custom",
                                         .record_size = sizeof(kn_custom_def),
                                         .make = make_custom,
                                         .draw = draw_custom };

KN_DEFINE_FEATURE(custom, KN_FEATURE_CUSTOM, kn_custom_def)
