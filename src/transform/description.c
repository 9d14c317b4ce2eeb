// The description of an entity's box and pose. A file gives each part in the form in which it was set, so
// most of the keys are custom.
#include "serial/reader.h"
#include "serial/writer.h"
#include "transform/stages.h"

typedef struct pivot_def {
    kn_vec3 value;
    bool is_set, is_fraction[3];
} pivot_def;

typedef struct transform_def {
    kn_vec3 position, size, anchor, scale, euler;
    kn_vec2 skew, depth_skew;
    pivot_def pivots[KN_PIVOT_COUNT]; ///< By kn_pivot.
    bool flip[3], fixed_pivots;
} transform_def;

static const transform_def default_transform = { .scale = { 1, 1, 1 } };

static pivot_def get_pivot(kn_pivot_value pivot) {
    unsigned fractions = ~(unsigned)pivot.axes_in_units;
    return pivot.is_set ? (pivot_def){ pivot.value, true, { fractions & 1, fractions & 2, fractions & 4 } }
                        : (pivot_def){ .is_set = false };
}

static void get_transform(kn_world *world, uint32_t slot, void *def) {
    kn_entity entity = kn_entity_at(world, slot);
    const kn_pivot_value *pivots = kn_pivots_of(world, slot)->pivot;
    *(transform_def *)def =
        (transform_def){ kn_entity_position3(world, entity),
                         kn_entity_size3(world, entity),
                         kn_entity_anchor3(world, entity),
                         kn_entity_scale3(world, entity),
                         kn_entity_euler(world, entity),
                         kn_entity_skew(world, entity),
                         kn_entity_depth_skew(world, entity),
                         { get_pivot(pivots[0]), get_pivot(pivots[1]), get_pivot(pivots[2]),
                           get_pivot(pivots[3]), get_pivot(pivots[4]) },
                         { kn_entity_is_flipped(world, entity, KN_AXIS_X),
                           kn_entity_is_flipped(world, entity, KN_AXIS_Y),
                           kn_entity_is_flipped(world, entity, KN_AXIS_Z) },
                         kn_entity_has_fixed_pivots(world, entity) };
}

#define DIFFERS(a, b, member)                                                                                \
    (memcmp((const char *)&(a)->member, (const char *)&(b)->member, sizeof(a)->member) != 0)

static kn_status set_pivot(kn_world *world, kn_entity entity, kn_pivot which, const pivot_def *def) {
    if (!def->is_set) return kn_entity_clear_pivot(world, entity, which);
    kn_status status = kn_entity_set_pivot3(world, entity, which, def->value);
    kn_pivot_change change = { .pivot = which, .value = def->value, .is_fraction = true };
    for (int axis = 0; axis < 3; axis++)
        change.axes |= (unsigned)def->is_fraction[axis] << axis;
    return status == KN_OK ? kn_change_pivot(world, "kn_component_write", entity, change) : status;
}

// Only what differs from `old` is set, so that a rotation stays a quaternion.
static kn_status set_changes(kn_world *world, kn_entity entity, const transform_def *old,
                             const transform_def *def) {
    kn_status status = DIFFERS(old, def, skew) ? kn_entity_set_skew(world, entity, def->skew) : KN_OK;
    if (!status && DIFFERS(old, def, depth_skew))
        status = kn_entity_set_depth_skew(world, entity, def->depth_skew);
    for (kn_pivot which = KN_PIVOT_MAIN; which <= KN_PIVOT_FLIP && !status; which++) {
        if (DIFFERS(old, def, pivots[which])) status = set_pivot(world, entity, which, &def->pivots[which]);
    }
    if (!status && DIFFERS(old, def, position))
        status = kn_entity_set_position3(world, entity, def->position);
    if (!status && DIFFERS(old, def, size)) status = kn_entity_set_size3(world, entity, def->size);
    if (!status && DIFFERS(old, def, anchor)) status = kn_entity_set_anchor3(world, entity, def->anchor);
    if (!status && DIFFERS(old, def, scale)) status = kn_entity_set_scale3(world, entity, def->scale);
    if (!status && DIFFERS(old, def, euler)) status = kn_entity_set_euler(world, entity, def->euler);
    if (!status && DIFFERS(old, def, fixed_pivots))
        status = kn_entity_set_fixed_pivots(world, entity, def->fixed_pivots);
    for (kn_axis axis = KN_AXIS_X; axis <= KN_AXIS_Z && !status; axis++) {
        if (DIFFERS(old, def, flip[axis]))
            status = kn_entity_set_flipped(world, entity, axis, def->flip[axis]);
    }
    return status;
}

