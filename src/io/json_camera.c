// The keys of cameras.
#include "io/json_drawing.h"

static void read_bounds(kn_json_reader *reader, const json_t *object, kn_bounds2 *bounds) {
    int32_t count = 0;
    const kn_vec2 *corners = kn_json_vectors(reader, object, "bounds", 2, &count);
    if (corners && count == 2) {
        *bounds = (kn_bounds2){ corners[0], corners[1] };
    } else if (corners) {
        kn_json_expected(reader, "bounds", "two corners, such as [[0, 0], [640, 480]]",
                         json_object_get(object, "bounds"));
    }
}

static kn_status add_camera2(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    static const char *const fits[] = { "letterbox", "whole", "expand", NULL };
    kn_camera2_def def = { 0 };
    kn_json_positive(reader, object, "zoom", &def.zoom);
    kn_json_pair(reader, object, "size", def.size);
    def.fit = (kn_fit)kn_json_choice(reader, object, "fit", fits);
    def.snap = kn_json_flag(reader, object, "snap");
    read_bounds(reader, object, &def.bounds);
    def.target = kn_json_named_entity(reader, object, "target");
    kn_json_pair(reader, object, "offset", def.offset);
    kn_json_pair(reader, object, "dead_zone", def.dead_zone);
    kn_json_number(reader, object, "smoothing", &def.smoothing);
    return reader->status == KN_OK ? kn_camera2_add(reader->world, entity, &def) : KN_OK;
}

static const char *const camera2_keys[] = { "zoom",   "size",   "fit",       "snap",      "bounds",
                                            "target", "offset", "dead_zone", "smoothing", NULL };
const kn_json_component kn_json_camera2 = { "camera2", camera2_keys, add_camera2 };

static kn_status add_camera3(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    kn_camera3_def def = { 0 };
    float degrees = 0;
    if (kn_json_number(reader, object, "fov_degrees", &degrees) && !(degrees > 0 && degrees < 180))
        kn_json_expected(reader, "fov_degrees", "above 0 and below 180",
                         json_object_get(object, "fov_degrees"));
    def.fov = kn_radians(degrees);
    kn_json_number(reader, object, "height", &def.height);
    kn_json_number(reader, object, "near_distance", &def.near_distance);
    kn_json_number(reader, object, "far_distance", &def.far_distance);
    def.target = kn_json_named_entity(reader, object, "target");
    kn_json_numbers(reader, object, "offset", 2, 3, def.offset);
    kn_json_number(reader, object, "smoothing", &def.smoothing);
    return reader->status == KN_OK ? kn_camera3_add(reader->world, entity, &def) : KN_OK;
}

static const char *const camera3_keys[] = { "fov_degrees", "height", "near_distance", "far_distance",
                                            "target",      "offset", "smoothing",     NULL };
const kn_json_component kn_json_camera3 = { "camera3", camera3_keys, add_camera3 };
