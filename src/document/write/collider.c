// Colliders and movers.
#include "collision/mover/saved.h"
#include "collision/shape/def.h"
#include "document/write/writer.h"

// An axis that follows the entity's size is null.
static void write_size(kn_writer *writer, const kn_shape *shape) {
    int count = kn_kind_is_3d(shape->kind) && shape->size[2] > 0 ? 3 : 2;
    if (count == 2 && shape->size[0] == 0 && shape->size[1] == 0) return;
    kn_open_list(writer, "size");
    for (int axis = 0; axis < count; axis++)
        kn_emit(writer, NULL, shape->size[axis] > 0 ? kn_float(shape->size[axis]) : kn_null);
    kn_close(writer);
}

static void write_shape(kn_writer *writer, const kn_shape *shape) {
    kn_write_choice(writer, "shape", kn_shape_words, shape->kind);
    write_size(writer, shape);
    kn_write_float(writer, "radius", shape->radius);
    kn_write_table(writer, "points", KN_VALUE_FLOATS, shape->points2, shape->point_count, 2);
    kn_write_table(writer, "points", KN_VALUE_FLOATS, shape->points3, shape->point_count, 3);
    kn_write_table(writer, "triangles", KN_VALUE_INDICES, shape->triangles, shape->triangle_count, 3);
    kn_write_vector(writer, "offset", shape->offset);
    kn_write_flag(writer, "solid", shape->solid);
    kn_write_flag(writer, "one_way", shape->one_way);
}

static void write_shapes(kn_writer *writer, const char *key, kn_tile_kind list) {
    kn_open_list(writer, key);
    for (int32_t i = 0; i < list.shape_count; i++) {
        kn_open_object(writer, NULL);
        write_shape(writer, &list.shapes[i]);
        kn_close(writer);
    }
    kn_close(writer);
}

static void write_grid(kn_writer *writer, const kn_tile_grid *grid) {
    kn_open_object(writer, "grid");
    kn_emit_floats(writer, "tile_size", (const float[]){ grid->tile_size.x, grid->tile_size.y }, 2);
    kn_open_list(writer, "kinds");
    for (int32_t i = 0; i < grid->kind_count; i++)
        write_shapes(writer, NULL, grid->kinds[i]);
    kn_close(writer);
    kn_write_table(writer, "tiles", KN_VALUE_INDICES, grid->tiles, grid->rows, grid->columns);
    kn_close(writer);
}

static void write_groups(kn_writer *writer, const char *key, uint64_t groups) {
    if (!groups) return;
    kn_open_list(writer, key);
    for (; groups; groups &= groups - 1)
        kn_emit(writer, NULL, kn_whole(kn_lowest_set_bit(groups)));
    kn_close(writer);
}

void kn_write_collider(kn_writer *writer, kn_entity entity) {
    if (!kn_collider_exists(writer->world, entity)) return;
    kn_collider_def def = kn_collider_get(writer->world, entity);
    kn_shape shape = kn_shape_of_def(&def);
    memcpy(shape.offset, def.offset, sizeof shape.offset);
    shape.solid = def.solid;
    shape.one_way = def.one_way;
    kn_open_object(writer, "collider");
    write_shape(writer, &shape);
    write_groups(writer, "groups", def.groups);
    write_groups(writer, "ignores", def.ignores);
    write_groups(writer, "only", def.only);
    kn_write_owner(writer, "owner", def.owner);
    kn_write_flag(writer, "static", def.is_static);
    kn_write_flag(writer, "swept", def.swept);
    kn_write_flag(writer, "show", def.show);
    if (def.shapes) write_shapes(writer, "shapes", (kn_tile_kind){ def.shapes, def.shape_count });
    if (def.grid) write_grid(writer, def.grid);
    kn_write_table(writer, "tile_rules", KN_VALUE_INDICES, def.tile_rules, def.tile_rule_count, 3);
    kn_close(writer);
}

void kn_write_mover(kn_writer *writer, kn_entity entity) {
    if (!kn_mover_exists(writer->world, entity)) return;
    kn_mover_def def = kn_mover_get(writer->world, entity);
    kn_open_object(writer, "mover");
    // In 2D, straight along z means the default, and in a file it would be taken for a slip.
    if (def.up[0] != 0 || def.up[1] != 0 || !kn_collides_in_2d(writer->world, entity))
        kn_write_vector(writer, "up", def.up);
    kn_write_angle(writer, "max_slope_degrees", def.max_slope);
    kn_write_float(writer, "snap_distance", def.snap_distance);
    kn_write_float(writer, "step_height", def.step_height);
    kn_write_float(writer, "skin", def.skin);
    kn_write_flag(writer, "top_down", def.top_down);
    kn_write_float(writer, "crowd_weight", def.crowd_weight);
    kn_saved_mover state = kn_save_mover(writer->world, entity);
    kn_open_object(writer, "state");
    kn_write_fields(writer, kn_mover_fields, &state);
    kn_close_if_filled(writer);
    kn_close(writer);
}
