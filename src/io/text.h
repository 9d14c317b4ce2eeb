// Getting at the text of a file, however it was saved.
#ifndef KN_IO_TEXT_H
#define KN_IO_TEXT_H

#include <kaname/io.h>

/// From malloc; the owner frees `bytes`.
typedef struct kn_text {
    char *bytes;
    size_t size;
} kn_text;

/// Why a file was refused, without its name.
typedef struct kn_refusal {
    kn_status status;
    const char *cause;
} kn_refusal;

kn_refusal kn_read_file(const char *path, kn_text *text);

/// Copies UTF-8 or UTF-16, with or without a byte-order mark, as UTF-8 without one.
kn_refusal kn_decode_text(const unsigned char *bytes, size_t size, kn_text *text);

/// Overwrites the comments and trailing commas of JSON with spaces, so lines and columns stay as they were.
void kn_blank_json_extras(kn_text text);

#endif
