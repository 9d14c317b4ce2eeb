// What must hold after any calls at all.
#include "session.h"

#include <string.h>

static bool is_same(kn_entity a, kn_entity b) {
    return a.bits == b.bits;
}

static kn_entity after(kn_world *world, kn_entity entity) {
    return kn_entity_walk(world, kn_entity_null, entity);
}

static void check_children(kn_world *world, kn_entity parent) {
    kn_entity previous = kn_entity_null;
    int32_t count = 0;
    bool is_active = !parent.bits || kn_entity_is_active(world, parent);
    for (kn_entity it = kn_entity_first_child(world, parent); it.bits;
         it = kn_entity_next_sibling(world, it)) {
        FUZZ_CHECK(is_same(kn_entity_parent(world, it), parent));
        FUZZ_CHECK(is_same(kn_entity_previous_sibling(world, it), previous));
        FUZZ_CHECK(kn_entity_is_active(world, it) == (is_active && kn_entity_is_enabled(world, it)));
        FUZZ_CHECK(++count <= kn_world_entity_count(world));
        previous = it;
    }
    FUZZ_CHECK(is_same(kn_entity_last_child(world, parent), previous));
    FUZZ_CHECK(kn_entity_child_count(world, parent) == count);
}

void check_tree(kn_world *world) {
    int32_t count = 0;
    check_children(world, kn_entity_null);
    for (kn_entity it = after(world, kn_entity_null); it.bits; it = after(world, it)) {
        FUZZ_CHECK(kn_entity_is_alive(world, it) && ++count <= kn_world_entity_count(world));
        FUZZ_CHECK(is_same(kn_world_find_id(world, kn_entity_id(world, it)), it));
        check_children(world, it);
    }
    FUZZ_CHECK(count == kn_world_entity_count(world));
}

static int8_t *entry_of(session *s, int64_t a, int64_t b) {
    return a >= 0 && b >= 0 && a < LEDGER_IDS && b < LEDGER_IDS
               ? &s->ledger.open[a < b ? a : b][a < b ? b : a]
               : NULL;
}

static void count_pairs(session *s, kn_pair_array pairs, int change) {
    for (const kn_pair *pair = pairs.items; pairs.count-- > 0; pair++) {
        FUZZ_CHECK(pair->a_id < pair->b_id && pair->a_id != -1 && pair->b_id != -1);
        int8_t *entry = entry_of(s, pair->a_id, pair->b_id);
        if (!entry) continue;
        *entry = (int8_t)(*entry + change);
        FUZZ_CHECK(change < 0 ? *entry >= 0 : *entry <= 2);
    }
}

void enter_in_ledger(session *s) {
    kn_world *world = s->stage.world;
    kn_pair_array enters = kn_world_pairs(world, KN_EVENT_ENTER);
    count_pairs(s, enters, 1);
    count_pairs(s, kn_world_pairs(world, KN_EVENT_EXIT), -1);
    for (int32_t i = 0; i < enters.count; i++) {
        const int8_t *entry = entry_of(s, enters.items[i].a_id, enters.items[i].b_id);
        FUZZ_CHECK(!entry || *entry <= 1);
    }
    for (kn_entity it = after(world, kn_entity_null); it.bits; it = after(world, it)) {
        kn_entity partners[8];
        int32_t count = kn_collider_partners(world, it, partners, 8);
        for (int32_t i = 0; i < count && i < 8; i++) {
            const int8_t *entry = entry_of(s, kn_entity_id(world, it), kn_entity_id(world, partners[i]));
            FUZZ_CHECK(kn_entity_is_alive(world, partners[i]) && (!entry || *entry == 1));
        }
    }
}

ledger ledger_without_transients(const session *s) {
    kn_world *world = s->stage.world;
    ledger kept = s->ledger;
    for (int id = 0; id < LEDGER_IDS; id++) {
        kn_entity entity = kn_world_find_id(world, id);
        while (entity.bits && !kn_entity_is_transient(world, entity))
            entity = kn_entity_parent(world, entity);
        for (int other = 0; entity.bits && other < LEDGER_IDS; other++)
            kept.open[id][other] = kept.open[other][id] = 0;
    }
    return kept;
}

static bool is_halted(kn_world *world, kn_entity entity) {
    while (entity.bits && !kn_entity_is_paused(world, entity))
        entity = kn_entity_parent(world, entity);
    return entity.bits != 0;
}

static bool is_hit(kn_pair_array hits, kn_entity a, kn_entity b) {
    for (int32_t i = 0; i < hits.count; i++) {
        if (is_same(hits.items[i].a, a) && is_same(hits.items[i].b, b)) return true;
    }
    return false;
}

static void check_pair(kn_world *world, kn_pair_array hits, kn_entity a, kn_entity b) {
    bool collide = kn_entities_explain(world, a, b, NULL, 0) == KN_VERDICT_COLLIDING;
    FUZZ_CHECK(!collide || (kn_entities_overlap(world, a, b) && kn_entities_overlap(world, b, a)));
    if (is_halted(world, a) && is_halted(world, b)) {
        FUZZ_CHECK(!is_hit(hits, a, b));
    } else if (collide) {
        FUZZ_CHECK(is_hit(hits, a, b));
    } else if (!kn_collider_get(world, a).swept && !kn_collider_get(world, b).swept) {
        FUZZ_CHECK(!is_hit(hits, a, b));
    }
}

void check_hits(kn_world *world, const kn_event *event, void *context) {
    (void)event, (void)context;
    kn_pair_array hits = kn_world_pairs(world, KN_EVENT_HIT);
    for (kn_entity a = after(world, kn_entity_null); a.bits; a = after(world, a)) {
        if (!kn_collider_exists(world, a)) continue;
        for (kn_entity b = after(world, kn_entity_null); b.bits; b = after(world, b)) {
            if (kn_collider_exists(world, b) && kn_entity_id(world, a) < kn_entity_id(world, b))
                check_pair(world, hits, a, b);
        }
    }
}

void check_that_all_exit(session *s) {
    static const ledger empty;
    kn_world *world = s->stage.world;
    for (kn_entity it = kn_entity_first_child(world, kn_entity_null); it.bits;
         it = kn_entity_next_sibling(world, it))
        FUZZ_CHECK(kn_entity_set_enabled(world, it, false) == KN_OK);
    FUZZ_CHECK(kn_world_step(world, 0) == KN_OK);
    enter_in_ledger(s);
    FUZZ_CHECK(memcmp(&s->ledger, &empty, sizeof empty) == 0);
}

bool are_same_files(const kn_saved_scene *a, const kn_saved_scene *b) {
    return a->size == b->size && (!a->size || memcmp(a->bytes, b->bytes, a->size) == 0);
}
