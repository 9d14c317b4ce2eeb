// The state of a saved game.
#include "collision/mover/saved.h"
#include "document/write/writer.h"
#include "world/replace.h"

static void write_records(kn_writer *writer, const char *key, const kn_struct_type *type, const void *records,
                          uint32_t count) {
    kn_open_list(writer, key);
    for (uint32_t i = 0; i < count; i++)
        kn_write_element(writer, NULL, type, (const unsigned char *)records + i * type->def.size);
    kn_close_if_filled(writer);
}

// False for a side that the file cannot have: a transient entity, or a dead one that had survived a load.
static bool find_id_in_file(const kn_writer *writer, kn_entity side, int64_t *id) {
    const kn_saved_entity *saved = kn_saved_entity_of(writer, side);
    if (saved) *id = saved->id;
    return saved || (*id >= 0 && !kn_is_transient_at(writer->world, kn_slot_of(writer->world, side)));
}

static void write_pairs(kn_writer *writer, const char *key, const kn_struct_type *type, kn_saved_pair *pairs,
                        uint32_t count) {
    uint32_t kept = 0;
    for (kn_saved_pair *pair = pairs; count--; pair++) {
        if (find_id_in_file(writer, pair->entities[0], &pair->ids[0]) &&
            find_id_in_file(writer, pair->entities[1], &pair->ids[1]))
            pairs[kept++] = *pair;
    }
    write_records(writer, key, type, pairs, kept);
}

static void write_contacts(kn_writer *writer) {
    kn_saved_contacts all = kn_count_contacts(writer->world);
    all.overlaps = kn_load_allocate(writer->load, all.overlap_count, sizeof *all.overlaps);
    all.exits = kn_load_allocate(writer->load, all.exit_count, sizeof *all.exits);
    all.bumps = kn_load_allocate(writer->load, all.bump_count, sizeof *all.bumps);
    if (!kn_load_is_ok(writer->load)) return;
    kn_save_contacts(writer->world, &all);
    write_pairs(writer, "overlaps", &kn_overlap_fields, all.overlaps, all.overlap_count);
    write_pairs(writer, "exits", &kn_exit_fields, all.exits, all.exit_count);
    write_records(writer, "bumps", &kn_bump_fields, all.bumps, all.bump_count);
}

static void write_sweeps(kn_writer *writer) {
    bool has_steady_sweeps = kn_has_steady_sweeps(writer->world);
    kn_open_list(writer, "sweeps");
    for (uint32_t i = 0; i < writer->entity_count; i++) {
        kn_saved_sweep_start start;
        if (!kn_save_sweep_start(writer->world, writer->entities[i].entity, has_steady_sweeps, &start))
            continue;
        kn_write_element(writer, NULL, &kn_sweep_start_fields, &start);
    }
    kn_close_if_filled(writer);
}

static void write_unsettled(kn_writer *writer) {
    if (!kn_movers_have_previous(writer->world)) return;
    kn_open_list(writer, "unsettled");
    for (uint32_t i = 0; i < writer->entity_count; i++) {
        kn_saved_unsettled unsettled;
        if (!kn_save_unsettled(writer->world, writer->entities[i].entity, &unsettled)) continue;
        kn_write_element(writer, NULL, &kn_unsettled_fields, &unsettled);
    }
    kn_close(writer);
}

static const kn_saved_entity *saved_at(const kn_writer *writer, uint32_t slot) {
    return kn_saved_entity_of(writer, kn_entity_at(writer->world, slot));
}

// A load gives the order of the file unless it is told another.
static void write_order(kn_writer *writer, const char *key, const kn_store *store) {
    uint32_t *slots = kn_load_allocate(writer->load, store->owners.count, 2 * sizeof *slots);
    uint32_t count = slots ? kn_store_list_saved(writer->world, store, slots) : 0, sorted = 1;
    while (sorted < count && saved_at(writer, slots[sorted - 1]) < saved_at(writer, slots[sorted]))
        sorted++;
    if (sorted >= count) return;
    kn_open_list(writer, key);
    for (uint32_t i = 0; i < count; i++)
        kn_emit(writer, NULL, kn_int_value(saved_at(writer, slots[i])->id));
    kn_close(writer);
}

static void write_orders(kn_writer *writer) {
    kn_open_object(writer, "order");
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++) {
        const kn_component_type *type = kn_built_in_type(writer->world, id);
        if (type->is_ordered) write_order(writer, kn_key_of_type(type), kn_built_in_store(writer->world, id));
    }
    kn_close_if_filled(writer);
    kn_open_object(writer, "component_order");
    for (uint32_t i = 0; i < writer->type_count; i++)
        write_order(writer, writer->types[i].type->layout.def.name, &writer->types[i].type->store);
    kn_close_if_filled(writer);
}

void kn_write_state(kn_writer *writer) {
    int64_t next_id = (int64_t)(writer->world->entities.next_serial - writer->world->entities.first_serial);
    bool has_usual_ids = next_id == writer->entity_count;
    for (uint32_t i = 0; i < writer->entity_count; i++) {
        kn_saved_entity *saved = &writer->entities[i];
        if (saved->id == (i ? saved[-1].id + 1 : 0)) continue;
        saved->needs_id = true;
        has_usual_ids = false;
    }
    kn_open_object(writer, "state");
    kn_emit(writer, "next_id", kn_int_value(next_id));
    uint64_t random = kn_random_state(writer->world);
    if (random) kn_emit(writer, "random", kn_unsigned(writer, random));
    write_contacts(writer);
    write_sweeps(writer);
    write_unsettled(writer);
    write_orders(writer);
    uint32_t count;
    kn_items_so_far(writer, &count);
    if (has_usual_ids && count == 1) writer->builder.pending.count--;
    kn_close_if_filled(writer);
}
