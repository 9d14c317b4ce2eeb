#include "file/file.h"

#include <kaname/world.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool is_within_character(const char *text) {
    return (*text & 0xC0) == 0x80;
}

void kn_copy_escaped(char *out, size_t size, const char *text, const char *marks) {
    size_t length = 0;
    for (; *text && length + (is_within_character(text) ? 5 : 12) < size; text++) {
        unsigned char c = (unsigned char)*text, next = (unsigned char)text[1];
        bool is_high_control = c == 0xC2 && next >= 0x80 && next < 0xA0;
        if (is_high_control) c = (unsigned char)*++text;
        const char *plain = strchr(marks, c) ? "\\%c" : "%c";
        const char *format = c < 0x20 || c == 0x7F || is_high_control ? "\\u%04x" : plain;
        length += (size_t)snprintf(out + length, size - length, format, c);
    }
    snprintf(out + length, size - length, "%s", *text ? "..." : "");
}

kn_short_path kn_shorten_path(const char *path) {
    kn_short_path shown;
    size_t length = strlen(path), room = sizeof shown.text - sizeof "...";
    const char *end = length > room ? path + length - room : path;
    while (end != path && is_within_character(end))
        end++;
    snprintf(shown.text, sizeof shown.text, "%s%s", end == path ? "" : "...", end);
    return shown;
}

kn_error kn_make_error(kn_status status, const char *format, ...) {
    kn_error error = { .status = status };
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.cause, sizeof error.cause, format, arguments);
    va_end(arguments);
    return error;
}

kn_status kn_report_file_error(kn_world *world, const char *path, kn_error error) {
    if (error.status == KN_OK) return KN_OK;
    char whole[sizeof(kn_short_path) + sizeof error.cause + 2], message[1024];
    snprintf(whole, sizeof whole, "%s: %s", kn_shorten_path(path).text, error.cause);
    kn_copy_escaped(message, sizeof message, whole, "");
    return kn_world_report_error(world, error.status, message);
}
