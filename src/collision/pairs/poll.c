// Reading the latest step's events, and a collider's present partners.
#include "collision/id_heap.h"
#include "collision/state.h"

static bool collect_hits(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_pair_table *pairs = &world->collision->pairs;
    kn_delivered *delivered = &world->collision->delivered;
    if (delivered->has_current_hits) return true;
    if (!KN_RESERVE(allocator, delivered->polled_hits, pairs->used_count) ||
        !KN_RESERVE(allocator, delivered->hits, pairs->used_count) ||
        !kn_pairs_reserve_sort(pairs, allocator, pairs->used_count)) {
        return false;
    }

    delivered->polled_hits.count = delivered->hits.count = 0;
    for (uint32_t index = 1; index < pairs->states.count; index++) {
        const kn_pair_state *pair = kn_pair_at(pairs, index);
        if (kn_pair_has_hit(pairs, pair) && !kn_pair_is_paused(world, pair))
            KN_PUSH(delivered->polled_hits, index);
    }
    kn_pairs_sort(pairs, &delivered->polled_hits);
    for (uint32_t i = 0; i < delivered->polled_hits.count; i++)
        kn_describe_pair(world, kn_pair_at(pairs, delivered->polled_hits.items[i]),
                         &delivered->hits.items[delivered->hits.count++]);
    delivered->has_current_hits = true;
    return true;
}

static kn_pair_array view_of(const kn_pair_records *records) {
    return (kn_pair_array){ records->items, (int32_t)records->count };
}

kn_pair_array kn_world_pairs(kn_world *world, kn_event_type type) {
    if (!world) return (kn_pair_array){ NULL, 0 };
    const kn_delivered *delivered = &world->collision->delivered;
    if (type == KN_EVENT_EXIT) return view_of(&delivered->exits);
    if (type == KN_EVENT_ENTER) return view_of(&delivered->enters);
    if (type == KN_EVENT_BUMP) return view_of(&delivered->bumps);
    if (type != KN_EVENT_HIT) {
        kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                "only collision events have pairs; ask for exits, enters, hits or bumps");
    } else if (collect_hits(world)) {
        return view_of(&delivered->hits);
    } else {
        kn_fail_memory(world, __func__);
    }
    return (kn_pair_array){ NULL, 0 };
}

kn_pair_iter kn_world_enters(kn_world *world, uint64_t a_groups, uint64_t b_groups) {
    return (
        kn_pair_iter){ .world = world, .type = KN_EVENT_ENTER, .a_groups = a_groups, .b_groups = b_groups };
}

kn_pair_iter kn_world_hits(kn_world *world, uint64_t a_groups, uint64_t b_groups) {
    return (kn_pair_iter){ .world = world, .type = KN_EVENT_HIT, .a_groups = a_groups, .b_groups = b_groups };
}

kn_pair_iter kn_world_bumps(kn_world *world, uint64_t a_groups, uint64_t b_groups) {
    return (
        kn_pair_iter){ .world = world, .type = KN_EVENT_BUMP, .a_groups = a_groups, .b_groups = b_groups };
}

kn_pair_iter kn_world_exits(kn_world *world, uint64_t a_groups, uint64_t b_groups) {
    return (
        kn_pair_iter){ .world = world, .type = KN_EVENT_EXIT, .a_groups = a_groups, .b_groups = b_groups };
}

static bool is_in(uint64_t groups, uint64_t wanted) {
    return wanted == KN_ANY_GROUP || groups & wanted;
}

static void swap_sides(const kn_pair *pair, kn_pair *swapped) {
    swapped->a = pair->b, swapped->a_id = pair->b_id, swapped->a_user = pair->b_user,
    swapped->a_groups = pair->b_groups;
    swapped->b = pair->a, swapped->b_id = pair->a_id, swapped->b_user = pair->a_user,
    swapped->b_groups = pair->a_groups;
}

bool kn_pair_next(kn_pair_iter *iter) {
    if (!iter) return false;
    kn_pair_array all = kn_world_pairs(iter->world, iter->type);
    while (iter->cursor >= 0 && iter->cursor < all.count) {
        const kn_pair *pair = &all.items[iter->cursor++];
        bool is_forward = is_in(pair->a_groups, iter->a_groups) && is_in(pair->b_groups, iter->b_groups);
        if (!is_forward && !(is_in(pair->b_groups, iter->a_groups) && is_in(pair->a_groups, iter->b_groups)))
            continue;
        if (iter->type != KN_EVENT_EXIT && iter->world->collision->delivered.has_removals &&
            !(kn_still_collides(iter->world, pair->a) && kn_still_collides(iter->world, pair->b)))
            continue;
        iter->pair = *pair;
        if (!is_forward) swap_sides(pair, &iter->pair);
        iter->a = is_forward ? pair->a : pair->b;
        iter->b = is_forward ? pair->b : pair->a;
        return true;
    }
    return false;
}

bool kn_next_overlap(const kn_world *world, uint32_t *cursor, kn_entity pair[2]) {
    const kn_pair_table *pairs = &world->collision->pairs;
    while (++*cursor < pairs->states.count) {
        const kn_pair_state *state = kn_pair_at(pairs, *cursor);
        if (state->phase != KN_PAIR_ENTERED) continue;
        pair[0] = state->entity[0];
        pair[1] = state->entity[1];
        return true;
    }
    return false;
}

int32_t kn_collider_partners(kn_world *world, kn_entity entity, kn_entity *partners, int32_t capacity) {
    if (!kn_collider_exists(world, entity)) return 0;
    const kn_pair_table *pairs = &world->collision->pairs;
    kn_id_heap lowest = kn_id_heap_begin(partners, capacity);
    for (uint32_t edge = pairs->first_edges.items[kn_slot_in(entity)]; edge;
         edge = kn_next_edge(pairs, edge)) {
        if (kn_pair_at(pairs, edge / 2)->phase == KN_PAIR_ENTERED)
            kn_id_heap_push(&lowest, kn_far_end(pairs, edge));
    }
    return kn_id_heap_finish(&lowest);
}
