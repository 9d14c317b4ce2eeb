// Users' components.
#include "document/knb/knb.h"
#include "document/marks.h"
#include "document/read/drawing.h"
#include "document/read/motion.h"
#include "world/unknown_components.h"

#include <stdio.h>

// What the entity is to keep.
typedef struct unknown_components {
    kn_value *unknown;
    uint32_t unknown_count;
    KN_ARRAY(kn_reference) references;
} unknown_components;

// Null unless it is registered, and can be saved.
static const kn_component_def *type_of(const kn_reader *reader, const kn_value *component) {
    const kn_component_def *def =
        kn_component_describe(reader->world, kn_component_find(reader->world, component->key));
    return def && kn_is_saved_type(def) ? def : NULL;
}

static void add_known(kn_reader *reader, const kn_value *component, const kn_component_def *def) {
    void *item = kn_load_allocate(reader->load, 1, def->size);
    if (item) kn_doc_read_fields(reader, component, kn_fields_of_type(def), item);
    if (kn_doc_is_ok(reader) &&
        !kn_component_add(reader->world, kn_doc_current(reader)->made,
                          kn_component_find(reader->world, def->name), def->size ? item : NULL))
        kn_doc_check(reader, NULL, kn_world_last_status(reader->world));
}

static void warn_of_unknown(kn_reader *reader, const char *name) {
    kn_entry *entry = kn_enter(reader->load, &reader->reading->unknown_types, 0, name);
    if (!entry || entry->index++) return;
    kn_doc_warn(reader, "the program has registered no such type with a table of fields, so it is only kept, "
                        "to be saved again");
}

static void note_references(kn_reader *reader, const kn_value *component, bool is_known,
                            unknown_components *kept) {
    kn_mark_iter iter = { .component = component };
    for (const kn_value *mark; (mark = kn_next_mark(&iter)) != NULL;) {
        kn_asset_kind kind = kn_marked_asset_kind(mark);
        if (is_known && !kind) continue;
        kn_reference reference = { 0 };
        if (kind) reference.asset = kn_doc_asset(reader, mark, mark->items[0].key, kind);
        if (kn_marks(mark, "tween")) reference.tween = kn_doc_tween_in(reader, mark->items);
        if (kn_marks(mark, "entity")) reference.entity = kn_doc_entity_in(reader, "entity", mark->items);
        if (KN_LOAD_RESERVE(reader->load, kept->references, kept->references.count + 1))
            KN_PUSH(kept->references, reference);
    }
}

static void read_component(kn_reader *reader, const kn_value *component, const kn_component_def *def,
                           unknown_components *kept) {
    char place[sizeof(kn_quoted) + 16];
    snprintf(place, sizeof place, "component %s", kn_quote(component->key).text);
    if (component->kind != KN_VALUE_OBJECT)
        kn_doc_expected(reader, "components", "made of objects, such as {\"health\": {}}", component);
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
    if (kn_doc_is_ok(reader) &&
        !kn_unknown_components_add(reader->world, kn_doc_current(reader)->made, given))
        kn_doc_fail(reader, KN_ERROR_MEMORY, "out of memory");
    KN_RELEASE(&reader->world->allocator, output.bytes);
}

void kn_doc_read_components(kn_reader *reader) {
    const kn_value *all = kn_doc_object(reader, kn_doc_current(reader)->object, "components");
    if (!all) return;
    unknown_components kept = { .unknown = kn_load_allocate(reader->load, all->count, sizeof(kn_value)) };
    // The unknown go first, since their references are found again by counting.
    for (int is_known = 0; is_known < 2; is_known++) {
        for (size_t i = 0; i < all->count && kn_doc_is_ok(reader); i++) {
            const kn_component_def *def = type_of(reader, &all->items[i]);
            if (all->items[i].kind != KN_VALUE_NULL && (def != NULL) == is_known)
                read_component(reader, &all->items[i], def, &kept);
        }
    }
    if (kept.unknown_count || kept.references.count) keep(reader, &kept);
    KN_RELEASE(&reader->world->allocator, kept.references);
}
