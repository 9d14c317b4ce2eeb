// Reading values from a scene document, with messages that say where a wrong one is.
//
// The first failure sticks, and later reads do nothing, so that callers need not check each one.
#ifndef KN_DOCUMENT_READ_READER_H
#define KN_DOCUMENT_READ_READER_H

#include "collision/shape/def.h"
#include "document/document.h"
#include "document/words.h"
#include "serial/reader.h"
#include "serial/totals.h"
#include "value/get.h"
#include "value/lookup.h"
#include "value/suggest.h"

/// A file that an entity includes.
typedef struct kn_include {
    const char *path;
    kn_entity parent;
    const char *place;                 ///< In the file that names it.
    const struct kn_include *includer; ///< That file. Null for the first.
    struct kn_include *next;           ///< To be read.
} kn_include;

#define kn_doc_fail(reader, ...) kn_load_fail((reader)->load, __VA_ARGS__)
#define kn_doc_warn(reader, ...) kn_load_warn((reader)->load, __VA_ARGS__)
#define kn_doc_check(reader, ...) kn_load_check((reader)->load, __VA_ARGS__)
#define kn_doc_locate(reader) kn_locate_reader(reader)
#define kn_doc_item kn_key_of_item
#define kn_doc_key kn_item_key

#define kn_doc_warn_of_unknown_keys(reader, ...) kn_warn_of_unknown_keys((reader)->load, __VA_ARGS__)

/// Null if the key is absent or is null, or if the reader has failed.
const kn_value *kn_doc_get(const kn_reader *reader, const kn_value *object, const char *key);

/// Fails, saying that the key must be `wanted` and what it is instead.
void kn_doc_expected(kn_reader *reader, const char *key, const char *wanted, const kn_value *value);

// Each of these leaves its result alone unless the key is there and right.

bool kn_doc_number(kn_reader *reader, const kn_value *object, const char *key, float *number);
bool kn_doc_positive(kn_reader *reader, const kn_value *object, const char *key, float *number);
bool kn_doc_fraction(kn_reader *reader, const kn_value *object, const char *key, float *number);
bool kn_doc_whole(kn_reader *reader, const kn_value *object, const char *key, int32_t lowest,
                  int32_t *number);

/// With all the digits of a double.
bool kn_doc_double(kn_reader *reader, const kn_value *object, const char *key, double *number);

/// Reads `count` angles in degrees, as radians; one is a number, and several are a list.
bool kn_doc_degrees(kn_reader *reader, const kn_value *object, const char *key, size_t count, float *radians);

/// A vector in which an axis may be null. Returns a bit for each axis that is not.
unsigned kn_doc_axes(kn_reader *reader, const kn_value *object, const char *key, float *numbers);

/// A width and a height.
bool kn_doc_pixel_size(kn_reader *reader, const kn_value *object, const char *key, int32_t *size);

/// The x and y of a vector.
void kn_doc_pair(kn_reader *reader, const kn_value *object, const char *key, float *pair);

/// A vector, or one number for all three axes.
bool kn_doc_factors(kn_reader *reader, const kn_value *object, const char *key, float *factors);

/// Returns how many there were, or 0.
size_t kn_doc_numbers(kn_reader *reader, const kn_value *object, const char *key, size_t least, size_t most,
                      float *numbers);

/// The same for a list that is at hand, which messages call `key`.
size_t kn_doc_numbers_in(kn_reader *reader, const char *key, const kn_value *list, size_t least, size_t most,
                         float *numbers);

/// False, with no message, unless the value is such a number exactly.
bool kn_doc_to_int64(const kn_value *value, int64_t *number);
bool kn_doc_to_uint32(const kn_value *value, uint32_t *number);

/// False if absent.
bool kn_doc_flag(kn_reader *reader, const kn_value *object, const char *key);

/// Null if absent.
const char *kn_doc_text(kn_reader *reader, const kn_value *object, const char *key);

/// The index of the key's text among `choices`, which end with a null; 0 if absent.
int kn_doc_choice(kn_reader *reader, const kn_value *object, const char *key, const char *const *choices);

void kn_doc_refuse_both(kn_reader *reader, const kn_value *object, const char *key, const char *rival);

/// These are null if absent or wrong.
const kn_value *kn_doc_object(kn_reader *reader, const kn_value *object, const char *key);
const kn_value *kn_doc_list(kn_reader *reader, const kn_value *object, const char *key, const char *wanted);

// Lists. Each gives a borrowed array and its count; or, if the key is absent, null and no count.

/// Of floats, kn_vec2, kn_vec3 or kn_vec4.
const void *kn_doc_vectors(kn_reader *reader, const kn_value *object, const char *key, size_t dimensions,
                           int32_t *count);
const uint32_t *kn_doc_triangles(kn_reader *reader, const kn_value *object, const char *points_key,
                                 int32_t *count);

/// The cells of a packed value of this kind and width, and its rows; null for any other value.
const void *kn_doc_packed(const kn_value *value, kn_value_kind kind, size_t columns, int32_t *count);

typedef struct kn_doc_item_type {
    const char *const *known_keys;
    size_t size;
    void (*read)(kn_reader *reader, const kn_value *object, void *item);
} kn_doc_item_type;

const void *kn_doc_objects(kn_reader *reader, const kn_value *object, const char *key,
                           const kn_doc_item_type *type, int32_t *count);

// Tables: lists of rows of one length. Their cells count row by row.

typedef struct kn_doc_table {
    const char *key;
    const kn_value *list;
    size_t rows, columns;
    const void *cells; ///< In place of the list, if it is packed.
} kn_doc_table;

/// What messages say that a table, a row and a cell with nothing in it should be.
typedef struct kn_doc_table_words {
    const char *table, *row, *blank;
    kn_value_kind packed_kind;
} kn_doc_table_words;

kn_doc_table kn_doc_read_table(kn_reader *reader, const kn_value *object, const char *key,
                               const kn_doc_table_words *words);
const kn_value *kn_doc_cell(kn_doc_table table, size_t index);
kn_doc_key kn_doc_cell_key(kn_doc_table table, size_t index);

// tags.c

/// Checks those of the current entity, and leaves them waiting.
void kn_doc_queue_tags(kn_reader *reader);
void kn_doc_add_tags(const kn_reading *reading);

// scene.c and includes.c

void kn_doc_read_scene(kn_reading *reading, const kn_include *file, const kn_value *root);

/// Queues the file that the current entity includes, if it does.
void kn_doc_queue_include(kn_reader *reader);

/// Reads a file of any format, and then all that it includes.
void kn_doc_read_all(kn_reading *reading, kn_bytes bytes);

// The parts of an entity

/// Makes the current entity, and notes which components it has.
void kn_doc_make_entity(kn_reader *reader, kn_entity parent);
void kn_doc_read_attributes(kn_reader *reader);
void kn_doc_read_components(kn_reader *reader);

#endif
