// Events are accumulated twice, for the next step and for the next frame, so that each sees every event once.
#include "app/app.h"

#include <math.h>
#include <string.h>

static bool is_key(kn_key key) {
    return key != KN_KEY_NONE && (uint32_t)key < KN_KEY_COUNT;
}

static bool is_gamepad(int32_t gamepad) {
    return (uint32_t)gamepad < KN_MAX_GAMEPADS;
}

static bool is_button(int32_t gamepad, kn_button button) {
    return is_gamepad(gamepad) && (uint32_t)button < KN_BUTTON_COUNT;
}

static bool is_finite(kn_vec2 v) {
    return isfinite(v.x) && isfinite(v.y);
}

static bool is_valid(const kn_input *input) {
    switch (input->kind) {
    case KN_INPUT_KEY: return is_key(input->key);
    case KN_INPUT_MOUSE:
    case KN_INPUT_TOUCH: return is_finite(input->position);
    case KN_INPUT_WHEEL: return is_finite(input->wheel);
    case KN_INPUT_PLUG:
    case KN_INPUT_UNPLUG: return is_gamepad(input->gamepad);
    case KN_INPUT_BUTTON: return is_button(input->gamepad, input->button);
    case KN_INPUT_CONTROL:
        return is_gamepad(input->gamepad) && (uint32_t)input->control < KN_CONTROL_COUNT &&
               fabsf(input->value) <= 1;
    case KN_INPUT_FOCUS_LOST:
    case KN_INPUT_CLOSE:
    case KN_INPUT_MOUSE_AWAY: return true;
    }
    return false;
}

static void set_down(uint8_t *bits, bool is_down) {
    if (is_down != (*bits & KN_DOWN))
        *bits = (uint8_t)((*bits ^ KN_DOWN) | (is_down ? KN_PRESSED : KN_RELEASED));
}

static void release_pad(kn_pad_state *pad) {
    for (int i = 0; i < KN_BUTTON_COUNT; i++)
        set_down(&pad->buttons[i], false);
    memset(pad->controls, 0, sizeof pad->controls);
}

static void release_all(kn_input_state *state) {
    for (int i = 0; i < KN_KEY_COUNT; i++)
        set_down(&state->keys[i], false);
    for (int i = 0; i < state->touch_count; i++)
        state->touches[i].ended = true;
    for (int i = 0; i < KN_MAX_GAMEPADS; i++)
        release_pad(&state->pads[i]);
}

static void move(kn_vec2 *position, kn_vec2 *motion, kn_vec2 to) {
    *motion = kn_vec2_add(*motion, kn_vec2_sub(to, *position));
    *position = to;
}

/// Drops the oldest touches that have ended, up to `limit` of them.
static void drop_ended(kn_input_state *state, int32_t limit) {
    int32_t kept = 0;
    for (int32_t i = 0; i < state->touch_count; i++) {
        if (!state->touches[i].ended || i - kept == limit) state->touches[kept++] = state->touches[i];
    }
    state->touch_count = kept;
}

static void move_mouse(kn_input_state *state, kn_vec2 to) {
    if (!state->has_mouse) state->mouse.position = to;
    state->has_mouse = true;
    move(&state->mouse.position, &state->mouse.motion, to);
}

/// A finger that lands while no other is down emulates the mouse until it lifts.
static void emulate_mouse(kn_input_state *state, const kn_input *input) {
    bool is_alone = true;
    for (int32_t i = 0; i < state->touch_count; i++)
        is_alone &= state->touches[i].ended;
    if (is_alone ? !input->is_down : !state->has_mouse_finger || state->mouse_finger != input->touch) return;
    state->mouse_finger = input->touch;
    state->has_mouse_finger = input->is_down;
    move_mouse(state, input->position);
    set_down(&state->keys[KN_MOUSE_LEFT], input->is_down);
}

