#include "world/blob.h"

#include "world/world.h"

#include <string.h>

typedef struct header {
    uint64_t references;
    uint64_t size; ///< With the header.
} header;

static header *header_of(const void *blob) {
    return (header *)blob - 1;
}

void *kn_blob_create(kn_world *world, size_t size) {
    size += sizeof(header);
    header *made = kn_pool_take(&world->pool, &world->allocator, size);
    if (made) *made = (header){ 1, size };
    return made ? made + 1 : NULL;
}

bool kn_blob_reserve(kn_world *world, size_t size) {
    return kn_pool_reserve(&world->pool, &world->allocator, size + sizeof(header));
}

void kn_blob_count(kn_world *world, const void *blob, int change) {
    if (!blob) return;
    header *counted = header_of(blob);
    counted->references += (uint64_t)change;
    if (!counted->references) kn_pool_give(&world->pool, &world->allocator, counted, (size_t)counted->size);
}

void *kn_blob_own(kn_world *world, void *blob) {
    if (header_of(blob)->references == 1) return blob;
    size_t size = (size_t)header_of(blob)->size - sizeof(header);
    void *copy = kn_blob_create(world, size);
    if (!copy) return NULL;
    kn_blob_count(world, blob, -1);
    return memcpy(copy, blob, size);
}
