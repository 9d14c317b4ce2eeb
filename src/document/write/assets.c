// The definitions of the assets that the saved entities use.
#include "document/assets/asset_type.h"
#include "world/world.h"

#include <stdlib.h>

typedef struct definition {
    const kn_saved_asset *saved;
    uint64_t group; ///< The place of the first of its name.
    uint64_t stamp;
} definition;

static int compare_definitions(const void *a, const void *b) {
    const definition *first = a, *second = b;
    if (first->group != second->group) return first->group < second->group ? -1 : 1;
    return (first->stamp > second->stamp) - (first->stamp < second->stamp);
}

// In the order of first use, but namesakes go from the oldest, so that a name finds the same one after a
// load.
static const definition *list_definitions(kn_writer *writer, kn_asset_kind kind, size_t *count) {
    for (const kn_saved_asset *saved = writer->first_asset[kind]; saved; saved = saved->next)
        ++*count;
    definition *list = *count ? kn_load_allocate(writer->load, *count, sizeof *list) : NULL, *end = list;
    kn_lookup groups = { 0 };
    for (const kn_saved_asset *saved = writer->first_asset[kind]; saved; saved = saved->next) {
        kn_entry *entry =
            kn_lookup_insert(writer->load, &groups, 0, kn_asset_name(writer->world, saved->asset));
        if (!entry || !end) return NULL;
        if (!entry->index) entry->index = groups.count;
        *end++ = (definition){ saved, entry->index, kn_asset_record_of(writer->world, saved->asset)->stamp };
    }
    if (list) qsort(list, *count, sizeof *list, compare_definitions);
    return list;
}

static void write_common_keys(kn_writer *writer, const kn_saved_asset *saved) {
    const kn_asset_record *record = kn_asset_record_of(writer->world, saved->asset);
    kn_asset_keys keys = { .name = saved->needs_name ? kn_asset_name(writer->world, saved->asset) : NULL,
                           .overrides = saved->overrides,
                           .lenient = !saved->path && record->is_lenient,
                           .pristine = saved->overrides && !saved->path && record->is_decoded &&
                                       !record->is_modified };
    kn_write_struct(writer, &kn_asset_keys_type, &keys);
}

// From the last kind to the first, since writing one finds those that it uses.
void kn_write_assets(kn_writer *writer) {
    kn_open_object(writer, "assets");
    for (size_t i = KN_COUNT_OF(kn_asset_kinds); i--;) {
        kn_asset_kind kind = kn_asset_kinds[i].kind;
        kn_open_object(writer, kn_asset_kinds[i].section);
        size_t count = 0;
        const definition *list = list_definitions(writer, kind, &count);
        for (size_t at = 0; list && at < count && kn_load_is_ok(writer->load); at++) {
            const kn_saved_asset *saved = list[at].saved;
            kn_open_object(writer, saved->name);
            write_common_keys(writer, saved);
            kn_asset_type_of(kind)->save(writer, saved);
            kn_close(writer);
        }
        kn_close_if_filled(writer);
    }
    kn_write_paths(writer);
    kn_close_if_filled(writer);
}
