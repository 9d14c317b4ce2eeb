// Errors and warnings, with the place that they are about.
#include "io/json_reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SHOWN_LEVELS = 6,
    LONGEST_COMPARED_WORD = 32
};

kn_json_key kn_json_item(const char *key, size_t index) {
    kn_json_key item;
    snprintf(item.text, sizeof item.text, "%.40s[%zu]", key, index);
    return item;
}

// Such as: entity "wall" (entities[0].children[1]). A deep path loses its middle.
static void describe_entity(const kn_json_reader *reader, char *out, size_t size) {
    size_t places[SHOWN_LEVELS], depth = 0, index = reader->current;
    for (; reader->entities[index].parent; index = reader->entities[index].parent, depth++) {
        if (depth < SHOWN_LEVELS) places[depth] = reader->entities[index].place;
    }
    char path[SHOWN_LEVELS * 32 + 40];
    int length = snprintf(path, sizeof path, "entities[%zu]%s", reader->entities[index].place,
                          depth > SHOWN_LEVELS ? ".." : "");
    for (size_t level = depth < SHOWN_LEVELS ? depth : SHOWN_LEVELS; level > 0; level--) {
        length += snprintf(path + length, sizeof path - (size_t)length, ".children[%zu]", places[level - 1]);
    }

    const char *name = json_string_value(json_object_get(reader->entities[reader->current].object, "name"));
    if (name) {
        snprintf(out, size, "entity %s (%s): ", kn_quote(name).text, path);
    } else {
        snprintf(out, size, "%s: ", path);
    }
}

static void compose(const kn_json_reader *reader, char *out, size_t size, const char *format,
                    va_list arguments) {
    char place[512] = "", cause[768], whole[2304];
    if (reader->current) describe_entity(reader, place, sizeof place);
    vsnprintf(cause, sizeof cause, format, arguments);
    snprintf(whole, sizeof whole, "%s: %s%s%s%s", kn_shorten_path(reader->file_name).text, place,
             reader->part ? reader->part : "", reader->part ? ": " : "", cause);
    kn_copy_escaped(out, size, whole, ""); // The path and the parser's excerpts are the user's text too.
}

void kn_json_compose(const kn_json_reader *reader, char *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(reader, message, KN_MESSAGE_BYTES, format, arguments);
    va_end(arguments);
}

void kn_json_fail(kn_json_reader *reader, kn_status status, const char *format, ...) {
    if (reader->status != KN_OK) return;
    reader->status = status;
    va_list arguments;
    va_start(arguments, format);
    compose(reader, reader->message, sizeof reader->message, format, arguments);
    va_end(arguments);
}

void kn_json_warn(kn_json_reader *reader, const char *format, ...) {
    if (reader->status != KN_OK || !reader->def.on_warning) return;
    char message[sizeof reader->message];
    va_list arguments;
    va_start(arguments, format);
    compose(reader, message, sizeof message, format, arguments);
    va_end(arguments);
    reader->def.on_warning(message, reader->def.context);
}

void kn_json_check(kn_json_reader *reader, const char *key, kn_status status) {
    if (status == KN_OK) return;
    bool is_the_files_fault =
        status == KN_ERROR_ARGUMENT || status == KN_ERROR_SINGULAR || status == KN_ERROR_CYCLE;
    // The name of the function means nothing to the author of a file.
    const char *message = kn_world_last_error(reader->world), *colon = strstr(message, ": ");
    if (colon) message = colon + 2;
    if (is_the_files_fault) status = KN_ERROR_FORMAT;
    if (key) {
        kn_json_fail(reader, status, "\"%s\": %s", key, message);
    } else {
        kn_json_fail(reader, status, "%s", message);
    }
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

void kn_json_warn_of_unknown_keys(kn_json_reader *reader, json_t *object, const char *const *known) {
    for (void *entry = json_object_iter(object); entry && reader->def.on_warning;
         entry = json_object_iter_next(object, entry)) {
        const char *key = json_object_iter_key(entry);
        if (!is_among(key, known))
            kn_json_warn(reader, "unknown key %s is ignored; the nearest known one is \"%s\"",
                         kn_quote(key).text, kn_nearest_word(key, known));
    }
}
