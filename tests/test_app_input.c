// What steps and frames are told of the input.
#include "screen.h"

#include <math.h>

typedef struct sums {
    int pressed, released, buttons, began, ended;
    float motion, wheel, swipe;
} sums;

typedef struct readers {
    kn_app *app;
    sums steps, frames;
} readers;

static void add_up(const kn_app *app, sums *sum) {
    sum->pressed += kn_key_was_pressed(app, KN_KEY_SPACE);
    sum->released += kn_key_was_released(app, KN_KEY_SPACE);
    sum->buttons += kn_button_was_pressed(app, 2, KN_BUTTON_START);
    sum->motion += kn_app_mouse(app).motion.x;
    sum->wheel += kn_app_mouse(app).wheel.y;
    kn_touch touches[KN_MAX_TOUCHES];
    for (int32_t i = kn_app_touches(app, touches); i-- > 0;) {
        sum->began += touches[i].began;
        sum->ended += touches[i].ended;
        sum->swipe += touches[i].motion.y;
    }
}

static void read_in_frame(kn_app *app, void *context) {
    add_up(app, &((readers *)context)->frames);
}

static void read_in_step(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    readers *r = context;
    add_up(r->app, &r->steps);
}

static void open_readers(screen *s, readers *r) {
    kn_world *world = screen_open(s, (kn_app_def){ .on_frame = read_in_frame, .context = r });
    *r = (readers){ .app = s->app };
    kn_world_on(world, KN_EVENT_UPDATE, read_in_step, r);
    send_input(s, (kn_input){ .kind = KN_INPUT_MOUSE, .position = { 100, 100 } });
}

static void send_touch(screen *s, int64_t id, float y, bool is_down) {
    send_input(s,
               (kn_input){ .kind = KN_INPUT_TOUCH, .touch = id, .position = { 5, y }, .is_down = is_down });
}

static void send_one_of_each(screen *s) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        send_key(s, KN_KEY_SPACE, is_down);
        send_input(
            s, (kn_input){
                   .kind = KN_INPUT_BUTTON, .gamepad = 2, .button = KN_BUTTON_START, .is_down = is_down });
        send_input(s, (kn_input){ .kind = KN_INPUT_WHEEL, .wheel = { 0, 1.5f } });
        send_touch(s, 77, is_down ? 10 : 14, is_down);
    }
    send_input(s, (kn_input){ .kind = KN_INPUT_MOUSE, .position = { 107, 100 } });
}

static void check_seen(const sums *sum, bool is_seen) {
    sums wanted = is_seen ? (sums){ 1, 1, 1, 1, 1, 7, 3, 4 } : (sums){ 0 };
    assert_memory_equal(sum, &wanted, sizeof wanted);
}

SCREEN_TEST(one_step_and_one_frame_see_each_event_however_many_steps_a_frame_has) {
    const float lengths[] = { 0.3f, 1, 3.5f };
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        readers r;
        open_readers(s, &r);
        send_one_of_each(s);
        for (int frame = 1; frame < 9; frame++) {
            run_frame(s, lengths[i] * STEP);
            check_seen(&r.frames, true);
            check_seen(&r.steps, (float)frame * lengths[i] >= 1);
        }
    }
}

SCREEN_TEST(what_happens_in_a_pause_waits_for_the_next_step) {
    readers r;
    open_readers(s, &r);
    kn_app_set_paused(s->app, true);
    send_one_of_each(s);
    run_frame(s, STEP);
    run_frame(s, STEP);
    check_seen(&r.frames, true);
    check_seen(&r.steps, false);
    assert_ok(kn_app_step(s->app));
    assert_ok(kn_app_step(s->app));
    check_seen(&r.steps, true);
}

