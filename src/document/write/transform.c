// An entity's box, pose and motion, each in the form in which it was set.
#include "document/write/writer.h"
#include "transform/saved.h"

// The setters do not tell -0 from 0, so it is not written.
static float plain(float number) {
    return number == 0 ? 0 : number;
}

static void emit_vector(kn_writer *writer, const char *key, kn_vec3 v, float usual_z) {
    kn_emit_floats(writer, key, (const float[]){ plain(v.x), plain(v.y), plain(v.z) },
                   v.z == usual_z ? 2 : 3);
}

static void write_vector(kn_writer *writer, const char *key, kn_vec3 v, float usual) {
    if (v.x != usual || v.y != usual || v.z != usual) emit_vector(writer, key, v, usual);
}

static void emit_angles(kn_writer *writer, const char *key, const float *radians, size_t count) {
    kn_open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        kn_emit(writer, NULL, kn_angle(radians[i]));
    kn_close(writer);
}

static void write_box(kn_writer *writer, kn_entity entity) {
    kn_world *world = writer->world;
    kn_vec3 size = kn_entity_size3(world, entity);
    if (kn_sprite_exists(world, entity) || kn_text_exists(world, entity) ||
        kn_tile_map_exists(world, entity)) {
        emit_vector(writer, "size", size, 0); // Or it would get theirs.
    } else {
        write_vector(writer, "size", size, 0);
    }
    write_vector(writer, "anchor", kn_entity_anchor3(world, entity), 0);
}

static void write_rotation(kn_writer *writer, kn_entity entity) {
    if (kn_has_quaternion(writer->world, entity)) {
        kn_quat q = kn_entity_rotation(writer->world, entity);
        kn_emit_floats(writer, "quaternion", (const float[]){ q.x, q.y, q.z, q.w }, 4);
        return;
    }
    kn_vec3 euler = kn_entity_euler(writer->world, entity);
    if (euler.x != 0 || euler.y != 0) {
        emit_angles(writer, "euler_degrees", (const float[]){ euler.x, euler.y, euler.z }, 3);
    } else {
        kn_write_angle(writer, "degrees", euler.z);
    }
}

static void write_skew(kn_writer *writer, kn_entity entity, bool is_by_depth) {
    kn_saved_skew skew = kn_save_skew(writer->world, entity, is_by_depth);
    if (skew.is_kept) emit_angles(writer, kn_skew_words[is_by_depth][0], skew.angles, 2);
    if (skew.has_tangents) kn_emit_floats(writer, kn_skew_words[is_by_depth][1], skew.tangents, 2);
}

static void write_flip(kn_writer *writer, kn_entity entity) {
    bool flips[3];
    for (kn_axis axis = KN_AXIS_X; axis <= KN_AXIS_Z; axis++)
        flips[axis] = kn_entity_is_flipped(writer->world, entity, axis);
    if (!flips[0] && !flips[1] && !flips[2]) return;
    kn_open_list(writer, "flip");
    for (int axis = 0; axis < (flips[2] ? 3 : 2); axis++)
        kn_emit(writer, NULL, kn_flag(flips[axis]));
    kn_close(writer);
}

static void emit_axes(kn_writer *writer, const char *key, const float *value, unsigned axes) {
    kn_open_list(writer, key);
    for (int axis = 0; axis < (axes >> 2 && value[2] == 0 ? 2 : 3); axis++)
        kn_emit(writer, NULL, axes >> axis & 1 ? kn_float(plain(value[axis])) : kn_null);
    kn_close(writer);
}

// An axis that neither key gives is in the middle.
static void write_pivot(kn_writer *writer, kn_entity entity, kn_pivot which) {
    kn_saved_pivot pivot;
    if (!kn_save_pivot(writer->world, entity, which, &pivot)) return;
    bool needs_fraction = !pivot.axes_in_units;
    for (int axis = 0; axis < 3; axis++)
        needs_fraction |= !(pivot.axes_in_units >> axis & 1) && pivot.value[axis] != 0.5f;
    if (pivot.axes_in_units) emit_axes(writer, kn_pivot_words[which][0], pivot.value, pivot.axes_in_units);
    if (needs_fraction) emit_axes(writer, kn_pivot_words[which][1], pivot.value, ~pivot.axes_in_units & 7);
}

void kn_write_transform(kn_writer *writer, kn_entity entity) {
    kn_world *world = writer->world;
    write_vector(writer, "position", kn_entity_position3(world, entity), 0);
    write_box(writer, entity);
    write_vector(writer, "scale", kn_entity_scale3(world, entity), 1);
    write_rotation(writer, entity);
    write_skew(writer, entity, false);
    write_skew(writer, entity, true);
    write_flip(writer, entity);
    for (kn_pivot which = KN_PIVOT_MAIN; which <= KN_PIVOT_ROTATION; which++)
        write_pivot(writer, entity, which);
    kn_write_flag(writer, "fixed_pivots", kn_entity_has_fixed_pivots(world, entity));
    write_vector(writer, "velocity", kn_entity_velocity3(world, entity), 0);
    kn_write_angle(writer, "spin_degrees", kn_entity_spin(world, entity));
}
