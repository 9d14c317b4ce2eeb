#include "value/get.h"

#include "math/trig.h"
#include "value/format.h"
#include "value/suggest.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void kn_expected(kn_load *load, const char *key, const char *wanted, const kn_value *value) {
    char found[sizeof(kn_quoted) + 16] = "an object";
    if (kn_is(value, KN_VALUE_LIST)) {
        snprintf(found, sizeof found, "a list of %zu", kn_length_of(value));
    } else if (kn_is(value, KN_VALUE_TEXT)) {
        snprintf(found, sizeof found, "the text %s", kn_quote(value->text).text);
    } else if (kn_is_number(value)) {
        snprintf(found, sizeof found, "%s", kn_format_number(value).text);
    } else if (kn_is(value, KN_VALUE_BOOL)) {
        snprintf(found, sizeof found, "%s", value->whole ? "true" : "false");
    } else if (!kn_is(value, KN_VALUE_OBJECT)) {
        snprintf(found, sizeof found, "%s", !value || value->kind == KN_VALUE_NULL ? "null" : "packed data");
    }
    kn_load_fail(load, KN_ERROR_FORMAT, "\"%s\" must be %s, not %s", key, wanted, found);
}

kn_item_key kn_key_of_item(const char *key, size_t index) {
    kn_item_key item;
    snprintf(item.text, sizeof item.text, "%.40s[%zu]", key, index);
    return item;
}

// Returns `is_right`.
static bool expect(kn_load *load, const char *key, const char *wanted, const kn_value *value, bool is_right) {
    if (!is_right) kn_expected(load, key, wanted, value);
    return is_right;
}

double kn_as_double(kn_load *load, const char *key, const kn_value *value) {
    double number = kn_number_of(value);
    return expect(load, key, "a number", value, kn_is_number(value) && isfinite(number)) ? number : 0;
}

// The product is a double, since not every float of radians has a float of degrees.
static float scaled(kn_load *load, const char *key, const char *wanted, const kn_value *value, double scale) {
    float number = kn_to_float(kn_number_of(value) * scale);
    bool is_right =
        expect(load, key, wanted, value, kn_is_number(value)) &&
        expect(load, key, "small enough for a float, which ends at 3.4e38", value, isfinite(number));
    return is_right ? number : 0;
}

float kn_as_float(kn_load *load, const char *key, const kn_value *value) {
    return scaled(load, key, "a number", value, 1);
}

float kn_as_radians(kn_load *load, const char *key, const kn_value *value) {
    return scaled(load, key, "a number", value, KN_PI_PRECISE / 180);
}

// Some writers give 7 as 7.0. From 2^53 on, such a number may have been rounded on its way here.
bool kn_to_int(const kn_value *value, int64_t *number) {
    double real = kn_number_of(value);
    bool is_whole = kn_is(value, KN_VALUE_INT);
    if (!is_whole && !(kn_is_number(value) && real == floor(real) && fabs(real) < 0x1p53)) return false;
    *number = is_whole ? value->whole : (int64_t)real;
    return true;
}

int64_t kn_as_int(kn_load *load, const char *key, const kn_value *value, int64_t min, int64_t max) {
    int64_t number = 0;
    if (kn_to_int(value, &number) && number >= min && number <= max) return number;
    char wanted[80] = "a whole number in plain digits";
    if (min != INT64_MIN || max != INT64_MAX)
        snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)min, (long long)max);
    kn_expected(load, key, wanted, value);
    return min;
}

uint64_t kn_as_uint64(kn_load *load, const char *key, const kn_value *value) {
    const char *digit = kn_text_of(value);
    uint64_t number = 0;
    for (; digit && *digit >= '0' && *digit <= '9' && number <= (UINT64_MAX - (uint64_t)(*digit - '0')) / 10;
         digit++)
        number = number * 10 + (uint64_t)(*digit - '0');
    bool is_quoted = digit && !*digit && digit != value->text;
    return is_quoted ? number : (uint64_t)kn_as_int(load, key, value, 0, INT64_MAX);
}

bool kn_as_bool(kn_load *load, const char *key, const kn_value *value) {
    return expect(load, key, "true or false", value, kn_is(value, KN_VALUE_BOOL)) && value->whole;
}

const char *kn_as_text(kn_load *load, const char *key, const kn_value *value) {
    return expect(load, key, "text in quotes", value, kn_is(value, KN_VALUE_TEXT)) ? value->text : "";
}

kn_color kn_as_color(kn_load *load, const char *key, const kn_value *value) {
    kn_color color = { 0 };
    expect(load, key, "a colour such as \"#ff8000\" or \"#ff800080\"", value,
           kn_color_parse(kn_text_of(value), &color));
    return color;
}

// -1 if the word is not among them.
static int find_choice(const char *word, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], word) == 0) return i;
    }
    return -1;
}

typedef struct choice_list {
    char text[160];
} choice_list;

// As "a, b or c"; or, if they are too many, the one that is nearest to `given`.
static choice_list list_choices(const char *given, const char *const *choices) {
    choice_list list = { "" };
    for (int i = 0; choices[i]; i++) {
        if (i && strcmp(choices[i], choices[i - 1]) == 0) continue;
        const char *separator = choices[i + 1] ? ", " : " or ";
        size_t length = strlen(list.text);
        snprintf(list.text + length, sizeof list.text - length, "%s%s", i ? separator : "", choices[i]);
    }
    if (strlen(list.text) == sizeof list.text - 1)
        snprintf(list.text, sizeof list.text, "a known word, such as \"%s\"",
                 kn_nearest_word(given, choices));
    return list;
}

