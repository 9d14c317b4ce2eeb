// The narrow phase: each candidate pair goes through increasingly costly tests until one decides it.
#include "collision/pairs/hull_tests.h"
#include "collision/state.h"

#include <string.h>

enum {
    NEW_AT_ONCE = 64,
    LOOK_AHEAD = 24
};

// Overlaps are collected over several batches, so that their entries in the pair table can be prefetched.
typedef struct finder {
    kn_world *world;
    uint32_t count;
    uint64_t *keys;
} finder;

static uint64_t key_of(const kn_leaf_pairs *pairs, uint32_t index) {
    return kn_pair_key(pairs->first->slots.items[pairs->batch->first[index]],
                       pairs->second->slots.items[pairs->batch->second[index]]);
}

// Only new pairs are checked: a known pair has passed the filters, and a filter change puts it in `recheck`.
static bool may_enter(const kn_world *world, uint32_t a, uint32_t b) {
    return kn_passes_filters(world, a, b) && !kn_are_both_paused(world, a, b);
}

static void add_new_overlap(kn_world *world, uint32_t a, uint32_t b, uint32_t sweep) {
    KN_PUSH(world->collision->new_overlaps,
            ((kn_new_overlap){ { kn_collider_at(world, a)->filter.masks.groups,
                                 kn_collider_at(world, b)->filter.masks.groups },
                               a,
                               b,
                               sweep }));
}

// Stamps the known pairs, compacts the new ones into `keys`, and returns how many are new.
static uint32_t stamp_known(kn_pair_table *pairs, uint64_t *keys, uint32_t count) {
    const kn_map map = pairs->by_slots;
    if (!map.count) return count;
    for (uint32_t i = 0; i < count && i < LOOK_AHEAD; i++)
        KN_PREFETCH(&map.entries[kn_map_home(&map, keys[i])]);
    uint32_t *seen_at = pairs->seen_at.items, stamp = pairs->stamp, unknown = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) KN_PREFETCH(&map.entries[kn_map_home(&map, keys[i + LOOK_AHEAD])]);
        uint32_t index = kn_map_probe(&map, keys[i])->value;
        seen_at[index] = stamp; // Pair 0 is not used.
        keys[unknown] = keys[i];
        unknown += !index;
    }
    return unknown;
}

// Each key holds two slots.
static inline uint32_t slot_among(const uint64_t *keys, uint32_t index) {
    return (uint32_t)(keys[index / 2] >> index % 2 * 32);
}

// A new pair's data is seldom in cache, so each loop prefetches what the next one reads.
static void note_new(kn_world *world, const uint64_t *keys, uint32_t count) {
    kn_collision *collision = world->collision;
    for (uint32_t i = 0; i < 2 * count; i++) {
        KN_PREFETCH(&collision->colliders.places.items[slot_among(keys, i)]);
        KN_PREFETCH(&kn_node_at(world, slot_among(keys, i))->flags);
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        const kn_pair_filter *filter = &kn_collider_at(world, slot_among(keys, i))->filter;
        KN_PREFETCH(&filter->masks);
        KN_PREFETCH(&filter->is_static);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = (uint32_t)keys[i], b = (uint32_t)(keys[i] >> 32);
        if (may_enter(world, a, b)) add_new_overlap(world, a, b, 0);
    }
}

static bool look_up_overlaps(finder *it) {
    kn_collision *collision = it->world->collision;
    uint32_t count = stamp_known(&collision->pairs, it->keys, it->count);
    it->count = 0;
    if (!KN_RESERVE(&it->world->allocator, collision->new_overlaps, collision->new_overlaps.count + count))
        return false;
    for (uint32_t done = 0; done < count; done += NEW_AT_ONCE)
        note_new(it->world, it->keys + done, kn_at_most(count - done, NEW_AT_ONCE));
    return !kn_has_too_many_pairs(collision);
}

// The last resort: the exact test of the world shapes.
static void test_exactly(finder *it, uint64_t key) {
    kn_world *world = it->world;
    uint32_t a = (uint32_t)(key >> 32), b = (uint32_t)key;
    if (!kn_map_get(&world->collision->pairs.by_slots, key) && !may_enter(world, a, b)) return;
    if (kn_colliders_overlap(world, a, b)) it->keys[it->count++] = key;
}

// Sweeps

