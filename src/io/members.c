// The members of JSON objects in other programs' files.
#include "io/import.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

void kn_json_expected(kn_load *load, const char *key, const char *wanted, const json_t *value) {
    char found[sizeof(kn_quoted) + 16] = "an object";
    if (json_is_array(value)) {
        snprintf(found, sizeof found, "a list of %zu", json_array_size(value));
    } else if (json_is_string(value)) {
        snprintf(found, sizeof found, "the text %s", kn_quote(json_string_value(value)).text);
    } else if (!json_is_object(value)) {
        size_t length = json_dumpb(value, found, sizeof found - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        found[length < sizeof found ? length : 0] = 0;
    }
    kn_load_fail(load, KN_ERROR_FORMAT, "\"%s\" must be %s, not %s", key, wanted, found);
}

bool kn_has_key(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

static json_t *member(const kn_load *load, const json_t *object, const char *key) {
    return kn_load_is_ok(load) && kn_has_key(object, key) ? json_object_get(object, key) : NULL;
}

// Null unless it is there and `is_right`.
static json_t *checked(kn_load *load, const char *key, const char *wanted, json_t *value, bool is_right) {
    if (value && !is_right) kn_json_expected(load, key, wanted, value);
    return is_right ? value : NULL;
}

static bool is_float(const json_t *value) {
    return json_is_number(value) && fabs(json_number_value(value)) <= FLT_MAX;
}

double kn_get_number(kn_load *load, const json_t *object, const char *key, double fallback) {
    json_t *value = member(load, object, key);
    return checked(load, key, "a number", value, json_is_number(value)) ? json_number_value(value) : fallback;
}

float kn_json_as_float(kn_load *load, const char *key, const json_t *value) {
    if (is_float(value)) return (float)json_number_value(value);
    kn_json_expected(load, key, "a number that a float holds", value);
    return 0;
}

float kn_json_get_float(kn_load *load, const json_t *object, const char *key, float fallback) {
    json_t *value = member(load, object, key);
    float number = value ? kn_json_as_float(load, key, value) : fallback;
    return kn_load_is_ok(load) ? number : fallback;
}

int64_t kn_as_whole(kn_load *load, const char *key, const json_t *value, int64_t lowest, int64_t highest) {
    double real = json_real_value(value); // Some writers give 7 as 7.0.
    bool is_whole =
        json_is_integer(value) || (json_is_real(value) && real == floor(real) && fabs(real) < 0x1p53);
    int64_t whole = json_is_real(value) && is_whole ? (int64_t)real : json_integer_value(value);
    if (is_whole && whole >= lowest && whole <= highest) return whole;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)lowest,
             (long long)highest);
    kn_json_expected(load, key, wanted, value);
    return lowest;
}

int64_t kn_get_whole(kn_load *load, const json_t *object, const char *key, int64_t lowest, int64_t highest,
                     int64_t fallback) {
    json_t *value = member(load, object, key);
    int64_t whole = value ? kn_as_whole(load, key, value, lowest, highest) : fallback;
    return kn_load_is_ok(load) ? whole : fallback;
}

bool kn_get_flag(kn_load *load, const json_t *object, const char *key, bool fallback) {
    json_t *value = member(load, object, key);
    return checked(load, key, "true or false", value, json_is_boolean(value)) ? json_is_true(value)
                                                                              : fallback;
}

const char *kn_json_as_text(kn_load *load, const char *key, const json_t *value) {
    if (json_is_string(value)) return json_string_value(value);
    kn_json_expected(load, key, "text in quotes", value);
    return "";
}

const char *kn_json_get_text(kn_load *load, const json_t *object, const char *key, const char *fallback) {
    json_t *value = member(load, object, key);
    const char *text = value ? kn_json_as_text(load, key, value) : fallback;
    return kn_load_is_ok(load) ? text : fallback;
}

json_t *kn_json_get_list(kn_load *load, const json_t *object, const char *key) {
    json_t *value = member(load, object, key);
    return checked(load, key, "a list", value, json_is_array(value));
}

json_t *kn_json_get_object(kn_load *load, const json_t *object, const char *key) {
    json_t *value = member(load, object, key);
    return checked(load, key, "an object", value, json_is_object(value));
}

bool kn_json_get_floats(kn_load *load, const json_t *object, const char *key, size_t count, float *numbers) {
    json_t *list = member(load, object, key);
    bool is_right = json_array_size(list) == count;
    for (size_t i = 0; is_right && i < count; i++)
        is_right = is_float(json_array_get(list, i));
    if (list && !is_right)
        kn_json_expected(load, key, kn_load_text(load, "a list of %zu numbers", count), list);
    for (size_t i = 0; is_right && i < count; i++)
        numbers[i] = (float)json_number_value(json_array_get(list, i));
    return is_right;
}

bool kn_json_require_key(kn_load *load, const json_t *object, const char *key) {
    if (!member(load, object, key)) kn_load_fail(load, KN_ERROR_FORMAT, "\"%s\" is missing", key);
    return kn_load_is_ok(load);
}
