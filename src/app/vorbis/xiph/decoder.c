// The desktop's Vorbis decoder: Xiph's libogg and libvorbis. Their vorbisfile is not used, since it drops no
// more than one packet before a stream's start, and FFmpeg puts seconds there when it cuts a file.
#include "app/sound/ogg.h"
#include "app/vorbis/xiph/codebooks.h"

#include <stdlib.h>
#include <string.h>
#include <vorbis/codec.h>

typedef struct decoder {
    kn_chunk rest; ///< The pages that `packets` has not been given.
    ogg_stream_state packets;
    vorbis_info info;
    vorbis_dsp_state synthesis;
    vorbis_block block;
    long block_size; ///< Of the latest packet that was measured; 0 before the first.
    int64_t to_drop; ///< Frames that will be decoded before the wanted one.
} decoder;

/// libogg's view of a page, which it only reads.
static ogg_page view_of(kn_page page) {
    unsigned char *bytes = (unsigned char *)page.bytes;
    return (ogg_page){ bytes, (long)page.header_size, bytes + page.header_size,
                       (long)(page.size - page.header_size) };
}

uint32_t kn_ogg_checksum(kn_page page) {
    unsigned char header[KN_OGG_SEGMENTS + 255];
    ogg_page view = view_of(page);
    view.header = memcpy(header, page.bytes, page.header_size);
    ogg_page_checksum_set(&view);
    return (uint32_t)kn_little_endian(header + KN_OGG_CHECKSUM, 4);
}

/// False at the end.
static bool next_packet(decoder *it, ogg_packet *packet) {
    for (int result; (result = ogg_stream_packetout(&it->packets, packet)) != 1;) {
        if (result < 0) continue; // The gap after a broadcast's headers.
        kn_page page = kn_ogg_page(it->rest);
        if (!page.size) return false;
        ogg_page view = view_of(page);
        if (ogg_stream_pagein(&it->packets, &view) != 0) return false;
        it->rest = (kn_chunk){ it->rest.bytes + page.size, it->rest.size - page.size };
    }
    packet->granulepos = -1; // The track says what to trim.
    return true;
}

/// How many frames the packet would decode to: from the middle of the block before it to its own.
static long measure_packet(decoder *it, ogg_packet *packet) {
    long size = vorbis_packet_blocksize(&it->info, packet), before = it->block_size;
    if (size < 0) return 0;
    it->block_size = size;
    return before ? (before + size) / 4 : 0;
}

static void close_decoder(void *context) {
    decoder *it = context;
    vorbis_block_clear(&it->block);
    vorbis_dsp_clear(&it->synthesis);
    vorbis_info_clear(&it->info);
    ogg_stream_clear(&it->packets);
    free(it);
}

static decoder *read_headers(kn_chunk pages) {
    decoder *it = calloc(1, sizeof *it);
    if (!it) return NULL;
    it->rest = pages;
    ogg_page first = view_of(kn_ogg_page(pages));
    bool is_read = ogg_stream_init(&it->packets, ogg_page_serialno(&first)) == 0;
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    vorbis_info_init(&it->info);
    for (int i = 0; is_read && i < KN_VORBIS_HEADERS; i++) {
        ogg_packet packet;
        is_read = next_packet(it, &packet) && (i < KN_VORBIS_HEADERS - 1 || kn_codebooks_fit(&packet)) &&
                  vorbis_synthesis_headerin(&it->info, &comment, &packet) == 0;
    }
    vorbis_comment_clear(&comment);
    if (is_read) return it;
    close_decoder(it);
    return NULL;
}

static void *open_decoder(const kn_sound_track *track, int64_t frame) {
    decoder *it = read_headers(track->data);
    if (!it) return NULL;
    if (vorbis_synthesis_init(&it->synthesis, &it->info) != 0 ||
        vorbis_block_init(&it->synthesis, &it->block) != 0) {
        close_decoder(it);
        return NULL;
    }
    it->to_drop = track->preroll + frame;
    return it;
}

/// Far from the wanted frame, packets are only measured. The first to be decoded gives no frames.
static bool decode_packet(decoder *it) {
    ogg_packet packet;
    if (!next_packet(it, &packet)) return false;
    if (it->to_drop > 2 * (int64_t)KN_MAX_PACKET_FRAMES) {
        it->to_drop -= measure_packet(it, &packet);
        if (it->to_drop > 2 * (int64_t)KN_MAX_PACKET_FRAMES) return true;
    }
    if (vorbis_synthesis(&it->block, &packet) == 0) vorbis_synthesis_blockin(&it->synthesis, &it->block);
    return true;
}

static int32_t read_frames(void *context, int16_t *out, int32_t frames) {
    decoder *it = context;
    float **planes;
    int count;
    while ((count = vorbis_synthesis_pcmout(&it->synthesis, &planes)) == 0 || it->to_drop > 0) {
        if (count == 0 && !decode_packet(it)) return 0;
        if (count > it->to_drop) count = (int)it->to_drop;
        vorbis_synthesis_read(&it->synthesis, count);
        it->to_drop -= count;
    }
    if (count > frames) count = frames;
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < it->info.channels; channel++)
            *out++ = kn_quantize_sample(planes[channel][i]);
    }
    vorbis_synthesis_read(&it->synthesis, count);
    return count;
}

kn_error kn_vorbis_measure(kn_link *link, kn_sound_track *track) {
    static const kn_codec codec = { open_decoder, read_frames, close_decoder };
    decoder *it = read_headers(link->pages);
    if (!it) return kn_bad_vorbis_headers;
    track->codec = &codec;
    track->rate = it->info.rate;
    track->channels = it->info.channels;
    ogg_packet packet;
    for (int32_t i = 0; i < link->first_packets && next_packet(it, &packet); i++)
        link->first_frames += measure_packet(it, &packet);
    close_decoder(it);
    return kn_no_error;
}
