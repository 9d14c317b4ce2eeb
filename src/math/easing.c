// The easing curves. Each family is given by its ease-in, and mirrored for the other two.
#include "math/trig.h"

#include <kaname/tween.h>

#include <math.h>

// Computed from basic arithmetic, since each platform's exp2 rounds differently.
static double power_of_two(double exponent) {
    double whole = floor(exponent + 0.5), x = (exponent - whole) * 0.6931471805599453, sum = 1;
    for (int term = 9; term > 0; term--)
        sum = 1 + x * sum / term;
    return ldexp(sum, (int)whole);
}

static double sine_of_turns(double turns) {
    return kn_cos_sin((float)((turns - floor(turns + 0.5)) * 2 * KN_PI_PRECISE)).y;
}

// Four parabolas, each a quarter as high as the one before.
static double bounce_out(double t) {
    static const double ends[] = { 1, 2, 2.5 }, middles[] = { 0, 1.5, 2.25, 2.625 },
                        lows[] = { 0, 0.75, 0.9375, 0.984375 };
    double x = t * 2.75;
    int arc = 0;
    while (arc < 3 && x >= ends[arc])
        arc++;
    return (x - middles[arc]) * (x - middles[arc]) + lows[arc];
}

// Back and elastic swing wider where they are one half of an in-out.
static double ease_in(kn_easing family, double t, bool is_half) {
    double overshoot = 1.70158 * (is_half ? 1.525 : 1), period = is_half ? 0.45 : 0.3;
    switch (family) {
    case KN_EASE_IN_SINE: return 1 - sine_of_turns((1 - t) / 4);
    case KN_EASE_IN_QUAD: return t * t;
    case KN_EASE_IN_CUBIC: return t * t * t;
    case KN_EASE_IN_QUART: return t * t * t * t;
    case KN_EASE_IN_QUINT: return t * t * t * t * t;
    case KN_EASE_IN_EXPO: return power_of_two(10 * t - 10);
    case KN_EASE_IN_CIRC: return 1 - sqrt(1 - t * t);
    case KN_EASE_IN_BACK: return t * t * ((overshoot + 1) * t - overshoot);
    case KN_EASE_IN_ELASTIC: return power_of_two(10 * t - 10) * sine_of_turns((1 - t) / period + 0.25);
    default: return 1 - bounce_out(1 - t);
    }
}

float kn_ease(kn_easing easing, float fraction) {
    if (!(fraction > 0)) return 0;
    if (fraction >= 1) return 1;
    if (easing < KN_EASE_IN_SINE || easing > KN_EASE_IN_OUT_BOUNCE) return fraction;
    unsigned variant = ((unsigned)easing - KN_EASE_IN_SINE) % 3;
    kn_easing family = (kn_easing)((unsigned)easing - variant);
    double t = fraction;
    if (variant == 0) return (float)ease_in(family, t, false);
    if (variant == 1) return (float)(1 - ease_in(family, 1 - t, false));
    return (float)(t < 0.5 ? ease_in(family, 2 * t, true) / 2 : 1 - ease_in(family, 2 - 2 * t, true) / 2);
}
