// Points between spaces, and the bounds of a subtree.
#include "transform/pose.h"
#include "world/tree.h"

kn_status kn_invert(kn_world *world, const char *call, const char *role, const kn_affine3 *m,
                    kn_inverse *inverse) {
    kn_basis basis = kn_basis_of(m);
    *inverse = (kn_inverse){ .world_origin = kn_widen(m->origin) };
    if (kn_basis_invert(&basis, &inverse->basis)) return KN_OK;
    return kn_fail(world, KN_ERROR_SINGULAR, call,
                   "the %s is flat; give it and its ancestors a scale other than 0 first", role);
}

kn_vec2 kn_entity_to_world2(kn_world *world, kn_entity entity, kn_vec2 local) {
    return kn_affine2_point(kn_entity_world_matrix2(world, entity), local);
}

kn_vec3 kn_entity_to_world3(kn_world *world, kn_entity entity, kn_vec3 local) {
    return kn_affine3_point(kn_entity_world_matrix3(world, entity), local);
}

static kn_affine3 space_of(kn_world *world, kn_entity entity, bool is_planar) {
    return is_planar ? kn_affine2_to_affine3(kn_entity_world_matrix2(world, entity))
                     : kn_entity_world_matrix3(world, entity);
}

static kn_status map_point(kn_world *world, const char *call, kn_entity from, kn_entity to, bool is_planar,
                           kn_vec3 point, kn_vec3 *mapped) {
    if (!world || !mapped)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the result has nowhere to go; pass its address");
    if (from.bits && !kn_slot_of(world, from)) return kn_fail_stale(world, call, from);
    if (to.bits && !kn_slot_of(world, to)) return kn_fail_stale(world, call, to);

    kn_affine3 source = space_of(world, from, is_planar), target = space_of(world, to, is_planar);
    kn_inverse inverse;
    kn_status status = kn_invert(world, call, "entity", &target, &inverse);
    if (status != KN_OK) return status;
    kn_basis basis = kn_basis_of(&source);
    kn_vec3 result =
        kn_unmap_point(&inverse, kn_dadd(kn_basis_apply(&basis, kn_widen(point)), kn_widen(source.origin)));
    if (!kn_finite3(result)) return kn_fail_not_finite(world, call, "point");
    *mapped = result;
    return KN_OK;
}

static kn_status map_point2(kn_world *world, const char *call, kn_entity from, kn_entity to, kn_vec2 point,
                            kn_vec2 *mapped) {
    kn_vec3 whole = kn_vec3_zero;
    kn_status status = map_point(world, call, from, to, true, kn_with_z(point, 0), mapped ? &whole : NULL);
    if (status == KN_OK && mapped) *mapped = kn_xy(whole);
    return status;
}

kn_status kn_entity_to_local2(kn_world *world, kn_entity entity, kn_vec2 point, kn_vec2 *local) {
    return map_point2(world, __func__, kn_entity_null, entity, point, local);
}

kn_status kn_entity_to_local3(kn_world *world, kn_entity entity, kn_vec3 point, kn_vec3 *local) {
    return map_point(world, __func__, kn_entity_null, entity, false, point, local);
}

kn_status kn_entity_map_point2(kn_world *world, kn_entity from, kn_entity to, kn_vec2 point,
                               kn_vec2 *mapped) {
    return map_point2(world, __func__, from, to, point, mapped);
}

kn_status kn_entity_map_point3(kn_world *world, kn_entity from, kn_entity to, kn_vec3 point,
                               kn_vec3 *mapped) {
    return map_point(world, __func__, from, to, false, point, mapped);
}

kn_bounds3 kn_entity_bounds3(kn_world *world, kn_entity entity) {
    uint32_t root = kn_slot_of(world, entity);
    if (!root) return (kn_bounds3){ kn_vec3_zero, kn_vec3_zero };

    kn_bounds3 boxes = kn_no_bounds3, points = kn_no_bounds3;
    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot)) {
        kn_placement3 placement = kn_placement_of(world, slot);
        kn_bounds3 *bounds = kn_equal3(placement.size, kn_vec3_zero) ? &points : &boxes;
        *bounds = kn_merge_bounds3(kn_map_bounds3(&placement.world, kn_box3_of(&placement)), *bounds);
    }
    return boxes.min.x <= boxes.max.x ? boxes : points;
}

kn_bounds2 kn_entity_bounds2(kn_world *world, kn_entity entity) {
    kn_bounds3 bounds = kn_entity_bounds3(world, entity);
    return (kn_bounds2){ kn_xy(bounds.min), kn_xy(bounds.max) };
}
