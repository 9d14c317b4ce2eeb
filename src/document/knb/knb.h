// The binary encoding of a tree of values. docs/knb.md has the layout.
#ifndef KN_DOCUMENT_KNB_KNB_H
#define KN_DOCUMENT_KNB_KNB_H

#include "value/output.h"
#include "value/value.h"

#define KN_KNB_MAGIC "\x89KNB\r\n\x1A\n"

enum {
    KN_KNB_VERSION = 1,

    KN_KNB_MAGIC_BYTES = 8,
    KN_KNB_VERSION_AT = 8,
    KN_KNB_LENGTH_AT = 12,
    KN_KNB_CHECKSUM_AT = 16,
    KN_KNB_HEADER_BYTES = 20,

    /// A longer text is written in full each time, so that a few bytes cannot stand for many.
    KN_KNB_LONGEST_SHARED_TEXT = 255,
    KN_KNB_LONGEST_RUN = 128,
    KN_KNB_REPEATS = 0x80 ///< Marks a run of one cell.
};

typedef enum kn_knb_tag {
    KN_TAG_END = 0,
    KN_TAG_NULL = 1,
    KN_TAG_FALSE = 2,
    KN_TAG_TRUE = 3,
    KN_TAG_WHOLE = 4,
    KN_TAG_FLOAT = 5,
    KN_TAG_DOUBLE = 6,
    KN_TAG_TEXT = 7,
    KN_TAG_BYTES = 8,
    KN_TAG_LIST = 9,
    KN_TAG_OBJECT = 10,
    KN_TAG_FLOATS = 11,
    KN_TAG_INDICES = 12,
    KN_TAG_COLORS = 13
} kn_knb_tag;

/// From KN_VALUE_INT on, tags are in the order of kinds.
#define KN_TAG_OF_KIND ((int)KN_TAG_WHOLE - (int)KN_VALUE_INT)

/// Whether the bytes begin like a .knb, which may still be damaged.
bool kn_is_knb(kn_bytes bytes);

/// Decodes a whole file. The tree points into `bytes`, and is null if the load fails.
const kn_value *kn_knb_decode(kn_load *load, kn_bytes bytes);
KN_LOADER_API void kn_knb_encode(kn_output *output, const kn_value *root);

/// These decode and encode a value with no header.
const kn_value *kn_knb_decode_body(kn_load *load, kn_bytes bytes, size_t start);
void kn_knb_encode_body(kn_output *output, const kn_value *root);

static inline uint64_t kn_little_endian(const unsigned char *bytes, int count) {
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

#endif
