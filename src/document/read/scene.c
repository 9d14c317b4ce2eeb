// Reading one document.
#include "document/read/drawing.h"
#include "document/read/motion.h"
#include "document/read/state.h"
#include "value/format.h"
#include "world/replace.h"
#include "world/world.h"

static const char *const known_keys[] = { "kaname", "assets", "entities", "state", "$schema", NULL };

static void check_version(kn_reader *reader, const kn_value *root) {
    const kn_value *version = kn_doc_get(reader, root, "kaname");
    if (!version) {
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "this is not a kaname scene, which begins { \"kaname\": %d, \"entities\": [",
                    KN_DOCUMENT_VERSION);
    } else if (kn_number_of(version) > KN_DOCUMENT_VERSION) {
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "the scene is of format %s, and this kaname reads up to %d; upgrade it",
                    kn_format_number(version).text, KN_DOCUMENT_VERSION);
    } else if (kn_number_of(version) != KN_DOCUMENT_VERSION) {
        kn_doc_expected(reader, "kaname", "the format's version, 1", version);
    }
    kn_doc_warn_of_unknown_keys(reader, root, known_keys);
}

static void list_entity(kn_reader *reader, kn_doc_entity entity) {
    if (reader->entities.count > KN_MAX_ENTITIES)
        kn_load_fail(reader->load, KN_ERROR_LIMIT,
                     "the file is over the limit of %d entities; split the scene", KN_MAX_ENTITIES);
    if (kn_doc_is_ok(reader) && KN_LOAD_RESERVE(reader->load, reader->entities, reader->entities.count + 1))
        KN_PUSH(reader->entities, entity);
}

// Depth first, with the list itself in place of a stack.
static void list_entities(kn_reader *reader, const kn_value *root) {
    list_entity(reader, (kn_doc_entity){ .object = root });
    for (size_t place = 0; kn_doc_is_ok(reader);) {
        const kn_doc_entity *parent = kn_doc_current(reader);
        const char *key = reader->current ? "children" : "entities";
        const kn_value *children = kn_doc_get(reader, parent->object, key);
        const kn_value *child = kn_item_of(children, place);
        if (children && !kn_is(children, KN_VALUE_LIST)) {
            kn_doc_expected(reader, key, "a list of entities", children);
        } else if (child) {
            list_entity(reader, (kn_doc_entity){ .object = child,
                                                 .name = kn_text_of(kn_member(child, "name")),
                                                 .depth = reader->current ? parent->depth + 1 : 0,
                                                 .root_place = reader->current ? parent->root_place : place,
                                                 .parent = reader->current,
                                                 .place = place });
            reader->current = reader->entities.count - 1;
            place = 0;
            if (!kn_is(child, KN_VALUE_OBJECT)) kn_doc_expected(reader, key, "made of objects", child);
        } else if (reader->current) {
            place = parent->place + 1;
            reader->current = parent->parent;
        } else {
            return;
        }
    }
}

static void make_entity(kn_reader *reader) {
    const kn_doc_entity *listed = kn_doc_current(reader);
    if (reader->next_id >= 0) kn_transaction_seek(reader->world, &reader->load->transaction, listed->id);
    kn_doc_make_entity(reader, reader->entities.items[listed->parent].made);
}

static void add_animator(kn_reader *reader) {
    kn_doc_add(reader, &kn_doc_animator);
}

static void add_cameras(kn_reader *reader) {
    kn_doc_add(reader, &kn_doc_camera2);
    kn_doc_add(reader, &kn_doc_camera3);
}

static void add_the_rest(kn_reader *reader) {
    kn_doc_make_collider(reader);
    kn_doc_make_mover(reader);
    kn_doc_read_attributes(reader);
    kn_doc_read_components(reader);
    kn_doc_queue_include(reader);
}

static void for_each_entity(kn_reader *reader, void (*read)(kn_reader *reader)) {
    for (reader->current = 1; reader->current < reader->entities.count && kn_doc_is_ok(reader);
         reader->current++)
        read(reader);
    reader->current = 0;
}

static void transaction(kn_reader *reader, const kn_value *root) {
    reader->entities.items[0].made = reader->file->parent;
    reader->next_id = kn_doc_read_next_id(reader, root);
    kn_doc_index_entities(reader);
    kn_doc_make_assets(reader);
    for_each_entity(reader, make_entity);
    if (reader->next_id >= 0 && kn_doc_is_ok(reader))
        kn_transaction_seek(reader->world, &reader->load->transaction, reader->next_id);

    // Each of these may move entities, which the next must find where they end up.
    for_each_entity(reader, add_animator);
    for_each_entity(reader, add_cameras);
    for_each_entity(reader, kn_doc_index_tweens);
    for_each_entity(reader, add_the_rest);
    for_each_entity(reader, kn_doc_make_tweens);
    if (reader->reading->state) for_each_entity(reader, kn_doc_read_foothold);
    if (reader->next_id >= 0) kn_doc_read_state(reader, root);
}

static void locate(const void *reader) {
    kn_doc_locate(reader);
}

void kn_doc_read_scene(kn_reading *reading, const kn_include *file, const kn_value *root) {
    kn_reader reader = {
        .load = reading->load, .world = reading->load->world, .reading = reading, .file = file
    };
    reading->load->locate = locate;
    reading->load->locator = &reader;
    check_version(&reader, root);
    list_entities(&reader, root);
    if (kn_doc_is_ok(&reader)) transaction(&reader, root);
    reading->load->locate = NULL;
    reading->load->place[0] = 0;
    KN_RELEASE(&reader.world->allocator, reader.entities);
}
