// Adding and removing listeners.
#include "world/world.h"

static uint32_t *head_of(kn_listeners *listeners, const kn_listener_record *record, kn_chain chain) {
    kn_channel *channel = &listeners->channels.items[record->type];
    if (chain == KN_CHAIN_TYPE) return &channel->first;
    return record->slot ? kn_store_at(&listeners->first_on_entity, record->slot) : &channel->first_on_world;
}

// The first record's `previous` is the last one.
static void append_to(kn_listeners *listeners, uint32_t index, kn_chain chain) {
    kn_listener_record *records = listeners->records.items;
    uint32_t *head = head_of(listeners, &records[index], chain);
    if (*head) {
        records[index].previous[chain] = records[*head].previous[chain];
        records[records[index].previous[chain]].next[chain] = index;
    } else {
        *head = index;
    }
    records[*head].previous[chain] = index;
}

static void take_from(kn_listeners *listeners, uint32_t index, kn_chain chain) {
    kn_listener_record *records = listeners->records.items;
    uint32_t *head = head_of(listeners, &records[index], chain);
    uint32_t next = records[index].next[chain], previous = records[index].previous[chain];
    records[next ? next : *head].previous[chain] = previous;
    *(index == *head ? head : &records[previous].next[chain]) = next;
}

static void free_record(kn_listeners *listeners, uint32_t index) {
    take_from(listeners, index, KN_CHAIN_OWNER);
    take_from(listeners, index, KN_CHAIN_TYPE);
    listeners->records.items[index] = (kn_listener_record){ .next_unused = listeners->first_free };
    listeners->first_free = index;
}

static void release_entity_listeners(void *item, kn_entity owner, void *context) {
    (void)owner;
    const uint32_t *first = item;
    while (*first)
        free_record(context, *first);
}

bool kn_listeners_init(kn_world *world) {
    kn_listeners *listeners = &world->listeners;
    listeners->first_on_entity = (kn_store){ .item_size = sizeof(uint32_t),
                                             .release = release_entity_listeners,
                                             .context = listeners,
                                             .is_not_cloned = true };
    kn_store_register(world, &listeners->first_on_entity);
    listeners->records.count = 1;
    return KN_RESERVE(&world->allocator, listeners->records, 1);
}

void kn_listeners_reset(kn_world *world) {
    kn_listeners *listeners = &world->listeners;
    for (uint32_t type = 0; type < listeners->channels.count; type++) {
        listeners->channels.items[type].first = listeners->channels.items[type].first_on_world = 0;
    }
    listeners->records.count = 1;
    listeners->first_free = 0;
}

void kn_listeners_drop_for_load(kn_world *world) {
    kn_listeners *listeners = &world->listeners;
    for (uint32_t index = 1; index < listeners->records.count; index++) {
        const kn_listener_record *record = &listeners->records.items[index];
        if (record->handle && !record->slot && !record->selector) free_record(listeners, index);
    }
}

void kn_listeners_release(kn_world *world) {
    KN_RELEASE(&world->allocator, world->listeners.selectors);
    KN_RELEASE(&world->allocator, world->listeners.named);
    KN_RELEASE(&world->allocator, world->listeners.records);
}

void kn_listener_retire(kn_world *world, uint32_t index) {
    kn_listener_record *record = &world->listeners.records.items[index];
    record->handler = NULL;
    record->next_unused = world->listeners.first_retired;
    world->listeners.first_retired = index;
}

void kn_listeners_free_retired(kn_world *world) {
    kn_listeners *listeners = &world->listeners;
    while (listeners->first_retired) {
        uint32_t index = listeners->first_retired;
        listeners->first_retired = listeners->records.items[index].next_unused;
        free_record(listeners, index);
    }
}

static kn_status make_room(kn_world *world, const char *call, const kn_listener_record *record,
                           uint32_t index) {
    kn_listeners *listeners = &world->listeners;
    if (!record->handler)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the handler is null; pass a function");
    if (index > KN_SLOT_MASK || listeners->next_serial == KN_SERIAL_LIMIT - 1) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "too many listeners; one on the world can serve a whole group");
    }
    bool has_room = KN_RESERVE(&world->allocator, listeners->records, index + 1) &&
                    (!record->slot || kn_store_ensure(world, &listeners->first_on_entity, record->slot));
    return has_room ? KN_OK : kn_fail_memory(world, call);
}

