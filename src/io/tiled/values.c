// What the whole Tiled reader shares: the memory budget, external files, colours and images.
#include "io/tiled/tiled.h"

#include <kaname/io.h>

#include <stdio.h>
#include <string.h>
#include <zlib.h>

bool kn_tiled_charge(kn_tiled *map, size_t count, size_t item_size) {
    if (item_size && count > (KN_TILED_MAX_BYTES - map->shared->charged) / item_size) {
        kn_load_fail(map->load, KN_ERROR_LIMIT,
                     "the map comes to over %d MiB of tiles, shapes and attributes; split it",
                     KN_TILED_MAX_BYTES >> 20);
    } else {
        map->shared->charged += count * item_size;
    }
    return kn_load_is_ok(map->load);
}

void *kn_tiled_allocate(kn_tiled *map, size_t count, size_t item_size) {
    return kn_tiled_charge(map, count, item_size) ? kn_load_allocate(map->load, count, item_size) : NULL;
}

// Puts the present file and place before a failure within another.
static void say_where_used(kn_load *load) {
    char cause[sizeof load->message];
    memcpy(cause, load->message, sizeof cause);
    kn_status status = load->status;
    load->status = KN_OK;
    kn_load_fail(load, status, "%s", cause);
}

void *kn_tiled_read_file(kn_tiled *map, const char *type, const char *path, kn_bytes bytes,
                         kn_tiled_reader *read) {
    kn_load *load = map->load;
    if (!kn_load_is_ok(load)) return NULL;
    const char *outer_path = load->path, *outer_place = kn_load_text(load, "%s", load->place);
    load->path = path;
    kn_load_at(load, "%s", "");
    const kn_value *json = kn_is_xml(bytes) ? kn_tiled_parse_xml(load, bytes) : kn_parse_json(load, bytes);
    if (type && strcmp(kn_get_text(load, json, "type", type), type) != 0)
        kn_load_fail(load, KN_ERROR_FORMAT, "it is used as a %s, but is not one", type);
    void *result = kn_load_is_ok(load) ? read(map, json) : NULL;
    load->path = outer_path;
    kn_load_at(load, "%s", outer_place);
    if (!kn_load_is_ok(load)) say_where_used(load);
    return result;
}

void *kn_tiled_use_file(kn_tiled *map, const char *type, const char *written, kn_tiled_reader *read) {
    const char *key = kn_load_resolve(map->load, written), *path = key;
    void *result = (void *)kn_lookup_find(&map->shared->files, (uintptr_t)read, key).pointer;
    if (!result && kn_load_is_ok(map->load)) {
        kn_bytes bytes = kn_load_need(map->load, type, &path);
        result = kn_tiled_read_file(map, type, path, bytes, read);
        kn_entry *entry = kn_lookup_insert(map->load, &map->shared->files, (uintptr_t)read, key);
        if (entry) entry->pointer = result;
    }
    return kn_load_is_ok(map->load) ? result : NULL;
}

// Tiled puts the alpha first, and may leave out the #.
kn_color kn_tiled_color(kn_load *load, const kn_value *object, const char *key, kn_color fallback) {
    const char *text = kn_get_text(load, object, key, "");
    if (!*text) return fallback;
    char marked[16];
    snprintf(marked, sizeof marked, "#%s", text + (*text == '#'));
    kn_color color = fallback;
    if (!kn_color_parse(marked, &color))
        kn_expected(load, key, "a colour, as #rrggbb or #aarrggbb", kn_member(object, key));
    return strlen(marked) == 9 ? (kn_color){ color.g, color.b, color.a, color.r } : color;
}

static uint8_t product(int a, int b) {
    return (uint8_t)((a * b + 127) / 255);
}

kn_color kn_tiled_multiply(kn_color a, kn_color b) {
    return (kn_color){ product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a) };
}

kn_asset kn_tiled_image(kn_load *load, const kn_value *object, const kn_value *owner, kn_vec2 *size) {
    kn_image_request request = { .path = kn_get_text(load, object, "image", "") };
    if (!*request.path) return kn_asset_null;
    request.has_clear_color = *kn_get_text(load, owner, "transparentcolor", "");
    request.clear_color = kn_tiled_color(load, owner, "transparentcolor", kn_color_black);
    request.width = (int32_t)kn_get_int(load, object, "imagewidth", 0, INT32_MAX, 0);
    request.height = (int32_t)kn_get_int(load, object, "imageheight", 0, INT32_MAX, 0);
    const char *comma = strchr(request.path, ',');
    if (comma && strncmp(request.path, "data:", strlen("data:")) == 0) {
        request.path = NULL;
        request.bytes = kn_import_base64(load, comma + 1);
        // Named by its content, since the world may have another map's image under the same path.
        kn_color clear = request.clear_color;
        request.name = kn_load_text(
            load, "%s#%08lx%s", load->path, crc32_z(0, request.bytes.items, request.bytes.count),
            request.has_clear_color ? kn_load_text(load, "#%02x%02x%02x", clear.r, clear.g, clear.b) : "");
    }
    kn_asset image = kn_import_image(load, request);
    kn_image_def loaded = kn_image_get(load->world, image);
    *size = (kn_vec2){ (float)loaded.width, (float)loaded.height };
    return image;
}

kn_entity kn_tiled_entity(kn_tiled *map, kn_entity parent, const char *name, kn_vec2 position) {
    kn_entity entity = kn_import_entity(
        map->load,
        &(kn_entity_def){ .name = name, .parent = parent, .position = { position.x, position.y } });
    kn_load_check(map->load, NULL, kn_entity_set_pivot2(map->world, entity, KN_PIVOT_MAIN, kn_vec2_zero));
    return entity;
}

void kn_tiled_set_box(const kn_tiled *map, kn_entity entity, kn_vec2 size, kn_vec2 origin) {
    kn_vec2 anchor = { size.x > 0 ? origin.x / size.x + 0 : 0, size.y > 0 ? origin.y / size.y + 0 : 0 };
    kn_load_check(map->load, NULL, kn_entity_set_size2(map->world, entity, size));
    kn_load_check(map->load, NULL, kn_entity_set_anchor2(map->world, entity, anchor));
}
