// Telling a file's format by its content.
#include "document/document.h"
#include "io/import.h"
#include "media/decode.h"

#include <kaname/io.h>

#include <string.h>

enum {
    HEAD_BYTES = 4096
};

static bool is_atlas(const kn_load *load, const kn_value *root) {
    return kn_get(load, root, "frames") || kn_get(load, kn_item_of(kn_member(root, "textures"), 0), "frames");
}

static const kn_value *read_json(kn_load *load, const kn_value *root) {
    bool is_foreign = !kn_get(load, root, "kaname");
    if (kn_is_tiled_json(root)) {
        load->refuses_null_numbers = true;
        kn_import_tiled_json(load, root);
    } else if (is_foreign && kn_get(load, root, "asset")) {
        kn_import_gltf(load, root);
    } else if (is_foreign && is_atlas(load, root)) {
        load->refuses_null_numbers = true;
        kn_import_atlas(load, root);
    } else {
        return root;
    }
    return NULL;
}

// Detects a file such as a picture, or the .blend or .aseprite in place of its export. Not even UTF-16 has a
// unit of zero.
static bool is_binary(kn_bytes bytes) {
    if (kn_first_character(bytes.items, bytes.count) == '{') return false;
    for (size_t i = 0; i + 1 < bytes.count && i < HEAD_BYTES; i += 2) {
        if (!bytes.items[i] && !bytes.items[i + 1]) return true;
    }
    return false;
}

// Parsing takes up to fifty times a file's size, so large JSON must first show a key that some format has.
static bool is_foreign_json(kn_bytes bytes) {
    static const char *const keys[] = { "kaname\"",    "asset\"",    "frames\"",
                                        "tilewidth\"", "fileName\"", "regexp\"" };
    int first = kn_first_character(bytes.items, bytes.count);
    if (bytes.count <= HEAD_BYTES || first != '{' || memchr(bytes.items, 0, 4))
        return bytes.count > HEAD_BYTES && first == '[';
    const char *at = (const char *)bytes.items, *end = at + bytes.count;
    while ((at = memchr(at, '"', (size_t)(end - at))) != NULL) {
        at++;
        for (size_t i = 0; i < KN_COUNT_OF(keys); i++) {
            if ((size_t)(end - at) >= strlen(keys[i]) && memcmp(at, keys[i], strlen(keys[i])) == 0)
                return false;
        }
    }
    return true;
}

// The core reads a .knb itself, so none arrives here.
static const kn_value *read_any(kn_load *load, kn_bytes bytes) {
    const kn_value *document = NULL;
    static const kn_value empty_object = { .kind = KN_VALUE_OBJECT };
    if (is_foreign_json(bytes)) return &empty_object; // Which the scene's reader refuses.
    // The beginning is enough for the message.
    if (bytes.count > HEAD_BYTES && !kn_may_be_scene(bytes.items, bytes.count)) bytes.count = HEAD_BYTES;
    if (bytes.count >= 4 && memcmp(bytes.items, "glTF", 4) == 0) {
        kn_import_glb(load, bytes);
    } else if (kn_is_xml(bytes)) {
        load->refuses_null_numbers = true;
        kn_import_tiled_xml(load, bytes);
    } else if (is_binary(bytes)) {
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "it is of no format that kaname reads; give a JSON scene, a .knb, a Tiled map, "
                     "an atlas's JSON or a glTF model");
    } else {
        document = read_json(load, kn_parse_json(load, bytes));
    }
    load->refuses_null_numbers = false;
    if (!document) kn_load_clear_scratch(load);
    return document;
}

static kn_error decode_image(kn_bytes bytes, kn_image_def *def, kn_error *damage) {
    kn_picture picture = { 0 };
    kn_error error = kn_decode_picture(bytes.items, bytes.count, &picture);
    def->width = picture.width;
    def->height = picture.height;
    def->pixels = picture.pixels;
    *damage = picture.damage;
    return error;
}

static kn_error decode_font(kn_world *world, kn_bytes bytes, const char *name, kn_font_options options,
                            kn_asset *font, kn_error *damage) {
    kn_typeface *typeface = NULL;
    kn_error error = kn_typeface_open(bytes.items, bytes.count, &typeface, damage);
    if (typeface)
        *font = kn_typeface_make_font(
            typeface, world, &(kn_font_load_def){ name, options.size, options.density, options.pixelated });
    kn_typeface_release(typeface);
    return error;
}

static const kn_decoders decoders = { read_any, decode_image, decode_font, kn_import_base64 };

kn_status kn_scene_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                               const kn_load_def *def) {
    return kn_document_load(
        world, (kn_load_request){ __func__, &decoders, false, name, &(kn_bytes){ bytes, size }, def });
}

kn_status kn_scene_instantiate_file(kn_world *world, const char *path, const kn_load_def *def) {
    return kn_document_load(world, (kn_load_request){ __func__, &decoders, false, path, NULL, def });
}

kn_status kn_scene_load(kn_world *world, const void *bytes, size_t size, const char *name,
                        const kn_load_def *def) {
    return kn_document_load(
        world, (kn_load_request){ __func__, &decoders, true, name, &(kn_bytes){ bytes, size }, def });
}

kn_status kn_scene_load_file(kn_world *world, const char *path, const kn_load_def *def) {
    return kn_document_load(world, (kn_load_request){ __func__, &decoders, true, path, NULL, def });
}
