// The class and the attributes of an entity.
#include "document/read/drawing.h"

static const char wanted[] =
    "true, false, a number, text, or an object with one of \"file\", \"color\" and \"entity\"";

// Its one key says what it is.
static void read_marked(kn_reader *reader, const kn_value *object, kn_attribute *attribute) {
    const char *key = kn_member_count(object) == 1 ? object->items[0].key : "";
    if (strcmp(key, "file") == 0) {
        const char *path = kn_doc_text(reader, object, key);
        attribute->type = KN_ATTRIBUTE_FILE;
        attribute->text =
            path && kn_is_path(path) ? kn_load_name(reader->load, kn_load_resolve(reader->load, path)) : path;
    } else if (strcmp(key, "color") == 0) {
        attribute->type = KN_ATTRIBUTE_COLOR;
        kn_doc_color(reader, object, key, &attribute->color);
    } else if (strcmp(key, "entity") == 0) {
        attribute->type = KN_ATTRIBUTE_ENTITY;
        attribute->entity = kn_doc_named_entity(reader, object, key);
    } else {
        kn_doc_expected(reader, object->key, wanted, object);
    }
}

static kn_attribute read_attribute(kn_reader *reader, const kn_value *value) {
    kn_attribute attribute = { .name = value->key, .number = kn_number_of(value), .text = kn_text_of(value) };
    switch (value->kind) {
    case KN_VALUE_NULL: break;
    case KN_VALUE_FLAG:
        attribute.type = KN_ATTRIBUTE_BOOL;
        attribute.flag = value->whole;
        break;
    case KN_VALUE_WHOLE:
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

void kn_doc_read_attributes(kn_reader *reader) {
    const kn_doc_entity *listed = kn_doc_current(reader);
    const char *class_name = kn_doc_text(reader, listed->object, "class");
    if (class_name)
        kn_doc_check(reader, "class", kn_entity_set_class(reader->world, listed->made, class_name));
    const kn_value *object = kn_doc_object(reader, listed->object, "attributes");
    if (!object) return;
    reader->part = "attributes";
    kn_attribute *attributes = kn_load_allocate(reader->load, object->count, sizeof *attributes);
    for (size_t i = 0; i < object->count && kn_doc_is_ok(reader); i++)
        attributes[i] = read_attribute(reader, &object->items[i]);
    if (kn_doc_is_ok(reader))
        kn_doc_check(
            reader, NULL,
            kn_entity_set_attributes(reader->world, listed->made, attributes, (int32_t)object->count));
    reader->part = NULL;
}
