// Detection: comparing the current overlaps with the pair table.
//
// A failed detection can simply be repeated: ended pairs wait for their exits, no pair begins until all that
// can fail has been done, and no collider comes to rest until a detection has succeeded since it last moved.
#include "collision/state.h"

enum {
    EDGE_WALK_COST = 32, // The cost of following one edge, in reads of a pair's stamp.
    PAIRS_AT_ONCE = 64,
    LOOK_AHEAD = 8
};

// Ending pairs

// Resuming wakes a collider, so a paused pair that is skipped here is tested again then.
static void end_unless_paused(kn_world *world, uint32_t index) {
    kn_pair_table *pairs = &world->collision->pairs;
    if (!kn_pair_is_paused(world, kn_pair_at(pairs, index)))
        kn_pairs_end(pairs, world, index, KN_EXIT_PARTED);
}

static void recheck_pairs(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    for (uint32_t slot; (slot = kn_slot_set_take(&collision->recheck)) != 0;) {
        for (uint32_t edge = pairs->first_edges.items[slot], next; edge; edge = next) {
            next = kn_next_edge(pairs, edge);
            uint32_t other = kn_slot_in(kn_far_end(pairs, edge));
            if (kn_node_at(world, slot)->layer != kn_node_at(world, other)->layer ||
                !kn_passes_filters(world, slot, other)) {
                kn_pairs_end(pairs, world, edge / 2, KN_EXIT_FILTERED);
            } else if (!kn_broad_has(&collision->broad, slot)) {
                end_unless_paused(world, edge / 2);
            }
        }
    }
}

// Each loop prefetches what the next one reads.
static void end_if_moving(kn_world *world, const uint32_t *unseen, uint32_t count) {
    const kn_broad_phase *broad = &world->collision->broad;
    kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t i = 0; i < count; i++)
        kn_prefetch_pair(pairs, unseen[i]);
    uint32_t ending[PAIRS_AT_ONCE], ending_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kn_entity *sides = kn_pair_at(pairs, unseen[i])->entity;
        ending[ending_count] = unseen[i];
        ending_count += kn_broad_is_moving(broad, kn_slot_in(sides[0])) ||
                        kn_broad_is_moving(broad, kn_slot_in(sides[1]));
    }
    for (uint32_t i = 0; i < ending_count; i++)
        kn_pairs_prefetch_end(pairs, world, ending[i]);
    for (uint32_t i = 0; i < ending_count; i++)
        end_unless_paused(world, ending[i]);
}

static void end_unseen_among_all(kn_world *world) {
    const kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t begin = 1, end; begin < pairs->states.count; begin = end) {
        end = kn_at_most(begin + KN_BATCH_SIZE, pairs->states.count);
        kn_selection unseen;
        world->collision->broad.context.kernels->list_unseen(pairs->seen_at.items, pairs->stamp, begin, end,
                                                             &unseen);
        for (uint32_t done = 0; done < unseen.count; done += PAIRS_AT_ONCE)
            end_if_moving(world, unseen.indices + done, kn_at_most(unseen.count - done, PAIRS_AT_ONCE));
    }
}

// False if `*budget`, which counts edges, runs out.
static bool end_unseen_of(kn_world *world, const kn_bvh *moving, uint32_t *budget) {
    kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t leaf = 0; leaf < moving->slots.count; leaf++) {
        for (uint32_t edge = pairs->first_edges.items[moving->slots.items[leaf]], next; edge; edge = next) {
            if (!(*budget)--) return false;
            next = kn_next_edge(pairs, edge);
            if (pairs->seen_at.items[edge / 2] != pairs->stamp) end_unless_paused(world, edge / 2);
        }
    }
    return true;
}

