#include "collision/pairs/pair_table.h"

#include "base/sort.h"

void kn_pairs_clear(kn_pair_table *table) {
    table->states.count = table->stamp = 1;
    table->ended.count = table->unused.count = table->used_count = 0;
}

void kn_pairs_release(kn_pair_table *table, const kn_allocator *allocator) {
    KN_RELEASE(allocator, table->states);
    KN_RELEASE(allocator, table->seen_at);
    KN_RELEASE(allocator, table->first_edges);
    KN_RELEASE(allocator, table->ended);
    KN_RELEASE(allocator, table->unused);
    KN_RELEASE(allocator, table->sort_space);
    kn_map_release(&table->by_slots, allocator);
}

void kn_pairs_forget_hits(kn_pair_table *table) {
    table->last_hit[0] = table->last_hit[1] = kn_entity_null;
    for (uint32_t i = 0; i < table->ended.count; i++)
        kn_pair_at(table, table->ended.items[i])->was_hit = false;
}

bool kn_pairs_reserve(kn_pair_table *table, const kn_allocator *allocator, uint32_t count) {
    if (!count) return true;
    uint32_t total = 1 + table->used_count + count;
    return KN_RESERVE(allocator, table->states, total) && KN_RESERVE(allocator, table->seen_at, total) &&
           KN_RESERVE(allocator, table->ended, total) && KN_RESERVE(allocator, table->unused, total) &&
           kn_map_reserve(&table->by_slots, allocator, table->by_slots.count + count);
}

static uint64_t key_of(const kn_pair_state *pair) {
    return kn_pair_key(kn_slot_in(pair->entity[0]), kn_slot_in(pair->entity[1]));
}

// Edge 0 belongs to the unused pair 0, so writing to it at the end of a chain is harmless.
static uint32_t *previous_edge_of(kn_pair_table *table, uint32_t edge) {
    return &kn_pair_at(table, edge / 2)->previous_edge[edge % 2];
}

uint32_t kn_pairs_add(kn_pair_table *table, kn_entity a, kn_entity b) {
    uint32_t index = kn_pairs_allocate(table);
    kn_pair_state *pair = kn_pair_at(table, index);
    *pair = (kn_pair_state){ .entity = { a.bits < b.bits ? a : b, a.bits < b.bits ? b : a },
                             .phase = KN_PAIR_FOUND };
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *first = &table->first_edges.items[kn_slot_in(pair->entity[side])];
        pair->next_edge[side] = *first;
        *previous_edge_of(table, *first) = index * 2 + side;
        *first = index * 2 + side;
    }
    table->seen_at.items[index] = table->stamp;
    kn_map_put(&table->by_slots, key_of(pair), index);
    return index;
}

void kn_pairs_prefetch_add(const kn_pair_table *table, uint32_t a, uint32_t b, uint32_t others) {
    if (others < table->unused.count)
        kn_prefetch_pair(table, table->unused.items[table->unused.count - 1 - others]);
    KN_PREFETCH(kn_pair_at(table, table->first_edges.items[a] / 2)->previous_edge);
    KN_PREFETCH(kn_pair_at(table, table->first_edges.items[b] / 2)->previous_edge);
    KN_PREFETCH(&table->by_slots.entries[kn_map_home(&table->by_slots, kn_pair_key(a, b))]);
}

void kn_pairs_end(kn_pair_table *table, const kn_world *world, uint32_t index, kn_exit_reason reason) {
    kn_pair_state *pair = kn_pair_at(table, index);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t slot = kn_slot_in(pair->entity[side]), next = pair->next_edge[side],
                 previous = pair->previous_edge[side];
        *(previous ? &kn_pair_at(table, previous / 2)->next_edge[previous % 2]
                   : &table->first_edges.items[slot]) = next;
        *previous_edge_of(table, next) = previous;
        pair->user[side] = kn_user_at(world, slot);
    }
    kn_map_remove(&table->by_slots, key_of(pair));
    table->seen_at.items[index] = 0;

    pair->was_hit = kn_pair_has_hit(table, pair);
    pair->reason = (uint8_t)reason;
    pair->phase = pair->phase == KN_PAIR_ENTERED ? KN_PAIR_ENDED : KN_PAIR_DROPPED;
    if (pair->phase == KN_PAIR_ENDED) KN_PUSH(table->ended, index);
}

void kn_pairs_prefetch_end(const kn_pair_table *table, const kn_world *world, uint32_t index) {
    const kn_pair_state *pair = kn_pair_at(table, index);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t slot = kn_slot_in(pair->entity[side]);
        KN_PREFETCH(kn_pair_at(table, pair->next_edge[side] / 2)->previous_edge);
        KN_PREFETCH(kn_pair_at(table, pair->previous_edge[side] / 2)->next_edge);
        KN_PREFETCH(&table->first_edges.items[slot]);
        KN_PREFETCH(&world->entities.users.items[slot]);
        KN_PREFETCH(&kn_node_at(world, slot)->flags);
    }
    KN_PREFETCH(&table->by_slots.entries[kn_map_home(&table->by_slots, key_of(pair))]);
}

void kn_pairs_end_all_of(kn_pair_table *table, const kn_world *world, uint32_t slot, kn_exit_reason reason) {
    while (table->first_edges.items[slot])
        kn_pairs_end(table, world, table->first_edges.items[slot] / 2, reason);
}

void kn_pairs_free(kn_pair_table *table, uint32_t index) {
    kn_pair_at(table, index)->phase = KN_PAIR_FREE;
    KN_PUSH(table->unused, index);
    table->used_count--;
}

bool kn_pairs_reserve_sort(kn_pair_table *table, const kn_allocator *allocator, uint32_t count) {
    return KN_RESERVE(allocator, table->sort_space, 2 * (size_t)count);
}

void kn_pairs_sort(kn_pair_table *table, kn_index_array *indices) {
    // Sort by the higher id first; the sort by the lower id is stable.
    uint64_t *keys = table->sort_space.items;
    for (int side = 1; side >= 0; side--) {
        for (uint32_t i = 0; i < indices->count; i++)
            keys[i] = kn_pair_at(table, indices->items[i])->entity[side].bits >> KN_SLOT_BITS;
        kn_sort_indices(indices->items, keys, indices->count);
    }
}
