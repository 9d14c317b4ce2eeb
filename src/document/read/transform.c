// The keys of an entity's box, pose and motion.
#include "document/read/reader.h"
#include "transform/saved.h"

// The entity being read, so that the functions below take one argument for it.
typedef struct subject {
    kn_reader *reader;
    kn_world *world;
    const kn_value *object;
    kn_entity entity;
} subject;

static void refuse_both(const subject *it, const char *key, const char *rival) {
    kn_doc_refuse_both(it->reader, it->object, key, rival);
}

// Returns how many numbers there were. A missing z stays as it is.
static size_t read_vector(const subject *it, const char *key, kn_vec3 *vector) {
    float v[3] = { vector->x, vector->y, vector->z };
    size_t count = kn_doc_numbers(it->reader, it->object, key, 2, 3, v);
    *vector = (kn_vec3){ v[0], v[1], v[2] };
    return count;
}

// A bit for each axis that it gives. A missing z is 0, as in any vector.
static unsigned read_pivot_axes(const subject *it, const char *key, float *numbers) {
    unsigned axes = kn_doc_axes(it->reader, it->object, key, numbers);
    if (kn_length_of(kn_doc_get(it->reader, it->object, key)) != 2) return axes;
    numbers[2] = 0;
    return axes | 1U << KN_AXIS_Z;
}

static void read_pivot(const subject *it, kn_pivot which) {
    const char *in_units = kn_pivot_words[which][0], *as_fraction = kn_pivot_words[which][1];
    kn_saved_pivot pivot = { .value = { 0.5f, 0.5f, 0.5f } };
    pivot.axes_in_units = read_pivot_axes(it, in_units, pivot.value);
    unsigned fractions = read_pivot_axes(it, as_fraction, pivot.value);
    if (pivot.axes_in_units & fractions) refuse_both(it, in_units, as_fraction);
    if ((pivot.axes_in_units || fractions) && kn_doc_is_ok(it->reader))
        kn_doc_check(it->reader, in_units, kn_restore_pivot(it->world, it->entity, which, pivot));
}

static void read_scale(const subject *it) {
    refuse_both(it, "scale", "display_size");
    float v[3] = { 1, 1, 1 };
    if (kn_doc_factors(it->reader, it->object, "scale", v))
        kn_doc_check(it->reader, "scale",
                     kn_entity_set_scale3(it->world, it->entity, (kn_vec3){ v[0], v[1], v[2] }));

    kn_vec3 size = kn_vec3_zero;
    size_t count = read_vector(it, "display_size", &size);
    if (count == 2) size.z = kn_entity_size3(it->world, it->entity).z;
    if (count)
        kn_doc_check(it->reader, "display_size", kn_entity_set_display_size3(it->world, it->entity, size));
}

static void read_rotation(const subject *it) {
    refuse_both(it, "degrees", "euler_degrees");
    refuse_both(it, "degrees", "quaternion");
    refuse_both(it, "euler_degrees", "quaternion");
    float v[4] = { 0 };
    if (kn_doc_degrees(it->reader, it->object, "degrees", 1, &v[2]) ||
        kn_doc_degrees(it->reader, it->object, "euler_degrees", 3, v)) {
        kn_vec3 radians = { v[0], v[1], v[2] };
        kn_doc_check(it->reader, "euler_degrees", kn_entity_set_euler(it->world, it->entity, radians));
    } else if (kn_doc_numbers(it->reader, it->object, "quaternion", 4, 4, v)) {
        kn_doc_check(it->reader, "quaternion",
                     kn_entity_set_rotation(it->world, it->entity, (kn_quat){ v[0], v[1], v[2], v[3] }));
    }
}

static void read_skew(const subject *it, bool is_by_depth) {
    const char *key = kn_skew_words[is_by_depth][0];
    kn_saved_skew skew = { .is_kept = true };
    skew.has_tangents =
        kn_doc_numbers(it->reader, it->object, kn_skew_words[is_by_depth][1], 2, 2, skew.tangents);
    if (kn_doc_degrees(it->reader, it->object, key, 2, skew.angles)) {
        kn_doc_check(it->reader, key, kn_restore_skew(it->world, it->entity, is_by_depth, skew));
    } else if (skew.has_tangents) {
        kn_doc_fail(it->reader, KN_ERROR_FORMAT, "\"%s\" needs \"%s\" beside it",
                    kn_skew_words[is_by_depth][1], key);
    }
}

