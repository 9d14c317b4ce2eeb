#include "draw/list/canvas.h"

#include <kaname/shape.h>

// Enough that rounding cannot pick the pixel beyond a region's edge, and too little to see.
#define HAIR_INSET (1.0f / 128)

bool kn_canvas_grow(kn_canvas *canvas, void *items_address, uint32_t *capacity, size_t wanted,
                    size_t item_size) {
    if (canvas->status != KN_OK) return false;
    // Twice the limit, for the indices and the sort keys of a list that is at it.
    if (wanted > 2 * (size_t)KN_MAX_DRAWN || canvas->vertices.count > KN_MAX_DRAWN) {
        canvas->status = KN_ERROR_LIMIT;
    } else if (!kn_grow(&canvas->world->allocator, items_address, capacity, wanted, item_size)) {
        canvas->status = KN_ERROR_MEMORY;
    }
    return canvas->status == KN_OK;
}

uint64_t *kn_canvas_sort_keys(kn_canvas *canvas, uint32_t count) {
    bool has_room = 2 * (size_t)count <= canvas->sort_space.capacity ||
                    kn_canvas_grow(canvas, &canvas->sort_space.items, &canvas->sort_space.capacity,
                                   2 * (size_t)count, sizeof(uint64_t));
    return has_room ? canvas->sort_space.items : NULL;
}

void kn_canvas_begin(kn_canvas *canvas, kn_world *world) {
    canvas->world = world;
    canvas->status = KN_OK;
    canvas->latest.image = kn_asset_null;
    canvas->vertices.count = canvas->debug_lines.count = 0;
    canvas->instances2.count = canvas->instances3.count = canvas->items3.count = 0;
    canvas->batches2.count = canvas->batches3.count = 0;
}

void kn_canvas_release(kn_canvas *canvas, const kn_allocator *allocator) {
    KN_RELEASE(allocator, canvas->vertices);
    KN_RELEASE(allocator, canvas->debug_lines);
    KN_RELEASE(allocator, canvas->quad_indices);
    KN_RELEASE(allocator, canvas->instances2);
    KN_RELEASE(allocator, canvas->instances3);
    KN_RELEASE(allocator, canvas->batches2);
    KN_RELEASE(allocator, canvas->batches3);
    KN_RELEASE(allocator, canvas->items3);
    KN_RELEASE(allocator, canvas->levels);
    KN_RELEASE(allocator, canvas->huds);
    KN_RELEASE(allocator, canvas->siblings);
    KN_RELEASE(allocator, canvas->sort_space);
    KN_RELEASE(allocator, canvas->path);
}

// False for NaN too.
static inline bool is_in_sight(const kn_canvas *canvas, kn_bounds2 bounds) {
    return bounds.max.x > canvas->clip.min.x && bounds.min.x < canvas->clip.max.x &&
           bounds.max.y > canvas->clip.min.y && bounds.min.y < canvas->clip.max.y;
}

bool kn_canvas_may_show(const kn_canvas *canvas, const kn_pen *pen, kn_bounds2 box) {
    kn_affine2 to_screen = kn_matrix_to_screen(pen->mapping, &pen->placement.world);
    kn_bounds2 bounds = kn_map_bounds2(&to_screen, box);
    // With a margin for hairlines and snapping.
    kn_vec2 margin = kn_scale2(kn_vec2_one, kn_max(canvas->lens.view.pixel_ratio, 1));
    return is_in_sight(canvas, (kn_bounds2){ kn_sub2(bounds.min, margin), kn_add2(bounds.max, margin) }) &&
           kn_finite2(bounds.min) && kn_finite2(bounds.max);
}

bool kn_canvas_sight(const kn_canvas *canvas, const kn_pen *pen, kn_bounds2 *sight) {
    kn_affine2 to_local;
    if (!kn_affine2_invert(kn_matrix_to_screen(pen->mapping, &pen->placement.world), &to_local)) return false;
    kn_bounds2 with_margin = { kn_sub2(canvas->clip.min, kn_vec2_one),
                               kn_add2(canvas->clip.max, kn_vec2_one) };
    *sight = kn_map_bounds2(&to_local, with_margin);
    return kn_finite2(sight->min) && kn_finite2(sight->max);
}

