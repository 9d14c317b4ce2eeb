// The first frame of a GIF. stb takes any zero for the end of a frame's data, and would give half a picture,
// so the blocks are walked first.
#include "media/codec.h"

enum {
    SCREEN_FLAGS_AT = 10,
    HEADER_BYTES = 13,
    DESCRIPTOR_BYTES = 10,
    EXTENSION = '!',
    FRAME = ',',
    TRAILER = ';'
};

static size_t size_of_palette(size_t flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

// Each sub-block begins with its length, and the last is empty.
static size_t skip_sub_blocks(kn_span data, size_t at) {
    while (kn_u8(data, at))
        at += 1 + kn_u8(data, at);
    return at + 1;
}

kn_error kn_decode_gif(const kn_image_file *file, kn_picture *picture) {
    kn_span data = file->data;
    size_t at = HEADER_BYTES + size_of_palette(kn_u8(data, SCREEN_FLAGS_AT));
    while (kn_u8(data, at) == EXTENSION)
        at = skip_sub_blocks(data, at + 2);
    if (at >= data.size) return kn_truncated_image(file);
    if (kn_u8(data, at) != FRAME) return kn_damaged_image(file, "it has no frame");
    at += DESCRIPTOR_BYTES + size_of_palette(kn_u8(data, at + DESCRIPTOR_BYTES - 1));
    at = skip_sub_blocks(data, at + 1);
    if (at > data.size) return kn_truncated_image(file);
    size_t next = at < data.size ? kn_u8(data, at) : TRAILER;
    if (next != EXTENSION && next != FRAME && next != TRAILER) picture->damage = kn_stray_bytes(file);
    return kn_decode_with_stb(file, picture);
}
