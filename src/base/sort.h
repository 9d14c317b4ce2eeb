#ifndef KN_BASE_SORT_H
#define KN_BASE_SORT_H

#include <stdint.h>

/// An item to sort holds its key above this many bits of payload, so that it moves as one word.
#define KN_SORT_PAYLOAD_BITS 24
#define KN_SORT_PAYLOAD_MASK ((1U << KN_SORT_PAYLOAD_BITS) - 1)

/// Sorts by key, keeping the order of equal keys. `scratch` has room for `count` items.
void kn_sort(uint64_t *items, uint64_t *scratch, uint32_t count);

#endif
