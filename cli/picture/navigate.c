// Moving the free cameras with the mouse and the keys.
#include "picture/viewer.h"

#include <math.h>

static const float click_travel = 4; // Points
static const float key_speed = 600;  // Points a second
static const float key_notches = 8;  // A second
static const float zoom_per_notch = 1.2f;
static const float turn_per_point = 0.008f; // Radians
static const float steepest = 1.55f;

// One frame's wishes. Lengths are in points.
typedef struct gesture {
    kn_vec2 drag;  ///< With the left button or the arrows.
    kn_vec2 slide; ///< With another button, or with Shift.
    float zoom;
    kn_vec2 focus; ///< What stays put in a zoom, from the middle of the view.
    float view_height;
} gesture;

static float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static bool is_held(const kn_app *app, kn_key key) {
    return kn_key_is_down(app, key) || kn_key_was_pressed(app, key);
}

static void move_pointer(pointer *state, kn_vec2 position, float pixel_ratio) {
    state->position = position;
    if (!state->button) return;
    state->is_dragging |= kn_vec2_distance(position, state->grip) > click_travel * pixel_ratio;
    if (!state->is_dragging) return;
    kn_vec2 *total = state->button == KN_MOUSE_LEFT ? &state->drag : &state->slide;
    *total = kn_vec2_add(*total, kn_vec2_sub(position, state->grip));
    state->grip = position;
}

void track_pointer(pointer *state, const kn_input *input, float pixel_ratio) {
    if (input->kind == KN_INPUT_MOUSE) move_pointer(state, input->position, pixel_ratio);
    if (input->kind == KN_INPUT_FOCUS_LOST) state->button = KN_KEY_NONE;
    if (input->kind != KN_INPUT_KEY || input->key < KN_MOUSE_LEFT) return;
    if (input->is_down && !state->button) {
        state->button = input->key;
        state->grip = state->position;
        state->is_dragging = false;
    } else if (!input->is_down && input->key == state->button) {
        state->button = KN_KEY_NONE;
        state->has_clicked |= input->key == KN_MOUSE_LEFT && !state->is_dragging;
        state->click = state->grip;
    }
}

static float key_axis(const kn_app *app, kn_key down, kn_key up) {
    return (float)(is_held(app, up) - is_held(app, down));
}

static gesture read_gesture(const kn_app *app, const pointer *state, float seconds) {
    kn_view view = kn_app_view(app);
    kn_mouse mouse = kn_app_mouse(app);
    float to_points = 1 / view.pixel_ratio;
    kn_vec2 arrows = { key_axis(app, KN_KEY_LEFT, KN_KEY_RIGHT), key_axis(app, KN_KEY_UP, KN_KEY_DOWN) };
    kn_vec2 drag =
        kn_vec2_sub(kn_vec2_scale(state->drag, to_points), kn_vec2_scale(arrows, key_speed * seconds));

    gesture wish = { .view_height = view.area.height * to_points };
    bool is_shifted = is_held(app, KN_KEY_LEFT_SHIFT) || is_held(app, KN_KEY_RIGHT_SHIFT);
    kn_vec2 slide = kn_vec2_scale(state->slide, to_points);
    wish.drag = is_shifted ? kn_vec2_zero : drag;
    wish.slide = is_shifted ? kn_vec2_add(slide, drag) : slide;
    float notches = mouse.wheel.y + key_axis(app, KN_KEY_MINUS, KN_KEY_EQUALS) * key_notches * seconds;
    wish.zoom = powf(zoom_per_notch, clamp(notches, -50, 50));
    kn_vec2 middle = { view.area.width / 2, view.area.height / 2 };
    if (mouse.wheel.y != 0) wish.focus = kn_vec2_scale(kn_vec2_sub(mouse.position, middle), to_points);
    return wish;
}

static void move_plan(plan *over, gesture wish) {
    float zoom = wish.zoom == 1 ? over->zoom : clamp(over->zoom * wish.zoom, 1e-9f, 1e9f);
    kn_vec2 pan = kn_vec2_scale(kn_vec2_add(wish.drag, wish.slide), -1 / over->zoom);
    kn_vec2 towards_focus = kn_vec2_scale(wish.focus, 1 / over->zoom - 1 / zoom);
    *over = (plan){ kn_vec2_add(over->center, kn_vec2_add(pan, towards_focus)), zoom };
}

static void move_orbit(orbit *around, gesture wish) {
    float units_per_point = orbit_height(*around) / wish.view_height;
    kn_vec3 pan = { -wish.slide.x * units_per_point, wish.slide.y * units_per_point, 0 };
    around->center = kn_vec3_add(around->center, kn_vec3_rotate(pan, orbit_rotation(*around)));
    around->yaw -= wish.drag.x * turn_per_point;
    around->pitch = clamp(around->pitch + wish.drag.y * turn_per_point, -steepest, steepest);
    if (wish.zoom != 1) around->distance = clamp(around->distance / wish.zoom, 1e-9f, 1e12f);
}

void navigate(kn_app *app, cameras *all, const pointer *state, bool in_3d, float seconds) {
    gesture wish = read_gesture(app, state, seconds);
    if (in_3d) {
        move_orbit(&all->orbit, wish);
    } else {
        move_plan(&all->plan, wish);
    }
}
