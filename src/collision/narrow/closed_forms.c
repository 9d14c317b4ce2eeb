#include "collision/narrow/closed_forms.h"

enum {
    MAX_POLYGON_CORNERS = 12
};

static bool is_along_an_axis(kn_dvec v) {
    return (v.x != 0) + (v.y != 0) + (v.z != 0) <= 1;
}

bool kn_rounded_box_of(const kn_convex *part, kn_rounded_box *box) {
    const kn_dvec *column = part->basis.column;
    if (part->stretched_radius > 0) return false;
    if (part->corner_count == 2) {
        kn_dvec start = kn_basis_apply(&part->basis, kn_widen(part->corners[0])),
                half =
                    kn_dscale(kn_dsub(kn_basis_apply(&part->basis, kn_widen(part->corners[1])), start), 0.5);
        *box = (kn_rounded_box){ kn_dadd(part->origin, kn_dadd(start, half)), kn_dabs(half), part->radius };
        return is_along_an_axis(half);
    }
    if (part->corner_count) return false;
    *box = (kn_rounded_box){ part->origin, kn_basis_extents(&part->basis, part->half), part->radius };
    return kn_dis_zero(part->half) ||
           (is_along_an_axis(column[0]) && is_along_an_axis(column[1]) && is_along_an_axis(column[2]));
}

kn_convex kn_convex_of_box(const kn_rounded_box *box, bool is_3d) {
    return (kn_convex){ .half = box->half,
                        .radius = box->radius,
                        .basis = { { kn_daxes[0], kn_daxes[1], is_3d ? kn_daxes[2] : kn_dzero } },
                        .origin = box->center,
                        .is_3d = is_3d,
                        .bounds = kn_rounded_box_bounds(box, is_3d) };
}

// The rest of this file works on the cores, without their radii, relative to the centre of the box.

// Returns the number of corners.
static uint32_t corners_of(const kn_convex *part, kn_dvec center, kn_dvec corners[MAX_POLYGON_CORNERS]) {
    static const double signs[4][2] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
    kn_dvec origin = kn_dsub(part->origin, center);
    uint32_t count = part->corner_count ? part->corner_count : 4;
    for (uint32_t i = 0; i < count; i++) {
        kn_dvec local = part->corner_count
                            ? kn_widen(part->corners[i])
                            : (kn_dvec){ signs[i][0] * part->half.x, signs[i][1] * part->half.y, 0 };
        corners[i] = kn_dadd(origin, kn_basis_apply(&part->basis, local));
    }
    return count;
}

// A box and a polygon

// Where no side of the polygon faces a corner of the box, the nearest point is one of its own corners.
static kn_separation from_nearest_corner(kn_dvec half, const kn_dvec *corners, uint32_t count) {
    kn_separation best = { INFINITY, kn_dzero, kn_dzero };
    for (uint32_t i = 0; i < count; i++) {
        kn_dvec away = { copysign(kn_dmax(fabs(corners[i].x) - half.x, 0), -corners[i].x),
                         copysign(kn_dmax(fabs(corners[i].y) - half.y, 0), -corners[i].y), 0 };
        double square = kn_ddot(away, away);
        if (square < best.distance) best = (kn_separation){ square, away, corners[i] };
    }
    return (kn_separation){ sqrt(best.distance), kn_dnormalize(best.normal), best.point };
}

// The best of the box's own four sides as a separating axis.
static kn_separation from_sides_of_box(kn_dvec half, const kn_dvec *corners, uint32_t count) {
    static const kn_dvec normals[] = { { 0, -1, 0 }, { 0, 1, 0 }, { -1, 0, 0 }, { 1, 0, 0 } };
    kn_separation best = { -INFINITY, kn_dzero, kn_dzero };
    for (int side = 0; side < 4; side++) {
        const kn_dvec *farthest = corners;
        for (uint32_t i = 1; i < count; i++) {
            if (kn_ddot(corners[i], normals[side]) > kn_ddot(*farthest, normals[side]))
                farthest = &corners[i];
        }
        double distance = -kn_ddot(*farthest, normals[side]) - (side < 2 ? half.y : half.x);
        if (distance > best.distance) best = (kn_separation){ distance, normals[side], *farthest };
    }
    return best;
}

typedef struct side {
    kn_dvec start, edge;
    kn_dvec normal; ///< Outwards, and as long as the edge.
    kn_dvec to_box; ///< From `start` to the box's deepest corner.
} side;

static inline side side_between(kn_dvec half, kn_dvec start, kn_dvec end, double winding) {
    kn_dvec edge = kn_dsub(end, start), normal = { edge.y * winding, -edge.x * winding, 0 };
    return (side){ start, edge, normal,
                   kn_dsub((kn_dvec){ copysign(half.x, -normal.x), copysign(half.y, -normal.y), 0 }, start) };
}

static inline kn_separation from_side(const side *it) {
    double unit = 1 / kn_dlength(it->edge), along = kn_ddot(it->to_box, it->edge) * unit * unit;
    return (kn_separation){ kn_ddot(it->to_box, it->normal) * unit, kn_dscale(it->normal, unit),
                            kn_dstep(it->start, it->edge, kn_dmin(kn_dmax(along, 0), 1)) };
}

