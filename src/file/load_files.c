// The files that a load reads: from the disk or through the user's hook, and within the folder that it is
// confined to.
#include "file/load.h"
#include "file/path.h"
#include "file/system.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

const char *kn_load_resolve(kn_load *load, const char *written) {
    size_t folder = kn_path_is_absolute(written) ? 0 : kn_folder_length(load->path), length = strlen(written);
    char *path = kn_load_allocate(load, folder + length + 2, 1);
    if (!path) return "";
    memcpy(path, load->path, folder);
    memcpy(path + folder, written, length + 1);
    kn_simplify_path(path);
    return path;
}

const char *kn_load_simplify(kn_load *load, const char *path) {
    char *simple = kn_load_allocate(load, strlen(path) + 2, 1);
    if (simple) kn_simplify_path(memcpy(simple, path, strlen(path) + 1));
    return simple ? simple : "";
}

static const char *from_root(kn_load *load, const char *current, const char *path, size_t length) {
    bool is_relative = !kn_path_is_absolute(path) && current[0];
    const char *joined = kn_load_text(load, "%s%s%.*s/.", is_relative ? current : "", is_relative ? "/" : "",
                                      (int)length, path);
    if (kn_load_is_ok(load)) kn_simplify_path((char *)joined);
    return joined;
}

const char *kn_load_relate(kn_load *load, const char *path) {
    char current[4096];
    kn_find_current_folder(current, sizeof current);
    size_t folder_length = kn_folder_length(load->path);
    const char *folder =
        from_root(load, current, folder_length ? load->path : ".", folder_length ? folder_length : 1);
    path = from_root(load, current, path, strlen(path));
    char *related = kn_load_allocate(load, 3 * strlen(folder) + strlen(path) + 2, 1);
    return related && kn_relate_path(path, folder, related) ? related : path;
}

bool kn_load_is_same_path(kn_load *load, const char *first, const char *second) {
    if (strcmp(first, second) == 0) return true;
    char current[4096];
    kn_find_current_folder(current, sizeof current);
    return strcmp(from_root(load, current, first, strlen(first)),
                  from_root(load, current, second, strlen(second))) == 0;
}

static kn_error copy_bytes(kn_load *load, const void *items, size_t count, kn_bytes *bytes) {
    if (count > KN_MAX_FILE_BYTES) return kn_too_large;
    unsigned char *copy = kn_load_allocate(load, count + 1, 1);
    if (!copy) return kn_out_of_memory;
    if (count) memcpy(copy, items, count);
    *bytes = (kn_bytes){ copy, count };
    return kn_no_error;
}

bool kn_may_be_scene(const unsigned char *bytes, size_t size) {
    int first = kn_first_character(bytes, size);
    return first < 0 || (first && strchr("{/<", first)) ||
           (size >= 4 && (memcmp(bytes, "glTF", 4) == 0 || memcmp(bytes + 1, "KNB", 3) == 0));
}

static kn_error fetch(kn_load *load, const char *path, bool is_first, kn_bytes *bytes) {
    const void *items = NULL;
    size_t count = 0;
    bool was_locked = kn_lock_world(load->world);
    if (load->def.on_file) load->def.on_file(path, load->def.context);
    bool is_given = load->def.read_file && load->def.read_file(path, &items, &count, load->def.context);
    kn_unlock_world(load->world, was_locked);
    if (load->def.read_file)
        return is_given && (items || !count) ? copy_bytes(load, items, count, bytes)
                                             : kn_make_error(KN_ERROR_FILE, "the program has no such file");
    if (!is_first && kn_is_special_file(path))
        return kn_make_error(KN_ERROR_FILE, "it is not an ordinary file");
    kn_buffer file = { 0 };
    kn_error error = kn_read_file_if(path, is_first ? kn_may_be_scene : NULL, &file);
    if (error.status == KN_OK) error = copy_bytes(load, file.bytes, file.size, bytes);
    free(file.bytes);
    return error;
}

kn_bytes kn_load_read_first(kn_load *load) {
    kn_bytes bytes = { 0 };
    const char *simple = kn_load_simplify(load, load->path);
    if (!kn_load_is_ok(load)) return bytes;
    kn_error error = fetch(load, load->def.read_file ? simple : load->path, true, &bytes);
    if (error.status != KN_OK) kn_load_fail(load, error.status, "%s", error.cause);
    return bytes;
}

bool kn_load_is_allowed(kn_load *load, const char *path) {
    if (!load->def.confine_to) return true;
    const char *folder = kn_load_simplify(load, load->def.confine_to);
    return kn_load_is_ok(load) && (load->def.read_file ? kn_path_is_within : kn_file_is_within)(path, folder);
}

