// Reading a file's fields with bounds checks: whatever lies out of range is zero, or empty.
#ifndef KN_MEDIA_SPAN_H
#define KN_MEDIA_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct kn_span {
    const unsigned char *bytes;
    size_t size;
} kn_span;

static inline bool kn_span_holds(kn_span span, size_t at, size_t size) {
    return at <= span.size && size <= span.size - at;
}

static inline kn_span kn_span_part(kn_span span, size_t at, size_t size) {
    return size && kn_span_holds(span, at, size) ? (kn_span){ span.bytes + at, size } : (kn_span){ 0 };
}

static inline kn_span kn_span_from(kn_span span, size_t at) {
    return kn_span_part(span, at, span.size - at);
}

static inline bool kn_has_text(kn_span span, size_t at, const char *text) {
    size_t length = strlen(text);
    return span.size && kn_span_holds(span, at, length) && memcmp(span.bytes + at, text, length) == 0;
}

static inline uint32_t kn_big_endian(kn_span span, size_t at, size_t width) {
    if (!span.bytes || !kn_span_holds(span, at, width)) return 0;
    uint32_t value = 0;
    for (size_t i = 0; i < width; i++)
        value = value << 8 | span.bytes[at + i];
    return value;
}

static inline uint32_t kn_little_endian(kn_span span, size_t at, size_t width) {
    if (!span.bytes || !kn_span_holds(span, at, width)) return 0;
    uint32_t value = 0;
    while (width--)
        value = value << 8 | span.bytes[at + width];
    return value;
}

// Big-endian, as in fonts, PNG and JPEG. The unsigned ones are mostly offsets and counts, hence size_t.

static inline size_t kn_u8(kn_span span, size_t at) {
    return kn_big_endian(span, at, 1);
}

static inline size_t kn_u16(kn_span span, size_t at) {
    return kn_big_endian(span, at, 2);
}

static inline size_t kn_u32(kn_span span, size_t at) {
    return kn_big_endian(span, at, 4);
}

static inline int kn_s16(kn_span span, size_t at) {
    return (int16_t)kn_u16(span, at);
}

/// Of `count` sorted records, the index of the first whose key, of `width` bytes, is at least `key`.
static inline size_t kn_lower_bound(kn_span keys, size_t count, size_t stride, size_t width, size_t key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (kn_big_endian(keys, middle * stride, width) < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

#endif