// False if memory runs out.
static bool test_sweep(finder *it, const kn_sweep_sides *sides) {
    kn_world *world = it->world;
    kn_collision *collision = world->collision;
    uint32_t a = sides->slots[0], b = sides->slots[1];
    if (kn_map_get(&collision->pairs.by_slots, kn_pair_key(a, b))) {
        test_exactly(it, kn_pair_key(a, b));
        return true;
    }
    kn_sweep sweep;
    if (!may_enter(world, a, b) || !kn_sweep_pair(world, sides, &sweep)) return true;
    if (!KN_RESERVE(&world->allocator, collision->sweeps, collision->sweeps.count + 1) ||
        !KN_RESERVE(&world->allocator, collision->new_overlaps, collision->new_overlaps.count + 1))
        return false;
    KN_PUSH(collision->sweeps, sweep);
    add_new_overlap(world, a, b, collision->sweeps.count);
    return true;
}

// Tests the candidates that have a swept side, and leaves the others in `rest`. False if memory runs out.
static bool test_sweeps(finder *it, const kn_leaf_pairs *pairs, kn_candidates *rest) {
    const kn_store sweep_starts = it->world->collision->sweep_starts;
    const kn_candidates *batch = pairs->batch;
    const uint32_t *first_slots = pairs->first->slots.items, *second_slots = pairs->second->slots.items;
    kn_tile_transform tile_transform = { .slot = 0 };
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t first = batch->first[i], second = batch->second[i];
        if (!kn_store_has(&sweep_starts, first_slots[first]) &&
            !kn_store_has(&sweep_starts, second_slots[second])) {
            rest->first[count] = first, rest->second[count++] = second;
            continue;
        }
        kn_sweep_sides sides = { { first_slots[first], second_slots[second] },
                                 { kn_bvh_proxy(pairs->first, first), kn_bvh_proxy(pairs->second, second) },
                                 pairs->first->dims };
        if (kn_sweep_may_meet(it->world, &sides, &tile_transform) && !test_sweep(it, &sides)) return false;
    }
    rest->count = count;
    // The kernels read whole groups of eight.
    for (; count % 8; count++)
        rest->first[count] = rest->first[0], rest->second[count] = rest->second[0];
    return true;
}

// Batches

static void test_unsure(finder *it, const kn_leaf_pairs *pairs, const kn_selection *unsure) {
    uint8_t results[KN_BATCH_SIZE];
    if (pairs->first->dims == 2) {
        kn_test_by_hulls(it->world, pairs, unsure, results);
    } else {
        memset(results, KN_UNSURE, unsure->count);
    }
    for (uint32_t i = 0; i < unsure->count; i++) {
        uint64_t key = it->keys[it->count] = key_of(pairs, unsure->indices[i]);
        it->count += results[i] == KN_OVERLAPPING;
        if (results[i] == KN_UNSURE) test_exactly(it, key);
    }
}

// Not inlined, so that `results` is not on the stack during a sweep, which needs much stack.
KN_NEVER_INLINE bool test_candidates(finder *it, const kn_candidates *batch, const kn_bvh *first,
                                     const kn_bvh *second) {
    const kn_kernels *kernels = it->world->collision->broad.context.kernels;
    kn_overlap_results results;
    (first->dims == 2 ? kernels->test_proxies2
                      : kernels->test_proxies3)(first->proxies.items, second->proxies.items, batch, &results);

    kn_leaf_pairs pairs = { batch, first, second };
    uint64_t *keys = it->keys + it->count;
    for (uint32_t i = 0; i < results.overlapping.count; i++)
        keys[i] = key_of(&pairs, results.overlapping.indices[i]);
    it->count += results.overlapping.count;
    if (it->world->collision->movers.owners.count)
        kn_skip_cleared_pairs(it->world, batch, first, second, &results.unsure);
    if (results.unsure.count) test_unsure(it, &pairs, &results.unsure);
    return it->count < KN_BATCH_SIZE || look_up_overlaps(it);
}

static bool take_candidates(const kn_candidates *batch, const kn_bvh *first, const kn_bvh *second,
                            void *context) {
    finder *it = context;
    if (!it->world->collision->sweep_starts.owners.count) return test_candidates(it, batch, first, second);
    kn_candidates *unswept = &it->world->collision->unswept;
    return test_sweeps(it, &(kn_leaf_pairs){ batch, first, second }, unswept) &&
           test_candidates(it, unswept, first, second);
}

bool kn_find_overlaps(kn_world *world) {
    finder it = { world, 0, world->collision->overlap_keys };
    kn_pairs_renew_stamp(&world->collision->pairs);
    return kn_broad_find_pairs(&world->collision->broad, (kn_batch_sink){ take_candidates, &it }) &&
           look_up_overlaps(&it);
}
