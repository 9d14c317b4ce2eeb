// SDL's own events, and its virtual gamepads.
#include "screen.h"

#include <stdio.h>
#include <stdlib.h>

#if KANAME_SDL_VERSION == 3
#include <SDL3/SDL.h>

static void call_in_every_pump(void(SDLCALL *hook)(void *), void *context) {
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.Update = hook;
    desc.userdata = context;
    assert_non_null(SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc)));
}

static SDL_Joystick *plug(void) {
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
}

static void unplug(SDL_Joystick *joystick) {
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(joystick));
    SDL_CloseJoystick(joystick);
}

static SDL_Event key_event(SDL_Scancode scancode, bool repeat) {
    return (SDL_Event){ .key = { .type = SDL_EVENT_KEY_DOWN, .scancode = scancode, .repeat = repeat } };
}

#define WINDOW_EVENT(name) ((SDL_Event){ .type = SDL_EVENT_WINDOW_##name })
#define MOUSE_LEAVES WINDOW_EVENT(MOUSE_LEAVE)
#define FLIPPED_WHEEL                                                                                        \
    ((SDL_Event){                                                                                            \
        .wheel = { .type = SDL_EVENT_MOUSE_WHEEL, .y = 0.5f, .direction = SDL_MOUSEWHEEL_FLIPPED } })

#else
#include <SDL.h>

static void call_in_every_pump(void(SDLCALL *hook)(void *), void *context) {
    SDL_VirtualJoystickDesc desc = { .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                     .Update = hook,
                                     .userdata = context };
    assert_non_null(SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc)));
}

static SDL_Joystick *plug(void) {
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                      SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
}

static void unplug(SDL_Joystick *joystick) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick))
            SDL_JoystickDetachVirtual(index);
    }
    SDL_JoystickClose(joystick);
}

static SDL_Event key_event(SDL_Scancode scancode, bool repeat) {
    return (SDL_Event){ .key = { .type = SDL_KEYDOWN, .keysym.scancode = scancode, .repeat = repeat } };
}

