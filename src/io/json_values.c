#include "io/json_reader.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

json_t *kn_json_get(const kn_json_reader *reader, const json_t *object, const char *key) {
    json_t *value = reader->status == KN_OK ? json_object_get(object, key) : NULL;
    return json_is_null(value) ? NULL : value;
}

void kn_json_expected(kn_json_reader *reader, const char *key, const char *wanted, const json_t *value) {
    char found[sizeof(kn_quoted) + 16] = "an object";
    if (json_is_array(value)) {
        snprintf(found, sizeof found, "a list of %zu", json_array_size(value));
    } else if (json_is_string(value)) {
        snprintf(found, sizeof found, "the text %s", kn_json_quote(json_string_value(value)).text);
    } else if (!json_is_object(value)) {
        size_t length = json_dumpb(value, found, sizeof found - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        found[length < sizeof found ? length : 0] = 0;
    }
    kn_json_fail(reader, KN_ERROR_FORMAT, "\"%s\" must be %s, not %s", key, wanted, found);
}

static bool read_number(kn_json_reader *reader, const char *key, const char *wanted, const json_t *value,
                        float *number) {
    if (!json_is_number(value)) {
        kn_json_expected(reader, key, wanted, value);
    } else if (fabs(json_number_value(value)) > FLT_MAX) {
        kn_json_expected(reader, key, "small enough for a float, which ends at 3.4e38", value);
    } else {
        *number = (float)json_number_value(value);
    }
    return reader->status == KN_OK;
}

bool kn_json_number(kn_json_reader *reader, const json_t *object, const char *key, float *number) {
    const json_t *value = kn_json_get(reader, object, key);
    return value && read_number(reader, key, "a number", value, number);
}

size_t kn_json_numbers(kn_json_reader *reader, const json_t *object, const char *key, size_t least,
                       size_t most, float *numbers) {
    const json_t *list = kn_json_get(reader, object, key);
    return list ? kn_json_numbers_in(reader, key, list, least, most, numbers) : 0;
}

size_t kn_json_numbers_in(kn_json_reader *reader, const char *key, const json_t *list, size_t least,
                          size_t most, float *numbers) {
    size_t count = json_array_size(list);
    if (count < least || count > most) {
        char wanted[64];
        snprintf(wanted, sizeof wanted,
                 least == most ? "a list of %zu numbers" : "a list of %zu or %zu numbers", least, most);
        kn_json_expected(reader, key, wanted, list);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_number(reader, key, "made of numbers", json_array_get(list, i), &numbers[i])) return 0;
    }
    return count;
}

// Some writers give 7 as 7.0. From 2^24 on, such a number may have been rounded by a float on its way here.
bool kn_json_to_uint32(const json_t *value, uint32_t *number) {
    json_int_t whole = json_is_integer(value) ? json_integer_value(value) : -1;
    double real = json_real_value(value);
    if (json_is_real(value) && real == floor(real) && fabs(real) < 0x1p24) whole = (json_int_t)real;
    if (whole < 0 || whole > UINT32_MAX) return false;
    *number = (uint32_t)whole;
    return true;
}

json_t *kn_json_object(kn_json_reader *reader, const json_t *object, const char *key) {
    json_t *value = kn_json_get(reader, object, key);
    if (value && !json_is_object(value)) kn_json_expected(reader, key, "an object, such as {}", value);
    return json_is_object(value) ? value : NULL;
}

json_t *kn_json_list(kn_json_reader *reader, const json_t *object, const char *key, const char *wanted) {
    json_t *value = kn_json_get(reader, object, key);
    if (value && !json_is_array(value)) kn_json_expected(reader, key, wanted, value);
    return json_is_array(value) ? value : NULL;
}

bool kn_json_flag(kn_json_reader *reader, const json_t *object, const char *key) {
    const json_t *value = kn_json_get(reader, object, key);
    if (value && !json_is_boolean(value)) kn_json_expected(reader, key, "true or false", value);
    return json_is_true(value);
}

const char *kn_json_text(kn_json_reader *reader, const json_t *object, const char *key) {
    const json_t *value = kn_json_get(reader, object, key);
    if (value && !json_is_string(value)) kn_json_expected(reader, key, "text in quotes", value);
    return json_string_value(value);
}
