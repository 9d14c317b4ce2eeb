// Which characters a font has, their advances and their ink, against FreeType's own scaling and drawing.
#include "files.h"

#include <freetype/freetype.h>

#include <math.h>

enum {
    SIZE = 40
};

// The centre of a bitmap's ink, and its area.
static kn_vec3 ink_of(const uint8_t *coverage, int width, int height, int stride, kn_vec2 corner) {
    kn_vec3 sum = { 0 };
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float share = (float)coverage[y * stride + x] / 255;
            sum = (kn_vec3){ sum.x + share * (float)x, sum.y + share * (float)y, sum.z + share };
        }
    }
    return sum.z > 0 ? (kn_vec3){ corner.x + sum.x / sum.z, corner.y + sum.y / sum.z, sum.z } : sum;
}

static void check_glyph(const char *path, FT_Face face, uint32_t code_point, kn_glyph glyph) {
    assert_int_equal(FT_Load_Char(face, code_point, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER),
                     0);
    FT_GlyphSlot slot = face->glyph;
    assert_near(glyph.advance, (double)slot->linearHoriAdvance / 65536, 1e-3);
    kn_vec3 wanted =
        ink_of(slot->bitmap.buffer, (int)slot->bitmap.width, (int)slot->bitmap.rows, slot->bitmap.pitch,
               (kn_vec2){ (float)slot->bitmap_left, (float)-slot->bitmap_top });
    kn_vec3 got = ink_of(glyph.coverage, glyph.width, glyph.height, glyph.width,
                         (kn_vec2){ glyph.place.x, glyph.place.y });
    if (fabsf(got.x - wanted.x) > 0.2f || fabsf(got.y - wanted.y) > 0.2f ||
        fabsf(got.z - wanted.z) > 1 + wanted.z / 30)
        fail_msg("%s: U+%04X has ink %g at (%g, %g), not %g at (%g, %g)", path, code_point, got.z, got.x,
                 got.y, wanted.z, wanted.x, wanted.y);
}

static void check_font(kn_world *world, const char *path, uint32_t step) {
    kn_font_def font = load_font_file(world, path, SIZE);
    FT_Library library;
    FT_Face face;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(FT_New_Face(library, path, 0, &face), 0);
    assert_int_equal(FT_Set_Pixel_Sizes(face, SIZE, SIZE), 0);
    for (uint32_t code_point = ' '; code_point < 0x21000; code_point += code_point < 0x180 ? 1 : step) {
        kn_glyph glyph = { 0 };
        bool has_it = font.provide(code_point, &glyph, font.context);
        assert_int_equal(has_it, FT_Get_Char_Index(face, code_point) != 0);
        if (has_it) check_glyph(path, face, code_point, glyph);
    }
    FT_Done_FreeType(library);
    assert_string_equal(kn_world_last_error(world), "");
}

WORLD_TEST(each_kind_of_outline_is_drawn) {
    check_font(world, FONTS "gpos.ttf", 1);
    check_font(world, FONTS "kern.ttf", 1);
    check_font(world, FONTS "cff.otf", 1);
    check_font(world, FONTS "apple.ttc", 1);
}

WORLD_TEST(real_fonts_are_drawn) {
    check_font(world, DEJAVU_SANS, 3);
    check_font(world, INTER, 1);
    check_font(world, VL_GOTHIC, 17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(each_kind_of_outline_is_drawn),
        WORLD_TEST_ENTRY(real_fonts_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
