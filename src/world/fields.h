// Field tables, for code that checks, reads and writes structs without knowing them.
#ifndef KN_WORLD_FIELDS_H
#define KN_WORLD_FIELDS_H

#include "base/compiler.h"

#include <kaname/component.h>
#include <kaname/image.h>
#include <kaname/shape.h>
#include <kaname/tween.h>

#include <string.h>

struct kn_reader;
struct kn_value;
struct kn_writer;

/// A struct as files hold it.
typedef struct kn_struct_type {
    kn_component_def def; ///< First, since a field's `element` points here.
    /// Keys that only files have. Their members are in a larger struct, of `file_size`, that begins with the
    /// described one; or they have none, and are KN_FIELD_CUSTOM.
    const kn_field *extras;
    int32_t extra_count;
    size_t file_size;
    const struct kn_struct_type *also; ///< Optional: another struct whose keys its object may have.
    /// Optional: these follow the table, for its custom fields and for rules that span several fields.
    void (*read)(struct kn_reader *reader, const struct kn_value *object, void *item);
    void (*write)(struct kn_writer *writer, const void *item);
    /// As a user's type is: each vector has just its own numbers, an array may be short, and references are
    /// tagged, so that a program that lacks the type can still follow them.
    bool is_verbatim;
    bool is_lenient; ///< It takes numbers that are not finite, and only warns of those out of range.
} kn_struct_type;

// Shorthand for built-in tables, such as KN_MEMBER(kn_emitter_def, rate, FLOAT, KN_LENGTHS).

