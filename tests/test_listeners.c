// Listeners: adding and removing them, users' own events, updates, destroy events, and the order of a step.
#include "event_log.h"

// The context of a listener that notes its own name, so that a log shows who was called.
typedef struct voice {
    event_log *log;
    const char *name;
} voice;

static void speak(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    const voice *speaker = context;
    log_note(speaker->log, "%s", speaker->name);
}

#define VOICE(log, name) speak, (&(voice){ log, name })

static void turn_off(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    kn_listener_off(world, *(kn_listener *)context);
}

// Types

WORLD_TEST(a_name_gives_the_same_type_every_time) {
    char name[] = "ping";
    kn_event_type ping = kn_event_register(world, name);
    name[1] = 'o';
    kn_event_type pong = kn_event_register(world, name);
    assert_int_equal(kn_event_register(world, "ping"), ping);

    event_log log = { 0 };
    for (kn_event_type type = -1; type <= pong + 1; type++)
        log_note(&log, "[%s]", kn_event_name(world, type));
    assert_log(&log, "[], [], [update], [late_update], [destroy], [exit], [enter], [hit], [bump], [frame], "
                     "[clip_end], [tween_end], [timer], [pointer_over], [pointer_out], [pointer_down], "
                     "[pointer_drag], [pointer_up], [pointer_click], [ping], [pong], []");
    for (int reason = -1; reason <= KN_EXIT_FILTERED + 1; reason++)
        log_note(&log, "[%s]", kn_exit_reason_name((kn_exit_reason)reason));
    assert_log(&log, "[], [], [parted], [destroyed], [disabled], [filtered], []");
}

WORLD_TEST(built_in_events_belong_to_the_world) {
    kn_entity entity = kn_entity_create(world, NULL);
    for (kn_event_type type = KN_EVENT_UPDATE; type <= KN_EVENT_HIT; type++) {
        assert_refused(world, kn_event_register(world, kn_event_name(world, type)), KN_ERROR_EXISTS);
        assert_status(kn_world_emit(world, type, NULL), KN_ERROR_ARGUMENT);
        assert_status(kn_entity_emit(world, entity, type, NULL), KN_ERROR_ARGUMENT);
    }
}

WORLD_TEST(wrong_arguments_are_refused) {
    kn_event_type ping = kn_event_register(world, "ping");
    kn_entity entity = kn_entity_create(world, NULL);
    const char *const names[] = { NULL, "", "\xFF" };
    const kn_event_type types[] = { 0, -1, ping + 1 };
    for (int i = 0; i < 3; i++) {
        assert_refused(world, kn_event_register(world, names[i]), KN_ERROR_ARGUMENT);
        assert_refused(world, kn_world_on(world, types[i], speak, NULL).bits, KN_ERROR_ARGUMENT);
        assert_refused(world, kn_entity_once(world, entity, types[i], speak, NULL).bits, KN_ERROR_ARGUMENT);
        assert_status(kn_world_emit(world, types[i], NULL), KN_ERROR_ARGUMENT);
    }
    assert_refused(world, kn_world_once(world, ping, NULL, NULL).bits, KN_ERROR_ARGUMENT);
    assert_refused(world, kn_entity_on(world, entity, ping, NULL, NULL).bits, KN_ERROR_ARGUMENT);

    kn_entity_destroy(world, entity);
    assert_refused(world, kn_entity_on(world, entity, ping, speak, NULL).bits, KN_ERROR_STALE);
    assert_refused(world, kn_entity_on(world, kn_entity_null, ping, speak, NULL).bits, KN_ERROR_STALE);
    assert_status(kn_entity_emit(world, entity, ping, NULL), KN_ERROR_STALE);
    assert_int_equal(fixture->errors, 17);
}

// Emitting

static void keep_event(kn_world *world, const kn_event *event, void *context) {
    (void)world;
    *(kn_event *)context = *event;
}

