// One move of a tween in a file. What it moves decides the form of its value.
#include "motion/tween/saved.h"

// By kn_tweened. Where a word stands twice, a value of three numbers means the second.
static const char *const tweened_words[] = {
    "wait",  "position", "position",     "x",    "y",    "z",     "degrees", "euler_degrees", "quaternion",
    "scale", "scale",    "skew_degrees", "size", "size", "pivot", "pivot",   "tint",          "opacity",
    "zoom",  "field",    "path",         NULL
};

static const char *const easing_words[] = { "linear",       "in_sine",      "out_sine",      "in_out_sine",
                                            "in_quad",      "out_quad",     "in_out_quad",   "in_cubic",
                                            "out_cubic",    "in_out_cubic", "in_quart",      "out_quart",
                                            "in_out_quart", "in_quint",     "out_quint",     "in_out_quint",
                                            "in_expo",      "out_expo",     "in_out_expo",   "in_circ",
                                            "out_circ",     "in_out_circ",  "in_back",       "out_back",
                                            "in_out_back",  "in_elastic",   "out_elastic",   "in_out_elastic",
                                            "in_bounce",    "out_bounce",   "in_out_bounce", NULL };

// By kn_tween_mode: the key that has a move's value.
static const char *const mode_keys[] = { "to", "by", "from" };

// The value of a move that is not a wait or a path, as a field of the move.
static kn_field value_field(const kn_tween_move *move, const kn_field *tweened) {
    static const uint8_t counts[KN_TWEEN_PATH] = {
        [KN_TWEEN_POSITION2] = 2, [KN_TWEEN_POSITION3] = 3, [KN_TWEEN_EULER] = 3,  [KN_TWEEN_ROTATION] = 4,
        [KN_TWEEN_SCALE2] = 2,    [KN_TWEEN_SCALE3] = 3,    [KN_TWEEN_SKEW] = 2,   [KN_TWEEN_SIZE2] = 2,
        [KN_TWEEN_SIZE3] = 3,     [KN_TWEEN_PIVOT2] = 2,    [KN_TWEEN_PIVOT3] = 3,
    };
    kn_field field = KN_MEMBER(kn_tween_move, value, FLOAT, .length = counts[move->what]);
    if (move->what == KN_TWEEN_ANGLE || move->what == KN_TWEEN_EULER || move->what == KN_TWEEN_SKEW)
        field.flags = KN_FIELD_IN_DEGREES;
    if (tweened) {
        uint32_t count = kn_lowest_set_bit(kn_axes_of_field(tweened) + 1);
        field.length = count > 1 ? count : 0;
        field.flags = tweened->flags & (KN_FIELD_IN_DEGREES | KN_FIELD_UNIFORM);
    }
    if (move->what == KN_TWEEN_TINT || (tweened && tweened->type == KN_FIELD_COLOR))
        field = (kn_field)KN_MEMBER(kn_tween_move, color, COLOR);
    field.key = mode_keys[move->mode];
    field.flags |= KN_FIELD_REQUIRED;
    return field;
}

static kn_field path_field(const kn_tween_move *move, bool is_3d) {
    static const kn_field fields[] = {
        KN_MEMBER(kn_tween_move, points2, VEC2, KN_LIST_OF(kn_tween_move, point_count)),
        KN_MEMBER(kn_tween_move, points3, VEC3, KN_LIST_OF(kn_tween_move, point_count)),
    };
    kn_field field = fields[is_3d];
    field.key = mode_keys[move->mode];
    return field;
}

// Null if the program lacks the field; and then the move is made a wait, so that the others keep their times.
static const kn_field *read_tweened_field(kn_reader *reader, const kn_value *object, kn_tween_move *move) {
    const char *name = kn_get_text(reader->load, object, "component", NULL);
    move->field = kn_get_text(reader->load, object, "field", NULL);
    if (!name || !move->field) {
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "it needs the names of a \"component\" and a \"field\"");
        return NULL;
    }
    move->component = kn_component_find(reader->world, name);
    const kn_field *field = kn_component_field(reader->world, move->component, move->field);
    if (field) return field;
    kn_load_warn(reader->load,
                 "the program has registered no component %s with a field %s, so this move only waits",
                 kn_quote(name).text, kn_quote(move->field).text);
    move->what = KN_TWEEN_WAIT;
    move->component = (kn_component){ 0 };
    move->field = NULL;
    return NULL;
}

