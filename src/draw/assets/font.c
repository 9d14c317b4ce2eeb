#include "draw/assets/font.h"

#include "draw/parts/drawer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUILT_IN_NAME "kaname:font"

enum {
    SMALLEST_PAGE = 128,
    LARGEST_USUAL_PAGE = 1024, ///< A renderer uploads a whole page again for each new glyph.
    MISSING_GLYPH_SIDE = 16    ///< The largest side of a missing glyph's empty box, in pixels.
};

static void release_font(kn_world *world, void *content) {
    kn_font *font = content;
    for (uint32_t i = 0; i < font->glyphs.count; i++) {
        kn_asset_drop(world, font->glyphs.items[i].subimage.image);
        kn_asset_drop(world, font->glyphs.items[i].given.image);
    }
    for (uint32_t i = 0; i < font->prefetched.count; i++) {
        const kn_glyph *glyph = &font->prefetched.items[i].glyph;
        if (glyph->coverage) kn_release(&world->allocator, (void *)glyph->coverage, kn_coverage_bytes(glyph));
        kn_asset_drop(world, glyph->image);
    }
    KN_RELEASE(&world->allocator, font->prefetched);
    kn_asset_drop(world, font->page);
    KN_RELEASE(&world->allocator, font->glyphs);
    kn_map_release(&font->by_code_point, &world->allocator);
    if (font->def.release) font->def.release(font->def.context);
}

static kn_asset add_font(kn_world *world, const char *call, kn_font_def def, bool is_built_in) {
    if (!def.provide) {
        def.size = KN_PIXEL_FONT_SIZE;
        def.ascent = KN_PIXEL_FONT_ASCENT;
        def.line_height = KN_PIXEL_FONT_LINE_HEIGHT;
        def.smooth = false;
        def.kern = NULL;
    }
    kn_asset made = kn_asset_null;
    if (!kn_are_lengths((const float[]){ def.size, def.ascent, def.line_height }, 3) || def.size == 0 ||
        def.line_height == 0) {
        kn_fail(world, KN_ERROR_ARGUMENT, call,
                "a font needs a size and a line height above 0, and an ascent");
        return made;
    }
    kn_font *font = kn_asset_add(
        world, call, (kn_asset_plan){ KN_ASSET_FONT, def.name, sizeof *font, release_font, is_built_in },
        &made);
    if (!font) return made;
    font->def = def;
    font->def.name = kn_asset_name(world, made);
    return made;
}

kn_asset kn_font_create(kn_world *world, const kn_font_def *def) {
    return world ? add_font(world, __func__, def ? *def : (kn_font_def){ 0 }, false) : kn_asset_null;
}

kn_font_def kn_font_get(kn_world *world, kn_asset font) {
    const kn_font *found = kn_asset_content(world, font, KN_ASSET_FONT);
    return found ? found->def : (kn_font_def){ 0 };
}

kn_asset kn_font_or_default(kn_world *world, const char *call, kn_asset font) {
    if (font.bits) return kn_require_asset(world, call, font, KN_ASSET_FONT) == KN_OK ? font : kn_asset_null;
    kn_asset *built_in = &world->drawing->built_in[KN_BUILT_IN_FONT];
    if (!built_in->bits)
        *built_in =
            kn_asset_adopt(world, add_font(world, call, (kn_font_def){ .name = BUILT_IN_NAME }, true));
    return *built_in;
}

