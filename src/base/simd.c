#include "base/simd.h"

// ROWS_n lists the sets of the lowest n lanes in numerical order, each followed by the higher lanes given.
// The final 0 keeps the empty set from being an empty list, and ROW trims the list to eight.
#define FIRST_EIGHT(a, b, c, d, e, f, g, h, ...) a, b, c, d, e, f, g, h
#define ROW(...)                                                                                             \
    { FIRST_EIGHT(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0) }
#define ROWS_1(...) ROW(__VA_ARGS__), ROW(0, __VA_ARGS__)
#define ROWS_2(...) ROWS_1(__VA_ARGS__), ROWS_1(1, __VA_ARGS__)
#define ROWS_3(...) ROWS_2(__VA_ARGS__), ROWS_2(2, __VA_ARGS__)
#define ROWS_4(...) ROWS_3(__VA_ARGS__), ROWS_3(3, __VA_ARGS__)
#define ROWS_5(...) ROWS_4(__VA_ARGS__), ROWS_4(4, __VA_ARGS__)
#define ROWS_6(...) ROWS_5(__VA_ARGS__), ROWS_5(5, __VA_ARGS__)
#define ROWS_7(...) ROWS_6(__VA_ARGS__), ROWS_6(6, __VA_ARGS__)

const uint8_t kn_lane_numbers[256][8] = { ROWS_7(0), ROWS_7(7, 0) };

#define COUNTS_2(n) n, (n) + 1, (n) + 1, (n) + 2
#define COUNTS_4(n) COUNTS_2(n), COUNTS_2((n) + 1), COUNTS_2((n) + 1), COUNTS_2((n) + 2)
#define COUNTS_6(n) COUNTS_4(n), COUNTS_4((n) + 1), COUNTS_4((n) + 1), COUNTS_4((n) + 2)

const uint8_t kn_lane_counts[256] = { COUNTS_6(0), COUNTS_6(1), COUNTS_6(1), COUNTS_6(2) };
