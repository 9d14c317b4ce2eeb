// The movers' kernel.
#include "collision/lanes.h"

KN_KERNEL uint32_t touch_envelopes(const kn_envelope *envelopes, const uint32_t *slots, uint32_t count,
                                   const kn_envelope *reach) {
    const float *center = &reach->center.x, *half = &reach->half.x;
    uint32_t touching = 0;
    for (uint32_t first = 0; first < count; first += 8) {
        kn_f8 other[8], square = kn_f8_splat(0);
        kn_gather(KN_ROWS_OF(envelopes, slots + first), 8, other);
        for (int axis = 0; axis < 3; axis++) {
            kn_f8 between = kn_f8_abs(kn_f8_sub(other[axis], kn_f8_splat(center[axis])));
            kn_f8 gap =
                at_least_zero(kn_f8_sub(between, kn_f8_add(other[4 + axis], kn_f8_splat(half[axis]))));
            square = kn_f8_add(square, kn_f8_mul(gap, gap));
        }
        kn_f8 radii = kn_f8_add(other[3], kn_f8_splat(reach->radius));
        kn_u8 shares_space =
            kn_f8_less(kn_f8_abs(kn_f8_sub(other[7], kn_f8_splat(reach->space))), kn_f8_splat(0.5f));
        touching |= kn_u8_bits(kn_u8_and(shares_space, kn_f8_less(square, kn_f8_mul(radii, radii)))) << first;
    }
    return touching;
}
