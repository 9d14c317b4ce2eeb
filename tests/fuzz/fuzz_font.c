// TrueType and OpenType fonts. A wrong checksum is only reported, so every input reaches the readers.
#include "harness.h"

#include <kaname/media.h>

#include <math.h>

static kn_status load_font(kn_world *world, const void *bytes, size_t size, const char *name,
                           const kn_load_def *def) {
    static const uint32_t text[] = U"ABACBDAEFGHAIKLMAOPЖA\u0301😀";
    (void)def;
    kn_asset asset = kn_font_load(world, bytes, size, &(kn_font_load_def){ .name = name, .size = 12 });
    if (!asset.bits) return kn_world_last_status(world);
    kn_font_def font = kn_font_get(world, asset);
    for (int i = 0; text[i]; i++) {
        kn_glyph glyph = { 0 };
        font.provide(text[i], &glyph, font.context);
        FUZZ_CHECK(isfinite(glyph.advance) && glyph.width <= KN_MAX_GLYPH_SIDE &&
                   glyph.height <= KN_MAX_GLYPH_SIDE);
        FUZZ_CHECK(!font.kern || isfinite(font.kern(text[i], text[i + 1], font.context)));
    }
    FUZZ_CHECK(kn_text_add(world, kn_entity_create(world, NULL), &(kn_text_def){ "AB C", .font = asset }) ==
               KN_OK);
    return KN_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load(load_font, "font", data, size);
    return 0;
}