#define KN_MEMBER(record, member, ...) KN_FIELD_WITH(record, member, KN_FIELD_##__VA_ARGS__)
#define KN_MEMBER_AS(word, record, member, ...)                                                              \
    { .name = (word), .offset = offsetof(record, member), .type = KN_FIELD_##__VA_ARGS__ }
#define KN_CUSTOM_KEY(word, ...) KN_CUSTOM_KEY_WITH(word, 0, __VA_ARGS__)
#define KN_CUSTOM_KEY_WITH(word, more_flags, ...)                                                            \
    { .name = (word), .flags = KN_FIELD_CUSTOM | (more_flags), .type = KN_FIELD_##__VA_ARGS__ }

#define KN_CUSTOM_LIST(word, struct_type)                                                                    \
    {                                                                                                        \
        .name = (word), .flags = KN_FIELD_CUSTOM | KN_FIELD_LIST, .type = KN_FIELD_STRUCT,                   \
        .element = &(struct_type)->def                                                                       \
    }

#define KN_LENGTHS .max = KN_MAX_COORDINATE
#define KN_COORDINATES .min = -KN_MAX_COORDINATE, .max = KN_MAX_COORDINATE
#define KN_COUNTS .max = INT32_MAX
#define KN_LIST_OF(record, count) .flags = KN_FIELD_LIST, .count_offset = offsetof(record, count)
#define KN_STRUCTS(record, member, count, struct_type)                                                       \
    KN_MEMBER(record, member, STRUCT, KN_LIST_OF(record, count), .element = &(struct_type).def)

#define KN_TILES_FIELD(record)                                                                               \
    KN_MEMBER(record, tiles, UINT32, .flags = KN_FIELD_GRID | KN_FIELD_REQUIRED,                             \
              .count_offset = offsetof(record, rows), .columns_offset = offsetof(record, columns))

#define KN_STRUCT(record, table)                                                                             \
    .def.size = sizeof(record), .def.fields = (table), .def.field_count = KN_COUNT_OF(table)
#define KN_EXTRAS(table) .extras = (table), .extra_count = KN_COUNT_OF(table)

enum {
    KN_FIELD_INDIRECT = KN_FIELD_OPTIONAL | KN_FIELD_LIST | KN_FIELD_GRID
};

static inline int32_t kn_file_field_count(const kn_struct_type *type) {
    return type->def.field_count + type->extra_count;
}

/// The described fields, and then the extras.
static inline const kn_field *kn_file_field(const kn_struct_type *type, int32_t index) {
    return index < type->def.field_count ? &type->def.fields[index]
                                         : &type->extras[index - type->def.field_count];
}

static inline const char *kn_key_of(const kn_field *field) {
    return field->key ? field->key : field->name;
}

static inline const kn_struct_type *kn_element_type(const kn_field *field) {
    return (const kn_struct_type *)field->element;
}

/// Null if the struct has no field of that name or key.
const kn_field *kn_find_field(const kn_component_def *def, const char *name);

/// One element of a field, of any type but a struct. Members are copied through this, since a user's struct
/// may be packed.
typedef union kn_element {
    float floats[4];
    uint8_t byte;
    int32_t int32;
    uint32_t uint32;
    int64_t int64;
    uint64_t uint64;
    double real;
    kn_color color;
    kn_entity entity;
    kn_asset asset;
    const char *string;
} kn_element;

/// 0 for a type that does not exist.
static inline size_t kn_element_size(const kn_field *field) {
    static const uint8_t sizes[] = {
        [KN_FIELD_BOOL] = sizeof(bool),       [KN_FIELD_INT32] = sizeof(int32_t),
        [KN_FIELD_UINT32] = sizeof(uint32_t), [KN_FIELD_INT64] = sizeof(int64_t),
        [KN_FIELD_UINT64] = sizeof(uint64_t), [KN_FIELD_FLOAT] = sizeof(float),
        [KN_FIELD_DOUBLE] = sizeof(double),   [KN_FIELD_VEC2] = sizeof(kn_vec2),
        [KN_FIELD_VEC3] = sizeof(kn_vec3),    [KN_FIELD_VEC4] = sizeof(kn_vec4),
        [KN_FIELD_QUAT] = sizeof(kn_quat),    [KN_FIELD_ENTITY] = sizeof(kn_entity),
        [KN_FIELD_TEXT] = sizeof(char),       [KN_FIELD_COLOR] = sizeof(kn_color),
        [KN_FIELD_ASSET] = sizeof(kn_asset),  [KN_FIELD_TWEEN] = sizeof(kn_tween),
        [KN_FIELD_ENUM] = sizeof(int32_t),    [KN_FIELD_STRING] = sizeof(char *),
    };
    if ((size_t)field->type < KN_COUNT_OF(sizes)) return sizes[field->type];
    return field->type == KN_FIELD_STRUCT && field->element ? field->element->size : 0;
}

static inline size_t kn_element_count(const kn_field *field) {
    return field->length ? field->length : 1;
}

/// The size of the member; or, for an indirect field, of each value that it points to.
static inline size_t kn_field_size(const kn_field *field) {
    return kn_element_size(field) * kn_element_count(field);
}

/// How many floats an element is made of; 0 for another type.
static inline size_t kn_float_count(const kn_field *field) {
    static const uint8_t counts[KN_FIELD_STRUCT + 1] = { [KN_FIELD_FLOAT] = 1,
                                                         [KN_FIELD_VEC2] = 2,
                                                         [KN_FIELD_VEC3] = 3,
                                                         [KN_FIELD_VEC4] = 4,
                                                         [KN_FIELD_QUAT] = 4 };
    return counts[field->type];
}

kn_element kn_element_at(const kn_field *field, const void *values, size_t index);

/// The values of a field of `item`.
typedef struct kn_field_values {
    const void *items; ///< May be null for an indirect field.
    int32_t rows;      ///< 1 unless it is a list or a grid.
    int32_t columns;   ///< 1 unless it is a grid.
} kn_field_values;

static inline kn_field_values kn_values_of(const kn_field *field, const void *item) {
    const unsigned char *bytes = item;
    kn_field_values values = { bytes + field->offset, 1, 1 };
    if (field->flags & KN_FIELD_INDIRECT) memcpy(&values.items, bytes + field->offset, sizeof values.items);
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID))
        memcpy(&values.rows, bytes + field->count_offset, sizeof values.rows);
    if (field->flags & KN_FIELD_GRID)
        memcpy(&values.columns, bytes + field->columns_offset, sizeof values.columns);
    return values;
}

/// Points an indirect field, or a string, at `values`.
void kn_point_field_at(const kn_field *field, void *item, kn_field_values values);

/// A marker is, and a type with fields; unless it is transient.
static inline bool kn_is_saved_type(const kn_component_def *def) {
    return !def->transient && (!def->size || def->field_count);
}

/// Copies the defaults, or zeros, to `item`.
void kn_fill_defaults(const kn_component_def *def, void *item);

static inline bool kn_has_range(const kn_field *field) {
    return field->min != 0 || field->max != 0;
}

/// Whether each number or enum of one value is in range. `is_finite` asks that of floats with no range too.
bool kn_is_in_field_range(const kn_field *field, const void *value, bool is_finite);

/// Such as "from 0 to 1", in the units of files or of memory.
typedef struct kn_range_text {
    char text[80];
} kn_range_text;

kn_range_text kn_describe_range(const kn_field *field, bool is_in_file);

/// Reports a member that is out of range, or an asset of the wrong kind. It follows no pointers.
kn_status kn_check_fields(kn_world *world, const char *call, const kn_struct_type *type, const void *item);

#endif
