// Breaking text into lines. It knows the spaces of Latin scripts and the rules of Japanese; it does no
// shaping, and no right-to-left.
#ifndef KN_DRAW_PARTS_LAYOUT_H
#define KN_DRAW_PARTS_LAYOUT_H

#include "draw/assets/font.h"

/// In the units of the font.
typedef struct kn_layout {
    float width;
    uint32_t line_count;
} kn_layout;

/// Fills the drawing's `letters` from UTF-8; or reports why not. A `wrap_width` of 0 breaks only at line
/// ends.
kn_status kn_lay_out(kn_world *world, const char *call, kn_font *font, const char *text, float wrap_width,
                     kn_layout *layout);

/// For a letter that has none, such as a line's end.
#define KN_NO_GLYPH UINT32_MAX

#endif
