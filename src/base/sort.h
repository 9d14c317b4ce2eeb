#ifndef KN_BASE_SORT_H
#define KN_BASE_SORT_H

#include <stdint.h>
#include <string.h>

/// An item to sort holds its key above this many bits of payload, so that it moves as one word.
#define KN_SORT_PAYLOAD_BITS 24
#define KN_SORT_PAYLOAD_MASK ((1U << KN_SORT_PAYLOAD_BITS) - 1)

/// Sorts by key, keeping the order of equal keys. `scratch` has room for `count` items.
void kn_sort(uint64_t *items, uint64_t *scratch, uint32_t count);

/// Sorts indices, each below 2^24, by a parallel array of keys of up to 40 bits. `keys` has room for twice
/// `count`, and is overwritten.
void kn_sort_indices(uint32_t *indices, uint64_t *keys, uint32_t count);

/// A sort key for a float that is not negative, whose bits are ordered as its value is.
static inline uint64_t kn_sort_key_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & INT32_MAX;
}

/// A sort key for any float but NaN.
static inline uint64_t kn_sort_key_of_signed(float value) {
    uint64_t zero = (uint64_t)1 << 31;
    return value < 0 ? zero - kn_sort_key_of(value) : zero + kn_sort_key_of(value);
}

#endif
