// Fonts that come from files.
#ifndef KN_DOCUMENT_FONT_SOURCE_H
#define KN_DOCUMENT_FONT_SOURCE_H

#include "base/compiler.h"
#include "draw/assets/font_options.h"
#include "file/load.h"

#include <kaname/asset.h>

/// What follows the path in a font's default name: '@' and the size.
typedef struct kn_font_suffix {
    char text[48];
} kn_font_suffix;

KN_LOADER_API kn_font_suffix kn_suffix_of_font(float size);

/// Records the file that a font was made from, whose bytes must last as long as the font, so that a save can
/// embed it. A stand-in has only the options. It ignores a null font.
KN_LOADER_API void kn_font_set_file(kn_world *world, kn_asset font, const unsigned char *file, size_t size,
                                    kn_font_options options);

/// Reports a fault that a font's provider has met. It reaches the error hook even during a load, which mutes
/// the errors of its own calls.
KN_LOADER_API void kn_font_report_error(kn_world *world, kn_asset font, kn_error error);

/// Warns if the font of an entity's text lacks any of its characters.
KN_LOADER_API void kn_warn_of_missing_glyphs(kn_load *load, kn_entity entity);

#endif
