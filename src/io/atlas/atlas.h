// The reader of atlases: the JSON that Aseprite and TexturePacker write beside a sprite sheet.
#ifndef KN_IO_ATLAS_H
#define KN_IO_ATLAS_H

#include "io/import.h"

typedef struct kn_atlas {
    kn_load *load;
    kn_entity entity;

    kn_clip_frame *frames; ///< The frames of every sheet, in order.
    size_t frame_count;
    kn_lookup frame_indices; ///< By name.
    bool has_durations;

    kn_playback *playbacks;
    size_t playback_count;
    size_t clip_bytes;
} kn_atlas;

// frames.c

/// `atlas->frames` must have room for the sheet's frames.
void kn_atlas_add_frames(kn_atlas *atlas, const kn_value *sheet);

/// Gives the frames the pivot and the nine-slice centre of Aseprite's slices.
void kn_atlas_apply_slices(kn_atlas *atlas, const kn_value *slices);

/// Puts the first frame on the entity.
void kn_atlas_add_sprite(kn_atlas *atlas);

// clips.c. There must be room for the playbacks.

void kn_atlas_add_tags(kn_atlas *atlas, const kn_value *tags);
void kn_atlas_add_animations(kn_atlas *atlas, const kn_value *animations);

/// Adds the clip of all frames, and gives the entity every clip.
void kn_atlas_add_animator(kn_atlas *atlas);

#endif
