// Following indices, and keeping the place for messages.
#include "io/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

enum {
    FREE_NUMBERS = 1 << 24,
    NUMBERS_PER_BYTE = 64,
    NUMBERS_PER_BYTE_WITH_DRACO = 1024,
    MOST_NUMBERS = 1 << 30
};

static const struct {
    const char *key, *noun;
} kinds[KN_GLTF_KIND_COUNT] = {
    [KN_GLTF_ACCESSOR] = { "accessors", "accessor" },
    [KN_GLTF_ANIMATION] = { "animations", "animation" },
    [KN_GLTF_BUFFER] = { "buffers", "buffer" },
    [KN_GLTF_CAMERA] = { "cameras", "camera" },
    [KN_GLTF_IMAGE] = { "images", "image" },
    [KN_GLTF_MATERIAL] = { "materials", "material" },
    [KN_GLTF_MESH] = { "meshes", "mesh" },
    [KN_GLTF_NODE] = { "nodes", "node" },
    [KN_GLTF_SAMPLER] = { "samplers", "sampler" },
    [KN_GLTF_SCENE] = { "scenes", "scene" },
    [KN_GLTF_SKIN] = { "skins", "skin" },
    [KN_GLTF_TEXTURE] = { "textures", "texture" },
    [KN_GLTF_VIEW] = { "bufferViews", "buffer view" },
};

void kn_gltf_find_lists(kn_gltf *gltf, const kn_value *root) {
    for (int kind = 0; kind < KN_GLTF_KIND_COUNT; kind++)
        gltf->lists[kind] = kn_get_list(gltf->load, root, kinds[kind].key);
}

size_t kn_gltf_count(const kn_gltf *gltf, kn_gltf_kind kind) {
    return kn_length_of(gltf->lists[kind]);
}

kn_gltf_item kn_gltf_open_in(kn_gltf *gltf, const kn_value *list, const char *noun, size_t index) {
    kn_load *load = gltf->load;
    kn_gltf_item item = { kn_item_of(list, index), index, strlen(load->place) };
    const char *name = kn_text_of(kn_member(item.json, "name"));
    snprintf(load->place + item.outer_place, sizeof load->place - item.outer_place, "%s%s %zu%s%s",
             item.outer_place ? ", " : "", noun, index, name ? " " : "", name ? kn_quote(name).text : "");
    if (!kn_is(item.json, KN_VALUE_OBJECT))
        kn_load_fail(load, KN_ERROR_FORMAT, item.json ? "it must be an object" : "there is no such item");
    if (!kn_load_is_ok(load)) item.json = NULL;
    return item;
}

kn_gltf_item kn_gltf_open(kn_gltf *gltf, kn_gltf_kind kind, size_t index) {
    return kn_gltf_open_in(gltf, gltf->lists[kind], kinds[kind].noun, index);
}

size_t kn_gltf_index(kn_gltf *gltf, const char *key, const kn_value *value, kn_gltf_kind kind) {
    size_t index = (size_t)kn_as_int(gltf->load, key, value, 0, INT32_MAX), count = kn_gltf_count(gltf, kind);
    if (index < count) return index;
    kn_load_fail(gltf->load, KN_ERROR_FORMAT, "\"%s\" refers to %s %zu, but the file has %zu, counted from 0",
                 key, kinds[kind].noun, index, count);
    return 0;
}

kn_gltf_item kn_gltf_follow(kn_gltf *gltf, const kn_value *object, const char *key, kn_gltf_kind kind) {
    const kn_value *index = kn_get(gltf->load, object, key);
    return index ? kn_gltf_open(gltf, kind, kn_gltf_index(gltf, key, index, kind)) : (kn_gltf_item){ 0 };
}

void kn_gltf_close(kn_gltf *gltf, kn_gltf_item item) {
    if (item.json) gltf->load->place[item.outer_place] = 0;
}

const kn_value *kn_gltf_extension(kn_gltf *gltf, const kn_value *object, const char *name) {
    return kn_get_object(gltf->load, kn_get_object(gltf->load, object, "extensions"), name);
}

void kn_gltf_warn_once(kn_gltf *gltf, kn_gltf_warning warning, const char *message) {
    if (!(gltf->warned & warning)) kn_load_warn(gltf->load, "%s", message);
    gltf->warned |= warning;
}

bool kn_gltf_charge(kn_gltf *gltf, uint64_t numbers) {
    uint64_t rate = gltf->has_draco ? NUMBERS_PER_BYTE_WITH_DRACO : NUMBERS_PER_BYTE;
    uint64_t limit = FREE_NUMBERS + rate * gltf->buffer_bytes;
    if (limit > MOST_NUMBERS) limit = MOST_NUMBERS;
    gltf->charged += numbers;
    if (gltf->charged > limit) {
        kn_load_fail(gltf->load, KN_ERROR_LIMIT,
                     "the model unpacks to over %llu numbers, the limit for %llu bytes of buffers; split it, "
                     "or let nodes share their meshes",
                     (unsigned long long)limit, (unsigned long long)gltf->buffer_bytes);
    }
    return kn_load_is_ok(gltf->load);
}
