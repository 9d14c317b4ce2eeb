// Glyphs for the browser: the character map, and the choice between the two kinds of outline.
#include "media/web/outline.h"

#include <stdlib.h>

struct kn_face {
    kn_span map; ///< A subtable of "cmap".
    kn_glyf glyf;
    kn_cff cff;
    kn_outline outline;
};

// As FreeType chooses: the last map of all Unicode, or else the last of its first plane.
static kn_span choose_map(kn_span cmap) {
    kn_span chosen = { 0 };
    bool is_full = false;
    for (size_t i = 0, at = 4; i < kn_u16(cmap, 2); i++, at += 8) {
        size_t platform = kn_u16(cmap, at), encoding = kn_u16(cmap, at + 2);
        kn_span map = kn_span_from(cmap, kn_u32(cmap, at + 4));
        size_t format = kn_u16(map, 0);
        bool has_all = (platform == 0 && encoding == 4) || (platform == 3 && encoding == 10);
        bool is_unicode = has_all || platform == 0 || (platform == 3 && encoding == 1);
        bool is_known = format == 0 || format == 4 || format == 6 || format == 12 || format == 13;
        if (!map.size || !is_unicode || !is_known || (is_full && !has_all)) continue;
        chosen = map;
        is_full = has_all;
    }
    return chosen;
}

kn_error kn_face_open(const kn_sfnt *font, kn_face **face) {
    kn_face *it = *face = calloc(1, sizeof *it);
    if (!it) return kn_out_of_memory;
    it->map = choose_map(kn_sfnt_table(font, "cmap"));
    it->glyf = (kn_glyf){ kn_sfnt_table(font, "glyf"), kn_sfnt_table(font, "loca"),
                          kn_u16(kn_sfnt_table(font, "head"), 50) != 0 };
    if (!it->glyf.outlines.size && !kn_cff_open(kn_sfnt_table(font, "CFF "), &it->cff))
        return kn_damaged_table("CFF ");
    return it->map.size ? kn_no_error : kn_no_unicode;
}

void kn_face_close(kn_face *face) {
    if (face) free(face->outline.vertices);
    free(face);
}

// Format 4 has four arrays, with an item in each for every segment.
static size_t find_in_segments(kn_span map, size_t code_point) {
    size_t count = kn_u16(map, 6) / 2, index = kn_lower_bound(kn_span_from(map, 14), count, 2, 2, code_point);
    size_t start_at = 16 + 2 * (count + index), delta_at = start_at + 2 * count,
           offset_at = delta_at + 2 * count;
    size_t start = kn_u16(map, start_at), offset = kn_u16(map, offset_at);
    if (index == count || code_point < start || offset == 0xFFFF) return 0;
    size_t glyph = offset ? kn_u16(map, offset_at + offset + 2 * (code_point - start)) : code_point;
    return glyph || !offset ? (glyph + kn_u16(map, delta_at)) & 0xFFFF : 0;
}

// In format 12 a group's glyphs rise with its characters, and in format 13 they are all one.
static size_t find_in_groups(kn_span map, size_t code_point) {
    size_t count = kn_u32(map, 12), index = kn_lower_bound(kn_span_from(map, 20), count, 12, 4, code_point);
    size_t start = kn_u32(map, 16 + 12 * index);
    if (index == count || code_point < start) return 0;
    return kn_u32(map, 24 + 12 * index) + (kn_u16(map, 0) == 12 ? code_point - start : 0);
}

static size_t find_glyph(kn_span map, size_t code_point) {
    size_t index = code_point - kn_u16(map, 6);
    switch (kn_u16(map, 0)) {
    case 0: return code_point < 256 ? kn_u8(map, 6 + code_point) : 0;
    case 4: return find_in_segments(map, code_point);
    case 6: return index < kn_u16(map, 8) ? kn_u16(map, 10 + 2 * index) : 0;
    default: return find_in_groups(map, code_point);
    }
}

uint32_t kn_face_find_glyph(kn_face *face, uint32_t code_point) {
    return (uint32_t)find_glyph(face->map, code_point);
}

kn_status kn_face_load_outline(kn_face *face, uint32_t glyph, kn_bounds2 *bounds) {
    kn_outline_clear(&face->outline);
    if (face->glyf.outlines.size) {
        kn_read_glyf_outline(&face->glyf, glyph, &face->outline);
    } else {
        kn_read_cff_outline(&face->cff, glyph, &face->outline);
    }
    *bounds = face->outline.bounds;
    return face->outline.status;
}

kn_status kn_face_rasterize(kn_face *face, float scale, kn_raster raster) {
    kn_outline_rasterize(&face->outline, scale, raster);
    return KN_OK;
}
