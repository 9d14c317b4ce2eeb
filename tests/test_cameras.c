// 2D cameras and views.
#include "drawn.h"

#include <math.h>

static kn_entity make_camera(kn_world *world, float x, float y, kn_camera2_def def) {
    kn_entity camera = kn_entity_create(world, &(kn_entity_def){ .position = { x, y } });
    assert_ok(kn_camera2_add(world, camera, &def));
    return camera;
}

static kn_vec2 on_screen(kn_world *world, float x, float y) {
    return kn_view_to_screen2(world, &usual_view, (kn_vec2){ x, y });
}

WORLD_TEST(with_no_camera_a_unit_is_a_point_from_the_corner) {
    kn_view view = { .area = { 10, 20, 400, 300 }, .pixel_ratio = 2 };
    assert_near2(kn_view_to_screen2(world, &view, (kn_vec2){ 5, 6 }), 20, 32, 0);
}

WORLD_TEST(a_camera_centres_zooms_and_turns) {
    kn_entity camera = make_camera(world, 1000, 500, (kn_camera2_def){ .zoom = 2 });
    assert_near2(on_screen(world, 1010, 500), 220, 150, 0);
    kn_entity_set_angle(world, camera, KN_PI / 2);
    assert_near2(on_screen(world, 1000, 510), 220, 150, 0);
    make_sprite(world, camera, 10, 0, NULL);
    assert_bounds(bounds_of_list(draw(world)), 220, 150, 284, 214);
}

WORLD_TEST(a_camera_ignores_its_parents_scale_and_mirror) {
    kn_entity hero = kn_entity_create(world, NULL);
    kn_entity_set_parent(world, make_camera(world, 0, 0, (kn_camera2_def){ 0 }), hero);
    kn_entity_set_scale2(world, hero, (kn_vec2){ -3, 2 });
    assert_near2(on_screen(world, 10, 5), 210, 155, 0);
    kn_entity_set_scale2(world, hero, kn_vec2_zero);
    assert_near2(on_screen(world, 10, 5), 210, 155, 0);
}

WORLD_TEST(screen_and_world_agree_with_the_list_under_any_camera) {
    test_random random = { 5 };
    kn_entity camera = make_camera(world, 0, 0, (kn_camera2_def){ 0 }),
              sprite = make_sprite(world, camera, 1, 1, NULL);
    for (int round = 0; round < 200; round++) {
        kn_camera2_def def = { random_between(&random, 0.2f, 5), { 160, 90 }, .fit = (kn_fit)(round % 3) };
        kn_camera2_set(world, camera, &def);
        kn_entity_set_position2(world, camera, random_vec2(&random, -500, 500));
        kn_entity_set_angle(world, camera, random_between(&random, -4, 4));
        kn_vec2 size = random_vec2(&random, 200, 900), pixel = random_vec2(&random, 0, 900);
        kn_view view = { .area = { 7, 9, size.x, size.y } };
        assert_near2(kn_view_to_screen2(world, &view, kn_view_to_world2(world, &view, pixel)), pixel.x,
                     pixel.y, 0.01);
        kn_vec2 corner = quad_at(draw_view(world, view), 0)->position;
        assert_near2(kn_view_matrix2(world, &view, sprite).origin, corner.x, corner.y, 0);
        assert_near2(kn_view_to_screen2(world, &view, kn_entity_world_position2(world, sprite)), corner.x,
                     corner.y, 0.01);
    }
}

WORLD_TEST(a_size_is_fitted_with_bars_whole_pixels_or_more_world) {
    const kn_rect viewports[] = { { 0, 37, 400, 225 }, { 40, 60, 320, 180 }, { 0, 0, 400, 300 } };
    const float scales[] = { 2.5f, 2, 2.5f };
    kn_entity camera = make_camera(world, 0, 0, (kn_camera2_def){ 0 });
    for (int fit = 0; fit < 3; fit++) {
        kn_camera2_set(world, camera, &(kn_camera2_def){ .size = { 160, 90 }, .fit = (kn_fit)fit });
        kn_draw_list list = draw(world);
        assert_memory_equal(&list.viewport, &viewports[fit], sizeof(kn_rect));
        assert_near(on_screen(world, 10, 0).x, 200 + 10 * scales[fit], 0);
    }
    kn_camera2_set(world, camera, &(kn_camera2_def){ .size = { 800, 600 }, .fit = KN_FIT_WHOLE });
    assert_near(on_screen(world, 10, 0).x, 205, 0);
}

