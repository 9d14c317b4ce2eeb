#include "cli.h"

#include <math.h>
#include <string.h>

typedef struct option {
    const char *name;
    size_t offset;
    double highest;
    unsigned flag;
    bool is_whole;
} option;

static const option options[] = {
    { "--time", offsetof(arguments, time), 1e6, OPTION_TIME, false },
    { "--steps", offsetof(arguments, steps), 1e9, OPTION_STEPS, true },
    { "--dt", offsetof(arguments, dt), 1e6, OPTION_DT, false },
    { NULL, 0, 0, 0, false },
};

static const option *find_option(const command *chosen, const char *word, size_t length) {
    for (const option *known = options; known->name; known++) {
        if (chosen->options & known->flag && strlen(known->name) == length &&
            strncmp(known->name, word, length) == 0)
            return known;
    }
    fprintf(stderr, "kaname: %s has no option %.*s\n", chosen->name, (int)length, word);
    return NULL;
}

// A number, or a fraction such as 1/60. The program never sets a locale, so the decimal mark is a point.
static double parse_number(const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end != text && *end == '/') value /= strtod(end + 1, &end);
    return end != text && !*end ? value : (double)NAN;
}

static bool set_option(const option *known, const char *text, arguments *given) {
    double value = text ? parse_number(text) : (double)NAN;
    if (!(value >= 0 && value <= known->highest) || (known->is_whole && value != floor(value))) {
        fprintf(stderr, "kaname: %s needs %s from 0 to %.0f", known->name,
                known->is_whole ? "a whole number" : "a number of seconds", known->highest);
        if (text) fprintf(stderr, ", not \"%s\"", text);
        fputc('\n', stderr);
        return false;
    }
    memcpy((char *)given + known->offset, &value, sizeof value);
    return true;
}

static bool is_complete(const command *chosen, const arguments *given, unsigned seen) {
    const char *missing = given->file ? NULL : "a FILE";
    if (!missing && chosen->entity_count && !given->entities[chosen->entity_count - 1])
        missing = "two entities, A and B";
    for (const option *known = options; known->name && !missing; known++) {
        if (chosen->required_options & ~seen & known->flag) missing = known->name;
    }
    if (missing) fprintf(stderr, "kaname: %s needs %s\n", chosen->name, missing);
    return !missing;
}

static bool add_operand(const command *chosen, const char *word, arguments *given) {
    const char **place = &given->file;
    for (int i = 0; *place && i < chosen->entity_count; i++)
        place = &given->entities[i];
    if (!*place) {
        *place = word;
        return true;
    }
    fprintf(stderr, "kaname: %s takes %s, and \"", chosen->name,
            chosen->entity_count ? "two entities" : "one FILE");
    print_escaped(stderr, word);
    fprintf(stderr, "\" is a %s\n", chosen->entity_count ? "third" : "second");
    return false;
}

bool parse_arguments(const command *chosen, char **words, arguments *given) {
    *given = (arguments){ .dt = 1.0 / 60 };
    unsigned seen = 0;
    for (bool takes_options = true; *words;) {
        const char *word = *words++;
        if (takes_options && strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (takes_options && word[0] == '-') {
            size_t length = strcspn(word, "=");
            const option *known = find_option(chosen, word, length);
            if (!known || !set_option(known, word[length] ? word + length + 1 : *words++, given))
                return false;
            seen |= known->flag;
        } else if (!add_operand(chosen, word, given)) {
            return false;
        }
    }
    return is_complete(chosen, given, seen);
}
