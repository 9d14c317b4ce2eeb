// Shared by the kernels: vectors and proxies, eight at a time. Include after one backend of the SIMD layer.
#ifndef KN_COLLISION_LANES_H
#define KN_COLLISION_LANES_H

#include "base/lanes.h"
#include "collision/kernels.h"

typedef struct vectors {
    kn_f8 x, y;
} vectors;

typedef struct vectors3 {
    kn_f8 x, y, z;
} vectors3;

typedef struct proxies2 {
    vectors center, u, v;
    kn_f8 radius, tolerance;
} proxies2;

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

KN_LANES vectors3 plus3(vectors3 a, vectors3 b) {
    return (vectors3){ kn_f8_add(a.x, b.x), kn_f8_add(a.y, b.y), kn_f8_add(a.z, b.z) };
}

KN_LANES vectors3 minus3(vectors3 a, vectors3 b) {
    return (vectors3){ kn_f8_sub(a.x, b.x), kn_f8_sub(a.y, b.y), kn_f8_sub(a.z, b.z) };
}

KN_LANES vectors3 times3(vectors3 a, kn_f8 factor) {
    return (vectors3){ kn_f8_mul(a.x, factor), kn_f8_mul(a.y, factor), kn_f8_mul(a.z, factor) };
}

KN_LANES kn_f8 dot3(vectors3 a, vectors3 b) {
    return kn_f8_add(kn_f8_add(kn_f8_mul(a.x, b.x), kn_f8_mul(a.y, b.y)), kn_f8_mul(a.z, b.z));
}

KN_LANES kn_f8 sign_where(kn_u8 is_negative) {
    return kn_f8_select(is_negative, kn_f8_splat(-1), kn_f8_splat(1));
}

KN_LANES kn_f8 at_least_zero(kn_f8 a) {
    return kn_f8_max(a, kn_f8_splat(0));
}

/// The parameter, from -1 to 1, of the point of the segment ±axis that is nearest to p, given dot(p, axis)
/// and dot(axis, axis).
KN_LANES kn_f8 fraction_along(kn_f8 product, kn_f8 square) {
    kn_f8 fraction = kn_f8_div(product, kn_f8_max(square, kn_f8_splat(FLT_MIN)));
    return kn_f8_max(kn_f8_min(fraction, kn_f8_splat(1)), kn_f8_splat(-1));
}

KN_LANES proxies2 gather_proxies2(kn_rows rows) {
    kn_f8 f[8];
    kn_gather(rows, 8, f);
    return (proxies2){ { f[0], f[1] }, { f[2], f[3] }, { f[4], f[5] }, f[6], f[7] };
}

/// Bit masks of lanes. A lane in neither mask is apart.
typedef struct lane_results {
    uint32_t overlapping, unsure;
} lane_results;

#endif
