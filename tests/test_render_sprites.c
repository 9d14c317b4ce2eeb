// The pixels of sprites, tiles and text.
#include "screen.h"

#include <math.h>
#include <string.h>

#define ROOT kn_entity_null

static kn_asset make_red_and_green_atlas(kn_world *world, bool smooth) {
    uint32_t colors[32 * 16];
    for (int i = 0; i < COUNT_OF(colors); i++)
        colors[i] = i % 32 < 16 ? RED : GREEN;
    return make_image(world, 32, 16, colors, smooth);
}

static void add_red_tiles(kn_world *world, bool smooth, bool as_map) {
    kn_asset atlas = make_red_and_green_atlas(world, smooth);
    uint32_t tiles[100];
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) {
            tiles[10 * row + column] = 1;
            if (as_map) continue;
            add_sprite(world, ROOT, (kn_rect){ 16.0f * (float)column, 16.0f * (float)row, 16, 16 },
                       (kn_sprite_def){ .image = atlas, .region = { 0, 0, 16, 16 } });
        }
    }
    if (!as_map) return;
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .image = atlas, .tile_size = { 16, 16 } });
    kn_tile_map_def map = { .tile_set = set, .columns = 10, .rows = 10, .tiles = tiles };
    assert_ok(kn_tile_map_add(world, kn_entity_create(world, NULL), &map));
}

static void check_red_tiles(screen *s, float zoom, float offset) {
    kn_entity camera = add_camera2(s->world, 80 + offset, 80 + offset, (kn_camera2_def){ .zoom = zoom });
    look(s);
    float middle = (float)s->width / 2;
    int first = (int)ceilf(fmaxf(middle - (80 + offset) * zoom, 0));
    int end = (int)floorf(fminf(middle + (80 - offset) * zoom, (float)s->width));
    assert_area(s, first, first, end - first, end - first, RED, 0);
    for (int i = 0; i < s->width * s->height; i++)
        assert_int_equal(s->pixels[i].g, 0); // Nor at the map's edge, where red meets blue.
    kn_entity_destroy(s->world, camera);
}

SCREEN_TEST(tiles_show_no_seams_and_nothing_of_the_next_cell) {
    const float zooms[] = { 1, 2.2f, 7 }, offsets[] = { 0, 0.25f, 0.5f };
    for (int jagged = 0; jagged < 2; jagged++) {
        screen_open(
            s, (kn_app_def){ .width = 360, .height = 360, .background = kn_rgba(BLUE), .jagged = jagged });
        assert_int_equal(kn_app_device(s->app).samples, jagged ? 1 : 4);
        for (int kind = 0; kind < 4; kind++) {
            assert_ok(kn_world_reset(s->world));
            add_red_tiles(s->world, kind & 1, kind & 2);
            for (int i = 0; i < 9; i++)
                check_red_tiles(s, zooms[i / 3], offsets[i % 3]);
        }
    }
}

static kn_asset make_noise(kn_world *world, uint32_t *colors, int width, int height, bool smooth) {
    test_random random = { 7 };
    for (int i = 0; i < width * height; i++)
        colors[i] = random_below(&random, 1 << 24) << 8 | 0xFF;
    return make_image(world, width, height, colors, smooth);
}

SCREEN_TEST(a_sprite_at_its_own_size_is_exact_to_the_pixel) {
    static uint32_t colors[301 * 277]; // Odd sides, and more than is uploaded at once.
    for (int kind = 0; kind < 4; kind++) {
        kn_world *world = screen_open(s, (kn_app_def){ .jagged = kind & 1 });
        kn_asset image = make_noise(world, colors, 301, 277, kind & 2);
        add_sprite(world, ROOT, (kn_rect){ 3, 5, 0, 0 },
                   (kn_sprite_def){ .image = image, .region = { 211, 200, 50, 41 } });
        look(s);
        for (int i = 0; i < 50 * 41; i++)
            assert_pixel(s, 3 + i % 50, 5 + i / 50, colors[(200 + i / 50) * 301 + 211 + i % 50], 0);
        assert_int_equal(count_pixels(s, 0), SIDE * SIDE - 50 * 41);
    }
}

