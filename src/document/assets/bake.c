#include "document/assets/bake.h"

#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>

enum {
    /// All of a Japanese font at the default size.
    FULL_BYTES = 32 << 20,
    /// For a font with a file in an ordinary save, which should be quick: a few alphabets.
    QUICK_BYTES = 1 << 20,
    /// For all the fonts of a save, which must stay within KN_MAX_FILE_BYTES.
    SAVE_BYTES = 128 << 20,

    // Kerning can only be asked for pair by pair, so it is kept among this many of the first glyphs.
    FULL_KERNED_GLYPHS = 1536, ///< Latin, Greek and Cyrillic.
    QUICK_KERNED_GLYPHS = 384,
    MAX_KERNING_PAIRS = 1 << 19
};

typedef struct baker {
    kn_writer *writer;
    kn_font *font;
    size_t budget; ///< For the glyphs beyond ASCII and those of the saved texts.
    uint32_t kerned_count;
    bool is_incomplete;
    kn_lookup seen_characters;
    KN_ARRAY(kn_font_entry) glyphs;
    KN_ARRAY(kn_kerning) kerning;
} baker;

static void add_glyph(baker *it, uint32_t code_point, kn_glyph glyph) {
    if (KN_LOAD_RESERVE(it->writer->load, it->glyphs, it->glyphs.count + 1))
        KN_PUSH(it->glyphs, ((kn_font_entry){ code_point, glyph }));
}

static void add_pair(baker *it, uint32_t left, uint32_t right) {
    float amount = it->font->def.kern(left, right, it->font->def.context);
    if (amount != 0 && isfinite(amount) &&
        KN_LOAD_RESERVE(it->writer->load, it->kerning, it->kerning.count + 1))
        KN_PUSH(it->kerning, ((kn_kerning){ (float)left, (float)right, amount }));
}

// A font from a file can be asked for a glyph any number of times. Returns what the glyph costs.
static size_t rasterize(baker *it, uint32_t code_point) {
    kn_load *load = it->writer->load;
    kn_glyph glyph = { 0 };
    if (kn_lookup_find(&it->seen_characters, code_point, "").text ||
        !it->font->def.provide(code_point, &glyph, it->font->def.context))
        return 0;
    kn_lookup_insert(load, &it->seen_characters, code_point, "");
    size_t size = kn_coverage_bytes(&glyph);
    uint8_t *copy = size ? kn_load_allocate(load, size, 1) : NULL;
    glyph.coverage = copy ? memcpy(copy, glyph.coverage, size) : NULL;
    add_glyph(it, code_point, glyph);
    return size + KN_GLYPH_OVERHEAD;
}

static void gather_from_file(baker *it, const kn_font_use *uses) {
    for (; uses; uses = uses->next) {
        uint32_t code_point;
        for (size_t at = 0, length; (length = kn_utf8_decode(uses->text + at, &code_point)) != 0;
             at += length) {
            if (kn_may_have_glyph(code_point)) rasterize(it, code_point);
        }
    }
    size_t spent = 0;
    for (uint32_t code_point = 0;
         code_point <= KN_LAST_CODE_POINT && !it->is_incomplete && kn_load_is_ok(it->writer->load);
         code_point++) {
        if (kn_may_have_glyph(code_point)) spent += rasterize(it, code_point);
        it->is_incomplete = spent > it->budget && code_point > '~';
    }
}

// From the page that it was packed in, less the clear pixel all round.
static kn_glyph unpack(kn_load *load, const kn_cached_glyph *known) {
    kn_glyph glyph = known->given;
    const kn_image *page = kn_image_of(load->world, known->subimage.image);
    if (!page || glyph.image.bits) return glyph;
    size_t left = (size_t)known->subimage.region.min.x + 1, top = (size_t)known->subimage.region.min.y + 1;
    size_t width = (size_t)glyph.width, height = (size_t)glyph.height;
    uint8_t *coverage = kn_load_allocate(load, width, height);
    for (size_t i = 0; coverage && i < width * height; i++)
        coverage[i] = page->pixels[(top + i / width) * (size_t)page->def.width + left + i % width].a;
    glyph.coverage = coverage;
    return glyph;
}

