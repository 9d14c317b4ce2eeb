#include "pieces.h"

#include "test.h"

#include <math.h>
#include <string.h>

#define TURN 6.283185307179586
#define CIRCLE_SAMPLES 48
#define SPHERE_SAMPLES 160
#define SPHERE_STARTS 4

static const triple zero = { 0, 0, 0 };
static const triple unit_axes[3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

triple triple_of(kn_vec3 v) {
    return (triple){ v.x, v.y, v.z };
}

kn_vec3 triple_rounded(triple v) {
    return (kn_vec3){ (float)v.x, (float)v.y, (float)v.z };
}

triple triple_add_scaled(triple a, triple b, double factor) {
    return (triple){ a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
}

double triple_dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double triple_length(triple v) {
    return sqrt(triple_dot(v, v));
}

static triple scaled(triple v, double factor) {
    return triple_add_scaled(zero, v, factor);
}

static triple unit(triple v) {
    return scaled(v, 1 / triple_length(v));
}

static triple cross(triple a, triple b) {
    return (triple){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static triple across(triple v) {
    return unit(cross(v, unit_axes[fabs(v.x) < fabs(v.y) ? 0 : 1]));
}

// Making solids

static void add_edge(piece *target, triple edge) {
    if (triple_length(edge) == 0) return;
    for (int i = 0; i < target->edge_count; i++)
        if (triple_length(cross(target->edges[i], edge)) == 0) return;
    assert_true(target->edge_count < PIECE_EDGES);
    target->edges[target->edge_count++] = edge;
}

static piece *add_piece(solid *target, const triple *points, int count, double radius, kn_part part) {
    assert_true(target->count < SOLID_PIECES && count <= PIECE_POINTS / 2);
    piece *added = &target->pieces[target->count++];
    *added = (piece){ .point_count = count, .is_round = radius > 0, .part = part };
    for (int i = 0; i < (target->is_3d ? 3 : 2); i++)
        added->axes[i] = scaled(unit_axes[i], radius);
    for (int i = 0; i < count; i++) {
        added->points[i] = points[i];
        for (int j = 0; j < i; j++)
            add_edge(added, triple_add_scaled(points[i], points[j], -1));
    }
    return added;
}

static void add_box(solid *target, const float *size, kn_part part) {
    triple corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (triple){ size[0] * (i & 1 ? 0.5 : -0.5), size[1] * (i & 2 ? 0.5 : -0.5),
                               size[2] * (i & 4 ? 0.5 : -0.5) };
    piece *box = add_piece(target, corners, target->is_3d ? 8 : 4, 0, part);
    memcpy(box->edges, unit_axes, sizeof unit_axes);
    box->edge_count = target->is_3d ? 3 : 2;
}

static void add_polygon(solid *target, const triple *points, int count, kn_part part) {
    bool turns[2] = { false, false };
    for (int i = 0; i < count; i++) {
        triple in = triple_add_scaled(points[(i + 1) % count], points[i], -1);
        double turn = cross(in, triple_add_scaled(points[(i + 2) % count], points[i], -1)).z;
        if (turn != 0) turns[turn > 0] = true;
    }
    if (!turns[0] || !turns[1]) {
        add_piece(target, points, count, 0, part);
        return;
    }
    // Each triangle of the fan laps over the next, or a line along a spoke would only touch the two.
    for (int i = 0; i < count; i++) {
        triple side = triple_add_scaled(points[(i + 1) % count], points[i], -1),
               lap = points[(i + 2) % count];
        while (cross(side, triple_add_scaled(lap, points[i], -1)).z * cross(points[i], side).z < 0)
            lap = scaled(lap, 0.75);
        add_piece(target, (triple[]){ zero, points[i], points[(i + 1) % count], lap }, 4, 0, part);
    }
}

void solid_add(solid *target, const kn_shape *shape, kn_part part) {
    triple points[PIECE_POINTS] = { { 0, 0, 0 } };
    assert_true(shape->point_count <= PIECE_POINTS);
    for (int i = 0; i < shape->point_count; i++)
        points[i] = triple_of(shape->points2 ? test_vec3_of(shape->points2[i]) : shape->points3[i]);
    int first = target->count;
    switch (shape->kind) {
    case KN_SHAPE_RECT:
    case KN_SHAPE_BOX: add_box(target, shape->size, part); break;
    case KN_SHAPE_CIRCLE:
    case KN_SHAPE_SPHERE: add_piece(target, &zero, 1, shape->radius, part); break;
    case KN_SHAPE_POLYGON: add_polygon(target, points, shape->point_count, part); break;
    case KN_SHAPE_POLYLINE:
        for (part.element = 0; part.element + 1 < shape->point_count; part.element++)
            add_piece(target, &points[part.element], 2, 0, part);
        break;
    case KN_SHAPE_MESH:
        for (part.element = 0; part.element < shape->triangle_count; part.element++) {
            const uint32_t *at = &shape->triangles[(size_t)part.element * 3];
            add_piece(target, (triple[]){ points[at[0]], points[at[1]], points[at[2]] }, 3, 0, part);
        }
        break;
    default: add_piece(target, points, shape->point_count, shape->radius, part);
    }
    solid_move(target, first, (triple){ shape->offset[0], shape->offset[1], shape->offset[2] });
}

void solid_of_point(solid *target, triple point, bool is_3d) {
    target->count = 0;
    target->is_3d = is_3d;
    add_piece(target, &point, 1, 0, (kn_part){ 0 });
}

static void turn_all(triple *vectors, int count, kn_affine3 matrix) {
    for (int i = 0; i < count; i++) {
        triple v = vectors[i];
        triple xy = triple_add_scaled(scaled(triple_of(matrix.x), v.x), triple_of(matrix.y), v.y);
        vectors[i] = triple_add_scaled(xy, triple_of(matrix.z), v.z);
    }
}

void solid_transform(solid *target, int first, kn_affine3 matrix) {
    for (piece *each = target->pieces + first; each < target->pieces + target->count; each++) {
        turn_all(each->points, each->point_count, matrix);
        turn_all(each->edges, each->edge_count, matrix);
        turn_all(each->axes, 3, matrix);
    }
    solid_move(target, first, triple_of(matrix.origin));
}

void solid_move(solid *target, int first, triple motion) {
    for (piece *each = target->pieces + first; each < target->pieces + target->count; each++)
        for (int i = 0; i < each->point_count; i++)
            each->points[i] = triple_add_scaled(each->points[i], motion, 1);
}

void solid_sweep(solid *target, triple motion) {
    for (piece *each = target->pieces; each < target->pieces + target->count; each++) {
        assert_true(each->point_count <= PIECE_POINTS / 2);
        for (int i = 0; i < each->point_count; i++)
            each->points[each->point_count + i] = triple_add_scaled(each->points[i], motion, 1);
        each->point_count *= 2;
        add_edge(each, motion);
    }
}

void solid_keep_part(solid *target, kn_part part) {
    int kept = 0;
    for (int i = 0; i < target->count; i++)
        if (memcmp(&target->pieces[i].part, &part, sizeof part) == 0)
            target->pieces[kept++] = target->pieces[i];
    target->count = kept;
}

// Measuring

static double extent(const piece *target, triple direction) {
    double most = -INFINITY;
    for (int i = 0; i < target->point_count; i++) {
        double along = triple_dot(target->points[i], direction);
        most = along > most ? along : most;
    }
    if (!target->is_round) return most;
    const triple *axes = target->axes;
    return most + triple_length((triple){ triple_dot(axes[0], direction), triple_dot(axes[1], direction),
                                          triple_dot(axes[2], direction) });
}

double solid_reach(const solid *target) {
    double reach = 0;
    for (int i = 0; i < target->count; i++)
        for (int side = 0; side < 6; side++)
            reach = fmax(reach, extent(&target->pieces[i], scaled(unit_axes[side / 2], side % 2 ? 1 : -1)));
    return reach;
}

double piece_overlap_along(const piece *a, const piece *b, triple direction) {
    return extent(b, direction) + extent(a, scaled(direction, -1));
}

/// Every direction gives an upper bound on the depth, so the search can only err on the deep side.
typedef struct search {
    const piece *a, *b;
    double depth;
    triple normal;
} search;

static double try_direction(search *best, triple direction) {
    if (triple_dot(direction, direction) < 1e-40) return INFINITY;
    direction = unit(direction);
    double overlap = piece_overlap_along(best->a, best->b, direction);
    if (overlap < best->depth) {
        best->depth = overlap;
        best->normal = direction;
    }
    return overlap;
}

static void try_crosses(search *best, triple edge, const triple *others, int count) {
    for (int i = 0; i < count; i++) {
        try_direction(best, cross(edge, others[i]));
        try_direction(best, cross(others[i], edge));
    }
}

/// From corner to corner; only the part across `edge`, if there is one.
static void try_corners(search *best, const triple *edge) {
    for (int i = 0; i < best->a->point_count; i++)
        for (int j = 0; j < best->b->point_count; j++) {
            triple between = triple_add_scaled(best->a->points[i], best->b->points[j], -1);
            try_direction(best, edge ? cross(*edge, cross(between, *edge)) : between);
        }
}

/// Ternary search, in the golden ratio, of the directions `middle + t * side`.
static void refine_arc(search *best, triple middle, triple side, double reach) {
    const double ratio = 0.3819660112501051;
    double near = -reach, far = reach, inner = near + (far - near) * ratio;
    double at_inner = try_direction(best, triple_add_scaled(middle, side, inner));
    for (int i = 0; i < 32; i++) {
        double next = inner + (far - inner) * ratio;
        double at_next = try_direction(best, triple_add_scaled(middle, side, next));
        if (at_next < at_inner) {
            near = inner;
            inner = next;
            at_inner = at_next;
        } else {
            far = near;
            near = next;
        }
    }
}

/// Samples the directions across `edge`, and refines every dip.
static void try_circle(search *best, triple edge) {
    const double step = TURN / CIRCLE_SAMPLES;
    triple axis = unit(edge), direction = across(axis), directions[CIRCLE_SAMPLES];
    double overlaps[CIRCLE_SAMPLES];
    for (int i = 0; i < CIRCLE_SAMPLES; i++) {
        directions[i] = direction;
        overlaps[i] = try_direction(best, direction);
        direction = triple_add_scaled(scaled(direction, cos(step)), cross(axis, direction), sin(step));
    }
    for (int i = 0; i < CIRCLE_SAMPLES; i++) {
        double before = overlaps[(i + CIRCLE_SAMPLES - 1) % CIRCLE_SAMPLES];
        if (overlaps[i] < before && overlaps[i] <= overlaps[(i + 1) % CIRCLE_SAMPLES])
            refine_arc(best, directions[i], cross(axis, directions[i]), tan(step));
    }
}

/// Pattern search. It may stall in a crease, but the creases are the circles across the edges.
static void descend(search *best, triple direction) {
    search local = { best->a, best->b, INFINITY, direction };
    try_direction(&local, direction);
    double step = 0.125;
    for (int i = 0; i < 400 && step > 1e-6; i++) {
        triple from = local.normal, u = across(from), v = cross(from, u);
        double before = local.depth;
        for (int x = -1; x <= 1; x++)
            for (int y = -1; y <= 1; y++)
                if (x || y)
                    try_direction(&local,
                                  triple_add_scaled(triple_add_scaled(from, u, x * step), v, y * step));
        if (local.depth > before - 1e-11) step /= 3;
    }
    try_direction(best, local.normal);
}

static void try_sphere(search *best) {
    triple directions[SPHERE_SAMPLES];
    double overlaps[SPHERE_SAMPLES];
    descend(best, best->normal);
    for (int i = 0; i < SPHERE_SAMPLES; i++) {
        double z = 1 - (2 * i + 1.0) / SPHERE_SAMPLES, ring = sqrt(1 - z * z), angle = i * 2.399963229728653;
        directions[i] = (triple){ ring * cos(angle), ring * sin(angle), z };
        overlaps[i] = try_direction(best, directions[i]);
    }
    for (int start = 0; start < SPHERE_STARTS; start++) {
        int lowest = 0;
        for (int i = 1; i < SPHERE_SAMPLES; i++)
            if (overlaps[i] < overlaps[lowest]) lowest = i;
        descend(best, directions[lowest]);
        for (int i = 0; i < SPHERE_SAMPLES; i++)
            if (triple_dot(directions[i], directions[lowest]) > 0.9) overlaps[i] = INFINITY;
    }
}

/// The shallowest direction is across two edges, or one, or none. Stops early once it is down to `floor`.
static search search_pieces(const piece *a, const piece *b, bool is_3d, double floor) {
    search best = { a, b, INFINITY, zero };
    for (int side = 0; side < (is_3d ? 6 : 4); side++)
        try_direction(&best, scaled(unit_axes[side / 2], side % 2 ? 1 : -1));
    if (best.depth > floor) try_corners(&best, NULL);
    if (best.depth <= floor) return best;

    triple edges[2 * PIECE_EDGES];
    int count = a->edge_count + b->edge_count;
    for (int i = 0; i < count; i++)
        edges[i] = i < a->edge_count ? a->edges[i] : b->edges[i - a->edge_count];
    for (int i = 0; i < count && best.depth > floor; i++)
        try_crosses(&best, edges[i], is_3d ? edges : &unit_axes[2], is_3d ? i : 1);

    bool is_round = a->is_round || b->is_round;
    for (int i = 0; is_3d && i < count && best.depth > floor; i++) {
        try_corners(&best, &edges[i]);
        if (is_round) try_circle(&best, edges[i]);
    }
    if (!is_round || best.depth <= floor) return best;
    if (is_3d)
        try_sphere(&best);
    else
        try_circle(&best, unit_axes[2]);
    return best;
}

double solid_depth(const solid *a, const solid *b, double floor, triple *normal) {
    double depth = floor;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++) {
            search best = search_pieces(&a->pieces[i], &b->pieces[j], a->is_3d, depth);
            if (best.depth <= depth) continue;
            depth = best.depth;
            if (normal) *normal = best.normal;
        }
    return depth;
}

double solid_depth_of_point(const solid *target, triple point, double floor) {
    piece dot = { .points = { point }, .point_count = 1 };
    double depth = floor;
    for (int i = 0; i < target->count; i++)
        depth = fmax(depth, search_pieces(&dot, &target->pieces[i], target->is_3d, depth).depth);
    return depth;
}
