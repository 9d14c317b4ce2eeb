// The description of the collider component, and of its shapes and grid.
#include "collision/shape/def.h"
#include "collision/state.h"
#include "serial/reader.h"
#include "serial/writer.h"

static const char *const shape_words[] = { "rect",   "circle",   "capsule", "polygon", "polyline", "box",
                                           "sphere", "capsule3", "hull",    "mesh",    NULL };

/// The fields that a collider shares with a shape, in which `kind` has another name.
#define SHAPE_FIELDS(record, kind)                                                                           \
    KN_MEMBER(record, kind, ENUM, .key = "shape", .choices = shape_words),                                   \
        KN_MEMBER(record, size, VEC3, .max = FLT_MAX, .flags = KN_FIELD_AUTOMATIC | KN_FIELD_CUSTOM),        \
        KN_MEMBER(record, radius, FLOAT, .max = FLT_MAX, .flags = KN_FIELD_NONZERO),                         \
        KN_MEMBER(record, offset, VEC3), KN_MEMBER(record, solid, BOOL), KN_MEMBER(record, one_way, BOOL),   \
        KN_MEMBER(record, points2, VEC2, .key = "points", .flags = KN_FIELD_LIST | KN_FIELD_CUSTOM,          \
                  .count_offset = offsetof(record, point_count)),                                            \
        KN_MEMBER(record, points3, VEC3, .key = "points", .flags = KN_FIELD_LIST | KN_FIELD_CUSTOM,          \
                  .count_offset = offsetof(record, point_count)),                                            \
        KN_MEMBER(record, triangles, UINT32, .length = 3, KN_LIST_OF(record, triangle_count))

// Shapes

static const kn_field shape_fields[] = { SHAPE_FIELDS(kn_shape, kind) };

static const kn_field *points_field(kn_shape_kind kind) {
    const kn_component_def def = { .fields = shape_fields, .field_count = KN_COUNT_OF(shape_fields) };
    return kn_find_field(&def, kn_kind_is_3d(kind) ? "points3" : "points2");
}

// In the order of the bits below.
static const char *const measures[] = { "size", "radius", "points", "triangles" };

enum {
    SIZE = 1,
    RADIUS = 2,
    POINTS = 4,
    TRIANGLES = 8
};

static const unsigned measures_taken[] = {
    [KN_SHAPE_RECT] = SIZE,
    [KN_SHAPE_CIRCLE] = RADIUS,
    [KN_SHAPE_CAPSULE2] = POINTS | RADIUS,
    [KN_SHAPE_POLYGON] = POINTS,
    [KN_SHAPE_POLYLINE] = POINTS,
    [KN_SHAPE_BOX] = SIZE,
    [KN_SHAPE_SPHERE] = RADIUS,
    [KN_SHAPE_CAPSULE3] = POINTS | RADIUS,
    [KN_SHAPE_HULL] = POINTS,
    [KN_SHAPE_MESH] = POINTS | TRIANGLES,
};

// A shape with points has no box to follow, so it needs every key that it takes.
static void check_keys(kn_reader *reader, const kn_value *object, kn_shape_kind kind) {
    unsigned takes = measures_taken[kind], given = 0;
    for (size_t i = 0; i < KN_COUNT_OF(measures); i++)
        given |= kn_get(reader->load, object, measures[i]) ? 1U << i : 0;
    unsigned missing = takes & POINTS && !reader->source ? takes & ~given : 0;
    if (given & ~takes)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "a \"%s\" has no \"%s\"; remove it, or change the \"shape\"", shape_words[kind],
                     measures[kn_lowest_set_bit(given & ~takes)]);
    if (missing)
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "a \"%s\" needs \"%s\"", shape_words[kind],
                     measures[kn_lowest_set_bit(missing)]);
}

// A size of zero follows the box, which a file says by leaving the key out, or by null.
static void read_measures(kn_reader *reader, const kn_value *object, kn_shape *shape) {
    check_keys(reader, object, shape->kind);
    unsigned axes = kn_read_axes(reader, object, "size", shape->size);
    if (!kn_kind_is_3d(shape->kind) && !(shape->size[2] > 0)) shape->size[2] = 0; // A 2D shape ignores it.
    for (int axis = 0; axis < (kn_kind_is_3d(shape->kind) ? 3 : 2); axis++) {
        if (axes >> axis & 1 && !(shape->size[axis] > 0))
            kn_load_fail(reader->load, KN_ERROR_FORMAT,
                         "\"size\" must be above 0; leave it out for the default");
    }
    kn_read_field(reader, object, points_field(shape->kind), shape);
}

