#include "collision/saved.h"

#include "collision/state.h"

#include <stdlib.h>

// An overlap has the first two.
static const kn_field pair_fields[] = {
    KN_SAVED_FIELD("ids", kn_saved_pair, ids, INT64, 2),
    KN_SAVED_FIELD("entered_groups", kn_saved_pair, entered_groups, UINT64, 2),
    KN_SAVED_FIELD("users", kn_saved_pair, users, UINT64, 2),
    KN_SAVED_FIELD("reason", kn_saved_pair, reason, INT32, 0),
};

static const kn_field bump_fields[] = {
    KN_SAVED_FIELD("mover", kn_saved_bump, impact.mover, ENTITY, 0),
    KN_SAVED_FIELD("solid", kn_saved_bump, solid, ENTITY, 0),
    KN_SAVED_FIELD("normal", kn_saved_bump, impact.normal, VEC3, 0),
    KN_SAVED_FIELD("point", kn_saved_bump, impact.point, VEC3, 0),
    KN_SAVED_FIELD("part", kn_saved_bump, impact.part, INT32, 4),
};

const kn_struct_type kn_overlap_fields = {
    .def = { .size = sizeof(kn_saved_pair), .fields = pair_fields, .field_count = 2 }, .is_verbatim = true
};
const kn_struct_type kn_exit_fields = { KN_STRUCT(kn_saved_pair, pair_fields), .is_verbatim = true };
const kn_struct_type kn_bump_fields = { KN_STRUCT(kn_saved_bump, bump_fields), .is_verbatim = true };

// Contacts

kn_saved_contacts kn_count_contacts(const kn_world *world) {
    const kn_collision *collision = world->collision;
    return (kn_saved_contacts){ .overlap_count = collision->pairs.used_count,
                                .exit_count = collision->pairs.ended.count,
                                .bump_count = collision->bumps.count };
}

static kn_saved_pair save_pair(const kn_world *world, const kn_pair_state *pair) {
    kn_saved_pair saved = { .reason = pair->reason };
    for (int side = 0; side < 2; side++) {
        saved.entities[side] = pair->entity[side];
        saved.ids[side] = kn_id_of(world, pair->entity[side]);
        saved.entered_groups[side] = pair->entered_groups[side];
        saved.users[side] = pair->user[side];
    }
    return saved;
}

static int compare_pairs(const void *a, const void *b) {
    const int64_t *first = ((const kn_saved_pair *)a)->ids, *second = ((const kn_saved_pair *)b)->ids;
    int side = first[0] == second[0];
    return (first[side] > second[side]) - (first[side] < second[side]);
}

static bool is_saved(const kn_world *world, kn_entity entity) {
    return kn_slot_of(world, entity) && kn_is_saved_at(world, kn_slot_in(entity));
}

void kn_save_contacts(kn_world *world, kn_saved_contacts *contacts) {
    const kn_collision *collision = world->collision;
    const kn_pair_table *pairs = &collision->pairs;
    contacts->overlap_count = contacts->bump_count = 0;
    for (uint32_t index = 1; index < pairs->states.count; index++) {
        if (kn_pair_at(pairs, index)->phase == KN_PAIR_ENTERED)
            contacts->overlaps[contacts->overlap_count++] = save_pair(world, kn_pair_at(pairs, index));
    }
    for (uint32_t i = 0; i < pairs->ended.count; i++)
        contacts->exits[i] = save_pair(world, kn_pair_at(pairs, pairs->ended.items[i]));
    qsort(contacts->overlaps, contacts->overlap_count, sizeof(kn_saved_pair), compare_pairs);
    qsort(contacts->exits, contacts->exit_count, sizeof(kn_saved_pair), compare_pairs);
    for (uint32_t i = 0; i < collision->bumps.count; i++) {
        kn_bump bump = collision->bumps.items[i];
        if (is_saved(world, bump.solid) && is_saved(world, bump.impact.mover))
            contacts->bumps[contacts->bump_count++] = (kn_saved_bump){ bump.solid, bump.impact };
    }
}

bool kn_reserve_contacts(kn_world *world, const kn_saved_contacts *contacts) {
    return kn_pairs_reserve(&world->collision->pairs, &world->allocator,
                            contacts->overlap_count + contacts->exit_count) &&
           KN_RESERVE(&world->allocator, world->collision->bumps,
                      world->collision->bumps.count + contacts->bump_count);
}

// A filter may have changed since the pair entered, so the next step is to judge it again.
static void restore_overlap(kn_world *world, const kn_saved_pair *saved) {
    kn_collision *collision = world->collision;
    kn_pair_state *pair = kn_pair_at(&collision->pairs,
                                     kn_pairs_add(&collision->pairs, saved->entities[0], saved->entities[1]));
    pair->phase = KN_PAIR_ENTERED;
    for (int side = 0; side < 2; side++) {
        uint32_t slot = kn_slot_in(saved->entities[side]);
        pair->entered_groups[side] = saved->entered_groups[side];
        pair->groups[side] = kn_collider_at(world, slot)->filter.masks.groups;
        kn_slot_set_add(&collision->recheck, slot);
    }
}

// It is in no chain, and either side may be stale.
static void restore_exit(kn_pair_table *pairs, const kn_saved_pair *saved) {
    kn_pair_state pair = { .phase = KN_PAIR_ENDED, .reason = (uint8_t)saved->reason };
    for (int side = 0; side < 2; side++) {
        pair.entity[side] = saved->entities[side];
        pair.entered_groups[side] = pair.groups[side] = saved->entered_groups[side];
        pair.user[side] = saved->users[side];
    }
    uint32_t index = kn_pairs_allocate(pairs);
    *kn_pair_at(pairs, index) = pair;
    pairs->seen_at.items[index] = 0;
    KN_PUSH(pairs->ended, index);
}

// Freeing the replaced entities has ended their pairs. Only the exits and bumps of survivors still matter.
static void drop_replaced_contacts(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_pair_table *pairs = &collision->pairs;
    kn_forget_delivered(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pairs->ended.count; i++) {
        const kn_entity *sides = kn_pair_at(pairs, pairs->ended.items[i])->entity;
        if (kn_is_alive(world, sides[0]) || kn_is_alive(world, sides[1])) {
            pairs->ended.items[kept++] = pairs->ended.items[i];
        } else {
            kn_pairs_free(pairs, pairs->ended.items[i]);
        }
    }
    pairs->ended.count = kept;
    if (!pairs->used_count) kn_pairs_clear(pairs); // So that the loaded pairs lie together.
    kept = 0;
    for (uint32_t i = 0; i < collision->bumps.count; i++) {
        kn_bump bump = collision->bumps.items[i];
        if (kn_is_alive(world, bump.solid) && kn_is_alive(world, bump.impact.mover))
            collision->bumps.items[kept++] = bump;
    }
    collision->bumps.count = kept;
}

void kn_restore_contacts(kn_world *world, const kn_saved_contacts *contacts) {
    drop_replaced_contacts(world);
    for (uint32_t i = 0; i < contacts->overlap_count; i++)
        restore_overlap(world, &contacts->overlaps[i]);
    for (uint32_t i = 0; i < contacts->exit_count; i++)
        restore_exit(&world->collision->pairs, &contacts->exits[i]);
    for (uint32_t i = 0; i < contacts->bump_count; i++)
        KN_PUSH(world->collision->bumps, ((kn_bump){ contacts->bumps[i].solid, contacts->bumps[i].impact }));
}
