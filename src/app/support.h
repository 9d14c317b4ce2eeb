// The app library's allocation and error reporting.
#ifndef KN_APP_SUPPORT_H
#define KN_APP_SUPPORT_H

#include "base/compiler.h"

#include <kaname/world.h>

/// Returns zeroed memory, or null. An allocator with no functions means malloc and free.
void *kn_app_allocate(const kn_allocator *allocator, size_t size);
void kn_app_release(const kn_allocator *allocator, void *block, size_t size);

typedef struct kn_block {
    void *bytes;
    size_t size;
} kn_block;

/// Grows the block to at least `size` bytes, keeping its content; new room is zeroed. Changes nothing on
/// failure.
bool kn_block_reserve(const kn_allocator *allocator, kn_block *buffer, size_t size);
void kn_block_release(const kn_allocator *allocator, kn_block *buffer);

/// Reports to the world's error hook, and returns the status.
KN_PRINTF(3) kn_status kn_app_fail(kn_world *world, kn_status status, const char *format, ...);
kn_status kn_app_fail_memory(kn_world *world, const char *call);

#endif
