#include "collision/narrow/separation.h"

enum {
    MAX_GJK_STEPS = 100,
    MAX_APPROACH_STEPS = 80
};

static double square_of(kn_dvec v) {
    return kn_ddot(v, v);
}

static kn_simplex nearer(kn_simplex a, kn_simplex b) {
    return square_of(b.nearest.point) < square_of(a.nearest.point) ? b : a;
}

// Closest points are computed from cross products, not from barycentric weights. So their direction stays
// accurate however close to the origin they are, and the normal of a flat face comes out exact.
kn_simplex kn_nearest_on_segment(kn_support a, kn_support b) {
    kn_dvec edge = kn_dsub(b.point, a.point);
    double along = -kn_ddot(a.point, edge), square = square_of(edge);
    if (along <= 0) return (kn_simplex){ { a }, 1, a };
    if (along >= square) return (kn_simplex){ { b }, 1, b };
    kn_dvec point = kn_dscale(kn_dcross(kn_dcross(edge, a.point), edge), 1 / square);
    return (kn_simplex){ { a, b }, 2, { point, kn_dstep(a.on_b, kn_dsub(b.on_b, a.on_b), along / square) } };
}

kn_simplex kn_nearest_on_triangle(kn_support a, kn_support b, kn_support c) {
    kn_dvec ab = kn_dsub(b.point, a.point), ac = kn_dsub(c.point, a.point), normal = kn_dcross(ab, ac);
    double square = square_of(normal);
    double b_weight = kn_ddot(kn_dcross(ac, a.point), normal),
           c_weight = kn_ddot(kn_dcross(a.point, ab), normal);
    bool is_sliver = square <= 1e-24 * square_of(ab) * square_of(ac);
    if (is_sliver || b_weight < 0 || c_weight < 0 || b_weight + c_weight > square) {
        return nearer(nearer(kn_nearest_on_segment(a, c), kn_nearest_on_segment(b, c)),
                      kn_nearest_on_segment(a, b));
    }
    kn_dvec on_b = kn_dstep(kn_dstep(a.on_b, kn_dsub(b.on_b, a.on_b), b_weight / square),
                            kn_dsub(c.on_b, a.on_b), c_weight / square);
    return (kn_simplex){ { a, b, c }, 3, { kn_dscale(normal, kn_ddot(normal, a.point) / square), on_b } };
}

static kn_simplex nearest_on_tetrahedron(const kn_support base[3], kn_support tip) {
    kn_simplex best = { { base[0], base[1], base[2], tip }, 4, { kn_dzero, tip.on_b } };
    for (int i = 0; i < 3; i++) {
        kn_support a = base[i], b = base[(i + 1) % 3];
        kn_dvec normal = kn_dcross(kn_dsub(a.point, tip.point), kn_dsub(b.point, tip.point));
        bool faces_away =
            kn_ddot(normal, kn_dsub(base[(i + 2) % 3].point, tip.point)) * kn_ddot(normal, tip.point) < 0;
        if (faces_away) continue;
        kn_simplex face = kn_nearest_on_triangle(a, b, tip);
        best = best.count == 4 ? face : nearer(best, face);
    }
    return best;
}

static kn_simplex extended(const kn_simplex *simplex, kn_support added) {
    if (simplex->count == 1) return kn_nearest_on_segment(simplex->vertex[0], added);
    if (simplex->count == 2) return kn_nearest_on_triangle(simplex->vertex[0], simplex->vertex[1], added);
    return nearest_on_tetrahedron(simplex->vertex, added);
}

// GJK. The distance is that of a separating plane, so it is never too large.
static kn_separation separate_cores(const kn_difference *difference, kn_dvec guess, double near, double far) {
    kn_support first = kn_difference_support(difference, kn_dnegate(guess));
    kn_simplex simplex = { { first }, 1, first };
    kn_separation best = { kn_ddot(first.point, guess), guess, first.on_b };
    for (int step = 0; step < MAX_GJK_STEPS && best.distance <= far; step++) {
        double at_most = kn_dlength(simplex.nearest.point);
        if (at_most < near) return (kn_separation){ at_most, best.normal, simplex.nearest.on_b };
        if (at_most <= difference->precision) return kn_penetrate(difference, simplex, near, far);

        kn_dvec normal = kn_dscale(simplex.nearest.point, 1 / at_most);
        kn_support added = kn_difference_support(difference, kn_dnegate(normal));
        double at_least = kn_ddot(added.point, normal);
        bool is_done = at_most - at_least <= difference->precision;
        if (at_least >= best.distance || is_done)
            best = (kn_separation){ at_least, normal, simplex.nearest.on_b };
        if (is_done) break;

        kn_simplex next = extended(&simplex, added);
        if (square_of(next.nearest.point) >= square_of(simplex.nearest.point)) {
            // Stalled by rounding. Without a separating plane, only the expanding polytope can decide.
            if (best.distance < 0) return kn_penetrate(difference, simplex, near, far);
            // This normal belongs to the closest point; on a flat side its bound looks worse than it is.
            if (at_least > 0 && at_least >= best.distance - 4096 * difference->precision)
                best.normal = normal;
            break;
        }
        simplex = next;
    }
    best.point = simplex.nearest.on_b;
    return best;
}

kn_separation kn_separate(const kn_convex *a, kn_dvec offset, const kn_convex *b, double near, double far) {
    kn_difference difference = { a, b, kn_dsub(kn_dadd(a->origin, offset), b->origin),
                                 kn_pair_tolerance(a, offset, b) / 65536 };
    kn_dvec guess = kn_dnormalize(kn_dsub(kn_dadd(a->bounds.center, offset), b->bounds.center));
    double radii = a->radius + b->radius;
    kn_separation result =
        separate_cores(&difference, kn_dis_zero(guess) ? kn_daxes[0] : guess, near + radii, far + radii);
    result.distance -= radii;
    result.point = kn_dstep(kn_dadd(b->origin, result.point), result.normal, b->radius);
    return result;
}

// Newton's method. The distance is a convex function of the fraction, so no step overshoots, and parts that
// have stopped closing never will again.
bool kn_approach_to(const kn_convex *a, kn_dvec offset, kn_dvec motion, const kn_convex *b, double gap,
                    double limit, kn_approach *approach) {
    for (int step = 0; step < MAX_APPROACH_STEPS; step++) {
        kn_dvec place = kn_dstep(offset, motion, approach->fraction);
        approach->separation = kn_separate(a, place, b, -INFINITY, INFINITY);
        double left = approach->separation.distance - gap,
               closing = -kn_ddot(motion, approach->separation.normal);
        if (left <= kn_pair_tolerance(a, place, b) / 4096) break;
        if (left > closing * (limit - approach->fraction)) return false;
        approach->fraction += left / closing;
    }
    return true;
}