// Pairs of resting colliders were not tested, and persist. Where most colliders rest, only the edges of the
// moving ones are visited.
static void end_unseen_pairs(kn_world *world) {
    const kn_broad_phase *broad = &world->collision->broad;
    uint32_t budget = world->collision->pairs.states.count / EDGE_WALK_COST;
    bool is_walking = broad->moving_count < budget;
    for (uint32_t i = 1; is_walking && i < broad->buckets.count; i++)
        is_walking = end_unseen_of(world, &broad->buckets.items[i].tiers[KN_TIER_MOVING], &budget);
    if (!is_walking) end_unseen_among_all(world);
}

// The detection

static bool reserve_delivery(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_collision *collision = world->collision;
    uint32_t enters = collision->new_overlaps.count, exits = collision->pairs.ended.count;
    // A pair that a sweep passes through gets its hit in this step or never, so the room is reserved now.
    uint32_t hits = collision->sweeps.count && kn_has_listeners(world, KN_EVENT_HIT)
                        ? collision->pairs.used_count + enters
                        : 0;
    return kn_pairs_reserve(&collision->pairs, allocator, enters) &&
           kn_pairs_reserve_sort(&collision->pairs, allocator, hits ? hits : enters + exits) &&
           KN_RESERVE(allocator, collision->delivered.listened_hits, hits) &&
           KN_RESERVE(allocator, collision->entering, enters) &&
           KN_RESERVE(allocator, collision->delivered.enters, enters) &&
           KN_RESERVE(allocator, collision->delivered.exits, exits + collision->sweeps.count) &&
           KN_RESERVE(allocator, collision->delivered.passed, collision->sweeps.count);
}

static void prefetch_side(const kn_world *world, uint32_t slot) {
    KN_PREFETCH(&world->entities.handles.items[slot]);
    KN_PREFETCH(&world->collision->pairs.first_edges.items[slot]);
}

static void begin_new_pairs(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    const kn_new_overlap *overlaps = collision->new_overlaps.items;
    uint32_t count = collision->new_overlaps.count;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * LOOK_AHEAD < count) {
            prefetch_side(world, overlaps[i + 2 * LOOK_AHEAD].a);
            prefetch_side(world, overlaps[i + 2 * LOOK_AHEAD].b);
        }
        if (i + LOOK_AHEAD < count)
            kn_pairs_prefetch_add(pairs, overlaps[i + LOOK_AHEAD].a, overlaps[i + LOOK_AHEAD].b, LOOK_AHEAD);
        uint32_t index =
            kn_pairs_add(pairs, kn_entity_at(world, overlaps[i].a), kn_entity_at(world, overlaps[i].b));
        kn_pair_state *pair = kn_pair_at(pairs, index);
        bool is_swapped = kn_slot_in(pair->entity[0]) != overlaps[i].a;
        pair->groups[0] = overlaps[i].groups[is_swapped];
        pair->groups[1] = overlaps[i].groups[!is_swapped];
        pair->sweep = overlaps[i].sweep;
        if (pair->sweep) collision->sweeps.items[pair->sweep - 1].pair = index;
        collision->entering.items[i] = index;
    }
    collision->entering.count = count;
}

static bool update_broad_phase(kn_world *world) {
    if (!kn_update_proxies(world, false) || !kn_stretch_proxies(world)) return false;
    bool is_updated = kn_broad_update(&world->collision->broad);
    kn_restore_proxies(world);
    return is_updated;
}

kn_status kn_collision_detect(kn_world *world, const char *call) {
    kn_collision *collision = world->collision;
    kn_forget_delivered(world);
    collision->new_overlaps.count = collision->sweeps.count = collision->changed_tile_count = 0;
    if (!update_broad_phase(world) || !kn_find_overlaps(world)) {
        if (!kn_has_too_many_pairs(collision)) return kn_fail_memory(world, call);
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "over %d pairs overlap; filter some out, or spread the colliders", KN_MAX_PAIRS);
    }
    recheck_pairs(world);
    end_unseen_pairs(world);
    if (!reserve_delivery(world)) return kn_fail_memory(world, call);

    begin_new_pairs(world);
    kn_advance_sweep_starts(world);
    collision->broad.detection++;
    return KN_OK;
}
