// Linear casts of one world shape against another.
#include "collision/narrow/shape_pair.h"

// In tolerances: how far from its origin a ray may touch the surface that it leaves, and how far past the
// touch to sample the normal.
#define LEAVING_REACH 1024
#define LOOK_PAST 64

// A ray that leaves a surface at less than this slope runs along it.
#define MIN_SLOPE 1e-5

typedef struct cast {
    bool is_ray;
    // A hit is measured from this far short of contact, where the normal is well defined.
    double standoff;
    // Added to a grazing ray's fraction, so that at a seam the neighbouring part's hit wins.
    double graze_penalty;
    double best_rank;
    kn_shape_hit *shape_hit;
    kn_convex parts[2]; // The parts of `shape_hit`.
    uint32_t tried_count;
} cast;

// Whether the part has no interior: a segment in 2D, or a triangle in 3D.
static bool is_thin(const kn_convex *part) {
    return part->corner_count == 2U + part->is_3d && part->radius == 0 && part->stretched_radius == 0;
}

// Whether the ray starts on the part's support plane for `normal`, and moves away from it. A ray may start
// behind a thin part, so there the allowance is only the rounding of a hit point.
static bool rises_from(const kn_part_search *search, const kn_convex *a, const kn_convex *b, kn_dvec normal,
                       double tolerance) {
    double rise = kn_ddot(search->motion, normal);
    if (is_thin(b) && rise < 0) normal = kn_dnegate(normal), rise = -rise;
    double height = kn_ddot(kn_dadd(a->origin, search->offset), normal) - kn_convex_reach(b, normal);
    return rise > MIN_SLOPE * kn_dlength(search->motion) &&
           height >= (is_thin(b) ? -tolerance / 4 : -tolerance);
}

// Whether a ray that touches a part at `fraction` is only leaving the surface that it started on. Beside a
// seam the nearest side may be an internal edge, so the normal is also sampled a little farther on.
static bool is_leaving(const kn_part_search *search, const kn_convex *a, const kn_convex *b, double fraction,
                       double tolerance) {
    double length = kn_dlength(search->motion);
    if (length == 0 || fraction * length > LEAVING_REACH * tolerance) return false;
    const double fractions[] = { 0, fraction + LOOK_PAST * tolerance / length };
    for (int i = 0; i < 2; i++) {
        kn_dvec place = kn_dstep(search->offset, search->motion, fractions[i]);
        if (rises_from(search, a, b, kn_separate(a, place, b, -INFINITY, INFINITY).normal, tolerance))
            return true;
    }
    return false;
}

// cast_ray and cast_shape return the hit's rank among the parts: its fraction, or slightly more for a hit
// that should lose a near tie. A miss is infinite.
static double cast_ray(const kn_part_search *search, const kn_convex *a, const kn_convex *b,
                       kn_approach *approach) {
    const cast *it = search->context;
    double tolerance = kn_dmax(kn_dbox_tolerance(b->bounds), b->min_tolerance), graze_penalty = 0;
    if (!kn_approach_to(a, search->offset, search->motion, b, kn_dmin(it->standoff, tolerance), 1,
                        approach)) {
        // The ray grazes the boundary, or ends on it.
        approach->fraction = 0;
        if (!kn_approach_to(a, search->offset, search->motion, b, tolerance, 1, approach)) return INFINITY;
        if (approach->fraction > 0) graze_penalty = it->graze_penalty;
    }
    return is_leaving(search, a, b, approach->fraction, tolerance) ? INFINITY
                                                                   : approach->fraction + graze_penalty;
}

// Two parallel thin parts never overlap, even as one passes through the other, so this tests the swept
// volume.
static bool passes_through(const kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    if (!is_thin(a) || !is_thin(b)) return false;
    kn_vec3 corners[6];
    kn_convex swept = *a;
    swept.corners = corners;
    swept.corner_count = 0;
    swept.basis = kn_basis_identity;
    swept.bounds = kn_dbox_swept(a->bounds, search->motion);
    swept.origin = swept.bounds.center;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        kn_dvec corner =
            kn_dadd(kn_dsub(a->origin, swept.origin), kn_basis_apply(&a->basis, kn_widen(a->corners[i])));
        corners[swept.corner_count++] = kn_narrow(corner);
        corners[swept.corner_count++] = kn_narrow(kn_dadd(corner, search->motion));
    }
    double gap = -kn_pair_tolerance(&swept, search->offset, b);
    return kn_separate(&swept, search->offset, b, gap, gap).distance < gap;
}

