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

kn_vec2 kn_heading(float radians) {
    static const float quadrant_cos[] = { 1, 0, -1, 0 }, quadrant_sin[] = { 0, 1, 0, -1 };
    double angle = radians;
    if (!(fabs(angle) < 1e9)) {
        if (!isfinite(angle)) return (kn_vec2){ NAN, NAN };
        angle = fmod(angle, FULL_TURN);
    }

    int32_t quarters = (int32_t)(angle * (1 / QUARTER_TURN) + copysign(0.5, angle));
    double nearest_quarter = quarters * QUARTER_TURN;
    double x = (float)nearest_quarter == radians ? 0 : angle - nearest_quarter;

    // Taylor series, which within an eighth of a turn are far finer than a float.
    double x2 = x * x, x4 = x2 * x2;
    float sine =
        (float)(x + x * x2 * ((-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880))));
    float cosine = (float)((1 - x2 * 0.5) +
                           x4 * ((1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800))));

    // A table in place of a switch: quadrants come in no order that a processor could predict.
    float turn_cos = quadrant_cos[(uint32_t)quarters & 3], turn_sin = quadrant_sin[(uint32_t)quarters & 3];
    return (kn_vec2){ cosine * turn_cos - sine * turn_sin, sine * turn_cos + cosine * turn_sin };
}

float kn_sin(float radians) {
    return kn_heading(radians).y;
}

float kn_cos(float radians) {
    return kn_heading(radians).x;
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
