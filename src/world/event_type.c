// Event types and their names.
#include "base/utf8.h"
#include "world/world.h"

#include <string.h>

static const char *const built_in_names[] = { "",
                                              "update",
                                              "late_update",
                                              "destroy",
                                              "exit",
                                              "enter",
                                              "hit",
                                              "bump",
                                              "frame",
                                              "clip_end",
                                              "tween_end",
                                              "timer",
                                              "pointer_over",
                                              "pointer_out",
                                              "pointer_down",
                                              "pointer_drag",
                                              "pointer_up",
                                              "pointer_click" };

bool kn_event_types_init(kn_world *world) {
    if (!KN_RESERVE(&world->allocator, world->listeners.channels, KN_COUNT_OF(built_in_names))) return false;
    for (size_t type = 0; type < KN_COUNT_OF(built_in_names); type++) {
        KN_PUSH(world->listeners.channels, (kn_channel){ .name = built_in_names[type] });
    }
    return true;
}

void kn_event_types_release(kn_world *world) {
    for (size_t type = KN_COUNT_OF(built_in_names); type < world->listeners.channels.count; type++) {
        kn_release_text(&world->allocator, world->listeners.channels.items[type].name);
    }
    KN_RELEASE(&world->allocator, world->listeners.channels);
}

static bool is_known(const kn_world *world, kn_event_type type) {
    return world && type > 0 && (uint32_t)type < world->listeners.channels.count;
}

kn_status kn_require_event_type(kn_world *world, const char *call, kn_event_type type) {
    if (is_known(world, type)) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "%d is no event type; use a KN_EVENT_ constant or kn_event_register", (int)type);
}

kn_event_type kn_event_register(kn_world *world, const char *name) {
    if (!world || !kn_utf8_is_name(name)) {
        kn_fail(world, KN_ERROR_ARGUMENT, __func__, "give the event a name in UTF-8");
        return 0;
    }
    kn_listeners *listeners = &world->listeners;
    kn_event_type type = 1;
    for (; is_known(world, type); type++) {
        if (strcmp(listeners->channels.items[type].name, name) != 0) continue;
        if (!kn_event_is_built_in(type)) return type;
        kn_fail(world, KN_ERROR_EXISTS, __func__,
                "\"%s\" is built in; use its KN_EVENT_ constant, or another name", name);
        return 0;
    }

    if (kn_require_world(world, __func__) != KN_OK || kn_check_name(world, __func__, name) != KN_OK) return 0;
    bool has_room = KN_RESERVE(&world->allocator, listeners->channels, listeners->channels.count + 1);
    const char *copy = has_room ? kn_copy_text(&world->allocator, name) : NULL;
    if (!copy) {
        kn_fail_memory(world, __func__);
        return 0;
    }
    KN_PUSH(listeners->channels, (kn_channel){ .name = copy });
    return type;
}

const char *kn_event_name(kn_world *world, kn_event_type type) {
    return is_known(world, type) ? world->listeners.channels.items[type].name : "";
}

const char *kn_exit_reason_name(kn_exit_reason reason) {
    static const char *const names[] = { "", "parted", "destroyed", "disabled", "filtered" };
    return (size_t)reason < KN_COUNT_OF(names) ? names[reason] : "";
}