static kn_listener add(kn_world *world, const char *call, kn_listener_record record) {
    if (kn_require_world(world, call) != KN_OK || kn_require_event_type(world, call, record.type) != KN_OK)
        return (kn_listener){ 0 };
    kn_listeners *listeners = &world->listeners;
    uint32_t index = listeners->first_free ? listeners->first_free : listeners->records.count;
    if (make_room(world, call, &record, index) != KN_OK) return (kn_listener){ 0 };

    if (listeners->first_free) {
        listeners->first_free = listeners->records.items[index].next_unused;
    } else {
        listeners->records.count++;
    }
    record.handle = listeners->next_serial++ << KN_SLOT_BITS | index;
    listeners->records.items[index] = record;
    append_to(listeners, index, KN_CHAIN_OWNER);
    append_to(listeners, index, KN_CHAIN_TYPE);
    return (kn_listener){ record.handle };
}

static kn_listener add_on_entity(kn_world *world, const char *call, kn_entity entity,
                                 kn_listener_record record) {
    if (kn_require_alive(world, call, entity) != KN_OK) return (kn_listener){ 0 };
    record.slot = kn_slot_in(entity);
    return add(world, call, record);
}

kn_listener kn_entity_on(kn_world *world, kn_entity entity, kn_event_type type, kn_handler *handler,
                         void *context) {
    kn_listener_record record = { .type = type, .handler = handler, .context = context };
    return add_on_entity(world, __func__, entity, record);
}

kn_listener kn_entity_once(kn_world *world, kn_entity entity, kn_event_type type, kn_handler *handler,
                           void *context) {
    kn_listener_record record = { .type = type, .handler = handler, .context = context, .is_once = true };
    return add_on_entity(world, __func__, entity, record);
}

kn_listener kn_world_on(kn_world *world, kn_event_type type, kn_handler *handler, void *context) {
    kn_listener_record record = { .type = type, .handler = handler, .context = context };
    return add(world, __func__, record);
}

kn_listener kn_world_once(kn_world *world, kn_event_type type, kn_handler *handler, void *context) {
    kn_listener_record record = { .type = type, .handler = handler, .context = context, .is_once = true };
    return add(world, __func__, record);
}

// All the groups at once mean any collider, as they do when polling.
static uint64_t groups_for_record(uint64_t groups) {
    return groups == KN_ANY_GROUP ? 0 : groups;
}

kn_listener kn_world_on_groups(kn_world *world, uint64_t groups, kn_event_type type, kn_handler *handler,
                               void *context) {
    if (!groups || type < KN_EVENT_EXIT || !kn_event_is_built_in(type)) {
        kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                "give at least one group and a collision event, or use kn_world_on");
        return (kn_listener){ 0 };
    }
    kn_listener_record record = {
        .type = type, .handler = handler, .context = context, .groups = groups_for_record(groups)
    };
    return add(world, __func__, record);
}

static kn_status check_def(kn_world *world, const char *call, const kn_listener_def *def) {
    if (!def)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the definition is null; give a type and a handler");
    if (def->groups && (def->type < KN_EVENT_EXIT || def->type > KN_EVENT_BUMP))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "only collision events have groups; select by tag instead");
    return kn_require_world(world, call);
}

kn_listener kn_world_listen(kn_world *world, const kn_listener_def *def) {
    uint32_t selector = 0;
    if (check_def(world, __func__, def) != KN_OK ||
        kn_intern_selector(world, __func__, def, &selector) != KN_OK)
        return (kn_listener){ 0 };
    kn_listener_record record = { .type = def->type,
                                  .handler = def->handler,
                                  .context = def->context,
                                  .groups = groups_for_record(def->groups),
                                  .selector = selector & INT32_MAX };
    return add(world, __func__, record);
}

void kn_world_set_load_hook(kn_world *world, kn_load_hook *hook, void *context) {
    if (!world) return;
    world->listeners.load_hook = hook;
    world->listeners.load_context = context;
}

void kn_listener_off(kn_world *world, kn_listener listener) {
    uint32_t index = (uint32_t)listener.bits & KN_SLOT_MASK;
    if (!world || index >= world->listeners.records.count) return;
    const kn_listener_record *record = &world->listeners.records.items[index];
    if (record->handle != listener.bits || !record->handler) return;
    if (world->listeners.dispatch_depth) {
        kn_listener_retire(world, index);
    } else {
        free_record(&world->listeners, index);
    }
}
