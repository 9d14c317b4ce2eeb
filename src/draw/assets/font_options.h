// The options with which a font was made from its file, as in kn_font_load_def.
#ifndef KN_DRAW_ASSETS_FONT_OPTIONS_H
#define KN_DRAW_ASSETS_FONT_OPTIONS_H

#include <kaname/scene.h>

typedef struct kn_font_options {
    float size, density;
    bool pixelated;
} kn_font_options;

static inline float kn_font_size_or_default(float size) {
    return size == 0 ? KN_DEFAULT_FONT_SIZE : size;
}

#endif
