#include "event_log.h"

#include <stdio.h>
#include <string.h>

static void append(event_log *log, const char *separator, const char *text) {
    size_t length = strlen(log->text), room = sizeof log->text - length;
    assert_in_range(snprintf(log->text + length, room, "%s%s", length ? separator : "", text), 0, room - 1);
}

void log_note(event_log *log, const char *format, ...) {
    char entry[sizeof log->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry, sizeof entry, format, arguments);
    va_end(arguments);
    append(log, ", ", entry);
}

void log_event(kn_world *world, const kn_event *event, void *context) {
    event_log *log = context;
    append(log, ", ", kn_event_name(world, event->type));
    if (event->self.bits) append(log, " ", kn_entity_name(world, event->self));
    if (event->other.bits) {
        char id[32];
        snprintf(id, sizeof id, "#%lld", (long long)event->other_id);
        append(log, " ", kn_entity_id(world, event->other) == -1 ? id : kn_entity_name(world, event->other));
    }
    if (event->reason != KN_EXIT_NONE) append(log, " ", kn_exit_reason_name(event->reason));
}

void log_crossings(kn_world *world, kn_entity entity, event_log *log) {
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_ENTER; type++) {
        kn_listener listener = entity.bits ? kn_entity_on(world, entity, type, log_event, log)
                                           : kn_world_on(world, type, log_event, log);
        assert_true(listener.bits);
    }
}

void count_event(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    ++*(int *)context;
}

void destroy_entity(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    kn_entity_destroy(world, *(const kn_entity *)context);
}

void destroy_self(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    kn_entity_destroy(world, event->self);
}

kn_entity make_named(kn_world *world, const char *name, kn_entity parent) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .name = name, .parent = parent });
    assert_true(entity.bits);
    return entity;
}

kn_entity make_block(kn_world *world, const char *name, float x, const kn_collider_def *def) {
    kn_entity entity = make_rect(world, x, 0, 10, 10);
    assert_ok(kn_entity_set_name(world, entity, name));
    assert_ok(kn_collider_set(world, entity, def));
    return entity;
}

void move_to(kn_world *world, kn_entity entity, float x) {
    assert_ok(kn_entity_set_position2(world, entity, (kn_vec2){ x, 0 }));
}
