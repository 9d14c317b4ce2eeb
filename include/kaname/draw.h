// The draw list: what a view shows, culled, sorted and batched for any renderer.
//
// Draw `batches3` in order with a depth test, and then `batches2` in order without one. Hidden and disabled
// subtrees are omitted. One entity's components are drawn in this order: graphic, tile map, sprite, text,
// particles, custom item.
#ifndef KN_DRAW_H
#define KN_DRAW_H

#include "camera.h"
#include "look.h"

#define KN_MAX_DRAWN 16777215 ///< Vertices, or instances, in one list.

typedef struct kn_vertex {
    kn_vec2 position; ///< On the screen, in pixels from the top left.
    kn_color color;   ///< Multiplies the image. Includes the tint and the opacity.
    kn_vec2 uv;       ///< From (0, 0) at the top left of the image to (1, 1).
} kn_vertex;

/// One instance of a mesh, or one custom item.
typedef struct kn_instance {
    kn_affine3 matrix; ///< In 3D, to world space. In 2D its XY part maps local space to the screen.
    kn_color color;    ///< The tint, with the opacity in its alpha.
    kn_entity entity;
} kn_instance;

typedef enum kn_batch_kind {
    KN_BATCH_QUADS = 0,     ///< Four vertices each, and indices that make two triangles of them.
    KN_BATCH_TRIANGLES = 1, ///< Three vertices each.
    KN_BATCH_LINES = 2,     ///< Two vertices each, one point wide.
    KN_BATCH_MESH = 3,      ///< Instances of one part of a mesh.
    KN_BATCH_CUSTOM = 4     ///< Instances of custom items, which the caller draws.
} kn_batch_kind;

/// One 2D draw call. Quads and triangles wind counter-clockwise on the screen, even when mirrored, so
/// back-face culling is safe.
typedef struct kn_batch2 {
    kn_batch_kind kind;
    kn_asset image; ///< The texture of quads. A missing image is replaced by the placeholder.
    kn_blend blend;
    const kn_vertex *vertices;
    int32_t vertex_count;
    const uint32_t *indices; ///< Into `vertices`. Null except for quads.
    int32_t index_count;
    const kn_instance *instances;
    int32_t instance_count;
} kn_batch2;

/// One instanced 3D draw call. Opaque batches come first, and then blended ones, from back to front.
typedef struct kn_batch3 {
    kn_batch_kind kind;
    kn_asset mesh;
    int32_t first_triangle, triangle_count;
    kn_asset material;    ///< Null for plain white. kn_material_texture gives each of its textures.
    kn_asset image;       ///< The base colour image, or the placeholder for a missing one; or null.
    bool reverse_winding; ///< The instances are mirrored, so their front faces wind clockwise.
    bool is_blended;      ///< By its material or an instance's alpha. Test depth, but do not write it.
    const kn_instance *instances;
    int32_t instance_count;
} kn_batch3;

/// A draw list. The world owns its arrays, which are valid until the next kn_world_draw.
typedef struct kn_draw_list {
    kn_rect area;      ///< The view's area, in pixels.
    kn_rect viewport;  ///< The area without letterbox bars. Clip to it; the projection fills it.
    float pixel_ratio; ///< Pixels to a point.

    kn_affine3 camera;  ///< From the 3D camera's space to world space, with no scale.
    kn_mat4 view;       ///< The view matrix: the inverse of `camera`.
    kn_mat4 projection; ///< In OpenGL's convention: y is up, and depth runs from -1 to 1.
    const kn_batch3 *batches3;
    int32_t batch3_count;

    const kn_batch2 *batches2;
    int32_t batch2_count;
} kn_draw_list;

/// Builds the draw list of a view. It has no effect on the simulation, and allocates only for a list that is
/// the largest so far. On failure the list is empty: KN_ERROR_MISSING if the view names an entity that lacks
/// that camera, and KN_ERROR_LIMIT past KN_MAX_DRAWN.
KN_API kn_status kn_world_draw(kn_world *world, const kn_view *view, kn_draw_list *list);

/// The topmost entity drawn at a pixel; null if there is none, or on failure. Sprites, text and custom items
/// are picked by their boxes; graphics, tiles and meshes by their shapes; and debug shapes not at all. The
/// latest draw list stays valid.
KN_API kn_entity kn_view_pick(kn_world *world, const kn_view *view, kn_vec2 screen);

/// Writes the world AABB of what a subtree draws in 2D, without its HUDs, or in 3D; for framing it with a
/// camera. `debug` adds those debug shapes. A null root means the whole world. Returns false, and writes
/// zeros, if the subtree draws nothing or is stale. `bounds` may be null.
KN_API bool kn_entity_drawn_bounds2(kn_world *world, kn_entity root, uint32_t debug, kn_bounds2 *bounds);
KN_API bool kn_entity_drawn_bounds3(kn_world *world, kn_entity root, uint32_t debug, kn_bounds3 *bounds);

/// A custom item reserves a place in the draw list for the caller's own drawing. It is culled by the entity's
/// box, and never if the entity has no size.
typedef struct kn_custom_def {
    bool is_3d; ///< Sorts the item among the blended meshes.
} kn_custom_def;

/// Adds a custom item; a null `def` means a 2D one. KN_ERROR_EXISTS if the entity has one.
KN_API kn_status kn_custom_add(kn_world *world, kn_entity entity, const kn_custom_def *def);

/// Replaces the custom item's definition. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_custom_set(kn_world *world, kn_entity entity, const kn_custom_def *def);

/// The custom item's definition; zeroed if the entity has none.
KN_API kn_custom_def kn_custom_get(kn_world *world, kn_entity entity);

/// Whether the entity has a custom item. False if stale.
KN_API bool kn_custom_exists(kn_world *world, kn_entity entity);

/// Removes the custom item. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_custom_remove(kn_world *world, kn_entity entity);

#endif
