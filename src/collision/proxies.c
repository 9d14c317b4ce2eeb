// Keeping each collider's proxy, and its place in the broad phase, in sync with its entity.
#include "collision/state.h"

enum {
    // Per step. For more changed tiles it is faster to retest everything within the grid.
    MAX_TILES_SEARCHED = 256
};

bool kn_world_shape_of(kn_world *world, uint32_t slot, kn_world_shape *world_shape) {
    kn_placement3 placement = kn_placement_of(world, slot);
    return kn_world_shape_init(world_shape, kn_collider_at(world, slot), &placement,
                               kn_placement2_of(world, slot)->farthest);
}

// Gives the same result as the world shapes would, without building them.
static kn_overlap_result test_as_proxies(kn_world *world, uint32_t a, uint32_t b) {
    const kn_collision *collision = world->collision;
    if (!kn_collider_at(world, a)->is_batched || !kn_collider_at(world, b)->is_batched) return KN_UNSURE;
    const kn_local_proxy local_proxies[] = { collision->local_proxies.items[a],
                                             collision->local_proxies.items[b] };
    const kn_placement2 placements[] = { *kn_placement2_of(world, a), *kn_placement2_of(world, b) };
    return collision->broad.context.kernels->test_one_pair(
        &(kn_proxy_sources){ local_proxies, { .placements = placements } });
}

bool kn_colliders_overlap(kn_world *world, uint32_t a, uint32_t b) {
    kn_overlap_result result = test_as_proxies(world, a, b);
    if (result != KN_UNSURE) return result == KN_OVERLAPPING;
    bool is_in_order = kn_entity_at(world, a).bits < kn_entity_at(world, b).bits;
    kn_world_shape first, second;
    return kn_world_shape_of(world, is_in_order ? a : b, &first) &&
           kn_world_shape_of(world, is_in_order ? b : a, &second) &&
           kn_shape_pair_overlaps(&(kn_shape_pair){ &first, &second, false });
}

// Uses the world shape's bounds as the proxy. A degenerate collider leaves the broad phase.
static void make_bounding_proxy(kn_world *world, uint32_t slot) {
    kn_collision *collision = world->collision;
    kn_world_shape world_shape;
    const kn_grid *grid = kn_collider_at(world, slot)->grid;
    if ((grid && !grid->filled_count) || !kn_world_shape_of(world, slot, &world_shape)) {
        kn_broad_remove(&collision->broad, slot);
        kn_slot_set_add(&collision->recheck, slot);
        return;
    }
    kn_put_bounds(kn_broad_proxy(&collision->broad, slot), world_shape.collider->is_3d, world_shape.bounds,
                  world_shape.min_tolerance);
}

static void note_moved(kn_collision *collision, const uint32_t *slots, uint32_t count) {
    kn_slot_set moved = collision->moved;
    for (uint32_t i = 0; i < count; i++)
        kn_slot_set_add(&moved, slots[i]);
    collision->moved.slots.count = moved.slots.count;
}

// The proxies to compute, in 2D and in 3D. Their addresses are valid until a collider wakes or is removed.
typedef struct proxy_batch {
    uint32_t slots[2][KN_MAX_TAKEN];
    float *proxies[2][KN_MAX_TAKEN];
    uint32_t counts[2];
} proxy_batch;

// Batches the leading colliders that are in the moving tier of the first one's bucket, as most neighbouring
// slots are. Returns how many.
static uint32_t batch_run(kn_broad_phase *broad, proxy_batch *batch, const uint32_t *moved, uint32_t count,
                          bool is_for_query) {
    kn_proxy_entry *entries = broad->entries.items;
    uint32_t index = entries[moved[0]].bucket, detection = broad->detection, moved_before = 0;
    size_t i = 0;
    kn_bucket *bucket = &broad->buckets.items[index];
    bool is_3d = bucket->space.is_3d;
    float *leaves = bucket->tiers[KN_TIER_MOVING].proxies.items,
          **proxies = batch->proxies[is_3d] + batch->counts[is_3d];
    uint32_t *slots = batch->slots[is_3d] + batch->counts[is_3d];
    size_t width = kn_proxy_width(is_3d ? 3 : 2);
    for (; i < count; i++) {
        uint32_t slot = slots[i] = moved[i];
        kn_proxy_entry *entry = &entries[slot];
        if (entry->bucket != index || entry->tier != KN_TIER_MOVING) break;
        proxies[i] = leaves + entry->leaf * width;
        if (i < KN_PROXIES_AHEAD) KN_PREFETCH(proxies[i]);
        kn_prefetch_later(entry);
        moved_before += entry->moved_at == detection;
        entry->moved_at = detection;
    }
    batch->counts[is_3d] += (uint32_t)i;
    bucket->moved_count += (uint32_t)i - moved_before;
    bucket->is_outdated |= !is_for_query;
    return (uint32_t)i;
}