int kn_as_choice(kn_load *load, const char *key, const kn_value *value, const char *const *choices) {
    const char *given = kn_as_text(load, key, value);
    int index = find_choice(given, choices);
    if (index >= 0) return index;
    kn_expected(load, key, list_choices(given, choices).text, value);
    return 0;
}

size_t kn_as_length(kn_load *load, const char *key, const kn_value *list, size_t least, size_t most) {
    size_t count = kn_length_of(list);
    if (kn_is(list, KN_VALUE_LIST) && count >= least && count <= most) return count;
    char wanted[64];
    snprintf(wanted, sizeof wanted,
             least == most       ? "a list of %zu numbers"
             : least + 1 == most ? "a list of %zu or %zu numbers"
                                 : "a list of %zu to %zu numbers",
             least, most);
    kn_expected(load, key, wanted, list);
    return 0;
}

size_t kn_as_floats(kn_load *load, const char *key, const kn_value *list, size_t least, size_t most,
                    float *numbers) {
    size_t count = kn_as_length(load, key, list, least, most);
    for (size_t i = 0; i < count; i++)
        numbers[i] = scaled(load, key, "made of numbers", &list->items[i], 1);
    return kn_load_is_ok(load) ? count : 0;
}

// Members

const kn_value *kn_get(const kn_load *load, const kn_value *object, const char *key) {
    const kn_value *value = kn_load_is_ok(load) ? kn_member(object, key) : NULL;
    return kn_is(value, KN_VALUE_NULL) ? NULL : value;
}

static const kn_value *get_number(const kn_load *load, const kn_value *object, const char *key) {
    return load->refuses_null_numbers && kn_load_is_ok(load) ? kn_member(object, key)
                                                             : kn_get(load, object, key);
}

double kn_get_double(kn_load *load, const kn_value *object, const char *key, double fallback) {
    const kn_value *value = get_number(load, object, key);
    double number = value ? kn_as_double(load, key, value) : fallback;
    return kn_load_is_ok(load) ? number : fallback;
}

float kn_get_float(kn_load *load, const kn_value *object, const char *key, float fallback) {
    const kn_value *value = get_number(load, object, key);
    float number = value ? kn_as_float(load, key, value) : fallback;
    return kn_load_is_ok(load) ? number : fallback;
}

float kn_get_positive(kn_load *load, const kn_value *object, const char *key, float fallback) {
    const kn_value *value = get_number(load, object, key);
    float number = value ? kn_as_float(load, key, value) : fallback;
    return !value || expect(load, key, "above 0", value, number > 0) ? number : fallback;
}

int64_t kn_get_int(kn_load *load, const kn_value *object, const char *key, int64_t min, int64_t max,
                   int64_t fallback) {
    const kn_value *value = get_number(load, object, key);
    int64_t number = value ? kn_as_int(load, key, value, min, max) : fallback;
    return kn_load_is_ok(load) ? number : fallback;
}

bool kn_get_bool(kn_load *load, const kn_value *object, const char *key, bool fallback) {
    const kn_value *value = kn_get(load, object, key);
    bool flag = value ? kn_as_bool(load, key, value) : fallback;
    return kn_load_is_ok(load) ? flag : fallback;
}

const char *kn_get_text(kn_load *load, const kn_value *object, const char *key, const char *fallback) {
    const kn_value *value = kn_get(load, object, key);
    const char *text = value ? kn_as_text(load, key, value) : fallback;
    return kn_load_is_ok(load) ? text : fallback;
}

int kn_get_choice(kn_load *load, const kn_value *object, const char *key, const char *const *choices) {
    const kn_value *value = kn_get(load, object, key);
    return value ? kn_as_choice(load, key, value, choices) : 0;
}

int kn_get_feature(kn_load *load, const kn_value *object, const char *key, const char *const *supported) {
    const char *given = kn_get_text(load, object, key, "");
    int index = *given ? find_choice(given, supported) : 0;
    if (index >= 0) return index;
    kn_load_fail(load, KN_ERROR_FORMAT, "the %s %s is not supported; choose %s", key, kn_quote(given).text,
                 list_choices(given, supported).text);
    return 0;
}

kn_vec2 kn_get_pair(kn_load *load, const kn_value *object, const char *x, const char *y, float fallback) {
    float first = kn_get_float(load, object, x, fallback);
    return (kn_vec2){ first, kn_get_float(load, object, y, fallback) };
}

size_t kn_get_floats(kn_load *load, const kn_value *object, const char *key, size_t least, size_t most,
                     float *numbers) {
    const kn_value *list = kn_get(load, object, key);
    return list ? kn_as_floats(load, key, list, least, most, numbers) : 0;
}

const kn_value *kn_get_list(kn_load *load, const kn_value *object, const char *key) {
    const kn_value *value = kn_get(load, object, key);
    return value && expect(load, key, "a list", value, value->kind == KN_VALUE_LIST) ? value : NULL;
}

const kn_value *kn_get_object(kn_load *load, const kn_value *object, const char *key) {
    const kn_value *value = kn_get(load, object, key);
    return value && expect(load, key, "an object, such as {}", value, value->kind == KN_VALUE_OBJECT) ? value
                                                                                                      : NULL;
}

bool kn_require_key(kn_load *load, const kn_value *object, const char *key) {
    if (!kn_get(load, object, key)) kn_load_fail(load, KN_ERROR_FORMAT, "\"%s\" is missing", key);
    return kn_load_is_ok(load);
}

void kn_exclude_keys(kn_load *load, const kn_value *object, const char *key, const char *rival) {
    if (kn_get(load, object, key) && kn_get(load, object, rival))
        kn_load_fail(load, KN_ERROR_FORMAT, "\"%s\" and \"%s\" set the same thing; keep one", key, rival);
}
