// Making an app, its size, and the pictures that it writes.
#include "screen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct complaint {
    kn_status status;
    char message[1024];
} complaint;

static void keep_complaint(kn_status status, const char *message, void *context) {
    complaint *kept = context;
    kept->status = status;
    snprintf(kept->message, sizeof kept->message, "%s", message);
}

static void check_refused(kn_app_def def, kn_status status, const char *cause) {
    complaint kept = { 0 };
    def.offscreen = true;
    def.world = (kn_world_def){ .on_error = keep_complaint, .error_context = &kept };
    assert_null(kn_app_create(&def));
    assert_status(kept.status, status);
    assert_mentions(kept.message, cause);
}

TEST(a_definition_that_makes_no_sense_is_refused) {
    check_refused((kn_app_def){ .width = -1 }, KN_ERROR_ARGUMENT, "-1 by 540");
    check_refused((kn_app_def){ .height = 16385 }, KN_ERROR_LIMIT, "960 by 16385");
    check_refused((kn_app_def){ .step = NAN }, KN_ERROR_ARGUMENT, "step");
    check_refused((kn_app_def){ .step = 1e-9f }, KN_ERROR_ARGUMENT, "step");
    check_refused((kn_app_def){ .pixel_ratio = -2 }, KN_ERROR_ARGUMENT, "pixel ratio");
}

SCREEN_TEST(a_second_app_is_refused_and_the_first_goes_on) {
    screen_open_plain(s);
    check_refused((kn_app_def){ 0 }, KN_ERROR_EXISTS, "already");
    look(s);
    assert_area(s, 0, 0, SIDE, SIDE, BLACK, 0);
}

TEST(making_an_app_without_enough_memory_leaks_nothing) {
    kn_app *app = NULL;
    test_world counts;
    for (long failing_from = 1; !app; failing_from++) {
        counts = (test_world){ .failing_from = failing_from };
        app = kn_app_create(&(kn_app_def){ .offscreen = true, .world = test_world_def(&counts) });
        assert_true(app || (counts.errors == 1 && counts.live_bytes == 0));
    }
    kn_app_destroy(app);
    assert_int_equal(counts.live_bytes, 0);
}

TEST(a_null_app_or_renderer_is_harmless) {
    kn_app_destroy(NULL), kn_app_quit(NULL), kn_app_set_paused(NULL, true), kn_app_set_debug(NULL, 1);
    kn_app_set_title(NULL, ""), kn_app_set_background(NULL, kn_color_white), kn_renderer_destroy(NULL);
    assert_false(kn_app_world(NULL) || kn_app_renderer(NULL) || kn_app_read_pixels(NULL) ||
                 kn_app_find_gl_function(NULL, "glClear") || kn_renderer_create(NULL, NULL));
    assert_false(kn_app_frame(NULL, 1) || kn_app_is_paused(NULL) || kn_app_device(NULL).samples ||
                 kn_app_view(NULL).area.width > 0 || kn_renderer_draw_calls(NULL));
    assert_false(kn_key_is_down(NULL, KN_KEY_A) || kn_button_is_down(NULL, 0, KN_BUTTON_UP) ||
                 kn_app_touches(NULL, NULL) || kn_app_mouse(NULL).wheel.y > 0 ||
                 kn_app_direction(NULL).x > 0);
    const kn_status statuses[] = { kn_app_run(NULL),
                                   kn_app_step(NULL),
                                   kn_app_draw(NULL, NULL, true),
                                   kn_app_resize(NULL, 1, 1),
                                   kn_app_set_fullscreen(NULL, true),
                                   kn_app_save_png(NULL, ""),
                                   kn_app_send(NULL, NULL),
                                   kn_renderer_draw(NULL, NULL, 1),
                                   kn_renderer_set_lighting(NULL, kn_renderer_lighting(NULL)) };
    for (int i = 0; i < COUNT_OF(statuses); i++)
        assert_status(statuses[i], KN_ERROR_ARGUMENT);
}

SCREEN_TEST(an_offscreen_app_takes_any_size_up_to_gls_limit) {
    kn_world *world = screen_open(s, (kn_app_def){ .background = kn_rgba(BLUE) });
    add_camera2(world, 0, 0, (kn_camera2_def){ 0 });
    add_panel(world, kn_entity_null, (kn_rect){ 0, 0, 1e4f, 1e4f }, RED);
    int limit = kn_app_device(s->app).max_side;
    const int sizes[][2] = { { 2, 2 }, { limit, 6 }, { 6, limit }, { 130, 70 } };
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1];
        assert_ok(kn_app_resize(s->app, width, height));
        look(s);
        assert_area(s, width / 2, height / 2, width / 2, height / 2, RED, 0);
        assert_int_equal(count_pixels(s, BLUE), width * height / 4 * 3);
    }
    assert_status(kn_app_resize(s->app, limit + 1, 1), KN_ERROR_LIMIT);
    assert_status(kn_app_resize(s->app, 1, 0), KN_ERROR_ARGUMENT);
    look(s);
    assert_true(s->width == 130 && s->height == 70);
}

