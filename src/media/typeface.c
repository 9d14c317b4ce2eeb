// Fonts from a font file: its glyphs, scaled to each size.
#include "document/font_source.h"
#include "media/face.h"

#include <kaname/text.h>
#include <kaname/world.h>

#include <math.h>
#include <stdlib.h>

enum {
    CACHED_PAIR_BITS = 11,
    MAX_GLYPH_OFFSET = 1 << 16 ///< Pixels from the pen. Further out, a rasterizer's floats lose precision.
};

typedef struct kerned_pair {
    uint32_t left, right; ///< Code points.
    int amount;
} kerned_pair;

struct kn_typeface {
    size_t references;
    kn_sfnt sfnt;
    kn_face *face;
    kn_kerner *kerner; ///< Null if the font has no kerning.
    kerned_pair cached_pairs[1 << CACHED_PAIR_BITS];
    unsigned char bytes[];
};

// A typeface at one size: the context of a font.
typedef struct sized_face {
    kn_typeface *typeface;
    kn_world *world;
    kn_asset font;
    float scale;   ///< From the typeface's units to pixels.
    float density; ///< Pixels to one of the font's units.
    bool pixelated;
    bool has_reported; ///< A glyph that could not be drawn.
    uint8_t *coverage; ///< Of the latest glyph.
} sized_face;

static kn_error open_tables(kn_typeface *it, size_t size) {
    kn_error error = kn_sfnt_open((kn_span){ it->bytes, size }, &it->sfnt);
    if (error.status == KN_OK) error = kn_face_open(&it->sfnt, &it->face);
    if (error.status != KN_OK || !kn_sfnt_has_kerning(&it->sfnt)) return error;
    it->kerner = kn_kerner_open(&it->sfnt);
    return it->kerner ? kn_no_error : kn_out_of_memory;
}

kn_error kn_typeface_open(const unsigned char *bytes, size_t size, kn_typeface **typeface, kn_error *damage) {
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    kn_typeface *opened = malloc(sizeof *opened + size);
    if (!opened) return kn_out_of_memory;
    memset(opened, 0, sizeof *opened);
    opened->references = 1;
    if (size) memcpy(opened->bytes, bytes, size);
    kn_error error = open_tables(opened, size);
    if (error.status != KN_OK) {
        kn_typeface_release(opened);
        return error;
    }
    *damage = kn_sfnt_find_damage(&opened->sfnt);
    *typeface = opened;
    return kn_no_error;
}

void kn_typeface_release(kn_typeface *typeface) {
    if (!typeface || --typeface->references > 0) return;
    kn_kerner_close(typeface->kerner);
    kn_face_close(typeface->face);
    free(typeface);
}

// A pixelated font keeps its glyphs on whole pixels.
static float measure(const sized_face *face, int length) {
    float pixels = (float)length * face->scale;
    return (face->pixelated ? roundf(pixels) : pixels) / face->density;
}

static kn_status draw_glyph(sized_face *face, uint32_t index, kn_glyph *glyph) {
    kn_bounds2 bounds;
    kn_status status = kn_face_load_outline(face->typeface->face, index, &bounds);
    if (status != KN_OK) return status;
    float left = floorf(bounds.min.x * face->scale), right = ceilf(bounds.max.x * face->scale);
    float top = floorf(-bounds.max.y * face->scale), bottom = ceilf(-bounds.min.y * face->scale);
    float margin = face->pixelated ? 0 : 1; // For the filter to fade into.
    float width = right - left + 2 * margin, height = bottom - top + 2 * margin;
    if (right <= left || bottom <= top || width > KN_MAX_GLYPH_SIDE || height > KN_MAX_GLYPH_SIDE)
        return KN_OK;
    if (fabsf(left) > (float)MAX_GLYPH_OFFSET || fabsf(top) > (float)MAX_GLYPH_OFFSET) return KN_ERROR_FORMAT;

    free(face->coverage);
    face->coverage = calloc((size_t)width, (size_t)height);
    if (!face->coverage) return KN_ERROR_MEMORY;
    kn_raster raster = { &face->coverage[(int)(margin * width + margin)],
                         (int)left,
                         (int)top,
                         (int)(right - left),
                         (int)(bottom - top),
                         (int)width };
    status = kn_face_rasterize(face->typeface->face, face->scale, raster);
    if (status != KN_OK) return status;
    glyph->coverage = face->coverage;
    glyph->width = (int32_t)width;
    glyph->height = (int32_t)height;
    glyph->place = (kn_rect){ (left - margin) / face->density, (top - margin) / face->density,
                              width / face->density, height / face->density };
    return KN_OK;
}

