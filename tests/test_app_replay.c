// KANAME_RECORD and KANAME_REPLAY.
#include "screen.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECORDING "recording.txt"
#define MAX_HEARD 2048

typedef struct listener {
    kn_app *app;
    kn_input heard[MAX_HEARD];
    int count, steps, drawings;
    int pressed_in, released_in; ///< The steps that saw the space bar.
} listener;

static void hear(kn_app *app, const kn_input *input, void *context) {
    (void)app;
    listener *it = context;
    assert_true(it->count < MAX_HEARD);
    it->heard[it->count++] = *input;
}

static void count_drawing(kn_app *app, void *context) {
    (void)app;
    ((listener *)context)->drawings++;
}

static void watch(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    listener *it = context;
    it->steps++;
    if (kn_key_was_pressed(it->app, KN_KEY_SPACE)) it->pressed_in = it->steps;
    if (kn_key_was_released(it->app, KN_KEY_SPACE)) it->released_in = it->steps;
}

static void open_with(screen *s, const char *variable, listener *it) {
    screen_close(s);
    setenv(variable, RECORDING, 1);
    screen_open(s, (kn_app_def){ .on_input = hear, .on_draw = count_drawing, .context = it });
    unsetenv(variable);
    *it = (listener){ .app = s->app };
    kn_entity_on(s->world, kn_entity_create(s->world, NULL), KN_EVENT_UPDATE, watch, it);
}

