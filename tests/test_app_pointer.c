// The pointer events that an app sends by itself.
#include "screen.h"

#include <stdio.h>
#include <string.h>

/// A button from (0, 0) to (20, 20), and what it has heard: "over0 down0 ".
typedef struct button {
    screen *s;
    kn_entity entity;
    char heard[4096];
    kn_vec2 dragged;
} button;

static void hear(kn_world *world, const kn_event *event, void *context) {
    (void)world;
    static const char *const names[] = {
        [KN_EVENT_POINTER_OVER] = "over", [KN_EVENT_POINTER_OUT] = "out", [KN_EVENT_POINTER_DOWN] = "down",
        [KN_EVENT_POINTER_DRAG] = "drag", [KN_EVENT_POINTER_UP] = "up",   [KN_EVENT_POINTER_CLICK] = "click"
    };
    button *it = context;
    const kn_pointer_event *payload = event->payload;
    size_t length = strlen(it->heard);
    snprintf(it->heard + length, sizeof it->heard - length, "%s%d ", names[event->type], payload->pointer.id);
    if (event->type == KN_EVENT_POINTER_DRAG) it->dragged = kn_vec2_add(it->dragged, payload->motion);
}

static void open_button(screen *s, button *it) {
    kn_world *world = screen_open_plain(s);
    *it = (button){ .s = s, .entity = add_panel(world, kn_entity_null, (kn_rect){ 0, 0, 20, 20 }, RED) };
    for (kn_event_type type = KN_EVENT_POINTER_OVER; type <= KN_EVENT_POINTER_CLICK; type++)
        kn_entity_on(world, it->entity, type, hear, it);
}

static const char *heard_in_a_step(button *it) {
    it->heard[0] = 0;
    run_frame(it->s, STEP);
    return it->heard;
}

static void move_to(screen *s, float x) {
    send_input(s, (kn_input){ .kind = KN_INPUT_MOUSE, .position = { x, 5 } });
}

static void click(screen *s) {
    send_key(s, KN_MOUSE_LEFT, true);
    send_key(s, KN_MOUSE_LEFT, false);
}

static void touch_at(screen *s, int64_t id, float x, bool is_down) {
    send_input(s,
               (kn_input){ .kind = KN_INPUT_TOUCH, .touch = id, .position = { x, 5 }, .is_down = is_down });
}

SCREEN_TEST(a_mouse_that_never_moved_or_has_left_is_over_nothing) {
    button it;
    open_button(s, &it);
    click(s);
    assert_string_equal(heard_in_a_step(&it), "");
    move_to(s, 5);
    assert_string_equal(heard_in_a_step(&it), "over0 ");
    send_input(s, (kn_input){ .kind = KN_INPUT_MOUSE_AWAY });
    assert_string_equal(heard_in_a_step(&it), "out0 ");
    assert_string_equal(heard_in_a_step(&it), "");
    move_to(s, 5);
    assert_string_equal(heard_in_a_step(&it), "over0 ");
}

SCREEN_TEST(clicks_between_two_steps_land_where_they_were_made) {
    button it;
    open_button(s, &it);
    move_to(s, 5);
    click(s);
    click(s);
    send_key(s, KN_MOUSE_RIGHT, true);
    move_to(s, 40);
    click(s);
    run_frame(s, 0);
    assert_string_equal(it.heard, "");
    assert_string_equal(heard_in_a_step(&it), "over0 down0 up0 click0 down0 up0 click0 out0 ");
}

SCREEN_TEST(things_move_under_a_still_mouse) {
    button it;
    open_button(s, &it);
    move_to(s, 30);
    assert_string_equal(heard_in_a_step(&it), "");
    assert_ok(kn_entity_set_position2(s->world, it.entity, (kn_vec2){ 25, 0 }));
    assert_string_equal(heard_in_a_step(&it), "over0 ");
}

