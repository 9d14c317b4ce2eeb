// Ogg Vorbis files. Each page's checksum is mended, so that a change to the page reaches the decoder.
#include "sound.h"

#include "app/sound/ogg.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *mended = malloc(size + 1);
    if (!mended) abort();
    memcpy(mended, data, size);
    for (size_t at = 0; at < size;) {
        kn_page page = kn_ogg_page((kn_chunk){ mended + at, size - at });
        if (!page.size) break;
        uint32_t checksum = kn_ogg_checksum(page);
        for (size_t i = 0; i < 4; i++)
            mended[at + KN_OGG_CHECKSUM + i] = (uint8_t)(checksum >> 8 * i);
        at += page.size;
    }
    fuzz_sound(mended, size);
    free(mended);
    return 0;
}
