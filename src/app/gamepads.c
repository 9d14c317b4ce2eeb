// A gamepad reports only changes, and the app drops those without the focus and during a replay. So the real
// state is kept here, and what is still held is sent again once the player has control.
#include "app/app.h"

void kn_gamepads_report(kn_app *app, kn_input input) {
    kn_pad_apply(&app->gamepads.held[input.gamepad], &input);
    bool is_plug = input.kind == KN_INPUT_PLUG || input.kind == KN_INPUT_UNPLUG;
    if (!kn_app_is_replaying(app) && (is_plug || kn_platform_hears_gamepads(app->platform)))
        kn_app_send(app, &input);
    else
        app->gamepads.needs_resend = true;
}

static void resend(kn_app *app, int32_t number) {
    const kn_pad_state *held = &app->gamepads.held[number], *known = &app->for_step.pads[number];
    if (held->is_connected && !known->is_connected)
        kn_app_send(app, &(kn_input){ .kind = KN_INPUT_PLUG, .gamepad = number });
    for (kn_button button = 0; button < KN_BUTTON_COUNT; button++) {
        kn_input input = { .kind = KN_INPUT_BUTTON, .gamepad = number, .button = button, .is_down = true };
        if (held->buttons[button] & ~known->buttons[button] & KN_DOWN) kn_app_send(app, &input);
    }
    for (kn_control control = 0; control < KN_CONTROL_COUNT; control++) {
        float value = held->controls[control];
        kn_input input = { .kind = KN_INPUT_CONTROL, .gamepad = number, .control = control, .value = value };
        if (value != 0 && value != known->controls[control]) kn_app_send(app, &input);
    }
}

void kn_gamepads_resend_held(kn_app *app) {
    if (!app->gamepads.needs_resend || kn_app_is_replaying(app) || !kn_platform_hears_gamepads(app->platform))
        return;
    app->gamepads.needs_resend = false;
    for (int32_t number = 0; number < KN_MAX_GAMEPADS; number++)
        resend(app, number);
}