// Outlines are read when they are first used, which is after the load.
static void report_glyph(sized_face *face, uint32_t code_point, kn_status status) {
    if (status == KN_OK || face->has_reported) return;
    face->has_reported = true;
    kn_error error =
        kn_make_error(status, "the glyph for U+%04lX is left blank: %s", (unsigned long)code_point,
                      status == KN_ERROR_MEMORY ? "out of memory" : "it is damaged; use another font");
    kn_font_report_error(face->world, face->font, error);
}

static uint32_t find_glyph(kn_typeface *typeface, uint32_t code_point) {
    uint32_t index = kn_face_find_glyph(typeface->face, code_point);
    return index < typeface->sfnt.glyph_count ? index : 0;
}

static bool provide_glyph(uint32_t code_point, kn_glyph *glyph, void *context) {
    sized_face *face = context;
    uint32_t index = find_glyph(face->typeface, code_point);
    if (!index) return false;
    glyph->advance = measure(face, kn_sfnt_advance(&face->typeface->sfnt, index));
    report_glyph(face, code_point, draw_glyph(face, index, glyph));
    return true;
}

static float kern(uint32_t left, uint32_t right, void *context) {
    const sized_face *face = context;
    kn_typeface *typeface = face->typeface;
    uint32_t hash = (left << 16 ^ right) * 0x9E3779B1U;
    kerned_pair *pair = &typeface->cached_pairs[hash >> (32 - CACHED_PAIR_BITS)];
    if (pair->left != left || pair->right != right) {
        int amount = kn_kerner_adjust(typeface->kerner, kn_script_of_pair(left, right),
                                      find_glyph(typeface, left), find_glyph(typeface, right));
        *pair = (kerned_pair){ left, right, amount };
    }
    return measure(face, pair->amount);
}

static void release(void *context) {
    sized_face *face = context;
    kn_typeface_release(face->typeface);
    free(face->coverage);
    free(face);
}

static kn_font_def describe(sized_face *face, const char *name, float size) {
    const kn_sfnt *sfnt = &face->typeface->sfnt;
    // Some fonts give their descent the wrong sign, and some give no heights at all.
    float line_height = measure(face, sfnt->ascent + abs(sfnt->descent) + sfnt->line_gap);
    bool has_heights = sfnt->ascent > 0 && line_height > 0;
    return (kn_font_def){ .name = name,
                          .size = size,
                          .ascent = has_heights ? measure(face, sfnt->ascent) : size,
                          .line_height = has_heights ? line_height : size * 1.25f,
                          .smooth = !face->pixelated,
                          .provide = provide_glyph,
                          .kern = face->typeface->kerner ? kern : NULL,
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
    *face = (sized_face){ typeface, world, .scale = size * density / (float)typeface->sfnt.units_per_em,
                          .density = density, .pixelated = def->pixelated };
    typeface->references++;
    kn_font_def described = describe(face, def->name, size);
    kn_asset font = face->font = kn_font_create(world, &described);
    kn_font_set_file(world, font, typeface->bytes, typeface->sfnt.file.size,
                     (kn_font_options){ def->size, def->density, def->pixelated });
    if (!font.bits) release(face);
    return font;
}
