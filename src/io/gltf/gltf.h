// The glTF 2.0 reader, which reads only what the default scene uses, each thing once, when it is first asked
// for.
#ifndef KN_IO_GLTF_H
#define KN_IO_GLTF_H

#include "io/import.h"

/// The lists at the top of a file, whose items refer to each other by index.
typedef enum kn_gltf_kind {
    KN_GLTF_ACCESSOR,
    KN_GLTF_ANIMATION,
    KN_GLTF_BUFFER,
    KN_GLTF_CAMERA,
    KN_GLTF_IMAGE,
    KN_GLTF_MATERIAL,
    KN_GLTF_MESH,
    KN_GLTF_NODE,
    KN_GLTF_SAMPLER,
    KN_GLTF_SCENE,
    KN_GLTF_SKIN,
    KN_GLTF_TEXTURE,
    KN_GLTF_VIEW,
    KN_GLTF_KIND_COUNT
} kn_gltf_kind;

/// An accessor's elements, packed. Any index that a mesh may have is exact in a float.
typedef struct kn_gltf_numbers {
    const float *items; ///< Null if there is no accessor, or the load has failed.
    size_t count;
    size_t width; ///< Numbers to an element.
} kn_gltf_numbers;

/// A material, and how a primitive that uses it fills the two UV sets of its mesh.
typedef struct kn_gltf_material {
    kn_asset asset;
    int32_t uv_set, second_uv_set; ///< The n of each one's TEXCOORD_n.
    kn_affine2 uv_matrix;          ///< For the first.
} kn_gltf_material;

typedef struct kn_gltf_mesh {
    bool is_read;
    kn_asset asset; ///< Null if the mesh has no triangles.
} kn_gltf_mesh;

typedef struct kn_gltf_node {
    kn_entity entity;  ///< Null if the node is not in the scene.
    kn_affine3 matrix; ///< From the node's space to that of the file's root.
    int32_t target;    ///< The node's index among the animator's targets, plus one; or 0.
    uint32_t driven;   ///< A bit for each kind of track that is playing on the node.
} kn_gltf_node;

/// Bits for the warnings that are given only once a file.
typedef enum kn_gltf_warning {
    KN_GLTF_WARNING_SKIN = 1,
    KN_GLTF_WARNING_MORPH = 2,
    KN_GLTF_WARNING_LINES = 4,
    KN_GLTF_WARNING_EXTRAS = 8,
    KN_GLTF_WARNING_SOURCE = 16
} kn_gltf_warning;

typedef struct kn_gltf {
    kn_load *load;
    const kn_value *lists[KN_GLTF_KIND_COUNT];
    kn_bytes chunk;         ///< The binary part of a .glb.
    kn_lookup buffer_files; ///< From a whole path to the first buffer that read it.
    uint64_t buffer_bytes, charged;
    bool has_draco; ///< Which packs far more numbers into a byte.
    uint32_t warned;

    // What has been read, by index
    kn_bytes *buffers, *views;
    kn_gltf_numbers *accessors;
    kn_asset *images; ///< Two for each: sharp, and smooth.
    kn_gltf_material *materials;
    kn_gltf_mesh *meshes;
    kn_gltf_node *nodes;

    struct kn_gltf_extras *extras; ///< A buffer that every node's extras reuse.
} kn_gltf;

// items.c

/// While an item is open, messages give it as the place, after those that led to it.
typedef struct kn_gltf_item {
    const kn_value *json; ///< Null if there is none, or the load has failed; and then it need not be closed.
    size_t index;
    size_t outer_place;
} kn_gltf_item;

void kn_gltf_find_lists(kn_gltf *gltf, const kn_value *root);
size_t kn_gltf_count(const kn_gltf *gltf, kn_gltf_kind kind);

/// Opens an object of any list.
kn_gltf_item kn_gltf_open_in(kn_gltf *gltf, const kn_value *list, const char *noun, size_t index);
kn_gltf_item kn_gltf_open(kn_gltf *gltf, kn_gltf_kind kind, size_t index);

/// Opens what a member refers to, if it is there.
kn_gltf_item kn_gltf_follow(kn_gltf *gltf, const kn_value *object, const char *key, kn_gltf_kind kind);
void kn_gltf_close(kn_gltf *gltf, kn_gltf_item item);

/// Takes `value`, which was found under `key`, as an index; or fails the load.
size_t kn_gltf_index(kn_gltf *gltf, const char *key, const kn_value *value, kn_gltf_kind kind);

/// The object of that extension, or null.
const kn_value *kn_gltf_extension(kn_gltf *gltf, const kn_value *object, const char *name);

void kn_gltf_warn_once(kn_gltf *gltf, kn_gltf_warning warning, const char *message);

/// Counts numbers that are about to be made against what the file's buffers can justify, since accessors may
/// overlap, be used again and again, or have no bytes at all. Returns false if the load has failed.
bool kn_gltf_charge(kn_gltf *gltf, uint64_t numbers);

