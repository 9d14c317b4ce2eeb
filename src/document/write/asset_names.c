// Which assets a file holds, and the names and paths by which it refers to them.
#include "document/asset_sharing.h"
#include "document/write/writer.h"
#include "file/path.h"
#include "world/world.h"

// A level or a prefab says nothing of the program that saved it.
static bool is_saved_game(const kn_writer *writer) {
    return !writer->def.root.bits && !writer->def.as_level;
}

// Lists how the program has a path, so that a load can find the file after either has moved. False if the
// same written path has another spelling already.
static bool list_path(kn_writer *writer, const char *written, const char *path) {
    if (!is_saved_game(writer)) return true;
    const char *spelling = kn_load_text(writer->load, "%s", kn_load_name(writer->load, path));
    kn_entry *entry = kn_lookup_insert(writer->load, &writer->path_spellings, 0, written);
    if (!entry || entry->pointer) return entry && strcmp(entry->pointer, spelling) == 0;
    entry->pointer = spelling;
    kn_saved_path *listed = kn_load_allocate(writer->load, 1, sizeof *listed);
    if (!listed) return false;
    *listed = (kn_saved_path){ written, spelling, NULL };
    *(writer->last_path ? &writer->last_path->next : &writer->first_path) = listed;
    writer->last_path = listed;
    return true;
}

static const char *relate(kn_writer *writer, const char *path) {
    return kn_load_name(writer->load, kn_is_path(path) ? kn_load_relate(writer->load, path) : path);
}

const char *kn_path_from_file(kn_writer *writer, const char *path) {
    const char *written = relate(writer, path);
    if (kn_is_path(path)) list_path(writer, written, path);
    return written;
}

void kn_write_paths(kn_writer *writer) {
    kn_open_object(writer, "paths");
    for (const kn_saved_path *path = writer->first_path; path; path = path->next)
        kn_emit(writer, path->written, kn_text_value(path->spelling));
    kn_close_if_filled(writer);
}

// A stand-in has nothing to embed, and pixels that were modified are no longer the file's.
static bool is_linked(const kn_writer *writer, const kn_asset_record *record) {
    if (!record->source || (record->kind != KN_ASSET_IMAGE && record->kind != KN_ASSET_FONT)) return false;
    bool has_content = record->kind == KN_ASSET_IMAGE
                           ? kn_image_get(writer->world, record->handle).pixels != NULL
                           : kn_font_get(writer->world, record->handle).provide != NULL;
    return !has_content || (!writer->def.embed_assets && !record->is_modified);
}

static bool take_key(kn_writer *writer, kn_asset_kind kind, const char *key) {
    if (kn_is_default_asset_name(key)) return false;
    kn_entry *entry = kn_lookup_insert(writer->load, &writer->asset_names, kind, key);
    return !entry || !entry->index++;
}

// A name that is made from a path gets a key that is made from the file's own path to it, so that the two can
// be moved together. Null if that key would not give the name back.
static const char *key_from_path(kn_writer *writer, const kn_saved_asset *saved) {
    kn_world *world = writer->world;
    kn_asset_kind kind = kn_asset_kind_of(world, saved->asset);
    const char *name = kn_asset_name(world, saved->asset), *source = kn_asset_source(world, saved->asset);
    const char *suffix = saved->path ? kn_after_path(name, source) : NULL;
    const char *written = suffix ? saved->path : relate(writer, name);
    if (!suffix && (!kn_is_path(name) || kn_path_is_absolute(written))) return NULL;
    if (!suffix && !kn_is_relative_name(written)) written = kn_load_text(writer->load, "./%s", written);
    const char *key = kn_load_text(writer->load, "%s%s", written, suffix ? suffix : "");
    // With no list of paths, a load would take an asset whose name is the key itself.
    bool is_shadowed =
        !is_saved_game(writer) && strcmp(key, name) != 0 && kn_asset_find(world, kind, key).bits;
    return !is_shadowed && take_key(writer, kind, key) && list_path(writer, written, suffix ? source : name)
               ? key
               : NULL;
}

static void choose_key(kn_writer *writer, kn_saved_asset *saved) {
    const kn_asset_record *record = kn_asset_record_of(writer->world, saved->asset);
    const char *name = kn_asset_name(writer->world, saved->asset);
    if (record->is_unnamed) {
        saved->name = kn_load_text(writer->load, "Asset_%lu", (unsigned long)writer->unnamed_count++);
        if (is_saved_game(writer)) kn_note_saved_asset(writer->load, saved->asset, saved->name);
        return;
    }
    saved->overrides = is_saved_game(writer) && (record->origin == KN_ORIGIN_PROGRAM || record->held ||
                                                 record->is_modified || record->overrides);
    if (kn_asset_is_named_by_path(writer->world, saved->asset)) saved->name = key_from_path(writer, saved);
    if (saved->name) return;

    saved->name = name;
    while (!take_key(writer, record->kind, saved->name))
        saved->name = kn_load_text(writer->load, "%s (%lu)", name, (unsigned long)++writer->namesake_count);
    saved->needs_name =
        saved->name != name || kn_is_relative_name(name) || (saved->path && kn_after_path(name, saved->path));
}

kn_saved_asset *kn_save_asset(kn_writer *writer, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(writer->world, asset);
    const char *name = kn_asset_name(writer->world, asset);
    if (!record || (record->kind == KN_ASSET_FONT && kn_is_built_in_name(name))) return NULL;
    kn_entry *entry = kn_lookup_insert(writer->load, &writer->assets, asset.bits, "");
    if (!entry || entry->pointer) return entry ? (kn_saved_asset *)entry->pointer : NULL;

    kn_saved_asset *saved = kn_load_allocate(writer->load, 1, sizeof *saved);
    if (!saved) return NULL;
    entry->pointer = saved;
    saved->asset = asset;
    if (kn_is_built_in_name(name)) {
        saved->name = name;
        return saved;
    }
    if (is_linked(writer, record)) {
        saved->path = relate(writer, record->source);
        list_path(writer, saved->path, record->source);
    }
    choose_key(writer, saved);
    kn_asset_kind kind = record->kind;
    *(writer->last_asset[kind] ? &writer->last_asset[kind]->next : &writer->first_asset[kind]) = saved;
    return writer->last_asset[kind] = saved;
}
