// Casting one figure at another.
#include "collision/narrow/figures.h"

typedef struct cast {
    bool is_ray;
    double standoff; // A hit is measured from just short of it, where the normal is well defined.
    double handicap; // Of a ray's graze, so that at a seam it loses to the hit on the part beside it.
    double soonest;
    kn_meeting *meeting;
} cast;

// This and cast_shape give the rank of the hit among those of other parts: its fraction, or a little more for
// one that should lose a close race. A miss is infinite.
static double cast_ray(const kn_search *search, const kn_convex *a, const kn_convex *b,
                       kn_approach *approach) {
    const cast *it = search->context;
    double tolerance = kn_dmax(kn_dbox_tolerance(b->bounds), b->least_tolerance);
    if (kn_approach_to(a, search->offset, search->motion, b, kn_dmin(it->standoff, tolerance), 1, approach))
        return approach->fraction;
    // It grazes the boundary, or ends on it.
    approach->fraction = 0;
    if (!kn_approach_to(a, search->offset, search->motion, b, tolerance, 1, approach)) return INFINITY;
    return approach->fraction > 0 ? approach->fraction + it->handicap : 0;
}

// A segment in 2D, or a triangle in 3D.
static bool is_sheet(const kn_convex *part) {
    return part->corner_count == 2U + part->is_3d && part->radius == 0 && part->stretched_radius == 0;
}

// Two parallel sheets never overlap, not even as one goes through the other. What it sweeps out does.
static bool passes_through(const kn_search *search, const kn_convex *a, const kn_convex *b) {
    if (!is_sheet(a) || !is_sheet(b)) return false;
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

static double cast_shape(const kn_search *search, const kn_convex *a, const kn_convex *b,
                         kn_approach *approach) {
    const cast *it = search->context;
    if (!kn_approach_to(a, search->offset, search->motion, b, it->standoff, search->limit, approach))
        return INFINITY;
    kn_approach deeper = *approach;
    kn_dvec place = kn_dstep(search->offset, search->motion, approach->fraction);
    if (!kn_approach_to(a, search->offset, search->motion, b, -kn_pair_tolerance(a, place, b), 1, &deeper))
        return passes_through(search, a, b) ? approach->fraction : INFINITY;
    // It first slid along a side that it only touched, and the hit comes later.
    if (kn_ddot(search->motion, approach->separation.normal) >= 0) *approach = deeper;

    kn_dvec side = deeper.separation.normal;
    if (kn_ddot(side, approach->separation.normal) > 0.999) return approach->fraction;
    double gap = kn_ddot(place, side) - kn_convex_reach(a, kn_dnegate(side)) - kn_convex_reach(b, side);
    if (gap < -it->standoff / 64) return approach->fraction;
    // Corner met corner, as at the foot of a ramp. The normal is that of the side that it goes into, and of
    // several parts with that corner, the one that it goes into fastest wins.
    approach->separation = (kn_separation){ gap, side, approach->separation.point };
    return approach->fraction + (deeper.fraction - approach->fraction) / 64;
}

// The fraction at which the standoff is used up; unless the way there is so flat that it runs off the part.
static double landing_of(const kn_search *search, const kn_convex *a, const kn_convex *b, double standoff,
                         const kn_approach *approach) {
    double left = approach->separation.distance,
           closing = -kn_ddot(search->motion, approach->separation.normal);
    if (closing <= 0 || left <= 0 || left > 2 * standoff) return approach->fraction;
    double fraction = kn_dmin(approach->fraction + left / closing, 1);
    if (16 * closing >= kn_dlength(search->motion)) return fraction;
    kn_dvec place = kn_dstep(search->offset, search->motion, fraction);
    return kn_separate(a, place, b, left, left).distance <= left ? fraction : approach->fraction;
}

static void keep_soonest(kn_search *search, const kn_convex *a, const kn_convex *b) {
    cast *it = search->context;
    kn_approach approach = { .fraction = 0 };
    double rank = (it->is_ray ? cast_ray : cast_shape)(search, a, b, &approach);
    if (rank == INFINITY) return;
    bool is_deeper = rank == it->soonest && approach.separation.distance < it->meeting->separation.distance;
    if (approach.fraction > search->limit || (rank >= it->soonest && !is_deeper)) return;
    it->soonest = rank;
    search->limit = kn_dmin(rank, search->limit);
    *it->meeting =
        kn_meeting_of(search, a, b, landing_of(search, a, b, it->standoff, &approach), approach.separation);
}

bool kn_figures_cast(const kn_figure_pair *pair, kn_dvec offset, kn_dvec motion, double limit,
                     kn_meeting *meeting) {
    // One standoff for all the parts, so that at a seam a flat side is met before its neighbour's corner.
    double tolerance = kn_figure_tolerance(pair->b, kn_dzero);
    cast it = { pair->a->is_point, tolerance / 64, 0, INFINITY, meeting };
    if (it.is_ray && !kn_dis_zero(motion)) it.handicap = 2 * tolerance / kn_dlength(motion);
    kn_search search = { offset, motion, .limit = kn_dmin(limit + it.handicap, 1), .visit = keep_soonest,
                         .context = &it };
    kn_search_pair(pair, &search);
    if (it.soonest == INFINITY || meeting->fraction > limit) return false;
    if (it.is_ray)
        meeting->separation.point =
            kn_dstep(kn_dadd(pair->a->bounds.center, offset), motion, meeting->fraction);
    return true;
}
