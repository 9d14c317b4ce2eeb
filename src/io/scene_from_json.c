// From jansson's tree to the document's.
#include "io/scene_json.h"

#include <string.h>

// A list or an object that is being copied.
typedef struct level {
    json_t *holder;
    size_t next_item;
    void *next_member;
    struct level *outer, *inner; ///< The inner is kept for the next at that depth.
} level;

static const char *copy_text(kn_load *load, const char *text) {
    char *copy = text ? kn_load_allocate(load, strlen(text) + 1, 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static kn_value value_of(kn_load *load, const json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT: return (kn_value){ .kind = KN_VALUE_OBJECT };
    case JSON_ARRAY: return (kn_value){ .kind = KN_VALUE_LIST };
    case JSON_STRING:
        return (kn_value){ .kind = KN_VALUE_TEXT, .text = copy_text(load, json_string_value(json)) };
    case JSON_INTEGER: return (kn_value){ .kind = KN_VALUE_WHOLE, .whole = json_integer_value(json) };
    case JSON_REAL: return (kn_value){ .kind = KN_VALUE_DOUBLE, .real = json_real_value(json) };
    case JSON_NULL: return (kn_value){ .kind = KN_VALUE_NULL };
    default: return (kn_value){ .kind = KN_VALUE_FLAG, .whole = json_is_true(json) };
    }
}

// Null at the end.
static json_t *take_next(level *at, const char **key) {
    void *member = at->next_member;
    *key = json_object_iter_key(member);
    at->next_member = json_object_iter_next(at->holder, member);
    return member ? json_object_iter_value(member) : json_array_get(at->holder, at->next_item++);
}

const kn_value *kn_value_of_json(kn_load *load, json_t *root) {
    kn_builder builder = { .load = load };
    level outside = { 0 }, *at = &outside;
    const char *key = NULL;
    for (json_t *json = root; kn_load_is_ok(load); json = take_next(at, &key)) {
        if (json) {
            kn_value value = value_of(load, json);
            value.key = copy_text(load, key);
            kn_builder_add(&builder, value);
        } else {
            kn_builder_close(&builder);
            at = at->outer;
        }
        if (json_is_object(json) || json_is_array(json)) {
            if (!at->inner) at->inner = kn_load_allocate(load, 1, sizeof *at);
            if (!at->inner) break;
            *at->inner = (level){ json, 0, json_object_iter(json), at, at->inner->inner };
            at = at->inner;
        }
        if (!at || at == &outside) break;
    }
    return kn_builder_finish(&builder);
}
