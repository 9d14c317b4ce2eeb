// Clips, and the animator that plays them: frames for an entity's sprite, and tracks for the transforms of
// others.
#ifndef KN_CLIP_H
#define KN_CLIP_H

#include "event.h"
#include "sprite.h"

// Past any of these, a call gives KN_ERROR_LIMIT.
#define KN_MAX_CLIP_FRAMES 65536  ///< And as many tracks in a clip, and clips in an animator.
#define KN_MAX_CLIP_KEYS 16777216 ///< Of all the tracks of a clip.

typedef struct kn_clip_frame {
    const char *name; ///< Optional.
    float duration;   ///< In seconds; above 0.

    // As in kn_sprite_def. The sprite's flips, blend and repeat stay as they are.
    kn_asset image;
    kn_rect region;
    bool rotated;
    float full_size[2];
    float trim[2];
    float border[4];

    bool sets_anchor;
    float anchor[2];
} kn_clip_frame;

typedef enum kn_track_kind {
    KN_TRACK_POSITION = 0, ///< Three numbers to a value.
    KN_TRACK_ROTATION = 1, ///< Four: a quaternion.
    KN_TRACK_SCALE = 2     ///< Three.
} kn_track_kind;

/// As in glTF.
typedef enum kn_interpolation {
    KN_INTERPOLATION_LINEAR = 0, ///< A rotation turns evenly, the short way round.
    KN_INTERPOLATION_STEP = 1,
    KN_INTERPOLATION_CUBIC = 2 ///< Each key has three values: the tangent in, the value, and the tangent out.
} kn_interpolation;

/// Before its first key and after its last, a track holds their values.
typedef struct kn_track {
    int32_t target; ///< An index into the animator's targets. One that it lacks, or that is dead, is skipped.
    kn_track_kind kind;
    kn_interpolation interpolation;
    int32_t key_count;
    const float *times; ///< In seconds, from 0 up, and never falling.
    const float *values;
} kn_track;

/// All of it is copied. It needs at least one frame or track, and lasts as long as the longer of the two.
typedef struct kn_clip_def {
    const char *name;
    const char *label; ///< What an animator knows it by, such as "walk". Null means the name.
    bool once;         ///< It stops at its end. Otherwise it loops.
    int32_t frame_count;
    const kn_clip_frame *frames;
    int32_t track_count;
    const kn_track *tracks;
} kn_clip_def;

/// Returns null on failure.
KN_API kn_asset kn_clip_create(kn_world *world, const kn_clip_def *def);

/// The world's copy, which lasts as long as the clip, and has "" for a frame with no name. Zeroed if it is
/// stale or not a clip.
KN_API kn_clip_def kn_clip_get(kn_world *world, kn_asset clip);

/// In seconds; 0 likewise.
KN_API float kn_clip_duration(kn_world *world, kn_asset clip);

/// One of an animator's clips.
typedef struct kn_playback {
    kn_asset clip;
    bool playing;
    bool once;   ///< Even if the clip loops.
    double time; ///< In seconds, from 0 to the clip's duration.
} kn_playback;

/// Both arrays are copied. Several clips may play at once, and the later has the last word.
typedef struct kn_animator_def {
    int32_t playback_count;
    const kn_playback *playbacks;
    int32_t target_count;
    const kn_entity *targets;
} kn_animator_def;

/// Each step, after velocity, moves the clips of active entities on. A frame goes to the entity's sprite, if
/// it has one, and the box changes in proportion if the picture's size does. Adding and setting show what is
/// playing at once. The other calls, and the statuses, are as for kn_hud_add.
KN_API kn_status kn_animator_add(kn_world *world, kn_entity entity, const kn_animator_def *def);
KN_API kn_status kn_animator_set(kn_world *world, kn_entity entity, const kn_animator_def *def);

/// Its arrays are the world's, and last until the next step or the next call that changes the animator.
KN_API kn_animator_def kn_animator_get(kn_world *world, kn_entity entity);
KN_API bool kn_animator_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_animator_remove(kn_world *world, kn_entity entity);

// These give KN_ERROR_MISSING if the entity has no animator, or that has no such label or frame.

/// Stops the other clips, and starts this one unless it is playing, so it can be called in every step.
KN_API kn_status kn_animator_play(kn_world *world, kn_entity entity, const char *label);

/// Stops the other clips, and plays this one from its start to its end.
KN_API kn_status kn_animator_play_once(kn_world *world, kn_entity entity, const char *label);

/// Stops every clip where it is.
KN_API kn_status kn_animator_stop(kn_world *world, kn_entity entity);

/// Stops every clip, and shows the first frame of that name in any of them.
KN_API kn_status kn_animator_show(kn_world *world, kn_entity entity, const char *frame_name);

/// The label of the first clip that is playing; "" if none is. It lasts as long as the clip.
KN_API const char *kn_animator_playing(kn_world *world, kn_entity entity);

/// The payload of KN_EVENT_FRAME and KN_EVENT_CLIP_END. A step tells of each frame that it passes, however
/// short, but skips laps beyond the second. The frame that a clip starts on is told in its first step.
typedef struct kn_clip_event {
    kn_asset clip;
    const char *label;
    int32_t frame;          ///< The one that begins; at the end, the last, or -1 if there are none.
    const char *frame_name; ///< "" if it has none.
} kn_clip_event;

#endif
