// The container of TrueType and OpenType fonts, and the tables that measure text. The desktop and the browser
// share it, so their measures agree.
#ifndef KN_MEDIA_SFNT_H
#define KN_MEDIA_SFNT_H

#include "media/decode.h"
#include "media/span.h"

/// The first font of a file.
typedef struct kn_sfnt {
    kn_span file, records;
    kn_span hmtx;
    uint32_t glyph_count, advance_count;
    int units_per_em, ascent, descent, line_gap;
} kn_sfnt;

/// Refuses a file that is of another kind, is truncated, or lacks a table. It keeps a pointer to the bytes.
kn_error kn_sfnt_open(kn_span file, kn_sfnt *font);

/// Verifies the checksums of the tables that are used, which FreeType and HarfBuzz ignore.
kn_error kn_sfnt_find_damage(const kn_sfnt *font);

/// Empty if the font lacks it.
kn_span kn_sfnt_table(const kn_sfnt *font, const char *tag);

int kn_sfnt_advance(const kn_sfnt *font, uint32_t glyph);

bool kn_sfnt_has_kerning(const kn_sfnt *font);

kn_error kn_damaged_table(const char *tag);

#endif
