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
    double soonest;
    kn_meeting *meeting;
} cast;

static bool cast_ray(const kn_search *search, const kn_convex *a, const kn_convex *b, double standoff,
                     kn_approach *approach) {
    double tolerance = kn_dmax(kn_dbox_tolerance(b->bounds), b->least_tolerance);
    if (kn_approach_to(a, search->offset, search->motion, b, kn_dmin(standoff, tolerance), 1, approach))
        return true;
    // It grazes the boundary, or ends on it.
    approach->fraction = 0;
    return kn_approach_to(a, search->offset, search->motion, b, tolerance, 1, approach);
}

static bool cast_shape(const kn_search *search, const kn_convex *a, const kn_convex *b, double standoff,
                       kn_approach *approach) {
    if (!kn_approach_to(a, search->offset, search->motion, b, standoff, search->limit, approach))
        return false;
    kn_approach deeper = *approach;
    double tolerance = kn_pair_tolerance(a, kn_dstep(search->offset, search->motion, approach->fraction), b);
    if (!kn_approach_to(a, search->offset, search->motion, b, -tolerance, 1, &deeper)) return false;
    // It first slid along a side that it only touched, and the hit comes later.
    if (kn_ddot(search->motion, approach->separation.normal) >= 0) *approach = deeper;
    return true;
}

static void keep_soonest(kn_search *search, const kn_convex *a, const kn_convex *b) {
    cast *it = search->context;
    kn_approach approach = { .fraction = 0 };
    if (!(it->is_ray ? cast_ray : cast_shape)(search, a, b, it->standoff, &approach)) return;
    bool is_deeper =
        approach.fraction == it->soonest && approach.separation.distance < it->meeting->separation.distance;
    if (approach.fraction > search->limit || (approach.fraction >= it->soonest && !is_deeper)) return;
    search->limit = it->soonest = approach.fraction;
    *it->meeting = kn_meeting_of(search, a, b, approach.fraction, approach.separation);
}

bool kn_figures_cast(const kn_figure_pair *pair, kn_dvec offset, kn_dvec motion, double limit,
                     kn_meeting *meeting) {
    // One standoff for all the parts, so that at a seam a flat side is met before its neighbour's corner.
    cast it = { pair->a->is_point, kn_figure_tolerance(pair->b, kn_dzero) / 64, INFINITY, meeting };
    kn_search search = { offset, motion, .limit = limit, .visit = keep_soonest, .context = &it };
    search_pair(pair, &search);
    if (it.soonest == INFINITY) return false;

    kn_separation *separation = &meeting->separation;
    double closing = -kn_ddot(motion, separation->normal);
    if (closing > 0 && separation->distance > 0 && separation->distance <= 2 * it.standoff) {
        meeting->fraction = kn_dmin(meeting->fraction + separation->distance / closing, 1);
    }
    if (it.is_ray)
        separation->point = kn_dstep(kn_dadd(pair->a->bounds.center, offset), motion, meeting->fraction);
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
