// The overlap test of eight pairs of 2D proxies at a time. For rectangles and circles it defines overlap.
//
// Swapping the two proxies changes no bit of the result, so the result does not depend on the shape of the
// BVH.
#include "collision/lanes.h"

// Whether two parallelograms overlap deeply enough across one `side` of the first. Every term is a length
// times that of the side, which saves normalising it.
KN_LANES kn_u8 overlap_across(vectors side, kn_f8 own_reach, const proxies2 *other, vectors between,
                              kn_f8 tolerance) {
    kn_f8 other_reach = kn_f8_add(kn_f8_abs(cross(side, other->u)), kn_f8_abs(cross(side, other->v)));
    kn_f8 depth = kn_f8_sub(kn_f8_add(own_reach, other_reach), kn_f8_abs(cross(side, between)));
    return kn_f8_less(kn_f8_mul(tolerance, kn_f8_sqrt(dot(side, side))), depth);
}

KN_LANES kn_u8 overlap_across_sides(const proxies2 *own, const proxies2 *other, vectors between,
                                    kn_f8 tolerance) {
    kn_f8 own_reach = kn_f8_abs(cross(own->u, own->v));
    return kn_u8_and(overlap_across(own->u, own_reach, other, between, tolerance),
                     overlap_across(own->v, own_reach, other, between, tolerance));
}

// The squared distance from a point to the nearer of the two edges ± `across` that run `along`.
KN_LANES kn_f8 squared_distance_to_edge(vectors point, vectors along, vectors across) {
    kn_f8 zero = kn_f8_splat(0);
    kn_u8 is_behind =
        kn_u8_xor(kn_f8_less(cross(along, point), zero), kn_f8_less(cross(along, across), zero));
    vectors offset = minus(point, times(across, sign_where(is_behind)));
    offset = minus(offset, times(along, fraction_along(dot(offset, along), dot(along, along))));
    return dot(offset, offset);
}

// A circle's u and v are zero, so the sums are the other proxy's axes.
KN_LANES kn_f8 depth_with_circle(const proxies2 *a, const proxies2 *b, vectors a_to_b) {
    vectors u = plus(a->u, b->u), v = plus(a->v, b->v);
    vectors center =
        times(a_to_b, sign_where(kn_f8_less(at_least_zero(b->radius), at_least_zero(a->radius))));
    kn_f8 reach = kn_f8_abs(cross(u, v));
    kn_u8 is_inside = kn_u8_and(kn_f8_less(kn_f8_abs(cross(u, center)), reach),
                                kn_f8_less(kn_f8_abs(cross(v, center)), reach));
    kn_f8 distance =
        kn_f8_sqrt(kn_f8_min(squared_distance_to_edge(center, u, v), squared_distance_to_edge(center, v, u)));
    return kn_f8_sub(kn_f8_add(at_least_zero(a->radius), at_least_zero(b->radius)),
                     kn_f8_mul(distance, sign_where(is_inside)));
}

KN_LANES lane_results collide_proxies2(proxies2 a, proxies2 b) {
    vectors a_to_b = minus(b.center, a.center);
    kn_u8 is_bound = kn_f8_less(kn_f8_min(a.radius, b.radius), kn_f8_splat(0));
    kn_f8 tolerance = kn_f8_mul(kn_f8_max(a.tolerance, b.tolerance),
                                kn_f8_select(is_bound, kn_f8_splat(-KN_MARGIN_TOLERANCES), kn_f8_splat(1)));

    // A circle's sides have no length, so it always fails the first test.
    kn_u8 as_parallelograms = kn_u8_and(overlap_across_sides(&a, &b, a_to_b, tolerance),
                                        overlap_across_sides(&b, &a, a_to_b, tolerance));
    kn_u8 has_circle = kn_f8_less(kn_f8_splat(0), kn_f8_max(a.radius, b.radius));
    kn_u8 with_circle = kn_u8_and(has_circle, kn_f8_less(tolerance, depth_with_circle(&a, &b, a_to_b)));
    uint32_t passed = kn_u8_bits(kn_u8_or(as_parallelograms, with_circle)), bounds = kn_u8_bits(is_bound);
    return (lane_results){ passed & ~bounds, passed & bounds };
}

KN_KERNEL void test_proxies2(const float *first, const float *second, const kn_candidates *batch,
                             kn_overlap_results *out) {
    size_t overlapping = 0, unsure = 0;
    for (uint32_t i = 0; i < batch->count; i += 8) {
        lane_results results =
            collide_proxies2(gather_proxies2(kn_rows_of(first, kn_proxy_width(2), batch->first + i)),
                             gather_proxies2(kn_rows_of(second, kn_proxy_width(2), batch->second + i)));
        uint32_t lanes = kn_first_lanes(batch->count - i);
        overlapping = kn_append_lanes(out->overlapping.indices, overlapping, results.overlapping & lanes, i);
        unsure = kn_append_lanes(out->unsure.indices, unsure, results.unsure & lanes, i);
    }
    out->overlapping.count = (uint32_t)overlapping;
    out->unsure.count = (uint32_t)unsure;
}
