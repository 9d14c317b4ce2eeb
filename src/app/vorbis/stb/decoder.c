// The browser's Vorbis decoder: stb_vorbis, which is small, but ignores checksums and where a stream starts.
#include "app/sound/ogg.h"

#define STB_VORBIS_HEADER_ONLY
#include "app/vorbis/stb/library.h"

uint32_t kn_ogg_checksum(kn_page page) {
    // The remainders of the sixteen nibbles, by Ogg's polynomial, which is the second of them.
    static const uint32_t remainders[] = { 0x00000000, 0x04C11DB7, 0x09823B6E, 0x0D4326D9,
                                           0x130476DC, 0x17C56B6B, 0x1A864DB2, 0x1E475005,
                                           0x2608EDB8, 0x22C9F00F, 0x2F8AD6D6, 0x2B4BCB61,
                                           0x350C9B64, 0x31CD86D3, 0x3C8EA00A, 0x384FBDBD };
    uint32_t sum = 0;
    for (size_t i = 0; i < page.size; i++) {
        if (i < KN_OGG_CHECKSUM || i >= KN_OGG_CHECKSUM + 4) sum ^= (uint32_t)page.bytes[i] << 24;
        sum = sum << 4 ^ remainders[sum >> 28];
        sum = sum << 4 ^ remainders[sum >> 28];
    }
    return sum;
}

static stb_vorbis *open_pages(kn_chunk pages) {
    return stb_vorbis_open_memory(pages.bytes, (int)pages.size, NULL, NULL);
}

static int32_t read_frames(void *decoder, int16_t *out, int32_t frames) {
    int channels = stb_vorbis_get_info(decoder).channels;
    return stb_vorbis_get_samples_short_interleaved(decoder, channels, out, frames * channels);
}

/// Decodes its way to the frame, which is slow but rare: a page's speaker mixes even what is not heard.
static void *open_decoder(const kn_sound_track *track, int64_t frame) {
    stb_vorbis *decoder = open_pages(track->data);
    int16_t dropped[1024];
    int64_t room = (int64_t)KN_COUNT_OF(dropped) / track->channels;
    for (int64_t left = track->preroll + frame, count = 1; decoder && left > 0 && count > 0; left -= count)
        count = read_frames(decoder, dropped, (int32_t)(left < room ? left : room));
    return decoder;
}

static void close_decoder(void *decoder) {
    stb_vorbis_close(decoder);
}

kn_error kn_vorbis_measure(kn_link *link, kn_sound_track *track) {
    static const kn_codec codec = { open_decoder, read_frames, close_decoder };
    stb_vorbis *decoder = open_pages(link->pages);
    if (!decoder) return kn_bad_vorbis_headers;
    stb_vorbis_info info = stb_vorbis_get_info(decoder);
    track->codec = &codec;
    track->rate = info.sample_rate;
    track->channels = info.channels;

    // Opening has decoded one packet. stb_vorbis decodes on past the granule position, to the next window's
    // start, unless the stream ends there.
    for (int32_t i = 1; i < link->first_packets; i++)
        link->first_frames += stb_vorbis_get_frame_float(decoder, NULL, NULL);
    if (stb_vorbis_get_file_offset(decoder) < link->pages.size)
        link->first_frames -=
            (int32_t)((uint32_t)stb_vorbis_get_sample_offset(decoder) - (uint32_t)link->first_granule);
    stb_vorbis_close(decoder);
    // Of libvorbis's layouts only this one is coupled, which stb_vorbis decodes to noise.
    if (track->channels != 6) return kn_no_error;
    return kn_make_error(KN_ERROR_FORMAT, "the browser cannot decode 5.1 Vorbis; export the sound as stereo");
}
