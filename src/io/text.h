// JSON as people write it.
#ifndef KN_IO_TEXT_H
#define KN_IO_TEXT_H

#include "file/file.h"

/// What is known of JSON before it is parsed.
typedef struct kn_json_outline {
    bool is_empty;         ///< The text has nothing but spaces and comments.
    size_t listed_objects; ///< How many objects are items of lists, as entities are.
} kn_json_outline;

/// Turns the comments and trailing commas of JSON into spaces, and a lone CR into LF, so that the parser
/// counts lines and columns as an editor does. The text may get shorter.
kn_json_outline kn_blank_json_extras(kn_buffer *text);

/// Rewrites in place, at the same length, the valid JSON that a value cannot hold. \u0000 and an unpaired
/// surrogate become U+FFFD, an integer beyond 64 bits a real, and a real beyond a double 1e308. `overflows`
/// judges each number. The text has no comments by now.
void kn_fit_json_values(kn_buffer text, bool (*overflows)(const char *number, size_t length));

/// A copy from malloc in which the control characters within strings are escaped; null bytes if memory runs
/// out.
kn_buffer kn_escape_json_controls(kn_buffer text);

#endif
