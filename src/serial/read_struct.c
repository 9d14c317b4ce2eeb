// Reading a struct through its table of fields.
#include "serial/packed.h"
#include "serial/reader.h"
#include "serial/tagged.h"
#include "value/format.h"
#include "value/suggest.h"

#include <math.h>

typedef struct field_reader {
    kn_reader *reader;
    kn_load *load;
    const kn_field *field;
    const kn_value *object; ///< That has the field's key.
    const char *key;        ///< In messages.
    bool is_verbatim, is_lenient;
} field_reader;

// Elements

// JSON has no numbers for what is not finite, so those are words.
static bool read_special(const field_reader *it, const kn_value *value, double *number) {
    static const struct {
        const char *word;
        float number;
    } words[] = { { "inf", INFINITY }, { "-inf", -INFINITY }, { "nan", NAN } };
    for (size_t i = 0; it->is_lenient && kn_text_of(value) && i < KN_COUNT_OF(words); i++) {
        if (strcmp(value->text, words[i].word) != 0) continue;
        *number = words[i].number;
        return true;
    }
    return false;
}

static float read_float(const field_reader *it, const kn_value *value) {
    double special;
    if (read_special(it, value, &special)) return (float)special;
    return (it->field->flags & KN_FIELD_IN_DEGREES ? kn_as_radians : kn_as_float)(it->load, it->key, value);
}

// A built-in vector has two numbers or three, whichever its type; a missing z stays as it is.
static void read_floats(const field_reader *it, const kn_value *value, float *numbers) {
    size_t count = kn_float_count(it->field);
    bool is_list = kn_is(value, KN_VALUE_LIST);
    if (count > 1 && it->field->flags & KN_FIELD_UNIFORM && !is_list && !kn_is_number(value))
        kn_expected(it->load, it->key, "a number, or a list of 2 or 3", value);
    if (count == 1 || (it->field->flags & KN_FIELD_UNIFORM && !is_list)) {
        numbers[0] = numbers[1] = numbers[2] = read_float(it, value);
        return;
    }
    bool is_loose = count < 4 && !it->is_verbatim && !(it->field->flags & KN_FIELD_IN_DEGREES);
    count = kn_as_length(it->load, it->key, value, is_loose ? 2 : count, is_loose ? 3 : count);
    for (size_t i = 0; i < count; i++) {
        if (!it->is_verbatim && !kn_is_number(&value->items[i]))
            kn_expected(it->load, it->key, "made of numbers", &value->items[i]);
        numbers[i] = read_float(it, &value->items[i]);
    }
}

static uint64_t read_bits(const field_reader *it, const kn_value *list) {
    if (!kn_is(list, KN_VALUE_LIST))
        kn_expected(it->load, it->key, "a list of numbers, such as [0, 5]", list);
    uint64_t bits = 0;
    for (size_t i = 0; i < kn_length_of(list); i++) {
        int64_t bit = -1;
        if (!kn_to_int(&list->items[i], &bit) || bit < 0 || bit > 63)
            kn_expected(it->load, it->key, "made of whole numbers from 0 to 63", &list->items[i]);
        bits |= (uint64_t)1 << (bit & 63);
    }
    return bits;
}

static kn_asset read_asset(const field_reader *it, const kn_value *value) {
    kn_reader *reader = it->reader;
    if (!it->is_verbatim) return reader->find_asset(reader, it->object, it->key, it->field->asset_kind, 0);
    kn_asset_kind kind = kn_tagged_asset_kind(value);
    if (kind) return reader->find_asset(reader, value, value->items[0].key, kind, 0);
    kn_expected(it->load, it->key, "an asset, such as {\"image\": \"hero\"}", value);
    return kn_asset_null;
}

static int32_t read_int32(const field_reader *it, const kn_value *value) {
    bool is_limited = !it->is_lenient && kn_has_range(it->field);
    return (int32_t)kn_as_int(it->load, it->key, value, is_limited ? (int64_t)it->field->min : INT32_MIN,
                              is_limited ? (int64_t)it->field->max : INT32_MAX);
}

