// The overlap test of eight pairs of hulls at a time, by Minkowski portal refinement. It decides the clear
// cases, and leaves the rest to the exact test.
//
// Two hulls overlap if their Minkowski difference contains `delta`, the vector between their inner points. A
// chord of the difference that crosses the ray along `delta` is pushed outwards one support point at a time,
// until `delta` is well behind the chord, or a support line separates it from the difference.
#include "collision/lanes.h"

enum {
    MAX_CHORDS = 10
};

// Below this length, squares lose their precision.
#define MIN_MARGIN 1e-12f

typedef struct hulls {
    proxies2 proxy;
    vectors corners[KN_HULL_CORNERS], radii;
    vectors inner; // In world space, relative to the proxy's centre.
    kn_f8 inradius;
} hulls;

KN_LANES vectors out_of_box(const proxies2 *proxy, vectors local) {
    return plus(times(proxy->u, local.x), times(proxy->v, local.y));
}

KN_LANES vectors pick(kn_u8 mask, vectors yes, vectors no) {
    return (vectors){ kn_f8_select(mask, yes.x, no.x), kn_f8_select(mask, yes.y, no.y) };
}

KN_LANES kn_f8 inverse_length(kn_f8 square) {
    return kn_f8_div(kn_f8_splat(1), kn_f8_sqrt(kn_f8_max(square, kn_f8_splat(FLT_MIN))));
}

KN_LANES void gather_hulls(const kn_hull_pair *pairs, uint32_t left, int side, hulls *out) {
    kn_rows proxies, hull_list;
    for (uint32_t lane = 0; lane < 8; lane++) {
        const kn_hull_pair *pair = &pairs[lane < left ? lane : 0];
        proxies.at[lane] = (const float *)pair->proxies[side];
        hull_list.at[lane] = (const float *)pair->hulls[side];
    }
    kn_f8 f[sizeof(kn_hull) / sizeof(float)];
    kn_gather(hull_list, KN_COUNT_OF(f), f);
    const proxies2 proxy = gather_proxies2(proxies);
    out->proxy = proxy;
    for (size_t i = 0; i < KN_HULL_CORNERS; i++)
        out->corners[i] = (vectors){ f[2 * i], f[2 * i + 1] };
    const kn_f8 *rest = f + offsetof(kn_hull, inner) / sizeof(float);
    out->inner = out_of_box(&proxy, (vectors){ rest[0], rest[1] });
    out->radii = (vectors){ rest[4], rest[5] };
    kn_f8 min_stretch = kn_f8_mul(kn_f8_abs(cross(proxy.u, proxy.v)),
                                  inverse_length(kn_f8_add(dot(proxy.u, proxy.u), dot(proxy.v, proxy.v))));
    out->inradius = kn_f8_add(kn_f8_mul(rest[6], min_stretch), at_least_zero(proxy.radius));
}

// The support point along a unit direction, relative to the inner point.
KN_LANES vectors farthest_point(const hulls *hull, vectors direction) {
    vectors local = { dot(hull->proxy.u, direction), dot(hull->proxy.v, direction) }, best = hull->corners[0];
    kn_f8 farthest = dot(best, local);
    for (int i = 1; i < KN_HULL_CORNERS; i++) {
        kn_f8 along = dot(hull->corners[i], local);
        best = pick(kn_f8_less(farthest, along), hull->corners[i], best);
        farthest = kn_f8_max(farthest, along);
    }
    vectors on_circle = { kn_f8_mul(local.x, hull->radii.x), kn_f8_mul(local.y, hull->radii.y) };
    on_circle = times(on_circle, inverse_length(dot(on_circle, on_circle)));
    best =
        plus(best, (vectors){ kn_f8_mul(on_circle.x, hull->radii.x), kn_f8_mul(on_circle.y, hull->radii.y) });
    return plus(out_of_box(&hull->proxy, best), times(direction, at_least_zero(hull->proxy.radius)));
}

KN_LANES vectors negated(vectors a) {
    return times(a, kn_f8_splat(-1));
}

KN_LANES vectors turned_right(vectors a) {
    return (vectors){ a.y, kn_f8_sub(kn_f8_splat(0), a.x) };
}

