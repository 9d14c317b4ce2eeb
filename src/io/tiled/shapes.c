// The outlines of objects, and the collision shapes that they make.
#include "io/tiled/tiled.h"

#include <math.h>
#include <string.h>

enum {
    ROUND_POINTS = 32 ///< The corners of the polygon that approximates an ellipse, where no shape is exact.
};

kn_affine2 kn_tiled_isometry(kn_vec2 cell, int32_t rows) {
    float across = cell.x / cell.y / 2; // Both of an object's axes count in cell heights.
    return (kn_affine2){ { across, 0.5f }, { -across, 0.5f }, { (float)rows * cell.x / 2, 0 } };
}

kn_affine2 kn_tiled_projection(const kn_tile_map_def *lattice) {
    kn_vec2 cell = { lattice->tile_size[0], lattice->tile_size[1] };
    if (lattice->layout == KN_LAYOUT_ISOMETRIC) return kn_tiled_isometry(cell, lattice->rows);
    return (kn_affine2){ .x = { 1, lattice->skew[1] / cell.x }, .y = { lattice->skew[0] / cell.y, 1 } };
}

kn_affine2 kn_tiled_pose(kn_affine2 projection, kn_vec2 position, float degrees) {
    float angle = kn_radians(degrees);
    return (kn_affine2){ kn_vec2_rotate(projection.x, angle), kn_vec2_rotate(projection.y, angle),
                         kn_affine2_point(projection, position) };
}

static void read_points(kn_tiled *map, const kn_value *list, kn_tiled_shape_kind kind,
                        kn_tiled_outline *outline) {
    kn_vec2 *points = list ? kn_tiled_allocate(map, kn_length_of(list), sizeof *points) : NULL;
    if (!points) return;
    outline->kind = kind;
    outline->points = points;
    outline->point_count = (int32_t)kn_length_of(list);
    for (size_t i = 0; i < kn_length_of(list); i++)
        points[i] = kn_get_pair(map->load, kn_item_of(list, i), "x", "y", 0);
}

void kn_tiled_read_outline(kn_tiled *map, const kn_value *object, kn_tiled_outline *outline) {
    kn_load *load = map->load;
    if (kn_get_bool(load, object, "ellipse", false)) outline->kind = KN_TILED_ELLIPSE;
    if (kn_get_bool(load, object, "capsule", false)) outline->kind = KN_TILED_CAPSULE;
    if (kn_get_bool(load, object, "point", false)) outline->kind = KN_TILED_POINT;
    read_points(map, kn_get_list(load, object, "polygon"), KN_TILED_POLYGON, outline);
    read_points(map, kn_get_list(load, object, "polyline"), KN_TILED_POLYLINE, outline);
}

// The shape's points are followed by a copy of the first, so that it can become a closed polyline.
static kn_shape through_points(kn_tiled *map, kn_shape_kind kind, const kn_vec2 *points, int32_t count,
                               kn_affine2 matrix) {
    kn_vec2 *placed = kn_tiled_allocate(map, (size_t)count + 1, sizeof *placed);
    for (int32_t i = 0; placed && count && i <= count; i++)
        placed[i] = kn_affine2_point(matrix, points[i % count]);
    return (kn_shape){ .kind = kind, .points2 = placed, .point_count = count };
}

static kn_shape make_rectangle(kn_tiled *map, kn_vec2 size, kn_affine2 m, kn_vec2 middle) {
    if ((m.x.y != 0 || m.y.x != 0) && (m.x.x != 0 || m.y.y != 0)) {
        const kn_vec2 corners[] = { { 0, 0 }, { size.x, 0 }, size, { 0, size.y } };
        return through_points(map, KN_SHAPE_POLYGON, corners, 4, m);
    }
    kn_vec2 diagonal = kn_affine2_vector(m, size),
            offset = kn_vec2_sub(kn_affine2_point(m, kn_vec2_scale(size, 0.5f)), middle);
    return (kn_shape){ .size = { fabsf(diagonal.x), fabsf(diagonal.y) }, .offset = { offset.x, offset.y } };
}

// An ellipse or a capsule.
static kn_shape make_round(kn_tiled *map, const kn_tiled_outline *outline, kn_affine2 m, kn_vec2 middle) {
    kn_vec2 center = kn_vec2_scale(outline->size, 0.5f), half = { fabsf(center.x), fabsf(center.y) },
            radii = half;
    if (outline->kind == KN_TILED_CAPSULE) radii.x = radii.y = fminf(half.x, half.y);
    kn_vec2 core = kn_vec2_sub(half, radii), across = kn_vec2_scale(m.x, radii.x),
            down = kn_vec2_scale(m.y, radii.y);
    float radius = kn_vec2_length(across);
    bool is_circular = fabsf(kn_vec2_length(down) - radius) <= 1e-5f * radius &&
                       fabsf(kn_vec2_dot(across, down)) <= 1e-5f * radius * radius;
    if (is_circular && core.x == 0 && core.y == 0) {
        kn_vec2 offset = kn_vec2_sub(kn_affine2_point(m, center), middle);
        return (kn_shape){ .kind = KN_SHAPE_CIRCLE, .radius = radius, .offset = { offset.x, offset.y } };
    }
    if (is_circular) {
        const kn_vec2 ends[] = { kn_vec2_sub(center, core), kn_vec2_add(center, core) };
        kn_shape capsule = through_points(map, KN_SHAPE_CAPSULE2, ends, 2, m);
        capsule.radius = radius;
        return capsule;
    }
    // A quarter at a time, each with both of its ends, which are the same point unless a side lies between.
    kn_vec2 points[ROUND_POINTS + 4];
    int32_t count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        kn_vec2 side = { quarter == 0 || quarter == 3 ? core.x : -core.x, quarter < 2 ? core.y : -core.y };
        bool has_side = (quarter % 2 ? core.y : core.x) > 0;
        for (int i = 0; i < ROUND_POINTS / 4 + has_side; i++) {
            float degrees = 90.0f * (float)quarter + 360.0f * (float)i / (float)ROUND_POINTS;
            kn_vec2 out = kn_vec2_mul(kn_vec2_rotate((kn_vec2){ 1, 0 }, kn_radians(degrees)), radii);
            points[count++] = kn_vec2_add(kn_vec2_add(center, side), out);
        }
    }
    return through_points(map, KN_SHAPE_POLYGON, points, count, m);
}

