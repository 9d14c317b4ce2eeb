// The keys of a shape, and lists of shapes.
#include "io/json_reader.h"

#include <string.h>

enum {
    SIZE = 1,
    RADIUS = 2,
    POINTS = 4,
    TRIANGLES = 8
};

// In the order of the bits above.
static const char *const measures[] = { "size", "radius", "points", "triangles" };

static const struct {
    const char *name;
    unsigned takes;
} kinds[] = {
    [KN_SHAPE_RECT] = { "rect", SIZE },
    [KN_SHAPE_CIRCLE] = { "circle", RADIUS },
    [KN_SHAPE_CAPSULE] = { "capsule", POINTS | RADIUS },
    [KN_SHAPE_POLYGON] = { "polygon", POINTS },
    [KN_SHAPE_POLYLINE] = { "polyline", POINTS },
    [KN_SHAPE_BOX] = { "box", SIZE },
    [KN_SHAPE_SPHERE] = { "sphere", RADIUS },
    [KN_SHAPE_CAPSULE3] = { "capsule3", POINTS | RADIUS },
    [KN_SHAPE_HULL] = { "hull", POINTS },
    [KN_SHAPE_MESH] = { "mesh", POINTS | TRIANGLES },
};

static const char *const known_keys[] = { KN_JSON_SHAPE_KEYS, NULL };

static kn_shape_kind read_kind(kn_json_reader *reader, const json_t *object) {
    const char *name = kn_json_text(reader, object, "shape");
    if (!name) return KN_SHAPE_RECT;
    for (size_t i = 0; i < KN_COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0) return (kn_shape_kind)i;
    }
    kn_json_expected(reader, "shape",
                     "rect, circle, capsule, polygon, polyline, box, sphere, capsule3, hull or mesh",
                     json_object_get(object, "shape"));
    return KN_SHAPE_RECT;
}

// A shape with points has no box to follow, so it needs every key that it takes.
static void check_keys(kn_json_reader *reader, const json_t *object, kn_shape_kind kind) {
    unsigned takes = kinds[kind].takes;
    for (size_t i = 0; i < KN_COUNT_OF(measures); i++) {
        if (takes & 1U << i || !kn_json_get(reader, object, measures[i])) continue;
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "a \"%s\" collider has no \"%s\"; remove it, or change the \"shape\"", kinds[kind].name,
                     measures[i]);
    }
    for (size_t i = 0; takes & POINTS && i < KN_COUNT_OF(measures); i++) {
        if (takes & 1U << i && !kn_json_get(reader, object, measures[i]))
            kn_json_fail(reader, KN_ERROR_FORMAT, "a \"%s\" collider needs \"%s\"", kinds[kind].name,
                         measures[i]);
    }
}

// A zero would mean the entity's own size, which in a file is said by leaving the key out.
static void read_size_and_radius(kn_json_reader *reader, const json_t *object, kn_shape *shape) {
    size_t count = kn_json_numbers(reader, object, "size", 2, 3, shape->size);
    if (count == 3 && !kn_kind_is_3d(shape->kind)) shape->size[--count] = 0;
    for (size_t axis = 0; axis < count; axis++) {
        if (shape->size[axis] > 0) continue;
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "the collider's \"size\" must be above 0; leave it out to use the %s's",
                     reader->is_in_grid ? "tile" : "entity");
    }
    if (kn_json_number(reader, object, "radius", &shape->radius) && !(shape->radius > 0)) {
        const char *advice =
            reader->is_in_grid ? "; leave it out to fit the tile" : "; leave it out to fit the entity's size";
        kn_json_fail(reader, KN_ERROR_FORMAT, "the collider's \"radius\" must be above 0%s",
                     kinds[shape->kind].takes & POINTS ? "" : advice);
    }
}

kn_shape kn_json_read_shape(kn_json_reader *reader, const json_t *object) {
    kn_shape shape = { .kind = read_kind(reader, object) };
    check_keys(reader, object, shape.kind);
    read_size_and_radius(reader, object, &shape);
    if (kn_kind_is_3d(shape.kind)) {
        shape.points3 = kn_json_vectors(reader, object, "points", 3, &shape.point_count);
    } else {
        shape.points2 = kn_json_vectors(reader, object, "points", 2, &shape.point_count);
    }
    shape.triangles = kn_json_triangles(reader, object, "points", &shape.triangle_count);
    kn_json_numbers(reader, object, "offset", 2, 3, shape.offset);
    shape.solid = kn_json_flag(reader, object, "solid");
    shape.one_way = kn_json_flag(reader, object, "one_way");
    return shape;
}