#define WINDOW_EVENT(name)                                                                                   \
    ((SDL_Event){ .window = { .type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_##name } })
#define MOUSE_LEAVES WINDOW_EVENT(LEAVE)
#define FLIPPED_WHEEL                                                                                        \
    ((SDL_Event){                                                                                            \
        .wheel = { .type = SDL_MOUSEWHEEL, .preciseY = 0.5f, .direction = SDL_MOUSEWHEEL_FLIPPED } })
#define SDL_EVENT_QUIT SDL_QUIT
#define SDL_EVENT_FINGER_DOWN SDL_FINGERDOWN
#define SDL_EVENT_FINGER_MOTION SDL_FINGERMOTION
#define SDL_EVENT_FINGER_UP SDL_FINGERUP
#define SDL_EVENT_FINGER_CANCELED SDL_FINGERUP
#define SDL_SetJoystickVirtualAxis SDL_JoystickSetVirtualAxis
#define SDL_SetJoystickVirtualButton SDL_JoystickSetVirtualButton
#define SDL_EVENT_MOUSE_MOTION SDL_MOUSEMOTION
#define SDL_EVENT_MOUSE_BUTTON_DOWN SDL_MOUSEBUTTONDOWN
#define SDL_ScreenSaverEnabled SDL_IsScreenSaverEnabled
#define fingerID fingerId
#define touchID touchId
#endif

static void push(SDL_Event event) {
    assert_true(SDL_PushEvent(&event) == 1);
}

SCREEN_TEST(it_runs_on_the_sdl_that_was_asked_for) {
    screen_open_plain(s);
    kn_device device = kn_app_device(s->app);
    print_message("SDL %d.%d.%d, %s\n", device.sdl_version[0], device.sdl_version[1], device.sdl_version[2],
                  device.gl_version);
    assert_int_equal(device.sdl_version[0], KANAME_SDL_VERSION);
    const char *wanted = getenv("KANAME_TEST_SDL");
    if (wanted) assert_int_equal(device.sdl_version[0], wanted[0] - '0');
}

SCREEN_TEST(keys_the_wheel_the_focus_and_closing_come_through) {
    screen_open_plain(s);
    push(key_event(SDL_SCANCODE_RALT, false));
    push(key_event(SDL_SCANCODE_F12, true));
    push(key_event(SDL_SCANCODE_MODE, false)); // Its number is that of a mouse button.
    push(key_event(SDL_SCANCODE_UNKNOWN, false));
    push(FLIPPED_WHEEL);
    run_frame(s, STEP);
    assert_true(kn_key_was_pressed(s->app, KN_KEY_RIGHT_ALT));
    assert_false(kn_key_is_down(s->app, KN_KEY_F12) || kn_key_is_down(s->app, KN_MOUSE_MIDDLE));
    assert_near2(kn_app_mouse(s->app).wheel, 0, 0.5f, 0); // With natural scrolling, as a browser has it.

    push(WINDOW_EVENT(FOCUS_LOST));
    run_frame(s, STEP);
    assert_true(kn_key_was_released(s->app, KN_KEY_RIGHT_ALT));
    push((SDL_Event){ .type = SDL_EVENT_QUIT });
    assert_false(kn_app_frame(s->app, STEP));
    assert_int_equal(s->counts.errors, 0);
}

static void push_finger(uint32_t type, uint8_t id, float x, float y) {
    push((SDL_Event){ .tfinger = { .type = type, .fingerID = id, .x = x, .y = y } });
}

SCREEN_TEST(touches_come_in_pixels) {
    screen_open(s, (kn_app_def){ .width = 200, .height = 100, .pixel_ratio = 2 });
    kn_touch touches[KN_MAX_TOUCHES];
    push_finger(SDL_EVENT_FINGER_DOWN, 8, 0.25f, 0.5f);
    push_finger(SDL_EVENT_FINGER_DOWN, 9, 1, 1);
    run_frame(s, STEP);
    assert_int_equal(kn_app_touches(s->app, touches), 2);
    assert_true(touches[0].id == 8 && touches[0].began && touches[1].id == 9);
    assert_near2(touches[0].position, 50, 50, 0);

    push_finger(SDL_EVENT_FINGER_MOTION, 8, 0.5f, 0.25f);
    push_finger(SDL_EVENT_FINGER_CANCELED, 9, 1, 1);
    run_frame(s, STEP);
    assert_int_equal(kn_app_touches(s->app, touches), 2);
    assert_true(!touches[0].began && !touches[0].ended && touches[1].ended);
    assert_near2(touches[0].motion, 50, -25, 0);

    push_finger(SDL_EVENT_FINGER_UP, 8, 0.5f, 0.25f);
    run_frame(s, STEP);
    assert_int_equal(kn_app_touches(s->app, touches), 1);
    assert_true(touches[0].id == 8 && touches[0].ended);
}

static void count_kinds(kn_app *app, const kn_input *input, void *counts) {
    (void)app;
    ((int *)counts)[input->kind]++;
}

SCREEN_TEST(the_mouse_leaves_and_neither_it_nor_a_finger_is_heard_twice) {
    int counts[KN_INPUT_MOUSE_AWAY + 1] = { 0 };
    screen_open(s, (kn_app_def){ .on_input = count_kinds, .context = counts });
    push((SDL_Event){ .motion = { .type = SDL_EVENT_MOUSE_MOTION, .which = SDL_TOUCH_MOUSEID } });
    push((SDL_Event){ .button = { .type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                                  .which = SDL_TOUCH_MOUSEID,
                                  .button = SDL_BUTTON_LEFT } });
    push((SDL_Event){ .tfinger = { .type = SDL_EVENT_FINGER_DOWN, .touchID = SDL_MOUSE_TOUCHID } });
    push(MOUSE_LEAVES);
    run_frame(s, STEP);
    assert_int_equal(counts[KN_INPUT_MOUSE] + counts[KN_INPUT_KEY] + counts[KN_INPUT_TOUCH], 0);
    assert_int_equal(counts[KN_INPUT_MOUSE_AWAY], 1);
}

static void open_for_gamepads(screen *s) {
    screen_open_plain(s);
    push(WINDOW_EVENT(FOCUS_GAINED)); // A hidden window has none.
    run_frame(s, STEP);
    if (kn_app_gamepad(s->app, 0).is_connected) skip(); // A real one would take the numbers.
}

SCREEN_TEST(a_gamepads_buttons_sticks_and_triggers_come_through) {
    open_for_gamepads(s);
    SDL_Joystick *joystick = plug();
    run_frame(s, STEP);
    assert_true(kn_app_gamepad(s->app, 0).is_connected);
    for (kn_button button = KN_BUTTON_SOUTH; button <= KN_BUTTON_RIGHT; button++) {
        SDL_SetJoystickVirtualButton(joystick, (int)button, true);
        run_frame(s, STEP);
        assert_true(kn_button_was_pressed(s->app, 0, button));
    }
    SDL_SetJoystickVirtualButton(joystick, KN_BUTTON_RIGHT + 1, true); // One that we have no name for.
    SDL_SetJoystickVirtualButton(joystick, KN_BUTTON_EAST, false);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_LEFT_X, -32768);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_RIGHT_Y, 19660);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_RIGHT_TRIGGER, 32767);
    run_frame(s, STEP);
    kn_gamepad pad = kn_app_gamepad(s->app, 0);
    assert_true(kn_button_was_released(s->app, 0, KN_BUTTON_EAST) &&
                kn_button_is_down(s->app, 0, KN_BUTTON_WEST));
    assert_near2(pad.left_stick, -1, 0, 0);
    assert_near2(pad.right_stick, 0, 0.5f, 1e-4);
    assert_true(pad.left_trigger == 0 && pad.right_trigger == 1);

    unplug(joystick);
    run_frame(s, STEP);
    pad = kn_app_gamepad(s->app, 0);
    assert_true(!pad.is_connected && pad.left_stick.x == 0 && pad.right_trigger == 0);
    assert_true(kn_button_was_released(s->app, 0, KN_BUTTON_WEST));
    assert_int_equal(s->counts.errors, 0);
}

