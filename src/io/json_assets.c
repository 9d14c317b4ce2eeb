// The "assets" of a scene, and the names that refer to them.
#include "io/grow.h"
#include "io/json_drawing.h"
#include "io/understudy.h"

#include <stdio.h>
#include <string.h>

// Each may refer to those before it.
static const char *const known_keys[] = { "images", "fonts", "tile_sets", "materials", "meshes", NULL };

typedef struct asset_kind {
    kn_asset_kind kind;
    const char *noun;
    kn_asset (*make)(kn_json_reader *reader, const char *name, json_t *object);
} asset_kind;

// In the order of the keys above.
static const asset_kind kinds[] = {
    { KN_ASSET_IMAGE, "image", kn_json_make_image },
    { KN_ASSET_FONT, "font", kn_json_make_font },
    { KN_ASSET_TILE_SET, "tile set", kn_json_make_tile_set },
    { KN_ASSET_MATERIAL, "material", kn_json_make_material },
    { KN_ASSET_MESH, "mesh", kn_json_make_mesh },
};

kn_asset kn_json_hold(kn_json_reader *reader, kn_asset made) {
    if (!made.bits) kn_json_check(reader, NULL, kn_world_last_status(reader->world));
    if (!made.bits || reader->is_rehearsal) return made;
    kn_asset *held = kn_with_room(reader->held, reader->held_count, &reader->held_capacity, sizeof *held);
    if (!held) {
        kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
        kn_asset_release(reader->world, made);
        return kn_asset_null;
    }
    reader->held = held;
    held[reader->held_count++] = made;
    return made;
}

void kn_json_release_assets(kn_json_reader *reader) {
    for (size_t i = 0; i < reader->held_count; i++)
        kn_asset_release(reader->world, reader->held[i]);
    free(reader->held);
}

kn_asset kn_json_find_asset(kn_json_reader *reader, kn_asset_kind kind, const char *name) {
    kn_asset found = kn_asset_find(reader->world, kind, name);
    if (found.bits || !reader->is_rehearsal) return found;
    kn_asset users = kn_asset_find(reader->users_world, kind, name);
    if (!users.bits) return kn_asset_null;
    found = kn_understudy(reader->world, reader->users_world, users);
    if (!found.bits) kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
    return found;
}

static void make_asset(kn_json_reader *reader, const asset_kind *of, const char *name, json_t *value) {
    char place[sizeof(kn_quoted) + 16];
    snprintf(place, sizeof place, "%s %s", of->noun, kn_quote(name).text);
    reader->part = place;
    bool may_be_a_path = of->kind == KN_ASSET_IMAGE || of->kind == KN_ASSET_FONT;
    if (!name[0]) kn_json_fail(reader, KN_ERROR_FORMAT, "its name is empty");
    if (!json_is_object(value) && !(may_be_a_path && json_is_string(value)))
        kn_json_expected(reader, of->noun, may_be_a_path ? "an object or a path" : "an object", value);
    if (reader->status == KN_OK && !kn_json_find_asset(reader, of->kind, name).bits)
        of->make(reader, name, value);
    kn_json_free_borrowed(reader);
    reader->part = NULL;
}

void kn_json_make_assets(kn_json_reader *reader) {
    json_t *assets = kn_json_object(reader, reader->entities[0].object, "assets");
    kn_json_warn_of_unknown_keys(reader, assets, known_keys);
    for (size_t i = 0; i < KN_COUNT_OF(kinds); i++) {
        json_t *by_name = kn_json_object(reader, assets, known_keys[i]);
        for (void *entry = json_object_iter(by_name); entry && reader->status == KN_OK;
             entry = json_object_iter_next(by_name, entry)) {
            json_t *value = json_object_iter_value(entry);
            if (!json_is_null(value)) make_asset(reader, &kinds[i], json_object_iter_key(entry), value);
        }
    }
}

static kn_asset built_in_mesh(kn_json_reader *reader, const char *name) {
    static const struct {
        const char *name;
        kn_asset (*get)(kn_world *world);
    } meshes[] = { { "box", kn_mesh_box }, { "sphere", kn_mesh_sphere }, { "cylinder", kn_mesh_cylinder } };
    for (size_t i = 0; i < KN_COUNT_OF(meshes); i++) {
        if (strcmp(meshes[i].name, name) != 0) continue;
        kn_asset mesh = meshes[i].get(reader->world);
        if (!mesh.bits) kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
        return mesh;
    }
    return kn_asset_null;
}

const char *kn_json_asset_name(kn_json_reader *reader, const json_t *object, const char *key) {
    const char *name = kn_json_text(reader, object, key);
    if (name && !name[0])
        kn_json_fail(reader, KN_ERROR_FORMAT, "\"%s\" is empty; fill it in, or remove it", key);
    return reader->status == KN_OK ? name : NULL;
}

kn_asset kn_json_asset(kn_json_reader *reader, const json_t *object, const char *key, kn_asset_kind kind) {
    const char *name = kn_json_asset_name(reader, object, key);
    if (!name) return kn_asset_null;
    kn_asset asset = kn_json_find_asset(reader, kind, name);
    if (!asset.bits && kind == KN_ASSET_IMAGE) return kn_json_make_image(reader, name, NULL);
    if (!asset.bits && kind == KN_ASSET_MESH) asset = built_in_mesh(reader, name);
    for (size_t i = 0; !asset.bits && i < KN_COUNT_OF(kinds); i++) {
        if (kinds[i].kind != kind) continue;
        kn_json_fail(reader, KN_ERROR_FORMAT, "there is no %s %s; declare it in \"assets\", under \"%s\"%s",
                     kinds[i].noun, kn_quote(name).text, known_keys[i],
                     kind == KN_ASSET_MESH ? ", or use box, sphere or cylinder" : "");
    }
    return asset;
}
