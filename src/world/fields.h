// Tables of fields, for code that reads and writes structs without knowing them.
#ifndef KN_WORLD_FIELDS_H
#define KN_WORLD_FIELDS_H

#include "base/compiler.h"

#include <kaname/component.h>
#include <kaname/image.h>
#include <kaname/maths.h>

typedef struct kn_field_list {
    const kn_field *fields;
    int32_t count;
    bool allows_infinity; ///< And NaN.
} kn_field_list;

/// One element of a field of any type.
typedef union kn_element {
    float floats[4];
    bool flag;
    uint8_t byte;
    int32_t int32;
    uint32_t uint32;
    int64_t int64;
    uint64_t uint64;
    double real;
    kn_color color;
    kn_entity entity;
    kn_asset asset;
} kn_element;

/// 0 for a type that does not exist.
static inline size_t kn_element_size(kn_field_type type) {
    static const size_t sizes[] = {
        [KN_FIELD_BOOL] = sizeof(bool),       [KN_FIELD_INT32] = sizeof(int32_t),
        [KN_FIELD_UINT32] = sizeof(uint32_t), [KN_FIELD_INT64] = sizeof(int64_t),
        [KN_FIELD_UINT64] = sizeof(uint64_t), [KN_FIELD_FLOAT] = sizeof(float),
        [KN_FIELD_DOUBLE] = sizeof(double),   [KN_FIELD_VEC2] = sizeof(kn_vec2),
        [KN_FIELD_VEC3] = sizeof(kn_vec3),    [KN_FIELD_VEC4] = sizeof(kn_vec4),
        [KN_FIELD_QUAT] = sizeof(kn_quat),    [KN_FIELD_ENTITY] = sizeof(kn_entity),
        [KN_FIELD_TEXT] = sizeof(char),       [KN_FIELD_COLOR] = sizeof(kn_color),
        [KN_FIELD_ASSET] = sizeof(kn_asset),  [KN_FIELD_TWEEN] = sizeof(uint64_t),
    };
    return (size_t)type < KN_COUNT_OF(sizes) ? sizes[type] : 0;
}

/// A mark is, and a type with a table.
static inline bool kn_is_saved_type(const kn_component_def *def) {
    return !def->size || def->field_count;
}

static inline kn_field_list kn_fields_of_type(const kn_component_def *def) {
    return (kn_field_list){ def->fields, def->field_count, true };
}

#endif