SCREEN_TEST(pixel_art_half_way_between_pixels_neither_drops_nor_doubles_a_texel) {
    uint32_t colors[53 * 47];
    kn_world *world = screen_open_plain(s);
    add_sprite(world, ROOT, (kn_rect){ 3.5f, 5.5f, 0, 0 },
               (kn_sprite_def){ .image = make_noise(world, colors, 53, 47, false) });
    look(s);
    for (int i = 0; i < COUNT_OF(colors); i++)
        assert_int_equal(count_pixels(s, colors[i]), 1);
}

SCREEN_TEST(a_mirrored_sprite_is_drawn_from_its_own_cell_though_back_faces_were_culled) {
    kn_world *world =
        screen_open(s, (kn_app_def){ .width = 128, .height = 128, .background = kn_color_black });
    void (*enable)(uint32_t);
    FIND_GL(s, enable, "glEnable");
    uint32_t colors[64 * 16];
    for (int i = 0; i < COUNT_OF(colors); i++)
        colors[i] = i % 64 / 16 == 2 ? (uint32_t)(i % 16 * 16 + 8) << 24 | 0xFF : GREEN;

    for (int smooth = 0; smooth < 2; smooth++) {
        assert_ok(kn_world_reset(world));
        kn_entity parent = add_box(world, ROOT, (kn_rect){ 100, 100, 0, 0 });
        assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ -1, 1 }));
        add_sprite(world, parent, (kn_rect){ 0 },
                   (kn_sprite_def){ .image = make_image(world, 64, 16, colors, smooth),
                                    .region = { 32, 0, 16, 16 } });
        enable(0x0B44); // GL_CULL_FACE
        look(s);
        for (int x = 0; x < 16; x++)
            assert_area(s, 99 - x, 100, 1, 16, colors[32 + x], 0);
        assert_int_equal(count_pixels(s, BLACK), 128 * 128 - 16 * 16);
    }
}

static bool hits(kn_world *world, const kn_view *view, float x, float y) {
    kn_entity found;
    return kn_query_point2(world, kn_view_to_world2(world, view, (kn_vec2){ x, y }), NULL, &found, 1) > 0;
}

/// GL moves a corner to the nearest 256th of a pixel.
static bool is_within_rounding_of_the_edge(kn_world *world, const kn_view *view, float x, float y) {
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += hits(world, view, x + (i & 1 ? 1.0f : -1.0f) / 256, y + (i & 2 ? 1.0f : -1.0f) / 256);
    return count % 4 != 0;
}

static kn_entity distort(kn_world *world, test_random *random, kn_entity entity, bool mirrors) {
    kn_vec2 scale = random_vec2(random, 0.7f, 1.5f);
    assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ mirrors ? -scale.x : scale.x, scale.y }));
    assert_ok(kn_entity_set_skew(world, entity, random_vec2(random, -0.5f, 0.5f)));
    assert_ok(kn_entity_set_angle(world, entity, random_between(random, -3, 3)));
    return entity;
}

