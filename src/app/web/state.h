// The platform in a browser, on Emscripten.
//
// The program's stack is set aside while it waits for the display (Asyncify), and the browser's events and
// timers call in meanwhile. So all is on one thread, and nothing calls in during a frame's own work.
#ifndef KN_APP_WEB_STATE_H
#define KN_APP_WEB_STATE_H

#include "app/input.h"
#include "app/platform.h"

#define KN_CANVAS "#canvas"
#define KN_MAX_WAITING_EVENTS 512

struct kn_speaker {
    kn_speaker_hook *fill;
    void *context;
    long timer;
    double mixed_until; ///< In milliseconds of the page's clock.
};

typedef struct kn_web_gamepad {
    bool is_plugged;
    int index; ///< The browser's.
    bool buttons[KN_BUTTON_COUNT];
    float controls[KN_CONTROL_COUNT];
} kn_web_gamepad;

struct kn_platform {
    kn_world *world;
    const kn_app_def *def;
    intptr_t context;
    kn_surface surface;
    double frame_time; ///< In milliseconds of the page's clock.

    kn_input events[KN_MAX_WAITING_EVENTS];
    int32_t event_count;
    bool keys[KN_MOUSE_LEFT]; ///< Which keys the events so far have left down.
    bool is_meta_down, has_lost_focus;
    kn_web_gamepad gamepads[KN_MAX_GAMEPADS];
    kn_speaker speaker;
};

// layout.c

/// Gives the canvas a pixel for each of the display's that it covers.
void kn_web_fit_canvas(kn_platform *platform);

/// Converts a position in the viewport to the canvas's pixels.
kn_vec2 kn_web_locate(const kn_platform *platform, long client_x, long client_y);

// events.c

/// Null stops the listening.
void kn_web_listen(kn_platform *platform);

// keys.c

/// By the `code` of a keyboard event. KN_KEY_NONE if it is unknown.
kn_key kn_web_key(const char *code);

// gamepads.c

void kn_web_poll_gamepads(kn_platform *platform, kn_app *app);

#endif
