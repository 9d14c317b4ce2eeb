// A hash table in a load's memory, from a number and a text together to a pointer or an index.
#ifndef KN_VALUE_LOOKUP_H
#define KN_VALUE_LOOKUP_H

#include "file/load.h"

typedef struct kn_entry {
    uint64_t number;
    const char *text; ///< Not copied. Null in an empty entry.
    union {
        uint64_t index;
        const void *pointer;
    };
} kn_entry;

/// It starts zeroed.
typedef struct kn_lookup {
    kn_entry *entries;
    size_t capacity, count;
} kn_lookup;

/// A zeroed entry if there is none.
KN_LOADER_API kn_entry kn_look_up(const kn_lookup *lookup, uint64_t number, const char *text);

/// The entry, added with no value if it is new; it lasts until the next is. Null if the load has failed.
KN_LOADER_API kn_entry *kn_enter(kn_load *load, kn_lookup *lookup, uint64_t number, const char *text);

#endif
