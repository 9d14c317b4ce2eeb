// Each kind of image and font, damaged block by block.
#include "files.h"
#include "imports.h"

#include <string.h>

static reading finish(test_world *fixture, const char *name, kn_asset asset, uint64_t digest) {
    bool is_reported = fixture->errors > 0;
    assert_true(asset.bits || is_reported);
    if (is_reported) assert_memory_equal(kn_world_last_error(fixture->world), name, strlen(name));
    test_world_close(fixture);
    return (reading){ is_reported, digest };
}

static reading read_image(const char *path, const void *bytes, size_t size) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    const char *name = strrchr(path, '/') + 1;
    kn_asset asset = kn_image_load(world, bytes, size, &(kn_image_load_def){ .name = name });
    kn_image_def image = kn_image_get(world, asset);
    size_t count = (size_t)image.width * (size_t)image.height;
    return finish(&fixture, name, asset,
                  add_to_digest((uint64_t)image.width, image.pixels, count * sizeof(kn_color)));
}

static reading read_font(const char *path, const void *bytes, size_t size) {
    static const uint32_t text[] = U"ABCDEFGHAIKLMAЖA😀 The quick brown fox jumps over the lazy dog, é";
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    const char *name = strrchr(path, '/') + 1;
    kn_asset asset = kn_font_load(world, bytes, size, &(kn_font_load_def){ .name = name, .size = 8 });
    kn_font_def font = kn_font_get(world, asset);
    uint64_t digest = add_to_digest(0, (float[]){ font.ascent, font.line_height }, 2 * sizeof(float));
    for (int i = 0; asset.bits && text[i]; i++) {
        kn_glyph glyph = { 0 };
        font.provide(text[i], &glyph, font.context);
        float measures[] = { glyph.advance, glyph.place.x, glyph.place.y,
                             font.kern ? font.kern(text[i], text[i + 1], font.context) : 0 };
        digest = add_to_digest(digest, measures, sizeof measures);
        digest = add_to_digest(digest, glyph.coverage, (size_t)glyph.width * (size_t)glyph.height);
    }
    return finish(&fixture, name, asset, digest);
}

// A JPEG has no checksum, so a hole shows only if it leaves too much data or too little. stb does not tell.
#ifdef KN_WEB_DECODERS
#define JPEG_HOLES 0
#else
#define JPEG_HOLES DAMAGE_ZEROS
#endif

enum {
    ENDING = DAMAGE_CUT | DAMAGE_ZERO_TAIL
};

TEST(a_damaged_image_is_refused_or_reported) {
    static const file_kind kinds[] = {
        { IMAGES "rgba.png", read_image, 4, DAMAGE_ANY },
        { IMAGES "palette.png", read_image, 4, DAMAGE_ANY },
        { IMAGES "interlaced.png", read_image, 16, DAMAGE_ANY },
        { IMAGES "baseline.jpg", read_image, 8, ENDING },
        { IMAGES "baseline.jpg", read_image, 512, ENDING | JPEG_HOLES },
        { IMAGES "progressive.jpg", read_image, 8, ENDING },
        { IMAGES "cmyk.jpg", read_image, 64, ENDING },
        { IMAGES "frames.gif", read_image, 8, DAMAGE_CUT },
        { IMAGES "frames.gif", read_image, 256, ENDING | DAMAGE_ZEROS },
        { IMAGES "rgb.bmp", read_image, 16, DAMAGE_CUT },
        { IMAGES "palette.bmp", read_image, 16, DAMAGE_CUT },
        { IMAGES "os2.bmp", read_image, 4, DAMAGE_CUT },
        { IMAGES "runs4.bmp", read_image, 4, ENDING },
        { IMAGES "runs8.bmp", read_image, 128, ENDING | DAMAGE_ZEROS },
        { IMAGES "rgba.tga", read_image, 16, DAMAGE_CUT },
        { IMAGES "runs.tga", read_image, 8, DAMAGE_CUT },
        { IMAGES "palette.tga", read_image, 8, DAMAGE_CUT },
    };
    for (int i = 0; i < COUNT_OF(kinds); i++)
        check_damage(&kinds[i]);
}

TEST(a_damaged_font_is_refused_or_reported) {
    static const file_kind kinds[] = {
        { FONTS "gpos.ttf", read_font, 16, DAMAGE_ANY }, { FONTS "kern.ttf", read_font, 16, DAMAGE_ANY },
        { FONTS "cff.otf", read_font, 16, DAMAGE_ANY },  { FONTS "apple.ttc", read_font, 16, DAMAGE_ANY },
        { DEJAVU_SANS, read_font, 32768, DAMAGE_ANY },   { INTER, read_font, 32768, DAMAGE_ANY },
    };
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (access(kinds[i].path, R_OK) != 0 && !getenv("CI")) skip();
        check_damage(&kinds[i]);
    }
}

// The record of a table, in a font's directory.
static unsigned char *find_record(unsigned char *font, const char *tag) {
    unsigned char *record = font + 12;
    while (memcmp(record, tag, 4) != 0)
        record += 16;
    return record;
}

// Some tools write wrong checksums, and some cameras pad their files, so such files are used.
WORLD_TEST(a_scene_warns_by_name_of_a_file_that_may_be_damaged_and_uses_it) {
import it = { world, "level.json", .files = { {.path = "a.ttf" }, {.path = "a.gif" } } };
    unsigned char *font = read_whole_file(FONTS "gpos.ttf", &it.files[0].size);
    find_record(font, "glyf")[4]++;
    static const char gif[] = "GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\0\xFF,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0?";
    it.files[0].bytes = font;
    it.files[1] = (side_file){ "a.gif", gif, sizeof gif };
    assert_imported(
        &it, import_json(&it, "{'kaname': 1, 'entities': [{'sprite': {'image': 'a.gif'}}, {'name': 'sign', "
                              "'text': {'font': 'a.ttf', 'size': 10, 'text': 'AA'}}]}"));
    assert_non_null(strstr(it.warnings, "a.ttf: the font's \"glyf\" table fails its checksum"));
    assert_non_null(strstr(it.warnings, "a.gif: the GIF image has stray bytes"));
    assert_near(kn_entity_size2(world, kn_world_find_name(world, "sign")).x, 12, 1e-4);
    free(font);
}

WORLD_TEST(a_glyph_that_cannot_be_read_keeps_its_advance_and_is_reported_once) {
    size_t size;
    unsigned char *bytes = read_whole_file(FONTS "gpos.ttf", &size), *record = find_record(bytes, "glyf");
    memset(bytes + (record[10] << 8 | record[11]), 0x7F, (size_t)(record[14] << 8 | record[15]));
    memset(record + 4, 0, 4); // No checksum.
    kn_asset font = kn_font_load(world, bytes, size, &(kn_font_load_def){ "sign", .size = 10 });
    assert_int_equal(fixture->errors, 0);
    kn_entity label = kn_entity_create(world, NULL);
    assert_ok(kn_text_add(world, label, &(kn_text_def){ "OP", .font = font }));
    assert_near(kn_entity_size2(world, label).x, 12, 1e-4);
    assert_int_equal(fixture->errors, 1);
    assert_string_equal(kn_world_last_error(world),
                        "sign: the glyph for U+004F is left blank: it is damaged; use another font");
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_image_is_refused_or_reported),
        cmocka_unit_test(a_damaged_font_is_refused_or_reported),
        WORLD_TEST_ENTRY(a_scene_warns_by_name_of_a_file_that_may_be_damaged_and_uses_it),
        WORLD_TEST_ENTRY(a_glyph_that_cannot_be_read_keeps_its_advance_and_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
