// Calling listeners. Records are reached by index throughout, because a handler may make their array grow.
#include "base/sort.h"
#include "world/world.h"

static const kn_listener_record *record_at(const kn_world *world, uint32_t index) {
    return &world->listeners.records.items[index];
}

// Null if the listener has no condition.
static inline const kn_selector *selector_of(const kn_world *world, const kn_listener_record *record) {
    const kn_selector *selector =
        record->selector ? &world->listeners.selectors.items[record->selector - 1] : NULL;
    return selector && (selector->tag || selector->name || selector->component.bits) ? selector : NULL;
}

bool kn_is_selected(const kn_world *world, uint32_t slot, kn_event_type type) {
    uint32_t index = world->listeners.channels.items[type].first_on_world;
    for (; index; index = record_at(world, index)->next[KN_CHAIN_OWNER]) {
        const kn_selector *selector = selector_of(world, record_at(world, index));
        if (selector && kn_selects(world, selector, slot)) return true;
    }
    return false;
}

bool kn_listens_to_any(const kn_world *world, uint32_t slot, kn_event_type first, kn_event_type last) {
    const uint32_t *head = kn_store_find(&world->listeners.first_on_entity, slot);
    for (uint32_t index = head ? *head : 0; index; index = record_at(world, index)->next[KN_CHAIN_OWNER]) {
        if (record_at(world, index)->type >= first && record_at(world, index)->type <= last) return true;
    }
    for (kn_event_type type = first; world->listeners.selectors.count && type <= last; type++) {
        if (kn_is_selected(world, slot, type)) return true;
    }
    return false;
}

uint64_t kn_listeners_so_far(const kn_world *world) {
    return world->listeners.next_serial << KN_SLOT_BITS;
}

void kn_call_handler(kn_world *world, kn_handler *handler, const kn_event *event, void *context) {
    world->listeners.dispatch_depth++;
    handler(world, event, context);
    world->listeners.dispatch_depth--;
}

static void call_listener(kn_world *world, uint32_t index, const kn_event *event, uint64_t so_far) {
    const kn_listener_record *record = record_at(world, index);
    kn_handler *handler = record->handler;
    if (!handler || record->handle >= so_far) return;
    if (record->is_once) kn_listener_retire(world, index);
    kn_call_handler(world, handler, event, record->context);
}

void kn_dispatch(kn_world *world, const kn_event *event, uint64_t groups, uint64_t so_far) {
    const uint32_t *first_own = kn_store_find(&world->listeners.first_on_entity, kn_slot_in(event->self));
    uint32_t own = first_own ? *first_own : 0;
    uint32_t shared = world->listeners.channels.items[event->type].first_on_world;
    while (own || shared) {
        bool is_own_older =
            own && (!shared || record_at(world, own)->handle < record_at(world, shared)->handle);
        uint32_t *cursor = is_own_older ? &own : &shared;
        uint32_t index = *cursor;
        const kn_listener_record *record = record_at(world, index);
        *cursor = record->next[KN_CHAIN_OWNER];
        if (record->type != event->type || (record->groups && !(record->groups & groups))) continue;
        const kn_selector *selector = selector_of(world, record);
        if (!selector || kn_selects(world, selector, kn_slot_in(event->self)))
            call_listener(world, index, event, so_far);
    }
}

static void update_one(kn_world *world, uint32_t index, uint32_t slot, float dt, uint64_t so_far) {
    kn_event event = { .type = record_at(world, index)->type,
                       .self = kn_entity_at(world, slot),
                       .dt = kn_dt_at(world, slot, dt) };
    if (kn_is_running_at(world, slot)) call_listener(world, index, &event, so_far);
}

// Fills `named`, in order of id. False if memory runs out.
static bool list_named(kn_world *world, const char *name) {
    kn_listeners *listeners = &world->listeners;
    listeners->named.count = 0;
    for (uint32_t slot = 0; (slot = kn_next_named(world, name, slot)) != 0;) {
        if (!KN_RESERVE(&world->allocator, listeners->named, 2 * ((size_t)listeners->named.count + 1)))
            return false;
        KN_PUSH(listeners->named, kn_entity_at(world, slot).bits);
    }
    uint32_t count = listeners->named.count;
    if (count > 1) kn_sort(listeners->named.items, listeners->named.items + count, count);
    return true;
}

