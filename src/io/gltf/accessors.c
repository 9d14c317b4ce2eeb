// Accessors of any layout, unpacked into floats.
#include "io/gltf/gltf.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_COMPONENT_TYPE = 5120,
    FLOAT_COMPONENT_TYPE = 5126
};

typedef struct layout {
    size_t component_size, width;
    bool is_float, is_signed, is_normalized;
} layout;

typedef struct run {
    const unsigned char *first; ///< Null if the load has failed.
    size_t stride;
} run;

static layout read_component_type(kn_load *load, const kn_value *object) {
    kn_require_key(load, object, "componentType");
    int64_t type = kn_get_int(load, object, "componentType", FIRST_COMPONENT_TYPE, FLOAT_COMPONENT_TYPE,
                              FLOAT_COMPONENT_TYPE);
    if (type == FLOAT_COMPONENT_TYPE) return (layout){ .component_size = 4, .width = 1, .is_float = true };
    // As in OpenGL: signed and then unsigned, of one, two and four bytes.
    type -= FIRST_COMPONENT_TYPE;
    return (layout){ .component_size = (size_t)1 << type / 2, .width = 1, .is_signed = type % 2 == 0 };
}

// Nothing here uses the smaller matrices, whose columns may be padded.
size_t kn_gltf_width_of(const char *type) {
    static const char *const types[] = { "SCALAR", "VEC2", "VEC3", "VEC4" };
    for (size_t i = 0; i < 4; i++) {
        if (strcmp(type, types[i]) == 0) return i + 1;
    }
    return strcmp(type, "MAT4") == 0 ? 16 : 0;
}

static float component_at(const unsigned char *bytes, layout format) {
    uint32_t bits = kn_little_endian(bytes, format.component_size);
    if (format.is_float) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    int64_t range = (int64_t)1 << 8 * format.component_size,
            highest = (format.is_signed ? range / 2 : range) - 1;
    float whole = (float)(bits > highest ? bits - range : bits);
    return format.is_normalized ? fmaxf(whole / (float)highest, -1) : whole;
}

static void unpack(float *element, run from, size_t index, layout format) {
    for (size_t i = 0; i < format.width; i++)
        element[i] = component_at(from.first + index * from.stride + i * format.component_size, format);
}

// Finds `count` elements by the object's "bufferView" and "byteOffset".
static run locate(kn_gltf *gltf, const kn_value *object, layout format, size_t count, bool is_packed) {
    kn_load *load = gltf->load;
    kn_gltf_view view = kn_gltf_read_view(gltf, object);
    size_t size = format.component_size * format.width,
           stride = view.stride && !is_packed ? view.stride : size;
    size_t offset = (size_t)kn_get_int(load, object, "byteOffset", 0, INT32_MAX, 0);
    uint64_t end = offset + (uint64_t)(count - 1) * stride + size;
    if (stride < size)
        kn_load_fail(load, KN_ERROR_FORMAT, "its elements of %zu bytes overlap at a stride of %zu", size,
                     stride);
    if (end > view.bytes.count) {
        kn_load_fail(load, KN_ERROR_FORMAT, "its %zu elements need %llu bytes, but the buffer view has %zu",
                     count, (unsigned long long)end, view.bytes.count);
    }
    return (run){ kn_load_is_ok(load) ? view.bytes.items + offset : NULL, stride };
}

static size_t read_count(kn_load *load, const kn_value *object, size_t most) {
    kn_require_key(load, object, "count");
    return (size_t)kn_get_int(load, object, "count", 1, (int64_t)most, 1);
}

