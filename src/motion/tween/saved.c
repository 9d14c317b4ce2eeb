// An entity's tweens and timers in a file, and how far they have come.
#include "motion/tween/saved.h"

#include "math/basis.h"

enum {
    LEAST_SHARED_SCRIPT = 4 ///< Moves and points. A shorter script is written out for each tween that has it.
};

// State

typedef struct saved_progress {
    int32_t phase;
    const kn_tween_value *from, *to, *written; ///< Null until the move's ends have been found.
    int32_t lost_axes;
} saved_progress;

typedef struct saved_space {
    kn_mat4 matrix;
    kn_quat turn;
    kn_vec3 scale, euler;
    kn_vec2 skew;
} saved_space;

typedef struct saved_state {
    double time;
    int32_t laps_done;
    bool returning;
    const saved_space *space;
    const saved_progress *moves;
    int32_t move_count;
} saved_state;

static const char *const phase_words[] = { "waiting", "running", "done", NULL };

static const kn_field progress_fields[] = {
    KN_MEMBER(saved_progress, phase, ENUM, .choices = phase_words),
    KN_MEMBER(saved_progress, from, DOUBLE, .length = 4, .flags = KN_FIELD_TRIMMED | KN_FIELD_OPTIONAL),
    KN_MEMBER(saved_progress, to, DOUBLE, .length = 4, .flags = KN_FIELD_TRIMMED | KN_FIELD_OPTIONAL),
    KN_MEMBER(saved_progress, written, DOUBLE, .length = 4, .flags = KN_FIELD_TRIMMED | KN_FIELD_OPTIONAL),
    KN_MEMBER(saved_progress, lost_axes, INT32, .max = 15),
};

static const kn_field space_fields[] = {
    KN_MEMBER(saved_space, matrix, FLOAT, .length = 16), KN_MEMBER(saved_space, turn, QUAT),
    KN_MEMBER(saved_space, scale, FLOAT, .length = 3),   KN_MEMBER(saved_space, skew, FLOAT, .length = 2),
    KN_MEMBER(saved_space, euler, FLOAT, .length = 3),
};

static const saved_space same_space = { .matrix.m = { [0] = 1, [5] = 1, [10] = 1, [15] = 1 },
                                        .turn.w = 1,
                                        .scale = { 1, 1, 1 } };

static const kn_struct_type progress_type = { KN_STRUCT(saved_progress, progress_fields) };
static const kn_struct_type space_type = { KN_STRUCT(saved_space, space_fields),
                                           .def.defaults = &same_space };

static const kn_field state_fields[] = {
    KN_MEMBER(saved_state, time, DOUBLE),
    KN_MEMBER(saved_state, laps_done, INT32, KN_COUNTS),
    KN_MEMBER(saved_state, returning, BOOL),
    KN_MEMBER(saved_state, space, STRUCT, .flags = KN_FIELD_OPTIONAL, .element = &space_type.def),
    KN_STRUCTS(saved_state, moves, move_count, progress_type),
};

static const kn_struct_type state_type = { KN_STRUCT(saved_state, state_fields) };

// No end of a move that is restored lies further from 0, so that no sum of them overflows.
static double furthest_end(const kn_cue *cue) {
    return cue->is_quaternion ? FLT_MAX : 1e300;
}

static const char *fault_in_move(const kn_cue *cue, const kn_move_progress *progress) {
    uint32_t lost = progress->lost_axes;
    if (lost & ~cue->axes || (cue->is_quaternion && lost && lost != cue->axes))
        return "a move has \"lost_axes\" that it cannot lose; remove them";
    for (int axis = 0; axis < 4; axis++) {
        double furthest = fmax(fabs(progress->from.at[axis]), fabs(progress->to.at[axis]));
        if (fmax(furthest, fabs(progress->written.at[axis])) > furthest_end(cue))
            return "a move has a number that is too large for its property";
    }
    return NULL;
}

static const char *fault_in_space(const kn_tween_space *space) {
    kn_basis basis = kn_basis_of(&space->matrix);
    if (kn_basis_is_singular(&basis)) return "the \"matrix\" of its \"space\" must be invertible";
    kn_quat q = space->turn;
    bool is_zero = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
    return is_zero ? "the \"turn\" of its \"space\" is zero; no turn is [0, 0, 0, 1]" : NULL;
}

