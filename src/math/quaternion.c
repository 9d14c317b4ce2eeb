#include "math/inline.h"
#include "math/trig.h"

static double dot(kn_quat a, kn_quat b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
}

kn_quat kn_quat_from_axis_angle(kn_vec3 axis, float radians) {
    if (kn_equal3(axis, kn_vec3_zero)) return kn_quat_identity;
    kn_vec2 half = kn_cos_sin(radians * 0.5f);
    kn_vec3 v = kn_scale3(kn_vec3_normalize(axis), half.y);
    return (kn_quat){ v.x, v.y, v.z, half.x };
}

kn_quat kn_quat_from_euler(kn_vec3 radians) {
    kn_vec2 x = kn_cos_sin(radians.x * 0.5f), y = kn_cos_sin(radians.y * 0.5f),
            z = kn_cos_sin(radians.z * 0.5f);
    kn_quat about_x = { x.y, 0, 0, x.x }, about_y = { 0, y.y, 0, y.x }, about_z = { 0, 0, z.y, z.x };
    return kn_quat_mul(about_z, kn_quat_mul(about_y, about_x));
}

kn_vec3 kn_quat_to_euler(kn_quat q) {
    // Half the sum and half the difference of the outer angles are the directions of two plane vectors. One
    // vanishes at each pole, just as it stops mattering, so gimbal lock needs no special band.
    double x = q.x, y = q.y, z = q.z, w = q.w;
    double sum_length = sqrt((w - y) * (w - y) + (x + z) * (x + z));
    double difference_length = sqrt((w + y) * (w + y) + (x - z) * (x - z));
    double half_sum = kn_atan2_precise(x + z, w - y), half_difference = kn_atan2_precise(x - z, w + y);
    if (sum_length < (double)FLT_EPSILON * difference_length) half_sum = -half_difference;
    if (difference_length < (double)FLT_EPSILON * sum_length) half_difference = -half_sum;
    return (kn_vec3){
        (float)kn_wrap_angle(half_sum + half_difference),
        (float)kn_atan2_precise(2 * (w * y - x * z), sum_length * difference_length),
        (float)kn_wrap_angle(half_sum - half_difference),
    };
}

kn_quat kn_quat_mul(kn_quat a, kn_quat b) {
    return (kn_quat){
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
        (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
        (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
    };
}

kn_quat kn_quat_inverse(kn_quat q) {
    return (kn_quat){ -q.x, -q.y, -q.z, q.w };
}

kn_quat kn_quat_normalize(kn_quat q) {
    double length = sqrt(dot(q, q));
    if (length == 0) return kn_quat_identity;
    return (kn_quat){ (float)(q.x / length), (float)(q.y / length), (float)(q.z / length),
                      (float)(q.w / length) };
}

kn_quat kn_quat_slerp(kn_quat from, kn_quat to, float fraction) {
    kn_quat turn = kn_quat_mul(to, kn_quat_inverse(from));
    kn_vec3 axis = kn_scale3((kn_vec3){ turn.x, turn.y, turn.z }, turn.w < 0 ? -1.0f : 1.0f);
    double angle = 2 * kn_atan2_precise(kn_vec3_length(axis), fabsf(turn.w));
    return kn_quat_mul(kn_quat_from_axis_angle(axis, (float)(angle * fraction)), from);
}
