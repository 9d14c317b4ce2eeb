#include "app/recording/line.h"

#include "value/format.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/// A field of kn_input in a line of text.
typedef enum field {
    NO_FIELD,
    KEY,
    IS_DOWN,
    X,
    Y,
    WHEEL_X,
    WHEEL_Y,
    TOUCH,
    GAMEPAD,
    BUTTON,
    CONTROL,
    VALUE
} field;

#define MAX_FIELDS 4

static const struct {
    const char *name;
    field fields[MAX_FIELDS + 1];
} kinds[] = {
    [KN_INPUT_KEY] = { "key", { KEY, IS_DOWN } },
    [KN_INPUT_MOUSE] = { "mouse", { X, Y } },
    [KN_INPUT_WHEEL] = { "wheel", { WHEEL_X, WHEEL_Y } },
    [KN_INPUT_TOUCH] = { "touch", { TOUCH, X, Y, IS_DOWN } },
    [KN_INPUT_PLUG] = { "plug", { GAMEPAD } },
    [KN_INPUT_UNPLUG] = { "unplug", { GAMEPAD } },
    [KN_INPUT_BUTTON] = { "button", { GAMEPAD, BUTTON, IS_DOWN } },
    [KN_INPUT_CONTROL] = { "control", { GAMEPAD, CONTROL, VALUE } },
    [KN_INPUT_FOCUS_LOST] = { "focus_lost", { NO_FIELD } },
    [KN_INPUT_CLOSE] = { "close", { NO_FIELD } },
    [KN_INPUT_MOUSE_AWAY] = { "mouse_away", { NO_FIELD } },
};

static const char *const expected[] = {
    [KEY] = "a key, such as space, a or mouse_left",
    [IS_DOWN] = "down or up",
    [X] = "a number for x",
    [Y] = "a number for y",
    [WHEEL_X] = "a number for x",
    [WHEEL_Y] = "a number for y",
    [TOUCH] = "a whole number for the finger",
    [GAMEPAD] = "a gamepad from 0 to 3",
    [BUTTON] = "a button, such as south or start",
    [CONTROL] = "a control, such as left_x or right_trigger",
    [VALUE] = "a number from -1 to 1",
};

/// The names of consecutive values from `first`, with a space after each.
static const struct {
    field of;
    int first;
    const char *names;
} runs[] = {
    { KEY, KN_KEY_A, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 " },
    { KEY, KN_KEY_ENTER,
      "enter escape backspace tab space minus equals left_bracket right_bracket backslash " },
    { KEY, KN_KEY_SEMICOLON, "semicolon apostrophe grave comma period slash " },
    { KEY, KN_KEY_F1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 " },
    { KEY, KN_KEY_INSERT, "insert home page_up delete end page_down right left down up " },
    { KEY, KN_KEY_LEFT_CONTROL, "left_control left_shift left_alt " },
    { KEY, KN_KEY_RIGHT_CONTROL, "right_control right_shift right_alt " },
    { KEY, KN_MOUSE_LEFT, "mouse_left mouse_middle mouse_right " },
    { IS_DOWN, false, "up down " },
    { GAMEPAD, 0, "0 1 2 3 " },
    { BUTTON, KN_BUTTON_SOUTH, "south east west north back guide start left_stick right_stick " },
    { BUTTON, KN_BUTTON_LEFT_SHOULDER, "left_shoulder right_shoulder up down left right " },
    { CONTROL, KN_CONTROL_LEFT_X, "left_x left_y right_x right_y left_trigger right_trigger " },
};

_Static_assert(KN_MAX_GAMEPADS == 4, "the gamepads are named above");

typedef struct word {
    char text[64];
} word;

/// Finds the name of `*value` if `name` is empty, and otherwise the value of `name`.
static bool look_up(field of, word *name, int *value) {
    for (size_t run = 0; run < sizeof runs / sizeof *runs; run++) {
        int number = runs[run].first;
        for (const char *at = runs[run].names; runs[run].of == of && *at;
             at = strchr(at, ' ') + 1, number++) {
            word known = { "" };
            memcpy(known.text, at, strcspn(at, " "));
            if (name->text[0] ? strcmp(name->text, known.text) != 0 : number != *value) continue;
            *name = known;
            *value = number;
            return true;
        }
    }
    return false;
}

static void write_name(FILE *stream, field of, int value) {
    word name = { "" };
    if (look_up(of, &name, &value))
        fprintf(stream, " %s", name.text);
    else
        fprintf(stream, " usb%d", value); // Only keys may lack a name.
}

static void write_float(FILE *stream, float number) {
    fprintf(stream, " %s", kn_format_number(&(kn_value){ .kind = KN_VALUE_FLOAT, .real = number }).text);
}

void kn_write_line(FILE *stream, const kn_timed_input *event) {
    const kn_input *input = &event->input;
    fprintf(stream, "%lld %s", (long long)event->step, kinds[input->kind].name);
    for (const field *of = kinds[input->kind].fields; *of; of++) {
        switch (*of) {
        case KEY: write_name(stream, *of, (int)input->key); break;
        case IS_DOWN: write_name(stream, *of, input->is_down); break;
        case X: write_float(stream, input->position.x); break;
        case Y: write_float(stream, input->position.y); break;
        case WHEEL_X: write_float(stream, input->wheel.x); break;
        case WHEEL_Y: write_float(stream, input->wheel.y); break;
        case TOUCH: fprintf(stream, " %lld", (long long)input->touch); break;
        case GAMEPAD: write_name(stream, *of, input->gamepad); break;
        case BUTTON: write_name(stream, *of, (int)input->button); break;
        case CONTROL: write_name(stream, *of, (int)input->control); break;
        case VALUE: write_float(stream, input->value); break;
        case NO_FIELD: break;
        }
    }
    fputc('\n', stream);
}

/// Returns the word in lower case; empty at the end of the line. A word that is too long ends in dots, and so
/// matches no name.
static word next_word(const char **at, const char *end) {
    word next = { "" };
    while (*at < end && (**at == ' ' || **at == '\t'))
        ++*at;
    size_t length = 0;
    for (; *at < end && **at != ' ' && **at != '\t' && **at != '#'; ++*at) {
        char c = (char)(**at >= 'A' && **at <= 'Z' ? **at - 'A' + 'a' : **at);
        if (length < sizeof next.text - sizeof "...")
            next.text[length++] = (char)(c ? c : '?');
        else
            memcpy(next.text + length, "...", sizeof "...");
    }
    return next;
}

static bool read_integer(const char *text, int64_t *number) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!digits[0] || digits[strspn(digits, DIGITS)]) return false;
    errno = 0;
    *number = strtoll(text, NULL, 10);
    return errno == 0;
}