// Stops at the first collider that is not in the moving tier, and returns how many came before it.
static uint32_t make_proxies(kn_world *world, const uint32_t *moved, uint32_t count, bool is_for_query) {
    kn_broad_phase *broad = &world->collision->broad;
    proxy_batch batch;
    batch.counts[0] = batch.counts[1] = 0;
    uint32_t done = 0;
    while (done < count && kn_broad_is_moving(broad, moved[done]))
        done += batch_run(broad, &batch, moved + done, count - done, is_for_query);

    kn_proxy_sources sources = { world->collision->local_proxies.items, kn_pose_tables_of(world) };
    uint32_t skipped[KN_MAX_TAKEN], skipped_count = 0;
    for (uint32_t is_3d = 0; is_3d < 2; is_3d++) {
        if (!batch.counts[is_3d]) continue;
        skipped_count += broad->context.kernels->make_proxies(2 + is_3d, &sources, batch.slots[is_3d],
                                                              batch.proxies[is_3d], batch.counts[is_3d],
                                                              skipped + skipped_count);
    }
    if (kn_tracks_moves(world->collision)) note_moved(world->collision, moved, done);
    for (uint32_t i = 0; i < skipped_count; i++)
        make_bounding_proxy(world, skipped[i]);
    for (uint32_t i = 0; is_for_query && i < done; i++) {
        if (kn_broad_has(broad, moved[i])) kn_broad_patch(broad, moved[i]);
    }
    return done;
}

// Returns how many colliders were woken before memory ran out.
static uint32_t wake_all(kn_world *world, const uint32_t *moved, uint32_t count) {
    kn_broad_phase *broad = &world->collision->broad;
    for (uint32_t i = 0; i < count; i++) {
        if (!kn_broad_is_moving(broad, moved[i]) &&
            !kn_broad_wake(broad, moved[i], kn_space_of(world, moved[i]),
                           &kn_collider_at(world, moved[i])->filter))
            return i;
    }
    return count;
}

bool kn_update_proxies(kn_world *world, bool is_for_query) {
    const uint32_t *moved;
    for (uint32_t count; (count = kn_take_moved(world, &moved)) != 0;) {
        uint32_t done = make_proxies(world, moved, count, is_for_query);
        if (done < count)
            done +=
                make_proxies(world, moved + done, wake_all(world, moved + done, count - done), is_for_query);
        if (done == count) continue;
        kn_stop_taking_moved(world, moved + done, count - done);
        return false;
    }
    return true;
}

bool kn_prepare_query(kn_world *world, kn_space space, const kn_group_filter *masks) {
    return kn_update_proxies(world, true) && kn_broad_prepare(&world->collision->broad, space, masks);
}

static void wake_unless_static(uint32_t slot, void *world) {
    if (!kn_collider_at(world, slot)->filter.is_static) kn_watch(world, slot, true);
}

// Marking the whole grid as moved would retest every resting collider within it.
void kn_wake_near_tile(kn_world *world, uint32_t slot, int32_t column, int32_t row) {
    static const kn_group_filter all;
    kn_collision *collision = world->collision;
    kn_world_shape world_shape;
    if (!kn_collider_at(world, slot)->filter.is_static ||
        ++collision->changed_tile_count > MAX_TILES_SEARCHED ||
        !kn_prepare_query(world, kn_space_of(world, slot), &all) ||
        !kn_world_shape_of(world, slot, &world_shape)) {
        kn_watch(world, slot, true);
        return;
    }
    kn_dbox bounds = kn_dbox_grown(kn_bounds_of_tile(&world_shape, column, row),
                                   KN_MARGIN_TOLERANCES * kn_world_shape_tolerance(&world_shape, kn_dzero));
    kn_leaf_search search = { { bounds, kn_dzero, &(double){ 0 } },
                              .visit = wake_unless_static,
                              .context = world };
    kn_broad_probe(&collision->broad, kn_space_of(world, slot), &all, &search);
}
