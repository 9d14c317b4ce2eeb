#include "draw/list/builder.h"

#include <kaname/shape.h>

// Enough that rounding cannot sample the pixel beyond a region's edge, and too little to see.
#define NEAREST_INSET (1.0f / 128)

bool kn_draw_grow(kn_draw_builder *builder, void *items_address, uint32_t *capacity, size_t wanted,
                  size_t item_size) {
    if (builder->status != KN_OK) return false;
    // Twice the limit, for the indices and the sort keys of a list that is at the limit.
    if (wanted > 2 * (size_t)KN_MAX_DRAWN || builder->vertices.count > KN_MAX_DRAWN) {
        builder->status = KN_ERROR_LIMIT;
    } else if (!kn_grow(&builder->world->allocator, items_address, capacity, wanted, item_size)) {
        builder->status = KN_ERROR_MEMORY;
    }
    return builder->status == KN_OK;
}

uint64_t *kn_draw_sort_keys(kn_draw_builder *builder, uint32_t count) {
    bool has_room = 2 * (size_t)count <= builder->sort_space.capacity ||
                    kn_draw_grow(builder, &builder->sort_space.items, &builder->sort_space.capacity,
                                 2 * (size_t)count, sizeof(uint64_t));
    return has_room ? builder->sort_space.items : NULL;
}

void kn_draw_begin(kn_draw_builder *builder, kn_world *world) {
    builder->world = world;
    builder->status = KN_OK;
    builder->latest.image = kn_asset_null;
    builder->vertices.count = builder->debug_lines.count = 0;
    builder->instances2.count = builder->instances3.count = builder->items3.count = 0;
    builder->batches2.count = builder->batches3.count = 0;
}

void kn_draw_release(kn_draw_builder *builder, const kn_allocator *allocator) {
    KN_RELEASE(allocator, builder->vertices);
    KN_RELEASE(allocator, builder->debug_lines);
    KN_RELEASE(allocator, builder->quad_indices);
    KN_RELEASE(allocator, builder->instances2);
    KN_RELEASE(allocator, builder->instances3);
    KN_RELEASE(allocator, builder->batches2);
    KN_RELEASE(allocator, builder->batches3);
    KN_RELEASE(allocator, builder->items3);
    KN_RELEASE(allocator, builder->levels);
    KN_RELEASE(allocator, builder->huds);
    KN_RELEASE(allocator, builder->siblings);
    KN_RELEASE(allocator, builder->sort_space);
    KN_RELEASE(allocator, builder->path);
}

// False for NaN.
static inline bool is_visible(const kn_draw_builder *builder, kn_bounds2 bounds) {
    return bounds.max.x > builder->clip.min.x && bounds.min.x < builder->clip.max.x &&
           bounds.max.y > builder->clip.min.y && bounds.min.y < builder->clip.max.y;
}

bool kn_draw_may_show(const kn_draw_builder *builder, const kn_drawable *drawable, kn_bounds2 box) {
    kn_affine2 to_screen = kn_matrix_to_screen(drawable->mapping, &drawable->placement.world);
    kn_bounds2 bounds = kn_map_bounds2(&to_screen, box);
    // With a margin for hairlines and snapping.
    kn_vec2 margin = kn_scale2(kn_vec2_one, kn_max(builder->view_transform.view.pixel_ratio, 1));
    return is_visible(builder, (kn_bounds2){ kn_sub2(bounds.min, margin), kn_add2(bounds.max, margin) }) &&
           kn_finite2(bounds.min) && kn_finite2(bounds.max);
}

bool kn_draw_visible_bounds(const kn_draw_builder *builder, const kn_drawable *drawable,
                            kn_bounds2 *visible) {
    kn_affine2 to_local;
    if (!kn_affine2_invert(kn_matrix_to_screen(drawable->mapping, &drawable->placement.world), &to_local))
        return false;
    kn_bounds2 with_margin = { kn_sub2(builder->clip.min, kn_vec2_one),
                               kn_add2(builder->clip.max, kn_vec2_one) };
    *visible = kn_map_bounds2(&to_local, with_margin);
    return kn_finite2(visible->min) && kn_finite2(visible->max);
}

static bool is_axis_aligned(const kn_drawable *drawable) {
    kn_affine2 m = kn_matrix_to_screen(drawable->mapping, &drawable->placement.world);
    return (m.x.y == 0 && m.y.x == 0) || (m.x.x == 0 && m.y.y == 0);
}

static kn_vec2 snapped(kn_vec2 point) {
    return (kn_vec2){ (float)kn_snap(point.x), (float)kn_snap(point.y) };
}

kn_mapping kn_snapped_mapping(const kn_drawable *drawable) {
    kn_mapping mapping = *drawable->mapping;
    if (!is_axis_aligned(drawable)) return mapping;
    mapping.from = kn_map_point2(&drawable->placement.world, kn_box_of(&drawable->placement).min);
    mapping.to = snapped(kn_to_screen(drawable->mapping, mapping.from));
    return mapping;
}

