// "extras" as attributes. Lists and objects are flattened, into names such as "door.key" and "path.0".
#include "io/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 255
};

typedef struct extra {
    const char *name;
    const kn_value *value;
} extra;

typedef struct kn_gltf_extras {
    extra queue[KN_MAX_ATTRIBUTES];
    size_t count, bytes;
    kn_attribute attributes[KN_MAX_ATTRIBUTES];
} extras;

// Extras are free-form data, so too many of them give a warning and not an error.
static void enqueue(kn_gltf *gltf, const char *outer, const char *key, const kn_value *value) {
    extras *all = gltf->extras;
    size_t length = strlen(outer) + (*outer != 0) + strlen(key);
    size_t bytes = sizeof(kn_attribute) + length + (kn_text_of(value) ? strlen(value->text) : 0) + 2;
    if (all->count == KN_MAX_ATTRIBUTES || !*key || length > LONGEST_NAME ||
        all->bytes + bytes > KN_MAX_ATTRIBUTE_BYTES) {
        kn_gltf_warn_once(gltf, KN_GLTF_WARNING_EXTRAS,
                          "extras with no name, or past the limits of attributes, are left out");
        return;
    }
    all->bytes += bytes;
    all->queue[all->count++] =
        (extra){ kn_load_text(gltf->load, "%s%s%s", outer, *outer ? "." : "", key), value };
}

static void enqueue_members(kn_gltf *gltf, extra outer) {
    for (size_t i = 0; kn_has_items(outer.value) && i < outer.value->count; i++) {
        const kn_value *item = &outer.value->items[i];
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        enqueue(gltf, outer.name, item->key ? item->key : number, item);
    }
}

static kn_attribute attribute_of(extra it) {
    switch (it.value->kind) {
    case KN_VALUE_BOOL: return (kn_attribute){ it.name, KN_ATTRIBUTE_BOOL, .flag = it.value->whole };
    case KN_VALUE_INT: return (kn_attribute){ it.name, KN_ATTRIBUTE_INT, .whole = it.value->whole };
    case KN_VALUE_DOUBLE: return (kn_attribute){ it.name, KN_ATTRIBUTE_FLOAT, .number = it.value->real };
    case KN_VALUE_TEXT: return (kn_attribute){ it.name, KN_ATTRIBUTE_TEXT, .text = it.value->text };
    default: return (kn_attribute){ .type = KN_ATTRIBUTE_NONE };
    }
}

void kn_gltf_add_extras(kn_gltf *gltf, const kn_value *object, kn_entity entity) {
    kn_load *load = gltf->load;
    const kn_value *value = kn_member(object, "extras");
    if (value && !gltf->extras) gltf->extras = kn_load_allocate(load, 1, sizeof(extras));
    extras *all = gltf->extras;
    if (!value || !all) return;

    all->count = 0;
    all->bytes = 0;
    if (kn_is(value, KN_VALUE_OBJECT)) {
        enqueue_members(gltf, (extra){ "", value });
    } else {
        enqueue(gltf, "", "extras", value);
    }
    int32_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        enqueue_members(gltf, all->queue[i]);
        kn_attribute made = attribute_of(all->queue[i]);
        if (made.type != KN_ATTRIBUTE_NONE) all->attributes[count++] = made;
    }
    if (count)
        kn_load_check(load, "extras", kn_entity_set_attributes(load->world, entity, all->attributes, count));
}