// A save must outlive a program that drops one of its own words.
static int32_t read_choice(const field_reader *it, const kn_value *value, int32_t fallback) {
    const char *const *choices = it->field->choices, *word = kn_text_of(value);
    if (it->is_lenient && kn_is_number(value)) return read_int32(it, value);
    if (!it->is_lenient || !word || kn_is_among(word, choices))
        return kn_as_choice(it->load, it->key, value, choices);
    kn_load_warn(it->load, "\"%s\" has no choice %s, and keeps its default; the nearest is \"%s\"", it->key,
                 kn_quote(word).text, kn_nearest_word(word, choices));
    return fallback;
}

// Past 2^24, a number with a point or an exponent may have been a float on its way here.
static uint32_t read_uint32(const field_reader *it, const kn_value *value) {
    if (!it->is_verbatim && !kn_is(value, KN_VALUE_INT) && kn_number_of(value) >= 0x1p24)
        kn_expected(it->load, it->key, "a whole number from 0 to 4294967295, in plain digits", value);
    return (uint32_t)kn_as_int(it->load, it->key, value, 0, UINT32_MAX);
}

// Of any type but a struct.
static void read_element(const field_reader *it, const kn_value *value, unsigned char *out) {
    const kn_field *field = it->field;
    kn_element element = kn_element_at(field, out, 0);
    if (value->kind == KN_VALUE_NULL && it->is_verbatim) return;
    switch (field->type) {
    case KN_FIELD_BOOL: element.byte = kn_as_bool(it->load, it->key, value); break;
    case KN_FIELD_INT32: element.int32 = read_int32(it, value); break;
    case KN_FIELD_UINT32: element.uint32 = read_uint32(it, value); break;
    case KN_FIELD_INT64: element.int64 = kn_as_int(it->load, it->key, value, INT64_MIN, INT64_MAX); break;
    case KN_FIELD_UINT64:
        element.uint64 =
            field->flags & KN_FIELD_AS_BITS ? read_bits(it, value) : kn_as_uint64(it->load, it->key, value);
        break;
    case KN_FIELD_DOUBLE:
        if (!read_special(it, value, &element.real)) element.real = kn_as_double(it->load, it->key, value);
        break;
    case KN_FIELD_ENUM: element.int32 = read_choice(it, value, element.int32); break;
    case KN_FIELD_COLOR: element.color = kn_as_color(it->load, it->key, value); break;
    case KN_FIELD_STRING: element.string = kn_as_text(it->load, it->key, value); break;
    case KN_FIELD_TEXT: element.byte = (uint8_t)kn_as_int(it->load, it->key, value, 0, UINT8_MAX); break;
    case KN_FIELD_ASSET: element.asset = read_asset(it, value); break;
    case KN_FIELD_ENTITY:
        element.entity =
            kn_read_entity(it->reader, it->key, kn_is_tagged(value, "entity") ? value->items : value);
        break;
    case KN_FIELD_TWEEN:
        element.uint64 = kn_read_tween(it->reader, kn_is_tagged(value, "tween") ? value->items : value).bits;
        break;
    default: read_floats(it, value, element.floats);
    }
    memcpy(out, &element, kn_element_size(field));
}

// Values: an element, or an array of them

static const char *plural_of(const kn_field *field) {
    if (field->type == KN_FIELD_COLOR) return "colours";
    if (kn_float_count(field) > 1) return "vectors";
    return field->type >= KN_FIELD_INT32 && field->type <= KN_FIELD_DOUBLE ? "numbers" : "items";
}

