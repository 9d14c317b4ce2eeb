// The state of the motion module.
#ifndef KN_MOTION_STATE_H
#define KN_MOTION_STATE_H

#include "motion/motion.h"
#include "world/built_in.h"

#include <kaname/tween.h>

/// Times that are sums of floats fall a hair short of where they are meant to be.
#define KN_TIME_SLACK 1e-6

/// An event of a clip or of a tween.
typedef struct kn_queued_event {
    kn_entity entity;
    kn_asset clip;
    kn_tween tween;
    kn_event_type type;
    int32_t index; ///< Of the frame or the move.
    bool destroys;
    kn_handler *handler; ///< The tween's own.
    void *context;
} kn_queued_event;

typedef struct kn_motion {
    uint64_t latest_tween; ///< Its serial.
    KN_ARRAY(kn_queued_event) queue;
    KN_TABLE(uint64_t) event_order;
} kn_motion;

/// False if memory runs out.
bool kn_queue_event(kn_world *world, kn_queued_event event);
void kn_flush_event_queue(kn_world *world, float dt);

#endif
