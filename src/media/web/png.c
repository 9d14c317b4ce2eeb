// PNG images, from stb. It ignores the checksums, so they are verified first.
#include "media/codec.h"
#include "media/stb.h"

enum {
    SIGNATURE_BYTES = 8,
    FRAME_BYTES = 12 ///< A chunk's length, type and checksum.
};

// Ancillary chunks, whose types are letters that begin in lower case, do not change the pixels; but for tRNS.
static bool is_unused(kn_span chunk) {
    for (size_t at = 4; at < 8; at++) {
        size_t letter = kn_u8(chunk, at) | (at > 4 ? 'a' - 'A' : 0);
        if (letter < 'a' || letter > 'z') return false;
    }
    return !kn_has_text(chunk, 4, "tRNS");
}

kn_error kn_decode_png(const kn_image_file *file, kn_picture *picture) {
    for (kn_span chunk = kn_span_from(file->data, SIGNATURE_BYTES);;) {
        size_t length = kn_u32(chunk, 0);
        if (!kn_span_holds(chunk, FRAME_BYTES, length)) return kn_truncated_image(file);
        if (!is_unused(chunk) &&
            kn_stb.crc32((unsigned char *)chunk.bytes + 4, (int)length + 4) != kn_u32(chunk, length + 8))
            return kn_damaged_image(file, "CRC error");
        if (kn_has_text(chunk, 4, "IEND")) return kn_decode_with_stb(file, picture);
        chunk = kn_span_from(chunk, FRAME_BYTES + length);
    }
}
