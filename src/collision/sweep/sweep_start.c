// Maintaining the poses from which sweeps start, as colliders are added, removed, moved and teleported.
//
// A sweep sees an unswept collider move only if both were active at the last detection. So previous poses
// need be recorded only from a detection that finds a swept collider, and no result depends on when recording
// began.
#include "collision/state.h"
#include "math/screw.h"
#include "world/tree.h"

enum {
    IDLE_DETECTIONS =
        // Recording outlasts the last swept collider by this long, since restarting it visits every collider.
        240
};

void kn_find_ancestors(kn_world *world, uint32_t slot, bool is_3d, kn_ancestors *ancestors) {
    ancestors->count = 0;
    while (ancestors->count < KN_MAX_ANCESTORS && (slot = kn_node_at(world, slot)->parent) != 0) {
        ancestors->entities[ancestors->count] = kn_entity_at(world, slot);
        ancestors->poses[ancestors->count++] = kn_collider_pose(world, slot, is_3d);
    }
}

static void start_here(kn_world *world, uint32_t slot, kn_sweep_start *start) {
    bool is_3d = kn_collider_at(world, slot)->is_3d;
    start->phase = KN_SWEEP_FRESH;
    start->previous = kn_collider_pose(world, slot, is_3d);
    kn_find_ancestors(world, slot, is_3d, &start->ancestors);
}

static kn_vec3 local_position_of(kn_world *world, uint32_t slot) {
    return kn_entity_position3(world, kn_entity_at(world, slot));
}

static void mark_disabled(kn_world *world, uint32_t slot, kn_sweep_start *start) {
    start->phase = KN_SWEEP_DISABLED;
    start->previous.origin = local_position_of(world, slot);
}

static void forget_previous_pose(kn_collision *collision, uint32_t slot) {
    if (slot < collision->previous_poses.capacity) collision->previous_poses.items[slot].is_known = false;
}

void kn_add_sweep_start(kn_world *world, uint32_t slot, bool is_clone) {
    kn_sweep_start *start = kn_store_ensure(world, &world->collision->sweep_starts, slot);
    start->phase = KN_SWEEP_PLACED;
    if (is_clone || !kn_is_active_at(world, slot)) mark_disabled(world, slot, start);
}

void kn_forget_sweep_start(kn_world *world, uint32_t slot) {
    forget_previous_pose(world->collision, slot);
    if (kn_store_has(&world->collision->sweep_starts, slot))
        kn_store_remove(world, &world->collision->sweep_starts, slot);
}

void kn_suspend_sweep_start(kn_world *world, uint32_t slot) {
    forget_previous_pose(world->collision, slot);
    kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, slot);
    if (start && start->phase < KN_SWEEP_DISABLED) mark_disabled(world, slot, start);
}

// A collider that is enabled just where it was disabled is taken for a pooled one that is about to be placed.
void kn_resume_sweep_start(kn_world *world, uint32_t slot) {
    kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, slot);
    if (!start || start->phase < KN_SWEEP_DISABLED) return;
    if (start->phase == KN_SWEEP_DISABLED &&
        kn_equal3(start->previous.origin, local_position_of(world, slot))) {
        start->phase = KN_SWEEP_WAITING;
        kn_slot_set_add(&world->collision->waiting, slot);
    } else {
        start_here(world, slot, start);
    }
}

void kn_start_waiting_sweeps(kn_world *world) {
    for (uint32_t slot; (slot = kn_slot_set_take(&world->collision->waiting)) != 0;) {
        kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, slot);
        if (start && start->phase == KN_SWEEP_WAITING) start_here(world, slot, start);
    }
}

static void teleport_collider(kn_world *world, uint32_t slot) {
    forget_previous_pose(world->collision, slot);
    kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, slot);
    if (!kn_is_active_at(world, slot)) {
        if (start) start->phase = KN_SWEEP_PLACED;
        return;
    }
    kn_watch(world, slot, true); // The next detection must see the collider, even if it has not moved.
    if (!start) return;
    start_here(world, slot, start);
    kn_cut_sweep(world, slot);
}

void kn_colliders_teleported(kn_world *world, uint32_t root) {
    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot)) {
        if (kn_store_has(&world->collision->colliders, slot)) teleport_collider(world, slot);
    }
    kn_movers_teleported(world, root);
}

// Previous poses

bool kn_reserve_previous_poses(kn_world *world) {
    return KN_RESERVE(&world->allocator, world->collision->previous_poses,
                      world->collision->local_proxies.capacity);
}

void kn_start_previous_poses(kn_world *world) {
    const kn_store *colliders = &world->collision->colliders;
    for (uint32_t i = 0; i < colliders->owners.count; i++) {
        uint32_t slot = kn_slot_in(colliders->owners.items[i]);
        const kn_collider *collider = kn_collider_at(world, slot);
        if (!collider->swept && kn_is_active_at(world, slot))
            world->collision->previous_poses.items[slot] =
                (kn_previous_pose){ kn_collider_pose(world, slot, collider->is_3d), true };
    }
    world->collision->previous_poses_ttl = IDLE_DETECTIONS;
}

void kn_advance_sweep_starts(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_slot_set *moved = &collision->moved;
    const kn_pose_tables poses = kn_pose_tables_of(world);
    for (uint32_t i = 0; i < moved->slots.count; i++) {
        uint32_t slot = moved->slots.items[i];
        const kn_travel *travel = &collision->travels.items[slot];
        moved->is_member.items[slot] = false;
        if (!travel->is_active) continue;
        if (!travel->is_swept) {
            collision->previous_poses.items[slot].previous = kn_cached_pose(&poses, slot, travel->is_3d);
            collision->previous_poses.items[slot].is_known = true;
            continue;
        }
        kn_sweep_start *start = kn_store_at(&collision->sweep_starts, slot);
        start->phase = KN_SWEEP_STEADY;
        start->previous = kn_cached_pose(&poses, slot, travel->is_3d);
        if (travel->is_carried) kn_find_ancestors(world, slot, travel->is_3d, &start->ancestors);
    }
    moved->slots.count = 0;

    if (!collision->sweep_starts.owners.count) {
        collision->previous_poses_ttl -= collision->previous_poses_ttl != 0;
    } else if (collision->previous_poses_ttl) {
        collision->previous_poses_ttl = IDLE_DETECTIONS;
    } else {
        kn_start_previous_poses(world);
    }
}
