// The reader of atlases: the JSON that Aseprite and TexturePacker write beside a sprite sheet.
#ifndef KN_IO_ATLAS_H
#define KN_IO_ATLAS_H

#include "io/import.h"

/// Consecutive frames that Aseprite exported together: a sprite, or one layer or tag of it.
typedef struct kn_atlas_run {
    size_t first, count;
    const char *title;  ///< The sprite's name.
    const char *tag;    ///< Null unless the frames' names have one.
    size_t sprite;      ///< Counts the sprites before this run's.
    size_t first_frame; ///< The number of its first frame in the sprite.
} kn_atlas_run;

typedef struct kn_atlas {
    kn_load *load;
    kn_entity entity;

    kn_clip_frame *frames; ///< The frames of every sheet, in order.
    size_t frame_count;
    kn_lookup frame_indices; ///< By name.
    bool has_durations;
    bool is_listed; ///< Some sheet has its frames in a list, and not in an object.

    kn_atlas_run *runs;
    size_t run_count, sprite_count;

    kn_playback *playbacks;
    size_t playback_count;
    size_t clip_bytes;
} kn_atlas;

// frames.c

/// `atlas->frames` must have room for the sheet's frames.
void kn_atlas_add_frames(kn_atlas *atlas, const kn_value *sheet);

/// After kn_atlas_place_tags. Gives the frames the pivot and the nine-slice centre of Aseprite's slices.
void kn_atlas_apply_slices(kn_atlas *atlas, const kn_value *slices);

/// Puts the first frame on the entity.
void kn_atlas_add_sprite(kn_atlas *atlas);

// polygons.c

/// If the sheet was packed by polygons, moves its frames to an image in which each has a rectangle to itself.
/// `frames` are those that `json` lists.
void kn_atlas_separate_polygons(kn_load *load, const kn_value *json, kn_clip_frame *frames, kn_asset sheet);

// runs.c

/// A tag's frames, from `first` to `last`. There are none if `first` is the greater.
typedef struct kn_tag_range {
    const char *label;
    int64_t first, last;
} kn_tag_range;

/// Finds the runs, and where each tag's frames lie in the sheet. Returns a range for each tag of `json`.
const kn_tag_range *kn_atlas_place_tags(kn_atlas *atlas, const kn_value *json);

// clips.c. There must be room for the playbacks.

void kn_atlas_add_tags(kn_atlas *atlas, const kn_value *tags, const kn_tag_range *ranges);
void kn_atlas_add_animations(kn_atlas *atlas, const kn_value *animations);

/// Adds the clip of all frames, and gives the entity every clip.
void kn_atlas_add_animator(kn_atlas *atlas);

#endif
