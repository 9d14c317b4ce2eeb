#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

// The index after the comment that starts at `at`; `at` itself if none does, or if it is never closed.
static size_t end_of_comment(kn_buffer text, size_t at) {
    if (text.bytes[at] != '/' || at + 1 == text.size) return at;
    size_t end = at + 2;
    if (text.bytes[at + 1] == '/') {
        while (end < text.size && !is_line_end(text.bytes[end]))
            end++;
        return end;
    }
    for (; text.bytes[at + 1] == '*' && end + 1 < text.size; end++) {
        if (text.bytes[end] == '*' && text.bytes[end + 1] == '/') return end + 2;
    }
    return at;
}

static size_t end_of_string(kn_buffer text, size_t at) {
    for (at++; at < text.size && text.bytes[at] != '"'; at++)
        at += text.bytes[at] == '\\';
    return at < text.size ? at + 1 : text.size;
}

// Writes a space for each character from `at` to `end`, keeping the lines. Returns the end of what it wrote.
static char *write_blanks(char *out, kn_buffer text, size_t at, size_t end) {
    for (; at < end; at++) {
        char c = text.bytes[at];
        bool is_before_line_feed = at + 1 < text.size && text.bytes[at + 1] == '\n';
        if ((c & 0xC0) != 0x80) *out++ = c == '\n' || (c == '\r' && !is_before_line_feed) ? '\n' : ' ';
    }
    return out;
}

// The index after the string or the single mark at `at`. The parser will point at a stray slash, so the
// rest of the text goes with it.
static size_t end_of_token(kn_buffer text, size_t at) {
    if (text.bytes[at] == '/') return text.size;
    return text.bytes[at] == '"' ? end_of_string(text, at) : at + 1;
}

kn_json_outline kn_blank_json_extras(kn_buffer *text) {
    kn_json_outline outline = { .is_empty = true };
    char *out = text->bytes, *last_comma = NULL, previous = '{';
    for (size_t at = 0; at < text->size;) {
        char c = text->bytes[at];
        size_t end = c == ' ' || c == '\t' || is_line_end(c) ? at + 1 : end_of_comment(*text, at);
        if (end > at) {
            out = write_blanks(out, *text, at, end);
            at = end;
            continue;
        }
        if (last_comma && (c == ']' || c == '}')) *last_comma = ' ';
        last_comma = c == ',' && previous != '[' && previous != '{' ? out : NULL;
        outline.is_empty = false;
        outline.listed_objects += c == '{' && (previous == '[' || previous == ',');
        previous = c;
        for (end = end_of_token(*text, at); at < end; at++)
            *out++ = text->bytes[at];
    }
    text->size = (size_t)(out - text->bytes);
    return outline;
}

enum {
    ESCAPE_LENGTH = 6 ///< Of \uXXXX.
};

// The UTF-16 unit of the \uXXXX at `at`; -1 if anything else is there.
static long escaped_unit(kn_buffer text, size_t at) {
    char digits[5] = "";
    if (at + ESCAPE_LENGTH > text.size || memcmp(text.bytes + at, "\\u", 2) != 0) return -1;
    memcpy(digits, text.bytes + at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static void fit_string(kn_buffer text, size_t at, size_t end) {
    for (; at < end; at++) {
        if (text.bytes[at] != '\\') continue;
        long unit = escaped_unit(text, at);
        bool is_surrogate = unit >= 0xD800 && unit < 0xE000;
        long next = is_surrogate && unit < 0xDC00 ? escaped_unit(text, at + ESCAPE_LENGTH) : -1;
        if (next >= 0xDC00 && next < 0xE000) {
            at += ESCAPE_LENGTH;
        } else if (unit == 0 || is_surrogate) {
            memcpy(text.bytes + at + 2, (const char[]){ 'F', 'F', 'F', 'D' }, 4);
        }
        at++;
    }
}

static size_t end_of_run(kn_buffer text, size_t at, const char *characters) {
    while (at < text.size && text.bytes[at] && strchr(characters, text.bytes[at]))
        at++;
    return at;
}

void kn_fit_json_values(kn_buffer text, bool (*overflows)(const char *number, size_t length)) {
    for (size_t at = 0, end; at < text.size; at = end) {
        end = end_of_run(text, at, "0123456789+-.eE");
        if (end == at) {
            end = end_of_token(text, at);
            if (text.bytes[at] == '"') fit_string(text, at, end);
            continue;
        }
        if (!overflows(text.bytes + at, end - at)) continue;
        // Such an integer has 19 digits or more, so a double would not keep the last two anyway.
        size_t digits = at + (text.bytes[at] == '-');
        if (end_of_run(text, digits, "0123456789") == end)
            memcpy(text.bytes + end - 2, (const char[]){ 'e', '2' }, 2);
        if (!overflows(text.bytes + at, end - at)) continue;
        // No number that overflows is shorter than this one.
        memset(text.bytes + digits, ' ', end - digits);
        memcpy(text.bytes + digits, (const char[]){ '1', 'e', '3', '0', '8' }, 5);
    }
}

kn_buffer kn_escape_json_controls(kn_buffer text) {
    size_t room = text.size + 1;
    for (size_t at = 0; at < text.size; at++)
        room += (unsigned char)text.bytes[at] < ' ' ? ESCAPE_LENGTH - 1 : 0;
    kn_buffer copy = { malloc(room), 0 };
    for (size_t at = 0; copy.bytes && at < text.size;) {
        bool is_string = text.bytes[at] == '"';
        for (size_t end = end_of_token(text, at); at < end; at++) {
            unsigned char c = (unsigned char)text.bytes[at];
            if (is_string && c && c < ' ') {
                copy.size += (size_t)snprintf(copy.bytes + copy.size, ESCAPE_LENGTH + 1, "\\u%04X", c);
            } else {
                copy.bytes[copy.size++] = (char)c;
            }
        }
    }
    return copy;
}
