// The keyboard, mouse, touches and gamepads of an app, in the library kaname-app.
//
// Each press, release, motion and turn of the wheel is seen by exactly one step and by exactly one
// `on_frame`, however many steps a frame has, even none. Positions are in pixels, like those of a kn_view.
//
// During a step, these calls report the input since the previous step, even across a pause; at any other
// time, the input that arrived before the latest frame. A null app, or a number out of range, gives false or
// zeros.
//
// Each step begins by sending the events of pointer.h, through kn_app_view. The mouse with its left button is
// pointer 0, and a touch takes the lowest free id from 1.
#ifndef KN_INPUT_H
#define KN_INPUT_H

#include "maths.h"

#define KN_MAX_GAMEPADS 4
#define KN_MAX_TOUCHES 10
#define KN_DEAD_ZONE 0.2f ///< The radius of a stick's dead zone, as a fraction of its range.

typedef struct kn_app kn_app;

/// Physical keys, named as on a US keyboard and numbered as USB scancodes; and the mouse buttons.
typedef enum kn_key {
    KN_KEY_NONE = 0,
    KN_KEY_A = 4,
    KN_KEY_B = 5,
    KN_KEY_C = 6,
    KN_KEY_D = 7,
    KN_KEY_E = 8,
    KN_KEY_F = 9,
    KN_KEY_G = 10,
    KN_KEY_H = 11,
    KN_KEY_I = 12,
    KN_KEY_J = 13,
    KN_KEY_K = 14,
    KN_KEY_L = 15,
    KN_KEY_M = 16,
    KN_KEY_N = 17,
    KN_KEY_O = 18,
    KN_KEY_P = 19,
    KN_KEY_Q = 20,
    KN_KEY_R = 21,
    KN_KEY_S = 22,
    KN_KEY_T = 23,
    KN_KEY_U = 24,
    KN_KEY_V = 25,
    KN_KEY_W = 26,
    KN_KEY_X = 27,
    KN_KEY_Y = 28,
    KN_KEY_Z = 29,
    KN_KEY_1 = 30,
    KN_KEY_2 = 31,
    KN_KEY_3 = 32,
    KN_KEY_4 = 33,
    KN_KEY_5 = 34,
    KN_KEY_6 = 35,
    KN_KEY_7 = 36,
    KN_KEY_8 = 37,
    KN_KEY_9 = 38,
    KN_KEY_0 = 39,
    KN_KEY_ENTER = 40,
    KN_KEY_ESCAPE = 41,
    KN_KEY_BACKSPACE = 42,
    KN_KEY_TAB = 43,
    KN_KEY_SPACE = 44,
    KN_KEY_MINUS = 45,
    KN_KEY_EQUALS = 46,
    KN_KEY_LEFT_BRACKET = 47,
    KN_KEY_RIGHT_BRACKET = 48,
    KN_KEY_BACKSLASH = 49,
    KN_KEY_SEMICOLON = 51,
    KN_KEY_APOSTROPHE = 52,
    KN_KEY_GRAVE = 53,
    KN_KEY_COMMA = 54,
    KN_KEY_PERIOD = 55,
    KN_KEY_SLASH = 56,
    KN_KEY_F1 = 58,
    KN_KEY_F2 = 59,
    KN_KEY_F3 = 60,
    KN_KEY_F4 = 61,
    KN_KEY_F5 = 62,
    KN_KEY_F6 = 63,
    KN_KEY_F7 = 64,
    KN_KEY_F8 = 65,
    KN_KEY_F9 = 66,
    KN_KEY_F10 = 67,
    KN_KEY_F11 = 68,
    KN_KEY_F12 = 69,
    KN_KEY_INSERT = 73,
    KN_KEY_HOME = 74,
    KN_KEY_PAGE_UP = 75,
    KN_KEY_DELETE = 76,
    KN_KEY_END = 77,
    KN_KEY_PAGE_DOWN = 78,
    KN_KEY_RIGHT = 79,
    KN_KEY_LEFT = 80,
    KN_KEY_DOWN = 81,
    KN_KEY_UP = 82,
    KN_KEY_LEFT_CONTROL = 224,
    KN_KEY_LEFT_SHIFT = 225,
    KN_KEY_LEFT_ALT = 226,
    KN_KEY_RIGHT_CONTROL = 228,
    KN_KEY_RIGHT_SHIFT = 229,
    KN_KEY_RIGHT_ALT = 230,
    KN_MOUSE_LEFT = 256,
    KN_MOUSE_MIDDLE = 257,
    KN_MOUSE_RIGHT = 258
} kn_key;

/// Whether a key or mouse button is held down.
KN_API bool kn_key_is_down(const kn_app *app, kn_key key);

/// Whether a key or mouse button went down, or up, since the previous step or frame. Key repeat is ignored.
KN_API bool kn_key_was_pressed(const kn_app *app, kn_key key);
KN_API bool kn_key_was_released(const kn_app *app, kn_key key);

typedef struct kn_mouse {
    kn_vec2 position, motion;
    /// In notches: x is positive to scroll right, and y to scroll up, as the user's system has it. That is
    /// rolling the wheel away from the user, unless "natural scrolling" is on.
    kn_vec2 wheel;
} kn_mouse;

