// The keys of an entity that belong to no component.
#ifndef KN_DOCUMENT_ENTITY_H
#define KN_DOCUMENT_ENTITY_H

#include "world/fields.h"

typedef struct kn_entity_keys {
    const char *name, *class_name;
    int64_t user;
    bool disabled, hidden, collision_layer, paused;
    float time_scale;
} kn_entity_keys;

extern const kn_struct_type kn_entity_keys_type;

#endif
