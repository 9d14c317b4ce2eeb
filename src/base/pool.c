#include "base/pool.h"

#include <string.h>

static uint32_t size_class_of(size_t size) {
    uint32_t size_class = 0;
    while ((size_t)KN_ALIGNMENT << size_class < size)
        size_class++;
    return size_class;
}

static void *pop(kn_pool *pool, uint32_t size_class) {
    void *block = pool->spare[size_class];
    memcpy(&pool->spare[size_class], block, sizeof block);
    return block;
}

void *kn_pool_take(kn_pool *pool, const kn_allocator *allocator, size_t size) {
    if (size > KN_LARGEST_POOLED_BLOCK) return kn_allocate(allocator, size);
    uint32_t size_class = size_class_of(size);
    return pool->spare[size_class] ? pop(pool, size_class)
                                   : kn_allocate(allocator, (size_t)KN_ALIGNMENT << size_class);
}

void kn_pool_give(kn_pool *pool, const kn_allocator *allocator, void *block, size_t size) {
    if (size > KN_LARGEST_POOLED_BLOCK) {
        kn_release(allocator, block, size);
        return;
    }
    void **spare = &pool->spare[size_class_of(size)];
    memcpy(block, spare, sizeof block);
    *spare = block;
}

bool kn_pool_reserve(kn_pool *pool, const kn_allocator *allocator, size_t size) {
    void *block = kn_pool_take(pool, allocator, size);
    if (block) kn_pool_give(pool, allocator, block, size);
    return block != NULL;
}

void kn_pool_release(kn_pool *pool, const kn_allocator *allocator) {
    for (uint32_t size_class = 0; size_class < KN_POOL_SIZE_CLASSES; size_class++) {
        while (pool->spare[size_class])
            kn_release(allocator, pop(pool, size_class), (size_t)KN_ALIGNMENT << size_class);
    }
}
