// `kaname trace`: the collision events, as a listener hears them.
#include "cli.h"

#include <inttypes.h>

static kn_shape_kind kind_of_part(kn_world *world, kn_entity entity, kn_part part) {
    kn_collider_def def = kn_collider_get(world, entity);
    if (!def.grid && !def.shapes) return def.shape;
    uint32_t kind = kn_collider_tile(world, entity, part.column, part.row) & ~KN_TILE_FLIPS;
    kn_tile_kind list =
        def.grid && kind ? def.grid->kinds[kind - 1] : (kn_tile_kind){ def.shapes, def.shape_count };
    // A bump that was waiting in a saved game may be older than the collider.
    return list.shapes && part.shape >= 0 && part.shape < list.shape_count ? list.shapes[part.shape].kind
                                                                           : KN_SHAPE_RECT;
}

static void print_normal(kn_world *world, const kn_event *event, bool is_3d) {
    kn_contact3 contact;
    if (kn_event_contact3(world, event, &contact) != KN_OK) return;
    const float normal[] = { contact.normal.x, contact.normal.y, contact.normal.z };
    for (int axis = 0; axis < (is_3d ? 3 : 2); axis++) {
        fputs(axis ? ", " : ", \"normal\": [", stdout);
        print_number(normal[axis]);
    }
    fputc(']', stdout);
}

// The part is that of the side that was met, and only the fields that apply to its collider are printed.
static void print_impact(kn_world *world, const kn_event *event) {
    const kn_impact *impact = &event->impact;
    kn_entity met = impact->mover.bits == event->self.bits ? event->other : event->self;
    kn_collider_def def = kn_collider_get(world, met);
    kn_part part = impact->part;
    kn_shape_kind kind = kind_of_part(world, met, part);

    printf(", \"mover_id\": %" PRId64, kn_entity_id(world, impact->mover));
    if (event->type != KN_EVENT_BUMP) {
        fputs(", \"fraction\": ", stdout);
        print_number(impact->fraction);
    }
    print_normal(world, event, kind >= KN_SHAPE_BOX);
    if (def.grid) printf(", \"tile\": [%" PRId32 ", %" PRId32 "]", part.column, part.row);
    if (def.grid || def.shapes) printf(", \"shape\": %" PRId32, part.shape);
    if (kind == KN_SHAPE_POLYLINE || kind == KN_SHAPE_MESH) printf(", \"element\": %" PRId32, part.element);
}

static void print_event(kn_world *world, const kn_event *event, void *context) {
    const long *step = context;
    printf("{\"step\": %ld, \"event\": \"%s\", \"self\": ", *step, kn_event_name(world, event->type));
    print_json_text(stdout, kn_entity_name(world, event->self));
    fputs(", \"other\": ", stdout);
    print_json_text(stdout, kn_entity_name(world, event->other));
    printf(", \"self_id\": %" PRId64 ", \"other_id\": %" PRId64, kn_entity_id(world, event->self),
           event->other_id);
    if (event->type == KN_EVENT_EXIT) printf(", \"reason\": \"%s\"", kn_exit_reason_name(event->reason));
    if (event->impact.mover.bits) print_impact(world, event);
    fputs("}\n", stdout);
}

static int trace(kn_world *world, const arguments *given) {
    long step = 0;
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_BUMP; type++) {
        if (!kn_world_on(world, type, print_event, &step).bits) return EXIT_BAD_FILE;
    }
    for (step = 1; step <= (long)given->steps && !ferror(stdout); step++) {
        if (kn_world_step(world, (float)given->dt) != KN_OK) return EXIT_BAD_FILE;
    }
    return EXIT_SUCCESS;
}

int run_trace(const arguments *given) {
    return inspect(given, trace);
}