static void read_array(const field_reader *it, const kn_value *value, unsigned char *out) {
    const kn_field *field = it->field;
    size_t size = kn_element_size(field), count = kn_length_of(value);
    bool is_text = field->type == KN_FIELD_TEXT, is_list = kn_is(value, KN_VALUE_LIST),
         may_be_short = it->is_verbatim || field->flags & KN_FIELD_TRIMMED;
    if (is_text) memset(out, 0, field->length);
    if (is_text && kn_text_of(value) && strlen(value->text) < field->length) {
        memcpy(out, value->text, strlen(value->text) + 1);
    } else if (is_list ? count == field->length || (may_be_short && count < field->length)
                       : field->flags & KN_FIELD_UNIFORM) {
        for (size_t i = 0; i < (is_list ? count : field->length); i++)
            read_element(it, is_list ? &value->items[i] : value, out + i * size);
    } else if (is_text) {
        kn_expected(it->load, it->key,
                    kn_load_text(it->load, "text of fewer than %lu bytes", (unsigned long)field->length),
                    value);
    } else {
        kn_expected(it->load, it->key,
                    kn_load_text(it->load, "a list of %s%lu %s", may_be_short ? "up to " : "",
                                 (unsigned long)field->length, plural_of(field)),
                    value);
    }
}

static bool is_zero(const kn_field *field, const void *value) {
    kn_element element = kn_element_at(field, value, 0);
    return element.floats[0] == 0 && element.floats[1] == 0 && element.floats[2] == 0;
}

// Programs write their own components freely, so what one saved out of range must still load.
static void check_range(const field_reader *it, const kn_value *value, const void *read) {
    const kn_field *field = it->field;
    if (field->flags & KN_FIELD_NONZERO && is_zero(field, read))
        kn_load_fail(it->load, KN_ERROR_FORMAT, "\"%s\" must %s%s", it->key,
                     kn_has_range(field) ? "be above 0" : "not be zero",
                     field->flags & KN_FIELD_REQUIRED ? "" : "; leave it out for the default");
    if ((!kn_has_range(field) && !field->choices) || kn_is_in_field_range(field, read, false)) return;
    kn_range_text range = kn_describe_range(field, true);
    if (it->is_lenient) {
        kn_load_warn(it->load, "\"%s\" should be %s", it->key, range.text);
    } else if (kn_is_number(value)) {
        kn_expected(it->load, it->key, range.text, value);
    } else {
        kn_load_fail(it->load, KN_ERROR_FORMAT, "each number of \"%s\" must be %s", it->key, range.text);
    }
}

static void read_plain_value(const field_reader *it, const kn_value *value, unsigned char *out) {
    (it->field->length ? read_array : read_element)(it, value, out);
    if (kn_load_is_ok(it->load)) check_range(it, value, out);
}

// Lists and grids

static kn_field_values packed_values(const kn_field *field, const kn_value *value) {
    bool is_grid = field->flags & KN_FIELD_GRID;
    bool fits = value->kind == kn_packed_kind(field) &&
                (is_grid ? value->count && value->columns : value->columns == kn_packed_columns(field));
    return (kn_field_values){ fits ? value->cells : NULL, (int32_t)value->count,
                              is_grid ? (int32_t)value->columns : 1 };
}

// The rows are measured before any is read, so that no more is allocated than the file holds.
static size_t measure_grid(const field_reader *it, const kn_value *rows) {
    size_t columns = kn_length_of(kn_item_of(rows, 0));
    if (!rows->count)
        kn_load_fail(it->load, KN_ERROR_FORMAT, "\"%s\" is empty; give it at least one row", it->key);
    for (size_t i = 0; i < rows->count && kn_load_is_ok(it->load); i++) {
        size_t length = kn_length_of(&rows->items[i]);
        if (!kn_is(&rows->items[i], KN_VALUE_LIST) || !columns) {
            kn_expected(it->load, kn_key_of_item(it->key, i).text, "a row, which is a list", &rows->items[i]);
        } else if (length != columns) {
            kn_load_fail(it->load, KN_ERROR_FORMAT,
                         "the row \"%s[%zu]\" is %zu long, and the first is %zu; fill the gaps", it->key, i,
                         length, columns);
        }
    }
    return columns;
}