// Null if the run could have come to be so.
static const char *fault_in_run(const kn_run *run) {
    const kn_tween_def *def = &run->script->def;
    if (run->time < -4 * KN_TIME_SLACK || run->time > run->script->length)
        return "its \"time\" must be from 0 to the length of its moves";
    if (run->laps_done && run->laps_done > def->repeats)
        return "its \"laps_done\" is more than its \"repeats\"";
    if (run->is_returning && !def->yoyo) return "only a \"yoyo\" can be \"returning\"";
    const char *fault = run->space ? fault_in_space(run->space) : NULL;
    for (int32_t i = 0; i < def->move_count && !fault; i++)
        fault = fault_in_move(&run->script->cues[i], &run->progress[i]);
    return fault;
}

static void restore_state(kn_reader *reader, const saved_state *state, kn_run *run) {
    run->time = state->time, run->laps_done = state->laps_done, run->is_returning = state->returning;
    const saved_space *space = state->space;
    if (space && !kn_reserve_space(reader->world, run))
        kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
    if (state->move_count > run->script->def.move_count)
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "it has more \"moves\" than the tween");
    if (!kn_reader_is_ok(reader)) return;
    if (space)
        *run->space = (kn_tween_space){
            kn_mat4_to_affine3(space->matrix), space->turn, space->scale, space->skew, space->euler, true
        };
    for (int32_t i = 0; i < state->move_count; i++) {
        const saved_progress *given = &state->moves[i];
        kn_move_progress *progress = &run->progress[i];
        progress->phase = (uint8_t)given->phase;
        if (!run->script->cues[i].axes) continue; // A move that was made a wait has no use for the rest.
        progress->lost_axes = (uint8_t)(given->lost_axes < UINT8_MAX ? given->lost_axes : UINT8_MAX);
        progress->has_ends = given->from != NULL;
        if (!given->from) continue;
        progress->from = *given->from;
        if (given->to) progress->to = *given->to;
        if (given->written) progress->written = *given->written;
    }
    const char *fault = fault_in_run(run);
    if (fault) kn_load_fail(reader->load, KN_ERROR_FORMAT, "%s", fault);
}

static kn_tween_value within(kn_tween_value value, double furthest) {
    for (int axis = 0; axis < 4; axis++)
        value.at[axis] = fmin(fmax(value.at[axis], -furthest), furthest);
    return value;
}

static void write_state(kn_writer *writer, const kn_run *run) {
    const kn_tween_space *used = kn_space_of(run);
    saved_space space = same_space;
    if (used)
        space = (saved_space){ kn_affine3_to_mat4(used->matrix), used->turn, used->scale, used->euler,
                               used->skew };
    kn_open_object(writer, "state");
    kn_write_struct(
        writer, &state_type,
        &(saved_state){ run->time, run->laps_done, run->is_returning, used ? &space : NULL, NULL, 0 });
    kn_open_list(writer, "moves");
    for (int32_t i = 0; i < run->script->def.move_count; i++) {
        const kn_move_progress *progress = &run->progress[i];
        double furthest = furthest_end(&run->script->cues[i]);
        kn_tween_value ends[] = { within(progress->from, furthest), within(progress->to, furthest),
                                  within(progress->written, furthest) };
        saved_progress saved = { .phase = progress->phase, .lost_axes = progress->lost_axes };
        if (progress->has_ends) saved.from = &ends[0], saved.to = &ends[1], saved.written = &ends[2];
        kn_write_element(writer, NULL, &progress_type, &saved);
    }
    kn_close(writer);
    kn_close(writer);
}

// Tweens

typedef struct saved_tween {
    kn_tween_def def;
    const float *after, *every;
    kn_tween shares; ///< An earlier tween, whose definition this one has.
    const saved_state *state;
} saved_tween;