// The value, or null.
static const kn_value *read_mode(kn_reader *reader, const kn_value *object, kn_tween_move *move) {
    const kn_value *found = NULL;
    for (kn_tween_mode mode = KN_TWEEN_TO; mode <= KN_TWEEN_FROM; mode++) {
        const kn_value *value = kn_get(reader->load, object, mode_keys[mode]);
        if (!value) continue;
        if (found) kn_exclude_keys(reader->load, object, found->key, value->key);
        found = value;
        move->mode = mode;
    }
    if (found && !move->what)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "it has \"%s\", so it needs a \"what\" to move, such as \"position\"", found->key);
    if (!found && move->what)
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "it needs \"to\", \"by\" or \"from\"");
    return found;
}

static bool has_z(const kn_value *points) {
    bool is_3d = kn_is(points, KN_VALUE_FLOATS) && points->columns == 3;
    for (size_t i = 0; i < kn_length_of(points); i++)
        is_3d |= kn_length_of(&points->items[i]) == 3;
    return is_3d;
}

static void read_move(kn_reader *reader, const kn_value *object, void *item) {
    kn_tween_move *move = item;
    move->event = kn_read_event(reader, object);
    const kn_value *value = read_mode(reader, object, move);
    const kn_field *tweened = move->what == KN_TWEEN_FIELD ? read_tweened_field(reader, object, move) : NULL;
    if (move->what != KN_TWEEN_PATH) move->smooth = move->turns = false;
    if (!move->what) return;
    kn_field field =
        move->what == KN_TWEEN_PATH ? path_field(move, has_z(value)) : value_field(move, tweened);
    const char *const *word = &tweened_words[move->what];
    if (word[1] && strcmp(word[0], word[1]) == 0) {
        field.type = KN_FIELD_VEC3, field.length = 0;
        field.flags = move->what == KN_TWEEN_SCALE2 ? KN_FIELD_UNIFORM : 0;
        if (kn_length_of(value) != 2) move->what = (kn_tweened)(move->what + 1);
    }
    kn_read_field(reader, object, &field, move);
}

static void write_move(kn_writer *writer, const void *item) {
    const kn_tween_move *move = item;
    const kn_field *tweened = kn_component_field(writer->world, move->component, move->field);
    if (tweened) {
        kn_write_text(writer, "component", kn_component_describe(writer->world, move->component)->name);
        kn_write_text(writer, "field", kn_key_of(tweened));
    }
    if (move->what) {
        kn_field field =
            move->what == KN_TWEEN_PATH ? path_field(move, move->points3) : value_field(move, tweened);
        kn_write_field(writer, &field, move);
    }
    kn_write_event(writer, move->event);
}

static const kn_field move_fields[] = {
    KN_MEMBER(kn_tween_move, what, ENUM, .choices = tweened_words),
    KN_MEMBER(kn_tween_move, duration, FLOAT, .max = FLT_MAX),
    KN_MEMBER(kn_tween_move, easing, ENUM, .choices = easing_words),
    KN_MEMBER(kn_tween_move, delay, FLOAT, .max = FLT_MAX),
    KN_MEMBER(kn_tween_move, with_previous, BOOL),
    KN_MEMBER(kn_tween_move, smooth, BOOL),
    KN_MEMBER(kn_tween_move, turns, BOOL),
    KN_MEMBER(kn_tween_move, slides, BOOL),
    KN_CUSTOM_KEY("to", FLOAT),
    KN_CUSTOM_KEY("by", FLOAT),
    KN_CUSTOM_KEY("from", FLOAT),
    KN_CUSTOM_KEY("component", STRING),
    KN_CUSTOM_KEY("field", STRING),
    KN_CUSTOM_KEY("event", STRING),
};

const kn_struct_type kn_move_type = { KN_STRUCT(kn_tween_move, move_fields), .read = read_move,
                                      .write = write_move };
