// The builder of a draw list, and the functions that components draw into it with.
#ifndef KN_DRAW_LIST_BUILDER_H
#define KN_DRAW_LIST_BUILDER_H

#include "draw/assets/image.h"
#include "draw/view/view_transform.h"
#include "transform/transforms.h"

#include <kaname/draw.h>

/// The state that an entity inherits from its ancestors.
typedef struct kn_inherited {
    kn_mapping mapping;
    kn_vec2 parallax;
    float opacity; ///< 0 if the entity is hidden.
    bool is_hud;
} kn_inherited;

/// An entity whose children are being walked.
typedef struct kn_walk_level {
    kn_inherited inherited;
    uint32_t slot;        ///< 0 once the entity itself has been visited.
    uint32_t begin, next; ///< Indices into `siblings`, which ends with this entity's children.
    uint32_t in_front;    ///< The first child that is drawn in front of the entity.
} kn_walk_level;

/// A part of a mesh, or a custom item, before sorting.
typedef struct kn_item3 {
    kn_batch3 batch;
    kn_instance instance;
    float depth;
} kn_item3;

/// How the pixels of an image become uvs.
typedef struct kn_sampling {
    kn_asset image;
    kn_vec2 size, per_pixel;
    float inset;
} kn_sampling;

typedef KN_ARRAY(kn_vertex) kn_vertex_array;
typedef KN_ARRAY(kn_instance) kn_instance_array;

typedef struct kn_draw_builder {
    kn_world *world;
    kn_view_transform view_transform;
    kn_bounds2 clip;  ///< On the screen.
    kn_status status; ///< The first failure sticks, so that drawing code need not return errors.
    kn_sampling latest;

    kn_vertex_array vertices;
    kn_vertex_array debug_lines;
    kn_index_array quad_indices; ///< Shared by every batch.
    kn_instance_array instances2, instances3;
    KN_ARRAY(kn_batch2) batches2; ///< Their pointers are filled in at the end.
    KN_ARRAY(kn_batch3) batches3;
    KN_ARRAY(kn_item3) items3;

    // Scratch space.
    KN_ARRAY(kn_walk_level) levels;
    KN_ARRAY(kn_walk_level) huds;
    kn_index_array siblings;
    KN_TABLE(uint64_t) sort_space;
    KN_ARRAY(kn_vec2) path;
} kn_draw_builder;

/// One entity as it is drawn in 2D: where, and in what colour.
typedef struct kn_drawable {
    kn_placement2 placement;
    const kn_mapping *mapping;
    kn_color color;
    uint32_t slot;
} kn_drawable;

/// Reserves room for `more` items in one of the builder's arrays. On false the builder's status is set.
#define KN_DRAW_ROOM(builder, array, more)                                                                   \
    ((size_t)(array).count + (more) <= (array).capacity ||                                                   \
     kn_draw_grow(builder, &(array).items, &(array).capacity, (size_t)(array).count + (more),                \
                  sizeof((array).items[0])))

bool kn_draw_grow(kn_draw_builder *builder, void *items_address, uint32_t *capacity, size_t wanted,
                  size_t item_size);

/// Returns key space for sorting `count` indices with kn_sort_indices, or null.
uint64_t *kn_draw_sort_keys(kn_draw_builder *builder, uint32_t count);

/// Empties the builder. The caller sets `view_transform`.
void kn_draw_begin(kn_draw_builder *builder, kn_world *world);
void kn_draw_release(kn_draw_builder *builder, const kn_allocator *allocator);

/// Returns the last batch, or a new one if its kind, image or blend differs. Null on failure.
static inline kn_batch2 *kn_draw_batch(kn_draw_builder *builder, kn_batch_kind kind, kn_asset image,
                                       kn_blend blend) {
    if (builder->batches2.count) {
        kn_batch2 *last = &builder->batches2.items[builder->batches2.count - 1];
        if (last->image.bits == image.bits && last->kind == kind && last->blend == blend) return last;
    }
    if (!KN_DRAW_ROOM(builder, builder->batches2, 1)) return NULL;
    KN_PUSH(builder->batches2, ((kn_batch2){ .kind = kind, .image = image, .blend = blend }));
    return &builder->batches2.items[builder->batches2.count - 1];
}

/// Adds vertices for the caller to fill in. Null on failure.
static inline kn_vertex *kn_draw_add(kn_draw_builder *builder, kn_batch_kind kind, kn_asset image,
                                     kn_blend blend, uint32_t count) {
    kn_batch2 *batch =
        KN_DRAW_ROOM(builder, builder->vertices, count) ? kn_draw_batch(builder, kind, image, blend) : NULL;
    if (!batch) return NULL;
    batch->vertex_count += (int32_t)count;
    builder->vertices.count += count;
    return builder->vertices.items + builder->vertices.count - count;
}

/// A region of an image, and the rectangle that it is drawn in.
typedef struct kn_patch {
    kn_subimage subimage;
    kn_bounds2 place; ///< In the entity's space.
    uint32_t flips;   ///< KN_TILE_FLIP_ bits.
    kn_blend blend;
} kn_patch;

/// Draws a quad, unless it is culled. With `snaps`, each corner of an axis-aligned quad is rounded to a pixel
/// separately, so that neighbours still meet.
void kn_draw_patch(kn_draw_builder *builder, const kn_drawable *drawable, const kn_patch *patch, bool snaps);

/// Whether any of a box in the entity's space may be visible.
bool kn_draw_may_show(const kn_draw_builder *builder, const kn_drawable *drawable, kn_bounds2 box);

/// The bounds of the visible area in the entity's space. False if the entity's matrix is singular.
bool kn_draw_visible_bounds(const kn_draw_builder *builder, const kn_drawable *drawable, kn_bounds2 *visible);

typedef struct kn_span {
    int32_t begin, end;
} kn_span;

/// The cells, of a row of `count` that starts at 0, that lie between two coordinates.
static inline kn_span kn_cells_between(float low, float high, float cell, int32_t count) {
    return (kn_span){ (int32_t)fmin(fmax(floor((double)low / cell), 0), count),
                      (int32_t)fmin(fmax(ceil((double)high / cell), 0), count) };
}

/// The entity's mapping, shifted so that the corner of an axis-aligned box is on a whole pixel.
kn_mapping kn_snapped_mapping(const kn_drawable *drawable);

static inline kn_color kn_tinted(kn_color color, kn_color tint) {
    return (kn_color){ (uint8_t)((color.r * tint.r + 127) / 255), (uint8_t)((color.g * tint.g + 127) / 255),
                       (uint8_t)((color.b * tint.b + 127) / 255), (uint8_t)((color.a * tint.a + 127) / 255) };
}

#endif
