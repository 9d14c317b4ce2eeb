// The encodings and layouts of WAV that other programs write, and damage to them.
#include "waves.h"

#include <math.h>
#include <string.h>

/// By SoX: 800 frames at 8 kHz and level 0.5, of 200 Hz on the left and 100 Hz on any right.
/// The stereo IMA is two of its mono files interleaved, since SoX starts the right channel's blocks wrongly.
#define SEEDS KN_SOURCE_DIR "/tests/fuzz/seeds/wav/"

enum {
    FRAMES = 800,
    PITCH = KN_MIX_RATE / 8000 // At which the mixer gives each sample as it is.
};

SCREEN_TEST(each_encoding_gives_the_samples_that_sdl_decodes) {
    static const struct {
        const char *path;
        double right_hertz;
        uint32_t hash;
    } files[] = {
        { SEEDS "a_law.wav", 100, 0x3A87C6D0 },    { SEEDS "extensible.wav", 100, 0x7EFF35D1 },
        { SEEDS "ima_mono.wav", 200, 0x71F98C00 }, { SEEDS "ima_stereo.wav", 100, 0x24C3AE90 },
        { SEEDS "ms_mono.wav", 200, 0x887A7900 },  { SEEDS "ms_stereo.wav", 100, 0x94E7B3F4 },
        { SEEDS "mu_law.wav", 200, 0x0700C280 },
    };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(files); i++) {
        kn_sound sound = kn_sound_load_file(s->app, files[i].path);
        assert_near(kn_sound_duration(s->app, sound), 0.1, 1e-8); // With none of the last block's padding.
        assert_ok(kn_voice_set_pitch(s->app, kn_sound_play(s->app, sound, NULL), PITCH));
        mixed heard;
        mix(s, FRAMES, &heard);
        assert_near(distance_from_sine(&heard, 0, 0.5, 200 * PITCH, 50, FRAMES - 50), 0, 0.03);
        assert_near(distance_from_sine(&heard, 1, 0.5, files[i].right_hertz * (double)PITCH, 50, FRAMES - 50),
                    0, 0.03);
        uint32_t hash = 0;
        for (int at = 0; at < 2 * FRAMES; at++)
            hash = 31 * hash + (uint32_t)lroundf(heard.frames[at / 2][at % 2] * 32768);
        assert_int_equal(hash, files[i].hash);
    }
}

SCREEN_TEST(a_wrong_field_is_refused_with_its_cause) {
    static const struct {
        const char *path, *cause;
        int place;
        uint32_t value;
    } faults[] = {
        { SEEDS "mu_law.wav", "encoding 99", 20, 99 },
        { SEEDS "mu_law.wav", "is MP3", 20, 85 },
        { SEEDS "mu_law.wav", "no channels", 22, 0 },
        { SEEDS "mu_law.wav", "with 0 bits", 34, 0 },
        { SEEDS "mu_law.wav", "data is missing", 50, 0 },
        { SEEDS "extensible.wav", "with 72 bits", 34, 72 },
        { SEEDS "ima_mono.wav", "not in blocks", 32, 0 },
        { SEEDS "ima_mono.wav", "damaged", 62, 89 },
        { SEEDS "ms_stereo.wav", "not in blocks", 32, 13 },
        { SEEDS "ms_mono.wav", "damaged", 90, 7 },
    };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        sound_file file;
        read_sound(faults[i].path, &file);
        put_little_endian(file.bytes + faults[i].place, faults[i].value, 2);
        assert_refused(s, &file, KN_ERROR_FORMAT, faults[i].cause);
    }
}

/// Places in a plain header.
enum {
    RIFF_SIZE = 4,
    FORMAT_CHUNK = 12,
    ENCODING = 20,
    BLOCK_SIZE = 32,
    BITS = 34,
    DATA_CHUNK = 36,
    DATA_SIZE = 40
};

static void make_tone(int bits, sound_file *file) {
    make_wav((wave){ .level = 0.5, .hertz = 1000, .frames = 100, .channels = 2, .bits = bits }, file);
}

