// Decoding image and font files. These functions are in the library kaname-media, which needs no
// window.
//
// A file that cannot be loaded gives a null asset and an error that names the file and the cause:
// KN_ERROR_FILE, KN_ERROR_FORMAT or KN_ERROR_LIMIT. A null image draws as the placeholder, and a null font as
// the built-in font, so a game can go on. A file that shows signs of damage but can be decoded, such as a
// font with a wrong checksum, gives both the asset and a KN_ERROR_FORMAT.
#ifndef KN_MEDIA_H
#define KN_MEDIA_H

#include "image.h"
#include "scene.h"

#define KN_MAX_FONT_PIXELS 1024 ///< The limit on size times density; KN_ERROR_LIMIT beyond it.

typedef struct kn_image_load_def {
    const char *name; ///< The asset's name. Null means the path, or from memory no name.
    bool smooth;      ///< Linear filtering, and not nearest-pixel.
} kn_image_load_def;

/// Loads a PNG, JPEG, BMP or TGA file, or the first frame of a GIF, as an image whose source is `path`. If
/// the world has an image of that name, it returns that one and reads nothing. Either way the caller gains
/// one reference. A null `def` means the defaults. Returns null on failure.
KN_API kn_asset kn_image_load_file(kn_world *world, const char *path, const kn_image_load_def *def);

/// kn_image_load_file for a file in memory, whose bytes are not kept. The image has no source, so a save
/// embeds it.
KN_API kn_asset kn_image_load(kn_world *world, const void *bytes, size_t size, const kn_image_load_def *def);

/// Writes pixels, row by row from the top, as a PNG file. The write is atomic: a failure, KN_ERROR_FILE,
/// leaves any old file as it was. `world` only receives the error, and may be null.
KN_API kn_status kn_png_save_file(kn_world *world, const char *path, const kn_color *pixels, int32_t width,
                                  int32_t height);

typedef struct kn_font_load_def {
    const char *name; ///< The asset's name. Null means the path, '@' and the size; or from memory no name.
    float size;       ///< The em size, in units. 0 means KN_DEFAULT_FONT_SIZE.
    /// The glyph bitmaps' pixels per unit. 0 means 2, which is sharp on a high-density display too; or 1 for
    /// a pixelated font; or fewer if KN_MAX_FONT_PIXELS requires it.
    float density;
    bool pixelated; ///< Nearest-pixel filtering and whole-pixel metrics, for a pixel font at its own size.
} kn_font_load_def;

/// Loads a TrueType or OpenType file, or the first font of a collection, as a font whose source is `path`. If
/// the world has a font of that name, it returns that one and reads nothing. Either way the caller gains one
/// reference. A null `def` means the defaults. Returns null on failure.
KN_API kn_asset kn_font_load_file(kn_world *world, const char *path, const kn_font_load_def *def);

/// kn_font_load_file for a file in memory, whose bytes are copied. The font has no source, so a save embeds
/// it.
KN_API kn_asset kn_font_load(kn_world *world, const void *bytes, size_t size, const kn_font_load_def *def);

#endif
