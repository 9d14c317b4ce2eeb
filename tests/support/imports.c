#include "imports.h"

#include <stdio.h>
#include <string.h>

static size_t requote(char *text) {
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return strlen(text);
}

static bool read_file(const char *path, const void **bytes, size_t *size, void *context) {
    static const unsigned char picture[18 + 64 * 32] = { [2] = 3, [12] = 64, [14] = 32, [16] = 8 }; // A TGA.
    import *it = context;
    for (const side_file *file = it->files; file < it->files + COUNT_OF(it->files) && file->path; file++) {
        if (strcmp(file->path, path) != 0) continue;
        if (!file->size) snprintf(it->room, sizeof it->room, "%s", (const char *)file->bytes);
        *bytes = file->size ? file->bytes : it->room;
        *size = file->size ? file->size : requote(it->room);
        return true;
    }
    *bytes = picture;
    *size = sizeof picture;
    return strstr(path, "sheet.png") != NULL;
}

static void note_warning(const char *message, void *context) {
    import *it = context;
    size_t length = strlen(it->warnings);
    snprintf(it->warnings + length, sizeof it->warnings - length, "%s\n", message);
}

static void note_missing(kn_status status, const char *message, void *context) {
    (void)status;
    note_warning(message, context);
}

kn_status import_bytes(import *it, const void *bytes, size_t size) {
    it->warnings[0] = 0;
    kn_load_def def = { .parent = it->parent,
                        .root = &it->root,
                        .on_warning = note_warning,
                        .on_missing = note_missing,
                        .read_file = read_file,
                        .context = it,
                        .tiled_project = it->tiled_project };
    return kn_scene_instantiate(it->world, bytes, size, it->name, &def);
}

kn_status import_json(import *it, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(size, 0, sizeof text - 1);
    return import_bytes(it, text, requote(text));
}

kn_status import_gltf(import *it, const char *more_views, const char *members) {
    side_file buffer = it->files[0];
    return import_json(it,
                       "{'asset': {'version': '2.0'}, 'buffers': [{'uri': '%s', 'byteLength': %zu}], "
                       "'bufferViews': [{'buffer': 0, 'byteLength': %zu}%s], %s}",
                       buffer.path ? buffer.path : "", buffer.size, buffer.size, more_views, members);
}

void check_imported(const import *it, kn_status status, const char *file, int line) {
    if (status == KN_OK) return;
    print_error("%s\n", kn_world_last_error(it->world));
    _fail(file, line);
}

void check_refused(const import *it, kn_status got, kn_status wanted, const char *words, const char *file,
                   int line) {
    const char *message = got == KN_OK ? "" : kn_world_last_error(it->world);
    if (got == wanted && strstr(message, words) && !kn_world_entity_count(it->world)) return;
    print_error("%s, \"%s\"; and not %s, \"%s\"\n", kn_status_name(got), message, kn_status_name(wanted),
                words);
    _fail(file, line);
}
