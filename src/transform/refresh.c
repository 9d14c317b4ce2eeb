// Recomputing stale world matrices. A read works down from the highest stale ancestor, so each matrix is
// computed at most once for each change. The kernel computes the usual cases, and this file the rest.
//
// Which code computes a matrix depends on the entity's values, and never on the order of reads, so neither do
// its bits.
#include "transform/stages.h"

enum {
    QUATS_AT_ONCE = 256,
    MIN_FOR_LANES = 3,
    FEW_ENOUGH_TO_CLIMB = 8 // One in so many slots.
};

static kn_affine3 unpadded(const kn_matrix3 *m) {
    return (kn_affine3){ kn_from_array(m->column[0]), kn_from_array(m->column[1]),
                         kn_from_array(m->column[2]), kn_from_array(m->column[3]) };
}

static kn_matrix3 padded(kn_affine3 m) {
    return (kn_matrix3){ { { m.x.x, m.x.y, m.x.z },
                           { m.y.x, m.y.y, m.y.z },
                           { m.z.x, m.z.y, m.z.z },
                           { m.origin.x, m.origin.y, m.origin.z } } };
}

static inline kn_affine3 stored_world_matrix(const kn_world *world, uint32_t slot) {
    if (kn_pose_flags(world, slot) & KN_POSE_WORLD_3D)
        return unpadded(&world->transforms->worlds3.items[slot]);
    const kn_affine2 *m = &kn_stored_placement(world, slot)->world;
    return (kn_affine3){ kn_with_z(m->x, 0), kn_with_z(m->y, 0), { 0, 0, 1 }, kn_with_z(m->origin, 0) };
}

// The cases that the kernel stops at

// For an entity that is singular or has a singular ancestor, and for pivots in 2D.
static void make_special_case(kn_world *world, uint32_t slot, uint32_t parent, bool is_3d) {
    kn_transforms *transforms = world->transforms;
    uint32_t own = kn_pose_flags(world, slot), above = kn_pose_flags(world, parent);
    kn_affine3 m = kn_local_matrix_of(world, slot), parent_matrix = stored_world_matrix(world, parent);
    if (parent) m = kn_compose3(&parent_matrix, &m);
    if (above & KN_POSE_WORLD_SINGULAR) m = kn_flatten(m);
    if (is_3d) {
        transforms->worlds3.items[slot] = padded(m);
    } else {
        kn_placement2 *placements = transforms->placements.items;
        float farthest =
            kn_max(kn_max(fabsf(m.origin.x), fabsf(m.origin.y)), placements[parent].farthest.in_plane);
        placements[slot].world = kn_affine3_to_affine2(m);
        placements[slot].farthest = (kn_farthest){ farthest, farthest };
    }
    transforms->dirty.flags.items[slot] = kn_as_fresh(own, is_3d);
    kn_set_pose_flags(world, slot, KN_POSE_WORLD_SINGULAR,
                      own & KN_POSE_SINGULAR || above & KN_POSE_WORLD_SINGULAR);
}

static void make_local3(kn_world *world, uint32_t slot) {
    kn_affine3 m = kn_matrix_without_position(world, slot);
    world->transforms->locals3.items[slot] = (kn_local3){ { { m.x.x, m.x.y, m.x.z, m.origin.x },
                                                            { m.y.x, m.y.y, m.y.z, m.origin.y },
                                                            { m.z.x, m.z.y, m.z.z, m.origin.z } } };
    kn_set_pose_flags(world, slot, KN_POSE_LOCAL_STALE, false);
}

static inline bool needs_quat_local(uint32_t flags) {
    return (flags & (KN_POSE_LOCAL_STALE | KN_POSE_QUATERNION | KN_POSE_PIVOTS | KN_POSE_FLIPS)) ==
           (KN_POSE_LOCAL_STALE | KN_POSE_QUATERNION);
}

// Entities with new quaternions seldom come alone, so this also batches any that follow.
static void make_quat_locals(kn_world *world, const uint32_t *slots, uint32_t count) {
    uint32_t *flags = world->transforms->dirty.flags.items, turned[QUATS_AT_ONCE], turned_count = 0;
    for (const uint32_t *end = slots + kn_at_most(count, QUATS_AT_ONCE); slots < end; slots++) {
        turned[turned_count] = *slots;
        turned_count += needs_quat_local(flags[*slots]);
    }
    if (turned_count < MIN_FOR_LANES) {
        for (uint32_t i = 0; i < turned_count; i++)
            make_local3(world, turned[i]);
        return;
    }
    world->transforms->kernels->make_quat_locals(world->transforms, turned, turned_count);
}

