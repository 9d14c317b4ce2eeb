// Overlap queries.
#include "collision/id_heap.h"
#include "collision/query/query.h"

static void list_if_overlapping(kn_query *query, uint32_t slot, const kn_shape_pair *pair) {
    if (kn_shape_pair_overlaps(pair)) kn_id_heap_push(query->context, kn_entity_at(query->world, slot));
}

static int32_t find_overlaps(kn_world *world, kn_query_input input, const kn_query_filter *filter,
                             kn_entity *found, int32_t capacity) {
    kn_id_heap lowest = kn_id_heap_begin(found, capacity);
    kn_run_query(world, &(kn_query){ .visit = list_if_overlapping, .context = &lowest }, &input, filter);
    return kn_id_heap_finish(&lowest);
}

int32_t kn_query_point2(kn_world *world, kn_vec2 point, const kn_query_filter *filter, kn_entity *found,
                        int32_t capacity) {
    return find_overlaps(world, kn_point_input(__func__, false, kn_with_z(point, 0)), filter, found,
                         capacity);
}

int32_t kn_query_point3(kn_world *world, kn_vec3 point, const kn_query_filter *filter, kn_entity *found,
                        int32_t capacity) {
    return find_overlaps(world, kn_point_input(__func__, true, point), filter, found, capacity);
}

static int32_t find_in_box(kn_world *world, const char *call, bool is_3d, kn_bounds3 box,
                           const kn_query_filter *filter, kn_entity *found, int32_t capacity) {
    // A selection box that has just been started has no area, but should find what is under it.
    kn_dbox exact = kn_dbox_of(box);
    kn_vec3 size = kn_narrow(kn_dscale(kn_dabs(exact.half), 2));
    float least =
        kn_max((float)kn_dbox_tolerance((kn_dbox){ exact.center, kn_dabs(exact.half) }) / 16, 1e-15f);
    kn_shape shape = { .kind = is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                       .size = { kn_max(least, size.x), kn_max(least, size.y), kn_max(least, size.z) } };
    kn_affine3 pose = kn_affine3_identity;
    pose.origin = kn_narrow(exact.center);
    return find_overlaps(world, kn_shape_input(call, is_3d, &shape, pose), filter, found, capacity);
}

int32_t kn_query_bounds2(kn_world *world, kn_bounds2 bounds, const kn_query_filter *filter, kn_entity *found,
                         int32_t capacity) {
    return find_in_box(world, __func__, false,
                       (kn_bounds3){ kn_with_z(bounds.min, 0), kn_with_z(bounds.max, 0) }, filter, found,
                       capacity);
}

int32_t kn_query_bounds3(kn_world *world, kn_bounds3 bounds, const kn_query_filter *filter, kn_entity *found,
                         int32_t capacity) {
    return find_in_box(world, __func__, true, bounds, filter, found, capacity);
}

int32_t kn_query_shape2(kn_world *world, const kn_shape *shape, kn_affine2 pose,
                        const kn_query_filter *filter, kn_entity *found, int32_t capacity) {
    return find_overlaps(world, kn_shape_input(__func__, false, shape, kn_affine2_to_affine3(pose)), filter,
                         found, capacity);
}

int32_t kn_query_shape3(kn_world *world, const kn_shape *shape, kn_affine3 pose,
                        const kn_query_filter *filter, kn_entity *found, int32_t capacity) {
    return find_overlaps(world, kn_shape_input(__func__, true, shape, pose), filter, found, capacity);
}

typedef struct entity_query {
    kn_world *world;
    uint32_t slot;
    kn_id_heap lowest;
} entity_query;

static void list_if_partner(uint32_t slot, void *context) {
    entity_query *query = context;
    if (slot == query->slot || !kn_passes_filters(query->world, query->slot, slot)) return;
    if (kn_colliders_overlap(query->world, query->slot, slot))
        kn_id_heap_push(&query->lowest, kn_entity_at(query->world, slot));
}

int32_t kn_query_entity(kn_world *world, kn_entity entity, kn_entity *found, int32_t capacity) {
    entity_query query = { world, kn_slot_in(entity), kn_id_heap_begin(found, capacity) };
    kn_world_shape world_shape;
    if (!world || !kn_still_collides(world, entity) || kn_require_world(world, __func__) != KN_OK ||
        !kn_world_shape_of(world, query.slot, &world_shape))
        return 0;
    if (!kn_prepare_query(world, kn_space_of(world, query.slot), &world_shape.collider->filter.masks)) {
        kn_fail_memory(world, __func__);
        return 0;
    }
    const double limit = 0;
    kn_leaf_search search = { { world_shape.bounds, kn_dzero, &limit }, false, list_if_partner, &query };
    kn_broad_probe(&world->collision->broad, kn_space_of(world, query.slot),
                   &world_shape.collider->filter.masks, &search);
    return kn_id_heap_finish(&query.lowest);
}
