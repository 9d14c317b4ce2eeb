// The file as a whole: its container, its version and its extensions.
#include "io/gltf/gltf.h"

#include <string.h>

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

static void check_version(kn_load *load, const kn_value *root) {
    const kn_value *asset = kn_get_object(load, root, "asset");
    kn_require_key(load, asset, "version");
    const char *version = kn_get_text(load, asset, "version", ""),
               *lowest = kn_get_text(load, asset, "minVersion", "2.0");
    bool is_second = strncmp(version, "2.", 2) == 0 || strcmp(version, "2") == 0;
    if (is_second && strcmp(lowest, "2.0") == 0) return;
    kn_load_fail(load, KN_ERROR_FORMAT, "it needs version %s of glTF; export it as glTF 2.0",
                 kn_quote(is_second ? lowest : version).text);
}

static bool is_supported(const char *extension) {
    static const char *const supported[] = { "KHR_materials_emissive_strength",
                                             "KHR_materials_pbrSpecularGlossiness",
                                             "KHR_materials_unlit",
                                             "KHR_mesh_quantization",
                                             "KHR_node_visibility",
                                             "EXT_mesh_gpu_instancing",
                                             "EXT_meshopt_compression",
                                             "KHR_meshopt_compression",
                                             "KHR_draco_mesh_compression",
                                             "KHR_texture_transform" };
    for (size_t i = 0; i < sizeof supported / sizeof supported[0]; i++) {
        if (strcmp(extension, supported[i]) == 0) return true;
    }
    return false;
}

static const char *extension_at(kn_load *load, const kn_value *root, const char *key, size_t index) {
    const kn_value *name = kn_item_of(kn_get_list(load, root, key), index);
    return name ? kn_as_text(load, key, name) : NULL;
}

static void check_extensions(kn_load *load, const kn_value *root) {
    const char *name;
    for (size_t i = 0; (name = extension_at(load, root, "extensionsRequired", i)); i++) {
        // Blender requires KHR_lights_punctual in any file with a lamp, though the rest loads without it.
        if (is_supported(name) || strcmp(name, "KHR_lights_punctual") == 0) continue;
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "it requires the extension %s, which is not supported; export it without that",
                     kn_quote(name).text);
    }
    for (size_t i = 0; (name = extension_at(load, root, "extensionsUsed", i)); i++) {
        // Material extensions refine lighting, which is not taken from the file at all.
        if (!is_supported(name) && strncmp(name, "KHR_materials_", 14) != 0)
            kn_load_warn(load, "the extension %s is ignored", kn_quote(name).text);
    }
}

static void *allocate_for(kn_gltf *gltf, kn_gltf_kind kind, size_t item_size) {
    return kn_load_allocate(gltf->load, kn_gltf_count(gltf, kind), item_size);
}

static void read_document(kn_load *load, const kn_value *root, kn_bytes chunk) {
    check_version(load, root);
    check_extensions(load, root);
    kn_gltf gltf = { .load = load, .chunk = chunk };
    kn_gltf_find_lists(&gltf, root);
    gltf.buffers = allocate_for(&gltf, KN_GLTF_BUFFER, sizeof *gltf.buffers);
    gltf.views = allocate_for(&gltf, KN_GLTF_VIEW, sizeof *gltf.views);
    gltf.accessors = allocate_for(&gltf, KN_GLTF_ACCESSOR, sizeof *gltf.accessors);
    gltf.images = allocate_for(&gltf, KN_GLTF_IMAGE, 2 * sizeof *gltf.images);
    gltf.materials = allocate_for(&gltf, KN_GLTF_MATERIAL, sizeof *gltf.materials);
    gltf.meshes = allocate_for(&gltf, KN_GLTF_MESH, sizeof *gltf.meshes);
    gltf.nodes = allocate_for(&gltf, KN_GLTF_NODE, sizeof *gltf.nodes);

    kn_entity entity =
        kn_import_entity(load, &(kn_entity_def){ .name = kn_import_stem(load), .parent = load->def.parent });
    if (kn_load_is_ok(load)) kn_gltf_add_scene(&gltf, root, entity);
    if (kn_load_is_ok(load)) kn_gltf_add_animator(&gltf, entity);
}

void kn_import_gltf(kn_load *load, const kn_value *root) {
    read_document(load, root, (kn_bytes){ 0 });
}

// The first chunk of that type, or nothing.
static kn_bytes find_chunk(kn_load *load, kn_bytes file, const char type[4]) {
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.count;) {
        const unsigned char *header = file.items + at;
        size_t size = kn_little_endian(header, 4);
        if (size > file.count - at - CHUNK_HEADER_BYTES) {
            kn_load_fail(load, KN_ERROR_FORMAT, "the chunk at byte %zu runs past the end; export it again",
                         at);
            break;
        }
        if (memcmp(header + 4, type, 4) == 0) return (kn_bytes){ header + CHUNK_HEADER_BYTES, size };
        at += CHUNK_HEADER_BYTES + size;
    }
    return (kn_bytes){ 0 };
}

void kn_import_glb(kn_load *load, kn_bytes bytes) {
    size_t size = bytes.count < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : kn_little_endian(bytes.items + 8, 4);
    if (size > bytes.count) {
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "the file is cut short, at %zu of %zu bytes; save or copy it again", bytes.count, size);
        return;
    }
    unsigned long version = kn_little_endian(bytes.items + 4, 4);
    if (version != 2)
        kn_load_fail(load, KN_ERROR_FORMAT, "it is version %lu of binary glTF; export it as glTF 2.0",
                     version);

    bytes.count = size;
    kn_bytes text = find_chunk(load, bytes, "JSON"), chunk = find_chunk(load, bytes, "BIN");
    if (!text.items) {
        kn_load_fail(load, KN_ERROR_FORMAT, "it has no JSON chunk; export it again");
        return;
    }
    while (text.count && !text.items[text.count - 1]) // Some writers pad it with zeros, and not spaces.
        text.count--;
    const kn_value *root = kn_parse_json(load, text);
    if (root) read_document(load, root, chunk);
}
