// The keys of an entity, other than those that may name another entity.
#include "io/json_drawing.h"

#include <math.h>

static const char *const known_keys[] = {
    "name",
    "children",
    "user",
    "position",
    "size",
    "anchor",
    "display_size",
    "scale",
    "degrees",
    "euler_degrees",
    "quaternion",
    "matrix",
    "skew_degrees",
    "depth_skew_degrees",
    "flip",
    "pivot",
    "scale_pivot",
    "skew_pivot",
    "rotation_pivot",
    "pivot_fraction",
    "scale_pivot_fraction",
    "skew_pivot_fraction",
    "rotation_pivot_fraction",
    "fixed_pivots",
    "collision_layer",
    "hidden",
    "disabled",
    "velocity",
    "spin_degrees",
    "collider",
    "mover",
    "opacity",
    "tint",
    "z_index",
    "sort_by_y",
    "parallax",
    "hud",
    "sprite",
    "graphic",
    "text",
    "tile_map",
    "model",
    "custom",
    "camera2",
    "camera3",
    NULL,
};

// The entity being read, so that the functions below take one argument for it.
typedef struct subject {
    kn_json_reader *reader;
    kn_world *world;
    const json_t *object;
    kn_entity entity;
} subject;

static void refuse_both(const subject *it, const char *key, const char *rival) {
    kn_json_refuse_both(it->reader, it->object, key, rival);
}

// Returns how many numbers there were. A missing z stays as it is.
static size_t read_vector(const subject *it, const char *key, kn_vec3 *vector) {
    float v[3] = { vector->x, vector->y, vector->z };
    size_t count = kn_json_numbers(it->reader, it->object, key, 2, 3, v);
    *vector = (kn_vec3){ v[0], v[1], v[2] };
    return count;
}

static void read_pivots(const subject *it) {
    static const char *const keys[][2] = {
        [KN_PIVOT_MAIN] = { "pivot", "pivot_fraction" },
        [KN_PIVOT_SCALE] = { "scale_pivot", "scale_pivot_fraction" },
        [KN_PIVOT_SKEW] = { "skew_pivot", "skew_pivot_fraction" },
        [KN_PIVOT_ROTATION] = { "rotation_pivot", "rotation_pivot_fraction" },
    };
    for (size_t i = 0; i < KN_COUNT_OF(keys); i++) {
        const char *in_units = keys[i][0], *as_fraction = keys[i][1];
        kn_vec3 v = kn_vec3_zero;
        refuse_both(it, in_units, as_fraction);
        if (read_vector(it, in_units, &v))
            kn_json_check(it->reader, in_units, kn_entity_set_pivot3(it->world, it->entity, (kn_pivot)i, v));
        if (read_vector(it, as_fraction, &v))
            kn_json_check(it->reader, as_fraction,
                          kn_entity_set_pivot_fraction3(it->world, it->entity, (kn_pivot)i, v));
    }
    kn_entity_set_fixed_pivots(it->world, it->entity, kn_json_flag(it->reader, it->object, "fixed_pivots"));
}

static void read_scale(const subject *it) {
    refuse_both(it, "scale", "display_size");
    float v[3] = { 1, 1, 1 };
    kn_json_factors(it->reader, it->object, "scale", v);
    kn_json_check(it->reader, "scale",
                  kn_entity_set_scale3(it->world, it->entity, (kn_vec3){ v[0], v[1], v[2] }));

    kn_vec3 size = kn_vec3_zero;
    size_t count = read_vector(it, "display_size", &size);
    if (count == 2) size.z = kn_entity_size3(it->world, it->entity).z;
    if (count)
        kn_json_check(it->reader, "display_size", kn_entity_set_display_size3(it->world, it->entity, size));
}

static void read_rotation(const subject *it) {
    refuse_both(it, "degrees", "euler_degrees");
    refuse_both(it, "degrees", "quaternion");
    refuse_both(it, "euler_degrees", "quaternion");
    float v[4] = { 0 };
    if (kn_json_number(it->reader, it->object, "degrees", &v[2]) ||
        kn_json_numbers(it->reader, it->object, "euler_degrees", 3, 3, v)) {
        kn_vec3 radians = { kn_radians(v[0]), kn_radians(v[1]), kn_radians(v[2]) };
        kn_json_check(it->reader, "euler_degrees", kn_entity_set_euler(it->world, it->entity, radians));
    } else if (kn_json_numbers(it->reader, it->object, "quaternion", 4, 4, v)) {
        kn_json_check(it->reader, "quaternion",
                      kn_entity_set_rotation(it->world, it->entity, (kn_quat){ v[0], v[1], v[2], v[3] }));
    }
}

static void read_skew(const subject *it, const char *key, kn_status (*set)(kn_world *, kn_entity, kn_vec2)) {
    float degrees[2];
    if (!kn_json_numbers(it->reader, it->object, key, 2, 2, degrees)) return;
    kn_json_check(it->reader, key,
                  set(it->world, it->entity, (kn_vec2){ kn_radians(degrees[0]), kn_radians(degrees[1]) }));
}

