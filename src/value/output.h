// The bytes of a file that is being saved.
#ifndef KN_VALUE_OUTPUT_H
#define KN_VALUE_OUTPUT_H

#include "file/load.h"

#include <string.h>

/// It starts zeroed but for the load. Its owner frees `bytes`, which are from the world's allocator.
typedef struct kn_output {
    kn_load *load;
    KN_ARRAY(unsigned char) bytes;
} kn_output;

/// Makes room for `size` more bytes. Fails the load rather than make a file that is too large to be loaded.
KN_LOADER_API bool kn_output_grow(kn_output *output, size_t size);

static inline void kn_output_add(kn_output *output, const void *bytes, size_t size) {
    size_t limit = output->bytes.capacity < KN_MAX_FILE_BYTES ? output->bytes.capacity : KN_MAX_FILE_BYTES;
    if (!size || (size > limit - output->bytes.count && !kn_output_grow(output, size))) return;
    memcpy(output->bytes.items + output->bytes.count, bytes, size);
    output->bytes.count += (uint32_t)size;
}

#endif