static kn_status put_transform(kn_world *world, const char *call, uint32_t slot, const void *def,
                               uint32_t source) {
    (void)source;
    for (kn_pivot which = KN_PIVOT_MAIN; which <= KN_PIVOT_FLIP; which++) {
        if (!kn_finite3(((const transform_def *)def)->pivots[which].value))
            return kn_fail_not_finite(world, call, "pivot");
    }
    transform_def old;
    get_transform(world, slot, &old);
    return set_changes(world, kn_entity_at(world, slot), &old, def);
}

// Keys

static const kn_field pivot_fields[] = {
    KN_MEMBER(pivot_def, is_set, BOOL),
    KN_MEMBER(pivot_def, value, VEC3),
    KN_MEMBER(pivot_def, is_fraction, BOOL, .length = 3),
};

static const kn_struct_type pivot_type = { KN_STRUCT(pivot_def, pivot_fields) };

#define PIVOT_FIELD(key, which)                                                                              \
    KN_MEMBER_AS(key, transform_def, pivots[which], STRUCT, .flags = KN_FIELD_CUSTOM,                        \
                 .element = &pivot_type.def)

static const kn_field transform_fields[] = {
    KN_MEMBER(transform_def, position, VEC3),
    KN_MEMBER(transform_def, size, VEC3, .max = FLT_MAX),
    KN_MEMBER(transform_def, anchor, VEC3),
    KN_MEMBER(transform_def, scale, VEC3, .flags = KN_FIELD_UNIFORM),
    KN_MEMBER(transform_def, euler, VEC3, .key = "euler_degrees",
              .flags = KN_FIELD_IN_DEGREES | KN_FIELD_CUSTOM),
    KN_MEMBER(transform_def, skew, VEC2, .key = "skew_degrees",
              .flags = KN_FIELD_IN_DEGREES | KN_FIELD_CUSTOM),
    KN_MEMBER(transform_def, depth_skew, VEC2, .key = "depth_skew_degrees",
              .flags = KN_FIELD_IN_DEGREES | KN_FIELD_CUSTOM),
    KN_MEMBER(transform_def, flip, BOOL, .length = 3, .flags = KN_FIELD_CUSTOM),
    PIVOT_FIELD("pivot", KN_PIVOT_MAIN),
    PIVOT_FIELD("scale_pivot", KN_PIVOT_SCALE),
    PIVOT_FIELD("skew_pivot", KN_PIVOT_SKEW),
    PIVOT_FIELD("rotation_pivot", KN_PIVOT_ROTATION),
    PIVOT_FIELD("flip_pivot", KN_PIVOT_FLIP),
    KN_MEMBER(transform_def, fixed_pivots, BOOL),
};

// By kn_pivot: in local units, and as a fraction.
static const char *const pivot_keys[][2] = {
    { "pivot", "pivot_fraction" },           { "scale_pivot", "scale_pivot_fraction" },
    { "skew_pivot", "skew_pivot_fraction" }, { "rotation_pivot", "rotation_pivot_fraction" },
    { "flip_pivot", "flip_pivot_fraction" },
};

// The skew, and then that by depth: as angles, and as their tangents.
static const char *const skew_keys[][2] = {
    { "skew_degrees", "skew_tangents" },
    { "depth_skew_degrees", "depth_skew_tangents" },
};

static const kn_field transform_extras[] = {
    KN_CUSTOM_KEY("display_size", VEC3),
    KN_CUSTOM_KEY("degrees", FLOAT),
    KN_CUSTOM_KEY("quaternion", QUAT),
    KN_CUSTOM_KEY("matrix", FLOAT, .length = 16),
    KN_CUSTOM_KEY("skew_tangents", FLOAT, .length = 2),
    KN_CUSTOM_KEY("depth_skew_tangents", FLOAT, .length = 2),
    KN_CUSTOM_KEY("pivot_fraction", VEC3),
    KN_CUSTOM_KEY("scale_pivot_fraction", VEC3),
    KN_CUSTOM_KEY("skew_pivot_fraction", VEC3),
    KN_CUSTOM_KEY("rotation_pivot_fraction", VEC3),
    KN_CUSTOM_KEY("flip_pivot_fraction", VEC3),
};

