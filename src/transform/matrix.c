// Setting a matrix, and reparenting.
#include "transform/keep_pose.h"
#include "transform/reparent.h"
#include "world/tree.h"

kn_affine2 kn_entity_matrix2(kn_world *world, kn_entity entity) {
    return kn_affine3_to_affine2(kn_entity_matrix3(world, entity));
}

kn_affine3 kn_entity_matrix3(kn_world *world, kn_entity entity) {
    return kn_local_matrix_of(world, kn_slot_of(world, entity));
}

static kn_status fail_singular(kn_world *world, const char *call) {
    return kn_fail(world, KN_ERROR_SINGULAR, call,
                   "the matrix is flat, and not by a zero column; flatten with a scale of 0 instead");
}

static kn_status set_local(kn_world *world, const char *call, kn_entity entity, const kn_basis *basis,
                           kn_vec3 origin) {
    kn_affine3 wanted = kn_basis_to_affine(basis, origin);
    kn_status status = kn_check_setter(world, call, entity, "matrix", kn_finite_affine3(&wanted), false);
    if (status != KN_OK) return status;

    uint32_t slot = kn_slot_in(entity);
    kn_stages stages = kn_stages_of(world, slot);
    kn_basis current_rotation = kn_basis_of(&stages.rotation_matrix);
    kn_basis_parts parts = kn_basis_decompose(basis, &current_rotation);
    if (!parts.is_exact) return fail_singular(world, call);
    stages.flip = kn_vec3_one;
    stages.scale = kn_narrow(parts.scale);
    stages.rotation_matrix = kn_basis_to_affine(&parts.rotation, kn_vec3_zero);
    stages.pivots.skew = kn_shear_from_tangents(parts.x_by_y, 0);
    stages.pivots.depth_skew = kn_shear_from_tangents(parts.x_by_z, parts.y_by_z);
    kn_vec3 position = kn_sub3(origin, kn_stages_matrix(&stages).origin);

    bool has_depth_skew = parts.x_by_z != 0 || parts.y_by_z != 0;
    bool needs_depth =
        has_depth_skew || position.z != 0 || stages.scale.z != 1 || !kn_basis_is_planar(&parts.rotation);
    bool needs_pivots = has_depth_skew || parts.x_by_y != 0 || kn_pose_flags(world, slot) & KN_POSE_PIVOTS;
    status = kn_check_setter(world, call, entity, "position or scale that gives this matrix",
                             kn_finite3(position) && kn_finite3(stages.scale), needs_depth);
    if (status != KN_OK) return status;
    if (needs_pivots && !kn_put_pivots(world, slot, &stages.pivots)) return kn_fail_memory(world, call);

    if (needs_depth) kn_ensure_depth(world, slot);
    kn_set_pose_flags(world, slot, KN_POSE_FLIPS, false);
    kn_put_position3(world, slot, position);
    kn_put_scale(world, slot, stages.scale);
    kn_put_rotation(world, slot, &parts.rotation);
    return KN_OK;
}

