// References among a user's fields. Each is marked as one, by an object of one key, so that it can be
// followed by a program that does not know the type.
#ifndef KN_DOCUMENT_MARKS_H
#define KN_DOCUMENT_MARKS_H

#include "document/words.h"
#include "value/value.h"

/// `noun` is "entity" or "tween".
static inline bool kn_marks(const kn_value *value, const char *noun) {
    return kn_member_count(value) == 1 && strcmp(value->items[0].key, noun) == 0;
}

/// KN_ASSET_NONE if it marks none.
static inline kn_asset_kind kn_marked_asset_kind(const kn_value *value) {
    for (size_t i = 0; kn_member_count(value) == 1 && i < KN_COUNT_OF(kn_asset_kinds); i++) {
        if (strcmp(value->items[0].key, kn_asset_kinds[i].key) == 0 && kn_text_of(value->items))
            return kn_asset_kinds[i].kind;
    }
    return KN_ASSET_NONE;
}

/// Goes through the references of a component: its fields, and the items of those that are lists. It starts
/// zeroed but for the component.
typedef struct kn_mark_iter {
    const kn_value *component;
    uint32_t field, item;
} kn_mark_iter;

/// Null at the end.
static inline kn_value *kn_next_mark(kn_mark_iter *iter) {
    while (iter->field < kn_member_count(iter->component)) {
        kn_value *value = &iter->component->items[iter->field];
        if (iter->item < kn_length_of(value)) {
            value = &value->items[iter->item++];
        } else {
            iter->field++;
            iter->item = 0;
        }
        if (kn_marks(value, "entity") || kn_marks(value, "tween") || kn_marked_asset_kind(value))
            return value;
    }
    return NULL;
}

#endif
