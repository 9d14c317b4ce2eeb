// The list of the disturbed, by which movers learn of every change to themselves and to solids.
#include "transform/pose.h"

void kn_set_tracked(kn_world *world, uint32_t slot, bool is_tracked) {
    world->transforms->has_tracked |= is_tracked;
    kn_set_pose_flags(world, slot, KN_POSE_TRACKED, is_tracked);
    kn_list_if_tracked(&world->transforms->marks, slot);
}

bool kn_may_have_disturbed(const kn_world *world) {
    const kn_marks *marks = &world->transforms->marks;
    return marks->changed.count | marks->disturbed.count | marks->has_unlisted;
}

uint32_t kn_next_disturbed(kn_world *world, bool *was_placed) {
    kn_marks *marks = &world->transforms->marks;
    kn_spread_changes(world);
    for (; marks->disturbed.count; kn_take_disturbed(world)) {
        uint32_t slot = marks->disturbed.items[marks->disturbed.count - 1];
        *was_placed = marks->flags.items[slot] & KN_POSE_PLACED;
        if (marks->flags.items[slot] & KN_POSE_TRACKED) return slot;
    }
    return 0;
}

void kn_take_disturbed(kn_world *world) {
    kn_marks *marks = &world->transforms->marks;
    kn_set_pose_flags(world, marks->disturbed.items[--marks->disturbed.count],
                      KN_POSE_DISTURBED | KN_POSE_PLACED, false);
}

KN_NEVER_INLINE kn_vec3 advance_any(kn_world *world, uint32_t slot, kn_vec3 offset) {
    kn_vec3 position = kn_add3(kn_position_of(world, slot), offset);
    kn_spread_changes(world);
    bool is_listed = kn_pose_flags(world, slot) & KN_POSE_DISTURBED;
    kn_set_pose_flags(world, slot, KN_POSE_DISTURBED, true);
    if (kn_finite3(position)) kn_adjust_position(world, slot, position);
    if (is_listed) return (kn_vec3){ NAN, NAN, NAN };
    kn_vec3 origin = kn_world_matrix_of(world, slot).origin;
    kn_set_pose_flags(world, slot, KN_POSE_DISTURBED, false);
    return origin;
}

kn_vec3 kn_advance_tracked(kn_world *world, uint32_t slot, kn_vec3 offset) {
    const uint32_t unusual =
        KN_POSE_STALE | KN_POSE_DISTURBED | KN_POSE_WORLD_DEEP | KN_POSE_PIVOTS | KN_POSE_WORLD_FLAT;
    kn_transforms *transforms = world->transforms;
    kn_marks *marks = &transforms->marks;
    if (marks->flags.items[slot] & unusual || marks->changed.count || marks->has_unlisted ||
        kn_node_at(world, slot)->first_child || !(fabsf(offset.x) + fabsf(offset.y) < KN_MAX_COORDINATE) ||
        offset.z != 0)
        return advance_any(world, slot, offset);
    // With no descendants to tell, its matrix is made at once.
    marks->flags.items[slot] = kn_as_fresh(marks->flags.items[slot], false) | KN_POSE_CHANGED;
    kn_list_if_watched(marks, slot);
    return kn_with_z(transforms->kernels->advance2(transforms, slot, kn_xy(offset)), 0);
}