// Reading

typedef struct pose_reader {
    kn_reader *reader;
    kn_load *load;
    kn_world *world;
    const kn_value *object;
    kn_entity entity;
} pose_reader;

// False if the key is absent.
static bool read_angles(const pose_reader *it, const char *key, size_t count, float *radians) {
    const kn_value *list = kn_get(it->load, it->object, key);
    for (size_t i = 0, given = list ? kn_as_length(it->load, key, list, count, count) : 0; i < given; i++)
        radians[i] = kn_as_radians(it->load, key, &list->items[i]);
    return list && kn_load_is_ok(it->load);
}

// A bit for each axis that the key gives. A missing z is 0, as in any vector.
static unsigned read_pivot_axes(const pose_reader *it, const char *key, float *numbers) {
    unsigned axes = kn_read_axes(it->reader, it->object, key, numbers);
    if (kn_length_of(kn_member(it->object, key)) != 2) return axes;
    numbers[2] = 0;
    return axes | 1U << KN_AXIS_Z;
}

static void read_pivot(const pose_reader *it, kn_pivot which) {
    float value[3] = { 0.5f, 0.5f, 0.5f };
    unsigned units = read_pivot_axes(it, pivot_keys[which][0], value),
             fractions = read_pivot_axes(it, pivot_keys[which][1], value);
    if (units & fractions) kn_exclude_keys(it->load, it->object, pivot_keys[which][0], pivot_keys[which][1]);
    if (!(units | fractions) || !kn_load_is_ok(it->load)) return;
    kn_pivots pivots = *kn_pivots_of(it->world, kn_slot_in(it->entity));
    pivots.pivot[which] = (kn_pivot_value){ kn_from_array(value), (uint8_t)units, true };
    if (!kn_put_pivots(it->world, kn_slot_in(it->entity), &pivots))
        kn_load_fail(it->load, KN_ERROR_MEMORY, "out of memory");
}

static void read_display_size(const pose_reader *it) {
    float size[3] = { 0, 0, kn_entity_size3(it->world, it->entity).z };
    if (!kn_get_floats(it->load, it->object, "display_size", 2, 3, size)) return;
    kn_exclude_keys(it->load, it->object, "scale", "display_size");
    kn_load_check(it->load, "display_size",
                  kn_entity_set_display_size3(it->world, it->entity, kn_from_array(size)));
}

static void read_rotation(const pose_reader *it) {
    kn_exclude_keys(it->load, it->object, "degrees", "euler_degrees");
    kn_exclude_keys(it->load, it->object, "degrees", "quaternion");
    kn_exclude_keys(it->load, it->object, "euler_degrees", "quaternion");
    const kn_value *degrees = kn_get(it->load, it->object, "degrees");
    float v[4] = { 0, 0, degrees ? kn_as_radians(it->load, "degrees", degrees) : 0 };
    if (degrees || read_angles(it, "euler_degrees", 3, v)) {
        kn_load_check(it->load, "euler_degrees",
                      kn_entity_set_euler(it->world, it->entity, kn_from_array(v)));
    } else if (kn_get_floats(it->load, it->object, "quaternion", 4, 4, v)) {
        kn_load_check(it->load, "quaternion",
                      kn_entity_set_rotation(it->world, it->entity, (kn_quat){ v[0], v[1], v[2], v[3] }));
    }
}

static bool is_zero(kn_shear shear) {
    return shear.angles.x == 0 && shear.angles.y == 0 && shear.tangents.x == 0 && shear.tangents.y == 0;
}

