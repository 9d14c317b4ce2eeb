// Listeners, and calling them.
#ifndef KN_WORLD_LISTENERS_H
#define KN_WORLD_LISTENERS_H

#include "world/store.h"
#include "world/symbols.h"

#include <kaname/event.h>
#include <kaname/world.h>

/// Each listener is in two chains, both in order of registration.
typedef enum kn_chain {
    KN_CHAIN_OWNER, ///< Those on one entity; or those of one type on the world.
    KN_CHAIN_TYPE   ///< All those of one type.
} kn_chain;

/// The conditions of a kn_world_listen. Those that are null do not count.
typedef struct kn_selector {
    kn_symbol *tag, *name;
    kn_component component;
} kn_selector;

typedef struct kn_listener_record {
    uint64_t handle;     ///< Laid out like an entity's. 0 in a free record.
    kn_handler *handler; ///< Null once retired: removed, but still chained because a dispatch may be passing.
    void *context;
    uint64_t groups; ///< 0 hears every entity.
    kn_event_type type;
    uint32_t slot; ///< 0 for the world.
    uint32_t next[2], previous[2];
    uint32_t next_unused; ///< Among the retired, and then among the free.
    /// An index into the selectors, plus one, for a listener of kn_world_listen; otherwise 0. It shares a
    /// word so that a record fills one cache line.
    uint32_t selector : 31;
    uint32_t is_once : 1;
} kn_listener_record;

typedef struct kn_channel {
    const char *name;
    uint32_t first;
    uint32_t first_on_world;
} kn_channel;

typedef struct kn_listeners {
    KN_ARRAY(kn_listener_record) records; ///< Record 0 is not used.
    KN_ARRAY(kn_channel) channels;        ///< By event type.
    KN_ARRAY(kn_selector) selectors; ///< All different. None is removed, so a snapshot's indices stay valid.
    KN_ARRAY(uint64_t) named;        ///< Scratch: the handles that an update listener selects by name.
    kn_store first_on_entity;
    uint32_t first_retired;
    uint32_t first_free;
    uint64_t next_serial;
    uint32_t dispatch_depth; ///< Handlers now running.
    kn_load_hook *load_hook;
    void *load_context;
} kn_listeners;

bool kn_listeners_init(kn_world *world);
void kn_listeners_reset(kn_world *world);
void kn_listeners_release(kn_world *world);
void kn_listeners_free_retired(kn_world *world);

/// Removes the world's listeners, except those of kn_world_listen. None may be retired.
void kn_listeners_drop_for_load(kn_world *world);

/// Finds or adds the selector of `def`, and gives the value for a record's `selector`; or reports a failure.
kn_status kn_intern_selector(kn_world *world, const char *call, const kn_listener_def *def, uint32_t *number);

/// Whether the entity meets every condition. Slot 0 never does.
bool kn_selects(const kn_world *world, const kn_selector *selector, uint32_t slot);

/// Stops the listener from being called, and defers freeing it. Call it within kn_defer_begin.
void kn_listener_retire(kn_world *world, uint32_t index);

bool kn_event_types_init(kn_world *world);
void kn_event_types_release(kn_world *world);

/// Reports an event type that this world does not know.
kn_status kn_require_event_type(kn_world *world, const char *call, kn_event_type type);

static inline bool kn_event_is_built_in(kn_event_type type) {
    return type <= KN_EVENT_POINTER_CLICK;
}

/// Whether a listener of the world selects the entity for `type`, by tag, name or component.
bool kn_is_selected(const kn_world *world, uint32_t slot, kn_event_type type);

/// Whether the entity has a listener of its own, or is selected, for any type from `first` to `last`.
bool kn_listens_to_any(const kn_world *world, uint32_t slot, kn_event_type first, kn_event_type last);

/// A bound on handles that separates the present listeners from those that handlers will add.
uint64_t kn_listeners_so_far(const kn_world *world);

void kn_call_handler(kn_world *world, kn_handler *handler, const kn_event *event, void *context);

/// Calls the listeners of `event->self` and of the world. `groups` are those of `self`. Call it within
/// kn_defer_begin.
void kn_dispatch(kn_world *world, const kn_event *event, uint64_t groups, uint64_t so_far);

/// Calls every listener of an update event, within kn_defer_begin. If memory runs out it skips one, and
/// reports that.
kn_status kn_dispatch_update(kn_world *world, const char *call, kn_event_type type, float dt);

/// The entities that the world's listeners of one type cover.
typedef struct kn_audience {
    bool hears_all;
    bool has_selectors; ///< Ask kn_is_selected.
    uint64_t groups;
} kn_audience;

kn_audience kn_world_audience(const kn_world *world, kn_event_type type);

/// Walks the entities that listen to `type`, once for each listener. `*cursor` starts at 0; returns 0 at the
/// end.
uint32_t kn_next_listening_slot(const kn_world *world, kn_event_type type, uint32_t *cursor);

#endif