static void assert_plays_tone(screen *s, const sound_file *file) {
    s->counts.errors = 0;
    kn_sound sound = kn_sound_load(s->app, file->bytes, file->size);
    assert_int_equal(s->counts.errors, 0);
    assert_near(kn_sound_duration(s->app, sound) * KN_MIX_RATE, 100, 0.001);
    kn_sound_play(s->app, sound, NULL);
    mixed heard;
    mix(s, 100, &heard);
    assert_near(distance_from_sine(&heard, 1, -0.5, 1000, 0, 100), 0, 1e-4);
}

/// Adds chunks before one of those of a plain file, or at its end.
static void insert_chunks(sound_file *file, size_t at, const char *bytes, size_t size) {
    insert_bytes(file, at, bytes, size);
    put_little_endian(file->bytes + RIFF_SIZE, file->size - 8, 4);
}

SCREEN_TEST(other_chunks_may_come_anywhere_with_or_without_their_padding) {
    screen_open_plain(s);
    for (int kind = 0; kind < 6; kind++) {
        sound_file file;
        make_tone(16, &file);
        size_t places[] = { FORMAT_CHUNK, DATA_CHUNK, file.size };
        insert_chunks(&file, places[kind / 2], "LIST\3\0\0\0odd", kind % 2 ? 11 : 12);
        assert_plays_tone(s, &file);
    }
}

SCREEN_TEST(sizes_may_never_have_been_filled_in) {
    static const uint32_t sizes[][2] = { { UINT32_MAX, UINT32_MAX },
                                         { INT32_MAX, INT32_MAX },
                                         { 0x7FFFF024, 0x7FFFF000 },
                                         { 2000000036, 2000000000 },
                                         { 0, 0 },
                                         { 8, 0 },
                                         { 36, 0 },
                                         { UINT32_MAX, 0 } };
    screen_open_plain(s);
    sound_file file;
    make_tone(16, &file);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        put_little_endian(file.bytes + RIFF_SIZE, sizes[i][0], 4);
        put_little_endian(file.bytes + DATA_SIZE, sizes[i][1], 4);
        assert_plays_tone(s, &file);
    }
    make_wav((wave){ .frames = 0 }, &file);
    insert_chunks(&file, file.size, "LIST\4\0\0\0tags", 12);
    assert_refused(s, &file, KN_ERROR_FORMAT, "no samples");
}

SCREEN_TEST(rf64_and_bw64_have_their_sizes_in_a_chunk) {
    screen_open_plain(s);
    for (int kind = 0; kind < 3; kind++) {
        sound_file file;
        make_tone(16, &file);
        unsigned char sizes[36] = "ds64\x1C";
        if (kind < 2) { // The last is as written to a pipe.
            insert_bytes(&file, file.size, "LIST\4\0\0\0tags", 12);
            put_little_endian(put_little_endian(sizes + 8, file.size + sizeof sizes - 8, 8), 400, 8);
        }
        memcpy(file.bytes, kind ? "RF64" : "BW64", 4);
        put_little_endian(file.bytes + RIFF_SIZE, UINT32_MAX, 4);
        put_little_endian(file.bytes + DATA_SIZE, UINT32_MAX, 4);
        insert_bytes(&file, FORMAT_CHUNK, sizes, sizeof sizes);
        assert_plays_tone(s, &file);
    }
}

static void reverse(unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size / 2; i++) {
        unsigned char byte = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = byte;
    }
}

SCREEN_TEST(rifx_is_big_endian) {
    static const size_t fields[][2] = { { 4, 4 },  { 16, 4 }, { 20, 2 }, { 22, 2 }, { 24, 4 },
                                        { 28, 4 }, { 32, 2 }, { 34, 2 }, { 40, 4 } };
    screen_open_plain(s);
    for (size_t size = 2; size <= 4; size++) {
        sound_file file;
        make_wav(
            (wave){ 0.5, 1000, .frames = 100, .channels = 2, .bits = 8 * (int)size, .is_float = size == 4 },
            &file);
        file.bytes[3] = 'X';
        for (int i = 0; i < COUNT_OF(fields); i++)
            reverse(file.bytes + fields[i][0], fields[i][1]);
        for (size_t at = WAV_HEADER_SIZE; at < file.size; at += size)
            reverse(file.bytes + at, size);
        assert_plays_tone(s, &file);
    }
}

