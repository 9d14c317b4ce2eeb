// Telling a file's format by its content.
#include "io/import.h"
#include "io/json_reader.h"

#include <string.h>

static bool is_atlas(const json_t *root) {
    return kn_has_key(root, "frames") ||
           kn_has_key(json_array_get(json_object_get(root, "textures"), 0), "frames");
}

static void read_json(kn_load *load, json_t *root) {
    bool is_foreign = !kn_has_key(root, "kaname");
    if (kn_is_tiled_json(root)) {
        kn_import_tiled_json(load, root);
    } else if (is_foreign && kn_has_key(root, "asset")) {
        kn_import_gltf(load, root);
    } else if (is_foreign && is_atlas(root)) {
        kn_import_atlas(load, root);
    } else {
        kn_json_read_scene(load, root);
    }
}

static void read_any(kn_load *load, kn_bytes bytes) {
    if (bytes.count >= 4 && memcmp(bytes.items, "glTF", 4) == 0) {
        kn_import_glb(load, bytes);
    } else if (kn_is_xml(bytes)) {
        kn_import_tiled_xml(load, bytes);
    } else {
        json_t *root = kn_parse_json(load, bytes);
        if (root) read_json(load, root);
        json_decref(root);
    }
}

kn_status kn_scene_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                               const kn_load_def *def) {
    if (size && !bytes)
        return kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_scene_instantiate: the bytes are null");
    kn_load load;
    if (kn_load_begin(&load, world, name, def)) read_any(&load, (kn_bytes){ bytes, size });
    return kn_load_end(&load);
}

kn_status kn_scene_instantiate_file(kn_world *world, const char *path, const kn_load_def *def) {
    if (!path)
        return kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_scene_instantiate_file: the path is null");
    kn_load load;
    if (kn_load_begin(&load, world, path, def)) read_any(&load, kn_load_read_first(&load));
    return kn_load_end(&load);
}