SCREEN_TEST(the_pixels_of_a_skewed_mirrored_nested_sprite_are_those_that_hit_its_collider) {
    kn_world *world = screen_open(s, (kn_app_def){ .width = 160, .height = 160, .jagged = true });
    kn_asset image = make_quarters(world, false);
    test_random random = { 4 };
    for (int round = 0; round < 20; round++) {
        assert_ok(kn_world_reset(world));
        kn_entity top = distort(world, &random, add_box(world, ROOT, (kn_rect){ 300, -200, 0, 0 }), true);
        kn_entity middle = distort(world, &random, add_box(world, top, (kn_rect){ 9, 4, 10, 30 }), false);
        kn_entity sprite =
            add_sprite(world, middle, (kn_rect){ -5, 7, 40, 24 }, (kn_sprite_def){ .image = image });
        assert_ok(kn_entity_set_pivot2(world, sprite, KN_PIVOT_ROTATION, (kn_vec2){ 3, 20 }));
        assert_ok(kn_entity_set_flipped(world, sprite, KN_AXIS_Y, round % 2));
        assert_ok(kn_collider_add(world, distort(world, &random, sprite, false), NULL));
        kn_vec2 center = kn_entity_world_center2(world, sprite);
        assert_ok(kn_entity_set_angle(
            world, add_camera2(world, center.x, center.y, (kn_camera2_def){ .zoom = 1.5f }), 0.3f));

        look(s);
        kn_view view = kn_app_view(s->app);
        for (int i = 0; i < 160 * 160; i++) {
            int row = i / 160;
            float x = (float)(i % 160) + 0.5f, y = (float)row + 0.5f;
            if ((s->pixels[i].a != 0) == hits(world, &view, x, y)) continue;
            assert_true(is_within_rounding_of_the_edge(world, &view, x, y));
        }
        assert_in_range(160 * 160 - count_pixels(s, 0), 300, 12000);
    }
}

SCREEN_TEST(an_image_is_the_right_way_up_and_its_tint_multiplies_it) {
    kn_world *world = screen_open_plain(s);
    kn_entity sprite = add_sprite(world, ROOT, (kn_rect){ 0, 0, 64, 32 },
                                  (kn_sprite_def){ .image = make_quarters(world, false) });
    look(s);
    assert_area(s, 0, 0, 32, 16, RED, 0);
    assert_area(s, 32, 0, 32, 16, GREEN, 0);
    assert_area(s, 0, 16, 32, 16, BLUE, 0);
    assert_area(s, 32, 16, 32, 16, YELLOW, 0);
    assert_area(s, 0, 32, 64, 32, BLACK, 0);
    assert_ok(kn_entity_set_tint(world, sprite, kn_rgb(0x804020)));
    look(s);
    assert_area(s, 32, 16, 32, 16, 0x804000FF, 0);
}

SCREEN_TEST(a_clear_pixel_lends_no_colour_to_a_smooth_edge) {
    kn_world *world = screen_open(s, (kn_app_def){ .background = kn_color_white });
    kn_asset image = make_image(world, 3, 1, (const uint32_t[]){ 0x00000000, WHITE, 0xFF000000 }, true);
    add_sprite(world, ROOT, (kn_rect){ 0, 0, 64, 64 }, (kn_sprite_def){ .image = image });
    look(s);
    assert_area(s, 0, 0, 64, 64, WHITE, 1);

    kn_app_set_background(s->app, kn_color_black);
    look(s);
    assert_pixel(s, 21, 9, 0x818181FF, 3); // It is filtered.
}

SCREEN_TEST(what_has_no_picture_is_a_checker) {
    kn_world *world = screen_open(s, (kn_app_def){ .background = kn_rgba(BLUE) });
    kn_asset images[] = { kn_asset_null, kn_image_create(world, &(kn_image_def){ .missing = true }),
                          kn_image_create(world, &(kn_image_def){ .width = 20, .height = 20 }) };
    assert_ok(kn_asset_set_user(world, images[2], 12345)); // Another renderer's texture.
    for (int i = 0; i < COUNT_OF(images); i++) {
        assert_ok(kn_world_reset(world));
        add_sprite(world, ROOT, (kn_rect){ 0, 0, 32, 32 }, (kn_sprite_def){ .image = images[i] });
        look(s);
        assert_int_equal(count_pixels(s, MAGENTA), 512);
        assert_int_equal(count_pixels(s, BLACK), 512);
    }
}

SCREEN_TEST(new_pixels_are_uploaded) {
    kn_world *world = screen_open_plain(s);
    kn_asset image = make_image(world, 1, 1, (const uint32_t[]){ RED }, false);
    add_sprite(world, ROOT, (kn_rect){ 0, 0, 64, 64 }, (kn_sprite_def){ .image = image });
    look(s);
    assert_area(s, 0, 0, 64, 64, RED, 0);
    assert_ok(kn_image_set_pixels(world, image, &kn_color_white));
    look(s);
    assert_area(s, 0, 0, 64, 64, WHITE, 0);
}