static void write_bytes(const char *bytes, size_t size) {
    FILE *file = fopen(RECORDING, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void replay(screen *s, const char *text, listener *it) {
    write_bytes(text, strlen(text));
    open_with(s, "KANAME_REPLAY", it);
}

static void assert_recorded(const char *wanted) {
    char text[1024] = "";
    FILE *file = fopen(RECORDING, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    assert_string_equal(text, wanted);
}

static void assert_replays_the_same(screen *s, const listener *recorded) {
    listener replayed;
    open_with(s, "KANAME_REPLAY", &replayed);
    for (int i = 0; i < recorded->steps; i++)
        assert_ok(kn_app_step(s->app));
    assert_int_equal(replayed.count, recorded->count);
    for (int i = 0; i < recorded->count; i++) {
        kn_input a = replayed.heard[i], b = recorded->heard[i];
        assert_true(a.kind == b.kind && a.key == b.key && a.is_down == b.is_down && a.touch == b.touch);
        assert_true(a.gamepad == b.gamepad && a.button == b.button && a.control == b.control);
        assert_floats(((float[]){ a.position.x, a.position.y, a.wheel.x, a.wheel.y, a.value }), b.position.x,
                      b.position.y, b.wheel.x, b.wheel.y, b.value);
    }
    screen_close(s);
}

SCREEN_TEST(each_kind_is_a_line_and_comes_back) {
    static const kn_input inputs[] = {
        { .kind = KN_INPUT_KEY, .key = KN_KEY_SPACE, .is_down = true },
        { .kind = KN_INPUT_KEY, .key = KN_MOUSE_RIGHT },
        { .kind = KN_INPUT_KEY, .key = (kn_key)57 },
        { .kind = KN_INPUT_MOUSE, .position = { 0.1f, -20 } },
        { .kind = KN_INPUT_WHEEL, .wheel = { 0, 1.5f } },
        { .kind = KN_INPUT_TOUCH, .touch = INT64_MIN, .position = { 3, 4 }, .is_down = true },
        { .kind = KN_INPUT_PLUG, .gamepad = 3 },
        { .kind = KN_INPUT_BUTTON, .gamepad = 3, .button = KN_BUTTON_RIGHT, .is_down = true },
        { .kind = KN_INPUT_CONTROL, .gamepad = 1, .control = KN_CONTROL_RIGHT_TRIGGER, .value = 0.25f },
        { .kind = KN_INPUT_UNPLUG, .gamepad = 3 },
        { .kind = KN_INPUT_FOCUS_LOST },
        { .kind = KN_INPUT_MOUSE_AWAY },
        { .kind = KN_INPUT_CLOSE },
    };
    listener it;
    open_with(s, "KANAME_RECORD", &it);
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        send_input(s, inputs[i]);
        if (i % 3 == 0) assert_ok(kn_app_step(s->app));
    }
    assert_recorded("1 key space down\n2 key mouse_right up\n2 key usb57 up\n2 mouse 0.1 -20\n3 wheel 0 1.5\n"
                    "3 touch -9223372036854775808 3 4 down\n3 plug 3\n4 button 3 right down\n"
                    "4 control 1 right_trigger 0.25\n4 unplug 3\n5 focus_lost\n5 mouse_away\n5 close\n");
    assert_replays_the_same(s, &it);
}

SCREEN_TEST(the_released_sample_still_plays) {
    char text[1024] = "";
    FILE *file = fopen(KN_SOURCE_DIR "/tests/samples/recording-1.txt", "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    listener it;
    replay(s, text, &it);
    for (int step = 0; step < 5; step++)
        assert_ok(kn_app_step(s->app));
    assert_int_equal(it.count, 13);
    assert_int_equal(it.pressed_in, 1);
    assert_near2(it.heard[3].position, 0.1f, -20, 0);
    assert_true(it.heard[8].control == KN_CONTROL_RIGHT_TRIGGER && it.heard[8].value == 0.25f);
    screen_close(s);
}

SCREEN_TEST(every_key_button_and_float_comes_back_exactly) {
    listener it;
    open_with(s, "KANAME_RECORD", &it);
    for (int key = 1; key <= KN_MOUSE_RIGHT; key++)
        send_key(s, (kn_key)key, true);
    for (int button = 0; button <= KN_BUTTON_RIGHT; button++)
        send_input(s, (kn_input){ .kind = KN_INPUT_BUTTON, .button = (kn_button)button });
    send_input(s, (kn_input){ .kind = KN_INPUT_MOUSE, .position = { FLT_MAX, -0.0f } });
    for (uint64_t bits = 1; bits <= UINT32_MAX; bits += 2999999) {
        kn_input input = { .kind = KN_INPUT_MOUSE };
        memcpy(&input.position.x, &(uint32_t){ (uint32_t)bits }, sizeof(float));
        if (isfinite(input.position.x)) send_input(s, input);
    }
    assert_ok(kn_app_step(s->app));
    assert_replays_the_same(s, &it);
}

SCREEN_TEST(the_same_steps_see_it_at_any_frame_rate) {
    static const float frames[] = { STEP, STEP / 3, 4 * STEP };
    for (int i = 0; i < COUNT_OF(frames); i++) {
        listener it;
        replay(s, "3 key space down\n6 key space up\n11 close\n", &it);
        for (int frame = 0; frame < 100 && kn_app_frame(s->app, frames[i]); frame++) {
        }
        assert_int_equal(it.pressed_in, 3);
        assert_int_equal(it.released_in, 6);
        assert_int_equal(it.steps, 10);
    }
}

SCREEN_TEST(other_input_is_dropped_until_the_replay_is_over) {
    listener it;
    replay(s, "2 key a down", &it);
    for (int step = 1; step <= 3; step++) {
        send_key(s, KN_KEY_SPACE, true);
        run_frame(s, STEP);
    }
    assert_int_equal(it.pressed_in, 3);
    replay(s, "9 key a down", &it);
    send_input(s, (kn_input){ .kind = KN_INPUT_CLOSE });
    assert_false(kn_app_frame(s->app, STEP));
}

SCREEN_TEST(a_shot_replays_and_draws_once) {
    setenv("KANAME_SHOT", "replayed.png", 1);
    setenv("KANAME_TIME", "2", 1);
    listener it;
    replay(s, "1 key space down\n120 key space up\n121 key space down\n", &it);
    unsetenv("KANAME_SHOT");
    assert_ok(kn_app_run(s->app));
    assert_int_equal(it.pressed_in, 1);
    assert_int_equal(it.released_in, 120);
    assert_int_equal(it.drawings, 1);
    assert_int_equal(remove("replayed.png"), 0);
}

SCREEN_TEST(a_file_may_be_saved_in_any_way) {
    static const char text[] = "# Jump\r\n\r\n  2\tKEY  Space down# now\r2 mouse +1.5E1 .5\n \n";
    char marked[sizeof text + 3], wide[2 * sizeof text] = "\xFF\xFE";
    snprintf(marked, sizeof marked, "\xEF\xBB\xBF%s", text);
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        listener it;
        write_bytes(is_wide ? wide : marked, is_wide ? sizeof wide : strlen(marked));
        open_with(s, "KANAME_REPLAY", &it);
        run_frame(s, 3 * STEP);
        assert_int_equal(it.pressed_in, 2);
        assert_near2(it.heard[1].position, 15, 0.5f, 0);
    }
}

static void keep_message(kn_status status, const char *message, void *kept) {
    snprintf(kept, 256, "%s %s", kn_status_name(status), message);
}

static void assert_refused(const char *variable, const char *path, const char *wanted) {
    char message[256] = "";
    setenv(variable, path, 1);
    kn_app *app = kn_app_create(
        &(kn_app_def){ .offscreen = true, .world = { .on_error = keep_message, .error_context = message } });
    unsetenv(variable);
    assert_null(app);
    assert_mentions(message, wanted);
}

TEST(a_bad_line_is_named) {
    static const char *const cases[][2] = {
        { "key a down",
          "KN_ERROR_FORMAT " RECORDING ":1: expected the number of a step, from 1, not \"key\"" },
        { "0 close", ":1: expected the number of a step" },
        { "99999999999999999999 close", ":1: expected the number of a step" },
        { "# Hm\r\n\r\n1 jump", ":3: expected an event" },
        { "5 close\n4 close", ":2: step 4 comes after step 5" },
        { "1 key", "expected a key, such as space, a or mouse_left, but the line ends" },
        { "1 key usb256 down", "expected a key" },
        { "1 key a 1", "expected down or up" },
        { "1 mouse 1,5 2", "expected a number for x, not \"1,5\"" },
        { "1 mouse 1 nan", "expected a number for y" },
        { "1 wheel 1e39 0", "expected a number for x" },
        { "1 plug 4", "expected a gamepad" },
        { "1 control 0 left_x 1.01", "expected a number from -1 to 1" },
        { "1 close \x1B[2J", "expected the end of the line, not \"\\u001b[2j\"" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_bytes(cases[i][0], strlen(cases[i][0]));
        assert_refused("KANAME_REPLAY", RECORDING, cases[i][1]);
    }
}

TEST(a_file_that_cannot_be_opened_is_named) {
    assert_refused("KANAME_REPLAY", "missing/input.txt", "KN_ERROR_FILE missing/input.txt: ");
    assert_refused("KANAME_RECORD", "missing/input.txt", "KN_ERROR_FILE missing/input.txt: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(each_kind_is_a_line_and_comes_back),
        SCREEN_TEST_ENTRY(the_released_sample_still_plays),
        SCREEN_TEST_ENTRY(every_key_button_and_float_comes_back_exactly),
        SCREEN_TEST_ENTRY(the_same_steps_see_it_at_any_frame_rate),
        SCREEN_TEST_ENTRY(other_input_is_dropped_until_the_replay_is_over),
        SCREEN_TEST_ENTRY(a_shot_replays_and_draws_once),
        SCREEN_TEST_ENTRY(a_file_may_be_saved_in_any_way),
        cmocka_unit_test(a_bad_line_is_named),
        cmocka_unit_test(a_file_that_cannot_be_opened_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
