// Blending, lines, and how a view lies on the screen.
#include "screen.h"

#define ROOT kn_entity_null

SCREEN_TEST(the_children_of_a_faded_parent_show_through_each_other) {
    kn_world *world = screen_open(s, (kn_app_def){ .background = kn_color_black });
    kn_entity parent = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_opacity(world, parent, 0.5f));
    add_panel(world, parent, (kn_rect){ 0, 0, 40, 40 }, RED);
    add_sprite(world, parent, (kn_rect){ 24, 24, 40, 40 },
               (kn_sprite_def){ .image = make_image(world, 1, 1, (const uint32_t[]){ RED }, false) });
    look(s);
    assert_area(s, 0, 0, 40, 24, 0x800000FF, 1);
    assert_area(s, 24, 24, 16, 16, 0xBF0000FF, 1);
    assert_area(s, 24, 40, 40, 24, 0x800000FF, 1);
}

SCREEN_TEST(each_blend_mode_follows_its_formula_on_srgb_values) {
    const uint32_t source = 0xC8643280; // (200, 100, 50) at an alpha of 128, over (180, 120, 240).
    const uint32_t wanted[] = {
        [KN_BLEND_NORMAL] = 0xBE6E91FF, [KN_BLEND_ADD] = 0xFFAAFFFF, [KN_BLEND_MULTIPLY] = 0xA1538FFF
    };
    kn_world *world = screen_open(s, (kn_app_def){ .background = { 180, 120, 240, 255 } });
    kn_asset image = make_image(world, 1, 1, &source, false);
    for (kn_blend blend = KN_BLEND_NORMAL; blend <= KN_BLEND_MULTIPLY; blend++) {
        float top = 16 * (float)blend;
        add_sprite(world, ROOT, (kn_rect){ 0, top, 32, 16 },
                   (kn_sprite_def){ .image = image, .blend = blend });
        assert_ok(kn_graphic_add(world, add_box(world, ROOT, (kn_rect){ 32, top, 32, 16 }),
                                 &(kn_graphic_def){ .fill = kn_rgba(source), .blend = blend }));
    }
    look(s);
    for (int blend = 0; blend < COUNT_OF(wanted); blend++)
        assert_area(s, 0, 16 * blend, 64, 16, wanted[blend], 1);
}

SCREEN_TEST(the_backgrounds_alpha_is_read_back_straight) {
    kn_world *world = screen_open(s, (kn_app_def){ 0 });
    add_panel(world, ROOT, (kn_rect){ 0, 0, 16, 64 }, 0xFF804080);
    add_panel(world, ROOT, (kn_rect){ 16, 0, 16.5f, 64 }, GREEN);
    look(s);
    assert_area(s, 0, 0, 16, 64, 0xFF804080, 1);
    assert_area(s, 16, 0, 16, 64, GREEN, 0);
    assert_area(s, 32, 0, 1, 64, 0x00FF0080, 1); // A smoothed edge fades, and does not darken.
    assert_area(s, 33, 0, 31, 64, 0, 0);

    kn_app_set_background(s->app, kn_rgba(0x0000FF80));
    look(s);
    assert_area(s, 33, 0, 31, 64, 0x0000FF80, 0);
    assert_area(s, 0, 0, 16, 64, 0xAA557FC0, 2);
}

SCREEN_TEST(edges_are_smoothed_unless_the_app_is_jagged) {
    for (int jagged = 0; jagged < 2; jagged++) {
        kn_world *world = screen_open(s, (kn_app_def){ .background = kn_color_black, .jagged = jagged });
        assert_ok(
            kn_entity_set_angle(world, add_panel(world, ROOT, (kn_rect){ 16, 16, 32, 32 }, WHITE), 0.3f));
        look(s);
        int greys = SIDE * SIDE - count_pixels(s, WHITE) - count_pixels(s, BLACK);
        assert_in_range(greys, jagged ? 0 : 64, jagged ? 0 : 200);
    }
}

SCREEN_TEST(an_outline_is_one_crisp_point_wide_with_each_corner_drawn_once) {
    for (int kind = 0; kind < 6; kind++) {
        int ratio = kind / 2 + 1;
        kn_world *world = screen_open(
            s, (kn_app_def){ .background = kn_color_black, .pixel_ratio = (float)ratio, .jagged = kind % 2 });
        assert_ok(kn_graphic_add(world, add_box(world, ROOT, (kn_rect){ 4, 5, 12, 10 }),
                                 &(kn_graphic_def){ .stroke = { 255, 255, 255, 128 } }));
        look(s);
        int area = 2 * (12 + 10) * ratio * ratio;
        assert_int_equal(count_pixels(s, 0x808080FF), area);
        assert_int_equal(count_pixels(s, BLACK), SIDE * SIDE - area);
        assert_pixel(s, 4 * ratio, 5 * ratio, 0x808080FF, 0);
        assert_int_equal(draw_calls(s), 1);
    }
}

SCREEN_TEST(a_slanting_line_is_one_point_wide_under_any_zoom) {
    for (int ratio = 1; ratio <= 2; ratio++) {
        kn_world *world = screen_open(s, (kn_app_def){ .pixel_ratio = (float)ratio });
        add_camera2(world, 0, 0, (kn_camera2_def){ .zoom = 5.0f / (float)ratio });
        kn_graphic_def line = { .shape = KN_SHAPE_POLYLINE,
                                .points2 = (kn_vec2[]){ { -4, -3 }, { 4, 3 } },
                                .point_count = 2,
                                .stroke = kn_color_white };
        assert_ok(kn_graphic_add(world, kn_entity_create(world, NULL), &line));
        look(s);
        double covered = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            covered += s->pixels[i].a / 255.0;
        assert_near(covered, 50 * ratio, 2);
    }
}