// Does what the kernel cannot for the first of `slots`, whose parent is fresh.
static void prepare_for_kernel(kn_world *world, const uint32_t *slots, uint32_t count) {
    kn_transforms *transforms = world->transforms;
    uint32_t slot = slots[0], parent = kn_parent_of(world, slot);
    uint32_t own = transforms->dirty.flags.items[slot], above = transforms->dirty.flags.items[parent];
    bool is_3d = own & KN_POSE_3D || above & KN_POSE_WORLD_3D;
    if (!is_3d || own & KN_POSE_SINGULAR || above & KN_POSE_WORLD_SINGULAR) {
        make_special_case(world, slot, parent, is_3d);
    } else if (!(above & KN_POSE_HAS_WORLD3)) {
        transforms->worlds3.items[parent] = padded(stored_world_matrix(world, parent));
        kn_set_pose_flags(world, parent, KN_POSE_HAS_WORLD3, true);
    } else if (needs_quat_local(own)) {
        make_quat_locals(world, slots, count);
    } else {
        make_local3(world, slot);
    }
}

// Refreshing

static inline bool is_stale(const kn_world *world, uint32_t slot) {
    if (world->transforms->dirty.flags.items[slot] & KN_POSE_STALE) return true;
    return world->transforms->dying_may_be_stale && kn_node_at(world, slot)->flags & KN_NODE_DYING;
}

static void refresh_with_ancestors(kn_world *world, uint32_t slot) {
    kn_transforms *transforms = world->transforms;
    uint32_t *end = transforms->ancestors.items + transforms->ancestors.capacity, *next = end;
    for (; is_stale(world, slot); slot = transforms->translations.items[slot].parent) {
        transforms->dirty.flags.items[slot] |= KN_POSE_STALE;
        *--next = slot;
    }
    while ((next += transforms->kernels->refresh(transforms, next, (uint32_t)(end - next))) < end)
        prepare_for_kernel(world, next, (uint32_t)(end - next));
}

static inline void prefetch_sources(const kn_transforms *transforms, uint32_t slot) {
    if (transforms->dirty.flags.items[slot] & KN_POSE_3D) {
        KN_PREFETCH(transforms->locals3.items[slot].column[0]);
        KN_PREFETCH(transforms->locals3.items[slot].column[2]);
        KN_PREFETCH(&transforms->worlds3.items[slot]);
        KN_PREFETCH(&transforms->worlds3.items[transforms->translations.items[slot].parent]);
    } else {
        KN_PREFETCH(&transforms->rotation_scales.items[slot]);
        KN_PREFETCH(&transforms->placements.items[slot].size);
        KN_PREFETCH(&transforms->placements.items[slot].farthest);
    }
}

// The hardware prefetcher does not follow scattered slots.
static void prefetch_if_scattered(const kn_transforms *transforms, const uint32_t *slots, uint32_t count) {
    if (count < MIN_FOR_LANES || kn_are_dense(slots, count)) return;
    for (uint32_t i = 0; i < count; i++)
        KN_PREFETCH(&transforms->translations.items[slots[i]]);
    for (uint32_t i = 0; i < count; i++)
        prefetch_sources(transforms, slots[i]);
}

static void refresh_all(kn_world *world, const uint32_t *next, uint32_t count) {
    kn_transforms *transforms = world->transforms;
    const uint32_t *end = next + count;
    prefetch_if_scattered(transforms, next, count);
    while ((next += transforms->kernels->refresh(transforms, next, (uint32_t)(end - next))) < end) {
        if (kn_pose_flags(world, kn_parent_of(world, *next)) & KN_POSE_STALE) {
            refresh_with_ancestors(world, *next++);
        } else {
            prepare_for_kernel(world, next, (uint32_t)(end - next));
        }
    }
}

// Accepts slot 0, and with it a null world.
static inline void refresh(kn_world *world, uint32_t slot) {
    if (!slot) return;
    kn_propagate_changes(world);
    if (is_stale(world, slot)) refresh_with_ancestors(world, slot);
}