static void read_flip(const subject *it) {
    const kn_value *list = kn_doc_get(it->reader, it->object, "flip");
    size_t count = kn_length_of(list);
    if (list && (count < 2 || count > 3))
        kn_doc_expected(it->reader, "flip", "a list such as [true, false]", list);
    for (size_t axis = 0; axis < count && kn_doc_is_ok(it->reader); axis++) {
        const kn_value *value = kn_item_of(list, axis);
        if (!kn_is(value, KN_VALUE_FLAG))
            kn_doc_expected(it->reader, "flip", "made of true and false", value);
        kn_doc_check(it->reader, "flip",
                     kn_entity_set_flipped(it->world, it->entity, (kn_axis)axis, kn_is_flag(value, true)));
    }
}

static void read_matrix(const subject *it) {
    static const char *const replaced[] = {
        "position",   "scale",        "display_size",       "degrees", "euler_degrees",
        "quaternion", "skew_degrees", "depth_skew_degrees", "flip"
    };
    kn_mat4 matrix;
    if (!kn_doc_numbers(it->reader, it->object, "matrix", 16, 16, matrix.m)) return;
    for (size_t i = 0; i < KN_COUNT_OF(replaced); i++)
        refuse_both(it, "matrix", replaced[i]);

    // Exporters leave a little rounding in the bottom row.
    kn_vec3 perspective = { matrix.m[3], matrix.m[7], matrix.m[11] };
    if (kn_vec3_length(perspective) > 1e-6f || matrix.m[15] < 0.99999f || matrix.m[15] > 1.00001f) {
        kn_doc_fail(
            it->reader, KN_ERROR_FORMAT,
            "\"matrix\" must be affine and column-major: its 4th, 8th and 12th numbers 0, and its last 1");
    }
    kn_doc_check(it->reader, "matrix",
                 kn_entity_set_matrix3(it->world, it->entity, kn_mat4_to_affine3(matrix)));
}

static void read_motion(const subject *it) {
    kn_vec3 velocity = kn_vec3_zero;
    float spin;
    if (read_vector(it, "velocity", &velocity))
        kn_doc_check(it->reader, "velocity", kn_entity_set_velocity3(it->world, it->entity, velocity));
    if (kn_doc_degrees(it->reader, it->object, "spin_degrees", 1, &spin)) {
        kn_doc_check(it->reader, "spin_degrees", kn_entity_set_spin(it->world, it->entity, spin));
    }
}

static void read_box(const subject *it) {
    kn_vec3 position = kn_vec3_zero, size = kn_vec3_zero, anchor = kn_vec3_zero;
    if (read_vector(it, "position", &position))
        kn_doc_check(it->reader, "position", kn_entity_set_position3(it->world, it->entity, position));
    if (read_vector(it, "size", &size))
        kn_doc_check(it->reader, "size", kn_entity_set_size3(it->world, it->entity, size));
    if (read_vector(it, "anchor", &anchor))
        kn_doc_check(it->reader, "anchor", kn_entity_set_anchor3(it->world, it->entity, anchor));
}

// A display size needs the box, and a matrix needs the box and the pivots.
void kn_doc_read_transform(kn_reader *reader) {
    subject it = { reader, reader->world, kn_doc_current(reader)->object, kn_doc_current(reader)->made };
    read_box(&it);
    for (kn_pivot pivot = KN_PIVOT_MAIN; pivot <= KN_PIVOT_ROTATION; pivot++)
        read_pivot(&it, pivot);
    if (kn_doc_flag(reader, it.object, "fixed_pivots")) kn_entity_set_fixed_pivots(it.world, it.entity, true);
    read_scale(&it);
    read_rotation(&it);
    read_skew(&it, false);
    read_skew(&it, true);
    read_flip(&it);
    read_matrix(&it);
    read_motion(&it);
}
