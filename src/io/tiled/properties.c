// Classes and custom properties, which become entities' classes and attributes.
#include "io/tiled/tiled.h"

#include "io/grow.h"

#include <stdio.h>
#include <string.h>

struct kn_tiled_queued {
    struct kn_tiled_queued *next;
    kn_entity entity;
    kn_tiled_properties properties;
    const char *place;
};

/// A list of typed properties, or an object of bare values, which is how JSON has a class's
/// members.
typedef struct level {
    const kn_value *members;
    size_t index;
    const char *prefix;
} level;

typedef struct flattener {
    kn_tiled *map;
    kn_attribute *attributes;
    size_t count, capacity, bytes;
    level levels[KN_TILED_MAX_DEPTH];
    size_t depth;
} flattener;

static void descend(flattener *it, const kn_value *members, const char *name) {
    if (it->depth == KN_TILED_MAX_DEPTH) {
        kn_load_fail(it->map->load, KN_ERROR_LIMIT, "properties are nested over %d deep", KN_TILED_MAX_DEPTH);
    } else if (kn_has_items(members)) {
        it->levels[it->depth++] = (level){ members, 0, name ? kn_load_text(it->map->load, "%s.", name) : "" };
    }
}

static void add(flattener *it, kn_attribute attribute) {
    size_t bytes = sizeof attribute + strlen(attribute.name) + (attribute.text ? strlen(attribute.text) : 0);
    if (!kn_tiled_charge(it->map, 2, bytes)) return;
    kn_attribute *grown = kn_with_room(it->attributes, it->count, &it->capacity, sizeof attribute);
    if (!grown) {
        kn_load_fail(it->map->load, KN_ERROR_MEMORY, "out of memory");
        return;
    }
    it->attributes = grown;
    it->attributes[it->count++] = attribute;
    it->bytes += bytes;
}

static const char *type_of(const kn_value *value) {
    switch (value ? value->kind : KN_VALUE_NULL) {
    case KN_VALUE_OBJECT: return "class";
    case KN_VALUE_LIST: return "list";
    case KN_VALUE_WHOLE: return "int";
    case KN_VALUE_DOUBLE: return "float";
    case KN_VALUE_FLAG: return "bool";
    default: return "string";
    }
}

static kn_attribute read_value(kn_load *load, const char *name, const char *type, const kn_value *given) {
    const char *text = kn_text_of(given);
    bool is_bool = strcmp(type, "bool") == 0, is_float = strcmp(type, "float") == 0,
         is_object = strcmp(type, "object") == 0, is_whole = is_object || strcmp(type, "int") == 0;
    kn_value value = { .kind = KN_VALUE_NULL };
    if (text && (is_bool || is_float || is_whole)) { // XML has only text.
        if (*text) value = is_bool ? kn_tiled_flag(text) : kn_tiled_number(text);
    } else if (given) {
        value = *given;
    }
    // As the one member of an object, so that the getters' messages name the property.
    value.key = name;
    const kn_value *wrapper = &(kn_value){ .kind = KN_VALUE_OBJECT, .count = 1, .items = &value };
    if (is_bool)
        return (kn_attribute){ name, KN_ATTRIBUTE_BOOL, .flag = kn_get_bool(load, wrapper, name, false) };
    if (is_float)
        return (kn_attribute){ name, KN_ATTRIBUTE_FLOAT, .number = kn_get_double(load, wrapper, name, 0) };
    if (is_whole) {
        return (kn_attribute){ name, is_object ? KN_ATTRIBUTE_ENTITY : KN_ATTRIBUTE_INT,
                               .whole = kn_get_int(load, wrapper, name, INT64_MIN, INT64_MAX, 0) };
    }
    if (strcmp(type, "color") == 0)
        return (kn_attribute){ name, KN_ATTRIBUTE_COLOR,
                               .color = kn_tiled_color(load, wrapper, name, (kn_color){ 0 }) };
    if (strcmp(type, "file") != 0) return (kn_attribute){ name, KN_ATTRIBUTE_TEXT, .text = text ? text : "" };
    text = kn_get_text(load, wrapper, name, "");
    bool is_path = *text && !strstr(text, "://");
    return (kn_attribute){ name, KN_ATTRIBUTE_FILE,
                           .text = is_path ? kn_load_name(load, kn_load_resolve(load, text)) : text };
}

// `property` is null for a bare value.
static void flatten(flattener *it, const char *name, const kn_value *property, const kn_value *value) {
    kn_load *load = it->map->load;
    const char *type = kn_get_text(load, property, "type", "string");
    if (strcmp(type, "string") == 0) type = type_of(value);
    if (strcmp(type, "class") == 0) {
        add(it, (kn_attribute){ name, KN_ATTRIBUTE_TEXT,
                                .text = kn_get_text(load, property, "propertytype", "") });
        descend(it, kn_is(value, KN_VALUE_OBJECT) ? value : kn_member(property, "properties"), name);
    } else if (strcmp(type, "list") == 0) {
        add(it, (kn_attribute){ name, KN_ATTRIBUTE_INT, .whole = (int64_t)kn_length_of(value) });
        descend(it, value, name);
    } else {
        add(it, read_value(load, name, type, value));
    }
}

