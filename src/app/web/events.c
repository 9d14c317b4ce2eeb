// The browser's events as ours. They come between frames, and wait for the next.
#include "app/support.h"
#include "app/web/state.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>

#include <string.h>

// A handler returns true to keep the browser from acting on the event too.

static void keep(kn_platform *platform, kn_input input) {
    if (platform->event_count == KN_MAX_WAITING_EVENTS) { // What is dropped may be a release.
        input = (kn_input){ .kind = KN_INPUT_FOCUS_LOST };
        platform->event_count--;
    }
    platform->events[platform->event_count++] = input;
    if (input.kind == KN_INPUT_FOCUS_LOST) memset(platform->keys, 0, sizeof platform->keys);
}

/// A key repeat is no change, unless the key was released here while the player held it.
static void set_key(kn_platform *platform, kn_key key, bool is_down) {
    if (platform->keys[key] == is_down) return;
    platform->keys[key] = is_down;
    keep(platform, (kn_input){ .kind = KN_INPUT_KEY, .key = key, .is_down = is_down });
}

/// While Command (Meta) is down, macOS reports the release of no key but a modifier. With both Shift keys
/// down, Windows reports only the later release; after a system shortcut, none.
static void release_unreported_keys(kn_platform *platform, const EmscriptenKeyboardEvent *event,
                                    bool is_down) {
    bool is_meta_down = strcmp(event->key, "Meta") == 0 ? is_down : event->metaKey;
    if (platform->is_meta_down && !is_meta_down) {
        for (kn_key key = KN_KEY_A; key < KN_KEY_LEFT_CONTROL; key++)
            set_key(platform, key, false);
    }
    platform->is_meta_down = is_meta_down;
    if (event->shiftKey) return;
    set_key(platform, KN_KEY_LEFT_SHIFT, false);
    set_key(platform, KN_KEY_RIGHT_SHIFT, false);
}

static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *platform) {
    kn_key key = kn_web_key(event->code);
    bool is_down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    release_unreported_keys(platform, event, is_down);
    if (key == KN_KEY_NONE || (is_down && event->metaKey)) return false; // Shortcuts are the browser's.
    set_key(platform, key, is_down);
    return !event->ctrlKey && key != KN_KEY_F5 && key != KN_KEY_F11 && key != KN_KEY_F12;
}

static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *event, void *platform) {
    if (type == EMSCRIPTEN_EVENT_MOUSELEAVE) {
        keep(platform, (kn_input){ .kind = KN_INPUT_MOUSE_AWAY });
        return false;
    }
    keep(platform, (kn_input){ .kind = KN_INPUT_MOUSE,
                               .position = kn_web_locate(platform, event->clientX, event->clientY) });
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
                                   .position = kn_web_locate(platform, touch->clientX, touch->clientY),
                                   .is_down = is_down });
    }
    return type != EMSCRIPTEN_EVENT_TOUCHCANCEL; // Or it would scroll, and mimic a mouse.
}

static EM_BOOL on_focus(int type, const EmscriptenFocusEvent *event, void *context) {
    (void)event;
    kn_platform *platform = context;
    platform->has_lost_focus = type == EMSCRIPTEN_EVENT_BLUR;
    if (platform->has_lost_focus) keep(platform, (kn_input){ .kind = KN_INPUT_FOCUS_LOST });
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
    LISTEN(focus, on_focus);
    LISTEN(blur, on_focus);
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

/// A canvas in an iframe may not get the focus until it is clicked, and a gamepad should work before that.
bool kn_platform_hears_gamepads(const kn_platform *platform) {
    return !platform->has_lost_focus;
}

#endif
