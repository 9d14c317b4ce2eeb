// The list of the disturbed, by which movers learn of every change to themselves and to solids.
#include "transform/pose.h"

void kn_set_tracked(kn_world *world, uint32_t slot, bool is_tracked) {
    world->transforms->has_tracked |= is_tracked;
    kn_set_pose_flags(world, slot, KN_POSE_TRACKED, is_tracked);
    kn_list_if_tracked(&world->transforms->marks, slot);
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
    kn_set_pose_flags(world, marks->disturbed.items[--marks->disturbed.count], KN_POSE_DISTURBED | KN_POSE_PLACED, false);
}

// With no descendants to tell, the kernel can make its matrix at once.
static bool advance_leaf(kn_world *world, uint32_t slot, kn_vec3 position) {
    kn_transforms *transforms = world->transforms;
    if (kn_node_at(world, slot)->first_child || position.z != 0 ||
        transforms->marks.flags.items[slot] & (KN_POSE_STALE | KN_POSE_WORLD_DEEP))
        return false;
    transforms->spots.items[slot].position = position;
    transforms->marks.flags.items[slot] |= KN_POSE_STALE | KN_POSE_CHANGED;
    kn_list_if_watched(&transforms->marks, slot);
    return transforms->kernels->refresh(transforms, &slot, 1) == 1;
}

bool kn_advance_tracked(kn_world *world, uint32_t slot, kn_vec3 offset, kn_vec3 *origin) {
    kn_vec3 position = kn_add3(kn_position_of(world, slot), offset);
    if (!kn_finite3(position)) position = kn_position_of(world, slot);
    kn_spread_changes(world);
    if (kn_pose_flags(world, slot) & KN_POSE_DISTURBED) {
        kn_adjust_position(world, slot, position);
        return false;
    }
    if (advance_leaf(world, slot, position)) {
        *origin = kn_with_z(kn_stored_placement(world, slot)->world.origin, 0);
        return true;
    }
    kn_set_pose_flags(world, slot, KN_POSE_DISTURBED, true);
    kn_adjust_position(world, slot, position);
    *origin = kn_world_matrix_of(world, slot).origin;
    kn_set_pose_flags(world, slot, KN_POSE_DISTURBED, false);
    return true;
}
