// Penetration depth, by the expanding polytope algorithm. A polytope grows inside the Minkowski difference,
// always at the face nearest the origin, until that face lies on the difference's surface. In 2D its faces
// are edges.
#include "collision/narrow/separation.h"

enum {
    MAX_VERTICES = 160,
    MAX_FACES = 2 * MAX_VERTICES,
    MAX_HORIZON = 64,
    MAX_REFINE_STEPS = 64
};

typedef struct face {
    kn_dvec normal; // Outward.
    double distance;
    uint8_t corner[3];
} face;

typedef struct polytope {
    int vertices_per_face;
    kn_support vertices[MAX_VERTICES];
    face faces[MAX_FACES];
    int vertex_count, face_count;
} polytope;

// The boundary between the faces that a new vertex replaces and the rest: edges in 3D, vertices in 2D.
typedef struct horizon {
    uint8_t from[MAX_HORIZON], to[MAX_HORIZON];
    int count;
} horizon;

// A direction perpendicular to `count` orthonormal axes.
static kn_dvec direction_across(const kn_dvec *axes, int count, int dimensions) {
    kn_dvec best = kn_dzero;
    for (int axis = 0; axis < dimensions; axis++) {
        kn_dvec rest = kn_daxes[axis];
        for (int i = 0; i < count; i++)
            rest = kn_dwithout(rest, axes[i]);
        if (kn_ddot(rest, rest) > kn_ddot(best, best)) best = rest;
    }
    return kn_dnormalize(best);
}

// Makes a triangle or a tetrahedron, from the simplex where that is well shaped. False if the difference is
// flat, and then `across` is its normal.
static bool init_polytope(polytope *it, const kn_difference *difference, const kn_simplex *simplex,
                          kn_dvec *across) {
    kn_dvec axes[3], base = simplex->vertex[0].point;
    it->vertices[0] = simplex->vertex[0];
    for (int found = 0; found < it->vertices_per_face; found++) {
        kn_support added = simplex->vertex[found + 1 < simplex->count ? found + 1 : 0];
        kn_dvec rest = kn_dzero;
        for (int attempt = 0; kn_dlength(rest) <= 256 * difference->precision; attempt++) {
            if (attempt) *across = direction_across(axes, found, it->vertices_per_face);
            if (attempt == 3) return false;
            if (attempt)
                added = kn_difference_support(difference, attempt == 1 ? *across : kn_dnegate(*across));
            rest = kn_dsub(added.point, base);
            for (int i = 0; i < found; i++)
                rest = kn_dwithout(rest, axes[i]);
        }
        axes[found] = kn_dnormalize(rest);
        it->vertices[found + 1] = added;
    }
    it->vertex_count = it->vertices_per_face + 1;
    return true;
}

static void add_face(polytope *it, int a, int b, int c) {
    kn_dvec first = it->vertices[a].point, edge = kn_dsub(it->vertices[b].point, first);
    kn_dvec normal = kn_dnormalize(
        kn_dcross(edge, it->vertices_per_face == 3 ? kn_dsub(it->vertices[c].point, first) : kn_daxes[2]));
    double distance = kn_dis_zero(normal) ? INFINITY : kn_ddot(normal, first);
    it->faces[it->face_count++] = (face){ normal, distance, { (uint8_t)a, (uint8_t)b, (uint8_t)c } };
}

static void add_first_faces(polytope *it) {
    it->face_count = 0;
    add_face(it, 0, 1, 2);
    bool is_inside_out =
        kn_ddot(it->faces[0].normal, it->vertices[it->vertices_per_face].point) > it->faces[0].distance;
    int a = is_inside_out, b = !is_inside_out;
    it->face_count = 0;
    add_face(it, a, b, 2);
    if (it->vertices_per_face == 2) {
        add_face(it, b, 2, 0);
        add_face(it, 2, a, 0);
    } else {
        add_face(it, b, a, 3);
        add_face(it, 2, b, 3);
        add_face(it, a, 2, 3);
    }
}

// An edge that two replaced faces share is added once in each direction, and cancels.
static bool add_to_horizon(horizon *edge, uint8_t from, uint8_t to) {
    for (int i = 0; i < edge->count; i++) {
        if (edge->from[i] != to || edge->to[i] != from) continue;
        edge->count--;
        edge->from[i] = edge->from[edge->count];
        edge->to[i] = edge->to[edge->count];
        return true;
    }
    if (edge->count == MAX_HORIZON) return false;
    edge->from[edge->count] = from;
    edge->to[edge->count++] = to;
    return true;
}