static double cast_shape(const kn_part_search *search, const kn_convex *a, const kn_convex *b,
                         kn_approach *approach) {
    const cast *it = search->context;
    if (!kn_approach_to(a, search->offset, search->motion, b, it->standoff, search->limit, approach))
        return INFINITY;
    kn_approach deeper = *approach;
    kn_dvec place = kn_dstep(search->offset, search->motion, approach->fraction);
    if (!kn_approach_to(a, search->offset, search->motion, b, -kn_pair_tolerance(a, place, b), 1, &deeper))
        return passes_through(search, a, b) ? approach->fraction : INFINITY;
    // The shape first slid along a side that it only touched; the real hit comes later.
    if (kn_ddot(search->motion, approach->separation.normal) >= 0) *approach = deeper;

    kn_dvec side = deeper.separation.normal;
    if (kn_ddot(side, approach->separation.normal) > 0.999) return approach->fraction;
    double gap = kn_ddot(place, side) - kn_convex_reach(a, kn_dnegate(side)) - kn_convex_reach(b, side);
    if (gap < -it->standoff / 64) return approach->fraction;
    // A corner hit a corner, as at the foot of a ramp. The normal is that of the side that the shape
    // penetrates, and of several parts with that corner, the one penetrated fastest wins.
    approach->separation = (kn_separation){ gap, side, approach->separation.point };
    return approach->fraction + (deeper.fraction - approach->fraction) / 64;
}

// The fraction at which the standoff closes, unless the approach is so shallow that it runs off the part.
static double touch_fraction(const kn_part_search *search, const kn_convex *a, const kn_convex *b,
                             double standoff, const kn_approach *approach) {
    double left = approach->separation.distance,
           closing = -kn_ddot(search->motion, approach->separation.normal);
    if (closing <= 0 || left <= 0 || left > 2 * standoff) return approach->fraction;
    double fraction = kn_dmin(approach->fraction + left / closing, 1);
    if (16 * closing >= kn_dlength(search->motion)) return fraction;
    kn_dvec place = kn_dstep(search->offset, search->motion, fraction);
    return kn_separate(a, place, b, left, left).distance <= left ? fraction : approach->fraction;
}

static void keep_earliest(kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    cast *it = search->context;
    kn_approach approach = { .fraction = 0 };
    double rank = (it->is_ray ? cast_ray : cast_shape)(search, a, b, &approach);
    it->tried_count++;
    if (rank == INFINITY) return;
    bool is_deeper =
        rank == it->best_rank && approach.separation.distance < it->shape_hit->separation.distance;
    if (approach.fraction > search->limit || (rank >= it->best_rank && !is_deeper)) return;
    it->best_rank = rank;
    it->parts[0] = *a, it->parts[1] = *b;
    search->limit = kn_dmin(rank, search->limit);
    *it->shape_hit =
        kn_shape_hit_of(a, b, touch_fraction(search, a, b, it->standoff, &approach), approach.separation);
}

// Internal edges

typedef struct internal_edge_test {
    kn_dvec direction; // The motion, normalised.
    double distance, tolerance;
} internal_edge_test;

static void stop_at_nearer_part(kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    const internal_edge_test *it = search->context;
    kn_separation found = kn_separate(a, search->offset, b, -INFINITY, it->distance);
    if (found.distance < -it->tolerance ||
        (found.distance < it->distance && kn_ddot(found.normal, it->direction) < -MIN_SLOPE))
        search->limit = -1;
}

// The normal of an external edge leads away from the other blocking parts at least as fast as from its own.
static bool may_be_internal_edge(const kn_shape_pair *pair, const cast *it, kn_dvec place, kn_dvec direction,
                                 double step) {
    kn_dvec out = kn_dstep(place, it->shape_hit->separation.normal, step);
    double own = kn_separate(&it->parts[0], out, &it->parts[1], -INFINITY, INFINITY).distance;
    internal_edge_test others = { direction, own - step / 8192, step / 128 };
    kn_part_search search = { out, .margin = step, .visit = stop_at_nearer_part, .context = &others };
    kn_search_pair(pair, &search);
    return search.limit < 0;
}

