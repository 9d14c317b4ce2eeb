// The "assets" of a scene, and the names that refer to them.
#include "document/read/drawing.h"

#include "world/world.h"

#include <stdio.h>

static const char *const known_keys[] = {
    "images", "fonts", "tile_sets", "materials", "meshes", "clips", NULL
};

static kn_asset (*const makers[])(kn_reader *reader, const char *name, const kn_value *value) = {
    [KN_ASSET_IMAGE] = kn_doc_make_image,       [KN_ASSET_FONT] = kn_doc_make_font,
    [KN_ASSET_TILE_SET] = kn_doc_make_tile_set, [KN_ASSET_MATERIAL] = kn_doc_make_material,
    [KN_ASSET_MESH] = kn_doc_make_mesh,         [KN_ASSET_CLIP] = kn_doc_make_clip,
};

kn_asset kn_doc_adopt(kn_reader *reader, kn_asset made) {
    if (!made.bits) kn_doc_check(reader, NULL, kn_world_last_status(reader->world));
    return kn_load_adopt(reader->load, made);
}

// One that an earlier scene named by its path is that file, which need not be this scene's of the same name.
static kn_asset find_supplied(kn_world *world, kn_asset_kind kind, const char *name) {
    kn_asset found = kn_asset_find(world, kind, name);
    bool is_the_programs = found.bits && world->assets.records.items[kn_asset_slot_in(found)].held;
    return is_the_programs || !kn_asset_is_named_by_path(world, found) ? found : kn_asset_null;
}

static kn_asset find_or_make(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    const char *name = value->key, *file = kn_doc_file_of(kind, value);
    if (kn_is_default_asset_name(name)) return makers[kind](reader, NULL, value);
    kn_asset found = find_supplied(reader->world, kind, name);
    const char *suffix = file ? kn_after_path(name, file) : NULL;
    if (!suffix && kn_is_relative_name(name)) file = name, suffix = "";
    if (suffix && !found.bits)
        name = kn_load_name(reader->load,
                            kn_load_text(reader->load, "%s%s", kn_load_resolve(reader->load, file), suffix));
    if (kn_is_built_in_name(name))
        kn_doc_fail(reader, KN_ERROR_FORMAT, "that name is kaname's own; choose another");
    if (!found.bits) found = kn_asset_find(reader->world, kind, name);
    if (found.bits) return found;
    kn_asset made = makers[kind](reader, name, value);
    return suffix ? kn_load_mark_path(reader->load, made) : made;
}

// The key of `value` is the asset's name in this file.
static kn_asset declare(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    kn_entry *entry = kn_enter(reader->load, &reader->assets, kind, value->key);
    if (!entry || entry->index) return (kn_asset){ entry ? entry->index : 0 };
    kn_asset asset = find_or_make(reader, kind, value); // It may enter others.
    entry = kn_enter(reader->load, &reader->assets, kind, value->key);
    if (entry) entry->index = asset.bits;
    return asset;
}

static void make_asset(kn_reader *reader, const kn_asset_words *of, const kn_value *value) {
    char place[sizeof(kn_quoted) + 16];
    snprintf(place, sizeof place, "%s %s", of->noun, kn_quote(value->key).text);
    reader->part = place;
    bool may_be_a_path = of->kind == KN_ASSET_IMAGE || of->kind == KN_ASSET_FONT;
    if (!value->key[0]) kn_doc_fail(reader, KN_ERROR_FORMAT, "its name is empty");
    if (!kn_is(value, KN_VALUE_OBJECT) && !(may_be_a_path && kn_is(value, KN_VALUE_TEXT)))
        kn_doc_expected(reader, of->noun, may_be_a_path ? "an object or a path" : "an object", value);
    declare(reader, of->kind, value);
    reader->part = NULL;
}

void kn_doc_make_assets(kn_reader *reader) {
    const kn_value *assets = kn_doc_object(reader, reader->entities.items[0].object, "assets");
    kn_doc_warn_of_unknown_keys(reader, assets, known_keys);
    for (size_t kind = 0; kind < KN_COUNT_OF(kn_asset_kinds); kind++) {
        const kn_value *by_name = kn_doc_object(reader, assets, kn_asset_kinds[kind].section);
        for (size_t i = 0; i < kn_member_count(by_name) && kn_doc_is_ok(reader); i++) {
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
        if (!mesh.bits) kn_doc_check(reader, NULL, kn_world_last_status(reader->world));
        return mesh;
    }
    return kn_asset_null;
}

static kn_asset find_asset(const kn_reader *reader, kn_asset_kind kind, const char *name) {
    kn_asset declared = { kn_look_up(&reader->assets, kind, name).index };
    return declared.bits ? declared : find_supplied(reader->world, kind, name);
}

static const char *read_name(kn_reader *reader, const kn_value *object, const char *key) {
    const char *name = kn_doc_text(reader, object, key);
    if (name && !name[0])
        kn_doc_fail(reader, KN_ERROR_FORMAT, "\"%s\" is empty; fill it in, or remove it", key);
    return kn_doc_is_ok(reader) ? name : NULL;
}

kn_asset kn_doc_asset(kn_reader *reader, const kn_value *object, const char *key, kn_asset_kind kind) {
    if (kind == KN_ASSET_FONT) return kn_doc_font(reader, object, key, 0);
    const char *name = read_name(reader, object, key);
    if (!name) return kn_asset_null;
    kn_asset asset = find_asset(reader, kind, name);
    if (!asset.bits && kind == KN_ASSET_IMAGE)
        return declare(reader, kind, &(kn_value){ .key = name, .kind = KN_VALUE_TEXT, .text = name });
    if (!asset.bits && kind == KN_ASSET_MESH) asset = built_in_mesh(reader, name);
    if (!asset.bits) {
        kn_doc_fail(reader, KN_ERROR_FORMAT, "there is no %s %s; declare it in \"assets\", under \"%s\"%s",
                    kn_words_for(kind)->noun, kn_quote(name).text, kn_words_for(kind)->section,
                    kind == KN_ASSET_MESH ? ", or use box, sphere or cylinder" : "");
    }
    return asset;
}

// A path makes a font for each size that it is used at, so that each is sharp.
kn_asset kn_doc_font(kn_reader *reader, const kn_value *object, const char *key, float size) {
    const char *path = read_name(reader, object, key);
    kn_asset font = path ? find_asset(reader, KN_ASSET_FONT, path) : kn_asset_null;
    if (!path || font.bits) return font;
    kn_value members[] = { { .key = "file", .kind = KN_VALUE_TEXT, .text = path },
                           { .key = "size", .kind = KN_VALUE_FLOAT, .real = size } };
    const char *name = kn_load_text(reader->load, "%s%s", path, kn_suffix_of_font(size).text);
    return declare(
        reader, KN_ASSET_FONT,
        &(kn_value){ .key = name, .kind = KN_VALUE_OBJECT, .count = size > 0 ? 2 : 1, .items = members });
}

kn_asset kn_doc_find_asset(kn_reader *reader, const kn_value *object, const char *key, kn_asset_kind kind,
                           float font_size) {
    return kind == KN_ASSET_FONT ? kn_doc_font(reader, object, key, font_size)
                                 : kn_doc_asset(reader, object, key, kind);
}
