// Loading a JSON scene.
#include "io/grow.h"
#include "io/json_drawing.h"
#include "io/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1
};

static const char *const known_keys[] = { "kaname", "assets", "entities", "$schema", NULL };

static bool says(const json_error_t *error, const char *beginning) {
    return strncmp(error->text, beginning, strlen(beginning)) == 0;
}

// What to do about the slips of people and their editors, where the parser's own words leave that unclear.
static const char *advice_for(const json_error_t *error, kn_buffer text) {
    enum json_error_code code = json_error_code(error);
    if (code == json_error_invalid_utf8) return "; save the file as UTF-8";
    if (code == json_error_premature_end_of_input) return "; the file ends too soon";
    if (code != json_error_invalid_syntax || error->position < 1) return "";

    if (says(error, "'[' or '{' expected")) return "; a scene is JSON, and begins with {";
    if (says(error, "unexpected newline")) return "; close the quotes, or write a line break as \\n";
    if (says(error, "control character")) return "; close the quotes, or write it as an escape, such as \\t";

    size_t next = (size_t)error->position;
    char last = text.bytes[next - 1];
    if (last == '/' && next < text.size && text.bytes[next] == '*') return "; this comment is never closed";
    if (last == '\'') return "; text goes in double quotes";
    if (last & 0x80) return "; spaces, quotes and punctuation must be plain ASCII";
    if (says(error, "'}' expected") || says(error, "']' expected"))
        return "; a comma or a bracket is missing";
    return "";
}

static json_t *parse(kn_json_reader *reader, kn_buffer text) {
    kn_json_outline outline = kn_blank_json_extras(&text);
    if (outline.is_empty) kn_json_fail(reader, KN_ERROR_FORMAT, "the file is empty");
    if (outline.listed_objects > KN_MAX_ENTITIES) {
        kn_json_fail(reader, KN_ERROR_LIMIT, "the file is over the limit of %d entities; split the scene",
                     KN_MAX_ENTITIES);
    }
    if (reader->status != KN_OK) return NULL;

    json_error_t error;
    json_t *root = json_loadb(text.bytes, text.size, JSON_REJECT_DUPLICATES, &error);
    if (root) return root;

    enum json_error_code code = json_error_code(&error);
    kn_status status = code == json_error_out_of_memory    ? KN_ERROR_MEMORY
                       : code == json_error_stack_overflow ? KN_ERROR_LIMIT
                                                           : KN_ERROR_FORMAT;
    const char *cause = error.text, *advice = advice_for(&error, text);
    if (code == json_error_stack_overflow) cause = "entities are nested over 1,000 deep";
    if (code == json_error_null_character || code == json_error_null_byte_in_key)
        cause = "text may not hold the character \\u0000";
    if (says(&error, "invalid escape")) { // The parser's excerpt may end in half a character.
        cause = "invalid escape";
        advice = "; write a backslash as \\\\";
    }
    kn_json_fail(reader, status, "line %d, column %d: %s%s", error.line, error.column, cause, advice);
    return NULL;
}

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
static void rehearse_and_build(kn_json_reader *reader, kn_world *world) {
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
    for (size_t i = 1; i < reader->entity_count && reader->status != KN_OK; i++)
        kn_entity_destroy(world, reader->entities[i].made);
    kn_json_release_assets(reader);
    if (reader->status == KN_OK) kn_side_files_report(&reader->side_files, &reader->def, world);
    kn_side_files_free(&reader->side_files);
    json_decref(reader->by_name);
}

static kn_status finish(kn_json_reader *reader, kn_world *world, kn_refusal refusal) {
    if (refusal.status != KN_OK) kn_json_fail(reader, refusal.status, "%s", refusal.cause);
    return reader->status == KN_OK ? KN_OK : kn_world_report_error(world, reader->status, reader->message);
}

kn_status kn_json_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                              const kn_load_def *def) {
    if (!world || (size && !bytes))
        return kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_json_instantiate: the bytes are null");
    kn_json_reader reader = { .file_name = name ? name : "scene" };
    if (def) reader.def = *def;
    if (reader.def.parent.bits && !kn_entity_is_alive(world, reader.def.parent)) {
        return finish(&reader, world,
                      (kn_refusal){ KN_ERROR_STALE, "the parent was destroyed; pass a living one, or null" });
    }

    kn_buffer text = { 0 };
    kn_refusal refusal = kn_decode_text(bytes, size, &text);
    json_t *root = refusal.status == KN_OK ? parse(&reader, text) : NULL;
    free(text.bytes);
    if (root) check_version(&reader, root);
    if (root && reader.status == KN_OK) list_entities(&reader, root);
    if (root && reader.status == KN_OK) rehearse_and_build(&reader, world);
    free(reader.entities);
    json_decref(root);
    return finish(&reader, world, refusal);
}

kn_status kn_json_instantiate_file(kn_world *world, const char *path, const kn_load_def *def) {
    if (!world || !path)
        return kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_json_instantiate_file: the path is null");
    if (def && def->on_file) def->on_file(path, def->file_context);
    kn_buffer file = { 0 };
    kn_refusal refusal = kn_read_file(path, &file);
    kn_status status = refusal.status == KN_OK
                           ? kn_json_instantiate(world, file.bytes, file.size, path, def)
                           : finish(&(kn_json_reader){ .file_name = path }, world, refusal);
    free(file.bytes);
    return status;
}
