// `kaname explain`: why two entities do or do not collide.
#include "cli.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHOWN_IDS = 20
};

typedef bool matcher(kn_world *world, kn_entity entity, const char *word);

static bool has_name(kn_world *world, kn_entity entity, const char *word) {
    return strcmp(kn_entity_name(world, entity), word) == 0;
}

// From the end, since kn_entity_find_path would settle for the first of two siblings with one name.
static bool has_path(kn_world *world, kn_entity entity, const char *word) {
    for (size_t end = strlen(word);; end--) {
        const char *name = kn_entity_name(world, entity);
        size_t length = strlen(name);
        if (length > end || memcmp(word + end - length, name, length) != 0) return false;
        end -= length;
        entity = kn_entity_parent(world, entity);
        if (!entity.bits) return end == 0;
        if (end == 0 || word[end - 1] != '/') return false;
    }
}

static bool has_id(kn_world *world, kn_entity entity, const char *word) {
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, kn_entity_id(world, entity));
    return strcmp(id, word) == 0;
}

static kn_entity next_match(kn_world *world, kn_entity entity, matcher *matches, const char *word) {
    do {
        entity = next_entity(world, entity);
    } while (entity.bits && !matches(world, entity, word));
    return entity;
}

static void begin_complaint(const char *file, const char *word) {
    fputs("kaname: ", stderr);
    print_escaped(stderr, file);
    fputs(": \"", stderr);
    print_escaped(stderr, word);
    fputs("\" ", stderr);
}

static void list_matches(kn_world *world, matcher *matches, const char *word) {
    long count = 0;
    for (kn_entity entity = next_match(world, kn_entity_null, matches, word); entity.bits;
         entity = next_match(world, entity, matches, word)) {
        if (++count <= SHOWN_IDS)
            fprintf(stderr, "%s%" PRId64, count > 1 ? ", " : "", kn_entity_id(world, entity));
    }
    if (count > SHOWN_IDS) fprintf(stderr, " and %ld more", count - SHOWN_IDS);
    fputc('\n', stderr);
}

// Null once it has said why.
static kn_entity find_entity(kn_world *world, const char *file, const char *word) {
    static matcher *const matchers[] = { has_name, has_path, has_id, NULL };
    for (matcher *const *matches = matchers; *matches; matches++) {
        kn_entity first = next_match(world, kn_entity_null, *matches, word);
        if (!first.bits) continue;
        if (!next_match(world, first, *matches, word).bits) return first;
        begin_complaint(file, word);
        fputs("names several entities; give one of the ids ", stderr);
        list_matches(world, *matches, word);
        return kn_entity_null;
    }
    begin_complaint(file, word);
    fputs("is not the name, path or id of any entity; kaname dump lists them\n", stderr);
    return kn_entity_null;
}

static int explain(kn_world *world, const arguments *given) {
    kn_entity a = find_entity(world, given->file, given->entities[0]);
    kn_entity b = find_entity(world, given->file, given->entities[1]);
    if (!a.bits || !b.bits) return EXIT_BAD_CALL;
    if (!advance(world, given->time)) return EXIT_BAD_FILE;

    char sentence[4 * KN_MAX_NAME_LENGTH + 256]; // It may name both entities and both layers.
    kn_entities_explain(world, a, b, sentence, sizeof sentence);
    print_escaped(stdout, sentence);
    fputc('\n', stdout);
    return EXIT_SUCCESS;
}

int run_explain(const arguments *given) {
    return inspect(given, explain);
}