void kn_json_warn_if_empty(kn_json_reader *reader, const kn_shape *shape, const char *noun) {
    if (reader->status != KN_OK || kinds[shape->kind].takes & POINTS || shape->radius > 0) return;
    kn_vec3 box = kn_entity_size3(reader->world, reader->entities[reader->current].made);
    bool is_3d = kn_kind_is_3d(shape->kind), has_area = shape->size[0] > 0 || (box.x > 0 && box.y > 0);
    if (has_area && (!is_3d || shape->size[2] > 0 || box.z > 0)) return;
    kn_json_warn(reader, "the %s has no %s, so it meets nothing; give the entity a \"size\"%s", noun,
                 is_3d ? "volume" : "area", is_3d ? " of three numbers" : "");
}

// The collider's flags go to each shape that has neither, so a false here would be lost without a word.
static void refuse_lost_flag(kn_json_reader *reader, const json_t *object, const char *key) {
    const json_t *collider = json_object_get(reader->entities[reader->current].object, "collider");
    if (!json_is_false(json_object_get(object, key)) || !json_is_true(json_object_get(collider, key))) return;
    kn_json_fail(reader, KN_ERROR_FORMAT,
                 "\"%s\": false cannot undo the collider's true; set it on the other shapes instead", key);
}

// The world is shown the shape by itself, so that its complaint comes with the shape's place in the file.
static void try_alone(kn_json_reader *reader, const kn_shape *shape) {
    if (reader->status != KN_OK || !reader->is_rehearsal || !(kinds[shape->kind].takes & POINTS)) return;
    kn_entity entity = reader->entities[reader->current].made;
    kn_status status =
        kn_collider_add(reader->world, entity, &(kn_collider_def){ .shapes = shape, .shape_count = 1 });
    kn_json_check(reader, NULL, status == KN_OK ? kn_collider_remove(reader->world, entity) : status);
}

static void read_listed_shape(kn_json_reader *reader, json_t *object, kn_shape *shape,
                              const kn_shape *first) {
    *shape = kn_json_read_shape(reader, object);
    kn_json_warn_of_unknown_keys(reader, object, known_keys);
    bool is_3d = kn_kind_is_3d(shape->kind);
    if (reader->is_in_grid && is_3d) {
        kn_json_fail(reader, KN_ERROR_FORMAT, "a \"%s\" is 3D, and the shapes of a grid must be 2D",
                     kinds[shape->kind].name);
    } else if (is_3d != kn_kind_is_3d(first->kind)) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "a \"%s\" is %s, and the \"%s\" before it is not; give each its own entity",
                     kinds[shape->kind].name, is_3d ? "3D" : "2D", kinds[first->kind].name);
    }
    if (!shape->solid && !shape->one_way) {
        refuse_lost_flag(reader, object, "solid");
        refuse_lost_flag(reader, object, "one_way");
    }
    try_alone(reader, shape);
    if (!reader->is_in_grid) kn_json_warn_if_empty(reader, shape, "shape");
}

kn_tile_kind kn_json_read_shapes(kn_json_reader *reader, const char *key, json_t *value) {
    bool is_list = json_is_array(value);
    size_t count = is_list ? json_array_size(value) : 1;
    if (count > KN_MAX_SHAPES) {
        kn_json_fail(reader, KN_ERROR_LIMIT,
                     "\"%s\" has %zu shapes, and the limit is %d; use several colliders", key, count,
                     KN_MAX_SHAPES);
    }
    kn_shape *shapes = kn_json_borrow(reader, count, sizeof *shapes);
    for (size_t i = 0; i < count && reader->status == KN_OK; i++) {
        json_t *object = is_list ? json_array_get(value, i) : value;
        kn_json_key item = kn_json_item(key, i);
        const char *place = is_list ? item.text : key;
        if (json_is_object(object)) {
            reader->part = place;
            read_listed_shape(reader, object, &shapes[i], shapes);
            reader->part = NULL;
        } else {
            kn_json_expected(reader, place, "a shape, such as {} or {\"shape\": \"circle\"}", object);
        }
    }
    return (kn_tile_kind){ shapes, (int32_t)count };
}