// Few 3D entities ever need their 2D placement or kn_farthest, so those are computed lazily.
static void refresh_placement(kn_transforms *transforms, uint32_t slot) {
    uint32_t *end = transforms->ancestors.items + transforms->ancestors.capacity, *first = end;
    for (; transforms->dirty.flags.items[slot] & KN_POSE_PLACEMENT_STALE;
         slot = transforms->translations.items[slot].parent)
        *--first = slot;
    transforms->kernels->place(transforms, first, (uint32_t)(end - first));
}

void kn_world_update_matrices(kn_world *world) {
    if (!world) return;
    kn_propagate_changes(world);
    kn_flag_scan scan;
    for (scan.next_slot = 1; kn_scan_flags(world, KN_POSE_STALE, true, &scan);)
        refresh_all(world, scan.slots, scan.count);
}

// Drops the entities that are no longer watched, refreshes the others' placements, and returns how many are
// left.
static uint32_t filter_moved(kn_transforms *transforms, uint32_t *slots, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i], flags = transforms->dirty.flags.items[slot];
        if (!(flags & KN_POSE_WATCHED)) continue;
        if (flags & KN_POSE_PLACEMENT_STALE) refresh_placement(transforms, slot);
        slots[kept++] = slot;
    }
    return kept;
}

uint32_t kn_take_moved(kn_world *world, const uint32_t **taken) {
    kn_transforms *transforms = world->transforms;
    kn_propagate_changes(world);
    kn_index_array *moved = &transforms->dirty.moved;
    while (transforms->first_moved < moved->count) {
        uint32_t *slots = moved->items + transforms->first_moved,
                 count = moved->count - transforms->first_moved;
        if (count > KN_MAX_TAKEN) count = KN_MAX_TAKEN;
        transforms->first_moved += count;
        // Where many entities have moving parents, one pass in memory order beats a climb from each.
        if (kn_pose_flags(world, kn_parent_of(world, slots[0])) & KN_POSE_STALE &&
            moved->count > world->entities.slot_count / FEW_ENOUGH_TO_CLIMB)
            kn_world_update_matrices(world);
        refresh_all(world, slots, count);

        uint32_t *flags = transforms->dirty.flags.items, unusual_flags = 0;
        for (uint32_t i = 0; i < count; i++)
            unusual_flags |= (flags[slots[i]] &= ~(uint32_t)KN_POSE_LISTED) ^ KN_POSE_WATCHED;
        if (unusual_flags & (KN_POSE_WATCHED | KN_POSE_PLACEMENT_STALE))
            count = filter_moved(transforms, slots, count);
        *taken = slots;
        if (count) return count;
    }
    moved->count = transforms->first_moved = 0;
    return 0;
}

void kn_stop_taking_moved(kn_world *world, const uint32_t *untaken, uint32_t count) {
    kn_transforms *transforms = world->transforms;
    kn_index_array *moved = &transforms->dirty.moved;
    uint32_t rest = moved->count - transforms->first_moved;
    memmove(moved->items, untaken, count * sizeof *untaken);
    memmove(moved->items + count, moved->items + transforms->first_moved, rest * sizeof *untaken);
    moved->count = count + rest;
    transforms->first_moved = 0;
    for (uint32_t i = 0; i < count; i++)
        kn_set_pose_flags(world, moved->items[i], KN_POSE_LISTED, true);
}

// Reading

kn_affine3 kn_world_matrix_of(kn_world *world, uint32_t slot) {
    refresh(world, slot);
    return stored_world_matrix(world, slot);
}

kn_placement3 kn_placement_of(kn_world *world, uint32_t slot) {
    refresh(world, slot);
    return (kn_placement3){ kn_size_of(world, slot), kn_middle_of(world, slot),
                            stored_world_matrix(world, slot) };
}

const kn_placement2 *kn_placement2_of(kn_world *world, uint32_t slot) {
    refresh(world, slot);
    if (kn_pose_flags(world, slot) & KN_POSE_PLACEMENT_STALE) refresh_placement(world->transforms, slot);
    return kn_stored_placement(world, slot);
}

kn_affine2 kn_entity_world_matrix2(kn_world *world, kn_entity entity) {
    return kn_placement2_of(world, kn_slot_of(world, entity))->world;
}

kn_affine3 kn_entity_world_matrix3(kn_world *world, kn_entity entity) {
    return kn_world_matrix_of(world, kn_slot_of(world, entity));
}