// Naming each item would cost more than reading it, so only one that fails is read again under its name.
static void read_item(const field_reader *it, const kn_value *value, size_t row, size_t column,
                      unsigned char *out) {
    read_plain_value(it, value, out);
    if (it->load->status != KN_ERROR_FORMAT) return;
    kn_item_key key = kn_key_of_item(it->key, row);
    if (it->field->flags & KN_FIELD_GRID) key = kn_key_of_item(key.text, column);
    field_reader named = *it;
    named.key = key.text;
    it->load->status = KN_OK;
    read_plain_value(&named, value, out);
}

// NOLINTBEGIN(misc-no-recursion): the depth is that of the tables, whatever the file.

static kn_field_values read_list(const field_reader *it, const kn_value *list) {
    const kn_field *field = it->field;
    kn_field_values values = packed_values(field, list);
    if (values.items) return values;
    if (!kn_is(list, KN_VALUE_LIST)) {
        kn_expected(it->load, it->key, field->flags & KN_FIELD_GRID ? "a list of rows" : "a list", list);
        return (kn_field_values){ 0 };
    }
    bool is_grid = field->flags & KN_FIELD_GRID;
    size_t columns = is_grid ? measure_grid(it, list) : 1, size = kn_field_size(field);
    unsigned char *items = kn_load_allocate(it->load, list->count * columns, size);
    for (size_t i = 0; i < list->count * columns && kn_load_is_ok(it->load); i++) {
        const kn_value *row = &list->items[i / columns];
        if (field->element) {
            kn_read_element(it->reader, it->key, i, row, kn_element_type(field), items + i * size);
        } else {
            read_item(it, is_grid ? &row->items[i % columns] : row, i / columns, i % columns,
                      items + i * size);
        }
    }
    return (kn_field_values){ items, (int32_t)list->count, (int32_t)columns };
}

static void read_member(const field_reader *it, const kn_value *value, void *item) {
    const kn_field *field = it->field;
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID)) {
        kn_point_field_at(field, item, read_list(it, value));
        return;
    }
    unsigned char *out = (unsigned char *)item + field->offset;
    if (field->flags & KN_FIELD_OPTIONAL) {
        out = kn_load_allocate(it->load, 1, kn_field_size(field));
        kn_point_field_at(field, item, (kn_field_values){ .items = out });
    }
    if (out && field->element)
        kn_read_element(it->reader, it->key, SIZE_MAX, value, kn_element_type(field), out);
    if (out && !field->element) read_plain_value(it, value, out);
}

void kn_read_field(kn_reader *reader, const kn_value *object, const kn_field *field, void *item) {
    const kn_value *value = kn_get(reader->load, object, kn_key_of(field));
    if (value)
        read_member(&(field_reader){ reader, reader->load, field, object, kn_key_of(field), false, false },
                    value, item);
}

// Structs

// The search begins at `*next`, since saves give the keys in the table's order. A custom field yields to
// another of its key.
static const kn_field *find_key(const kn_struct_type *type, const char *key, int32_t *next) {
    const kn_field *custom = NULL;
    for (int32_t count = kn_file_field_count(type), left = count, at = *next; left; left--, at++) {
        if (at == count) at = 0;
        const kn_field *field = kn_file_field(type, at);
        if (kn_key_of(field)[0] != key[0] || strcmp(kn_key_of(field), key) != 0) continue;
        *next = at + 1;
        if (!(field->flags & KN_FIELD_CUSTOM)) return field;
        custom = field;
    }
    return custom;
}

static void warn_of_unknown_keys(kn_load *load, const kn_value *object, const kn_struct_type *type) {
    int32_t own = kn_file_field_count(type), count = own + (type->also ? kn_file_field_count(type->also) : 0);
    const char **keys = kn_load_allocate(load, (size_t)count + 2, sizeof *keys);
    if (!keys) return;
    keys[0] = ""; // For a marker, which has none.
    for (int32_t i = 0; i < count; i++)
        keys[i] = kn_key_of(i < own ? kn_file_field(type, i) : kn_file_field(type->also, i - own));
    kn_warn_of_unknown_keys(load, object, keys);
}

