// Frames, steps, and what is drawn between two steps.
#include "screen.h"

#include <math.h>

typedef struct tally {
    screen *s;
    int frames, steps;
    int quit_at;   ///< A frame.
    float drawn_x; ///< Of `runner`, in the latest drawing.
    kn_entity runner;
} tally;

static void count_frame(kn_app *app, void *context) {
    tally *t = context;
    if (++t->frames == t->quit_at) kn_app_quit(app);
}

static void count_step(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    ((tally *)context)->steps++;
}

static void note_runner(kn_app *app, void *context) {
    tally *t = context;
    kn_view view = kn_app_view(app);
    assert_ok(kn_app_draw(app, &view, true));
    t->drawn_x = kn_view_matrix2(t->s->world, &view, t->runner).origin.x;
}

/// The runner goes 4 units a step.
static void open_track(screen *s, tally *t, float step) {
    kn_world *world = screen_open(
        s, (kn_app_def){
               .step = step, .jagged = true, .on_frame = count_frame, .on_draw = note_runner, .context = t });
    *t = (tally){ .s = s, .runner = add_panel(world, kn_entity_null, (kn_rect){ 0, 0, 4, 4 }, RED) };
    assert_ok(kn_entity_set_velocity2(world, t->runner, (kn_vec2){ 4 / (step > 0 ? step : STEP), 0 }));
    kn_world_on(world, KN_EVENT_UPDATE, count_step, t);
}

SCREEN_TEST(steps_keep_to_the_clock_and_motion_is_even_at_any_frame_rate) {
    const int rates[] = { 24, 30, 50, 60, 75, 144, 180 };
    for (int i = 0; i < COUNT_OF(rates); i++) {
        tally t;
        open_track(s, &t, 0);
        for (int frame = 1; frame <= rates[i]; frame++) {
            run_frame(s, 1.0f / (float)rates[i]);
            assert_int_equal(t.steps, frame * 60 / rates[i]);
            assert_near(t.drawn_x, 4 * fmax(frame * 60.0 / rates[i] - 1, 0),
                        1e-3); // A step behind the clock.
        }
        assert_int_equal(t.frames, rates[i]);
    }
}

SCREEN_TEST(a_noisy_clock_at_the_rate_of_the_steps_gives_every_frame_one_step) {
    tally t;
    open_track(s, &t, 0);
    test_random random = { 3 };
    float error = 0;
    for (int frame = 0; frame < 1500; frame++) {
        // The display is at 59.94 Hz, and each frame is noticed up to 2 ms late.
        float next_error = random_between(&random, 0, 0.002f), drawn_x = t.drawn_x;
        int steps = t.steps;
        run_frame(s, 1 / 59.94f + next_error - error);
        error = next_error;
        if (frame < 10) continue;
        assert_int_equal(t.steps, steps + 1);
        assert_near(t.drawn_x - drawn_x, 4, 0.01);
    }
}

SCREEN_TEST(a_stall_is_not_all_caught_up) {
    tally t;
    open_track(s, &t, 0);
    run_frame(s, 1e30f);
    assert_int_equal(t.steps, 15);
    run_frame(s, STEP);
    assert_int_equal(t.steps, 16);

    open_track(s, &t, 2); // A step that is longer than the cap still comes.
    run_frame(s, 100);
    assert_int_equal(t.steps, 1);
}

SCREEN_TEST(a_pause_shows_the_present_and_the_picture_never_goes_back) {
    tally t;
    open_track(s, &t, 0);
    run_frame(s, 2.5f * STEP);
    assert_near(t.drawn_x, 6, 1e-3);
    kn_app_set_paused(s->app, true);
    run_frame(s, 10 * STEP);
    assert_true(kn_app_is_paused(s->app) && t.steps == 2 && t.frames == 2);
    assert_near(t.drawn_x, 8, 1e-3);

    assert_ok(kn_app_step(s->app));
    run_frame(s, STEP);
    assert_near(t.drawn_x, 12, 1e-3);

    kn_app_set_paused(s->app, false);
    const float wanted[] = { 12, 12, 12.8f, 14.4f };
    for (int frame = 0; frame < COUNT_OF(wanted); frame++) {
        run_frame(s, 0.4f * STEP);
        assert_near(t.drawn_x, wanted[frame], 1e-3);
    }
}

static void pause_app(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    kn_app_set_paused(context, true);
}

SCREEN_TEST(a_handler_that_pauses_stops_the_frames_other_steps) {
    tally t;
    open_track(s, &t, 0);
    kn_world_on(s->world, KN_EVENT_UPDATE, pause_app, s->app);
    run_frame(s, 5.5f * STEP);
    assert_int_equal(t.steps, 1);
    assert_near(kn_app_view(s->app).lag, 0, 0);
}

