// Whole files, and messages about them.
#ifndef KN_FILE_FILE_H
#define KN_FILE_FILE_H

#include "base/compiler.h"

#include <kaname/scene.h>

/// Bytes from malloc, which the owner frees.
typedef struct kn_buffer {
    char *bytes;
    size_t size;
} kn_buffer;

/// An error in a file. The cause does not include the file's name.
typedef struct kn_error {
    kn_status status;
    char cause[160];
} kn_error;

static const kn_error kn_no_error = { KN_OK, "" };
static const kn_error kn_out_of_memory = { KN_ERROR_MEMORY, "out of memory" };
static const kn_error kn_too_large = { KN_ERROR_LIMIT, "the file is over the limit of 256 MiB" };

_Static_assert(KN_MAX_FILE_BYTES == 256 << 20, "the message gives the limit");

KN_LOADER_API KN_PRINTF(2) kn_error kn_make_error(kn_status status, const char *format, ...);

/// Reports an error to the world's error hook, as "path: cause". Returns its status.
KN_LOADER_API kn_status kn_report_file_error(kn_world *world, const char *path, kn_error error);

/// Escapes control characters, and puts a backslash before each of `marks`. Text too long for `size` is
/// truncated at a character boundary.
KN_LOADER_API void kn_copy_escaped(char *out, size_t size, const char *text, const char *marks);

/// A long path is truncated at its start, so that a message has room for the cause.
typedef struct kn_short_path {
    char text[404];
} kn_short_path;

KN_LOADER_API kn_short_path kn_shorten_path(const char *path);

/// Reads a whole file. `file` starts zeroed, and the caller frees it even after an error.
KN_LOADER_API kn_error kn_read_file(const char *path, kn_buffer *file);

/// Judges a file by its first bytes: at least 4 KiB, unless it is shorter.
typedef bool kn_head_test(const unsigned char *bytes, size_t size);

/// kn_read_file, but of a file that fails the test it reads only the beginning. A null test passes all.
kn_error kn_read_file_if(const char *path, kn_head_test *test, kn_buffer *file);

/// The first byte past any byte-order mark, spaces, and the zero halves of UTF-16; 0 after eight zeros, which
/// no text has, and -1 at the end.
KN_LOADER_API int kn_first_character(const unsigned char *bytes, size_t size);

/// Copies UTF-8 or UTF-16, with or without a byte-order mark, as UTF-8 without one.
KN_LOADER_API kn_error kn_decode_text(const unsigned char *bytes, size_t size, kn_buffer *text);

/// Replaces a file atomically: a failure leaves it as it was. A device or a pipe is just written to.
KN_LOADER_API kn_error kn_write_file(const char *path, const void *bytes, size_t size);

#endif
