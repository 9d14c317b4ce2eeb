// Fonts: the glyphs that a provider has given so far, and the atlas pages that they are packed in.
#ifndef KN_DRAW_ASSETS_FONT_H
#define KN_DRAW_ASSETS_FONT_H

#include "draw/assets/font_options.h"
#include "draw/assets/image.h"

#include <kaname/text.h>

enum {
    KN_LAST_CODE_POINT = 0x10FFFF,
    /// Characters that the font lacks share one glyph, which is kept under this impossible code point.
    KN_MISSING_CODE_POINT = 0x110000,
    /// What a glyph costs against a budget, beyond its coverage. It bounds their number too.
    KN_GLYPH_OVERHEAD = 512
};

/// A glyph that is ready to draw.
typedef struct kn_cached_glyph {
    kn_subimage subimage; ///< With a null image if there is nothing to draw.
    kn_bounds2 place;
    float advance;
    kn_glyph given; ///< As the provider gave it, less the coverage, for saving. It uses its image.
} kn_cached_glyph;

typedef struct kn_font_entry {
    uint32_t code_point;
    kn_glyph glyph;
} kn_font_entry;

typedef struct kn_font {
    kn_font_def def;
    const unsigned char *file; ///< The font file that it was made from, which its provider owns; or null.
    size_t file_size;
    kn_font_options options;
    bool is_baked;                    ///< Its glyphs came in a scene.
    KN_ARRAY(kn_cached_glyph) glyphs; ///< Each uses its image.
    kn_map by_code_point;             ///< Indices plus one.

    /// Glyphs that a save has asked the provider for before any text did, sorted. Each owns its coverage, and
    /// uses its image.
    KN_ARRAY(kn_font_entry) prefetched;
    uint32_t prefetched_end; ///< The provider has been asked for every code point below this.
    size_t prefetched_bytes;

    // The page that is being filled, in shelves from the top.
    kn_asset page;
    int32_t shelf_x, shelf_y, shelf_height;
} kn_font;

/// The null asset gives the built-in font, which is made if need be. Reports a failure, and returns null.
kn_asset kn_font_or_default(kn_world *world, const char *call, kn_asset font);

/// Finds the index of a character's glyph, asking the provider if it is new; or reports why not.
kn_status kn_font_glyph(kn_world *world, const char *call, kn_font *font, uint32_t code_point,
                        uint32_t *index);

/// Asks the provider for every character that it has not been asked for, in rising order, until the answers
/// cost more than `budget`. ASCII is always asked for. The world must be locked.
kn_status kn_font_prefetch(kn_world *world, const char *call, kn_font *font, size_t budget);

/// For qsort and bsearch: by code point.
int kn_compare_font_entries(const void *a, const void *b);

/// False for control characters and surrogates.
static inline bool kn_may_have_glyph(uint32_t code_point) {
    return code_point >= ' ' && (code_point < 0x7F || code_point > 0x9F) &&
           (code_point < 0xD800 || code_point > 0xDFFF);
}

/// 0 if the glyph has no coverage that can be drawn.
static inline size_t kn_coverage_bytes(const kn_glyph *glyph) {
    bool is_drawn = glyph->coverage && !glyph->image.bits && glyph->width > 0 && glyph->height > 0 &&
                    glyph->width <= KN_MAX_GLYPH_SIDE && glyph->height <= KN_MAX_GLYPH_SIDE;
    return is_drawn ? (size_t)glyph->width * (size_t)glyph->height : 0;
}

// built_in_font.c

enum {
    KN_PIXEL_FONT_WIDTH = 5,
    KN_PIXEL_FONT_HEIGHT = 12,
    KN_PIXEL_FONT_BYTES = KN_PIXEL_FONT_WIDTH * KN_PIXEL_FONT_HEIGHT,
    KN_PIXEL_FONT_ASCENT = 8,
    KN_PIXEL_FONT_SIZE = 10,
    KN_PIXEL_FONT_LINE_HEIGHT = 11
};

/// The built-in font's glyph provider. It writes the glyph's bitmap to `coverage`.
bool kn_pixel_font_glyph(uint32_t code_point, kn_glyph *glyph, uint8_t coverage[KN_PIXEL_FONT_BYTES]);

#endif