static void apply_sparse(kn_gltf *gltf, const kn_value *sparse, layout format, float *items, size_t count) {
    kn_load *load = gltf->load;
    size_t change_count = read_count(load, sparse, count);
    kn_require_key(load, sparse, "indices");
    kn_require_key(load, sparse, "values");
    const kn_value *indices_object = kn_get_object(load, sparse, "indices");
    layout index_format = read_component_type(load, indices_object);
    if (index_format.is_float) kn_load_fail(load, KN_ERROR_FORMAT, "its sparse indices must be integers");
    run indices = locate(gltf, indices_object, index_format, change_count, true);
    run values = locate(gltf, kn_get_object(load, sparse, "values"), format, change_count, true);
    for (size_t i = 0; indices.first && values.first && i < change_count; i++) {
        size_t index = kn_little_endian(indices.first + i * indices.stride, index_format.component_size);
        if (index >= count) {
            kn_load_fail(load, KN_ERROR_FORMAT, "the sparse index %zu is not among its %zu elements", index,
                         count);
            return;
        }
        unpack(items + index * format.width, values, i, format);
    }
}

static kn_gltf_numbers read_accessor(kn_gltf *gltf, const kn_value *accessor, size_t width) {
    kn_load *load = gltf->load;
    layout format = read_component_type(load, accessor);
    format.width = width;
    format.is_normalized = kn_get_bool(load, accessor, "normalized", false);
    size_t count = read_count(load, accessor, INT32_MAX);
    run base = { 0 };
    if (kn_get(load, accessor, "bufferView")) base = locate(gltf, accessor, format, count, false);

    kn_gltf_charge(gltf, (uint64_t)count * width);
    float *items = kn_load_allocate(load, count, width * sizeof(float));
    if (!items) return (kn_gltf_numbers){ 0 };
    for (size_t i = 0; base.first && i < count; i++)
        unpack(items + i * width, base, i, format);
    const kn_value *sparse = kn_get_object(load, accessor, "sparse");
    if (sparse) apply_sparse(gltf, sparse, format, items, count);
    return (kn_gltf_numbers){ items, count, width };
}

kn_gltf_numbers kn_gltf_read_numbers(kn_gltf *gltf, const kn_value *object, const char *key, size_t narrowest,
                                     size_t widest) {
    kn_load *load = gltf->load;
    kn_gltf_item accessor = kn_gltf_follow(gltf, object, key, KN_GLTF_ACCESSOR);
    if (!accessor.json) return (kn_gltf_numbers){ 0 };
    kn_require_key(load, accessor.json, "type");
    const char *type = kn_get_text(load, accessor.json, "type", "");
    size_t width = kn_gltf_width_of(type);
    if (width < narrowest || width > widest)
        kn_load_fail(load, KN_ERROR_FORMAT, "its type, %s, is wrong for \"%s\"", kn_quote(type).text, key);
    kn_gltf_numbers *numbers = &gltf->accessors[accessor.index];
    if (!numbers->items) *numbers = read_accessor(gltf, accessor.json, width);
    kn_gltf_close(gltf, accessor);
    return kn_load_is_ok(load) ? *numbers : (kn_gltf_numbers){ 0 };
}

kn_gltf_numbers kn_gltf_read_attribute(kn_gltf *gltf, const kn_value *attributes, const char *key,
                                       size_t narrowest, size_t widest, size_t vertex_count) {
    kn_gltf_numbers numbers = kn_gltf_read_numbers(gltf, attributes, key, narrowest, widest);
    if (!numbers.items || numbers.count == vertex_count) return numbers;
    kn_load_fail(gltf->load, KN_ERROR_FORMAT, "\"%s\" has %zu elements, but there are %zu vertices", key,
                 numbers.count, vertex_count);
    return (kn_gltf_numbers){ 0 };
}

uint32_t kn_gltf_check_index(kn_gltf *gltf, float number, size_t count, const char *noun) {
    if (number >= 0 && (double)number < (double)count && (float)(uint32_t)number == number)
        return (uint32_t)number;
    kn_load_fail(gltf->load, KN_ERROR_FORMAT, "it uses %s %.10g, but has %zu, counted from 0", noun,
                 (double)number, count);
    return 0;
}
