// Writing a struct through its table of fields.
#include "base/utf8.h"
#include "serial/packed.h"
#include "serial/tagged.h"
#include "serial/writer.h"
#include "value/format.h"

#include <math.h>

typedef struct field_writer {
    kn_writer *writer;
    const kn_field *field;
    bool is_verbatim;
} field_writer;

// Elements

// JSON has no numbers for what is not finite, and platforms differ in the bits of a NaN.
static kn_value finite_or_word(kn_writer *writer, kn_value number) {
    return isfinite(number.real)
               ? number
               : kn_text_value(kn_load_text(writer->load, "%s", kn_format_number(&number).text));
}

static kn_value float_value(const field_writer *it, float number) {
    return it->field->flags & KN_FIELD_IN_DEGREES && isfinite(number)
               ? kn_angle(number)
               : finite_or_word(it->writer, kn_float_value(number));
}

// A built-in vector leaves out a z that has its default.
static void emit_floats(const field_writer *it, const char *key, const float *numbers, float usual_z) {
    size_t count = kn_float_count(it->field);
    if (count == 3 && !it->is_verbatim && !(it->field->flags & KN_FIELD_IN_DEGREES) &&
        numbers[2] == usual_z && !signbit(numbers[2]))
        count = 2;
    if (count > 1) kn_open_list(it->writer, key);
    for (size_t i = 0; i < count; i++)
        kn_emit(it->writer, count > 1 ? NULL : key, float_value(it, numbers[i]));
    if (count > 1) kn_close(it->writer);
}

static void emit_bits(kn_writer *writer, const char *key, uint64_t bits) {
    kn_open_list(writer, key);
    for (; bits; bits &= bits - 1)
        kn_emit(writer, NULL, kn_int_value(kn_lowest_set_bit(bits)));
    kn_close(writer);
}

// Null for a reference that the file cannot hold.
static kn_value reference_to(const field_writer *it, kn_element element) {
    if (it->field->type == KN_FIELD_ENTITY) return kn_refer_to(it->writer, element.entity);
    if (it->field->type == KN_FIELD_TWEEN) return kn_refer_to_tween(it->writer, (kn_tween){ element.uint64 });
    const char *name = element.asset.bits ? it->writer->name_asset(it->writer, element.asset) : NULL;
    return name ? kn_text_value(name) : kn_null;
}

static void emit_reference(const field_writer *it, const char *key, kn_element element) {
    kn_value reference = reference_to(it, element);
    if (!it->is_verbatim || reference.kind == KN_VALUE_NULL) {
        kn_emit(it->writer, key, reference);
        return;
    }
    const char *tag = it->field->type == KN_FIELD_ENTITY ? "entity" : "tween";
    if (it->field->type == KN_FIELD_ASSET)
        tag = kn_words_for(kn_asset_kind_of(it->writer->world, element.asset))->key;
    kn_open_object(it->writer, key);
    kn_emit(it->writer, tag, reference);
    kn_close(it->writer);
}

static kn_value choice_value(const kn_field *field, int32_t index) {
    const kn_field one = { .type = KN_FIELD_ENUM, .choices = field->choices };
    return kn_is_in_field_range(&one, &index, false) ? kn_text_value(field->choices[index])
                                                     : kn_int_value(index);
}

// Of any type but a struct.
static void emit_element(const field_writer *it, const char *key, kn_element element, float usual_z) {
    kn_writer *writer = it->writer;
    switch (it->field->type) {
    case KN_FIELD_BOOL: kn_emit(writer, key, kn_bool_value(element.byte != 0)); break;
    case KN_FIELD_INT32: kn_emit(writer, key, kn_int_value(element.int32)); break;
    case KN_FIELD_UINT32: kn_emit(writer, key, kn_int_value(element.uint32)); break;
    case KN_FIELD_INT64: kn_emit(writer, key, kn_int_value(element.int64)); break;
    case KN_FIELD_UINT64:
        if (it->field->flags & KN_FIELD_AS_BITS) {
            emit_bits(writer, key, element.uint64);
        } else {
            kn_emit(writer, key, kn_unsigned(writer, element.uint64));
        }
        break;
    case KN_FIELD_DOUBLE: kn_emit(writer, key, finite_or_word(writer, kn_double_value(element.real))); break;
    case KN_FIELD_ENUM: kn_emit(writer, key, choice_value(it->field, element.int32)); break;
    case KN_FIELD_COLOR: kn_emit(writer, key, kn_color_value(writer, element.color)); break;
    case KN_FIELD_STRING: kn_emit(writer, key, kn_text_value(element.string)); break;
    case KN_FIELD_TEXT: kn_emit(writer, key, kn_int_value(element.byte)); break;
    case KN_FIELD_ENTITY:
    case KN_FIELD_ASSET:
    case KN_FIELD_TWEEN: emit_reference(it, key, element); break;
    default: emit_floats(it, key, element.floats, usual_z);
    }
}

// Values: an element, or an array of them

