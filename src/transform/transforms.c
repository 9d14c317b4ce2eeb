// The transform tables: allocation, copying and snapshots.
#include "base/cpu.h"
#include "transform/stages.h"

static bool reserve_depth_slots(kn_world *world, uint32_t count) {
    const kn_allocator *allocator = &world->allocator;
    kn_transforms *transforms = world->transforms;
    return KN_RESERVE(allocator, transforms->worlds3, count) &&
           KN_RESERVE(allocator, transforms->locals3, count) &&
           KN_RESERVE(allocator, transforms->depths, count);
}

static bool reserve_slots(kn_world *world, uint32_t count) {
    const kn_allocator *allocator = &world->allocator;
    kn_transforms *transforms = world->transforms;
    bool has_room = KN_RESERVE(allocator, transforms->dirty.flags, count) &&
                    KN_RESERVE(allocator, transforms->dirty.changed, count) &&
                    KN_RESERVE(allocator, transforms->dirty.moved, count + 8) &&
                    KN_RESERVE(allocator, transforms->dirty.tracked_moved, count + 8) &&
                    KN_RESERVE(allocator, transforms->translations, count) &&
                    KN_RESERVE(allocator, transforms->rotation_scales, count) &&
                    KN_RESERVE(allocator, transforms->placements, count) &&
                    KN_RESERVE(allocator, transforms->authored, count) &&
                    KN_RESERVE(allocator, transforms->ancestors, count) &&
                    (!transforms->depths.items || reserve_depth_slots(world, count));
    if (has_room) transforms->room = count;
    return has_room;
}

bool kn_reserve_depth(kn_world *world) {
    return world->transforms->depths.items || reserve_depth_slots(world, world->transforms->room);
}

bool kn_reserve_poses(kn_world *world, uint32_t count) {
    return kn_reserve_depth(world) &&
           kn_store_reserve_many(world, &world->transforms->pivots, world->entities.slot_count, count);
}

bool kn_reserve_pivots(kn_world *world, uint32_t slot) {
    return kn_store_reserve(world, &world->transforms->pivots, slot);
}

static void release_pivots(void *item, kn_entity owner, void *context) {
    (void)item;
    kn_set_pose_flags(context, kn_slot_in(owner), KN_POSE_PIVOTS | KN_POSE_SINGULAR_SKEW, false);
}

static bool clone_pivots(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_pivots original = *(const kn_pivots *)kn_store_at(store, from);
    return kn_put_pivots(world, to, &original);
}

bool kn_transforms_init(kn_world *world, kn_simd simd) {
    kn_transforms *transforms = world->transforms = kn_allocate(&world->allocator, sizeof *transforms);
    if (!transforms) return false;
    transforms->kernels = KN_FOR_SIMD(kn_pose_kernels, simd);
    transforms->pivots = (kn_store){
        .item_size = sizeof(kn_pivots), .release = release_pivots, .context = world, .clone = clone_pivots
    };
    kn_store_register(world, &transforms->pivots);
    kn_histories_register(world);
    if (!reserve_slots(world, 1)) return false;
    transforms->placements.items[0] = kn_default_placement;
    return true;
}

void kn_transforms_release(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_transforms *transforms = world->transforms;
    if (!transforms) return;
    KN_RELEASE(allocator, transforms->dirty.flags);
    KN_RELEASE(allocator, transforms->dirty.changed);
    KN_RELEASE(allocator, transforms->dirty.moved);
    KN_RELEASE(allocator, transforms->dirty.tracked_moved);
    KN_RELEASE(allocator, transforms->translations);
    KN_RELEASE(allocator, transforms->rotation_scales);
    KN_RELEASE(allocator, transforms->placements);
    KN_RELEASE(allocator, transforms->authored);
    KN_RELEASE(allocator, transforms->depths);
    KN_RELEASE(allocator, transforms->locals3);
    KN_RELEASE(allocator, transforms->worlds3);
    KN_RELEASE(allocator, transforms->ancestors);
    kn_release(allocator, transforms, sizeof *transforms);
}

static bool has_box(const kn_entity_def *def) {
    return !kn_equal3(kn_from_array(def->size), kn_vec3_zero) ||
           !kn_equal3(kn_from_array(def->anchor), kn_vec3_zero);
}

