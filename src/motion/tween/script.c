// From a tween's definition to its script: the checks, the timetable, and paths measured out.
#include "math/inline.h"
#include "math/precise.h"
#include "motion/tween/tween.h"
#include "world/blob.h"

#include <string.h>

enum {
    PIECES_IN_A_CURVE = 16
};

static const struct {
    kn_tween_channel channel;
    uint32_t axes;
} channels[] = {
    [KN_TWEEN_POSITION2] = { KN_CHANNEL_POSITION, 3 }, [KN_TWEEN_POSITION3] = { KN_CHANNEL_POSITION, 7 },
    [KN_TWEEN_X] = { KN_CHANNEL_POSITION, 1 },         [KN_TWEEN_Y] = { KN_CHANNEL_POSITION, 2 },
    [KN_TWEEN_Z] = { KN_CHANNEL_POSITION, 4 },         [KN_TWEEN_ANGLE] = { KN_CHANNEL_EULER, 4 },
    [KN_TWEEN_EULER] = { KN_CHANNEL_EULER, 7 },        [KN_TWEEN_ROTATION] = { KN_CHANNEL_ROTATION, 15 },
    [KN_TWEEN_SCALE2] = { KN_CHANNEL_SCALE, 3 },       [KN_TWEEN_SCALE3] = { KN_CHANNEL_SCALE, 7 },
    [KN_TWEEN_SKEW] = { KN_CHANNEL_SKEW, 3 },          [KN_TWEEN_SIZE2] = { KN_CHANNEL_SIZE, 3 },
    [KN_TWEEN_SIZE3] = { KN_CHANNEL_SIZE, 7 },         [KN_TWEEN_PIVOT2] = { KN_CHANNEL_PIVOT, 3 },
    [KN_TWEEN_PIVOT3] = { KN_CHANNEL_PIVOT, 7 },       [KN_TWEEN_TINT] = { KN_CHANNEL_TINT, 15 },
    [KN_TWEEN_OPACITY] = { KN_CHANNEL_OPACITY, 1 },    [KN_TWEEN_ZOOM] = { KN_CHANNEL_ZOOM, 1 },
    [KN_TWEEN_FIELD] = { KN_CHANNEL_FIELD, 0 },        [KN_TWEEN_PATH] = { KN_CHANNEL_POSITION, 3 },
};

static const kn_field *field_of(kn_world *world, const kn_tween_move *move) {
    return kn_component_field(world, move->component, move->field);
}

uint32_t kn_axes_of_field(const kn_field *field) {
    size_t floats = kn_float_count(field) * kn_element_count(field);
    if (field->flags & KN_FIELD_INDIRECT || floats > 4 || (field->length && !floats)) return 0;
    if (field->type == KN_FIELD_INT32 || field->type == KN_FIELD_DOUBLE) return 1;
    return field->type == KN_FIELD_COLOR ? 15 : (1U << floats) - 1;
}

static kn_vec3 point_at(const kn_tween_move *move, int32_t index) {
    return move->points3 ? move->points3[index] : kn_with_z(move->points2[index], 0);
}

static bool is_in_range(kn_vec3 v) {
    return fabsf(v.x) <= KN_MAX_COORDINATE && fabsf(v.y) <= KN_MAX_COORDINATE &&
           fabsf(v.z) <= KN_MAX_COORDINATE;
}

static const char *fault_in_path(const kn_tween_move *move) {
    if (move->point_count < 2 || !move->points2 == !move->points3)
        return "needs two or more points, in points2 or points3";
    if (move->mode == KN_TWEEN_FROM) return "is a path, which has no KN_TWEEN_FROM; reverse its points";
    for (int32_t i = 0; i < move->point_count; i++) {
        if (!is_in_range(point_at(move, i))) return "has a point that is not from -1e15 to 1e15";
    }
    return NULL;
}

// A field that has no effect is a slip, such as a colour in `value`, or a `what` that was forgotten.
static const char *stray_field_in(kn_world *world, const kn_tween_move *move) {
    bool is_field = move->what == KN_TWEEN_FIELD, is_path = move->what == KN_TWEEN_PATH;
    bool takes_color =
        move->what == KN_TWEEN_TINT || (is_field && field_of(world, move)->type == KN_FIELD_COLOR);
    bool has_value = !kn_equal3(kn_from_array(move->value), kn_vec3_zero) || move->value[3] != 0;
    if (has_value && move->what == KN_TWEEN_WAIT) return "has a `value`, but no `what` to move";
    if (has_value && (takes_color || is_path))
        return "has a `value`; a colour goes in `color`, and a path in its points";
    if (!takes_color && (move->color.r || move->color.g || move->color.b || move->color.a))
        return "has a `color`, but what it moves is not a colour";
    if (!is_path && (move->point_count || move->points2 || move->points3 || move->smooth || move->turns))
        return "has points, `smooth` or `turns`, which are for KN_TWEEN_PATH";
    if (move->slides && channels[move->what].channel != KN_CHANNEL_POSITION)
        return "has `slides`, which is for a position, one of its axes or a path";
    if (!is_field && (move->component.bits || move->field))
        return "has a `component` or a `field`, which are for KN_TWEEN_FIELD";
    return NULL;
}