// Finds room on the page, or begins a larger one. Null if that fails, which is reported.
static kn_image *page_with_room(kn_world *world, const char *call, kn_font *font, int32_t width,
                                int32_t height) {
    kn_image *page = kn_image_of(world, font->page);
    int32_t side = page ? page->def.width : 0;
    if (font->shelf_x + width > side) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (width <= side && font->shelf_y + height <= side) return page;

    // Room for about a hundred glyphs like this one, since each page is a batch of its own.
    int32_t longest = width > height ? width : height;
    side = side ? 2 * side : SMALLEST_PAGE;
    while (side < 12 * longest)
        side *= 2;
    if (side > LARGEST_USUAL_PAGE) side = longest > LARGEST_USUAL_PAGE ? longest : LARGEST_USUAL_PAGE;
    kn_image_def def = { .width = side, .height = side, .smooth = font->def.smooth };
    // The built-in font's pages last as long as the world, and their names say so.
    char name[32];
    snprintf(name, sizeof name, BUILT_IN_NAME "#%u", font->glyphs.count);
    if (strcmp(font->def.name, BUILT_IN_NAME) == 0) def.name = name;
    kn_asset made;
    page = kn_image_add(world, call, &def, &made);
    if (!page) return NULL;
    page->is_padded = true;
    // White, so that filtering leaves no dark fringe in a renderer that does not premultiply.
    for (int32_t i = 0; i < side * side; i++)
        page->pixels[i] = (kn_color){ 255, 255, 255, 0 };
    kn_asset_drop(world, font->page);
    font->page = kn_asset_adopt(world, made);
    font->shelf_x = font->shelf_y = font->shelf_height = 0;
    return page;
}

// The region takes in a clear pixel all round, so that filtering fades the glyph's edge out.
static kn_status pack(kn_world *world, const char *call, kn_font *font, const kn_glyph *glyph,
                      kn_cached_glyph *known) {
    int32_t width = glyph->width + 2, height = glyph->height + 2;
    kn_image *page = page_with_room(world, call, font, width, height);
    if (!page) return kn_world_last_status(world);
    for (int32_t y = 0; y < glyph->height; y++) {
        kn_color *row =
            page->pixels + (ptrdiff_t)(font->shelf_y + 1 + y) * page->def.width + font->shelf_x + 1;
        for (int32_t x = 0; x < glyph->width; x++)
            row[x].a = glyph->coverage[y * glyph->width + x];
    }
    kn_asset_revise(world, font->page);

    kn_rect region = { (float)font->shelf_x, (float)font->shelf_y, (float)width, (float)height };
    kn_vec2 pixel = { glyph->place.width / (float)glyph->width, glyph->place.height / (float)glyph->height };
    known->subimage = (kn_subimage){ font->page, kn_bounds_of_rect(region) };
    known->place = (kn_bounds2){ kn_sub2(known->place.min, pixel), kn_add2(known->place.max, pixel) };
    font->shelf_x += width;
    if (height > font->shelf_height) font->shelf_height = height;
    return KN_OK;
}

static bool is_finite(const kn_glyph *glyph) {
    kn_rect place = glyph->place;
    return kn_are_coordinates((const float[]){ glyph->advance, place.x, place.y, place.width, place.height },
                              5);
}

static kn_status add_glyph(kn_world *world, const char *call, kn_font *font, const kn_glyph *glyph) {
    if (!is_finite(glyph)) return kn_fail_not_finite(world, call, "glyph that the font's provider gave");
    kn_cached_glyph known = { .place = kn_bounds_of_rect(glyph->place),
                              .advance = glyph->advance,
                              .given = *glyph };
    known.given.coverage = NULL;
    kn_status status = KN_OK;
    if (glyph->image.bits) {
        status = kn_make_subimage(world, call, glyph->image, glyph->region, &known.subimage);
    } else if (kn_coverage_bytes(glyph)) {
        status = pack(world, call, font, glyph, &known);
    }
    if (status != KN_OK) return status;
    kn_asset_use(world, known.subimage.image);
    kn_asset_use(world, known.given.image);
    KN_PUSH(font->glyphs, known);
    return KN_OK;
}

int kn_compare_font_entries(const void *a, const void *b) {
    uint32_t first = ((const kn_font_entry *)a)->code_point, second = ((const kn_font_entry *)b)->code_point;
    return (first > second) - (first < second);
}

// A glyph that no text could use is as good as absent, and must not fail a save.
static bool is_usable(kn_world *world, const kn_glyph *glyph) {
    return is_finite(glyph) && (!glyph->image.bits || (kn_image_of(world, glyph->image) &&
                                                       kn_region_fits(world, glyph->image, glyph->region)));
}

