// Tweens and timers, and how far they have come.
#include "document/moves.h"
#include "document/write/writer.h"

#include <math.h>

void kn_list_tweens(kn_writer *writer) {
    for (uint32_t i = 0; i < writer->entity_count && kn_load_is_ok(writer->load); i++) {
        kn_entity entity = writer->entities[i].entity;
        kn_tweens tweens = kn_tweens_of(writer->world, entity);
        for (uint32_t run = 0; run < tweens.count; run++) {
            kn_entry *entry = kn_enter(writer->load, &writer->tweens,
                                       kn_handle_of_run(kn_slot_in(entity), &tweens.runs[run]).bits, "");
            if (entry) entry->index = writer->tweens.count;
        }
    }
}

kn_value kn_refer_to_tween(const kn_writer *writer, kn_tween tween) {
    uint64_t id = kn_look_up(&writer->tweens, tween.bits, "").index;
    return id ? kn_whole((int64_t)id) : kn_null;
}

static void write_event(kn_writer *writer, kn_event_type type) {
    if (type && type != KN_EVENT_TIMER && type != KN_EVENT_TWEEN_END)
        kn_enter(writer->load, &writer->events, (uint64_t)type, "");
    if (writer->events.count > KN_MAX_SCENE_EVENTS)
        kn_load_fail(writer->load, KN_ERROR_LIMIT, "the scene names over %d events; let tweens share some",
                     KN_MAX_SCENE_EVENTS);
    kn_write_text(writer, "event", kn_event_name(writer->world, type));
}

static void write_value(kn_writer *writer, const kn_tween_move *move, const kn_field *field) {
    const char *key = kn_key_of_mode(move->mode);
    kn_move_form form = kn_form_of_move(move->what, field);
    if (!form.count) kn_emit(writer, key, kn_color_value(writer, move->color));
    if (form.count > 1) kn_open_list(writer, key);
    for (size_t i = 0; i < form.count; i++)
        kn_emit(writer, form.count > 1 ? NULL : key,
                (form.is_in_degrees ? kn_angle : kn_float)(move->value[i]));
    if (form.count > 1) kn_close(writer);
}

static void write_path(kn_writer *writer, const kn_tween_move *move) {
    kn_write_table(writer, kn_key_of_mode(move->mode), KN_VALUE_FLOATS,
                   move->points3 ? (const void *)move->points3 : move->points2, move->point_count,
                   move->points3 ? 3 : 2);
    kn_write_flag(writer, "smooth", move->smooth);
    kn_write_flag(writer, "turns", move->turns);
}

static void write_move(kn_writer *writer, const kn_tween_move *move, const kn_field *field) {
    kn_open_object(writer, NULL);
    kn_write_choice(writer, "what", kn_tweened_words, move->what);
    if (field) {
        kn_write_text(writer, "component", kn_component_describe(writer->world, move->component)->name);
        kn_write_text(writer, "field", field->name);
    }
    if (move->what == KN_TWEEN_PATH) {
        write_path(writer, move);
    } else if (move->what) {
        write_value(writer, move, field);
    }
    kn_write_float(writer, "duration", move->duration);
    kn_write_choice(writer, "easing", kn_easing_words, move->easing);
    kn_write_float(writer, "delay", move->delay);
    write_event(writer, move->event);
    kn_write_flag(writer, "with_previous", move->with_previous);
    kn_write_flag(writer, "slides", move->slides);
    kn_close(writer);
}

// Without the zeros that it ends in.
static void write_end(kn_writer *writer, const char *key, const kn_tween_value *end, double furthest) {
    size_t count = KN_COUNT_OF(end->at);
    while (count > 1 && end->at[count - 1] == 0 && !signbit(end->at[count - 1]))
        count--;
    kn_open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        kn_emit(writer, NULL, kn_double(fmin(fmax(end->at[i], -furthest), furthest)));
    kn_close(writer);
}

static void write_progress(kn_writer *writer, const kn_move_progress *progress, double furthest) {
    kn_open_object(writer, NULL);
    kn_write_choice(writer, "phase", kn_phase_words, progress->phase);
    if (progress->has_ends) {
        write_end(writer, "from", &progress->from, furthest);
        write_end(writer, "to", &progress->to, furthest);
        write_end(writer, "written", &progress->written, furthest);
    }
    kn_write_whole(writer, "lost_axes", progress->lost_axes);
    kn_close(writer);
}

static void write_space(kn_writer *writer, const kn_tween_space *space) {
    kn_mat4 matrix = kn_affine3_to_mat4(space->matrix);
    kn_quat turn = space->turn;
    kn_vec3 scale = space->scale, euler = space->euler;
    kn_open_object(writer, "space");
    kn_emit_floats(writer, "matrix", matrix.m, 16);
    kn_emit_floats(writer, "turn", (const float[]){ turn.x, turn.y, turn.z, turn.w }, 4);
    kn_emit_floats(writer, "scale", (const float[]){ scale.x, scale.y, scale.z }, 3);
    kn_emit_floats(writer, "skew", (const float[]){ space->skew.x, space->skew.y }, 2);
    kn_emit_floats(writer, "euler", (const float[]){ euler.x, euler.y, euler.z }, 3);
    kn_close(writer);
}

static void write_state(kn_writer *writer, const kn_run *run) {
    kn_open_object(writer, "state");
    kn_write_double(writer, "time", run->time);
    kn_write_whole(writer, "laps_done", run->laps_done);
    kn_write_flag(writer, "returning", run->is_returning);
    if (kn_space_of(run)) write_space(writer, run->space);
    kn_open_list(writer, "moves");
    for (int32_t i = 0; i < run->script->def.move_count; i++)
        write_progress(writer, &run->progress[i], kn_furthest_end(&run->script->cues[i]));
    kn_close(writer);
    kn_close(writer);
}

static void write_tween(kn_writer *writer, kn_entity entity, const kn_run *run) {
    const kn_tween_def *def = &run->script->def;
    kn_open_object(writer, NULL);
    kn_emit(writer, "id", kn_refer_to_tween(writer, kn_handle_of_run(kn_slot_in(entity), run)));
    kn_open_list(writer, "moves");
    for (int32_t i = 0; i < def->move_count; i++)
        write_move(writer, &def->moves[i], run->script->cues[i].field);
    kn_close(writer);
    if (def->repeats)
        kn_emit(writer, "repeats", def->repeats == KN_FOREVER ? kn_words("forever") : kn_whole(def->repeats));
    kn_write_flag(writer, "yoyo", def->yoyo);
    kn_write_flag(writer, "destroys", def->destroys);
    write_event(writer, def->event);
    write_state(writer, run);
    kn_close(writer);
}

void kn_write_tweens(kn_writer *writer, kn_entity entity) {
    kn_tweens tweens = kn_tweens_of(writer->world, entity);
    if (!tweens.count) return;
    kn_open_list(writer, "tweens");
    for (uint32_t i = 0; i < tweens.count; i++)
        write_tween(writer, entity, &tweens.runs[i]);
    kn_close(writer);
}
