// WAV files of every encoding.
#include "app/sound/samples.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    kn_allocator allocator = { 0 };
    kn_samples samples = { 0 };
    bool is_loaded = kn_decode_wav(&allocator, data, size, &samples).status == KN_OK;
    if (!is_loaded && getenv("KANAME_FUZZ_MUST_LOAD")) abort();
    if (is_loaded && (size_t)samples.frames * (size_t)samples.channels * 2 > samples.block.size) abort();
    kn_block_release(&allocator, &samples.block);
    return 0;
}
