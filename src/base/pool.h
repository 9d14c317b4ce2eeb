// A pool of freed blocks by size class, so that churning names or texts allocates nothing.
#ifndef KN_BASE_POOL_H
#define KN_BASE_POOL_H

#include "base/memory.h"

enum {
    KN_POOL_SIZE_CLASSES = 11,
    KN_LARGEST_POOLED_BLOCK = KN_ALIGNMENT << (KN_POOL_SIZE_CLASSES - 1)
};

typedef struct kn_pool {
    void *spare[KN_POOL_SIZE_CLASSES]; ///< Free lists, linked through the blocks' first bytes.
} kn_pool;

/// The block is not zeroed; null if memory runs out. A block too large to pool comes straight from the
/// allocator.
void *kn_pool_take(kn_pool *pool, const kn_allocator *allocator, size_t size);
void kn_pool_give(kn_pool *pool, const kn_allocator *allocator, void *block, size_t size);

/// Ensures that the next take of `size`, which is at most KN_LARGEST_POOLED_BLOCK, cannot fail.
bool kn_pool_reserve(kn_pool *pool, const kn_allocator *allocator, size_t size);
void kn_pool_release(kn_pool *pool, const kn_allocator *allocator);

#endif
