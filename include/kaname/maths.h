// Vectors, rotations and matrices.
//
// Axes are right-handed. Angles are radians, and a positive one turns +X towards +Y: clockwise on a y-down
// screen. Matrices are column-major and act on column vectors. Euler angles (x, y, z) mean Rz * Ry * Rx.
// Every function here gives the same bits on every platform. None reports an error: given NaN or infinity, it
// returns what the arithmetic makes of that.
#ifndef KN_MATHS_H
#define KN_MATHS_H

#include "base.h"

#define KN_PI 3.14159265358979323846f

typedef struct kn_vec2 {
    float x, y;
} kn_vec2;

typedef struct kn_vec3 {
    float x, y, z;
} kn_vec3;

typedef struct kn_vec4 {
    float x, y, z, w;
} kn_vec4;

typedef struct kn_quat {
    float x, y, z, w;
} kn_quat;

/// An affine matrix by its columns: where the axes point, and where the origin goes.
typedef struct kn_affine2 {
    kn_vec2 x, y, origin;
} kn_affine2;

typedef struct kn_affine3 {
    kn_vec3 x, y, z, origin;
} kn_affine3;

/// Sixteen floats as graphics APIs take them.
typedef struct kn_mat4 {
    float m[16];
} kn_mat4;

/// Scale, then rotate, then move.
typedef struct kn_transform {
    kn_vec3 position;
    kn_quat rotation;
    kn_vec3 scale;
} kn_transform;

/// A box along the axes.
typedef struct kn_bounds2 {
    kn_vec2 min, max;
} kn_bounds2;

typedef struct kn_bounds3 {
    kn_vec3 min, max;
} kn_bounds3;

static const kn_vec2 kn_vec2_zero = { 0, 0 };
static const kn_vec2 kn_vec2_one = { 1, 1 };
static const kn_vec3 kn_vec3_zero = { 0, 0, 0 };
static const kn_vec3 kn_vec3_one = { 1, 1, 1 };
static const kn_vec4 kn_vec4_zero = { 0, 0, 0, 0 };
static const kn_vec4 kn_vec4_one = { 1, 1, 1, 1 };
static const kn_vec4 kn_vec4_origin = { 0, 0, 0, 1 }; ///< The origin as a homogeneous point.
static const kn_quat kn_quat_identity = { 0, 0, 0, 1 };
static const kn_affine2 kn_affine2_identity = { { 1, 0 }, { 0, 1 }, { 0, 0 } };
static const kn_affine3 kn_affine3_identity = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } };
static const kn_transform kn_transform_identity = { { 0, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 } };

// Angles

KN_API float kn_radians(float degrees);
KN_API float kn_degrees(float radians);

/// The float nearest to a quarter turn has an exact sine and cosine: 0, 1 or -1.
KN_API float kn_sin(float radians);
KN_API float kn_cos(float radians);

/// The angle of (x, y), from -pi to pi; 0 for (0, 0).
KN_API float kn_atan2(float y, float x);

/// Goes from `from` towards `to` by at most `most`, and ends on it exactly: for speeding up and for turning.
/// An angle goes the short way round.
KN_API float kn_towards(float from, float to, float most);
KN_API float kn_angle_towards(float from, float to, float most);

// Vectors. Normalising a zero vector gives zero.

KN_API kn_vec2 kn_vec2_polar(float length, float radians);

KN_API kn_vec2 kn_vec2_add(kn_vec2 a, kn_vec2 b);
KN_API kn_vec2 kn_vec2_sub(kn_vec2 a, kn_vec2 b);
KN_API kn_vec2 kn_vec2_mul(kn_vec2 a, kn_vec2 b); ///< Axis by axis.
KN_API kn_vec2 kn_vec2_scale(kn_vec2 v, float factor);
KN_API kn_vec2 kn_vec2_lerp(kn_vec2 from, kn_vec2 to, float fraction);
KN_API kn_vec2 kn_vec2_towards(kn_vec2 from, kn_vec2 to, float most);
KN_API kn_vec2 kn_vec2_clamp(kn_vec2 v, kn_vec2 low, kn_vec2 high); ///< Axis by axis.
KN_API kn_vec2 kn_vec2_normalize(kn_vec2 v);
KN_API kn_vec2 kn_vec2_rotate(kn_vec2 v, float radians);
KN_API float kn_vec2_dot(kn_vec2 a, kn_vec2 b);
KN_API float kn_vec2_cross(kn_vec2 a, kn_vec2 b);
KN_API float kn_vec2_length(kn_vec2 v);
KN_API float kn_vec2_distance(kn_vec2 a, kn_vec2 b);

