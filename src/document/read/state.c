#include "document/read/state.h"

#include "collision/mover/saved.h"
#include "document/scene_type.h"
#include "scene/survivors.h"
#include "world/replace.h"

#include <stdio.h>

int64_t kn_read_next_id(kn_reader *reader, const kn_value *root) {
    const kn_value *state = reader->reading->state ? kn_get_object(reader->load, root, "state") : NULL;
    if (!state) return -1;
    const kn_value *given = kn_get(reader->load, state, "next_id");
    int64_t next_id = -1;
    if (!kn_to_int(given, &next_id) || next_id < 0)
        kn_expected(reader->load, "next_id", "a whole number above every id", given);
    return kn_reader_is_ok(reader) ? next_id : -1;
}

void kn_start_ids(kn_reader *reader) {
    kn_transaction *transaction = &reader->load->transaction;
    kn_transaction_start_ids(reader->world, transaction, reader->lowest_id);
    if (transaction->zero_serial + (uint64_t)reader->next_id < KN_SERIAL_LIMIT) return;
    kn_load_fail(
        reader->load, KN_ERROR_LIMIT,
        "a world can give out only 2^40 ids in its life, and the file needs more than this one has left");
}

typedef struct record_type {
    const char *key;
    const kn_struct_type *layout;
    const char *(*fault_in)(kn_reader *reader, void *record, kn_lookup *seen); ///< Null if it has none.
} record_type;

static void *read_records(kn_reader *reader, const kn_value *state, record_type type, uint32_t *count) {
    const kn_value *list = kn_get_list(reader->load, state, type.key);
    *count = (uint32_t)kn_length_of(list);
    if (*count > KN_MAX_PAIRS / 2)
        kn_load_fail(reader->load, KN_ERROR_LIMIT, "it has over %d \"%s\"", KN_MAX_PAIRS / 2, type.key);
    unsigned char *records = kn_load_allocate(reader->load, *count, type.layout->def.size);
    kn_lookup seen = { 0 };
    for (size_t i = 0; i < *count && kn_reader_is_ok(reader); i++) {
        char place[sizeof(kn_item_key) + 8];
        snprintf(place, sizeof place, "state: %s", kn_key_of_item(type.key, i).text);
        if (!kn_is(kn_item_of(list, i), KN_VALUE_OBJECT))
            kn_expected(reader->load, type.key, "made of objects", kn_item_of(list, i));
        reader->part = place;
        kn_read_struct(reader, kn_item_of(list, i), type.layout, records + i * type.layout->def.size);
        const char *fault = kn_reader_is_ok(reader)
                                ? type.fault_in(reader, records + i * type.layout->def.size, &seen)
                                : NULL;
        if (fault) kn_load_fail(reader->load, KN_ERROR_FORMAT, "%s", fault);
        reader->part = "state";
    }
    return records;
}

// A stale handle that still has the id, if no entity of the file does.
static kn_entity entity_with(const kn_reader *reader, int64_t id) {
    size_t index = (size_t)kn_lookup_find(&reader->by_id, (uint64_t)id, "").index;
    return index ? reader->entities.items[index].made : kn_stale_with_id(&reader->load->transaction, id);
}

static const char *find_sides(const kn_reader *reader, kn_saved_pair *pair) {
    if (pair->ids[0] < reader->lowest_id || pair->ids[0] >= pair->ids[1] || pair->ids[1] >= reader->next_id)
        return "its \"ids\" must be two that are below \"next_id\", the lower first";
    for (int side = 0; side < 2; side++)
        pair->entities[side] = entity_with(reader, pair->ids[side]);
    return NULL;
}

static const char *fault_in_overlap(kn_reader *reader, void *record, kn_lookup *seen) {
    kn_saved_pair *pair = record;
    const char *fault = find_sides(reader, pair);
    if (fault) return fault;
    for (int side = 0; side < 2; side++) {
        if (!kn_entity_is_active(reader->world, pair->entities[side]) ||
            !kn_collider_exists(reader->world, pair->entities[side]))
            return "both sides must be active, and have colliders; remove it";
    }
    kn_entry *entry =
        kn_lookup_insert(reader->load, seen,
                         (uint64_t)kn_slot_in(pair->entities[0]) << 32 | kn_slot_in(pair->entities[1]), "");
    return entry && entry->index++ ? "the pair is listed twice; remove one" : NULL;
}

static const char *fault_in_exit(kn_reader *reader, void *record, kn_lookup *seen) {
    (void)seen;
    kn_saved_pair *pair = record;
    return pair->reason < KN_EXIT_PARTED || pair->reason > KN_EXIT_FILTERED
               ? "its \"reason\" must be from 1 to 4"
               : find_sides(reader, pair);
}

static const char *fault_in_bump(kn_reader *reader, void *record, kn_lookup *seen) {
    (void)reader, (void)seen;
    const kn_saved_bump *bump = record;
    bool has_two = bump->solid.bits && bump->impact.mover.bits && bump->solid.bits != bump->impact.mover.bits;
    return has_two ? NULL : "it needs a \"mover\", and another entity as its \"solid\"";
}

