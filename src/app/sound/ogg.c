// Ogg Vorbis. stb_vorbis trusts its input and ignores the checksums, so the pages are checked first.
#include "app/sound/samples.h"

#define STB_VORBIS_HEADER_ONLY
#include "app/sound/vorbis.h"

#include <string.h>

/// Places in the header of a page, which ends with a count of segments. The size of each comes next.
enum {
    FLAGS = 5,
    GRANULE = 6,
    SERIAL = 14,
    CHECKSUM = 22,
    HEADER_SIZE = 27
};

#define LAST_PAGE 4 // A flag.

static bool has_right_checksum(const unsigned char *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        if (i < CHECKSUM || i >= CHECKSUM + 4) sum ^= (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7U;
    }
    return sum == kn_little_endian(page + CHECKSUM, 4);
}

/// 0 unless a whole, sound page is there.
static size_t size_of_page(const unsigned char *page, size_t room) {
    if (room < HEADER_SIZE || memcmp(page, "OggS", 4) != 0) return 0;
    size_t header_size = HEADER_SIZE + (size_t)page[HEADER_SIZE - 1], size = header_size;
    for (size_t i = HEADER_SIZE; i < header_size && i < room; i++)
        size += page[i];
    return size <= room && has_right_checksum(page, size) ? size : 0;
}

/// Finds how many frames there are, and leaves out of `*size` any tag that was added after the last page.
static kn_error check_pages(const unsigned char *bytes, size_t *size, uint64_t *frames) {
    size_t at = 0;
    for (bool has_ended = false; at < *size;) {
        const unsigned char *page = bytes + at;
        size_t page_size = size_of_page(page, *size - at);
        if (!page_size && has_ended) break;
        if (!page_size)
            return kn_make_error(KN_ERROR_FORMAT,
                                 "the Ogg page at byte %lu is damaged or cut short; export it again",
                                 (unsigned long)at);
        if (memcmp(page + SERIAL, bytes + SERIAL, 4) != 0)
            return kn_make_error(KN_ERROR_FORMAT, "the Ogg file has several streams; export the sound alone");
        uint64_t granule = kn_little_endian(page + GRANULE, 8);
        if (granule != UINT64_MAX) *frames = granule;
        has_ended = page[FLAGS] & LAST_PAGE;
        at += page_size;
    }
    *size = at;
    return kn_no_error;
}

kn_error kn_decode_ogg(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                       kn_samples *samples) {
    uint64_t frames = 0;
    kn_error error = check_pages(bytes, &size, &frames);
    if (error.status != KN_OK) return error;
    int code = 0;
    stb_vorbis *stream = stb_vorbis_open_memory(bytes, (int)size, &code, NULL);
    if (!stream && code == VORBIS_outofmem) return kn_out_of_memory;
    if (!stream)
        return kn_make_error(KN_ERROR_FORMAT,
                             "the Ogg file holds no whole Vorbis sound; convert Opus or FLAC to Vorbis");
    stb_vorbis_info info = stb_vorbis_get_info(stream);
    error = kn_samples_reserve(allocator, frames, info.channels, info.sample_rate, samples);
    if (error.status == KN_OK && frames > 0)
        samples->frames = stb_vorbis_get_samples_short_interleaved(
            stream, info.channels, samples->block.bytes, samples->frames * info.channels);
    stb_vorbis_close(stream);
    return error;
}
