// An embedded font keeps the characters that no saved text has used yet.
#include "art.h"
#include "drawn.h"

#include <stdlib.h>
#include <unistd.h>

#define JAPANESE_FONT "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"
#define KERNED_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"

static kn_entity add_label(kn_world *world, const char *name, kn_asset font) {
    kn_entity label = kn_entity_create(world, &(kn_entity_def){ .name = name });
    assert_done(world, kn_text_add(world, label, &(kn_text_def){ .text = "a", .font = font }));
    return label;
}

// What is drawn for some words, as one number: each quad's place and the coverage under it.
static double ink_of(kn_world *world, const char *name, const char *words) {
    kn_entity label = kn_world_find_name(world, name);
    assert_done(world, kn_text_set_string(world, label, words));
    kn_draw_list list = draw(world);
    double ink = kn_entity_size2(world, label).x;
    for (const kn_batch2 *batch = list.batches2; batch < list.batches2 + list.batch2_count; batch++) {
        kn_image_def page = kn_image_get(world, batch->image);
        for (const kn_vertex *quad = batch->vertices; quad < batch->vertices + batch->vertex_count;
             quad += 4) {
            int left = (int)(quad[0].uv.x * (float)page.width + 0.5f),
                right = (int)(quad[2].uv.x * (float)page.width + 0.5f);
            int top = (int)(quad[0].uv.y * (float)page.height + 0.5f),
                bottom = (int)(quad[2].uv.y * (float)page.height + 0.5f);
            for (int y = top; y < bottom; y++) {
                for (int x = left; x < right; x++)
                    ink += page.pixels[y * page.width + x].a * (1.0 + quad->position.x + x - left + y - top);
            }
        }
    }
    assert_done(world, kn_text_set_string(world, label, "a"));
    return ink;
}

static void load_into_new_run(kn_world *world, kn_saved_scene saved, bool is_core) {
    kn_load_def def = noting();
    restart(world);
    assert_done(world, (is_core ? kn_knb_load : kn_scene_load)(world, saved.bytes, saved.size, NULL, &def));
}

static void skip_without(const char *path) {
    if (access(path, R_OK) != 0 && !getenv("CI")) skip();
}

static void check_font_file(kn_world *world, const char *path, const char *words) {
    skip_without(path);
    add_label(world, "label", kn_font_load_file(world, path, &(kn_font_load_def){ .size = 6, .density = 1 }));
    kn_save_def embed = { .embed_assets = true };
    kn_saved_scene json = save_as(world, AS_JSON, &embed), knb = save_as(world, AS_KNB, &embed);
    double ink = ink_of(world, "label", words);
    for (int i = 0; i < 3; i++) {
        load_into_new_run(world, i ? knb : json, i == 2);
        assert_string_equal(art_notes, "");
        assert_near(ink_of(world, "label", words), ink, 1e-3);
    }
    // The core alone passes the file on.
    assert_saves_as(world, AS_JSON, json);
    assert_saves_as(world, AS_KNB, knb);
    kn_saved_scene_release(&json), kn_saved_scene_release(&knb);
}

WORLD_TEST(an_embedded_font_keeps_every_character) {
    check_font_file(world, JAPANESE_FONT, "扇の要、龠！");
}

WORLD_TEST(and_the_kerning_of_other_alphabets) {
    check_font_file(world, KERNED_FONT, "TöVÄ ŸáГАУд");
}

static kn_asset load_from_memory(kn_world *world, const char *path, kn_font_load_def def) {
    static unsigned char bytes[5 << 20];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return kn_font_load(world, bytes, size, &def);
}

WORLD_TEST(an_ordinary_save_of_a_large_font_stays_small_and_says_what_the_core_lacks) {
    skip_without(JAPANESE_FONT);
    kn_asset font = load_from_memory(world, JAPANESE_FONT, (kn_font_load_def){ .name = "body" });
    add_label(world, "label", font);
    kn_entity title =
        add_label(world, "title", load_from_memory(world, JAPANESE_FONT, (kn_font_load_def){ .size = 40 }));
    assert_ok(kn_text_set_string(world, title, "龠"));
    double ink = ink_of(world, "label", "扇の要");
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    assert_in_range(saved.size, 4 << 20, 6 << 20); // The two sizes share the file.

    kn_load_def def = noting();
    assert_done(world, kn_scene_load(world, saved.bytes, saved.size, NULL, &def));
    assert_int_equal(kn_text_get(world, kn_world_find_name(world, "label")).font.bits, font.bits);
    assert_done(world, kn_knb_load(world, saved.bytes, saved.size, NULL, &def));
    assert_int_equal(kn_text_get(world, kn_world_find_name(world, "label")).font.bits, font.bits);
    assert_string_equal(art_notes, "");

    load_into_new_run(world, saved, true);
    assert_mentions(art_notes, "the font \"body\" had too many glyphs");
    assert_near(kn_entity_size2(world, kn_world_find_name(world, "title")).x, 40, 1e-3);
    kn_saved_scene passed_on = save_as(world, AS_KNB, NULL);
    load_into_new_run(world, passed_on, false);
    assert_string_equal(art_notes, "");
    assert_near(ink_of(world, "label", "扇の要"), ink, 1e-3);
    kn_saved_scene_release(&saved), kn_saved_scene_release(&passed_on);
}

