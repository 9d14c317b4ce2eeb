// Tagged references. Among a user's fields, each reference is an object of one key that gives its kind, so
// that a program that does not know the type can follow it.
#ifndef KN_SERIAL_TAGGED_H
#define KN_SERIAL_TAGGED_H

#include "value/value.h"

#include <kaname/asset.h>

#include <string.h>

typedef struct kn_asset_words {
    kn_asset_kind kind;
    const char *noun;
    const char *key;     ///< In a reference that has to give the kind.
    const char *section; ///< Of "assets".
} kn_asset_words;

/// Each kind may refer to those before it.
static const kn_asset_words kn_asset_kinds[] = {
    { KN_ASSET_IMAGE, "image", "image", "images" },
    { KN_ASSET_FONT, "font", "font", "fonts" },
    { KN_ASSET_TILE_SET, "tile set", "tile_set", "tile_sets" },
    { KN_ASSET_MATERIAL, "material", "material", "materials" },
    { KN_ASSET_MESH, "mesh", "mesh", "meshes" },
    { KN_ASSET_CLIP, "clip", "clip", "clips" },
};

static inline const kn_asset_words *kn_words_for(kn_asset_kind kind) {
    const kn_asset_words *words = kn_asset_kinds;
    while (words->kind != kind)
        words++;
    return words;
}

/// `noun` is "entity" or "tween".
static inline bool kn_is_tagged(const kn_value *value, const char *noun) {
    return kn_member_count(value) == 1 && strcmp(value->items[0].key, noun) == 0;
}

/// KN_ASSET_NONE if it is not a tagged asset.
static inline kn_asset_kind kn_tagged_asset_kind(const kn_value *value) {
    for (size_t i = 0; kn_member_count(value) == 1 && i < KN_COUNT_OF(kn_asset_kinds); i++) {
        if (strcmp(value->items[0].key, kn_asset_kinds[i].key) == 0 && kn_text_of(value->items))
            return kn_asset_kinds[i].kind;
    }
    return KN_ASSET_NONE;
}

/// Goes through the references of a component: its fields, and the items of those that are lists. It starts
/// zeroed but for the component.
typedef struct kn_reference_iter {
    const kn_value *component;
    uint32_t field, item;
} kn_reference_iter;

/// Null at the end.
static inline kn_value *kn_next_reference(kn_reference_iter *iter) {
    while (iter->field < kn_member_count(iter->component)) {
        kn_value *value = &iter->component->items[iter->field];
        if (iter->item < kn_length_of(value)) {
            value = &value->items[iter->item++];
        } else {
            iter->field++;
            iter->item = 0;
        }
        if (kn_is_tagged(value, "entity") || kn_is_tagged(value, "tween") || kn_tagged_asset_kind(value))
            return value;
    }
    return NULL;
}

#endif