KN_LANES kn_u8 collide_hulls(const hulls *a, const hulls *b) {
    vectors delta = plus(minus(b->proxy.center, a->proxy.center), minus(b->inner, a->inner));
    kn_f8 margin = kn_f8_max(
        kn_f8_mul(kn_f8_max(a->proxy.tolerance, b->proxy.tolerance), kn_f8_splat(KN_MARGIN_TOLERANCES)),
        kn_f8_splat(MIN_MARGIN));
    // The difference contains a disc of this radius. Being convex, it then contains a disc of radius `margin`
    // about any point that is at most the fraction `deep` of the way to its boundary.
    kn_f8 inradius = kn_f8_add(a->inradius, b->inradius),
          deep = kn_f8_sub(kn_f8_splat(1), kn_f8_div(margin, inradius));
    kn_f8 square = dot(delta, delta);
    kn_u8 is_deep = kn_f8_less(kn_f8_add(kn_f8_sqrt(square), margin), inradius), is_apart = kn_u8_splat(0);
    kn_u8 is_open = kn_u8_and_not(kn_f8_less(kn_f8_add(margin, margin), inradius), is_deep);

    vectors right = times(turned_right(delta), kn_f8_mul(inradius, inverse_length(square))),
            left = negated(right);
    for (int i = 0; i < MAX_CHORDS && kn_u8_bits(is_open); i++) {
        vectors outward = turned_right(minus(left, right));
        outward = times(outward, inverse_length(dot(outward, outward)));
        vectors corner = minus(farthest_point(a, outward), farthest_point(b, negated(outward)));
        is_apart =
            kn_u8_or(is_apart, kn_u8_and(is_open, kn_f8_less(margin, dot(minus(delta, corner), outward))));

        kn_u8 is_left = kn_f8_less(kn_f8_splat(0), cross(delta, corner));
        left = pick(is_left, corner, left);
        right = pick(is_left, right, corner);
        // The second test matters only when the chord is so short that its direction is rounding error.
        vectors chord = minus(left, right);
        kn_u8 is_behind =
            kn_u8_and(kn_f8_less(cross(delta, chord), kn_f8_mul(deep, cross(right, chord))),
                      kn_f8_less(square, kn_f8_mul(deep, kn_f8_max(dot(delta, left), dot(delta, right)))));
        is_open = kn_u8_and_not(is_open, is_apart);
        is_deep = kn_u8_or(is_deep, kn_u8_and(is_open, is_behind));
        is_open = kn_u8_and_not(is_open, is_deep);
    }
    kn_u8 unsure = kn_u8_and_not(kn_u8_splat(KN_UNSURE), kn_u8_or(is_apart, is_deep));
    return kn_u8_or(unsure, kn_u8_and(is_deep, kn_u8_splat(KN_OVERLAPPING)));
}

KN_KERNEL void test_hulls(const kn_hull_pair *pairs, uint32_t count, uint32_t *results) {
    for (uint32_t i = 0; i < count; i += 8) {
        hulls sides[2];
        for (int side = 0; side < 2; side++)
            gather_hulls(pairs + i, count - i, side, &sides[side]);
        kn_u8_store(results + i, collide_hulls(&sides[0], &sides[1]));
    }
}

// Culling pairs of hulls

// The projection on one axis of each hull of a collider.
typedef struct spans {
    kn_f8 middle, half;
} spans;

KN_LANES spans spans_along(const kn_proxy2 *proxy, const kn_f8 boxes[4], kn_vec2 direction, float start) {
    kn_f8 u = kn_f8_splat(kn_dot2(proxy->u, direction)), v = kn_f8_splat(kn_dot2(proxy->v, direction));
    float margin = kn_max(proxy->radius, 0) + KN_MARGIN_TOLERANCES * proxy->tolerance + MIN_MARGIN;
    return (spans){ kn_f8_add(dot((vectors){ u, v }, (vectors){ boxes[0], boxes[1] }), kn_f8_splat(start)),
                    kn_f8_add(dot((vectors){ kn_f8_abs(u), kn_f8_abs(v) }, (vectors){ boxes[2], boxes[3] }),
                              kn_f8_splat(margin)) };
}

KN_LANES void gather_boxes(const kn_hull_list *hull_list, kn_f8 boxes[4]) {
    kn_rows rows;
    for (uint32_t lane = 0; lane < 8; lane++)
        rows.at[lane] = (const float *)&hull_list->hulls[kn_at_most(lane, hull_list->count - 1)].inner;
    kn_f8_gather4(&rows, 0, boxes);
}

// Projects along and across the line between the centres, where a gap is likeliest.
KN_KERNEL uint64_t near_hulls(const kn_hull_list *a, const kn_hull_list *b) {
    kn_vec2 delta = kn_sub2(b->proxy->center, a->proxy->center);
    float distance = sqrtf(kn_dot2(delta, delta));
    kn_vec2 along = distance > MIN_MARGIN ? kn_scale2(delta, 1 / distance) : (kn_vec2){ 1, 0 };
    kn_f8 a_boxes[4], b_boxes[4];
    gather_boxes(a, a_boxes);
    gather_boxes(b, b_boxes);
    uint64_t on_both = UINT64_MAX;
    for (int axis = 0; axis < 2; axis++, along = (kn_vec2){ -along.y, along.x }) {
        spans own = spans_along(a->proxy, a_boxes, along, 0),
              other = spans_along(b->proxy, b_boxes, along, kn_dot2(delta, along));
        float middles[8], halves[8];
        kn_f8_store(middles, own.middle);
        kn_f8_store(halves, own.half);
        uint64_t on_axis = 0;
        for (uint32_t i = 0; i < a->count; i++) {
            kn_u8 meet = kn_f8_less(kn_f8_abs(kn_f8_sub(other.middle, kn_f8_splat(middles[i]))),
                                    kn_f8_add(other.half, kn_f8_splat(halves[i])));
            on_axis |= (uint64_t)(kn_u8_bits(meet) & kn_first_lanes(b->count)) << 8 * i;
        }
        on_both &= on_axis;
    }
    return on_both;
}