kn_status kn_transform_reserve(kn_world *world, const char *call, uint32_t slot, const kn_entity_def *def) {
    if (!kn_finite3(kn_from_array(def->position))) return kn_fail_not_finite(world, call, "position");
    kn_status status = has_box(def)
                           ? kn_check_box(world, call, kn_from_array(def->size), kn_from_array(def->anchor))
                           : KN_OK;
    if (status != KN_OK) return status;
    bool needs_depth = def->position[2] != 0 || def->size[2] != 0 || def->anchor[2] != 0;
    bool has_room = (slot < world->transforms->room || reserve_slots(world, slot + 1)) &&
                    (!needs_depth || kn_reserve_depth(world));
    return has_room ? KN_OK : kn_fail_memory(world, call);
}

void kn_transform_add(kn_world *world, uint32_t slot, const kn_entity_def *def) {
    kn_transforms *transforms = world->transforms;
    uint32_t *flags = &transforms->dirty.flags.items[slot];
    *flags = (*flags & (KN_POSE_LISTED | KN_POSE_TRACKED_LISTED)) | KN_POSE_STALE | KN_POSE_LOCAL_STALE;
    transforms->translations.items[slot] =
        (kn_translation){ kn_from_array(def->position), kn_slot_in(def->parent) };
    transforms->rotation_scales.items[slot] = kn_default_rotation_scale;
    transforms->placements.items[slot].size = transforms->placements.items[slot].middle = kn_vec2_zero;
    transforms->authored.items[slot] = (kn_authored){ .angle = 0 };
    if (def->position[2] != 0) kn_give_depth(world, slot);
    if (has_box(def)) kn_put_box(world, slot, kn_from_array(def->size), kn_from_array(def->anchor));
}

void kn_transform_copy(kn_world *world, uint32_t from, uint32_t to) {
    kn_transforms *transforms = world->transforms;
    uint32_t flags = kn_pose_flags(world, from);
    transforms->translations.items[to].position = transforms->translations.items[from].position;
    transforms->rotation_scales.items[to] = transforms->rotation_scales.items[from];
    transforms->placements.items[to] = transforms->placements.items[from];
    transforms->authored.items[to] = transforms->authored.items[from];
    if (flags & KN_POSE_3D) transforms->depths.items[to] = transforms->depths.items[from];
    kn_set_pose_flags(world, to,
                      flags & (KN_POSE_3D | KN_POSE_TILTED | KN_POSE_QUATERNION | KN_POSE_FIXED_PIVOTS |
                               KN_POSE_FLIPS | KN_POSE_ZERO_SCALE | KN_POSE_OFF_CENTER),
                      true);
}

void kn_snapshot_transforms(kn_snapshot_stream *stream) {
    kn_transforms *transforms = stream->world->transforms;
    size_t count = stream->world->entities.slot_count;
    kn_snapshot_bytes(stream, transforms->translations.items, count * sizeof(kn_translation));
    kn_snapshot_bytes(stream, transforms->rotation_scales.items, count * sizeof(kn_rotation_scale));
    kn_snapshot_bytes(stream, transforms->placements.items, count * sizeof(kn_placement2));
    kn_snapshot_bytes(stream, transforms->authored.items, count * sizeof(kn_authored));
    if (!transforms->depths.items) count = 0;
    kn_snapshot_span(stream, transforms->depths.items, count * sizeof(kn_depth), false);
    kn_snapshot_span(stream, transforms->locals3.items, count * sizeof(kn_local3), false);
    kn_snapshot_span(stream, transforms->worlds3.items, count * sizeof(kn_matrix3), false);
    KN_SNAPSHOT_TABLE(stream, transforms->dirty.flags); // A slot that is not in use may still be listed.
    KN_SNAPSHOT_ARRAY(stream, transforms->dirty.changed);
    KN_SNAPSHOT_ARRAY(stream, transforms->dirty.moved);
    KN_SNAPSHOT_ARRAY(stream, transforms->dirty.tracked_moved);
    KN_SNAPSHOT(stream, transforms->dirty.has_unlisted);
    KN_SNAPSHOT(stream, transforms->has_been_drawn);
}

void kn_give_depth(kn_world *world, uint32_t slot) {
    if (kn_pose_flags(world, slot) & KN_POSE_3D) return;
    world->transforms->depths.items[slot] = kn_default_depth;
    kn_mark_changed(&world->transforms->dirty, slot, KN_POSE_3D | KN_POSE_LOCAL_STALE);
}

kn_pose_tables kn_pose_tables_of(const kn_world *world) {
    const kn_transforms *transforms = world->transforms;
    return (kn_pose_tables){ transforms->placements.items, transforms->depths.items,
                             transforms->worlds3.items };
}
