// Tile sets in scenes.
#include "draw/assets/tile_set.h"
#include "document/assets/asset_type.h"

static const kn_field tile_fields[] = {
    KN_IMAGE_FIELD(kn_tile, image),
    KN_MEMBER(kn_tile, region, VEC4),
    KN_MEMBER(kn_tile, offset, VEC2, KN_COORDINATES),
    KN_MEMBER(kn_tile, size, VEC2, KN_LENGTHS),
    KN_MEMBER(kn_tile, padding, VEC2, KN_LENGTHS),
};
static const kn_struct_type tile_type = { KN_STRUCT(kn_tile, tile_fields) };

static const kn_field frame_fields[] = {
    KN_MEMBER(kn_tile_frame, tile, INT32, .flags = KN_FIELD_EXPLICIT, KN_COUNTS),
    KN_DURATION_FIELD(kn_tile_frame),
};
static const kn_struct_type frame_type = { KN_STRUCT(kn_tile_frame, frame_fields) };

static const kn_field animation_fields[] = {
    KN_MEMBER(kn_tile_animation, tile, INT32, .flags = KN_FIELD_EXPLICIT, KN_COUNTS),
    KN_STRUCTS(kn_tile_animation, frames, frame_count, frame_type),
};
static const kn_struct_type animation_type = { KN_STRUCT(kn_tile_animation, animation_fields) };

static const kn_field data_fields[] = {
    KN_MEMBER(kn_tile_data, tile, INT32, .flags = KN_FIELD_EXPLICIT, KN_COUNTS),
    KN_MEMBER(kn_tile_data, class_name, STRING, .key = "class"),
};
static const kn_field attributes_key[] = { KN_CUSTOM_KEY("attributes", STRUCT) };

static void read_tile_attributes(kn_reader *reader, const kn_value *object, void *item) {
    kn_tile_data *data = item;
    const kn_value *attributes = kn_get_object(reader->load, object, "attributes");
    if (!attributes) return;
    data->attributes = kn_read_attribute_list(reader, attributes);
    data->attribute_count = (int32_t)attributes->count;
}

static void write_tile_attributes(kn_writer *writer, const void *item) {
    const kn_tile_data *data = item;
    kn_write_attribute_list(writer, data->attributes, data->attribute_count);
}

static const kn_struct_type data_type = { KN_STRUCT(kn_tile_data, data_fields), KN_EXTRAS(attributes_key),
                                          .read = read_tile_attributes, .write = write_tile_attributes };

// Only for the digest, since files give an attribute a form of its own.
static const kn_field attribute_fields[] = {
    KN_MEMBER(kn_attribute, name, STRING),   KN_MEMBER(kn_attribute, type, INT32),
    KN_MEMBER(kn_attribute, flag, BOOL),     KN_MEMBER(kn_attribute, whole, INT64),
    KN_MEMBER(kn_attribute, number, DOUBLE), KN_MEMBER(kn_attribute, text, STRING),
    KN_MEMBER(kn_attribute, color, COLOR),
};
static const kn_struct_type attribute_type = { KN_STRUCT(kn_attribute, attribute_fields) };

static const kn_field set_fields[] = {
    KN_IMAGE_FIELD(kn_tile_set_def, image),
    KN_MEMBER(kn_tile_set_def, tile_size, INT32, .length = 2, .max = KN_MAX_IMAGE_SIDE),
    KN_MEMBER(kn_tile_set_def, margin, INT32, .max = KN_MAX_IMAGE_SIDE),
    KN_MEMBER(kn_tile_set_def, spacing, INT32, .max = KN_MAX_IMAGE_SIDE),
    KN_STRUCTS(kn_tile_set_def, tiles, tile_count, tile_type),
    KN_STRUCTS(kn_tile_set_def, animations, animation_count, animation_type),
    KN_STRUCTS(kn_tile_set_def, data, data_count, data_type),
};

static kn_asset load_tile_set(kn_reader *reader, const char *name, const kn_value *value) {
    kn_tile_set_def def = { .name = name };
    kn_read_struct(reader, value, &kn_tile_set_asset.layout, &def);
    if (!kn_reader_is_ok(reader)) return kn_asset_null;
    kn_asset made = kn_adopt_asset(reader, kn_tile_set_create(reader->world, &def));
    const kn_tile_set *set = kn_asset_content(reader->world, made, KN_ASSET_TILE_SET);
    if (set) kn_count_loaded(reader, KN_TOTAL_TILE_KINDS, set->count);
    return made;
}

static void save_tile_set(kn_writer *writer, const kn_saved_asset *saved) {
    const kn_tile_set *set = kn_asset_content(writer->world, saved->asset, KN_ASSET_TILE_SET);
    kn_count_saved(writer, KN_TOTAL_TILE_KINDS, set->count);
    kn_write_struct(writer, &kn_tile_set_asset.layout, &set->def);
}

static void digest_tile_set(kn_hasher *hasher, kn_asset asset) {
    kn_tile_set_def def = kn_tile_set_get(hasher->world, asset);
    kn_digest_struct(hasher, &kn_tile_set_asset.layout, &def);
    for (int32_t i = 0; i < def.data_count; i++) {
        kn_digest_array(hasher, &def.data[i].attribute_count, 1, sizeof(int32_t));
        for (int32_t j = 0; j < def.data[i].attribute_count; j++)
            kn_digest_struct(hasher, &attribute_type, &def.data[i].attributes[j]);
    }
}

const kn_asset_type kn_tile_set_asset = {
    { KN_ASSET_LAYOUT(kn_tile_set_def, set_fields) }, load_tile_set, save_tile_set, digest_tile_set
};
