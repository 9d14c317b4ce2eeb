#include "collision/query/query.h"

static kn_group_filter masks_of(const kn_query_filter *filter) {
    return (kn_group_filter){ filter->groups, filter->ignores, filter->only };
}

static void visit_candidate(uint32_t slot, void *context) {
    kn_query *query = context;
    const kn_collider *collider = kn_collider_at(query->world, slot);
    if (!kn_query_meets(masks_of(&query->filter), collider->filter.masks) ||
        (query->filter.solid_only && !collider->may_block))
        return;
    if (kn_are_related_by_owner(kn_entity_null, query->filter.owner, kn_entity_at(query->world, slot),
                                collider->filter.owner))
        return;
    kn_world_shape world_shape;
    if (kn_world_shape_of(query->world, slot, &world_shape))
        query->visit(query, slot,
                     &(kn_shape_pair){ &query->world_shape, &world_shape, query->filter.solid_only });
}

static kn_status check_query(const kn_query *query, const kn_query_input *input) {
    kn_world *world = query->world;
    kn_status status = kn_require_world(world, input->call);
    if (status != KN_OK) return status;
    if (!kn_finite_affine3(&input->pose) || !kn_is_in_range(kn_widen(input->pose.origin)) ||
        !kn_is_in_range(query->motion) || !(query->limit >= 0)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, input->call,
                       "a number is NaN, or beyond 1e15, or is a negative distance");
    }
    kn_entity layer = query->filter.layer;
    if (layer.bits && !kn_slot_of(world, layer)) return kn_fail_stale(world, input->call, layer);
    if (layer.bits && !kn_entity_is_collision_layer(world, layer)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, input->call,
                       "the filter's layer is not a collision layer; pass one, or null for the world's");
    }
    if (input->is_shape && (!input->shape || kn_kind_is_3d(input->shape->kind) != input->is_3d)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, input->call, "pass a %s shape", input->is_3d ? "3D" : "2D");
    }
    return KN_OK;
}

static kn_status place_input(kn_query *query, const kn_query_input *input) {
    if (!input->is_shape) {
        query->world_shape = kn_point_shape(input->pose.origin, input->is_3d);
        return KN_OK;
    }
    kn_collider_def def = kn_def_of_shape(input->shape);
    kn_status status = kn_collider_make(query->world, &query->world->collision->geometries, input->call, &def,
                                        NULL, &query->collider);
    kn_placement3 placement = { .world = input->pose };
    kn_vec3 origin = kn_abs3(input->pose.origin);
    kn_farthest farthest = { kn_max(origin.x, origin.y), kn_max(kn_max(origin.x, origin.y), origin.z) };
    if (status != KN_OK || kn_world_shape_init(&query->world_shape, &query->collider, &placement, farthest))
        return status;
    if (!kn_is_in_range(kn_dbox_reach(query->world_shape.bounds)))
        return kn_fail(query->world, KN_ERROR_ARGUMENT, input->call, "the shape or box reaches beyond 1e15");
    return kn_fail(query->world, KN_ERROR_SINGULAR, input->call,
                   "the shape is flat; give it a size or radius, and a pose that starts from the identity");
}

bool kn_run_query(kn_world *world, kn_query *query, const kn_query_input *input,
                  const kn_query_filter *filter) {
    query->world = world;
    if (filter) query->filter = *filter;
    if (check_query(query, input) != KN_OK) return false;

    kn_space space = { kn_slot_in(query->filter.layer), input->is_3d };
    kn_group_filter masks = masks_of(&query->filter);
    kn_status status = place_input(query, input);
    if (status == KN_OK && !kn_prepare_query(world, space, &masks))
        status = kn_fail_memory(world, input->call);
    if (status == KN_OK) {
        kn_leaf_search search = { { query->world_shape.bounds, query->motion, &query->limit },
                                  query->is_radial,
                                  visit_candidate,
                                  query };
        kn_broad_probe(&world->collision->broad, space, &masks, &search);
    }
    kn_collider_count(world, &world->collision->geometries, &query->collider, -1);
    return status == KN_OK;
}