KN_API kn_vec3 kn_vec3_add(kn_vec3 a, kn_vec3 b);
KN_API kn_vec3 kn_vec3_sub(kn_vec3 a, kn_vec3 b);
KN_API kn_vec3 kn_vec3_mul(kn_vec3 a, kn_vec3 b); ///< Axis by axis.
KN_API kn_vec3 kn_vec3_scale(kn_vec3 v, float factor);
KN_API kn_vec3 kn_vec3_lerp(kn_vec3 from, kn_vec3 to, float fraction);
KN_API kn_vec3 kn_vec3_towards(kn_vec3 from, kn_vec3 to, float most);
KN_API kn_vec3 kn_vec3_clamp(kn_vec3 v, kn_vec3 low, kn_vec3 high); ///< Axis by axis.
KN_API kn_vec3 kn_vec3_normalize(kn_vec3 v);
KN_API kn_vec3 kn_vec3_rotate(kn_vec3 v, kn_quat rotation);
KN_API float kn_vec3_dot(kn_vec3 a, kn_vec3 b);
KN_API kn_vec3 kn_vec3_cross(kn_vec3 a, kn_vec3 b);
KN_API float kn_vec3_length(kn_vec3 v);
KN_API float kn_vec3_distance(kn_vec3 a, kn_vec3 b);

// Quaternions. A rotation has length 1; q and -q are the same one.

/// `axis` may have any length; a zero axis gives the identity.
KN_API kn_quat kn_quat_from_axis_angle(kn_vec3 axis, float radians);
KN_API kn_quat kn_quat_from_euler(kn_vec3 radians);

/// y is within a quarter turn either way, x and z within a half. At the poles, where only their sum or
/// difference matters, x is 0.
KN_API kn_vec3 kn_quat_to_euler(kn_quat q);

/// Turns by `b` and then by `a`.
KN_API kn_quat kn_quat_mul(kn_quat a, kn_quat b);

/// The opposite rotation.
KN_API kn_quat kn_quat_inverse(kn_quat q);

/// A zero quaternion gives the identity.
KN_API kn_quat kn_quat_normalize(kn_quat q);

/// Turns at an even rate, the short way round.
KN_API kn_quat kn_quat_slerp(kn_quat from, kn_quat to, float fraction);

// Matrices. A product applies `b` and then `a`. Inverting gives false, and writes nothing, for a flat matrix
// or a null pointer.

KN_API kn_affine2 kn_affine2_mul(kn_affine2 a, kn_affine2 b);
KN_API kn_vec2 kn_affine2_point(kn_affine2 m, kn_vec2 point);
KN_API kn_vec2 kn_affine2_vector(kn_affine2 m, kn_vec2 vector); ///< Leaves out the origin.
KN_API float kn_affine2_determinant(kn_affine2 m);              ///< Negative for a mirror.
KN_API bool kn_affine2_invert(kn_affine2 m, kn_affine2 *inverse);
KN_API kn_affine3 kn_affine2_to_affine3(kn_affine2 m);

KN_API kn_affine3 kn_affine3_mul(kn_affine3 a, kn_affine3 b);
KN_API kn_vec3 kn_affine3_point(kn_affine3 m, kn_vec3 point);
KN_API kn_vec3 kn_affine3_vector(kn_affine3 m, kn_vec3 vector);
KN_API float kn_affine3_determinant(kn_affine3 m);
KN_API bool kn_affine3_invert(kn_affine3 m, kn_affine3 *inverse);
KN_API kn_affine2 kn_affine3_to_affine2(kn_affine3 m); ///< The XY part.

KN_API kn_mat4 kn_affine3_to_mat4(kn_affine3 m);
KN_API kn_affine3 kn_mat4_to_affine3(kn_mat4 m); ///< Drops the bottom row.
KN_API kn_vec4 kn_mat4_apply(kn_mat4 m, kn_vec4 v);

KN_API kn_affine3 kn_transform_to_affine3(kn_transform transform);

/// Loses any shear, and puts a mirror in the x scale.
KN_API kn_transform kn_affine3_to_transform(kn_affine3 m);

#endif
