// The checked getters that every reader uses, for scenes and for other programs' files.
//
// A value of the wrong type or range fails the load, with a message that names its key. The first failure
// sticks and later calls give their fallback, so a reader need not check each one.
#ifndef KN_VALUE_GET_H
#define KN_VALUE_GET_H

#include "value/value.h"

#include <kaname/image.h>
#include <kaname/maths.h>

/// Fails the load, saying that `key` must be `wanted`, and what it is instead.
KN_LOADER_API void kn_expected(kn_load *load, const char *key, const char *wanted, const kn_value *value);

/// The key of a list's item in messages, such as "points[2]".
typedef struct kn_item_key {
    char text[64];
} kn_item_key;

kn_item_key kn_key_of_item(const char *key, size_t index);

// Converting a value that is at hand, which messages call `key`. A failure gives zero, `min` or "".

double kn_as_double(kn_load *load, const char *key, const kn_value *value);
KN_LOADER_API float kn_as_float(kn_load *load, const char *key, const kn_value *value);
KN_LOADER_API int64_t kn_as_int(kn_load *load, const char *key, const kn_value *value, int64_t min,
                                int64_t max);
bool kn_as_bool(kn_load *load, const char *key, const kn_value *value);
KN_LOADER_API const char *kn_as_text(kn_load *load, const char *key, const kn_value *value);
kn_color kn_as_color(kn_load *load, const char *key, const kn_value *value);

/// A number of degrees, as radians.
float kn_as_radians(kn_load *load, const char *key, const kn_value *value);

/// From 2^63 on, the digits are in quotes.
uint64_t kn_as_uint64(kn_load *load, const char *key, const kn_value *value);

/// The index of the text among `choices`, which end with a null.
int kn_as_choice(kn_load *load, const char *key, const kn_value *value, const char *const *choices);

/// The length of a list of `least` to `most` numbers, which it does not look at.
size_t kn_as_length(kn_load *load, const char *key, const kn_value *list, size_t least, size_t most);

/// Fills `numbers` from a list of `least` to `most`, and returns how many there were.
size_t kn_as_floats(kn_load *load, const char *key, const kn_value *list, size_t least, size_t most,
                    float *numbers);

/// False, with no message, unless the value is exactly a whole number.
bool kn_to_int(const kn_value *value, int64_t *number);

// Members of an object, which may be null. A member that is absent or null gives the fallback.

/// Null if the member is absent or null, or if the load has failed.
KN_LOADER_API const kn_value *kn_get(const kn_load *load, const kn_value *object, const char *key);

KN_LOADER_API double kn_get_double(kn_load *load, const kn_value *object, const char *key, double fallback);
KN_LOADER_API float kn_get_float(kn_load *load, const kn_value *object, const char *key, float fallback);
KN_LOADER_API int64_t kn_get_int(kn_load *load, const kn_value *object, const char *key, int64_t min,
                                 int64_t max, int64_t fallback);
KN_LOADER_API bool kn_get_bool(kn_load *load, const kn_value *object, const char *key, bool fallback);
KN_LOADER_API const char *kn_get_text(kn_load *load, const kn_value *object, const char *key,
                                      const char *fallback);

/// A float above 0.
float kn_get_positive(kn_load *load, const kn_value *object, const char *key, float fallback);

/// The first of `choices` is the fallback.
KN_LOADER_API int kn_get_choice(kn_load *load, const kn_value *object, const char *key,
                                const char *const *choices);

/// kn_get_choice for a format that may gain values: an unknown word is called unsupported, not wrong. Empty
/// text counts as absent.
KN_LOADER_API int kn_get_feature(kn_load *load, const kn_value *object, const char *key,
                                 const char *const *supported);

/// A vector whose two numbers are the members `x` and `y`.
KN_LOADER_API kn_vec2 kn_get_pair(kn_load *load, const kn_value *object, const char *x, const char *y,
                                  float fallback);

/// kn_as_floats of a member. If that is absent it returns 0, and leaves `numbers` alone.
KN_LOADER_API size_t kn_get_floats(kn_load *load, const kn_value *object, const char *key, size_t least,
                                   size_t most, float *numbers);

/// These give null unless the member is there and of that kind.
KN_LOADER_API const kn_value *kn_get_list(kn_load *load, const kn_value *object, const char *key);
KN_LOADER_API const kn_value *kn_get_object(kn_load *load, const kn_value *object, const char *key);

/// Fails the load if the member is absent. Returns whether the load is still OK.
KN_LOADER_API bool kn_require_key(kn_load *load, const kn_value *object, const char *key);

/// Fails the load if the object has both keys, which set the same thing.
void kn_exclude_keys(kn_load *load, const kn_value *object, const char *key, const char *rival);

#endif
