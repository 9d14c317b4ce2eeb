// Fonts: the glyphs that a provider has given so far, and the images that they are packed in.
#ifndef KN_DRAW_ASSETS_FONT_H
#define KN_DRAW_ASSETS_FONT_H

#include "draw/assets/font_cut.h"
#include "draw/assets/image.h"

#include <kaname/text.h>

typedef struct kn_known_glyph {
    kn_cutting cutting; ///< With a null image if there is nothing to draw.
    kn_bounds2 place;
    float advance;
    kn_rect given_place; ///< For saving.
} kn_known_glyph;

/// Characters that the font lacks share one glyph, which is kept under a code point that cannot occur.
#define KN_MISSING_CODE_POINT 0x110000U

typedef struct kn_font {
    kn_font_def def;
    kn_font_cut cut;
    bool is_baked;                   ///< Its glyphs came in a scene.
    KN_ARRAY(kn_known_glyph) glyphs; ///< Each uses its image.
    kn_map by_code_point;            ///< Indices plus one.

    // The page that is being filled, in shelves from the top.
    kn_asset page;
    int32_t shelf_x, shelf_y, shelf_height;
} kn_font;

/// The null asset gives the built-in font, which is made if need be. Reports a failure, and returns null.
kn_asset kn_font_or_default(kn_world *world, const char *call, kn_asset font);

/// Finds the index of a character's glyph, asking the provider if it is new; or reports why not.
kn_status kn_font_glyph(kn_world *world, const char *call, kn_font *font, uint32_t code_point,
                        uint32_t *index);

// built_in_font.c

enum {
    KN_PIXEL_FONT_WIDTH = 5,
    KN_PIXEL_FONT_HEIGHT = 9,
    KN_PIXEL_FONT_ASCENT = 8,
    KN_PIXEL_FONT_SIZE = 10,
    KN_PIXEL_FONT_LINE_HEIGHT = 11
};

/// As a provider does. `coverage` is where the glyph's goes.
bool kn_pixel_font_glyph(uint32_t code_point, kn_glyph *glyph,
                         uint8_t coverage[KN_PIXEL_FONT_WIDTH * KN_PIXEL_FONT_HEIGHT]);

#endif