static void write_measures(kn_writer *writer, const void *item) {
    const kn_shape *shape = item;
    int count = shape->size[2] > 0 ? 3 : 2;
    if (count == 3 || shape->size[0] > 0 || shape->size[1] > 0) {
        kn_open_list(writer, "size");
        for (int axis = 0; axis < count; axis++)
            kn_emit(writer, NULL, shape->size[axis] > 0 ? kn_float_value(shape->size[axis]) : kn_null);
        kn_close(writer);
    }
    kn_write_field(writer, points_field(shape->kind), shape);
}

// For a shape that follows the entity's box, if that is flat.
static void warn_if_empty(kn_reader *reader, const kn_shape *shape) {
    if (measures_taken[shape->kind] & POINTS || shape->radius > 0) return;
    kn_vec3 box = kn_entity_size3(reader->world, kn_current_entity(reader)->made);
    bool is_3d = kn_kind_is_3d(shape->kind),
         has_area = (shape->size[0] > 0 || box.x > 0) && (shape->size[1] > 0 || box.y > 0);
    if (has_area && (!is_3d || shape->size[2] > 0 || box.z > 0)) return;
    KN_ADVISE(reader, "it has no %s, so it meets nothing; give the entity a \"size\"%s",
              is_3d ? "volume" : "area", is_3d ? " of three numbers" : "");
}

// The collider's flags go to each shape that has neither, so a false here would be lost without a word.
static void check_flag(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *collider = kn_member(kn_current_entity(reader)->object, "collider");
    if (kn_is_bool(kn_member(object, key), false) && kn_is_bool(kn_member(collider, key), true))
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "\"%s\": false cannot undo the collider's true; set it on the other shapes instead",
                     key);
}

// The shape is checked by itself, so that an error comes with its place in the file.
static void read_listed_shape(kn_reader *reader, const kn_value *object, kn_shape *shape) {
    read_measures(reader, object, shape);
    if (!shape->solid && !shape->one_way) {
        check_flag(reader, object, "solid");
        check_flag(reader, object, "one_way");
    }
    if (kn_reader_is_ok(reader) &&
        kn_load_check(reader->load, NULL, kn_check_shape_fields(reader->world, __func__, "", shape)))
        kn_load_check(reader->load, NULL, kn_check_shape_points(reader->world, __func__, "", shape));
}

static void read_shape(kn_reader *reader, const kn_value *object, void *item) {
    read_listed_shape(reader, object, item);
    warn_if_empty(reader, item);
}

static void read_tile_shape(kn_reader *reader, const kn_value *object, void *item) {
    kn_shape *shape = item;
    if (kn_kind_is_3d(shape->kind))
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "a \"%s\" is 3D, and the shapes of a grid must be 2D",
                     shape_words[shape->kind]);
    read_listed_shape(reader, object, shape);
}

static const kn_struct_type shape_type = { KN_STRUCT(kn_shape, shape_fields), .read = read_shape,
                                           .write = write_measures };
static const kn_struct_type tile_shape_type = { KN_STRUCT(kn_shape, shape_fields), .read = read_tile_shape,
                                                .write = write_measures };

// Grids

// In a file a kind is just its list of shapes, or its only shape.
static void read_kinds(kn_reader *reader, const kn_value *object, void *item) {
    kn_tile_grid *grid = item;
    const kn_value *list = kn_get_list(reader->load, object, "kinds");
    if (!kn_length_of(list))
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "\"kinds\" is empty; [{}] gives one that fills its tile");
    kn_tile_kind *kinds = kn_load_allocate(reader->load, kn_length_of(list), sizeof *kinds);
    for (size_t i = 0; i < kn_length_of(list) && kn_reader_is_ok(reader); i++) {
        const kn_value *given = &list->items[i];
        bool is_list = kn_is(given, KN_VALUE_LIST);
        size_t count = is_list ? given->count : 1;
        kn_shape *shapes = kn_load_allocate(reader->load, count, sizeof *shapes);
        kn_item_key key = kn_key_of_item("kinds", i);
        for (size_t at = 0; at < count && kn_reader_is_ok(reader); at++)
            kn_read_element(reader, key.text, is_list ? at : SIZE_MAX, is_list ? &given->items[at] : given,
                            &tile_shape_type, &shapes[at]);
        kinds[i] = (kn_tile_kind){ shapes, (int32_t)count };
    }
    grid->kinds = kinds;
    grid->kind_count = (int32_t)kn_length_of(list);
}

static void write_kinds(kn_writer *writer, const void *item) {
    const kn_tile_grid *grid = item;
    kn_open_list(writer, "kinds");
    for (const kn_tile_kind *kind = grid->kinds; kind < grid->kinds + grid->kind_count; kind++) {
        kn_open_list(writer, NULL);
        for (int32_t i = 0; i < kind->shape_count; i++)
            kn_write_element(writer, NULL, &tile_shape_type, &kind->shapes[i]);
        kn_close(writer);
    }
    kn_close(writer);
}

