// Images of every format.
#include "harness.h"

#include <kaname/media.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// A PNG's checksums are mended, or hardly any input would reach the decoder. The Adler sum of its compressed
// data is ignored.
static void mend_png(uint8_t *file, size_t size) {
    if (size < 8 || memcmp(file, "\x89PNG", 4) != 0) return;
    for (size_t at = 8; size - at >= 12;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | file[at + i];
        if (length > size - at - 12) return;
        uLong checksum = crc32_z(0, file + at + 4, length + 4);
        at += 12 + length;
        for (size_t i = 0; i < 4; i++)
            file[at - 1 - i] = (uint8_t)(checksum >> 8 * i);
    }
}

static kn_status load_mended(kn_world *world, const void *bytes, size_t size, const char *name,
                             const kn_load_def *def) {
    (void)def;
    uint8_t *file = malloc(size ? size : 1);
    if (!file) abort();
    memcpy(file, bytes, size);
    mend_png(file, size);
    kn_asset image = kn_image_load(world, file, size, &(kn_image_load_def){ .name = name });
    free(file);
    if (!image.bits) return kn_world_last_status(world);
    return kn_sprite_add(world, kn_entity_create(world, NULL), &(kn_sprite_def){ .image = image });
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load(load_mended, "image", data, size);
    return 0;
}
