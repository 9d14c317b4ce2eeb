// Buffers, wherever they are kept, and views of them.
#include "io/gltf/gltf.h"

#include "file/path.h"

#include <string.h>

enum {
    MOST_BUFFER_BYTES = 1 << 30
};

// The text itself if it has no %20 or the like.
static const char *unescape(kn_load *load, const char *text) {
    char *decoded = strchr(text, '%') ? kn_load_allocate(load, strlen(text) + 1, 1) : NULL;
    return decoded && kn_decode_percents(text, decoded) ? decoded : text;
}

bool kn_gltf_read_data_uri(kn_gltf *gltf, const char *uri, kn_bytes *bytes) {
    if (strncmp(uri, "data:", 5) != 0) return false;
    const char *mark = strstr(uri, ";base64,");
    if (!mark) kn_load_fail(gltf->load, KN_ERROR_FORMAT, "a data URI must be in base64");
    *bytes = kn_import_base64(gltf->load, mark ? unescape(gltf->load, mark + strlen(";base64,")) : "");
    return true;
}

const char *kn_gltf_path_of(kn_gltf *gltf, const char *uri) {
    // Some exporters escape nothing, so that the URI is the file's very name.
    const char *path = unescape(gltf->load, uri);
    return path == uri || kn_load_can_read(gltf->load, kn_load_resolve(gltf->load, path)) ? path : uri;
}

static kn_bytes count_in(kn_gltf *gltf, kn_bytes bytes) {
    gltf->buffer_bytes += bytes.count;
    if (gltf->buffer_bytes > MOST_BUFFER_BYTES)
        kn_load_fail(gltf->load, KN_ERROR_LIMIT, "the buffers are over the limit of 1 GiB; split the model");
    return bytes;
}

static kn_bytes read_buffer_file(kn_gltf *gltf, kn_gltf_item buffer, const char *uri) {
    kn_load *load = gltf->load;
    const char *path = kn_load_resolve(load, kn_gltf_path_of(gltf, uri));
    kn_entry earlier = kn_lookup_find(&gltf->buffer_files, 0, path);
    if (earlier.text) return gltf->buffers[earlier.index];
    kn_entry *entry = kn_lookup_insert(load, &gltf->buffer_files, 0, path);
    if (entry) entry->index = buffer.index;
    size_t size = (size_t)kn_get_int(load, buffer.json, "byteLength", 0, INT32_MAX, 0);
    return count_in(gltf, kn_load_need_raw(load, &path, size));
}

static kn_bytes fetch_buffer(kn_gltf *gltf, kn_gltf_item buffer) {
    const char *uri = kn_get_text(gltf->load, buffer.json, "uri", NULL);
    kn_bytes bytes = gltf->chunk;
    if (uri && !kn_gltf_read_data_uri(gltf, uri, &bytes)) return read_buffer_file(gltf, buffer, uri);
    if (!uri && (buffer.index > 0 || !bytes.items))
        kn_load_fail(gltf->load, KN_ERROR_FORMAT, "it has no \"uri\", and no binary chunk of a .glb");
    return count_in(gltf, bytes);
}

static size_t read_length(kn_load *load, const kn_value *object) {
    kn_require_key(load, object, "byteLength");
    return (size_t)kn_get_int(load, object, "byteLength", 0, INT32_MAX, 0);
}

// The part of `whole` that the object's "byteLength" marks out.
static kn_bytes part_of(kn_load *load, kn_bytes whole, size_t offset, const kn_value *object) {
    size_t length = read_length(load, object);
    if (offset + length > whole.count) {
        kn_load_fail(load, KN_ERROR_FORMAT, "it needs %zu bytes, but there are only %zu; export it again",
                     offset + length, whole.count);
    }
    return kn_load_is_ok(load) ? (kn_bytes){ whole.items + offset, length } : (kn_bytes){ 0 };
}

static kn_bytes read_buffer(kn_gltf *gltf, const kn_value *view) {
    kn_require_key(gltf->load, view, "buffer");
    kn_gltf_item buffer = kn_gltf_follow(gltf, view, "buffer", KN_GLTF_BUFFER);
    if (!buffer.json) return (kn_bytes){ 0 };
    kn_bytes *whole = &gltf->buffers[buffer.index];
    if (!whole->items) *whole = fetch_buffer(gltf, buffer);
    kn_bytes bytes = part_of(gltf->load, *whole, 0, buffer.json);
    kn_gltf_close(gltf, buffer);
    return bytes;
}

// The bytes that the object's "buffer", "byteOffset" and "byteLength" mark out.
static kn_bytes read_range(kn_gltf *gltf, const kn_value *object) {
    size_t offset = (size_t)kn_get_int(gltf->load, object, "byteOffset", 0, INT32_MAX, 0);
    return part_of(gltf->load, read_buffer(gltf, object), offset, object);
}

// Whether a compressed view's own buffer has data, and is not just a placeholder.
static bool has_fallback(kn_gltf *gltf, const kn_value *view) {
    kn_gltf_item buffer = kn_gltf_follow(gltf, view, "buffer", KN_GLTF_BUFFER);
    kn_gltf_close(gltf, buffer);
    return kn_get(gltf->load, buffer.json, "uri") || (buffer.index == 0 && gltf->chunk.items);
}

static kn_bytes unpack_view(kn_gltf *gltf, const kn_value *view) {
    const kn_value *meshopt = kn_gltf_extension(gltf, view, "EXT_meshopt_compression");
    if (!meshopt) meshopt = kn_gltf_extension(gltf, view, "KHR_meshopt_compression");
    if (!meshopt) return read_range(gltf, view);
    kn_bytes packed = read_range(gltf, meshopt);
    size_t size = read_length(gltf->load, view);
    kn_bytes bytes = kn_gltf_decode_meshopt(gltf, meshopt, packed, size, has_fallback(gltf, view));
    return bytes.items ? bytes : read_range(gltf, view);
}

kn_gltf_view kn_gltf_read_view(kn_gltf *gltf, const kn_value *object) {
    kn_load *load = gltf->load;
    kn_require_key(load, object, "bufferView");
    kn_gltf_item view = kn_gltf_follow(gltf, object, "bufferView", KN_GLTF_VIEW);
    if (!view.json) return (kn_gltf_view){ 0 };
    size_t stride = (size_t)kn_get_int(load, view.json, "byteStride", 0, 252, 0);
    kn_bytes *bytes = &gltf->views[view.index];
    if (!bytes->items) *bytes = unpack_view(gltf, view.json);
    kn_gltf_close(gltf, view);
    return (kn_gltf_view){ *bytes, stride };
}
