// Kerning, against the amounts that make_files.py wrote, and against HarfBuzz's own shaping of real fonts.
#include "files.h"

#include <harfbuzz/hb.h>

typedef struct kerned_pair {
    uint32_t left, right;
    float amount;
} kerned_pair;

// Every other pair among these letters must have no kerning.
static void check_pairs(kn_world *world, const char *path, const char *letters, const kerned_pair *pairs,
                        int count) {
    kn_font_def font = load_font_file(world, path, 1000);
    for (int i = 0; i < count; i++) {
        float amount = font.kern(pairs[i].left, pairs[i].right, font.context);
        if (amount != pairs[i].amount) fail_msg("%s: pair %d is kerned by %g", path, i, amount);
    }
    for (const char *left = letters; *left; left++) {
        for (const char *right = letters; *right; right++) {
            bool is_listed = false;
            for (int i = 0; i < count; i++)
                is_listed |= pairs[i].left == (uint32_t)*left && pairs[i].right == (uint32_t)*right;
            if (!is_listed && font.kern((uint32_t)*left, (uint32_t)*right, font.context) != 0)
                fail_msg("%s: %c%c is kerned", path, *left, *right);
        }
    }
}

WORLD_TEST(each_kind_of_gpos_lookup_kerns) {
    static const kerned_pair pairs[] = {
        { 'A', 'B', -11 }, // Two lookups add up, and the table "kern" is left out.
        { 'A', 'C', -27 }, // Placements count.
        { 'B', 'D', -30 },   { 'B', 'E', -30 }, { 'C', 'D', -30 }, { 'C', 'E', -30 }, // Classes
        { 'D', 'A', -40 },                                                            // An extension
        { 'F', 'A', 2 },     { 'A', 'F', 5 },   { 'G', 'F', 14 },                     // Single adjustments
        { 'O', 'A', -50 }, // But not P, which is a ligature.
        { 'H', 'A', 60 },    { 'A', 'I', -70 }, { 'A', 'J', -70 }, { 'K', 'L', -10 },
        { 'M', 'A', 60 },    { 'N', 'A', 60 }, // Contexts
        { 0x416, 'A', -80 },                   // Only for Cyrillic.
        { 'A', 0x301, 0 },                     // A mark
    };
    check_pairs(world, FONTS "gpos.ttf", "ABCDEHIJKLMNOP", pairs, COUNT_OF(pairs));
    check_pairs(world, FONTS "cff.otf", "ABCDEHIJKLMNOP", pairs, COUNT_OF(pairs));
}

WORLD_TEST(the_kern_table_applies_if_gpos_has_no_kerning) {
    static const kerned_pair pairs[] = { { 'A', 'B', -10 }, { 'B', 'A', 25 }, { 'C', 'A', 1 },
                                         { 'C', 'B', 2 },   { 'D', 'A', 3 },  { 'D', 'B', -4 },
                                         { 'C', 'C', 1 },   { 'C', 'D', 1 },  { 'D', 'C', 3 },
                                         { 'D', 'D', 3 } };
    check_pairs(world, FONTS "kern.ttf", "ABCD", pairs, COUNT_OF(pairs));
    check_pairs(world, FONTS "apple.ttc", "ABCD", pairs, 2);
}

// In font units, with nothing substituted.
static int shaped_width(hb_font_t *font, const char *text) {
    static const char *const names[] = { "-liga", "-calt", "-clig", "-ccmp", "-locl" };
    hb_feature_t features[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++)
        hb_feature_from_string(names[i], -1, &features[i]);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, features, COUNT_OF(names));
    unsigned count;
    const hb_glyph_position_t *placed = hb_buffer_get_glyph_positions(buffer, &count);
    int width = 0;
    for (unsigned i = 0; i < count; i++)
        width += placed[i].x_advance;
    hb_buffer_destroy(buffer);
    return width;
}

static char *put_utf8(char *out, uint32_t code_point) {
    if (code_point >= 0x800) *out++ = (char)(0xE0 | code_point >> 12);
    if (code_point >= 0x80) *out++ = (char)((code_point >= 0x800 ? 0x80 : 0xC0) | (code_point >> 6 & 0x3F));
    *out++ = (char)(code_point >= 0x80 ? 0x80 | (code_point & 0x3F) : code_point);
    return out;
}

// Random words of one alphabet, with punctuation.
static void check_widths(kn_world *world, const char *path, uint32_t first, uint32_t last) {
    kn_asset font = kn_asset_find(world, KN_ASSET_FONT, load_font_file(world, path, 16).name);
    hb_blob_t *blob = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *shaper = hb_font_create(face);
    kn_entity label = kn_entity_create(world, NULL);
    assert_ok(
        kn_text_add(world, label, &(kn_text_def){ .font = font, .size = (float)hb_face_get_upem(face) }));
    test_random random = { first };
    for (int word = 0; word < 1000; word++) {
        char text[32] = "", *end = text;
        for (int i = 0; i < 8; i++) {
            bool is_punctuation = i % 2 && random_chance(&random, 30);
            end = put_utf8(end, is_punctuation ? (uint32_t) " .,-\"7"[random_below(&random, 6)]
                                               : first + random_below(&random, last + 1 - first));
        }
        assert_ok(kn_text_set_string(world, label, text));
        float width = kn_entity_size2(world, label).x, wanted = (float)shaped_width(shaper, text);
        if (width < wanted - 0.1f || width > wanted + 0.1f)
            fail_msg("%s: %s is %g wide, not %g", path, text, width, wanted);
    }
    hb_font_destroy(shaper), hb_face_destroy(face), hb_blob_destroy(blob);
}

WORLD_TEST(text_is_as_wide_as_harfbuzz_shapes_it) {
    static const uint32_t alphabets[][2] = {
        { 'A', 'z' }, { 0xC0, 0x148 }, { 0x3A3, 0x3CE }, { 0x400, 0x45F }
    };
    for (int i = 0; i < COUNT_OF(alphabets); i++) {
        check_widths(world, DEJAVU_SANS, alphabets[i][0], alphabets[i][1]);
        check_widths(world, INTER, alphabets[i][0], alphabets[i][1]);
    }
    check_widths(world, VL_GOTHIC, 0x3041, 0x3093);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(each_kind_of_gpos_lookup_kerns),
        WORLD_TEST_ENTRY(the_kern_table_applies_if_gpos_has_no_kerning),
        WORLD_TEST_ENTRY(text_is_as_wide_as_harfbuzz_shapes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
