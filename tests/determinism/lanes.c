// Each backend of the SIMD layer against the plain one, on numbers that a simulation seldom meets.
#include "lanes.h"

#include "base/cpu.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const float odd_ones[] = { 0.0f,    -0.0f,    1,        -1,        0.1f, 1.0000001f, 3,       FLT_MIN,
                                  FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN,  1e-42f,     -1e-42f, 1e-20f };

enum {
    ODD_COUNT = sizeof odd_ones / sizeof odd_ones[0]
};

static bool is_same(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static int count_faults(lane_trial *trial, const float a[8], const float b[8]) {
    lane_results wanted, found;
    trial_scalar(a, b, &wanted);
    trial(a, b, &found);
    int faults = found.masks[0] != wanted.masks[0] || found.masks[1] != wanted.masks[1];
    if (faults) fprintf(stderr, "A comparison with %g differs.\n", b[0]);
    for (int result = 0; result < 9; result++) {
        for (int lane = 0; lane < 8; lane++) {
            if (is_same(found.floats[result][lane], wanted.floats[result][lane])) continue;
            fprintf(stderr, "Result %d of %g and %g is %g, not %g.\n", result, a[lane], b[lane],
                    found.floats[result][lane], wanted.floats[result][lane]);
            faults++;
        }
    }
    return faults;
}

int main(void) {
    int faults = 0;
    for (kn_simd simd = KN_SIMD_SSE2; simd <= KN_SIMD_WASM; simd++) {
        for (int pair = 0; pair < ODD_COUNT * ODD_COUNT && kn_simd_is_available(simd); pair++) {
            float a[8], b[8];
            for (int lane = 0; lane < 8; lane++) {
                a[lane] = odd_ones[(pair + lane) % ODD_COUNT];
                b[lane] = odd_ones[pair / ODD_COUNT];
            }
            faults += count_faults(*KN_FOR_SIMD(trial, simd), a, b);
        }
    }
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
