// Validating shapes.
#include "collision/shape/geometry.h"
#include "collision/shape/polygon.h"
#include "math/precise.h"

static const struct {
    const char *name;
    int32_t min_points, max_points;
    bool has_radius;
} kinds[] = {
    [KN_SHAPE_RECT] = { "rectangle", 0, 0, false },
    [KN_SHAPE_CIRCLE] = { "circle", 0, 0, true },
    [KN_SHAPE_CAPSULE2] = { "capsule", 2, 2, true },
    [KN_SHAPE_POLYGON] = { "polygon", 3, KN_MAX_OUTLINE_POINTS, false },
    [KN_SHAPE_POLYLINE] = { "polyline", 2, KN_MAX_SHAPE_ELEMENTS, false },
    [KN_SHAPE_BOX] = { "box", 0, 0, false },
    [KN_SHAPE_SPHERE] = { "sphere", 0, 0, true },
    [KN_SHAPE_CAPSULE3] = { "3D capsule", 2, 2, true },
    [KN_SHAPE_HULL] = { "hull", 4, KN_MAX_OUTLINE_POINTS, false },
    [KN_SHAPE_MESH] = { "mesh", 3, KN_MAX_SHAPE_ELEMENTS, false },
};

// Returns the error in a shape's numbers, worded to follow the shape's name; or null.
static const char *error_in_numbers(const kn_shape *shape) {
    kn_vec3 size = kn_from_array(shape->size);
    if (!kn_finite3(size) || !isfinite(shape->radius) || !kn_finite3(kn_from_array(shape->offset))) {
        return "has a size, radius or offset that is NaN or infinite; look for a division by zero or an "
               "overflow";
    }
    if (size.x < 0 || size.y < 0 || size.z < 0 || shape->radius < 0)
        return "has a negative size or radius; to mirror, flip the entity";
    if (shape->radius != 0 && !kinds[shape->kind].has_radius)
        return "has no radius; choose a circle, a sphere or a capsule";
    if (!kn_equal3(size, kn_vec3_zero) && !kn_kind_is_boxlike(shape->kind))
        return "has no size; to stretch it, scale the entity";
    if (shape->radius == 0 && kinds[shape->kind].has_radius && !kn_kind_is_plain(shape->kind))
        return "needs a radius above 0";
    return NULL;
}

static const char *error_in_arrays(const kn_shape *shape) {
    bool is_3d = kn_kind_is_3d(shape->kind);
    if (shape->kind != KN_SHAPE_MESH && (shape->triangles || shape->triangle_count))
        return "has no triangles; choose a mesh";
    if (kn_kind_is_plain(shape->kind))
        return shape->points2 || shape->points3 || shape->point_count
                   ? "has no points; choose a kind of shape that does"
                   : NULL;
    if (is_3d && (!shape->points3 || shape->points2)) return "needs its points in points3";
    if (!is_3d && (!shape->points2 || shape->points3)) return "needs its points in points2";
    return shape->kind == KN_SHAPE_MESH && (!shape->triangles || shape->triangle_count < 1)
               ? "needs at least one triangle"
               : NULL;
}

kn_status kn_check_shape_fields(kn_world *world, const char *call, const char *place, const kn_shape *shape) {
    if ((size_t)shape->kind >= KN_COUNT_OF(kinds))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "%sno such shape; use a KN_SHAPE_ constant", place);
    const char *name = kinds[shape->kind].name, *error = error_in_numbers(shape);
    if (!error) error = error_in_arrays(shape);
    if (error) return kn_fail(world, KN_ERROR_ARGUMENT, call, "%sthe %s %s", place, name, error);

    int count = shape->point_count, fewest = kinds[shape->kind].min_points,
        most = kinds[shape->kind].max_points;
    if (count < fewest || (count > most && most == fewest)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "%sthe %s needs %s%d points, and has %d", place, name,
                       most == fewest ? "" : "at least ", fewest, count);
    }
    if (count <= most) return KN_OK;
    return kn_fail(world, KN_ERROR_LIMIT, call,
                   "%sthe %s has %d points, and the limit is %d; simplify or split it", place, name, count,
                   most);
}

static kn_dvec point_of(const kn_shape *shape, int32_t index) {
    return kn_widen(shape->points3 ? shape->points3[index] : kn_with_z(shape->points2[index], 0));
}

// 0 if the points coincide, 1 if they are on a line, 2 if in a plane, and otherwise 3.
static int dimensions_of(const kn_shape *shape) {
    kn_dvec axes[3];
    double noise = 0;
    for (int found = 0; found < 3; found++) {
        kn_dvec farthest = kn_dzero;
        for (int32_t i = 1; i < shape->point_count; i++) {
            kn_dvec rest = kn_dsub(point_of(shape, i), point_of(shape, 0));
            for (int axis = 0; axis < found; axis++)
                rest = kn_dwithout(rest, axes[axis]);
            if (kn_ddot(rest, rest) > kn_ddot(farthest, farthest)) farthest = rest;
        }
        if (kn_dlength(farthest) <= noise) return found;
        if (!found) noise = kn_dlength(farthest) * KN_OVERLAP_TOLERANCE;
        axes[found] = kn_dnormalize(farthest);
    }
    return 3;
}

static kn_status check_polygon(kn_world *world, const char *call, const char *place, const kn_shape *shape) {
    kn_outline outline;
    int32_t edges[2];
    kn_outline_init(&outline, shape->points2, shape->point_count);
    if (!kn_outline_crosses_itself(&outline, edges)) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "%sthe polygon crosses or touches itself, in the edges from point %d and point %d; "
                   "reorder the points, or make two shapes",
                   place, (int)edges[0], (int)edges[1]);
}

// Exported meshes often have a few degenerate triangles, which are skipped.
static kn_status check_mesh(kn_world *world, const char *call, const char *place, const kn_shape *shape) {
    bool has_area = false;
    for (int32_t i = 0; i < shape->triangle_count; i++) {
        const uint32_t *triangle = shape->triangles + 3 * (size_t)i;
        for (int corner = 0; corner < 3; corner++) {
            if (triangle[corner] < (uint32_t)shape->point_count) continue;
            return kn_fail(world, KN_ERROR_ARGUMENT, call,
                           "%striangle %d of the mesh uses point %lu, and there are only %d", place, (int)i,
                           (unsigned long)triangle[corner], (int)shape->point_count);
        }
        has_area = has_area || kn_triangle_has_area(shape->points3, triangle);
    }
    return has_area ? KN_OK
                    : kn_fail(world, KN_ERROR_ARGUMENT, call,
                              "%sthe mesh is degenerate: no triangle has any area", place);
}

kn_status kn_check_shape_points(kn_world *world, const char *call, const char *place, const kn_shape *shape) {
    static const char *const arrangements[] = { "at one place", "on one line", "in one plane" };
    const char *name = kinds[shape->kind].name;
    for (int32_t i = 0; i < shape->point_count; i++) {
        if (kn_finite3(kn_narrow(point_of(shape, i)))) continue;
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "%spoint %d of the %s is NaN or infinite", place,
                       (int)i, name);
    }
    if (shape->kind == KN_SHAPE_MESH) return check_mesh(world, call, place, shape);
    if (kinds[shape->kind].has_radius || !shape->point_count) return KN_OK;

    int dimensions = dimensions_of(shape);
    if (dimensions < kinds[shape->kind].min_points - 1 && dimensions < 3) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "%sthe %s is degenerate: its points are all %s", place,
                       name, arrangements[dimensions]);
    }
    return shape->kind == KN_SHAPE_POLYGON ? check_polygon(world, call, place, shape) : KN_OK;
}
