// The state of the motion module. Only this module includes it.
#ifndef KN_MOTION_STATE_H
#define KN_MOTION_STATE_H

#include "motion/motion.h"

#include <kaname/asset.h>

/// An event of a clip, which waits until every animator has moved on, since its handlers may change any.
typedef struct kn_clip_news {
    kn_entity entity;
    kn_asset clip;
    kn_event_type type;
    int32_t frame;
} kn_clip_news;

typedef struct kn_motion {
    kn_store velocities;
    kn_store animators;
    KN_ARRAY(kn_clip_news) clip_news;
} kn_motion;

void kn_velocities_register(kn_world *world);
kn_status kn_velocities_step(kn_world *world, const char *call, float dt);

void kn_animators_register(kn_world *world);
kn_status kn_animators_step(kn_world *world, const char *call, float dt);

#endif
