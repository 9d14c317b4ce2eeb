#include "app/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ALIGNMENT 16

void *kn_app_allocate(const kn_allocator *allocator, size_t size) {
    if (!allocator->allocate) return calloc(1, size);
    void *block = allocator->allocate(size, ALIGNMENT, allocator->context);
    return block ? memset(block, 0, size) : NULL;
}

void kn_app_release(const kn_allocator *allocator, void *block, size_t size) {
    if (!allocator->release)
        free(block);
    else if (block)
        allocator->release(block, size, ALIGNMENT, allocator->context);
}

bool kn_block_reserve(const kn_allocator *allocator, kn_block *buffer, size_t size) {
    if (size <= buffer->size) return true;
    // Grows by at least half, so that a slowly rising size does not allocate in every frame.
    size_t grown = buffer->size + buffer->size / 2;
    if (grown < size) grown = size;
    void *bytes = kn_app_allocate(allocator, grown);
    if (!bytes) return false;
    if (buffer->bytes) memcpy(bytes, buffer->bytes, buffer->size);
    kn_block_release(allocator, buffer);
    *buffer = (kn_block){ bytes, grown };
    return true;
}

void kn_block_release(const kn_allocator *allocator, kn_block *buffer) {
    kn_app_release(allocator, buffer->bytes, buffer->size);
    *buffer = (kn_block){ 0 };
}

kn_status kn_app_fail(kn_world *world, kn_status status, const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return kn_world_report_error(world, status, message);
}

kn_status kn_app_fail_memory(kn_world *world, const char *call) {
    return kn_app_fail(world, KN_ERROR_MEMORY, "%s: out of memory; free some and try again", call);
}
