// Reading custom properties, and flattening their classes and lists into attributes.
#include "io/tiled/tiled.h"

#include "io/grow.h"

#include <stdlib.h>
#include <string.h>

/// The members of a class's value, or the items of a list, that are being flattened.
typedef struct level {
    /// A list of typed properties; or an object of bare values, as JSON has for a class, and had for all
    /// before Tiled 1.2.
    const kn_value *members;
    size_t index;
    const char *prefix;
    const char *path;               ///< Of the file that has the members.
    const kn_tiled_class *of_class; ///< Optional. Its defaults follow the members that are set.
    kn_lookup set;                  ///< The names of those members.
} level;

typedef struct flattener {
    kn_tiled *map;
    const kn_value *old_types; ///< The "propertytypes" of JSON before Tiled 1.2.
    kn_attribute *attributes;
    size_t count, capacity;
    level *levels;
    size_t depth, level_capacity;
} flattener;

static void descend(flattener *it, const kn_value *members, const char *name,
                    const kn_tiled_class *of_class) {
    kn_load *load = it->map->load;
    if (it->depth == KN_TILED_MAX_DEPTH) {
        kn_load_fail(load, KN_ERROR_LIMIT, "properties are nested over %d deep", KN_TILED_MAX_DEPTH);
        return;
    }
    level *grown = kn_with_room(it->levels, it->depth, &it->level_capacity, sizeof *grown);
    if (!grown) {
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        return;
    }
    it->levels = grown;
    if (of_class) kn_tiled_charge(it->map, 1, 512); // For the set of names.
    it->levels[it->depth++] = (level){ .members = members,
                                       .prefix = name ? kn_load_text(load, "%s.", name) : "",
                                       .path = load->path,
                                       .of_class = of_class };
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
}

static const char *type_of(const kn_value *value) {
    switch (value ? value->kind : KN_VALUE_NULL) {
    case KN_VALUE_OBJECT: return "class";
    case KN_VALUE_LIST: return "list";
    case KN_VALUE_INT: return "int";
    case KN_VALUE_DOUBLE: return "float";
    case KN_VALUE_BOOL: return "bool";
    default: return "string";
    }
}

