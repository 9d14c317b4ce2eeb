#include "document/read/reader.h"

#include "math/trig.h"
#include "value/format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const kn_value *kn_doc_get(const kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *value = kn_doc_is_ok(reader) ? kn_member(object, key) : NULL;
    return kn_is(value, KN_VALUE_NULL) ? NULL : value;
}

void kn_doc_expected(kn_reader *reader, const char *key, const char *wanted, const kn_value *value) {
    char found[sizeof(kn_quoted) + 16] = "an object";
    if (kn_is(value, KN_VALUE_LIST)) {
        snprintf(found, sizeof found, "a list of %zu", kn_length_of(value));
    } else if (kn_is(value, KN_VALUE_TEXT)) {
        snprintf(found, sizeof found, "the text %s", kn_quote(kn_text_of(value)).text);
    } else if (kn_is_number(value)) {
        snprintf(found, sizeof found, "%s", kn_format_number(value).text);
    } else if (kn_is(value, KN_VALUE_FLAG)) {
        snprintf(found, sizeof found, "%s", value->whole ? "true" : "false");
    } else if (!kn_is(value, KN_VALUE_OBJECT)) {
        snprintf(found, sizeof found, "%s", !value || value->kind == KN_VALUE_NULL ? "null" : "packed data");
    }
    kn_doc_fail(reader, KN_ERROR_FORMAT, "\"%s\" must be %s, not %s", key, wanted, found);
}

static bool read_number(kn_reader *reader, const char *key, const char *wanted, const kn_value *value,
                        float *number) {
    if (!kn_is_number(value)) {
        kn_doc_expected(reader, key, wanted, value);
    } else if (!isfinite(kn_to_float(kn_number_of(value)))) {
        kn_doc_expected(reader, key, "small enough for a float, which ends at 3.4e38", value);
    } else {
        *number = kn_to_float(kn_number_of(value));
    }
    return kn_doc_is_ok(reader);
}

bool kn_doc_number(kn_reader *reader, const kn_value *object, const char *key, float *number) {
    const kn_value *value = kn_doc_get(reader, object, key);
    return value && read_number(reader, key, "a number", value, number);
}

size_t kn_doc_numbers(kn_reader *reader, const kn_value *object, const char *key, size_t least, size_t most,
                      float *numbers) {
    const kn_value *list = kn_doc_get(reader, object, key);
    return list ? kn_doc_numbers_in(reader, key, list, least, most, numbers) : 0;
}

static size_t check_length(kn_reader *reader, const char *key, const kn_value *list, size_t least,
                           size_t most) {
    size_t count = kn_length_of(list);
    if (list && (count < least || count > most)) {
        char wanted[64];
        snprintf(wanted, sizeof wanted,
                 least == most ? "a list of %zu numbers" : "a list of %zu or %zu numbers", least, most);
        kn_doc_expected(reader, key, wanted, list);
        return 0;
    }
    return count;
}

size_t kn_doc_numbers_in(kn_reader *reader, const char *key, const kn_value *list, size_t least, size_t most,
                         float *numbers) {
    size_t count = check_length(reader, key, list, least, most);
    for (size_t i = 0; i < count; i++) {
        if (!read_number(reader, key, "made of numbers", kn_item_of(list, i), &numbers[i])) return 0;
    }
    return count;
}

unsigned kn_doc_axes(kn_reader *reader, const kn_value *object, const char *key, float *numbers) {
    const kn_value *list = kn_doc_get(reader, object, key);
    unsigned axes = 0;
    for (size_t axis = 0, count = check_length(reader, key, list, 2, 3); axis < count; axis++) {
        const kn_value *value = kn_item_of(list, axis);
        if (value->kind != KN_VALUE_NULL &&
            read_number(reader, key, "made of numbers", value, &numbers[axis]))
            axes |= 1U << axis;
    }
    return axes;
}

bool kn_doc_double(kn_reader *reader, const kn_value *object, const char *key, double *number) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (!value) return false;
    if (!kn_is_number(value) || !isfinite(kn_number_of(value)))
        kn_doc_expected(reader, key, "a number", value);
    if (kn_doc_is_ok(reader)) *number = kn_number_of(value);
    return kn_doc_is_ok(reader);
}

// Through a double, since not every float of radians has a float of degrees.
bool kn_doc_degrees(kn_reader *reader, const kn_value *object, const char *key, size_t count,
                    float *radians) {
    const kn_value *given = kn_doc_get(reader, object, key);
    if (count > 1) check_length(reader, key, given, count, count);
    for (size_t i = 0; given && i < count && kn_doc_is_ok(reader); i++) {
        kn_value angle = count > 1 ? *kn_item_of(given, i) : *given;
        if (kn_is_number(&angle) && isfinite(kn_to_float(kn_number_of(&angle) * (KN_PI_PRECISE / 180))))
            angle =
                (kn_value){ .kind = KN_VALUE_DOUBLE, .real = kn_number_of(&angle) * (KN_PI_PRECISE / 180) };
        read_number(reader, key, count > 1 ? "made of numbers" : "a number", &angle, &radians[i]);
    }
    return given && kn_doc_is_ok(reader);
}