WORLD_TEST(an_emit_carries_its_payload_and_nothing_else) {
    kn_event_type ping = kn_event_register(world, "ping");
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .user = 5, .disabled = true });
    kn_event heard = { 0 };
    kn_world_on(world, ping, keep_event, &heard);
    assert_ok(kn_entity_emit(world, entity, ping, &ping));
    assert_int_equal(heard.type, ping);
    assert_same_entity(heard.self, entity);
    assert_ptr_equal(heard.payload, &ping);
    assert_false(heard.other.bits || heard.other_id || heard.other_user || heard.reason || heard.dt != 0);

    assert_ok(kn_world_emit(world, ping, NULL));
    assert_false(heard.self.bits || heard.payload);
}

WORLD_TEST(listeners_are_called_in_order_of_registration_wherever_they_are) {
    event_log log = { 0 };
    kn_event_type ping = kn_event_register(world, "ping");
    kn_entity parent = kn_entity_create(world, NULL), entity = make_named(world, NULL, parent);
    kn_listener first = kn_entity_on(world, entity, ping, VOICE(&log, "own 1"));
    kn_world_on(world, ping, VOICE(&log, "world 2"));
    kn_entity_on(world, entity, kn_event_register(world, "pong"), VOICE(&log, "other type"));
    kn_entity_on(world, parent, ping, VOICE(&log, "other entity"));
    kn_entity_on(world, entity, ping, VOICE(&log, "own 3"));
    assert_ok(kn_entity_emit(world, entity, ping, NULL));
    assert_log(&log, "own 1, world 2, own 3");

    // The newcomer takes the room of the first, but neither its turn nor its handle.
    kn_listener_off(world, first);
    kn_world_on(world, ping, VOICE(&log, "world 4"));
    kn_listener_off(world, first);
    kn_listener_off(world, (kn_listener){ 0 });
    kn_listener_off(world, (kn_listener){ UINT64_MAX });
    assert_ok(kn_entity_emit(world, entity, ping, NULL));
    assert_log(&log, "world 2, own 3, world 4");
    assert_ok(kn_world_emit(world, ping, NULL));
    assert_log(&log, "world 2, world 4");
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(listeners_go_with_their_entity) {
    int heard = 0;
    kn_event_type ping = kn_event_register(world, "ping");
    kn_entity entity = kn_entity_create(world, NULL);
    kn_listener old = kn_entity_on(world, entity, ping, count_event, &heard);
    kn_entity_on(world, entity, KN_EVENT_UPDATE, count_event, &heard);
    kn_entity_destroy(world, entity);

    kn_entity heir = kn_entity_create(world, NULL);
    kn_entity_on(world, heir, ping, count_event, &heard);
    kn_listener_off(world, old);
    assert_ok(kn_entity_emit(world, heir, ping, NULL));
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(heard, 1);
}

static void log_and_emit_again(kn_world *world, const kn_event *event, void *context) {
    speak(world, event, context);
    assert_ok(kn_entity_emit(world, event->self, event->type, NULL));
}

WORLD_TEST(a_once_listener_is_gone_before_it_is_called) {
    event_log log = { 0 };
    kn_event_type ping = kn_event_register(world, "ping");
    kn_entity entity = kn_entity_create(world, NULL);
    kn_entity_once(world, entity, ping, log_and_emit_again, &(voice){ &log, "own" });
    kn_world_once(world, ping, log_and_emit_again, &(voice){ &log, "world" });
    kn_listener_off(world, kn_world_once(world, ping, VOICE(&log, "cancelled")));
    assert_ok(kn_entity_emit(world, entity, ping, NULL));
    assert_ok(kn_entity_emit(world, entity, ping, NULL));
    assert_log(&log, "own, world");
}

static void emit_until_refused(kn_world *world, const kn_event *event, void *context) {
    int depth = ++*(int *)context;
    assert_status(kn_world_emit(world, event->type, NULL),
                  depth < KN_MAX_EMIT_DEPTH ? KN_OK : KN_ERROR_LIMIT);
}

WORLD_TEST(emits_nest_up_to_a_limit) {
    int depth;
    kn_event_type echo = kn_event_register(world, "echo");
    kn_world_on(world, echo, emit_until_refused, &depth);
    for (int round = 1; round <= 2; round++) {
        depth = 0;
        assert_ok(kn_world_emit(world, echo, NULL));
        assert_int_equal(depth, KN_MAX_EMIT_DEPTH);
        assert_int_equal(fixture->errors, round);
    }
}

// Changes inside handlers. Emits and updates walk the listeners in different ways, so both are tried.

static void raise_event(kn_world *world, kn_entity entity, kn_event_type type) {
    assert_ok(type == KN_EVENT_UPDATE ? kn_world_step(world, STEP)
                                      : kn_entity_emit(world, entity, type, NULL));
}

WORLD_TEST(a_listener_removed_during_its_event_is_not_called) {
    const kn_event_type types[] = { KN_EVENT_UPDATE, kn_event_register(world, "ping") };
    for (int i = 0; i < COUNT_OF(types); i++) {
        event_log log = { 0 };
        kn_entity entity = kn_entity_create(world, NULL);
        kn_listener itself, next;
        itself = kn_entity_on(world, entity, types[i], turn_off, &itself);
        kn_entity_on(world, entity, types[i], turn_off, &next);
        next = kn_entity_on(world, entity, types[i], VOICE(&log, "removed"));
        kn_entity_on(world, entity, types[i], turn_off, &next);
        kn_entity_on(world, entity, types[i], VOICE(&log, "last"));
        raise_event(world, entity, types[i]);
        raise_event(world, entity, types[i]);
        assert_log(&log, "last, last");
        kn_entity_destroy(world, entity);
    }
}

static void add_a_thousand_listeners(kn_world *world, const kn_event *event, void *context) {
    for (int i = 0; i < 500; i++) {
        kn_entity_once(world, event->self, event->type, count_event, context);
        kn_world_once(world, event->type, count_event, context);
    }
}

WORLD_TEST(a_listener_added_during_an_event_waits_for_the_next) {
    const kn_event_type types[] = { KN_EVENT_UPDATE, kn_event_register(world, "ping") };
    for (int i = 0; i < COUNT_OF(types); i++) {
        int heard = 0;
        kn_entity entity = kn_entity_create(world, NULL);
        kn_entity_once(world, entity, types[i], add_a_thousand_listeners, &heard);
        kn_entity_once(world, entity, types[i], count_event, &heard);
        raise_event(world, entity, types[i]);
        assert_int_equal(heard, 1);
        raise_event(world, entity, types[i]);
        assert_int_equal(heard, 1001);
    }
}

static void check_dead_but_readable(kn_world *world, const kn_event *event, void *context) {
    kn_entity self = event->self;
    assert_false(kn_entity_is_alive(world, self) || kn_entity_is_active(world, self));
    assert_int_equal(kn_entity_user(world, self), 7);
    assert_near2(kn_entity_world_position2(world, self), 11, 0, 0);

    assert_int_equal(kn_world_entity_count(world), 1);
    assert_int_equal(kn_entity_child_count(world, kn_entity_parent(world, self)), 0);
    assert_false(kn_world_find_name(world, "victim").bits || kn_world_find_id(world, 1).bits);
    assert_status(kn_entity_set_parent(world, self, kn_entity_null), KN_ERROR_STALE);
    assert_refused(world, kn_entity_create(world, &(kn_entity_def){ .parent = self }).bits, KN_ERROR_STALE);
    kn_entity_destroy(world, self);
    log_event(world, event, context);
}

WORLD_TEST(an_entity_destroyed_in_a_handler_is_readable_until_the_emit_ends) {
    event_log log = { 0 };
    kn_event_type ping = kn_event_register(world, "ping");
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 10 } });
    kn_entity victim = kn_entity_create(
        world, &(kn_entity_def){ .name = "victim", .parent = parent, .user = 7, .position = { 1 } });
    kn_entity_on(world, victim, KN_EVENT_DESTROY, check_dead_but_readable, &log);
    kn_entity_on(world, victim, ping, destroy_self, NULL);
    kn_entity_on(world, victim, ping, check_dead_but_readable, &log);
    assert_ok(kn_entity_emit(world, victim, ping, NULL));
    assert_log(&log, "ping victim, destroy victim");
    assert_int_equal(kn_entity_id(world, victim), -1);
}

