#include "base/sort.h"

#include <string.h>

enum {
    INSERTION_SORT_LIMIT = 32,
    MAX_DIGIT_BITS = 11
};

static void insertion_sort(uint64_t *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        uint32_t place = i;
        for (; place > 0 && items[place - 1] > (item | KN_SORT_PAYLOAD_MASK); place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift, uint32_t bits) {
    uint32_t starts[1 << MAX_DIGIT_BITS];
    uint32_t mask = (1U << bits) - 1;
    memset(starts, 0, sizeof starts[0] << bits);
    for (uint32_t i = 0; i < count; i++)
        starts[from[i] >> shift & mask]++;

    uint32_t total = 0;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & mask]++] = from[i];
}

void kn_sort(uint64_t *items, uint64_t *scratch, uint32_t count) {
    if (count <= INSERTION_SORT_LIMIT) {
        insertion_sort(items, count);
        return;
    }

    // A radix sort, over only those bits in which the keys differ.
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++)
        differing |= items[i] ^ items[0];
    uint32_t key_bits = 0;
    for (differing >>= KN_SORT_PAYLOAD_BITS; differing; differing >>= 1)
        key_bits++;
    if (!key_bits) return;

    uint32_t widest = count < 2048 ? 8 : MAX_DIGIT_BITS;
    uint32_t passes = (key_bits + widest - 1) / widest;
    uint32_t digit_bits = (key_bits + passes - 1) / passes;
    uint64_t *from = items, *to = scratch;
    for (uint32_t pass = 0; pass < passes; pass++) {
        sort_by_digit(from, to, count, KN_SORT_PAYLOAD_BITS + pass * digit_bits, digit_bits);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}

void kn_sort_indices(uint32_t *indices, uint64_t *keys, uint32_t count) {
    if (count < 2) return;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = keys[i] << KN_SORT_PAYLOAD_BITS | indices[i];
    kn_sort(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = keys[i] & KN_SORT_PAYLOAD_MASK;
}