// Validates a shape by adding it to the root, which has no collider of its own, and removing it again.
static bool is_valid(kn_tiled *map, const kn_shape *shape) {
    size_t count = (size_t)shape->point_count;
    bool is_polygon = shape->kind == KN_SHAPE_POLYGON;
    if (is_polygon && count > KN_MAX_OUTLINE_POINTS) return false;
    // Checking and splitting a polygon takes the square of its points.
    if (!kn_tiled_charge(map, count + 2, 64 + (is_polygon ? count : 0))) return false;
    kn_status status =
        kn_collider_add(map->world, map->root, &(kn_collider_def){ .shapes = shape, .shape_count = 1 });
    if (status == KN_OK) status = kn_collider_remove(map->world, map->root);
    return status != KN_ERROR_ARGUMENT && kn_load_check(map->load, NULL, status);
}

static void warn_once(kn_tiled *map, kn_tiled_outline *outline, const char *message) {
    if (!outline->has_warned) kn_load_warn(map->load, "%s", message);
    outline->has_warned = true;
}

bool kn_tiled_make_shape(kn_tiled *map, kn_tiled_outline *outline, kn_affine2 matrix, kn_vec2 middle,
                         kn_shape *shape) {
    bool has_area = outline->size.x != 0 && outline->size.y != 0;
    if (outline->kind == KN_TILED_POINT) return false;
    if (outline->kind == KN_TILED_POLYGON || outline->kind == KN_TILED_POLYLINE) {
        *shape = through_points(map, outline->kind == KN_TILED_POLYGON ? KN_SHAPE_POLYGON : KN_SHAPE_POLYLINE,
                                outline->points, outline->point_count, matrix);
    } else if (!has_area) {
        *shape = through_points(map, KN_SHAPE_POLYLINE, (kn_vec2[]){ { 0, 0 }, outline->size }, 2, matrix);
    } else {
        *shape = outline->kind == KN_TILED_RECTANGLE ? make_rectangle(map, outline->size, matrix, middle)
                                                     : make_round(map, outline, matrix, middle);
    }
    if (is_valid(map, shape)) return true;
    if (shape->kind == KN_SHAPE_POLYGON) {
        shape->kind = KN_SHAPE_POLYLINE;
        shape->point_count++;
        if (is_valid(map, shape)) {
            warn_once(map, outline,
                      "a polygon crosses itself, is flat or has over 4096 points, so only its edges collide");
            return true;
        }
    }
    warn_once(map, outline, "a shape has no size, so it does not collide");
    return false;
}

void kn_tiled_set_solidity(kn_shape *shape, kn_tiled_solidity solidity) {
    shape->solid = solidity == KN_TILED_SOLID;
    shape->one_way = solidity == KN_TILED_ONE_WAY;
}

kn_tile_kind kn_tiled_make_shapes(kn_tiled *map, const kn_tiled_tile *tile, kn_affine2 matrix, kn_vec2 middle,
                                  kn_tiled_rules under, kn_tiled_rules over) {
    const kn_tiled_details *details = tile->details;
    kn_shape *shapes = kn_tiled_allocate(map, details->outline_count, sizeof *shapes);
    char place[sizeof map->load->place];
    memcpy(place, map->load->place, sizeof place);
    kn_load_at(map->load, "%s, tile %d of its tileset", place, (int)(tile - tile->tileset->tiles));
    int32_t count = 0;
    for (size_t i = 0; i < details->outline_count && kn_load_is_ok(map->load); i++) {
        kn_tiled_outline *outline = &details->outlines[i];
        if (!kn_tiled_make_shape(map, outline, kn_affine2_mul(matrix, outline->matrix), middle,
                                 &shapes[count]))
            continue;
        kn_tiled_solidity solidity =
            kn_tiled_solidity_of(kn_tiled_override(kn_tiled_override(under, outline->rules), over));
        kn_tiled_set_solidity(&shapes[count++], solidity ? solidity : KN_TILED_SOLID);
    }
    kn_load_at(map->load, "%s", place);
    return (kn_tile_kind){ count ? shapes : NULL, count };
}