static void read_flip(const subject *it) {
    const json_t *list = kn_json_get(it->reader, it->object, "flip");
    size_t count = json_array_size(list);
    if (list && (count < 2 || count > 3))
        kn_json_expected(it->reader, "flip", "a list such as [true, false]", list);
    for (size_t axis = 0; axis < count && it->reader->status == KN_OK; axis++) {
        const json_t *value = json_array_get(list, axis);
        if (!json_is_boolean(value)) kn_json_expected(it->reader, "flip", "made of true and false", value);
        kn_json_check(it->reader, "flip",
                      kn_entity_set_flipped(it->world, it->entity, (kn_axis)axis, json_is_true(value)));
    }
}

static void read_matrix(const subject *it) {
    static const char *const replaced[] = {
        "position",   "scale",        "display_size",       "degrees", "euler_degrees",
        "quaternion", "skew_degrees", "depth_skew_degrees", "flip"
    };
    kn_mat4 matrix;
    if (!kn_json_numbers(it->reader, it->object, "matrix", 16, 16, matrix.m)) return;
    for (size_t i = 0; i < KN_COUNT_OF(replaced); i++)
        refuse_both(it, "matrix", replaced[i]);

    // Exporters leave a little rounding in the bottom row.
    kn_vec3 perspective = { matrix.m[3], matrix.m[7], matrix.m[11] };
    if (kn_vec3_length(perspective) > 1e-6f || matrix.m[15] < 0.99999f || matrix.m[15] > 1.00001f) {
        kn_json_fail(
            it->reader, KN_ERROR_FORMAT,
            "\"matrix\" must be affine and column-major: its 4th, 8th and 12th numbers 0, and its last 1");
    }
    kn_json_check(it->reader, "matrix",
                  kn_entity_set_matrix3(it->world, it->entity, kn_mat4_to_affine3(matrix)));
}

static void read_motion(const subject *it) {
    kn_vec3 velocity = kn_vec3_zero;
    float spin;
    if (read_vector(it, "velocity", &velocity))
        kn_json_check(it->reader, "velocity", kn_entity_set_velocity3(it->world, it->entity, velocity));
    if (kn_json_number(it->reader, it->object, "spin_degrees", &spin)) {
        kn_json_check(it->reader, "spin_degrees",
                      kn_entity_set_spin(it->world, it->entity, kn_radians(spin)));
    }
}

// Some writers give 7 as 7.0, which is exact below 2^53.
static uint64_t read_user(const subject *it) {
    const json_t *user = kn_json_get(it->reader, it->object, "user");
    if (!user || json_is_integer(user)) return (uint64_t)json_integer_value(user);
    double number = json_real_value(user);
    if (json_is_real(user) && number == floor(number) && fabs(number) < 0x1p53)
        return (uint64_t)(int64_t)number;
    kn_json_expected(it->reader, "user", "a whole number in plain digits", user);
    return 0;
}

static void read_identity_and_box(const subject *it) {
    kn_json_check(it->reader, "name",
                  kn_entity_set_name(it->world, it->entity, kn_json_text(it->reader, it->object, "name")));
    kn_entity_set_user(it->world, it->entity, read_user(it));

    kn_vec3 position = kn_vec3_zero, size = kn_vec3_zero, anchor = kn_vec3_zero;
    if (read_vector(it, "position", &position))
        kn_json_check(it->reader, "position", kn_entity_set_position3(it->world, it->entity, position));
    if (read_vector(it, "size", &size))
        kn_json_check(it->reader, "size", kn_entity_set_size3(it->world, it->entity, size));
    if (read_vector(it, "anchor", &anchor))
        kn_json_check(it->reader, "anchor", kn_entity_set_anchor3(it->world, it->entity, anchor));
}

void kn_json_make_entity(kn_json_reader *reader, kn_entity parent) {
    kn_json_entity *listed = &reader->entities[reader->current];
    kn_json_warn_of_unknown_keys(reader, listed->object, known_keys);
    kn_entity_def def = { .parent = parent };
    def.disabled = kn_json_flag(reader, listed->object, "disabled");
    def.hidden = kn_json_flag(reader, listed->object, "hidden");
    def.collision_layer = kn_json_flag(reader, listed->object, "collision_layer");
    listed->made = kn_entity_create(reader->world, &def);
    if (!listed->made.bits) {
        kn_json_check(reader, "entities", kn_world_last_status(reader->world));
        return;
    }

    // These give the entity a size, which the file's own then overrides.
    kn_json_add(reader, &kn_json_tile_map);
    kn_json_add(reader, &kn_json_sprite);
    kn_json_add(reader, &kn_json_text_component);

    // A display size needs the box, and a matrix needs the box and the pivots.
    subject it = { reader, reader->world, listed->object, listed->made };
    read_identity_and_box(&it);
    read_pivots(&it);
    read_scale(&it);
    read_rotation(&it);
    read_skew(&it, "skew_degrees", kn_entity_set_skew);
    read_skew(&it, "depth_skew_degrees", kn_entity_set_depth_skew);
    read_flip(&it);
    read_matrix(&it);
    read_motion(&it);

    kn_json_read_look(reader);
    kn_json_add(reader, &kn_json_hud);
    kn_json_add(reader, &kn_json_graphic);
    kn_json_add(reader, &kn_json_model);
    kn_json_add(reader, &kn_json_custom);
}