static void prepare_sampling(kn_draw_builder *builder, kn_asset asset) {
    const kn_image *image = kn_image_of(builder->world, asset);
    kn_vec2 size = { (float)image->def.width, (float)image->def.height };
    bool bleeds = image->def.smooth && !image->is_padded && !builder->view_transform.view.clamps_uvs;
    float inset = bleeds ? 0.5f : image->def.smooth ? 0 : NEAREST_INSET;
    builder->latest = (kn_sampling){ asset, size, { 1 / size.x, 1 / size.y }, inset };
}

// The uvs of a region's two ends on one axis. The image's own edge needs no inset.
static inline void uv_range(float low, float high, float size, float per_pixel, float inset, float range[2]) {
    inset = kn_min(inset, (high - low) / 2);
    range[0] = low > 0 ? (low + inset) * per_pixel : 0;
    range[1] = high < size ? (high - inset) * per_pixel : 1;
}

// The corners of a quad, in the order top left, bottom left, bottom right, top right. An array per coordinate
// lets the compiler vectorise.
typedef struct corners {
    float x[4], y[4];
} corners;

// Each corner is transformed through world space separately, so that corners that neighbours share get the
// same bits.
static inline corners corners_on_screen(const kn_drawable *drawable, const kn_bounds2 *place) {
    const kn_affine2 *m = &drawable->placement.world;
    const kn_mapping *mapping = drawable->mapping;
    corners at = { { place->min.x, place->min.x, place->max.x, place->max.x },
                   { place->min.y, place->max.y, place->max.y, place->min.y } };
    for (int i = 0; i < 4; i++) {
        float x = m->x.x * at.x[i] + m->y.x * at.y[i] + m->origin.x - mapping->from.x,
              y = m->x.y * at.x[i] + m->y.y * at.y[i] + m->origin.y - mapping->from.y;
        at.x[i] = mapping->x.x * x + mapping->y.x * y + mapping->to.x;
        at.y[i] = mapping->x.y * x + mapping->y.y * y + mapping->to.y;
    }
    return at;
}

static inline bool spans(const float four[4], float low, float high) {
    return kn_max(kn_max(four[0], four[1]), kn_max(four[2], four[3])) > low &&
           kn_min(kn_min(four[0], four[1]), kn_min(four[2], four[3])) < high;
}

// The uvs of the four corners, in the same order.
static inline void find_uvs(const kn_sampling *sampling, const kn_patch *patch, kn_vec2 uvs[4]) {
    const kn_bounds2 *region = &patch->subimage.region;
    float u[2], v[2];
    uv_range(region->min.x, region->max.x, sampling->size.x, sampling->per_pixel.x, sampling->inset, u);
    uv_range(region->min.y, region->max.y, sampling->size.y, sampling->per_pixel.y, sampling->inset, v);
    bool left = patch->flips & KN_TILE_FLIP_X, top = patch->flips & KN_TILE_FLIP_Y,
         is_diagonal = patch->flips & KN_TILE_FLIP_DIAGONAL;
    kn_vec2 first = { u[is_diagonal ? top : left], v[is_diagonal ? left : top] },
            opposite = { u[!(is_diagonal ? top : left)], v[!(is_diagonal ? left : top)] };
    uvs[0] = first;
    uvs[is_diagonal ? 3 : 1] = (kn_vec2){ first.x, opposite.y };
    uvs[2] = opposite;
    uvs[is_diagonal ? 1 : 3] = (kn_vec2){ opposite.x, first.y };
}

void kn_draw_patch(kn_draw_builder *builder, const kn_drawable *drawable, const kn_patch *patch, bool snaps) {
    corners at = corners_on_screen(drawable, &patch->place);
    if (snaps && is_axis_aligned(drawable)) {
        for (int i = 0; i < 4; i++)
            at.x[i] = (float)kn_snap(at.x[i]), at.y[i] = (float)kn_snap(at.y[i]);
    }
    float area = (at.x[3] - at.x[0]) * (at.y[1] - at.y[0]) - (at.y[3] - at.y[0]) * (at.x[1] - at.x[0]);
    if (!spans(at.x, builder->clip.min.x, builder->clip.max.x) ||
        !spans(at.y, builder->clip.min.y, builder->clip.max.y) || area == 0 || !isfinite(area))
        return;

    kn_vertex *quad = kn_draw_add(builder, KN_BATCH_QUADS, patch->subimage.image, patch->blend, 4);
    if (!quad) return;
    if (builder->latest.image.bits != patch->subimage.image.bits)
        prepare_sampling(builder, patch->subimage.image);
    kn_vec2 uvs[4];
    find_uvs(&builder->latest, patch, uvs);
    kn_color color = drawable->color;
    int second = area > 0 ? 1 : 3; // A mirrored quad has the opposite winding.
    quad[0] = (kn_vertex){ { at.x[0], at.y[0] }, color, uvs[0] };
    quad[second] = (kn_vertex){ { at.x[1], at.y[1] }, color, uvs[1] };
    quad[2] = (kn_vertex){ { at.x[2], at.y[2] }, color, uvs[2] };
    quad[4 - second] = (kn_vertex){ { at.x[3], at.y[3] }, color, uvs[3] };
}
