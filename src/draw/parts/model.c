// The model component.
#include "collision/collision.h"
#include "draw/assets/mesh.h"
#include "draw/parts/feature.h"

static kn_status make_model(kn_world *world, const char *call, uint32_t slot, const void *given,
                            void *record) {
    (void)slot;
    const kn_model_def *def = given;
    kn_status status = kn_allow_asset(world, call, def->mesh, KN_ASSET_MESH);
    if (status == KN_OK) status = kn_allow_asset(world, call, def->material, KN_ASSET_MATERIAL);
    if (status == KN_OK && !def->mesh.bits && !kn_mesh_box(world).bits) status = kn_world_last_status(world);
    if (status != KN_OK) return status;
    *(kn_model_def *)record = *def;
    kn_asset_use(world, def->mesh);
    kn_asset_use(world, def->material);
    return KN_OK;
}

static void count_model(kn_world *world, const void *record, int change) {
    const kn_model_def *def = record;
    kn_asset_count(world, def->mesh, change);
    kn_asset_count(world, def->material, change);
}

kn_placed_model kn_place_model(kn_world *world, uint32_t slot, float lag) {
    const kn_model_def *def = kn_feature_at(world, slot, KN_FEATURE_MODEL);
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

const kn_feature_type kn_model_type = { .noun = "model",
                                        .prefix = "kn_model",
                                        .record_size = sizeof(kn_model_def),
                                        .make = make_model,
                                        .count_references = count_model };

KN_DEFINE_FEATURE(model, KN_FEATURE_MODEL, kn_model_def)

kn_status kn_model_add_collider(kn_world *world, kn_entity entity, const kn_collider_def *def) {
    kn_status status = kn_require_feature(world, __func__, entity, KN_FEATURE_MODEL);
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
