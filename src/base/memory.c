#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGE_COUNT = 16384
};

// Aligned by hand, since C11's aligned_alloc is missing on Windows. The byte before the block says how far
// back malloc's own block begins.
static void *allocate_with_malloc(size_t size, size_t alignment, void *context) {
    (void)context;
    unsigned char *raw = size <= SIZE_MAX - alignment ? malloc(size + alignment) : NULL;
    if (!raw) return NULL;
    size_t padding = alignment - (uintptr_t)raw % alignment;
    raw[padding - 1] = (unsigned char)padding;
    return raw + padding;
}

static void release_with_free(void *block, size_t size, size_t alignment, void *context) {
    (void)size, (void)alignment, (void)context;
    unsigned char *bytes = block;
    free(bytes - bytes[-1]);
}

kn_allocator kn_default_allocator(void) {
    return (kn_allocator){ allocate_with_malloc, release_with_free, NULL };
}

void *kn_allocate(const kn_allocator *allocator, size_t size) {
    void *block = allocator->allocate(size, KN_ALIGNMENT, allocator->context);
    if (block) memset(block, 0, size);
    return block;
}

void kn_release(const kn_allocator *allocator, void *block, size_t size) {
    if (block) allocator->release(block, size, KN_ALIGNMENT, allocator->context);
}

char *kn_copy_text(const kn_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = kn_allocate(allocator, size);
    if (copy) memcpy(copy, text, size);
    return copy;
}

void kn_release_text(const kn_allocator *allocator, const char *text) {
    if (text) kn_release(allocator, (char *)text, strlen(text) + 1);
}

void kn_copy_or_clear(void *to, const void *from, size_t size) {
    if (from) {
        memcpy(to, from, size);
    } else {
        memset(to, 0, size);
    }
}

void *kn_append(unsigned char **end, const void *bytes, size_t size) {
    if (!bytes || !size) return NULL;
    *end += size;
    return memcpy(*end - size, bytes, size);
}

const char *kn_append_text(unsigned char **end, const char *text) {
    return kn_append(end, text, strlen(text) + 1);
}

// Headroom keeps a count that fluctuates between frames from reallocating. A large count fluctuates little,
// and gets more headroom only if it is growing gradually.
static size_t headroom_for(size_t wanted, uint32_t capacity) {
    if (wanted < LARGE_COUNT) return wanted / 2 + 4;
    return wanted / 2 > capacity ? wanted / 8 : wanted / 4;
}

bool kn_grow(const kn_allocator *allocator, void *items_address, uint32_t *capacity, size_t wanted,
             size_t item_size) {
    uint64_t grown = (uint64_t)wanted + headroom_for(wanted, *capacity);
    if (wanted > INT32_MAX || grown > SIZE_MAX / item_size) return false;
    unsigned char *fresh = allocator->allocate((size_t)grown * item_size, KN_ALIGNMENT, allocator->context);
    if (!fresh) return false;

    void *old;
    memcpy(&old, items_address, sizeof old);
    size_t old_size = *capacity * item_size;
    if (old) memcpy(fresh, old, old_size);
    memset(fresh + old_size, 0, (size_t)grown * item_size - old_size);
    kn_release(allocator, old, old_size);
    memcpy(items_address, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}
