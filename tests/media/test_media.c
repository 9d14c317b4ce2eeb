// Images and fonts from files. The files are made here, byte by byte.
#include "test.h"

#include <kaname/media.h>

#include <dirent.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define JAPANESE_FONT "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"

typedef struct file {
    unsigned char bytes[1024];
    size_t size;
} file;

static void put(file *to, const void *bytes, size_t size) {
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

// As fonts and PNGs have them: 16 bits each, the high byte first.
#define PUT_WORDS(to, ...)                                                                                   \
    put_words(to, (const int[]){ __VA_ARGS__ }, COUNT_OF(((const int[]){ __VA_ARGS__ })))

static void put_words(file *to, const int *words, int count) {
    for (int i = 0; i < count; i++)
        put(to, (unsigned char[]){ (unsigned char)((unsigned)words[i] >> 8), (unsigned char)words[i] }, 2);
}

static void assert_refused(kn_world *world, kn_asset asset, kn_status status, const char *message) {
    assert_int_equal(asset.bits, 0);
    assert_string_equal(kn_world_last_error(world), message);
    assert_status(kn_world_last_status(world), status);
}

static int count_files(void) {
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder))
        count++;
    if (folder) closedir(folder);
    return count;
}

// Images

static const kn_color six_pixels[] = { { 255, 0, 0, 255 }, { 0, 255, 0, 128 }, { 0, 0, 255, 0 },
                                       { 1, 2, 3, 4 },     { 9, 8, 7, 255 },   { 250, 251, 252, 253 } };

WORLD_TEST(a_saved_png_loads_as_the_same_pixels_and_only_once) {
    assert_ok(kn_png_save_file(world, "絵 1.png", six_pixels, 3, 2));
    kn_asset image = kn_image_load_file(world, "絵 1.png", &(kn_image_load_def){ .smooth = true });
    kn_image_def def = kn_image_get(world, image);
    assert_string_equal(def.name, "絵 1.png");
    assert_true(def.width == 3 && def.height == 2 && def.smooth);
    assert_memory_equal(def.pixels, six_pixels, sizeof six_pixels);

    remove("絵 1.png");
    assert_int_equal(kn_image_load_file(world, "絵 1.png", NULL).bits, image.bits);
    assert_ok(kn_asset_release(world, image));
    assert_int_equal(kn_asset_kind_of(world, image), KN_ASSET_IMAGE);
    assert_ok(kn_asset_release(world, image));
    assert_refused(world, kn_image_load_file(world, "絵 1.png", NULL), KN_ERROR_FILE,
                   "絵 1.png: No such file or directory");
}

#define FILE_OF(text)                                                                                        \
    { text, sizeof(text) - 1 }

