// Four lanes on 64-bit Arm's NEON; see simd_four_sse2.h.
#ifndef KN_BASE_SIMD_FOUR_NEON_H
#define KN_BASE_SIMD_FOUR_NEON_H

#include "base/simd.h"

#include <arm_neon.h>

typedef float32x4_t kn_f4;
typedef uint32x4_t kn_u4;

#define KN_F4_SHUFFLE(a, b, a0, a1, b0, b1) ((kn_f4){ (a)[a0], (a)[a1], (b)[b0], (b)[b1] })

KN_FOUR_LANES(kn_f4, kn_f4_load, (const float *from), vld1q_f32(from))
KN_FOUR_LANES(kn_f4, kn_f4_splat, (float value), vdupq_n_f32(value))
KN_FOUR_LANES(kn_f4, kn_f4_add, (kn_f4 a, kn_f4 b), vaddq_f32(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_sub, (kn_f4 a, kn_f4 b), vsubq_f32(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_mul, (kn_f4 a, kn_f4 b), vmulq_f32(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_div, (kn_f4 a, kn_f4 b), vdivq_f32(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_sqrt, (kn_f4 a), vsqrtq_f32(a))
KN_FOUR_LANES(kn_f4, kn_f4_abs, (kn_f4 a), vabsq_f32(a))
KN_FOUR_LANES(kn_u4, kn_f4_less, (kn_f4 a, kn_f4 b), vcltq_f32(a, b))
KN_FOUR_LANES(kn_f4, kn_f4_select, (kn_u4 mask, kn_f4 yes, kn_f4 no), vbslq_f32(mask, yes, no))
KN_FOUR_LANES(kn_u4, kn_f4_truncate, (kn_f4 a), vcvtq_u32_f32(a))
KN_FOUR_LANES(float, kn_f4_first, (kn_f4 a), a[0])
KN_FOUR_LANES(kn_f4, kn_f4_slide, (kn_f4 a, kn_f4 b), vextq_f32(a, b, 1))

// Not vminq and vmaxq, whose results differ for NaN and for signed zeros.
KN_FOUR_LANES(kn_f4, kn_f4_min, (kn_f4 a, kn_f4 b), vbslq_f32(vcltq_f32(a, b), a, b))
KN_FOUR_LANES(kn_f4, kn_f4_max, (kn_f4 a, kn_f4 b), vbslq_f32(vcgtq_f32(a, b), a, b))

KN_FOUR_LANES(kn_u4, kn_u4_load, (const uint32_t *from), vld1q_u32(from))
KN_FOUR_LANES(kn_u4, kn_u4_splat, (uint32_t value), vdupq_n_u32(value))
KN_FOUR_LANES(kn_u4, kn_u4_and, (kn_u4 a, kn_u4 b), vandq_u32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_and_not, (kn_u4 a, kn_u4 b), vbicq_u32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_or, (kn_u4 a, kn_u4 b), vorrq_u32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_xor, (kn_u4 a, kn_u4 b), veorq_u32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_add, (kn_u4 a, kn_u4 b), vaddq_u32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_sub, (kn_u4 a, kn_u4 b), vsubq_u32(a, b))
KN_FOUR_LANES(kn_u4, kn_u4_shift_left, (kn_u4 a, int bits), vshlq_u32(a, vdupq_n_s32(bits)))
KN_FOUR_LANES(kn_u4, kn_u4_shift_right, (kn_u4 a, int bits), vshlq_u32(a, vdupq_n_s32(-bits)))

KN_ALWAYS_INLINE void kn_f4_store(float *to, kn_f4 a) {
    vst1q_f32(to, a);
}

KN_ALWAYS_INLINE void kn_u4_store(uint32_t *to, kn_u4 a) {
    vst1q_u32(to, a);
}

KN_ALWAYS_INLINE uint32_t kn_u4_bits(kn_u4 mask) {
    const int32x4_t places = { 0, 1, 2, 3 };
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(mask, 31), places));
}

KN_ALWAYS_INLINE void kn_f4_transpose(kn_f4 rows[4]) {
    kn_f4 low02 = vzip1q_f32(rows[0], rows[2]), high02 = vzip2q_f32(rows[0], rows[2]);
    kn_f4 low13 = vzip1q_f32(rows[1], rows[3]), high13 = vzip2q_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(low02, low13);
    rows[1] = vzip2q_f32(low02, low13);
    rows[2] = vzip1q_f32(high02, high13);
    rows[3] = vzip2q_f32(high02, high13);
}

KN_ALWAYS_INLINE void kn_u4_widen(const uint8_t bytes[8], kn_u4 halves[2]) {
    uint16x8_t words = vmovl_u8(vld1_u8(bytes));
    halves[0] = vmovl_u16(vget_low_u16(words));
    halves[1] = vmovl_high_u16(words);
}

#endif
