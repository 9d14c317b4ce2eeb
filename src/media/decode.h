// Decoded images and opened font files, which belong to no world yet.
#ifndef KN_MEDIA_DECODE_H
#define KN_MEDIA_DECODE_H

#include "file/file.h"

#include <kaname/media.h>

/// A decoded image. The owner frees `pixels`.
typedef struct kn_picture {
    int32_t width, height;
    kn_color *pixels;
    kn_error damage; ///< A fault that did not stop the decoding, for the caller to report.
} kn_picture;

KN_LOADER_API kn_error kn_decode_picture(const unsigned char *bytes, size_t size, kn_picture *picture);

/// Encodes a PNG, and passes the whole file to `take` in one call; or does not call it, if memory runs out.
KN_LOADER_API void kn_encode_png(const kn_color *pixels, int32_t width, int32_t height,
                                 void (*take)(void *context, void *bytes, int size), void *context);

/// A copy of a font file, which the fonts of its several sizes share.
typedef struct kn_typeface kn_typeface;

/// `damage` receives a fault that leaves the font usable, for the caller to report.
KN_LOADER_API kn_error kn_typeface_open(const unsigned char *bytes, size_t size, kn_typeface **typeface,
                                        kn_error *damage);

/// Drops the opener's reference; each font holds its own. Null is ignored.
KN_LOADER_API void kn_typeface_release(kn_typeface *typeface);

/// Makes a font, or reports why not.
KN_LOADER_API kn_asset kn_typeface_make_font(kn_typeface *typeface, kn_world *world,
                                             const kn_font_load_def *def);

/// The asset of that name, with one more reference; or null.
static inline kn_asset kn_retain_named(kn_world *world, kn_asset_kind kind, const char *name) {
    kn_asset asset = name ? kn_asset_find(world, kind, name) : kn_asset_null;
    return asset.bits && kn_asset_retain(world, asset) == KN_OK ? asset : kn_asset_null;
}

/// Returns a new asset if `status` is KN_OK, and otherwise releases it and returns null.
static inline kn_asset kn_keep_if_ok(kn_world *world, kn_asset asset, kn_status status) {
    if (status == KN_OK) return asset;
    kn_asset_release(world, asset);
    return kn_asset_null;
}

#endif