static void flatten_next(flattener *it) {
    kn_load *load = it->map->load;
    level *top = &it->levels[it->depth - 1];
    if (top->index == top->members->count) {
        it->depth--;
        return;
    }
    const kn_value *item = &top->members->items[top->index++];
    if (item->key) {
        flatten(it, kn_load_text(load, "%s%s", top->prefix, item->key), NULL, item);
        return;
    }
    char number[24];
    snprintf(number, sizeof number, "%zu", top->index - 1);
    const char *name = kn_load_text(load, "%s%s", top->prefix, kn_get_text(load, item, "name", number));
    if (*name) flatten(it, name, item, kn_is(item, KN_VALUE_OBJECT) ? kn_member(item, "value") : item);
}

// Numbers from 0 to 63, with commas or spaces between them.
static bool parse_groups(const char *text, uint64_t *groups) {
    while (*(text += strspn(text, ", "))) {
        char *end = NULL;
        long group = strtol(text, &end, 10);
        if (end == text || group < 0 || group > 63) return false;
        *groups |= KN_GROUP(group);
        text = end;
    }
    return true;
}

static void read_rule(kn_load *load, const kn_attribute *it, kn_tiled_rules *rules) {
    bool is_one_way = strcmp(it->name, "one_way") == 0;
    if (is_one_way || strcmp(it->name, "solid") == 0) {
        if (it->type != KN_ATTRIBUTE_BOOL) {
            kn_load_warn(load, "the property \"%s\" does nothing to collisions unless its type is bool",
                         it->name);
        } else if (is_one_way) {
            if (it->flag) rules->solidity = KN_TILED_ONE_WAY;
        } else if (rules->solidity != KN_TILED_ONE_WAY) {
            rules->solidity = it->flag ? KN_TILED_SOLID : KN_TILED_OPEN;
        }
    } else if (strcmp(it->name, "groups") == 0) {
        const char *text =
            it->type == KN_ATTRIBUTE_INT ? kn_load_text(load, "%lld", (long long)it->whole) : it->text;
        rules->has_groups = text && parse_groups(text, &rules->groups);
        if (!rules->has_groups)
            kn_load_warn(
                load,
                "the property \"groups\" does nothing to collisions unless it lists numbers from 0 to 63");
    }
}

kn_tiled_properties kn_tiled_read_properties(kn_tiled *map, const kn_value *object, bool is_typed) {
    kn_load *load = map->load;
    kn_tiled_properties properties = { .class_name = kn_get_text(load, object, "class", "") };
    if (!*properties.class_name && is_typed) properties.class_name = kn_get_text(load, object, "type", "");
    properties.bytes = strlen(properties.class_name);
    const kn_value *members = kn_member(object, "properties"); // An object, before Tiled 1.2.
    if (!kn_is(members, KN_VALUE_OBJECT) && !kn_get_list(load, object, "properties")) return properties;

    flattener it = { .map = map };
    descend(&it, members, NULL);
    while (it.depth && kn_load_is_ok(load))
        flatten_next(&it);
    properties.attributes = kn_load_allocate(load, it.count, sizeof(kn_attribute));
    for (; properties.attributes && properties.count < it.count; properties.count++) {
        properties.attributes[properties.count] = it.attributes[properties.count];
        read_rule(load, &it.attributes[properties.count], &properties.rules);
    }
    properties.bytes += it.bytes;
    free(it.attributes);
    return properties;
}

kn_tiled_rules kn_tiled_override(kn_tiled_rules outer, kn_tiled_rules inner) {
    return (kn_tiled_rules){ inner.solidity ? inner.solidity : outer.solidity,
                             inner.has_groups || outer.has_groups,
                             inner.has_groups ? inner.groups : outer.groups };
}

void kn_tiled_queue_properties(kn_tiled *map, kn_entity entity, const kn_tiled_properties *properties) {
    if (!properties->bytes || !kn_tiled_charge(map, 1, properties->bytes)) return;
    struct kn_tiled_queued *queued = kn_tiled_allocate(map, 1, sizeof *queued);
    if (!queued) return;
    *queued = (struct kn_tiled_queued){ NULL, entity, *properties,
                                        kn_load_text(map->load, "%s", map->load->place) };
    *(map->last_queued ? &map->last_queued->next : &map->first_queued) = queued;
    map->last_queued = queued;
}

static void resolve(kn_tiled *map, kn_attribute *reference) {
    reference->entity.bits = kn_look_up(&map->entities, (uint64_t)reference->whole, "").index;
    if (!reference->entity.bits) {
        kn_load_warn(map->load, "the property %s refers to object %lld, which is not in the map",
                     kn_quote(reference->name).text, (long long)reference->whole);
    }
    reference->whole = 0;
}

void kn_tiled_apply_properties(kn_tiled *map) {
    kn_load *load = map->load;
    for (const struct kn_tiled_queued *queued = map->first_queued; queued && kn_load_is_ok(load);
         queued = queued->next) {
        const kn_tiled_properties *properties = &queued->properties;
        kn_load_at(load, "%s", queued->place);
        for (kn_attribute *each = properties->attributes;
             each && each < properties->attributes + properties->count; each++) {
            if (each->type == KN_ATTRIBUTE_ENTITY && each->whole) resolve(map, each);
        }
        if (*properties->class_name)
            kn_load_check(load, "class",
                          kn_entity_set_class(map->world, queued->entity, properties->class_name));
        kn_load_check(load, "properties",
                      kn_entity_set_attributes(map->world, queued->entity, properties->attributes,
                                               (int32_t)properties->count));
    }
}

void kn_tiled_set_attribute(kn_tiled *map, kn_entity entity, kn_attribute attribute) {
    kn_load_check(map->load, NULL, kn_entity_set_attributes(map->world, entity, &attribute, 1));
}
