// Tweens and timers. A tween is a list of moves, each of which animates one property. It belongs to an
// entity: it waits while the entity is disabled or paused, runs at its time scale, and is destroyed with it.
// Time left over from one move or lap carries into the next.
//
// The newest tween takes over. When a move begins, the entity's older tweens permanently lose those axes of
// that property. A tween left with nothing to animate is cancelled, unless it has `destroys`.
#ifndef KN_TWEEN_H
#define KN_TWEEN_H

#include "component.h"
#include "event.h"
#include "image.h"

// Exceeding any of these limits gives KN_ERROR_LIMIT.
#define KN_MAX_TWEEN_MOVES 1024 ///< Moves in a tween.
#define KN_MAX_PATH_POINTS 4096 ///< Points of a path.
#define KN_MAX_TWEENS 1024      ///< Tweens and timers of one entity.

/// One step runs at most this many laps of a tween, and drops the remaining time.
#define KN_MAX_LAPS_IN_A_STEP 1000

/// For `repeats`: loop until cancelled.
#define KN_FOREVER (-1)

/// Robert Penner's easing curves.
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

/// Evaluates an easing curve: exactly 0 for a fraction up to 0, and exactly 1 from 1 on. An unknown easing is
/// linear.
KN_API float kn_ease(kn_easing easing, float fraction);

/// The property that a move animates. Its target is the move's `value`, unless noted. Values are local, under
/// the parent that the tween started with: kn_entity_set_parent_keep_pose does not change their course in
/// world space.
typedef enum kn_tweened {
    KN_TWEEN_WAIT = 0, ///< No property: the move only takes time.
    KN_TWEEN_POSITION2 = 1,
    KN_TWEEN_POSITION3 = 2,
    KN_TWEEN_X = 3,
    KN_TWEEN_Y = 4,
    KN_TWEEN_Z = 5,
    KN_TWEEN_ANGLE = 6, ///< In radians, not wrapped, so it can make several turns.
    KN_TWEEN_EULER = 7,
    KN_TWEEN_ROTATION = 8, ///< A quaternion, along the shorter arc.
    KN_TWEEN_SCALE2 = 9,
    KN_TWEEN_SCALE3 = 10,
    KN_TWEEN_SKEW = 11,
    KN_TWEEN_SIZE2 = 12,
    KN_TWEEN_SIZE3 = 13,
    KN_TWEEN_PIVOT2 = 14, ///< The main pivot, in local units.
    KN_TWEEN_PIVOT3 = 15,
    KN_TWEEN_TINT = 16, ///< The target is `color`.
    KN_TWEEN_OPACITY = 17,
    KN_TWEEN_ZOOM = 18, ///< The zoom of the entity's 2D camera.
    /// The `field` of a `component`, yours or built in, other than the transform: a double, an int32 or up to
    /// four floats, with `value`; or a colour, with `color`. It stays within the field's range.
    KN_TWEEN_FIELD = 19,
    /// The position, at constant speed through `points2` or `points3`. With KN_TWEEN_BY the points are
    /// relative to the current position. A path cannot use KN_TWEEN_FROM.
    KN_TWEEN_PATH = 20
} kn_tweened;

typedef enum kn_tween_mode {
    KN_TWEEN_TO = 0, ///< From the property's value when the move begins, to the given value.
    KN_TWEEN_BY = 1, ///< Adds the given value in each lap, on top of other changes such as velocity.
    /// From the given value to the property's current value, or to the end of an unfinished KN_TWEEN_FROM, so
    /// a flash can be restarted at any time. A property's first move applies its start value at once, even
    /// before its turn.
    KN_TWEEN_FROM = 2
} kn_tween_mode;