static const kn_field tween_fields[] = {
    KN_CUSTOM_KEY("id", INT32, KN_COUNTS),
    KN_MEMBER(saved_tween, shares, TWEEN),
    KN_MEMBER_AS("moves", saved_tween, def.moves, STRUCT, KN_LIST_OF(saved_tween, def.move_count),
                 .element = &kn_move_type.def),
    KN_MEMBER(saved_tween, after, FLOAT, .max = FLT_MAX, .flags = KN_FIELD_OPTIONAL),
    KN_MEMBER(saved_tween, every, FLOAT, .max = FLT_MAX, .flags = KN_FIELD_OPTIONAL),
    KN_CUSTOM_KEY("repeats", INT32, KN_COUNTS),
    KN_MEMBER_AS("yoyo", saved_tween, def.yoyo, BOOL),
    KN_MEMBER_AS("destroys", saved_tween, def.destroys, BOOL),
    KN_MEMBER(saved_tween, state, STRUCT, .flags = KN_FIELD_OPTIONAL, .element = &state_type.def),
};

// A tween has a list of moves, or is a timer, or shares another's definition, or has the keys of its one
// move.
static void check_form(kn_load *load, const kn_value *object) {
    static const char *const forms[] = { "moves", "after", "every", "shares" };
    for (size_t i = 0; i < KN_COUNT_OF(forms); i++) {
        if (!kn_get(load, object, forms[i])) continue;
        for (size_t other = 0; other < i; other++)
            kn_exclude_keys(load, object, forms[other], forms[i]);
        for (size_t member = 0; member < object->count; member++) {
            const char *key = object->items[member].key;
            if (strcmp(key, "event") != 0 && kn_find_field(&kn_move_type.def, key) &&
                kn_get(load, object, key))
                kn_load_fail(load, KN_ERROR_FORMAT,
                             "\"%s\" does not go beside \"%s\"; put it in one of \"moves\"", key, forms[i]);
        }
    }
}

// `only` is zeroed room for a single move.
static kn_tween_def complete_def(kn_reader *reader, const kn_value *object, const saved_tween *saved,
                                 kn_tween_move *only) {
    kn_tween_def def = saved->def;
    def.event = kn_read_event(reader, object);
    if (saved->after) {
        only->duration = *saved->after;
        if (!def.event && !def.destroys) def.event = KN_EVENT_TIMER;
    } else if (saved->every) {
        only->duration = kn_get_positive(reader->load, object, "every", 0);
        only->event = def.event ? def.event : KN_EVENT_TIMER;
        def.event = 0;
        def.repeats = KN_FOREVER;
    } else if (!def.moves) {
        kn_read_inline_struct(reader, object, &kn_move_type, only);
        only->event = 0;
    }
    if (!def.moves) def.moves = only, def.move_count = 1;

    const kn_value *repeats = kn_get(reader->load, object, "repeats");
    bool is_endless = kn_text_of(repeats) && strcmp(repeats->text, "forever") == 0;
    if (repeats && !is_endless && !kn_is_number(repeats))
        kn_expected(reader->load, "repeats", "a whole number, or \"forever\"", repeats);
    if (repeats)
        def.repeats =
            is_endless ? KN_FOREVER : (int32_t)kn_as_int(reader->load, "repeats", repeats, 0, INT32_MAX);
    return def;
}

static void start_tween(kn_reader *reader, const kn_value *object, void *item) {
    const saved_tween *saved = item;
    check_form(reader->load, object);
    kn_tween_move only = { 0 };
    kn_tween_def def = complete_def(reader, object, saved, &only);
    const kn_script *shared = kn_script_of(reader->world, saved->shares);
    if (saved->shares.bits && !shared)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "\"shares\" must be the \"id\" of an earlier tween that is running");
    kn_entity entity = kn_current_entity(reader)->made;
    kn_run *run =
        kn_reader_is_ok(reader) ? kn_add_run(reader->world, "kn_tween_start", entity, &def, shared) : NULL;
    if (!run) {
        kn_load_check(reader->load, NULL, kn_world_last_status(reader->world));
        return;
    }
    for (int32_t i = 0; !shared && i < def.move_count; i++)
        reader->reading->made_bytes +=
            sizeof(kn_cue) + run->script->cues[i].waypoint_count * sizeof(kn_waypoint);
    if (shared && (!saved->state || saved->state->move_count < shared->def.move_count))
        kn_count_copied(reader, (size_t)shared->def.move_count * sizeof(kn_move_progress));
    if (saved->state) {
        restore_state(reader, saved->state, run);
    } else {
        kn_begin_run(reader->world, kn_slot_in(entity));
    }
}

