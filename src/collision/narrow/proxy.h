// A proxy is a collider in world space, in the few floats that the batched tests take.
#ifndef KN_COLLISION_NARROW_PROXY_H
#define KN_COLLISION_NARROW_PROXY_H

#include "collision/shape/collider.h"
#include "collision/shape/convex.h"
#include "transform/transforms.h"

/// The parallelogram center ± u ± v, grown by a radius. That is a rectangle under any matrix, or a circle,
/// whose u and v are zero, so one batched test serves both. Any other shape lies within its parallelogram.
typedef struct kn_proxy2 {
    kn_vec2 center, u, v;
    float radius; ///< Or a negative KN_PROXY_ tag, which counts as a radius of 0.
    float tolerance;
} kn_proxy2;

/// The 3D proxy: a box or a sphere.
typedef struct kn_proxy3 {
    kn_vec3 center, u, v, w;
    float radius, tolerance;
    float inradius; ///< The radius of a sphere that the proxy contains.
    float unused;
} kn_proxy3;

#define KN_PROXY_ELLIPSE (-1.0f) ///< The shape is the parallelogram's inscribed ellipse.
#define KN_PROXY_HULLS (-2.0f)   ///< The shape is the collider's hull set, and the proxy is its box.
#define KN_PROXY_BOUND (-3.0f)   ///< The proxy only bounds the shape, which needs the exact test.

// The range of lengths that a proxy may have.
#define KN_MIN_PROXY_LENGTH 1e-6f
#define KN_MAX_PROXY_LENGTH 1e9f

// Limits on the angle between two axes. Three axes that are over 60 degrees apart cannot be coplanar.
#define KN_MAX_SQUARED_COSINE2 0.75f
#define KN_MAX_SQUARED_COSINE3 0.2f

/// A batched test that does not define overlap leaves to the exact test any pair within this many tolerances
/// of touching. That covers the tolerance itself, and the rounding of the proxies and of the test.
#define KN_MARGIN_TOLERANCES 4.0f

/// A proxy's size in floats. Code for both dimensions sees a proxy as centre, axes, radius and tolerance.
static inline size_t kn_proxy_width(uint32_t dims) {
    return (dims == 2 ? sizeof(kn_proxy2) : sizeof(kn_proxy3)) / sizeof(float);
}

static inline size_t kn_radius_index(uint32_t dims) {
    return (size_t)dims * (dims + 1);
}

/// The bounds include one tolerance of margin.
static inline kn_dbox kn_bounds_of_proxy(uint32_t dims, const float *proxy) {
    const float *radius = proxy + kn_radius_index(dims);
    double margin = kn_dmax(radius[0], 0) + radius[1];
    if (dims == 2) {
        const kn_proxy2 *flat = (const kn_proxy2 *)proxy;
        return (kn_dbox){ { flat->center.x, flat->center.y, 0 },
                          { margin + fabsf(flat->u.x) + fabsf(flat->v.x),
                            margin + fabsf(flat->u.y) + fabsf(flat->v.y), 0 } };
    }
    const kn_proxy3 *solid = (const kn_proxy3 *)proxy;
    kn_dvec half = kn_dadd(kn_dadd(kn_dabs(kn_widen(solid->u)), kn_dabs(kn_widen(solid->v))),
                           kn_dabs(kn_widen(solid->w)));
    return kn_dbox_grown((kn_dbox){ kn_widen(solid->center), half }, margin);
}

/// Writes a KN_PROXY_BOUND proxy for a box.
static inline void kn_put_bounds(float *proxy, bool is_3d, kn_dbox box, double min_tolerance) {
    float tolerance = (float)kn_dmax(kn_dbox_tolerance(box), min_tolerance);
    // A proxy needs enough width that the products in its test do not underflow.
    kn_vec3 center = kn_narrow(box.center),
            half = kn_narrow(kn_dbox_grown(box, kn_max(tolerance, KN_MIN_PROXY_LENGTH)).half);
    if (is_3d) {
        *(kn_proxy3 *)proxy = (kn_proxy3){ .center = center,
                                           .u.x = half.x,
                                           .v.y = half.y,
                                           .w.z = half.z,
                                           .radius = KN_PROXY_BOUND,
                                           .tolerance = tolerance };
    } else {
        *(kn_proxy2 *)proxy =
            (kn_proxy2){ kn_xy(center), { half.x, 0 }, { 0, half.y }, KN_PROXY_BOUND, tolerance };
    }
}

/// A proxy with inverted bounds, which overlap nothing.
static inline const float *kn_no_proxy(uint32_t dims) {
    static const kn_proxy2 in_2d = { .tolerance = -INFINITY };
    static const kn_proxy3 in_3d = { .tolerance = -INFINITY };
    return dims == 2 ? (const float *)&in_2d : (const float *)&in_3d;
}

/// A collider's proxy in local space.
typedef struct kn_local_proxy {
    kn_vec2 half, offset; ///< A `half` of 0 follows the entity's box.
    float half_z, offset_z;
    float tag; ///< A KN_PROXY_ tag, or 0 for a rectangle or a box. A sphere has KN_PROXY_ELLIPSE.
    /// 1 if the offset is from the middle of the entity's box, and 0 if from its origin.
    float middle_weight;
} kn_local_proxy;

/// Too large for the kernels, so they skip it and the proxy comes from the world shape.
static const kn_local_proxy kn_no_local_proxy = { .half = { INFINITY, INFINITY } };

kn_local_proxy kn_local_proxy_of(const kn_collider *collider);

/// The inputs from which proxies are computed, by slot.
typedef struct kn_proxy_sources {
    const kn_local_proxy *local_proxies;
    kn_pose_tables poses;
} kn_proxy_sources;

#endif
