// Images and fonts that have been read, but belong to no world yet.
#ifndef KN_MEDIA_DECODE_H
#define KN_MEDIA_DECODE_H

#include "file/file.h"

#include <kaname/media.h>

/// The owner frees `pixels`.
typedef struct kn_picture {
    int32_t width, height;
    kn_color *pixels;
} kn_picture;

KN_API kn_refusal kn_decode_picture(const unsigned char *bytes, size_t size, kn_picture *picture);

/// A copy of a font file, which the fonts of its several sizes share.
typedef struct kn_typeface kn_typeface;

KN_API kn_refusal kn_typeface_open(const unsigned char *bytes, size_t size, kn_typeface **typeface);

/// It lasts until its last font is freed too. Null is ignored.
KN_API void kn_typeface_release(kn_typeface *typeface);

/// Makes a font, or reports why not.
KN_API kn_asset kn_typeface_make_font(kn_typeface *typeface, kn_world *world, const kn_font_load_def *def);

/// The default name of a font: the path, '@' and the size. One that is cut is still too long for a name.
typedef struct kn_font_name {
    char text[4096 + 32];
} kn_font_name;

KN_API kn_font_name kn_name_font(const char *path, float size);

/// Whether stb_truetype may be given these bytes, and where in them the first font starts.
kn_refusal kn_check_font(const unsigned char *bytes, size_t size, uint32_t *start);

static inline uint32_t kn_big_endian(const unsigned char *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

/// The asset of that name, with one more reference; or null.
static inline kn_asset kn_retain_named(kn_world *world, kn_asset_kind kind, const char *name) {
    kn_asset asset = name ? kn_asset_find(world, kind, name) : kn_asset_null;
    return asset.bits && kn_asset_retain(world, asset) == KN_OK ? asset : kn_asset_null;
}

#endif
