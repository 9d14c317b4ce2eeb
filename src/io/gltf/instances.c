// Where a node's model goes: on the node, or with EXT_mesh_gpu_instancing on a child for each instance.
#include "io/gltf/gltf.h"

enum {
    NUMBERS_PER_INSTANCE = 128 ///< An entity's cost in the budget.
};

// The first attribute that is there sets `count`, and the others must agree.
static kn_gltf_numbers read_column(kn_gltf *gltf, const kn_value *attributes, const char *key, size_t width,
                                   size_t *count) {
    kn_gltf_numbers numbers = kn_gltf_read_numbers(gltf, attributes, key, width, width);
    if (!*count) *count = numbers.count;
    if (numbers.items && numbers.count != *count) {
        kn_load_fail(gltf->load, KN_ERROR_FORMAT, "\"%s\" has %zu elements, but there are %zu instances", key,
                     numbers.count, *count);
    }
    return numbers;
}

void kn_gltf_place_model(kn_gltf *gltf, kn_gltf_item node, const kn_model_def *model) {
    kn_load *load = gltf->load;
    kn_entity parent = gltf->nodes[node.index].entity;
    const kn_value *attributes =
        kn_get_object(load, kn_gltf_extension(gltf, node.json, "EXT_mesh_gpu_instancing"), "attributes");
    size_t count = 0;
    kn_gltf_numbers moves = read_column(gltf, attributes, "TRANSLATION", 3, &count);
    kn_gltf_numbers turns = read_column(gltf, attributes, "ROTATION", 4, &count);
    kn_gltf_numbers scales = read_column(gltf, attributes, "SCALE", 3, &count);
    if (!kn_gltf_charge(gltf, (uint64_t)count * NUMBERS_PER_INSTANCE)) return;
    if (!count) kn_load_check(load, NULL, kn_model_add(load->world, parent, model));

    for (size_t i = 0; i < count; i++) {
        kn_transform transform = { { 0, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 } };
        if (moves.items) transform.position = kn_gltf_vec3(moves, i);
        if (scales.items) transform.scale = kn_gltf_vec3(scales, i);
        if (turns.items) {
            const float *turn = turns.items + 4 * i;
            transform.rotation = (kn_quat){ turn[0], turn[1], turn[2], turn[3] };
        }
        kn_entity instance = kn_import_entity(load, &(kn_entity_def){ .parent = parent });
        if (!instance.bits) return;
        kn_load_check(load, NULL, kn_entity_set_transform(load->world, instance, transform));
        kn_load_check(load, NULL, kn_model_add(load->world, instance, model));
    }
}