// In 2D, a hit on a corner that several parts share may have the normal of an internal edge. From any clear
// position the nearest edge is external, so positions are tried all round the hit, fanning out from the
// direction of approach.
static void fix_internal_normal(const kn_shape_pair *pair, const cast *it, kn_dvec place, kn_dvec motion) {
    const double cosine = 0.9807852804032304, sine = 0.19509032201612825; // Of a 32nd of a turn.
    kn_shape_hit *shape_hit = it->shape_hit, side;
    double tolerance = kn_pair_tolerance(&it->parts[0], place, &it->parts[1]), step = 2 * tolerance;
    kn_dvec direction = kn_dnormalize(motion), across = kn_dcross(kn_daxes[2], direction);
    if (shape_hit->separation.distance < -2 * tolerance ||
        !may_be_internal_edge(pair, it, place, direction, step))
        return;

    double back = step, aside = 0;
    for (int i = 1; i < 32; i++) {
        if (i % 2 == 0) {
            double turned = back * cosine - aside * sine;
            aside = back * sine + aside * cosine, back = turned;
        }
        kn_dvec tried = kn_dstep(kn_dstep(place, direction, -back), across, i % 2 ? aside : -aside);
        if (!kn_nearest_within(pair, tried, 2 * step, &side) || side.separation.distance < step / 64 ||
            kn_ddot(side.separation.normal, direction) > -MIN_SLOPE)
            continue;
        side.fraction = shape_hit->fraction;
        side.separation.distance = shape_hit->separation.distance;
        *shape_hit = side;
        return;
    }
}

static bool is_near_boundary(const kn_convex *part, kn_dvec point, double reach) {
    kn_dvec origin = kn_dsub(part->origin, point);
    kn_support corners[3] = { { kn_dzero, kn_dzero } };
    for (uint32_t i = 0; i < part->corner_count; i++)
        corners[i].point = kn_dadd(origin, kn_basis_apply(&part->basis, kn_widen(part->corners[i])));
    for (uint32_t i = 0; i < part->corner_count; i++) {
        kn_dvec nearest = part->is_3d ? kn_nearest_on_segment(corners[i], corners[(i + 1) % 3]).nearest.point
                                      : corners[i].point;
        if (kn_dlength(nearest) <= reach) return true;
    }
    return false;
}

// A point exactly on the joint of two thin parts is on neither side of the second, and a ricochet from there
// would leave a closed room by its corner. So the point is pulled slightly back, and in from the boundary.
static kn_dvec point_of_ray(const cast *it, kn_dvec start, kn_dvec motion) {
    const kn_convex *part = &it->parts[1];
    double fraction = it->shape_hit->fraction;
    kn_dvec point = kn_dstep(start, motion, fraction);
    if (!is_thin(part)) return point;
    double tolerance = kn_dmax(kn_dbox_tolerance(part->bounds), part->min_tolerance);
    if (!is_near_boundary(part, point, tolerance)) return point;
    kn_dvec sum = kn_dzero;
    for (uint32_t i = 0; i < part->corner_count; i++)
        sum = kn_dadd(sum, kn_basis_apply(&part->basis, kn_widen(part->corners[i])));
    kn_dvec inward = kn_dnormalize(kn_dsub(kn_dstep(part->origin, sum, 1.0 / part->corner_count), point));
    inward = kn_dwithout(inward, it->shape_hit->separation.normal); // An edge-on ray must stay outside.
    double back = kn_dmin(tolerance, fraction * kn_dlength(motion));
    return kn_dstep(kn_dstep(point, kn_dnormalize(motion), -back), inward, 1.5 * tolerance);
}

bool kn_shape_pair_cast(const kn_shape_pair *pair, kn_dvec offset, kn_dvec motion, double limit,
                        kn_shape_hit *shape_hit) {
    // All the parts share one standoff, so that at a seam a flat side is hit before its neighbour's corner.
    double tolerance = kn_world_shape_tolerance(pair->b, kn_dzero);
    cast it = { pair->a->is_point, tolerance / 64, 0, INFINITY, .shape_hit = shape_hit };
    if (it.is_ray && !kn_dis_zero(motion)) it.graze_penalty = 2 * tolerance / kn_dlength(motion);
    kn_part_search search = { offset, motion, .limit = kn_dmin(limit + it.graze_penalty, 1),
                              .visit = keep_earliest, .context = &it };
    kn_search_pair(pair, &search);
    if (it.best_rank == INFINITY || shape_hit->fraction > limit) return false;
    bool has_inside = !it.is_ray || !is_thin(&it.parts[1]);
    if (it.tried_count > 1 && has_inside && !pair->b->collider->is_3d && !kn_dis_zero(motion))
        fix_internal_normal(pair, &it, kn_dstep(offset, motion, shape_hit->fraction), motion);
    if (it.is_ray)
        shape_hit->separation.point = point_of_ray(&it, kn_dadd(pair->a->bounds.center, offset), motion);
    return true;
}