static bool is_upright(const kn_pen *pen) {
    kn_affine2 m = kn_matrix_to_screen(pen->mapping, &pen->placement.world);
    return (m.x.y == 0 && m.y.x == 0) || (m.x.x == 0 && m.y.y == 0);
}

static kn_vec2 snapped(kn_vec2 point) {
    return (kn_vec2){ (float)kn_snap(point.x), (float)kn_snap(point.y) };
}

kn_mapping kn_snapped_mapping(const kn_pen *pen) {
    kn_mapping mapping = *pen->mapping;
    if (!is_upright(pen)) return mapping;
    mapping.from = kn_map_point2(&pen->placement.world, kn_box_of(&pen->placement).min);
    mapping.to = snapped(kn_to_screen(pen->mapping, mapping.from));
    return mapping;
}

static void prepare_sampling(kn_canvas *canvas, kn_asset asset) {
    const kn_image *image = kn_image_of(canvas->world, asset);
    kn_vec2 size = { (float)image->def.width, (float)image->def.height };
    bool bleeds = image->def.smooth && !image->is_padded && !canvas->lens.view.clamps_uvs;
    float inset = bleeds ? 0.5f : image->def.smooth ? 0 : HAIR_INSET;
    canvas->latest = (kn_sampling){ asset, size, { 1 / size.x, 1 / size.y }, inset };
}

// The two ends of a region on one axis. Nothing lies beyond the image's own edge.
static inline void uv_range(float low, float high, float size, float per_pixel, float inset, float range[2]) {
    inset = kn_min(inset, (high - low) / 2);
    range[0] = low > 0 ? (low + inset) * per_pixel : 0;
    range[1] = high < size ? (high - inset) * per_pixel : 1;
}

void kn_draw_patch(kn_canvas *canvas, const kn_pen *pen, const kn_patch *patch, bool snaps) {
    // Each corner goes through the world by itself, so that those that neighbours share get the same bits.
    // They are in the order top left, bottom left, bottom right, top right.
    const kn_bounds2 place = patch->place;
    kn_vec2 corners[4] = { place.min, { place.min.x, place.max.y }, place.max, { place.max.x, place.min.y } };
    for (int i = 0; i < 4; i++)
        corners[i] = kn_to_screen(pen->mapping, kn_map_point2(&pen->placement.world, corners[i]));
    for (int i = 0, count = snaps && is_upright(pen) ? 4 : 0; i < count; i++)
        corners[i] = snapped(corners[i]);

    kn_bounds2 bounds = { corners[0], corners[0] };
    for (int i = 1; i < 4; i++)
        bounds = kn_merge_bounds2(bounds, (kn_bounds2){ corners[i], corners[i] });
    kn_vec2 down = kn_sub2(corners[1], corners[0]), across = kn_sub2(corners[3], corners[0]);
    float area = across.x * down.y - across.y * down.x;
    if (!is_in_sight(canvas, bounds) || area == 0 || !isfinite(area)) return;

    kn_vertex *quad = kn_canvas_add(canvas, KN_BATCH_QUADS, patch->cutting.image, patch->blend, 4);
    if (!quad) return;
    if (canvas->latest.image.bits != patch->cutting.image.bits)
        prepare_sampling(canvas, patch->cutting.image);
    const kn_sampling *sampling = &canvas->latest;
    const kn_bounds2 region = patch->cutting.region;
    float u[2], v[2];
    uv_range(region.min.x, region.max.x, sampling->size.x, sampling->per_pixel.x, sampling->inset, u);
    uv_range(region.min.y, region.max.y, sampling->size.y, sampling->per_pixel.y, sampling->inset, v);

    uint32_t flip_x = (patch->flips & KN_TILE_FLIP_X) != 0, flip_y = (patch->flips & KN_TILE_FLIP_Y) != 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t right = (i >> 1) ^ flip_x, bottom = ((i ^ i >> 1) & 1) ^ flip_y;
        kn_vec2 uv = patch->flips & KN_TILE_FLIP_DIAGONAL ? (kn_vec2){ u[bottom], v[right] }
                                                          : (kn_vec2){ u[right], v[bottom] };
        // A mirrored quad goes round the other way.
        quad[area > 0 ? i : (4 - i) % 4] = (kn_vertex){ corners[i], pen->color, uv };
    }
}
