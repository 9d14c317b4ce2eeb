// Clips as they are stored, and what they show at a time.
#ifndef KN_MOTION_CLIP_H
#define KN_MOTION_CLIP_H

#include "motion/state.h"

#include <kaname/clip.h>

/// One block, with its arrays and texts after it.
typedef struct kn_clip {
    kn_clip_def def;
    double duration;
    double frame_ends[];
} kn_clip;

static inline const kn_clip *kn_clip_of(const kn_world *world, kn_asset clip) {
    return kn_asset_content(world, clip, KN_ASSET_CLIP);
}

/// The index of the frame at a time; -1 if it has none.
int32_t kn_clip_frame_at(const kn_clip *clip, double time);

/// `sprite` with the frame's picture.
kn_sprite_def kn_with_frame(kn_sprite_def sprite, const kn_clip_frame *frame);

// pose.c

void kn_show_frame(kn_world *world, kn_entity entity, const kn_clip_frame *frame);

/// The target must be alive, and depth reserved.
void kn_apply_track(kn_world *world, kn_entity target, const kn_track *track, double time);

static inline size_t kn_track_width(const kn_track *track) {
    return track->kind == KN_TRACK_ROTATION ? 4 : 3;
}

/// The floats in the track's `values`.
static inline size_t kn_track_value_count(const kn_track *track) {
    return (size_t)track->key_count * kn_track_width(track) *
           (track->interpolation == KN_INTERPOLATION_CUBIC ? 3 : 1);
}

#endif
