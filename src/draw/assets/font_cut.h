#ifndef KN_DRAW_ASSETS_FONT_CUT_H
#define KN_DRAW_ASSETS_FONT_CUT_H

#include <stdbool.h>

/// How a font was made from its file, as in kn_font_load_def.
typedef struct kn_font_cut {
    float size, density;
    bool pixelated;
} kn_font_cut;

#endif
