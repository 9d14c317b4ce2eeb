// The narrow phase's kernel: eight pairs of bodies at a time. Include it after one backend of the SIMD layer.
//
// Swapping the two bodies changes no bit of the answer, so it does not depend on the shape of the BVH.
#include "collision/kernels.h"

#define KN_NARROW_KERNELS .test_bodies = test_bodies

typedef struct vectors {
    kn_f8 x, y;
} vectors;

typedef struct bodies8 {
    vectors center, u, v;
    kn_f8 radius, tolerance;
} bodies8;

KN_LANES vectors plus(vectors a, vectors b) {
    return (vectors){ kn_f8_add(a.x, b.x), kn_f8_add(a.y, b.y) };
}

KN_LANES vectors minus(vectors a, vectors b) {
    return (vectors){ kn_f8_sub(a.x, b.x), kn_f8_sub(a.y, b.y) };
}

KN_LANES vectors times(vectors a, kn_f8 factor) {
    return (vectors){ kn_f8_mul(a.x, factor), kn_f8_mul(a.y, factor) };
}

KN_LANES kn_f8 dot(vectors a, vectors b) {
    return kn_f8_add(kn_f8_mul(a.x, b.x), kn_f8_mul(a.y, b.y));
}

KN_LANES kn_f8 cross(vectors a, vectors b) {
    return kn_f8_sub(kn_f8_mul(a.x, b.y), kn_f8_mul(a.y, b.x));
}

KN_LANES kn_f8 sign_where(kn_u8 is_negative) {
    return kn_f8_select(is_negative, kn_f8_splat(-1), kn_f8_splat(1));
}

KN_LANES bodies8 gather_bodies(const kn_body *bodies, const uint32_t *slots) {
    kn_f8 front[4], back[4];
    kn_f8_gather4((const float *)bodies, 8, slots, front);
    kn_f8_gather4((const float *)bodies + 4, 8, slots, back);
    return (bodies8){ { front[0], front[1] },
                      { front[2], front[3] },
                      { back[0], back[1] },
                      kn_f8_max(back[2], kn_f8_splat(0)),
                      back[3] };
}

// Whether two parallelograms overlap deeply enough across one `side` of the first. Every term is a length
// times that of the side, which saves normalising it.
KN_LANES kn_u8 overlap_across(vectors side, kn_f8 own_reach, const bodies8 *other, vectors between,
                              kn_f8 tolerance) {
    kn_f8 other_reach = kn_f8_add(kn_f8_abs(cross(side, other->u)), kn_f8_abs(cross(side, other->v)));
    kn_f8 depth = kn_f8_sub(kn_f8_add(own_reach, other_reach), kn_f8_abs(cross(side, between)));
    return kn_f8_less(kn_f8_mul(tolerance, kn_f8_sqrt(dot(side, side))), depth);
}

KN_LANES kn_u8 overlap_across_sides(const bodies8 *own, const bodies8 *other, vectors between,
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
    kn_f8 fraction = kn_f8_div(dot(offset, along), kn_f8_max(dot(along, along), kn_f8_splat(FLT_MIN)));
    offset = minus(offset, times(along, kn_f8_max(kn_f8_min(fraction, kn_f8_splat(1)), kn_f8_splat(-1))));
    return dot(offset, offset);
}

// Where a body is a circle, its u and v are zero, so the sums are the other's.
KN_LANES kn_f8 depth_with_circle(const bodies8 *a, const bodies8 *b, vectors a_to_b) {
    vectors u = plus(a->u, b->u), v = plus(a->v, b->v);
    vectors center = times(a_to_b, sign_where(kn_f8_less(b->radius, a->radius)));
    kn_f8 reach = kn_f8_abs(cross(u, v));
    kn_u8 is_inside = kn_u8_and(kn_f8_less(kn_f8_abs(cross(u, center)), reach),
                                kn_f8_less(kn_f8_abs(cross(v, center)), reach));
    kn_f8 distance =
        kn_f8_sqrt(kn_f8_min(squared_distance_to_edge(center, u, v), squared_distance_to_edge(center, v, u)));
    return kn_f8_sub(kn_f8_add(a->radius, b->radius), kn_f8_mul(distance, sign_where(is_inside)));
}

KN_LANES uint32_t overlapping_bodies(bodies8 a, bodies8 b) {
    vectors a_to_b = minus(b.center, a.center);
    kn_f8 tolerance = kn_f8_max(a.tolerance, b.tolerance);

    // A circle's sides have no length, so it always fails the first test.
    kn_u8 as_parallelograms = kn_u8_and(overlap_across_sides(&a, &b, a_to_b, tolerance),
                                        overlap_across_sides(&b, &a, a_to_b, tolerance));
    kn_u8 has_circle = kn_f8_less(kn_f8_splat(0), kn_f8_add(a.radius, b.radius));
    kn_u8 with_circle = kn_u8_and(has_circle, kn_f8_less(tolerance, depth_with_circle(&a, &b, a_to_b)));
    return kn_u8_bits(kn_u8_or(as_parallelograms, with_circle));
}

KN_KERNEL uint32_t test_bodies(const kn_body *bodies, const kn_candidates *batch, uint32_t *passed) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count; i += 8) {
        uint32_t lanes = overlapping_bodies(gather_bodies(bodies, batch->first + i),
                                            gather_bodies(bodies, batch->second + i));
        kn_u8_store_lane_numbers(passed + count, lanes, i);
        count += kn_lane_counts[lanes];
    }
    return count;
}