static const kn_field kind_fields[] = {
    KN_STRUCTS(kn_tile_kind, shapes, shape_count, tile_shape_type),
};

static const kn_struct_type kind_type = { KN_STRUCT(kn_tile_kind, kind_fields) };

static const kn_field grid_fields[] = {
    KN_MEMBER(kn_tile_grid, tile_size, VEC2, .flags = KN_FIELD_REQUIRED),
    KN_MEMBER(kn_tile_grid, kinds, STRUCT, .flags = KN_FIELD_LIST | KN_FIELD_REQUIRED | KN_FIELD_CUSTOM,
              .count_offset = offsetof(kn_tile_grid, kind_count), .element = &kind_type.def),
    KN_TILES_FIELD(kn_tile_grid),
};

static const kn_struct_type grid_type = { KN_STRUCT(kn_tile_grid, grid_fields), .read = read_kinds,
                                          .write = write_kinds };

// The collider

static void check_form(kn_reader *reader, const kn_value *object, const kn_collider_def *def) {
    if (def->shapes && def->grid)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "a collider has \"shapes\" or a \"grid\"; give each its own entity");
    if (def->shapes && !def->shape_count)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "\"shapes\" is empty; add a shape, or remove the \"collider\"");
    for (size_t i = 0; i <= KN_COUNT_OF(measures); i++) {
        const char *key = i ? measures[i - 1] : "shape";
        if (kn_get(reader->load, object, key))
            kn_load_fail(reader->load, KN_ERROR_FORMAT,
                         "a collider with \"%s\" has no \"%s\" of its own; move it into \"%s\"",
                         def->grid ? "grid" : "shapes", key, def->grid ? "kinds" : "shapes");
    }
}

static void read_collider(kn_reader *reader, const kn_value *object, void *item) {
    kn_collider_def *def = item;
    def->owner = kn_read_owner(reader, "owner", kn_get(reader->load, object, "owner"));
    if (def->shapes || def->grid) {
        check_form(reader, object, def);
        return;
    }
    kn_shape shape = kn_shape_of_def(def);
    read_measures(reader, object, &shape);
    warn_if_empty(reader, &shape);
    memcpy(def->size, shape.size, sizeof def->size);
    def->points2 = shape.points2, def->points3 = shape.points3, def->point_count = shape.point_count;
}

static void write_collider(kn_writer *writer, const void *item) {
    const kn_collider_def *def = item;
    kn_shape shape = kn_shape_of_def(def);
    write_measures(writer, &shape);
    kn_write_owner(writer, "owner", def->owner);
}

static kn_store *collider_store(kn_world *world) {
    return &world->collision->colliders;
}

static void get_collider(kn_world *world, uint32_t slot, void *def) {
    *(kn_collider_def *)def = kn_collider_to_def(kn_collider_at(world, slot));
}

static void resolve_collider(kn_world *world, uint32_t slot, void *item) {
    kn_collider_def *def = item;
    if (!def->shapes && !def->grid)
        kn_resolve_measures(def->shape, kn_entity_size3(world, kn_entity_at(world, slot)), def->size,
                            &def->radius);
}

static const kn_field collider_fields[] = {
    SHAPE_FIELDS(kn_collider_def, shape),
    KN_MEMBER(kn_collider_def, groups, UINT64, .flags = KN_FIELD_AS_BITS),
    KN_MEMBER(kn_collider_def, ignores, UINT64, .flags = KN_FIELD_AS_BITS),
    KN_MEMBER(kn_collider_def, only, UINT64, .flags = KN_FIELD_AS_BITS),
    KN_MEMBER(kn_collider_def, owner, ENTITY, .flags = KN_FIELD_CUSTOM),
    KN_MEMBER(kn_collider_def, is_static, BOOL, .key = "static"),
    KN_MEMBER(kn_collider_def, swept, BOOL),
    KN_MEMBER(kn_collider_def, show, BOOL),
    KN_STRUCTS(kn_collider_def, shapes, shape_count, shape_type),
    KN_MEMBER(kn_collider_def, grid, STRUCT, .flags = KN_FIELD_OPTIONAL, .element = &grid_type.def),
    KN_MEMBER(kn_collider_def, tile_rules, UINT32, .length = 3, KN_LIST_OF(kn_collider_def, tile_rule_count)),
};

const kn_component_type kn_collider_type = {
    .layout = { KN_COMPONENT(collider, kn_collider_def, collider_fields), KN_EXTRAS(kn_sharing_extras),
                .read = read_collider, .write = write_collider },
    .noun = "collider",
    .store = collider_store,
    .get = get_collider,
    .set = kn_put_collider,
    .resolve = resolve_collider,
    .load_phase = KN_LOAD_COLLISION,
    .is_shareable = true,
};
