// Detection: comparing the overlaps with the pairs that are known.
//
// A failed detection can simply be repeated: ended pairs wait for their exits, no pair begins until all that
// can fail has been done, and no collider comes to rest until a detection has succeeded since it last moved.
#include "collision/state.h"

// Of visiting a collider's edges, in looks at a pair's stamp.
enum {
    EDGE_WALK_COST = 4
};

// Overlaps

// For bodies that have passed the batched test.
static bool passes_exact_test(kn_world *world, uint32_t a, uint32_t b) {
    const kn_body *bodies = world->collision->bodies.items;
    float mark = kn_min(bodies[a].radius, bodies[b].radius);
    if (mark >= 0) return true;
    if (mark == KN_BODY_FIGURE) return kn_colliders_overlap(world, a, b);
    bool is_in_order = kn_entity_at(world, a).bits < kn_entity_at(world, b).bits;
    return kn_bodies_overlap(&bodies[is_in_order ? a : b], &bodies[is_in_order ? b : a]);
}

// False if memory runs out.
static bool note_if_new(kn_world *world, uint32_t a, uint32_t b) {
    kn_collision *collision = world->collision;
    if (!kn_passes_filters(world, a, b) || kn_are_both_halted(world, a, b)) return true;
    if (!kn_collider_at(world, a)->swept && !kn_collider_at(world, b)->swept) {
        if (passes_exact_test(world, a, b)) KN_PUSH(collision->newly_found, ((kn_find){ a, b, 0 }));
        return true;
    }
    kn_sweep sweep;
    if (!kn_sweep_pair(world, a, b, &sweep)) return true;
    if (!KN_RESERVE(&world->allocator, collision->sweeps, collision->sweeps.count + 1)) return false;
    KN_PUSH(collision->sweeps, sweep);
    KN_PUSH(collision->newly_found, ((kn_find){ a, b, collision->sweeps.count }));
    return true;
}

static bool has_too_many_pairs(const kn_collision *collision) {
    return collision->pairs.used_count + collision->newly_found.count > KN_MAX_PAIRS;
}

static bool note_overlaps(const kn_candidates *batch, void *context) {
    kn_world *world = context;
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    uint32_t passed[KN_BATCH_ROOM];
    uint32_t count = collision->broad.context.kernels->test_bodies(collision->bodies.items, batch, passed);
    if (!KN_RESERVE(&world->allocator, collision->newly_found, collision->newly_found.count + count))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = batch->first[passed[i]], b = batch->second[passed[i]];
        // A known pair has passed the filters, and a change to them makes it doubtful.
        uint32_t known = kn_map_get(&pairs->by_slots, kn_pair_key(a, b));
        if (!known && !note_if_new(world, a, b)) return false;
        if (known && passes_exact_test(world, a, b)) pairs->seen_at.items[known] = pairs->stamp;
    }
    return !has_too_many_pairs(collision);
}

// Endings

// Resuming wakes a collider, so a pair that is passed over here is looked at again then.
static void part_unless_silent(kn_world *world, uint32_t index) {
    kn_pair_table *pairs = &world->collision->pairs;
    if (!kn_pair_is_silent(world, kn_pair_at(pairs, index)))
        kn_pairs_end(pairs, world, index, KN_EXIT_PARTED);
}

static void end_doubtful_pairs(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    for (uint32_t slot; (slot = kn_slot_set_take(&collision->doubtful)) != 0;) {
        for (uint32_t edge = pairs->first_edges.items[slot], next; edge; edge = next) {
            next = kn_next_edge(pairs, edge);
            uint32_t other = kn_slot_in(kn_far_end(pairs, edge));
            if (kn_node_at(world, slot)->layer != kn_node_at(world, other)->layer ||
                !kn_passes_filters(world, slot, other)) {
                kn_pairs_end(pairs, world, edge / 2, KN_EXIT_FILTERED);
            } else if (!kn_broad_has(&collision->broad, slot)) {
                part_unless_silent(world, edge / 2);
            }
        }
    }
}

static void end_unseen_among_all(kn_world *world) {
    const kn_broad_phase *broad = &world->collision->broad;
    kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t index = 1; index < pairs->states.count; index++) {
        if (pairs->seen_at.items[index] == pairs->stamp) continue;
        const kn_pair_state *pair = kn_pair_at(pairs, index);
        if (pair->phase != KN_PAIR_ENTERED) continue;
        if (kn_broad_is_moving(broad, kn_slot_in(pair->entity[0])) ||
            kn_broad_is_moving(broad, kn_slot_in(pair->entity[1]))) {
            part_unless_silent(world, index);
        }
    }
}

static void end_unseen_of(kn_world *world, const kn_bvh *moving) {
    kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t leaf = 0; leaf < moving->slots.count; leaf++) {
        for (uint32_t edge = pairs->first_edges.items[moving->slots.items[leaf]], next; edge; edge = next) {
            next = kn_next_edge(pairs, edge);
            if (pairs->seen_at.items[edge / 2] != pairs->stamp) part_unless_silent(world, edge / 2);
        }
    }
}

// Pairs of resting colliders were not tested, and go on. Where most rest, they are not even looked at.
static void end_unseen_pairs(kn_world *world) {
    const kn_broad_phase *broad = &world->collision->broad;
    if (broad->moving_count * EDGE_WALK_COST > world->collision->pairs.states.count) {
        end_unseen_among_all(world);
        return;
    }
    for (uint32_t i = 1; i < broad->buckets.count; i++)
        end_unseen_of(world, &broad->buckets.items[i].tiers[KN_TIER_MOVING]);
}

// All together

static bool find_overlaps(kn_world *world) {
    kn_collision *collision = world->collision;
    collision->newly_found.count = collision->sweeps.count = 0;
    collision->pairs.stamp++;
    return kn_update_bodies(world, false) && kn_broad_update(&collision->broad) &&
           kn_broad_find_pairs(&collision->broad, (kn_batch_sink){ note_overlaps, world });
}

static bool reserve_delivery(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_collision *collision = world->collision;
    uint32_t enters = collision->newly_found.count, exits = collision->pairs.ended.count;
    return kn_pairs_reserve(&collision->pairs, allocator, enters) &&
           kn_pairs_reserve_sort(&collision->pairs, allocator, enters + exits) &&
           KN_RESERVE(allocator, collision->entering, enters) &&
           KN_RESERVE(allocator, collision->delivered.enters, enters) &&
           KN_RESERVE(allocator, collision->delivered.exits, exits + collision->sweeps.count) &&
           KN_RESERVE(allocator, collision->delivered.passed, collision->sweeps.count);
}

kn_status kn_collision_detect(kn_world *world, const char *call) {
    kn_collision *collision = world->collision;
    kn_forget_delivered(world);
    if (!find_overlaps(world)) {
        if (!has_too_many_pairs(collision)) return kn_fail_memory(world, call);
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "over %d pairs overlap; filter some out, or spread the colliders", KN_MAX_PAIRS);
    }
    end_doubtful_pairs(world);
    end_unseen_pairs(world);
    if (!reserve_delivery(world)) return kn_fail_memory(world, call);

    collision->entering.count = 0;
    for (uint32_t i = 0; i < collision->newly_found.count; i++) {
        kn_find find = collision->newly_found.items[i];
        uint32_t index =
            kn_pairs_add(&collision->pairs, kn_entity_at(world, find.a), kn_entity_at(world, find.b));
        kn_pair_at(&collision->pairs, index)->sweep = find.sweep;
        KN_PUSH(collision->entering, index);
    }
    kn_lay_moved_trails(world);
    collision->broad.detection++;
    return KN_OK;
}
