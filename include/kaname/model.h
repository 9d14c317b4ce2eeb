// Meshes, materials, and the model component that draws them. They follow glTF's conventions: colours and
// images are stored as sRGB, and are decoded to linear light before they are filtered, interpolated or
// multiplied.
#ifndef KN_MODEL_H
#define KN_MODEL_H

#include "collider.h"
#include "look.h"

#define KN_MAX_MESH_VERTICES 16777216 ///< Vertices, triangles or parts. More gives KN_ERROR_LIMIT.

typedef enum kn_alpha_mode {
    KN_ALPHA_OPAQUE = 0, ///< The alpha of the material, its image and the vertices is ignored.
    KN_ALPHA_MASK = 1,   ///< Alpha testing: transparent below the cutoff, and otherwise opaque.
    KN_ALPHA_BLEND = 2
} kn_alpha_mode;

/// Texture wrap modes, for uvs outside 0 to 1.
typedef enum kn_wrap {
    KN_WRAP_REPEAT = 0,
    KN_WRAP_CLAMP = 1,
    KN_WRAP_MIRROR = 2
} kn_wrap;

typedef enum kn_texel_filter {
    KN_FILTER_AUTO = 0, ///< Linear if the image is `smooth`, and otherwise nearest.
    KN_FILTER_NEAREST = 1,
    KN_FILTER_LINEAR = 2
} kn_texel_filter;

typedef enum kn_mipmap_filter {
    KN_MIPMAP_AUTO = 0,    ///< Linear if the minification filter is, and otherwise none.
    KN_MIPMAP_NEAREST = 1, ///< Reads the nearest mipmap level.
    KN_MIPMAP_LINEAR = 2,  ///< Blends the two nearest levels.
    KN_MIPMAP_NONE = 3     ///< Reads the full image, however far away it is.
} kn_mipmap_filter;

/// A texture's filters for magnification, for minification, and between mipmap levels.
typedef struct kn_texture_filters {
    kn_texel_filter mag, min;
    kn_mipmap_filter mipmap;
} kn_texture_filters;

/// Where a texture lies on a mesh: one of the mesh's UV sets, scaled, then rotated, and then offset.
typedef struct kn_uv_mapping {
    int32_t uv_set; ///< 0 for the mesh's `uvs`, or 1 for its `second_uvs`.
    kn_vec2 offset;
    float angle;   ///< In radians, counter-clockwise about the image's top left.
    kn_vec2 scale; ///< An axis of 0 means 1; see kn_literal.
} kn_uv_mapping;

/// The matrix from the mesh's uvs to the image's.
KN_API kn_affine2 kn_uv_mapping_matrix(kn_uv_mapping mapping);

/// An image, and how a material samples it. With no image it is white.
typedef struct kn_texture {
    kn_asset image;
    kn_wrap wrap_u, wrap_v;
    kn_texture_filters filters;
    kn_uv_mapping mapping;
} kn_texture;

typedef enum kn_texture_slot {
    KN_TEXTURE_BASE_COLOR = 0,
    KN_TEXTURE_EMISSION = 1
} kn_texture_slot;

typedef struct kn_material_def {
    const char *name; ///< Optional.
    kn_asset image;   ///< The base colour texture; optional.
    kn_wrap wrap_u, wrap_v;
    kn_alpha_mode alpha_mode;
    bool double_sided;
    bool unlit;                 ///< Shows just the base colour, with no lighting and no emission.
    kn_texture_filters filters; ///< Of `image`.
    kn_uv_mapping mapping;      ///< Of `image`.
    /// The light that the surface gives off: linear red, green and blue, which may exceed 1. It is multiplied
    /// by `emission_texture` and the entity's tint, and added to the lit colour. It lights nothing else.
    kn_vec3 emission;
    kn_texture emission_texture;
} kn_material_def;

/// Creates a material asset, and gives the caller one reference to it; a null `def` means the defaults.
/// Returns null on failure: KN_ERROR_EXISTS if the name is taken.
KN_API kn_asset kn_material_create(kn_world *world, const kn_material_def *def);

/// The material's definition, whose name is valid as long as the material. Zeroed for a null or stale
/// material.
KN_API kn_material_def kn_material_get(kn_world *world, kn_asset material);

/// One of the material's textures, as a renderer needs it: no filter is automatic, and a missing image is
/// replaced by the placeholder. It has no image if the material is null or stale, or the slot is unknown.
KN_API kn_texture kn_material_texture(kn_world *world, kn_asset material, kn_texture_slot slot);