// Tangents are given where they came from a matrix, and the angles would not give them again.
static void read_skew(const pose_reader *it, bool is_by_depth) {
    const char *const *keys = skew_keys[is_by_depth];
    float angles[2] = { 0 }, tangents[2] = { 0 };
    bool has_tangents = kn_get_floats(it->load, it->object, keys[1], 2, 2, tangents);
    if (!read_angles(it, keys[0], 2, angles)) {
        if (has_tangents)
            kn_load_fail(it->load, KN_ERROR_FORMAT, "\"%s\" needs \"%s\" beside it", keys[1], keys[0]);
        return;
    }
    uint32_t slot = kn_slot_in(it->entity);
    kn_pivots pivots = *kn_pivots_of(it->world, slot);
    kn_shear shear = { kn_from_array2(angles), kn_from_array2(tangents) };
    *(is_by_depth ? &pivots.depth_skew : &pivots.skew) = shear;
    if ((is_by_depth && !kn_reserve_depth(it->world)) || !kn_put_pivots(it->world, slot, &pivots)) {
        kn_load_fail(it->load, KN_ERROR_MEMORY, "out of memory");
        return;
    }
    if (is_by_depth && !is_zero(shear)) kn_ensure_depth(it->world, slot);
    if (!has_tangents)
        kn_load_check(it->load, keys[0],
                      (is_by_depth ? kn_entity_set_depth_skew : kn_entity_set_skew)(it->world, it->entity,
                                                                                    shear.angles));
}

static void read_flip(const pose_reader *it) {
    const kn_value *list = kn_get(it->load, it->object, "flip");
    size_t count = kn_length_of(list);
    if (list && (count < 2 || count > 3)) kn_expected(it->load, "flip", "a list such as [true, false]", list);
    for (size_t axis = 0; axis < count && kn_load_is_ok(it->load); axis++)
        kn_entity_set_flipped(it->world, it->entity, (kn_axis)axis,
                              kn_as_bool(it->load, "flip", &list->items[axis]));
}

static void read_matrix(const pose_reader *it) {
    static const char *const replaced[] = {
        "position",   "scale",        "display_size",       "degrees", "euler_degrees",
        "quaternion", "skew_degrees", "depth_skew_degrees", "flip"
    };
    kn_mat4 matrix;
    if (!kn_get_floats(it->load, it->object, "matrix", 16, 16, matrix.m)) return;
    for (size_t i = 0; i < KN_COUNT_OF(replaced); i++)
        kn_exclude_keys(it->load, it->object, "matrix", replaced[i]);

    // Exporters leave a little rounding in the bottom row.
    kn_vec3 perspective = { matrix.m[3], matrix.m[7], matrix.m[11] };
    if (kn_vec3_length(perspective) > 1e-6f || matrix.m[15] < 0.99999f || matrix.m[15] > 1.00001f) {
        kn_load_fail(
            it->load, KN_ERROR_FORMAT,
            "\"matrix\" must be affine and column-major: its 4th, 8th and 12th numbers 0, and its last 1");
    }
    kn_load_check(it->load, "matrix",
                  kn_entity_set_matrix3(it->world, it->entity, kn_mat4_to_affine3(matrix)));
}

// A display size needs the box, and a matrix needs the box and the pivots.
static kn_status load_transform(kn_reader *reader, const kn_value *object, void *item) {
    pose_reader it = { reader, reader->load, reader->world, object, kn_current_entity(reader)->made };
    transform_def old = default_transform;
    if (kn_get(it.load, object, "size")) old.size = kn_entity_size3(it.world, it.entity);
    kn_status status = set_changes(it.world, it.entity, &old, item);
    if (status != KN_OK || !kn_current_entity(reader)->has_custom_keys) return status;
    for (kn_pivot which = KN_PIVOT_MAIN; which <= KN_PIVOT_FLIP; which++)
        read_pivot(&it, which);
    read_display_size(&it);
    read_rotation(&it);
    read_skew(&it, false);
    read_skew(&it, true);
    read_flip(&it);
    read_matrix(&it);
    return KN_OK;
}

// Writing

static void emit_angles(kn_writer *writer, const char *key, const float *radians, size_t count) {
    kn_open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        kn_emit(writer, NULL, kn_angle(radians[i]));
    kn_close(writer);
}

// An empty box must be given where a component would give the entity a size.
static void write_empty_size(kn_writer *writer, uint32_t slot) {
    bool would_get_size = false;
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++)
        would_get_size |= kn_built_in_type(writer->world, id)->load_phase == KN_LOAD_BEFORE_POSE &&
                          kn_has_built_in(writer->world, slot, id);
    if (would_get_size) kn_emit_floats(writer, "size", (const float[]){ 0, 0 }, 2);
}

