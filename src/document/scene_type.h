// The keys of a scene that belong to no component or kind of asset.
#ifndef KN_DOCUMENT_SCENE_TYPE_H
#define KN_DOCUMENT_SCENE_TYPE_H

#include "world/fields.h"

typedef struct kn_entity_keys {
    const char *name, *class_name;
    int64_t user;
    bool disabled, hidden, collision_layer, paused;
    float time_scale;
} kn_entity_keys;

/// The whole file, its "assets", a saved game's "state", and an entity.
extern const kn_struct_type kn_scene_type, kn_assets_type, kn_game_state_type, kn_entity_keys_type;

#endif
