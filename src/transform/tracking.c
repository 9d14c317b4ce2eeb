// The list of tracked entities that have moved, by which movers learn of every change to themselves and to
// solids.
#include "transform/pose.h"

void kn_set_tracked(kn_world *world, uint32_t slot, bool is_tracked) {
    world->transforms->has_tracked |= is_tracked;
    kn_set_pose_flags(world, slot, KN_POSE_TRACKED, is_tracked);
    kn_list_if_tracked(&world->transforms->dirty, slot);
}

bool kn_may_have_tracked_moves(const kn_world *world) {
    const kn_dirty_state *dirty = &world->transforms->dirty;
    return dirty->changed.count | dirty->tracked_moved.count | dirty->has_unlisted;
}

uint32_t kn_peek_tracked(kn_world *world, bool *was_placed) {
    kn_dirty_state *dirty = &world->transforms->dirty;
    kn_propagate_changes(world);
    for (; dirty->tracked_moved.count; kn_pop_tracked(world)) {
        uint32_t slot = dirty->tracked_moved.items[dirty->tracked_moved.count - 1];
        *was_placed = dirty->flags.items[slot] & KN_POSE_PLACED;
        if (dirty->flags.items[slot] & KN_POSE_TRACKED) return slot;
    }
    return 0;
}

void kn_pop_tracked(kn_world *world) {
    kn_dirty_state *dirty = &world->transforms->dirty;
    kn_set_pose_flags(world, dirty->tracked_moved.items[--dirty->tracked_moved.count],
                      KN_POSE_TRACKED_LISTED | KN_POSE_PLACED, false);
}

KN_NEVER_INLINE kn_vec3 advance_any(kn_world *world, uint32_t slot, kn_vec3 offset) {
    kn_vec3 position = kn_add3(kn_position_of(world, slot), offset);
    kn_propagate_changes(world);
    bool is_listed = kn_pose_flags(world, slot) & KN_POSE_TRACKED_LISTED;
    kn_set_pose_flags(world, slot, KN_POSE_TRACKED_LISTED, true);
    if (kn_finite3(position)) kn_adjust_position(world, slot, position);
    if (is_listed) return (kn_vec3){ NAN, NAN, NAN };
    kn_vec3 origin = kn_world_matrix_of(world, slot).origin;
    kn_set_pose_flags(world, slot, KN_POSE_TRACKED_LISTED, false);
    return origin;
}

kn_vec3 kn_advance_tracked(kn_world *world, uint32_t slot, kn_vec3 offset) {
    const uint32_t unusual =
        KN_POSE_STALE | KN_POSE_TRACKED_LISTED | KN_POSE_WORLD_3D | KN_POSE_PIVOTS | KN_POSE_WORLD_SINGULAR;
    kn_transforms *transforms = world->transforms;
    kn_dirty_state *dirty = &transforms->dirty;
    if (dirty->flags.items[slot] & unusual || dirty->changed.count || dirty->has_unlisted ||
        kn_node_at(world, slot)->first_child || !(fabsf(offset.x) + fabsf(offset.y) < KN_MAX_COORDINATE) ||
        offset.z != 0)
        return advance_any(world, slot, offset);
    // With no descendants to invalidate, the matrix is computed at once.
    dirty->flags.items[slot] = kn_as_fresh(dirty->flags.items[slot], false) | KN_POSE_CHANGED;
    kn_list_if_watched(dirty, slot);
    return kn_with_z(transforms->kernels->advance2(transforms, slot, kn_xy(offset)), 0);
}
