// Reading values from a scene document, with messages that say where a wrong one is.
//
// The first failure sticks, and later reads do nothing, so that callers need not check each one.
#ifndef KN_DOCUMENT_READ_READER_H
#define KN_DOCUMENT_READ_READER_H

#include "collision/shape/def.h"
#include "document/document.h"
#include "document/totals.h"
#include "document/words.h"
#include "value/get.h"
#include "value/lookup.h"
#include "value/suggest.h"
#include "world/fields.h"

/// One entity of the file. They are listed in the order of creation.
typedef struct kn_doc_entity {
    const kn_value *object;
    const char *name;         ///< Null if it has none.
    size_t depth, root_place; ///< Kept so that a message costs the same at any depth.
    size_t parent;            ///< An index into the list, in which 0 stands for the file itself.
    size_t place;             ///< Among its siblings.
    int64_t id;               ///< As it was saved, if it is to have that.
    kn_entity made;
} kn_doc_entity;

/// A file that an entity includes.
typedef struct kn_include {
    const char *path;
    kn_entity parent;
    const char *place;                 ///< In the file that names it.
    const struct kn_include *includer; ///< That file. Null for the first.
    struct kn_include *next;           ///< To be read.
} kn_include;

/// What the documents of one load share.
typedef struct kn_reading {
    kn_load *load;
    const kn_decoders *decoders; ///< Null in the core alone.
    kn_lookup side_files;        ///< By the kind of asset and the path.
    kn_lookup unknown_types;     ///< Of components: each gets one warning.
    kn_lookup events, tags;      ///< Those that are named; an event with its type.
    kn_totals totals;
    uint64_t made_bytes; ///< About how much of the world's memory the tweens, tags and particles take.
    struct kn_waiting_tags *first_tags, *last_tags;
    bool replaces;

    kn_include *last_include;
    uint32_t include_count;
    struct kn_game_state *state; ///< Not null while the file that replaces the world is being read.
} kn_reading;

typedef struct kn_reader {
    kn_load *load;
    kn_world *world;
    kn_reading *reading;
    const kn_include *file;

    KN_ARRAY(kn_doc_entity) entities;
    kn_lookup by_name; ///< Indices into that list, or 0 where several entities have the name.
    kn_lookup by_id;
    kn_lookup assets; ///< Their handles, by the kind and the name in this file.
    kn_lookup tweens; ///< Their handles, by their ids in this file.
    uint64_t tween_count;
    int64_t next_id; ///< -1 unless the entities are to have the ids that they were saved with.

    size_t current;   ///< The entity that messages are about.
    const char *part; ///< The part or asset that they are about, such as "shapes[1]"; or null.
    bool is_in_grid;  ///< That part is a shape, whose box is a tile.
} kn_reader;

static inline bool kn_doc_is_ok(const kn_reader *reader) {
    return kn_load_is_ok(reader->load);
}

static inline kn_doc_entity *kn_doc_current(const kn_reader *reader) {
    return &reader->entities.items[reader->current];
}

KN_PRINTF(3) void kn_doc_fail(kn_reader *reader, kn_status status, const char *format, ...);
KN_PRINTF(2) void kn_doc_warn(kn_reader *reader, const char *format, ...);

/// Gives the load the present place, for a message of its own.
void kn_doc_locate(const kn_reader *reader);

/// Passes on the world's own message if a call made for `key`, which may be null, has failed.
void kn_doc_check(kn_reader *reader, const char *key, kn_status status);

/// The name of an item of a list, such as "points[2]".
typedef struct kn_doc_key {
    char text[64];
} kn_doc_key;

kn_doc_key kn_doc_item(const char *key, size_t index);

/// `known` ends with a null.
void kn_doc_warn_of_unknown_keys(kn_reader *reader, const kn_value *object, const char *const *known);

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

/// The "tiles" of a grid or a map, borrowed.
const uint32_t *kn_doc_read_tiles(kn_reader *reader, const kn_value *object, uint32_t kind_count,
                                  int32_t *columns, int32_t *rows);

// The parts of a collider. Their arrays are borrowed.

#define KN_DOC_SHAPE_KEYS "shape", "size", "radius", "points", "triangles", "offset", "solid", "one_way"

kn_shape kn_doc_read_shape(kn_reader *reader, const kn_value *object);

/// `value` is one shape or a list of them, which messages call `key`.
kn_tile_kind kn_doc_read_shapes(kn_reader *reader, const char *key, const kn_value *value);

kn_tile_grid kn_doc_read_grid(kn_reader *reader, const kn_value *object);

/// A collider's "tile_rules"; null if it has none.
const kn_tile_rule *kn_doc_read_tile_rules(kn_reader *reader, const kn_value *object, int32_t *count);

/// For a shape that follows the entity's box, if that is flat. The warning calls it `noun`.
void kn_doc_warn_if_empty(kn_reader *reader, const kn_shape *shape, const char *noun);

// references.c

void kn_doc_index_entities(kn_reader *reader);

/// The entity of the file that a name or an id stands for; null if it is absent or null.
kn_entity kn_doc_entity_in(kn_reader *reader, const char *key, const kn_value *value);
kn_entity kn_doc_named_entity(kn_reader *reader, const kn_value *object, const char *key);

/// The same, but it may be one that was dead when the file was saved.
kn_entity kn_doc_owner(kn_reader *reader, const kn_value *object, const char *key);

// fields.c

/// Fills in a zeroed item from an object.
void kn_doc_read_fields(kn_reader *reader, const kn_value *object, kn_field_list list, void *item);

/// As a field of 64 bits is read. It leaves the result alone if the key is absent.
void kn_doc_unsigned(kn_reader *reader, const kn_value *object, const char *key, uint64_t *number);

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

void kn_doc_make_entity(kn_reader *reader, kn_entity parent);

/// Once every entity is made and posed, since an owner may come later in the file, and a swept collider would
/// sweep the way to a later pose.
void kn_doc_make_collider(kn_reader *reader);

/// After the entity's collider.
void kn_doc_make_mover(kn_reader *reader);

/// A game saved by release 0.1.0 tells in a rider's foothold how far its floor has moved.
void kn_doc_read_foothold(kn_reader *reader);

void kn_doc_read_transform(kn_reader *reader);
void kn_doc_read_attributes(kn_reader *reader);
void kn_doc_read_components(kn_reader *reader);

#endif
