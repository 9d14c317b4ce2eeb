// Giving classes and properties to entities and to the tiles of a set, as attributes.
#include "io/tiled/tiled.h"

#include <string.h>

struct kn_tiled_queued {
    struct kn_tiled_queued *next;
    kn_entity entity;
    kn_tiled_properties properties;
    const char *place;
};

// The attributes of all the properties, in scratch memory. The world's copy of them is charged for.
static kn_attribute *list_attributes(kn_tiled *map, kn_tiled_properties properties, int32_t *count) {
    size_t total = 0, bytes = properties.class_name ? strlen(properties.class_name) : 0;
    for (size_t i = 0; i < properties.count; i++)
        total += properties.items[i].count;
    *count = 0;
    kn_attribute *list = kn_tiled_charge(map, total, sizeof *list)
                             ? kn_load_allocate_scratch(map->load, total, sizeof *list)
                             : NULL;
    for (size_t i = 0; list && i < properties.count; i++) {
        for (size_t j = 0; j < properties.items[i].count; j++) {
            kn_attribute attribute = list[(*count)++] = properties.items[i].attributes[j];
            bytes += strlen(attribute.name) + (attribute.text ? strlen(attribute.text) : 0);
        }
    }
    kn_tiled_charge(map, bytes, 1);
    return list;
}

kn_tile_data kn_tiled_tile_data(kn_tiled *map, int32_t tile, kn_tiled_properties properties) {
    int32_t count = 0;
    kn_attribute *list = list_attributes(map, properties, &count);
    for (int32_t i = 0; i < count; i++) {
        if (list[i].type == KN_ATTRIBUTE_ENTITY) list[i].type = KN_ATTRIBUTE_INT;
    }
    return (kn_tile_data){ tile, properties.class_name, count, list };
}

void kn_tiled_queue_properties(kn_tiled *map, kn_entity entity, kn_tiled_properties properties) {
    struct kn_tiled_queued *queued =
        properties.class_name || properties.count ? kn_tiled_allocate(map, 1, sizeof *queued) : NULL;
    if (!queued) return;
    *queued =
        (struct kn_tiled_queued){ NULL, entity, properties, kn_load_text(map->load, "%s", map->load->place) };
    *(map->last_queued ? &map->last_queued->next : &map->first_queued) = queued;
    map->last_queued = queued;
}

// An id that no object has is entered with no entity, so that it gets one warning.
static kn_entity resolve(kn_tiled *map, kn_attribute reference) {
    kn_entry found = kn_lookup_find(&map->entities, (uint64_t)reference.whole, "");
    if (!found.text) {
        kn_load_warn(map->load, "the property %s refers to object %lld, which is not in the map",
                     kn_quote(reference.name).text, (long long)reference.whole);
        kn_lookup_insert(map->load, &map->entities, (uint64_t)reference.whole, "");
    }
    return (kn_entity){ found.index };
}

void kn_tiled_apply_properties(kn_tiled *map) {
    kn_load *load = map->load;
    for (const struct kn_tiled_queued *queued = map->first_queued; queued && kn_load_is_ok(load);
         queued = queued->next) {
        kn_load_at(load, "%s", queued->place);
        int32_t count = 0;
        kn_attribute *list = list_attributes(map, queued->properties, &count);
        for (int32_t i = 0; i < count; i++) {
            if (list[i].type == KN_ATTRIBUTE_ENTITY && list[i].whole) list[i].entity = resolve(map, list[i]);
        }
        kn_load_check(load, "class",
                      kn_entity_set_class(map->world, queued->entity, queued->properties.class_name));
        kn_load_check(load, "properties", kn_entity_set_attributes(map->world, queued->entity, list, count));
    }
}

void kn_tiled_set_attribute(kn_tiled *map, kn_entity entity, kn_attribute attribute) {
    kn_load_check(map->load, NULL, kn_entity_set_attributes(map->world, entity, &attribute, 1));
}