static void try_busy_calls(kn_world *world, const kn_event *event, void *context) {
    assert_status(kn_world_step(world, STEP), KN_ERROR_BUSY);
    assert_status(kn_world_reset(world), KN_ERROR_BUSY);
    assert_status(kn_world_destroy(world), KN_ERROR_BUSY);
    log_note(context, "%s", kn_event_name(world, event->type));
}

WORLD_TEST(no_handler_may_step_reset_or_destroy_the_world) {
    event_log log = { 0 };
    kn_event_type ping = kn_event_register(world, "ping");
    for (kn_event_type type = KN_EVENT_UPDATE; type <= ping; type++)
        kn_world_once(world, type, try_busy_calls, &log);
    kn_entity a = make_block(world, "a", 0, NULL);
    make_block(world, "b", 5, NULL);
    assert_ok(kn_world_emit(world, ping, NULL));
    assert_step_logs(world, &log, "ping, update, enter, hit, late_update");
    kn_entity_destroy(world, a);
    assert_step_logs(world, &log, "destroy, exit");
}

// Updates

WORLD_TEST(updates_go_by_registration_and_skip_the_inactive) {
    const kn_event_type types[] = { KN_EVENT_UPDATE, KN_EVENT_LATE_UPDATE };
    for (int i = 0; i < COUNT_OF(types); i++) {
        event_log log = { 0 };
        kn_event heard = { 0 };
        kn_entity parent = kn_entity_create(world, NULL), child = make_named(world, NULL, parent);
        kn_entity doomed = kn_entity_create(world, NULL);
        kn_entity_on(world, child, types[i], VOICE(&log, "child"));
        kn_world_on(world, types[i], VOICE(&log, "world"));
        kn_world_on(world, types[i], keep_event, &heard);
        kn_world_on(world, types[i], destroy_entity, &doomed);
        kn_entity_on(world, doomed, types[i], VOICE(&log, "doomed"));
        kn_entity_on(world, parent, types[i], VOICE(&log, "parent"));
        assert_step_logs(world, &log, "child, world, parent");
        assert_false(heard.self.bits);
        assert_near(heard.dt, STEP, 0);

        assert_ok(kn_entity_set_enabled(world, parent, false));
        assert_step_logs(world, &log, "world");
        assert_ok(kn_entity_set_enabled(world, parent, true));
        assert_step_logs(world, &log, "child, world, parent");
        assert_ok(kn_world_reset(world));
    }
}

