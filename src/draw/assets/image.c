#include "draw/assets/image.h"

#include "draw/state.h"

#include <string.h>

enum {
    PLACEHOLDER_SIDE = 4
};

kn_color kn_rgba(uint32_t hex) {
    return (kn_color){ (uint8_t)(hex >> 24), (uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex };
}

kn_color kn_rgb(uint32_t hex) {
    return kn_rgba(hex << 8 | 0xFF);
}

static size_t bytes_of(const kn_image_def *def) {
    return (size_t)def->width * (size_t)def->height * sizeof(kn_color);
}

kn_image *kn_image_add(kn_world *world, const char *call, const kn_image_def *def, bool has_pixels,
                       kn_asset *made) {
    kn_asset_plan plan = { KN_ASSET_IMAGE, def->name, sizeof(kn_image) + (has_pixels ? bytes_of(def) : 0),
                           NULL };
    kn_image *image = kn_asset_add(world, call, plan, made);
    if (!image) return NULL;
    image->def = *def;
    image->def.name = kn_asset_name(world, *made);
    image->def.pixels = has_pixels ? image->pixels : NULL;
    if (def->pixels) memcpy(image->pixels, def->pixels, bytes_of(def));
    return image;
}

static kn_status check_def(kn_world *world, const char *call, const kn_image_def *def) {
    if (!world || !def) return kn_fail(world, KN_ERROR_ARGUMENT, call, "give a definition, with a size");
    int32_t least = def->missing && !def->pixels ? 0 : 1;
    if (def->width < least || def->height < least) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the image is %d by %d pixels; give it a size above 0",
                       (int)def->width, (int)def->height);
    }
    if (def->width <= KN_MAX_IMAGE_SIDE && def->height <= KN_MAX_IMAGE_SIDE) return KN_OK;
    return kn_fail(world, KN_ERROR_LIMIT, call,
                   "the image is %d by %d pixels, and the limit is %d a side; split or shrink it",
                   (int)def->width, (int)def->height, KN_MAX_IMAGE_SIDE);
}

kn_asset kn_image_create(kn_world *world, const kn_image_def *def) {
    kn_asset made = kn_asset_null;
    if (check_def(world, __func__, def) == KN_OK && def)
        kn_image_add(world, __func__, def, def->pixels != NULL, &made);
    return made;
}

kn_image_def kn_image_get(kn_world *world, kn_asset image) {
    const kn_image *found = kn_image_of(world, image);
    return found ? found->def : (kn_image_def){ 0 };
}

kn_status kn_image_set_pixels(kn_world *world, kn_asset image, const kn_color *pixels) {
    kn_status status = kn_require_asset(world, __func__, image, KN_ASSET_IMAGE);
    if (status != KN_OK) return status;
    if (!pixels) return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the pixels are null");
    kn_image *found = kn_image_of(world, image);
    if (!found->def.pixels)
        return kn_fail(world, KN_ERROR_MISSING, __func__, "the image has no pixels; make it with some");
    memmove(found->pixels, pixels, bytes_of(&found->def));
    kn_asset_revise(world, image);
    return KN_OK;
}

bool kn_needs_placeholder(kn_world *world, kn_asset image) {
    return !image.bits || kn_image_get(world, image).missing;
}

kn_status kn_cut_placeholder(kn_world *world, const char *call, kn_cutting *cutting) {
    kn_asset *kept = &world->drawing->built_in[KN_BUILT_IN_PLACEHOLDER];
    if (!kept->bits) {
        kn_image_def def = { .name = "kaname:placeholder",
                             .width = PLACEHOLDER_SIDE,
                             .height = PLACEHOLDER_SIDE };
        kn_image *image = kn_image_add(world, call, &def, true, kept);
        if (!image) return kn_world_last_status(world);
        for (int i = 0; i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++)
            image->pixels[i] = kn_rgb((i + i / PLACEHOLDER_SIDE) % 2 ? 0x000000 : 0xFF00FF);
        kn_asset_adopt(world, *kept);
    }
    *cutting = (kn_cutting){ *kept, { { 0, 0 }, { PLACEHOLDER_SIDE, PLACEHOLDER_SIDE } } };
    return KN_OK;
}

kn_status kn_cut_maybe_empty(kn_world *world, const char *call, kn_asset image, kn_rect region,
                             kn_cutting *cutting) {
    kn_status status = kn_allow_asset(world, call, image, KN_ASSET_IMAGE);
    if (status != KN_OK) return status;
    kn_image_def def = kn_image_get(world, image);
    bool is_missing = kn_needs_placeholder(world, image), is_whole = kn_rect_is_zero(region);
    kn_vec2 limit = { (float)(is_missing ? KN_MAX_IMAGE_SIDE : def.width),
                      (float)(is_missing ? KN_MAX_IMAGE_SIDE : def.height) };
    kn_bounds2 bounds = is_whole ? (kn_bounds2){ .max = limit } : kn_bounds_of_rect(region);
    if (!(bounds.min.x >= 0 && bounds.min.x <= bounds.max.x && bounds.max.x <= limit.x && bounds.min.y >= 0 &&
          bounds.min.y <= bounds.max.y && bounds.max.y <= limit.y)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the region, %g by %g at (%g, %g), is not within the image's %g by %g pixels",
                       (double)region.width, (double)region.height, (double)region.x, (double)region.y,
                       (double)limit.x, (double)limit.y);
    }
    if (is_missing) return kn_cut_placeholder(world, call, cutting);
    *cutting = (kn_cutting){ image, bounds };
    return KN_OK;
}

kn_status kn_cut(kn_world *world, const char *call, kn_asset image, kn_rect region, kn_cutting *cutting) {
    if (!kn_region_is_empty(region)) return kn_cut_maybe_empty(world, call, image, region, cutting);
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "the region, %g by %g at (%g, %g), is empty",
                   (double)region.width, (double)region.height, (double)region.x, (double)region.y);
}
