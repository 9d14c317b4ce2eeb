// Reading values from a JSON scene, with messages that say where a wrong one is.
//
// The first failure sticks, and later reads do nothing, so that callers need not check each one.
#ifndef KN_IO_JSON_READER_H
#define KN_IO_JSON_READER_H

#include "base/compiler.h"
#include "collision/shape/def.h"
#include "io/side_files.h"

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
    kn_world *world; ///< The one being built.
    const kn_world *users_world;

    kn_json_entity *entities;
    size_t entity_count, entity_capacity;
    json_t *by_name;   ///< From each name to its index in that list, or to false if several entities have it.
    size_t current;    ///< The entity that messages are about.
    const char *part;  ///< The part or asset that they are about, such as "shapes[1]"; or null.
    bool is_in_grid;   ///< That part is a shape, whose box is a tile.
    bool is_rehearsal; ///< `world` is not the user's.
    struct kn_json_block *borrowed;

    kn_side_files side_files;
    kn_asset *held; ///< The load's own references, in the user's world.
    size_t held_count, held_capacity;

    kn_status status;
    char message[KN_MESSAGE_BYTES];
} kn_json_reader;

KN_PRINTF(3) void kn_json_fail(kn_json_reader *reader, kn_status status, const char *format, ...);
KN_PRINTF(2) void kn_json_warn(kn_json_reader *reader, const char *format, ...);

/// Writes what those would say into KN_MESSAGE_BYTES.
KN_PRINTF(3) void kn_json_compose(const kn_json_reader *reader, char *message, const char *format, ...);

/// Passes on the world's own message if a call made for `key`, which may be null, has failed.
void kn_json_check(kn_json_reader *reader, const char *key, kn_status status);

/// The name of an item of a list, such as "points[2]".
typedef struct kn_json_key {
    char text[64];
} kn_json_key;

kn_json_key kn_json_item(const char *key, size_t index);

/// `known` ends with a null.
const char *kn_nearest_word(const char *word, const char *const *known);
void kn_json_warn_of_unknown_keys(kn_json_reader *reader, json_t *object, const char *const *known);

/// Null if the key is absent or is JSON's null, or if the reader has failed.
json_t *kn_json_get(const kn_json_reader *reader, const json_t *object, const char *key);

/// Fails, saying that the key must be `wanted` and what it is instead.
void kn_json_expected(kn_json_reader *reader, const char *key, const char *wanted, const json_t *value);

// Each of these leaves its result alone unless the key is there and right.

bool kn_json_number(kn_json_reader *reader, const json_t *object, const char *key, float *number);
bool kn_json_positive(kn_json_reader *reader, const json_t *object, const char *key, float *number);
bool kn_json_fraction(kn_json_reader *reader, const json_t *object, const char *key, float *number);
bool kn_json_whole(kn_json_reader *reader, const json_t *object, const char *key, int32_t lowest,
                   int32_t *number);

/// A width and a height.
bool kn_json_pixel_size(kn_json_reader *reader, const json_t *object, const char *key, int32_t *size);

/// The x and y of a vector.
void kn_json_pair(kn_json_reader *reader, const json_t *object, const char *key, float *pair);

/// A vector, or one number for all three axes.
bool kn_json_factors(kn_json_reader *reader, const json_t *object, const char *key, float *factors);

/// Returns how many there were, or 0.
size_t kn_json_numbers(kn_json_reader *reader, const json_t *object, const char *key, size_t least,
                       size_t most, float *numbers);

/// The same for a list that is at hand, which messages call `key`.
size_t kn_json_numbers_in(kn_json_reader *reader, const char *key, const json_t *list, size_t least,
                          size_t most, float *numbers);

/// False, with no message, unless the value is such a number exactly.
bool kn_json_to_uint32(const json_t *value, uint32_t *number);

/// False if absent.
bool kn_json_flag(kn_json_reader *reader, const json_t *object, const char *key);

/// Null if absent.
const char *kn_json_text(kn_json_reader *reader, const json_t *object, const char *key);

/// The index of the key's text among `choices`, which end with a null; 0 if absent.
int kn_json_choice(kn_json_reader *reader, const json_t *object, const char *key, const char *const *choices);

/// The entity of the file that the key names; null if absent.
kn_entity kn_json_named_entity(kn_json_reader *reader, const json_t *object, const char *key);

void kn_json_refuse_both(kn_json_reader *reader, const json_t *object, const char *key, const char *rival);

/// These are null if absent or wrong.
json_t *kn_json_object(kn_json_reader *reader, const json_t *object, const char *key);
json_t *kn_json_list(kn_json_reader *reader, const json_t *object, const char *key, const char *wanted);

/// Zeroed memory, until kn_json_free_borrowed. Null if the reader has failed, or fails now.
void *kn_json_borrow(kn_json_reader *reader, size_t count, size_t item_size);
void kn_json_free_borrowed(kn_json_reader *reader);

// Lists. Each gives a borrowed array and its count; or, if the key is absent, null and no count.

/// Of kn_vec2 or kn_vec3.
const void *kn_json_vectors(kn_json_reader *reader, const json_t *object, const char *key, size_t dimensions,
                            int32_t *count);
const uint32_t *kn_json_triangles(kn_json_reader *reader, const json_t *object, const char *points_key,
                                  int32_t *count);

typedef struct kn_json_item_type {
    const char *const *known_keys;
    size_t size;
    void (*read)(kn_json_reader *reader, const json_t *object, void *item);
} kn_json_item_type;

const void *kn_json_objects(kn_json_reader *reader, const json_t *object, const char *key,
                            const kn_json_item_type *type, int32_t *count);

// Tables: lists of rows of one length. Their cells count row by row.

typedef struct kn_json_table {
    const char *key;
    const json_t *list;
    size_t rows, columns;
} kn_json_table;

/// What messages say that a table, a row and a cell with nothing in it should be.
typedef struct kn_json_table_words {
    const char *table, *row, *blank;
} kn_json_table_words;

kn_json_table kn_json_read_table(kn_json_reader *reader, const json_t *object, const char *key,
                                 const kn_json_table_words *words);
const json_t *kn_json_cell(kn_json_table table, size_t index);
kn_json_key kn_json_cell_key(kn_json_table table, size_t index);

/// The "tiles" of a grid or a map, borrowed.
const uint32_t *kn_json_read_tiles(kn_json_reader *reader, const json_t *object, uint32_t kind_count,
                                   int32_t *columns, int32_t *rows);

// The parts of a collider. Their arrays are borrowed.

#define KN_JSON_SHAPE_KEYS "shape", "size", "radius", "points", "triangles", "offset", "solid", "one_way"

kn_shape kn_json_read_shape(kn_json_reader *reader, const json_t *object);

/// `value` is one shape or a list of them, which messages call `key`.
kn_tile_kind kn_json_read_shapes(kn_json_reader *reader, const char *key, json_t *value);

kn_tile_grid kn_json_read_grid(kn_json_reader *reader, json_t *object);

/// For a shape that follows the entity's box, if that is flat. The warning calls it `noun`.
void kn_json_warn_if_empty(kn_json_reader *reader, const kn_shape *shape, const char *noun);

void kn_json_read_scene(kn_load *load, json_t *root);

// The parts of an entity

void kn_json_make_entity(kn_json_reader *reader, kn_entity parent);

/// Once every entity is made and posed, since an owner may come later in the file, and a swept collider would
/// sweep the way to a later pose.
void kn_json_make_collider(kn_json_reader *reader);

/// After the entity's collider.
void kn_json_make_mover(kn_json_reader *reader);

#endif
