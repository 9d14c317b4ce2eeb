// Entities, images and base64, for the readers of other programs' files.
#include "io/import.h"

#include "document/asset_sharing.h"
#include "file/path.h"
#include "media/decode.h"

#include <stdlib.h>
#include <string.h>

kn_entity kn_import_entity(kn_load *load, const kn_entity_def *def) {
    if (!kn_load_is_ok(load)) return kn_entity_null;
    kn_entity entity = kn_entity_create(load->world, def);
    if (!entity.bits) kn_load_check(load, NULL, kn_world_last_status(load->world));
    return entity;
}

const char *kn_import_whole_path(kn_load *load) {
    return kn_load_resolve(load, load->path + kn_folder_length(load->path));
}

const char *kn_import_stem(kn_load *load) {
    const char *path = kn_import_whole_path(load), *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path, *dot = strrchr(name, '.');
    size_t length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    return kn_load_name(load, kn_load_text(load, "%.*s", (int)length, name));
}

const char *kn_import_part_name(kn_load *load, const char *part) {
    if (load->is_nameless) return NULL;
    return kn_load_name(load, kn_load_text(load, "%s#%s", kn_import_whole_path(load), part));
}

kn_asset kn_import_find_part(kn_load *load, kn_asset_kind kind, const char *name) {
    return kn_find_shared_asset(load,
                                &(kn_asset_query){ .kind = kind, .name = name, .has_path_as_name = true });
}

kn_asset kn_import_share_part(kn_load *load, const char *name, kn_asset made) {
    kn_asset_kind kind = kn_asset_kind_of(load->world, made);
    return kn_share_asset(load, &(kn_asset_query){ .kind = kind, .name = name, .has_path_as_name = true },
                          made);
}

kn_asset kn_import_clip(kn_load *load, const char *part, kn_clip_def def) {
    def.name = kn_import_part_name(load, part);
    if (!kn_load_is_ok(load)) return kn_asset_null;
    kn_asset clip = kn_import_find_part(load, KN_ASSET_CLIP, def.name);
    return clip.bits
               ? clip
               : kn_import_share_part(load, def.name, kn_load_adopt(load, kn_clip_create(load->world, &def)));
}

static const char *name_of(kn_load *load, const kn_image_request *request, const char *path) {
    if (request->name) return kn_load_name(load, request->name);
    if (!request->path) return NULL;
    kn_color clear = request->clear_color;
    const char *color =
        request->has_clear_color ? kn_load_text(load, "#%02x%02x%02x", clear.r, clear.g, clear.b) : "";
    return kn_load_name(load, kn_load_text(load, "%s%s%s", path, request->smooth ? "#smooth" : "", color));
}

static void clear_pixels(kn_picture picture, kn_color clear) {
    for (kn_color *pixel = picture.pixels; pixel < picture.pixels + (ptrdiff_t)picture.width * picture.height;
         pixel++) {
        if (pixel->r == clear.r && pixel->g == clear.g && pixel->b == clear.b)
            *pixel = (kn_color){ 0, 0, 0, 0 };
    }
}

kn_asset kn_import_image(kn_load *load, kn_image_request request) {
    const char *path = request.path ? kn_load_resolve(load, request.path) : "";
    kn_image_def def = { .name = name_of(load, &request, path), .smooth = request.smooth };
    kn_asset_query query = {
        .kind = KN_ASSET_IMAGE, .name = def.name, .has_path_as_name = true, .smooth = def.smooth
    };
    if (request.path && !request.has_clear_color) query.source = path;
    kn_asset image = kn_find_shared_asset(load, &query);
    if (image.bits || !kn_load_is_ok(load)) return image;

    kn_picture picture = { 0 };
    kn_error error = request.path ? kn_load_read(load, &path, &request.bytes) : kn_no_error;
    if (error.status == KN_OK) error = kn_decode_picture(request.bytes.items, request.bytes.count, &picture);
    if (error.status == KN_ERROR_MEMORY) kn_load_fail(load, error.status, "%s", error.cause);
    kn_load_warn_of_damage(load, path, picture.damage);
    def.missing = error.status != KN_OK;
    if (def.missing) {
        kn_load_report_missing(load, error.status, "cannot load the image%s%s: %s", request.path ? " " : "",
                               kn_shorten_path(path).text, error.cause);
        picture.width = request.width <= KN_MAX_IMAGE_SIDE ? request.width : 0;
        picture.height = request.height <= KN_MAX_IMAGE_SIDE ? request.height : 0;
    } else if (request.has_clear_color) {
        clear_pixels(picture, request.clear_color);
    }
    def.width = picture.width;
    def.height = picture.height;
    def.pixels = picture.pixels;
    if (kn_load_is_ok(load)) image = kn_load_adopt(load, kn_image_create(load->world, &def));
    free(picture.pixels);
    // Pixels that were changed are no longer the file's.
    if (image.bits && (def.missing || !request.has_clear_color))
        kn_load_check(load, NULL, kn_asset_set_source(load->world, image, path));
    return kn_share_asset(load, &query, image);
}

kn_bytes kn_import_base64(kn_load *load, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char values[256] = { 0 }; // Plus one.
    for (unsigned char i = 0; i < 64; i++)
        values[(unsigned char)digits[i]] = (unsigned char)(i + 1);
    unsigned char *bytes = kn_load_allocate(load, strlen(text) / 4 * 3 + 3, 1);
    size_t count = 0, at = 0;
    for (uint32_t bits = 0, bit_count = 0; bytes && text[at] && text[at] != '='; at++) {
        uint32_t value = values[(unsigned char)text[at]];
        if (!value && !strchr(" \t\r\n", text[at])) break;
        if (!value) continue;
        bits = bits << 6 | (value - 1);
        bit_count += 6;
        if (bit_count >= 8) bytes[count++] = (unsigned char)(bits >> (bit_count -= 8));
    }
    at += strspn(text + at, "= \t\r\n");
    if (text[at]) kn_load_fail(load, KN_ERROR_FORMAT, "the data is not base64 at its byte %zu", at);
    return kn_load_is_ok(load) ? (kn_bytes){ bytes, count } : (kn_bytes){ 0 };
}
