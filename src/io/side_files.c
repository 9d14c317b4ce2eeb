#include "io/side_files.h"
#include "io/grow.h"

#include <kaname/world.h>

#include <string.h>

static bool is_absolute(const char *path) {
    bool has_drive = path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    return path[0] == '/' || path[0] == '\\' || has_drive;
}

// A scene that comes through a pipe has no folder of its own, so it gets the current one.
static size_t folder_length(const char *scene_path) {
    if (strcmp(scene_path, "/dev/stdin") == 0 || strncmp(scene_path, "/dev/fd/", 8) == 0) return 0;
    const char *slash = strrchr(scene_path, '/');
    return slash ? (size_t)(slash + 1 - scene_path) : 0;
}

// A digit for the kind, and then the whole path.
static char *make_key(kn_asset_kind kind, const char *scene_path, const char *path) {
    size_t folder = is_absolute(path) ? 0 : folder_length(scene_path), length = strlen(path);
    char *key = malloc(1 + folder + length + 1);
    if (!key) return NULL;
    key[0] = (char)('0' + kind);
    memcpy(key + 1, scene_path, folder);
    for (size_t i = 0; i <= length; i++)
        key[1 + folder + i] = (char)(path[i] == '\\' ? '/' : path[i]);
    return key;
}

static void load(kn_side_file *file, kn_asset_kind kind, const char *path) {
    kn_buffer content = { 0 };
    *file = (kn_side_file){ .path = kn_shorten_path(path), .refusal = kn_read_file(path, &content) };
    const unsigned char *bytes = (const unsigned char *)content.bytes;
    if (file->refusal.status == KN_OK) {
        file->refusal = kind == KN_ASSET_IMAGE ? kn_decode_picture(bytes, content.size, &file->picture)
                                               : kn_typeface_open(bytes, content.size, &file->typeface);
    }
    free(content.bytes);
}

static kn_side_file *add(kn_side_files *files, const char *key) {
    kn_side_file *items = kn_with_room(files->items, files->count, &files->capacity, sizeof *items);
    if (!items) return NULL;
    files->items = items;
    if (!files->indices) files->indices = json_object();
    if (json_object_set_new_nocheck(files->indices, key, json_integer((json_int_t)files->count)) != 0)
        return NULL;
    return &items[files->count++];
}

kn_side_file *kn_side_file_get(kn_side_files *files, const kn_load_def *def, const char *scene_path,
                               kn_asset_kind kind, const char *path) {
    char *key = make_key(kind, scene_path, path);
    if (!key) return NULL;
    const json_t *index = json_object_get(files->indices, key);
    kn_side_file *file = index ? &files->items[json_integer_value(index)] : add(files, key);
    if (file && !index) {
        if (def->on_file) def->on_file(key + 1, def->context);
        load(file, kind, key + 1);
    }
    free(key);
    return file && file->refusal.status != KN_ERROR_MEMORY ? file : NULL;
}

void kn_side_files_report(const kn_side_files *files, kn_load *load) {
    for (size_t i = 0; i < files->count; i++) {
        const kn_side_file *file = &files->items[i];
        if (file->refusal.status == KN_OK) continue;
        kn_load_complain(load, file->refusal.status, "%s",
                         file->complaint + strlen(kn_shorten_path(load->path).text) + 2);
    }
}

void kn_side_files_free(kn_side_files *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].picture.pixels);
        kn_typeface_release(files->items[i].typeface);
    }
    free(files->items);
    json_decref(files->indices);
}