// Each is a red pixel beside a blue one. The last bytes of some hold no pixels.
static const struct {
    file content;
    size_t spare_bytes;
} two_pixels[] = {
    { FILE_OF("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\x20\0\0\xFF\xFF\0\0"), 0 },
    { FILE_OF("BM\x3E\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\xFF\xFF\xFF\xFF\1\0\x18\0"
              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF\0\0\0\0"),
      2 },
    { FILE_OF("GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\0\xFF,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0;"), 1 },
};

WORLD_TEST(each_format_loads_whole_and_is_refused_when_cut_short) {
    static const kn_color wanted[] = { { 255, 0, 0, 255 }, { 0, 0, 255, 255 } };
    for (int i = 0; i < COUNT_OF(two_pixels); i++) {
        const file *whole = &two_pixels[i].content;
        kn_image_def def = kn_image_get(world, kn_image_load(world, whole->bytes, whole->size, NULL));
        assert_true(def.width == 2 && def.height == 1);
        assert_memory_equal(def.pixels, wanted, sizeof wanted);
        for (size_t size = 0; size < whole->size - two_pixels[i].spare_bytes; size++) {
            assert_int_equal(kn_image_load(world, whole->bytes, size, NULL).bits, 0);
            assert_status(kn_world_last_status(world), KN_ERROR_FORMAT);
        }
    }
}

WORLD_TEST(a_jpeg_loads) {
    // One grey block: every quantiser is 8, and each Huffman table has a single code, for "nothing".
    file jpeg = FILE_OF("\xFF\xD8\xFF\xDB\0\x43\0");
    for (int i = 0; i < 32; i++)
        PUT_WORDS(&jpeg, 0x0808);
    PUT_WORDS(&jpeg, 0xFFC0, 11, 0x0800, 0x0500, 0x0701, 0x0111, 0x00FF, 0xC400, 0x2600);
    PUT_WORDS(&jpeg, 0x0100, 0, 0, 0, 0, 0, 0, 0, 0x0010, 0x0100, 0, 0, 0, 0, 0, 0, 0, 0x00FF);
    PUT_WORDS(&jpeg, 0xDA00, 0x0801, 0x0100, 0x003F, 0x003F, 0xFFD9);
    kn_image_def def = kn_image_get(world, kn_image_load(world, jpeg.bytes, jpeg.size, NULL));
    assert_true(def.width == 7 && def.height == 5);
    assert_memory_equal(&def.pixels[34], &((kn_color){ 128, 128, 128, 255 }), sizeof(kn_color));
    assert_refused(world, kn_image_load(world, jpeg.bytes, jpeg.size - 3, NULL), KN_ERROR_FORMAT,
                   "image: the JPEG image is cut short; save or copy it again");
}

static kn_asset load_png_header(kn_world *world, int width, int height) {
    file png = FILE_OF("\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR");
    PUT_WORDS(&png, width >> 16, width, height >> 16, height, 0x0800, 0, 0, 0, 0, 0, 0, 0, 0);
    return kn_image_load(world, png.bytes, png.size, &(kn_image_load_def){ .name = "big\n" });
}

WORLD_TEST(a_few_bytes_cannot_claim_a_huge_image) {
    assert_refused(world, load_png_header(world, 16385, 1), KN_ERROR_LIMIT,
                   "big\\u000a: the image is 16385 by 1, and the limit is 16384 a side; split it");
    assert_refused(world, load_png_header(world, 90000, 2000000000), KN_ERROR_LIMIT,
                   "big\\u000a: the image is 90000 by 2000000000, and the limit is 16384 a side; split it");
    assert_refused(world, load_png_header(world, 16384, 16384), KN_ERROR_FORMAT,
                   "big\\u000a: the PNG image is cut short; save or copy it again");
    file gif = two_pixels[2].content;
    memcpy(gif.bytes + 6, (unsigned char[]){ 0, 0x40, 0, 0x40 }, 4);
    assert_refused(world, kn_image_load(world, gif.bytes, gif.size, NULL), KN_ERROR_FORMAT,
                   "image: the GIF image is cut short; save or copy it again");
}

WORLD_TEST(what_is_not_an_image_or_a_font_is_named) {
    static const char page[] = "<html>404 Not Found</html>";
    assert_refused(world, kn_image_load(world, page, sizeof page, NULL), KN_ERROR_FORMAT,
                   "image: this is not a PNG, JPEG, BMP, TGA or GIF image; save it as PNG");
    assert_refused(world, kn_font_load(world, page, sizeof page, NULL), KN_ERROR_FORMAT,
                   "font: this is not a TrueType or OpenType font");
    assert_refused(world, kn_font_load(world, "wOF2 and then some more", 20, NULL), KN_ERROR_FORMAT,
                   "font: this is a web font (WOFF); convert it to TrueType or OpenType");
    assert_refused(world, kn_image_load(world, NULL, 0, NULL), KN_ERROR_FORMAT, "image: the file is empty");
    assert_refused(world, kn_image_load_file(world, ".", NULL), KN_ERROR_FILE, ".: Is a directory");
    assert_refused(world, kn_font_load_file(world, "no.ttf", NULL), KN_ERROR_FILE,
                   "no.ttf: No such file or directory");
}

WORLD_TEST(null_arguments_are_refused) {
    assert_int_equal(kn_image_load(world, NULL, 1, NULL).bits | kn_image_load_file(world, NULL, NULL).bits |
                         kn_font_load(world, NULL, 1, NULL).bits | kn_font_load_file(world, NULL, NULL).bits |
                         kn_image_load_file(NULL, "a", NULL).bits | kn_font_load(NULL, "a", 1, NULL).bits,
                     0);
    assert_int_equal(fixture->errors, 4);
    assert_status(kn_png_save_file(world, NULL, six_pixels, 1, 1), KN_ERROR_ARGUMENT);
    assert_status(kn_png_save_file(NULL, "a.png", NULL, 1, 1), KN_ERROR_ARGUMENT);
    assert_status(kn_png_save_file(world, "a.png", six_pixels, 0, 1), KN_ERROR_ARGUMENT);
    assert_status(kn_png_save_file(world, "a.png", six_pixels, 1, KN_MAX_IMAGE_SIDE + 1), KN_ERROR_LIMIT);
    assert_int_equal(count_files(), 0);
}

WORLD_TEST(a_failed_save_leaves_the_old_file_and_nothing_else) {
    assert_ok(kn_png_save_file(world, "old.png", six_pixels, 3, 2));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 20, usual.rlim_max });
    kn_status status = kn_png_save_file(world, "old.png", six_pixels, 2, 3);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_status(status, KN_ERROR_FILE);
    assert_string_equal(kn_world_last_error(world), "old.png: cannot be written: File too large");
    assert_int_equal(kn_image_get(world, kn_image_load_file(world, "old.png", NULL)).width, 3);
    assert_status(kn_png_save_file(world, "no/new.png", six_pixels, 2, 3), KN_ERROR_FILE);
    assert_int_equal(count_files(), 1);
    remove("old.png");
}

