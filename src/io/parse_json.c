// Parsing JSON, however it was saved, with messages that say what to mend.
#include "io/import.h"
#include "io/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool says(const json_error_t *error, const char *beginning) {
    return strncmp(error->text, beginning, strlen(beginning)) == 0;
}

// What to do about the slips of people and their editors, where the parser's own words leave that unclear.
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

static json_t *parse(kn_load *load, kn_buffer text) {
    kn_json_outline outline = kn_blank_json_extras(&text);
    if (outline.is_empty) kn_load_fail(load, KN_ERROR_FORMAT, "the file is empty");
    if (outline.listed_objects > KN_MAX_ENTITIES) {
        kn_load_fail(load, KN_ERROR_LIMIT, "the file is over the limit of %d entities; split the scene",
                     KN_MAX_ENTITIES);
    }
    if (!kn_load_is_ok(load)) return NULL;

    json_error_t error;
    errno = 0;
    json_t *root = json_loadb(text.bytes, text.size, JSON_REJECT_DUPLICATES, &error);
    if (!root && error.text[0] && json_error_code(&error) == json_error_duplicate_key) {
        // Other programs write a key twice and mean the later. In a scene it is a slip.
        root = json_loadb(text.bytes, text.size, 0, NULL);
        if (json_object_get(root, "kaname")) json_decrefp(&root);
    }
    if (root) return root;

    // The parser tells of a lack of memory as a fault of syntax, or not at all.
    if (errno == ENOMEM || !error.text[0]) {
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

json_t *kn_parse_json(kn_load *load, kn_bytes bytes) {
    if (!kn_load_is_ok(load)) return NULL;
    kn_buffer text = { 0 };
    kn_error error = kn_decode_text(bytes.items, bytes.count, &text);
    if (error.status != KN_OK) kn_load_fail(load, error.status, "%s", error.cause);
    json_t *root = error.status == KN_OK ? parse(load, text) : NULL;
    free(text.bytes);
    return root;
}
