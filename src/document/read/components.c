// Users' components.
#include "document/knb/knb.h"
#include "document/read/reader.h"
#include "serial/tagged.h"
#include "world/unknown_components.h"

#include <stdio.h>

// What the entity is to keep.
typedef struct unknown_components {
    kn_value *unknown;
    uint32_t unknown_count;
    KN_ARRAY(kn_reference) references;
} unknown_components;

// Null unless it is registered, and can be saved.
static kn_user_type *type_of(const kn_reader *reader, const kn_value *component) {
    kn_user_type *type = kn_user_type_of(reader->world, kn_component_find(reader->world, component->key));
    return type && kn_is_saved_type(&type->layout.def) ? type : NULL;
}

// It is read apart, since a failed load would run the type's release hook on half an instance.
static void add_known(kn_reader *reader, const kn_value *component, kn_user_type *type) {
    const kn_component_def *def = &type->layout.def;
    kn_record_buffer small;
    void *read = def->size <= sizeof small ? small.bytes : kn_load_allocate(reader->load, 1, def->size);
    if (!read) return;
    kn_fill_defaults(def, read);
    kn_read_struct(reader, component, &type->layout, read);
    if (!kn_reader_is_ok(reader)) return;
    void *item = kn_store_ensure(reader->world, &type->store, kn_slot_in(kn_current_entity(reader)->made));
    if (item) {
        memcpy(item, read, def->size);
    } else {
        kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
    }
}

static void warn_of_unknown(kn_reader *reader, const char *name) {
    kn_entry *entry = kn_lookup_insert(reader->load, &reader->reading->unknown_types, 0, name);
    if (!entry || entry->index++) return;
    kn_load_warn(reader->load,
                 "the program has registered no such type with a table of fields, so it is only kept, "
                 "to be saved again");
}

static void note_references(kn_reader *reader, const kn_value *component, bool is_known,
                            unknown_components *kept) {
    kn_reference_iter iter = { .component = component };
    for (const kn_value *mark; (mark = kn_next_reference(&iter)) != NULL;) {
        kn_asset_kind kind = kn_tagged_asset_kind(mark);
        if (is_known && !kind) continue;
        kn_reference reference = { 0 };
        if (kind) reference.asset = reader->find_asset(reader, mark, mark->items[0].key, kind, 0);
        if (kn_is_tagged(mark, "tween")) reference.tween = kn_read_tween(reader, mark->items);
        if (kn_is_tagged(mark, "entity")) reference.entity = kn_read_entity(reader, "entity", mark->items);
        if (KN_LOAD_RESERVE(reader->load, kept->references, kept->references.count + 1))
            KN_PUSH(kept->references, reference);
    }
}

static void read_component(kn_reader *reader, const kn_value *component, kn_user_type *def,
                           unknown_components *kept) {
    char place[sizeof(kn_quoted) + 16];
    snprintf(place, sizeof place, "component %s", kn_quote(component->key).text);
    if (component->kind != KN_VALUE_OBJECT)
        kn_expected(reader->load, "components", "made of objects, such as {\"health\": {}}", component);
    reader->part = place;
    if (def) {
        add_known(reader, component, def);
    } else {
        warn_of_unknown(reader, component->key);
        kept->unknown[kept->unknown_count++] = *component;
    }
    note_references(reader, component, def != NULL, kept);
    reader->part = NULL;
}

static void keep(kn_reader *reader, const unknown_components *kept) {
    kn_output output = { .load = reader->load };
    kn_knb_encode_body(
        &output,
        &(kn_value){ .kind = KN_VALUE_OBJECT, .count = kept->unknown_count, .items = kept->unknown });
    kn_unknown_components given = { output.bytes.items, output.bytes.count, kept->references.items,
                                    kept->references.count };
    if (kn_reader_is_ok(reader) &&
        !kn_unknown_components_add(reader->world, kn_current_entity(reader)->made, given))
        kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
    KN_RELEASE(&reader->world->allocator, output.bytes);
}

void kn_read_components(kn_reader *reader) {
    const kn_value *all = kn_get_object(reader->load, kn_current_entity(reader)->object, "components");
    if (!all) return;
    unknown_components kept = { .unknown = kn_load_allocate(reader->load, all->count, sizeof(kn_value)) };
    // The unknown go first, since their references are found again by counting.
    for (int is_known = 0; is_known < 2; is_known++) {
        for (size_t i = 0; i < all->count && kn_reader_is_ok(reader); i++) {
            kn_user_type *def = type_of(reader, &all->items[i]);
            if (all->items[i].kind != KN_VALUE_NULL && (def != NULL) == is_known)
                read_component(reader, &all->items[i], def, &kept);
        }
    }
    if (kept.unknown_count || kept.references.count) keep(reader, &kept);
    KN_RELEASE(&reader->world->allocator, kept.references);
}