WORLD_TEST(saving_keeps_a_link_and_the_files_permissions) {
    assert_ok(kn_png_save_file(world, "real.png", six_pixels, 3, 2));
    assert_int_equal(chmod("real.png", 0640) | symlink("real.png", "link.png"), 0);
    assert_ok(kn_png_save_file(world, "link.png", six_pixels, 2, 3));
    assert_int_equal(kn_image_get(world, kn_image_load_file(world, "real.png", NULL)).width, 2);
    struct stat real;
    assert_int_equal(stat("real.png", &real), 0);
    assert_int_equal(real.st_mode & 0777, 0640);
    assert_int_equal(remove("real.png") | remove("link.png"), 0);
}

// Fonts

// Of 1,000 units to the em, it rises 800, falls 300 and has a gap of 100. "A" is a square from (100, 0) to
// (500, 400) that advances 600; "B" is blank, and advances 250; "AB" is kerned by -50.
static file make_font(size_t start) {
    static const char *const tags[] = { "cmap", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp" };
    file tables[8] = { 0 }, font = { 0 };
    PUT_WORDS(&tables[0], 0, 1, 3, 1, 0, 12, 6, 14, 0, 'A', 2, 1, 2);
    PUT_WORDS(&tables[1], 1, 100, 0, 500, 400, 3, 0, 0x0101, 0x0101, 100, 0, 400, 0, 0, 400, 0, -400);
    PUT_WORDS(&tables[2], 1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000);
    tables[2].size = 54;
    PUT_WORDS(&tables[3], 1, 0, 800, -300, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3);
    PUT_WORDS(&tables[4], 500, 0, 600, 100, 250, 0);
    PUT_WORDS(&tables[5], 0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -50);
    PUT_WORDS(&tables[6], 0, 0, 17, 17);
    PUT_WORDS(&tables[7], 0, 0x5000, 3);

    if (start) PUT_WORDS(&font, 0x7474, 0x6366, 1, 0, 0, 1, 0, (int)start);
    PUT_WORDS(&font, 1, 0, 8, 0, 0, 0);
    for (size_t i = 0, offset = start + 12 + 8 * 16UL; i < 8; offset += tables[i++].size) {
        put(&font, tags[i], 4);
        PUT_WORDS(&font, 0, 0, 0, (int)offset, 0, (int)tables[i].size);
    }
    for (size_t i = 0; i < 8; i++)
        put(&font, tables[i].bytes, tables[i].size);
    return font;
}

static kn_font_def load_font(kn_world *world, size_t start, kn_font_load_def def) {
    file font = make_font(start);
    kn_asset loaded = kn_font_load(world, font.bytes, font.size, &def);
    if (!loaded.bits) fail_msg("%s", kn_world_last_error(world));
    return kn_font_get(world, loaded);
}

WORLD_TEST(a_font_has_its_files_measures_for_the_em_alone_or_in_a_collection) {
    for (size_t start = 0; start <= 16; start += 16) {
        kn_font_def font = load_font(world, start, (kn_font_load_def){ .size = 20 });
        assert_near3(((kn_vec3){ font.size, font.ascent, font.line_height }), 20, 16, 24, 1e-4);
        assert_near(font.kern('A', 'B', font.context), -1, 1e-5);
        assert_near(font.kern('B', 'A', font.context), 0, 0);

        kn_glyph blank = { 0 }, absent = { 0 };
        assert_true(font.provide('B', &blank, font.context) && !blank.coverage);
        assert_near(blank.advance, 5, 1e-5);
        assert_false(font.provide('C', &absent, font.context));
    }
}

WORLD_TEST(a_glyph_has_its_ink_in_the_same_place_at_any_density) {
    for (int density = 1; density <= 3; density++) {
        kn_font_def font = load_font(world, 0, (kn_font_load_def){ .size = 20, .density = (float)density });
        kn_glyph glyph = { 0 };
        assert_true(font.provide('A', &glyph, font.context));
        assert_near(glyph.advance, 12, 1e-5);
        assert_near(glyph.width, glyph.place.width * (float)density, 1e-4);
        kn_vec3 ink = { 0 }; // Its moments, and its area.
        for (int i = 0; i < glyph.width * glyph.height; i++) {
            int column = i % glyph.width, row = i / glyph.width;
            kn_vec3 point = { glyph.place.x + ((float)column + 0.5f) / (float)density,
                              glyph.place.y + ((float)row + 0.5f) / (float)density, 1 };
            ink = kn_vec3_add(
                ink, kn_vec3_scale(point, (float)glyph.coverage[i] / (float)(255 * density * density)));
        }
        assert_near3(((kn_vec3){ ink.x / ink.z, ink.y / ink.z, ink.z }), 6, -4, 64, 0.05);
    }
}

WORLD_TEST(text_is_kerned_and_a_pixelated_font_keeps_to_whole_pixels) {
    kn_font_def font =
        load_font(world, 0, (kn_font_load_def){ .name = "pixels", .size = 13, .pixelated = true });
    assert_false(font.smooth);
    kn_entity label = kn_entity_create(world, NULL);
    assert_ok(
        kn_text_add(world, label,
                    &(kn_text_def){ .text = "ABA", .font = kn_asset_find(world, KN_ASSET_FONT, "pixels") }));
    assert_near2(kn_entity_size2(world, label), 8 - 1 + 3 + 8, 16, 0);
}

WORLD_TEST(a_font_that_is_cut_short_or_lacks_a_table_is_refused) {
    for (size_t start = 0; start <= 16; start += 16) {
        file font = make_font(start);
        for (size_t size = 16; size < font.size; size++) {
            assert_refused(world, kn_font_load(world, font.bytes, size, NULL), KN_ERROR_FORMAT,
                           "font: the font is cut short; copy it again");
        }
    }
    for (size_t table = 0; table < 8; table++) {
        file font = make_font(0);
        bool is_optional = font.bytes[12 + 16 * table] == 'k';
        font.bytes[12 + 16 * table] = '?';
        assert_int_equal(kn_font_load(world, font.bytes, font.size, NULL).bits != 0, is_optional);
    }
}

WORLD_TEST(a_size_that_makes_no_sense_is_refused) {
    file font = make_font(0);
    const kn_font_load_def wrong[] = {
        { .size = -1 }, { .size = NAN }, { .size = INFINITY }, { .density = -1 }, { .density = NAN }
    };
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_refused(world, kn_font_load(world, font.bytes, font.size, &wrong[i]), KN_ERROR_ARGUMENT,
                       "font: the size and density must be above 0");
    }
    assert_refused(world, kn_font_load(world, font.bytes, font.size, &(kn_font_load_def){ .density = 65 }),
                   KN_ERROR_LIMIT, "font: size times density is over 1024 pixels; lower the density");
    assert_near(load_font(world, 0, (kn_font_load_def){ .size = 5000 }).ascent, 4000, 0.01);
}