SCREEN_TEST(gamepads_keep_their_numbers_and_one_too_many_waits_for_a_free_one) {
    open_for_gamepads(s);
    SDL_Joystick *joysticks[KN_MAX_GAMEPADS + 1];
    for (int i = 0; i < COUNT_OF(joysticks); i++)
        joysticks[i] = plug();
    run_frame(s, STEP);
    unplug(joysticks[1]);
    run_frame(s, STEP);
    SDL_SetJoystickVirtualButton(joysticks[2], KN_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualButton(joysticks[4], KN_BUTTON_NORTH, true);
    run_frame(s, STEP);
    for (int32_t number = 0; number < KN_MAX_GAMEPADS; number++) {
        assert_true(kn_app_gamepad(s->app, number).is_connected);
        assert_int_equal(kn_button_is_down(s->app, number, KN_BUTTON_SOUTH), number == 2);
        assert_int_equal(kn_button_is_down(s->app, number, KN_BUTTON_NORTH), number == 1);
    }
    unplug(joysticks[0]);
    run_frame(s, STEP);
    assert_true(!kn_app_gamepad(s->app, 0).is_connected && kn_button_is_down(s->app, 2, KN_BUTTON_SOUTH));
}

static void hold(SDL_Joystick *joystick) {
    SDL_SetJoystickVirtualButton(joystick, KN_BUTTON_WEST, true);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_LEFT_X, 32767);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_LEFT_TRIGGER, 32767);
}

