#include "math/euler.h"

#include "math/trig.h"

#define TURN (2 * KN_PI_PRECISE)

// A smaller angle is rounding error.
#define ROUNDING 1e-6

// Past this, a float with whole turns is too coarse to hold the rotation.
#define MAX_TURNS 64

// Moves the wrap-around point off the half turn, which is a common angle.
#define SEAM 1e-3

// At gimbal lock only the sum or the difference of x and z counts, and x is taken to be `locked_x`.
static kn_dvec first_set(const kn_basis *rotation, float locked_x) {
    kn_dvec x = rotation->column[0], y = rotation->column[1], z = rotation->column[2];
    double level = sqrt(y.z * y.z + z.z * z.z);
    bool is_locked = level < ROUNDING;
    kn_vec2 locked = kn_cos_sin(locked_x);
    double cosine = is_locked ? locked.x : z.z, sine = is_locked ? locked.y : y.z;
    return (kn_dvec){ kn_atan2_precise(sine, cosine), kn_atan2_precise(-x.z, is_locked ? 0 : level),
                      kn_atan2_precise(sine * z.x - cosine * y.x, cosine * y.y - sine * z.y) };
}

static kn_dvec second_set(kn_dvec first) {
    return (kn_dvec){ first.x + KN_PI_PRECISE, KN_PI_PRECISE - first.y, first.z + KN_PI_PRECISE };
}

static double turns_in(double radians) {
    return floor((radians - SEAM) / TURN + 0.5);
}

static float with_turns(double radians, double turns) {
    double rest = radians - TURN * turns_in(radians);
    return (float)(rest + (fabs(turns) <= MAX_TURNS ? TURN * turns : 0));
}

// Keeps rounding from tilting a rotation about z out of the plane.
static kn_dvec without_slight_tilt(kn_dvec angles) {
    if (fabs(kn_wrap_angle(angles.x)) < ROUNDING) angles.x = 0;
    if (fabs(kn_wrap_angle(angles.y)) < ROUNDING) angles.y = 0;
    return angles;
}

static kn_dvec gaps_between(kn_dvec a, kn_vec3 b) {
    return (kn_dvec){ kn_wrap_angle(a.x - b.x), kn_wrap_angle(a.y - b.y), kn_wrap_angle(a.z - b.z) };
}

static float nearest(double radians, float other) {
    return (float)(radians + TURN * floor((other - radians) / TURN + 0.5));
}

kn_vec3 kn_euler_near(const kn_basis *rotation, kn_vec3 other) {
    kn_dvec first = first_set(rotation, other.x), second = second_set(first);
    bool is_first = kn_dlength(gaps_between(first, other)) <= kn_dlength(gaps_between(second, other));
    kn_dvec angles = without_slight_tilt(is_first ? first : second);
    return (kn_vec3){ nearest(angles.x, other.x), nearest(angles.y, other.y), nearest(angles.z, other.z) };
}

// The two sets have opposite cosines, so the sign of this sum tells them apart. It is positive for any
// rotation about one axis, and the weights are uneven so that round angles do not tie.
static float uprightness(kn_vec3 angles) {
    return kn_cos_sin(angles.x).x + 0.93f * kn_cos_sin(angles.y).x + 1.11f * kn_cos_sin(angles.z).x;
}

kn_vec3 kn_euler_like(const kn_basis *rotation, kn_vec3 other) {
    bool was_locked = fabsf(kn_cos_sin(other.y).x) < ROUNDING;
    kn_dvec angles = first_set(rotation, was_locked ? other.x : 0);
    // A product, because Clang 14 miscompiles a comparison of the two signs for wasm's SIMD.
    if (uprightness(kn_narrow(angles)) * uprightness(other) < 0) angles = second_set(angles);
    angles = without_slight_tilt(angles);
    return (kn_vec3){ with_turns(angles.x, turns_in(other.x)), with_turns(angles.y, turns_in(other.y)),
                      with_turns(angles.z, turns_in(other.z)) };
}