// The program's provider is asked only once for each character, so the font keeps its answers.
static void gather_from_provider(baker *it) {
    kn_load *load = it->writer->load;
    kn_font *font = it->font;
    if (!kn_load_check(load, NULL, kn_font_prefetch(load->world, __func__, font, it->budget))) return;
    it->is_incomplete = font->prefetched_end <= KN_LAST_CODE_POINT;
    for (uint32_t i = 0; i < font->prefetched.count; i++) {
        const kn_font_entry *entry = &font->prefetched.items[i];
        if (!kn_map_get(&font->by_code_point, entry->code_point))
            add_glyph(it, entry->code_point, entry->glyph);
    }
    uint32_t empty_box = kn_map_get(&font->by_code_point, KN_MISSING_CODE_POINT);
    for (uint32_t i = 0; i < font->by_code_point.capacity; i++) {
        kn_map_entry entry = font->by_code_point.entries[i];
        if (entry.key && entry.value != empty_box)
            add_glyph(it, (uint32_t)entry.key, unpack(load, &font->glyphs.items[entry.value - 1]));
    }
}

static void gather_kerning(baker *it, const kn_font_use *uses) {
    uint32_t count = it->glyphs.count < it->kerned_count ? it->glyphs.count : it->kerned_count;
    for (uint32_t left = 0; left < count && it->kerning.count < MAX_KERNING_PAIRS; left++) {
        for (uint32_t right = 0; right < count; right++)
            add_pair(it, it->glyphs.items[left].code_point, it->glyphs.items[right].code_point);
    }
    for (; uses; uses = uses->next) {
        uint32_t left = 0, right;
        for (size_t at = 0, length; (length = kn_utf8_decode(uses->text + at, &right)) != 0; at += length) {
            if (left) add_pair(it, left, right);
            left = right;
        }
    }
}

// Sorted, with no pair twice, in the load's memory.
static void keep_kerning(const baker *it, kn_baked_font *baked) {
    kn_kerning *pairs =
        it->kerning.count ? kn_load_allocate(it->writer->load, it->kerning.count, sizeof *pairs) : NULL;
    if (!pairs) return;
    qsort(it->kerning.items, it->kerning.count, sizeof *pairs, kn_compare_kerning);
    for (const kn_kerning *pair = it->kerning.items; pair < it->kerning.items + it->kerning.count; pair++) {
        if (pair == it->kerning.items || kn_compare_kerning(pair - 1, pair) != 0)
            pairs[baked->kerning_count++] = *pair;
    }
    baked->kerning = pairs;
}

kn_baked_font kn_bake_font(kn_writer *writer, kn_font *font, const kn_font_use *uses) {
    bool is_quick = font->file && !writer->def.embed_assets;
    baker it = { writer, font, is_quick ? QUICK_BYTES : FULL_BYTES,
                 .kerned_count = is_quick ? QUICK_KERNED_GLYPHS : FULL_KERNED_GLYPHS };
    if (writer->baked_bytes + it.budget > SAVE_BYTES) it.budget = 0;
    bool was_locked = kn_lock_world(writer->world);
    if (font->file) {
        gather_from_file(&it, uses);
    } else {
        gather_from_provider(&it);
    }
    if (it.glyphs.count)
        qsort(it.glyphs.items, it.glyphs.count, sizeof *it.glyphs.items, kn_compare_font_entries);
    if (font->def.kern) gather_kerning(&it, uses);
    kn_unlock_world(writer->world, was_locked);

    kn_font_entry *glyphs =
        it.glyphs.count ? kn_load_allocate(writer->load, it.glyphs.count, sizeof *glyphs) : NULL;
    if (glyphs) memcpy(glyphs, it.glyphs.items, it.glyphs.count * sizeof *glyphs);
    kn_baked_font baked = { .glyphs = glyphs,
                            .glyph_count = glyphs ? (int32_t)it.glyphs.count : 0,
                            .is_incomplete = it.is_incomplete };
    keep_kerning(&it, &baked);
    if (it.is_incomplete && !is_quick)
        kn_load_warn(writer->load,
                     "the font %s has too many glyphs at its size to bake them all, so some characters will "
                     "be empty boxes %s",
                     kn_quote(font->def.name).text,
                     font->file ? "where the core alone loads it"
                                : "unless the program makes the font before the load");
    KN_RELEASE(&writer->world->allocator, it.glyphs);
    KN_RELEASE(&writer->world->allocator, it.kerning);
    return baked;
}