SCREEN_TEST(a_held_key_is_pressed_once_and_a_loop_of_ones_own_sees_the_frames_input) {
    screen_open_plain(s);
    for (int frame = 0; frame < 3; frame++) {
        send_key(s, KN_MOUSE_RIGHT, true);
        run_frame(s, 2 * STEP);
        assert_true(kn_key_is_down(s->app, KN_MOUSE_RIGHT));
        assert_int_equal(kn_key_was_pressed(s->app, KN_MOUSE_RIGHT), frame == 0);
    }
    send_key(s, KN_MOUSE_RIGHT, false);
    send_key(s, KN_KEY_A, false);
    run_frame(s, 2 * STEP);
    assert_true(kn_key_was_released(s->app, KN_MOUSE_RIGHT) && !kn_key_is_down(s->app, KN_MOUSE_RIGHT));
    assert_false(kn_key_was_released(s->app, KN_KEY_A));
}

static void send_control(screen *s, kn_control control, float value) {
    send_input(s, (kn_input){ .kind = KN_INPUT_CONTROL, .control = control, .value = value });
}

SCREEN_TEST(losing_the_focus_lets_go_of_everything) {
    readers r;
    open_readers(s, &r);
    send_key(s, KN_KEY_SPACE, true);
    send_touch(s, 1, 0, true);
    send_control(s, KN_CONTROL_LEFT_X, 1);
    send_input(s, (kn_input){ .kind = KN_INPUT_BUTTON, .button = KN_BUTTON_DOWN, .is_down = true });
    run_frame(s, STEP);
    send_input(s, (kn_input){ .kind = KN_INPUT_FOCUS_LOST });
    send_key(s, KN_KEY_SPACE, false);
    run_frame(s, STEP);
    assert_true(kn_button_was_released(s->app, 0, KN_BUTTON_DOWN) && kn_app_gamepad(s->app, 0).is_connected);
    assert_near2(kn_app_direction(s->app), 0, 0, 0);
    run_frame(s, STEP);
    assert_true(r.steps.released == 1 && r.steps.ended == 1 && r.frames.released == 1);
    assert_int_equal(kn_app_touches(s->app, NULL), 0);
}

SCREEN_TEST(a_stick_has_a_round_dead_zone_and_grows_evenly_beyond_it) {
    const float cases[][4] = { { 0.12f, -0.15f, 0, 0 },
                               { 0.6f, 0, 0.5f, 0 },
                               { -0.36f, 0.48f, -0.3f, 0.4f },
                               { 1, 1, 0.70711f, 0.70711f } };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        send_control(s, KN_CONTROL_RIGHT_X, cases[i][0]);
        send_control(s, KN_CONTROL_RIGHT_Y, cases[i][1]);
        run_frame(s, 0);
        assert_near2(kn_app_gamepad(s->app, 0).right_stick, cases[i][2], cases[i][3], 1e-5);
        assert_near2(kn_app_gamepad(s->app, 0).left_stick, 0, 0, 0);
    }
}

SCREEN_TEST(the_direction_joins_the_keys_and_the_gamepad_and_is_never_longer_than_one) {
    screen_open_plain(s);
    send_control(s, KN_CONTROL_LEFT_Y, 0.6f);
    run_frame(s, STEP);
    assert_near2(kn_app_direction(s->app), 0, 0.5f, 1e-6);
    send_control(s, KN_CONTROL_LEFT_Y, 0);
    send_key(s, KN_KEY_RIGHT, true);
    send_key(s, KN_KEY_D, true);
    send_key(s, KN_KEY_W, true);
    send_key(s, KN_KEY_W, false);
    run_frame(s, STEP);
    assert_near2(kn_app_direction(s->app), 0.70711f, -0.70711f, 1e-5);
    send_input(s, (kn_input){ .kind = KN_INPUT_BUTTON, .button = KN_BUTTON_LEFT, .is_down = true });
    run_frame(s, STEP);
    assert_near2(kn_app_direction(s->app), 0, 0, 0);
}