typedef struct provider {
    kn_asset sheet;
    bool has_all;
    int times_asked; ///< For one character.
} provider;

static bool provide(uint32_t code_point, kn_glyph *glyph, void *context) {
    static uint8_t coverage[64 * 64];
    provider *it = context;
    it->times_asked += code_point == 0x416;
    coverage[0] = (uint8_t)code_point;
    int32_t side = it->has_all ? 64 : 2;
    *glyph = (kn_glyph){ (float)(code_point % 7 + 2), { 0, -4, 4, 4 }, coverage, side, side,
                         .image = kn_asset_null };
    if (code_point == 0x1F600) glyph->image = it->sheet;
    if (code_point == 0x500) glyph->advance = 1e30f;
    return it->has_all || code_point == 'a' || code_point == 0x416 || code_point == 0x500 ||
           code_point == 0x1F600 || code_point == 0x10FFFD;
}

static float kern(uint32_t left, uint32_t right, void *context) {
    (void)context;
    return left == 0x416 && right == 0x10FFFD ? -1.5f : 0;
}

WORLD_TEST(the_programs_provider_is_asked_once_for_everything) {
    const char *words = "Ж\U0010FFFD\U0001F600?";
    for (syntax each = AS_JSON; each <= AS_KNB; each++) {
        restart(world);
        provider it = { kn_image_create(
                            world, &(kn_image_def){ .width = 1, .height = 1, .pixels = &kn_color_white }),
                        .has_all = false };
        add_label(
            world, "label",
            kn_font_create(world, &(kn_font_def){ "own", 8, 8, 8, true, provide, kern, .context = &it }));
        kn_saved_scene saved = save_as(world, each, NULL);
        double ink = ink_of(world, "label", words);
        assert_saves_as(world, each, saved);
        assert_int_equal(it.times_asked, 1);
        load_into_new_run(world, saved, each == AS_KNB);
        assert_near(ink_of(world, "label", words), ink, 1e-3);
        assert_saves_as(world, each, saved);
        kn_saved_scene_release(&saved);
    }
}

WORLD_TEST(a_provider_of_every_character_fills_the_budget_with_a_warning) {
    provider it = { .has_all = true };
    add_label(world, "label",
              kn_font_create(world, &(kn_font_def){ "own", 8, 8, 8, true, provide, .context = &it }));
    double ink = ink_of(world, "label", "\U0010FFFD");
    kn_saved_scene saved = save_as(world, AS_KNB, &(kn_save_def){ .on_warning = noting().on_warning });
    assert_mentions(art_notes, "the font \"own\" has too many glyphs");
    assert_in_range(saved.size, 16 << 20, 33 << 20);
    load_into_new_run(world, saved, true);
    assert_near(ink_of(world, "label", "\U0010FFFD"), ink, 1e-3);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(the_programs_font_with_a_source_is_linked_at_its_own_size) {
    skip_without(KERNED_FONT);
    provider it = { .has_all = false };
    kn_asset font = kn_font_create(world, &(kn_font_def){ "own", 24, 20, 28, true, provide, .context = &it });
    assert_ok(kn_asset_set_source(world, font, KERNED_FONT));
    add_label(world, "label", font);
    kn_saved_scene saved = save_as(world, AS_JSON, NULL);
    load_into_new_run(world, saved, false);
    assert_near(kn_font_get(world, kn_asset_find(world, KN_ASSET_FONT, "own")).size, 24, 0);
    kn_saved_scene_release(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ART_TEST_ENTRY(an_embedded_font_keeps_every_character),
        ART_TEST_ENTRY(and_the_kerning_of_other_alphabets),
        ART_TEST_ENTRY(an_ordinary_save_of_a_large_font_stays_small_and_says_what_the_core_lacks),
        ART_TEST_ENTRY(the_programs_provider_is_asked_once_for_everything),
        ART_TEST_ENTRY(a_provider_of_every_character_fills_the_budget_with_a_warning),
        ART_TEST_ENTRY(the_programs_font_with_a_source_is_linked_at_its_own_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
