// Vectors, rotations and matrices.
//
// Axes are right-handed. Angles are radians, and a positive angle turns +X towards +Y: clockwise on a y-down
// screen. Matrices are column-major and act on column vectors. Euler angles (x, y, z) mean Rz * Ry * Rx.
// Every function here gives the same bits on every platform. None reports an error: NaN and infinity pass
// through the arithmetic.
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

/// An affine matrix, by columns: the basis vectors, and then the translation.
typedef struct kn_affine2 {
    kn_vec2 x, y, origin;
} kn_affine2;

/// A 3D affine matrix, by columns: the basis vectors, and then the translation.
typedef struct kn_affine3 {
    kn_vec3 x, y, z, origin;
} kn_affine3;

/// A column-major 4x4 matrix, as graphics APIs take it.
typedef struct kn_mat4 {
    float m[16];
} kn_mat4;

/// A transform that scales, then rotates, then translates.
typedef struct kn_transform {
    kn_vec3 position;
    kn_quat rotation;
    kn_vec3 scale;
} kn_transform;

/// An axis-aligned bounding box (AABB) in 2D.
typedef struct kn_bounds2 {
    kn_vec2 min, max;
} kn_bounds2;

/// An axis-aligned bounding box (AABB) in 3D.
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

/// For a field of a definition in which 0 selects a default, such as a radius or a text's size. Returns
/// `value`, but for 0 a positive number too small to have any effect, so a value that shrinks to 0 ends at
/// its limit.
KN_API float kn_literal(float value);

// Angles

/// Convert between degrees and radians.
KN_API float kn_radians(float degrees);
KN_API float kn_degrees(float radians);

/// Sine and cosine. At the float nearest to a multiple of pi/2 they are exactly 0, 1 or -1.
KN_API float kn_sin(float radians);
KN_API float kn_cos(float radians);

/// The angle of the vector (x, y), from -pi to pi; 0 for (0, 0).
KN_API float kn_atan2(float y, float x);

/// Moves `from` towards `to` by at most `most`, and never overshoots.
KN_API float kn_towards(float from, float to, float most);

/// Turns the angle `from` towards `to` by at most `most` radians, along the shorter arc. Returns `to` itself
/// once it is within reach.
KN_API float kn_angle_towards(float from, float to, float most);

// 2D vectors

/// The vector with this length, at this angle from +X.
KN_API kn_vec2 kn_vec2_polar(float length, float radians);

/// The sum, difference and component-wise product of two vectors.
KN_API kn_vec2 kn_vec2_add(kn_vec2 a, kn_vec2 b);
KN_API kn_vec2 kn_vec2_sub(kn_vec2 a, kn_vec2 b);
KN_API kn_vec2 kn_vec2_mul(kn_vec2 a, kn_vec2 b);

/// Multiplies a vector by a scalar.
KN_API kn_vec2 kn_vec2_scale(kn_vec2 v, float factor);

/// Interpolates linearly: exactly `from` at 0, and exactly `to` at 1. The fraction is not clamped.
KN_API kn_vec2 kn_vec2_lerp(kn_vec2 from, kn_vec2 to, float fraction);

/// Moves `from` towards `to` by a distance of at most `most`, and never overshoots.
KN_API kn_vec2 kn_vec2_towards(kn_vec2 from, kn_vec2 to, float most);

/// Clamps each component between those of `low` and `high`.
KN_API kn_vec2 kn_vec2_clamp(kn_vec2 v, kn_vec2 low, kn_vec2 high);

/// The unit vector along `v`; zero if `v` is zero.
KN_API kn_vec2 kn_vec2_normalize(kn_vec2 v);

/// Rotates a vector from +X towards +Y.
KN_API kn_vec2 kn_vec2_rotate(kn_vec2 v, float radians);

/// The dot product, and the 2D cross product a.x * b.y - a.y * b.x.
KN_API float kn_vec2_dot(kn_vec2 a, kn_vec2 b);
KN_API float kn_vec2_cross(kn_vec2 a, kn_vec2 b);

/// The length of a vector, and the distance between two points.
KN_API float kn_vec2_length(kn_vec2 v);
KN_API float kn_vec2_distance(kn_vec2 a, kn_vec2 b);

// 3D vectors

/// The sum, difference and component-wise product of two vectors.
KN_API kn_vec3 kn_vec3_add(kn_vec3 a, kn_vec3 b);
KN_API kn_vec3 kn_vec3_sub(kn_vec3 a, kn_vec3 b);
KN_API kn_vec3 kn_vec3_mul(kn_vec3 a, kn_vec3 b);

/// Multiplies a vector by a scalar.
KN_API kn_vec3 kn_vec3_scale(kn_vec3 v, float factor);

/// Interpolates linearly: exactly `from` at 0, and exactly `to` at 1. The fraction is not clamped.
KN_API kn_vec3 kn_vec3_lerp(kn_vec3 from, kn_vec3 to, float fraction);

