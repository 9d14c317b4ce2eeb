// Allocation through a world's allocator, and arrays that grow.
#ifndef KN_BASE_MEMORY_H
#define KN_BASE_MEMORY_H

#include <kaname/world.h>

/// Every block starts a cache line, which also suits any SIMD load and any user's component.
#define KN_ALIGNMENT 64

kn_allocator kn_default_allocator(void);

/// Returns zeroed memory, or null.
void *kn_allocate(const kn_allocator *allocator, size_t size);
void kn_release(const kn_allocator *allocator, void *block, size_t size);

char *kn_copy_text(const kn_allocator *allocator, const char *text);
void kn_release_text(const kn_allocator *allocator, const char *text);

/// Null `from` gives zeros.
void kn_copy_or_clear(void *to, const void *from, size_t size);

/// Packs arrays into one block: copies to `*end`, advances it, and returns the copy. Null for no bytes.
void *kn_append(unsigned char **end, const void *bytes, size_t size);
const char *kn_append_text(unsigned char **end, const char *text);

/// An array indexed by something that is counted elsewhere, such as an entity's slot.
#define KN_TABLE(type)                                                                                       \
    struct {                                                                                                 \
        type *items;                                                                                         \
        uint32_t capacity;                                                                                   \
    }

#define KN_ARRAY(type)                                                                                       \
    struct {                                                                                                 \
        type *items;                                                                                         \
        uint32_t capacity;                                                                                   \
        uint32_t count;                                                                                      \
    }

typedef KN_ARRAY(uint32_t) kn_index_array;

/// Reserves room for `wanted` items in a table or array; new room is zeroed. Changes nothing on failure.
#define KN_RESERVE(allocator, array, wanted)                                                                 \
    ((wanted) <= (array).capacity ||                                                                         \
     kn_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof((array).items[0])))

/// The room must have been reserved.
#define KN_PUSH(array, value) ((array).items[(array).count++] = (value))

#define KN_RELEASE(allocator, array)                                                                         \
    kn_release(allocator, (array).items, (size_t)(array).capacity * sizeof((array).items[0]))

/// `items_address` is the address of a pointer of any type.
bool kn_grow(const kn_allocator *allocator, void *items_address, uint32_t *capacity, size_t wanted,
             size_t item_size);

#endif
