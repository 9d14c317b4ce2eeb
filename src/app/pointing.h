// Mouse and touch state, queued for kn_pointer_send.
#ifndef KN_APP_POINTING_H
#define KN_APP_POINTING_H

#include <kaname/input.h>
#include <kaname/pointer.h>

/// Only a long pause queues more. The later clicks are then lost, but not the pointers' positions.
#define KN_MAX_POINTER_CHANGES 128

typedef struct kn_tracked_pointer {
    kn_pointer pointer;
    bool is_active; ///< The pointer is sent to the world at the next step.
    int64_t touch;
} kn_tracked_pointer;

typedef struct kn_pointing {
    kn_tracked_pointer pointers[1 + KN_MAX_TOUCHES]; ///< By the pointer's id. The mouse's is 0.
    kn_pointer changes[KN_MAX_POINTER_CHANGES];      ///< The presses and releases since the latest step.
    int32_t change_count;
} kn_pointing;

void kn_pointing_apply(kn_pointing *pointing, const kn_input *input);
kn_status kn_pointing_deliver(kn_pointing *pointing, kn_world *world, const kn_view *view);

#endif