// False if the polytope is full, which leaves it invalid.
static bool expand(polytope *it, kn_support added, double precision) {
    if (it->vertex_count == MAX_VERTICES) return false;
    uint8_t tip = (uint8_t)it->vertex_count;
    it->vertices[it->vertex_count++] = added;

    horizon edge = { .count = 0 };
    for (int i = it->face_count - 1; i >= 0; i--) {
        const uint8_t *corner = it->faces[i].corner;
        if (kn_ddot(it->faces[i].normal, added.point) - it->faces[i].distance <= precision / 16) continue;
        // In 2D a horizon vertex is stored as the edge that will join it to the tip.
        uint8_t third = it->vertices_per_face == 3 ? corner[2] : tip;
        if (!add_to_horizon(&edge, corner[1], third) || !add_to_horizon(&edge, third, corner[0]))
            return false;
        if (it->vertices_per_face == 3 && !add_to_horizon(&edge, corner[0], corner[1])) return false;
        it->faces[i] = it->faces[--it->face_count];
    }
    if (it->face_count + edge.count > MAX_FACES) return false;
    for (int i = 0; i < edge.count; i++) {
        if (it->vertices_per_face == 3) {
            add_face(it, edge.from[i], edge.to[i], tip);
        } else {
            add_face(it, edge.to[i], edge.from[i], 0);
        }
    }
    return it->face_count > 0;
}

static kn_support nearest_on_face(const polytope *it, const face *chosen) {
    kn_support a = it->vertices[chosen->corner[0]], b = it->vertices[chosen->corner[1]];
    return (it->vertices_per_face == 3 ? kn_nearest_on_triangle(a, b, it->vertices[chosen->corner[2]])
                                       : kn_nearest_on_segment(a, b))
        .nearest;
}

// A flat side may be several faces, and the point must come from the one that the origin projects onto.
static kn_dvec deepest_point(const polytope *it, const face *nearest, double precision) {
    kn_support best = nearest_on_face(it, nearest);
    for (const face *other = it->faces; other < it->faces + it->face_count; other++) {
        if (other == nearest || other->distance > nearest->distance + precision ||
            kn_ddot(other->normal, nearest->normal) < 0.999)
            continue;
        kn_support candidate = nearest_on_face(it, other);
        if (kn_ddot(candidate.point, candidate.point) < kn_ddot(best.point, best.point)) best = candidate;
    }
    return best.on_b;
}

// Where a round surface is about equally deep all over, the polytope fills up. Then the parts are moved just
// clear along the best normal, where their closest points give a better one, until the normal converges.
static kn_separation refine_normal(const kn_difference *difference, kn_separation best) {
    kn_convex a = *difference->a, b = *difference->b;
    a.radius = b.radius = 0;
    kn_dvec offset = kn_dsub(difference->between, kn_dsub(a.origin, b.origin));
    double tolerance = kn_pair_tolerance(&a, offset, &b), turn = INFINITY;
    for (int step = 0; step < MAX_REFINE_STEPS && turn * -best.distance > tolerance; step++) {
        kn_dvec clear = kn_dstep(offset, best.normal, tolerance - best.distance / 0.99);
        kn_separation next = kn_separate(&a, clear, &b, -INFINITY, INFINITY);
        next.distance =
            kn_ddot(kn_difference_support(difference, kn_dnegate(next.normal)).point, next.normal);
        if (next.distance < best.distance - tolerance / 16) break;
        turn = kn_dlength(kn_dsub(next.normal, best.normal));
        best = (kn_separation){ next.distance, next.normal, kn_dsub(next.point, b.origin) };
    }
    return best;
}

kn_separation kn_penetrate(const kn_difference *difference, kn_simplex simplex, double near, double far) {
    polytope it;
    it.vertices_per_face = difference->a->is_3d ? 3 : 2;
    kn_separation best = { 0, kn_dzero, simplex.nearest.on_b };
    if (!init_polytope(&it, difference, &simplex, &best.normal)) return best;
    add_first_faces(&it);

    // Each direction tried gives a separating move. A round surface can fill the polytope, so the best is
    // kept.
    for (best.distance = -INFINITY;;) {
        const face *nearest = it.faces;
        for (const face *other = it.faces + 1; other < it.faces + it.face_count; other++) {
            if (other->distance < nearest->distance) nearest = other;
        }
        if (nearest->distance > 0 && -nearest->distance < near)
            return (kn_separation){ -nearest->distance, kn_dnegate(nearest->normal), best.point };

        kn_support added = kn_difference_support(difference, nearest->normal);
        double depth = kn_ddot(added.point, nearest->normal);
        bool is_done = depth - nearest->distance <= difference->precision;
        if (-depth > best.distance || is_done)
            best = (kn_separation){ -depth, kn_dnegate(nearest->normal),
                                    deepest_point(&it, nearest, difference->precision) };
        if (is_done || best.distance > far) return best;
        if (!expand(&it, added, difference->precision))
            return best.distance < 0 ? refine_normal(difference, best) : best;
    }
}
