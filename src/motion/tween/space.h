// A tween's values are in the space of the parent that it began under. Once its entity has been reparented
// with its pose kept, a kn_tween_space converts them to the local values and back. The script stays as it is,
// so a move along one axis, a path, and moves and laps that are still to come all keep their course.
#ifndef KN_MOTION_TWEEN_SPACE_H
#define KN_MOTION_TWEEN_SPACE_H

#include "motion/tween/tween.h"

/// A blob.
typedef struct kn_tween_space {
    kn_affine3 matrix; ///< To the local position. It is invertible, and takes rotations across too.
    kn_quat turn;      ///< What a rotation needs after that, where the entity's own skew has bent it.
    kn_vec3 scale;     ///< Multiplies the scale.
    kn_vec2 skew;      ///< Added to the skew, once a mirror in the matrix has negated that.
    kn_vec3 euler;     ///< The tween's latest Euler angles, which a rotation alone does not determine.
    bool is_used;      ///< False if it is only reserved.
} kn_tween_space;

static const kn_tween_space kn_same_space = { .matrix = { .x.x = 1, .y.y = 1, .z.z = 1 },
                                              .turn.w = 1,
                                              .scale = { 1, 1, 1 } };

/// Null if the run's values are the local ones. The conversions and comparisons take that too.
static inline kn_tween_space *kn_space_of(const kn_run *run) {
    return run->space && run->space->is_used ? run->space : NULL;
}

static inline bool kn_depends_on_parent(kn_tween_channel channel) {
    return channel >= KN_CHANNEL_POSITION && channel <= KN_CHANNEL_SKEW;
}

/// Gives the run an unused space if it has none. False if memory runs out.
bool kn_reserve_space(kn_world *world, kn_run *run);

/// Whether the space can take a value out of the XY plane.
bool kn_space_has_depth(const kn_tween_space *space);

/// `present` is the local value now, which Euler angles stay near.
kn_tween_value kn_space_to_local(const kn_tween_space *space, kn_tween_channel channel, kn_tween_value value,
                                 const kn_tween_value *present);
kn_tween_value kn_space_from_local(const kn_tween_space *space, kn_tween_channel channel,
                                   kn_tween_value local);

/// Whether two values of a move are the same, but for rounding that they cannot avoid.
bool kn_is_same_in_space(const kn_tween_space *space, const kn_cue *cue, const kn_tween_value *a,
                         const kn_tween_value *b);

/// The axes of a channel in the space `older` whose values show on these `axes` of the space `newer`.
uint32_t kn_axes_in_space(const kn_tween_space *older, const kn_tween_space *newer, kn_tween_channel channel,
                          uint32_t axes);

#endif
