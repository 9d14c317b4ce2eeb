// Meshes, materials, and the model that draws them on an entity. They mean what glTF's do.
#ifndef KN_MODEL_H
#define KN_MODEL_H

#include "collider.h"
#include "look.h"

#define KN_MAX_MESH_VERTICES 16777216 ///< And as many triangles. Past either, a call gives KN_ERROR_LIMIT.

typedef enum kn_alpha_mode {
    KN_ALPHA_OPAQUE = 0, ///< The alpha of the material, its image and the vertices is ignored.
    KN_ALPHA_MASK = 1,   ///< Nothing is drawn where it is below the cutoff, and the rest is opaque.
    KN_ALPHA_BLEND = 2
} kn_alpha_mode;

typedef enum kn_wrap {
    KN_WRAP_REPEAT = 0,
    KN_WRAP_CLAMP = 1,
    KN_WRAP_MIRROR = 2
} kn_wrap;

typedef struct kn_material_def {
    const char *name;
    kn_asset image; ///< Optional.
    kn_wrap wrap_u, wrap_v;
    kn_alpha_mode alpha_mode;
    bool double_sided;
    bool unlit;
} kn_material_def;

/// A null `def` means the defaults. Returns null on failure.
KN_API kn_asset kn_material_create(kn_world *world, const kn_material_def *def);

/// The getters give the defaults for the null material, which is plain white, and for a stale one.
KN_API kn_material_def kn_material_get(kn_world *world, kn_asset material);

/// The base colour, at first white. It multiplies the image, the vertices' colours and the entity's tint.
KN_API kn_color kn_material_color(kn_world *world, kn_asset material);
KN_API kn_status kn_material_set_color(kn_world *world, kn_asset material, kn_color color);

/// For KN_ALPHA_MASK; at first 0.5.
KN_API float kn_material_cutoff(kn_world *world, kn_asset material);
KN_API kn_status kn_material_set_cutoff(kn_world *world, kn_asset material, float cutoff);

/// A run of triangles that share a material.
typedef struct kn_mesh_part {
    int32_t first_triangle, triangle_count;
    kn_asset material; ///< Optional.
} kn_mesh_part;

/// All the arrays are copied. A triangle's front is the side from which its corners go counter-clockwise.
typedef struct kn_mesh_def {
    const char *name;
    int32_t vertex_count;
    const kn_vec3 *positions;
    const kn_vec3 *normals; ///< Optional. Without them, and where one is zero, faces are flat.
    const kn_vec2 *uvs;     ///< Optional. (0, 0) is the top left of the image, and (1, 1) its bottom right.
    const kn_color *colors; ///< Optional.
    const uint32_t *triangles; ///< Three indices for each. Null takes the vertices in threes.
    int32_t triangle_count;
    int32_t part_count;
    const kn_mesh_part *parts; ///< Null makes one part of it all, with no material.
} kn_mesh_def;

/// Returns null on failure.
KN_API kn_asset kn_mesh_create(kn_world *world, const kn_mesh_def *def);

/// The world's copy, which always has triangles and parts, and lasts as long as the mesh. Zeroed if it is
/// stale or not a mesh.
KN_API kn_mesh_def kn_mesh_get(kn_world *world, kn_asset mesh);

/// Of its positions; zeroed likewise.
KN_API kn_bounds3 kn_mesh_bounds(kn_world *world, kn_asset mesh);

/// Built-in meshes that span -0.5 to 0.5 on each axis; the cylinder stands along y. The world keeps them, so
/// do not release them. Null if memory runs out.
KN_API kn_asset kn_mesh_box(kn_world *world);
KN_API kn_asset kn_mesh_sphere(kn_world *world);
KN_API kn_asset kn_mesh_cylinder(kn_world *world);

typedef struct kn_model_def {
    kn_asset mesh;     ///< Null means kn_mesh_box.
    kn_asset material; ///< Optional: in place of those of the mesh's parts.
} kn_model_def;

/// If the entity has a size, the mesh is stretched to fill its box, as a sprite is; an axis of size 0 is left
/// as it is. So with no size the mesh is in the entity's own coordinates. The other calls, and the statuses,
/// are as for kn_hud_add.
KN_API kn_status kn_model_add(kn_world *world, kn_entity entity, const kn_model_def *def);
KN_API kn_status kn_model_set(kn_world *world, kn_entity entity, const kn_model_def *def);
KN_API kn_model_def kn_model_get(kn_world *world, kn_entity entity);
KN_API bool kn_model_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_model_remove(kn_world *world, kn_entity entity);

/// kn_collider_add, with the points of the entity's model: as KN_SHAPE_HULL if `def` says so, and otherwise
/// as KN_SHAPE_MESH. It does not follow later changes to the model, and takes none that a size stretches.
/// KN_ERROR_MISSING if the entity has no model.
KN_API kn_status kn_model_add_collider(kn_world *world, kn_entity entity, const kn_collider_def *def);

#endif