// Whether a bare value can be of the type that its class declares, which may have changed since the map was
// saved.
static bool fits(const char *type, const kn_value *value) {
    const char *text = kn_text_of(value);
    if (strcmp(type, "color") == 0) return text && (!*text || kn_color_parse(text, &(kn_color){ 0 }));
    if (strcmp(type, "file") == 0) return text != NULL;
    if (strcmp(type, "float") == 0) return kn_is_number(value);
    return strcmp(strcmp(type, "object") == 0 ? "int" : type, type_of(value)) == 0;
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

// `property` has the types, and may be null. A project spells its key otherwise than a map.
static void flatten(flattener *it, const char *name, const char *type, const kn_value *property,
                    const kn_value *value) {
    kn_load *load = it->map->load;
    if (strcmp(type, "string") == 0) type = type_of(value);
    if (strcmp(type, "class") == 0) {
        const char *class_name =
            kn_get_text(load, property, "propertytype", kn_get_text(load, property, "propertyType", ""));
        add(it, (kn_attribute){ name, KN_ATTRIBUTE_TEXT, .text = class_name });
        descend(it, kn_is(value, KN_VALUE_OBJECT) ? value : kn_member(property, "properties"), name,
                kn_tiled_find_class(it->map, class_name, KN_TILED_FOR_PROPERTY));
    } else if (strcmp(type, "list") == 0) {
        add(it, (kn_attribute){ name, KN_ATTRIBUTE_INT, .whole = (int64_t)kn_length_of(value) });
        descend(it, value, name, NULL);
    } else {
        add(it, read_value(load, name, type, value));
    }
}

static void flatten_bare(flattener *it, const level *top, const char *name, const kn_value *value) {
    kn_load *load = it->map->load;
    const kn_value *declared =
        top->of_class ? kn_lookup_find(&top->of_class->by_name, 0, value->key).pointer : NULL;
    const char *type = kn_get_text(load, declared, "type", "string");
    if (!fits(type, value)) type = "string";
    if (it->depth == 1) type = kn_get_text(load, it->old_types, value->key, "string");
    flatten(it, name, type, declared, value);
}

// After the members that are set come the defaults of their class, and then the level ends.
static void finish_members(flattener *it, level *top) {
    if (top->of_class) {
        *top = (level){ top->of_class->members, 0, top->prefix, top->of_class->path, NULL, top->set };
    } else {
        it->depth--;
    }
}

static void flatten_next(flattener *it) {
    kn_load *load = it->map->load;
    level *top = &it->levels[it->depth - 1];
    if (!kn_has_items(top->members) || top->index == top->members->count) {
        finish_members(it, top);
        return;
    }
    load->path = top->path;
    const kn_value *item = &top->members->items[top->index++];
    const char *key = item->key ? item->key : kn_get_text(load, item, "name", NULL);
    if (!key) key = kn_load_text(load, "%zu", top->index - 1);
    const char *name = kn_load_text(load, "%s%s", top->prefix, key);
    if (!kn_tiled_charge(it->map, 1, strlen(name) + sizeof(kn_entry)) || !*name) return;
    if (top->of_class) {
        kn_lookup_insert(load, &top->set, 0, key);
    } else if (kn_lookup_find(&top->set, 0, key).text) {
        return;
    }
    if (item->key) {
        flatten_bare(it, top, name, item);
    } else {
        flatten(it, name, kn_get_text(load, item, "type", "string"), item,
                kn_is(item, KN_VALUE_OBJECT) ? kn_member(item, "value") : item);
    }
}

static int compare_properties(const void *a, const void *b) {
    const kn_tiled_property *left = a, *right = b;
    int order = strcmp(left->attributes->name, right->attributes->name);
    return order ? order : (left->place > right->place) - (left->place < right->place);
}

// Flattens the next of the outermost members. It has no attributes if it has no name, or if the load fails.
static kn_tiled_property read_property(flattener *it) {
    it->count = 0;
    do
        flatten_next(it);
    while (it->depth > 1 && kn_load_is_ok(it->map->load));
    kn_attribute *attributes =
        it->count ? kn_load_allocate(it->map->load, it->count, sizeof *attributes) : NULL;
    if (!attributes) return (kn_tiled_property){ 0 };
    return (kn_tiled_property){ memcpy(attributes, it->attributes, it->count * sizeof *attributes), it->count,
                                it->levels[0].index };
}

static kn_tiled_properties read_members(kn_tiled *map, const kn_value *members, const char *path,
                                        const kn_value *old_types) {
    kn_load *load = map->load;
    kn_tiled_property *items =
        kn_has_items(members) ? kn_tiled_allocate(map, members->count, sizeof *items) : NULL;
    if (!items) return (kn_tiled_properties){ 0 };
    const char *outer_path = load->path;
    load->path = path;
    flattener it = { .map = map, .old_types = old_types };
    descend(&it, members, NULL, NULL);
    size_t count = 0;
    for (size_t i = 0; i < members->count && it.depth && kn_load_is_ok(load); i++) {
        items[count] = read_property(&it);
        count += items[count].count > 0;
    }
    free(it.attributes);
    free(it.levels);
    kn_tiled_rules rules = kn_tiled_read_rules(load, items, count);
    load->path = outer_path;
    qsort(items, count, sizeof *items, compare_properties);
    return (kn_tiled_properties){ NULL, items, count, rules };
}

kn_tiled_properties kn_tiled_read_properties(kn_tiled *map, const kn_value *object, bool is_typed) {
    kn_load *load = map->load;
    const kn_value *members = kn_member(object, "properties");
    if (!kn_is(members, KN_VALUE_OBJECT)) members = kn_get_list(load, object, "properties");
    kn_tiled_properties properties =
        read_members(map, members, load->path, kn_member(object, "propertytypes"));
    const char *class_name = kn_get_text(load, object, "class", "");
    if (!*class_name && is_typed) class_name = kn_get_text(load, object, "type", "");
    if (*class_name) properties.class_name = class_name;
    return properties;
}

kn_tiled_properties kn_tiled_class_defaults(kn_tiled *map, const char *name, kn_tiled_use use) {
    kn_tiled_class *found = kn_tiled_find_class(map, name, use);
    if (!found) return (kn_tiled_properties){ 0 };
    if (!found->has_defaults) found->defaults = read_members(map, found->members, found->path, NULL);
    found->has_defaults = true;
    return found->defaults;
}
