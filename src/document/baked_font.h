// A font whose glyphs came in a scene, so that the core needs no help to lay it out and draw it.
#ifndef KN_DOCUMENT_BAKED_FONT_H
#define KN_DOCUMENT_BAKED_FONT_H

#include "draw/assets/font.h"

enum {
    KN_LAST_CODE_POINT = 0x10FFFF
};

typedef struct kn_baked_glyph {
    uint32_t code_point;
    kn_glyph glyph;
} kn_baked_glyph;

/// All floats, which hold any code point, so that a list of them is one table.
typedef struct kn_kerning {
    float left, right, amount;
} kn_kerning;

typedef struct kn_baked_font {
    const kn_baked_glyph *glyphs;
    const kn_kerning *kerning;
    int32_t glyph_count, kerning_count;
} kn_baked_font;

/// For qsort: by the left code point, and then the right.
int kn_compare_kerning(const void *a, const void *b);

/// Whether both lists are of code points that only rise.
bool kn_baked_font_is_sorted(const kn_baked_font *baked);

/// `def` has the name and the measures. The lists must be sorted, and are copied. Reports a failure.
kn_asset kn_baked_font_create(kn_world *world, kn_font_def def, const kn_baked_font *baked);

/// Empty for any other font.
kn_baked_font kn_baked_font_of(const kn_font *font);

#endif
