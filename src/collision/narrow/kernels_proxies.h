// Computing eight proxies at a time. A matrix that is very skewed, or far out of the usual range, is left to
// the exact test, so that no proxy test need handle overflow or loss of precision.
#include "collision/lanes.h"

// How far the squared lengths of a sphere's axes may differ. The sphere's tolerance grows to cover that.
#define ROUNDNESS (8 * KN_OVERLAP_TOLERANCE)

KN_LANES kn_f8 own_or(kn_f8 own_half, kn_f8 size) {
    return kn_f8_select(kn_f8_less(kn_f8_splat(0), own_half), own_half, kn_f8_mul(size, kn_f8_splat(0.5f)));
}

KN_LANES kn_u8 is_round_tag(kn_f8 tag) {
    return kn_f8_less(kn_f8_abs(kn_f8_sub(tag, kn_f8_splat(KN_PROXY_ELLIPSE))), kn_f8_splat(0.5f));
}

// Whether two axes are long enough and far enough from parallel. False for NaN.
KN_LANES kn_u8 are_apart(kn_f8 uu, kn_f8 vv, kn_f8 uv, float max_squared_cosine) {
    return kn_u8_and(
        kn_f8_less(kn_f8_splat(KN_MIN_PROXY_LENGTH * KN_MIN_PROXY_LENGTH), kn_f8_min(uu, vv)),
        kn_f8_less(kn_f8_mul(uv, uv), kn_f8_mul(kn_f8_mul(uu, vv), kn_f8_splat(max_squared_cosine))));
}

KN_LANES kn_f8 abs_sum(kn_f8 a, kn_f8 b) {
    return kn_f8_add(kn_f8_abs(a), kn_f8_abs(b));
}

KN_LANES kn_u8 is_near(kn_f8 reach) {
    return kn_f8_less(reach, kn_f8_splat(KN_MAX_PROXY_LENGTH));
}

// Returns the mask of the lanes whose proxies are valid.
KN_LANES uint32_t make_group2(const kn_proxy_sources *sources, const uint32_t slots[8],
                              float *const proxies[8]) {
    kn_f8 local_proxy[8], placement[12];
    kn_gather(KN_ROWS_OF(sources->local_proxies, slots), 8, local_proxy);
    kn_gather(KN_ROWS_OF(sources->poses.placements, slots), 12, placement);
    const kn_f8 *box = placement, *m = placement + 4;
    vectors x = { m[0], m[1] }, y = { m[2], m[3] }, origin = { m[4], m[5] };

    kn_u8 is_circle = is_round_tag(local_proxy[6]);
    kn_f8 shortest = kn_f8_min(box[0], box[1]);
    vectors u = times(x, own_or(local_proxy[0], kn_f8_select(is_circle, shortest, box[0])));
    vectors v = times(y, own_or(local_proxy[1], kn_f8_select(is_circle, shortest, box[1])));
    vectors local =
        plus(times((vectors){ box[2], box[3] }, local_proxy[7]), (vectors){ local_proxy[2], local_proxy[3] });
    vectors center = plus(plus(times(x, local.x), times(y, local.y)), origin);
    kn_u8 is_made = are_apart(dot(u, u), dot(v, v), dot(u, v), KN_MAX_SQUARED_COSINE2);

    vectors across = { u.x, v.x }, down = { u.y, v.y };
    vectors extent = { kn_f8_select(is_circle, kn_f8_sqrt(dot(across, across)), abs_sum(u.x, v.x)),
                       kn_f8_select(is_circle, kn_f8_sqrt(dot(down, down)), abs_sum(u.y, v.y)) };
    vectors reach = plus((vectors){ kn_f8_abs(center.x), kn_f8_abs(center.y) }, extent);
    is_made = kn_u8_and(is_made, kn_u8_and(is_near(reach.x), is_near(reach.y)));
    kn_f8 farthest = kn_f8_max(kn_f8_max(reach.x, reach.y), placement[10]);

    // A circle stays a circle under rotation and reflection.
    kn_f8 stretch = kn_f8_min(abs_sum(kn_f8_sub(u.x, v.y), kn_f8_add(u.y, v.x)),
                              abs_sum(kn_f8_add(u.x, v.y), kn_f8_sub(u.y, v.x)));
    kn_u8 is_round = kn_u8_and_not(is_circle, kn_f8_less(kn_f8_splat(0), stretch));
    kn_f8 kept = kn_f8_select(is_round, kn_f8_splat(0), kn_f8_splat(1));
    u = times(u, kept), v = times(v, kept);
    kn_f8_scatter4(proxies, 0, (kn_f8[]){ center.x, center.y, u.x, u.y });
    kn_f8_scatter4(proxies, 4,
                   (kn_f8[]){ v.x, v.y, kn_f8_select(is_round, extent.x, local_proxy[6]),
                              kn_f8_mul(farthest, kn_f8_splat(KN_OVERLAP_TOLERANCE)) });
    return kn_u8_bits(is_made);
}