/// 'a' is a square of side 1, 'b' of side 2, and so on.
static bool provide_square(uint32_t code_point, kn_glyph *glyph, void *context) {
    int32_t side = (int32_t)code_point - 'a' + 1;
    if (side < 1 || side > 8) return false;
    *glyph = (kn_glyph){ .advance = 10,
                         .place = { 0, -8, (float)side, (float)side },
                         .coverage = context,
                         .width = side,
                         .height = side };
    return true;
}

SCREEN_TEST(glyphs_that_a_font_gains_after_it_was_drawn_appear) {
    uint8_t solid[64];
    memset(solid, 255, sizeof solid);
    kn_world *world = screen_open_plain(s);
    kn_font_def font = {
        .size = 10, .ascent = 8, .line_height = 10, .provide = provide_square, .context = solid
    };
    kn_entity label = kn_entity_create(world, NULL);
    assert_ok(kn_text_add(world, label, &(kn_text_def){ .text = "c", .font = kn_font_create(world, &font) }));
    look(s);
    assert_int_equal(count_pixels(s, WHITE), 9);
    assert_ok(kn_text_set_string(world, label, "che"));
    look(s);
    assert_int_equal(count_pixels(s, WHITE), 9 + 64 + 25);
    assert_area(s, 10, 0, 8, 8, WHITE, 0);
    assert_int_equal(draw_calls(s), 1);
}

SCREEN_TEST(a_hundred_thousand_sprites_of_one_atlas_are_one_draw_call) {
    kn_world *world = screen_open(s, (kn_app_def){ .width = 400, .height = 250, .jagged = true });
    kn_asset atlas = make_quarters(world, false);
    for (int y = 0; y < 250; y++) {
        for (int x = 0; x < 400; x++)
            add_sprite(world, ROOT, (kn_rect){ (float)x, (float)y, 1, 1 },
                       (kn_sprite_def){ .image = atlas, .region = { (float)(x % 2), (float)(y % 2), 1, 1 } });
    }
    look(s);
    assert_int_equal(draw_calls(s), 1);
    assert_int_equal(count_pixels(s, RED), 25000);
    assert_int_equal(count_pixels(s, YELLOW), 25000);
    assert_pixel(s, 399, 248, GREEN, 0);

    add_sprite(world, ROOT, (kn_rect){ 0 }, (kn_sprite_def){ .image = make_quarters(world, true) });
    add_panel(world, ROOT, (kn_rect){ 0, 0, 5, 5 }, WHITE);
    look(s);
    assert_int_equal(draw_calls(s), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(tiles_show_no_seams_and_nothing_of_the_next_cell),
        SCREEN_TEST_ENTRY(a_sprite_at_its_own_size_is_exact_to_the_pixel),
        SCREEN_TEST_ENTRY(pixel_art_half_way_between_pixels_neither_drops_nor_doubles_a_texel),
        SCREEN_TEST_ENTRY(a_mirrored_sprite_is_drawn_from_its_own_cell_though_back_faces_were_culled),
        SCREEN_TEST_ENTRY(the_pixels_of_a_skewed_mirrored_nested_sprite_are_those_that_hit_its_collider),
        SCREEN_TEST_ENTRY(an_image_is_the_right_way_up_and_its_tint_multiplies_it),
        SCREEN_TEST_ENTRY(a_clear_pixel_lends_no_colour_to_a_smooth_edge),
        SCREEN_TEST_ENTRY(what_has_no_picture_is_a_checker),
        SCREEN_TEST_ENTRY(new_pixels_are_uploaded),
        SCREEN_TEST_ENTRY(glyphs_that_a_font_gains_after_it_was_drawn_appear),
        SCREEN_TEST_ENTRY(a_hundred_thousand_sprites_of_one_atlas_are_one_draw_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
