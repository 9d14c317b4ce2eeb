// Replacing a level while some of its entities survive.
#include "motion/motion.h"
#include "transform/transforms.h"
#include "world/tree.h"

enum {
    LONGEST_MATCHED_PATH = 64
};

// The entity that has the path below `fresh` that this entity's parent has below `old`; or else `fresh`.
static kn_entity new_parent_of(kn_world *world, kn_entity entity, kn_entity old, kn_entity fresh) {
    kn_entity path[LONGEST_MATCHED_PATH], found = fresh;
    int depth = 0;
    for (kn_entity above = kn_entity_parent(world, entity); above.bits != old.bits;
         above = kn_entity_parent(world, above)) {
        if (depth == LONGEST_MATCHED_PATH) return fresh;
        path[depth++] = above;
    }
    while (depth && found.bits)
        found = kn_entity_find_child(world, found, kn_entity_name(world, path[--depth]));
    return found.bits ? found : fresh;
}

// A survivor below another survivor moves with that one.
static bool must_move(kn_world *world, const kn_entity *kept, int32_t count, int32_t index, kn_entity old) {
    uint32_t slot = kn_entity_is_alive(world, kept[index]) ? kn_slot_in(kept[index]) : 0;
    if (!slot || kept[index].bits == old.bits || !kn_tree_is_within(world, slot, kn_slot_in(old)))
        return false;
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = kn_slot_of(world, kept[i]);
        if (other && other != slot && kept[i].bits != old.bits && kn_tree_is_within(world, slot, other) &&
            kn_tree_is_within(world, other, kn_slot_in(old)))
            return false;
    }
    return true;
}

kn_status kn_entity_replace(kn_world *world, kn_entity old, kn_entity fresh, const kn_entity *kept,
                            int32_t kept_count) {
    kn_status status = kn_require_alive(world, __func__, old);
    if (status == KN_OK) status = kn_require_alive(world, __func__, fresh);
    if (status != KN_OK) return status;
    if (kept_count < 0 || (kept_count && !kept))
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "pass an array and a count that is not negative");
    if (kept_count > KN_MAX_ENTITIES) return kn_fail_entity_count(world, __func__, kept_count);
    if (kn_tree_is_within(world, kn_slot_in(old), kn_slot_in(fresh)) ||
        kn_tree_is_within(world, kn_slot_in(fresh), kn_slot_in(old)))
        return kn_fail(world, KN_ERROR_CYCLE, __func__,
                       "one level is within the other; make the new one a root first");
    // Keeping a pose may give an entity a skew, and with this room that cannot fail.
    if (!kn_reserve_poses(world, (uint32_t)kept_count)) return kn_fail_memory(world, __func__);
    for (int32_t i = 0; i < kept_count; i++) {
        if (!kn_tweens_reserve_reparenting(world, kn_slot_of(world, kept[i])))
            return kn_fail_memory(world, __func__);
    }

    kn_entity_set_parent(world, fresh, kn_entity_parent(world, old));
    kn_entity_place_before(world, fresh, old);
    world->errors.mute_count++;
    for (int32_t i = 0; i < kept_count; i++) {
        if (!must_move(world, kept, kept_count, i, old)) continue;
        kn_entity parent = new_parent_of(world, kept[i], old, fresh);
        // Under a parent whose matrix is not invertible the pose cannot be kept, but the entity must not be
        // lost.
        if (kn_entity_set_parent_keep_pose(world, kept[i], parent) != KN_OK)
            kn_entity_set_parent(world, kept[i], parent);
    }
    world->errors.mute_count--;
    kn_entity_destroy(world, old);
    return KN_OK;
}
