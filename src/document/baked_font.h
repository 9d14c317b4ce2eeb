// A font whose glyphs came in a scene, so that the core needs no help to lay it out and draw it.
#ifndef KN_DOCUMENT_BAKED_FONT_H
#define KN_DOCUMENT_BAKED_FONT_H

#include "draw/assets/font.h"

/// A kerning pair. A float holds any code point exactly, so a list of pairs is one table of floats.
typedef struct kn_kerning {
    float left, right, amount;
} kn_kerning;

typedef struct kn_baked_font {
    const kn_font_entry *glyphs;
    const kn_kerning *kerning;
    int32_t glyph_count, kerning_count;
    bool is_incomplete; ///< The font that it was baked from had more glyphs.

    /// Optional: the file that it was baked from, which it keeps for the next save.
    const unsigned char *file;
    size_t file_size;
    kn_font_options options;
} kn_baked_font;

/// For qsort: by the left code point, and then the right.
int kn_compare_kerning(const void *a, const void *b);

/// Whether the glyphs and the kerning are each in strictly ascending order of code point.
bool kn_baked_font_is_sorted(const kn_baked_font *baked);

/// `def` has the name and the metrics. The lists must be sorted, and are copied. Reports a failure.
kn_asset kn_baked_font_create(kn_world *world, kn_font_def def, const kn_baked_font *baked);

/// The data of a baked font; zeroed for any other font.
kn_baked_font kn_baked_font_of(const kn_font *font);

#endif