/// Runs a frame, and checks that the app has all that `hold` holds, or none of it.
static void expect_held(screen *s, bool is_held) {
    run_frame(s, STEP);
    kn_gamepad pad = kn_app_gamepad(s->app, 0);
    assert_int_equal(kn_button_is_down(s->app, 0, KN_BUTTON_WEST), is_held);
    assert_near2(pad.left_stick, is_held ? 1 : 0, 0, 0);
    assert_true(pad.left_trigger == (is_held ? 1.0f : 0.0f));
}

SCREEN_TEST(what_a_gamepad_holds_comes_back_with_the_focus) {
    open_for_gamepads(s);
    SDL_Joystick *joystick = plug();
    run_frame(s, STEP);
    hold(joystick);
    SDL_SetJoystickVirtualButton(joystick, KN_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_RIGHT_X, 32767);
    expect_held(s, true);
    push(WINDOW_EVENT(FOCUS_LOST));
    expect_held(s, false);

    SDL_SetJoystickVirtualButton(joystick, KN_BUTTON_SOUTH, false);
    SDL_SetJoystickVirtualButton(joystick, KN_BUTTON_NORTH, true);
    SDL_SetJoystickVirtualAxis(joystick, KN_CONTROL_RIGHT_X,
                               19660); // SDL passes on a move towards the centre.
    expect_held(s, false);
    assert_false(kn_button_is_down(s->app, 0, KN_BUTTON_NORTH));
    assert_near2(kn_app_gamepad(s->app, 0).right_stick, 0, 0, 0);

    push(WINDOW_EVENT(FOCUS_GAINED));
    expect_held(s, true);
    assert_true(kn_button_is_down(s->app, 0, KN_BUTTON_NORTH));
    assert_false(kn_button_is_down(s->app, 0, KN_BUTTON_SOUTH) ||
                 kn_button_was_pressed(s->app, 0, KN_BUTTON_SOUTH));
    assert_near2(kn_app_gamepad(s->app, 0).right_stick, 0.5f, 0, 1e-4);

    push(WINDOW_EVENT(FOCUS_LOST));
    push(WINDOW_EVENT(FOCUS_GAINED));
    expect_held(s, true);
    expect_held(s, true);
    assert_false(kn_button_was_pressed(s->app, 0, KN_BUTTON_WEST));
}

SCREEN_TEST(a_gamepad_is_heard_without_the_focus_if_sdl_was_asked_for_that) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    open_for_gamepads(s);
    SDL_Joystick *joystick = plug();
    run_frame(s, STEP);
    hold(joystick);
    expect_held(s, true);
    push(WINDOW_EVENT(FOCUS_LOST));
    expect_held(s, true);
}

SCREEN_TEST(what_a_gamepad_holds_counts_only_once_a_replay_has_ended) {
    FILE *file = fopen("gamepad-replay.txt", "wb");
    assert_non_null(file);
    fputs("3 focus_lost\n5 key a down\n", file);
    fclose(file);
    setenv("KANAME_REPLAY", "gamepad-replay.txt", 1);
    open_for_gamepads(s);
    unsetenv("KANAME_REPLAY");
    remove("gamepad-replay.txt");
    SDL_Joystick *joystick = plug();
    expect_held(s, false);
    hold(joystick);
    for (int step = 3; step <= 5; step++)
        expect_held(s, false);
    assert_false(kn_app_gamepad(s->app, 0).is_connected);
    expect_held(s, true);
}

SCREEN_TEST(the_screen_saver_waits_only_while_a_gamepad_has_the_focus) {
    open_for_gamepads(s);
    assert_true(SDL_ScreenSaverEnabled());
    SDL_Joystick *joystick = plug();
    run_frame(s, STEP);
    assert_false(SDL_ScreenSaverEnabled());
    push(WINDOW_EVENT(FOCUS_LOST));
    run_frame(s, STEP);
    assert_true(SDL_ScreenSaverEnabled());
    push(WINDOW_EVENT(FOCUS_GAINED));
    run_frame(s, STEP);
    assert_false(SDL_ScreenSaverEnabled());
    unplug(joystick);
    run_frame(s, STEP);
    assert_true(SDL_ScreenSaverEnabled());

    screen_close(s);
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "0");
    open_for_gamepads(s);
    assert_false(SDL_ScreenSaverEnabled());
}

