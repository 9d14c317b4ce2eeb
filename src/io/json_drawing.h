// The parts of a JSON scene that concern drawing.
#ifndef KN_IO_JSON_DRAWING_H
#define KN_IO_JSON_DRAWING_H

#include "io/json_reader.h"

// Assets. A function that gives one gives null once the reader has failed.

void kn_json_make_assets(kn_json_reader *reader);

/// Takes the reference to an asset that was just made, or passes on the world's message if it is null.
kn_asset kn_json_hold(kn_json_reader *reader, kn_asset made);
void kn_json_release_assets(kn_json_reader *reader);

/// The one that the load has made, or that the user's world has; or null.
kn_asset kn_json_find_asset(kn_json_reader *reader, kn_asset_kind kind, const char *name);

/// Null if the key is absent.
const char *kn_json_asset_name(kn_json_reader *reader, const json_t *object, const char *key);

/// The asset that the key names, or null if it is absent. A font for a text is to be of that `size`.
kn_asset kn_json_asset(kn_json_reader *reader, const json_t *object, const char *key, kn_asset_kind kind);
kn_asset kn_json_font(kn_json_reader *reader, const json_t *object, const char *key, float size);

/// `value` is an object or a path. Null makes the name the path.
kn_asset kn_json_make_image(kn_json_reader *reader, const char *name, json_t *value);
kn_asset kn_json_make_font(kn_json_reader *reader, const char *name, json_t *value);

kn_asset kn_json_make_tile_set(kn_json_reader *reader, const char *name, json_t *object);
kn_asset kn_json_make_material(kn_json_reader *reader, const char *name, json_t *object);
kn_asset kn_json_make_mesh(kn_json_reader *reader, const char *name, json_t *object);

// Values

/// For a value that is at hand, which messages call `key`.
kn_color kn_json_color_in(kn_json_reader *reader, const char *key, const json_t *value);

/// These leave their result alone unless the key is there and right.
bool kn_json_color(kn_json_reader *reader, const json_t *object, const char *key, kn_color *color);
void kn_json_rect(kn_json_reader *reader, const json_t *object, const char *key, kn_rect *rect);

// Components of the current entity

typedef struct kn_json_component {
    const char *key;
    const char *const *known_keys;
    /// Reads the definition, and adds it unless the reader has failed. Returns the world's answer.
    kn_status (*add)(kn_json_reader *reader, const json_t *object, kn_entity entity);
} kn_json_component;

extern const kn_json_component kn_json_hud, kn_json_sprite, kn_json_graphic, kn_json_text_component,
    kn_json_tile_map, kn_json_model, kn_json_custom, kn_json_camera2, kn_json_camera3;

/// Does nothing if the entity lacks its key.
void kn_json_add(kn_json_reader *reader, const kn_json_component *component);

/// Opacity, tint, order and parallax.
void kn_json_read_look(kn_json_reader *reader);

#endif