typedef struct temporary {
    char path[32];
} temporary;

static temporary make_temporary(void) {
    temporary file = { "/tmp/kaname-XXXXXX" };
    assert_int_equal(close(mkstemp(file.path)), 0);
    return file;
}

/// Makes the file what the screen has last looked at, and removes it.
static void look_at_file(screen *s, const char *path) {
    kn_image_def image = kn_image_get(s->world, kn_image_load_file(s->world, path, NULL));
    assert_int_equal(remove(path), 0);
    assert_non_null(image.pixels);
    s->pixels = image.pixels;
    s->width = image.width;
    s->height = image.height;
}

SCREEN_TEST(a_png_has_the_pixels_with_their_alpha) {
    kn_world *world = screen_open(s, (kn_app_def){ .width = 9, .height = 5 });
    add_panel(world, kn_entity_null, (kn_rect){ 0, 0, 3, 2 }, 0xFF000080);
    temporary file = make_temporary();
    assert_ok(kn_app_save_png(s->app, file.path));
    look_at_file(s, file.path);
    assert_area(s, 0, 0, 3, 2, 0xFF000080, 0);
    assert_int_equal(count_pixels(s, 0), 9 * 5 - 6);
    assert_status(kn_app_save_png(s->app, NULL), KN_ERROR_ARGUMENT);
}

static void set_shot(const char *path, const char *time) {
    assert_int_equal(setenv("KANAME_SHOT", path, 1), 0);
    assert_int_equal(setenv("KANAME_TIME", time, 1), 0);
}

static void count_frame(kn_app *app, void *context) {
    (void)app;
    ++*(int *)context;
}

SCREEN_TEST(a_shot_steps_for_its_time_and_is_written_by_either_kind_of_loop) {
    const struct {
        const char *time;
        int steps;
    } cases[] = { { "", 0 }, { "0", 0 }, { "0.5", 30 }, { ".25", 15 }, { "1", 60 } };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        temporary file = make_temporary();
        int frames = 0, steps = cases[i / 2].steps;
        set_shot(file.path, cases[i / 2].time);
        kn_world *world = screen_open(s, (kn_app_def){ .on_frame = count_frame, .context = &frames });
        set_shot("", "");
        kn_entity runner = add_panel(world, kn_entity_null, (kn_rect){ 0, 0, 1, 1 }, RED);
        assert_ok(kn_entity_set_velocity2(world, runner, (kn_vec2){ 60, 0 }));
        if (i % 2) assert_ok(kn_app_run(s->app));
        while (i % 2 == 0 && kn_app_frame(s->app, 0.001f))
            assert_true(frames < 100);
        assert_int_equal(frames, steps > 0 ? steps : 1);
        look_at_file(s, file.path);
        assert_pixel(s, steps, 0, RED, 0);
    }
}

TEST(a_time_that_is_not_one_is_refused) {
    const char *const times[] = { "soon", "-1", "1,5", "1.5s", ".", "1.2.3", "nan", "3600.1" };
    for (int i = 0; i < COUNT_OF(times); i++) {
        set_shot("unused.png", times[i]);
        check_refused((kn_app_def){ 0 }, KN_ERROR_ARGUMENT, "KANAME_TIME");
    }
    set_shot("unused.png", "1\n");
    check_refused((kn_app_def){ 0 }, KN_ERROR_ARGUMENT, "\"1\\u000a\"");
    set_shot("", "");
}

SCREEN_TEST(a_shot_that_cannot_be_written_fails_the_run) {
    set_shot(KN_SOURCE_DIR "/no such folder/shot.png", "");
    kn_world *world = screen_open_plain(s);
    set_shot("", "");
    assert_status(kn_app_run(s->app), KN_ERROR_FILE);
    assert_mentions(kn_world_last_error(world), "shot.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_definition_that_makes_no_sense_is_refused),
        SCREEN_TEST_ENTRY(a_second_app_is_refused_and_the_first_goes_on),
        cmocka_unit_test(making_an_app_without_enough_memory_leaks_nothing),
        cmocka_unit_test(a_null_app_or_renderer_is_harmless),
        SCREEN_TEST_ENTRY(an_offscreen_app_takes_any_size_up_to_gls_limit),
        SCREEN_TEST_ENTRY(a_png_has_the_pixels_with_their_alpha),
        SCREEN_TEST_ENTRY(a_shot_steps_for_its_time_and_is_written_by_either_kind_of_loop),
        cmocka_unit_test(a_time_that_is_not_one_is_refused),
        SCREEN_TEST_ENTRY(a_shot_that_cannot_be_written_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
