// The "assets" of a scene, and the names that refer to them.
#include "document/assets/asset_type.h"
#include "document/assets/side_file.h"
#include "document/scene_type.h"
#include "draw/assets/image.h"

#include <stdio.h>

kn_asset kn_adopt_asset(kn_reader *reader, kn_asset made) {
    if (!made.bits) kn_load_check(reader->load, NULL, kn_world_last_status(reader->world));
    return kn_load_adopt(reader->load, made);
}

// An asset that an earlier scene named by its path is that file, which need not be this scene's of the same
// spelling, unless the program holds it.
static kn_asset find_by_written_name(kn_world *world, kn_asset_kind kind, const char *name) {
    kn_asset found = kn_asset_find(world, kind, name);
    bool is_held = found.bits && kn_asset_record_of(world, found)->held;
    return is_held || !kn_asset_is_named_by_path(world, found) ? found : kn_asset_null;
}

// Works out the name in the world from the key of a definition.
static void name_by_key(kn_reader *reader, const kn_value *value, kn_asset_query *query) {
    const char *key = value->key, *file = kn_linked_path(query->kind, value);
    const char *suffix = file ? kn_after_path(key, file) : NULL;
    if (!suffix && kn_is_relative_name(key)) file = key, suffix = "";
    query->name = kn_is_default_asset_name(key) ? NULL : key;
    if (!suffix || !query->name) return;
    query->has_path_as_name = true;
    query->name =
        kn_load_name(reader->load, kn_load_text(reader->load, "%s%s", kn_resolve_path(reader, file), suffix));
    if (strlen(query->name) > KN_MAX_NAME_LENGTH && strlen(key) <= KN_MAX_NAME_LENGTH) query->name = key;
}

// The program may supply an asset under a path as it is written, unless the file says how the program had it.
static kn_asset find_supplied(kn_reader *reader, const kn_value *value, const kn_asset_query *query) {
    const char *file = kn_linked_path(query->kind, value);
    if (!query->has_path_as_name || !query->name || strcmp(query->name, query->key) == 0 ||
        kn_has_program_path(reader, file ? file : query->key))
        return kn_asset_null;
    return kn_use_supplied_asset(reader->load, find_by_written_name(reader->world, query->kind, query->key));
}

// The asset that a definition stands for. The definition's key is its name in this file.
static kn_asset find_or_make(kn_reader *reader, kn_asset_kind kind, const kn_value *value,
                             const kn_lookup *taken) {
    kn_asset_keys keys = { 0 };
    kn_read_inline_struct(reader, value, &kn_asset_keys_type, &keys);
    kn_asset_query query = { .kind = kind,
                             .key = value->key,
                             .name = keys.name,
                             .overrides = keys.overrides,
                             .is_lenient = keys.lenient,
                             .is_pristine = keys.pristine,
                             .taken = taken };
    if (query.overrides && reader->reading->state) reader->load->sharing->is_saved_game = true;
    if (!query.name || !query.name[0]) name_by_key(reader, value, &query);
    if (query.name && kn_is_built_in_name(query.name))
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "that name is kaname's own; choose another");
    const char *linked = kn_linked_path(kind, value);
    if (linked) query.source = kn_resolve_path(reader, linked);
    if (kind == KN_ASSET_IMAGE) kn_describe_image(reader, value, &query);
    if (kind == KN_ASSET_FONT) kn_describe_font(reader, value, &query);
    if (!kn_reader_is_ok(reader)) return kn_asset_null;

    kn_asset asset = find_supplied(reader, value, &query);
    if (!asset.bits) asset = kn_find_shared_asset(reader->load, &query);
    if (!asset.bits) {
        kn_totals totals = reader->reading->totals;
        kn_asset made = kn_asset_type_of(kind)->load(reader, query.name, value);
        asset = kn_share_asset(reader->load, &query, made);
        // A font that many prefabs embed counts once.
        if (kind == KN_ASSET_FONT && asset.bits != made.bits)
            reader->reading->totals.counts[KN_TOTAL_FONTS] = totals.counts[KN_TOTAL_FONTS];
    }
    if (kind == KN_ASSET_IMAGE && query.source) kn_check_image_size(reader, value, asset);
    return asset;
}

static kn_asset remember(kn_reader *reader, kn_lookup *lookup, uint64_t number, const char *text,
                         kn_asset asset) {
    kn_entry *entry = kn_lookup_insert(reader->load, lookup, number, text);
    if (entry) entry->index = asset.bits;
    return entry ? asset : kn_asset_null;
}

// For a path that is used as the name of an image or a font, with no definition.
static kn_asset define_by_path(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    kn_asset known = { kn_lookup_find(&reader->assets, kind, value->key).index };
    if (known.bits) return known;
    return remember(reader, &reader->assets, kind, value->key, find_or_make(reader, kind, value, NULL));
}

// Two definitions of one file are two assets, even if they are alike.
static void define(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    if (kn_lookup_find(&reader->assets, kind, value->key).index) return;
    kn_lookup *definitions = &reader->reading->definitions;
    kn_asset asset = { kn_lookup_find(definitions, (uintptr_t)value, "").index };
    if (!asset.bits) asset = find_or_make(reader, kind, value, &reader->defined_assets);
    if (!asset.bits) return;
    if (!kn_asset_record_of(reader->world, asset)->is_unnamed)
        remember(reader, definitions, (uintptr_t)value, "", asset);
    remember(reader, &reader->defined_assets, asset.bits, "", asset);
    remember(reader, &reader->assets, kind, value->key, asset);
}

