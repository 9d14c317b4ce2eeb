// Errors and warnings, with the place that they are about.
#include "document/read/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SHOWN_LEVELS = 6
};

kn_doc_key kn_doc_item(const char *key, size_t index) {
    kn_doc_key item;
    snprintf(item.text, sizeof item.text, "%.40s[%zu]", key, index);
    return item;
}

// Such as: entity "wall" (entities[0].children[1]). A deep path loses its middle.
static void describe_entity(const kn_reader *reader, char *out, size_t size) {
    const kn_doc_entity *entity = kn_doc_current(reader), *above = entity;
    size_t places[SHOWN_LEVELS], depth = entity->depth;
    for (size_t level = 0; level < depth && level < SHOWN_LEVELS; level++) {
        places[level] = above->place;
        above = &reader->entities.items[above->parent];
    }
    char path[SHOWN_LEVELS * 32 + 40];
    int length =
        snprintf(path, sizeof path, "entities[%zu]%s", entity->root_place, depth > SHOWN_LEVELS ? ".." : "");
    for (size_t level = depth < SHOWN_LEVELS ? depth : SHOWN_LEVELS; level > 0; level--) {
        length += snprintf(path + length, sizeof path - (size_t)length, ".children[%zu]", places[level - 1]);
    }

    if (entity->name) {
        snprintf(out, size, "entity %s (%s)", kn_quote(entity->name).text, path);
    } else {
        snprintf(out, size, "%s", path);
    }
}

void kn_doc_locate(const kn_reader *reader) {
    char entity[sizeof reader->load->place] = "";
    if (reader->current) describe_entity(reader, entity, sizeof entity);
    kn_load_at(reader->load, "%s%s%s", entity, entity[0] && reader->part ? ": " : "",
               reader->part ? reader->part : "");
}

// A `status` of KN_OK is a warning.
static void tell(const kn_reader *reader, kn_status status, const char *format, va_list arguments) {
    if (!kn_doc_is_ok(reader)) return;
    char cause[KN_MESSAGE_BYTES];
    vsnprintf(cause, sizeof cause, format, arguments);
    kn_doc_locate(reader);
    if (status == KN_OK) {
        kn_load_warn(reader->load, "%s", cause);
    } else {
        kn_load_fail(reader->load, status, "%s", cause);
    }
    reader->load->place[0] = 0;
}

void kn_doc_fail(kn_reader *reader, kn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(reader, status, format, arguments);
    va_end(arguments);
}

void kn_doc_warn(kn_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(reader, KN_OK, format, arguments);
    va_end(arguments);
}

void kn_doc_check(kn_reader *reader, const char *key, kn_status status) {
    if (status == KN_OK || !kn_doc_is_ok(reader)) return;
    kn_doc_locate(reader);
    kn_load_check(reader->load, key, status);
}

void kn_doc_warn_of_unknown_keys(kn_reader *reader, const kn_value *object, const char *const *known) {
    kn_warn_of_unknown_keys(reader->load, object, known);
}
