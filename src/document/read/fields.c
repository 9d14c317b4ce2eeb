// Reading a struct through its table of fields.
#include "document/marks.h"
#include "document/read/drawing.h"
#include "document/read/motion.h"
#include "value/format.h"

#include <math.h>

typedef struct field_reader {
    kn_reader *reader;
    const char *key;
    bool allows_infinity;
} field_reader;

static double read_real(const field_reader *it, const kn_value *value, bool is_float) {
    static const struct {
        const char *word;
        float number;
    } words[] = { { "inf", INFINITY }, { "-inf", -INFINITY }, { "nan", NAN } };
    for (size_t i = 0; it->allows_infinity && kn_text_of(value) && i < KN_COUNT_OF(words); i++) {
        if (strcmp(value->text, words[i].word) == 0) return words[i].number;
    }
    double number = kn_number_of(value);
    if (!kn_is_number(value)) kn_doc_expected(it->reader, it->key, "a number", value);
    if (!isfinite(is_float || !it->allows_infinity ? kn_to_float(number) : number))
        kn_doc_expected(it->reader, it->key, "small enough for a float, which ends at 3.4e38", value);
    return number;
}

static void read_floats(const field_reader *it, const kn_value *value, size_t count, unsigned char *out) {
    if (count > 1 && kn_length_of(value) != count)
        kn_doc_expected(it->reader, it->key, kn_load_text(it->reader->load, "a list of %zu numbers", count),
                        value);
    for (size_t i = 0; i < count && kn_doc_is_ok(it->reader); i++) {
        float number = kn_to_float(read_real(it, count > 1 ? kn_item_of(value, i) : value, true));
        memcpy(out + i * sizeof number, &number, sizeof number);
    }
}

static int64_t read_whole(const field_reader *it, const kn_value *value, int64_t lowest, int64_t highest) {
    int64_t number = 0;
    if (kn_doc_to_int64(value, &number) && number >= lowest && number <= highest) return number;
    kn_doc_expected(it->reader, it->key,
                    kn_load_text(it->reader->load, "a whole number from %lld to %lld", (long long)lowest,
                                 (long long)highest),
                    value);
    return 0;
}

// From 2^63 on, its digits are in quotes.
static uint64_t read_unsigned(const field_reader *it, const kn_value *value) {
    const char *digit = kn_text_of(value);
    uint64_t number = 0;
    for (; digit && *digit >= '0' && *digit <= '9' && number <= (UINT64_MAX - (uint64_t)(*digit - '0')) / 10;
         digit++)
        number = number * 10 + (uint64_t)(*digit - '0');
    return digit && !*digit && digit != value->text ? number : (uint64_t)read_whole(it, value, 0, INT64_MAX);
}

void kn_doc_unsigned(kn_reader *reader, const kn_value *object, const char *key, uint64_t *number) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value) *number = read_unsigned(&(field_reader){ reader, key, false }, value);
}

static kn_asset read_asset(const field_reader *it, const kn_value *value) {
    kn_asset_kind kind = kn_marked_asset_kind(value);
    if (kind) return kn_doc_asset(it->reader, value, value->items[0].key, kind);
    kn_doc_expected(it->reader, it->key, "an asset, such as {\"image\": \"hero\"}", value);
    return kn_asset_null;
}

static void read_element(const field_reader *it, kn_field_type type, const kn_value *value,
                         unsigned char *out) {
    kn_element element = { 0 };
    if (value->kind == KN_VALUE_NULL) return;
    switch (type) {
    case KN_FIELD_BOOL:
        if (value->kind != KN_VALUE_FLAG) kn_doc_expected(it->reader, it->key, "true or false", value);
        element.flag = kn_is_flag(value, true);
        break;
    case KN_FIELD_INT32: element.int32 = (int32_t)read_whole(it, value, INT32_MIN, INT32_MAX); break;
    case KN_FIELD_UINT32: element.uint32 = (uint32_t)read_whole(it, value, 0, UINT32_MAX); break;
    case KN_FIELD_INT64: element.int64 = read_whole(it, value, INT64_MIN, INT64_MAX); break;
    case KN_FIELD_UINT64: element.uint64 = read_unsigned(it, value); break;
    case KN_FIELD_DOUBLE: element.real = read_real(it, value, false); break;
    case KN_FIELD_COLOR: element.color = kn_doc_color_in(it->reader, it->key, value); break;
    case KN_FIELD_ASSET: element.asset = read_asset(it, value); break;
    case KN_FIELD_ENTITY:
        element.entity =
            kn_doc_entity_in(it->reader, it->key, kn_marks(value, "entity") ? value->items : value);
        break;
    case KN_FIELD_TWEEN:
        element.uint64 = kn_doc_tween_in(it->reader, kn_marks(value, "tween") ? value->items : value).bits;
        break;
    case KN_FIELD_TEXT: element.byte = (uint8_t)read_whole(it, value, 0, UINT8_MAX); break;
    default: read_floats(it, value, kn_element_size(type) / sizeof(float), (unsigned char *)element.floats);
    }
    memcpy(out, &element, kn_element_size(type));
}

static void read_field(const field_reader *it, const kn_field *field, const kn_value *value,
                       unsigned char *out) {
    bool is_text = field->type == KN_FIELD_TEXT;
    if (!field->length) {
        read_element(it, field->type, value, out);
    } else if (is_text && kn_text_of(value) && strlen(value->text) < field->length) {
        memcpy(out, value->text, strlen(value->text) + 1);
    } else if (value->kind == KN_VALUE_LIST && value->count <= field->length) {
        for (size_t i = 0; i < value->count; i++)
            read_element(it, field->type, &value->items[i], out + i * kn_element_size(field->type));
    } else {
        const char *wanted =
            kn_load_text(it->reader->load, is_text ? "text of fewer than %lu bytes" : "a list of up to %lu",
                         (unsigned long)field->length);
        kn_doc_expected(it->reader, it->key, wanted, value);
    }
}

static void warn_of_unknown_keys(kn_reader *reader, const kn_value *object, kn_field_list list) {
    const char **names = kn_load_allocate(reader->load, (size_t)list.count + 2, sizeof *names);
    if (!names) return;
    names[0] = ""; // For a mark, which has none.
    for (int32_t i = 0; i < list.count; i++)
        names[i] = list.fields[i].name;
    kn_doc_warn_of_unknown_keys(reader, object, names);
}

void kn_doc_read_fields(kn_reader *reader, const kn_value *object, kn_field_list list, void *item) {
    size_t known = 0;
    for (const kn_field *field = list.fields; field && field < list.fields + list.count; field++) {
        const kn_value *value = kn_doc_get(reader, object, field->name);
        if (!value) continue;
        known++;
        read_field(&(field_reader){ reader, field->name, list.allows_infinity }, field, value,
                   (unsigned char *)item + field->offset);
    }
    if (known < kn_member_count(object)) warn_of_unknown_keys(reader, object, list);
}
