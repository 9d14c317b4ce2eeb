// Each kind of image gives the picture that it was made from.
#include "files.h"

#include <string.h>

enum {
    WIDTH = 47,
    HEIGHT = 40
};

typedef struct sample {
    const char *path;
    bool is_grey, has_alpha;
    int tolerance;
} sample;

static kn_color wanted_pixel(sample it, int x, int y) {
    int index = (x / 8 + y / 8 * 5 + (y >= 32 ? x * y : 0)) % 16;
    uint8_t red = (uint8_t)(17 * index);
    if (it.is_grey) return (kn_color){ red, red, red, 255 };
    return (kn_color){ red, (uint8_t)(255 - red), (uint8_t)(85 * (index % 4)),
                       it.has_alpha && !index ? 0 : 255 };
}

WORLD_TEST(every_kind_has_the_same_pixels) {
    static const sample samples[] = {
        { IMAGES "rgba.png", .has_alpha = true },
        { IMAGES "palette.png", .has_alpha = true },
        { IMAGES "grey.png", .is_grey = true },
        { .path = IMAGES "interlaced.png" },
        { IMAGES "baseline.jpg", .tolerance = 10 },
        { IMAGES "progressive.jpg", .tolerance = 10 },
        { IMAGES "grey.jpg", .is_grey = true, .tolerance = 10 },
        { IMAGES "cmyk.jpg", .tolerance = 10 },
        { .path = IMAGES "rgb.bmp" },
        { .path = IMAGES "palette.bmp" },
        { .path = IMAGES "os2.bmp" },
        { .path = IMAGES "runs4.bmp" },
        { .path = IMAGES "runs8.bmp" },
        { IMAGES "rgba.tga", .has_alpha = true },
        { .path = IMAGES "runs.tga" },
        { .path = IMAGES "palette.tga" },
        { .path = IMAGES "frames.gif" },
    };
    for (const sample *it = samples; it < samples + COUNT_OF(samples); it++) {
        kn_image_def image = kn_image_get(world, kn_image_load_file(world, it->path, NULL));
        assert_string_equal(kn_world_last_error(world), "");
        assert_true(image.width == WIDTH && image.height == HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            kn_color got = image.pixels[i], wanted = wanted_pixel(*it, i % WIDTH, i / WIDTH);
            if (abs(got.r - wanted.r) > it->tolerance || abs(got.g - wanted.g) > it->tolerance ||
                abs(got.b - wanted.b) > it->tolerance || got.a != wanted.a)
                fail_msg("%s differs at pixel %d", it->path, i);
        }
    }
}

// Of 3 by 2 pixels, with a palette of red and blue.
static kn_image_def load_bmp(kn_world *world, int bits, int compression, int height, const char *data,
                             size_t size) {
    unsigned char file[100] = { 'B', 'M', [10] = 62, [14] = 40, [18] = 3, [26] = 1, [56] = 255, [58] = 255 };
    file[28] = (unsigned char)bits;
    file[30] = (unsigned char)compression;
    for (int i = 0; i < 4; i++)
        file[22 + i] = (unsigned char)((unsigned)height >> 8 * i);
    memcpy(file + 62, data, size);
    return kn_image_get(world, kn_image_load(world, file, 62 + size, NULL));
}

static void assert_pixels(kn_image_def image, const char *letters) {
    assert_int_equal(image.width * image.height, strlen(letters));
    for (int i = 0; letters[i]; i++) {
        uint32_t alpha = letters[i] == ' ' ? 0 : 0xFF;
        assert_color(image.pixels[i],
                     (letters[i] == 'r' ? 0xFF000000 : 0) | (letters[i] == 'b' ? 0xFF00U : 0) | alpha);
    }
}

WORLD_TEST(a_bmp_may_skip_pixels_start_at_the_top_or_index_past_its_palette) {
    assert_pixels(load_bmp(world, 8, 1, 2, "\1\0\0\2\1\1\2\1\0\1", 10), "  br  ");
    assert_pixels(load_bmp(world, 4, 2, 2, "\3\x01\0\1", 4), "   rbr");
    assert_pixels(load_bmp(world, 1, 0, -2, "\xA0\0\0\0\x40", 5), "brbrbr");
    assert_pixels(load_bmp(world, 8, 0, 2, "\0\1\2\0\xFF\0\1", 7), "krbrbk");
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_rare_kind_of_bmp_is_to_be_saved_as_png) {
    assert_int_equal(load_bmp(world, 1, 3, 2, "Huffman", 7).width, 0);
    assert_string_equal(kn_world_last_error(world),
                        "image: the BMP image is damaged, or of a rare kind (in its "
                        "header); copy it again, or save it as PNG");
}

static size_t find_last(const unsigned char *bytes, size_t size, const char *mark) {
    size_t at = size - strlen(mark);
    while (memcmp(bytes + at, mark, strlen(mark)) != 0)
        at--;
    return at;
}

WORLD_TEST(a_jpeg_with_endless_scans_is_refused) {
    size_t size;
    unsigned char *jpeg = read_whole_file(IMAGES "progressive.jpg", &size);
    size_t scan_at = 0;
    while (memcmp(jpeg + scan_at, "\xFF\xDA", 2) != 0)
        scan_at++;
    size_t end = scan_at + 2;
    while (jpeg[end] != 0xFF || !jpeg[end + 1])
        end++;
    unsigned char *longer = malloc(200 * end);
    memcpy(longer, jpeg, end);
    for (size = end; size < 199 * (end - scan_at); size += end - scan_at)
        memcpy(longer + size, jpeg + scan_at, end - scan_at);
    assert_int_equal(kn_image_load(world, longer, size, NULL).bits, 0);
    assert_status(kn_world_last_status(world), KN_ERROR_FORMAT);
    assert_null(strstr(kn_world_last_error(world), "cut short"));
    free(jpeg), free(longer);
}

WORLD_TEST(a_png_needs_the_checksum_of_its_transparency) {
    size_t size;
    unsigned char *png = read_whole_file(IMAGES "palette.png", &size);
    png[find_last(png, size, "tRNS") + 4] = 128;
    assert_int_equal(kn_image_load(world, png, size, NULL).bits, 0);
    assert_non_null(strstr(kn_world_last_error(world), "CRC error"));
    free(png);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(every_kind_has_the_same_pixels),
        WORLD_TEST_ENTRY(a_bmp_may_skip_pixels_start_at_the_top_or_index_past_its_palette),
        WORLD_TEST_ENTRY(a_rare_kind_of_bmp_is_to_be_saved_as_png),
        WORLD_TEST_ENTRY(a_jpeg_with_endless_scans_is_refused),
        WORLD_TEST_ENTRY(a_png_needs_the_checksum_of_its_transparency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
