// The keys of a collider.
#include "io/json_reader.h"

#include <string.h>

static const char *const known_keys[] = { "shape", "size",  "radius", "offset", "groups", "ignores",
                                          "only",  "owner", "static", "show",   NULL };
static const char *const shape_names[] = { [KN_SHAPE_RECT] = "rect", [KN_SHAPE_CIRCLE] = "circle", NULL };

static void read_shape(kn_json_reader *reader, const json_t *object, kn_collider_def *def) {
    const char *name = kn_json_text(reader, object, "shape");
    const char *const *match = shape_names;
    while (name && *match && strcmp(*match, name) != 0)
        match++;
    if (!*match) {
        kn_json_expected(reader, "shape", "\"rect\" or \"circle\"", json_object_get(object, "shape"));
        return;
    }
    def->shape = (kn_shape_kind)(match - shape_names);

    const char *foreign_key = def->shape == KN_SHAPE_CIRCLE ? "size" : "radius";
    if (kn_json_get(reader, object, foreign_key)) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "a \"%s\" collider has no \"%s\"; remove it, or change the \"shape\"", *match,
                     foreign_key);
    }
    // A zero would mean the entity's own size, which in a file is said by leaving the key out.
    if (kn_json_numbers(reader, object, "size", 2, 3, def->size) && !(def->size[0] > 0 && def->size[1] > 0)) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "the collider's \"size\" must be above 0; leave it out to use the entity's");
    }
    if (kn_json_number(reader, object, "radius", &def->radius) && !(def->radius > 0)) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "the collider's \"radius\" must be above 0; leave it out to fit the entity's size");
    }
    kn_json_numbers(reader, object, "offset", 2, 3, def->offset);
}

static uint64_t read_groups(kn_json_reader *reader, const json_t *object, const char *key) {
    const json_t *list = kn_json_get(reader, object, key);
    if (list && !json_is_array(list))
        kn_json_expected(reader, key, "a list of group numbers, such as [0, 5]", list);
    uint64_t groups = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *value = json_array_get(list, i);
        double number = json_number_value(value);
        if (json_is_number(value) && number >= 0 && number <= 63 && number == (int)number) {
            groups |= KN_GROUP((int)number);
        } else {
            kn_json_expected(reader, key, "made of whole numbers from 0 to 63", value);
        }
    }
    return groups;
}

// An ancestor comes first, so that each of several bosses of one name owns its own parts.
static kn_entity read_owner(kn_json_reader *reader, const json_t *object, const json_t *by_name) {
    const char *name = kn_json_text(reader, object, "owner");
    if (!name) return kn_entity_null;
    for (size_t index = reader->entities[reader->current].parent; index;
         index = reader->entities[index].parent) {
        const char *ancestor = json_string_value(json_object_get(reader->entities[index].object, "name"));
        if (ancestor && strcmp(ancestor, name) == 0) return reader->entities[index].made;
    }
    const json_t *index = json_object_get(by_name, name);
    if (json_is_integer(index)) return reader->entities[json_integer_value(index)].made;
    kn_json_fail(reader, KN_ERROR_FORMAT, "the \"owner\" %s is the name of %s in the file",
                 kn_json_quote(name).text, index ? "several entities" : "no entity");
    return kn_entity_null;
}

void kn_json_make_collider(kn_json_reader *reader, const json_t *by_name) {
    const kn_json_entity *listed = &reader->entities[reader->current];
    json_t *object = kn_json_get(reader, listed->object, "collider");
    if (!object) return;
    if (!json_is_object(object)) {
        kn_json_expected(reader, "collider", "an object, such as {}", object);
        return;
    }

    kn_collider_def def = { .shape = KN_SHAPE_RECT };
    read_shape(reader, object, &def);
    kn_json_warn_of_unknown_keys(reader, object, known_keys);
    def.groups = read_groups(reader, object, "groups");
    def.ignores = read_groups(reader, object, "ignores");
    def.only = read_groups(reader, object, "only");
    def.owner = read_owner(reader, object, by_name);
    def.is_static = kn_json_flag(reader, object, "static");
    def.show = kn_json_flag(reader, object, "show");
    if (reader->status == KN_OK)
        kn_json_check(reader, "collider", kn_collider_add(reader->world, listed->made, &def));

    kn_vec2 box = kn_entity_size2(reader->world, listed->made);
    if (def.size[0] == 0 && def.radius == 0 && (box.x == 0 || box.y == 0)) {
        kn_json_warn(reader, "the collider has no area, so it meets nothing; give the entity a \"size\"");
    }
}
