// Whole files, and messages about them.
#ifndef KN_FILE_FILE_H
#define KN_FILE_FILE_H

#include "base/compiler.h"

#include <kaname/scene.h>

/// From malloc; the owner frees `bytes`.
typedef struct kn_buffer {
    char *bytes;
    size_t size;
} kn_buffer;

/// Why a file was refused, without its name.
typedef struct kn_error {
    kn_status status;
    char cause[160];
} kn_error;

static const kn_error kn_no_error = { KN_OK, "" };
static const kn_error kn_out_of_memory = { KN_ERROR_MEMORY, "out of memory" };
static const kn_error kn_too_large = { KN_ERROR_LIMIT, "the file is over the limit of 256 MiB" };

_Static_assert(KN_MAX_FILE_BYTES == 256 << 20, "the message gives the limit");

KN_LOADER_API KN_PRINTF(2) kn_error kn_make_error(kn_status status, const char *format, ...);

/// Tells the world's error hook of a refusal, as "path: cause". Returns its status.
KN_LOADER_API kn_status kn_report_file_error(kn_world *world, const char *path, kn_error error);

/// Escapes control characters, and puts a backslash before each of `marks`. Text too long for `size` is cut
/// between characters.
KN_LOADER_API void kn_copy_escaped(char *out, size_t size, const char *text, const char *marks);

/// A long path loses its beginning, so that a message has room for the cause.
typedef struct kn_short_path {
    char text[404];
} kn_short_path;

KN_LOADER_API kn_short_path kn_shorten_path(const char *path);

/// `file` starts zeroed, and is to be freed even after a refusal.
KN_LOADER_API kn_error kn_read_file(const char *path, kn_buffer *file);

/// Copies UTF-8 or UTF-16, with or without a byte-order mark, as UTF-8 without one.
KN_LOADER_API kn_error kn_decode_text(const unsigned char *bytes, size_t size, kn_buffer *text);

/// Replaces a file whole, or leaves it as it was. A device or a pipe is just written to.
KN_LOADER_API kn_error kn_write_file(const char *path, const void *bytes, size_t size);

#endif
