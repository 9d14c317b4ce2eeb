// How the moves of tweens are spelt.
#ifndef KN_DOCUMENT_MOVES_H
#define KN_DOCUMENT_MOVES_H

#include "motion/tween/saved.h"

/// By kn_tweened. Where a word stands twice, a value of three numbers means the second.
static const char *const kn_tweened_words[] = {
    "wait",  "position", "position",     "x",    "y",    "z",     "degrees", "euler_degrees", "quaternion",
    "scale", "scale",    "skew_degrees", "size", "size", "pivot", "pivot",   "tint",          "opacity",
    "zoom",  "field",    "path",         NULL
};

static const char *const kn_easing_words[] = {
    "linear",        "in_sine",    "out_sine",    "in_out_sine",    "in_quad",   "out_quad",
    "in_out_quad",   "in_cubic",   "out_cubic",   "in_out_cubic",   "in_quart",  "out_quart",
    "in_out_quart",  "in_quint",   "out_quint",   "in_out_quint",   "in_expo",   "out_expo",
    "in_out_expo",   "in_circ",    "out_circ",    "in_out_circ",    "in_back",   "out_back",
    "in_out_back",   "in_elastic", "out_elastic", "in_out_elastic", "in_bounce", "out_bounce",
    "in_out_bounce", NULL
};

static const char *const kn_phase_words[] = { "waiting", "running", "done", NULL };

/// The key that has a move's value.
static inline const char *kn_key_of_mode(kn_tween_mode mode) {
    return mode == KN_TWEEN_TO ? "to" : mode == KN_TWEEN_BY ? "by" : "from";
}

typedef struct kn_move_form {
    size_t count; ///< Of the numbers in its value; 0 for a colour.
    bool is_in_degrees;
} kn_move_form;

/// Not for a wait or a path. `field` is the one that it moves, if any.
static inline kn_move_form kn_form_of_move(kn_tweened what, const kn_field *field) {
    static const kn_move_form forms[KN_TWEEN_PATH + 1] = {
        [KN_TWEEN_POSITION2] = { 2, false }, [KN_TWEEN_POSITION3] = { 3, false },
        [KN_TWEEN_X] = { 1, false },         [KN_TWEEN_Y] = { 1, false },
        [KN_TWEEN_Z] = { 1, false },         [KN_TWEEN_ANGLE] = { 1, true },
        [KN_TWEEN_EULER] = { 3, true },      [KN_TWEEN_ROTATION] = { 4, false },
        [KN_TWEEN_SCALE2] = { 2, false },    [KN_TWEEN_SCALE3] = { 3, false },
        [KN_TWEEN_SKEW] = { 2, true },       [KN_TWEEN_SIZE2] = { 2, false },
        [KN_TWEEN_SIZE3] = { 3, false },     [KN_TWEEN_PIVOT2] = { 2, false },
        [KN_TWEEN_PIVOT3] = { 3, false },    [KN_TWEEN_OPACITY] = { 1, false },
        [KN_TWEEN_ZOOM] = { 1, false },
    };
    switch (field ? field->type : KN_FIELD_COLOR) {
    case KN_FIELD_COLOR: return forms[what];
    case KN_FIELD_VEC2: return forms[KN_TWEEN_POSITION2];
    case KN_FIELD_VEC3: return forms[KN_TWEEN_POSITION3];
    case KN_FIELD_VEC4:
    case KN_FIELD_QUAT: return forms[KN_TWEEN_ROTATION];
    default: return forms[KN_TWEEN_X];
    }
}

#endif
