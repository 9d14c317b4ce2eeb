// An animator as it is stored.
#ifndef KN_MOTION_ANIMATOR_H
#define KN_MOTION_ANIMATOR_H

#include "motion/clip.h"
#include "motion/state.h"

/// Both arrays are blobs.
typedef struct kn_animator {
    kn_playback *playbacks; ///< After them, a bool for each: whether its present frame has had its event.
    kn_entity *targets;
    int32_t playback_count, target_count;
} kn_animator;

/// For each playback, whether KN_EVENT_FRAME has been emitted for its current frame.
static inline bool *kn_announced_flags(const kn_animator *animator) {
    return (bool *)(animator->playbacks + animator->playback_count);
}

kn_status kn_animators_step(kn_world *world, const char *call, float dt);

/// Makes the playbacks the animator's own to change. False if memory runs out.
bool kn_own_playbacks(kn_world *world, kn_animator *animator);

/// Shows a playback as it is at its time; its frame only if that is not `shown_frame`.
void kn_show_playback(kn_world *world, kn_entity entity, const kn_animator *animator,
                      const kn_playback *playback, int32_t shown_frame);

#endif
