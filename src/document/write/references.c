// The names and ids by which a file refers to its entities and assets.
#include "document/write/writer.h"
#include "file/path.h"
#include "world/tree.h"

#include <stdio.h>

// Asking for a default name would make the world keep it.
static const char *own_name(kn_world *world, kn_entity entity) {
    if (!kn_store_has(&world->names.store, kn_slot_in(entity))) return NULL;
    char usual[32];
    snprintf(usual, sizeof usual, "Entity_%lld", (long long)kn_id_of(world, entity));
    const char *name = kn_entity_name(world, entity);
    return strcmp(name, usual) != 0 ? name : NULL;
}

void kn_list_entities(kn_writer *writer) {
    kn_world *world = writer->world;
    uint32_t root = kn_slot_in(writer->def.root), first = root ? root : kn_tree_walk(world, 0, 0), count = 0;
    for (uint32_t slot = first; slot; slot = kn_tree_walk(world, root, slot))
        count++;
    writer->entities = kn_load_allocate(writer->load, count, sizeof *writer->entities);
    for (uint32_t slot = first; slot && writer->entities; slot = kn_tree_walk(world, root, slot)) {
        kn_entity entity = kn_entity_at(world, slot);
        kn_saved_entity saved = { .entity = entity,
                                  .name = own_name(world, entity),
                                  .id = root ? writer->entity_count : kn_id_of(world, entity) };
        writer->entities[writer->entity_count++] = saved;
        kn_entry *entry = kn_enter(writer->load, &writer->by_handle, entity.bits, "");
        if (entry) entry->index = writer->entity_count;
        entry = saved.name ? kn_enter(writer->load, &writer->name_counts, 0, saved.name) : NULL;
        if (entry) entry->index++;
    }
}

kn_saved_entity *kn_saved_entity_of(const kn_writer *writer, kn_entity entity) {
    uint64_t index = entity.bits ? kn_look_up(&writer->by_handle, entity.bits, "").index : 0;
    return index ? &writer->entities[index - 1] : NULL;
}

kn_value kn_refer_to(kn_writer *writer, kn_entity entity) {
    kn_saved_entity *saved = kn_saved_entity_of(writer, entity);
    if (!saved) return kn_null;
    if (saved->name && kn_look_up(&writer->name_counts, 0, saved->name).index == 1)
        return kn_words(saved->name);
    saved->needs_id = true;
    return kn_whole(saved->id);
}

void kn_write_reference(kn_writer *writer, const char *key, kn_entity entity) {
    if (kn_saved_entity_of(writer, entity)) kn_emit(writer, key, kn_refer_to(writer, entity));
}

void kn_write_owner(kn_writer *writer, const char *key, kn_entity owner) {
    kn_write_reference(writer, key, owner);
    if (!owner.bits || kn_entity_is_alive(writer->world, owner)) return;
    kn_entry *entry = kn_enter(writer->load, &writer->dead_owners, owner.bits, "");
    if (!entry) return;
    if (!entry->index) entry->index = writer->dead_owners.count;
    kn_open_object(writer, key);
    kn_emit(writer, "gone", kn_whole((int64_t)entry->index));
    kn_close(writer);
}

// Assets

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
