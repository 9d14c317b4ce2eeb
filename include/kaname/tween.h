// Tweens and timers. They belong to an entity: they wait while it is disabled or paused, run at its time
// scale, and die with it. No time is lost from one move or lap to the next.
//
// The newest tween takes over: when a move begins, older tweens of the entity lose those axes of that
// property for good, and one that is left with nothing to move is cancelled, unless it `destroys`.
#ifndef KN_TWEEN_H
#define KN_TWEEN_H

#include "component.h"
#include "event.h"
#include "image.h"

// Past any of these, a call gives KN_ERROR_LIMIT.
#define KN_MAX_TWEEN_MOVES 1024
#define KN_MAX_PATH_POINTS 4096
#define KN_MAX_TWEENS 1024 ///< Of one entity, timers included.

/// A step runs no more laps of one tween than this, and drops the time that is left.
#define KN_MAX_LAPS_IN_A_STEP 1000

#define KN_FOREVER (-1)

/// Robert Penner's curves.
typedef enum kn_easing {
    KN_EASE_LINEAR = 0,
    KN_EASE_IN_SINE = 1,
    KN_EASE_OUT_SINE = 2,
    KN_EASE_IN_OUT_SINE = 3,
    KN_EASE_IN_QUAD = 4,
    KN_EASE_OUT_QUAD = 5,
    KN_EASE_IN_OUT_QUAD = 6,
    KN_EASE_IN_CUBIC = 7,
    KN_EASE_OUT_CUBIC = 8,
    KN_EASE_IN_OUT_CUBIC = 9,
    KN_EASE_IN_QUART = 10,
    KN_EASE_OUT_QUART = 11,
    KN_EASE_IN_OUT_QUART = 12,
    KN_EASE_IN_QUINT = 13,
    KN_EASE_OUT_QUINT = 14,
    KN_EASE_IN_OUT_QUINT = 15,
    KN_EASE_IN_EXPO = 16,
    KN_EASE_OUT_EXPO = 17,
    KN_EASE_IN_OUT_EXPO = 18,
    KN_EASE_IN_CIRC = 19,
    KN_EASE_OUT_CIRC = 20,
    KN_EASE_IN_OUT_CIRC = 21,
    KN_EASE_IN_BACK = 22,
    KN_EASE_OUT_BACK = 23,
    KN_EASE_IN_OUT_BACK = 24,
    KN_EASE_IN_ELASTIC = 25,
    KN_EASE_OUT_ELASTIC = 26,
    KN_EASE_IN_OUT_ELASTIC = 27,
    KN_EASE_IN_BOUNCE = 28,
    KN_EASE_OUT_BOUNCE = 29,
    KN_EASE_IN_OUT_BOUNCE = 30
} kn_easing;

/// Exactly 0 up to a fraction of 0, and exactly 1 from 1 on. An unknown easing is linear.
KN_API float kn_ease(kn_easing easing, float fraction);

/// What a move changes, and which of its fields say to what. All are local values, under the parent
/// that the tween began with: kn_entity_set_parent_keep_pose does not change their course in the world.
typedef enum kn_tweened {
    KN_TWEEN_WAIT = 0,      ///< Nothing; it only takes its time.
    KN_TWEEN_POSITION2 = 1, ///< `value`, as for all that name no other.
    KN_TWEEN_POSITION3 = 2,
    KN_TWEEN_X = 3,
    KN_TWEEN_Y = 4,
    KN_TWEEN_Z = 5,
    KN_TWEEN_ANGLE = 6, ///< As a number, so it can go round several times.
    KN_TWEEN_EULER = 7,
    KN_TWEEN_ROTATION = 8, ///< A quaternion, the short way round.
    KN_TWEEN_SCALE2 = 9,
    KN_TWEEN_SCALE3 = 10,
    KN_TWEEN_SKEW = 11,
    KN_TWEEN_SIZE2 = 12,
    KN_TWEEN_SIZE3 = 13,
    KN_TWEEN_PIVOT2 = 14, ///< The main one, in local units.
    KN_TWEEN_PIVOT3 = 15,
    KN_TWEEN_TINT = 16, ///< `color`
    KN_TWEEN_OPACITY = 17,
    KN_TWEEN_ZOOM = 18, ///< Of the entity's 2D camera.
    /// `component` and `field`: a float, double, int32, vector or quaternion, with `value`; or a colour, with
    /// `color`.
    KN_TWEEN_FIELD = 19,
    /// The position, at an even speed through `points2` or `points3`. By KN_TWEEN_BY they count from where it
    /// is.
    KN_TWEEN_PATH = 20
} kn_tweened;