/// The decimal point is folded into the exponent, since strtof would expect the locale's.
static bool read_float(const char *text, float *number) {
    int sign = *text == '-' || *text == '+', whole = (int)strspn(text + sign, DIGITS);
    const char *fraction = text + sign + whole + (text[sign + whole] == '.');
    int places = (int)strspn(fraction, DIGITS);
    const char *rest = fraction + places;
    int64_t exponent = 0;
    if (whole + places == 0 || (*rest && (*rest != 'e' || !read_integer(rest + 1, &exponent)))) return false;
    if (exponent < -999 || exponent > 999) return false;
    char plain[sizeof(word) + 16];
    snprintf(plain, sizeof plain, "%.*s%.*se%d", sign + whole, text, places, fraction,
             (int)exponent - places);
    *number = strtof(plain, NULL);
    return isfinite(*number);
}

static bool read_field(field of, word given, kn_input *input) {
    int value = 0;
    bool is_named = given.text[0] && look_up(of, &given, &value);
    int64_t usb = 0;
    switch (of) {
    case KEY:
        if (strncmp(given.text, "usb", 3) == 0 && read_integer(given.text + 3, &usb) && usb > 0 &&
            usb < KN_MOUSE_LEFT)
            value = (int)usb;
        input->key = (kn_key)value;
        return value != KN_KEY_NONE;
    case IS_DOWN: input->is_down = value; break;
    case X: return read_float(given.text, &input->position.x);
    case Y: return read_float(given.text, &input->position.y);
    case WHEEL_X: return read_float(given.text, &input->wheel.x);
    case WHEEL_Y: return read_float(given.text, &input->wheel.y);
    case TOUCH: return read_integer(given.text, &input->touch);
    case GAMEPAD: input->gamepad = value; break;
    case BUTTON: input->button = (kn_button)value; break;
    case CONTROL: input->control = (kn_control)value; break;
    case VALUE: return read_float(given.text, &input->value) && fabsf(input->value) <= 1;
    case NO_FIELD: break;
    }
    return is_named;
}

static kn_error syntax_error(const char *wanted, word given) {
    if (!given.text[0]) return kn_make_error(KN_ERROR_FORMAT, "expected %s, but the line ends", wanted);
    return kn_make_error(KN_ERROR_FORMAT, "expected %s, not \"%s\"", wanted, given.text);
}

kn_error kn_read_line(const char *start, const char *end, kn_timed_input *event) {
    *event = (kn_timed_input){ 0 };
    word given = next_word(&start, end);
    if (!given.text[0]) return kn_no_error;
    if (!read_integer(given.text, &event->step) || event->step < 1)
        return syntax_error("the number of a step, from 1", given);

    given = next_word(&start, end);
    size_t kind = 0;
    while (strcmp(given.text, kinds[kind].name) != 0) {
        if (++kind == sizeof kinds / sizeof *kinds)
            return syntax_error("an event, such as key or mouse", given);
    }
    event->input.kind = (kn_input_kind)kind;
    for (const field *of = kinds[kind].fields; *of; of++) {
        given = next_word(&start, end);
        if (!read_field(*of, given, &event->input)) return syntax_error(expected[*of], given);
    }
    given = next_word(&start, end);
    return given.text[0] ? syntax_error("the end of the line", given) : kn_no_error;
}
