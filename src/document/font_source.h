// Fonts that come from files.
#ifndef KN_DOCUMENT_FONT_SOURCE_H
#define KN_DOCUMENT_FONT_SOURCE_H

#include "base/compiler.h"
#include "draw/assets/font_cut.h"

#include <kaname/asset.h>

/// What follows the path in a font's default name: '@' and the size.
typedef struct kn_font_suffix {
    char text[48];
} kn_font_suffix;

KN_LOADER_API kn_font_suffix kn_suffix_of_font(float size);

/// kn_asset_set_source, with all else that it takes to load the font again.
KN_LOADER_API kn_status kn_font_set_source(kn_world *world, kn_asset font, const char *path, kn_font_cut cut);

#endif
