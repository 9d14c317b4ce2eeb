// Tile sets in scenes.
#include "draw/assets/tile_set.h"
#include "document/assets/asset_type.h"

static const kn_field tile_fields[] = {
    KN_IMAGE_FIELD(kn_tile, image),
    KN_MEMBER(kn_tile, region, VEC4),
    KN_MEMBER(kn_tile, offset, VEC2, KN_COORDINATES),
    KN_MEMBER(kn_tile, size, VEC2, KN_LENGTHS),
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

static const kn_field set_fields[] = {
    KN_IMAGE_FIELD(kn_tile_set_def, image),
    KN_MEMBER(kn_tile_set_def, tile_size, INT32, .length = 2, .max = KN_MAX_IMAGE_SIDE),
    KN_MEMBER(kn_tile_set_def, margin, INT32, .max = KN_MAX_IMAGE_SIDE),
    KN_MEMBER(kn_tile_set_def, spacing, INT32, .max = KN_MAX_IMAGE_SIDE),
    KN_STRUCTS(kn_tile_set_def, tiles, tile_count, tile_type),
    KN_STRUCTS(kn_tile_set_def, animations, animation_count, animation_type),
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
}

const kn_asset_type kn_tile_set_asset = {
    { KN_ASSET_LAYOUT(kn_tile_set_def, set_fields) }, load_tile_set, save_tile_set, digest_tile_set
};
