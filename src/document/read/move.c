// The keys of one move of a tween.
#include "document/read/drawing.h"
#include "document/read/motion.h"

kn_event_type kn_doc_event(kn_reader *reader, const kn_value *object) {
    const char *name = kn_doc_text(reader, object, "event");
    if (!name) return 0;
    if (strcmp(name, kn_event_name(reader->world, KN_EVENT_TIMER)) == 0) return KN_EVENT_TIMER;
    if (strcmp(name, kn_event_name(reader->world, KN_EVENT_TWEEN_END)) == 0) return KN_EVENT_TWEEN_END;
    kn_entry *entry = kn_enter(reader->load, &reader->reading->events, 0, name);
    if (reader->reading->events.count > KN_MAX_SCENE_EVENTS)
        kn_doc_fail(reader, KN_ERROR_LIMIT, "the scene names over %d events; let tweens share some",
                    KN_MAX_SCENE_EVENTS);
    if (!entry || !kn_doc_is_ok(reader)) return 0;
    if (!entry->index) entry->index = (uint64_t)kn_event_register(reader->world, name);
    if (!entry->index) kn_doc_check(reader, "event", kn_world_last_status(reader->world));
    return (kn_event_type)entry->index;
}

// Null if the program lacks the type; and then the move is made a wait, so that the others keep their times.
static const kn_field *read_field(kn_reader *reader, const kn_value *object, kn_tween_move *move) {
    const char *name = kn_doc_text(reader, object, "component");
    move->field = kn_doc_text(reader, object, "field");
    if (!name || !move->field) {
        kn_doc_fail(reader, KN_ERROR_FORMAT, "it needs the names of a \"component\" and a \"field\"");
        return NULL;
    }
    move->component = kn_component_find(reader->world, name);
    const kn_component_def *type = kn_component_describe(reader->world, move->component);
    for (int32_t i = 0; type && i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, move->field) == 0) return &type->fields[i];
    }
    kn_doc_warn(reader, "the program has registered no component %s with a field %s, so this move only waits",
                kn_quote(name).text, kn_quote(move->field).text);
    move->what = KN_TWEEN_WAIT;
    return NULL;
}

static void read_path(kn_reader *reader, const kn_value *object, const char *key, kn_tween_move *move) {
    const kn_value *points = kn_doc_get(reader, object, key);
    bool is_3d = kn_is(points, KN_VALUE_FLOATS) && points->columns == 3;
    for (size_t i = 0; i < kn_length_of(points); i++)
        is_3d |= kn_length_of(kn_item_of(points, i)) == 3;
    if (is_3d) {
        move->points3 = kn_doc_vectors(reader, object, key, 3, &move->point_count);
    } else {
        move->points2 = kn_doc_vectors(reader, object, key, 2, &move->point_count);
    }
    move->smooth = kn_doc_flag(reader, object, "smooth");
    move->turns = kn_doc_flag(reader, object, "turns");
}

static void read_value(kn_reader *reader, const kn_value *object, const char *key, const kn_field *field,
                       kn_tween_move *move) {
    kn_move_form form = kn_form_of_move(move->what, field);
    if (!form.count) {
        kn_doc_color(reader, object, key, &move->color);
    } else if (form.is_in_degrees) {
        kn_doc_degrees(reader, object, key, form.count, move->value);
    } else if (form.count == 1) {
        kn_doc_number(reader, object, key, move->value);
    } else if (field || form.count == 4) {
        kn_doc_numbers(reader, object, key, form.count, form.count, move->value);
    } else {
        if (move->what == KN_TWEEN_SCALE2) kn_doc_factors(reader, object, key, move->value);
        if (move->what != KN_TWEEN_SCALE2) kn_doc_numbers(reader, object, key, 2, 3, move->value);
        if (kn_length_of(kn_member(object, key)) != 2) move->what = (kn_tweened)(move->what + 1);
    }
}

// The key that has the value, or null.
static const char *read_mode(kn_reader *reader, const kn_value *object, kn_tween_move *move) {
    const char *found = NULL;
    for (kn_tween_mode mode = KN_TWEEN_TO; mode <= KN_TWEEN_FROM; mode++) {
        if (!kn_doc_get(reader, object, kn_key_of_mode(mode))) continue;
        if (found) kn_doc_refuse_both(reader, object, found, kn_key_of_mode(mode));
        found = kn_key_of_mode(mode);
        move->mode = mode;
    }
    if (found && !move->what)
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "it has \"%s\", so it needs a \"what\" to move, such as \"position\"", found);
    if (!found && move->what) kn_doc_fail(reader, KN_ERROR_FORMAT, "it needs \"to\", \"by\" or \"from\"");
    return found;
}

void kn_doc_read_move(kn_reader *reader, const kn_value *object, void *item) {
    kn_tween_move *move = item;
    move->what = (kn_tweened)kn_doc_choice(reader, object, "what", kn_tweened_words);
    const char *key = read_mode(reader, object, move);
    const kn_field *field = move->what == KN_TWEEN_FIELD ? read_field(reader, object, move) : NULL;
    if (key && move->what == KN_TWEEN_PATH) {
        read_path(reader, object, key, move);
    } else if (key && move->what) {
        read_value(reader, object, key, field, move);
    }
    if (!move->what) *move = (kn_tween_move){ .mode = move->mode }; // One whose field is unknown only waits.
    kn_doc_number(reader, object, "duration", &move->duration);
    move->easing = (kn_easing)kn_doc_choice(reader, object, "easing", kn_easing_words);
    kn_doc_number(reader, object, "delay", &move->delay);
    move->event = kn_doc_event(reader, object);
    move->with_previous = kn_doc_flag(reader, object, "with_previous");
    move->slides = kn_doc_flag(reader, object, "slides");
}