// Null if the path has no %20 or the like. The folders that it shares with the current file are real names,
// and stay as they are.
static const char *decode_percents(kn_load *load, const char *path) {
    if (!strchr(path, '%')) return NULL;
    const char *current = kn_load_simplify(load, load->path);
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == current[i]; i++) {
        if (path[i] == '/') shared = i + 1;
    }
    char *decoded = kn_load_allocate(load, strlen(path) + 2, 1);
    if (!decoded || !kn_decode_percents(path + shared, decoded + shared)) return NULL;
    memcpy(decoded, path, shared);
    kn_simplify_path(decoded);
    return decoded;
}

static bool probe(kn_load *load, const char *path) {
    if (!path || !kn_load_is_allowed(load, path)) return false;
    if (!load->def.read_file) return kn_path_exists(path);
    const void *items = NULL;
    size_t count = 0;
    bool was_locked = kn_lock_world(load->world);
    bool is_given = load->def.read_file(path, &items, &count, load->def.context);
    kn_unlock_world(load->world, was_locked);
    return is_given;
}

bool kn_load_can_read(kn_load *load, const char *path) {
    return probe(load, path) || probe(load, decode_percents(load, path));
}

static kn_error fetch_if_allowed(kn_load *load, const char *path, kn_bytes *bytes) {
    if (++load->file_count > KN_MAX_FILES) {
        kn_load_fail(load, KN_ERROR_LIMIT, "it uses over %d files; split the scene", KN_MAX_FILES);
    } else if (!kn_load_is_allowed(load, path)) {
        kn_load_fail(load, KN_ERROR_FILE, "%s is outside the folder %s, which the program confines it to",
                     kn_shorten_path(path).text, kn_quote(load->def.confine_to).text);
    }
    return kn_load_is_ok(load) ? fetch(load, path, false, bytes)
                               : kn_make_error(load->status, "the load has failed");
}

kn_error kn_load_read(kn_load *load, const char **path, kn_bytes *bytes) {
    *bytes = (kn_bytes){ 0 };
    kn_error error = fetch_if_allowed(load, *path, bytes);
    const char *decoded = error.status == KN_ERROR_FILE ? decode_percents(load, *path) : NULL;
    if (!decoded) return error;
    kn_error again = fetch_if_allowed(load, decoded, bytes);
    if (again.status == KN_ERROR_FILE) return error;
    *path = decoded;
    return again;
}

kn_bytes kn_load_need(kn_load *load, const char *noun, const char **path) {
    kn_bytes bytes;
    kn_error error = kn_load_read(load, path, &bytes);
    if (error.status != KN_OK)
        kn_load_fail(load, error.status, "cannot read the %s %s: %s", noun, kn_shorten_path(*path).text,
                     error.cause);
    return bytes;
}

// With symbolic links resolved, if the path is on the disk.
static const char *real_path(kn_load *load, const char *path) {
    char *real = load->def.read_file ? NULL : kn_real_path(path);
    const char *copy = real ? kn_load_text(load, "%s", real) : path;
    free(real);
    return copy;
}

static bool has_hidden_part(const char *path) {
    while (strncmp(path, "../", 3) == 0)
        path += 3;
    return path[0] == '.' || strstr(path, "/.");
}

// Null if the file is evidently meant as a buffer.
static const char *objection_to_raw(kn_load *load, const char *path, size_t size, size_t declared_size) {
    const char *real = real_path(load, path), *folder = real_path(load, kn_load_resolve(load, "."));
    char *related = kn_load_allocate(load, 3 * strlen(folder) + strlen(real) + 2, 1);
    if (!related) return NULL;
    if (has_hidden_part(kn_relate_path(real, folder, related) ? related : real))
        return "is hidden, or lies in a hidden folder";
    if (kn_path_has_extension(real, ".bin") || kn_path_has_extension(real, ".glbin") ||
        kn_path_has_extension(real, ".glbuf"))
        return NULL;
    if (!kn_path_is_within(real, folder)) return "is not a .bin, and lies outside the model's folder";
    bool fits = size >= declared_size && size - declared_size < 4;
    return fits ? NULL : "is not a .bin, and is not of the size that the model gives";
}

kn_bytes kn_load_need_raw(kn_load *load, const char **path, size_t declared_size) {
    kn_bytes bytes = kn_load_need(load, "file", path);
    if (load->def.confine_to || !kn_load_is_ok(load)) return bytes;
    const char *objection = objection_to_raw(load, *path, bytes.count, declared_size);
    if (objection)
        kn_load_fail(load, KN_ERROR_FILE,
                     "%s %s, so it may be private; make it a .bin beside the model, or allow its folder with "
                     "`confine_to`",
                     kn_shorten_path(*path).text, objection);
    return kn_load_is_ok(load) ? bytes : (kn_bytes){ 0 };
}
