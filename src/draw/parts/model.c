// The model component.
#include "collision/collision.h"
#include "draw/assets/mesh.h"
#include "draw/list/list.h"

// The box is made now, since drawing it later must not fail.
static kn_status make_model(kn_world *world, const char *call, uint32_t slot, void *record,
                            const void *source) {
    (void)call, (void)slot, (void)source;
    return ((const kn_model_def *)record)->mesh.bits || kn_mesh_box(world).bits ? KN_OK
                                                                                : kn_world_last_status(world);
}

kn_placed_model kn_place_model(kn_world *world, uint32_t slot, float lag) {
    const kn_model_def *def = kn_record_at(world, slot, KN_COMPONENT_MODEL);
    kn_placement3 placement = kn_drawn_placement3(world, slot, lag);
    kn_placed_model placed = { def->mesh.bits ? def->mesh : world->drawing->built_in[KN_BUILT_IN_BOX],
                               def->material, placement.world };
    if (kn_equal3(placement.size, kn_vec3_zero)) return placed;

    kn_bounds3 bounds = kn_mesh_of(world, placed.mesh)->bounds;
    kn_vec3 scale = kn_vec3_one, shift = kn_vec3_zero;
    for (int axis = 0; axis < 3; axis++) {
        float size = *kn_on_axis(&placement.size, axis), low = *kn_on_axis(&bounds.min, axis),
              extent = *kn_on_axis(&bounds.max, axis) - low;
        if (size == 0) continue;
        if (extent > 0) *kn_on_axis(&scale, axis) = size / extent;
        *kn_on_axis(&shift, axis) =
            *kn_on_axis(&placement.middle, axis) - (low + extent / 2) * *kn_on_axis(&scale, axis);
    }
    kn_affine3 into_box = { .x.x = scale.x, .y.y = scale.y, .z.z = scale.z, .origin = shift };
    placed.matrix = kn_compose3(&placement.world, &into_box);
    return placed;
}

static void draw_model(kn_draw_builder *builder, uint32_t slot, kn_color color) {
    kn_placed_model model = kn_place_model(builder->world, slot, builder->view_transform.view.lag);
    kn_collect_model(builder, slot, &model, color);
}

static kn_bounds3 measure_model(kn_world *world, uint32_t slot, kn_affine3 *matrix) {
    kn_placed_model model = kn_place_model(world, slot, 0);
    *matrix = model.matrix;
    return kn_mesh_of(world, model.mesh)->bounds;
}

static const kn_field model_fields[] = {
    KN_MEMBER(kn_model_def, mesh, ASSET, .asset_kind = KN_ASSET_MESH),
    KN_MEMBER(kn_model_def, material, ASSET, .asset_kind = KN_ASSET_MATERIAL),
};

const kn_component_type kn_model_type = {
    .layout = { KN_COMPONENT(model, kn_model_def, model_fields) },
    .noun = "model",
    .record_size = sizeof(kn_model_def),
    .make = make_model,
    KN_DRAWN(.draw3 = draw_model, .measure3 = measure_model),
};

KN_DEFINE_CALLS(model, KN_COMPONENT_MODEL, kn_model_def)

kn_status kn_model_add_collider(kn_world *world, kn_entity entity, const kn_collider_def *def) {
    kn_status status = kn_require_built_in(world, __func__, entity, KN_COMPONENT_MODEL);
    if (status != KN_OK) return status;
    if (!kn_equal3(kn_entity_size3(world, entity), kn_vec3_zero))
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                       "the entity's size stretches its mesh; scale it instead, or use kn_collider_add");
    kn_asset drawn = kn_model_get(world, entity).mesh;
    kn_mesh_def mesh = kn_mesh_get(world, drawn.bits ? drawn : kn_mesh_box(world));
    kn_collider_def collider = def ? *def : (kn_collider_def){ 0 };
    collider.points3 = mesh.positions;
    collider.point_count = mesh.vertex_count;
    if (collider.shape != KN_SHAPE_HULL) {
        collider.shape = KN_SHAPE_MESH;
        collider.triangles = mesh.triangles;
        collider.triangle_count = mesh.triangle_count;
    }
    return kn_add_collider(world, __func__, entity, &collider);
}
