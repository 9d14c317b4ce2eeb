// The thin SIMD layer: eight lanes, whatever the hardware has.
//
// A kernel is written once, and compiled once for each backend by a file that includes simd_scalar.h,
// simd_halves.h or simd_avx2.h and then the kernel. Every operation is exactly rounded or bitwise, so all
// backends give the same bits. A backend has:
//
//   KN_LANES        marks an inline function that uses lanes; KN_KERNEL marks one called through a pointer
//   kn_f8, kn_u8    eight floats; eight uint32_t. A mask is a kn_u8 with each lane all ones or all zeros
//   kn_f8_*         load, store, splat, add, sub, mul, div, min, max, sqrt, abs, less, greater, select,
//                   truncate, lowest, highest, gather4, scatter4, load_halves, load_twice, splat_lane, rotate
//   kn_u8_*         load, store, splat, and, and_not, or, xor, add, sub, shift_left, shift_right, bits,
//                   lane_numbers
//   kn_f4, kn_f4_*  four floats, for work on one entity: load, store, add, sub, mul, max, abs, KN_F4_SHUFFLE
//
// simd_scalar.h says what each one means. Loads and stores need no alignment. An instruction set of four
// lanes needs less: a header like simd_four_sse2.h, of which simd_halves.h makes a backend.
#ifndef KN_BASE_SIMD_H
#define KN_BASE_SIMD_H

#include "base/compiler.h"

#include <stddef.h>

/// A record of floats for each lane.
typedef struct kn_rows {
    const float *at[8];
} kn_rows;

/// For each mask of eight lanes: the indices of its set bits, lowest first, and their count.
extern const uint8_t kn_lane_numbers[256][8];
extern const uint8_t kn_lane_counts[256];

/// Defines an operation on four lanes that is one expression.
#define KN_FOUR_LANES(type, name, parameters, value)                                                         \
    KN_ALWAYS_INLINE type name parameters {                                                                  \
        return value;                                                                                        \
    }

#endif
