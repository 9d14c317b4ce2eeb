// The arrays of a draw list while it is being made, and the pen that an entity draws into them with.
#ifndef KN_DRAW_LIST_BUILDER_H
#define KN_DRAW_LIST_BUILDER_H

#include "draw/assets/image.h"
#include "draw/view/view_transform.h"
#include "transform/transforms.h"

#include <kaname/draw.h>

/// What an entity gets from those above it.
typedef struct kn_inherited {
    kn_mapping mapping;
    kn_vec2 parallax;
    float opacity; ///< 0 if it is hidden.
    bool is_hud;
} kn_inherited;

/// An entity whose children are being walked.
typedef struct kn_walk_level {
    kn_inherited inherited;
    uint32_t slot;        ///< 0 once the entity itself has been visited.
    uint32_t begin, next; ///< In `siblings`, which ends with its children.
    uint32_t in_front;    ///< The first of them that is not behind it.
} kn_walk_level;

/// A part of a mesh or a custom item, before they are sorted.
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
    kn_status status; ///< The first failure sticks, so that those who draw need not pass it on.
    kn_sampling latest;

    kn_vertex_array vertices;
    kn_vertex_array debug_lines;
    kn_index_array quad_indices; ///< One run serves every batch.
    kn_instance_array instances2, instances3;
    KN_ARRAY(kn_batch2) batches2; ///< Their pointers are filled in at the end.
    KN_ARRAY(kn_batch3) batches3;
    KN_ARRAY(kn_item3) items3;

    // Working space.
    KN_ARRAY(kn_walk_level) levels;
    KN_ARRAY(kn_walk_level) huds;
    kn_index_array siblings;
    KN_TABLE(uint64_t) sort_space;
    KN_ARRAY(kn_vec2) path;
} kn_draw_builder;

typedef struct kn_pen {
    kn_placement2 placement;
    const kn_mapping *mapping;
    kn_color color;
    uint32_t slot;
} kn_pen;

/// Makes room for `more` items in one of the canvas's arrays. On false the canvas has failed.
#define KN_DRAW_ROOM(builder, array, more)                                                                   \
    ((size_t)(array).count + (more) <= (array).capacity ||                                                   \
     kn_draw_grow(builder, &(array).items, &(array).capacity, (size_t)(array).count + (more),                \
                  sizeof((array).items[0])))

bool kn_draw_grow(kn_draw_builder *builder, void *items_address, uint32_t *capacity, size_t wanted,
                  size_t item_size);

/// Room for sorting `count` indices with kn_sort_indices, or null.
uint64_t *kn_draw_sort_keys(kn_draw_builder *builder, uint32_t count);

/// Empties it. The lens is the caller's to set.
void kn_draw_begin(kn_draw_builder *builder, kn_world *world);
void kn_draw_release(kn_draw_builder *builder, const kn_allocator *allocator);

/// The last batch, or a new one if that is of another sort. Null if the canvas fails.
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

/// Adds vertices for the caller to fill in. Null if the canvas fails.
static inline kn_vertex *kn_draw_add(kn_draw_builder *builder, kn_batch_kind kind, kn_asset image,
                                     kn_blend blend, uint32_t count) {
    kn_batch2 *batch =
        KN_DRAW_ROOM(builder, builder->vertices, count) ? kn_draw_batch(builder, kind, image, blend) : NULL;
    if (!batch) return NULL;
    batch->vertex_count += (int32_t)count;
    builder->vertices.count += count;
    return builder->vertices.items + builder->vertices.count - count;
}

/// A cutting in a place.
typedef struct kn_patch {
    kn_cutting cutting;
    kn_bounds2 place; ///< In the entity's space.
    uint32_t flips;   ///< As a tile's.
    kn_blend blend;
} kn_patch;

/// Draws a quad if it is in sight. With `snaps` the corners of an upright one go to whole pixels, each by
/// itself, so that neighbours still meet.
void kn_draw_patch(kn_draw_builder *builder, const kn_pen *pen, const kn_patch *patch, bool snaps);

/// Whether any of a box in the entity's space may be in sight.
bool kn_draw_may_show(const kn_draw_builder *builder, const kn_pen *pen, kn_bounds2 box);

/// Bounds, in the entity's space, of all that is in sight. False if the entity is flat.
bool kn_draw_sight(const kn_draw_builder *builder, const kn_pen *pen, kn_bounds2 *sight);

typedef struct kn_span {
    int32_t begin, end;
} kn_span;

/// The cells, of a row of `count` that starts at 0, that lie between two coordinates.
static inline kn_span kn_cells_between(float low, float high, float cell, int32_t count) {
    return (kn_span){ (int32_t)fmin(fmax(floor((double)low / cell), 0), count),
                      (int32_t)fmin(fmax(ceil((double)high / cell), 0), count) };
}

/// The pen's mapping, moved so that the corner of an upright entity's box is on a whole pixel.
kn_mapping kn_snapped_mapping(const kn_pen *pen);

static inline kn_color kn_tinted(kn_color color, kn_color tint) {
    return (kn_color){ (uint8_t)((color.r * tint.r + 127) / 255), (uint8_t)((color.g * tint.g + 127) / 255),
                       (uint8_t)((color.b * tint.b + 127) / 255), (uint8_t)((color.a * tint.a + 127) / 255) };
}

#endif
