// The arithmetic that hot loops need inlined. The public functions of the same meaning call these.
#ifndef KN_MATH_INLINE_H
#define KN_MATH_INLINE_H

#include "base/compiler.h"

#include <kaname/maths.h>

#include <float.h>
#include <math.h>

static inline bool kn_finite2(kn_vec2 v) {
    return isfinite(v.x) && isfinite(v.y);
}

static inline bool kn_finite3(kn_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool kn_finite_affine3(const kn_affine3 *m) {
    return kn_finite3(m->x) && kn_finite3(m->y) && kn_finite3(m->z) && kn_finite3(m->origin);
}

static inline float kn_min(float a, float b) {
    return a < b ? a : b;
}

static inline float kn_max(float a, float b) {
    return a > b ? a : b;
}

static inline float kn_clamp(float value, float low, float high) {
    return kn_min(kn_max(value, low), high);
}

static inline kn_vec2 kn_xy(kn_vec3 v) {
    return (kn_vec2){ v.x, v.y };
}

static inline kn_vec3 kn_with_z(kn_vec2 v, float z) {
    return (kn_vec3){ v.x, v.y, z };
}

static inline kn_vec3 kn_from_array(const float v[3]) {
    return (kn_vec3){ v[0], v[1], v[2] };
}

static inline kn_vec2 kn_from_array2(const float v[2]) {
    return (kn_vec2){ v[0], v[1] };
}

static inline float *kn_on_axis(kn_vec3 *v, int axis) {
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

static inline bool kn_equal3(kn_vec3 a, kn_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline kn_vec2 kn_add2(kn_vec2 a, kn_vec2 b) {
    return (kn_vec2){ a.x + b.x, a.y + b.y };
}

static inline float kn_dot2(kn_vec2 a, kn_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline kn_vec2 kn_sub2(kn_vec2 a, kn_vec2 b) {
    return (kn_vec2){ a.x - b.x, a.y - b.y };
}

static inline kn_vec2 kn_scale2(kn_vec2 v, float factor) {
    return (kn_vec2){ v.x * factor, v.y * factor };
}

static inline kn_vec3 kn_add3(kn_vec3 a, kn_vec3 b) {
    return (kn_vec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline kn_vec3 kn_sub3(kn_vec3 a, kn_vec3 b) {
    return (kn_vec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline kn_vec3 kn_mul3(kn_vec3 a, kn_vec3 b) {
    return (kn_vec3){ a.x * b.x, a.y * b.y, a.z * b.z };
}

static inline kn_vec3 kn_scale3(kn_vec3 v, float factor) {
    return (kn_vec3){ v.x * factor, v.y * factor, v.z * factor };
}

static inline float kn_dot3(kn_vec3 a, kn_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline kn_vec2 kn_map_vector2(const kn_affine2 *m, kn_vec2 v) {
    return kn_add2(kn_scale2(m->x, v.x), kn_scale2(m->y, v.y));
}

static inline kn_vec2 kn_map_point2(const kn_affine2 *m, kn_vec2 point) {
    return kn_add2(kn_map_vector2(m, point), m->origin);
}

static inline kn_affine2 kn_compose2(const kn_affine2 *a, const kn_affine2 *b) {
    return (kn_affine2){ kn_map_vector2(a, b->x), kn_map_vector2(a, b->y), kn_map_point2(a, b->origin) };
}

static inline kn_vec3 kn_map_vector3(const kn_affine3 *m, kn_vec3 v) {
    return kn_add3(kn_add3(kn_scale3(m->x, v.x), kn_scale3(m->y, v.y)), kn_scale3(m->z, v.z));
}

static inline kn_vec3 kn_map_point3(const kn_affine3 *m, kn_vec3 point) {
    return kn_add3(kn_map_vector3(m, point), m->origin);
}

static inline kn_affine3 kn_compose3(const kn_affine3 *a, const kn_affine3 *b) {
    return (kn_affine3){ kn_map_vector3(a, b->x), kn_map_vector3(a, b->y), kn_map_vector3(a, b->z),
                         kn_map_point3(a, b->origin) };
}

/// A determinant this much smaller than its terms is only their rounding error, and the matrix is singular.
/// Comparing with zero would miss a rotated child of a parent with scale 0.
#define KN_SINGULAR_RATIO (4 * FLT_EPSILON)

static inline bool kn_is_singular2(kn_vec2 u, kn_vec2 v) {
    return !(fabsf(u.x * v.y - u.y * v.x) > KN_SINGULAR_RATIO * (fabsf(u.x * v.y) + fabsf(u.y * v.x)));
}

#endif