SCREEN_TEST(a_drag_goes_on_outside_the_window_but_does_not_click_there) {
    button it;
    open_button(s, &it);
    assert_ok(kn_entity_set_position2(s->world, it.entity, (kn_vec2){ -10, 0 }));
    move_to(s, 5);
    send_key(s, KN_MOUSE_LEFT, true);
    move_to(s, -2);
    assert_string_equal(heard_in_a_step(&it), "over0 down0 out0 drag0 ");
    move_to(s, -4);
    send_key(s, KN_MOUSE_LEFT, false);
    assert_string_equal(heard_in_a_step(&it), "drag0 up0 ");
    assert_near2(it.dragged, -9, 0, 1e-5);
}

SCREEN_TEST(a_tap_clicks_once_and_works_the_mouse) {
    button it;
    open_button(s, &it);
    for (int64_t id = 70; id < 72; id++) {
        touch_at(s, id, 7, true);
        touch_at(s, id, 7, false);
    }
    assert_string_equal(heard_in_a_step(&it), "over1 down1 up1 click1 out1 over1 down1 up1 click1 out1 ");
    assert_true(kn_key_was_pressed(s->app, KN_MOUSE_LEFT) && !kn_key_is_down(s->app, KN_MOUSE_LEFT));
    assert_near2(kn_app_mouse(s->app).position, 7, 5, 0);
}

SCREEN_TEST(each_finger_keeps_its_pointer_and_only_the_first_works_the_mouse) {
    button it;
    open_button(s, &it);
    touch_at(s, 70, 40, true);
    touch_at(s, 71, 5, true);
    assert_string_equal(heard_in_a_step(&it), "over2 down2 ");
    touch_at(s, 70, 41, false);
    touch_at(s, 71, 8, true);
    touch_at(s, 99, 5, false);
    assert_string_equal(heard_in_a_step(&it), "drag2 ");
    assert_false(kn_key_is_down(s->app, KN_MOUSE_LEFT));
    assert_near2(kn_app_mouse(s->app).position, 41, 5, 0);
    for (int64_t id = 1; id < KN_MAX_TOUCHES; id++)
        touch_at(s, id, 40, true);
    touch_at(s, 72, 5, true);
    assert_string_equal(heard_in_a_step(&it), "");
}

SCREEN_TEST(losing_the_focus_releases_without_a_click) {
    button it;
    open_button(s, &it);
    move_to(s, 5);
    send_key(s, KN_MOUSE_LEFT, true);
    touch_at(s, 70, 5, true);
    assert_string_equal(heard_in_a_step(&it), "over0 down0 over1 down1 ");
    send_input(s, (kn_input){ .kind = KN_INPUT_FOCUS_LOST });
    assert_string_equal(heard_in_a_step(&it), "out0 up0 out1 up1 ");
}

SCREEN_TEST(a_flood_of_clicks_leaves_nothing_held) {
    button it;
    open_button(s, &it);
    move_to(s, 5);
    for (int i = 0; i < 1000; i++)
        click(s);
    touch_at(s, 70, 5, true);
    assert_mentions(heard_in_a_step(&it), "click0 over1 down1 ");
    touch_at(s, 70, 5, false);
    assert_string_equal(heard_in_a_step(&it), "up1 click1 out1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_mouse_that_never_moved_or_has_left_is_over_nothing),
        SCREEN_TEST_ENTRY(clicks_between_two_steps_land_where_they_were_made),
        SCREEN_TEST_ENTRY(things_move_under_a_still_mouse),
        SCREEN_TEST_ENTRY(a_drag_goes_on_outside_the_window_but_does_not_click_there),
        SCREEN_TEST_ENTRY(a_tap_clicks_once_and_works_the_mouse),
        SCREEN_TEST_ENTRY(each_finger_keeps_its_pointer_and_only_the_first_works_the_mouse),
        SCREEN_TEST_ENTRY(losing_the_focus_releases_without_a_click),
        SCREEN_TEST_ENTRY(a_flood_of_clicks_leaves_nothing_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