static kn_status set_matrix(kn_world *world, const char *call, kn_entity entity, uint32_t space,
                            kn_affine3 m) {
    kn_affine3 above = kn_world_matrix_of(world, space);
    kn_inverse parent;
    kn_status status = kn_invert(world, call, "parent", &above, &parent);
    if (status != KN_OK) return status;
    kn_basis wanted = kn_basis_of(&m), local = kn_basis_mul(&parent.basis, &wanted);
    return set_local(world, call, entity, &local, kn_unmap_point(&parent, kn_widen(m.origin)));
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

// `origin` is that of the local matrix in the new parent's space.
static kn_status change_basis(kn_world *world, const char *call, kn_entity entity, kn_vec3 origin,
                              kn_reparenting *change) {
    uint32_t slot = kn_slot_in(entity);
    kn_affine3 basis = kn_basis_to_affine(&change->basis, origin);
    kn_status status = kn_check_setter(world, call, entity, "matrix", kn_finite_affine3(&basis), false);
    if (status != KN_OK) return status;
    kn_kept_pose kept;
    if (!kn_find_kept_pose(world, slot, &change->basis, &kept)) return fail_singular(world, call);
    const kn_stages *stages = &kept.stages;
    kn_vec3 position = kn_sub3(origin, kn_stages_matrix(stages).origin);

    kn_vec2 depth_skew = stages->pivots.depth_skew.tangents;
    bool has_depth_skew = depth_skew.x != 0 || depth_skew.y != 0;
    bool needs_depth =
        has_depth_skew || position.z != 0 || stages->scale.z != 1 || kept.euler.x != 0 || kept.euler.y != 0;
    bool needs_pivots =
        has_depth_skew || stages->pivots.skew.tangents.x != 0 || kn_pose_flags(world, slot) & KN_POSE_PIVOTS;
    status = kn_check_setter(world, call, entity, "position or scale that keeps the pose",
                             kn_finite3(position) && kn_finite3(stages->scale), needs_depth);
    if (status != KN_OK) return status;
    if (needs_pivots && !kn_put_pivots(world, slot, &stages->pivots)) return kn_fail_memory(world, call);

    if (needs_depth) kn_ensure_depth(world, slot);
    kn_adjust_position(world, slot, position);
    kn_put_scale(world, slot, stages->scale);
    if (kept.is_quaternion) {
        kn_put_quat(world, slot, kept.quaternion);
    } else {
        kn_put_euler(world, slot, kept.euler);
    }
    change->stretch = kept.stretch;
    return KN_OK;
}

static kn_status keep_pose_under(kn_world *world, const char *call, kn_entity entity, uint32_t new_parent,
                                 kn_reparenting *change) {
    *change = (kn_reparenting){ kn_basis_identity, kn_vec3_one };
    uint32_t slot = kn_slot_in(entity), old_parent = kn_parent_of(world, slot);
    if (new_parent == old_parent) return KN_OK;
    kn_affine3 from = kn_world_matrix_of(world, old_parent), to = kn_world_matrix_of(world, new_parent);
    kn_inverse inverse;
    kn_status status = kn_invert(world, call, "new parent", &to, &inverse);
    if (status != KN_OK) return status;

    if (!kn_equal3(from.x, to.x) || !kn_equal3(from.y, to.y) || !kn_equal3(from.z, to.z)) {
        kn_basis old_space = kn_basis_of(&from);
        change->basis = kn_basis_mul(&inverse.basis, &old_space);
        kn_vec3 origin = kn_unmap_point(&inverse, kn_widen(kn_world_matrix_of(world, slot).origin));
        return change_basis(world, call, entity, origin, change);
    }
    kn_vec3 position = kn_add3(kn_position_of(world, slot), kn_unmap_point(&inverse, kn_widen(from.origin)));
    status = kn_check_setter(world, call, entity, "position that keeps the pose", kn_finite3(position),
                             position.z != 0);
    if (status == KN_OK) kn_adjust_position(world, slot, position);
    return status;
}

static void set_parent(kn_world *world, kn_entity entity, kn_entity parent) {
    // Set first, because components that are notified of the move may read the new world matrix.
    world->transforms->translations.items[kn_slot_in(entity)].parent = kn_slot_in(parent);
    kn_mark_changed(&world->transforms->dirty, kn_slot_in(entity), 0);
    kn_tree_move(world, kn_slot_in(entity), kn_slot_in(parent));
}

kn_status kn_entity_set_parent(kn_world *world, kn_entity entity, kn_entity parent) {
    kn_status status = kn_tree_check_move(world, __func__, entity, parent);
    if (status == KN_OK) set_parent(world, entity, parent);
    return status;
}

kn_status kn_reparent_keeping_pose(kn_world *world, const char *call, kn_entity entity, kn_entity parent,
                                   kn_reparenting *change) {
    kn_status status = keep_pose_under(world, call, entity, kn_slot_in(parent), change);
    if (status == KN_OK) set_parent(world, entity, parent);
    return status;
}
