// Each kind of asset as scenes hold it: one table of fields, which drives reading, writing and comparing.
#ifndef KN_DOCUMENT_ASSETS_ASSET_TYPE_H
#define KN_DOCUMENT_ASSETS_ASSET_TYPE_H

#include "document/asset_digest.h"
#include "document/read/reader.h"
#include "document/write/writer.h"

typedef struct kn_asset_type {
    kn_struct_type layout;
    /// Creates the asset of a definition, or gives null once the load has failed. `name` is the one for the
    /// world, or null. `value` is an object, or a path for an image or a font; its key is the name in the
    /// file.
    kn_asset (*load)(kn_reader *reader, const char *name, const kn_value *value);
    /// Writes the definition into the open object.
    void (*save)(kn_writer *writer, const kn_saved_asset *saved);
    /// Adds everything but the name.
    void (*digest)(kn_hasher *hasher, kn_asset asset);
} kn_asset_type;

extern const kn_asset_type kn_image_asset, kn_font_asset, kn_tile_set_asset, kn_material_asset, kn_mesh_asset,
    kn_clip_asset;

static inline const kn_asset_type *kn_asset_type_of(kn_asset_kind kind) {
    static const kn_asset_type *const types[] = {
        [KN_ASSET_IMAGE] = &kn_image_asset,       [KN_ASSET_FONT] = &kn_font_asset,
        [KN_ASSET_TILE_SET] = &kn_tile_set_asset, [KN_ASSET_MATERIAL] = &kn_material_asset,
        [KN_ASSET_MESH] = &kn_mesh_asset,         [KN_ASSET_CLIP] = &kn_clip_asset,
    };
    return types[kind];
}

/// The keys that every kind has.
typedef struct kn_asset_keys {
    const char *name;
    bool overrides, lenient, pristine;
} kn_asset_keys;

extern const kn_struct_type kn_asset_keys_type;

#define KN_ASSET_LAYOUT(record, table) KN_STRUCT(record, table), .also = &kn_asset_keys_type
#define KN_IMAGE_FIELD(record, member)                                                                       \
    KN_MEMBER_AS("image", record, member, ASSET, .asset_kind = KN_ASSET_IMAGE)
#define KN_DURATION_FIELD(record)                                                                            \
    KN_MEMBER(record, duration, FLOAT, .flags = KN_FIELD_REQUIRED | KN_FIELD_NONZERO, .max = FLT_MAX)

/// Keeps an asset that was just made for the load; or, if it is null, fails the load with the world's
/// message.
kn_asset kn_adopt_asset(kn_reader *reader, kn_asset made);

/// Warns if a linked image is not of the size that its definition recorded.
void kn_check_image_size(kn_reader *reader, const kn_value *value, kn_asset image);

/// Fills in what the definition of an image or a font says of the file that it links to or embeds.
void kn_describe_image(kn_reader *reader, const kn_value *value, kn_asset_query *query);
void kn_describe_font(kn_reader *reader, const kn_value *value, kn_asset_query *query);

#endif