SCREEN_TEST(a_unit_is_a_point_at_any_pixel_ratio) {
    kn_world *world = screen_open(s, (kn_app_def){ .pixel_ratio = 1.5f });
    add_panel(world, ROOT, (kn_rect){ 10, 20, 8, 4 }, RED);
    look(s);
    assert_near(kn_app_view(s->app).pixel_ratio, 1.5, 0);
    assert_area(s, 15, 30, 12, 6, RED, 0);
    assert_int_equal(count_pixels(s, 0), SIDE * SIDE - 12 * 6);
}

SCREEN_TEST(letterbox_bars_are_black_and_nothing_is_drawn_on_them) {
    kn_world *world = screen_open(s, (kn_app_def){ .background = kn_rgba(BLUE) });
    add_camera2(world, 16, 8, (kn_camera2_def){ .size = { 32, 16 } });
    add_panel(world, ROOT, (kn_rect){ -100, -100, 116, 300 }, RED);
    look(s);
    assert_area(s, 0, 16, 32, 32, RED, 0);
    assert_area(s, 32, 16, 32, 32, BLUE, 0);
    assert_int_equal(count_pixels(s, BLACK), 2 * 64 * 16);

    assert_ok(kn_app_resize(s->app, 100, 16));
    look(s);
    assert_area(s, 34, 0, 16, 16, RED, 0);
    assert_area(s, 50, 0, 16, 16, BLUE, 0);
    assert_int_equal(count_pixels(s, BLACK), 2 * 34 * 16);
}

SCREEN_TEST(flat_things_are_drawn_over_meshes) {
    kn_world *world = screen_open_plain(s);
    add_panel(world, ROOT, (kn_rect){ 0, 0, 32, 64 }, RED);
    add_camera3(world);
    add_model(world, (kn_vec3){ 0, 0, 9 }, kn_asset_null,
              kn_material_create(world, &(kn_material_def){ .unlit = true }));
    look(s);
    assert_area(s, 0, 0, 32, 64, RED, 0);
    assert_area(s, 32, 24, 8, 16, WHITE, 0);
}

static void draw_two_views(kn_app *app, void *context) {
    kn_view view = kn_app_view(app);
    view.area = (kn_rect){ 8, 4, 20, 10 };
    assert_ok(kn_app_draw(app, &view, true));
    view.area = (kn_rect){ 30, 40, 20, 10 };
    view.camera2 = *(kn_entity *)context;
    assert_ok(kn_app_draw(app, &view, false));
}

SCREEN_TEST(each_view_keeps_to_its_own_area) {
    kn_entity second;
    kn_world *world = screen_open(
        s, (kn_app_def){ .background = kn_rgba(BLUE), .on_draw = draw_two_views, .context = &second });
    add_camera2(world, 0, 0, (kn_camera2_def){ 0 });
    second = add_camera2(world, 1000, 0, (kn_camera2_def){ 0 });
    add_panel(world, ROOT, (kn_rect){ -100, -100, 200, 200 }, RED);
    add_panel(world, ROOT, (kn_rect){ 1000, 0, 64, 64 }, GREEN);
    look(s);
    assert_area(s, 8, 4, 20, 10, RED, 0);
    assert_area(s, 40, 45, 10, 5, GREEN, 0);
    assert_int_equal(count_pixels(s, BLUE), SIDE * SIDE - 200 - 50);
}

SCREEN_TEST(debug_shapes_come_and_go) {
    kn_world *world = screen_open_plain(s);
    make_rect(world, 30, 30, 20, 10);
    kn_app_set_debug(s->app, KN_DEBUG_COLLIDERS);
    look(s);
    assert_int_equal(count_pixels(s, BLACK), SIDE * SIDE - 60);
    kn_app_set_debug(s->app, 0);
    look(s);
    assert_int_equal(count_pixels(s, BLACK), SIDE * SIDE);
    assert_int_equal(draw_calls(s), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(the_children_of_a_faded_parent_show_through_each_other),
        SCREEN_TEST_ENTRY(each_blend_mode_follows_its_formula_on_srgb_values),
        SCREEN_TEST_ENTRY(the_backgrounds_alpha_is_read_back_straight),
        SCREEN_TEST_ENTRY(edges_are_smoothed_unless_the_app_is_jagged),
        SCREEN_TEST_ENTRY(an_outline_is_one_crisp_point_wide_with_each_corner_drawn_once),
        SCREEN_TEST_ENTRY(a_slanting_line_is_one_point_wide_under_any_zoom),
        SCREEN_TEST_ENTRY(a_unit_is_a_point_at_any_pixel_ratio),
        SCREEN_TEST_ENTRY(letterbox_bars_are_black_and_nothing_is_drawn_on_them),
        SCREEN_TEST_ENTRY(flat_things_are_drawn_over_meshes),
        SCREEN_TEST_ENTRY(each_view_keeps_to_its_own_area),
        SCREEN_TEST_ENTRY(debug_shapes_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
