// Reading one document.
#include "collision/mover/saved.h"
#include "document/read/reader.h"
#include "document/read/state.h"
#include "document/scene_type.h"
#include "motion/tween/saved.h"
#include "value/format.h"
#include "world/replace.h"
#include "world/world.h"

static void check_version(kn_reader *reader, const kn_value *root) {
    const kn_value *version = kn_get(reader->load, root, "kaname");
    if (!version) {
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "this is not a kaname scene, which begins { \"kaname\": %d, \"entities\": [",
                     KN_FIRST_DOCUMENT_VERSION);
    } else if (kn_number_of(version) > (double)KN_DOCUMENT_VERSION) {
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "the scene is of format %s, and this kaname reads up to %d; upgrade it",
                     kn_format_number(version).text, KN_DOCUMENT_VERSION);
    } else if (kn_number_of(version) != (double)KN_FIRST_DOCUMENT_VERSION &&
               kn_number_of(version) != (double)KN_DOCUMENT_VERSION) {
        kn_expected(reader->load, "kaname", "the format's version, 1 or 2", version);
    }
    kn_read_struct(reader, root, &kn_scene_type, NULL);
}

static void list_entity(kn_reader *reader, kn_listed_entity entity) {
    if (reader->entities.count > KN_MAX_ENTITIES)
        kn_load_fail(reader->load, KN_ERROR_LIMIT,
                     "the file is over the limit of %d entities; split the scene", KN_MAX_ENTITIES);
    if (kn_reader_is_ok(reader) &&
        KN_LOAD_RESERVE(reader->load, reader->entities, reader->entities.count + 1))
        KN_PUSH(reader->entities, entity);
}

// Depth first, with the list itself in place of a stack.
static void list_entities(kn_reader *reader, const kn_value *root) {
    list_entity(reader, (kn_listed_entity){ .object = root });
    for (size_t place = 0; kn_reader_is_ok(reader);) {
        const kn_listed_entity *parent = kn_current_entity(reader);
        const char *key = reader->current ? "children" : "entities";
        const kn_value *children = kn_get(reader->load, parent->object, key);
        const kn_value *child = kn_item_of(children, place);
        if (children && !kn_is(children, KN_VALUE_LIST)) {
            kn_expected(reader->load, key, "a list of entities", children);
        } else if (child) {
            list_entity(reader,
                        (kn_listed_entity){ .object = child,
                                            .name = kn_text_of(kn_member(child, "name")),
                                            .depth = reader->current ? parent->depth + 1 : 0,
                                            .root_place = reader->current ? parent->root_place : place,
                                            .parent = reader->current,
                                            .place = place });
            reader->current = reader->entities.count - 1;
            place = 0;
            if (!kn_is(child, KN_VALUE_OBJECT)) kn_expected(reader->load, key, "made of objects", child);
        } else if (reader->current) {
            place = parent->place + 1;
            reader->current = parent->parent;
        } else {
            return;
        }
    }
}

static void make_entity(kn_reader *reader) {
    const kn_listed_entity *listed = kn_current_entity(reader);
    if (reader->next_id >= 0) kn_transaction_seek(reader->world, &reader->load->transaction, listed->id);
    kn_read_new_entity(reader, reader->entities.items[listed->parent].made);
}

static void add_components(kn_reader *reader, kn_load_phase phase) {
    for (uint32_t left = kn_current_entity(reader)->components; left; left &= left - 1) {
        kn_component_id id = (kn_component_id)kn_lowest_set_bit(left);
        if (kn_built_in_type(reader->world, id)->load_phase == phase) kn_read_built_in(reader, id);
    }
}

static void pose_entity(kn_reader *reader) {
    for (int phase = KN_LOAD_BEFORE_POSE; phase <= KN_LOAD_AFTER_POSE; phase++)
        add_components(reader, (kn_load_phase)phase);
}

static void add_users_data(kn_reader *reader) {
    kn_read_attributes(reader);
    kn_read_components(reader);
    kn_queue_include(reader);
}

// Makes the first entity current, and then each in turn. False after the last.
static bool next_entity(kn_reader *reader) {
    if (++reader->current >= reader->entities.count || !kn_reader_is_ok(reader)) reader->current = 0;
    return reader->current;
}

static void make_all(kn_reader *reader, const kn_value *root) {
    reader->entities.items[0].made = reader->file->parent;
    reader->next_id = kn_read_next_id(reader, root);
    kn_index_entities(reader);
    if (reader->next_id >= 0) kn_start_ids(reader);
    kn_read_assets(reader);
    while (next_entity(reader))
        make_entity(reader);
    if (reader->next_id >= 0 && kn_reader_is_ok(reader))
        kn_transaction_seek(reader->world, &reader->load->transaction, reader->next_id);

    while (next_entity(reader)) {
        pose_entity(reader);
        if (kn_current_entity(reader)->components & 1U << KN_COMPONENT_TWEENS) kn_index_tweens(reader);
    }
    for (kn_load_phase phase = KN_LOAD_ANIMATORS; phase <= KN_LOAD_TWEENS; phase++) {
        while (next_entity(reader)) {
            add_components(reader, phase);
            if (phase == KN_LOAD_COLLISION) add_users_data(reader);
        }
    }
    while (reader->reading->state && next_entity(reader))
        kn_read_foothold(reader);
    if (reader->next_id >= 0) kn_read_state(reader, root);
}

void kn_read_scene(kn_reading *reading, const kn_include *file, const kn_value *root) {
    kn_reader reader = { .load = reading->load,
                         .world = reading->load->world,
                         .reading = reading,
                         .file = file,
                         .find_asset = kn_read_asset };
    reading->load->locate = kn_locate_reader;
    reading->load->locator = &reader;
    check_version(&reader, root);
    list_entities(&reader, root);
    if (kn_reader_is_ok(&reader)) make_all(&reader, root);
    reading->load->locate = NULL;
    reading->load->place[0] = 0;
    KN_RELEASE(&reader.world->allocator, reader.entities);
}
