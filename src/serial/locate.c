// The place in a document that a message is about.
#include "serial/reader.h"

#include <stdio.h>

enum {
    SHOWN_LEVELS = 6
};

// Such as: entity "wall" (entities[0].children[1]). A deep path loses its middle.
static void describe_entity(const kn_reader *reader, char *out, size_t size) {
    const kn_listed_entity *entity = kn_current_entity(reader), *above = entity;
    size_t places[SHOWN_LEVELS], depth = entity->depth;
    for (size_t level = 0; level < depth && level < SHOWN_LEVELS; level++) {
        places[level] = above->place;
        above = &reader->entities.items[above->parent];
    }
    char path[SHOWN_LEVELS * 32 + 40];
    int length =
        snprintf(path, sizeof path, "entities[%zu]%s", entity->root_place, depth > SHOWN_LEVELS ? ".." : "");
    for (size_t level = depth < SHOWN_LEVELS ? depth : SHOWN_LEVELS; level > 0; level--) {
        length += snprintf(path + length, sizeof path - (size_t)length, ".children[%zu]", places[level - 1]);
    }

    if (entity->name) {
        snprintf(out, size, "entity %s (%s)", kn_quote(entity->name).text, path);
    } else {
        snprintf(out, size, "%s", path);
    }
}

static void append(kn_load *load, const char *text) {
    if (text) kn_load_at(load, "%s%s%s", load->place, load->place[0] ? ": " : "", text);
}

void kn_locate_reader(const void *locator) {
    const kn_reader *reader = locator;
    reader->load->place[0] = 0;
    if (reader->current) describe_entity(reader, reader->load->place, sizeof reader->load->place);
    append(reader->load, reader->part);
    for (const kn_scope *done = NULL; done != reader->scope;) {
        const kn_scope *next = reader->scope;
        while (next->outer != done)
            next = next->outer;
        append(reader->load,
               next->index == SIZE_MAX ? next->key : kn_key_of_item(next->key, next->index).text);
        done = next;
    }
}
