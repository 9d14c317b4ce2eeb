#include "math/basis.h"
#include "math/inline.h"
#include "math/trig.h"

float kn_towards(float from, float to, float most) {
    return fabsf(to - from) <= most ? to : from + copysignf(most, to - from);
}

float kn_angle_towards(float from, float to, float most) {
    double turn = kn_wrap_angle((double)to - from);
    return fabs(turn) <= most ? to : from + copysignf(most, (float)turn);
}

kn_vec2 kn_vec2_polar(float length, float radians) {
    return kn_scale2(kn_cos_sin(radians), length);
}

kn_vec2 kn_vec2_add(kn_vec2 a, kn_vec2 b) {
    return kn_add2(a, b);
}

kn_vec2 kn_vec2_sub(kn_vec2 a, kn_vec2 b) {
    return kn_sub2(a, b);
}

kn_vec2 kn_vec2_mul(kn_vec2 a, kn_vec2 b) {
    return (kn_vec2){ a.x * b.x, a.y * b.y };
}

kn_vec2 kn_vec2_scale(kn_vec2 v, float factor) {
    return kn_scale2(v, factor);
}

kn_vec2 kn_vec2_lerp(kn_vec2 from, kn_vec2 to, float fraction) {
    return kn_xy(kn_vec3_lerp(kn_with_z(from, 0), kn_with_z(to, 0), fraction));
}

kn_vec2 kn_vec2_towards(kn_vec2 from, kn_vec2 to, float most) {
    return kn_xy(kn_vec3_towards(kn_with_z(from, 0), kn_with_z(to, 0), most));
}

kn_vec2 kn_vec2_clamp(kn_vec2 v, kn_vec2 low, kn_vec2 high) {
    return (kn_vec2){ kn_min(kn_max(v.x, low.x), high.x), kn_min(kn_max(v.y, low.y), high.y) };
}

kn_vec2 kn_vec2_normalize(kn_vec2 v) {
    return kn_xy(kn_vec3_normalize(kn_with_z(v, 0)));
}

kn_vec2 kn_vec2_rotate(kn_vec2 v, float radians) {
    kn_vec2 heading = kn_cos_sin(radians);
    return (kn_vec2){ heading.x * v.x - heading.y * v.y, heading.y * v.x + heading.x * v.y };
}

float kn_vec2_dot(kn_vec2 a, kn_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

float kn_vec2_cross(kn_vec2 a, kn_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float kn_vec2_length(kn_vec2 v) {
    return kn_vec3_length(kn_with_z(v, 0));
}

float kn_vec2_distance(kn_vec2 a, kn_vec2 b) {
    return kn_vec2_length(kn_sub2(a, b));
}

kn_vec3 kn_vec3_add(kn_vec3 a, kn_vec3 b) {
    return kn_add3(a, b);
}

kn_vec3 kn_vec3_sub(kn_vec3 a, kn_vec3 b) {
    return kn_sub3(a, b);
}

kn_vec3 kn_vec3_mul(kn_vec3 a, kn_vec3 b) {
    return kn_mul3(a, b);
}

kn_vec3 kn_vec3_scale(kn_vec3 v, float factor) {
    return kn_scale3(v, factor);
}

kn_vec3 kn_vec3_lerp(kn_vec3 from, kn_vec3 to, float fraction) {
    // Measured from the nearer end, so that both ends are exact.
    kn_vec3 span = kn_sub3(to, from);
    return fraction < 0.5f ? kn_add3(from, kn_scale3(span, fraction))
                           : kn_sub3(to, kn_scale3(span, 1 - fraction));
}

kn_vec3 kn_vec3_towards(kn_vec3 from, kn_vec3 to, float most) {
    if (kn_vec3_distance(from, to) <= most) return to;
    return kn_add3(from, kn_scale3(kn_vec3_normalize(kn_sub3(to, from)), most));
}

kn_vec3 kn_vec3_clamp(kn_vec3 v, kn_vec3 low, kn_vec3 high) {
    return kn_with_z(kn_vec2_clamp(kn_xy(v), kn_xy(low), kn_xy(high)), kn_min(kn_max(v.z, low.z), high.z));
}

kn_vec3 kn_vec3_normalize(kn_vec3 v) {
    return kn_narrow(kn_dnormalize(kn_widen(v)));
}

kn_vec3 kn_vec3_rotate(kn_vec3 v, kn_quat rotation) {
    kn_basis basis = kn_basis_from_quat(rotation);
    return kn_narrow(kn_basis_apply(&basis, kn_widen(v)));
}

float kn_vec3_dot(kn_vec3 a, kn_vec3 b) {
    return kn_dot3(a, b);
}

kn_vec3 kn_vec3_cross(kn_vec3 a, kn_vec3 b) {
    return kn_narrow(kn_dcross(kn_widen(a), kn_widen(b)));
}

float kn_vec3_length(kn_vec3 v) {
    return (float)kn_dlength(kn_widen(v));
}

float kn_vec3_distance(kn_vec3 a, kn_vec3 b) {
    return kn_vec3_length(kn_sub3(a, b));
}