static void log_position(kn_world *world, const kn_event *event, void *context) {
    log_note(context, "%s at %g", kn_event_name(world, event->type),
             kn_entity_position2(world, event->self).x);
}

static void move_by_100(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    assert_ok(kn_entity_translate2(world, event->self, (kn_vec2){ 100, 0 }));
}

// The runner reaches the goal only if detection comes after both its velocity and its update.
WORLD_TEST(a_step_runs_its_phases_in_order) {
    event_log log = { 0 };
    kn_entity runner = make_block(world, "runner", 0, NULL), flag = make_named(world, "flag", kn_entity_null);
    make_block(world, "start", 0, NULL);
    make_block(world, "goal", 150, NULL);
    assert_ok(kn_world_step(world, 1));

    assert_ok(kn_entity_set_velocity2(world, runner, (kn_vec2){ 50, 0 }));
    kn_world_on(world, KN_EVENT_DESTROY, log_event, &log);
    kn_world_on(world, KN_EVENT_UPDATE, destroy_entity, &flag);
    for (kn_event_type type = KN_EVENT_HIT; type >= KN_EVENT_UPDATE; type--)
        kn_entity_on(world, runner, type, log_position, &log);
    kn_entity_on(world, runner, KN_EVENT_UPDATE, move_by_100, NULL);
    assert_ok(kn_world_step(world, 1));
    assert_log(&log, "update at 50, exit at 150, enter at 150, hit at 150, late_update at 150, destroy flag");
}

