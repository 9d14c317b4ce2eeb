// Detection: bringing bodies up to date, and comparing the overlaps with the pairs that are known.
//
// A failed detection can simply be repeated: ended pairs wait for their exits, no pair begins until all that
// can fail has been done, and no collider comes to rest until a detection has succeeded since it last moved.
#include "collision/state.h"

enum {
    PLACEMENTS_AT_ONCE = 128, // Few enough to be still in cache when their bodies are made.
    EDGE_WALK_COST = 4        // Of visiting a collider's edges, in looks at a pair's stamp.
};

// Bodies

KN_ALWAYS_INLINE bool update_body(kn_world *world, const kn_moved *moved) {
    uint32_t slot = moved->slot;
    kn_collision *collision = world->collision;
    const kn_collider_def *collider = kn_collider_at(world, slot);
    kn_bounds2 bounds;
    if (!kn_make_body(collider, moved, &collision->bodies.items[slot], &bounds)) {
        kn_broad_remove(&collision->broad, slot);
        kn_doubt_pairs(collision, slot);
        return true;
    }
    if (!kn_broad_is_moving(&collision->broad, slot) &&
        !kn_broad_wake(&collision->broad, slot, kn_node_at(world, slot)->layer, collider)) {
        return false;
    }
    kn_broad_move(&collision->broad, slot, bounds);
    return true;
}

static bool update_bodies(kn_world *world) {
    kn_moved moved[PLACEMENTS_AT_ONCE];
    for (uint32_t count; (count = kn_take_moved(world, moved, PLACEMENTS_AT_ONCE)) != 0;) {
        for (uint32_t i = 0; i < count; i++) {
            if (update_body(world, &moved[i])) continue;
            while (i < count)
                kn_watch(world, moved[i++].slot, true);
            return false;
        }
    }
    return true;
}

// Overlaps

static bool passes_filters(const kn_world *world, uint32_t a, uint32_t b) {
    const kn_collider_def *first = kn_collider_at(world, a), *second = kn_collider_at(world, b);
    if ((first->is_static && second->is_static) ||
        !kn_groups_meet(kn_group_filter_of(first), kn_group_filter_of(second)))
        return false;
    if (!first->owner.bits && !second->owner.bits) return true;
    return !kn_are_kin(kn_entity_at(world, a), first->owner, kn_entity_at(world, b), second->owner);
}

// For bodies that have passed the batched test.
static bool passes_exact_test(const kn_world *world, uint32_t a, uint32_t b) {
    const kn_body *bodies = world->collision->bodies.items;
    if (!kn_body_needs_exact_test(&bodies[a]) && !kn_body_needs_exact_test(&bodies[b])) return true;
    // In order of id, so that rounding does not depend on which of them the BVH gave first.
    bool is_in_order = kn_entity_at(world, a).bits < kn_entity_at(world, b).bits;
    return kn_bodies_overlap(&bodies[is_in_order ? a : b], &bodies[is_in_order ? b : a]);
}

static bool has_too_many_pairs(const kn_collision *collision) {
    return collision->pairs.used_count + collision->newly_found.count > KN_MAX_PAIRS;
}

static bool note_overlaps(const kn_batch *batch, void *context) {
    kn_world *world = context;
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    uint32_t passed[KN_BATCH_ROOM];
    uint32_t count = collision->broad.context.kernels->test_bodies(collision->bodies.items, batch, passed);
    if (!KN_RESERVE(&world->allocator, collision->newly_found, collision->newly_found.count + count))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = batch->first[passed[i]], b = batch->second[passed[i]];
        uint32_t known = kn_map_get(&pairs->by_slots, kn_pair_key(a, b));
        // A known pair has passed the filters, and a change to them makes it doubtful.
        if ((!known && !passes_filters(world, a, b)) || !passes_exact_test(world, a, b)) continue;
        if (known) {
            pairs->seen_at.items[known] = pairs->stamp;
        } else {
            KN_PUSH(collision->newly_found, kn_pair_key(a, b));
        }
    }
    return !has_too_many_pairs(collision);
}

// Endings

static void end_doubtful_pairs(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    while (collision->doubtful.count) {
        uint32_t slot = collision->doubtful.items[--collision->doubtful.count];
        collision->is_doubtful.items[slot] = false;
        for (uint32_t edge = pairs->first_edges.items[slot], next; edge; edge = next) {
            next = kn_next_edge(pairs, edge);
            uint32_t other = kn_slot_in(kn_far_end(pairs, edge));
            if (kn_node_at(world, slot)->layer != kn_node_at(world, other)->layer ||
                !passes_filters(world, slot, other)) {
                kn_pairs_end(pairs, world, edge / 2, KN_EXIT_FILTERED);
            } else if (!kn_broad_has(&collision->broad, slot)) {
                kn_pairs_end(pairs, world, edge / 2, KN_EXIT_PARTED);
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
            kn_pairs_end(pairs, world, index, KN_EXIT_PARTED);
        }
    }
}

static void end_unseen_of(kn_world *world, const kn_bvh *moving) {
    kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t leaf = 0; leaf < moving->slots.count; leaf++) {
        for (uint32_t edge = pairs->first_edges.items[moving->slots.items[leaf]], next; edge; edge = next) {
            next = kn_next_edge(pairs, edge);
            if (pairs->seen_at.items[edge / 2] != pairs->stamp)
                kn_pairs_end(pairs, world, edge / 2, KN_EXIT_PARTED);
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
    collision->newly_found.count = 0;
    collision->pairs.stamp++;
    return update_bodies(world) && kn_broad_update(&collision->broad) &&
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
           KN_RESERVE(allocator, collision->delivered.exits, exits);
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
        uint64_t key = collision->newly_found.items[i];
        kn_entity a = kn_entity_at(world, (uint32_t)(key >> 32)), b = kn_entity_at(world, (uint32_t)key);
        KN_PUSH(collision->entering, kn_pairs_add(&collision->pairs, a, b));
    }
    collision->broad.detection++;
    return KN_OK;
}