SCREEN_TEST(a_sample_need_not_fill_its_bytes) {
    screen_open_plain(s);
    sound_file file;
    for (int bits = 12; bits <= 28; bits += 8) {
        make_tone(bits + 4, &file);
        file.bytes[BITS] = (unsigned char)bits;
        assert_plays_tone(s, &file);
    }
    make_tone(24, &file);
    file.bytes[BLOCK_SIZE] = 8; // A slip, which the byte rate shows.
    assert_plays_tone(s, &file);

    make_tone(32, &file);
    file.bytes[BITS] = 24;
    assert_refused(s, &file, KN_ERROR_FORMAT, "more bits than it says");
    for (size_t at = WAV_HEADER_SIZE; at < file.size; at += 4)
        file.bytes[at] = 0;
    assert_plays_tone(s, &file);
    for (size_t at = WAV_HEADER_SIZE; at < file.size; at += 4) { // As arecord has them.
        memmove(file.bytes + at, file.bytes + at + 1, 3);
        file.bytes[at + 3] = file.bytes[at + 2] & 128 ? 0xFF : 0;
    }
    assert_plays_tone(s, &file);
}

static void make_extensible(sound_file *file, uint32_t mask, const char *guid_middle) {
    unsigned char extension[24] = { 22, 0, file->bytes[BITS], [8] = file->bytes[ENCODING] };
    put_little_endian(extension + 4, mask, 4);
    memcpy(extension + 12, guid_middle, 4);
    put_little_endian(file->bytes + FORMAT_CHUNK + 4, 40, 4);
    put_little_endian(file->bytes + ENCODING, 0xFFFE, 2);
    insert_chunks(file, DATA_CHUNK, (const char *)extension, sizeof extension);
}

SCREEN_TEST(each_surround_channel_goes_to_its_side) {
    const double h = sqrt(0.5);
    const struct {
        int channels;
        uint32_t mask;
        double scale, gains[9][2];
    } layouts[] = {
        { 1, 0x1, 1, { { 1, 1 } } },
        { 2, 0x30, 1, { { 1, 0 }, { 0, 1 } } },
        { 3, 0xB, 1, { { 1, 0 }, { 0, 1 }, { 0, 0 } } },
        { 3, 0x3, 1, { { 1, 0 }, { 0, 1 }, { 0, 0 } } },
        { 4, 0, 1 + h, { { 1, 0 }, { 0, 1 }, { h, 0 }, { 0, h } } },
        { 4, 0x107, 1.5 + h, { { 1, 0 }, { 0, 1 }, { h, h }, { 0.5, 0.5 } } },
        { 6, 0, 1 + 2 * h, { { 1, 0 }, { 0, 1 }, { h, h }, { 0, 0 }, { h, 0 }, { 0, h } } },
        { 6, 0x60F, 1 + 2 * h, { { 1, 0 }, { 0, 1 }, { h, h }, { 0, 0 }, { h, 0 }, { 0, h } } },
        { 9,
          0,
          9,
          { { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 } } },
    };
    screen_open_plain(s);
    sound_file file;
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        // Each frame has one channel, at half scale.
        int channels = layouts[i].channels;
        make_wav((wave){ .frames = channels, .channels = channels }, &file);
        for (int channel = 0; channel < channels; channel++)
            file.bytes[WAV_HEADER_SIZE + 2 * channel * (channels + 1) + 1] = 64;
        if (layouts[i].mask) make_extensible(&file, layouts[i].mask, "\0\0\x10");
        kn_sound_play(s->app, kn_sound_load(s->app, file.bytes, file.size), NULL);
        mixed heard;
        mix(s, channels, &heard);
        for (int at = 0; at < 2 * channels; at++)
            assert_near(heard.frames[at / 2][at % 2], layouts[i].gains[at / 2][at % 2] / layouts[i].scale / 2,
                        1e-4);
    }
    make_wav((wave){ .frames = 1, .channels = 4 }, &file);
    make_extensible(&file, 0, "\x21\x07\xD3\x11");
    assert_refused(s, &file, KN_ERROR_FORMAT, "is ambisonic");
}

