// What happened, as one line of text, so that a test can state a whole sequence at once.
#ifndef KN_TEST_EVENT_LOG_H
#define KN_TEST_EVENT_LOG_H

#include "test.h"

/// Entries are separated by ", ".
typedef struct event_log {
    char text[2048];
} event_log;

void log_note(event_log *log, const char *format, ...) __attribute__((format(printf, 2, 3)));

/// A handler whose context is a log. It notes the type, `self`, `other` and the reason, as far as the event
/// has them: "enter ball zone". One that has been freed goes by its id: "exit zone #1 destroyed".
void log_event(kn_world *world, const kn_event *event, void *context);

/// Logs the exits and enters of `entity`, or of every entity if it is null.
void log_crossings(kn_world *world, kn_entity entity, event_log *log);

/// Compares the log, and empties it.
#define assert_log(log, wanted) (assert_string_equal((log)->text, wanted), (void)((log)->text[0] = 0))

/// Steps, and then does the same.
#define assert_step_logs(world, log, wanted) (assert_ok(kn_world_step(world, STEP)), assert_log(log, wanted))

/// For calls that tell of failure by a null handle or pointer.
#define assert_refused(world, result, status)                                                                \
    (assert_false(result), assert_status(kn_world_last_status(world), status))

/// Handlers that add 1 to the int, or destroy the entity, that their context points to.
void count_event(kn_world *world, const kn_event *event, void *context);
void destroy_entity(kn_world *world, const kn_event *event, void *context);

void destroy_self(kn_world *world, const kn_event *event, void *context);

/// Entities with names, for the log.
kn_entity make_named(kn_world *world, const char *name, kn_entity parent);

/// A root with a 10x10 collider centred on (x, 0). `def` may be null.
kn_entity make_block(kn_world *world, const char *name, float x, const kn_collider_def *def);

void move_to(kn_world *world, kn_entity entity, float x);

#endif