static void apply_touch(kn_input_state *state, const kn_input *input) {
    emulate_mouse(state, input);
    for (int32_t i = 0; i < state->touch_count; i++) {
        kn_touch *touch = &state->touches[i];
        if (touch->id != input->touch || touch->ended) continue;
        move(&touch->position, &touch->motion, input->position);
        touch->ended = !input->is_down;
        return;
    }
    if (!input->is_down) return;
    if (state->touch_count == KN_MAX_TOUCHES) drop_ended(state, 1);
    if (state->touch_count == KN_MAX_TOUCHES) return;
    state->touches[state->touch_count++] =
        (kn_touch){ .id = input->touch, .position = input->position, .began = true };
}

void kn_pad_apply(kn_pad_state *pad, const kn_input *input) {
    pad->is_connected = input->kind != KN_INPUT_UNPLUG;
    if (input->kind == KN_INPUT_UNPLUG) release_pad(pad);
    if (input->kind == KN_INPUT_BUTTON) set_down(&pad->buttons[input->button], input->is_down);
    if (input->kind == KN_INPUT_CONTROL) pad->controls[input->control] = input->value;
}

static void apply(kn_input_state *state, const kn_input *input) {
    switch (input->kind) {
    case KN_INPUT_KEY: set_down(&state->keys[input->key], input->is_down); break;
    case KN_INPUT_MOUSE: move_mouse(state, input->position); break;
    case KN_INPUT_WHEEL: state->mouse.wheel = kn_vec2_add(state->mouse.wheel, input->wheel); break;
    case KN_INPUT_TOUCH: apply_touch(state, input); break;
    case KN_INPUT_PLUG:
    case KN_INPUT_UNPLUG:
    case KN_INPUT_BUTTON:
    case KN_INPUT_CONTROL: kn_pad_apply(&state->pads[input->gamepad], input); break;
    case KN_INPUT_FOCUS_LOST: release_all(state); break;
    case KN_INPUT_CLOSE:
    case KN_INPUT_MOUSE_AWAY: break;
    }
}

void kn_app_accept(kn_app *app, const kn_input *input) {
    kn_record(app, input);
    apply(&app->for_step, input);
    apply(&app->for_frame, input);
    kn_pointing_apply(&app->pointing, input);
    if (input->kind == KN_INPUT_FOCUS_LOST) app->gamepads.needs_resend = true;
    if (input->kind == KN_INPUT_CLOSE) kn_app_quit(app);

    // The hook is not called for events that it sends itself.
    if (!app->def.on_input || app->activity & KN_IN_INPUT) return;
    app->activity ^= KN_IN_INPUT;
    app->def.on_input(app, input, app->def.context);
    app->activity ^= KN_IN_INPUT;
}

kn_status kn_app_send(kn_app *app, const kn_input *input) {
    if (!app) return KN_ERROR_ARGUMENT;
    if (!input || !is_valid(input))
        return kn_app_fail(app->world, KN_ERROR_ARGUMENT,
                           "%s: the event is null, or a field is out of range; see kn_input_kind", __func__);
    // Live input is ignored during a replay; otherwise a nudge of the mouse would change the game.
    if (!kn_app_is_replaying(app) || input->kind == KN_INPUT_CLOSE) kn_app_accept(app, input);
    return KN_OK;
}

kn_input_state kn_input_take(kn_input_state *state) {
    kn_input_state taken = *state;
    for (int i = 0; i < KN_KEY_COUNT; i++)
        state->keys[i] &= KN_DOWN;
    for (int pad = 0; pad < KN_MAX_GAMEPADS; pad++) {
        for (int i = 0; i < KN_BUTTON_COUNT; i++)
            state->pads[pad].buttons[i] &= KN_DOWN;
    }
    state->mouse = (kn_mouse){ .position = state->mouse.position };
    drop_ended(state, KN_MAX_TOUCHES);
    for (int32_t i = 0; i < state->touch_count; i++)
        state->touches[i] = (kn_touch){ .id = state->touches[i].id, .position = state->touches[i].position };
    return taken;
}

