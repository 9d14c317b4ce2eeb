// The attributes of an entity, or of a tile.
#include "world/attributes.h"
#include "document/read/reader.h"

static const char wanted[] =
    "true, false, a number, text, or an object with one of \"file\", \"color\" and \"entity\"";

// Its one key says what it is.
static void read_marked(kn_reader *reader, const kn_value *object, kn_attribute *attribute) {
    const char *key = kn_member_count(object) == 1 ? object->items[0].key : "";
    if (strcmp(key, "file") == 0) {
        const char *path = kn_get_text(reader->load, object, key, NULL);
        attribute->type = KN_ATTRIBUTE_FILE;
        attribute->text =
            path && kn_is_path(path) ? kn_load_name(reader->load, kn_resolve_path(reader, path)) : path;
    } else if (strcmp(key, "color") == 0) {
        attribute->type = KN_ATTRIBUTE_COLOR;
        if (kn_get(reader->load, object, key))
            attribute->color = kn_as_color(reader->load, key, object->items);
    } else if (strcmp(key, "entity") == 0) {
        attribute->type = KN_ATTRIBUTE_ENTITY;
        attribute->entity = kn_read_entity(reader, key, object->items);
    } else {
        kn_expected(reader->load, object->key, wanted, object);
    }
}

static kn_attribute read_attribute(kn_reader *reader, const kn_value *value) {
    kn_attribute attribute = { .name = value->key, .number = kn_number_of(value), .text = kn_text_of(value) };
    switch (value->kind) {
    case KN_VALUE_NULL: break;
    case KN_VALUE_BOOL:
        attribute.type = KN_ATTRIBUTE_BOOL;
        attribute.flag = value->whole;
        break;
    case KN_VALUE_INT:
        attribute.type = KN_ATTRIBUTE_INT;
        attribute.whole = value->whole;
        break;
    case KN_VALUE_FLOAT:
    case KN_VALUE_DOUBLE: attribute.type = KN_ATTRIBUTE_FLOAT; break;
    case KN_VALUE_TEXT: attribute.type = KN_ATTRIBUTE_TEXT; break;
    default: read_marked(reader, value, &attribute);
    }
    return attribute;
}

const kn_attribute *kn_read_attribute_list(kn_reader *reader, const kn_value *object) {
    kn_attribute *attributes = kn_load_allocate(reader->load, object->count, sizeof *attributes);
    for (size_t i = 0; i < object->count && kn_reader_is_ok(reader); i++)
        attributes[i] = read_attribute(reader, &object->items[i]);
    return attributes;
}

static void share_attributes(kn_reader *reader, const kn_value *reference) {
    kn_world *world = reader->world;
    kn_entity entity = kn_current_entity(reader)->made,
              source = kn_read_entity(reader, "attributes", reference);
    int32_t count;
    kn_entity_attributes(world, source, &count);
    if (!count || strcmp(kn_entity_class(world, source), kn_entity_class(world, entity)) != 0)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "\"attributes\" must be an object, or name an earlier entity of the same \"class\" that "
                     "has some");
    if (kn_reader_is_ok(reader) && !kn_share_attributes(world, source, entity))
        kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
}

void kn_read_attributes(kn_reader *reader) {
    const kn_listed_entity *listed = kn_current_entity(reader);
    const kn_value *object = kn_get(reader->load, listed->object, "attributes");
    if (kn_text_of(object) || kn_is_number(object)) {
        share_attributes(reader, object);
        return;
    }
    if (!object || !kn_get_object(reader->load, listed->object, "attributes")) return;
    reader->part = "attributes";
    const kn_attribute *attributes = kn_read_attribute_list(reader, object);
    if (kn_reader_is_ok(reader))
        kn_load_check(
            reader->load, NULL,
            kn_entity_set_attributes(reader->world, listed->made, attributes, (int32_t)object->count));
    reader->part = NULL;
}
