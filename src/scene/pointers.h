// The state of each pointer. It refers to entities only by handle, so a reset or a load need not touch it.
#ifndef KN_SCENE_POINTERS_H
#define KN_SCENE_POINTERS_H

#include "draw/drawing.h"

typedef struct kn_pointer_state {
    kn_pointed over, pressed;
    kn_vec2 position;
    bool is_down, is_present;
} kn_pointer_state;

typedef struct kn_pointers {
    kn_pointer_state states[KN_MAX_POINTERS];
    bool is_consumed;
} kn_pointers;

#endif