WORLD_TEST(japanese_has_glyphs_an_em_wide) {
    if (access(JAPANESE_FONT, R_OK) != 0 && !getenv("CI")) skip();
    kn_asset loaded = kn_font_load_file(world, JAPANESE_FONT, &(kn_font_load_def){ .size = 24 });
    assert_string_equal(kn_asset_name(world, loaded), JAPANESE_FONT "@24");
    kn_font_def font = kn_font_get(world, loaded);
    kn_glyph glyph = { 0 };
    assert_true(font.provide && font.provide(0x8981, &glyph, font.context)); // 要
    assert_near(glyph.advance, 24, 1e-4);
    assert_true(glyph.coverage && glyph.place.width > 20 && glyph.place.y < -16);
}

int main(void) {
    char folder[] = "/tmp/kaname-media-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return 1;
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_saved_png_loads_as_the_same_pixels_and_only_once),
        WORLD_TEST_ENTRY(each_format_loads_whole_and_is_refused_when_cut_short),
        WORLD_TEST_ENTRY(a_jpeg_loads),
        WORLD_TEST_ENTRY(a_few_bytes_cannot_claim_a_huge_image),
        WORLD_TEST_ENTRY(what_is_not_an_image_or_a_font_is_named),
        WORLD_TEST_ENTRY(null_arguments_are_refused),
        WORLD_TEST_ENTRY(a_failed_save_leaves_the_old_file_and_nothing_else),
        WORLD_TEST_ENTRY(saving_keeps_a_link_and_the_files_permissions),
        WORLD_TEST_ENTRY(a_font_has_its_files_measures_for_the_em_alone_or_in_a_collection),
        WORLD_TEST_ENTRY(a_glyph_has_its_ink_in_the_same_place_at_any_density),
        WORLD_TEST_ENTRY(text_is_kerned_and_a_pixelated_font_keeps_to_whole_pixels),
        WORLD_TEST_ENTRY(a_font_that_is_cut_short_or_lacks_a_table_is_refused),
        WORLD_TEST_ENTRY(a_size_that_makes_no_sense_is_refused),
        WORLD_TEST_ENTRY(japanese_has_glyphs_an_em_wide),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failures;
}
