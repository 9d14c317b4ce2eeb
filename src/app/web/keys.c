// The browser's names for the places of keys.
#include "app/web/state.h"
#include "base/compiler.h"

#include <string.h>

/// The names of keys whose USB numbers follow each other, with a space after each.
static const struct {
    int first;
    const char *codes;
} runs[] = {
    { KN_KEY_A, "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM "
                "KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ " },
    { KN_KEY_1, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 " },
    { KN_KEY_ENTER, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash " },
    { KN_KEY_SEMICOLON, "Semicolon Quote Backquote Comma Period Slash CapsLock " },
    { KN_KEY_F1, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause " },
    { KN_KEY_INSERT, "Insert Home PageUp Delete End PageDown " },
    { KN_KEY_RIGHT,
      "ArrowRight ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract "
      "NumpadAdd NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 "
      "Numpad9 Numpad0 NumpadDecimal IntlBackslash ContextMenu " },
    { KN_KEY_LEFT_CONTROL, "ControlLeft ShiftLeft AltLeft " },
    { KN_KEY_RIGHT_CONTROL, "ControlRight ShiftRight AltRight " },
};

kn_key kn_web_key(const char *code) {
    size_t length = strlen(code);
    for (size_t i = 0; i < KN_COUNT_OF(runs); i++) {
        int key = runs[i].first;
        for (const char *name = runs[i].codes; *name; name += strcspn(name, " ") + 1, key++) {
            if (strncmp(name, code, length) == 0 && name[length] == ' ') return (kn_key)key;
        }
    }
    return KN_KEY_NONE;
}
