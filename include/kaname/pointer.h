// Pointer events: a mouse or fingers on what is drawn. kn_app sends them by itself.
//
// An entity is under a pointer if something that it draws is, as for kn_view_pick; or if it draws nothing,
// its box. One that has no listener for any pointer event stands for its nearest ancestor that has, so a
// button may be made of parts; with a listener on the world, and no such ancestor, it stands for itself.
// Hidden, disabled and paused entities hear nothing but the out and the up of what had begun.
#ifndef KN_POINTER_H
#define KN_POINTER_H

#include "camera.h"

#define KN_MAX_POINTERS 16
#define KN_MAX_POINTED 16 ///< Only this many of the entities under a pointer hear of it, the topmost.

typedef struct kn_pointer {
    int32_t id;       ///< From 0 to KN_MAX_POINTERS - 1.
    kn_vec2 position; ///< On the screen.
    bool is_down;
    bool is_away; ///< It is over nothing: a finger that has lifted, or a mouse that has left the window.
} kn_pointer;

/// The payload of the KN_EVENT_POINTER_ events.
typedef struct kn_pointer_event {
    kn_pointer pointer;
    kn_vec2 local;  ///< Where it is in the 2D space of `self`.
    kn_vec2 motion; ///< Since the last call, in the space of its parent: add it to the position to drag.
} kn_pointer_event;

/// Says where a pointer is now, and calls the listeners before it returns, each kind from the topmost entity
/// down: out, over, and then down, or drag, or up and click. Call it every step, since things move under a
/// still pointer. KN_ERROR_BUSY inside a handler; a wrong view fails as in kn_world_draw.
KN_API kn_status kn_pointer_send(kn_world *world, const kn_view *view, kn_pointer pointer);

/// In a handler of KN_EVENT_POINTER_DOWN, keeps the press from the entities further down.
KN_API void kn_pointer_consume(kn_world *world);

#endif