static void make_asset(kn_reader *reader, const kn_asset_words *of, const kn_value *value) {
    char place[sizeof(kn_quoted) + 16];
    snprintf(place, sizeof place, "%s %s", of->noun, kn_quote(value->key).text);
    reader->part = place;
    bool may_be_a_path = of->kind == KN_ASSET_IMAGE || of->kind == KN_ASSET_FONT;
    if (!value->key[0]) kn_load_fail(reader->load, KN_ERROR_FORMAT, "its name is empty");
    if (!kn_is(value, KN_VALUE_OBJECT) && !(may_be_a_path && kn_is(value, KN_VALUE_TEXT)))
        kn_expected(reader->load, of->noun, may_be_a_path ? "an object or a path" : "an object", value);
    define(reader, of->kind, value);
    reader->part = NULL;
}

void kn_read_assets(kn_reader *reader) {
    const kn_value *assets = kn_get_object(reader->load, reader->entities.items[0].object, "assets");
    kn_read_struct(reader, assets, &kn_assets_type, NULL);
    kn_read_paths(reader, assets);
    for (size_t kind = 0; kind < KN_COUNT_OF(kn_asset_kinds); kind++) {
        const kn_value *by_name = kn_get_object(reader->load, assets, kn_asset_kinds[kind].section);
        for (size_t i = 0; i < kn_member_count(by_name) && kn_reader_is_ok(reader); i++) {
            if (by_name->items[i].kind != KN_VALUE_NULL)
                make_asset(reader, &kn_asset_kinds[kind], &by_name->items[i]);
        }
    }
}

static kn_asset built_in_mesh(kn_reader *reader, const char *name) {
    static const struct {
        const char *name;
        kn_asset (*get)(kn_world *world);
    } meshes[] = { { "box", kn_mesh_box }, { "sphere", kn_mesh_sphere }, { "cylinder", kn_mesh_cylinder } };
    if (kn_is_built_in_name(name)) name = strchr(name, ':') + 1;
    for (size_t i = 0; i < KN_COUNT_OF(meshes); i++) {
        if (strcmp(meshes[i].name, name) != 0) continue;
        kn_asset mesh = meshes[i].get(reader->world);
        if (!mesh.bits) kn_load_check(reader->load, NULL, kn_world_last_status(reader->world));
        return mesh;
    }
    return kn_asset_null;
}

static kn_asset built_in_image(kn_reader *reader, const char *name) {
    kn_subimage whole = { 0 };
    kn_load_check(reader->load, NULL,
                  (strcmp(name, "kaname:dot") == 0 ? kn_dot_subimage : kn_placeholder_subimage)(
                      reader->world, __func__, &whole));
    return whole.image;
}

static kn_asset find_asset(const kn_reader *reader, kn_asset_kind kind, const char *name) {
    kn_asset declared = { kn_lookup_find(&reader->assets, kind, name).index };
    if (declared.bits) return declared;
    kn_asset found = find_by_written_name(reader->world, kind, name);
    // An image that a load named by its path is left to define_by_path, which may have to restore it.
    bool is_loaded_path = kind == KN_ASSET_IMAGE && kn_asset_is_named_by_path(reader->world, found) &&
                          kn_asset_record_of(reader->world, found)->origin != KN_ORIGIN_PROGRAM;
    return is_loaded_path ? kn_asset_null : found;
}

// A path makes a font for each size that it is used at, so that each is sharp.
static kn_asset define_font_by_path(kn_reader *reader, const char *path, float size) {
    kn_value members[] = { { .key = "file", .kind = KN_VALUE_TEXT, .text = path },
                           { .key = "size", .kind = KN_VALUE_FLOAT, .real = size } };
    const char *name = kn_load_text(reader->load, "%s%s", path, kn_suffix_of_font(size).text);
    return define_by_path(
        reader, KN_ASSET_FONT,
        &(kn_value){ .key = name, .kind = KN_VALUE_OBJECT, .count = size > 0 ? 2 : 1, .items = members });
}

kn_asset kn_read_asset(kn_reader *reader, const kn_value *object, const char *key, kn_asset_kind kind,
                       float font_size) {
    const char *name = kn_get_text(reader->load, object, key, NULL);
    if (name && !name[0])
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "\"%s\" is empty; fill it in, or remove it", key);
    if (!name || !kn_reader_is_ok(reader)) return kn_asset_null;
    kn_asset asset = find_asset(reader, kind, name);
    if (!asset.bits && kind == KN_ASSET_FONT) return define_font_by_path(reader, name, font_size);
    if (!asset.bits && kind == KN_ASSET_IMAGE && kn_is_built_in_name(name))
        return built_in_image(reader, name);
    if (!asset.bits && kind == KN_ASSET_IMAGE)
        return define_by_path(reader, kind, &(kn_value){ .key = name, .kind = KN_VALUE_TEXT, .text = name });
    if (!asset.bits && kind == KN_ASSET_MESH) asset = built_in_mesh(reader, name);
    if (!asset.bits) {
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "there is no %s %s; declare it in \"assets\", under \"%s\"%s", kn_words_for(kind)->noun,
                     kn_quote(name).text, kn_words_for(kind)->section,
                     kind == KN_ASSET_MESH ? ", or use box, sphere or cylinder" : "");
    }
    return asset;
}