SCREEN_TEST(read_pixels_shows_the_present_and_leaves_the_lag_alone) {
    tally t;
    open_track(s, &t, 0);
    run_frame(s, 3.25f * STEP);
    look(s);
    assert_area(s, 12, 0, 4, 4, RED, 0);
    assert_near(kn_app_view(s->app).lag, 0.75, 1e-5);
}

SCREEN_TEST(a_run_ends_on_quit_and_can_start_again) {
    tally t;
    open_track(s, &t, 0);
    for (t.quit_at = 3; t.quit_at <= 6; t.quit_at += 3) {
        assert_ok(kn_app_run(s->app));
        assert_int_equal(t.frames, t.quit_at);
    }
    assert_true(t.steps >= 2);
    run_frame(s, 0);
    send_input(s, (kn_input){ .kind = KN_INPUT_CLOSE });
    assert_false(kn_app_frame(s->app, STEP));
}

static void draw_without_a_camera(kn_app *app, void *context) {
    (void)context;
    kn_view view = kn_app_view(app);
    view.camera2 = kn_entity_create(kn_app_world(app), NULL);
    kn_app_draw(app, &view, true);
}

SCREEN_TEST(a_drawing_that_fails_ends_the_run_with_its_status) {
    screen_open(s, (kn_app_def){ .on_draw = draw_without_a_camera });
    assert_status(kn_app_run(s->app), KN_ERROR_MISSING);
    assert_null(kn_app_read_pixels(s->app));
}

SCREEN_TEST(a_time_that_makes_no_sense_is_refused) {
    tally t;
    open_track(s, &t, 0);
    assert_false(kn_app_frame(s->app, NAN) || kn_app_frame(s->app, INFINITY) || kn_app_frame(s->app, -1));
    assert_true(s->counts.errors == 3 && t.frames == 0);
    run_frame(s, STEP);
    assert_int_equal(t.steps, 1);
}

static void try_to_reenter(screen *s) {
    int errors = s->counts.errors;
    assert_false(kn_app_frame(s->app, STEP));
    assert_status(kn_app_run(s->app), KN_ERROR_BUSY);
    assert_status(kn_app_step(s->app), KN_ERROR_BUSY);
    kn_app_destroy(s->app);
    assert_int_equal(s->counts.errors, errors + 4);
}

static void misbehave_in_step(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    try_to_reenter(context);
}

static void misbehave_in_drawing(kn_app *app, void *context) {
    try_to_reenter(context);
    assert_null(kn_app_read_pixels(app));
    assert_status(kn_app_resize(app, 8, 8), KN_ERROR_BUSY);
}

static void destroy_app(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    kn_app_destroy(context);
    assert_status(kn_world_last_status(world), KN_ERROR_BUSY);
}

SCREEN_TEST(hooks_and_handlers_cannot_pull_the_app_from_under_themselves) {
    kn_world *world = screen_open(s, (kn_app_def){ .on_draw = misbehave_in_drawing, .context = s });
    kn_world_on(world, KN_EVENT_UPDATE, misbehave_in_step, s);
    run_frame(s, STEP);
    assert_int_equal(s->counts.errors, 4 + 6);

    kn_view view = kn_app_view(s->app);
    assert_status(kn_app_draw(s->app, &view, true), KN_ERROR_BUSY);
    kn_event_type finish = kn_event_register(world, "finish");
    kn_world_on(world, finish, destroy_app, s->app);
    assert_ok(kn_world_emit(world, finish, NULL));
    assert_int_equal(s->counts.errors, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(steps_keep_to_the_clock_and_motion_is_even_at_any_frame_rate),
        SCREEN_TEST_ENTRY(a_noisy_clock_at_the_rate_of_the_steps_gives_every_frame_one_step),
        SCREEN_TEST_ENTRY(a_stall_is_not_all_caught_up),
        SCREEN_TEST_ENTRY(a_pause_shows_the_present_and_the_picture_never_goes_back),
        SCREEN_TEST_ENTRY(a_handler_that_pauses_stops_the_frames_other_steps),
        SCREEN_TEST_ENTRY(read_pixels_shows_the_present_and_leaves_the_lag_alone),
        SCREEN_TEST_ENTRY(a_run_ends_on_quit_and_can_start_again),
        SCREEN_TEST_ENTRY(a_drawing_that_fails_ends_the_run_with_its_status),
        SCREEN_TEST_ENTRY(a_time_that_makes_no_sense_is_refused),
        SCREEN_TEST_ENTRY(hooks_and_handlers_cannot_pull_the_app_from_under_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
