// The image asset, and regions of it.
#ifndef KN_DRAW_ASSETS_IMAGE_H
#define KN_DRAW_ASSETS_IMAGE_H

#include "world/world.h"

#include <kaname/image.h>
#include <kaname/maths.h>

typedef struct kn_image {
    kn_image_def def;
    bool is_padded; ///< Its regions end in clear pixels, so filtering cannot reach beyond them.
    /// For an image with a source: its pixels before they were first replaced, or null. A load of a save that
    /// links to the file brings them back without a decoder.
    kn_color *original;
    kn_color pixels[];
} kn_image;

static inline kn_image *kn_image_of(const kn_world *world, kn_asset image) {
    return kn_asset_content(world, image, KN_ASSET_IMAGE);
}

/// Makes a built-in image from a definition that is known to be valid. Its pixels are zeroed.
kn_image *kn_image_add(kn_world *world, const char *call, const kn_image_def *def, kn_asset *made);

/// Keeps a copy of the pixels as `original`, if they are still those of a source. False if memory runs out.
bool kn_image_keep_original(kn_world *world, kn_asset image);
void kn_image_forget_original(kn_world *world, kn_image *image);

static inline size_t kn_image_bytes(const kn_image_def *def) {
    return (size_t)def->width * (size_t)def->height * sizeof(kn_color);
}

/// A region of an image, checked and ready to draw.
typedef struct kn_subimage {
    kn_asset image;
    kn_bounds2 region; ///< In pixels.
} kn_subimage;

/// Whether the image is null or missing.
bool kn_needs_placeholder(kn_world *world, kn_asset image);

/// Gives the whole placeholder image, which is made on first use. Only that can fail, for want of memory.
kn_status kn_placeholder_subimage(kn_world *world, const char *call, kn_subimage *subimage);

/// Gives the soft white dot that is a particle's default image, likewise.
kn_status kn_dot_subimage(kn_world *world, const char *call, kn_subimage *subimage);

/// Whether a region lies within the image. Zero means the whole image.
bool kn_region_fits(kn_world *world, kn_asset image, kn_rect region);

/// Makes a subimage from a region, of which zero means the whole image. A null or missing image gives the
/// placeholder, as does a misfit that the image allows. It takes no reference.
kn_status kn_make_subimage(kn_world *world, const char *call, kn_asset image, kn_rect region,
                           kn_subimage *subimage);

/// kn_make_subimage, but it accepts an empty region.
kn_status kn_subimage_maybe_empty(kn_world *world, const char *call, kn_asset image, kn_rect region,
                                  kn_subimage *subimage);

static inline bool kn_rect_is_zero(kn_rect rect) {
    return rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0;
}

static inline kn_bounds2 kn_bounds_of_rect(kn_rect rect) {
    return (kn_bounds2){ { rect.x, rect.y }, { rect.x + rect.width, rect.y + rect.height } };
}

/// Whether a region has no area. A zeroed one is not empty: it means the whole image.
static inline bool kn_region_is_empty(kn_rect region) {
    kn_bounds2 bounds = kn_bounds_of_rect(region);
    return !kn_rect_is_zero(region) && (bounds.min.x == bounds.max.x || bounds.min.y == bounds.max.y);
}

#endif
