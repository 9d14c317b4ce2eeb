// Fonts. One that is embedded is baked: it keeps its ASCII, and what the saved texts use.
#include "base/utf8.h"
#include "document/baked_font.h"
#include "document/write/writer.h"

#include <math.h>
#include <stdlib.h>

typedef struct oven {
    kn_writer *writer;
    kn_font *font;
    uint64_t *characters; ///< A bit for each code point.
    kn_lookup seen_pairs;
    KN_ARRAY(kn_kerning) kerning;
} oven;

static void add_character(oven *it, uint32_t code_point) {
    if (code_point >= ' ') it->characters[code_point / 64] |= (uint64_t)1 << code_point % 64;
}

static void add_pair(oven *it, uint32_t left, uint32_t right) {
    const kn_font_def *def = &it->font->def;
    kn_load *load = it->writer->load;
    float amount = def->kern ? def->kern(left, right, def->context) : 0;
    kn_entry *entry = amount != 0 && isfinite(amount)
                          ? kn_enter(load, &it->seen_pairs, (uint64_t)left << 32 | right, "")
                          : NULL;
    if (entry && !entry->index++ && KN_LOAD_RESERVE(load, it->kerning, it->kerning.count + 1))
        KN_PUSH(it->kerning, ((kn_kerning){ (float)left, (float)right, amount }));
}

static void gather(oven *it, const kn_font_use *uses) {
    for (uint32_t left = ' '; left <= '~'; left++) {
        add_character(it, left);
        for (uint32_t right = ' '; right <= '~'; right++)
            add_pair(it, left, right);
    }
    for (; uses; uses = uses->next) {
        uint32_t left = 0, right;
        for (size_t at = 0, length; (length = kn_utf8_decode(uses->text + at, &right)) != 0; at += length) {
            add_character(it, right);
            if (left) add_pair(it, left, right);
            left = right;
        }
    }
    // What was baked before cannot be had again, so none of it is dropped.
    kn_baked_font baked = kn_baked_font_of(it->font);
    for (int32_t i = 0; i < baked.glyph_count; i++)
        add_character(it, baked.glyphs[i].code_point);
    for (int32_t i = 0; i < baked.kerning_count; i++)
        add_pair(it, (uint32_t)baked.kerning[i].left, (uint32_t)baked.kerning[i].right);
}

// From the page that it was packed in, less the clear pixel all round.
static void write_coverage(kn_writer *writer, const kn_image *page, kn_bounds2 region) {
    size_t left = (size_t)region.min.x + 1, top = (size_t)region.min.y + 1;
    size_t width = (size_t)region.max.x - 1 - left, height = (size_t)region.max.y - 1 - top;
    uint8_t *coverage = kn_load_allocate(writer->load, width, height);
    for (size_t i = 0; coverage && i < width * height; i++)
        coverage[i] = page->pixels[(top + i / width) * (size_t)page->def.width + left + i % width].a;
    kn_write_whole(writer, "width", (int64_t)width);
    kn_emit(writer, "coverage",
            (kn_value){ .kind = KN_VALUE_BYTES, .count = (uint32_t)(width * height), .cells = coverage });
}

// A stand-in is cut as the placeholder, so only a baked font still knows which image was meant.
static kn_glyph picture_of(const oven *it, uint32_t code_point, kn_cutting cutting) {
    const kn_font_def *def = &it->font->def;
    kn_bounds2 cut = cutting.region;
    kn_glyph glyph = { .image = cutting.image,
                       .region = { cut.min.x, cut.min.y, cut.max.x - cut.min.x, cut.max.y - cut.min.y } };
    if (kn_baked_font_of(it->font).glyph_count) def->provide(code_point, &glyph, def->context);
    return glyph;
}

static void write_glyph(const oven *it, uint32_t code_point) {
    kn_writer *writer = it->writer;
    uint32_t index = 0;
    if (!kn_load_is_ok(writer->load) ||
        !kn_load_check(writer->load, NULL,
                       kn_font_glyph(writer->world, __func__, it->font, code_point, &index)) ||
        index + 1 == kn_map_get(&it->font->by_code_point, KN_MISSING_CODE_POINT))
        return;
    const kn_known_glyph *glyph = &it->font->glyphs.items[index];
    const kn_image *image = kn_image_of(writer->world, glyph->cutting.image);
    kn_open_object(writer, NULL);
    kn_write_whole(writer, "code_point", code_point);
    kn_write_float(writer, "advance", glyph->advance);
    if (image) kn_write_rect(writer, "place", glyph->given_place);
    if (image && image->is_padded) {
        write_coverage(writer, image, glyph->cutting.region);
    } else if (image) {
        kn_glyph picture = picture_of(it, code_point, glyph->cutting);
        kn_write_asset(writer, "image", picture.image);
        kn_write_rect(writer, "region", picture.region);
    }
    kn_close(writer);
}

static void write_kerning(const oven *it) {
    kn_kerning *sorted =
        it->kerning.count ? kn_load_allocate(it->writer->load, it->kerning.count, sizeof *sorted) : NULL;
    if (!sorted) return;
    qsort(memcpy(sorted, it->kerning.items, it->kerning.count * sizeof *sorted), it->kerning.count,
          sizeof *sorted, kn_compare_kerning);
    kn_write_table(it->writer, "kerning", KN_VALUE_FLOATS, sorted, (int32_t)it->kerning.count, 3);
}

static void bake(kn_writer *writer, kn_font *font, const kn_font_use *uses) {
    size_t word_count = KN_LAST_CODE_POINT / 64 + 1;
    oven it = { .writer = writer,
                .font = font,
                .characters = kn_load_allocate(writer->load, word_count, sizeof(uint64_t)) };
    if (!it.characters) return;
    kn_write_float(writer, "size", font->def.size);
    kn_write_float(writer, "ascent", font->def.ascent);
    kn_write_float(writer, "line_height", font->def.line_height);
    kn_write_flag(writer, "pixelated", !font->def.smooth);

    bool was_locked = kn_lock_world(writer->world);
    gather(&it, uses);
    kn_open_list(writer, "glyphs");
    for (uint32_t word = 0; word < word_count; word++) {
        for (uint64_t bits = it.characters[word]; bits; bits &= bits - 1)
            write_glyph(&it, word * 64 + kn_lowest_set_bit(bits));
    }
    kn_close(writer);
    kn_unlock_world(writer->world, was_locked);
    write_kerning(&it);
    KN_RELEASE(&writer->world->allocator, it.kerning);
}

void kn_write_font(kn_writer *writer, const kn_saved_asset *saved) {
    kn_count_saved(writer, KN_TOTAL_FONTS, 1);
    kn_font *font = kn_asset_content(writer->world, saved->asset, KN_ASSET_FONT);
    if (saved->path) {
        kn_write_text(writer, "file", saved->path);
        kn_write_float(writer, "size", font->cut.size);
        kn_write_float(writer, "density", font->cut.density);
        kn_write_flag(writer, "pixelated", font->cut.pixelated);
    } else if (font->def.provide) {
        bake(writer, font, saved->uses);
    } else {
        kn_write_flag(writer, "missing", true);
    }
}
