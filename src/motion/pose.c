// Giving an entity what a clip shows.
#include "draw/drawing.h"
#include "math/inline.h"
#include "motion/clip.h"

#include <kaname/transform.h>

#include <string.h>

// Exact in the usual case, where the box is the picture's size.
static float in_proportion(float box, float old_picture, float new_picture) {
    return old_picture > 0 ? (float)((double)box * new_picture / old_picture) : new_picture;
}

void kn_show_frame(kn_world *world, kn_entity entity, const kn_clip_frame *frame) {
    if (!kn_sprite_exists(world, entity)) return;
    kn_sprite_def old = kn_sprite_get(world, entity), shown = kn_with_frame(old, frame);
    kn_vec2 box = kn_entity_size2(world, entity), from = kn_picture_size(world, &old),
            to = kn_picture_size(world, &shown);
    kn_sprite_set(world, entity, &shown);
    if (!frame->keeps_box && (from.x != to.x || from.y != to.y))
        kn_entity_set_size2(
            world, entity,
            (kn_vec2){ in_proportion(box.x, from.x, to.x), in_proportion(box.y, from.y, to.y) });
    if (frame->sets_anchor) kn_entity_set_anchor2(world, entity, kn_from_array2(frame->anchor));
}

// The last key at or before a time; the first, for a time before them all.
static int32_t key_at(const kn_track *track, double time) {
    int32_t low = 0;
    for (int32_t high = track->key_count - 1; low < high;) {
        int32_t middle = high - (high - low) / 2;
        if (track->times[middle] <= time + KN_TIME_SLACK) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// `from` is a key's three values, and the next key's follow.
static void follow_spline(const float *from, size_t width, double span, double t, float *value) {
    double rest = 1 - t;
    for (size_t i = 0; i < width; i++) {
        double start = from[width + i], leaving = from[2 * width + i] * span,
               arriving = from[3 * width + i] * span, end = from[4 * width + i];
        value[i] = (float)(rest * rest * ((1 + 2 * t) * start + t * leaving) +
                           t * t * ((3 - 2 * t) * end - rest * arriving));
    }
}

static kn_quat quat_of(const float *value) {
    return kn_quat_normalize((kn_quat){ value[0], value[1], value[2], value[3] });
}

static void sample(const kn_track *track, double time, float value[4]) {
    bool is_cubic = track->interpolation == KN_INTERPOLATION_CUBIC;
    size_t width = kn_track_width(track), key = (size_t)key_at(track, time);
    const float *from = track->values + key * width * (is_cubic ? 3 : 1);
    memcpy(value, from + (is_cubic ? width : 0), width * sizeof *value);
    if (track->interpolation == KN_INTERPOLATION_STEP || key + 1 == (size_t)track->key_count ||
        time <= track->times[key])
        return;

    double span = (double)track->times[key + 1] - track->times[key],
           fraction = (time - track->times[key]) / span;
    if (is_cubic) {
        follow_spline(from, width, span, fraction, value);
    } else if (track->kind == KN_TRACK_ROTATION) {
        kn_quat turned = kn_quat_slerp(quat_of(from), quat_of(from + width), (float)fraction);
        memcpy(value, &turned, sizeof turned);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] = (float)(from[i] + ((double)from[width + i] - from[i]) * fraction);
    }
}

void kn_apply_track(kn_world *world, kn_entity target, const kn_track *track, double time) {
    float value[4] = { 0 };
    sample(track, time, value);
    if (!kn_finite3(kn_from_array(value)) || !isfinite(value[3])) return; // A spline can overshoot that far.
    if (track->kind == KN_TRACK_POSITION) kn_entity_set_position3(world, target, kn_from_array(value));
    if (track->kind == KN_TRACK_ROTATION) kn_entity_set_rotation(world, target, quat_of(value));
    if (track->kind == KN_TRACK_SCALE) kn_entity_set_scale3(world, target, kn_from_array(value));
}
