// Marking world matrices stale. A setter marks only its own entity; the flags propagate to the descendants
// before the next read, and stop at an entity that is already stale.
#include "transform/pose.h"
#include "world/tree.h"

enum {
    LOOK_AHEAD = 16
};

bool kn_scan_flags(const kn_world *world, uint32_t wanted, bool is_set, kn_flag_scan *scan) {
    const kn_transforms *transforms = world->transforms;
    scan->count = transforms->kernels->scan(transforms->dirty.flags.items, wanted, is_set, &scan->next_slot,
                                            world->entities.slot_count, scan->slots);
    return scan->count != 0;
}

// A breadth-first walk with `changed` as its queue, so that the links of many subtrees are fetched in
// parallel.
static void propagate_from_changed(const kn_entities *entities, kn_dirty_state *dirty) {
    const kn_node *nodes = entities->nodes.items;
    uint32_t *queue = dirty->changed.items, count = 0;
    for (uint32_t i = 0; i < dirty->changed.count; i++) {
        uint32_t slot = queue[count] = queue[i];
        kn_list_if_watched(dirty, slot), kn_list_if_tracked(dirty, slot);
        count += slot < entities->slot_count && nodes[slot].first_child;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) {
            uint32_t later = nodes[queue[i + LOOK_AHEAD]].first_child;
            KN_PREFETCH(&nodes[later]);
            KN_PREFETCH(&dirty->flags.items[later]);
        }
        for (uint32_t child = nodes[queue[i]].first_child; child; child = nodes[child].next) {
            if (dirty->flags.items[child] & KN_POSE_STALE) continue;
            dirty->flags.items[child] |= KN_POSE_STALE | KN_POSE_CHANGED;
            kn_list_if_watched(dirty, child), kn_list_if_tracked(dirty, child);
            queue[count] = child;
            count += nodes[child].first_child != 0;
        }
    }
    dirty->changed.count = 0;
}

// Scans for fresh entities with stale parents. Only those stay in `changed`, since the scan may have passed
// their children.
static void propagate_to_unchanged(kn_world *world, kn_dirty_state *dirty) {
    const kn_translation *translations = world->transforms->translations.items;
    dirty->changed.count = 0;
    kn_flag_scan scan;
    for (scan.next_slot = 1; kn_scan_flags(world, KN_POSE_STALE, false, &scan);) {
        for (uint32_t i = 0; i < scan.count; i++) {
            if (dirty->flags.items[translations[scan.slots[i]].parent] & KN_POSE_STALE)
                kn_mark_changed(dirty, scan.slots[i], 0);
        }
    }
}

void kn_propagate_all_changes(kn_world *world) {
    kn_dirty_state dirty = world->transforms->dirty;
    if (dirty.has_unlisted || kn_are_many(world, dirty.changed.count)) {
        propagate_to_unchanged(world, &dirty);
        // The scan lists the entities in memory order, whatever order they were set in.
        dirty.moved.count = world->transforms->kernels->list_watched(dirty.flags.items, KN_POSE_WATCHED,
                                                                     world->entities.slot_count,
                                                                     dirty.moved.items, dirty.moved.count);
        if (world->transforms->has_tracked) {
            dirty.tracked_moved.count = world->transforms->kernels->list_watched(
                dirty.flags.items, KN_POSE_TRACKED, world->entities.slot_count, dirty.tracked_moved.items,
                dirty.tracked_moved.count);
        }
        dirty.has_unlisted = false;
    }
    propagate_from_changed(&world->entities, &dirty);
    world->transforms->dirty = dirty;
    world->transforms->dying_may_be_stale = world->entities.dying.count != 0;
}

void kn_watch(kn_world *world, uint32_t slot, bool is_watched) {
    kn_set_pose_flags(world, slot, KN_POSE_WATCHED, is_watched);
    kn_list_if_watched(&world->transforms->dirty, slot);
}
