#include "base/utf8.h"

size_t kn_utf8_decode(const char *text, uint32_t *code_point) {
    const unsigned char *bytes = (const unsigned char *)text;
    static const uint32_t lowest_code[] = { 0, 0, 0x80, 0x800, 0x10000 };
    *code_point = bytes[0];
    if (bytes[0] < 0x80) return bytes[0] != 0;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return 0;

    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *code_point = code;
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest_code[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

size_t kn_utf8_valid_length(const char *text) {
    size_t total = 0;
    for (uint32_t code_point;;) {
        size_t length = kn_utf8_decode(text + total, &code_point);
        if (!length) return total;
        total += length;
    }
}

bool kn_utf8_is_name(const char *text) {
    return text && text[0] && !text[kn_utf8_valid_length(text)];
}
