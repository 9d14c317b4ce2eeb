// The browser's events as ours. They come between frames, and wait for the next.
#include "app/support.h"
#include "app/web/state.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>

// A handler returns true to keep the browser from acting on the event too.

static void keep(kn_platform *platform, kn_input input) {
    if (platform->event_count < KN_MAX_WAITING_EVENTS)
        platform->events[platform->event_count++] = input;
    else // What is dropped may be a release.
        platform->events[KN_MAX_WAITING_EVENTS - 1] = (kn_input){ .kind = KN_INPUT_FOCUS_LOST };
}

static kn_vec2 in_pixels(const kn_platform *platform, long x, long y) {
    return kn_vec2_scale((kn_vec2){ (float)x, (float)y }, platform->surface.pixel_ratio);
}

static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *platform) {
    kn_key key = kn_web_key(event->code);
    bool is_down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    // A Mac never tells of the release of a key that was pressed with Command.
    if (key == KN_KEY_NONE || (is_down && event->metaKey)) return false;
    if (!event->repeat) keep(platform, (kn_input){ .kind = KN_INPUT_KEY, .key = key, .is_down = is_down });
    return !event->ctrlKey && key != KN_KEY_F5 && key != KN_KEY_F11 && key != KN_KEY_F12;
}

static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *event, void *platform) {
    if (type == EMSCRIPTEN_EVENT_MOUSELEAVE) {
        keep(platform, (kn_input){ .kind = KN_INPUT_MOUSE_AWAY });
        return false;
    }
    keep(platform, (kn_input){ .kind = KN_INPUT_MOUSE,
                               .position = in_pixels(platform, event->targetX, event->targetY) });
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE || event->button > KN_MOUSE_RIGHT - KN_MOUSE_LEFT) return false;
    keep(platform, (kn_input){ .kind = KN_INPUT_KEY,
                               .key = (kn_key)(KN_MOUSE_LEFT + event->button),
                               .is_down = type == EMSCRIPTEN_EVENT_MOUSEDOWN });
    return true;
}

static EM_BOOL on_wheel(int type, const EmscriptenWheelEvent *event, void *platform) {
    (void)type;
    double notch = 1;
    if (event->deltaMode == DOM_DELTA_PIXEL) notch = 100;
    if (event->deltaMode == DOM_DELTA_LINE) notch = 3;
    keep(platform,
         (kn_input){ .kind = KN_INPUT_WHEEL,
                     .wheel = { (float)(event->deltaX / notch), (float)(-event->deltaY / notch) } });
    return true;
}

static EM_BOOL on_touch(int type, const EmscriptenTouchEvent *event, void *platform) {
    bool is_down = type == EMSCRIPTEN_EVENT_TOUCHSTART || type == EMSCRIPTEN_EVENT_TOUCHMOVE;
    for (int i = 0; i < event->numTouches; i++) {
        const EmscriptenTouchPoint *touch = &event->touches[i];
        if (!touch->isChanged) continue;
        keep(platform, (kn_input){ .kind = KN_INPUT_TOUCH,
                                   .touch = touch->identifier,
                                   .position = in_pixels(platform, touch->targetX, touch->targetY),
                                   .is_down = is_down });
    }
    return type != EMSCRIPTEN_EVENT_TOUCHCANCEL; // Or it would scroll, and mimic a mouse.
}

static EM_BOOL on_blur(int type, const EmscriptenFocusEvent *event, void *platform) {
    (void)type, (void)event;
    keep(platform, (kn_input){ .kind = KN_INPUT_FOCUS_LOST });
    return false;
}

static EM_BOOL on_context_lost(int type, const void *event, void *context) {
    (void)type, (void)event;
    kn_platform *platform = context;
    kn_app_fail(platform->world, KN_ERROR_DEVICE,
                "kn_app_frame: the browser has taken WebGL away, so the app quits; reload the page");
    keep(platform, (kn_input){ .kind = KN_INPUT_CLOSE });
    return false;
}

void kn_web_listen(kn_platform *platform) {
#define LISTEN(event, handler)                                                                               \
    emscripten_set_##event##_callback(KN_CANVAS, platform, false, platform ? (handler) : NULL)
    LISTEN(keydown, on_key);
    LISTEN(keyup, on_key);
    LISTEN(mousedown, on_mouse);
    LISTEN(mouseup, on_mouse);
    LISTEN(mousemove, on_mouse);
    LISTEN(mouseleave, on_mouse);
    LISTEN(wheel, on_wheel);
    LISTEN(touchstart, on_touch);
    LISTEN(touchmove, on_touch);
    LISTEN(touchend, on_touch);
    LISTEN(touchcancel, on_touch);
    LISTEN(blur, on_blur);
    LISTEN(webglcontextlost, on_context_lost);
#undef LISTEN
}

void kn_platform_poll(kn_platform *platform, kn_app *app) {
    if (!platform->def->offscreen) kn_web_fit_canvas(platform);
    for (int32_t i = 0; i < platform->event_count; i++)
        kn_app_send(app, &platform->events[i]);
    platform->event_count = 0;
    kn_web_poll_gamepads(platform, app);
}

#endif
