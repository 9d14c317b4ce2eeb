#include "value/format.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

float kn_to_float(double number) {
    if (!(fabs(number) > FLT_MAX)) return (float)number;
    float size = fabs(number) < 0x1.ffffffp127 ? FLT_MAX : INFINITY;
    return number < 0 ? -size : size;
}

typedef struct decimal {
    char digits[20];
    int count, exponent; ///< That of the first digit.
} decimal;

// The C library writes and reads the locale's decimal mark, so only the digits are taken from it.
static decimal shortest(double size, bool is_float) {
    char text[48];
    for (int count = is_float ? FLT_DIG : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        snprintf(text, sizeof text, "%.*e", count - 1, size);
        double read = strtod(text, NULL);
        if ((is_float ? kn_to_float(read) : read) == size) break;
    }
    const char *exponent = strrchr(text, 'e');
    decimal found = { .exponent = (int)strtol(exponent + 1, NULL, 10) };
    for (const char *at = text; at < exponent; at++) {
        if (*at >= '0' && *at <= '9') found.digits[found.count++] = *at;
    }
    while (found.count > 1 && found.digits[found.count - 1] == '0')
        found.digits[--found.count] = 0;
    return found;
}

static void format_real(char *out, size_t room, double number, bool is_float) {
    static const char zeros[] = "000000000000000";
    decimal it = shortest(fabs(number), is_float);
    const char *sign = signbit(number) ? "-" : "";
    int before = it.exponent + 1;
    if (it.exponent < -5 || it.exponent > 14) {
        snprintf(out, room, "%s%c%s%.16se%d", sign, it.digits[0], it.count > 1 ? "." : "", it.digits + 1,
                 it.exponent);
    } else if (before <= 0) {
        snprintf(out, room, "%s0.%.*s%s", sign, -before, zeros, it.digits);
    } else if (before < it.count) {
        snprintf(out, room, "%s%.*s.%.17s", sign, before, it.digits, it.digits + before);
    } else { // Without a point, -0 would be read as 0.
        snprintf(out, room, "%s%s%.*s%s", sign, it.digits, before - it.count, zeros,
                 !is_float || (number == 0 && sign[0]) ? ".0" : "");
    }
}

kn_formatted kn_format_number(const kn_value *number) {
    kn_formatted formatted;
    if (number->kind == KN_VALUE_INT) {
        snprintf(formatted.text, sizeof formatted.text, "%lld", (long long)number->whole);
    } else if (isfinite(number->real)) {
        format_real(formatted.text, sizeof formatted.text, number->real, number->kind == KN_VALUE_FLOAT);
    } else {
        snprintf(formatted.text, sizeof formatted.text, "%s%s", number->real < 0 ? "-" : "",
                 isnan(number->real) ? "nan" : "inf");
    }
    return formatted;
}

kn_formatted kn_format_color(kn_color color) {
    kn_formatted formatted;
    snprintf(formatted.text, sizeof formatted.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    if (color.a == 255) formatted.text[7] = 0;
    return formatted;
}

bool kn_color_parse(const char *text, kn_color *color) {
    if (!text || !color || text[0] != '#') return false;
    size_t count = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + count] || (count != 3 && count != 4 && count != 6 && count != 8)) return false;

    // In the short forms each digit stands twice.
    char digits[] = "ffffffff";
    size_t repeats = count <= 4 ? 2 : 1;
    for (size_t i = 0; i < count * repeats; i++)
        digits[i] = text[1 + i / repeats];
    *color = kn_rgba((uint32_t)strtoul(digits, NULL, 16));
    return true;
}
