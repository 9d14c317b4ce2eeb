#include "draw/assets/image.h"

#include "draw/state.h"

#include <string.h>

enum {
    PLACEHOLDER_SIDE = 4,
    DOT_SIDE = 32
};

kn_color kn_rgba(uint32_t hex) {
    return (kn_color){ (uint8_t)(hex >> 24), (uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex };
}

kn_color kn_rgb(uint32_t hex) {
    return kn_rgba(hex << 8 | 0xFF);
}

void kn_image_forget_original(kn_world *world, kn_image *image) {
    if (image->original) kn_release(&world->allocator, image->original, kn_image_bytes(&image->def));
    image->original = NULL;
}

static void release_image(kn_world *world, void *content) {
    kn_image_forget_original(world, content);
}

static kn_image *add_image(kn_world *world, const char *call, const kn_image_def *def, bool is_built_in,
                           kn_asset *made) {
    bool has_pixels = def->pixels || is_built_in;
    kn_asset_plan plan = { KN_ASSET_IMAGE, def->name,
                           sizeof(kn_image) + (has_pixels ? kn_image_bytes(def) : 0), release_image,
                           is_built_in };
    kn_image *image = kn_asset_add(world, call, plan, made);
    if (!image) return NULL;
    image->def = *def;
    image->def.name = kn_asset_name(world, *made);
    image->def.pixels = has_pixels ? image->pixels : NULL;
    if (def->pixels) memcpy(image->pixels, def->pixels, kn_image_bytes(def));
    return image;
}

kn_image *kn_image_add(kn_world *world, const char *call, const kn_image_def *def, kn_asset *made) {
    return add_image(world, call, def, true, made);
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
    if (check_def(world, __func__, def) == KN_OK && def) add_image(world, __func__, def, false, &made);
    return made;
}

kn_image_def kn_image_get(kn_world *world, kn_asset image) {
    const kn_image *found = kn_image_of(world, image);
    return found ? found->def : (kn_image_def){ 0 };
}

bool kn_image_keep_original(kn_world *world, kn_asset image) {
    const kn_asset_record *record = kn_asset_record_of(world, image);
    kn_image *content = record->content;
    if (!record->source || record->is_modified || content->original) return true;
    content->original = kn_allocate(&world->allocator, kn_image_bytes(&content->def));
    if (content->original) memcpy(content->original, content->pixels, kn_image_bytes(&content->def));
    return content->original != NULL;
}

kn_status kn_image_set_pixels(kn_world *world, kn_asset image, const kn_color *pixels) {
    kn_status status = kn_require_asset(world, __func__, image, KN_ASSET_IMAGE);
    if (status != KN_OK) return status;
    if (!pixels) return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the pixels are null");
    kn_image *found = kn_image_of(world, image);
    if (!found->def.pixels)
        return kn_fail(world, KN_ERROR_MISSING, __func__, "the image has no pixels; make it with some");
    if (!kn_image_keep_original(world, image)) return kn_fail_memory(world, __func__);
    memmove(found->pixels, pixels, kn_image_bytes(&found->def));
    kn_asset_revise(world, image);
    return KN_OK;
}

bool kn_needs_placeholder(kn_world *world, kn_asset image) {
    return !image.bits || kn_image_get(world, image).missing;
}

kn_status kn_placeholder_subimage(kn_world *world, const char *call, kn_subimage *subimage) {
    kn_asset *built_in = &world->drawing->built_in[KN_BUILT_IN_PLACEHOLDER];
    if (!built_in->bits) {
        kn_image_def def = { .name = "kaname:placeholder",
                             .width = PLACEHOLDER_SIDE,
                             .height = PLACEHOLDER_SIDE };
        kn_image *image = kn_image_add(world, call, &def, built_in);
        if (!image) return kn_world_last_status(world);
        for (int i = 0; i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++)
            image->pixels[i] = kn_rgb((i + i / PLACEHOLDER_SIDE) % 2 ? 0x000000 : 0xFF00FF);
        kn_asset_adopt(world, *built_in);
    }
    *subimage = (kn_subimage){ *built_in, { { 0, 0 }, { PLACEHOLDER_SIDE, PLACEHOLDER_SIDE } } };
    return KN_OK;
}

kn_status kn_dot_subimage(kn_world *world, const char *call, kn_subimage *subimage) {
    kn_asset *built_in = &world->drawing->built_in[KN_BUILT_IN_DOT];
    if (!built_in->bits) {
        kn_image_def def = { .name = "kaname:dot", .width = DOT_SIDE, .height = DOT_SIDE, .smooth = true };
        kn_image *image = kn_image_add(world, call, &def, built_in);
        if (!image) return kn_world_last_status(world);
        const float radius = (float)DOT_SIDE / 2.0f;
        for (int y = 0; y < DOT_SIDE; y++) {
            for (int x = 0; x < DOT_SIDE; x++) {
                float inside =
                    radius - kn_vec2_length((kn_vec2){ (float)x + 0.5f - radius, (float)y + 0.5f - radius });
                image->pixels[y * DOT_SIDE + x] =
                    (kn_color){ 255, 255, 255, (uint8_t)(255 * kn_clamp(inside / 4, 0, 1)) };
            }
        }
        kn_asset_adopt(world, *built_in);
    }
    *subimage = (kn_subimage){ *built_in, { { 0, 0 }, { DOT_SIDE, DOT_SIDE } } };
    return KN_OK;
}

// A stand-in may have any region that an image could.
static kn_vec2 limit_of(kn_world *world, kn_asset image) {
    kn_image_def def = kn_image_get(world, image);
    return kn_needs_placeholder(world, image) ? (kn_vec2){ KN_MAX_IMAGE_SIDE, KN_MAX_IMAGE_SIDE }
                                              : (kn_vec2){ (float)def.width, (float)def.height };
}

static bool is_within(kn_rect region, kn_vec2 limit) {
    kn_bounds2 bounds = kn_bounds_of_rect(region);
    return kn_rect_is_zero(region) ||
           (bounds.min.x >= 0 && bounds.min.x <= bounds.max.x && bounds.max.x <= limit.x &&
            bounds.min.y >= 0 && bounds.min.y <= bounds.max.y && bounds.max.y <= limit.y);
}

bool kn_region_fits(kn_world *world, kn_asset image, kn_rect region) {
    return is_within(region, limit_of(world, image));
}

kn_status kn_subimage_maybe_empty(kn_world *world, const char *call, kn_asset image, kn_rect region,
                                  kn_subimage *subimage) {
    kn_status status = kn_allow_asset(world, call, image, KN_ASSET_IMAGE);
    if (status != KN_OK) return status;
    kn_vec2 limit = limit_of(world, image);
    bool fits = is_within(region, limit);
    if (!fits && !(kn_region_fits(world, kn_asset_null, region) && kn_asset_allow_misfit(world, image))) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the region, %g by %g at (%g, %g), is not within the image's %g by %g pixels",
                       (double)region.width, (double)region.height, (double)region.x, (double)region.y,
                       (double)limit.x, (double)limit.y);
    }
    if (!fits || kn_needs_placeholder(world, image)) return kn_placeholder_subimage(world, call, subimage);
    *subimage = (kn_subimage){ image, kn_rect_is_zero(region) ? (kn_bounds2){ .max = limit }
                                                              : kn_bounds_of_rect(region) };
    return KN_OK;
}

kn_status kn_make_subimage(kn_world *world, const char *call, kn_asset image, kn_rect region,
                           kn_subimage *subimage) {
    if (!kn_region_is_empty(region)) return kn_subimage_maybe_empty(world, call, image, region, subimage);
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "the region, %g by %g at (%g, %g), is empty",
                   (double)region.width, (double)region.height, (double)region.x, (double)region.y);
}