SCREEN_TEST(a_finger_past_the_limit_is_ignored_but_takes_the_place_of_one_that_has_ended) {
    screen_open_plain(s);
    kn_touch touches[KN_MAX_TOUCHES];
    for (int id = 0; id <= KN_MAX_TOUCHES; id++)
        send_touch(s, id, 0, true);
    run_frame(s, STEP);
    assert_int_equal(kn_app_touches(s->app, touches), KN_MAX_TOUCHES);
    assert_int_equal(touches[KN_MAX_TOUCHES - 1].id, KN_MAX_TOUCHES - 1);

    send_touch(s, 0, 0, false);
    send_touch(s, 1, 0, false);
    send_touch(s, 1, 30, true); // The same id again is another touch.
    run_frame(s, STEP);
    assert_int_equal(kn_app_touches(s->app, touches), KN_MAX_TOUCHES);
    assert_true(touches[0].id == 1 && touches[0].ended && !touches[0].began);
    kn_touch newest = touches[KN_MAX_TOUCHES - 1];
    assert_true(newest.id == 1 && newest.began && !newest.ended && newest.motion.y == 0);
}

typedef struct tape {
    kn_input inputs[16];
    int count;
} tape;

static void record(kn_app *app, const kn_input *input, void *context) {
    tape *t = context;
    t->inputs[t->count++] = *input;
    assert_ok(kn_app_send(app, &(kn_input){ .key = KN_KEY_Z })); // It must not hear this.
}

SCREEN_TEST(recorded_input_plays_back) {
    tape t = { 0 };
    screen_open(s, (kn_app_def){ .on_input = record, .context = &t });
    send_one_of_each(s);
    readers r;
    open_readers(s, &r);
    for (int i = 0; i < t.count; i++)
        send_input(s, t.inputs[i]);
    run_frame(s, STEP);
    check_seen(&r.steps, true);
}

SCREEN_TEST(events_and_questions_out_of_range_are_harmless) {
    const kn_input wrong[] = {
        { .kind = (kn_input_kind)99 },
        { .kind = KN_INPUT_KEY, .key = KN_KEY_NONE },
        { .kind = KN_INPUT_KEY, .key = (kn_key)259 },
        { .kind = KN_INPUT_MOUSE, .position = { NAN, 0 } },
        { .kind = KN_INPUT_WHEEL, .wheel = { 0, INFINITY } },
        { .kind = KN_INPUT_PLUG, .gamepad = KN_MAX_GAMEPADS },
        { .kind = KN_INPUT_BUTTON, .gamepad = -1 },
        { .kind = KN_INPUT_BUTTON, .button = (kn_button)15 },
        { .kind = KN_INPUT_CONTROL, .control = (kn_control)6 },
        { .kind = KN_INPUT_CONTROL, .value = NAN },
    };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_app_send(s->app, &wrong[i]), KN_ERROR_ARGUMENT);
    assert_status(kn_app_send(s->app, NULL), KN_ERROR_ARGUMENT);
    run_frame(s, STEP);
    assert_false(kn_key_is_down(s->app, (kn_key)-1) || kn_key_was_pressed(s->app, (kn_key)100000));
    assert_false(kn_button_is_down(s->app, 4, KN_BUTTON_UP) || kn_button_is_down(s->app, 0, (kn_button)-1));
    assert_false(kn_app_gamepad(s->app, -1).is_connected || kn_app_gamepad(s->app, 0).is_connected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(one_step_and_one_frame_see_each_event_however_many_steps_a_frame_has),
        SCREEN_TEST_ENTRY(what_happens_in_a_pause_waits_for_the_next_step),
        SCREEN_TEST_ENTRY(a_held_key_is_pressed_once_and_a_loop_of_ones_own_sees_the_frames_input),
        SCREEN_TEST_ENTRY(losing_the_focus_lets_go_of_everything),
        SCREEN_TEST_ENTRY(a_stick_has_a_round_dead_zone_and_grows_evenly_beyond_it),
        SCREEN_TEST_ENTRY(the_direction_joins_the_keys_and_the_gamepad_and_is_never_longer_than_one),
        SCREEN_TEST_ENTRY(a_finger_past_the_limit_is_ignored_but_takes_the_place_of_one_that_has_ended),
        SCREEN_TEST_ENTRY(recorded_input_plays_back),
        SCREEN_TEST_ENTRY(events_and_questions_out_of_range_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
