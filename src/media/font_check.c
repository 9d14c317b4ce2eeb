// stb_truetype checks no offset, so a font file's tables are bounds-checked here. Its glyphs are not.
#include "media/decode.h"

#include <string.h>

enum {
    HEADER_BYTES = 12,
    RECORD_BYTES = 16
};

static const kn_error truncated = { KN_ERROR_FORMAT, "the font is cut short; copy it again" };

typedef struct directory {
    const unsigned char *file, *records;
    size_t count;
} directory;

typedef struct table {
    const unsigned char *bytes;
    uint32_t size; ///< 0 if the font lacks it.
} table;

static bool has_tag(const unsigned char *bytes, const char *tag) {
    return memcmp(bytes, tag, 4) == 0;
}

static table find_table(directory tables, const char *tag) {
    for (size_t i = 0; i < tables.count; i++) {
        const unsigned char *record = tables.records + i * RECORD_BYTES;
        if (has_tag(record, tag))
            return (table){ tables.file + kn_big_endian(record + 8, 4), kn_big_endian(record + 12, 4) };
    }
    return (table){ tables.file, 0 };
}

static kn_error damaged(const char *tag) {
    return kn_make_error(KN_ERROR_FORMAT, "the font's \"%s\" table is missing or damaged; use another font",
                         tag);
}

static bool is_whole_character_map(table cmap) {
    size_t count = cmap.size < 4 ? 0 : kn_big_endian(cmap.bytes + 2, 2);
    if (!count || cmap.size < 4 + 8 * count) return false;
    for (size_t i = 0; i < count; i++) {
        if (kn_big_endian(cmap.bytes + 8 + 8 * i, 4) > cmap.size - 6) return false;
    }
    return true;
}

static bool is_whole_glyph_index(table loca, size_t glyph_count, bool is_wide, uint32_t outline_bytes) {
    int width = is_wide ? 4 : 2;
    if (loca.size < (glyph_count + 1) * (size_t)width) return false;
    for (size_t i = 0; i <= glyph_count; i++) {
        if (kn_big_endian(loca.bytes + i * (size_t)width, width) * (is_wide ? 1 : 2) > outline_bytes)
            return false;
    }
    return true;
}

static kn_error check_tables(directory tables) {
    table head = find_table(tables, "head"), hhea = find_table(tables, "hhea");
    table maxp = find_table(tables, "maxp"), glyf = find_table(tables, "glyf");
    if (head.size < 54 || kn_big_endian(head.bytes + 18, 2) == 0) return damaged("head"); // Units to the em
    if (hhea.size < 36) return damaged("hhea");
    if (maxp.size < 6) return damaged("maxp");
    size_t advance_count = kn_big_endian(hhea.bytes + 34, 2), glyph_count = kn_big_endian(maxp.bytes + 4, 2);
    if (!advance_count || find_table(tables, "hmtx").size < 4 * advance_count) return damaged("hmtx");
    if (!is_whole_character_map(find_table(tables, "cmap"))) return damaged("cmap");
    if (!glyf.size && !find_table(tables, "CFF ").size) {
        return kn_make_error(
            KN_ERROR_FORMAT,
            "the font has no TrueType or CFF outlines, as bitmap and CFF2 fonts do not; use another");
    }
    bool is_wide = kn_big_endian(head.bytes + 50, 2) != 0;
    if (glyf.size && !is_whole_glyph_index(find_table(tables, "loca"), glyph_count, is_wide, glyf.size))
        return damaged("loca");
    return kn_no_error;
}

kn_error kn_check_font(const unsigned char *bytes, size_t size, uint32_t *start) {
    static const kn_error not_a_font = { KN_ERROR_FORMAT, "this is not a TrueType or OpenType font" };
    if (size == 0) return kn_make_error(KN_ERROR_FORMAT, "the file is empty");
    if (size < 16) return not_a_font;
    if (has_tag(bytes, "wOFF") || has_tag(bytes, "wOF2"))
        return kn_make_error(KN_ERROR_FORMAT,
                             "this is a web font (WOFF); convert it to TrueType or OpenType");
    *start = has_tag(bytes, "ttcf") ? kn_big_endian(bytes + 12, 4) : 0;
    if (*start > size - HEADER_BYTES) return truncated;

    const unsigned char *header = bytes + *start;
    if (!has_tag(header, "\0\1\0\0") && !has_tag(header, "OTTO") && !has_tag(header, "true"))
        return not_a_font;
    directory tables = { bytes, header + HEADER_BYTES, kn_big_endian(header + 4, 2) };
    if (tables.count * RECORD_BYTES > size - HEADER_BYTES - *start) return truncated;
    for (size_t i = 0; i < tables.count; i++) {
        const unsigned char *record = tables.records + i * RECORD_BYTES;
        if ((uint64_t)kn_big_endian(record + 8, 4) + kn_big_endian(record + 12, 4) > size) return truncated;
    }
    return check_tables(tables);
}
