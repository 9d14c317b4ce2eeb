// The overlap test of eight pairs of 3D proxies at a time. It decides the clear cases, and leaves the rest to
// the exact test.
#include "collision/lanes.h"

// The cross product of two nearly parallel edges is mostly rounding error. Its face of the Minkowski
// difference is then a sliver, and missing that overestimates the depth by less than this fraction of the
// boxes' size.
#define SLIVER_DEPTH (1.0f / 2048)

typedef struct proxies3 {
    vectors3 center, axes[3];
    kn_f8 radius, tolerance, inradius;
} proxies3;

KN_LANES vectors3 cross3(vectors3 a, vectors3 b) {
    return (vectors3){ cross((vectors){ a.y, a.z }, (vectors){ b.y, b.z }),
                       cross((vectors){ a.z, a.x }, (vectors){ b.z, b.x }),
                       cross((vectors){ a.x, a.y }, (vectors){ b.x, b.y }) };
}

// The L1 norm: a cheap upper bound on the length.
KN_LANES kn_f8 rough_length(vectors3 a) {
    return kn_f8_add(kn_f8_add(kn_f8_abs(a.x), kn_f8_abs(a.y)), kn_f8_abs(a.z));
}

KN_LANES kn_f8 reach_along(const vectors3 axes[3], vectors3 direction) {
    return rough_length(
        (vectors3){ dot3(axes[0], direction), dot3(axes[1], direction), dot3(axes[2], direction) });
}

KN_LANES proxies3 gather_proxies3(const float *proxies, const uint32_t leaves[8]) {
    kn_rows rows = kn_rows_of(proxies, kn_proxy_width(3), leaves);
    kn_f8 f[16];
    kn_gather(rows, 16, f);
    return (proxies3){ { f[0], f[1], f[2] },
                       { { f[3], f[4], f[5] }, { f[6], f[7], f[8] }, { f[9], f[10], f[11] } },
                       f[12],
                       f[13],
                       f[14] };
}

KN_LANES kn_f8 margin_between(const proxies3 *a, const proxies3 *b) {
    return kn_f8_mul(kn_f8_max(a->tolerance, b->tolerance), kn_f8_splat(KN_MARGIN_TOLERANCES));
}

KN_LANES lane_results results_of(const proxies3 *a, const proxies3 *b, kn_u8 is_apart, kn_u8 is_deep) {
    kn_u8 is_bound = kn_f8_less(kn_f8_min(a->radius, b->radius), kn_f8_splat(0));
    uint32_t overlapping = kn_u8_bits(kn_u8_and_not(is_deep, is_bound));
    return (lane_results){ overlapping, ~(overlapping | kn_u8_bits(is_apart)) };
}

// Treats one proxy as a box and the other as its inscribed sphere. A point of the box well inside the sphere
// proves an overlap, and the axis from that point to the centre may prove a gap. Unless the box is skewed
// that point is the nearest, so with a true sphere one of the two holds.
KN_LANES lane_results collide_with_sphere(const proxies3 *a, const proxies3 *b) {
    kn_u8 a_is_sphere = kn_f8_less(kn_f8_splat(0), a->radius);
    vectors3 center = minus3(b->center, a->center), away = center;
    for (int i = 0; i < 3; i++) {
        vectors3 axis = { kn_f8_select(a_is_sphere, b->axes[i].x, a->axes[i].x),
                          kn_f8_select(a_is_sphere, b->axes[i].y, a->axes[i].y),
                          kn_f8_select(a_is_sphere, b->axes[i].z, a->axes[i].z) };
        away = minus3(away, times3(axis, fraction_along(dot3(away, axis), dot3(axis, axis))));
    }
    kn_f8 radii = kn_f8_add(at_least_zero(a->radius), at_least_zero(b->radius)),
          margin = margin_between(a, b);
    kn_f8 distance = kn_f8_sqrt(dot3(away, away));
    kn_f8 gap =
        kn_f8_sub(dot3(center, away), kn_f8_add(reach_along(a->axes, away), reach_along(b->axes, away)));
    return results_of(a, b, kn_f8_less(kn_f8_mul(kn_f8_add(radii, margin), distance), gap),
                      kn_f8_less(kn_f8_add(distance, margin), kn_f8_select(a_is_sphere, radii, b->inradius)));
}

