// Reading values from a JSON scene, with messages that say where a wrong one is.
//
// The first failure sticks, and later reads do nothing, so that callers need not check each one.
#ifndef KN_IO_JSON_READER_H
#define KN_IO_JSON_READER_H

#include "base/compiler.h"

#include <kaname/io.h>
#include <kaname/kaname.h>

#include <jansson.h>

/// One entity of the file. They are listed in the order of creation.
typedef struct kn_json_entity {
    json_t *object;
    size_t parent; ///< An index into the list, in which 0 stands for the file itself.
    size_t place;  ///< Among its siblings.
    kn_entity made;
} kn_json_entity;

typedef struct kn_json_reader {
    const char *file_name;
    kn_load_def def;
    kn_world *world;

    kn_json_entity *entities;
    size_t entity_count, entity_capacity;
    size_t current; ///< The entity that messages are about.

    kn_status status;
    char message[1024];
} kn_json_reader;

KN_PRINTF(3) void kn_json_fail(kn_json_reader *reader, kn_status status, const char *format, ...);
KN_PRINTF(2) void kn_json_warn(kn_json_reader *reader, const char *format, ...);

/// Passes on the world's own message if a call made for `key` has failed.
void kn_json_check(kn_json_reader *reader, const char *key, kn_status status);

/// The user's text between quotes, with control characters escaped and a long one cut short.
typedef struct kn_quoted {
    char text[160];
} kn_quoted;

kn_quoted kn_json_quote(const char *text);

/// `known` ends with a null.
const char *kn_nearest_word(const char *word, const char *const *known);
void kn_json_warn_of_unknown_keys(kn_json_reader *reader, json_t *object, const char *const *known);

/// Null if the key is absent or is JSON's null, or if the reader has failed.
json_t *kn_json_get(const kn_json_reader *reader, const json_t *object, const char *key);

/// Fails, saying that the key must be `wanted` and what it is instead.
void kn_json_expected(kn_json_reader *reader, const char *key, const char *wanted, const json_t *value);

// Each of these leaves its result alone unless the key is there and right.

bool kn_json_number(kn_json_reader *reader, const json_t *object, const char *key, float *number);

/// Returns how many there were, or 0.
size_t kn_json_numbers(kn_json_reader *reader, const json_t *object, const char *key, size_t least,
                       size_t most, float *numbers);

/// False if absent.
bool kn_json_flag(kn_json_reader *reader, const json_t *object, const char *key);

/// Null if absent.
const char *kn_json_text(kn_json_reader *reader, const json_t *object, const char *key);

// The parts of an entity

void kn_json_make_entity(kn_json_reader *reader, kn_entity parent);

/// Once every entity is made, since an owner may come later in the file. `by_name` maps each name to its
/// index in the list, or to false if several entities have it.
void kn_json_make_collider(kn_json_reader *reader, const json_t *by_name);

#endif
