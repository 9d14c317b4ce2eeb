// A browser tells only how its gamepads are now, so the events are the changes since the last frame.
#include "app/web/state.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>

#include <math.h>
#include <string.h>

// Places in the standard layout of the Gamepad API, whose axes are in our order, and whose triggers are
// buttons.
static const int button_places[KN_BUTTON_COUNT] = {
    [KN_BUTTON_SOUTH] = 0,        [KN_BUTTON_EAST] = 1,          [KN_BUTTON_WEST] = 2,
    [KN_BUTTON_NORTH] = 3,        [KN_BUTTON_LEFT_SHOULDER] = 4, [KN_BUTTON_RIGHT_SHOULDER] = 5,
    [KN_BUTTON_BACK] = 8,         [KN_BUTTON_START] = 9,         [KN_BUTTON_LEFT_STICK] = 10,
    [KN_BUTTON_RIGHT_STICK] = 11, [KN_BUTTON_UP] = 12,           [KN_BUTTON_DOWN] = 13,
    [KN_BUTTON_LEFT] = 14,        [KN_BUTTON_RIGHT] = 15,        [KN_BUTTON_GUIDE] = 16
};
static const int left_trigger_place = 6;

/// False unless there is one with the standard layout.
static bool read_gamepad(int index, EmscriptenGamepadEvent *now) {
    *now = (EmscriptenGamepadEvent){ 0 };
    return emscripten_get_gamepad_status(index, now) == EMSCRIPTEN_RESULT_SUCCESS && now->connected &&
           strcmp(now->mapping, "standard") == 0;
}

static void plug(kn_platform *platform, kn_app *app, int index) {
    int32_t number = -1;
    for (int32_t i = KN_MAX_GAMEPADS - 1; i >= 0; i--) {
        if (!platform->gamepads[i].is_plugged)
            number = i;
        else if (platform->gamepads[i].index == index)
            return;
    }
    EmscriptenGamepadEvent now;
    if (number < 0 || !read_gamepad(index, &now)) return;
    platform->gamepads[number] = (kn_web_gamepad){ .is_plugged = true, .index = index };
    kn_gamepads_report(app, (kn_input){ .kind = KN_INPUT_PLUG, .gamepad = number });
}

static void send_changes(kn_web_gamepad *pad, kn_app *app, int32_t number) {
    EmscriptenGamepadEvent now;
    pad->is_plugged = read_gamepad(pad->index, &now);
    if (!pad->is_plugged) {
        kn_gamepads_report(app, (kn_input){ .kind = KN_INPUT_UNPLUG, .gamepad = number });
        return;
    }
    for (kn_button button = 0; button < KN_BUTTON_COUNT; button++) {
        bool is_down = now.digitalButton[button_places[button]];
        if (is_down == pad->buttons[button]) continue;
        pad->buttons[button] = is_down;
        kn_gamepads_report(
            app,
            (kn_input){ .kind = KN_INPUT_BUTTON, .gamepad = number, .button = button, .is_down = is_down });
    }
    for (kn_control control = 0; control < KN_CONTROL_COUNT; control++) {
        int trigger = (int)control - KN_CONTROL_LEFT_TRIGGER;
        double given = trigger < 0 ? now.axis[control] : now.analogButton[left_trigger_place + trigger];
        float value = (float)fmin(fmax(given, -1), 1);
        if (value == pad->controls[control]) continue;
        pad->controls[control] = value;
        kn_gamepads_report(
            app,
            (kn_input){ .kind = KN_INPUT_CONTROL, .gamepad = number, .control = control, .value = value });
    }
}

void kn_web_poll_gamepads(kn_platform *platform, kn_app *app) {
    if (emscripten_sample_gamepad_data() != EMSCRIPTEN_RESULT_SUCCESS) return;
    for (int index = 0, count = emscripten_get_num_gamepads(); index < count; index++)
        plug(platform, app, index);
    for (int32_t number = 0; number < KN_MAX_GAMEPADS; number++) {
        if (platform->gamepads[number].is_plugged) send_changes(&platform->gamepads[number], app, number);
    }
}

#endif
