// A font's glyphs and kerning: from FreeType and HarfBuzz in desktop/, and from small readers in web/.
// Lengths are in font units, with y up.
#ifndef KN_MEDIA_FACE_H
#define KN_MEDIA_FACE_H

#include "media/script.h"
#include "media/sfnt.h"

#include <kaname/maths.h>

typedef struct kn_face kn_face;

/// `font` must outlast the face, which the caller closes even after an error.
kn_error kn_face_open(const kn_sfnt *font, kn_face **face);

/// Null is ignored.
void kn_face_close(kn_face *face);

/// 0 if the font lacks the character.
uint32_t kn_face_find_glyph(kn_face *face, uint32_t code_point);

/// Makes a glyph's outline the current one, and gives the bounds of its control points, which are zero for a
/// blank glyph. KN_ERROR_FORMAT if it is damaged.
kn_status kn_face_load_outline(kn_face *face, uint32_t glyph, kn_bounds2 *bounds);

/// A window on a glyph, in pixels from its origin, with y down.
typedef struct kn_raster {
    uint8_t *coverage; ///< Zeroed.
    int left, top, width, height, stride;
} kn_raster;

/// Draws the current outline, once, at `scale` pixels to a font unit.
kn_status kn_face_rasterize(kn_face *face, float scale, kn_raster raster);

static const kn_error kn_no_unicode = { KN_ERROR_FORMAT,
                                        "the font does not map Unicode to outlines; use another font" };

typedef struct kn_kerner kn_kerner;

/// `font` must outlast the kerner. Null if memory runs out.
kn_kerner *kn_kerner_open(const kn_sfnt *font);

/// Null is ignored.
void kn_kerner_close(kn_kerner *kerner);

/// How much further apart kerning puts two glyphs that stand alone. Marks are not kerned.
int kn_kerner_adjust(kn_kerner *kerner, kn_script script, uint32_t left, uint32_t right);

#endif