/// The base colour, which multiplies the image, the vertex colours and the entity's tint. White by default,
/// and for a null or stale material.
KN_API kn_color kn_material_color(kn_world *world, kn_asset material);
KN_API kn_status kn_material_set_color(kn_world *world, kn_asset material, kn_color color);

/// The alpha cutoff of KN_ALPHA_MASK. 0.5 by default, and for a null or stale material.
KN_API float kn_material_cutoff(kn_world *world, kn_asset material);
KN_API kn_status kn_material_set_cutoff(kn_world *world, kn_asset material, float cutoff);

/// Changes the definition's `emission`. KN_ERROR_ARGUMENT if it is negative.
KN_API kn_status kn_material_set_emission(kn_world *world, kn_asset material, kn_vec3 emission);

/// A submesh: a range of triangles that share a material.
typedef struct kn_mesh_part {
    int32_t first_triangle, triangle_count;
    kn_asset material; ///< Optional.
} kn_mesh_part;

/// The definition of a mesh. Front faces wind counter-clockwise.
typedef struct kn_mesh_def {
    const char *name; ///< Optional.
    int32_t vertex_count;
    const kn_vec3 *positions;
    const kn_vec3 *normals; ///< Optional. Missing or zero normals give flat shading.
    const kn_vec2 *uvs;     ///< Optional. (0, 0) is the top left of the image, and (1, 1) its bottom right.
    const kn_color *colors; ///< Optional.
    const uint32_t *triangles; ///< Three indices for each triangle. Null takes the vertices in threes.
    int32_t triangle_count;
    int32_t part_count;
    const kn_mesh_part *parts; ///< Null makes the whole mesh one part, with no material.
    const kn_vec2 *second_uvs; ///< Optional: for textures whose `uv_set` is 1.
} kn_mesh_def;

/// Creates a mesh asset, copying all the arrays, and gives the caller one reference to it. Returns null on
/// failure: KN_ERROR_EXISTS if the name is taken, or KN_ERROR_LIMIT.
KN_API kn_asset kn_mesh_create(kn_world *world, const kn_mesh_def *def);

/// The mesh's definition, which always has triangles and parts. Its pointers are valid until the mesh is
/// freed, or a load gives it other content. Zeroed if `mesh` is stale or not a mesh.
KN_API kn_mesh_def kn_mesh_get(kn_world *world, kn_asset mesh);

/// The AABB of the mesh's positions. Zeroed if `mesh` is stale or not a mesh.
KN_API kn_bounds3 kn_mesh_bounds(kn_world *world, kn_asset mesh);

/// Built-in meshes that span -0.5 to 0.5 on each axis; the cylinder's axis is y. The world owns them, so do
/// not release them. Null if memory runs out.
KN_API kn_asset kn_mesh_box(kn_world *world);
KN_API kn_asset kn_mesh_sphere(kn_world *world);
KN_API kn_asset kn_mesh_cylinder(kn_world *world);

/// A model draws a mesh, stretched to fill the entity's box. Along an axis of size 0 the mesh is not
/// stretched, so an entity with no size draws it in its own coordinates.
typedef struct kn_model_def {
    kn_asset mesh;     ///< Null means kn_mesh_box.
    kn_asset material; ///< Optional: overrides the materials of the mesh's parts.
} kn_model_def;

/// Adds a model, which holds references to its mesh and material; a null `def` means a white box.
/// KN_ERROR_EXISTS if the entity has a model.
KN_API kn_status kn_model_add(kn_world *world, kn_entity entity, const kn_model_def *def);

/// Replaces the model's definition. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_model_set(kn_world *world, kn_entity entity, const kn_model_def *def);

/// The model's definition; zeroed if the entity has none.
KN_API kn_model_def kn_model_get(kn_world *world, kn_entity entity);

/// Whether the entity has a model. False if stale.
KN_API bool kn_model_exists(kn_world *world, kn_entity entity);

/// Removes the model, and releases its assets. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_model_remove(kn_world *world, kn_entity entity);

/// Adds a collider made from the vertices of the entity's model: a KN_SHAPE_HULL if `def` asks for one, and
/// otherwise a KN_SHAPE_MESH. `def` may be null. The collider does not follow later changes to the model.
/// KN_ERROR_MISSING if the entity has no model; KN_ERROR_EXISTS if it has a collider; KN_ERROR_ARGUMENT if it
/// has a size, which would stretch the mesh.
KN_API kn_status kn_model_add_collider(kn_world *world, kn_entity entity, const kn_collider_def *def);

#endif
