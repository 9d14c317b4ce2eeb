// `kaname trace`: the collision events, as a listener hears them.
#include "cli.h"

#include <inttypes.h>

static void print_event(kn_world *world, const kn_event *event, void *context) {
    const long *step = context;
    printf("{\"step\": %ld, \"event\": \"%s\", \"self\": ", *step, kn_event_name(world, event->type));
    print_json_text(stdout, kn_entity_name(world, event->self));
    fputs(", \"other\": ", stdout);
    print_json_text(stdout, kn_entity_name(world, event->other));
    printf(", \"self_id\": %" PRId64 ", \"other_id\": %" PRId64, kn_entity_id(world, event->self),
           event->other_id);
    if (event->type == KN_EVENT_EXIT) printf(", \"reason\": \"%s\"", kn_exit_reason_name(event->reason));
    fputs("}\n", stdout);
}

bool run_trace(kn_world *world, const arguments *given) {
    long step = 0;
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
        if (!kn_world_on(world, type, print_event, &step).bits) return false;
    }
    for (step = 1; step <= (long)given->steps && !ferror(stdout); step++) {
        if (kn_world_step(world, (float)given->dt) != KN_OK) return false;
    }
    return true;
}
