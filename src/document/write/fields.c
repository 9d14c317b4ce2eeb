// Writing a struct through its table of fields.
#include "base/utf8.h"
#include "document/write/writer.h"
#include "value/format.h"

#include <math.h>

static kn_element element_at(const kn_field *field, const void *item, size_t index) {
    kn_element element;
    size_t size = kn_element_size(field->type);
    memset(&element, 0, sizeof element);
    memcpy(&element, (const unsigned char *)item + field->offset + index * size, size);
    return element;
}

static bool is_set(kn_writer *writer, kn_field_type type, kn_element element) {
    static const unsigned char zeros[sizeof(kn_element)];
    switch (type) {
    case KN_FIELD_ENTITY: return kn_saved_entity_of(writer, element.entity) != NULL;
    case KN_FIELD_ASSET: return kn_save_asset(writer, element.asset) != NULL;
    case KN_FIELD_TWEEN: return kn_refer_to_tween(writer, (kn_tween){ element.uint64 }).kind != KN_VALUE_NULL;
    default: return memcmp((const unsigned char *)&element, zeros, sizeof zeros) != 0;
    }
}

// Whether it would be read back as zeros.
static bool is_blank(kn_writer *writer, const kn_field *field, const void *item) {
    if (field->type == KN_FIELD_TEXT) return !element_at(field, item, 0).byte;
    for (size_t i = 0; i < (field->length ? field->length : 1); i++) {
        if (is_set(writer, field->type, element_at(field, item, i))) return false;
    }
    return true;
}

// JSON has no number for what is not finite, and platforms differ in the bits of a NaN.
static void emit_real(kn_writer *writer, const char *key, kn_value number) {
    kn_emit(writer, key,
            isfinite(number.real)
                ? number
                : kn_words(kn_load_text(writer->load, "%s", kn_format_number(&number).text)));
}

static void emit_floats(kn_writer *writer, const char *key, const float *numbers, size_t count) {
    kn_open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        emit_real(writer, NULL, kn_float(numbers[i]));
    kn_close(writer);
}

static void emit_marked(kn_writer *writer, const char *key, const char *mark, kn_value reference) {
    if (reference.kind == KN_VALUE_NULL) {
        kn_emit(writer, key, kn_null);
        return;
    }
    kn_open_object(writer, key);
    kn_emit(writer, mark, reference);
    kn_close(writer);
}

static void emit_asset(kn_writer *writer, const char *key, kn_asset asset) {
    const kn_saved_asset *saved = kn_save_asset(writer, asset);
    emit_marked(writer, key, saved ? kn_words_for(kn_asset_kind_of(writer->world, asset))->key : "",
                saved ? kn_words(saved->name) : kn_null);
}

static void emit_element(kn_writer *writer, const char *key, kn_field_type type, kn_element element) {
    switch (type) {
    case KN_FIELD_BOOL: kn_emit(writer, key, kn_flag(element.byte != 0)); break;
    case KN_FIELD_INT32: kn_emit(writer, key, kn_whole(element.int32)); break;
    case KN_FIELD_UINT32: kn_emit(writer, key, kn_whole(element.uint32)); break;
    case KN_FIELD_INT64: kn_emit(writer, key, kn_whole(element.int64)); break;
    case KN_FIELD_UINT64: kn_emit(writer, key, kn_unsigned(writer, element.uint64)); break;
    case KN_FIELD_FLOAT: emit_real(writer, key, kn_float(element.floats[0])); break;
    case KN_FIELD_DOUBLE: emit_real(writer, key, kn_double(element.real)); break;
    case KN_FIELD_COLOR: kn_emit(writer, key, kn_color_value(writer, element.color)); break;
    case KN_FIELD_ENTITY: emit_marked(writer, key, "entity", kn_refer_to(writer, element.entity)); break;
    case KN_FIELD_ASSET: emit_asset(writer, key, element.asset); break;
    case KN_FIELD_TWEEN:
        emit_marked(writer, key, "tween", kn_refer_to_tween(writer, (kn_tween){ element.uint64 }));
        break;
    case KN_FIELD_TEXT: kn_emit(writer, key, kn_whole(element.byte)); break;
    default: emit_floats(writer, key, element.floats, kn_element_size(type) / sizeof(float));
    }
}

// A text that has no end, or was cut within a character, goes as a list of its bytes.
static void emit_array(kn_writer *writer, const kn_field *field, const void *item) {
    const char *text = (const char *)item + field->offset,
               *end = field->type == KN_FIELD_TEXT ? memchr(text, 0, field->length) : NULL;
    if (end && text + kn_utf8_valid_length(text) == end) {
        kn_emit(writer, field->name, kn_words(text));
        return;
    }
    kn_open_list(writer, field->name);
    for (size_t i = 0; i < (end ? (size_t)(end - text) : field->length); i++)
        emit_element(writer, NULL, field->type, element_at(field, item, i));
    kn_close(writer);
}

void kn_write_fields(kn_writer *writer, kn_field_list list, const void *item) {
    for (int32_t i = 0; i < list.count; i++) {
        const kn_field *field = &list.fields[i];
        if (is_blank(writer, field, item)) continue;
        if (field->length) {
            emit_array(writer, field, item);
        } else {
            emit_element(writer, field->name, field->type, element_at(field, item, 0));
        }
    }
}
