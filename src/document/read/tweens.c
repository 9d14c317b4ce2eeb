// The "tweens" of an entity, timers among them, and how far they have come.
#include "document/read/motion.h"
#include "math/inline.h"

#include <math.h>

static const char *const tween_keys[] = { "id",   "moves",    "after", "every",          "repeats",
                                          "yoyo", "destroys", "state", KN_DOC_MOVE_KEYS, NULL };
static const char *const move_keys[] = { KN_DOC_MOVE_KEYS, "with_previous", NULL };
static const char *const state_keys[] = { "time", "laps_done", "returning", "space", "moves", NULL };
static const char *const space_keys[] = { "matrix", "turn", "scale", "skew", "euler", NULL };
static const char *const progress_keys[] = { "phase", "from", "to", "written", "lost_axes", NULL };

static const kn_value *list_of(kn_reader *reader) {
    return kn_doc_list(reader, kn_doc_current(reader)->object, "tweens", "a list of objects");
}

void kn_doc_index_tweens(kn_reader *reader) {
    const kn_value *list = list_of(reader);
    for (size_t i = 0; i < kn_length_of(list); i++) {
        kn_tween tween = kn_tween_to_come(reader->world, kn_doc_current(reader)->made, ++reader->tween_count);
        int32_t id;
        if (!kn_doc_whole(reader, kn_item_of(list, i), "id", 0, &id)) continue;
        kn_entry *entry = kn_enter(reader->load, &reader->tweens, (uint64_t)id, "");
        if (entry && entry->index)
            kn_doc_fail(reader, KN_ERROR_FORMAT, "an earlier tween has the id %ld too; give it another",
                        (long)id);
        if (entry) entry->index = tween.bits;
    }
}

kn_tween kn_doc_tween_in(kn_reader *reader, const kn_value *id) {
    int64_t number;
    kn_tween tween = { kn_doc_to_int64(id, &number) ? kn_look_up(&reader->tweens, (uint64_t)number, "").index
                                                    : 0 };
    if (!tween.bits && id->kind != KN_VALUE_NULL)
        kn_doc_expected(reader, "tween", "the \"id\" of a tween in the file", id);
    return tween;
}

static int32_t read_repeats(kn_reader *reader, const kn_value *object, int32_t repeats) {
    const kn_value *value = kn_doc_get(reader, object, "repeats");
    if (kn_text_of(value) && strcmp(value->text, "forever") == 0) return KN_FOREVER;
    if (value && !kn_is_number(value))
        kn_doc_expected(reader, "repeats", "a whole number, or \"forever\"", value);
    kn_doc_whole(reader, object, "repeats", 0, &repeats);
    return repeats;
}

// A tween has a list of moves, or is a timer, or has the keys of its one move.
static void check_form(kn_reader *reader, const kn_value *object) {
    static const char *const forms[] = { "moves", "after", "every" };
    for (size_t i = 0; i < KN_COUNT_OF(forms); i++) {
        if (!kn_doc_get(reader, object, forms[i])) continue;
        for (size_t other = 0; other < i; other++)
            kn_doc_refuse_both(reader, object, forms[other], forms[i]);
        for (const char *const *key = move_keys; *key; key++) {
            if (strcmp(*key, "event") != 0 && kn_doc_get(reader, object, *key))
                kn_doc_fail(reader, KN_ERROR_FORMAT,
                            "\"%s\" does not go beside \"%s\"; put it in one of \"moves\"", *key, forms[i]);
        }
    }
}

// `only` is zeroed room for a single move.
static kn_tween_def read_def(kn_reader *reader, const kn_value *object, kn_tween_move *only) {
    kn_tween_def def = { .moves = only, .move_count = 1, .event = kn_doc_event(reader, object) };
    def.yoyo = kn_doc_flag(reader, object, "yoyo");
    def.destroys = kn_doc_flag(reader, object, "destroys");
    if (kn_doc_get(reader, object, "moves")) {
        def.moves =
            kn_doc_objects(reader, object, "moves",
                           &(kn_doc_item_type){ move_keys, sizeof *only, kn_doc_read_move }, &def.move_count);
    } else if (kn_doc_number(reader, object, "after", &only->duration)) {
        if (!def.event && !def.destroys) def.event = KN_EVENT_TIMER;
    } else if (kn_doc_positive(reader, object, "every", &only->duration)) {
        only->event = def.event ? def.event : KN_EVENT_TIMER;
        def.event = 0;
        def.repeats = KN_FOREVER;
    } else {
        kn_doc_read_move(reader, object, only);
        only->event = 0;
    }
    def.repeats = read_repeats(reader, object, def.repeats);
    return def;
}

static bool read_end(kn_reader *reader, const kn_value *object, const char *key, kn_tween_value *end) {
    static const char wanted[] = "a list of up to 4 numbers";
    const kn_value *list = kn_doc_list(reader, object, key, wanted);
    for (size_t i = 0; i < kn_length_of(list); i++) {
        const kn_value *number = kn_item_of(list, i);
        if (i >= KN_COUNT_OF(end->at) || !kn_is_number(number) || !isfinite(kn_number_of(number))) {
            kn_doc_expected(reader, key, wanted, list);
            break;
        }
        end->at[i] = kn_number_of(number);
    }
    return list != NULL;
}