// Whether `size` bytes are those of `usual`, which may be null for zeros.
static bool is_same(const unsigned char *bytes, const unsigned char *usual, size_t size) {
    return usual ? memcmp(bytes, usual, size) == 0 : !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// A text that has no end, or was cut within a character, goes as a list of its bytes.
static void emit_array(const field_writer *it, const char *key, const unsigned char *value) {
    const kn_field *field = it->field;
    size_t size = kn_element_size(field), count = field->length;
    const char *text = (const char *)value,
               *end = field->type == KN_FIELD_TEXT ? memchr(text, 0, count) : NULL;
    if (end && text + kn_utf8_valid_length(text) == end) {
        kn_emit(it->writer, key, kn_text_value(text));
        return;
    }
    if (field->flags & KN_FIELD_UNIFORM && memcmp(value, value + size, (count - 1) * size) == 0) {
        emit_element(it, key, kn_element_at(field, value, 0), 0);
        return;
    }
    if (end) count = (size_t)(end - text);
    while (field->flags & KN_FIELD_TRIMMED && count > 1 && is_same(value + (count - 1) * size, NULL, size))
        count--;
    kn_open_list(it->writer, key);
    for (size_t i = 0; i < count; i++)
        emit_element(it, NULL, kn_element_at(field, value, i), 0);
    kn_close(it->writer);
}

// Whether a load that lacked the key would give the same.
static bool has_default(const field_writer *it, const unsigned char *value, const unsigned char *usual) {
    const kn_field *field = it->field;
    // A later version of the program may have other defaults.
    if (it->is_verbatim && usual) return false;
    if (field->type == KN_FIELD_TEXT) return !value[0];
    if (is_same(value, usual, kn_field_size(field))) return true;
    kn_element first = kn_element_at(field, value, 0);
    if (field->type == KN_FIELD_STRING) return !first.string || !first.string[0];
    if (field->flags & KN_FIELD_NONZERO)
        return first.floats[0] == 0 && first.floats[1] == 0 && first.floats[2] == 0;
    if (field->type != KN_FIELD_ENTITY && field->type != KN_FIELD_ASSET && field->type != KN_FIELD_TWEEN)
        return false;
    for (size_t i = 0; i < kn_element_count(field); i++) {
        if (reference_to(it, kn_element_at(field, value, i)).kind != KN_VALUE_NULL) return false;
    }
    return true;
}

// NOLINTBEGIN(misc-no-recursion): the depth is that of the tables.

static void emit_value(const field_writer *it, const char *key, const unsigned char *value, float usual_z) {
    if (it->field->element) {
        kn_write_element(it->writer, key, kn_element_type(it->field), value);
    } else if (it->field->length) {
        emit_array(it, key, value);
    } else {
        emit_element(it, key, kn_element_at(it->field, value, 0), usual_z);
    }
}

static void write_list(const field_writer *it, kn_field_values values) {
    const kn_field *field = it->field;
    if (kn_packed_kind(field)) {
        kn_write_table(it->writer, kn_key_of(field), kn_packed_kind(field), values.items, values.rows,
                       field->flags & KN_FIELD_GRID ? values.columns : (int32_t)kn_packed_columns(field));
        return;
    }
    kn_open_list(it->writer, kn_key_of(field));
    for (size_t i = 0; i < (size_t)values.rows; i++)
        emit_value(it, NULL, (const unsigned char *)values.items + i * kn_field_size(field), 0);
    kn_close_if_filled(it->writer);
}

static void write_field(const field_writer *it, const void *item, const unsigned char *usual) {
    const kn_field *field = it->field;
    kn_field_values values = kn_values_of(field, item);
    if (!values.items) return;
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID)) {
        write_list(it, values);
    } else if (field->element && !(field->flags & KN_FIELD_OPTIONAL)) {
        kn_open_object(it->writer, kn_key_of(field));
        kn_write_struct(it->writer, kn_element_type(field), values.items);
        kn_close_if_filled(it->writer);
    } else if (field->flags & (KN_FIELD_OPTIONAL | KN_FIELD_REQUIRED | KN_FIELD_EXPLICIT) ||
               !has_default(it, values.items, usual)) {
        emit_value(it, kn_key_of(field), values.items,
                   usual && field->type == KN_FIELD_VEC3 ? kn_element_at(field, usual, 0).floats[2] : 0);
    }
}

void kn_write_field(kn_writer *writer, const kn_field *field, const void *item) {
    write_field(&(field_writer){ writer, field, false }, item, NULL);
}

void kn_write_struct(kn_writer *writer, const kn_struct_type *type, const void *item) {
    const unsigned char *defaults = type->def.defaults;
    for (int32_t i = 0, count = kn_file_field_count(type); i < count; i++) {
        const kn_field *field = kn_file_field(type, i);
        if (field->flags & (KN_FIELD_CUSTOM | KN_FIELD_TRANSIENT)) continue;
        write_field(&(field_writer){ writer, field, type->is_verbatim }, item,
                    defaults && i < type->def.field_count ? defaults + field->offset : NULL);
    }
    if (type->write) type->write(writer, item);
}

void kn_write_element(kn_writer *writer, const char *key, const kn_struct_type *type, const void *item) {
    kn_open_object(writer, key);
    kn_write_struct(writer, type, item);
    kn_close(writer);
}

// NOLINTEND(misc-no-recursion)