KN_LANES kn_f8 reach_of(kn_f8 center, kn_f8 u, kn_f8 v, kn_f8 w) {
    return kn_f8_add(abs_sum(center, u), abs_sum(v, w));
}

KN_LANES uint32_t make_group3(const kn_proxy_sources *sources, const uint32_t slots[8],
                              float *const proxies[8]) {
    kn_rows placements = KN_ROWS_OF(sources->poses.placements, slots),
            depths = KN_ROWS_OF(sources->poses.depths, slots);
    kn_f8 local_proxy[8], box[4], end[4], depth[4], m[16];
    kn_gather(KN_ROWS_OF(sources->local_proxies, slots), 8, local_proxy);
    kn_f8_gather4(&placements, 0, box);
    kn_f8_gather4(&placements, 8, end);
    kn_f8_gather4(&depths, 4, depth);
    kn_gather(KN_ROWS_OF(sources->poses.worlds3, slots), 16, m);
    vectors3 x = { m[0], m[1], m[2] }, y = { m[4], m[5], m[6] }, z = { m[8], m[9], m[10] },
             origin = { m[12], m[13], m[14] };

    kn_u8 is_sphere = is_round_tag(local_proxy[6]);
    kn_f8 shortest = kn_f8_min(kn_f8_min(box[0], box[1]), depth[1]);
    vectors3 u = times3(x, own_or(local_proxy[0], kn_f8_select(is_sphere, shortest, box[0])));
    vectors3 v = times3(y, own_or(local_proxy[1], kn_f8_select(is_sphere, shortest, box[1])));
    vectors3 w = times3(z, own_or(local_proxy[4], kn_f8_select(is_sphere, shortest, depth[1])));
    vectors3 local = plus3(times3((vectors3){ box[2], box[3], depth[2] }, local_proxy[7]),
                           (vectors3){ local_proxy[2], local_proxy[3], local_proxy[5] });
    vectors3 center = plus3(plus3(plus3(times3(x, local.x), times3(y, local.y)), times3(z, local.z)), origin);

    vectors3 reach = { reach_of(center.x, u.x, v.x, w.x), reach_of(center.y, u.y, v.y, w.y),
                       reach_of(center.z, u.z, v.z, w.z) };
    kn_f8 farthest = kn_f8_max(kn_f8_max(reach.x, reach.y), kn_f8_max(reach.z, end[3]));
    kn_f8 uu = dot3(u, u), vv = dot3(v, v), ww = dot3(w, w), uv = dot3(u, v), uw = dot3(u, w),
          vw = dot3(v, w);
    kn_u8 is_made = kn_u8_and(kn_u8_and(are_apart(uu, vv, uv, KN_MAX_SQUARED_COSINE3),
                                        are_apart(uu, ww, uw, KN_MAX_SQUARED_COSINE3)),
                              kn_u8_and(are_apart(vv, ww, vw, KN_MAX_SQUARED_COSINE3),
                                        is_near(kn_f8_add(kn_f8_add(reach.x, reach.y), reach.z))));

    kn_f8 skew = kn_f8_add(abs_sum(uv, uw), kn_f8_abs(vw)),
          stretch = kn_f8_add(abs_sum(kn_f8_sub(vv, uu), kn_f8_sub(ww, uu)), skew);
    // By Gershgorin's theorem, the axes shrink no direction to less than this.
    kn_f8 inradius = kn_f8_sqrt(at_least_zero(kn_f8_sub(kn_f8_min(kn_f8_min(uu, vv), ww), skew)));
    kn_u8 is_round = kn_u8_and(is_sphere, kn_f8_less(stretch, kn_f8_mul(uu, kn_f8_splat(ROUNDNESS))));
    kn_f8 radius = kn_f8_select(is_round, inradius, local_proxy[6]),
          kept = kn_f8_select(is_round, kn_f8_splat(0), kn_f8_splat(1));
    kn_f8 tolerance = kn_f8_add(kn_f8_mul(farthest, kn_f8_splat(KN_OVERLAP_TOLERANCE)),
                                kn_f8_mul(at_least_zero(radius), kn_f8_splat(ROUNDNESS)));
    u = times3(u, kept), v = times3(v, kept), w = times3(w, kept);
    kn_f8_scatter4(proxies, 0, (kn_f8[]){ center.x, center.y, center.z, u.x });
    kn_f8_scatter4(proxies, 4, (kn_f8[]){ u.y, u.z, v.x, v.y });
    kn_f8_scatter4(proxies, 8, (kn_f8[]){ v.z, w.x, w.y, w.z });
    kn_f8_scatter4(proxies, 12, (kn_f8[]){ radius, tolerance, inradius, inradius });
    return kn_u8_bits(is_made);
}

