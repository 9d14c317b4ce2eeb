// Translating SDL's events to kn_input. Keys, buttons and controls have the same numbers in both.
#include "app/sdl/state.h"

static void send(kn_app *app, kn_input input) {
    kn_app_send(app, &input);
}

static void send_key(kn_app *app, uint32_t key, bool is_down) {
    send(app, (kn_input){ .kind = KN_INPUT_KEY, .key = (kn_key)key, .is_down = is_down });
}

static void send_mouse(const kn_platform *platform, kn_app *app, kn_vec2 position) {
    int pixels = 0, units = 0;
    SDL_GetWindowSizeInPixels(platform->window, &pixels, NULL);
    SDL_GetWindowSize(platform->window, &units, NULL);
    if (units > 0) position = kn_vec2_scale(position, (float)pixels / (float)units);
    send(app, (kn_input){ .kind = KN_INPUT_MOUSE, .position = position });
}

static void send_touch(kn_app *app, const SDL_Event *event, bool is_down) {
    if (KN_SDL_IS_SYNTHETIC_TOUCH(event)) return;
    kn_rect area = kn_app_view(app).area;
    send(app, (kn_input){ .kind = KN_INPUT_TOUCH,
                          .touch = KN_SDL_FINGER(event),
                          .position = { event->tfinger.x * area.width, event->tfinger.y * area.height },
                          .is_down = is_down });
}

/// The number of a gamepad, or with null the lowest that is free. -1 if there is none.
static int32_t find_number(const kn_platform *platform, const SDL_Gamepad *gamepad) {
    for (int32_t number = 0; number < KN_MAX_GAMEPADS; number++) {
        if (platform->gamepads[number] == gamepad) return number;
    }
    return -1;
}

static int32_t number_of(const kn_platform *platform, SDL_JoystickID id) {
    const SDL_Gamepad *gamepad = SDL_GetGamepadFromID(id);
    return gamepad ? find_number(platform, gamepad) : -1;
}

/// Tries every gamepad, so that one for which there was no room gets a number that has come free.
static void plug_gamepads(kn_platform *platform, kn_app *app) {
    SDL_Gamepad *gamepad = NULL;
    for (int index = 0; kn_sdl_open_gamepad(index, &gamepad); index++) {
        if (!gamepad) continue;
        int32_t number = find_number(platform, NULL);
        if (number < 0 || find_number(platform, gamepad) >= 0) {
            SDL_CloseGamepad(gamepad); // SDL counts references.
            continue;
        }
        platform->gamepads[number] = gamepad;
        kn_gamepads_report(app, (kn_input){ .kind = KN_INPUT_PLUG, .gamepad = number });
    }
}

static void unplug_gamepad(kn_platform *platform, kn_app *app, int32_t number) {
    if (number < 0) return;
    SDL_CloseGamepad(platform->gamepads[number]);
    platform->gamepads[number] = NULL;
    kn_gamepads_report(app, (kn_input){ .kind = KN_INPUT_UNPLUG, .gamepad = number });
    plug_gamepads(platform, app);
}

static void send_button(const kn_platform *platform, kn_app *app, const SDL_Event *event, bool is_down) {
    int32_t number = number_of(platform, event->gbutton.which);
    if (number < 0 || event->gbutton.button > KN_BUTTON_RIGHT) return;
    kn_gamepads_report(app, (kn_input){ .kind = KN_INPUT_BUTTON,
                                        .gamepad = number,
                                        .button = (kn_button)event->gbutton.button,
                                        .is_down = is_down });
}

static void send_control(const kn_platform *platform, kn_app *app, const SDL_Event *event) {
    int32_t number = number_of(platform, event->gaxis.which);
    if (number < 0 || event->gaxis.axis > KN_CONTROL_RIGHT_TRIGGER) return;
    float value = event->gaxis.value;
    kn_gamepads_report(app, (kn_input){ .kind = KN_INPUT_CONTROL,
                                        .gamepad = number,
                                        .control = (kn_control)event->gaxis.axis,
                                        .value = value / (value < 0 ? 32768.0f : 32767.0f) });
}

static void translate(kn_platform *platform, kn_app *app, const SDL_Event *event) {
    uint32_t type = kn_sdl_event_type(event);
    switch (type) {
    case SDL_EVENT_QUIT: send(app, (kn_input){ .kind = KN_INPUT_CLOSE }); break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED: platform->has_focus = true; break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        platform->has_focus = false;
        send(app, (kn_input){ .kind = KN_INPUT_FOCUS_LOST });
        break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE: send(app, (kn_input){ .kind = KN_INPUT_MOUSE_AWAY }); break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: {
        uint32_t key = KN_SDL_SCANCODE(event);
        if (!event->key.repeat && key > KN_KEY_NONE && key < KN_MOUSE_LEFT)
            send_key(app, key, type == SDL_EVENT_KEY_DOWN);
        break;
    }
    case SDL_EVENT_MOUSE_MOTION:
        if (event->motion.which == SDL_TOUCH_MOUSEID) break; // The touch events emulate the mouse.
        send_mouse(platform, app, (kn_vec2){ (float)event->motion.x, (float)event->motion.y });
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event->button.which == SDL_TOUCH_MOUSEID) break;
        if (event->button.button < SDL_BUTTON_LEFT || event->button.button > SDL_BUTTON_RIGHT) break;
        send_mouse(platform, app, (kn_vec2){ (float)event->button.x, (float)event->button.y });
        send_key(app, KN_MOUSE_LEFT + (uint32_t)(event->button.button - SDL_BUTTON_LEFT),
                 type == SDL_EVENT_MOUSE_BUTTON_DOWN);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        // Natural scrolling is not undone, since browsers and most systems do not report it.
        send(app, (kn_input){ .kind = KN_INPUT_WHEEL, .wheel = KN_SDL_WHEEL(event) });
        break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP: send_touch(app, event, type != SDL_EVENT_FINGER_UP); break;
    case SDL_EVENT_GAMEPAD_ADDED: plug_gamepads(platform, app); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        unplug_gamepad(platform, app, number_of(platform, event->gdevice.which));
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        send_button(platform, app, event, type == SDL_EVENT_GAMEPAD_BUTTON_DOWN);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: send_control(platform, app, event); break;
    default: break;
    }
}

void kn_platform_poll(kn_platform *platform, kn_app *app) {
    if (!platform->is_running) SDL_PumpEvents();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0;)
        translate(platform, app, &event);
    kn_sdl_update_screen_saver(platform);
}

bool kn_platform_hears_gamepads(const kn_platform *platform) {
    return platform->has_focus || platform->hears_background;
}
