// Events and their listeners.
//
// The listeners of one event are called in order of registration, whether they are on the entity or on the
// world. A handler may create, destroy, reparent, move, listen and emit. An event that is being dispatched
// reaches its remaining listeners even if a handler destroys the entity, but no listener added meanwhile.
#ifndef KN_EVENT_H
#define KN_EVENT_H

#include "component.h"
#include "shape.h"

#define KN_MAX_EMIT_DEPTH 64 ///< Handlers running inside one another.

/// An event's type: one of the constants below, or a value from kn_event_register. Zero is null.
typedef int32_t kn_event_type;

enum {
    KN_EVENT_UPDATE = 1,      ///< Each step, before detection. Not for disabled or paused entities.
    KN_EVENT_LATE_UPDATE = 2, ///< Each step, after the collision events. Not for disabled or paused entities.
    KN_EVENT_DESTROY = 3,     ///< An entity's last event, while it is still readable.
    KN_EVENT_EXIT = 4,        ///< Once for each enter, to the sides that are still alive.
    KN_EVENT_ENTER = 5,       ///< Two colliders have begun to overlap.
    KN_EVENT_HIT = 6,         ///< Each step in which two colliders overlap, the first included.
    KN_EVENT_BUMP = 7,        ///< A solid has blocked a mover.
    KN_EVENT_FRAME = 8,       ///< A frame of a clip has begun. The payload is a kn_clip_event.
    KN_EVENT_CLIP_END = 9,    ///< A clip has ended or looped. The payload is a kn_clip_event.
    KN_EVENT_TWEEN_END = 10,  ///< A tween has ended. The payload is a kn_tween_event.
    KN_EVENT_TIMER = 11,      ///< A timer has fired. The payload is a kn_tween_event.

    // The payload of a pointer event is a kn_pointer_event.
    KN_EVENT_POINTER_OVER = 12, ///< A pointer has come onto the entity.
    KN_EVENT_POINTER_OUT = 13,  ///< A pointer has left the entity.
    KN_EVENT_POINTER_DOWN = 14, ///< A pointer has been pressed on the entity.
    KN_EVENT_POINTER_DRAG = 15, ///< A pointer that was pressed on the entity has moved, anywhere.
    KN_EVENT_POINTER_UP = 16,   ///< Once for each down, wherever the pointer is released.
    KN_EVENT_POINTER_CLICK = 17 ///< After an up that is still on the entity.
};

/// Why a pair of colliders ended.
typedef enum kn_exit_reason {
    KN_EXIT_NONE = 0,      ///< The event is not an exit.
    KN_EXIT_PARTED = 1,    ///< The shapes no longer overlap.
    KN_EXIT_DESTROYED = 2, ///< One side was destroyed.
    KN_EXIT_DISABLED = 3,  ///< One side was disabled, or lost its collider.
    KN_EXIT_FILTERED = 4   ///< A filter or a layer now excludes the pair.
} kn_exit_reason;

/// The time of impact of a swept collider, or of a mover that was blocked. Zero for other events.
typedef struct kn_impact {
    kn_entity mover; ///< The side that was swept or blocked. If both were swept, the lower id.
    kn_vec3 normal;  ///< Out of the other side, towards `mover`.
    kn_vec3 point;   ///< The contact point, in world space.
    float fraction;  ///< How far along the sweep, from 0 to 1; 0 for a bump.
    kn_part part;    ///< The part of the other side that was met.
} kn_impact;

/// An event as a handler gets it. It lasts until the handler returns. Fields that an event does not use are
/// zero.
typedef struct kn_event {
    kn_event_type type;
    kn_entity self;      ///< The event's target; null for the world's own updates and emits.
    kn_entity other;     ///< The other side of a collision. In an exit it may be stale.
    int64_t other_id;    ///< The id of `other`, valid even if that is stale.
    uint64_t other_user; ///< The user value of `other`, valid even if that is stale.
    kn_exit_reason reason;
    float dt;            ///< The step's dt; times the time scale of `self`, except in a collision event.
    const void *payload; ///< The emit's payload, or the struct that the event's type names.
    kn_impact impact;
} kn_event;

