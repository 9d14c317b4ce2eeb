// Marking world matrices stale. A setter marks only its own entity; the marks go down to the descendants
// before the next read, and stop where they find one already.
#include "transform/pose.h"
#include "world/tree.h"

enum {
    LOOK_AHEAD = 16
};

bool kn_scan_flags(const kn_world *world, uint32_t wanted, bool is_set, kn_flag_scan *scan) {
    const kn_transforms *transforms = world->transforms;
    scan->count = transforms->kernels->scan(transforms->marks.flags.items, wanted, is_set, &scan->next_slot,
                                            world->entities.slot_count, scan->slots);
    return scan->count != 0;
}

// The list of the changed is the queue, so the links of many subtrees are fetched side by side.
static void spread_from_changed(const kn_entities *entities, kn_marks *marks) {
    const kn_node *nodes = entities->nodes.items;
    uint32_t *queue = marks->changed.items, count = 0;
    for (uint32_t i = 0; i < marks->changed.count; i++) {
        uint32_t slot = queue[count] = queue[i];
        kn_list_if_watched(marks, slot), kn_list_if_tracked(marks, slot);
        count += slot < entities->slot_count && nodes[slot].first_child;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) {
            uint32_t later = nodes[queue[i + LOOK_AHEAD]].first_child;
            KN_PREFETCH(&nodes[later]);
            KN_PREFETCH(&marks->flags.items[later]);
        }
        for (uint32_t child = nodes[queue[i]].first_child; child; child = nodes[child].next) {
            if (marks->flags.items[child] & KN_POSE_STALE) continue;
            marks->flags.items[child] |= KN_POSE_STALE | KN_POSE_CHANGED;
            kn_list_if_watched(marks, child), kn_list_if_tracked(marks, child);
            queue[count] = child;
            count += nodes[child].first_child != 0;
        }
    }
    marks->changed.count = 0;
}

// Leaves on the list only those that it has marked, whose children it may have passed already.
static void spread_to_unchanged(kn_world *world, kn_marks *marks) {
    const kn_spot *spots = world->transforms->spots.items;
    marks->changed.count = 0;
    kn_flag_scan scan;
    for (scan.next_slot = 1; kn_scan_flags(world, KN_POSE_STALE, false, &scan);) {
        for (uint32_t i = 0; i < scan.count; i++) {
            if (marks->flags.items[spots[scan.slots[i]].parent] & KN_POSE_STALE)
                kn_mark_changed(marks, scan.slots[i], 0);
        }
    }
}

void kn_spread_all_changes(kn_world *world) {
    kn_marks marks = world->transforms->marks;
    if (marks.has_unlisted || kn_are_many(world, marks.changed.count)) {
        spread_to_unchanged(world, &marks);
        // This lists them in the order of memory, whatever order they were set in.
        marks.moved.count = world->transforms->kernels->list_watched(marks.flags.items, KN_POSE_WATCHED,
                                                                     world->entities.slot_count,
                                                                     marks.moved.items, marks.moved.count);
        if (world->transforms->has_tracked) {
            marks.disturbed.count = world->transforms->kernels->list_watched(
                marks.flags.items, KN_POSE_TRACKED, world->entities.slot_count, marks.disturbed.items,
                marks.disturbed.count);
        }
        marks.has_unlisted = false;
    }
    spread_from_changed(&world->entities, &marks);
    world->transforms->marks = marks;
    world->transforms->dying_may_be_stale = world->entities.dying.count != 0;
}

void kn_watch(kn_world *world, uint32_t slot, bool is_watched) {
    kn_set_pose_flags(world, slot, KN_POSE_WATCHED, is_watched);
    kn_list_if_watched(&world->transforms->marks, slot);
}
