// Pointer events: a mouse or touches on what is drawn. kn_app sends them automatically.
//
// An entity is hit by what it draws, as in kn_view_pick, or by its box if it draws nothing. If a drawn entity
// has no pointer listener, the events go to its nearest ancestor that has one, so a button may be made of
// parts; with no such ancestor, they go to the world's listeners, with that entity as `self`. Hidden,
// disabled and paused entities receive only the out and up events that end an earlier over or down.
#ifndef KN_POINTER_H
#define KN_POINTER_H

#include "camera.h"

#define KN_MAX_POINTERS 16
#define KN_MAX_POINTED 16 ///< Only this many entities under a pointer, the topmost, receive its events.

/// The state of a mouse or a touch.
typedef struct kn_pointer {
    int32_t id;       ///< From 0 to KN_MAX_POINTERS - 1.
    kn_vec2 position; ///< In screen pixels.
    bool is_down;
    bool is_away; ///< The pointer is over nothing: a lifted finger, or a mouse outside the window.
} kn_pointer;

/// The payload of the KN_EVENT_POINTER_ events.
typedef struct kn_pointer_event {
    kn_pointer pointer;
    kn_vec2 local;  ///< The pointer's position in the 2D space of `self`.
    kn_vec2 motion; ///< Since the last send, in the space of the parent of `self`: add it to drag `self`.
} kn_pointer_event;

/// Updates a pointer, and calls the listeners before it returns: out, over, and then down, or drag, or up and
/// click, each from the topmost entity down. Call it every step, since entities move under a still pointer.
/// KN_ERROR_BUSY inside a handler; an invalid view fails as in kn_world_draw.
KN_API kn_status kn_pointer_send(kn_world *world, const kn_view *view, kn_pointer pointer);

/// In a handler of KN_EVENT_POINTER_DOWN, stops the press from reaching the entities underneath.
KN_API void kn_pointer_consume(kn_world *world);

#endif
