// The keys of a mover.
#include "collision/mover/saved.h"
#include "document/read/reader.h"

static const char *const known_keys[] = { "up",   "max_slope_degrees", "snap_distance", "step_height",
                                          "skin", "top_down",          "crowd_weight",  "state",
                                          NULL };

static void read_length(kn_reader *reader, const kn_value *object, const char *key, float *length) {
    if (kn_doc_number(reader, object, key, length) && !(*length >= 0 && *length <= KN_MAX_COORDINATE))
        kn_doc_expected(reader, key, "from 0 to 1e15", kn_member(object, key));
}

// A zero direction, slope or skin would mean the default, which in a file is said by leaving the key out.
static kn_mover_def read_def(kn_reader *reader, const kn_value *object, bool is_2d) {
    kn_mover_def def = { .top_down = kn_doc_flag(reader, object, "top_down") };
    if (kn_doc_numbers(reader, object, "up", 2, 3, def.up) && def.up[0] == 0 && def.up[1] == 0 &&
        (is_2d || def.up[2] == 0)) {
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "the mover's \"up\" has no direction%s; leave it out, or set \"top_down\"",
                    def.up[2] == 0 ? "" : " in 2D");
    }
    if (kn_doc_degrees(reader, object, "max_slope_degrees", 1, &def.max_slope)) {
        if (!(def.max_slope > 0 && def.max_slope < KN_PI / 2)) {
            kn_doc_expected(reader, "max_slope_degrees", "above 0 and below 90",
                            kn_member(object, "max_slope_degrees"));
        }
    }
    read_length(reader, object, "snap_distance", &def.snap_distance);
    read_length(reader, object, "step_height", &def.step_height);
    read_length(reader, object, "crowd_weight", &def.crowd_weight);
    if (kn_doc_number(reader, object, "skin", &def.skin) && !(def.skin > 0))
        kn_doc_fail(reader, KN_ERROR_FORMAT, "the mover's \"skin\" must be above 0; leave it out for 0.01");
    return def;
}

// False if it has none.
static bool read_state(kn_reader *reader, const kn_value *object, kn_saved_mover *saved) {
    const kn_value *state = kn_doc_object(reader, object, "state");
    if (!state) return false;
    *saved = (kn_saved_mover){ .shrinkage = 0 };
    reader->part = "mover: state";
    kn_doc_read_fields(reader, state, kn_mover_fields, saved);
    reader->part = NULL;
    return kn_doc_is_ok(reader);
}

void kn_doc_read_foothold(kn_reader *reader) {
    const kn_doc_entity *listed = kn_doc_current(reader);
    const kn_value *object = kn_doc_object(reader, listed->object, "mover");
    kn_saved_mover saved;
    if (object && kn_member(kn_member(object, "state"), "foothold_on_floor") &&
        read_state(reader, object, &saved) && !kn_restore_foothold(reader->world, listed->made, &saved))
        kn_doc_fail(reader, KN_ERROR_MEMORY, "out of memory");
}

void kn_doc_make_mover(kn_reader *reader) {
    const kn_doc_entity *listed = kn_doc_current(reader);
    const kn_value *object = kn_doc_object(reader, listed->object, "mover");
    if (!object) return;
    kn_doc_warn_of_unknown_keys(reader, object, known_keys);

    kn_mover_def def = read_def(reader, object, kn_collides_in_2d(reader->world, listed->made));
    if (kn_doc_is_ok(reader)) kn_doc_check(reader, "mover", kn_mover_add(reader->world, listed->made, &def));
    kn_saved_mover saved;
    if (read_state(reader, object, &saved) && !kn_restore_mover(reader->world, listed->made, &saved))
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "the mover's \"state\" is not one that it could have reached; remove it");
    if (!kn_collider_exists(reader->world, listed->made))
        kn_doc_warn(reader, "the mover has no shape, so nothing stops it; give the entity a \"collider\"");
}