static int key_bits(const kn_app *app, kn_key key) {
    return app && is_key(key) ? app->current_input.keys[key] : 0;
}

bool kn_key_is_down(const kn_app *app, kn_key key) {
    return key_bits(app, key) & KN_DOWN;
}

bool kn_key_was_pressed(const kn_app *app, kn_key key) {
    return key_bits(app, key) & KN_PRESSED;
}

bool kn_key_was_released(const kn_app *app, kn_key key) {
    return key_bits(app, key) & KN_RELEASED;
}

static int button_bits(const kn_app *app, int32_t gamepad, kn_button button) {
    return app && is_button(gamepad, button) ? app->current_input.pads[gamepad].buttons[button] : 0;
}

bool kn_button_is_down(const kn_app *app, int32_t gamepad, kn_button button) {
    return button_bits(app, gamepad, button) & KN_DOWN;
}

bool kn_button_was_pressed(const kn_app *app, int32_t gamepad, kn_button button) {
    return button_bits(app, gamepad, button) & KN_PRESSED;
}

bool kn_button_was_released(const kn_app *app, int32_t gamepad, kn_button button) {
    return button_bits(app, gamepad, button) & KN_RELEASED;
}

kn_mouse kn_app_mouse(const kn_app *app) {
    return app ? app->current_input.mouse : (kn_mouse){ 0 };
}

int32_t kn_app_touches(const kn_app *app, kn_touch touches[KN_MAX_TOUCHES]) {
    if (!app) return 0;
    if (touches)
        memcpy(touches, app->current_input.touches, (size_t)app->current_input.touch_count * sizeof *touches);
    return app->current_input.touch_count;
}

/// The zone is round, so that it does not pull a stick towards the axes.
static kn_vec2 past_dead_zone(float x, float y) {
    kn_vec2 stick = { x, y };
    float reach = (fminf(kn_vec2_length(stick), 1) - KN_DEAD_ZONE) / (1 - KN_DEAD_ZONE);
    return reach > 0 ? kn_vec2_scale(kn_vec2_normalize(stick), reach) : kn_vec2_zero;
}

kn_gamepad kn_app_gamepad(const kn_app *app, int32_t gamepad) {
    if (!app || !is_gamepad(gamepad)) return (kn_gamepad){ 0 };
    const kn_pad_state *pad = &app->current_input.pads[gamepad];
    const float *at = pad->controls;
    return (kn_gamepad){ .is_connected = pad->is_connected,
                         .left_stick = past_dead_zone(at[KN_CONTROL_LEFT_X], at[KN_CONTROL_LEFT_Y]),
                         .right_stick = past_dead_zone(at[KN_CONTROL_RIGHT_X], at[KN_CONTROL_RIGHT_Y]),
                         .left_trigger = fmaxf(at[KN_CONTROL_LEFT_TRIGGER], 0),
                         .right_trigger = fmaxf(at[KN_CONTROL_RIGHT_TRIGGER], 0) };
}

static float push(const kn_app *app, kn_key arrow, kn_key letter, kn_button button) {
    int bits = key_bits(app, arrow) | key_bits(app, letter) | button_bits(app, 0, button);
    return bits & (KN_DOWN | KN_PRESSED) ? 1 : 0;
}

kn_vec2 kn_app_direction(const kn_app *app) {
    kn_vec2 direction = kn_app_gamepad(app, 0).left_stick;
    direction.x +=
        push(app, KN_KEY_RIGHT, KN_KEY_D, KN_BUTTON_RIGHT) - push(app, KN_KEY_LEFT, KN_KEY_A, KN_BUTTON_LEFT);
    direction.y +=
        push(app, KN_KEY_DOWN, KN_KEY_S, KN_BUTTON_DOWN) - push(app, KN_KEY_UP, KN_KEY_W, KN_BUTTON_UP);
    return kn_vec2_length(direction) > 1 ? kn_vec2_normalize(direction) : direction;
}
