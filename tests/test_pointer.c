// Pointer events.
#include "drawn.h"

static kn_entity make_card(kn_world *world, const char *name, kn_entity parent, float x, event_log *log) {
    kn_entity card = kn_entity_create(
        world, &(kn_entity_def){ .name = name, .parent = parent, .position = { x, 0 }, .size = { 40, 40 } });
    kn_graphic_add(world, card, &(kn_graphic_def){ .fill = kn_color_white });
    for (kn_event_type type = KN_EVENT_POINTER_OVER; log && type <= KN_EVENT_POINTER_CLICK; type++)
        kn_entity_on(world, card, type, log_event, log);
    return card;
}

static void point(kn_world *world, float x, bool is_down) {
    assert_ok(kn_pointer_send(world, &usual_view, (kn_pointer){ .position = { x, 10 }, .is_down = is_down }));
}

#define assert_point_logs(x, is_down, wanted) (point(world, x, is_down), assert_log(&log, wanted))

WORLD_TEST(events_come_topmost_first) {
    event_log log = { 0 };
    kn_entity a = make_card(world, "a", kn_entity_null, 0, &log);
    make_card(world, "b", kn_entity_null, 20, &log);
    assert_point_logs(30, false, "pointer_over b, pointer_over a");
    assert_point_logs(30, false, "");
    kn_entity_set_z_index(world, a, 1);
    assert_point_logs(30, true, "pointer_down a, pointer_down b");
    assert_point_logs(50, true, "pointer_out a, pointer_drag a, pointer_drag b");
    assert_point_logs(50, false, "pointer_up a, pointer_up b, pointer_click b");
    assert_ok(kn_pointer_send(world, &usual_view, (kn_pointer){ .position = { 50, 10 }, .is_away = true }));
    assert_log(&log, "pointer_out b");
}

static void consume(kn_world *world, const kn_event *event, void *context) {
    (void)event, (void)context;
    kn_pointer_consume(world);
}

WORLD_TEST(a_press_can_be_kept_and_parts_stand_for_their_button) {
    event_log log = { 0 };
    make_card(world, "table", kn_entity_null, 100, &log);
    kn_entity button = make_card(world, "button", kn_entity_null, 0, &log);
    make_card(world, "label", button, 100, NULL);
    kn_entity_on(world, button, KN_EVENT_POINTER_DOWN, consume, NULL);
    assert_point_logs(110, true, "pointer_over button, pointer_over table, pointer_down button");
    assert_point_logs(110, false, "pointer_up button, pointer_click button");
}

static void drag(kn_world *world, const kn_event *event, void *local) {
    const kn_pointer_event *pointer = event->payload;
    kn_entity_translate2(world, event->self, pointer->motion);
    *(kn_vec2 *)local = pointer->local;
}

WORLD_TEST(a_drag_follows_under_a_mirrored_and_scaled_parent) {
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 200, 0 } });
    kn_entity_set_scale2(world, parent, (kn_vec2){ -2, 2 });
    kn_entity card = make_card(world, "card", parent, 0, NULL);
    kn_vec2 local = { 0, 0 };
    kn_entity_on(world, card, KN_EVENT_POINTER_DRAG, drag, &local);
    point(world, 190, true);
    point(world, 90, true);
    assert_near2(kn_entity_position2(world, card), 50, 0, 1e-4);
    assert_near2(local, 55, 5, 1e-4);
}

WORLD_TEST(the_paused_hidden_and_destroyed_hear_only_the_end) {
    event_log log = { 0 };
    kn_entity card = make_card(world, "card", kn_entity_null, 0, &log);
    assert_point_logs(10, true, "pointer_over card, pointer_down card");
    kn_entity_set_paused(world, card, true);
    assert_point_logs(12, false, "pointer_out card, pointer_up card");
    kn_entity_set_paused(world, card, false);
    kn_entity_set_hidden(world, card, true);
    assert_point_logs(10, false, "");
    kn_entity_set_hidden(world, card, false);
    kn_entity_on(world, card, KN_EVENT_POINTER_DOWN, destroy_self, NULL);
    assert_point_logs(10, true, "pointer_over card, pointer_down card");
    assert_point_logs(12, false, "");
}

WORLD_TEST(a_card_hidden_while_pressed_is_not_dragged) {
    event_log log = { 0 };
    kn_entity card = make_card(world, "card", kn_entity_null, 0, &log);
    assert_point_logs(10, true, "pointer_over card, pointer_down card");
    kn_entity_set_hidden(world, card, true);
    assert_point_logs(12, true, "pointer_out card");
    assert_point_logs(12, false, "pointer_up card");
}

static void pause_other(kn_world *world, const kn_event *event, void *other) {
    (void)event;
    kn_entity_set_paused(world, *(kn_entity *)other, true);
}

WORLD_TEST(what_a_handler_pauses_hears_only_the_end_of_what_began) {
    event_log log = { 0 };
    kn_entity level = make_card(world, "level", kn_entity_null, 0, &log);
    kn_entity button = make_card(world, "button", kn_entity_null, 0, NULL);
    kn_entity_once(world, button, KN_EVENT_POINTER_OVER, pause_other, &level);
    kn_entity_once(world, button, KN_EVENT_POINTER_DOWN, pause_other, &level);
    assert_point_logs(10, false, "");
    assert_point_logs(10, false, "");
    kn_entity_set_paused(world, level, false);
    assert_point_logs(10, true, "pointer_over level");
    assert_point_logs(10, false, "pointer_out level");

    kn_entity_once(world, button, KN_EVENT_POINTER_CLICK, pause_other, &level);
    kn_entity_set_paused(world, level, false);
    assert_point_logs(10, true, "pointer_over level, pointer_down level");
    assert_point_logs(10, false, "pointer_up level");
}

WORLD_TEST(each_finger_is_a_pointer_and_a_bare_box_can_be_pressed) {
    int downs = 0;
    kn_entity zone = kn_entity_create(world, &(kn_entity_def){ .size = { 50, 50 } });
    kn_entity_on(world, zone, KN_EVENT_POINTER_DOWN, count_event, &downs);
    for (int32_t id = 0; id <= KN_MAX_POINTERS; id++)
        assert_status(kn_pointer_send(world, &usual_view, (kn_pointer){ id, { 5, 5 }, .is_down = true }),
                      id < KN_MAX_POINTERS ? KN_OK : KN_ERROR_ARGUMENT);
    assert_int_equal(downs, KN_MAX_POINTERS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(events_come_topmost_first),
        WORLD_TEST_ENTRY(a_press_can_be_kept_and_parts_stand_for_their_button),
        WORLD_TEST_ENTRY(a_drag_follows_under_a_mirrored_and_scaled_parent),
        WORLD_TEST_ENTRY(the_paused_hidden_and_destroyed_hear_only_the_end),
        WORLD_TEST_ENTRY(a_card_hidden_while_pressed_is_not_dragged),
        WORLD_TEST_ENTRY(what_a_handler_pauses_hears_only_the_end_of_what_began),
        WORLD_TEST_ENTRY(each_finger_is_a_pointer_and_a_bare_box_can_be_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