static const char *fault_in(kn_world *world, const kn_tween_move *move) {
    if ((size_t)move->what >= KN_COUNT_OF(channels) || (unsigned)move->mode > KN_TWEEN_FROM ||
        (unsigned)move->easing > KN_EASE_IN_OUT_BOUNCE)
        return "has no such property, mode or easing; use the constants";
    if (!(move->duration >= 0 && move->delay >= 0) || isinf(move->duration) || isinf(move->delay))
        return "has a time or a delay that is negative or not finite";
    if (!is_in_range(kn_from_array(move->value)) || !is_in_range((kn_vec3){ .x = move->value[3] }))
        return "has a value that is not from -1e15 to 1e15";
    if (move->what == KN_TWEEN_FIELD && !kn_component_describe(world, move->component))
        return "has a `component` that is null or unknown; a built-in one's name begins \"kaname:\"";
    if (move->what == KN_TWEEN_FIELD && !field_of(world, move))
        return "has a `field` that is not in the table of fields of its `component`";
    if (move->what == KN_TWEEN_FIELD && !kn_axes_of_field(field_of(world, move)))
        return "names a field that is not one double, int32 or colour, or up to four floats";
    if (move->component.bits == kn_built_in_handle(KN_COMPONENT_TRANSFORM).bits)
        return "names a field of the transform, for which `what` has its own constants";
    const char *stray = stray_field_in(world, move);
    return !stray && move->what == KN_TWEEN_PATH ? fault_in_path(move) : stray;
}

static kn_status check_event(kn_world *world, const char *call, kn_event_type type) {
    if (!type || type == KN_EVENT_TIMER || type == KN_EVENT_TWEEN_END) return KN_OK;
    kn_status status = kn_require_event_type(world, call, type);
    if (status != KN_OK || !kn_event_is_built_in(type)) return status;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "only the world emits \"%s\"; make a type with kn_event_register",
                   kn_event_name(world, type));
}

static uint32_t waypoint_count_of(const kn_tween_move *move) {
    return move->what == KN_TWEEN_PATH
               ? (uint32_t)(move->point_count - 1) * (move->smooth ? PIECES_IN_A_CURVE : 1) + 1
               : 0;
}

// Adds up the size of the script as it goes.
static kn_status check_def(kn_world *world, const char *call, const kn_tween_def *def, size_t *size) {
    if (!def || def->move_count < 1 || !def->moves || def->repeats < KN_FOREVER)
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "a tween needs at least one move, and repeats from 0 up or KN_FOREVER");
    if (def->move_count > KN_MAX_TWEEN_MOVES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the tween has over %d moves; start another at its end",
                       KN_MAX_TWEEN_MOVES);
    kn_status status = check_event(world, call, def->event);
    bool takes_time = false;
    *size = sizeof(kn_script);
    for (int32_t i = 0; i < def->move_count && status == KN_OK; i++) {
        const kn_tween_move *move = &def->moves[i];
        if (move->what == KN_TWEEN_PATH && move->point_count > KN_MAX_PATH_POINTS)
            return kn_fail(world, KN_ERROR_LIMIT, call, "the path of move %d has over %d points", (int)i,
                           KN_MAX_PATH_POINTS);
        const char *fault = fault_in(world, move);
        if (fault) return kn_fail(world, KN_ERROR_ARGUMENT, call, "move %d %s", (int)i, fault);
        status = check_event(world, call, move->event);
        takes_time |= move->duration + move->delay > 0;
        *size +=
            sizeof(kn_cue) + sizeof *move + waypoint_count_of(move) * (sizeof(kn_waypoint) + sizeof(kn_vec3));
    }
    if (status != KN_OK || takes_time || def->repeats != KN_FOREVER) return status;
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "a tween that repeats for ever must take some time");
}

// Catmull and Rom's curve. A path that ends where it began is a loop, and is smooth there too.
static kn_vec3 curve_point(const kn_tween_move *move, int32_t span, float t) {
    int32_t last = move->point_count - 1;
    bool is_loop = kn_equal3(point_at(move, 0), point_at(move, last));
    kn_vec3 from = point_at(move, span), to = point_at(move, span + 1);
    kn_vec3 before = point_at(move, span ? span - 1 : is_loop * (last - 1)),
            after = point_at(move, span + 2 <= last ? span + 2
                                   : is_loop        ? 1
                                                    : last);
    kn_vec3 bulge =
        kn_sub3(kn_scale3(kn_sub3(to, before), (1 - t) / 2), kn_scale3(kn_sub3(after, from), t / 2));
    return kn_add3(kn_vec3_lerp(from, to, t * t * (3 - 2 * t)), kn_scale3(bulge, t * (1 - t)));
}