// The selector is a copy, since a handler may make its array grow. False if memory runs out.
static bool update_selected(kn_world *world, uint32_t index, kn_selector selector, float dt,
                            uint64_t so_far) {
    if (selector.name) {
        if (!list_named(world, selector.name->text)) return false;
        for (uint32_t i = 0; i < world->listeners.named.count; i++) {
            uint32_t slot = kn_slot_in((kn_entity){ world->listeners.named.items[i] });
            if (kn_selects(world, &selector, slot)) update_one(world, index, slot, dt, so_far);
        }
        return true;
    }
    kn_component_iter iter =
        selector.tag ? kn_tag_each(world, selector.tag) : kn_component_each(world, &selector.component, 1);
    while (kn_component_next(&iter)) {
        uint32_t slot = kn_slot_in(iter.entity);
        if (kn_selects(world, &selector, slot)) update_one(world, index, slot, dt, so_far);
    }
    return true;
}

kn_status kn_dispatch_update(kn_world *world, const char *call, kn_event_type type, float dt) {
    uint64_t so_far = kn_listeners_so_far(world);
    bool has_room = true;
    for (uint32_t index = world->listeners.channels.items[type].first; index;
         index = record_at(world, index)->next[KN_CHAIN_TYPE]) {
        const kn_selector *selector = selector_of(world, record_at(world, index));
        if (selector) {
            has_room &= update_selected(world, index, *selector, dt, so_far);
        } else {
            update_one(world, index, record_at(world, index)->slot, dt, so_far);
        }
    }
    return has_room ? KN_OK : kn_fail_memory(world, call);
}

kn_audience kn_world_audience(const kn_world *world, kn_event_type type) {
    kn_audience audience = { 0 };
    uint32_t index = world->listeners.channels.items[type].first_on_world;
    for (; index; index = record_at(world, index)->next[KN_CHAIN_OWNER]) {
        const kn_listener_record *record = record_at(world, index);
        if (selector_of(world, record)) {
            audience.has_selectors = true;
        } else {
            audience.hears_all |= !record->groups;
            audience.groups |= record->groups;
        }
    }
    return audience;
}

uint32_t kn_next_listening_slot(const kn_world *world, kn_event_type type, uint32_t *cursor) {
    do {
        *cursor = *cursor ? record_at(world, *cursor)->next[KN_CHAIN_TYPE]
                          : world->listeners.channels.items[type].first;
    } while (*cursor && !record_at(world, *cursor)->slot);
    return record_at(world, *cursor)->slot;
}

static kn_status emit(kn_world *world, const char *call, const kn_event *event) {
    kn_status status = kn_require_world(world, call);
    if (status == KN_OK) status = kn_require_event_type(world, call, event->type);
    if (status != KN_OK) return status;
    if (kn_event_is_built_in(event->type)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "only the world emits \"%s\"; make a type with kn_event_register",
                       kn_event_name(world, event->type));
    }
    if (world->listeners.dispatch_depth >= KN_MAX_EMIT_DEPTH) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "\"%s\" is %d handlers deep; look for one that emits what it hears",
                       kn_event_name(world, event->type), KN_MAX_EMIT_DEPTH);
    }
    kn_defer_begin(world);
    kn_dispatch(world, event, 0, kn_listeners_so_far(world));
    kn_defer_end(world);
    return KN_OK;
}

kn_status kn_entity_emit(kn_world *world, kn_entity entity, kn_event_type type, const void *payload) {
    if (!kn_slot_of(world, entity)) return kn_fail_stale(world, __func__, entity);
    return emit(world, __func__, &(kn_event){ .type = type, .self = entity, .payload = payload });
}

kn_status kn_world_emit(kn_world *world, kn_event_type type, const void *payload) {
    return emit(world, __func__, &(kn_event){ .type = type, .payload = payload });
}
