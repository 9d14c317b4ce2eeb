// The 3D half of the draw list. Opaque items are sorted by material and mesh, and blended ones back to front.
#include "base/sort.h"
#include "draw/assets/material.h"
#include "draw/assets/mesh.h"
#include "draw/list/list.h"
#include "draw/parts/drawer.h"

void kn_add_item3(kn_draw_builder *builder, kn_batch3 batch, kn_instance instance, kn_bounds3 box) {
    kn_vec3 center = kn_map_point3(&instance.matrix, kn_scale3(kn_add3(box.min, box.max), 0.5f));
    float depth = -kn_map_point3(&builder->view_transform.to_camera, center).z;
    batch.reverse_winding = kn_affine3_determinant(instance.matrix) < 0;
    if (isfinite(depth) && kn_finite_affine3(&instance.matrix) && KN_DRAW_ROOM(builder, builder->items3, 1))
        KN_PUSH(builder->items3, ((kn_item3){ batch, instance, depth }));
}

void kn_collect_model(kn_draw_builder *builder, uint32_t slot, const kn_placed_model *model, kn_color color) {
    kn_world *world = builder->world;
    const kn_mesh *mesh = kn_mesh_of(world, model->mesh);
    if (!kn_view_may_see(&builder->view_transform, &model->matrix, mesh->bounds)) return;
    for (int32_t i = 0; i < mesh->def.part_count; i++) {
        kn_mesh_part part = mesh->def.parts[i];
        kn_asset material = model->material.bits ? model->material : part.material;
        const kn_material_def *def = &kn_material_of(world, material)->def;
        kn_batch3 batch = { .kind = KN_BATCH_MESH,
                            .mesh = model->mesh,
                            .first_triangle = part.first_triangle,
                            .triangle_count = part.triangle_count,
                            .material = material,
                            .image = kn_drawn_material_image(world, def->image),
                            .is_blended = def->alpha_mode == KN_ALPHA_BLEND || color.a < 255 };
        kn_add_item3(builder, batch, (kn_instance){ model->matrix, color, kn_entity_at(world, slot) },
                     mesh->bounds);
    }
}

// Stable sorts by these three keys, in turn, equal one sort by a key that would be too long.
static uint64_t minor_key(const kn_item3 *item) {
    const kn_batch3 *batch = &item->batch;
    return batch->is_blended ? 0 : (uint64_t)batch->first_triangle << 1 | batch->reverse_winding;
}

static uint64_t middle_key(const kn_item3 *item) {
    return item->batch.is_blended ? 0 : kn_asset_slot_in(item->batch.mesh);
}

static uint64_t major_key(const kn_item3 *item) {
    return item->batch.is_blended ? (uint64_t)1 << 32 | kn_sort_key_of_signed(-item->depth)
                                  : kn_asset_slot_in(item->batch.material);
}

static bool can_join(const kn_batch3 *a, const kn_batch3 *b) {
    return a->mesh.bits == b->mesh.bits && a->first_triangle == b->first_triangle &&
           a->triangle_count == b->triangle_count && a->material.bits == b->material.bits &&
           a->reverse_winding == b->reverse_winding && a->is_blended == b->is_blended;
}

void kn_batch_items3(kn_draw_builder *builder) {
    static uint64_t (*const key_functions[])(const kn_item3 *) = { minor_key, middle_key, major_key };
    const kn_item3 *items = builder->items3.items;
    uint32_t count = builder->items3.count;
    builder->siblings.count = 0; // The walk is over, so its array can hold the order.
    uint64_t *keys = count && count <= KN_MAX_DRAWN ? kn_draw_sort_keys(builder, count) : NULL;
    if (!keys || !KN_DRAW_ROOM(builder, builder->siblings, count) ||
        !KN_DRAW_ROOM(builder, builder->instances3, count))
        return;
    uint32_t *order = builder->siblings.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    for (size_t pass = 0; pass < KN_COUNT_OF(key_functions); pass++) {
        for (uint32_t i = 0; i < count; i++)
            keys[i] = key_functions[pass](&items[order[i]]);
        kn_sort_indices(order, keys, count);
    }

    for (uint32_t i = 0; i < count; i++) {
        const kn_item3 *item = &items[order[i]];
        if (!i || !can_join(&items[order[i - 1]].batch, &item->batch)) {
            if (!KN_DRAW_ROOM(builder, builder->batches3, 1)) return;
            KN_PUSH(builder->batches3, item->batch);
            builder->batches3.items[builder->batches3.count - 1].instances = builder->instances3.items + i;
        }
        builder->batches3.items[builder->batches3.count - 1].instance_count++;
        KN_PUSH(builder->instances3, item->instance);
    }
}