typedef struct drag {
    bool is_dragging, saw_key;
    int frames, steps, pictures; ///< During the drag.
} drag;

/// What Windows does while a window is dragged: the pump does not return, and a timer sends expose events.
static void SDLCALL drag_window(void *context) {
    drag *it = context;
    if (it->frames > 0) return;
    it->is_dragging = true;
    push(key_event(SDL_SCANCODE_A, false));
    for (int tick = 0; tick < 5; tick++) {
        SDL_Delay(20);
        push(WINDOW_EVENT(EXPOSED));
    }
    it->is_dragging = false;
}

static void quit_in_third_frame(kn_app *app, void *context) {
    drag *it = context;
    it->saw_key |= it->is_dragging && kn_key_was_pressed(app, KN_KEY_A);
    push(WINDOW_EVENT(EXPOSED)); // As a resize would, which must not start a frame within this one.
    if (++it->frames == 3) kn_app_quit(app);
}

static void count_step(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    drag *it = context;
    it->steps += it->is_dragging;
}

static void count_picture(kn_app *app, void *context) {
    (void)app;
    drag *it = context;
    it->pictures += it->is_dragging;
}

SCREEN_TEST(the_game_runs_while_the_system_holds_the_thread_for_a_drag) {
    drag it = { 0 };
    screen_open(s, (kn_app_def){ .on_frame = quit_in_third_frame, .on_draw = count_picture, .context = &it });
    kn_world_on(s->world, KN_EVENT_UPDATE, count_step, &it);
    it.frames = 1; // Opening the joystick calls the hook too.
    call_in_every_pump(drag_window, &it);
    it.frames = 0;
    assert_ok(kn_app_run(s->app));
    assert_true(it.frames == 3 && it.pictures == 3 && it.steps >= 2 && it.saw_key);
    assert_int_equal(s->counts.errors, 0);
}

SCREEN_TEST(an_app_leaves_running_what_the_program_started_in_sdl) {
    screen_open_plain(s);
    screen_close(s);
    assert_int_equal(SDL_WasInit(0), 0);

    SDL_InitSubSystem(SDL_INIT_JOYSTICK);
    screen_open_plain(s);
    screen_close(s);
    assert_true(SDL_WasInit(SDL_INIT_JOYSTICK) && !SDL_WasInit(SDL_INIT_VIDEO));
    assert_null(SDL_GetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS));
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(it_runs_on_the_sdl_that_was_asked_for),
        SCREEN_TEST_ENTRY(keys_the_wheel_the_focus_and_closing_come_through),
        SCREEN_TEST_ENTRY(touches_come_in_pixels),
        SCREEN_TEST_ENTRY(the_mouse_leaves_and_neither_it_nor_a_finger_is_heard_twice),
        SCREEN_TEST_ENTRY(a_gamepads_buttons_sticks_and_triggers_come_through),
        SCREEN_TEST_ENTRY(gamepads_keep_their_numbers_and_one_too_many_waits_for_a_free_one),
        SCREEN_TEST_ENTRY(what_a_gamepad_holds_comes_back_with_the_focus),
        SCREEN_TEST_ENTRY(a_gamepad_is_heard_without_the_focus_if_sdl_was_asked_for_that),
        SCREEN_TEST_ENTRY(what_a_gamepad_holds_counts_only_once_a_replay_has_ended),
        SCREEN_TEST_ENTRY(the_screen_saver_waits_only_while_a_gamepad_has_the_focus),
        SCREEN_TEST_ENTRY(the_game_runs_while_the_system_holds_the_thread_for_a_drag),
        SCREEN_TEST_ENTRY(an_app_leaves_running_what_the_program_started_in_sdl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