static void measure_path(const kn_tween_move *move, kn_waypoint *waypoints, uint32_t count) {
    uint32_t pieces = move->smooth ? PIECES_IN_A_CURVE : 1;
    double distance = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t span = (int32_t)(i / pieces);
        kn_vec3 point =
            i % pieces ? curve_point(move, span, (float)(i % pieces) / (float)pieces) : point_at(move, span);
        if (i) distance += kn_vec3_distance(point, waypoints[i - 1].point);
        waypoints[i] = (kn_waypoint){ point, (float)distance };
    }
}

kn_vec3 kn_path_point(const kn_cue *cue, double fraction, kn_vec3 *way) {
    const kn_waypoint *waypoints = cue->waypoints;
    uint32_t low = 1, high = cue->waypoint_count - 1;
    double distance = fraction * waypoints[high].distance;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (waypoints[middle].distance < distance || waypoints[middle].distance == 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    kn_waypoint from = waypoints[low - 1], to = waypoints[low];
    *way = kn_sub3(to.point, from.point);
    double length = (double)to.distance - from.distance;
    return kn_vec3_lerp(from.point, to.point, length > 0 ? (float)((distance - from.distance) / length) : 1);
}

// A field that has a constant of its own takes that one's channel, so that either takes over from the other.
static kn_tween_channel channel_of_field(kn_component type, const kn_field *field) {
    bool is_look = type.bits == kn_built_in_handle(KN_COMPONENT_LOOK).bits,
         is_camera = type.bits == kn_built_in_handle(KN_COMPONENT_CAMERA2).bits;
    if (is_look && strcmp(field->name, "opacity") == 0) return KN_CHANNEL_OPACITY;
    if (is_look && strcmp(field->name, "tint") == 0) return KN_CHANNEL_TINT;
    return is_camera && strcmp(field->name, "zoom") == 0 ? KN_CHANNEL_ZOOM : KN_CHANNEL_FIELD;
}

static kn_cue cue_of(kn_world *world, const kn_tween_move *move) {
    kn_cue cue = { .channel = channels[move->what].channel, .axes = channels[move->what].axes };
    if (move->what == KN_TWEEN_PATH && move->points3) cue.axes = 7;
    if (move->what == KN_TWEEN_FIELD) {
        cue.component = move->component;
        cue.field = field_of(world, move);
        cue.axes = kn_axes_of_field(cue.field);
        cue.channel = channel_of_field(cue.component, cue.field);
    }
    cue.is_quaternion = move->what == KN_TWEEN_ROTATION || (cue.field && cue.field->type == KN_FIELD_QUAT);
    for (uint32_t axis = 0, given = 0; axis < 4; axis++) {
        if (cue.axes >> axis & 1) cue.value.at[axis] = move->value[given++];
    }
    if (move->what == KN_TWEEN_TINT || (cue.field && cue.field->type == KN_FIELD_COLOR))
        cue.value = (kn_tween_value){ { move->color.r, move->color.g, move->color.b, move->color.a } };
    return cue;
}

// Leaves the copy no pointer into the caller's memory.
static void copy_pointers(kn_tween_move *move, kn_cue *cue, unsigned char **end) {
    move->field = cue->field ? cue->field->name : NULL;
    cue->waypoint_count = waypoint_count_of(move);
    if (!cue->waypoint_count) move->point_count = 0;
    move->points2 = kn_append(end, move->points2, (size_t)move->point_count * sizeof(kn_vec2));
    move->points3 = kn_append(end, move->points3, (size_t)move->point_count * sizeof(kn_vec3));
    kn_waypoint *waypoints = (kn_waypoint *)(void *)*end;
    measure_path(move, waypoints, cue->waypoint_count);
    cue->waypoints = waypoints;
    *end += cue->waypoint_count * sizeof *waypoints;
}

kn_script *kn_script_make(kn_world *world, const char *call, const kn_tween_def *def) {
    size_t size = 0;
    if (check_def(world, call, def, &size) != KN_OK || !def) return NULL;
    kn_script *script = kn_blob_create(world, size);
    if (!script) {
        kn_fail_memory(world, call);
        return NULL;
    }
    unsigned char *end = (unsigned char *)(script->cues + def->move_count);
    kn_tween_move *moves = kn_append(&end, def->moves, (size_t)def->move_count * sizeof *moves);
    script->def = *def;
    script->def.moves = moves;
    script->length = 0;
    double group_start = 0;
    for (int32_t i = 0; i < def->move_count; i++) {
        kn_cue *cue = &script->cues[i];
        *cue = cue_of(world, &moves[i]);
        copy_pointers(&moves[i], cue, &end);
        if (!moves[i].with_previous) group_start = script->length;
        cue->start = group_start + moves[i].delay;
        cue->end = cue->start + moves[i].duration;
        script->length = kn_dmax(script->length, cue->end);
    }
    return script;
}