/// The mouse's position, and its motion and wheel since the previous step or frame.
KN_API kn_mouse kn_app_mouse(const kn_app *app);

/// A finger on the screen. The first finger also emulates the mouse, but sends pointer events only as a
/// touch.
typedef struct kn_touch {
    int64_t id; ///< Constant until the touch ends.
    kn_vec2 position, motion;
    bool began, ended; ///< A quick tap has both.
} kn_touch;

/// Writes the touches that are held or have just ended, oldest first, and returns their number. `touches` may
/// be null.
KN_API int32_t kn_app_touches(const kn_app *app, kn_touch touches[KN_MAX_TOUCHES]);

/// A gamepad's buttons, by position and not by label.
typedef enum kn_button {
    KN_BUTTON_SOUTH = 0,
    KN_BUTTON_EAST = 1,
    KN_BUTTON_WEST = 2,
    KN_BUTTON_NORTH = 3,
    KN_BUTTON_BACK = 4,
    KN_BUTTON_GUIDE = 5,
    KN_BUTTON_START = 6,
    KN_BUTTON_LEFT_STICK = 7,
    KN_BUTTON_RIGHT_STICK = 8,
    KN_BUTTON_LEFT_SHOULDER = 9,
    KN_BUTTON_RIGHT_SHOULDER = 10,
    KN_BUTTON_UP = 11,
    KN_BUTTON_DOWN = 12,
    KN_BUTTON_LEFT = 13,
    KN_BUTTON_RIGHT = 14
} kn_button;

/// Whether a gamepad's button is held down. Gamepads are numbered from 0; a newly connected one takes the
/// lowest free number, and keeps it.
KN_API bool kn_button_is_down(const kn_app *app, int32_t gamepad, kn_button button);

/// Whether a gamepad's button went down, or up, since the previous step or frame.
KN_API bool kn_button_was_pressed(const kn_app *app, int32_t gamepad, kn_button button);
KN_API bool kn_button_was_released(const kn_app *app, int32_t gamepad, kn_button button);

typedef struct kn_gamepad {
    bool is_connected;
    /// Zero within KN_DEAD_ZONE of the centre, and rescaled from there up to length 1; y is down.
    kn_vec2 left_stick, right_stick;
    float left_trigger, right_trigger; ///< From 0 to 1.
} kn_gamepad;

/// The state of a gamepad's sticks and triggers; zeroed if it is not connected.
KN_API kn_gamepad kn_app_gamepad(const kn_app *app, int32_t gamepad);

/// The arrows, WASD, and the first gamepad's d-pad and left stick, combined into a vector of length up to 1;
/// y is down. A tap that began and ended since the previous step counts too.
KN_API kn_vec2 kn_app_direction(const kn_app *app);

// Events, for tests and for recorded input

/// A gamepad's analogue axes.
typedef enum kn_control {
    KN_CONTROL_LEFT_X = 0,
    KN_CONTROL_LEFT_Y = 1,
    KN_CONTROL_RIGHT_X = 2,
    KN_CONTROL_RIGHT_Y = 3,
    KN_CONTROL_LEFT_TRIGGER = 4,
    KN_CONTROL_RIGHT_TRIGGER = 5
} kn_control;

/// The kinds of input event, each with the fields of kn_input that it uses.
typedef enum kn_input_kind {
    KN_INPUT_KEY = 0,        ///< `key`, `is_down`. Mouse buttons are keys.
    KN_INPUT_MOUSE = 1,      ///< `position`.
    KN_INPUT_WHEEL = 2,      ///< `wheel`.
    KN_INPUT_TOUCH = 3,      ///< `touch`, `position`, and `is_down` until the touch ends.
    KN_INPUT_PLUG = 4,       ///< `gamepad`.
    KN_INPUT_UNPLUG = 5,     ///< `gamepad`. Its buttons are released.
    KN_INPUT_BUTTON = 6,     ///< `gamepad`, `button`, `is_down`.
    KN_INPUT_CONTROL = 7,    ///< `gamepad`, `control`, and `value` from -1 to 1, before any dead zone.
    KN_INPUT_FOCUS_LOST = 8, ///< Every key, button, stick and touch is released.
    KN_INPUT_CLOSE = 9,      ///< The window was closed, which calls kn_app_quit.
    KN_INPUT_MOUSE_AWAY = 10 ///< The mouse has left the window, until it next moves.
} kn_input_kind;

/// An input event.
typedef struct kn_input {
    kn_input_kind kind;
    kn_key key;
    bool is_down;
    kn_vec2 position, wheel;
    int64_t touch;
    int32_t gamepad;
    kn_button button;
    kn_control control;
    float value;
} kn_input;

/// Receives each input event as the app accepts it, except those that the hook itself sends.
typedef void kn_input_hook(kn_app *app, const kn_input *input, void *context);

/// Injects an event as though the window had sent it, for the next frame and the next step. Fields that its
/// kind does not use are ignored; one that is out of range gives KN_ERROR_ARGUMENT. While KANAME_REPLAY
/// plays, every event but KN_INPUT_CLOSE is dropped.
KN_API kn_status kn_app_send(kn_app *app, const kn_input *input);

#endif
