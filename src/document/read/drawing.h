// The parts of a scene that concern assets and drawing.
#ifndef KN_DOCUMENT_READ_DRAWING_H
#define KN_DOCUMENT_READ_DRAWING_H

#include "document/asset_sharing.h"
#include "document/read/reader.h"

// Assets. A function that gives one gives null once the reader has failed.

void kn_doc_make_assets(kn_reader *reader);

/// Passes on the world's message if the asset that was just made is null, and otherwise keeps it for the
/// load.
kn_asset kn_doc_adopt(kn_reader *reader, kn_asset made);

/// The asset that the key names, or null if it is absent. A font for a text is to be of that `size`.
kn_asset kn_doc_asset(kn_reader *reader, const kn_value *object, const char *key, kn_asset_kind kind);
kn_asset kn_doc_font(kn_reader *reader, const kn_value *object, const char *key, float size);

/// Either of those, as the reader's `find_asset`.
kn_asset kn_doc_find_asset(kn_reader *reader, const kn_value *object, const char *key, kn_asset_kind kind,
                           float font_size);

/// Bytes, which in JSON are spelt in base64; none if the key is absent.
kn_bytes kn_doc_bytes(kn_reader *reader, const kn_value *object, const char *key);

/// The file that the definition of an image or font has it read from, as written; or null.
const char *kn_doc_file_of(kn_asset_kind kind, const kn_value *value);

/// Fills in what the definition of an image or a font says of the file that it links to or embeds.
void kn_doc_describe_media(kn_reader *reader, const kn_value *value, kn_asset_query *query);

/// Warns if a linked image is not of the size that its definition recorded.
void kn_doc_check_image_size(kn_reader *reader, const kn_value *value, kn_asset image);

/// `name` is the one for the world, or null. `value` is an object or a path, whose key is the name in the
/// file.
kn_asset kn_doc_make_image(kn_reader *reader, const char *name, const kn_value *value);
kn_asset kn_doc_make_font(kn_reader *reader, const char *name, const kn_value *value);

kn_asset kn_doc_make_baked_font(kn_reader *reader, const char *name, const kn_value *object, kn_bytes file,
                                kn_font_options options);
kn_asset kn_doc_make_clip(kn_reader *reader, const char *name, const kn_value *object);
kn_asset kn_doc_make_tile_set(kn_reader *reader, const char *name, const kn_value *object);
kn_asset kn_doc_make_material(kn_reader *reader, const char *name, const kn_value *object);
kn_asset kn_doc_make_mesh(kn_reader *reader, const char *name, const kn_value *object);

// paths.c

void kn_doc_read_paths(kn_reader *reader, const kn_value *assets);
bool kn_doc_has_program_path(const kn_reader *reader, const char *written);

/// The path by which the program knows a file that the scene names. It may not be in its simplest form.
const char *kn_doc_resolve(kn_reader *reader, const char *written);

// Values

/// For a value that is at hand, which messages call `key`.
kn_color kn_doc_color_in(kn_reader *reader, const char *key, const kn_value *value);

/// These leave their result alone unless the key is there and right.
bool kn_doc_color(kn_reader *reader, const kn_value *object, const char *key, kn_color *color);
void kn_doc_rect(kn_reader *reader, const kn_value *object, const char *key, kn_rect *rect);

/// The keys that a sprite shares with a clip's frame.
#define KN_DOC_PICTURE_KEYS "image", "region", "rotated", "full_size", "trim", "border"

kn_sprite_def kn_doc_read_picture(kn_reader *reader, const kn_value *object);

#endif
