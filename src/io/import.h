// What the readers of other programs' files share: JSON, and images.
#ifndef KN_IO_IMPORT_H
#define KN_IO_IMPORT_H

#include "file/load.h"

#include <kaname/kaname.h>

#include <jansson.h>

// Each makes one root under `load->def.parent`, before any other entity. `root` is the parsed file.

void kn_import_tiled_xml(kn_load *load, kn_bytes bytes);
void kn_import_tiled_json(kn_load *load, json_t *root);
void kn_import_atlas(kn_load *load, json_t *root);
void kn_import_gltf(kn_load *load, json_t *root);
void kn_import_glb(kn_load *load, kn_bytes bytes);

/// The first byte past any byte-order mark, spaces, and the zero halves of UTF-16; or 0.
int kn_first_character(kn_bytes bytes);

bool kn_is_xml(kn_bytes bytes);
bool kn_is_tiled_json(const json_t *root);

/// Parses JSON however it was saved, or fails the load and returns null. The caller drops the reference.
json_t *kn_parse_json(kn_load *load, kn_bytes bytes);

/// Makes an entity, or fails the load.
kn_entity kn_import_entity(kn_load *load, const kn_entity_def *def);

/// The name of the present file, less its folder and extension; borrowed.
const char *kn_import_stem(kn_load *load);

/// The present file's path in its simplest form; borrowed.
const char *kn_import_whole_path(kn_load *load);

/// "path#part", for an asset that is a part of the present file, so that loading it again shares that. Null
/// if the file has no name, and so cannot be told from another.
const char *kn_import_part_name(kn_load *load, const char *part);

/// The clip that an earlier load made of that part, or a new one. Null if the load fails.
kn_asset kn_import_clip(kn_load *load, const char *part, kn_clip_def def);

/// Puts a number in a JSON object that serves as a map, or fails the load.
void kn_import_note(kn_load *load, json_t *map, const char *key, size_t number);

typedef struct kn_image_request {
    const char *path; ///< As the present file gives it. Null if there are `bytes`.
    kn_bytes bytes;   ///< A file within the file.
    const char *name; ///< Null means the whole path, if it has one, marked with the options below.
    bool smooth;
    bool has_clear_color; ///< Pixels of this colour become transparent.
    kn_color clear_color;
    int32_t width, height; ///< For its stand-in, if they are known.
} kn_image_request;

/// The world's image of that name, or one that is loaded now, or a stand-in with a complaint. Null if the
/// load fails.
kn_asset kn_import_image(kn_load *load, kn_image_request request);

/// Decodes base64, skipping white space, into borrowed bytes; or fails the load.
kn_bytes kn_import_base64(kn_load *load, const char *text);

// Members of a JSON object. One that is absent or null gives the fallback; one of the wrong type fails the
// load, with a message that names the key.

double kn_get_number(kn_load *load, const json_t *object, const char *key, double fallback);
float kn_json_get_float(kn_load *load, const json_t *object, const char *key, float fallback);
int64_t kn_get_whole(kn_load *load, const json_t *object, const char *key, int64_t lowest, int64_t highest,
                     int64_t fallback);
bool kn_get_flag(kn_load *load, const json_t *object, const char *key, bool fallback);
const char *kn_json_get_text(kn_load *load, const json_t *object, const char *key, const char *fallback);
json_t *kn_json_get_list(kn_load *load, const json_t *object, const char *key);
json_t *kn_json_get_object(kn_load *load, const json_t *object, const char *key);

/// A list of just `count` numbers. False, and `numbers` as they were, if it is absent.
bool kn_json_get_floats(kn_load *load, const json_t *object, const char *key, size_t count, float *numbers);

// The same for a value that is at hand, such as an item of the list `key`. A failure gives `lowest`, 0 or "".

int64_t kn_as_whole(kn_load *load, const char *key, const json_t *value, int64_t lowest, int64_t highest);
float kn_json_as_float(kn_load *load, const char *key, const json_t *value);
const char *kn_json_as_text(kn_load *load, const char *key, const json_t *value);

/// Whether it is there, and is not null.
bool kn_has_key(const json_t *object, const char *key);

/// Fails the load if the key is absent. Returns whether the load is sound.
bool kn_json_require_key(kn_load *load, const json_t *object, const char *key);

/// Fails the load, saying that the key must be `wanted` and what it is instead.
void kn_json_expected(kn_load *load, const char *key, const char *wanted, const json_t *value);

#endif
