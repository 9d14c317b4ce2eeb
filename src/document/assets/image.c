// Images in scenes: linked to a file, embedded as one, or given pixel by pixel.
#include "document/assets/asset_type.h"
#include "document/assets/side_file.h"

#include <stdlib.h>

typedef struct image_keys {
    kn_image_def def;
    const char *file;
    int32_t size[2];
} image_keys;

static const kn_field image_fields[] = {
    KN_MEMBER_AS("smooth", image_keys, def.smooth, BOOL),
    KN_MEMBER(image_keys, file, STRING),
    KN_MEMBER_AS("missing", image_keys, def.missing, BOOL),
    KN_MEMBER(image_keys, size, INT32, .length = 2, KN_COUNTS),
    KN_MEMBER_AS("pixels", image_keys, def.pixels, COLOR, .flags = KN_FIELD_GRID,
                 .count_offset = offsetof(image_keys, def.height),
                 .columns_offset = offsetof(image_keys, def.width)),
};

static const kn_field data_key[] = { KN_CUSTOM_KEY("data", STRING) };

void kn_describe_image(kn_reader *reader, const kn_value *value, kn_asset_query *query) {
    query->smooth = kn_get_bool(reader->load, value, "smooth", false);
    if (!kn_get_bool(reader->load, value, "missing", false))
        query->encoded = kn_digest_encoded(value, &query->smooth, sizeof query->smooth);
}

static uint64_t pixel_count(const kn_image_def *def) {
    return def->pixels ? (uint64_t)def->width * (uint64_t)def->height : 0;
}

static kn_asset create_image(kn_reader *reader, const kn_image_def *def) {
    kn_count_loaded(reader, KN_TOTAL_PIXELS, pixel_count(def));
    return kn_reader_is_ok(reader) ? kn_adopt_asset(reader, kn_image_create(reader->world, def))
                                   : kn_asset_null;
}

// A stand-in keeps the size that the definition gives.
static kn_asset decode_image(kn_reader *reader, const kn_value *value, kn_side_file *file, kn_image_def def) {
    kn_image_def decoded = def;
    if (file->error.status == KN_OK)
        file->error = reader->reading->decoders->image(file->bytes, &decoded, &file->damage);
    kn_report_side_file(reader, KN_ASSET_IMAGE, file);
    def.missing = true;
    kn_asset image = create_image(reader, file->error.status == KN_OK ? &decoded : &def);
    free((void *)decoded.pixels);
    kn_set_linked_source(reader, image, value, file);
    return image;
}

static kn_asset load_image(kn_reader *reader, const char *name, const kn_value *value) {
    static const char *const rivals[][2] = { { "file", "pixels" },
                                             { "file", "data" },
                                             { "pixels", "data" },
                                             { "pixels", "size" },
                                             { "data", "size" } };
    for (size_t i = 0; i < KN_COUNT_OF(rivals); i++)
        kn_exclude_keys(reader->load, value, rivals[i][0], rivals[i][1]);
    image_keys keys = { .def.name = name };
    kn_read_struct(reader, value, &kn_image_asset.layout, &keys);
    if (!kn_reader_is_ok(reader)) return kn_asset_null;
    if (keys.def.pixels) return create_image(reader, &keys.def);

    keys.def.width = keys.size[0];
    keys.def.height = keys.size[1];
    kn_side_file *file = kn_open_linked_file(reader, KN_ASSET_IMAGE, value);
    if (file) return decode_image(reader, value, file, keys.def);
    if (keys.def.missing || !kn_get(reader->load, value, "data")) return create_image(reader, &keys.def);
    kn_side_file embedded = kn_open_embedded_file(reader, value);
    return decode_image(reader, value, &embedded, keys.def);
}

void kn_check_image_size(kn_reader *reader, const kn_value *value, kn_asset image) {
    kn_image_def def = kn_image_get(reader->world, image);
    image_keys keys = { .size = { def.width, def.height } };
    kn_read_field(reader, value, kn_find_field(&kn_image_asset.layout.def, "size"), &keys);
    if (def.missing || (keys.size[0] == def.width && keys.size[1] == def.height)) return;
    kn_load_warn(
        reader->load,
        "it was %ld by %ld pixels when the scene was saved and is now %ld by %ld, so its regions and "
        "tiles may show other pictures",
        (long)keys.size[0], (long)keys.size[1], (long)def.width, (long)def.height);
}

static void save_image(kn_writer *writer, const kn_saved_asset *saved) {
    kn_image_def def = kn_image_get(writer->world, saved->asset);
    kn_count_saved(writer, KN_TOTAL_PIXELS, pixel_count(&def));
    bool is_embedded = def.pixels && !saved->path,
         is_encoded = is_embedded && writer->syntax->image_uri && !def.missing;
    image_keys keys = { def, saved->path, { is_embedded ? 0 : def.width, is_embedded ? 0 : def.height } };
    keys.def.missing &= !saved->path;
    if (!is_embedded || is_encoded) keys.def.pixels = NULL;
    kn_write_struct(writer, &kn_image_asset.layout, &keys);
    if (is_encoded) kn_write_text(writer, "data", writer->syntax->image_uri(writer->load, &def));
}

static void digest_image(kn_hasher *hasher, kn_asset asset) {
    kn_image_def def = kn_image_get(hasher->world, asset);
    kn_digest_struct(hasher, &kn_image_asset.layout, &(image_keys){ def, NULL, { def.width, def.height } });
}

const kn_asset_type kn_image_asset = {
    { KN_ASSET_LAYOUT(image_keys, image_fields), KN_EXTRAS(data_key) }, load_image, save_image, digest_image
};
