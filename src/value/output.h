// The bytes of a file that is being saved.
#ifndef KN_VALUE_OUTPUT_H
#define KN_VALUE_OUTPUT_H

#include "file/load.h"

/// It starts zeroed but for the load. Its owner frees `bytes`, which are from the world's allocator.
typedef struct kn_output {
    kn_load *load;
    KN_ARRAY(unsigned char) bytes;
} kn_output;

/// Fails the load rather than make a file that is too large to be loaded.
KN_LOADER_API void kn_output_add(kn_output *output, const void *bytes, size_t size);

#endif