// The separating axis test.
static kn_separation from_polygon(kn_dvec half, const kn_dvec *corners, uint32_t count) {
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += kn_dcross(kn_dsub(corners[i - 1], corners[0]), kn_dsub(corners[i], corners[0])).z;

    bool is_apart = false;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        side it = side_between(half, corners[before], corners[i], copysign(1, area));
        double height = kn_ddot(it.to_box, it.normal), along = kn_ddot(it.to_box, it.edge);
        if ((height > 0) & (along >= 0) & (along <= kn_ddot(it.edge, it.edge))) return from_side(&it);
        is_apart |= height > 0;
    }
    kn_separation best = from_nearest_corner(half, corners, count);
    if (is_apart && best.distance > 0) return best;

    kn_separation nearest = best;
    best = from_sides_of_box(half, corners, count);
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        side it = side_between(half, corners[before], corners[i], copysign(1, area));
        if (kn_dis_zero(it.edge)) continue;
        kn_separation next = from_side(&it);
        if (next.distance > best.distance) best = next;
    }
    // Rounding can leave a corner in the box that an axis has just cleared.
    return best.distance > 0 && nearest.distance > 0 ? nearest : best;
}

// A segment from -half to half, and a triangle

static double clamp_between(double value, double low, double high) {
    return kn_dmin(kn_dmax(value, low), high);
}

// The distance is squared, and the normal is as long as the distance.
static kn_separation from_edge(kn_dvec half, kn_dvec start, kn_dvec end) {
    kn_dvec edge = kn_dsub(end, start);
    double own_square = kn_ddot(half, half), square = kn_ddot(edge, edge), across = kn_ddot(half, edge),
           own_start = kn_ddot(half, start), edge_start = kn_ddot(edge, start);
    double skewness = own_square * square - across * across;
    double own =
        skewness > 0 ? clamp_between((own_start * square - across * edge_start) / skewness, -1, 1) : 0;
    double along = clamp_between((own * across - edge_start) / square, 0, 1);
    if (own_square > 0) own = clamp_between((own_start + along * across) / own_square, -1, 1);
    kn_dvec point = kn_dstep(start, edge, along), away = kn_dsub(kn_dscale(half, own), point);
    return (kn_separation){ kn_ddot(away, away), away, point };
}

static bool is_over_triangle(kn_dvec point, const kn_dvec corners[3], kn_dvec normal) {
    for (int i = 0, before = 2; i < 3; before = i++) {
        if (kn_ddot(kn_dcross(kn_dsub(corners[i], corners[before]), kn_dsub(point, corners[before])),
                    normal) < 0)
            return false;
    }
    return true;
}

// The distance is 0 if the segment crosses the triangle.
static kn_separation from_triangle(kn_dvec half, const kn_dvec corners[3]) {
    kn_dvec normal = kn_dcross(kn_dsub(corners[1], corners[0]), kn_dsub(corners[2], corners[0]));
    double height = -kn_ddot(corners[0], normal), rise = kn_ddot(half, normal);
    kn_dvec lowest = kn_dscale(half, rise == 0 ? 0 : clamp_between(-height / rise, -1, 1));
    if (!kn_dis_zero(normal) && is_over_triangle(lowest, corners, normal)) {
        double unit = 1 / kn_dlength(normal), distance = kn_dmax(fabs(height) - fabs(rise), 0) * unit;
        normal = kn_dscale(normal, copysign(unit, height));
        return (kn_separation){ distance, normal, kn_dstep(lowest, normal, -distance) };
    }
    kn_separation best = from_edge(half, corners[2], corners[0]);
    for (int i = 0; i < 2; i++) {
        kn_separation next = from_edge(half, corners[i], corners[i + 1]);
        if (next.distance < best.distance) best = next;
    }
    double distance = sqrt(best.distance);
    return (kn_separation){ distance, kn_dscale(best.normal, distance > 0 ? 1 / distance : 0), best.point };
}

kn_separation kn_separate_box_from(const kn_rounded_box *a, kn_dvec offset, const kn_convex *b) {
    kn_dvec center = kn_dadd(a->center, offset), corners[MAX_POLYGON_CORNERS];
    kn_separation cores = { .distance = NAN };
    bool has_corners = b->stretched_radius == 0 && b->corner_count <= MAX_POLYGON_CORNERS;
    if (has_corners && !b->is_3d && (b->corner_count || !kn_dis_zero(b->half))) {
        cores = from_polygon(a->half, corners, corners_of(b, center, corners));
    } else if (has_corners && b->corner_count == 3 && is_along_an_axis(a->half)) {
        corners_of(b, center, corners);
        cores = from_triangle(a->half, corners);
        // At so small a distance the normal would be rounding error.
        if (cores.distance <= kn_dbox_tolerance(b->bounds) / 1024) cores.distance = NAN;
    }
    if (isnan(cores.distance)) {
        kn_convex convex = kn_convex_of_box(a, b->is_3d);
        return kn_separate(&convex, offset, b, -INFINITY, INFINITY);
    }
    return (kn_separation){ cores.distance - a->radius - b->radius, cores.normal,
                            kn_dstep(kn_dadd(center, cores.point), cores.normal, b->radius) };
}
