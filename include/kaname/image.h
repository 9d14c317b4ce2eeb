// Colours and images. Pixel coordinates start at the top left.
#ifndef KN_IMAGE_H
#define KN_IMAGE_H

#include "asset.h"

#define KN_MAX_IMAGE_SIDE 16384 ///< In pixels. More gives KN_ERROR_LIMIT.

/// An sRGB colour with straight (not premultiplied) alpha, laid out like SDL's and raylib's colours.
typedef struct kn_color {
    uint8_t r, g, b, a;
} kn_color;

static const kn_color kn_color_white = { 255, 255, 255, 255 };
static const kn_color kn_color_black = { 0, 0, 0, 255 };

/// Make an opaque colour from 0xRRGGBB, or a colour from 0xRRGGBBAA.
KN_API kn_color kn_rgb(uint32_t hex);
KN_API kn_color kn_rgba(uint32_t hex);

/// Parses "#rrggbb", "#rrggbbaa", "#rgb" or "#rgba". For anything else it returns false, and leaves `color`
/// unchanged.
KN_API bool kn_color_parse(const char *text, kn_color *color);

/// A rectangle, by its top left corner and its size.
typedef struct kn_rect {
    float x, y, width, height;
} kn_rect;

typedef struct kn_image_def {
    const char *name; ///< Optional.
    int32_t width, height;
    const kn_color *pixels; ///< Row by row. Null if the renderer keeps them: see kn_asset_set_user.
    bool smooth;            ///< Linear filtering; otherwise nearest-neighbour, as pixel art needs.
    /// Stands for a file that was not found: the image needs no size, and is drawn as the placeholder.
    bool missing;
} kn_image_def;

/// Creates an image asset, copying the pixels, and gives the caller one reference to it. Returns null on
/// failure: KN_ERROR_EXISTS if the name is taken, or KN_ERROR_LIMIT.
KN_API kn_asset kn_image_create(kn_world *world, const kn_image_def *def);

/// The image's definition, whose pointers are valid as long as the image. Zeroed if `image` is stale or not
/// an image.
KN_API kn_image_def kn_image_get(kn_world *world, kn_asset image);

/// Copies width * height pixels into the image, and raises its kn_asset_revision. KN_ERROR_MISSING if the
/// image was created without pixels.
KN_API kn_status kn_image_set_pixels(kn_world *world, kn_asset image, const kn_color *pixels);

#endif
