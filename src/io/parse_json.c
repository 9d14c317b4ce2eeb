// Parsing JSON into a value tree, however it was saved, with messages that say what to mend.
#include "io/import.h"
#include "io/json_heap.h"
#include "io/text.h"

#include <stdlib.h>
#include <string.h>

static bool says(const json_error_t *error, const char *beginning) {
    return strncmp(error->text, beginning, strlen(beginning)) == 0;
}

// Advice for the common mistakes of people and editors, where the parser's message gives none.
static const char *advice_for(const json_error_t *error, kn_buffer text) {
    enum json_error_code code = json_error_code(error);
    if (code == json_error_invalid_utf8) return "; save the file as UTF-8";
    if (code == json_error_premature_end_of_input) return "; the file ends too soon";
    if (code != json_error_invalid_syntax || error->position < 1) return "";

    if (says(error, "'[' or '{' expected")) return "; a scene is JSON, and begins with {";
    if (says(error, "unexpected newline")) return "; close the quotes, or write a line break as \\n";
    if (says(error, "control character")) return "; close the quotes, or write it as an escape, such as \\t";

    size_t next = (size_t)error->position;
    char last = text.bytes[next - 1];
    if (last == '/' && next < text.size && text.bytes[next] == '*') return "; this comment is never closed";
    if (last == '\'') return "; text goes in double quotes";
    if (last & 0x80) return "; spaces, quotes and punctuation must be plain ASCII";
    if (says(error, "'}' expected") || says(error, "']' expected"))
        return "; a comma or a bracket is missing";
    return "";
}

// Whether the parser stopped at something that JSON allows.
static bool is_valid_json(const json_error_t *error) {
    enum json_error_code code = json_error_code(error);
    return code == json_error_duplicate_key || code == json_error_numeric_overflow ||
           code == json_error_null_character || code == json_error_null_byte_in_key ||
           says(error, "invalid Unicode");
}

static bool overflows(const char *number, size_t length) {
    kn_json_heap heap = { 0 };
    json_error_t error;
    bool is_refused =
        !kn_json_heap_parse(&heap, number, length, JSON_DECODE_ANY, &error) && !heap.is_exhausted;
    kn_json_heap_clear(&heap);
    return is_refused && json_error_code(&error) == json_error_numeric_overflow;
}

// Other programs may write any valid JSON, and by a key written twice they mean the later. In a scene those
// are mistakes, so it keeps its `error`.
static json_t *parse_foreign(kn_json_heap *heap, kn_buffer text, json_error_t *error) {
    kn_json_heap_clear(heap);
    kn_fit_json_values(text, overflows);
    json_error_t later;
    json_t *root = kn_json_heap_parse(heap, text.bytes, text.size, 0, &later);
    if (!root) *error = later;
    return json_object_get(root, "kaname") ? NULL : root;
}

// Aseprite escapes only quotes and backslashes, so a user's note may hold a bare line break or a tab.
static json_t *parse_atlas(kn_json_heap *heap, kn_buffer text) {
    kn_buffer escaped = kn_escape_json_controls(text);
    json_error_t unwanted;
    json_t *root = escaped.bytes ? parse_foreign(heap, escaped, &unwanted) : NULL;
    heap->is_exhausted |= !escaped.bytes;
    free(escaped.bytes);
    return json_object_get(root, "frames") ? root : NULL;
}

