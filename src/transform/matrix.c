// Setting a matrix, and reparenting.
#include "transform/stages.h"
#include "world/tree.h"

kn_affine2 kn_entity_matrix2(kn_world *world, kn_entity entity) {
    return kn_affine3_to_affine2(kn_entity_matrix3(world, entity));
}

kn_affine3 kn_entity_matrix3(kn_world *world, kn_entity entity) {
    return kn_local_matrix_of(world, kn_slot_of(world, entity));
}

static kn_shear shear_from_tangents(double x, double y) {
    return (kn_shear){ { (float)kn_atan2_precise(x, 1), (float)kn_atan2_precise(y, 1) },
                       { (float)x, (float)y } };
}

static kn_status set_local(kn_world *world, const char *call, kn_entity entity, const kn_basis *basis,
                           kn_vec3 origin) {
    kn_affine3 wanted = kn_basis_to_affine(basis, origin);
    kn_status status = kn_admit(world, call, entity, "matrix", kn_finite_affine3(&wanted), false);
    if (status != KN_OK) return status;

    uint32_t slot = kn_slot_in(entity);
    kn_stages stages = kn_stages_of(world, slot);
    kn_basis current_rotation = kn_basis_of(&stages.turn);
    kn_basis_parts parts = kn_basis_decompose(basis, &current_rotation);
    if (!parts.is_exact) {
        return kn_fail(world, KN_ERROR_SINGULAR, call,
                       "the matrix is flat, and not by a zero column; flatten with a scale of 0 instead");
    }
    stages.flip = kn_vec3_one;
    stages.scale = kn_narrow(parts.scale);
    stages.turn = kn_basis_to_affine(&parts.rotation, kn_vec3_zero);
    stages.pivots.skew = shear_from_tangents(parts.x_by_y, 0);
    stages.pivots.depth_skew = shear_from_tangents(parts.x_by_z, parts.y_by_z);
    kn_vec3 position = kn_sub3(origin, kn_stages_matrix(&stages).origin);

    bool has_depth_skew = parts.x_by_z != 0 || parts.y_by_z != 0;
    bool needs_depth =
        has_depth_skew || position.z != 0 || stages.scale.z != 1 || !kn_basis_is_planar(&parts.rotation);
    bool needs_pivots = has_depth_skew || parts.x_by_y != 0 || kn_pose_flags(world, slot) & KN_POSE_PIVOTS;
    status = kn_admit(world, call, entity, "position or scale that gives this matrix",
                      kn_finite3(position) && kn_finite3(stages.scale), needs_depth);
    if (status != KN_OK) return status;
    if (needs_pivots && !kn_put_pivots(world, slot, &stages.pivots)) return kn_fail_memory(world, call);

    if (needs_depth) kn_deepen(world, slot);
    kn_set_pose_flags(world, slot, KN_POSE_FLIPS, false);
    kn_put_position3(world, slot, position);
    kn_put_scale(world, slot, stages.scale);
    kn_put_turn(world, slot, &parts.rotation);
    return KN_OK;
}

// Gives the entity the local values that would make its world matrix `m` under `parent`.
static kn_status set_world(kn_world *world, const char *call, kn_entity entity, const kn_inverse *parent,
                           const kn_affine3 *m) {
    kn_basis wanted = kn_basis_of(m), local = kn_basis_mul(&parent->basis, &wanted);
    return set_local(world, call, entity, &local, kn_unmap_point(parent, kn_widen(m->origin)));
}

static kn_status set_matrix(kn_world *world, const char *call, kn_entity entity, uint32_t space,
                            kn_affine3 m) {
    kn_affine3 above = kn_world_matrix_of(world, space);
    kn_inverse parent;
    kn_status status = kn_invert(world, call, "parent", &above, &parent);
    return status == KN_OK ? set_world(world, call, entity, &parent, &m) : status;
}

static kn_affine3 with_depth_of(kn_affine2 m, kn_affine3 current) {
    kn_affine3 whole = kn_affine2_to_affine3(m);
    whole.z.z = kn_vec3_length(current.z);
    whole.origin.z = current.origin.z;
    return whole;
}

kn_status kn_entity_set_matrix2(kn_world *world, kn_entity entity, kn_affine2 matrix) {
    return set_matrix(world, __func__, entity, 0, with_depth_of(matrix, kn_entity_matrix3(world, entity)));
}

kn_status kn_entity_set_matrix3(kn_world *world, kn_entity entity, kn_affine3 matrix) {
    return set_matrix(world, __func__, entity, 0, matrix);
}

kn_status kn_entity_set_world_matrix2(kn_world *world, kn_entity entity, kn_affine2 matrix) {
    kn_affine3 whole = with_depth_of(matrix, kn_entity_world_matrix3(world, entity));
    return set_matrix(world, __func__, entity, kn_parent_of(world, kn_slot_of(world, entity)), whole);
}

kn_status kn_entity_set_world_matrix3(kn_world *world, kn_entity entity, kn_affine3 matrix) {
    return set_matrix(world, __func__, entity, kn_parent_of(world, kn_slot_of(world, entity)), matrix);
}

static kn_status keep_pose_under(kn_world *world, const char *call, kn_entity entity, uint32_t new_parent) {
    uint32_t slot = kn_slot_in(entity), old_parent = kn_parent_of(world, slot);
    if (new_parent == old_parent) return KN_OK;
    kn_affine3 from = kn_world_matrix_of(world, old_parent), to = kn_world_matrix_of(world, new_parent);
    kn_inverse inverse;
    kn_status status = kn_invert(world, call, "new parent", &to, &inverse);
    if (status != KN_OK) return status;

    if (!kn_equal3(from.x, to.x) || !kn_equal3(from.y, to.y) || !kn_equal3(from.z, to.z)) {
        kn_affine3 pose = kn_world_matrix_of(world, slot);
        return set_world(world, call, entity, &inverse, &pose);
    }
    kn_vec3 position = kn_add3(kn_position_of(world, slot), kn_unmap_point(&inverse, kn_widen(from.origin)));
    status =
        kn_admit(world, call, entity, "position that keeps the pose", kn_finite3(position), position.z != 0);
    if (status == KN_OK) kn_adjust_position(world, slot, position);
    return status;
}

static kn_status set_parent(kn_world *world, const char *call, kn_entity entity, kn_entity parent,
                            bool keeps_pose) {
    kn_status status = kn_tree_check_move(world, call, entity, parent);
    if (status == KN_OK && keeps_pose) status = keep_pose_under(world, call, entity, kn_slot_in(parent));
    if (status != KN_OK) return status;
    // First, because components that hear of the move may read the new world matrix.
    world->transforms->spots.items[kn_slot_in(entity)].parent = kn_slot_in(parent);
    kn_mark_changed(&world->transforms->marks, kn_slot_in(entity), 0);
    kn_tree_move(world, kn_slot_in(entity), kn_slot_in(parent));
    return KN_OK;
}

kn_status kn_entity_set_parent(kn_world *world, kn_entity entity, kn_entity parent) {
    return set_parent(world, __func__, entity, parent, false);
}

kn_status kn_entity_set_parent_keep_pose(kn_world *world, kn_entity entity, kn_entity parent) {
    return set_parent(world, __func__, entity, parent, true);
}
