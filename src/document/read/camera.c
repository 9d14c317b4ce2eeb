// The keys of cameras.
#include "document/read/drawing.h"

static void read_bounds(kn_reader *reader, const kn_value *object, kn_bounds2 *bounds) {
    int32_t count = 0;
    const kn_vec2 *corners = kn_doc_vectors(reader, object, "bounds", 2, &count);
    if (corners && count == 2) {
        *bounds = (kn_bounds2){ corners[0], corners[1] };
    } else if (corners) {
        kn_doc_expected(reader, "bounds", "two corners, such as [[0, 0], [640, 480]]",
                        kn_member(object, "bounds"));
    }
}

static kn_status add_camera2(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_camera2_def def = { 0 };
    kn_doc_positive(reader, object, "zoom", &def.zoom);
    kn_doc_pair(reader, object, "size", def.size);
    def.fit = (kn_fit)kn_doc_choice(reader, object, "fit", kn_fit_words);
    def.snap = kn_doc_flag(reader, object, "snap");
    read_bounds(reader, object, &def.bounds);
    def.target = kn_doc_named_entity(reader, object, "target");
    kn_doc_pair(reader, object, "offset", def.offset);
    kn_doc_pair(reader, object, "dead_zone", def.dead_zone);
    kn_doc_number(reader, object, "smoothing", &def.smoothing);
    bool stays = kn_doc_flag(reader, object, "in_place"); // Only adding one jumps to the target.
    if (!kn_doc_is_ok(reader)) return KN_OK;
    kn_status status = kn_camera2_add(reader->world, entity, stays ? NULL : &def);
    return status == KN_OK && stays ? kn_camera2_set(reader->world, entity, &def) : status;
}

static const char *const camera2_keys[] = { "zoom",      "size",     "fit",    "snap",
                                            "bounds",    "target",   "offset", "dead_zone",
                                            "smoothing", "in_place", NULL };
const kn_doc_component kn_doc_camera2 = { "camera2", camera2_keys, add_camera2 };

static kn_status add_camera3(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_camera3_def def = { 0 };
    if (kn_doc_degrees(reader, object, "fov_degrees", 1, &def.fov) && !(def.fov > 0 && def.fov < KN_PI))
        kn_doc_expected(reader, "fov_degrees", "above 0 and below 180", kn_member(object, "fov_degrees"));

    kn_doc_number(reader, object, "height", &def.height);
    kn_doc_number(reader, object, "near_distance", &def.near_distance);
    kn_doc_number(reader, object, "far_distance", &def.far_distance);
    def.target = kn_doc_named_entity(reader, object, "target");
    kn_doc_numbers(reader, object, "offset", 2, 3, def.offset);
    kn_doc_number(reader, object, "smoothing", &def.smoothing);
    bool stays = kn_doc_flag(reader, object, "in_place");
    if (!kn_doc_is_ok(reader)) return KN_OK;
    kn_status status = kn_camera3_add(reader->world, entity, stays ? NULL : &def);
    return status == KN_OK && stays ? kn_camera3_set(reader->world, entity, &def) : status;
}

static const char *const camera3_keys[] = { "fov_degrees",  "height",   "near_distance",
                                            "far_distance", "target",   "offset",
                                            "smoothing",    "in_place", NULL };
const kn_doc_component kn_doc_camera3 = { "camera3", camera3_keys, add_camera3 };
