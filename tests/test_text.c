// Text, laid out with a font whose every measure is known.
#include "drawn.h"

#include <math.h>
#include <string.h>

typedef struct foundry {
    int asked, released;
    int32_t side;
    kn_world *meddled;
} foundry;

// ASCII is 5 wide and the rest 10; a line is 12 high. Each pixel of a glyph is its code point's low byte.
static bool provide(uint32_t code_point, kn_glyph *glyph, void *context) {
    static uint8_t coverage[64 * 64];
    foundry *it = context;
    it->asked++;
    if (it->meddled) assert_refused(it->meddled, kn_entity_create(it->meddled, NULL).bits, KN_ERROR_BUSY);
    memset(coverage, (uint8_t)code_point, sizeof coverage);
    glyph->advance = code_point < 128 ? 5 : 10;
    glyph->place = (kn_rect){ 0, -10, glyph->advance, 10 };
    glyph->coverage = code_point == ' ' || code_point == 0x3000 ? NULL : coverage;
    glyph->width = glyph->height = it->side ? it->side : 10;
    return code_point < 0x10000;
}

static float kern(uint32_t left, uint32_t right, void *context) {
    (void)context;
    return left == 'A' && right == 'V' ? -2 : 0;
}

static void release(void *context) {
    ((foundry *)context)->released++;
}

static kn_asset make_font(kn_world *world, foundry *it) {
    return kn_font_create(world, &(kn_font_def){ .size = 10,
                                                 .ascent = 10,
                                                 .line_height = 12,
                                                 .smooth = true,
                                                 .provide = provide,
                                                 .kern = kern,
                                                 .context = it });
}

static kn_entity make_text(kn_world *world, kn_text_def def) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_text_add(world, entity, &def));
    return entity;
}

// How many glyphs each line has, such as "5 3".
static void assert_lines(kn_world *world, kn_asset font, const char *words, float wrap_width,
                         const char *wanted, float width) {
    kn_entity entity = make_text(world, (kn_text_def){ words, font, .wrap_width = wrap_width });
    kn_draw_list list = draw(world);
    char lines[32] = "";
    for (size_t line = 0; line < (size_t)(kn_entity_size2(world, entity).y / 12); line++)
        memcpy(lines + 2 * line, "0 ", 3);
    lines[strlen(lines) - 1] = 0;
    for (int i = 0; i < count_vertices(list, KN_BATCH_QUADS) / 4; i++)
        lines[2 * (size_t)(bounds_of_quad(quad_at(list, i)).max.y / 12)]++;
    assert_string_equal(lines, wanted);
    assert_near(kn_entity_size2(world, entity).x, width, 0);
    kn_entity_destroy(world, entity);
}

WORLD_TEST(lines_end_in_any_convention) {
    kn_asset font = make_font(world, &(foundry){ 0 });
    assert_lines(world, font, "ab\ncde\r\nf\rg", 0, "2 3 1 1", 15);
    assert_lines(world, font,
                 "\xEF\xBB\xBF"
                 "ab\n\n",
                 0, "2 0 0", 10);
    assert_lines(world, font, "", 0, "0", 0);
    assert_lines(world, font, NULL, 9, "0", 0);
    assert_lines(world, font, "a\tb \x1B", 0, "2", 30);
    assert_lines(world, font, "a\u2060b\u2069", 0, "2", 10);
    assert_lines(world, font, "AVA", 0, "3", 13);
}

WORLD_TEST(words_wrap_at_spaces_and_hyphens) {
    kn_asset font = make_font(world, &(foundry){ 0 });
    assert_lines(world, font, "one two three", 35, "6 5", 35);
    assert_lines(world, font, "one two three", 34, "3 3 5", 25);
    assert_lines(world, font, "one      two", 20, "3 3", 15);
    assert_lines(world, font, "one      ", 20, "3", 20);
    assert_lines(world, font, "well-known", 35, "5 5", 25);
    assert_lines(world, font, "at -10", 25, "2 3", 15);
    assert_lines(world, font, "a but-!", 30, "1 5", 25);
    assert_lines(world, font, "a 10\u00A0kg", 30, "1 4", 25);
    assert_lines(world, font, "a abcdefghij", 20, "1 4 4 2", 20);
    assert_lines(world, font, "abc", 1, "1 1 1", 5);
    assert_lines(world, font, "  abcd", 20, "2 2", 20);
}

