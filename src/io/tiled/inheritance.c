// How properties override each other, and what `solid`, `one_way` and `groups` then say.
#include "io/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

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
        } else {
            *(is_one_way ? &rules->one_way : &rules->solid) = it->flag ? KN_TILED_ON : KN_TILED_OFF;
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

// `solid` alone means a wall or a trigger, whatever `one_way` would be inherited.
kn_tiled_rules kn_tiled_read_rules(kn_load *load, const kn_tiled_property *items, size_t count) {
    kn_tiled_rules rules = { 0 };
    for (size_t i = 0; i < count; i++)
        read_rule(load, items[i].attributes, &rules);
    if (rules.solid && !rules.one_way) rules.one_way = KN_TILED_OFF;
    return rules;
}

kn_tiled_rules kn_tiled_override(kn_tiled_rules outer, kn_tiled_rules inner) {
    return (kn_tiled_rules){ inner.solid ? inner.solid : outer.solid,
                             inner.one_way ? inner.one_way : outer.one_way,
                             inner.has_groups || outer.has_groups,
                             inner.has_groups ? inner.groups : outer.groups };
}

kn_tiled_solidity kn_tiled_solidity_of(kn_tiled_rules rules) {
    if (rules.one_way == KN_TILED_ON) return KN_TILED_ONE_WAY;
    if (rules.solid == KN_TILED_ON) return KN_TILED_SOLID;
    return rules.solid == KN_TILED_OFF ? KN_TILED_OPEN : KN_TILED_UNSET;
}

kn_tiled_rules kn_tiled_imposed_by(kn_tiled_rules layer) {
    kn_tiled_setting both = kn_tiled_solidity_of(layer) == KN_TILED_OPEN ? KN_TILED_OFF : KN_TILED_INHERIT;
    return (kn_tiled_rules){ .solid = both, .one_way = both };
}

kn_tiled_properties kn_tiled_inherit(kn_tiled *map, kn_tiled_properties outer, kn_tiled_properties inner) {
    kn_tiled_properties merged = inner.count ? inner : outer;
    merged.class_name = inner.class_name ? inner.class_name : outer.class_name;
    merged.rules = kn_tiled_override(outer.rules, inner.rules);
    kn_tiled_property *items =
        outer.count && inner.count ? kn_tiled_allocate(map, outer.count + inner.count, sizeof *items) : NULL;
    if (!items) return merged;
    merged.items = items;
    merged.count = 0;
    for (size_t i = 0, o = 0; i < inner.count || o < outer.count;) {
        int order = i == inner.count ? 1 : -1;
        if (i < inner.count && o < outer.count)
            order = strcmp(inner.items[i].attributes->name, outer.items[o].attributes->name);
        if (order < 0) items[merged.count++] = inner.items[i++];
        if (order > 0) items[merged.count++] = outer.items[o];
        o += order >= 0;
    }
    return merged;
}

kn_tiled_properties kn_tiled_with_defaults(kn_tiled *map, kn_tiled_properties properties, kn_tiled_use use) {
    return kn_tiled_inherit(map, kn_tiled_class_defaults(map, properties.class_name, use), properties);
}
