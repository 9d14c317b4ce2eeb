// Errors and warnings, with the place that they are about.
#include "document/read/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SHOWN_LEVELS = 6,
    LONGEST_COMPARED_WORD = 32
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
    if (!kn_doc_is_ok(reader) || (status == KN_OK && !reader->load->def.on_warning)) return;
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

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// Levenshtein's, less the length of the shared beginning. Nearer still is a key that holds the whole word,
// as "spin_degrees" holds "spin".
static int remoteness(const char *word, const char *known) {
    if (strlen(word) >= 3 && strstr(known, word)) return -LONGEST_COMPARED_WORD;
    int row[LONGEST_COMPARED_WORD + 1], length = 0, shared = 0;
    for (row[0] = 0; length < LONGEST_COMPARED_WORD && word[length]; length++)
        row[length + 1] = length + 1;
    for (int i = 0; known[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (lower_case(word[j - 1]) != known[i]);
            int inserted_or_removed = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < inserted_or_removed ? replaced : inserted_or_removed;
        }
        shared += shared == i && i < length && lower_case(word[i]) == known[i];
    }
    return row[length] - shared;
}

static bool is_among(const char *word, const char *const *known) {
    while (*known && strcmp(*known, word) != 0)
        known++;
    return *known != NULL;
}

// Other engines' words for ours, which no likeness of spelling would find.
static const char *translated(const char *word, const char *const *known) {
    static const char *const synonyms[][2] = {
        { "rotation", "degrees" },   { "angle", "degrees" },   { "translation", "position" },
        { "origin", "anchor" },      { "visible", "hidden" },  { "enabled", "disabled" },
        { "mask", "only" },          { "vertices", "points" }, { "indices", "triangles" },
        { "vertices", "positions" }, { "alpha", "opacity" },   { "color", "tint" },
        { "color", "fill" },         { "texture", "image" },   { "image", "sprite" },
        { "path", "file" },          { "follow", "target" }
    };
    for (size_t i = 0; i < KN_COUNT_OF(synonyms); i++) {
        if (strcmp(word, synonyms[i][0]) == 0 && is_among(synonyms[i][1], known)) return synonyms[i][1];
    }
    return word;
}

const char *kn_nearest_word(const char *word, const char *const *known) {
    word = translated(word, known);
    const char *nearest = known[0];
    for (; *known; known++) {
        if (remoteness(word, *known) < remoteness(word, nearest)) nearest = *known;
    }
    return nearest;
}

void kn_doc_warn_of_unknown_keys(kn_reader *reader, const kn_value *object, const char *const *known) {
    for (size_t i = 0; i < kn_member_count(object) && reader->load->def.on_warning; i++) {
        const char *key = object->items[i].key;
        if (!is_among(key, known))
            kn_doc_warn(reader, "unknown key %s is ignored; the nearest known one is \"%s\"",
                        kn_quote(key).text, kn_nearest_word(key, known));
    }
}
