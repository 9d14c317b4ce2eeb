// Suggesting the word that a mistyped one was meant to be.
#ifndef KN_VALUE_SUGGEST_H
#define KN_VALUE_SUGGEST_H

#include "value/value.h"

// In these, `known` ends with a null.

const char *kn_nearest_word(const char *word, const char *const *known);

/// Warns of each key of `object` that is not among `known`.
void kn_warn_of_unknown_keys(kn_load *load, const kn_value *object, const char *const *known);

/// `known` ends with a null.
bool kn_is_among(const char *word, const char *const *known);

#endif
