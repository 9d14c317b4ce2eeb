// Event delivery, in order: exits, enters, hits, bumps, and the exits of pairs that a sweep passed through.
#include "base/sort.h"
#include "collision/state.h"

#include <kaname/query.h>

enum {
    LOOK_AHEAD = 8
};

// Prefetches the data for the record of a later pair in the list.
static inline void look_ahead(const kn_world *world, const kn_index_array *list, uint32_t now) {
    const kn_pair_table *pairs = &world->collision->pairs;
    if (now + 2 * LOOK_AHEAD < list->count) kn_prefetch_pair(pairs, list->items[now + 2 * LOOK_AHEAD]);
    if (now + LOOK_AHEAD >= list->count) return;
    for (int side = 0; side < 2; side++) {
        uint32_t slot = kn_slot_in(kn_pair_at(pairs, list->items[now + LOOK_AHEAD])->entity[side]);
        KN_PREFETCH(&world->entities.handles.items[slot]);
        KN_PREFETCH(&world->entities.users.items[slot]);
    }
}

static inline uint64_t user_of(const kn_world *world, const kn_pair_state *pair, int side) {
    uint32_t slot = kn_slot_of(world, pair->entity[side]);
    return slot ? kn_user_at(world, slot) : pair->user[side];
}

void kn_describe_pair(const kn_world *world, const kn_pair_state *pair, kn_pair *record) {
    // Written field by field, since clearing the record first would double the cost.
    static const kn_impact no_impact;
    record->a = pair->entity[0], record->b = pair->entity[1];
    record->a_id = kn_id_of(world, pair->entity[0]), record->b_id = kn_id_of(world, pair->entity[1]);
    record->a_user = user_of(world, pair, 0), record->b_user = user_of(world, pair, 1);
    record->a_groups = pair->groups[0], record->b_groups = pair->groups[1];
    record->reason = KN_EXIT_NONE;
    record->impact = no_impact;
}

// Both sides' liveness is read before the first handler runs, so it does not matter which has the lower id.
static void dispatch_to_both(kn_world *world, kn_event event, kn_pair pair, uint64_t so_far) {
    bool a_is_alive = kn_entity_is_alive(world, pair.a), b_is_alive = kn_entity_is_alive(world, pair.b);
    event.reason = pair.reason;
    event.impact = pair.impact;
    if (a_is_alive) {
        event.self = pair.a, event.other = pair.b, event.other_id = pair.b_id, event.other_user = pair.b_user;
        kn_dispatch(world, &event, pair.a_groups, so_far);
    }
    if (b_is_alive) {
        event.self = pair.b, event.other = pair.a, event.other_id = pair.a_id, event.other_user = pair.a_user;
        kn_dispatch(world, &event, pair.b_groups, so_far);
    }
}

void kn_dispatch_last_record(kn_world *world, kn_event_type type, const kn_pair_records *records, float dt) {
    if (!kn_has_listeners(world, type)) return;
    dispatch_to_both(world, (kn_event){ .type = type, .dt = dt }, records->items[records->count - 1],
                     kn_listeners_so_far(world));
}

static void describe_exit(const kn_world *world, const kn_pair_state *pair, kn_pair *record) {
    kn_describe_pair(world, pair, record);
    record->reason = (kn_exit_reason)pair->reason;
    record->a_groups = pair->entered_groups[0];
    record->b_groups = pair->entered_groups[1];
}

static void deliver_exits(kn_world *world, float dt) {
    kn_pair_table *pairs = &world->collision->pairs;
    kn_pair_records *exits = &world->collision->delivered.exits;
    uint32_t count = pairs->ended.count;
    kn_pairs_sort(pairs, &pairs->ended);
    for (uint32_t i = 0; i < count; i++) {
        look_ahead(world, &pairs->ended, i);
        describe_exit(world, kn_pair_at(pairs, pairs->ended.items[i]), &exits->items[i]);
        kn_pairs_free(pairs, pairs->ended.items[i]);
    }
    // Pairs that the handlers end from here on exit in the next step.
    pairs->ended.count = 0;

    while (exits->count < count && kn_has_listeners(world, KN_EVENT_EXIT)) {
        exits->count++;
        kn_dispatch_last_record(world, KN_EVENT_EXIT, exits, dt);
    }
    exits->count = count;
}

