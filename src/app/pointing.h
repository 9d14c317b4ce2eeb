// The mouse and the fingers, on their way to kn_pointer_send.
#ifndef KN_APP_POINTING_H
#define KN_APP_POINTING_H

#include <kaname/input.h>
#include <kaname/pointer.h>

/// Only a long pause gathers more. Then the later clicks are lost, but not where the pointers are.
#define KN_MAX_POINTER_CHANGES 128

typedef struct kn_followed {
    kn_pointer pointer;
    bool is_active; ///< The world is to be told of it at the next step.
    int64_t touch;
} kn_followed;

typedef struct kn_pointing {
    kn_followed followed[1 + KN_MAX_TOUCHES];   ///< By the pointer's id. The mouse's is 0.
    kn_pointer changes[KN_MAX_POINTER_CHANGES]; ///< The presses and releases since the latest step.
    int32_t change_count;
} kn_pointing;

void kn_pointing_apply(kn_pointing *pointing, const kn_input *input);
kn_status kn_pointing_deliver(kn_pointing *pointing, kn_world *world, const kn_view *view);

#endif
