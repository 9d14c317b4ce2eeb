// The options, and their values.
#include "cli.h"

#include <math.h>
#include <string.h>

const char *const debug_names[4] = { "colliders", "pivots", "boxes", "contacts" };

// A number, or a fraction such as 1/60. The program never sets a locale, so the decimal mark is a point.
static bool parse_number(const char *text, double highest, double *number) {
    char *end;
    *number = strtod(text, &end);
    if (end != text && *end == '/') *number /= strtod(end + 1, &end);
    return end != text && !*end && *number >= 0 && *number <= highest;
}

static bool parse_time(const char *text, arguments *given) {
    return parse_number(text, 1e6, &given->time);
}

static bool parse_dt(const char *text, arguments *given) {
    return parse_number(text, 1e6, &given->dt);
}

static bool parse_steps(const char *text, arguments *given) {
    return parse_number(text, 1e9, &given->steps) && given->steps == floor(given->steps);
}

static bool parse_output(const char *text, arguments *given) {
    given->output = strcmp(text, "-") == 0 ? STANDARD_OUTPUT : text;
    return text[0] != 0;
}

static bool parse_confine(const char *text, arguments *given) {
    given->confine_to = text;
    return text[0] != 0;
}

static bool parse_size(const char *text, arguments *given) {
    char *end;
    long width = strtol(text, &end, 10), height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    given->width = (int32_t)width;
    given->height = (int32_t)height;
    return !*end && width >= 1 && width <= KN_MAX_IMAGE_SIDE && height >= 1 && height <= KN_MAX_IMAGE_SIDE;
}

// A shell takes a bare # for a comment, so it may be left out.
static bool parse_background(const char *text, arguments *given) {
    char marked[16];
    snprintf(marked, sizeof marked, "#%s", text + (text[0] == '#'));
    return kn_color_parse(strcmp(text, "transparent") == 0 ? "#0000" : marked, &given->background);
}

static bool parse_debug(const char *text, arguments *given) {
    uint32_t debug = 0;
    do {
        size_t length = strcspn(text, ",");
        uint32_t named = is_word(text, length, "all") ? KN_DEBUG_ALL : 0;
        for (size_t bit = 0; bit < KN_COUNT_OF(debug_names); bit++)
            named |= (uint32_t)is_word(text, length, debug_names[bit]) << bit;
        if (!named && !is_word(text, length, "none")) return false;
        debug |= named;
        text += length;
    } while (*text++);
    given->debug = debug;
    return true;
}

const option options[] = {
    { "--time", OPTION_TIME, parse_time, "a number of seconds from 0 to 1000000", NULL },
    { "--steps", OPTION_STEPS, parse_steps, "a whole number from 0 to 1000000000", NULL },
    { "--dt", OPTION_DT, parse_dt, "a number of seconds from 0 to 1000000", NULL },
    { "-o", OPTION_OUTPUT, parse_output, "the name of a file to write", NULL },
    { "--size", OPTION_SIZE, parse_size, "a size such as 640x480, each side from 1 to 16384", NULL },
    { "--background", OPTION_BACKGROUND, parse_background, "a colour such as 202830 or transparent", NULL },
    { "--debug", OPTION_DEBUG, parse_debug,
      "some of colliders,pivots,boxes,contacts with commas between, or all, or none", "all" },
    { "--confine", OPTION_CONFINE, parse_confine, "the name of a folder", NULL },
    { "--link", OPTION_LINK, NULL, "no value", NULL },
    { "--embed", OPTION_EMBED, NULL, "no value", NULL },
    { NULL, 0, NULL, NULL, NULL },
};
