// Buffer views that are compressed with EXT_meshopt_compression, or its successor KHR_meshopt_compression.
#include "io/gltf/gltf.h"

#include <meshoptimizer.h>

typedef enum mode {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES
} mode;

typedef enum filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL,
    FILTER_COLOR
} filter;

enum {
    ATTRIBUTES_VERSION_1 = 0xA1, ///< The first byte of a stream in the KHR extension's newer format.
    FIRST_WITH_VERSION_1 = 230   ///< The release of the library that began to read it.
};

typedef struct stream {
    mode mode;
    filter filter;
    size_t count, stride;
} stream;

// The library asserts these rules, so they must be checked first.
static bool is_valid(stream it) {
    if (it.mode == MODE_TRIANGLES && it.count % 3) return false;
    if (it.mode != MODE_ATTRIBUTES) return it.filter == FILTER_NONE && (it.stride == 2 || it.stride == 4);
    if (it.filter == FILTER_NONE || it.filter == FILTER_EXPONENTIAL) return it.stride % 4 == 0;
    return it.stride == 8 || (it.stride == 4 && it.filter != FILTER_QUATERNION);
}

static stream read_stream(kn_load *load, const kn_value *extension, size_t size) {
    static const char *const modes[] = { "ATTRIBUTES", "TRIANGLES", "INDICES", NULL };
    static const char *const filters[] = { "NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR", NULL };
    kn_require_key(load, extension, "mode");
    kn_require_key(load, extension, "count");
    kn_require_key(load, extension, "byteStride");
    stream it = { .mode = (mode)kn_get_choice(load, extension, "mode", modes) };
    it.filter = (filter)kn_get_choice(load, extension, "filter", filters);
    it.count = (size_t)kn_get_int(load, extension, "count", 1, INT32_MAX, 1);
    it.stride = (size_t)kn_get_int(load, extension, "byteStride", 1, 256, 1);
    if (!is_valid(it)) {
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "its meshopt data cannot be %zu elements of %zu bytes in the mode %s with the filter %s",
                     it.count, it.stride, modes[it.mode], filters[it.filter]);
    }
    if ((uint64_t)it.count * it.stride != size) {
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "its meshopt data is %zu elements of %zu bytes, but it has %zu bytes", it.count,
                     it.stride, size);
    }
    return it;
}

// Returns the library's status, which is 0 for success.
static int decode(void *out, stream it, kn_bytes in) {
    if (it.mode == MODE_TRIANGLES)
        return meshopt_decodeIndexBuffer(out, it.count, it.stride, in.items, in.count);
    if (it.mode == MODE_INDICES)
        return meshopt_decodeIndexSequence(out, it.count, it.stride, in.items, in.count);
    int status = meshopt_decodeVertexBuffer(out, it.count, it.stride, in.items, in.count);
    if (status != 0) return status;
    if (it.filter == FILTER_OCTAHEDRAL) meshopt_decodeFilterOct(out, it.count, it.stride);
    if (it.filter == FILTER_QUATERNION) meshopt_decodeFilterQuat(out, it.count, it.stride);
    if (it.filter == FILTER_EXPONENTIAL) meshopt_decodeFilterExp(out, it.count, it.stride);
    return 0;
}

kn_bytes kn_gltf_decode_meshopt(kn_gltf *gltf, const kn_value *extension, kn_bytes packed, size_t size,
                                bool has_fallback) {
    kn_load *load = gltf->load;
    stream it = read_stream(load, extension, size);
    kn_gltf_charge(gltf, size / sizeof(float));
    unsigned char *bytes = kn_load_allocate(load, size, 1);
    if (!bytes) return (kn_bytes){ 0 };

    bool is_newer = it.mode == MODE_ATTRIBUTES && packed.count && packed.items[0] == ATTRIBUTES_VERSION_1;
    int status = decode(bytes, it, packed);
    if (it.filter == FILTER_COLOR || (is_newer && MESHOPTIMIZER_VERSION < FIRST_WITH_VERSION_1)) {
        if (has_fallback) return (kn_bytes){ 0 };
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "its meshopt data has %s, which is not supported; pack it with EXT_meshopt_compression",
                     it.filter == FILTER_COLOR ? "the COLOR filter" : "version 1 of the attribute format");
    } else if (status != 0) {
        kn_load_fail(load, KN_ERROR_FORMAT, "its meshopt data is damaged; export or copy it again");
    }
    return kn_load_is_ok(load) ? (kn_bytes){ bytes, size } : (kn_bytes){ 0 };
}
