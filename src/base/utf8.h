#ifndef KN_BASE_UTF8_H
#define KN_BASE_UTF8_H

#include "base/compiler.h"

/// The length of the first character: 0 at the end of the text, and for a malformed, overlong or surrogate
/// sequence.
size_t kn_utf8_decode(const char *text, uint32_t *code_point);

/// How many bytes at the start of `text` are whole, well-formed characters.
KN_LOADER_API size_t kn_utf8_valid_length(const char *text);

/// Whether `text` is not null, not empty, and valid UTF-8.
bool kn_utf8_is_name(const char *text);

#endif