// buffers.c

typedef struct kn_gltf_view {
    kn_bytes bytes;
    size_t stride; ///< 0 if the view's elements are packed.
} kn_gltf_view;

/// The object's "bufferView", which must be there.
kn_gltf_view kn_gltf_read_view(kn_gltf *gltf, const kn_value *object);

/// False if `uri` is not a data URI.
bool kn_gltf_read_data_uri(kn_gltf *gltf, const char *uri, kn_bytes *bytes);

/// The path, relative to the model, that any other URI stands for.
const char *kn_gltf_path_of(kn_gltf *gltf, const char *uri);

static inline uint32_t kn_little_endian(const unsigned char *bytes, size_t size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

// meshopt.c

/// The `size` bytes that `packed` holds, as the object of the extension describes them. If the library is too
/// old for them, and the view `has_fallback`, it gives none and does not fail.
kn_bytes kn_gltf_decode_meshopt(kn_gltf *gltf, const kn_value *extension, kn_bytes packed, size_t size,
                                bool has_fallback);

// draco.c

typedef struct kn_gltf_decoded {
    size_t accessor;
    kn_gltf_numbers numbers;
} kn_gltf_decoded;

typedef struct kn_gltf_draco {
    kn_gltf_numbers indices; ///< A list of triangles, whatever the mode. Null if there is no Draco data.
    kn_gltf_decoded *attributes;
    size_t attribute_count;
} kn_gltf_draco;

/// Decodes the primitive's Draco data, if it has any, and fills the accessors of its attributes.
kn_gltf_draco kn_gltf_decode_draco(kn_gltf *gltf, const kn_value *primitive, bool is_list);

/// Fills them again. They have no bytes of their own, so primitives with different data may share them.
void kn_gltf_fill_accessors(kn_gltf *gltf, const kn_gltf_draco *decoded);

// accessors.c

/// The numbers in an element of that "type"; 0 if no such element is ever read.
size_t kn_gltf_width_of(const char *type);

/// The accessor that a member refers to, if it is there. The accessor's elements must have from `narrowest`
/// to `widest` numbers.
kn_gltf_numbers kn_gltf_read_numbers(kn_gltf *gltf, const kn_value *object, const char *key, size_t narrowest,
                                     size_t widest);

/// kn_gltf_read_numbers for a vertex attribute, which must have an element for each vertex.
kn_gltf_numbers kn_gltf_read_attribute(kn_gltf *gltf, const kn_value *attributes, const char *key,
                                       size_t narrowest, size_t widest, size_t vertex_count);

static inline kn_vec3 kn_gltf_vec3(kn_gltf_numbers numbers, size_t index) {
    const float *element = numbers.items + index * numbers.width;
    return (kn_vec3){ element[0], element[1], element[2] };
}

/// Takes a number as an index below `count`. Any other number fails the load, with a message that calls it a
/// `noun`, and gives 0.
uint32_t kn_gltf_check_index(kn_gltf *gltf, float number, size_t count, const char *noun);

// materials.c

/// The asset is null if the primitive has no material.
kn_gltf_material kn_gltf_read_material(kn_gltf *gltf, const kn_value *primitive);

/// The sRGB colour of three or four linear components.
kn_color kn_gltf_color(const float *linear, size_t width);

// pose.c

/// What morph targets and a skin do to a mesh before any animation.
typedef struct kn_gltf_pose {
    const kn_value *weights;
    const kn_affine3 *joints; ///< From the mesh's space to its node's. Null if there is no skin.
    size_t joint_count;
    bool is_per_node; ///< The pose is the node's, so the mesh cannot be shared.
} kn_gltf_pose;

/// A run of a mesh's vertices, and which of its primitive's each one is.
typedef struct kn_gltf_vertices {
    kn_vec3 *positions, *normals;
    const uint32_t *sources;
    size_t count, source_count;
} kn_gltf_vertices;

kn_gltf_pose kn_gltf_read_pose(kn_gltf *gltf, kn_gltf_item node, const kn_value *mesh);
void kn_gltf_apply_pose(kn_gltf *gltf, const kn_gltf_pose *pose, const kn_value *primitive,
                        kn_gltf_vertices vertices);

// meshes.c, instances.c, extras.c, nodes.c and animations.c

/// Gives the node's entity its model, if it has a mesh. Every node must have its matrix by then.
void kn_gltf_add_model(kn_gltf *gltf, kn_gltf_item node);

void kn_gltf_place_model(kn_gltf *gltf, kn_gltf_item node, const kn_model_def *model);
void kn_gltf_add_extras(kn_gltf *gltf, const kn_value *object, kn_entity entity);
void kn_gltf_add_scene(kn_gltf *gltf, const kn_value *file, kn_entity root);
void kn_gltf_add_animator(kn_gltf *gltf, kn_entity root);

#endif
