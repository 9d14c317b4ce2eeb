// The operations of the SIMD layer that instruction sets disagree on, for a file that has included a backend.
#ifndef LANES_H
#define LANES_H

#include <stdint.h>

typedef struct lane_results {
    float floats[9][8];
    uint32_t masks[2];
} lane_results;

typedef void lane_trial(const float a[8], const float b[8], lane_results *out);

extern lane_trial *const trial_scalar, *const trial_halves, *const trial_avx2;

#ifdef KN_KERNEL
KN_KERNEL void try_lanes(const float a[8], const float b[8], lane_results *out) {
    kn_f8 x = kn_f8_load(a), y = kn_f8_load(b);
    const kn_f8 results[] = {
        kn_f8_min(x, y), kn_f8_max(x, y), kn_f8_select(kn_f8_less(x, y), y, x), kn_f8_abs(x),
        kn_f8_sqrt(x),   kn_f8_div(x, y), kn_f8_add(kn_f8_mul(x, y), x),        kn_f8_sub(kn_f8_mul(x, x), y)
    };
    for (int i = 0; i < 8; i++)
        kn_f8_store(out->floats[i], results[i]);
    kn_f4_store(out->floats[8], kn_f4_max(kn_f4_load(a), kn_f4_load(b)));
    kn_f4_store(out->floats[8] + 4, kn_f4_abs(kn_f4_load(a)));
    out->masks[0] = kn_u8_bits(kn_f8_less(x, y));
    out->masks[1] = kn_u8_bits(kn_f8_greater(x, y));
}
#endif

#endif
