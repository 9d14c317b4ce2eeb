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

/// A zeroed table is empty.
typedef struct kn_lookup {
    kn_entry *entries;
    size_t capacity, count;
} kn_lookup;

/// Finds an entry; zeroed if there is none.
KN_LOADER_API kn_entry kn_lookup_find(const kn_lookup *lookup, uint64_t number, const char *text);

/// Finds or inserts an entry, which is valid until the next insertion. Null if the load has failed.
KN_LOADER_API kn_entry *kn_lookup_insert(kn_load *load, kn_lookup *lookup, uint64_t number, const char *text);

#endif
