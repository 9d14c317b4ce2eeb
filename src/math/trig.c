#include "math/trig.h"

#include <math.h>

#define QUARTER_TURN (KN_PI_PRECISE / 2)
#define FULL_TURN (KN_PI_PRECISE * 2)

float kn_radians(float degrees) {
    return (float)((double)degrees * (KN_PI_PRECISE / 180));
}

float kn_degrees(float radians) {
    return (float)((double)radians * (180 / KN_PI_PRECISE));
}

kn_vec2 kn_cos_sin(float radians) {
    if (fabsf(radians) < KN_FAR_ANGLE) return kn_near_cos_sin(radians, radians);
    return isfinite(radians) ? kn_near_cos_sin(fmod(radians, FULL_TURN), radians) : (kn_vec2){ NAN, NAN };
}

float kn_sin(float radians) {
    return kn_cos_sin(radians).y;
}

float kn_cos(float radians) {
    return kn_cos_sin(radians).x;
}

static double atan_up_to_one(double tangent) {
    // Halving the angle twice leaves a tangent below 0.2, where the series is short.
    for (int i = 0; i < 2; i++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int power = 19; power > 0; power -= 2)
        sum = 1.0 / power - tangent * tangent * sum;
    return 4 * tangent * sum;
}

double kn_atan2_precise(double y, double x) {
    if (x == 0 && y == 0) return 0;
    double run = fabs(x), rise = fabs(y);
    double angle = rise <= run ? atan_up_to_one(rise / run) : QUARTER_TURN - atan_up_to_one(run / rise);
    if (x < 0) angle = KN_PI_PRECISE - angle;
    return y < 0 ? -angle : angle;
}

float kn_atan2(float y, float x) {
    return (float)kn_atan2_precise(y, x);
}

double kn_wrap_angle(double radians) {
    double angle = fmod(radians, FULL_TURN);
    if (angle > KN_PI_PRECISE) return angle - FULL_TURN;
    return angle < -KN_PI_PRECISE ? angle + FULL_TURN : angle;
}
