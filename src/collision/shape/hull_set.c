// Building a geometry's hull set.
#include "collision/shape/world_shape.h"

// Hulls are stored relative to the box, so the box of a shape with no width is given some.
#define MIN_ASPECT (1.0 / 1024)

static bool has_own_size(const kn_shape *shape) {
    if (!kn_kind_is_boxlike(shape->kind)) return shape->radius > 0;
    return shape->size[0] > 0 && shape->size[1] > 0 && (shape->kind == KN_SHAPE_RECT || shape->size[2] > 0);
}

// Plain shapes are relative to the middle of the entity's box, and the others to its origin.
static bool has_fixed_box(const kn_geometry *geometry) {
    const kn_shape *shapes = geometry->shapes.items;
    for (uint32_t i = 0; i < geometry->shapes.count; i++) {
        bool is_plain = kn_kind_is_plain(shapes[i].kind);
        if (is_plain != kn_kind_is_plain(shapes[0].kind) || (is_plain && !has_own_size(&shapes[i])))
            return false;
    }
    return true;
}

static bool find_box(const kn_geometry *geometry, kn_hull_set *hull_set) {
    kn_frame own_space = { .basis = kn_basis_identity };
    if (!geometry->is_3d) own_space.basis.column[2] = kn_dzero;
    kn_dbox box;
    if (!has_fixed_box(geometry) || !kn_bounds_of_list(geometry, geometry->lists.items, &own_space, &box) ||
        !kn_is_in_range(kn_dbox_reach(box)))
        return false;
    double least = kn_dlargest(box.half) * MIN_ASPECT;
    hull_set->center = kn_narrow(box.center);
    hull_set->half = kn_narrow(
        (kn_dvec){ kn_dmax(box.half.x, least), kn_dmax(box.half.y, least), kn_dmax(box.half.z, least) });
    hull_set->follows_middle = kn_kind_is_plain(geometry->shapes.items[0].kind);
    return least > FLT_MIN;
}

// The distance from the origin to the nearest edge of a convex outline.
static double clearance_within(const kn_dvec *corners, uint32_t count) {
    double least = count < 3 ? 0 : INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        kn_dvec edge = kn_dsub(corners[(i + 1) % count], corners[i]);
        if (!kn_dis_zero(edge)) least = kn_dmin(least, fabs(kn_dcross(corners[i], kn_dnormalize(edge)).z));
    }
    return isinf(least) ? 0 : least;
}

static void add_hull(kn_hull_set *hull_set, const kn_shape *shape, const kn_vec3 *points, uint32_t count) {
    kn_dvec shift = kn_dsub(kn_widen(kn_from_array(shape->offset)), kn_widen(hull_set->center));
    kn_dvec corners[KN_HULL_CORNERS], inner = kn_dzero;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = (kn_dvec){ (points[i].x + shift.x) / hull_set->half.x,
                                (points[i].y + shift.y) / hull_set->half.y, 0 };
        inner = kn_dstep(inner, corners[i], 1.0 / count);
    }
    for (uint32_t i = 0; i < count; i++)
        corners[i] = kn_dsub(corners[i], inner);

    kn_hull hull = { .inner = kn_xy(kn_narrow(inner)),
                     .radii = { shape->radius / hull_set->half.x, shape->radius / hull_set->half.y } };
    hull.inradius = (float)clearance_within(corners, count) + kn_min(hull.radii.x, hull.radii.y);
    for (uint32_t i = 0; i < KN_HULL_CORNERS; i++) {
        kn_vec2 corner = hull.corners[i] = kn_xy(kn_narrow(corners[i < count ? i : count - 1]));
        hull.reach.x = kn_max(hull.reach.x, fabsf(corner.x) + hull.radii.x);
        hull.reach.y = kn_max(hull.reach.y, fabsf(corner.y) + hull.radii.y);
    }
    KN_PUSH(hull_set->hulls, hull);
}

static void add_plain_hull(kn_hull_set *hull_set, const kn_shape *shape) {
    float x = shape->size[0] / 2, y = shape->size[1] / 2;
    const kn_vec3 corners[] = { { -x, -y, 0 }, { x, -y, 0 }, { x, y, 0 }, { -x, y, 0 } };
    add_hull(hull_set, shape, corners, shape->kind == KN_SHAPE_RECT ? 4 : 1);
}

// A part with too many corners becomes a fan of hulls about its first corner.
static uint32_t hulls_in_part(kn_convex_part part) {
    return part.corner_count <= KN_HULL_CORNERS ? 1 : (part.corner_count - 3) / (KN_HULL_CORNERS - 2) + 1;
}

static void add_fan(kn_hull_set *hull_set, const kn_shape *shape, const kn_vec3 *corners,
                    kn_convex_part part) {
    for (uint32_t i = 0; i < hulls_in_part(part); i++) {
        kn_vec3 blade[KN_HULL_CORNERS] = { corners[part.first_corner] };
        uint32_t count = 1;
        for (uint32_t next = 1 + i * (KN_HULL_CORNERS - 2);
             count < KN_HULL_CORNERS && next < part.corner_count; next++)
            blade[count++] = corners[part.first_corner + next];
        add_hull(hull_set, shape, blade, count);
    }
}

bool kn_geometry_build_hulls(kn_geometry *geometry, const kn_allocator *allocator) {
    kn_hull_set *hull_set = &geometry->hull_set;
    hull_set->has_box = find_box(geometry, hull_set);
    if (!hull_set->has_box || geometry->is_3d) return true;

    uint32_t count = hull_set->follows_middle ? geometry->shapes.count : 0;
    for (uint32_t i = 0; i < geometry->parts.count; i++)
        count += hulls_in_part(geometry->parts.items[i]);
    if (count > KN_MAX_HULLS) return true;
    if (!KN_RESERVE(allocator, hull_set->hulls, count)) return false;

    for (uint32_t i = 0; i < geometry->shapes.count; i++) {
        const kn_shape *shape = &geometry->shapes.items[i];
        const kn_shape_parts *parts = &geometry->shape_parts.items[i];
        if (hull_set->follows_middle) add_plain_hull(hull_set, shape);
        for (uint32_t part = 0; part < parts->part_count; part++)
            add_fan(hull_set, shape, geometry->corners.items,
                    geometry->parts.items[parts->first_part + part]);
    }
    return true;
}