// Lists that share a count, as a mesh's positions and normals do, must agree on it.
static void check_count(kn_load *load, const kn_struct_type *type, const kn_field *field, const void *item,
                        int32_t old_count) {
    int32_t count = kn_values_of(field, item).rows;
    for (const kn_field *other = type->def.fields;
         count != old_count && other < type->def.fields + type->def.field_count; other++) {
        if (other != field && other->flags & KN_FIELD_LIST && other->count_offset == field->count_offset &&
            kn_values_of(other, item).items)
            kn_load_fail(load, KN_ERROR_FORMAT, "\"%s\" has %ld items, and \"%s\" has %ld; give them as many",
                         kn_key_of(field), (long)count, kn_key_of(other), (long)old_count);
    }
}

static void read_members(kn_reader *reader, const kn_value *object, const kn_struct_type *type, void *item,
                         bool is_inline) {
    kn_load *load = reader->load;
    bool has_unknown_keys = false;
    int32_t next = 0;
    for (size_t i = 0; i < kn_member_count(object) && kn_load_is_ok(load); i++) {
        const kn_value *value = &object->items[i];
        const kn_field *field = find_key(type, value->key, &next);
        has_unknown_keys |= !field && !(type->also && kn_find_field(&type->also->def, value->key));
        if (!field || field->flags & (KN_FIELD_CUSTOM | KN_FIELD_TRANSIENT) || value->kind == KN_VALUE_NULL)
            continue;
        int32_t old_count = kn_values_of(field, item).rows;
        read_member(
            &(field_reader){ reader, load, field, object, value->key, type->is_verbatim, type->is_lenient },
            value, item);
        if (field->flags & KN_FIELD_LIST) check_count(load, type, field, item, old_count);
    }
    if (has_unknown_keys && !is_inline) warn_of_unknown_keys(load, object, type);
    for (int32_t i = 0; i < type->def.field_count && !type->is_verbatim; i++) {
        const kn_field *field = &type->def.fields[i];
        bool is_shared = field->flags & KN_FIELD_INDIRECT && kn_values_of(field, item).items;
        if (field->flags & KN_FIELD_REQUIRED && !is_shared) kn_require_key(load, object, kn_key_of(field));
    }
    if (type->read && kn_load_is_ok(load)) type->read(reader, object, item);
}

void kn_read_struct(kn_reader *reader, const kn_value *object, const kn_struct_type *type, void *item) {
    read_members(reader, object, type, item, false);
}

void kn_read_inline_struct(kn_reader *reader, const kn_value *object, const kn_struct_type *type,
                           void *item) {
    read_members(reader, object, type, item, true);
}

void kn_read_element(kn_reader *reader, const char *key, size_t index, const kn_value *value,
                     const kn_struct_type *type, void *item) {
    if (!kn_is(value, KN_VALUE_OBJECT))
        kn_expected(reader->load, index == SIZE_MAX ? key : kn_key_of_item(key, index).text,
                    "an object, such as {}", value);
    kn_scope scope = { key, index, reader->scope };
    reader->scope = &scope;
    kn_fill_defaults(&type->def, item);
    kn_read_struct(reader, value, type, item);
    reader->scope = scope.outer;
}

// NOLINTEND(misc-no-recursion)

unsigned kn_read_axes(kn_reader *reader, const kn_value *object, const char *key, float *numbers) {
    const kn_value *list = kn_get(reader->load, object, key);
    unsigned axes = 0;
    for (size_t axis = 0, count = list ? kn_as_length(reader->load, key, list, 2, 3) : 0; axis < count;
         axis++) {
        if (list->items[axis].kind == KN_VALUE_NULL) continue;
        numbers[axis] = kn_as_float(reader->load, key, &list->items[axis]);
        axes |= 1U << axis;
    }
    return axes;
}
