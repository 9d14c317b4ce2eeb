// The tables of transforms, and their upkeep.
#include "transform/stages.h"

static bool reserve_slots(kn_world *world, uint32_t count) {
    const kn_allocator *allocator = &world->allocator;
    kn_transforms *transforms = world->transforms;
    bool has_depth = transforms->depths.items != NULL;
    return KN_RESERVE(allocator, transforms->poses, count) &&
           KN_RESERVE(allocator, transforms->flags, count) &&
           KN_RESERVE(allocator, transforms->given, count) &&
           KN_RESERVE(allocator, transforms->moved, count) &&
           KN_RESERVE(allocator, transforms->ancestors, count) &&
           KN_RESERVE(allocator, transforms->farthest_origins, count) &&
           (!has_depth || (KN_RESERVE(allocator, transforms->worlds3, count) &&
                           KN_RESERVE(allocator, transforms->depths, count)));
}

bool kn_reserve_depth(kn_world *world) {
    kn_transforms *transforms = world->transforms;
    // One more than are in use, for an entity that is being created.
    uint32_t count = world->entities.slot_count + 1;
    return KN_RESERVE(&world->allocator, transforms->worlds3, count) &&
           KN_RESERVE(&world->allocator, transforms->depths, count);
}

bool kn_reserve_poses(kn_world *world, uint32_t count) {
    return kn_reserve_depth(world) &&
           kn_store_reserve_many(world, &world->transforms->pivots, world->entities.slot_count, count);
}

static void release_pivots(void *item, kn_entity owner, void *context) {
    (void)item;
    kn_set_pose_flags(context, kn_slot_in(owner), KN_POSE_PIVOTS, false);
}

static bool clone_pivots(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_pivots original = *(const kn_pivots *)kn_store_at(store, from);
    return kn_put_pivots(world, to, &original);
}

bool kn_transforms_init(kn_world *world) {
    kn_transforms *transforms = world->transforms = kn_allocate(&world->allocator, sizeof *transforms);
    if (!transforms) return false;
    transforms->pivots = (kn_store){
        .item_size = sizeof(kn_pivots), .release = release_pivots, .context = world, .clone = clone_pivots
    };
    kn_store_register(world, &transforms->pivots);
    kn_histories_register(world);
    if (!reserve_slots(world, 1)) return false;
    transforms->poses.items[0] = kn_default_pose;
    return true;
}

void kn_transforms_release(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_transforms *transforms = world->transforms;
    if (!transforms) return;
    KN_RELEASE(allocator, transforms->poses);
    KN_RELEASE(allocator, transforms->flags);
    KN_RELEASE(allocator, transforms->given);
    KN_RELEASE(allocator, transforms->farthest_origins);
    KN_RELEASE(allocator, transforms->depths);
    KN_RELEASE(allocator, transforms->worlds3);
    KN_RELEASE(allocator, transforms->moved);
    KN_RELEASE(allocator, transforms->ancestors);
    kn_release(allocator, transforms, sizeof *transforms);
}

kn_status kn_transform_reserve(kn_world *world, const char *call, uint32_t slot, const kn_entity_def *def) {
    kn_vec3 position = kn_from_array(def->position), size = kn_from_array(def->size),
            anchor = kn_from_array(def->anchor);
    if (!kn_finite3(position)) return kn_fail_not_finite(world, call, "position");
    kn_status status = kn_check_box(world, call, size, anchor);
    if (status != KN_OK) return status;
    bool needs_depth = position.z != 0 || size.z != 0 || anchor.z != 0;
    return reserve_slots(world, slot + 1) && (!needs_depth || kn_reserve_depth(world))
               ? KN_OK
               : kn_fail_memory(world, call);
}

void kn_transform_add(kn_world *world, uint32_t slot, const kn_entity_def *def) {
    kn_transforms *transforms = world->transforms;
    transforms->flags.items[slot] =
        (uint16_t)((transforms->flags.items[slot] & KN_POSE_LISTED) | KN_POSE_STALE);
    transforms->poses.items[slot] = kn_default_pose;
    transforms->given.items[slot].angle = 0;
    kn_put_position3(world, slot, kn_from_array(def->position));
    kn_put_box(world, slot, kn_from_array(def->size), kn_from_array(def->anchor));
}

void kn_transform_copy(kn_world *world, uint32_t from, uint32_t to) {
    kn_transforms *transforms = world->transforms;
    uint32_t flags = transforms->flags.items[from];
    transforms->poses.items[to] = transforms->poses.items[from];
    transforms->given.items[to] = transforms->given.items[from];
    if (flags & KN_POSE_DEEP) transforms->depths.items[to] = transforms->depths.items[from];
    kn_set_pose_flags(
        world, to,
        flags & (KN_POSE_DEEP | KN_POSE_TILTED | KN_POSE_QUATERNION | KN_POSE_FIXED_PIVOTS | KN_POSE_FLIPS),
        true);
}

void kn_keep_transforms(kn_keeper *keeper) {
    kn_transforms *transforms = keeper->world->transforms;
    size_t count = keeper->world->entities.slot_count;
    kn_keep_bytes(keeper, transforms->poses.items, count * sizeof(kn_pose));
    kn_keep_bytes(keeper, transforms->given.items, count * sizeof(kn_given));
    kn_keep_bytes(keeper, transforms->farthest_origins.items, count * sizeof(kn_vec2));
    if (!transforms->depths.items) count = 0;
    kn_keep_span(keeper, transforms->depths.items, count * sizeof(kn_depth), false);
    kn_keep_span(keeper, transforms->worlds3.items, count * sizeof(kn_affine3), false);
    KN_KEEP_TABLE(keeper, transforms->flags); // A slot that is not in use may still be listed.
    KN_KEEP_ARRAY(keeper, transforms->moved);
    KN_KEEP(keeper, transforms->has_been_drawn);
}

kn_depth *kn_deepen(kn_world *world, uint32_t slot) {
    kn_depth *depth = &world->transforms->depths.items[slot];
    if (!(kn_pose_flags(world, slot) & KN_POSE_DEEP)) *depth = kn_default_depth;
    kn_set_pose_flags(world, slot, KN_POSE_DEEP, true);
    return depth;
}
