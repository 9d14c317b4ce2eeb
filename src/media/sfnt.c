#include "media/sfnt.h"

enum {
    HEADER_BYTES = 12,
    RECORD_BYTES = 16,
    TRUETYPE_VERSION = 0x10000
};

static const kn_error truncated = { KN_ERROR_FORMAT, "the font is cut short; copy it again" };
static const kn_error not_a_font = { KN_ERROR_FORMAT, "this is not a TrueType or OpenType font" };

kn_error kn_damaged_table(const char *tag) {
    return kn_make_error(KN_ERROR_FORMAT, "the font's \"%s\" table is missing or damaged; use another font",
                         tag);
}

static kn_span find_record(const kn_sfnt *font, const char *tag) {
    for (size_t at = 0; at < font->records.size; at += RECORD_BYTES) {
        if (kn_has_text(font->records, at, tag)) return kn_span_from(font->records, at);
    }
    return (kn_span){ 0 };
}

kn_span kn_sfnt_table(const kn_sfnt *font, const char *tag) {
    kn_span record = find_record(font, tag);
    return kn_span_part(font->file, kn_u32(record, 8), kn_u32(record, 12));
}

static kn_error read_directory(kn_sfnt *font) {
    kn_span file = font->file;
    if (file.size == 0) return kn_make_error(KN_ERROR_FORMAT, "the file is empty");
    if (file.size < 16) return not_a_font;
    if (kn_has_text(file, 0, "wOFF") || kn_has_text(file, 0, "wOF2"))
        return kn_make_error(KN_ERROR_FORMAT,
                             "this is a web font (WOFF); convert it to TrueType or OpenType");
    kn_span header = kn_span_from(file, kn_has_text(file, 0, "ttcf") ? kn_u32(file, 12) : 0);
    if (header.size < HEADER_BYTES) return truncated;
    if (kn_u32(header, 0) != TRUETYPE_VERSION && !kn_has_text(header, 0, "OTTO") &&
        !kn_has_text(header, 0, "true"))
        return not_a_font;
    size_t size = kn_u16(header, 4) * RECORD_BYTES;
    if (!kn_span_holds(header, HEADER_BYTES, size)) return truncated;
    font->records = kn_span_part(header, HEADER_BYTES, size);
    for (size_t at = 0; at < size; at += RECORD_BYTES) {
        if (!kn_span_holds(file, kn_u32(font->records, at + 8), kn_u32(font->records, at + 12)))
            return truncated;
    }
    return kn_no_error;
}

kn_error kn_sfnt_open(kn_span file, kn_sfnt *font) {
    *font = (kn_sfnt){ .file = file };
    kn_error error = read_directory(font);
    if (error.status != KN_OK) return error;

    kn_span hhea = kn_sfnt_table(font, "hhea");
    font->hmtx = kn_sfnt_table(font, "hmtx");
    font->glyph_count = (uint32_t)kn_u16(kn_sfnt_table(font, "maxp"), 4);
    font->advance_count = (uint32_t)kn_u16(hhea, 34);
    font->units_per_em = (int)kn_u16(kn_sfnt_table(font, "head"), 18);
    font->ascent = kn_s16(hhea, 4);
    font->descent = kn_s16(hhea, 6);
    font->line_gap = kn_s16(hhea, 8);
    if (!font->units_per_em) return kn_damaged_table("head");
    if (!font->advance_count) return kn_damaged_table("hhea");
    if (!font->glyph_count) return kn_damaged_table("maxp");
    if (font->hmtx.size / 4 < font->advance_count) return kn_damaged_table("hmtx");
    if (kn_sfnt_table(font, "glyf").size)
        return kn_sfnt_table(font, "loca").size ? kn_no_error : kn_damaged_table("loca");
    if (kn_sfnt_table(font, "CFF ").size) return kn_no_error;
    return kn_make_error(
        KN_ERROR_FORMAT,
        "the font has no TrueType or CFF outlines, as bitmap and CFF2 fonts do not; use another");
}

// The sum of big-endian words, the last of which is padded with zeros.
static uint32_t checksum_of(kn_span table) {
    uint32_t sum = 0;
    size_t at = 0;
    for (const unsigned char *word = table.bytes; table.size - at >= 4; at += 4, word += 4)
        sum += (uint32_t)word[0] << 24 | (uint32_t)word[1] << 16 | (uint32_t)word[2] << 8 | word[3];
    for (int shift = 24; at < table.size; at++, shift -= 8)
        sum += (uint32_t)table.bytes[at] << shift;
    return sum;
}

kn_error kn_sfnt_find_damage(const kn_sfnt *font) {
    static const char *const used[] = { "CFF ", "GDEF", "GPOS", "cmap", "glyf", "head",
                                        "hhea", "hmtx", "kern", "loca", "maxp" };
    // The directory has no checksum of its own, but its tags must be printable.
    for (size_t at = 0; at < font->records.size; at++) {
        unsigned char byte = font->records.bytes[at];
        if (at % RECORD_BYTES < 4 && (byte < ' ' || byte > '~'))
            return kn_make_error(KN_ERROR_FORMAT,
                                 "the font's list of tables is damaged, so text may be wrong; copy it again");
    }
    for (size_t i = 0; i < KN_COUNT_OF(used); i++) {
        size_t wanted = kn_u32(find_record(font, used[i]), 4);
        if (!wanted) continue; // Some tools write no checksums.
        kn_span table = kn_sfnt_table(font, used[i]);
        uint32_t sum = checksum_of(table);
        if (strcmp(used[i], "head") == 0) sum -= (uint32_t)kn_u32(table, 8); // checksumAdjustment
        if (sum != wanted)
            return kn_make_error(
                KN_ERROR_FORMAT,
                "the font's \"%s\" table fails its checksum, so text may be wrong; copy it again", used[i]);
    }
    return kn_no_error;
}

int kn_sfnt_advance(const kn_sfnt *font, uint32_t glyph) {
    size_t index = glyph < font->advance_count ? glyph : font->advance_count - 1;
    return kn_s16(font->hmtx, 4 * index);
}

bool kn_sfnt_has_kerning(const kn_sfnt *font) {
    kn_span gpos = kn_sfnt_table(font, "GPOS"), features = kn_span_from(gpos, kn_u16(gpos, 6));
    for (size_t i = 0; i < kn_u16(features, 0); i++) {
        if (kn_has_text(features, 2 + 6 * i, "kern")) return true;
    }
    return kn_sfnt_table(font, "kern").size != 0;
}
