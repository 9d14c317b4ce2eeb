#include "world/fields.h"

#include "math/trig.h"
#include "world/world.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(kn_field_type) == sizeof(int32_t), "enums are read as int32_t");

const kn_field *kn_find_field(const kn_component_def *def, const char *name) {
    for (int32_t i = 0; def && name && i < def->field_count; i++) {
        const kn_field *field = &def->fields[i];
        if (strcmp(field->name, name) == 0 || strcmp(kn_key_of(field), name) == 0) return field;
    }
    return NULL;
}

kn_element kn_element_at(const kn_field *field, const void *values, size_t index) {
    kn_element element;
    size_t size = kn_element_size(field);
    memset(&element, 0, sizeof element);
    memcpy(&element, (const unsigned char *)values + index * size, size);
    return element;
}

void kn_point_field_at(const kn_field *field, void *item, kn_field_values values) {
    unsigned char *bytes = item;
    memcpy(bytes + field->offset, &values.items, sizeof values.items);
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID))
        memcpy(bytes + field->count_offset, &values.rows, sizeof values.rows);
    if (field->flags & KN_FIELD_GRID)
        memcpy(bytes + field->columns_offset, &values.columns, sizeof values.columns);
}

void kn_fill_defaults(const kn_component_def *def, void *item) {
    kn_copy_or_clear(item, def->defaults, def->size);
}

// Ranges

static bool is_in_range(const kn_field *field, double number, bool is_finite) {
    if (!kn_has_range(field)) return !is_finite || isfinite(number);
    return number >= field->min &&
           (field->flags & KN_FIELD_BELOW_MAX ? number < field->max : number <= field->max);
}

// The limits are rounded, since one such as 0.1 is no float and its nearest one must pass.
static inline bool are_floats_in_range(const kn_field *field, const unsigned char *value, bool is_finite) {
    bool has_range = kn_has_range(field), is_open = has_range && field->flags & KN_FIELD_BELOW_MAX;
    if (!has_range && !is_finite) return true;
    float low = has_range ? (float)field->min : -FLT_MAX, high = has_range ? (float)field->max : FLT_MAX;
    for (size_t count = kn_float_count(field) * kn_element_count(field); count;
         count--, value += sizeof low) {
        float number;
        memcpy(&number, value, sizeof number);
        if (!(number >= low && number <= high) || (is_open && number >= field->max)) return false;
    }
    return true;
}

static bool are_numbers_in_range(const kn_field *field, const void *value, bool is_finite) {
    for (size_t i = 0; i < kn_element_count(field); i++) {
        kn_element element = kn_element_at(field, value, i);
        double number = field->type == KN_FIELD_INT32    ? element.int32
                        : field->type == KN_FIELD_UINT32 ? element.uint32
                        : field->type == KN_FIELD_INT64  ? (double)element.int64
                        : field->type == KN_FIELD_UINT64 ? (double)element.uint64
                                                         : element.real;
        if (!is_in_range(field, number, is_finite)) return false;
    }
    return true;
}

static inline bool are_choices(const kn_field *field, const unsigned char *value) {
    for (size_t count = kn_element_count(field); count; count--, value += sizeof(int32_t)) {
        int32_t index, at = 0;
        memcpy(&index, value, sizeof index);
        while (at < index && field->choices[at])
            at++;
        if (index < 0 || !field->choices[at]) return false;
    }
    return true;
}

static inline bool is_in_field_range(const kn_field *field, const void *value, bool is_finite) {
    if (kn_float_count(field)) return are_floats_in_range(field, value, is_finite);
    if (field->type == KN_FIELD_ENUM) return are_choices(field, value);
    bool is_number = field->type >= KN_FIELD_INT32 && field->type <= KN_FIELD_DOUBLE;
    return !is_number || are_numbers_in_range(field, value, is_finite);
}

bool kn_is_in_field_range(const kn_field *field, const void *value, bool is_finite) {
    return is_in_field_range(field, value, is_finite);
}

// Short, and the same in every locale.
static kn_range_text limit_text(double limit) {
    kn_range_text out;
    bool is_whole = limit == floor(limit) && fabs(limit) < 1e10;
    snprintf(out.text, sizeof out.text, is_whole ? "%.0f" : "%.6g", limit);
    char *end = out.text;
    for (const char *at = out.text; *at; at++) {
        if (*at != '+') *end++ = (char)(*at == ',' ? '.' : *at);
    }
    *end = 0;
    return out;
}

kn_range_text kn_describe_range(const kn_field *field, bool is_in_file) {
    kn_range_text out = { "finite" };
    if (field->type == KN_FIELD_ENUM) return (kn_range_text){ "one of its constants" };
    if (!kn_has_range(field)) return out;
    bool is_angle = field->flags & KN_FIELD_IN_DEGREES, is_open = field->flags & KN_FIELD_BELOW_MAX,
         is_positive = is_in_file && field->flags & KN_FIELD_NONZERO && field->min == 0;
    if (field->max >= FLT_MAX && field->min == 0) return (kn_range_text){ "finite, and not negative" };
    double scale = is_angle && is_in_file ? 180 / KN_PI_PRECISE : 1;
    snprintf(out.text, sizeof out.text, "%s %.16s %s %.16s%s", is_positive ? "above" : "from",
             limit_text(field->min * scale).text,
             is_positive ? (is_open ? "and below" : "and at most") : (is_open ? "to below" : "to"),
             limit_text(field->max * scale).text, is_angle && !is_in_file ? " radians" : "");
    return out;
}

kn_status kn_check_fields(kn_world *world, const char *call, const kn_struct_type *type, const void *item) {
    for (int32_t i = 0; i < type->def.field_count; i++) {
        const kn_field *field = &type->def.fields[i];
        if (field->type == KN_FIELD_BOOL || field->flags & KN_FIELD_INDIRECT) continue;
        const unsigned char *value = (const unsigned char *)item + field->offset;
        if (!is_in_field_range(field, value, !type->is_lenient))
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "`%s` must be %s", field->name,
                           kn_describe_range(field, false).text);
        kn_status status =
            field->asset_kind
                ? kn_allow_asset(world, call, kn_element_at(field, value, 0).asset, field->asset_kind)
                : KN_OK;
        if (status != KN_OK) return status;
    }
    return KN_OK;
}
