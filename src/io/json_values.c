#include "io/json_reader.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

json_t *kn_json_get(const kn_json_reader *reader, const json_t *object, const char *key) {
    json_t *value = reader->status == KN_OK ? json_object_get(object, key) : NULL;
    return json_is_null(value) ? NULL : value;
}

void kn_json_expected(kn_json_reader *reader, const char *key, const char *wanted, const json_t *value) {
    char found[sizeof(kn_quoted) + 16] = "an object";
    if (json_is_array(value)) {
        snprintf(found, sizeof found, "a list of %zu", json_array_size(value));
    } else if (json_is_string(value)) {
        snprintf(found, sizeof found, "the text %s", kn_quote(json_string_value(value)).text);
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

bool kn_json_positive(kn_json_reader *reader, const json_t *object, const char *key, float *number) {
    if (!kn_json_number(reader, object, key, number)) return false;
    if (!(*number > 0)) kn_json_expected(reader, key, "above 0", json_object_get(object, key));
    return reader->status == KN_OK;
}

bool kn_json_fraction(kn_json_reader *reader, const json_t *object, const char *key, float *number) {
    if (!kn_json_number(reader, object, key, number)) return false;
    if (*number < 0 || *number > 1)
        kn_json_expected(reader, key, "from 0 to 1", json_object_get(object, key));
    return reader->status == KN_OK;
}

void kn_json_pair(kn_json_reader *reader, const json_t *object, const char *key, float *pair) {
    float v[3];
    if (kn_json_numbers(reader, object, key, 2, 3, v)) memcpy(pair, v, 2 * sizeof *pair);
}

bool kn_json_factors(kn_json_reader *reader, const json_t *object, const char *key, float *factors) {
    const json_t *value = kn_json_get(reader, object, key);
    if (json_is_array(value)) return kn_json_numbers_in(reader, key, value, 2, 3, factors) > 0;
    if (!value || !read_number(reader, key, "a number, or a list of 2 or 3", value, factors)) return false;
    factors[1] = factors[2] = factors[0];
    return true;
}

static bool to_int32(const json_t *value, int32_t lowest, int32_t *number) {
    double given = json_number_value(value);
    if (!json_is_number(value) || given != floor(given) || given < lowest || given > INT32_MAX) return false;
    *number = (int32_t)given;
    return true;
}

bool kn_json_whole(kn_json_reader *reader, const json_t *object, const char *key, int32_t lowest,
                   int32_t *number) {
    const json_t *value = kn_json_get(reader, object, key);
    if (!value || to_int32(value, lowest, number)) return value != NULL;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from %ld to %ld", (long)lowest, (long)INT32_MAX);
    kn_json_expected(reader, key, wanted, value);
    return false;
}

bool kn_json_pixel_size(kn_json_reader *reader, const json_t *object, const char *key, int32_t *size) {
    float unused[2];
    if (!kn_json_numbers(reader, object, key, 2, 2, unused)) return false;
    for (size_t axis = 0; axis < 2; axis++) {
        const json_t *value = json_array_get(json_object_get(object, key), axis);
        if (!to_int32(value, 0, &size[axis])) kn_json_expected(reader, key, "in whole pixels", value);
    }
    return reader->status == KN_OK;
}

int kn_json_choice(kn_json_reader *reader, const json_t *object, const char *key,
                   const char *const *choices) {
    const char *given = kn_json_text(reader, object, key);
    if (!given) return 0;
    char wanted[160] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], given) == 0) return i;
        const char *separator = choices[i + 1] ? ", " : " or ";
        size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, "%s%s", i ? separator : "", choices[i]);
    }
    kn_json_expected(reader, key, wanted, json_object_get(object, key));
    return 0;
}

void kn_json_refuse_both(kn_json_reader *reader, const json_t *object, const char *key, const char *rival) {
    if (kn_json_get(reader, object, key) && kn_json_get(reader, object, rival))
        kn_json_fail(reader, KN_ERROR_FORMAT, "\"%s\" and \"%s\" set the same thing; keep one", key, rival);
}

// An ancestor comes first, so that each of several bosses of one name owns its own parts.
kn_entity kn_json_named_entity(kn_json_reader *reader, const json_t *object, const char *key) {
    const char *name = kn_json_text(reader, object, key);
    if (!name) return kn_entity_null;
    for (size_t index = reader->entities[reader->current].parent; index;
         index = reader->entities[index].parent) {
        const char *ancestor = json_string_value(json_object_get(reader->entities[index].object, "name"));
        if (ancestor && strcmp(ancestor, name) == 0) return reader->entities[index].made;
    }
    const json_t *index = json_object_get(reader->by_name, name);
    if (json_is_integer(index)) return reader->entities[json_integer_value(index)].made;
    kn_json_fail(reader, KN_ERROR_FORMAT, "the \"%s\" %s is the name of %s in the file", key,
                 kn_quote(name).text, index ? "several entities" : "no entity");
    return kn_entity_null;
}
