// The keyboard, mouse, touches and gamepads of an app, in the library kaname-app.
//
// A press or a release is seen by exactly one step, however many steps a frame has, even none; and by exactly
// one `on_frame`. The same goes for motion and the wheel. Positions are in pixels, as a kn_view's are.
#ifndef KN_INPUT_H
#define KN_INPUT_H

#include "maths.h"

#define KN_MAX_GAMEPADS 4
#define KN_MAX_TOUCHES 10

typedef struct kn_app kn_app;

/// Keys by their place on a US keyboard, with USB's numbers; and the mouse's buttons.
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

KN_API bool kn_key_is_down(const kn_app *app, kn_key key);
KN_API bool kn_key_was_pressed(const kn_app *app, kn_key key); ///< The repeats of a held key do not count.
KN_API bool kn_key_was_released(const kn_app *app, kn_key key);

typedef struct kn_mouse {
    kn_vec2 position, motion;
    kn_vec2 wheel; ///< In notches; y is above 0 when it rolls away from the user.
} kn_mouse;

KN_API kn_mouse kn_app_mouse(const kn_app *app);

/// The arrows, WASD, and the first gamepad's cross and left stick, as one vector of length up to 1; y is
/// down.
KN_API kn_vec2 kn_app_direction(const kn_app *app);

#endif