static const kn_struct_type tween_type = { KN_STRUCT(saved_tween, tween_fields), .read = start_tween,
                                           .also = &kn_move_type };

const kn_field kn_tweens_extras[1] = { KN_CUSTOM_LIST("tweens", &tween_type) };

void kn_index_tweens(kn_reader *reader) {
    const kn_listed_entity *listed = kn_current_entity(reader);
    const kn_value *list = kn_get_list(reader->load, listed->object, "tweens");
    for (size_t i = 0; i < kn_length_of(list); i++) {
        kn_run run = { .serial = reader->world->motion->latest_tween + ++reader->tween_count };
        int64_t id = kn_get_int(reader->load, &list->items[i], "id", 0, INT32_MAX, -1);
        kn_entry *entry = id >= 0 ? kn_lookup_insert(reader->load, &reader->tweens, (uint64_t)id, "") : NULL;
        if (entry && entry->index)
            kn_load_fail(reader->load, KN_ERROR_FORMAT,
                         "an earlier tween has the id %ld too; give it another", (long)id);
        if (entry) entry->index = kn_handle_of_run(kn_slot_in(listed->made), &run).bits;
    }
}

kn_status kn_load_tweens(kn_reader *reader, const kn_value *object, void *item) {
    (void)item;
    const kn_value *list = kn_get_list(reader->load, object, "tweens");
    for (size_t i = 0; i < kn_length_of(list) && kn_reader_is_ok(reader); i++) {
        saved_tween saved;
        kn_read_element(reader, "tweens", i, &list->items[i], &tween_type, &saved);
    }
    return KN_OK;
}

void kn_list_tweens(kn_writer *writer) {
    for (uint32_t i = 0; i < writer->entity_count; i++) {
        uint32_t slot = kn_slot_in(writer->entities[i].entity);
        const kn_tweens *tweens = kn_record_at(writer->world, slot, KN_COMPONENT_TWEENS);
        for (uint32_t run = 0; tweens && run < tweens->count; run++) {
            kn_entry *entry = kn_lookup_insert(writer->load, &writer->tweens,
                                               kn_handle_of_run(slot, &tweens->runs[run]).bits, "");
            if (entry) entry->index = writer->tweens.count;
        }
    }
}

// The first tween to be written with this script, if that is long enough to share and is not `tween` itself.
static kn_tween earlier_with_script(kn_writer *writer, kn_tween tween, const kn_script *script) {
    int32_t length = 0;
    for (int32_t i = 0; i < script->def.move_count && length < LEAST_SHARED_SCRIPT; i++)
        length += 1 + script->def.moves[i].point_count;
    kn_entry *entry = length >= LEAST_SHARED_SCRIPT
                          ? kn_lookup_insert(writer->load, &writer->shared, (uintptr_t)script, "")
                          : NULL;
    kn_tween earlier = { entry ? entry->index : 0 };
    if (entry && !entry->index) entry->index = tween.bits;
    writer->has_shares |= earlier.bits != 0;
    return earlier;
}

static void write_tween(kn_writer *writer, const kn_run *run) {
    kn_tween tween = kn_handle_of_run(kn_slot_in(writer->current), run);
    saved_tween saved = { .shares = earlier_with_script(writer, tween, run->script) };
    if (run->handler) kn_note_loss(writer, &writer->lost_handlers);
    if (!saved.shares.bits) saved.def = run->script->def;
    kn_open_object(writer, NULL);
    kn_emit(writer, "id", kn_refer_to_tween(writer, tween));
    kn_write_struct(writer, &tween_type, &saved);
    int32_t repeats = saved.def.repeats;
    if (repeats)
        kn_emit(writer, "repeats", repeats == KN_FOREVER ? kn_text_value("forever") : kn_int_value(repeats));
    kn_write_event(writer, saved.def.event);
    write_state(writer, run);
    kn_close(writer);
}

void kn_save_tweens(kn_writer *writer, void *item) {
    (void)item;
    const kn_tweens *tweens = kn_record_of(writer->world, writer->current, KN_COMPONENT_TWEENS);
    kn_open_list(writer, "tweens");
    for (uint32_t i = 0; i < tweens->count; i++)
        write_tween(writer, &tweens->runs[i]);
    kn_close_if_filled(writer);
}
