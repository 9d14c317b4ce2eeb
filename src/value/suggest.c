#include "value/suggest.h"

#include <string.h>

enum {
    LONGEST_COMPARED_WORD = 32
};

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// The Levenshtein distance, less the length of the common prefix. Nearer still is a key that contains the
// whole word, as "spin_degrees" does "spin".
static int distance(const char *word, const char *known) {
    if (strlen(word) >= 3 && strstr(known, word)) return -LONGEST_COMPARED_WORD;
    int row[LONGEST_COMPARED_WORD + 1], length = 0, shared = 0;
    for (row[0] = 0; length < LONGEST_COMPARED_WORD && word[length]; length++)
        row[length + 1] = length + 1;
    for (int i = 0; known[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (lower_case(word[j - 1]) != known[i]);
            int inserted_or_removed = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < inserted_or_removed ? replaced : inserted_or_removed;
        }
        shared += shared == i && i < length && lower_case(word[i]) == known[i];
    }
    return row[length] - shared;
}

bool kn_is_among(const char *word, const char *const *known) {
    while (*known && strcmp(*known, word) != 0)
        known++;
    return *known != NULL;
}

// Other engines' words for ours, which no likeness of spelling would find.
static const char *translated(const char *word, const char *const *known) {
    static const char *const synonyms[][2] = {
        { "rotation", "degrees" },   { "angle", "degrees" },   { "translation", "position" },
        { "origin", "anchor" },      { "visible", "hidden" },  { "enabled", "disabled" },
        { "mask", "only" },          { "vertices", "points" }, { "indices", "triangles" },
        { "vertices", "positions" }, { "alpha", "opacity" },   { "color", "tint" },
        { "color", "fill" },         { "texture", "image" },   { "image", "sprite" },
        { "path", "file" },          { "follow", "target" },   { "skew", "skew_degrees" }
    };
    for (size_t i = 0; i < KN_COUNT_OF(synonyms); i++) {
        if (strcmp(word, synonyms[i][0]) == 0 && kn_is_among(synonyms[i][1], known)) return synonyms[i][1];
    }
    return word;
}

const char *kn_nearest_word(const char *word, const char *const *known) {
    if (translated(word, known) != word) return translated(word, known);
    const char *nearest = known[0];
    for (; *known; known++) {
        int gain = distance(word, nearest) - distance(word, *known);
        if (gain > 0 || (gain == 0 && strlen(*known) < strlen(nearest))) nearest = *known;
    }
    return nearest;
}

void kn_warn_of_unknown_keys(kn_load *load, const kn_value *object, const char *const *known) {
    for (size_t i = 0; i < kn_member_count(object); i++) {
        const char *key = object->items[i].key;
        if (!kn_is_among(key, known))
            kn_load_warn(load, "unknown key %s is ignored; the nearest known one is \"%s\"",
                         kn_quote(key).text, kn_nearest_word(key, known));
    }
}
