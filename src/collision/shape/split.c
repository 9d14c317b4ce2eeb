// Splitting shapes into convex parts, and building a BVH over each shape's parts.
#include "base/sort.h"
#include "collision/shape/geometry.h"
#include "collision/shape/polygon.h"
#include "math/bounds.h"
#include "math/precise.h"

bool kn_triangle_has_area(const kn_vec3 *points, const uint32_t triangle[3]) {
    kn_dvec first = kn_widen(points[triangle[0]]);
    return !kn_dis_zero(kn_dcross(kn_dsub(kn_widen(points[triangle[1]]), first),
                                  kn_dsub(kn_widen(points[triangle[2]]), first)));
}

static void begin_part(kn_geometry *geometry, int32_t element) {
    KN_PUSH(geometry->parts, ((kn_convex_part){ geometry->corners.count, 0, element }));
}

static void add_corner(kn_geometry *geometry, kn_vec3 corner) {
    KN_PUSH(geometry->corners, corner);
    geometry->parts.items[geometry->parts.count - 1].corner_count++;
}

static void add_flat_part(kn_geometry *geometry, int32_t element, const kn_vec2 *points, int32_t count) {
    begin_part(geometry, element);
    for (int32_t i = 0; i < count; i++)
        add_corner(geometry, kn_with_z(points[i], 0));
}

// Gives the ear that was just cut a fourth corner, a little way into the rest of the polygon. Otherwise a
// segment along the cut would only touch the two parts, and overlap neither.
static void overlap_cut(kn_geometry *geometry, const kn_outline *rest, const kn_vec2 ear[3]) {
    kn_dvec start = kn_widen(kn_with_z(ear[0], 0));
    kn_dvec along = kn_dscale(kn_dsub(kn_widen(kn_with_z(ear[2], 0)), start), 0.5),
            middle = kn_dadd(start, along);
    kn_dvec out = kn_dsub(middle, kn_widen(kn_with_z(ear[1], 0)));
    // The extension is inside the polygon if every corner beyond the cut is also beyond both of its sides.
    // Each side is as steep as that allows, so that a segment just inside one end of the cut is as deep as
    // possible.
    double area = kn_dcross(along, out).z, first_slope = 2, second_slope = 2;
    for (int32_t i = 0; i < rest->count; i++) {
        kn_dvec corner = kn_dsub(kn_widen(kn_with_z(rest->points[rest->corners[i]], 0)), middle);
        double x = kn_dcross(corner, out).z / area, y = kn_dcross(along, corner).z / area;
        if (y > 0 && x > -1) first_slope = kn_dmin(first_slope, y / (1 + x));
        if (y > 0 && x < 1) second_slope = kn_dmin(second_slope, y / (1 - x));
    }
    // Stop short of the limit, so that the rounded corner stays inside.
    double x = (second_slope - first_slope) / (first_slope + second_slope), y = 0.875 * first_slope * (1 + x);
    add_corner(geometry, kn_narrow(kn_dstep(kn_dstep(middle, along, x), out, y)));
}

static void split_polygon(kn_geometry *geometry, const kn_shape *shape) {
    kn_outline outline;
    kn_outline_init(&outline, shape->points2, shape->point_count);
    if (kn_outline_is_convex(&outline)) {
        add_flat_part(geometry, 0, shape->points2, shape->point_count);
        return;
    }
    kn_vec2 triangle[3];
    double winding = kn_outline_area(&outline);
    for (int32_t cursor = 0; kn_outline_cut_ear(&outline, winding, &cursor, triangle);) {
        add_flat_part(geometry, 0, triangle, 3);
        if (outline.count >= 3) overlap_cut(geometry, &outline, triangle);
    }
}

static void split_mesh(kn_geometry *geometry, const kn_shape *shape) {
    for (int32_t i = 0; i < shape->triangle_count; i++) {
        const uint32_t *triangle = shape->triangles + 3 * (size_t)i;
        if (!kn_triangle_has_area(shape->points3, triangle)) continue;
        begin_part(geometry, i);
        for (int corner = 0; corner < 3; corner++)
            add_corner(geometry, shape->points3[triangle[corner]]);
    }
}

static void split_shape(kn_geometry *geometry, const kn_shape *shape) {
    if (shape->kind == KN_SHAPE_POLYGON) {
        split_polygon(geometry, shape);
    } else if (shape->kind == KN_SHAPE_MESH) {
        split_mesh(geometry, shape);
    } else if (shape->points2) {
        // A capsule is a polyline of one segment.
        for (int32_t i = 0; i + 1 < shape->point_count; i++)
            add_flat_part(geometry, i, shape->points2 + i, 2);
    } else {
        begin_part(geometry, 0);
        for (int32_t i = 0; i < shape->point_count; i++)
            add_corner(geometry, shape->points3[i]);
    }
}