typedef enum kn_tween_mode {
    KN_TWEEN_TO = 0, ///< From what the property is when the move begins.
    KN_TWEEN_BY = 1, ///< Adds to it, beside any other change, such as velocity's. Each lap adds again.
    /// To what it is, or to where another such move was taking it, so a flash can be begun again and again.
    /// The property's first move shows its start at once, even before its turn.
    KN_TWEEN_FROM = 2
} kn_tween_mode;

/// A `value`, `color`, `component`, `field`, `slides` or part of a path that `what` does not use must be
/// zero.
typedef struct kn_tween_move { // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    kn_tweened what;
    kn_tween_mode mode;
    float value[4];
    kn_color color;
    float duration; ///< In seconds. 0 just sets it.
    kn_easing easing;

    float delay;         ///< In seconds.
    kn_event_type event; ///< Optional: one of yours, emitted each time that the move ends.

    kn_component component;
    const char *field;

    bool with_previous; ///< It starts with the move before, not after all the earlier ones.
    bool smooth;        ///< A path curves through its points.
    bool turns;         ///< A 2D path turns the entity's +X along itself.
    int32_t point_count;
    const kn_vec2 *points2;
    const kn_vec3 *points3;

    /// A move of the position takes a mover by move-and-slide, so that solids stop it. Each step offers only
    /// the change in the move's value, and what is blocked is lost. It has no effect on any other entity.
    bool slides;
} kn_tween_move;

/// All of it is copied.
typedef struct kn_tween_def {
    const kn_tween_move *moves;
    int32_t move_count;
    /// Laps after the first, or KN_FOREVER. Each goes on from where the last ended; a move that would then
    /// have nowhere to go starts where it did before.
    int32_t repeats;
    bool yoyo;           ///< Each lap plays the moves, and then plays them backwards.
    bool destroys;       ///< Its end destroys the entity, after the event.
    kn_event_type event; ///< Emitted at the end of the last lap: one of yours, or 0 for KN_EVENT_TWEEN_END.
} kn_tween_def;

/// Fills in the first two fields of a definition. Only C has it: in C++ the array would not last.
///
///     { KN_MOVES({ .what = ... }, { .what = ... }), .yoyo = true }
#define KN_MOVES(...)                                                                                        \
    .moves = (const kn_tween_move[]){ __VA_ARGS__ },                                                         \
    .move_count = (int32_t)(sizeof((kn_tween_move[]){ __VA_ARGS__ }) / sizeof(kn_tween_move))
#ifdef __cplusplus
#undef KN_MOVES
#endif

/// Names a tween or a timer of one world. Zero is null, which the calls below return on failure.
typedef struct kn_tween {
    uint64_t bits;
} kn_tween;

/// The payload of their events.
typedef struct kn_tween_event {
    kn_tween tween;
    int32_t move; ///< The index of the move that ended; -1 for the end of the whole.
} kn_tween_event;

/// Moves with no delay begin now, and run from the next step on. One that repeats for ever must take some
/// time.
KN_API kn_tween kn_tween_start(kn_world *world, kn_entity entity, const kn_tween_def *def);

/// The same for a single move.
KN_API kn_tween kn_entity_tween(kn_world *world, kn_entity entity, const kn_tween_move *move);

/// Emits `event` on the entity after `seconds`, or every `seconds`: one of yours, or 0 for KN_EVENT_TIMER.
KN_API kn_tween kn_timer_after(kn_world *world, kn_entity entity, float seconds, kn_event_type event);
KN_API kn_tween kn_timer_every(kn_world *world, kn_entity entity, float seconds, kn_event_type event);

/// Destroys the entity after `seconds`, unless it is cancelled.
KN_API kn_tween kn_entity_destroy_after(kn_world *world, kn_entity entity, float seconds);

/// Gives the tween or timer one handler of its own, which hears its events before any listener does. Like
/// a listener, it is not cloned or saved. Null removes it. Returns `tween`; or null, with KN_ERROR_STALE, if
/// it is not running.
KN_API kn_tween kn_tween_on(kn_world *world, kn_tween tween, kn_handler *handler, void *context);

/// False once it has ended or was cancelled, and for null.
KN_API bool kn_tween_is_running(kn_world *world, kn_tween tween);

/// Stops it where it is, with no events but those that the present step has made due. Does nothing if it is
/// not running.
KN_API kn_status kn_tween_cancel(kn_world *world, kn_tween tween);

/// The same for all the tweens and timers of the entity.
KN_API kn_status kn_entity_cancel_tweens(kn_world *world, kn_entity entity);

#endif
