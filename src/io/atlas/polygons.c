// Sheets that TexturePacker has packed by polygons, where a frame's rectangle may hold parts of others.
//
// Each frame's own pixels are copied to a new sheet, so that it is an ordinary sprite from then on.
#include "io/atlas/atlas.h"

#include <math.h>
#include <stdlib.h>

enum {
    GAP = 1, ///< Between frames, so that filtering mixes none with another.
    MOST_TESTED_PIXELS = 1 << 28
};

typedef struct copier {
    kn_load *load;
    kn_image_def from, to;
    kn_color *pixels;
    int64_t tested_count;
} copier;

static bool has_polygon(const kn_load *load, const kn_value *json) {
    return kn_get(load, json, "triangles") && kn_get(load, json, "verticesUV");
}

static kn_vec2 corner_of(kn_load *load, const kn_value *json, const kn_value *index) {
    const kn_value *points = kn_get_list(load, json, "verticesUV");
    const kn_value *point =
        kn_item_of(points, (size_t)kn_as_int(load, "triangles", index, 0, (int64_t)kn_length_of(points) - 1));
    return (kn_vec2){ kn_as_float(load, "verticesUV", kn_item_of(point, 0)),
                      kn_as_float(load, "verticesUV", kn_item_of(point, 1)) };
}

// A pixel on an edge is inside, whichever way round the triangle goes.
static bool covers(const kn_vec2 corners[3], double x, double y) {
    bool is_left = false, is_right = false;
    for (int i = 0; i < 3; i++) {
        kn_vec2 a = corners[i], b = corners[(i + 1) % 3];
        double side = ((double)b.x - a.x) * (y - a.y) - ((double)b.y - a.y) * (x - a.x);
        is_left |= side > 0;
        is_right |= side < 0;
    }
    return is_left != is_right;
}

// Copies the pixels of `region` that the triangle covers; or all of them, if it is null.
static void copy_pixels(copier *it, kn_rect region, const kn_vec2 *corners, kn_rect place) {
    float left = region.x, top = region.y, right = left + region.width, bottom = top + region.height;
    if (corners) {
        left = fmaxf(left, floorf(fminf(fminf(corners[0].x, corners[1].x), corners[2].x)));
        top = fmaxf(top, floorf(fminf(fminf(corners[0].y, corners[1].y), corners[2].y)));
        right = fminf(right, ceilf(fmaxf(fmaxf(corners[0].x, corners[1].x), corners[2].x)));
        bottom = fminf(bottom, ceilf(fmaxf(fmaxf(corners[0].y, corners[1].y), corners[2].y)));
    }
    if (left >= right || top >= bottom) return;
    it->tested_count += (int64_t)(right - left) * (int64_t)(bottom - top);
    if (it->tested_count > MOST_TESTED_PIXELS)
        kn_load_fail(it->load, KN_ERROR_LIMIT, "its polygons are too many to cut out; pack by rectangles");
    ptrdiff_t shift_x = (ptrdiff_t)(place.x - region.x), shift_y = (ptrdiff_t)(place.y - region.y);
    for (ptrdiff_t y = (ptrdiff_t)top; y < (ptrdiff_t)bottom && kn_load_is_ok(it->load); y++) {
        for (ptrdiff_t x = (ptrdiff_t)left; x < (ptrdiff_t)right; x++) {
            if (!corners || covers(corners, (double)x + 0.5, (double)y + 0.5))
                it->pixels[(y + shift_y) * it->to.width + x + shift_x] =
                    it->from.pixels[y * it->from.width + x];
        }
    }
}

static void copy_frame(copier *it, const kn_value *json, kn_rect region, kn_rect place) {
    if (!has_polygon(it->load, json)) {
        copy_pixels(it, region, NULL, place);
        return;
    }
    const kn_value *triangles = kn_get_list(it->load, json, "triangles");
    for (size_t i = 0; i < kn_length_of(triangles) && kn_load_is_ok(it->load); i++) {
        kn_vec2 corners[3];
        for (size_t corner = 0; corner < 3; corner++)
            corners[corner] = corner_of(it->load, json, kn_item_of(kn_item_of(triangles, i), corner));
        if (kn_load_is_ok(it->load)) copy_pixels(it, region, corners, place);
    }
}

