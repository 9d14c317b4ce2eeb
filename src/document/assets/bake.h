// Baking a font for a save.
#ifndef KN_DOCUMENT_ASSETS_BAKE_H
#define KN_DOCUMENT_ASSETS_BAKE_H

#include "document/baked_font.h"
#include "document/write/writer.h"

/// The glyphs that `uses` need, and as many more as the save has room for. They are in the save's arena.
kn_baked_font kn_bake_font(kn_writer *writer, kn_font *font, const kn_font_use *uses);

#endif