// Some writers give 7 as 7.0. From `limit` on, such a number may have been rounded on its way here.
static bool to_whole(const kn_value *value, double limit, int64_t *number) {
    double real = kn_number_of(value);
    bool is_whole = kn_is(value, KN_VALUE_WHOLE);
    if (!is_whole && !(kn_is_number(value) && real == floor(real) && fabs(real) < limit)) return false;
    *number = is_whole ? value->whole : (int64_t)real;
    return true;
}

bool kn_doc_to_int64(const kn_value *value, int64_t *number) {
    return to_whole(value, 0x1p53, number);
}

bool kn_doc_to_uint32(const kn_value *value, uint32_t *number) {
    int64_t whole = -1;
    if (!to_whole(value, 0x1p24, &whole) || whole < 0 || whole > UINT32_MAX) return false;
    *number = (uint32_t)whole;
    return true;
}

const kn_value *kn_doc_object(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value && !kn_is(value, KN_VALUE_OBJECT)) kn_doc_expected(reader, key, "an object, such as {}", value);
    return kn_is(value, KN_VALUE_OBJECT) ? value : NULL;
}

const kn_value *kn_doc_list(kn_reader *reader, const kn_value *object, const char *key, const char *wanted) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value && !kn_is(value, KN_VALUE_LIST)) kn_doc_expected(reader, key, wanted, value);
    return kn_is(value, KN_VALUE_LIST) ? value : NULL;
}

bool kn_doc_flag(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value && !kn_is(value, KN_VALUE_FLAG)) kn_doc_expected(reader, key, "true or false", value);
    return kn_is_flag(value, true);
}

const char *kn_doc_text(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value && !kn_is(value, KN_VALUE_TEXT)) kn_doc_expected(reader, key, "text in quotes", value);
    return kn_text_of(value);
}

bool kn_doc_positive(kn_reader *reader, const kn_value *object, const char *key, float *number) {
    if (!kn_doc_number(reader, object, key, number)) return false;
    if (!(*number > 0)) kn_doc_expected(reader, key, "above 0", kn_member(object, key));
    return kn_doc_is_ok(reader);
}

bool kn_doc_fraction(kn_reader *reader, const kn_value *object, const char *key, float *number) {
    if (!kn_doc_number(reader, object, key, number)) return false;
    if (*number < 0 || *number > 1) kn_doc_expected(reader, key, "from 0 to 1", kn_member(object, key));
    return kn_doc_is_ok(reader);
}

void kn_doc_pair(kn_reader *reader, const kn_value *object, const char *key, float *pair) {
    float v[3];
    if (kn_doc_numbers(reader, object, key, 2, 3, v)) memcpy(pair, v, 2 * sizeof *pair);
}

bool kn_doc_factors(kn_reader *reader, const kn_value *object, const char *key, float *factors) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (kn_is(value, KN_VALUE_LIST)) return kn_doc_numbers_in(reader, key, value, 2, 3, factors) > 0;
    if (!value || !read_number(reader, key, "a number, or a list of 2 or 3", value, factors)) return false;
    factors[1] = factors[2] = factors[0];
    return true;
}

static bool to_int32(const kn_value *value, int32_t lowest, int32_t *number) {
    double given = kn_number_of(value);
    if (!kn_is_number(value) || given != floor(given) || given < lowest || given > INT32_MAX) return false;
    *number = (int32_t)given;
    return true;
}

bool kn_doc_whole(kn_reader *reader, const kn_value *object, const char *key, int32_t lowest,
                  int32_t *number) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (!value || to_int32(value, lowest, number)) return value != NULL;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from %ld to %ld", (long)lowest, (long)INT32_MAX);
    kn_doc_expected(reader, key, wanted, value);
    return false;
}

bool kn_doc_pixel_size(kn_reader *reader, const kn_value *object, const char *key, int32_t *size) {
    float unused[2];
    if (!kn_doc_numbers(reader, object, key, 2, 2, unused)) return false;
    for (size_t axis = 0; axis < 2; axis++) {
        const kn_value *value = kn_item_of(kn_member(object, key), axis);
        if (!to_int32(value, 0, &size[axis])) kn_doc_expected(reader, key, "in whole pixels", value);
    }
    return kn_doc_is_ok(reader);
}

int kn_doc_choice(kn_reader *reader, const kn_value *object, const char *key, const char *const *choices) {
    const char *given = kn_doc_text(reader, object, key);
    if (!given) return 0;
    char wanted[160] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], given) == 0) return i;
        if (i && strcmp(choices[i], choices[i - 1]) == 0) continue;
        const char *separator = choices[i + 1] ? ", " : " or ";
        size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, "%s%s", i ? separator : "", choices[i]);
    }
    if (strlen(wanted) == sizeof wanted - 1)
        snprintf(wanted, sizeof wanted, "a known word, such as \"%s\"", kn_nearest_word(given, choices));
    kn_doc_expected(reader, key, wanted, kn_member(object, key));
    return 0;
}

void kn_doc_refuse_both(kn_reader *reader, const kn_value *object, const char *key, const char *rival) {
    if (kn_doc_get(reader, object, key) && kn_doc_get(reader, object, rival))
        kn_doc_fail(reader, KN_ERROR_FORMAT, "\"%s\" and \"%s\" set the same thing; keep one", key, rival);
}