// Destroy events

WORLD_TEST(destroy_events_come_at_once_and_parents_first) {
    event_log log = { 0 };
    kn_entity leaf = make_named(world, "leaf", kn_entity_null),
              root = make_named(world, "root", kn_entity_null);
    assert_ok(kn_entity_set_parent(world, leaf, make_named(world, "branch", root)));
    assert_ok(kn_entity_set_enabled(world, make_named(world, "disabled", root), false));
    kn_world_on(world, KN_EVENT_DESTROY, log_event, &log);
    kn_entity_destroy(world, root);
    assert_log(&log, "destroy root, destroy branch, destroy leaf, destroy disabled");
}

static void destroy_the_one_in_user(kn_world *world, const kn_event *event, void *context) {
    count_event(world, event, context);
    kn_entity_destroy(world, (kn_entity){ kn_entity_user(world, event->self) });
}

WORLD_TEST(a_long_chain_of_destroy_handlers_needs_no_stack) {
    int heard = 0;
    kn_entity newest = kn_entity_null;
    for (int i = 0; i < 100000; i++) {
        newest = kn_entity_create(world, &(kn_entity_def){ .user = newest.bits });
        kn_entity_on(world, newest, KN_EVENT_DESTROY, destroy_the_one_in_user, &heard);
    }
    kn_entity_destroy(world, newest);
    assert_int_equal(heard, 100000);
    assert_int_equal(kn_world_entity_count(world), 0);
    assert_int_equal(fixture->errors, 0);
}

static void split_like_an_asteroid(kn_world *world, const kn_event *event, void *context) {
    count_event(world, event, context);
    uint64_t size = kn_entity_user(world, event->self);
    for (int half = 0; half < 2 && size > 0; half++) {
        kn_entity piece = kn_entity_create(world, &(kn_entity_def){ .user = size - 1 });
        if (size > 1) kn_entity_destroy(world, piece);
    }
}

WORLD_TEST(destroy_handlers_may_create_and_destroy) {
    int heard = 0;
    kn_world_on(world, KN_EVENT_DESTROY, split_like_an_asteroid, &heard);
    kn_entity_destroy(world, kn_entity_create(world, &(kn_entity_def){ .user = 10 }));
    assert_int_equal(heard, 1023);
    assert_int_equal(kn_world_entity_count(world), 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_name_gives_the_same_type_every_time),
        WORLD_TEST_ENTRY(built_in_events_belong_to_the_world),
        WORLD_TEST_ENTRY(wrong_arguments_are_refused),
        WORLD_TEST_ENTRY(an_emit_carries_its_payload_and_nothing_else),
        WORLD_TEST_ENTRY(listeners_are_called_in_order_of_registration_wherever_they_are),
        WORLD_TEST_ENTRY(listeners_go_with_their_entity),
        WORLD_TEST_ENTRY(a_once_listener_is_gone_before_it_is_called),
        WORLD_TEST_ENTRY(emits_nest_up_to_a_limit),
        WORLD_TEST_ENTRY(a_listener_removed_during_its_event_is_not_called),
        WORLD_TEST_ENTRY(a_listener_added_during_an_event_waits_for_the_next),
        WORLD_TEST_ENTRY(an_entity_destroyed_in_a_handler_is_readable_until_the_emit_ends),
        WORLD_TEST_ENTRY(no_handler_may_step_reset_or_destroy_the_world),
        WORLD_TEST_ENTRY(updates_go_by_registration_and_skip_the_inactive),
        WORLD_TEST_ENTRY(a_step_runs_its_phases_in_order),
        WORLD_TEST_ENTRY(destroy_events_come_at_once_and_parents_first),
        WORLD_TEST_ENTRY(a_long_chain_of_destroy_handlers_needs_no_stack),
        WORLD_TEST_ENTRY(destroy_handlers_may_create_and_destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