static void write_rotation(kn_writer *writer, uint32_t slot, kn_vec3 euler) {
    if (kn_pose_flags(writer->world, slot) & KN_POSE_QUATERNION) {
        kn_quat q = kn_entity_rotation(writer->world, writer->current);
        kn_emit_floats(writer, "quaternion", (const float[]){ q.x, q.y, q.z, q.w }, 4);
    } else if (euler.x != 0 || euler.y != 0) {
        emit_angles(writer, "euler_degrees", (const float[]){ euler.x, euler.y, euler.z }, 3);
    } else if (euler.z != 0 || signbit(euler.z)) {
        kn_emit(writer, "degrees", kn_angle(euler.z));
    }
}

static bool is_tangent_of(float tangent, float angle) {
    kn_vec2 heading = kn_cos_sin(angle);
    return heading.x != 0 && heading.y / heading.x == tangent;
}

static void write_skew(kn_writer *writer, const char *const *keys, kn_shear shear, bool is_needed) {
    if (is_needed || !is_zero(shear))
        emit_angles(writer, keys[0], (const float[]){ shear.angles.x, shear.angles.y }, 2);
    if (!is_tangent_of(shear.tangents.x, shear.angles.x) || !is_tangent_of(shear.tangents.y, shear.angles.y))
        kn_emit_floats(writer, keys[1], (const float[]){ shear.tangents.x, shear.tangents.y }, 2);
}

static void emit_axes(kn_writer *writer, const char *key, const float *value, unsigned axes) {
    kn_open_list(writer, key);
    for (int axis = 0; axis < (axes >> 2 && value[2] == 0 && !signbit(value[2]) ? 2 : 3); axis++)
        kn_emit(writer, NULL, axes >> axis & 1 ? kn_float_value(value[axis]) : kn_null);
    kn_close(writer);
}

// An axis that neither key gives is in the middle.
static void write_pivot(kn_writer *writer, const char *const *keys, kn_pivot_value pivot) {
    float value[3] = { pivot.value.x, pivot.value.y, pivot.value.z };
    unsigned units = pivot.axes_in_units;
    bool needs_fraction = !units;
    for (int axis = 0; axis < 3; axis++)
        needs_fraction |= !(units >> axis & 1) && value[axis] != 0.5f;
    if (units) emit_axes(writer, keys[0], value, units);
    if (needs_fraction) emit_axes(writer, keys[1], value, ~units & 7);
}

// Having had a skew or a pivot changes how the entity's matrix is rounded. If no other key says so, a zero
// skew does.
static void write_pivots(kn_writer *writer, const kn_pivots *pivots) {
    bool is_idle = is_zero(pivots->depth_skew);
    for (kn_pivot which = KN_PIVOT_MAIN; which <= KN_PIVOT_FLIP; which++) {
        if (pivots->pivot[which].is_set) write_pivot(writer, pivot_keys[which], pivots->pivot[which]);
        is_idle &= !pivots->pivot[which].is_set;
    }
    write_skew(writer, skew_keys[0], pivots->skew, is_idle);
    write_skew(writer, skew_keys[1], pivots->depth_skew, false);
}

static void write_transform(kn_writer *writer, const void *item) {
    const transform_def *def = item;
    uint32_t slot = kn_slot_in(writer->current);
    if (!DIFFERS(def, &default_transform, size)) write_empty_size(writer, slot);
    write_rotation(writer, slot, def->euler);
    if (kn_pose_flags(writer->world, slot) & KN_POSE_PIVOTS)
        write_pivots(writer, kn_pivots_of(writer->world, slot));
    if (!DIFFERS(def, &default_transform, flip)) return;
    kn_open_list(writer, "flip");
    for (int axis = 0; axis < (def->flip[2] ? 3 : 2); axis++)
        kn_emit(writer, NULL, kn_bool_value(def->flip[axis]));
    kn_close(writer);
}

const kn_component_type kn_transform_type = {
    .layout = { KN_COMPONENT(transform, transform_def, transform_fields), .def.defaults = &default_transform,
                KN_EXTRAS(transform_extras), .write = write_transform },
    .get = get_transform,
    .set = put_transform,
    .load_phase = KN_LOAD_POSE,
    .is_inline = true,
    .load = load_transform,
};
