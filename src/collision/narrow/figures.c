#include "collision/narrow/figures.h"

#include "collision/kernels.h"

typedef struct pairing {
    const kn_figure *b;
    kn_search *search;
    double margin;
    const kn_convex *a_part;
} pairing;

static void visit_second(const kn_convex *part, void *context) {
    const pairing *it = context;
    if (!it->search->solid_only || part->solidity == KN_SOLID)
        it->search->visit(it->search, it->a_part, part);
}

static void visit_first(const kn_convex *part, void *context) {
    pairing *it = context;
    kn_probe probe = { kn_dbox_grown(kn_dbox_moved(part->bounds, it->search->offset), it->margin),
                       it->search->motion, &it->search->limit };
    it->a_part = part;
    kn_figure_visit(it->b, &probe, visit_second, it);
}

void kn_search_figures(const kn_figure *a, const kn_figure *b, kn_search *search) {
    double tolerance = kn_dmax(kn_figure_tolerance(a, search->offset), kn_figure_tolerance(b, kn_dzero));
    pairing it = { b, search, search->margin + 2 * tolerance, NULL };
    // Seen from the first figure, the second comes the other way.
    kn_probe probe = { kn_dbox_grown(kn_dbox_moved(b->bounds, kn_dnegate(search->offset)), it.margin),
                       kn_dnegate(search->motion), &search->limit };
    kn_figure_visit(a, &probe, visit_first, &it);
}

static void search_pair(const void *context, kn_search *search) {
    const kn_figure_pair *pair = context;
    search->solid_only = pair->solid_only;
    kn_search_figures(pair->a, pair->b, search);
}

kn_surroundings kn_surroundings_of(const kn_figure_pair *pair) {
    return (kn_surroundings){ search_pair, pair };
}

kn_meeting kn_meeting_of(const kn_search *search, const kn_convex *a, const kn_convex *b, double fraction,
                         kn_separation separation) {
    return (kn_meeting){ fraction, separation, a->part, b->part, search->slot };
}

// Overlap

static bool body_of(const kn_figure *figure, kn_body *body) {
    const kn_placement3 *whole = &figure->placement;
    kn_placement2 flat = { kn_xy(whole->size), kn_xy(whole->middle), kn_affine3_to_affine2(whole->world) };
    kn_bounds2 bounds;
    return kn_make_body(figure->collider, &(kn_moved){ &flat, 0, whole->farthest_origin_xy }, body, &bounds);
}

static void stop_at_overlap(kn_search *search, const kn_convex *a, const kn_convex *b) {
    const kn_figure_pair *pair = search->context;
    double gap = kn_pair_tolerance(a, kn_dzero, b) * (pair->a->is_point ? 1 : -1),
           distance = kn_separate(a, kn_dzero, b, gap, gap).distance;
    if (distance < gap || (distance == gap && pair->a->is_point)) search->limit = -1;
}

bool kn_figures_overlap(const kn_figure_pair *pair) {
    const kn_collider *second = pair->b->collider;
    if (pair->a->collider->is_batched && second->is_batched) {
        kn_body a, b;
        if (!body_of(pair->a, &a) || !body_of(pair->b, &b) || !kn_test_one_pair(&a, &b)) return false;
        if (pair->solid_only && (!second->solid || second->one_way)) return false;
        return (a.radius != KN_BODY_ELLIPSE && b.radius != KN_BODY_ELLIPSE) || kn_bodies_overlap(&a, &b);
    }
    kn_search search = { .visit = stop_at_overlap, .context = (void *)pair };
    search_pair(pair, &search);
    return search.limit < 0;
}

// Casts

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
    search_pair(pair, &search);
    if (it.soonest == INFINITY || meeting->fraction > limit) return false;
    if (it.is_ray)
        meeting->separation.point =
            kn_dstep(kn_dadd(pair->a->bounds.center, offset), motion, meeting->fraction);
    return true;
}

// Nearness

typedef struct nearest {
    bool is_found;
    kn_meeting *meeting;
} nearest;

static void keep_nearest(kn_search *search, const kn_convex *a, const kn_convex *b) {
    nearest *it = search->context;
    double far = it->is_found ? it->meeting->separation.distance : search->margin;
    kn_separation separation = kn_separate(a, search->offset, b, -INFINITY, far);
    if (separation.distance > far || (it->is_found && separation.distance == far)) return;
    it->is_found = true;
    *it->meeting = kn_meeting_of(search, a, b, 0, separation);
}

bool kn_nearest_within(kn_surroundings around, kn_dvec offset, double margin, kn_meeting *meeting) {
    nearest it = { false, meeting };
    kn_search search = { .offset = offset, .margin = margin, .visit = keep_nearest, .context = &it };
    around.search(around.context, &search);
    return it.is_found;
}

bool kn_figures_nearest(const kn_figure_pair *pair, double max_distance, kn_meeting *meeting) {
    kn_dbox a = pair->a->bounds, b = pair->b->bounds;
    kn_dvec between = kn_dabs(kn_dsub(a.center, b.center)), halves = kn_dadd(a.half, b.half);
    double farthest = kn_dmin(max_distance, 1.01 * kn_dlength(kn_dadd(between, halves)));
    bool has_many_parts = pair->a->collider->geometry || pair->b->collider->geometry;

    // The margin grows by stages, so that only the near parts of a large mesh or grid are looked at.
    double gap = kn_dmax(kn_dlargest(kn_dsub(between, halves)), 0),
           slack = has_many_parts ? kn_dlargest(halves) / 1024 : farthest;
    for (; gap + slack < farthest; slack *= 3) {
        if (kn_nearest_within(kn_surroundings_of(pair), kn_dzero, gap + slack, meeting)) return true;
    }
    return kn_nearest_within(kn_surroundings_of(pair), kn_dzero, farthest, meeting);
}
