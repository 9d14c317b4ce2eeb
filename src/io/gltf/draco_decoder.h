// Draco's decoder, behind a C interface. No exception leaves it.
#ifndef KN_IO_GLTF_DRACO_DECODER_H
#define KN_IO_GLTF_DRACO_DECODER_H

#include <kaname/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kn_draco_request {
    const unsigned char *bytes;
    size_t size;
    uint64_t most_triangles, most_attributes; ///< Data that claims more is damaged.

    /// Is told of the numbers that the decoder is about to make room for, and stops it by returning false.
    bool (*charge)(void *context, uint64_t numbers);
    void *context;
} kn_draco_request;

typedef struct kn_draco_mesh {
    struct kn_draco_geometry *geometry; ///< Null if decoding failed, and then there is a `fault`.
    size_t vertex_count, triangle_count;
    kn_status status;
    const char *fault; ///< Such as "is damaged".
} kn_draco_mesh;

kn_draco_mesh kn_draco_decode(const kn_draco_request *request);
void kn_draco_free(kn_draco_mesh mesh);

/// Three for each triangle. They may be out of range.
void kn_draco_copy_indices(kn_draco_mesh mesh, float *indices);

/// `width` numbers for each vertex. False unless the mesh has such an attribute with that unique id.
bool kn_draco_copy_attribute(kn_draco_mesh mesh, uint32_t id, size_t width, bool is_normalized,
                             float *numbers);

#ifdef __cplusplus
}
#endif

#endif
