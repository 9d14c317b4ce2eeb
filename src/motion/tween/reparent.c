// Reparenting that keeps the pose, and the course of the entity's tweens. Each space is fitted to the local
// values just after the change, so that no tween jumps, whatever the pivots and the shear have done to them.
#include "transform/reparent.h"

#include "math/inline.h"
#include "motion/tween/space.h"
#include "world/tree.h"

static bool needs_space(const kn_run *run) {
    for (int32_t i = 0; i < run->script->def.move_count; i++) {
        if (kn_depends_on_parent(run->script->cues[i].channel)) return true;
    }
    return false;
}

bool kn_tweens_reserve_reparenting(kn_world *world, uint32_t slot) {
    kn_tweens *tweens = kn_store_find(&world->components[KN_COMPONENT_TWEENS], slot);
    if (!tweens) return true;
    if (!kn_own_tweens(world, tweens)) return false;
    for (uint32_t i = 0; i < tweens->count; i++) {
        if (needs_space(&tweens->runs[i]) && !kn_reserve_space(world, &tweens->runs[i])) return false;
    }
    return true;
}

typedef struct local_values {
    kn_tween_value position, euler, rotation, skew;
} local_values;

static local_values read_local_values(kn_world *world, kn_entity entity) {
    return (local_values){ kn_value_of_vec3(kn_entity_position3(world, entity)),
                           kn_value_of_vec3(kn_entity_euler(world, entity)),
                           kn_value_of_quat(kn_entity_rotation(world, entity)),
                           kn_value_of_vec3(kn_with_z(kn_entity_skew(world, entity), 0)) };
}

// What `space` leaves to be added, to take the tween's value from before to the local value after.
static kn_vec3 shortfall(const kn_tween_space *old, const kn_tween_space *space, kn_tween_channel channel,
                         kn_tween_value before, kn_tween_value after) {
    kn_tween_value got = kn_space_to_local(space, channel, kn_space_from_local(old, channel, before), &after);
    for (int axis = 0; axis < 3; axis++)
        after.at[axis] -= got.at[axis];
    return kn_value_to_vec3(&after);
}

static kn_quat missing_turn(const kn_tween_space *old, const kn_tween_space *space, kn_tween_value before,
                            kn_tween_value after) {
    kn_tween_value value = kn_space_from_local(old, KN_CHANNEL_ROTATION, before);
    kn_tween_value got = kn_space_to_local(space, KN_CHANNEL_ROTATION, value, &after);
    kn_quat turn = kn_quat_mul(kn_value_to_quat(&after), kn_quat_inverse(kn_value_to_quat(&got)));
    bool is_rounding = kn_vec3_length((kn_vec3){ turn.x, turn.y, turn.z }) < 4 * FLT_EPSILON;
    return is_rounding ? kn_quat_identity : turn;
}

// A flat parent leaves no course to keep, so the tween goes on along the axes that it had.
static kn_affine3 changed_axes(const kn_tween_space *old, const kn_basis *change) {
    kn_basis basis = kn_basis_of(&old->matrix), product = kn_basis_mul(change, &basis);
    kn_affine3 axes = kn_basis_to_affine(&product, kn_vec3_zero);
    product = kn_basis_of(&axes);
    return kn_finite_affine3(&axes) && !kn_basis_is_singular(&product)
               ? axes
               : kn_basis_to_affine(&basis, kn_vec3_zero);
}

static kn_tween_space changed_space(const kn_tween_space *old, const kn_reparenting *change,
                                    const local_values *before, const local_values *after) {
    kn_tween_value euler = kn_space_from_local(old, KN_CHANNEL_EULER, before->euler);
    kn_tween_value scale = kn_space_to_local(old, KN_CHANNEL_SCALE, kn_value_of_vec3(change->stretch), NULL);
    kn_tween_space space = { .matrix = changed_axes(old, &change->basis),
                             .turn = kn_quat_identity,
                             .scale = kn_value_to_vec3(&scale),
                             .euler = kn_value_to_vec3(&euler),
                             .is_used = true };
    space.matrix.origin = shortfall(old, &space, KN_CHANNEL_POSITION, before->position, after->position);
    space.turn = missing_turn(old, &space, before->rotation, after->rotation);
    space.skew = kn_xy(shortfall(old, &space, KN_CHANNEL_SKEW, before->skew, after->skew));
    return space;
}

// Nothing changes between parents that are in the same place.
static bool changes_nothing(const kn_reparenting *change, const local_values *before,
                            const local_values *after) {
    for (int axis = 0; axis < 3; axis++) {
        if (!kn_dis_zero(kn_dsub(change->basis.column[axis], kn_daxes[axis])) ||
            before->position.at[axis] != after->position.at[axis])
            return false;
    }
    return true;
}

kn_status kn_entity_set_parent_keep_pose(kn_world *world, kn_entity entity, kn_entity parent) {
    kn_status status = kn_tree_check_move(world, __func__, entity, parent);
    if (status != KN_OK) return status;
    if (!kn_tweens_reserve_reparenting(world, kn_slot_in(entity))) return kn_fail_memory(world, __func__);
    const kn_tweens *tweens = kn_store_find(&world->components[KN_COMPONENT_TWEENS], kn_slot_in(entity));
    kn_reparenting change;
    if (!tweens) return kn_reparent_keeping_pose(world, __func__, entity, parent, &change);

    local_values before = read_local_values(world, entity);
    status = kn_reparent_keeping_pose(world, __func__, entity, parent, &change);
    local_values after = read_local_values(world, entity);
    if (status != KN_OK || changes_nothing(&change, &before, &after)) return status;
    for (uint32_t i = 0; i < tweens->count; i++) {
        kn_tween_space *space = tweens->runs[i].space;
        if (space) *space = changed_space(space, &change, &before, &after);
    }
    return KN_OK;
}