KN_KERNEL uint32_t make_proxies(uint32_t dims, const kn_proxy_sources *sources, uint32_t *slots,
                                float **proxies, uint32_t count, uint32_t *skipped) {
    for (uint32_t i = count; i % 8; i++)
        slots[i] = slots[count - 1], proxies[i] = proxies[count - 1];
    uint32_t skipped_count = 0;
    for (uint32_t i = 0; i < count; i += 8) {
        for (uint32_t lane = 0; i + KN_PROXIES_AHEAD < count && lane < 8; lane++)
            KN_PREFETCH(proxies[i + KN_PROXIES_AHEAD + lane]);
        for (uint32_t lane = 0; lane < 8; lane += 2)
            kn_prefetch_later(&sources->local_proxies[slots[i + lane]]);
        uint32_t made = dims == 2 ? make_group2(sources, slots + i, proxies + i)
                                  : make_group3(sources, slots + i, proxies + i);
        for (uint32_t lanes = ~made & kn_first_lanes(count - i); lanes; lanes &= lanes - 1)
            skipped[skipped_count++] = slots[i + kn_lowest_set_bit(lanes)];
    }
    return skipped_count;
}

KN_KERNEL kn_overlap_result test_one_pair(const kn_proxy_sources *sources) {
    static const uint32_t zeros[8], slots[8] = { 0, 1, 1, 1, 1, 1, 1, 1 };
    kn_proxy2 made[2];
    float *proxies[8];
    for (int i = 0; i < 8; i++)
        proxies[i] = (float *)&made[slots[i]];
    if (make_group2(sources, slots, proxies) != 0xFF) return KN_UNSURE;
    lane_results results = collide_proxies2(gather_proxies2(kn_rows_of(proxies[0], 0, zeros)),
                                            gather_proxies2(kn_rows_of(proxies[1], 0, zeros)));
    return results.overlapping ? KN_OVERLAPPING : results.unsure ? KN_UNSURE : KN_APART;
}
