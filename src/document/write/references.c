// The names by which a file refers to its assets.
#include "document/write/writer.h"
#include "file/path.h"

const char *kn_path_from_file(kn_writer *writer, const char *path) {
    return kn_load_name(writer->load, kn_is_path(path) ? kn_load_relate(writer->load, path) : path);
}

// A stand-in has nothing to embed, and pixels that were changed are no longer the file's.
static bool is_linked(const kn_writer *writer, kn_asset asset) {
    kn_world *world = writer->world;
    kn_asset_kind kind = kn_asset_kind_of(world, asset);
    if (!kn_asset_source(world, asset)[0] || (kind != KN_ASSET_IMAGE && kind != KN_ASSET_FONT)) return false;
    bool has_content = kind == KN_ASSET_IMAGE ? kn_image_get(world, asset).pixels != NULL
                                              : kn_font_get(world, asset).provide != NULL;
    return !has_content || (!writer->def.embed_assets && kn_asset_revision(world, asset) == 1);
}

static const char *relative_name(kn_writer *writer, const char *name) {
    const char *related = kn_path_from_file(writer, name);
    bool is_plain = kn_is_relative_name(related) || kn_path_is_absolute(related);
    return is_plain ? related : kn_load_text(writer->load, "./%s", related);
}

// A name that is made from a path is made from the file's own path to it, so that the two can be moved
// together.
static const char *name_in_file(kn_writer *writer, kn_asset asset, const char *path) {
    kn_world *world = writer->world;
    const char *name = kn_asset_name(world, asset),
               *suffix = path ? kn_after_path(name, kn_asset_source(world, asset)) : NULL;
    if (kn_is_default_asset_name(name))
        return kn_load_text(writer->load, "Asset_%lu", (unsigned long)writer->unnamed_count++);
    if (!suffix && !kn_asset_is_named_by_path(world, asset)) return name;
    const char *related =
        suffix ? kn_load_text(writer->load, "%s%s", path, suffix) : relative_name(writer, name);
    kn_asset_kind kind = kn_asset_kind_of(world, asset);
    kn_entry *entry = kn_enter(writer->load, &writer->asset_names, kind, related);
    bool is_free = entry && !entry->index++ && !kn_asset_find(world, kind, related).bits &&
                   !kn_is_default_asset_name(related);
    return is_free ? related : name;
}

kn_saved_asset *kn_save_asset(kn_writer *writer, kn_asset asset) {
    kn_asset_kind kind = kn_asset_kind_of(writer->world, asset);
    bool is_built_in = kn_is_built_in_name(kn_asset_name(writer->world, asset));
    if (!kind || (is_built_in && kind != KN_ASSET_MESH)) return NULL;
    kn_entry *entry = kn_enter(writer->load, &writer->assets, asset.bits, "");
    if (!entry || entry->pointer) return entry ? (kn_saved_asset *)entry->pointer : NULL;

    kn_saved_asset *saved = kn_load_allocate(writer->load, 1, sizeof *saved);
    if (!saved) return NULL;
    entry->pointer = saved;
    saved->asset = asset;
    if (is_linked(writer, asset))
        saved->path = kn_path_from_file(writer, kn_asset_source(writer->world, asset));
    saved->name = name_in_file(writer, asset, saved->path);
    if (is_built_in) return saved;
    *(writer->last_asset[kind] ? &writer->last_asset[kind]->next : &writer->first_asset[kind]) = saved;
    return writer->last_asset[kind] = saved;
}

void kn_write_asset(kn_writer *writer, const char *key, kn_asset asset) {
    const kn_saved_asset *saved = kn_save_asset(writer, asset);
    if (saved) kn_emit(writer, key, kn_words(saved->name));
}