static json_t *parse(kn_load *load, kn_json_heap *heap, kn_buffer text) {
    kn_json_outline outline = kn_blank_json_extras(&text);
    if (outline.is_empty) kn_load_fail(load, KN_ERROR_FORMAT, "the file is empty");
    if (outline.listed_objects > KN_MAX_ENTITIES) {
        kn_load_fail(load, KN_ERROR_LIMIT, "the file is over the limit of %d entities; split the scene",
                     KN_MAX_ENTITIES);
    }
    if (!kn_load_is_ok(load)) return NULL;

    json_error_t error;
    json_t *root = kn_json_heap_parse(heap, text.bytes, text.size, JSON_REJECT_DUPLICATES, &error);
    if (!root && !heap->is_exhausted && is_valid_json(&error)) root = parse_foreign(heap, text, &error);
    if (!root && !heap->is_exhausted &&
        (says(&error, "unexpected newline") || says(&error, "control character")))
        root = parse_atlas(heap, text);
    if (root) return root;

    if (heap->is_exhausted) {
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    enum json_error_code code = json_error_code(&error);
    kn_status status = code == json_error_stack_overflow ? KN_ERROR_LIMIT : KN_ERROR_FORMAT;
    const char *cause = error.text, *advice = advice_for(&error, text);
    if (code == json_error_stack_overflow) cause = "entities are nested over 1,000 deep";
    if (code == json_error_null_character || code == json_error_null_byte_in_key)
        cause = "text may not hold the character \\u0000";
    if (says(&error, "invalid escape")) { // The parser's excerpt may end in half a character.
        cause = "invalid escape";
        advice = "; write a backslash as \\\\";
    }
    kn_load_fail(load, status, "line %d, column %d: %s%s", error.line, error.column, cause, advice);
    return NULL;
}

// From jansson's tree to ours

enum {
    MOST_UNINDEXED_MEMBERS = 32
};

// A list or an object whose items are yet to be copied.
typedef struct pending {
    json_t *json;
    kn_value *value;
    struct pending *next;
} pending;

typedef struct copier {
    kn_load *load;
    void *(*allocate)(kn_load *load, size_t count, size_t item_size);
    pending *first; ///< A stack of its own, since 2,048 levels would overflow a browser's.
} copier;

static const char *copy_text(const copier *it, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = it->allocate(it->load, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

// `value` comes zeroed. A list or an object is left empty, and pushed.
static void copy_value(copier *it, json_t *json, kn_value *value) {
    static const kn_value_kind kinds[] = {
        [JSON_OBJECT] = KN_VALUE_OBJECT, [JSON_ARRAY] = KN_VALUE_LIST,  [JSON_STRING] = KN_VALUE_TEXT,
        [JSON_INTEGER] = KN_VALUE_INT,   [JSON_REAL] = KN_VALUE_DOUBLE, [JSON_TRUE] = KN_VALUE_BOOL,
        [JSON_FALSE] = KN_VALUE_BOOL,    [JSON_NULL] = KN_VALUE_NULL
    };
    value->kind = kinds[json_typeof(json)];
    if (value->kind == KN_VALUE_INT) {
        value->whole = json_integer_value(json);
    } else if (value->kind == KN_VALUE_DOUBLE) {
        value->real = json_real_value(json);
    } else if (value->kind == KN_VALUE_TEXT) {
        value->text = copy_text(it, json_string_value(json));
    } else if (kn_has_items(value)) {
        pending *later = kn_load_allocate_scratch(it->load, 1, sizeof *later);
        if (!later) return;
        *later = (pending){ json, value, it->first };
        it->first = later;
    } else {
        value->whole = json_is_true(json);
    }
}

static void copy_items(copier *it, json_t *json, kn_value *value) {
    size_t member_count = json_object_size(json), count = member_count + json_array_size(json);
    bool needs_index = member_count > MOST_UNINDEXED_MEMBERS;
    value->items = it->allocate(it->load, count, sizeof(kn_value) + (needs_index ? sizeof(kn_value *) : 0));
    if (!value->items) return;
    value->count = (uint32_t)count;
    kn_value *item = value->items;
    for (size_t i = 0; i < count - member_count; i++)
        copy_value(it, json_array_get(json, i), item++);
    for (void *member = json_object_iter(json); member; member = json_object_iter_next(json, member)) {
        item->key = copy_text(it, json_object_iter_key(member));
        copy_value(it, json_object_iter_value(member), item++);
    }
    if (needs_index) kn_index_members(value);
}

static const kn_value *copy_tree(kn_load *load, json_t *json) {
    copier it = { load, json_object_get(json, "kaname") ? kn_load_allocate : kn_load_allocate_scratch, NULL };
    kn_value *root = it.allocate(load, 1, sizeof *root);
    if (root) copy_value(&it, json, root);
    while (it.first && kn_load_is_ok(load)) {
        pending top = *it.first;
        it.first = top.next;
        copy_items(&it, top.json, top.value);
    }
    return kn_load_is_ok(load) ? root : NULL;
}

const kn_value *kn_parse_json(kn_load *load, kn_bytes bytes) {
    if (!kn_load_is_ok(load)) return NULL;
    kn_buffer text = { 0 };
    kn_error error = kn_decode_text(bytes.items, bytes.count, &text);
    if (error.status != KN_OK) kn_load_fail(load, error.status, "%s", error.cause);
    kn_json_heap heap = { 0 };
    json_t *json = error.status == KN_OK ? parse(load, &heap, text) : NULL;
    free(text.bytes);
    const kn_value *root = json ? copy_tree(load, json) : NULL;
    kn_json_heap_clear(&heap);
    return root;
}

bool kn_parse_number(const char *text, size_t length, kn_value *number) {
    kn_json_heap heap = { 0 };
    json_t *json = kn_json_heap_parse(&heap, text, length, JSON_DECODE_ANY, NULL);
    bool is_number = json_is_number(json);
    if (is_number) copy_value(&(copier){ 0 }, json, number);
    kn_json_heap_clear(&heap);
    return is_number;
}
