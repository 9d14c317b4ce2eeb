// Visiting the pairs of parts of two world shapes, and testing their overlap and distance.
#include "collision/narrow/shape_pair.h"

#include "base/cpu.h"
#include "collision/kernels.h"

typedef struct pairing {
    const kn_shape_pair *pair;
    kn_part_search *search;
    double margin;
    const kn_convex *a_part;
} pairing;

static void visit_second(const kn_convex *part, void *context) {
    const pairing *it = context;
    if (!it->pair->solid_only || part->solidity == KN_SOLID) it->search->visit(it->search, it->a_part, part);
}

static void visit_first(const kn_convex *part, void *context) {
    pairing *it = context;
    kn_probe probe = { kn_dbox_grown(kn_dbox_moved(part->bounds, it->search->offset), it->margin),
                       it->search->motion, &it->search->limit };
    it->a_part = part;
    kn_world_shape_visit(it->pair->b, &probe, visit_second, it);
}

void kn_search_pair(const kn_shape_pair *pair, kn_part_search *search) {
    const kn_world_shape *a = pair->a, *b = pair->b;
    double tolerance =
        kn_dmax(kn_world_shape_tolerance(a, search->offset), kn_world_shape_tolerance(b, kn_dzero));
    pairing it = { pair, search, search->margin + 2 * tolerance, NULL };
    // Relative to the first shape, the second moves the opposite way.
    kn_probe probe = { kn_dbox_grown(kn_dbox_moved(b->bounds, kn_dnegate(search->offset)), it.margin),
                       kn_dnegate(search->motion), &search->limit };
    kn_world_shape_visit(a, &probe, visit_first, &it);
}

kn_shape_hit kn_shape_hit_of(const kn_convex *a, const kn_convex *b, double fraction,
                             kn_separation separation) {
    return (kn_shape_hit){ fraction, separation, a->part, b->part, 0 };
}

// Overlap

// Every instruction set gives the same bits, so this takes the best that needs no CPU check.
static const kn_kernels *baseline_kernels(void) {
    return KN_FOR_SIMD(kn_kernels, KN_SIMD_BASELINE);
}

static kn_overlap_result test_as_proxies(const kn_shape_pair *pair) {
    kn_local_proxy local_proxies[2];
    kn_placement2 placements[2];
    for (int side = 0; side < 2; side++) {
        const kn_world_shape *world_shape = side ? pair->b : pair->a;
        const kn_placement3 *whole = &world_shape->placement;
        local_proxies[side] = kn_local_proxy_of(world_shape->collider);
        placements[side] =
            (kn_placement2){ kn_xy(whole->size),
                             kn_xy(whole->middle),
                             { kn_xy(whole->world.x), kn_xy(whole->world.y), kn_xy(whole->world.origin) },
                             { world_shape->farthest, world_shape->farthest } };
    }
    return baseline_kernels()->test_one_pair(
        &(kn_proxy_sources){ local_proxies, { .placements = placements } });
}

static void stop_at_overlap(kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    const kn_shape_pair *pair = search->context;
    double gap = kn_pair_tolerance(a, kn_dzero, b) * (pair->a->is_point ? 1 : -1),
           distance = kn_separate(a, kn_dzero, b, gap, gap).distance;
    if (distance < gap || (distance == gap && pair->a->is_point)) search->limit = -1;
}

bool kn_shape_pair_overlaps(const kn_shape_pair *pair) {
    const kn_collider *second = pair->b->collider;
    if (pair->a->collider->is_batched && second->is_batched) {
        if (pair->solid_only && (!second->solid || second->one_way)) return false;
        kn_overlap_result result = test_as_proxies(pair);
        if (result != KN_UNSURE) return result == KN_OVERLAPPING;
    }
    kn_part_search search = { .visit = stop_at_overlap, .context = (void *)pair };
    kn_search_pair(pair, &search);
    return search.limit < 0;
}

// Distance

typedef struct nearest {
    bool is_found;
    kn_shape_hit *shape_hit;
} nearest;

static void keep_nearest(kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    nearest *it = search->context;
    double far = it->is_found ? it->shape_hit->separation.distance : search->margin;
    kn_separation separation = kn_separate(a, search->offset, b, -INFINITY, far);
    if (separation.distance > far || (it->is_found && separation.distance == far)) return;
    it->is_found = true;
    *it->shape_hit = kn_shape_hit_of(a, b, 0, separation);
}

bool kn_nearest_within(const kn_shape_pair *pair, kn_dvec offset, double margin, kn_shape_hit *shape_hit) {
    nearest it = { false, shape_hit };
    kn_part_search search = { .offset = offset, .margin = margin, .visit = keep_nearest, .context = &it };
    kn_search_pair(pair, &search);
    return it.is_found;
}

bool kn_shape_pair_nearest(const kn_shape_pair *pair, double max_distance, kn_shape_hit *shape_hit) {
    kn_dbox a = pair->a->bounds, b = pair->b->bounds;
    kn_dvec between = kn_dabs(kn_dsub(a.center, b.center)), halves = kn_dadd(a.half, b.half);
    double farthest = kn_dmin(max_distance, 1.01 * kn_dlength(kn_dadd(between, halves)));
    bool has_many_parts = pair->a->collider->geometry || pair->b->collider->geometry;

    // The margin grows in stages, so that only the near parts of a large mesh or grid are visited.
    double gap = kn_dmax(kn_dlargest(kn_dsub(between, halves)), 0),
           slack = has_many_parts ? kn_dlargest(halves) / 1024 : farthest;
    if (gap + slack == gap) slack = farthest; // The shapes are so small that the margin would never grow.
    for (; gap + slack < farthest; slack *= 3) {
        if (kn_nearest_within(pair, kn_dzero, gap + slack, shape_hit)) return true;
    }
    return kn_nearest_within(pair, kn_dzero, farthest, shape_hit);
}
