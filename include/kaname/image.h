// Colours and images. Pixels count from the top left.
#ifndef KN_IMAGE_H
#define KN_IMAGE_H

#include "asset.h"

#define KN_MAX_IMAGE_SIDE 16384 ///< Past it, a call gives KN_ERROR_LIMIT.

/// sRGB, not multiplied by the alpha. It is laid out as SDL's and raylib's colours are.
typedef struct kn_color {
    uint8_t r, g, b, a;
} kn_color;

static const kn_color kn_color_white = { 255, 255, 255, 255 };
static const kn_color kn_color_black = { 0, 0, 0, 255 };

/// The opaque colour 0xRRGGBB, and the colour 0xRRGGBBAA.
KN_API kn_color kn_rgb(uint32_t hex);
KN_API kn_color kn_rgba(uint32_t hex);

/// Reads "#rrggbb", "#rrggbbaa", "#rgb" or "#rgba". False, and `color` as it was, for anything else.
KN_API bool kn_color_parse(const char *text, kn_color *color);

typedef struct kn_rect {
    float x, y, width, height;
} kn_rect;

typedef struct kn_image_def {
    const char *name;
    int32_t width, height;
    const kn_color *pixels; ///< Row by row, copied. Null if your renderer has them: see kn_asset_set_user.
    bool smooth;            ///< Filter linearly. Otherwise the nearest pixel counts, as pixel art needs.
    bool missing; ///< It keeps the name of a file that was not found, needs no size, and is drawn as the
                  ///< placeholder.
} kn_image_def;

/// Returns null on failure.
KN_API kn_asset kn_image_create(kn_world *world, const kn_image_def *def);

/// The world's copy, whose pointers last as long as the image. Zeroed if it is stale or not an image.
KN_API kn_image_def kn_image_get(kn_world *world, kn_asset image);

/// Replaces all the pixels, and raises the revision. KN_ERROR_MISSING if it was made without any.
KN_API kn_status kn_image_set_pixels(kn_world *world, kn_asset image, const kn_color *pixels);

#endif
