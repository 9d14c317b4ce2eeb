#include "document/baked_font.h"

#include "document/font_source.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

// One block, with the kerning, the file and the coverages after the glyphs.
typedef struct font_copy {
    kn_world *world;
    size_t size;
    kn_baked_font baked;
    kn_font_entry glyphs[];
} font_copy;

int kn_compare_kerning(const void *a, const void *b) {
    const kn_kerning *first = a, *second = b;
    if (first->left != second->left) return first->left < second->left ? -1 : 1;
    return (first->right > second->right) - (first->right < second->right);
}

static bool is_code_point(float number) {
    return number >= 0 && number <= (float)KN_LAST_CODE_POINT && number == (float)(uint32_t)number;
}

bool kn_baked_font_is_sorted(const kn_baked_font *baked) {
    for (int32_t i = 1; i < baked->glyph_count; i++) {
        if (kn_compare_font_entries(&baked->glyphs[i - 1], &baked->glyphs[i]) >= 0) return false;
    }
    for (int32_t i = 0; i < baked->kerning_count; i++) {
        const kn_kerning *pair = &baked->kerning[i];
        if (!is_code_point(pair->left) || !is_code_point(pair->right) ||
            (i && kn_compare_kerning(pair - 1, pair) >= 0))
            return false;
    }
    return true;
}

static bool provide(uint32_t code_point, kn_glyph *glyph, void *context) {
    const font_copy *font = context;
    const kn_font_entry *found =
        bsearch(&(kn_font_entry){ .code_point = code_point }, font->glyphs, (size_t)font->baked.glyph_count,
                sizeof *found, kn_compare_font_entries);
    if (found) *glyph = found->glyph;
    return found != NULL;
}

static float kern(uint32_t left, uint32_t right, void *context) {
    const kn_baked_font *baked = &((const font_copy *)context)->baked;
    const kn_kerning *found = bsearch(&(kn_kerning){ (float)left, (float)right, 0 }, baked->kerning,
                                      (size_t)baked->kerning_count, sizeof *found, kn_compare_kerning);
    return found ? found->amount : 0;
}

static void release(void *context) {
    font_copy *font = context;
    for (int32_t i = 0; i < font->baked.glyph_count; i++)
        kn_asset_drop(font->world, font->glyphs[i].glyph.image);
    kn_release(&font->world->allocator, font, font->size);
}

kn_asset kn_baked_font_create(kn_world *world, kn_font_def def, const kn_baked_font *baked) {
    size_t kerning_size = (size_t)baked->kerning_count * sizeof(kn_kerning),
           size = sizeof(font_copy) + kerning_size + baked->file_size;
    for (int32_t i = 0; i < baked->glyph_count; i++)
        size += sizeof(kn_font_entry) + kn_coverage_bytes(&baked->glyphs[i].glyph);
    font_copy *font = kn_allocate(&world->allocator, size);
    if (!font) {
        kn_fail_memory(world, __func__);
        return kn_asset_null;
    }
    unsigned char *end = (unsigned char *)(font->glyphs + baked->glyph_count);
    *font = (font_copy){ world, size, *baked };
    font->baked.glyphs = font->glyphs;
    font->baked.kerning = kn_append(&end, baked->kerning, kerning_size);
    font->baked.file = kn_append(&end, baked->file, baked->file_size);
    for (int32_t i = 0; i < baked->glyph_count; i++) {
        font->glyphs[i] = baked->glyphs[i];
        kn_glyph *glyph = &font->glyphs[i].glyph;
        glyph->coverage = kn_append(&end, glyph->coverage, kn_coverage_bytes(glyph));
        kn_asset_use(world, glyph->image);
    }
    def.provide = provide;
    def.kern = baked->kerning_count ? kern : NULL;
    def.release = release;
    def.context = font;
    kn_asset made = kn_font_create(world, &def);
    kn_font *content = kn_asset_content(world, made, KN_ASSET_FONT);
    if (content) {
        content->is_baked = true;
        if (baked->file) kn_font_set_file(world, made, font->baked.file, baked->file_size, baked->options);
    } else {
        release(font);
    }
    return made;
}

kn_baked_font kn_baked_font_of(const kn_font *font) {
    return font->is_baked ? ((const font_copy *)font->def.context)->baked : (kn_baked_font){ 0 };
}