/// The function that a listener calls. `context` is the one given with the listener.
typedef void kn_handler(kn_world *world, const kn_event *event, void *context);

/// A handle to a listener of one world. Zero is null.
typedef struct kn_listener {
    uint64_t bits;
} kn_listener;

/// Listens to one entity's events of `type`, until the entity is freed. Returns null on failure.
KN_API kn_listener kn_entity_on(kn_world *world, kn_entity entity, kn_event_type type, kn_handler *handler,
                                void *context);

/// Listens to one entity's next event of `type`: the listener is removed just before its first call. Returns
/// null on failure.
KN_API kn_listener kn_entity_once(kn_world *world, kn_entity entity, kn_event_type type, kn_handler *handler,
                                  void *context);

/// Listens to the events of `type` of every entity, and to the world's own emits. A collision comes once for
/// each side. An update comes once a step, with a null `self`. A load or a reset removes the listener.
/// Returns null on failure.
KN_API kn_listener kn_world_on(kn_world *world, kn_event_type type, kn_handler *handler, void *context);

/// Listens to the next event of `type`, of any entity or of the world: the listener is removed just before
/// its first call, or by a load or a reset. Returns null on failure.
KN_API kn_listener kn_world_once(kn_world *world, kn_event_type type, kn_handler *handler, void *context);

/// A group mask that matches every collider, even one with no group.
#define KN_ANY_GROUP (~(uint64_t)0)

/// Listens to one of the collision events of every collider that is in any of `groups`. An exit goes by the
/// groups at the enter, so the two always match. KN_ANY_GROUP includes colliders with no group. A load or a
/// reset removes the listener. Returns null on failure.
KN_API kn_listener kn_world_on_groups(kn_world *world, uint64_t groups, kn_event_type type,
                                      kn_handler *handler, void *context);

/// A listener for the entities that meet all of some conditions. A condition that is zero does not count.
typedef struct kn_listener_def {
    kn_event_type type;
    kn_handler *handler;
    void *context;
    const char *tag;        ///< The entity has this tag. Copied.
    const char *name;       ///< The entity was given this name. Copied.
    kn_component component; ///< The entity has a component of this type, which is one of your own.
    uint64_t groups;        ///< For collision events only: as in kn_world_on_groups.
} kn_listener_def;

/// Listens to every entity that meets the conditions at the moment of an event, as if each had the listener.
/// So it serves clones and loaded entities too, and it survives loads: only kn_listener_off and
/// kn_world_reset remove it. An update comes once for each such entity, in order of id. With no tag, name or
/// component, it hears what kn_world_on would. Returns null on failure: KN_ERROR_LIMIT for a tag or name over
/// KN_MAX_NAME_LENGTH.
KN_API kn_listener kn_world_listen(kn_world *world, const kn_listener_def *def);

/// Removes a listener, which is not called again, even for the event being dispatched. Does nothing if the
/// handle is stale.
KN_API void kn_listener_off(kn_world *world, kn_listener listener);

/// The event type with this name, registered if it is new. A type lasts as long as the world. Returns 0 on
/// failure: KN_ERROR_EXISTS for the name of a built-in event, KN_ERROR_LIMIT above KN_MAX_NAME_LENGTH.
KN_API kn_event_type kn_event_register(kn_world *world, const char *name);

/// An event type's name, such as "enter" or "late_update"; "" for an unknown type. The string lasts as
/// long as the world.
KN_API const char *kn_event_name(kn_world *world, kn_event_type type);

/// An exit reason's name: "parted", "destroyed", "disabled" or "filtered"; otherwise "".
KN_API const char *kn_exit_reason_name(kn_exit_reason reason);

/// Emits an event of a registered type on the entity, calling its listeners and the world's before returning.
/// `payload` is not copied. KN_ERROR_LIMIT beyond KN_MAX_EMIT_DEPTH.
KN_API kn_status kn_entity_emit(kn_world *world, kn_entity entity, kn_event_type type, const void *payload);

/// Emits an event of a registered type with a null `self`, calling only the world's listeners before
/// returning. `payload` is not copied. KN_ERROR_LIMIT beyond KN_MAX_EMIT_DEPTH.
KN_API kn_status kn_world_emit(kn_world *world, kn_event_type type, const void *payload);

#endif
