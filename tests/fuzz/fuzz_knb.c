#include "resave.h"

#include <stdlib.h>
#include <zlib.h>

enum {
    LENGTH_AT = 12,
    CHECKSUM_AT = 16,
    HEADER_BYTES = 20
};

// The length and the checksum are mended, or hardly any input would reach the reader.
static kn_status load_mended(kn_world *world, const void *bytes, size_t size, const char *name,
                             const kn_load_def *def) {
    if (size < HEADER_BYTES) return kn_knb_load(world, bytes, size, name, def);
    unsigned char *file = malloc(size);
    if (!file) abort();
    memcpy(file, bytes, size);
    uLong checksum = crc32_z(0, file + HEADER_BYTES, size - HEADER_BYTES);
    for (int i = 0; i < 4; i++) {
        file[LENGTH_AT + i] = (unsigned char)(size >> 8 * i);
        file[CHECKSUM_AT + i] = (unsigned char)(checksum >> 8 * i);
    }
    kn_status status = fuzz_load_and_resave(world, file, size, name, def);
    free(file);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load(load_mended, "scene.knb", data, size);
    return 0;
}
