// Trigonometry from basic arithmetic, since each platform's libm rounds differently.
#ifndef KN_MATH_TRIG_H
#define KN_MATH_TRIG_H

#include "base/compiler.h"

#include <kaname/maths.h>

#include <math.h>

#define KN_PI_PRECISE 3.14159265358979323846

/// The cosine in x and the sine in y.
kn_vec2 kn_cos_sin(float radians);

#define KN_FAR_ANGLE 1e9f

/// The cosine and sine of `angle`, which is `given` less any whole turns, and within KN_FAR_ANGLE.
/// Branchless, so that a loop of it vectorises.
KN_ALWAYS_INLINE kn_vec2 kn_near_cos_sin(double angle, float given) {
    int32_t quarters = (int32_t)(angle * (2 / KN_PI_PRECISE) + copysign(0.5, angle));
    double nearest_quarter = quarters * (KN_PI_PRECISE / 2);
    double x = angle - ((float)nearest_quarter == given ? angle : nearest_quarter);

    // Taylor series, which within an eighth of a turn are far more precise than a float.
    double x2 = x * x, x4 = x2 * x2;
    float sine =
        (float)(x + x * x2 * ((-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880))));
    float cosine = (float)((1 - x2 * 0.5) +
                           x4 * ((1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800))));

    int32_t sign = 1 - (quarters & 2), upright = sign & -(quarters & 1);
    float turn_cos = (float)(sign - upright), turn_sin = (float)upright;
    return (kn_vec2){ cosine * turn_cos - sine * turn_sin, sine * turn_cos + cosine * turn_sin };
}

double kn_atan2_precise(double y, double x);

/// Takes off whole turns, leaving -pi to pi.
double kn_wrap_angle(double radians);

#endif