SCREEN_TEST(a_file_that_is_cut_short_or_has_impossible_zeros_is_reported_and_played) {
    screen_open_plain(s);
    sound_file file;
    make_tone(16, &file);
    file.size -= 41;
    assert_near(load_damaged(s, &file, "cut short: it has 359 of its 400 bytes"), 89, 0.001);

    make_tone(16, &file);
    insert_chunks(&file, file.size, "LIST\4\0\0\0tags", 12);
    memset(file.bytes + 100, 0, file.size - 100);
    load_damaged(s, &file, "zeros at byte 444");

    make_wav((wave){ .level = 0.5, .hertz = 1000, .frames = 13000, .bits = 8 }, &file);
    memset(file.bytes + 4096, 0, 4096);
    load_damaged(s, &file, "zeros at byte 4096");
    memset(file.bytes + 8192, 255, 4096); // It is now a square wave.
    int reported = s->counts.errors;
    assert_true(kn_sound_load(s->app, file.bytes, file.size).bits);
    assert_int_equal(s->counts.errors, reported);

    read_sound(SEEDS "ms_mono.wav", &file);
    memset(file.bytes + 300, 0, file.size - 300);
    load_damaged(s, &file, "zeros at byte 346");
}

SCREEN_TEST(long_adpcm_streams_from_any_frame) {
    enum {
        DATA = 60,
        BLOCK = 256,
        BLOCK_FRAMES = 505,
        BLOCKS = 2100
    };
    static unsigned char bytes[DATA + BLOCKS * BLOCK];
    sound_file file;
    read_sound(SEEDS "ima_mono.wav", &file);
    put_little_endian(file.bytes + 24, KN_MIX_RATE, 4);
    put_little_endian(file.bytes + DATA - 4, UINT32_MAX, 4);
    memcpy(bytes, file.bytes, DATA);
    for (size_t at = DATA; at < sizeof bytes; at += BLOCK)
        memcpy(bytes + at, file.bytes + DATA, BLOCK);

    screen_open_plain(s);
    kn_sound_play(s->app, kn_sound_load(s->app, bytes, DATA + BLOCK),
                  &(kn_voice_def){ .pan = -1, .loops = true });
    kn_music_play(s->app, kn_sound_load(s->app, bytes, sizeof bytes), &(kn_voice_def){ .pan = 1 });
    run_frame(s, 22);
    mixed heard;
    mix(s, MAX_MIXED, &heard);
    assert_true(22 * KN_MIX_RATE + MAX_MIXED > BLOCKS * BLOCK_FRAMES);
    assert_near(distance_from_sine(&heard, 1, 0, 0, 0, MAX_MIXED), 0.5, 0.1);
    for (int at = 0; at < MAX_MIXED; at++)
        assert_near(heard.frames[at][0], heard.frames[at][1], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(each_encoding_gives_the_samples_that_sdl_decodes),
        SCREEN_TEST_ENTRY(a_wrong_field_is_refused_with_its_cause),
        SCREEN_TEST_ENTRY(other_chunks_may_come_anywhere_with_or_without_their_padding),
        SCREEN_TEST_ENTRY(sizes_may_never_have_been_filled_in),
        SCREEN_TEST_ENTRY(rf64_and_bw64_have_their_sizes_in_a_chunk),
        SCREEN_TEST_ENTRY(rifx_is_big_endian),
        SCREEN_TEST_ENTRY(a_sample_need_not_fill_its_bytes),
        SCREEN_TEST_ENTRY(each_surround_channel_goes_to_its_side),
        SCREEN_TEST_ENTRY(a_file_that_is_cut_short_or_has_impossible_zeros_is_reported_and_played),
        SCREEN_TEST_ENTRY(long_adpcm_streams_from_any_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
