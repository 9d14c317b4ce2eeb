#include "file/file.h"

#include <stdlib.h>
#include <string.h>

static void append_utf8(kn_buffer *text, uint32_t code) {
    static const unsigned char lead_marks[] = { 0x00, 0xC0, 0xE0, 0xF0 };
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text->bytes[text->size++] = (char)(lead_marks[trailing] | code >> 6 * trailing);
    while (trailing--)
        text->bytes[text->size++] = (char)(0x80 | (code >> 6 * trailing & 0x3F));
}

static uint32_t utf16_unit(const unsigned char *bytes, bool is_big_endian) {
    return (uint32_t)bytes[!is_big_endian] << 8 | bytes[is_big_endian];
}

static kn_error decode_utf16(const unsigned char *bytes, size_t size, bool is_big_endian, kn_buffer *text) {
    static const kn_error broken = { KN_ERROR_FORMAT,
                                     "the file begins like UTF-16 but is not; save it as UTF-8" };
    if (size % 2) return broken;
    for (size_t i = 0; i < size; i += 2) {
        uint32_t code = utf16_unit(bytes + i, is_big_endian);
        if (code >= 0xD800 && code < 0xE000) {
            i += 2;
            uint32_t low = i < size ? utf16_unit(bytes + i, is_big_endian) : 0;
            if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) return broken;
            code = 0x10000 + ((code - 0xD800) << 10 | (low - 0xDC00));
        }
        if (code == 0) return broken;
        if (code != 0xFEFF || i > 0) append_utf8(text, code);
    }
    return kn_no_error;
}

kn_error kn_decode_text(const unsigned char *bytes, size_t size, kn_buffer *text) {
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    text->bytes = malloc(size + size / 2 + 1);
    if (!text->bytes) return kn_out_of_memory;

    // With no mark, the zero half of the first character, which is ASCII, gives UTF-16 away.
    if (size >= 2 && (!bytes[0] || (bytes[0] == 0xFE && bytes[1] == 0xFF)))
        return decode_utf16(bytes, size, true, text);
    if (size >= 2 && (!bytes[1] || (bytes[0] == 0xFF && bytes[1] == 0xFE)))
        return decode_utf16(bytes, size, false, text);

    size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text->size = size - mark;
    if (text->size) memcpy(text->bytes, bytes + mark, text->size);
    return kn_no_error;
}

int kn_first_character(const unsigned char *bytes, size_t size) {
    for (size_t at = 0, zeros = 0; at < size; at++) {
        zeros = bytes[at] ? 0 : zeros + 1;
        if (zeros == 8 || !strchr("\xEF\xBB\xBF\xFE\xFF \t\r\n", bytes[at])) return bytes[at];
    }
    return -1;
}
