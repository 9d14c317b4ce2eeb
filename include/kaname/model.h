// Meshes, materials, and the model component that draws them. They follow glTF's conventions.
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

typedef struct kn_material_def {
    const char *name; ///< Optional.
    kn_asset image;   ///< The base colour texture; optional.
    kn_wrap wrap_u, wrap_v;
    kn_alpha_mode alpha_mode;
    bool double_sided;
    bool unlit;
} kn_material_def;

/// Creates a material asset, and gives the caller one reference to it; a null `def` means the defaults.
/// Returns null on failure: KN_ERROR_EXISTS if the name is taken.
KN_API kn_asset kn_material_create(kn_world *world, const kn_material_def *def);

/// The material's definition, whose name is valid as long as the material. Zeroed for a null or stale
/// material.
KN_API kn_material_def kn_material_get(kn_world *world, kn_asset material);

/// The base colour, which multiplies the image, the vertex colours and the entity's tint. White by default,
/// and for a null or stale material.
KN_API kn_color kn_material_color(kn_world *world, kn_asset material);
KN_API kn_status kn_material_set_color(kn_world *world, kn_asset material, kn_color color);

/// The alpha cutoff of KN_ALPHA_MASK. 0.5 by default, and for a null or stale material.
KN_API float kn_material_cutoff(kn_world *world, kn_asset material);
KN_API kn_status kn_material_set_cutoff(kn_world *world, kn_asset material, float cutoff);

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