static bool prefetch_glyph(kn_world *world, kn_font *font, uint32_t code_point) {
    if (!KN_RESERVE(&world->allocator, font->prefetched, font->prefetched.count + 1)) return false;
    uint64_t first_new_image = world->assets.next_serial << KN_SLOT_BITS;
    kn_glyph glyph = { 0 };
    if (!font->def.provide(code_point, &glyph, font->def.context) || !is_usable(world, &glyph)) return true;
    size_t size = kn_coverage_bytes(&glyph);
    uint8_t *copy = size ? kn_allocate(&world->allocator, size) : NULL;
    if (size && !copy) return false;
    glyph.coverage = copy ? memcpy(copy, glyph.coverage, size) : NULL;
    if (glyph.image.bits >= first_new_image) size = kn_image_bytes(&kn_image_of(world, glyph.image)->def);
    font->prefetched_bytes += size + KN_GLYPH_OVERHEAD;
    kn_asset_use(world, glyph.image);
    KN_PUSH(font->prefetched, ((kn_font_entry){ code_point, glyph }));
    return true;
}

kn_status kn_font_prefetch(kn_world *world, const char *call, kn_font *font, size_t budget) {
    for (; font->prefetched_end <= KN_LAST_CODE_POINT; font->prefetched_end++) {
        uint32_t code_point = font->prefetched_end;
        if (font->prefetched_bytes > budget && code_point > '~') break;
        if (!kn_may_have_glyph(code_point) || kn_map_get(&font->by_code_point, code_point)) continue;
        if (!prefetch_glyph(world, font, code_point)) return kn_fail_memory(world, call);
    }
    return KN_OK;
}

// `coverage` receives the bitmap if this is the built-in font.
static bool fetch_glyph(const kn_font *font, uint32_t code_point, kn_glyph *glyph, uint8_t *coverage) {
    if (!font->def.provide) return kn_pixel_font_glyph(code_point, glyph, coverage);
    if (code_point >= font->prefetched_end) return font->def.provide(code_point, glyph, font->def.context);
    const kn_font_entry *found =
        font->prefetched.count ? bsearch(&(kn_font_entry){ .code_point = code_point }, font->prefetched.items,
                                         font->prefetched.count, sizeof *found, kn_compare_font_entries)
                               : NULL;
    if (found) *glyph = found->glyph;
    return found != NULL;
}

static kn_glyph empty_box(float size, uint8_t *coverage) {
    int32_t height = (int32_t)kn_clamp(size * 0.7f + 0.5f, 4, MISSING_GLYPH_SIDE),
            width = (height * 5 + 3) / 7;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++)
            coverage[y * width + x] = x % (width - 1) && y % (height - 1) ? 0 : 255;
    }
    float tenth = size / 10;
    return (kn_glyph){ .advance = 7 * tenth,
                       .place = { tenth, -7 * tenth, 5 * tenth, 7 * tenth },
                       .coverage = coverage,
                       .width = width,
                       .height = height };
}

kn_status kn_font_glyph(kn_world *world, const char *call, kn_font *font, uint32_t code_point,
                        uint32_t *index) {
    uint32_t found = kn_map_get(&font->by_code_point, code_point);
    if (!found) {
        if (!KN_RESERVE(&world->allocator, font->glyphs, font->glyphs.count + 1) ||
            !kn_map_reserve(&font->by_code_point, &world->allocator, font->by_code_point.count + 2))
            return kn_fail_memory(world, call);
        uint8_t coverage[MISSING_GLYPH_SIDE * MISSING_GLYPH_SIDE];
        kn_glyph glyph = { 0 };
        bool is_there = fetch_glyph(font, code_point, &glyph, coverage);
        found = is_there ? 0 : kn_map_get(&font->by_code_point, KN_MISSING_CODE_POINT);
        if (!found) {
            if (!is_there) glyph = empty_box(font->def.size, coverage);
            kn_status status = add_glyph(world, call, font, &glyph);
            if (status != KN_OK) return status;
            found = font->glyphs.count;
        }
        if (!is_there) kn_map_put(&font->by_code_point, KN_MISSING_CODE_POINT, found);
        kn_map_put(&font->by_code_point, code_point, found);
    }
    *index = found - 1;
    return KN_OK;
}
