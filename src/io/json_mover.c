// The keys of a mover.
#include "io/json_reader.h"

static const char *const known_keys[] = {
    "up", "max_slope_degrees", "snap_distance", "step_height", "skin", "top_down", NULL
};

static void read_length(kn_json_reader *reader, const json_t *object, const char *key, float *length) {
    if (kn_json_number(reader, object, key, length) && !(*length >= 0 && *length <= KN_MAX_COORDINATE))
        kn_json_expected(reader, key, "from 0 to 1e15", json_object_get(object, key));
}

// A zero direction, slope or skin would mean the default, which in a file is said by leaving the key out.
static kn_mover_def read_def(kn_json_reader *reader, const json_t *object, bool is_2d) {
    kn_mover_def def = { .top_down = kn_json_flag(reader, object, "top_down") };
    if (kn_json_numbers(reader, object, "up", 2, 3, def.up) && def.up[0] == 0 && def.up[1] == 0 &&
        (is_2d || def.up[2] == 0)) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "the mover's \"up\" has no direction%s; leave it out, or set \"top_down\"",
                     def.up[2] == 0 ? "" : " in 2D");
    }
    float degrees;
    if (kn_json_number(reader, object, "max_slope_degrees", &degrees)) {
        def.max_slope = kn_radians(degrees);
        if (!(def.max_slope > 0 && def.max_slope < KN_PI / 2)) {
            kn_json_expected(reader, "max_slope_degrees", "above 0 and below 90",
                             json_object_get(object, "max_slope_degrees"));
        }
    }
    read_length(reader, object, "snap_distance", &def.snap_distance);
    read_length(reader, object, "step_height", &def.step_height);
    if (kn_json_number(reader, object, "skin", &def.skin) && !(def.skin > 0))
        kn_json_fail(reader, KN_ERROR_FORMAT, "the mover's \"skin\" must be above 0; leave it out for 0.01");
    return def;
}

void kn_json_make_mover(kn_json_reader *reader) {
    const kn_json_entity *listed = &reader->entities[reader->current];
    json_t *object = kn_json_object(reader, listed->object, "mover");
    if (!object) return;
    kn_json_warn_of_unknown_keys(reader, object, known_keys);

    bool has_collider = kn_collider_exists(reader->world, listed->made);
    kn_collider_def collider = kn_collider_get(reader->world, listed->made);
    bool is_3d = kn_kind_is_3d(collider.shapes ? collider.shapes[0].kind : collider.shape);
    kn_mover_def def = read_def(reader, object, has_collider && !is_3d);
    if (reader->status == KN_OK)
        kn_json_check(reader, "mover", kn_mover_add(reader->world, listed->made, &def));
    if (!has_collider)
        kn_json_warn(reader, "the mover has no shape, so nothing stops it; give the entity a \"collider\"");
}
