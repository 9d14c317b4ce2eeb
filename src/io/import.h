// What the readers of other programs' files share: JSON, and images.
#ifndef KN_IO_IMPORT_H
#define KN_IO_IMPORT_H

#include "value/get.h"
#include "value/lookup.h"

#include <kaname/kaname.h>

// Each reader makes one root under `load->def.parent`, before any other entity. `root` is the parsed file.

void kn_import_tiled_xml(kn_load *load, kn_bytes bytes);
void kn_import_tiled_json(kn_load *load, const kn_value *root);
void kn_import_atlas(kn_load *load, const kn_value *root);
void kn_import_gltf(kn_load *load, const kn_value *root);
void kn_import_glb(kn_load *load, kn_bytes bytes);

bool kn_is_xml(kn_bytes bytes);
bool kn_is_tiled_json(const kn_value *root);

/// Parses JSON however it was saved, or fails the load and returns null. A scene lasts until the load ends;
/// any other tree is in scratch memory.
const kn_value *kn_parse_json(kn_load *load, kn_bytes bytes);

/// Parses a number in JSON's syntax, whatever the locale. False if the text is anything else.
bool kn_parse_number(const char *text, size_t length, kn_value *number);

/// Makes an entity, or fails the load.
kn_entity kn_import_entity(kn_load *load, const kn_entity_def *def);

/// The name of the present file, without its folder and extension, in the load's arena.
const char *kn_import_stem(kn_load *load);

/// The present file's path in its simplest form, in the load's arena.
const char *kn_import_whole_path(kn_load *load);

/// "path#part", for an asset that is a part of the present file, so that a second load shares the asset. Null
/// if the file has no name, and so cannot be told from another.
const char *kn_import_part_name(kn_load *load, const char *part);

/// The asset that serves for a part of that name, or null if it has to be made.
kn_asset kn_import_find_part(kn_load *load, kn_asset_kind kind, const char *name);

/// Takes a part that has been made and adopted, and returns it or an equal asset that the world has already.
kn_asset kn_import_share_part(kn_load *load, const char *name, kn_asset made);

/// The clip that an earlier load made of that part, or a new one. Null if the load fails.
kn_asset kn_import_clip(kn_load *load, const char *part, kn_clip_def def);

typedef struct kn_image_request {
    const char *path; ///< The path as written in the present file. Null if there are `bytes`.
    kn_bytes bytes;   ///< A file within the file.
    const char *name; ///< Null means the whole path, if it has one, marked with the options below.
    bool smooth;
    bool has_clear_color; ///< Pixels of this colour become transparent.
    kn_color clear_color;
    int32_t width, height; ///< The size of the placeholder, if it is known.
} kn_image_request;

/// The world's image of that name, or one that is loaded now, or a placeholder that is reported as missing.
/// Null if the load fails.
kn_asset kn_import_image(kn_load *load, kn_image_request request);

/// Decodes base64, skipping white space, into the load's arena; or fails the load.
kn_bytes kn_import_base64(kn_load *load, const char *text);

#endif
