// Events and their listeners.
//
// The listeners of one event are called in order of registration, whether they are on the entity or on the
// world. A handler may create, destroy, reparent, move, listen and emit. An event that is under way always
// reaches its remaining listeners, even if a handler destroys the entity, but none added meanwhile.
#ifndef KN_EVENT_H
#define KN_EVENT_H

#include "component.h"
#include "shape.h"

#define KN_MAX_EMIT_DEPTH 64 ///< Handlers running inside one another.

/// One of the constants below, or a value from kn_event_register. Zero is null.
typedef int32_t kn_event_type;

enum {
    KN_EVENT_UPDATE = 1,      ///< Each step, before detection. Not for disabled or paused entities.
    KN_EVENT_LATE_UPDATE = 2, ///< Each step, after the collision events. Not for disabled or paused entities.
    KN_EVENT_DESTROY = 3,     ///< The last that an entity hears, while it is still readable.
    KN_EVENT_EXIT = 4,        ///< Once for each enter, to the sides that are still alive.
    KN_EVENT_ENTER = 5,       ///< Two colliders have begun to overlap.
    KN_EVENT_HIT = 6,         ///< Each step that they overlap, the first included.
    KN_EVENT_BUMP = 7,        ///< A solid has blocked a mover.
    KN_EVENT_FRAME = 8,       ///< A frame of a clip has begun. The payload is a kn_clip_event.
    KN_EVENT_CLIP_END = 9,    ///< A clip has come to its end, and stops or loops. Likewise.
    KN_EVENT_TWEEN_END = 10,  ///< The payload is a kn_tween_event.
    KN_EVENT_TIMER = 11,      ///< Likewise.

    // The payload of these is a kn_pointer_event.
    KN_EVENT_POINTER_OVER = 12, ///< A pointer has come onto the entity.
    KN_EVENT_POINTER_OUT = 13,
    KN_EVENT_POINTER_DOWN = 14,
    KN_EVENT_POINTER_DRAG = 15, ///< It has moved since it went down on the entity, wherever it is now.
    KN_EVENT_POINTER_UP = 16,   ///< Once for each down, wherever it is now.
    KN_EVENT_POINTER_CLICK = 17 ///< After an up that is still on the entity.
};

typedef enum kn_exit_reason {
    KN_EXIT_NONE = 0,      ///< The event is not an exit.
    KN_EXIT_PARTED = 1,    ///< The shapes no longer overlap.
    KN_EXIT_DESTROYED = 2, ///< One side was destroyed.
    KN_EXIT_DISABLED = 3,  ///< One side was disabled, or lost its collider.
    KN_EXIT_FILTERED = 4   ///< A filter or a layer now keeps them apart.
} kn_exit_reason;

/// The moment at which a swept collider, or a mover, met something. Zero for other events.
typedef struct kn_impact {
    kn_entity mover; ///< The side that was swept or blocked. If both were swept, the lower id.
    kn_vec3 normal;  ///< Out of the other side, towards `mover`.
    kn_vec3 point;
    float fraction; ///< Of the sweep; 0 for a bump.
    kn_part part;   ///< Of the other side.
} kn_impact;

/// Lasts for the call of the handler. Fields that an event does not use are zero.
typedef struct kn_event {
    kn_event_type type;
    kn_entity self;      ///< Whom it is for; null for the world's own updates and emits.
    kn_entity other;     ///< The other side of a collision. In an exit it may be stale.
    int64_t other_id;    ///< Its id and user value, which an exit gives even if it is gone.
    uint64_t other_user; ///< See `other_id`.
    kn_exit_reason reason;
    float dt;            ///< Of the step. But for a collision, it is at the time scale of `self`.
    const void *payload; ///< What was given to the emit.
    kn_impact impact;
} kn_event;

typedef void kn_handler(kn_world *world, const kn_event *event, void *context);

/// Names a listener of one world. Zero is null, which the calls below return on failure.
typedef struct kn_listener {
    uint64_t bits;
} kn_listener;

/// Listens to one entity until it is freed.
KN_API kn_listener kn_entity_on(kn_world *world, kn_entity entity, kn_event_type type, kn_handler *handler,
                                void *context);

/// The same, but removed just before its first call.
KN_API kn_listener kn_entity_once(kn_world *world, kn_entity entity, kn_event_type type, kn_handler *handler,
                                  void *context);

/// Listens to every entity, so it hears a collision once for each side, and to the world's own emits. An
/// update comes once a step, with a null `self`.
KN_API kn_listener kn_world_on(kn_world *world, kn_event_type type, kn_handler *handler, void *context);
KN_API kn_listener kn_world_once(kn_world *world, kn_event_type type, kn_handler *handler, void *context);

/// In place of a mask: any collider, even one with no group.
#define KN_ANY_GROUP (~(uint64_t)0)

/// Listens to one of the collision events of every collider that is in any of `groups`. An exit goes by the
/// groups at the enter, so the two always match. KN_ANY_GROUP includes colliders with no group.
KN_API kn_listener kn_world_on_groups(kn_world *world, uint64_t groups, kn_event_type type,
                                      kn_handler *handler, void *context);

/// A listener for the entities that meet all of some conditions. A condition that is zero does not count.
typedef struct kn_listener_def {
    kn_event_type type;
    kn_handler *handler;
    void *context;
    const char *tag;        ///< The entity has this tag. Copied.
    const char *name;       ///< The entity was given this name. Copied.
    kn_component component; ///< The entity has a component of this type.
    uint64_t groups;        ///< For collision events only: as in kn_world_on_groups.
} kn_listener_def;

/// Listens to every entity that meets the conditions at the moment of an event, as if each had the listener.
/// So it serves clones and loaded entities too, and it survives loads: only kn_listener_off and
/// kn_world_reset remove it. An update comes once for each such entity, in order of id. With no tag, name or
/// component, it hears what kn_world_on would. KN_ERROR_LIMIT for a tag or name over KN_MAX_NAME_LENGTH.
KN_API kn_listener kn_world_listen(kn_world *world, const kn_listener_def *def);

/// Removes a listener, which is not called again even for an event under way. Does nothing if it is gone.
KN_API void kn_listener_off(kn_world *world, kn_listener listener);

/// The type with this name, made if it is new; it lasts as long as the world. Returns 0 on failure:
/// KN_ERROR_EXISTS for the name of a built-in event, KN_ERROR_LIMIT above KN_MAX_NAME_LENGTH.
KN_API kn_event_type kn_event_register(kn_world *world, const char *name);

/// Such as "enter" or "late_update", or the name that was registered; "" for an unknown type. It lasts as
/// long as the world.
KN_API const char *kn_event_name(kn_world *world, kn_event_type type);

/// "parted", "destroyed", "disabled" or "filtered"; otherwise "".
KN_API const char *kn_exit_reason_name(kn_exit_reason reason);

/// Calls the listeners of a registered type before it returns: the entity's and the world's. `payload` is
/// not copied. KN_ERROR_LIMIT beyond KN_MAX_EMIT_DEPTH.
KN_API kn_status kn_entity_emit(kn_world *world, kn_entity entity, kn_event_type type, const void *payload);

/// The same for the world's listeners alone.
KN_API kn_status kn_world_emit(kn_world *world, kn_event_type type, const void *payload);

#endif
