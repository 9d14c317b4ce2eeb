// Tweens as they are stored. An entity's are one blob of runs; each run has a script, which never changes,
// and the progress of its moves.
#ifndef KN_MOTION_TWEEN_TWEEN_H
#define KN_MOTION_TWEEN_TWEEN_H

#include "motion/state.h"

#include <kaname/tween.h>

#include <math.h>

/// What a move changes. Two moves conflict where they have the same channel and field, and share an axis.
typedef enum kn_tween_channel {
    KN_CHANNEL_NONE,
    KN_CHANNEL_POSITION,
    KN_CHANNEL_EULER,
    KN_CHANNEL_ROTATION, ///< Conflicts with the Euler angles too.
    KN_CHANNEL_SCALE,
    KN_CHANNEL_SKEW,
    KN_CHANNEL_SIZE,
    KN_CHANNEL_PIVOT,
    KN_CHANNEL_TINT,
    KN_CHANNEL_OPACITY,
    KN_CHANNEL_ZOOM,
    KN_CHANNEL_FIELD
} kn_tween_channel;

typedef struct kn_tween_value {
    double at[4];
} kn_tween_value;

static inline kn_tween_value kn_value_of_vec3(kn_vec3 v) {
    return (kn_tween_value){ { v.x, v.y, v.z, 0 } };
}

static inline kn_tween_value kn_value_of_quat(kn_quat q) {
    return (kn_tween_value){ { q.x, q.y, q.z, q.w } };
}

/// Kept within the range of floats.
static inline kn_vec3 kn_value_to_vec3(const kn_tween_value *value) {
    float at[3];
    for (int i = 0; i < 3; i++)
        at[i] = (float)fmin(fmax(value->at[i], -FLT_MAX), FLT_MAX);
    return (kn_vec3){ at[0], at[1], at[2] };
}

static inline kn_quat kn_value_to_quat(const kn_tween_value *value) {
    return kn_quat_normalize(
        (kn_quat){ (float)value->at[0], (float)value->at[1], (float)value->at[2], (float)value->at[3] });
}

static inline kn_tween_value kn_value_of_color(kn_color color) {
    return (kn_tween_value){ { color.r, color.g, color.b, color.a } };
}

static inline kn_color kn_value_to_color(const kn_tween_value *value) {
    uint8_t channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (uint8_t)((float)fmin(fmax(value->at[i], 0), 255) + 0.5f);
    return (kn_color){ channels[0], channels[1], channels[2], channels[3] };
}

/// A point of a path, with the length of the path up to it.
typedef struct kn_waypoint {
    kn_vec3 point;
    float distance;
} kn_waypoint;

/// A compiled move: what stepping needs, computed once from a kn_tween_move.
typedef struct kn_cue {
    kn_tween_channel channel;
    uint32_t axes; ///< A bit for each.
    bool is_quaternion;
    kn_component component;
    const kn_field *field;
    kn_tween_value value; ///< On those axes.
    double start, end;    ///< Within a lap.
    const kn_waypoint *waypoints;
    uint32_t waypoint_count;
} kn_cue;

/// A blob, with the copies of the moves and their points after the cues.
typedef struct kn_script {
    kn_tween_def def;
    double length; ///< One way.
    kn_cue cues[];
} kn_script;

typedef enum kn_move_phase {
    KN_MOVE_WAITING,
    KN_MOVE_RUNNING,
    KN_MOVE_DONE
} kn_move_phase;

typedef struct kn_move_progress {
    kn_tween_value from, to;
    /// What it last read back, by which KN_TWEEN_BY sees others' changes; or the value that it last slid to.
    kn_tween_value written;
    uint8_t phase;     ///< In this lap, and this way.
    uint8_t lost_axes; ///< To newer tweens.
    bool has_ends;     ///< `from` and `to` have been found.
} kn_move_progress;

/// A running tween or timer.
typedef struct kn_run {
    uint64_t serial;
    const kn_script *script;
    kn_move_progress *progress;   ///< A blob.
    struct kn_tween_space *space; ///< Null until the entity is reparented; see space.h.
    kn_handler *handler;
    void *context;
    double time; ///< Since this way of this lap began.
    int32_t laps_done;
    bool is_returning;
    bool is_over; ///< It is taken out at the end of the call that ended it.
} kn_run;

typedef struct kn_tweens {
    kn_run *runs; ///< A blob, from the oldest to the newest.
    uint32_t count, room;
} kn_tweens;

// script.c

/// Checks and copies a definition; or reports why not, and returns null.
kn_script *kn_script_make(kn_world *world, const char *call, const kn_tween_def *def);

/// The point, and the way that the path runs there, at a fraction of its length.
kn_vec3 kn_path_point(const kn_cue *cue, double fraction, kn_vec3 *way);

/// A bit for each number of a field; 0 if it cannot be tweened.
uint32_t kn_axes_of_field(const kn_field *field);

// channel.c

/// Reads the cue's property. False if the entity lacks it, as when it has no such camera or component.
bool kn_channel_read(kn_world *world, kn_entity entity, const kn_cue *cue, kn_tween_value *value);

/// False if memory runs out. A write must come after it, and then cannot fail.
bool kn_channel_reserve(kn_world *world, kn_entity entity, const kn_cue *cue);
void kn_channel_write(kn_world *world, kn_entity entity, const kn_cue *cue, const kn_tween_value *value);

// field.c: the same for a component's field.

bool kn_read_tweened_field(kn_world *world, kn_entity entity, const kn_cue *cue, kn_tween_value *value);
void kn_write_tweened_field(kn_world *world, kn_entity entity, const kn_cue *cue,
                            const kn_tween_value *value);

// access.c: the same, with values in the run's space.

bool kn_run_read(kn_world *world, kn_entity entity, const kn_run *run, const kn_cue *cue,
                 kn_tween_value *value);
bool kn_run_reserve(kn_world *world, kn_entity entity, const kn_run *run, const kn_cue *cue);
void kn_run_write(kn_world *world, kn_entity entity, kn_run *run, const kn_cue *cue, kn_tween_value value);

/// Moves and slides a mover by a change of position. A failure has been reported.
kn_status kn_run_slide(kn_world *world, const char *call, kn_entity entity, const kn_run *run,
                       kn_tween_value change);

// tweens.c

/// Makes every blob that can change the entity's own. False if memory runs out.
bool kn_own_tweens(kn_world *world, kn_tweens *tweens);

/// Takes out the runs that are over, and with the last of them the component. They must be the entity's own.
void kn_sweep_tweens(kn_world *world, uint32_t slot);

/// Adds a run at its start, which has not begun; or reports why not, and returns null. Its script is
/// `shared`, or if that is null one made from `def`.
kn_run *kn_add_run(kn_world *world, const char *call, kn_entity entity, const kn_tween_def *def,
                   const kn_script *shared);

/// Null if the tween is not running.
const kn_script *kn_script_of(kn_world *world, kn_tween tween);

/// The world's `copy_of_tween`.
kn_tween kn_copy_of_tween(kn_world *world, kn_tween tween);

static inline kn_tween kn_handle_of_run(uint32_t slot, const kn_run *run) {
    return (kn_tween){ run->serial << KN_SLOT_BITS | slot };
}

// run.c

kn_status kn_tweens_step(kn_world *world, const char *call, float dt);

/// Begins the moves of the newest run that have no delay.
void kn_begin_run(kn_world *world, uint32_t slot);

#endif