WORLD_TEST(bounds_hold_the_picture_in_even_when_turned_or_too_narrow) {
    kn_entity camera =
        make_camera(world, 10, 990, (kn_camera2_def){ .zoom = 2, .bounds = { { 0, 0 }, { 1000, 1000 } } });
    assert_near2(on_screen(world, 0, 1000), 0, 300, 0);
    kn_entity_set_angle(world, camera, 0.7f);
    for (int i = 0; i < 4; i++) {
        kn_vec2 corner = kn_view_to_world2(world, &usual_view, (kn_vec2){ i & 1 ? 400 : 0, i & 2 ? 300 : 0 });
        assert_true(corner.x >= -0.001f && corner.y <= 1000.001f);
    }
    kn_entity_set_angle(world, camera, 0);
    kn_camera2_set(world, camera, &(kn_camera2_def){ .bounds = { { 0, 0 }, { 100, 2000 } } });
    assert_near2(on_screen(world, 50, 990), 200, 150, 0);
}

WORLD_TEST(following_starts_on_the_target_and_keeps_a_dead_zone) {
    kn_entity hero = make_rect(world, 500, 500, 10, 10);
    kn_entity camera = make_camera(
        world, 0, 0, (kn_camera2_def){ .target = hero, .offset = { 0, -20 }, .dead_zone = { 30, 0 } });
    assert_near2(kn_entity_position2(world, camera), 500, 480, 0);
    kn_entity_set_velocity2(world, hero, (kn_vec2){ 20, 20 });
    kn_world_step(world, 1);
    assert_near2(kn_entity_position2(world, camera), 500, 500, 0);
    kn_world_step(world, 1);
    assert_near2(kn_entity_position2(world, camera), 510, 520, 0);

    kn_entity_destroy(world, hero);
    kn_world_step(world, 1);
    kn_camera2_def def = kn_camera2_get(world, camera);
    def.zoom *= 2;
    assert_ok(kn_camera2_set(world, camera, &def));
    assert_near2(on_screen(world, 520, 520), 220, 150, 0);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(smoothing_hardly_depends_on_the_step_and_a_teleport_skips_it) {
    kn_entity hero = make_rect(world, 0, 0, 10, 10),
              camera = make_camera(world, 0, 0, (kn_camera2_def){ .target = hero, .smoothing = 0.5f });
    for (int steps = 5; steps <= 500; steps *= 10) {
        kn_entity_teleport2(world, hero, kn_vec2_zero);
        assert_near2(kn_entity_position2(world, camera), 0, 0, 0);
        kn_entity_set_position2(world, hero, (kn_vec2){ 100, 0 });
        for (int i = 0; i < steps; i++)
            kn_world_step(world, 0.5f / (float)steps);
        assert_near(kn_entity_position2(world, camera).x, 100 * (1 - exp(-1)), 0.05);
    }
}

WORLD_TEST(a_disabled_camera_waits_but_follows_a_teleport) {
    kn_entity hero = make_rect(world, 0, 0, 10, 10),
              camera = make_camera(world, 0, 0, (kn_camera2_def){ .target = hero });
    kn_entity_set_enabled(world, camera, false);
    kn_entity_set_position2(world, hero, (kn_vec2){ 50, 0 });
    kn_world_step(world, STEP);
    assert_near2(kn_entity_position2(world, camera), 0, 0, 0);
    kn_entity_teleport2(world, hero, (kn_vec2){ 900, 0 });
    assert_near2(kn_entity_position2(world, camera), 900, 0, 0);
}

WORLD_TEST(parallax_multiplies_down_the_tree_and_a_hud_stays_put) {
    kn_entity camera = make_camera(world, 100, 40, (kn_camera2_def){ .zoom = 2 });
    kn_entity hills = kn_entity_create(world, NULL), cloud = make_sprite(world, hills, 0, 0, NULL);
    kn_entity_set_parallax(world, hills, (kn_vec2){ 0.5f, 1 });
    kn_entity_set_parallax(world, cloud, (kn_vec2){ 0.5f, 0 });
    kn_entity hud = kn_entity_create(world, NULL), heart = make_sprite(world, hud, -40, 8, NULL);
    assert_ok(kn_hud_add(world, hud, &(kn_hud_def){ { 1, 0 } }));
    assert_bounds(bounds_of_quad(quad_at(draw(world), 0)), 150, 150, 214, 214);
    assert_near2(kn_view_matrix2(world, &usual_view, cloud).origin, 150, 150, 0);

    kn_entity_set_angle(world, camera, 1);
    assert_bounds(bounds_of_quad(quad_at(draw(world), 1)), 360, 8, 392, 40);
    kn_camera2_set(world, camera, &(kn_camera2_def){ .size = { 200, 100 } });
    assert_near2(kn_view_matrix2(world, &usual_view, heart).origin, 320, 66, 0);
}

WORLD_TEST(snapping_keeps_a_followed_hero_still_and_the_scenery_rigid) {
    kn_asset image = make_blank(world, 15, 15, false);
    kn_entity hero = make_sprite(world, kn_entity_null, 0.3f, 0, &(kn_sprite_def){ .image = image });
    make_sprite(world, kn_entity_null, 20.5f, 3.25f, &(kn_sprite_def){ .image = image });
    make_sprite(world, kn_entity_null, -7.1f, 9, &(kn_sprite_def){ .image = image });
    make_camera(world, 0, 0, (kn_camera2_def){ .zoom = 3, .snap = true, .target = hero });
    kn_entity_set_velocity2(world, hero, (kn_vec2){ 7.3f, 2.9f });
    kn_draw_list list = draw(world);
    kn_vec2 first = quad_at(list, 0)->position,
            gap = kn_vec2_sub(quad_at(list, 1)->position, quad_at(list, 2)->position);
    for (int frame = 0; frame < 200; frame++) {
        kn_world_step(world, STEP);
        list = draw_view(world, (kn_view){ usual_view.area, .lag = (float)(frame % 7) / 7 });
        assert_bounds(bounds_of_quad(quad_at(list, 0)), first.x, first.y, first.x + 45, first.y + 45);
        assert_near2(kn_vec2_sub(quad_at(list, 1)->position, quad_at(list, 2)->position), gap.x, gap.y, 0);
        assert_near(fmodf(quad_at(list, 1)->position.x, 1), 0, 0);
    }
}

WORLD_TEST(snapping_keeps_the_scenery_still_while_a_hero_spins_breathes_or_flips) {
    kn_entity hero = make_sprite(world, kn_entity_null, 10.3f, 0.4f, NULL);
    make_camera(world, 0, 0, (kn_camera2_def){ .zoom = 3.1f, .snap = true, .target = hero });
    kn_vec2 first = on_screen(world, 0, 0);
    for (int frame = 0; frame < 90; frame++) {
        kn_entity_set_angle(world, hero, frame < 30 ? (float)frame / 9 : 0);
        kn_entity_set_scale2(world, hero, (kn_vec2){ frame < 60 ? 1 + (float)(frame % 9) / 50 : 1, 1 });
        kn_entity_set_flipped(world, hero, KN_AXIS_X, frame % 2);
        kn_world_step(world, STEP);
        assert_near2(on_screen(world, 0, 0), first.x, first.y, 0.01);
    }
}

WORLD_TEST(snapping_keeps_a_hero_still_who_pushes_the_dead_zone) {
    kn_entity hero = make_sprite(world, kn_entity_null, 0.3f, 0,
                                 &(kn_sprite_def){ .image = make_blank(world, 15, 15, false) });
    make_camera(world, 0, 0,
                (kn_camera2_def){ .zoom = 3, .snap = true, .target = hero, .dead_zone = { 20, 20 } });
    for (int way = -1; way <= 1; way += 2) {
        kn_entity_set_velocity2(world, hero, (kn_vec2){ 37.3f * (float)way, 0 });
        kn_world_step(world, 2);
        kn_vec2 first = quad_at(draw(world), 0)->position;
        for (int frame = 0; frame < 60; frame++) {
            kn_world_step(world, STEP);
            assert_near2(quad_at(draw(world), 0)->position, first.x, first.y, 0);
        }
    }
}

WORLD_TEST(snapping_keeps_a_hero_still_whose_sprite_is_a_child) {
    kn_entity hero = kn_entity_create(world, &(kn_entity_def){ .size = { 16, 16 } });
    make_sprite(world, hero, 0, 0, NULL);
    make_camera(world, 0, 0, (kn_camera2_def){ .zoom = 3, .snap = true, .target = hero });
    kn_entity_set_velocity2(world, hero, (kn_vec2){ 437.3f, 0 });
    kn_vec2 first = quad_at(draw(world), 0)->position;
    for (int frame = 0; frame < 60; frame++) {
        kn_world_step(world, STEP);
        kn_draw_list list = draw_view(world, (kn_view){ usual_view.area, .lag = (float)(frame % 7) / 7 });
        assert_near2(quad_at(list, 0)->position, first.x, first.y, 0);
    }
}

WORLD_TEST(a_view_takes_the_first_active_camera_unless_it_names_one) {
    kn_entity first = make_camera(world, 1, 0, (kn_camera2_def){ 0 }),
              second = make_camera(world, 2, 0, (kn_camera2_def){ 0 });
    assert_near(on_screen(world, 0, 0).x, 199, 0);
    assert_near(kn_view_to_screen2(world, &(kn_view){ usual_view.area, .camera2 = second }, kn_vec2_zero).x,
                198, 0);
    kn_entity_set_enabled(world, first, false);
    assert_same_entity(kn_world_camera2(world), second);
}

WORLD_TEST(wrong_cameras_and_views_are_refused) {
    kn_entity camera = make_camera(world, 0, 0, (kn_camera2_def){ 0 }),
              child = make_sprite(world, camera, 0, 0, NULL);
    const kn_camera2_def wrong[] = { { .zoom = -1 },
                                     { .zoom = NAN },
                                     { .size = { 5, 0 } },
                                     { .fit = (kn_fit)3 },
                                     { .bounds = { { 1, 0 }, { 0, 1 } } },
                                     { .offset = { INFINITY } },
                                     { .smoothing = -1 } };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_camera2_set(world, camera, &wrong[i]), KN_ERROR_ARGUMENT);
    assert_status(kn_camera2_set(world, camera, &(kn_camera2_def){ .target = child }), KN_ERROR_CYCLE);

    kn_draw_list list;
    assert_status(kn_world_draw(world, NULL, &list), KN_ERROR_ARGUMENT);
    assert_status(kn_world_draw(world, &usual_view, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_world_draw(world, &(kn_view){ .lag = 0 }, &list), KN_ERROR_ARGUMENT);
    assert_status(kn_world_draw(world, &(kn_view){ usual_view.area, .lag = NAN }, &list), KN_ERROR_ARGUMENT);
    assert_status(kn_world_draw(world, &(kn_view){ usual_view.area, .camera3 = camera }, &list),
                  KN_ERROR_MISSING);
    assert_int_equal(list.batch2_count, 0);
    assert_near3(kn_view_ray(world, &usual_view, kn_vec2_zero).direction, 0, 0, 0, 0);
    assert_status(kn_world_last_status(world), KN_ERROR_MISSING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(with_no_camera_a_unit_is_a_point_from_the_corner),
        WORLD_TEST_ENTRY(a_camera_centres_zooms_and_turns),
        WORLD_TEST_ENTRY(a_camera_ignores_its_parents_scale_and_mirror),
        WORLD_TEST_ENTRY(screen_and_world_agree_with_the_list_under_any_camera),
        WORLD_TEST_ENTRY(a_size_is_fitted_with_bars_whole_pixels_or_more_world),
        WORLD_TEST_ENTRY(bounds_hold_the_picture_in_even_when_turned_or_too_narrow),
        WORLD_TEST_ENTRY(following_starts_on_the_target_and_keeps_a_dead_zone),
        WORLD_TEST_ENTRY(smoothing_hardly_depends_on_the_step_and_a_teleport_skips_it),
        WORLD_TEST_ENTRY(a_disabled_camera_waits_but_follows_a_teleport),
        WORLD_TEST_ENTRY(parallax_multiplies_down_the_tree_and_a_hud_stays_put),
        WORLD_TEST_ENTRY(snapping_keeps_a_followed_hero_still_and_the_scenery_rigid),
        WORLD_TEST_ENTRY(snapping_keeps_the_scenery_still_while_a_hero_spins_breathes_or_flips),
        WORLD_TEST_ENTRY(snapping_keeps_a_hero_still_who_pushes_the_dead_zone),
        WORLD_TEST_ENTRY(snapping_keeps_a_hero_still_whose_sprite_is_a_child),
        WORLD_TEST_ENTRY(a_view_takes_the_first_active_camera_unless_it_names_one),
        WORLD_TEST_ENTRY(wrong_cameras_and_views_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