/// One move of a tween. A `value`, `color`, `component`, `field`, `slides` or path field that `what` does not
/// use must be zero.
typedef struct kn_tween_move { // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    kn_tweened what;
    kn_tween_mode mode;
    float value[4];
    kn_color color;
    float duration; ///< In seconds. 0 sets the property at once.
    kn_easing easing;

    float delay;         ///< In seconds.
    kn_event_type event; ///< Optional: a registered event, emitted each time the move ends.

    kn_component component;
    const char *field;

    bool with_previous; ///< Starts together with the previous move, instead of after all earlier moves.
    bool smooth;        ///< The path is a Catmull-Rom spline through its points.
    bool turns;         ///< A 2D path points the entity's +X along its tangent.
    int32_t point_count;
    const kn_vec2 *points2;
    const kn_vec3 *points3;

    /// Applies a position move to a mover by move-and-slide, so that solids stop it. Each step applies only
    /// the change in the move's value, and blocked motion is lost. It has no effect on other entities.
    bool slides;
} kn_tween_move;

/// The definition of a tween. Its moves and their arrays are copied.
typedef struct kn_tween_def {
    const kn_tween_move *moves;
    int32_t move_count;
    /// Laps after the first, or KN_FOREVER. Each lap continues from the end of the last; a move that is
    /// already at its target restarts from its previous start.
    int32_t repeats;
    bool yoyo;           ///< Each lap plays the moves, and then plays them backwards.
    bool destroys;       ///< Destroys the entity when the tween ends, after its event.
    kn_event_type event; ///< Emitted after the last lap: a registered event, or 0 for KN_EVENT_TWEEN_END.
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

/// A handle to a tween or a timer of one world. Zero is null.
typedef struct kn_tween {
    uint64_t bits;
} kn_tween;

/// The payload of the events of tweens and timers.
typedef struct kn_tween_event {
    kn_tween tween;
    int32_t move; ///< The index of the move that ended; -1 for the end of the tween.
} kn_tween_event;

/// Starts a tween on the entity. Its first moves begin now, unless they have a delay, and advance from the
/// next step on. Returns null on failure: KN_ERROR_LIMIT, or KN_ERROR_ARGUMENT for an invalid move or for a
/// tween that repeats for ever and takes no time.
KN_API kn_tween kn_tween_start(kn_world *world, kn_entity entity, const kn_tween_def *def);

/// Starts a tween of a single move, which is copied. Returns null on failure, as kn_tween_start does.
KN_API kn_tween kn_entity_tween(kn_world *world, kn_entity entity, const kn_tween_move *move);

/// Starts a timer that emits `event` on the entity after `seconds`, or every `seconds`, which must then be
/// above 0. `event` is a registered event, or 0 for KN_EVENT_TIMER. Returns null on failure.
KN_API kn_tween kn_timer_after(kn_world *world, kn_entity entity, float seconds, kn_event_type event);
KN_API kn_tween kn_timer_every(kn_world *world, kn_entity entity, float seconds, kn_event_type event);

/// Starts a timer that destroys the entity after `seconds`, unless it is cancelled. Returns null on failure.
KN_API kn_tween kn_entity_destroy_after(kn_world *world, kn_entity entity, float seconds);

/// Sets the one handler of a tween or timer, which receives its events before any listener does; null removes
/// it. Like a listener, the handler is not cloned or saved. Returns `tween`; or null, with KN_ERROR_STALE, if
/// it is not running.
KN_API kn_tween kn_tween_on(kn_world *world, kn_tween tween, kn_handler *handler, void *context);

/// Whether a tween or timer is running: false once it has ended or was cancelled, and for null.
KN_API bool kn_tween_is_running(kn_world *world, kn_tween tween);

/// Cancels a tween or timer, and leaves its properties at their current values. Only events that are already
/// due in this step are still emitted. Does nothing if it is not running.
KN_API kn_status kn_tween_cancel(kn_world *world, kn_tween tween);

/// Cancels every tween and timer of the entity, and leaves their properties at their current values.
KN_API kn_status kn_entity_cancel_tweens(kn_world *world, kn_entity entity);

#endif
