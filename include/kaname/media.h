// Image and font files, through stb. These functions are in the library kaname-media, which needs no window.
//
// A file that cannot be loaded gives a null asset, and a message that names it and the cause: KN_ERROR_FILE,
// KN_ERROR_FORMAT or KN_ERROR_LIMIT. Null draws as the placeholder, or as the built-in font, so a game can go
// on. Loading a name again gives the same asset, with one more reference.
#ifndef KN_MEDIA_H
#define KN_MEDIA_H

#include "image.h"
#include "scene.h"

#define KN_MAX_FONT_PIXELS 1024 ///< A font's size times its density. Past it, a call gives KN_ERROR_LIMIT.

typedef struct kn_image_load_def {
    const char *name; ///< Null means the path.
    bool smooth;      ///< As in kn_image_def.
} kn_image_load_def;

/// Reads PNG, JPEG, BMP, TGA or the first frame of a GIF. A null `def` means the defaults.
KN_API kn_asset kn_image_load_file(kn_world *world, const char *path, const kn_image_load_def *def);
KN_API kn_asset kn_image_load(kn_world *world, const void *bytes, size_t size, const kn_image_load_def *def);

/// Writes a PNG whole, or leaves the old file as it was. `world` only hears of a failure.
KN_API kn_status kn_png_save_file(kn_world *world, const char *path, const kn_color *pixels, int32_t width,
                                  int32_t height);

typedef struct kn_font_load_def {
    const char *name; ///< Null means the path, '@' and the size.
    float size;       ///< The em, in units. 0 means KN_DEFAULT_FONT_SIZE.
    /// Pixels to a unit in its glyphs. 0 means 2, which is sharp on a dense display too; or 1 if it is
    /// pixelated; or as many as KN_MAX_FONT_PIXELS allows.
    float density;
    bool pixelated; ///< Do not filter, and keep to whole pixels: for a pixel font at its own size.
} kn_font_load_def;

/// Reads TrueType or OpenType; of a collection, the first font. stb_truetype trusts the file, so load only
/// fonts that you trust.
KN_API kn_asset kn_font_load_file(kn_world *world, const char *path, const kn_font_load_def *def);
KN_API kn_asset kn_font_load(kn_world *world, const void *bytes, size_t size, const kn_font_load_def *def);

#endif
