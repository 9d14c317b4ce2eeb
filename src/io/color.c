#include <kaname/io.h>

#include <stdlib.h>
#include <string.h>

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
