// Attributes, and users' components.
#include "document/knb/knb.h"
#include "document/write/writer.h"
#include "serial/tagged.h"
#include "world/unknown_components.h"

#include <stdlib.h>

static void write_attribute(kn_writer *writer, const kn_attribute *attribute) {
    kn_value marked = kn_null;
    const char *mark = "entity";
    switch (attribute->type) {
    case KN_ATTRIBUTE_BOOL: kn_emit(writer, attribute->name, kn_bool_value(attribute->flag)); return;
    case KN_ATTRIBUTE_INT: kn_emit(writer, attribute->name, kn_int_value(attribute->whole)); return;
    case KN_ATTRIBUTE_FLOAT: kn_emit(writer, attribute->name, kn_double_value(attribute->number)); return;
    case KN_ATTRIBUTE_TEXT: kn_emit(writer, attribute->name, kn_text_value(attribute->text)); return;
    case KN_ATTRIBUTE_FILE:
        mark = "file", marked = kn_text_value(kn_path_from_file(writer, attribute->text));
        break;
    case KN_ATTRIBUTE_COLOR: mark = "color", marked = kn_color_value(writer, attribute->color); break;
    default: marked = kn_refer_to(writer, attribute->entity);
    }
    kn_open_object(writer, attribute->name);
    kn_emit(writer, mark, marked);
    kn_close(writer);
}

void kn_write_attribute_list(kn_writer *writer, const kn_attribute *attributes, int32_t count) {
    if (!count) return;
    kn_open_object(writer, "attributes");
    for (int32_t i = 0; i < count; i++)
        write_attribute(writer, &attributes[i]);
    kn_close(writer);
}

void kn_write_attributes(kn_writer *writer, kn_entity entity) {
    int32_t count;
    const kn_attribute *attributes = kn_entity_attributes(writer->world, entity, &count);
    size_t size = 0; // About what they take in a file.
    for (int32_t i = 0; i < count && size < KN_LEAST_SHARED_BYTES; i++)
        size += strlen(attributes[i].name) + strlen(attributes[i].text) + sizeof(double);
    if (count && !kn_write_shared(writer, "attributes", attributes, size))
        kn_write_attribute_list(writer, attributes, count);
}

// Its references get the names and ids of this file.
static void remap(kn_writer *writer, const kn_value *component, const kn_reference **next, bool is_written) {
    kn_reference_iter iter = { .component = component };
    for (kn_value *mark; (mark = kn_next_reference(&iter)) != NULL; ++*next) {
        if (!is_written) continue;
        const kn_saved_asset *asset = kn_save_asset(writer, (*next)->asset);
        const char *key = mark->items->key;
        *mark->items = asset                 ? kn_text_value(asset->name)
                       : (*next)->tween.bits ? kn_refer_to_tween(writer, (*next)->tween)
                                             : kn_refer_to(writer, (*next)->entity);
        mark->items->key = key;
    }
}

static void write_unknown_components(kn_writer *writer, kn_entity entity) {
    kn_unknown_components kept = kn_unknown_components_of(writer->world, entity);
    const kn_value *all =
        kept.size ? kn_knb_decode_body(writer->load, (kn_bytes){ kept.bytes, kept.size }, 0) : NULL;
    for (size_t i = 0; i < kn_member_count(all); i++) {
        const kn_value *component = &all->items[i];
        kn_component type =
            kn_component_find(writer->world, component->key); // It may have been registered since.
        bool is_written = !kn_component_get(writer->world, entity, type) ||
                          !kn_is_saved_type(kn_component_describe(writer->world, type));
        remap(writer, component, &kept.references, is_written);
        if (is_written) kn_builder_add_whole(&writer->builder, *component);
    }
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const kn_value *)a)->key, ((const kn_value *)b)->key);
}

static int compare_types(const void *a, const void *b) {
    return strcmp(((const kn_user_type_ref *)a)->type->layout.def.name,
                  ((const kn_user_type_ref *)b)->type->layout.def.name);
}

// Its bytes may hold pointers and handles, which would be wrong after a load.
static void report_unsaved(kn_writer *writer, const kn_user_type *type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->store.owners.count; i++)
        count += kn_saved_entity_of(writer, type->store.owners.items[i]) != NULL;
    if (count)
        kn_load_report_missing(
            writer->load, KN_ERROR_MISSING,
            "the component %s of %lu %s was not saved; give its type `fields`, or make it `transient`",
            kn_quote(type->layout.def.name).text, (unsigned long)count, count == 1 ? "entity" : "entities");
}

void kn_list_types(kn_writer *writer) {
    const kn_stores *stores = &writer->world->stores;
    writer->types = kn_load_allocate(writer->load, stores->user_types.count, sizeof *writer->types);
    if (!writer->types) return;
    for (uint32_t i = 0; i < stores->user_types.count; i++) {
        const kn_component_def *def = &stores->user_types.items[i].type->layout.def;
        if (!def->name[0] || def->transient) continue; // A type with no name is a tag.
        if (kn_is_saved_type(def)) {
            writer->types[writer->type_count++] = stores->user_types.items[i];
        } else {
            report_unsaved(writer, stores->user_types.items[i].type);
        }
    }
    qsort(writer->types, writer->type_count, sizeof *writer->types, compare_types);
}

void kn_write_components(kn_writer *writer, kn_entity entity) {
    kn_open_object(writer, "components");
    for (uint32_t i = 0; i < writer->type_count; i++) {
        const kn_user_type *type = writer->types[i].type;
        const void *item = kn_store_find(&type->store, kn_slot_in(entity));
        if (!item) continue;
        kn_write_element(writer, type->layout.def.name, &type->layout, item);
    }
    write_unknown_components(writer, entity);
    uint32_t count;
    kn_value *components = kn_items_so_far(writer, &count);
    if (count > 1) qsort(components, count, sizeof *components, compare_keys);
    kn_close_if_filled(writer);
}