// The separating axis test: each two of the six axes span a face of the Minkowski difference.
KN_LANES lane_results collide_boxes(const proxies3 *a, const proxies3 *b) {
    kn_f8 size = kn_f8_splat(0);
    for (int i = 0; i < 3; i++)
        size = kn_f8_add(size, kn_f8_max(rough_length(a->axes[i]), rough_length(b->axes[i])));
    // Work in units of `size`, so that products of three lengths stay in range.
    kn_f8 unit = kn_f8_div(kn_f8_splat(1), size), margin = kn_f8_mul(margin_between(a, b), unit);
    kn_f8 min_gap = kn_f8_sub(kn_f8_splat(0), margin),
          min_depth = kn_f8_add(margin, kn_f8_splat(SLIVER_DEPTH));
    vectors3 between = times3(minus3(b->center, a->center), unit), axes[6];
    for (int i = 0; i < 3; i++)
        axes[i] = times3(a->axes[i], unit), axes[3 + i] = times3(b->axes[i], unit);

    kn_u8 is_apart = kn_u8_splat(0), is_shallow = is_apart;
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < i; j++) {
            vectors3 normal = cross3(axes[i], axes[j]);
            kn_f8 length = rough_length(normal);
            kn_f8 depth = kn_f8_sub(kn_f8_add(reach_along(axes, normal), reach_along(axes + 3, normal)),
                                    kn_f8_abs(dot3(between, normal)));
            is_apart = kn_u8_or(is_apart, kn_f8_less(depth, kn_f8_mul(min_gap, length)));
            is_shallow = kn_u8_or(is_shallow, kn_f8_less(depth, kn_f8_mul(min_depth, length)));
        }
    }
    return results_of(a, b, is_apart, kn_u8_xor(is_shallow, kn_u8_splat(UINT32_MAX)));
}

// Box pairs that the sphere test leaves undecided cost several times as much, so they are packed into full
// groups.
KN_KERNEL void test_proxies3(const float *first, const float *second, const kn_candidates *batch,
                             kn_overlap_results *out) {
    kn_selection boxes;
    size_t overlapping = 0, unsure = 0, box_count = 0;
    for (uint32_t i = 0; i < batch->count; i += 8) {
        proxies3 a = gather_proxies3(first, batch->first + i), b = gather_proxies3(second, batch->second + i);
        lane_results results = collide_with_sphere(&a, &b);
        uint32_t lanes = kn_first_lanes(batch->count - i);
        uint32_t spheres = lanes & kn_u8_bits(kn_f8_less(kn_f8_splat(0), kn_f8_max(a.radius, b.radius)));
        overlapping = kn_append_lanes(out->overlapping.indices, overlapping, results.overlapping & lanes, i);
        unsure = kn_append_lanes(out->unsure.indices, unsure, results.unsure & spheres, i);
        box_count = kn_append_lanes(boxes.indices, box_count, results.unsure & lanes & ~spheres, i);
    }
    for (uint32_t i = 0; i < box_count; i += 8) {
        uint32_t indices[8], leaves[2][8];
        for (uint32_t lane = 0; lane < 8; lane++) {
            indices[lane] = boxes.indices[i + lane < box_count ? i + lane : i];
            leaves[0][lane] = batch->first[indices[lane]];
            leaves[1][lane] = batch->second[indices[lane]];
        }
        proxies3 a = gather_proxies3(first, leaves[0]), b = gather_proxies3(second, leaves[1]);
        lane_results results = collide_boxes(&a, &b);
        for (uint32_t lane = 0; lane < 8 && i + lane < box_count; lane++) {
            out->overlapping.indices[overlapping] = out->unsure.indices[unsure] = indices[lane];
            overlapping += results.overlapping >> lane & 1;
            unsure += results.unsure >> lane & 1;
        }
    }
    out->overlapping.count = (uint32_t)overlapping;
    out->unsure.count = (uint32_t)unsure;
}