static const char *fault_in_sweep(kn_reader *reader, void *record, kn_lookup *seen) {
    (void)seen;
    return kn_sweep_start_fits(reader->world, record)
               ? NULL
               : "its \"entity\" must have a collider, and be active unless "
                 "its \"phase\" says not; remove it";
}

static const char *restore_unsettled(kn_reader *reader, void *record, kn_lookup *seen) {
    (void)seen;
    kn_status status = kn_restore_unsettled(reader->world, record);
    if (status == KN_ERROR_MEMORY) kn_load_fail(reader->load, status, "out of memory");
    return status == KN_ERROR_FORMAT
               ? "its \"entity\" must be a solid or a mover, and its past within range; remove it"
               : NULL;
}

// Without the list, every solid and mover has just been put where it is.
static void read_unsettled(kn_reader *reader, const kn_value *state) {
    if (!kn_get(reader->load, state, "unsettled")) return;
    for (uint32_t i = 1; i < reader->entities.count && kn_reader_is_ok(reader); i++) {
        if (!kn_restore_settled(reader->world, reader->entities.items[i].made))
            kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
    }
    uint32_t count;
    read_records(reader, state, (record_type){ "unsettled", &kn_unsettled_fields, restore_unsettled },
                 &count);
}

static void read_order(kn_reader *reader, const kn_value *object, const char *key, kn_store *store) {
    const kn_value *list = kn_get_list(reader->load, object, key);
    if (!list) return;
    kn_saved_order *order = kn_load_allocate(reader->load, 1, sizeof *order);
    uint32_t *slots = kn_load_allocate(reader->load, list->count, sizeof *slots);
    for (size_t i = 0; i < list->count && kn_reader_is_ok(reader); i++)
        slots[i] = kn_slot_in(kn_read_entity(reader, key, &list->items[i]));
    if (!kn_reader_is_ok(reader)) return;
    *order = (kn_saved_order){ store, slots, list->count, reader->reading->state->orders };
    reader->reading->state->orders = order;
}

static void read_orders(kn_reader *reader, const kn_value *state) {
    const kn_value *built_in = kn_get_object(reader->load, state, "order");
    const char *keys[KN_COMPONENT_COUNT + 1] = { NULL }, **end = keys;
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++) {
        const kn_component_type *type = kn_built_in_type(reader->world, id);
        if (!type->is_ordered) continue;
        *end++ = kn_key_of_type(type);
        read_order(reader, built_in, kn_key_of_type(type), kn_built_in_store(reader->world, id));
    }
    kn_warn_of_unknown_keys(reader->load, built_in, keys);
    const kn_value *users = kn_get_object(reader->load, state, "component_order");
    const kn_stores *stores = &reader->world->stores;
    for (uint32_t i = 0; i < stores->user_types.count; i++) {
        kn_user_type *type = stores->user_types.items[i].type;
        if (type->layout.def.name[0]) read_order(reader, users, type->layout.def.name, &type->store);
    }
}

void kn_read_state(kn_reader *reader, const kn_value *root) {
    const kn_value *state = kn_get_object(reader->load, root, "state");
    kn_saved_contacts *contacts = &reader->reading->state->contacts;
    reader->part = "state";
    kn_read_struct(reader, state, &kn_game_state_type, NULL);
    contacts->overlaps =
        read_records(reader, state, (record_type){ "overlaps", &kn_overlap_fields, fault_in_overlap },
                     &contacts->overlap_count);
    contacts->exits = read_records(reader, state, (record_type){ "exits", &kn_exit_fields, fault_in_exit },
                                   &contacts->exit_count);
    contacts->bumps = read_records(reader, state, (record_type){ "bumps", &kn_bump_fields, fault_in_bump },
                                   &contacts->bump_count);
    kn_game_state *game = reader->reading->state;
    game->sweep_starts =
        read_records(reader, state, (record_type){ "sweeps", &kn_sweep_start_fields, fault_in_sweep },
                     &game->sweep_start_count);
    read_unsettled(reader, state);
    read_orders(reader, state);
    const kn_value *random = kn_get(reader->load, state, "random");
    if (random) game->random = kn_as_uint64(reader->load, "random", random);
    if (kn_reader_is_ok(reader) && (!kn_reserve_contacts(reader->world, contacts) ||
                                    (game->sweep_start_count && !kn_reserve_previous_poses(reader->world))))
        kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
    reader->part = NULL;
}

void kn_replace_world(kn_load *load, const kn_game_state *state) {
    if (!kn_reserve_for_survivors(load->world)) {
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        return;
    }
    kn_move_survivors(load->world, &load->transaction);
    kn_transaction_replace(load->world, &load->transaction);
    kn_restore_contacts(load->world, &state->contacts);
    kn_restore_sweep_starts(load->world, state->sweep_starts, state->sweep_start_count);
    for (const kn_saved_order *order = state->orders; order; order = order->next)
        kn_store_arrange(order->store, order->slots, order->count);
    kn_random_seed(load->world, state->random);
}