/// Moves `from` towards `to` by a distance of at most `most`, and never overshoots.
KN_API kn_vec3 kn_vec3_towards(kn_vec3 from, kn_vec3 to, float most);

/// Clamps each component between those of `low` and `high`.
KN_API kn_vec3 kn_vec3_clamp(kn_vec3 v, kn_vec3 low, kn_vec3 high);

/// The unit vector along `v`; zero if `v` is zero.
KN_API kn_vec3 kn_vec3_normalize(kn_vec3 v);

/// Rotates a vector by a unit quaternion.
KN_API kn_vec3 kn_vec3_rotate(kn_vec3 v, kn_quat rotation);

/// The dot product and the cross product.
KN_API float kn_vec3_dot(kn_vec3 a, kn_vec3 b);
KN_API kn_vec3 kn_vec3_cross(kn_vec3 a, kn_vec3 b);

/// The length of a vector, and the distance between two points.
KN_API float kn_vec3_length(kn_vec3 v);
KN_API float kn_vec3_distance(kn_vec3 a, kn_vec3 b);

// Quaternions. A rotation is a unit quaternion; q and -q are the same rotation.

/// The rotation about `axis`, which may have any length. A zero axis gives the identity.
KN_API kn_quat kn_quat_from_axis_angle(kn_vec3 axis, float radians);

/// The rotation Rz * Ry * Rx: about x first, then y, then z.
KN_API kn_quat kn_quat_from_euler(kn_vec3 radians);

/// The Euler angles of a rotation: y from -pi/2 to pi/2, and x and z from -pi to pi. At gimbal lock, x is 0.
KN_API kn_vec3 kn_quat_to_euler(kn_quat q);

/// The product `a * b`, which rotates by `b` and then by `a`.
KN_API kn_quat kn_quat_mul(kn_quat a, kn_quat b);

/// The inverse of a unit quaternion: its conjugate.
KN_API kn_quat kn_quat_inverse(kn_quat q);

/// Scales a quaternion to length 1. A zero quaternion gives the identity.
KN_API kn_quat kn_quat_normalize(kn_quat q);

/// Spherical linear interpolation, along the shorter arc.
KN_API kn_quat kn_quat_slerp(kn_quat from, kn_quat to, float fraction);

// Matrices

/// The product `a * b`, which applies `b` and then `a`.
KN_API kn_affine2 kn_affine2_mul(kn_affine2 a, kn_affine2 b);

/// Transform a point, or a vector, which ignores the translation.
KN_API kn_vec2 kn_affine2_point(kn_affine2 m, kn_vec2 point);
KN_API kn_vec2 kn_affine2_vector(kn_affine2 m, kn_vec2 vector);

/// The determinant, which is negative for a mirror.
KN_API float kn_affine2_determinant(kn_affine2 m);

/// Writes the inverse. Returns false, and writes nothing, if `m` is not invertible or `inverse` is null.
KN_API bool kn_affine2_invert(kn_affine2 m, kn_affine2 *inverse);

/// The 3D matrix that acts as `m` in the XY plane, and leaves z unchanged.
KN_API kn_affine3 kn_affine2_to_affine3(kn_affine2 m);

/// The product `a * b`, which applies `b` and then `a`.
KN_API kn_affine3 kn_affine3_mul(kn_affine3 a, kn_affine3 b);

/// Transform a point, or a vector, which ignores the translation.
KN_API kn_vec3 kn_affine3_point(kn_affine3 m, kn_vec3 point);
KN_API kn_vec3 kn_affine3_vector(kn_affine3 m, kn_vec3 vector);

/// The determinant, which is negative for a mirror.
KN_API float kn_affine3_determinant(kn_affine3 m);

/// Writes the inverse. Returns false, and writes nothing, if `m` is not invertible or `inverse` is null.
KN_API bool kn_affine3_invert(kn_affine3 m, kn_affine3 *inverse);

/// The XY part of a 3D matrix.
KN_API kn_affine2 kn_affine3_to_affine2(kn_affine3 m);

/// Convert between affine and 4x4 matrices, by adding the bottom row (0, 0, 0, 1) or dropping it.
KN_API kn_mat4 kn_affine3_to_mat4(kn_affine3 m);
KN_API kn_affine3 kn_mat4_to_affine3(kn_mat4 m);

/// The product `m * v`, with no perspective division.
KN_API kn_vec4 kn_mat4_apply(kn_mat4 m, kn_vec4 v);

/// The matrix of a transform.
KN_API kn_affine3 kn_transform_to_affine3(kn_transform transform);

/// Decomposes a matrix. Shear is lost, and a mirror becomes a negative x scale.
KN_API kn_transform kn_affine3_to_transform(kn_affine3 m);

#endif