static void read_progress(kn_reader *reader, const kn_value *object, void *item) {
    kn_move_progress *progress = item;
    progress->phase = (uint8_t)kn_doc_choice(reader, object, "phase", kn_phase_words);
    progress->has_ends = read_end(reader, object, "from", &progress->from);
    if (progress->has_ends) {
        read_end(reader, object, "to", &progress->to);
        read_end(reader, object, "written", &progress->written);
    }
    int32_t lost = 0;
    kn_doc_whole(reader, object, "lost_axes", 0, &lost);
    progress->lost_axes = (uint8_t)(lost < UINT8_MAX ? lost : UINT8_MAX);
}

static void read_space(kn_reader *reader, const kn_value *object, kn_run *run) {
    kn_doc_warn_of_unknown_keys(reader, object, space_keys);
    kn_mat4 matrix = kn_affine3_to_mat4(kn_affine3_identity);
    float turn[4] = { 0, 0, 0, 1 }, scale[3] = { 1, 1, 1 }, skew[2] = { 0 }, euler[3] = { 0 };
    kn_doc_numbers(reader, object, "matrix", 16, 16, matrix.m);
    kn_doc_numbers(reader, object, "turn", 4, 4, turn);
    kn_doc_numbers(reader, object, "scale", 3, 3, scale);
    kn_doc_numbers(reader, object, "skew", 2, 2, skew);
    kn_doc_numbers(reader, object, "euler", 3, 3, euler);
    if (!kn_reserve_space(reader->world, run)) {
        kn_doc_check(reader, NULL, kn_fail_memory(reader->world, "kn_tween_start"));
        return;
    }
    *run->space = (kn_tween_space){ .matrix = kn_mat4_to_affine3(matrix),
                                    .turn = { turn[0], turn[1], turn[2], turn[3] },
                                    .scale = kn_from_array(scale),
                                    .skew = kn_from_array2(skew),
                                    .euler = kn_from_array(euler),
                                    .is_used = true };
}

static void resume(kn_reader *reader, const kn_value *state, kn_run *run) {
    kn_doc_warn_of_unknown_keys(reader, state, state_keys);
    kn_doc_double(reader, state, "time", &run->time);
    kn_doc_whole(reader, state, "laps_done", 0, &run->laps_done);
    run->is_returning = kn_doc_flag(reader, state, "returning");
    const kn_value *space = kn_doc_object(reader, state, "space");
    if (space) read_space(reader, space, run);
    int32_t count = 0;
    const kn_move_progress *given = kn_doc_objects(
        reader, state, "moves", &(kn_doc_item_type){ progress_keys, sizeof *given, read_progress }, &count);
    if (count > run->script->def.move_count)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "it has more \"moves\" than the tween");
    for (int32_t i = 0; i < count && kn_doc_is_ok(reader); i++) {
        // A move that was made a wait has no use for the rest.
        run->progress[i] =
            run->script->cues[i].axes ? given[i] : (kn_move_progress){ .phase = given[i].phase };
    }
    const char *fault = kn_fault_in_run(run);
    if (fault) kn_doc_fail(reader, KN_ERROR_FORMAT, "%s", fault);
}

static void make_tween(kn_reader *reader, const kn_value *object) {
    kn_entity entity = kn_doc_current(reader)->made;
    kn_doc_warn_of_unknown_keys(reader, object, tween_keys);
    check_form(reader, object);
    kn_tween_move only = { 0 };
    kn_tween_def def = read_def(reader, object, &only);
    const kn_value *state = kn_doc_object(reader, object, "state");
    kn_run *run = kn_doc_is_ok(reader) ? kn_add_run(reader->world, "kn_tween_start", entity, &def) : NULL;
    if (!run) {
        kn_doc_check(reader, NULL, kn_world_last_status(reader->world));
        return;
    }
    for (int32_t i = 0; i < def.move_count; i++)
        reader->reading->made_bytes +=
            sizeof(kn_cue) + run->script->cues[i].waypoint_count * sizeof(kn_waypoint);
    if (state) {
        resume(reader, state, run);
    } else {
        kn_begin_run(reader->world, kn_slot_in(entity));
    }
}

void kn_doc_make_tweens(kn_reader *reader) {
    const kn_value *list = list_of(reader);
    for (size_t i = 0; i < kn_length_of(list) && kn_doc_is_ok(reader); i++) {
        kn_doc_key place = kn_doc_item("tweens", i);
        if (!kn_is(kn_item_of(list, i), KN_VALUE_OBJECT))
            kn_doc_expected(reader, place.text, "an object", kn_item_of(list, i));
        reader->part = place.text;
        make_tween(reader, kn_item_of(list, i));
        reader->part = NULL;
    }
}