static void sort_enters(kn_collision *collision) {
    kn_pairs_sort(&collision->pairs, &collision->entering);
    if (!collision->sweeps.count) return;
    uint64_t *keys = collision->pairs.sort_space.items;
    for (uint32_t i = 0; i < collision->entering.count; i++) {
        uint32_t sweep = kn_pair_at(&collision->pairs, collision->entering.items[i])->sweep;
        keys[i] = kn_sort_key_of(sweep ? collision->sweeps.items[sweep - 1].impact.fraction : INFINITY);
    }
    kn_sort_indices(collision->entering.items, keys, collision->entering.count);
}

static void deliver_enters(kn_world *world, float dt) {
    kn_collision *collision = world->collision;
    sort_enters(collision);
    for (uint32_t i = 0; i < collision->entering.count; i++) {
        look_ahead(world, &collision->entering, i);
        kn_pair_state *pair = kn_pair_at(&collision->pairs, collision->entering.items[i]);
        if (pair->phase == KN_PAIR_DROPPED) {
            kn_pairs_free(&collision->pairs, collision->entering.items[i]);
            continue;
        }
        pair->phase = KN_PAIR_ENTERED;
        pair->entered_groups[0] = pair->groups[0];
        pair->entered_groups[1] = pair->groups[1];
        kn_pair *record = &collision->delivered.enters.items[collision->delivered.enters.count++];
        kn_describe_pair(world, pair, record);
        if (pair->sweep) {
            const kn_sweep *sweep = &collision->sweeps.items[pair->sweep - 1];
            record->impact = sweep->impact;
            if (sweep->passes_through) KN_PUSH(collision->delivered.passed, collision->entering.items[i]);
        }
        kn_dispatch_last_record(world, KN_EVENT_ENTER, &collision->delivered.enters, dt);
    }
}

// Detection has finished with the stamps, so they now keep a pair with two listeners from being listed twice.
static void list_hit(kn_collision *collision, uint32_t index) {
    if (collision->pairs.seen_at.items[index] == collision->pairs.stamp) return;
    collision->pairs.seen_at.items[index] = collision->pairs.stamp;
    KN_PUSH(collision->delivered.listened_hits, index);
}

static bool is_selected_for_hits(const kn_world *world, const kn_pair_state *pair) {
    return kn_is_selected(world, kn_slot_in(pair->entity[0]), KN_EVENT_HIT) ||
           kn_is_selected(world, kn_slot_in(pair->entity[1]), KN_EVENT_HIT);
}

static bool list_listened_hits(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    collision->delivered.listened_hits.count = 0;
    if (!kn_has_listeners(world, KN_EVENT_HIT)) return true;
    if (!KN_RESERVE(&world->allocator, collision->delivered.listened_hits, pairs->used_count)) return false;
    kn_pairs_renew_stamp(pairs);

    kn_audience audience = kn_world_audience(world, KN_EVENT_HIT);
    bool world_listens = audience.hears_all || audience.groups || audience.has_selectors;
    for (uint32_t index = 1; world_listens && index < pairs->states.count; index++) {
        const kn_pair_state *pair = kn_pair_at(pairs, index);
        if (pair->phase != KN_PAIR_ENTERED) continue;
        if (audience.hears_all || audience.groups & (pair->groups[0] | pair->groups[1]) ||
            (audience.has_selectors && is_selected_for_hits(world, pair)))
            list_hit(collision, index);
    }
    for (uint32_t cursor = 0, slot; (slot = kn_next_listening_slot(world, KN_EVENT_HIT, &cursor)) != 0;) {
        if (slot >= pairs->first_edges.capacity) continue;
        for (uint32_t edge = pairs->first_edges.items[slot]; edge; edge = kn_next_edge(pairs, edge))
            list_hit(collision, edge / 2);
    }
    return kn_pairs_reserve_sort(pairs, &world->allocator, collision->delivered.listened_hits.count);
}

