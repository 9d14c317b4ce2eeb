#include "cli.h"

#include <string.h>

bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

static const option *find_option(const command *chosen, const char *word, size_t length) {
    for (const option *known = options; known->name; known++) {
        if (chosen->options & known->flag && is_word(word, length, known->name)) return known;
    }
    fprintf(stderr, "kaname: %s has no option %.*s\n", chosen->name, (int)length, word);
    return NULL;
}

static bool set_option(const option *known, const char *text, arguments *given) {
    given->options |= known->flag;
    if (known->parse ? text && known->parse(text, given) : !text) return true;
    fprintf(stderr, "kaname: %s needs %s", known->name, known->wanted);
    if (text) {
        fputs(", not \"", stderr);
        print_escaped(stderr, text);
        fputc('"', stderr);
    }
    fputc('\n', stderr);
    return false;
}

// Where the value may be left out, the next word is one unless it can only be an option or the FILE.
static const char *take_value(const option *known, char ***words, arguments *given) {
    if (!known->parse) return NULL;
    const char *next = **words;
    bool is_value =
        next && (!known->implied || (next[0] != '-' && (given->file || known->parse(next, given))));
    *words += is_value;
    return is_value ? next : known->implied;
}

static bool is_complete(const command *chosen, const arguments *given) {
    const char *missing = given->file ? NULL : "a FILE";
    if (!missing && chosen->entity_count && !given->entities[chosen->entity_count - 1])
        missing = "two entities, A and B";
    for (const option *known = options; known->name && !missing; known++) {
        if (chosen->required_options & ~given->options & known->flag) missing = known->name;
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
    for (bool takes_options = true; *words;) {
        const char *word = *words++;
        if (takes_options && strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (takes_options && word[0] == '-') {
            size_t length = strcspn(word, "=");
            const option *known = find_option(chosen, word, length);
            if (!known ||
                !set_option(known, word[length] ? word + length + 1 : take_value(known, &words, given),
                            given))
                return false;
        } else if (!add_operand(chosen, word, given)) {
            return false;
        }
    }
    return is_complete(chosen, given);
}
