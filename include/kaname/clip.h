// Animation clips, and the animator component that plays them. A clip has frames for the entity's sprite, and
// keyframe tracks for the transforms of target entities.
#ifndef KN_CLIP_H
#define KN_CLIP_H

#include "event.h"
#include "sprite.h"

// Exceeding any of these limits gives KN_ERROR_LIMIT.
#define KN_MAX_CLIP_FRAMES 65536  ///< Frames or tracks in a clip, or clips in an animator.
#define KN_MAX_CLIP_KEYS 16777216 ///< Keys in all the tracks of a clip.

/// One frame of a sprite animation.
typedef struct kn_clip_frame { // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    const char *name;          ///< Optional.
    float duration;            ///< In seconds; above 0.

    // These replace the same fields of the kn_sprite_def. The sprite keeps its flips, blend and repeat.
    kn_asset image;
    kn_rect region;
    bool rotated;
    float full_size[2];
    float trim[2];
    float border[4];

    bool sets_anchor; ///< Showing the frame sets the entity's anchor to `anchor`.
    float anchor[2];

    bool keeps_box; ///< The picture is stretched to the entity's box, which otherwise follows its size.
} kn_clip_frame;

typedef enum kn_track_kind {
    KN_TRACK_POSITION = 0, ///< Three floats a value.
    KN_TRACK_ROTATION = 1, ///< Four floats a value: a quaternion.
    KN_TRACK_SCALE = 2     ///< Three floats a value.
} kn_track_kind;

/// Interpolation between keys, as in glTF.
typedef enum kn_interpolation {
    KN_INTERPOLATION_LINEAR = 0, ///< Rotations use slerp, along the shorter arc.
    KN_INTERPOLATION_STEP = 1,
    KN_INTERPOLATION_CUBIC = 2 ///< Each key has three values: in-tangent, value and out-tangent.
} kn_interpolation;

/// The keyframes of one property of one target. A track holds its first value before its first key, and its
/// last value after its last.
typedef struct kn_track {
    int32_t target; ///< An index into the animator's targets. A missing or destroyed target is skipped.
    kn_track_kind kind;
    kn_interpolation interpolation;
    int32_t key_count;
    const float *times; ///< In seconds; not negative, and never decreasing.
    const float *values;
} kn_track;

/// The definition of a clip. It needs at least one frame or track, and lasts until both its frames and its
/// tracks have ended.
typedef struct kn_clip_def {
    const char *name;  ///< The asset's name; optional.
    const char *label; ///< The clip's name within an animator, such as "walk". Null means `name`.
    bool once;         ///< The clip stops at its end, instead of looping.
    int32_t frame_count;
    const kn_clip_frame *frames;
    int32_t track_count;
    const kn_track *tracks;
} kn_clip_def;

/// Creates a clip asset, copying all of `def`, and gives the caller one reference to it. Returns null on
/// failure: KN_ERROR_EXISTS if the name is taken, or KN_ERROR_LIMIT.
KN_API kn_asset kn_clip_create(kn_world *world, const kn_clip_def *def);

/// The clip's definition, whose pointers are valid until the clip is freed, or a load gives it other content.
/// An unnamed frame has the name "". Zeroed if `clip` is stale or not a clip.
KN_API kn_clip_def kn_clip_get(kn_world *world, kn_asset clip);

/// The clip's duration, in seconds. 0 if `clip` is stale or not a clip.
KN_API float kn_clip_duration(kn_world *world, kn_asset clip);

/// One of an animator's clips, and its playback state.
typedef struct kn_playback {
    kn_asset clip;
    bool playing;
    bool once;   ///< Stops at the end, even if the clip loops.
    double time; ///< In seconds, from 0 to the clip's duration.
} kn_playback;

/// An animator plays clips on its entity. Each step advances them after velocity, unless the entity is
/// disabled or paused. A frame is applied to the entity's sprite, if it has one, and resizes the box in
/// proportion to the picture. Several clips may play at once; a later one overrides an earlier one.
typedef struct kn_animator_def {
    int32_t playback_count;
    const kn_playback *playbacks;
    int32_t target_count;
    const kn_entity *targets;
} kn_animator_def;

/// Adds an animator, and applies its playing clips at once. Both arrays are copied, and the animator holds a
/// reference to each clip. A null `def` means no clips. KN_ERROR_EXISTS if the entity has an animator.
KN_API kn_status kn_animator_add(kn_world *world, kn_entity entity, const kn_animator_def *def);

/// Replaces the animator's definition, and applies its playing clips at once. KN_ERROR_MISSING if the entity
/// has no animator.
KN_API kn_status kn_animator_set(kn_world *world, kn_entity entity, const kn_animator_def *def);

/// The animator's current state; zeroed if the entity has none. The world owns the arrays, which are valid
/// until the next step or the next call that changes the animator.
KN_API kn_animator_def kn_animator_get(kn_world *world, kn_entity entity);

/// Whether the entity has an animator. False if stale.
KN_API bool kn_animator_exists(kn_world *world, kn_entity entity);

/// Removes the animator, and leaves the current frame and poses. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_animator_remove(kn_world *world, kn_entity entity);

// Playback

/// Stops the other clips, and starts the clip with this label unless it is playing already, so it can be
/// called in every step. KN_ERROR_MISSING if there is no animator or no such label.
KN_API kn_status kn_animator_play(kn_world *world, kn_entity entity, const char *label);

/// Stops the other clips, and plays the clip with this label once, from its start. KN_ERROR_MISSING if there
/// is no animator or no such label.
KN_API kn_status kn_animator_play_once(kn_world *world, kn_entity entity, const char *label);

/// Stops every clip at its current time. KN_ERROR_MISSING if the entity has no animator.
KN_API kn_status kn_animator_stop(kn_world *world, kn_entity entity);

/// Stops every clip, and shows the first frame of any clip that has this name. KN_ERROR_MISSING if there is
/// no animator or no such frame.
KN_API kn_status kn_animator_show(kn_world *world, kn_entity entity, const char *frame_name);

/// The label of the first playing clip, valid as long as the pointers of kn_clip_get; "" if none is playing.
KN_API const char *kn_animator_playing(kn_world *world, kn_entity entity);

/// The payload of KN_EVENT_FRAME and KN_EVENT_CLIP_END. A step emits an event for each frame that begins in
/// it, however short; a clip's starting frame is reported in its first step. One step emits at most two
/// KN_EVENT_CLIP_END for a clip, and drops the events of any further whole laps.
typedef struct kn_clip_event {
    kn_asset clip;
    const char *label;
    int32_t frame;          ///< The frame that begins. At a clip's end, its last frame, or -1 if none.
    const char *frame_name; ///< "" for an unnamed frame.
} kn_clip_event;

#endif
