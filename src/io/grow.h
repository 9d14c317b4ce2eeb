// Arrays that grow, in memory from malloc.
#ifndef KN_IO_GROW_H
#define KN_IO_GROW_H

#include <stdlib.h>

/// The array, moved if need be, with room for one item more than `count`. Null leaves it as it was.
static inline void *kn_with_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    void *grown = realloc(items, (count * 2 + 16) * item_size);
    if (grown) *capacity = count * 2 + 16;
    return grown;
}

#endif
