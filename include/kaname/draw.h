// The draw list: what a view shows, culled, ordered and batched for any renderer.
//
// Draw `batches3` in order with a depth test, and then `batches2` in order without one. Hidden and disabled
// subtrees are left out. An entity with several things to draw draws its graphic, tile map, sprite, text,
// particles and custom item, in that order.
#ifndef KN_DRAW_H
#define KN_DRAW_H

#include "camera.h"
#include "look.h"

#define KN_MAX_DRAWN 16777215 ///< Vertices, or instances, in one list.

typedef struct kn_vertex {
    kn_vec2 position; ///< On the screen, in pixels from the top left.
    kn_color color;   ///< Multiplies the image. It has the tint and the opacity in it.
    kn_vec2 uv;       ///< From (0, 0) at the top left of the image to (1, 1).
} kn_vertex;

/// One drawing of a mesh, or one of your own items.
typedef struct kn_instance {
    kn_affine3 matrix; ///< In 3D, to the world. In 2D its XY part goes from the entity's space to the screen.
    kn_color color;    ///< The tint, with the opacity in its alpha.
    kn_entity entity;
} kn_instance;

typedef enum kn_batch_kind {
    KN_BATCH_QUADS = 0,     ///< Four vertices each, and indices that make two triangles of them.
    KN_BATCH_TRIANGLES = 1, ///< Three vertices each.
    KN_BATCH_LINES = 2,     ///< Two vertices each, one point wide.
    KN_BATCH_MESH = 3,      ///< Instances of one part of a mesh.
    KN_BATCH_CUSTOM = 4     ///< Instances that are yours to draw.
} kn_batch_kind;

/// One draw call. Quads and triangles go counter-clockwise as seen on the screen, even when mirrored, so
/// culling back faces loses none.
typedef struct kn_batch2 {
    kn_batch_kind kind;
    kn_asset image; ///< Of quads; never one that is missing.
    kn_blend blend;
    const kn_vertex *vertices;
    int32_t vertex_count;
    const uint32_t *indices; ///< Into `vertices`. Null unless these are quads.
    int32_t index_count;
    const kn_instance *instances;
    int32_t instance_count;
} kn_batch2;

/// One instanced draw call. The opaque come first, and then the blended, from the back to the front.
typedef struct kn_batch3 {
    kn_batch_kind kind;
    kn_asset mesh;
    int32_t first_triangle, triangle_count;
    kn_asset material;    ///< Null for plain white.
    kn_asset image;       ///< The material's, or the placeholder for one that is missing; or null.
    bool reverse_winding; ///< The instances are mirrored, so their fronts are the clockwise sides.
    bool is_blended; ///< By its material, or by an instance's alpha. Test the depth, but do not write it.
    const kn_instance *instances;
    int32_t instance_count;
} kn_batch3;

/// Its arrays belong to the world, and last until it next draws.
typedef struct kn_draw_list {
    kn_rect area;     ///< The view's, in pixels.
    kn_rect viewport; ///< That, less any letterbox bars. Clip to it; the projection fills it.
    float pixel_ratio;

    kn_affine3 camera;  ///< From the 3D camera's space to the world, with no scale.
    kn_mat4 view;       ///< The inverse of that.
    kn_mat4 projection; ///< As OpenGL has it: y is up, and depth runs from -1 to 1.
    const kn_batch3 *batches3;
    int32_t batch3_count;

    const kn_batch2 *batches2;
    int32_t batch2_count;
} kn_draw_list;

/// Makes the list. It changes nothing that a step depends on, and allocates only when a list is the largest
/// so far. On failure the list is empty: KN_ERROR_MISSING if a camera that the view names is not one, and
/// KN_ERROR_LIMIT past KN_MAX_DRAWN.
KN_API kn_status kn_world_draw(kn_world *world, const kn_view *view, kn_draw_list *list);

/// The entity that is drawn on top at a pixel, or null. Sprites, text and custom items count as their boxes,
/// and graphics, tiles and meshes as their shapes. Debug shapes do not count. The latest list stays valid.
KN_API kn_entity kn_view_pick(kn_world *world, const kn_view *view, kn_vec2 screen);

/// The world bounds of what the subtree draws in 2D, less its HUDs, or in 3D; for aiming a camera. They
/// include the debug shapes of `debug`. A null root means the whole world. False, and zeros, if it draws
/// nothing or is stale. `bounds` may be null.
KN_API bool kn_entity_drawn_bounds2(kn_world *world, kn_entity root, uint32_t debug, kn_bounds2 *bounds);
KN_API bool kn_entity_drawn_bounds3(kn_world *world, kn_entity root, uint32_t debug, kn_bounds3 *bounds);

/// A custom item is a place in the list for something that you draw yourself. It is culled by the entity's
/// box, and never if the entity has no size.
typedef struct kn_custom_def {
    bool is_3d; ///< It is sorted among the blended meshes.
} kn_custom_def;

/// The other calls, and the statuses, are as for kn_hud_add.
KN_API kn_status kn_custom_add(kn_world *world, kn_entity entity, const kn_custom_def *def);
KN_API kn_status kn_custom_set(kn_world *world, kn_entity entity, const kn_custom_def *def);
KN_API kn_custom_def kn_custom_get(kn_world *world, kn_entity entity);
KN_API bool kn_custom_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_custom_remove(kn_world *world, kn_entity entity);

#endif
