// The keys of a font that is baked into the file.
#include "document/baked_font.h"
#include "document/read/drawing.h"

static const char *const glyph_keys[] = { "code_point", "advance", "place",  "width",
                                          "coverage",   "image",   "region", NULL };

static void read_glyph(kn_reader *reader, const kn_value *object, void *item) {
    kn_font_entry *baked = item;
    kn_glyph *glyph = &baked->glyph;
    int32_t code_point = 0;
    if (!kn_doc_whole(reader, object, "code_point", 1, &code_point) || code_point > KN_LAST_CODE_POINT)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "it needs a \"code_point\" of Unicode");
    baked->code_point = (uint32_t)code_point;
    kn_doc_number(reader, object, "advance", &glyph->advance);
    kn_doc_rect(reader, object, "place", &glyph->place);
    glyph->image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE);
    kn_doc_rect(reader, object, "region", &glyph->region);
    // A glyph's region is checked only when a text first uses it, which may be after the load.
    if (!kn_region_fits(reader->world, glyph->image, glyph->region))
        kn_asset_allow_misfit(reader->world, glyph->image);

    kn_bytes coverage = kn_doc_bytes(reader, object, "coverage");
    if (!coverage.count) return;
    if (kn_doc_whole(reader, object, "width", 1, &glyph->width) &&
        coverage.count % (size_t)glyph->width == 0) {
        glyph->coverage = coverage.items;
        glyph->height = (int32_t)(coverage.count / (size_t)glyph->width);
    } else {
        kn_doc_fail(reader, KN_ERROR_FORMAT, "its \"coverage\" must be whole rows of its \"width\"");
    }
}

kn_asset kn_doc_make_baked_font(kn_reader *reader, const char *name, const kn_value *object, kn_bytes file,
                                kn_font_options options) {
    kn_font_def def = { .name = name, .smooth = !kn_doc_flag(reader, object, "pixelated") };
    kn_doc_positive(reader, object, "size", &def.size);
    kn_doc_number(reader, object, "ascent", &def.ascent);
    kn_doc_positive(reader, object, "line_height", &def.line_height);
    kn_baked_font baked = { .file = file.count ? file.items : NULL,
                            .file_size = file.count,
                            .options = options };
    baked.is_incomplete = kn_doc_flag(reader, object, "incomplete");
    baked.glyphs = kn_doc_objects(reader, object, "glyphs",
                                  &(kn_doc_item_type){ glyph_keys, sizeof(kn_font_entry), read_glyph },
                                  &baked.glyph_count);
    baked.kerning = kn_doc_vectors(reader, object, "kerning", 3, &baked.kerning_count);
    if (kn_doc_is_ok(reader) && !kn_baked_font_is_sorted(&baked))
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "its \"glyphs\" and its \"kerning\" must each be in rising order of their code points");
    return kn_doc_is_ok(reader) ? kn_doc_adopt(reader, kn_baked_font_create(reader->world, def, &baked))
                                : kn_asset_null;
}