static void note_last_hit(kn_collision *collision, kn_entity a, kn_entity b) {
    collision->pairs.last_hit[0] = a;
    collision->pairs.last_hit[1] = b;
    collision->delivered.has_current_hits = false;
}

static bool deliver_hits(kn_world *world, float dt) {
    kn_collision *collision = world->collision;
    kn_index_array *listened = &collision->delivered.listened_hits;
    if (!list_listened_hits(world)) return false;
    kn_pairs_sort(&collision->pairs, listened);

    uint64_t so_far = kn_listeners_so_far(world);
    for (uint32_t i = 0; i < listened->count; i++) {
        look_ahead(world, listened, i);
        const kn_pair_state *pair = kn_pair_at(&collision->pairs, listened->items[i]);
        if (pair->phase != KN_PAIR_ENTERED || kn_pair_is_paused(world, pair)) continue;
        note_last_hit(collision, pair->entity[0], pair->entity[1]);
        kn_pair record;
        kn_describe_pair(world, pair, &record);
        dispatch_to_both(world, (kn_event){ .type = KN_EVENT_HIT, .dt = dt }, record, so_far);
    }
    note_last_hit(collision, (kn_entity){ UINT64_MAX }, (kn_entity){ UINT64_MAX });
    return true;
}

// Null unless a sweep found the pair in this step.
static kn_sweep *sweep_of(kn_collision *collision, uint32_t index) {
    uint32_t number = kn_pair_at(&collision->pairs, index)->sweep;
    if (!number || number > collision->sweeps.count) return NULL;
    return collision->sweeps.items[number - 1].pair == index ? &collision->sweeps.items[number - 1] : NULL;
}

// Pairs that have not entered yet are dropped. Pairs that have entered may now be apart, and must be free to
// enter again in the next step, as a ricochet does with the one collider of a whole level.
void kn_cut_sweep(kn_world *world, uint32_t slot) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    for (uint32_t edge = pairs->first_edges.items[slot], next; edge; edge = next) {
        next = kn_next_edge(pairs, edge);
        kn_sweep *sweep = sweep_of(collision, edge / 2);
        if (!sweep) continue;
        if (kn_pair_at(pairs, edge / 2)->phase == KN_PAIR_FOUND) {
            kn_pairs_end(pairs, world, edge / 2, KN_EXIT_PARTED);
        } else if (!sweep->passes_through && !sweep->is_cut) {
            sweep->is_cut = true;
            KN_PUSH(collision->delivered.passed, edge / 2);
        }
    }
}

static bool is_still_inside(kn_world *world, uint32_t index) {
    const kn_entity *sides = kn_pair_at(&world->collision->pairs, index)->entity;
    return sweep_of(world->collision, index)->is_cut && kn_entities_overlap(world, sides[0], sides[1]);
}

static void deliver_late_exits(kn_world *world, float dt) {
    kn_pair_table *pairs = &world->collision->pairs;
    kn_delivered *delivered = &world->collision->delivered;
    kn_pairs_sort(pairs, &delivered->passed);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < delivered->passed.count; i++) {
        // A pair that a handler has ended exits in the next step, with that reason.
        uint32_t index = delivered->passed.items[i];
        if (kn_pair_at(pairs, index)->phase != KN_PAIR_ENTERED || is_still_inside(world, index)) continue;
        kn_pairs_end(pairs, world, index, KN_EXIT_PARTED);
        delivered->passed.items[kept++] = pairs->ended.items[--pairs->ended.count];
        describe_exit(world, kn_pair_at(pairs, index), &delivered->exits.items[delivered->exits.count++]);
        kn_dispatch_last_record(world, KN_EVENT_EXIT, &delivered->exits, dt);
    }
    delivered->passed.count = kept;
    world->collision->sweeps.count = 0;
}

kn_status kn_collision_deliver(kn_world *world, const char *call, float dt) {
    deliver_exits(world, dt);
    deliver_enters(world, dt);
    bool has_hit = deliver_hits(world, dt), has_bumped = kn_deliver_bumps(world, dt);
    deliver_late_exits(world, dt);
    return has_hit && has_bumped ? KN_OK : kn_fail_memory(world, call);
}
