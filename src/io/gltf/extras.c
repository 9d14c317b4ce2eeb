// "extras" as attributes. Lists and objects are flattened, into names such as "door.key" and "path.0".
#include "io/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 255
};

typedef struct extra {
    const char *name;
    json_t *value;
} extra;

typedef struct kn_gltf_extras {
    extra queue[KN_MAX_ATTRIBUTES];
    size_t count, bytes;
    kn_attribute attributes[KN_MAX_ATTRIBUTES];
} extras;

// They are any program's notes, so too many are no reason to refuse a model.
static void enqueue(kn_gltf *gltf, const char *outer, const char *key, json_t *value) {
    extras *all = gltf->extras;
    size_t length = strlen(outer) + (*outer != 0) + strlen(key);
    size_t bytes = sizeof(kn_attribute) + length + json_string_length(value) + 2;
    if (all->count == KN_MAX_ATTRIBUTES || !*key || length > LONGEST_NAME ||
        all->bytes + bytes > KN_MAX_ATTRIBUTE_BYTES) {
        kn_gltf_notify(gltf, KN_GLTF_NOTICE_EXTRAS,
                       "extras with no name, or past the limits of attributes, are left out");
        return;
    }
    all->bytes += bytes;
    all->queue[all->count++] =
        (extra){ kn_load_text(gltf->load, "%s%s%s", outer, *outer ? "." : "", key), value };
}

static void enqueue_members(kn_gltf *gltf, extra outer) {
    for (void *at = json_object_iter(outer.value); at; at = json_object_iter_next(outer.value, at))
        enqueue(gltf, outer.name, json_object_iter_key(at), json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(outer.value); i++) {
        char key[24];
        snprintf(key, sizeof key, "%zu", i);
        enqueue(gltf, outer.name, key, json_array_get(outer.value, i));
    }
}

static kn_attribute attribute_of(extra it) {
    kn_attribute made = { .name = it.name };
    if (json_is_boolean(it.value)) {
        made.type = KN_ATTRIBUTE_BOOL;
        made.flag = json_is_true(it.value);
    } else if (json_is_integer(it.value)) {
        made.type = KN_ATTRIBUTE_INT;
        made.whole = json_integer_value(it.value);
    } else if (json_is_real(it.value)) {
        made.type = KN_ATTRIBUTE_FLOAT;
        made.number = json_real_value(it.value);
    } else if (json_is_string(it.value)) {
        made.type = KN_ATTRIBUTE_TEXT;
        made.text = json_string_value(it.value);
    }
    return made;
}

void kn_gltf_add_extras(kn_gltf *gltf, const json_t *object, kn_entity entity) {
    kn_load *load = gltf->load;
    json_t *value = json_object_get(object, "extras");
    if (value && !gltf->extras) gltf->extras = kn_load_allocate(load, 1, sizeof(extras));
    extras *all = gltf->extras;
    if (!value || !all) return;

    all->count = 0;
    all->bytes = 0;
    if (json_is_object(value)) {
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
