#include "oggs.h"

#include <math.h>
#include <string.h>
#include <vorbis/vorbisenc.h>

#define BATCH 1024
#define PACKETS_IN_A_PAGE 16

static void flush(ogg_stream_state *stream, sound_file *file) {
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        insert_bytes(file, file->size, page.header, (size_t)page.header_len);
        insert_bytes(file, file->size, page.body, (size_t)page.body_len);
    }
}

static void write_headers(vorbis_dsp_state *encoder, ogg_stream_state *stream, sound_file *file) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    ogg_packet headers[3];
    vorbis_analysis_headerout(encoder, &comment, &headers[0], &headers[1], &headers[2]);
    for (int i = 0; i < 3; i++)
        ogg_stream_packetin(stream, &headers[i]);
    flush(stream, file);
    vorbis_comment_clear(&comment);
}

static void write_packets(vorbis_dsp_state *encoder, vorbis_block *block, int start, ogg_stream_state *stream,
                          sound_file *file) {
    while (vorbis_analysis_blockout(encoder, block) == 1) {
        ogg_packet packet;
        vorbis_analysis(block, &packet);
        packet.granulepos += start;
        ogg_stream_packetin(stream, &packet);
        // The specification wants a page to end with the second packet, if the stream does not start at 0.
        // FFmpeg ignores that when it has cut off more.
        bool tells_start = start != 0 && start > -128 && packet.packetno == 4;
        if (tells_start || packet.e_o_s || packet.packetno % PACKETS_IN_A_PAGE == 0) flush(stream, file);
    }
}

void add_link(link_def def, sound_file *file) {
    vorbis_info info;
    vorbis_dsp_state encoder;
    vorbis_block block;
    ogg_stream_state stream;
    vorbis_info_init(&info);
    assert_int_equal(vorbis_encode_init_vbr(&info, def.channels ? def.channels : 1,
                                            def.rate ? def.rate : KN_MIX_RATE, 0.6f),
                     0);
    vorbis_analysis_init(&encoder, &info);
    vorbis_block_init(&encoder, &block);
    ogg_stream_init(&stream, def.serial);
    write_headers(&encoder, &stream, file);
    for (int done = 0, count = 1; count > 0; done += count) {
        count = def.frames - done < BATCH ? def.frames - done : BATCH;
        float **planes = vorbis_analysis_buffer(&encoder, BATCH);
        for (int channel = 0; channel < info.channels; channel++)
            memset(planes[channel], 0, BATCH * sizeof(float));
        for (int i = 0; i < count; i++) {
            double seconds = (double)(done + i + (def.start < 0 ? def.start : 0)) / (double)info.rate;
            planes[def.channel][i] = (float)height(def.level, def.hertz, seconds);
        }
        vorbis_analysis_wrote(&encoder, count);
        write_packets(&encoder, &block, def.start, &stream, file);
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&encoder);
    vorbis_info_clear(&info);
}

void add_link_with_codebook(int bits, int dimensions, sound_file *file) {
    // Pairs of a value and its width: the codebook, then the least of a floor, a residue, a mapping and a
    // mode.
    const int fields[][2] = { { 0, 8 },
                              { 0x564342, 24 },
                              { dimensions, 16 },
                              { 1 << bits, 24 },
                              { 1, 1 },
                              { bits - 1, 5 },
                              { 1 << bits, bits + 1 },
                              { 0, 4 },
                              { 0, 22 },
                              { 0, 6 },
                              { 1, 16 },
                              { 0, 7 },
                              { 8, 4 },
                              { 0, 22 },
                              { 0, 24 },
                              { 0, 24 },
                              { 0, 24 },
                              { 0, 18 },
                              { 0, 26 },
                              { 0, 24 },
                              { 0, 23 },
                              { 0, 24 },
                              { 1, 1 } };
    oggpack_buffer setup;
    oggpack_writeinit(&setup);
    oggpack_writecopy(&setup, "\5vorbis", 7 * 8L);
    for (int i = 0; i < COUNT_OF(fields); i++)
        oggpack_write(&setup, (unsigned long)fields[i][0], fields[i][1]);

    unsigned char identity[30] = { 1, 'v', 'o', 'r', 'b', 'i', 's', [11] = 1, [28] = 0x88, 1 };
    unsigned char comment[16] = { 3, 'v', 'o', 'r', 'b', 'i', 's', [15] = 1 }, silence = 0;
    put_little_endian(identity + 12, KN_MIX_RATE, 4);
    ogg_stream_state stream;
    ogg_stream_init(&stream, 1);
    ogg_stream_packetin(&stream, &(ogg_packet){ .packet = identity, .bytes = sizeof identity });
    ogg_stream_packetin(&stream, &(ogg_packet){ .packet = comment, .bytes = sizeof comment });
    ogg_stream_packetin(&stream, &(ogg_packet){ .packet = setup.buffer, .bytes = oggpack_bytes(&setup) });
    flush(&stream, file);
    for (int i = 0; i <= 8; i++)
        ogg_stream_packetin(&stream, &(ogg_packet){ &silence, 1, .e_o_s = i == 8, .granulepos = 1000 });
    flush(&stream, file);
    ogg_stream_clear(&stream);
    oggpack_writeclear(&setup);
}

void add_page(const char *packet, int serial, sound_file *file) {
    ogg_stream_state stream;
    ogg_stream_init(&stream, serial);
    ogg_stream_packetin(&stream,
                        &(ogg_packet){ .packet = (unsigned char *)packet, .bytes = (long)strlen(packet) });
    flush(&stream, file);
    ogg_stream_clear(&stream);
}

static ogg_page page_at(unsigned char *header) {
    ogg_page page = { .header_len = 27 + header[26] };
    page.header = header;
    page.body = header + page.header_len;
    for (int i = 27; i < page.header_len; i++)
        page.body_len += header[i];
    return page;
}

int count_pages(sound_file *file) {
    int count = 1;
    for (ogg_page page = page_at(file->bytes); page.body + page.body_len < file->bytes + file->size; count++)
        page = page_at(page.body + page.body_len);
    return count;
}

ogg_page page_of(sound_file *file, int index) {
    ogg_page page = page_at(file->bytes);
    for (int left = index < 0 ? count_pages(file) + index : index; left > 0; left--)
        page = page_at(page.body + page.body_len);
    return page;
}

void change_page(sound_file *file, int index, int offset, uint32_t value) {
    ogg_page page = page_of(file, index);
    put_little_endian(page.header + offset, value, 4);
    ogg_page_checksum_set(&page);
}

void remove_page(sound_file *file, int index) {
    ogg_page page = page_of(file, index);
    unsigned char *next = page.body + page.body_len;
    memmove(page.header, next, (size_t)(file->bytes + file->size - next));
    file->size -= (size_t)(next - page.header);
}
