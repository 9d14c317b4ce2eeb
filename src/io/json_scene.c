// Loading a JSON scene.
#include "io/grow.h"
#include "io/json_drawing.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1
};

static const char *const known_keys[] = { "kaname", "assets", "entities", "$schema", NULL };

static void check_version(kn_json_reader *reader, json_t *root) {
    const json_t *version = kn_json_get(reader, root, "kaname");
    if (!version) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "this is not a kaname scene, which begins { \"kaname\": %d, \"entities\": [",
                     FORMAT_VERSION);
    } else if (json_number_value(version) > FORMAT_VERSION) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "the scene is of format %g, and this kaname reads up to %d; upgrade it",
                     json_number_value(version), FORMAT_VERSION);
    } else if (json_number_value(version) != FORMAT_VERSION) {
        kn_json_expected(reader, "kaname", "the format's version, 1", version);
    }
    kn_json_warn_of_unknown_keys(reader, root, known_keys);
}

static void list_entity(kn_json_reader *reader, kn_json_entity entity) {
    kn_json_entity *entities =
        kn_with_room(reader->entities, reader->entity_count, &reader->entity_capacity, sizeof entity);
    if (!entities) {
        kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
        return;
    }
    reader->entities = entities;
    reader->entities[reader->entity_count++] = entity;
}

// Depth first, with the list itself in place of a stack.
static void list_entities(kn_json_reader *reader, json_t *root) {
    list_entity(reader, (kn_json_entity){ .object = root });
    for (size_t place = 0; reader->status == KN_OK;) {
        const kn_json_entity *parent = &reader->entities[reader->current];
        const char *key = reader->current ? "children" : "entities";
        const json_t *children = kn_json_get(reader, parent->object, key);
        json_t *child = json_array_get(children, place);
        if (children && !json_is_array(children)) {
            kn_json_expected(reader, key, "a list of entities", children);
        } else if (child) {
            list_entity(reader,
                        (kn_json_entity){ .object = child, .parent = reader->current, .place = place });
            reader->current = reader->entity_count - 1;
            place = 0;
            if (!json_is_object(child)) kn_json_expected(reader, key, "made of objects", child);
        } else if (reader->current) {
            place = parent->place + 1;
            reader->current = parent->parent;
        } else {
            return;
        }
    }
}

static json_t *index_names(kn_json_reader *reader) {
    json_t *by_name = json_object();
    for (size_t i = 1; i < reader->entity_count; i++) {
        const char *name = json_string_value(json_object_get(reader->entities[i].object, "name"));
        if (name && json_object_set_new(by_name, name,
                                        json_object_get(by_name, name) ? json_false()
                                                                       : json_integer((json_int_t)i)) != 0) {
            kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
        }
    }
    return by_name;
}

static void build(kn_json_reader *reader, kn_world *world, kn_entity parent) {
    reader->world = world;
    kn_json_make_assets(reader);
    for (size_t i = 0; i < reader->entity_count; i++)
        reader->entities[i].made = i ? kn_entity_null : parent;
    for (reader->current = 1; reader->current < reader->entity_count && reader->status == KN_OK;
         reader->current++) {
        kn_json_make_entity(reader, reader->entities[reader->entities[reader->current].parent].made);
    }
    for (reader->current = 1; reader->current < reader->entity_count && reader->status == KN_OK;
         reader->current++) {
        kn_json_add(reader, &kn_json_camera2);
        kn_json_add(reader, &kn_json_camera3);
        kn_json_make_collider(reader);
        kn_json_make_mover(reader);
    }
    reader->current = 0;
}

// The scene is built in a world of its own first. So a bad file leaves no trace in the user's: no id is
// spent, and no listener hears of entities that came and went.
static void rehearse_and_build(kn_json_reader *reader, kn_load *load) {
    kn_world *world = load->world;
    reader->by_name = index_names(reader);
    reader->users_world = world;
    kn_world *rehearsal = kn_world_create(NULL);
    if (!rehearsal) kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
    reader->is_rehearsal = true;
    build(reader, rehearsal, kn_entity_null);
    kn_world_destroy(rehearsal);

    reader->is_rehearsal = false;
    reader->def.on_warning = NULL;
    build(reader, world, reader->def.parent);
    kn_json_release_assets(reader);
    if (reader->status == KN_OK) kn_side_files_report(&reader->side_files, load);
    kn_side_files_free(&reader->side_files);
    json_decref(reader->by_name);
}

void kn_json_read_scene(kn_load *load, json_t *root) {
    kn_json_reader reader = { .file_name = load->path, .def = load->def };
    check_version(&reader, root);
    if (reader.status == KN_OK) list_entities(&reader, root);
    if (reader.status == KN_OK) rehearse_and_build(&reader, load);
    free(reader.entities);
    load->status = reader.status;
    memcpy(load->message, reader.message, sizeof load->message);
}
