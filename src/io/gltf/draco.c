// Primitives that are compressed with KHR_draco_mesh_compression. The decoded mesh fills their accessors.
#include "io/gltf/draco_decoder.h"
#include "io/gltf/gltf.h"

enum {
    MOST_UNLISTED_ATTRIBUTES = 8 ///< A tool may drop an attribute from the JSON and leave it in the data.
};

static bool charge(void *gltf, uint64_t numbers) {
    return kn_gltf_charge(gltf, numbers);
}

// 0 if the member is absent.
static uint64_t declared_count(kn_gltf *gltf, const kn_value *object, const char *key) {
    kn_gltf_item accessor = kn_gltf_follow(gltf, object, key, KN_GLTF_ACCESSOR);
    int64_t count = kn_get_int(gltf->load, accessor.json, "count", 1, INT32_MAX, 0);
    kn_gltf_close(gltf, accessor);
    return (uint64_t)count;
}

// The accessors' counts are only a bound, since some exporters give those from before the encoder merged and
// split vertices.
static uint64_t most_triangles(kn_gltf *gltf, const kn_value *primitive, bool is_list) {
    uint64_t corners = declared_count(gltf, primitive, "indices");
    if (!corners)
        return 2 * declared_count(gltf, kn_get_object(gltf->load, primitive, "attributes"), "POSITION");
    return is_list ? corners / 3 : corners;
}

static float *allocate_numbers(kn_gltf *gltf, size_t count, size_t width) {
    kn_gltf_charge(gltf, (uint64_t)count * width);
    return kn_load_allocate(gltf->load, count, width * sizeof(float));
}

// `id` is a member of the extension's "attributes".
static void take_attribute(kn_gltf *gltf, kn_draco_mesh mesh, const kn_value *attributes, const kn_value *id,
                           kn_gltf_draco *decoded) {
    kn_load *load = gltf->load;
    uint32_t unique_id = (uint32_t)kn_as_int(load, id->key, id, 0, UINT32_MAX);
    kn_gltf_item accessor = kn_gltf_follow(gltf, attributes, id->key, KN_GLTF_ACCESSOR);
    size_t width = kn_gltf_width_of(kn_get_text(load, accessor.json, "type", ""));
    bool is_normalized = kn_get_bool(load, accessor.json, "normalized", false);
    kn_gltf_close(gltf, accessor);
    float *items = width ? allocate_numbers(gltf, mesh.vertex_count, width) : NULL;
    if (!items) return;
    if (!kn_draco_copy_attribute(mesh, unique_id, width, is_normalized, items)) {
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "its Draco data has no attribute %lu that fits %s; export it again",
                     (unsigned long)unique_id, kn_quote(id->key).text);
    }
    decoded->attributes[decoded->attribute_count++] =
        (kn_gltf_decoded){ accessor.index, { items, mesh.vertex_count, width } };
}

kn_gltf_draco kn_gltf_decode_draco(kn_gltf *gltf, const kn_value *primitive, bool is_list) {
    kn_load *load = gltf->load;
    kn_gltf_draco decoded = { 0 };
    const kn_value *extension = kn_gltf_extension(gltf, primitive, "KHR_draco_mesh_compression");
    if (!extension) return decoded;
    gltf->has_draco = true;
    kn_require_key(load, extension, "attributes");
    const kn_value *ids = kn_get_object(load, extension, "attributes");
    size_t count = kn_member_count(ids);
    kn_bytes bytes = kn_gltf_read_view(gltf, extension).bytes;
    kn_draco_request request = { .bytes = bytes.items,
                                 .size = bytes.count,
                                 .most_triangles = most_triangles(gltf, primitive, is_list),
                                 .most_attributes = count + MOST_UNLISTED_ATTRIBUTES,
                                 .charge = charge,
                                 .context = gltf };
    decoded.attributes = kn_load_allocate(load, count, sizeof *decoded.attributes);
    if (!kn_gltf_charge(gltf, bytes.count + count)) return decoded;

    kn_draco_mesh mesh = kn_draco_decode(&request);
    if (!mesh.geometry) kn_load_fail(load, mesh.status, "its Draco data %s", mesh.fault);
    float *indices = allocate_numbers(gltf, mesh.triangle_count, 3);
    if (indices) kn_draco_copy_indices(mesh, indices);
    decoded.indices = (kn_gltf_numbers){ indices, 3 * mesh.triangle_count, 1 };
    for (size_t i = 0; i < count && kn_load_is_ok(load); i++)
        take_attribute(gltf, mesh, kn_get_object(load, primitive, "attributes"), &ids->items[i], &decoded);
    kn_draco_free(mesh);
    kn_gltf_fill_accessors(gltf, &decoded);
    return decoded;
}

void kn_gltf_fill_accessors(kn_gltf *gltf, const kn_gltf_draco *decoded) {
    for (size_t i = 0; i < decoded->attribute_count; i++)
        gltf->accessors[decoded->attributes[i].accessor] = decoded->attributes[i].numbers;
}
