// The keys of a shape, and lists of shapes.
#include "document/read/reader.h"

enum {
    SIZE = 1,
    RADIUS = 2,
    POINTS = 4,
    TRIANGLES = 8
};

// In the order of the bits above.
static const char *const measures[] = { "size", "radius", "points", "triangles" };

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

static const char *const known_keys[] = { KN_DOC_SHAPE_KEYS, NULL };

// A shape with points has no box to follow, so it needs every key that it takes.
static void check_keys(kn_reader *reader, const kn_value *object, kn_shape_kind kind) {
    unsigned takes = measures_taken[kind];
    for (size_t i = 0; i < KN_COUNT_OF(measures); i++) {
        if (takes & 1U << i || !kn_doc_get(reader, object, measures[i])) continue;
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "a \"%s\" collider has no \"%s\"; remove it, or change the \"shape\"",
                    kn_shape_words[kind], measures[i]);
    }
    for (size_t i = 0; takes & POINTS && i < KN_COUNT_OF(measures); i++) {
        if (takes & 1U << i && !kn_doc_get(reader, object, measures[i]))
            kn_doc_fail(reader, KN_ERROR_FORMAT, "a \"%s\" collider needs \"%s\"", kn_shape_words[kind],
                        measures[i]);
    }
}

// A zero would mean the entity's own size, which in a file is said by leaving the key out, or by null.
static void read_size_and_radius(kn_reader *reader, const kn_value *object, kn_shape *shape) {
    unsigned axes = kn_doc_axes(reader, object, "size", shape->size);
    if (!kn_kind_is_3d(shape->kind)) shape->size[2] = 0;
    for (int axis = 0; axis < (kn_kind_is_3d(shape->kind) ? 3 : 2); axis++) {
        if (!(axes >> axis & 1) || shape->size[axis] > 0) continue;
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "the collider's \"size\" must be above 0; leave it out to use the %s's",
                    reader->is_in_grid ? "tile" : "entity");
    }
    if (kn_doc_number(reader, object, "radius", &shape->radius) && !(shape->radius > 0)) {
        const char *advice =
            reader->is_in_grid ? "; leave it out to fit the tile" : "; leave it out to fit the entity's size";
        kn_doc_fail(reader, KN_ERROR_FORMAT, "the collider's \"radius\" must be above 0%s",
                    measures_taken[shape->kind] & POINTS ? "" : advice);
    }
}

kn_shape kn_doc_read_shape(kn_reader *reader, const kn_value *object) {
    kn_shape shape = { .kind = (kn_shape_kind)kn_doc_choice(reader, object, "shape", kn_shape_words) };
    check_keys(reader, object, shape.kind);
    read_size_and_radius(reader, object, &shape);
    if (kn_kind_is_3d(shape.kind)) {
        shape.points3 = kn_doc_vectors(reader, object, "points", 3, &shape.point_count);
    } else {
        shape.points2 = kn_doc_vectors(reader, object, "points", 2, &shape.point_count);
    }
    shape.triangles = kn_doc_triangles(reader, object, "points", &shape.triangle_count);
    kn_doc_numbers(reader, object, "offset", 2, 3, shape.offset);
    shape.solid = kn_doc_flag(reader, object, "solid");
    shape.one_way = kn_doc_flag(reader, object, "one_way");
    return shape;
}

void kn_doc_warn_if_empty(kn_reader *reader, const kn_shape *shape, const char *noun) {
    if (!kn_doc_is_ok(reader) || measures_taken[shape->kind] & POINTS || shape->radius > 0) return;
    kn_vec3 box = kn_entity_size3(reader->world, kn_doc_current(reader)->made);
    bool is_3d = kn_kind_is_3d(shape->kind),
         has_area = (shape->size[0] > 0 || box.x > 0) && (shape->size[1] > 0 || box.y > 0);
    if (has_area && (!is_3d || shape->size[2] > 0 || box.z > 0)) return;
    kn_doc_warn(reader, "the %s has no %s, so it meets nothing; give the entity a \"size\"%s", noun,
                is_3d ? "volume" : "area", is_3d ? " of three numbers" : "");
}

// The collider's flags go to each shape that has neither, so a false here would be lost without a word.
static void refuse_lost_flag(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *collider = kn_member(kn_doc_current(reader)->object, "collider");
    if (!kn_is_flag(kn_member(object, key), false) || !kn_is_flag(kn_member(collider, key), true)) return;
    kn_doc_fail(reader, KN_ERROR_FORMAT,
                "\"%s\": false cannot undo the collider's true; set it on the other shapes instead", key);
}

// The world is shown the shape by itself, so that its complaint comes with the shape's place in the file.
static void try_alone(kn_reader *reader, const kn_shape *shape) {
    if (!kn_doc_is_ok(reader) || !(measures_taken[shape->kind] & POINTS)) return;
    kn_entity entity = kn_doc_current(reader)->made;
    kn_status status =
        kn_collider_add(reader->world, entity, &(kn_collider_def){ .shapes = shape, .shape_count = 1 });
    kn_doc_check(reader, NULL, status == KN_OK ? kn_collider_remove(reader->world, entity) : status);
}

static void read_listed_shape(kn_reader *reader, const kn_value *object, kn_shape *shape,
                              const kn_shape *first) {
    *shape = kn_doc_read_shape(reader, object);
    kn_doc_warn_of_unknown_keys(reader, object, known_keys);
    bool is_3d = kn_kind_is_3d(shape->kind);
    if (reader->is_in_grid && is_3d) {
        kn_doc_fail(reader, KN_ERROR_FORMAT, "a \"%s\" is 3D, and the shapes of a grid must be 2D",
                    kn_shape_words[shape->kind]);
    } else if (is_3d != kn_kind_is_3d(first->kind)) {
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "a \"%s\" is %s, and the \"%s\" before it is not; give each its own entity",
                    kn_shape_words[shape->kind], is_3d ? "3D" : "2D", kn_shape_words[first->kind]);
    }
    if (!shape->solid && !shape->one_way) {
        refuse_lost_flag(reader, object, "solid");
        refuse_lost_flag(reader, object, "one_way");
    }
    try_alone(reader, shape);
    if (!reader->is_in_grid) kn_doc_warn_if_empty(reader, shape, "shape");
}

kn_tile_kind kn_doc_read_shapes(kn_reader *reader, const char *key, const kn_value *value) {
    bool is_list = kn_is(value, KN_VALUE_LIST);
    size_t count = is_list ? kn_length_of(value) : 1;
    if (count > KN_MAX_SHAPES) {
        kn_doc_fail(reader, KN_ERROR_LIMIT,
                    "\"%s\" has %zu shapes, and the limit is %d; use several colliders", key, count,
                    KN_MAX_SHAPES);
    }
    kn_shape *shapes = kn_load_allocate(reader->load, count, sizeof *shapes);
    for (size_t i = 0; i < count && kn_doc_is_ok(reader); i++) {
        const kn_value *object = is_list ? kn_item_of(value, i) : value;
        kn_doc_key item = kn_doc_item(key, i);
        const char *place = is_list ? item.text : key;
        if (kn_is(object, KN_VALUE_OBJECT)) {
            reader->part = place;
            read_listed_shape(reader, object, &shapes[i], shapes);
            reader->part = NULL;
        } else {
            kn_doc_expected(reader, place, "a shape, such as {} or {\"shape\": \"circle\"}", object);
        }
    }
    return (kn_tile_kind){ shapes, (int32_t)count };
}