WORLD_TEST(japanese_wraps_between_characters_but_keeps_its_punctuation) {
    kn_asset font = make_font(world, &(foundry){ 0 });
    assert_lines(world, font, "要は扇の軸です", 30, "3 3 1", 30);
    assert_lines(world, font, "扇の軸。要", 30, "2 3", 30);
    assert_lines(world, font, "扇の「要」", 30, "2 3", 30);
    assert_lines(world, font, "あのチョコ", 30, "2 3", 30);
    assert_lines(world, font, "あのﾁｮｺ", 30, "2 3", 30);
    assert_lines(world, font, "扇の辻\uFE00。要", 30, "2 3", 30);
    assert_lines(world, font, "名はkanameだ", 40, "2 7", 40);
    assert_lines(world, font, "扇の軸\u3000要", 30, "3 1", 30);
}

WORLD_TEST(the_box_follows_the_content_and_the_anchor_places_it) {
    foundry it = { 0 };
    kn_entity label = make_text(world, (kn_text_def){ "abcd\nab", make_font(world, &it), .size = 20,
                                                      .align = KN_ALIGN_RIGHT, .line_gap = 6 });
    kn_entity_set_position2(world, label, (kn_vec2){ 100, 100 });
    kn_entity_set_anchor2(world, label, (kn_vec2){ 1, 0 });
    kn_collider_add(world, label, NULL);
    assert_near2(kn_entity_size2(world, label), 40, 54, 0);
    // A quad has a clear pixel all round, which here is 1 by 2 units.
    assert_bounds(bounds_of_quad(quad_at(draw(world), 4)), 79, 128, 91, 152);

    kn_text_def def = kn_text_get(world, label);
    def.align = KN_ALIGN_CENTER;
    assert_ok(kn_text_set(world, label, &def));
    assert_bounds(bounds_of_quad(quad_at(draw(world), 4)), 69, 128, 81, 152);
    assert_ok(kn_text_set_string(world, label, "abcdabcd"));
    assert_near2(kn_entity_size2(world, label), 80, 24, 0);
    assert_int_equal(kn_query_point2(world, (kn_vec2){ 25, 110 }, NULL, NULL, 0), 1);
    assert_int_equal(it.asked, 4);
}

WORLD_TEST(every_glyph_is_packed_whole_however_many_pages_it_takes) {
    char words[3 * 600 + 1] = "";
    for (size_t i = 0; i < 600; i++) {
        uint32_t code = 0x4E00 + (uint32_t)i;
        memcpy(words + 3 * i,
               (char[]){ (char)(0xE0 | code >> 12), (char)(0x80 | (code >> 6 & 63)),
                         (char)(0x80 | (code & 63)) },
               3);
    }
    make_text(world, (kn_text_def){ words, make_font(world, &(foundry){ .side = 62 }), .wrap_width = 300 });
    kn_draw_list list = draw(world);
    assert_true(list.batch2_count > 1);
    int glyph = 0;
    for (const kn_batch2 *batch = list.batches2; batch < list.batches2 + list.batch2_count; batch++) {
        kn_image_def page = kn_image_get(world, batch->image);
        for (int i = 0; i < batch->vertex_count; i += 4, glyph++) {
            kn_vec2 corner = kn_vec2_scale(batch->vertices[i].uv, (float)page.width);
            const kn_color *at = page.pixels + lroundf(corner.y) * page.width + lroundf(corner.x);
            for (int step = 0; step < 64; step++, at += page.width + 1)
                assert_int_equal(at->a, step % 63 ? glyph % 256 : 0);
        }
    }
    assert_int_equal(glyph, 600);
}