static kn_bounds3 bounds_of_corners(const kn_vec3 *corners, uint32_t count) {
    kn_bounds3 bounds = { corners[0], corners[0] };
    for (uint32_t i = 1; i < count; i++)
        bounds = kn_merge_bounds3(bounds, (kn_bounds3){ corners[i], corners[i] });
    return bounds;
}

static kn_bounds3 bounds_of_part(const kn_geometry *geometry, kn_convex_part part) {
    return bounds_of_corners(geometry->corners.items + part.first_corner, part.corner_count);
}

// The Morton code of the centre of `part` within `whole`.
static uint64_t curve_key(kn_bounds3 part, kn_bounds3 whole) {
    enum {
        BITS = 13
    };
    kn_dvec place =
        kn_dsub(kn_dscale(kn_dadd(kn_widen(part.min), kn_widen(part.max)), 0.5), kn_widen(whole.min));
    place =
        kn_dscale(place, ((1 << BITS) - 1) / kn_dlargest(kn_dsub(kn_widen(whole.max), kn_widen(whole.min))));
    const uint32_t cell[] = { (uint32_t)place.x, (uint32_t)place.y, (uint32_t)place.z };
    uint64_t key = 0;
    for (int bit = BITS - 1; bit >= 0; bit--) {
        for (int axis = 0; axis < 3; axis++)
            key = key << 1 | (cell[axis] >> bit & 1);
    }
    return key;
}

static bool sort_parts(kn_geometry *geometry, const kn_allocator *allocator, kn_convex_part *parts,
                       uint32_t count) {
    if (count <= KN_PART_TREE_WIDTH) return true;
    uint64_t *items = kn_allocate(allocator, 2 * sizeof *items * count);
    kn_convex_part *unsorted = kn_allocate(allocator, sizeof *unsorted * count);
    if (items && unsorted) {
        uint32_t first = parts[0].first_corner;
        kn_bounds3 whole =
            bounds_of_corners(geometry->corners.items + first, geometry->corners.count - first);
        for (uint32_t i = 0; i < count; i++) {
            unsorted[i] = parts[i];
            items[i] = curve_key(bounds_of_part(geometry, parts[i]), whole) << KN_SORT_PAYLOAD_BITS | i;
        }
        kn_sort(items, items + count, count);
        for (uint32_t i = 0; i < count; i++)
            parts[i] = unsorted[items[i] & KN_SORT_PAYLOAD_MASK];
    }
    bool is_sorted = items && unsorted;
    kn_release(allocator, items, 2 * sizeof *items * count);
    kn_release(allocator, unsorted, sizeof *unsorted * count);
    return is_sorted;
}

static bool build_tree(kn_geometry *geometry, const kn_allocator *allocator, kn_shape_parts *tree) {
    kn_convex_part *parts = geometry->parts.items + tree->first_part;
    size_t node_count =
        tree->part_count + tree->part_count / (KN_PART_TREE_WIDTH - 1) + KN_PART_TREE_MAX_LEVELS;
    if (!sort_parts(geometry, allocator, parts, tree->part_count) ||
        !KN_RESERVE(allocator, geometry->bounds, geometry->bounds.count + node_count))
        return false;

    tree->level_start[0] = geometry->bounds.count;
    for (uint32_t i = 0; i < tree->part_count; i++)
        KN_PUSH(geometry->bounds, bounds_of_part(geometry, parts[i]));
    while (geometry->bounds.count - tree->level_start[tree->height] > 1) {
        uint32_t begin = tree->level_start[tree->height], end = geometry->bounds.count;
        tree->level_start[++tree->height] = end;
        for (uint32_t i = begin; i < end; i++) {
            if ((i - begin) % KN_PART_TREE_WIDTH == 0) KN_PUSH(geometry->bounds, geometry->bounds.items[i]);
            kn_bounds3 *parent = &geometry->bounds.items[geometry->bounds.count - 1];
            *parent = kn_merge_bounds3(*parent, geometry->bounds.items[i]);
        }
    }
    return true;
}

bool kn_geometry_split(kn_geometry *geometry, const kn_allocator *allocator) {
    if (!KN_RESERVE(allocator, geometry->shape_parts, geometry->shapes.count)) return false;
    for (uint32_t i = 0; i < geometry->shapes.count; i++) {
        const kn_shape *shape = &geometry->shapes.items[i];
        if (kn_kind_is_plain(shape->kind)) continue;
        size_t max_parts = (size_t)(shape->triangle_count ? shape->triangle_count : shape->point_count);
        size_t max_corners = (shape->kind == KN_SHAPE_POLYGON ? 4 : 3) * max_parts;
        if (!KN_RESERVE(allocator, geometry->parts, geometry->parts.count + max_parts) ||
            !KN_RESERVE(allocator, geometry->corners, geometry->corners.count + max_corners)) {
            return false;
        }
        kn_shape_parts *tree = &geometry->shape_parts.items[i];
        tree->first_part = geometry->parts.count;
        split_shape(geometry, shape);
        tree->part_count = geometry->parts.count - tree->first_part;
        if (!build_tree(geometry, allocator, tree)) return false;
    }
    return true;
}
