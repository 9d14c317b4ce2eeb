// Glyphs from stb_truetype.
#include "document/font_source.h"
#include "media/decode.h"
#include "media/stb.h"

#include <kaname/text.h>
#include <kaname/world.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct kn_typeface {
    size_t references, size;
    stbtt_fontinfo info;
    unsigned char bytes[];
};

// A typeface at one size: the context of a font.
typedef struct sized_face {
    kn_typeface *typeface;
    float scale;   ///< From the typeface's units to pixels.
    float density; ///< Pixels to one of the font's units.
    bool pixelated;
    uint8_t *coverage; ///< Of the latest glyph.
} sized_face;

kn_error kn_typeface_open(const unsigned char *bytes, size_t size, kn_typeface **typeface) {
    uint32_t start = 0;
    kn_error error = size > KN_MAX_FILE_BYTES ? kn_too_large : kn_check_font(bytes, size, &start);
    if (error.status != KN_OK) return error;
    kn_typeface *opened = calloc(1, sizeof *opened + size);
    if (!opened) return kn_out_of_memory;
    opened->references = 1;
    opened->size = size;
    memcpy(opened->bytes, bytes, size);
    if (!kn_stb.init_font(&opened->info, opened->bytes, (int)start)) {
        free(opened);
        return kn_make_error(KN_ERROR_FORMAT, "the font does not map Unicode to outlines; use another font");
    }
    *typeface = opened;
    return kn_no_error;
}

void kn_typeface_release(kn_typeface *typeface) {
    if (typeface && --typeface->references == 0) free(typeface);
}

// A pixelated font keeps its glyphs on whole pixels.
static float measure(const sized_face *face, int length) {
    float pixels = (float)length * face->scale;
    return (face->pixelated ? roundf(pixels) : pixels) / face->density;
}

static void draw_glyph(sized_face *face, int index, kn_glyph *glyph) {
    const stbtt_fontinfo *info = &face->typeface->info;
    int left, top, right, bottom;
    kn_stb.glyph_box(info, index, face->scale, face->scale, &left, &top, &right, &bottom);
    int margin = face->pixelated ? 0 : 1; // For the filter to fade into.
    int width = right - left + 2 * margin, height = bottom - top + 2 * margin;
    if (right <= left || bottom <= top || width > KN_MAX_GLYPH_SIDE || height > KN_MAX_GLYPH_SIDE) return;

    free(face->coverage);
    face->coverage = calloc((size_t)width, (size_t)height);
    if (!face->coverage) return;
    kn_stb.draw_glyph(info, &face->coverage[margin * width + margin], right - left, bottom - top, width,
                      face->scale, face->scale, index);
    glyph->coverage = face->coverage;
    glyph->width = width;
    glyph->height = height;
    glyph->place = (kn_rect){ (float)(left - margin) / face->density, (float)(top - margin) / face->density,
                              (float)width / face->density, (float)height / face->density };
}

static int find_glyph(const sized_face *face, uint32_t code_point) {
    int index = kn_stb.find_glyph(&face->typeface->info, (int)code_point);
    return index > 0 && index < face->typeface->info.numGlyphs ? index : 0;
}

static bool provide_glyph(uint32_t code_point, kn_glyph *glyph, void *context) {
    sized_face *face = context;
    int index = find_glyph(face, code_point), advance;
    if (!index) return false;
    kn_stb.glyph_metrics(&face->typeface->info, index, &advance, NULL);
    glyph->advance = measure(face, advance);
    draw_glyph(face, index, glyph);
    return true;
}

static float kern(uint32_t left, uint32_t right, void *context) {
    const sized_face *face = context;
    return measure(face,
                   kn_stb.kerning(&face->typeface->info, find_glyph(face, left), find_glyph(face, right)));
}

static void release(void *context) {
    sized_face *face = context;
    kn_typeface_release(face->typeface);
    free(face->coverage);
    free(face);
}

static kn_font_def describe(sized_face *face, const char *name, float size) {
    const stbtt_fontinfo *info = &face->typeface->info;
    int ascent, descent, gap;
    kn_stb.line_metrics(info, &ascent, &descent, &gap);
    // Some fonts give their descent the wrong sign, and some give no heights at all.
    float line_height = measure(face, ascent + abs(descent) + gap);
    bool has_heights = ascent > 0 && line_height > 0;
    return (kn_font_def){ .name = name,
                          .size = size,
                          .ascent = has_heights ? measure(face, ascent) : size,
                          .line_height = has_heights ? line_height : size * 1.25f,
                          .smooth = !face->pixelated,
                          .provide = provide_glyph,
                          .kern = info->kern || info->gpos ? kern : NULL,
                          .release = release,
                          .context = face };
}

kn_asset kn_typeface_make_font(kn_typeface *typeface, kn_world *world, const kn_font_load_def *def) {
    float size = kn_font_size_or_default(def->size);
    float density = def->density;
    if (density == 0) density = fminf(def->pixelated ? 1 : 2, KN_MAX_FONT_PIXELS / size);
    const char *source = def->name ? def->name : "font";
    if (!(size > 0 && density > 0 && isfinite(size))) {
        kn_report_file_error(world, source,
                             kn_make_error(KN_ERROR_ARGUMENT, "the size and density must be above 0"));
        return kn_asset_null;
    }
    if (def->density * size > KN_MAX_FONT_PIXELS) {
        kn_report_file_error(world, source,
                             kn_make_error(KN_ERROR_LIMIT,
                                           "size times density is over %d pixels; lower the density",
                                           KN_MAX_FONT_PIXELS));
        return kn_asset_null;
    }
    sized_face *face = malloc(sizeof *face);
    if (!face) {
        kn_report_file_error(world, source, kn_out_of_memory);
        return kn_asset_null;
    }
    *face = (sized_face){ typeface, kn_stb.scale_for_em(&typeface->info, size * density), density,
                          def->pixelated, NULL };
    typeface->references++;
    kn_font_def described = describe(face, def->name, size);
    kn_asset font = kn_font_create(world, &described);
    kn_font_set_file(world, font, typeface->bytes, typeface->size,
                     (kn_font_options){ def->size, def->density, def->pixelated });
    if (!font.bits) release(face);
    return font;
}