WORLD_TEST(a_new_glyph_raises_the_revision_of_its_image) {
    kn_entity label = make_text(world, (kn_text_def){ .text = "a" });
    kn_asset page = draw(world).batches2[0].image;
    uint32_t revision = kn_asset_revision(world, page);
    kn_text_set_string(world, label, "aa");
    assert_int_equal(kn_asset_revision(world, page), revision);
    kn_text_set_string(world, label, "ab");
    assert_true(kn_asset_revision(world, page) > revision);
}

WORLD_TEST(the_built_in_font_has_a_distinct_glyph_for_all_of_ascii_and_a_box_for_the_rest) {
    kn_entity label = make_text(world, (kn_text_def){ .text = "要😀" });
    kn_draw_list list = draw(world);
    assert_memory_equal(&quad_at(list, 0)->uv, &quad_at(list, 1)->uv, sizeof(kn_vec2));

    uint64_t patterns[128] = { 0 };
    for (int c = '!'; c <= '~'; c++) {
        kn_text_set_string(world, label, (char[]){ (char)c, 0 });
        list = draw(world);
        kn_image_def page = kn_image_get(world, list.batches2[0].image);
        kn_vec2 corner = kn_vec2_scale(quad_at(list, 0)->uv, (float)page.width);
        for (int i = 0; i < 45; i++)
            patterns[c] =
                patterns[c] << 1 |
                (page.pixels[(lroundf(corner.y) + 1 + i / 5) * page.width + lroundf(corner.x) + 1 + i % 5].a >
                 0);
        for (int earlier = 0; earlier < c; earlier++)
            assert_true(patterns[earlier] != patterns[(int)c]);
        if (c >= '0' && c <= '9') assert_near2(kn_entity_size2(world, label), 6, 11, 0);
    }
}

// The pixels of a text of one character, and its width.
static uint64_t pattern_of(kn_world *world, kn_entity label, const char *character, size_t length) {
    char text[4] = "";
    memcpy(text, character, length);
    assert_ok(kn_text_set_string(world, label, text));
    kn_draw_list list = draw(world);
    kn_image_def page = kn_image_get(world, list.batches2[0].image);
    kn_vec2 from = kn_vec2_scale(quad_at(list, 0)[0].uv, (float)page.width),
            to = kn_vec2_scale(quad_at(list, 0)[2].uv, (float)page.width);
    uint64_t pattern = (uint64_t)kn_entity_size2(world, label).x;
    for (long y = lroundf(from.y); y < lroundf(to.y); y++) {
        for (long x = lroundf(from.x); x < lroundf(to.x); x++)
            pattern = pattern * 31 + page.pixels[y * page.width + x].a;
    }
    return pattern;
}

WORLD_TEST(the_built_in_font_tells_accented_letters_apart) {
    // The first is the box of a missing character.
    const char *letters = "Жacegilnosuz"
                          "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
                          "ĀāĂăĄąĆćČčĎďđĒēĖėĘęĚěĞğĢģĪīĮįİıĶķĹĺĻļĽľŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŪūŮůŰűŲųŸŹźŻżŽžȘșȚț";
    kn_entity label = make_text(world, (kn_text_def){ 0 });
    uint64_t patterns[256];
    for (size_t count = 0, length; *letters; letters += length, count++) {
        length = *letters & 0x80 ? 2 : 1;
        patterns[count] = pattern_of(world, label, letters, length);
        for (size_t earlier = 0; earlier < count; earlier++) {
            if (patterns[earlier] == patterns[count])
                fail_msg("%.2s looks like letter %zu", letters, earlier);
        }
    }
    assert_ok(kn_text_set_string(world, label, "éÉ"));
    assert_near2(kn_entity_size2(world, label), 5 + 6, 11, 0);
}

