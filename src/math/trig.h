// Trigonometry from arithmetic alone, since each platform's libm rounds its own way.
#ifndef KN_MATH_TRIG_H
#define KN_MATH_TRIG_H

#include <kaname/maths.h>

#define KN_PI_PRECISE 3.14159265358979323846

/// The cosine in x and the sine in y.
kn_vec2 kn_heading(float radians);

double kn_atan2_precise(double y, double x);

/// Takes off whole turns, leaving -pi to pi.
double kn_wrap_angle(double radians);

#endif