static bool is_whole_and_within(kn_rect region, kn_image_def image) {
    return region.x >= 0 && region.y >= 0 && region.width > 0 && region.height > 0 &&
           region.x + region.width <= (float)image.width && region.y + region.height <= (float)image.height &&
           region.x == floorf(region.x) && region.y == floorf(region.y) &&
           region.width == floorf(region.width) && region.height == floorf(region.height);
}

// In rows, in the order of the file. A frame that is empty, or does not fit its sheet, keeps a place of zero.
static void lay_out(copier *it, const kn_clip_frame *frames, size_t count, kn_asset sheet, kn_rect *places) {
    int64_t row_width = 2 * it->from.width < KN_MAX_IMAGE_SIDE ? 2 * it->from.width : KN_MAX_IMAGE_SIDE;
    int64_t x = 0, y = 0, width = 0, height = 0;
    for (size_t i = 0; i < count && height <= KN_MAX_IMAGE_SIDE; i++) {
        kn_rect region = frames[i].region;
        if (frames[i].image.bits != sheet.bits || !is_whole_and_within(region, it->from)) continue;
        if (x + (int64_t)region.width > row_width) x = 0, y = height + GAP;
        places[i] = (kn_rect){ (float)x, (float)y, region.width, region.height };
        x += (int64_t)region.width + GAP;
        if (x - GAP > width) width = x - GAP;
        if (y + (int64_t)region.height > height) height = y + (int64_t)region.height;
    }
    if (height > KN_MAX_IMAGE_SIDE)
        kn_load_fail(it->load, KN_ERROR_LIMIT,
                     "with its polygons apart, the sheet would be over %d pixels high; split it",
                     KN_MAX_IMAGE_SIDE);
    it->to.width = (int32_t)width;
    it->to.height = (int32_t)height;
}

static kn_asset make_sheet(copier *it, const kn_value *json, const kn_clip_frame *frames,
                           const kn_rect *places) {
    kn_load *load = it->load;
    it->to.pixels = it->pixels = calloc((size_t)it->to.width * (size_t)it->to.height, sizeof *it->pixels);
    if (!it->pixels) kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < json->count && it->pixels && kn_load_is_ok(load); i++) {
        kn_load_at(load, "frame %s", kn_quote(frames[i].name).text);
        if (places[i].width > 0) copy_frame(it, &json->items[i], frames[i].region, places[i]);
    }
    load->place[0] = 0;
    kn_asset made =
        kn_load_is_ok(load) ? kn_load_adopt(load, kn_image_create(load->world, &it->to)) : kn_asset_null;
    free(it->pixels);
    return kn_import_share_part(load, it->to.name, made);
}

void kn_atlas_separate_polygons(kn_load *load, const kn_value *json, kn_clip_frame *frames, kn_asset sheet) {
    bool has_any = false;
    for (size_t i = 0; i < json->count; i++)
        has_any |= has_polygon(load, &json->items[i]);
    copier it = { .load = load, .from = kn_image_get(load->world, sheet) };
    if (!has_any || it.from.missing) return;
    if (!it.from.pixels) {
        kn_load_warn(load,
                     "it is packed by polygons, but the program's image has no pixels to cut them from, so "
                     "frames may show parts of others");
        return;
    }
    kn_rect *places = kn_load_allocate(load, json->count, sizeof *places);
    if (places) lay_out(&it, frames, json->count, sheet, places);
    if (!it.to.width || !kn_load_is_ok(load)) return;
    it.to.name = kn_import_part_name(load, kn_load_text(load, "frames from %s", frames[0].name));
    it.to.smooth = it.from.smooth;
    kn_asset made = make_sheet(&it, json, frames, places);
    for (size_t i = 0; i < json->count; i++) {
        if (places[i].width > 0) frames[i].image = made, frames[i].region = places[i];
    }
}