static bool provide_from_sheet(uint32_t code_point, kn_glyph *glyph, void *sheet) {
    *glyph = (kn_glyph){
        8, { 0, -8, 8, 8 }, .image = *(kn_asset *)sheet, .region = { 8 * (float)(code_point - '0'), 0, 8, 8 }
    };
    return true;
}

WORLD_TEST(a_bitmap_font_draws_from_its_own_image) {
    kn_asset sheet = make_blank(world, 80, 8, false);
    kn_asset font = kn_font_create(
        world,
        &(kn_font_def){
            .size = 8, .ascent = 8, .line_height = 8, .provide = provide_from_sheet, .context = &sheet });
    kn_entity score = make_text(world, (kn_text_def){ .text = "42", .font = font });
    kn_vec2 uv;
    assert_int_equal(sample(draw(world), (kn_vec2){ 12, 2 }, &uv), 1);
    assert_near2(uv, 0.25f, 0.25f, 1e-3);
    assert_status(kn_text_set_string(world, score, "4x"), KN_ERROR_ARGUMENT);
    assert_string_equal(kn_text_get(world, score).text, "42");
}

WORLD_TEST(a_font_is_released_once_and_its_provider_cannot_change_the_world) {
    foundry it = { .meddled = world };
    kn_asset font = kn_font_create(
        world, &(kn_font_def){
                   .size = 10, .line_height = 10, .provide = provide, .release = release, .context = &it });
    kn_entity label = make_text(world, (kn_text_def){ .text = "ab", .font = font });
    kn_asset_release(world, font);
    assert_int_equal(it.released, 0);
    kn_entity_destroy(world, label);
    assert_int_equal(it.released, 1);
    assert_false(kn_asset_next(world, kn_asset_null).bits);
}

WORLD_TEST(wrong_text_is_refused_with_its_place) {
    kn_entity label = make_text(world, (kn_text_def){ .text = "ok" });
    assert_status(kn_text_set_string(world, label, "caf\xE9"), KN_ERROR_ARGUMENT);
    assert_non_null(strstr(kn_world_last_error(world), "not UTF-8 at byte 3"));
    assert_status(kn_text_set(world, label, &(kn_text_def){ .size = -1 }), KN_ERROR_ARGUMENT);
    assert_status(kn_text_set(world, label, &(kn_text_def){ .align = (kn_align)3 }), KN_ERROR_ARGUMENT);
    char *novel = test_calloc(KN_MAX_TEXT_LENGTH + 2, 1);
    memset(novel, 'x', KN_MAX_TEXT_LENGTH + 1);
    assert_status(kn_text_set_string(world, label, novel), KN_ERROR_LIMIT);
    assert_string_equal(kn_text_get(world, label).text, "ok");
    assert_ok(kn_text_set_string(world, label, novel + 1));
    test_free(novel);
    assert_refused(world, kn_font_create(world, &(kn_font_def){ .provide = provide }).bits,
                   KN_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(lines_end_in_any_convention),
        WORLD_TEST_ENTRY(words_wrap_at_spaces_and_hyphens),
        WORLD_TEST_ENTRY(japanese_wraps_between_characters_but_keeps_its_punctuation),
        WORLD_TEST_ENTRY(the_box_follows_the_content_and_the_anchor_places_it),
        WORLD_TEST_ENTRY(every_glyph_is_packed_whole_however_many_pages_it_takes),
        WORLD_TEST_ENTRY(a_new_glyph_raises_the_revision_of_its_image),
        WORLD_TEST_ENTRY(the_built_in_font_has_a_distinct_glyph_for_all_of_ascii_and_a_box_for_the_rest),
        WORLD_TEST_ENTRY(the_built_in_font_tells_accented_letters_apart),
        WORLD_TEST_ENTRY(a_bitmap_font_draws_from_its_own_image),
        WORLD_TEST_ENTRY(a_font_is_released_once_and_its_provider_cannot_change_the_world),
        WORLD_TEST_ENTRY(wrong_text_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
