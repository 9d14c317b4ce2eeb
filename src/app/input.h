// The input state of one reader: the steps, or the frames.
#ifndef KN_APP_INPUT_H
#define KN_APP_INPUT_H

#include <kaname/input.h>

#define KN_KEY_COUNT (KN_MOUSE_RIGHT + 1)
#define KN_BUTTON_COUNT (KN_BUTTON_RIGHT + 1)
#define KN_CONTROL_COUNT (KN_CONTROL_RIGHT_TRIGGER + 1)

/// The bits of a key or a button.
enum {
    KN_DOWN = 1,
    KN_PRESSED = 2,
    KN_RELEASED = 4
};

typedef struct kn_pad_state {
    bool is_connected;
    uint8_t buttons[KN_BUTTON_COUNT];
    float controls[KN_CONTROL_COUNT];
} kn_pad_state;

typedef struct kn_input_state {
    uint8_t keys[KN_KEY_COUNT];
    kn_mouse mouse;
    bool has_mouse; ///< The first position gives no motion.
    kn_touch touches[KN_MAX_TOUCHES];
    int32_t touch_count;
    int64_t mouse_finger;
    bool has_mouse_finger;
    kn_pad_state pads[KN_MAX_GAMEPADS];
} kn_input_state;

/// The real gamepads, which the app's input may be behind.
typedef struct kn_gamepads {
    kn_pad_state held[KN_MAX_GAMEPADS];
    bool needs_resend;
} kn_gamepads;

/// Applies one of the four kinds of event that a gamepad has.
void kn_pad_apply(kn_pad_state *pad, const kn_input *input);

/// Returns the state, and clears its per-read events, leaving what is still down.
kn_input_state kn_input_take(kn_input_state *state);

#endif
