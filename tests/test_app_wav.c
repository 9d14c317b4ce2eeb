// The encodings of WAV that other programs write, and damage to them.
#include "waves.h"

#include <math.h>
#include <stdio.h>

/// By SoX: 800 frames at 8 kHz and level 0.5, of 200 Hz on the left and 100 Hz on any right.
/// The stereo IMA is two of its mono files interleaved, since SoX starts the right channel's blocks wrongly.
#define SEEDS KN_SOURCE_DIR "/tests/fuzz/seeds/wav/"

enum {
    FRAMES = 800,
    PITCH = KN_MIX_RATE / 8000 // At which the mixer gives each sample as it is.
};

static void read_seed(const char *path, sound_file *file) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    fclose(stream);
}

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
        kn_sound_play(s->app, sound, &(kn_voice_def){ .semitones = kn_pitch_to_semitones(PITCH) });
        mixed heard;
        mix(s, FRAMES, &heard);
        assert_near(distance_from_sine(&heard, 0, 0.5, 200 * PITCH, 50, FRAMES - 50), 0, 0.03);
        assert_near(distance_from_sine(&heard, 1, 0.5, files[i].right_hertz * PITCH, 50, FRAMES - 50), 0,
                    0.03);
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
        { SEEDS "mu_law.wav", "encoding 85", 20, 85 },
        { SEEDS "mu_law.wav", "no channels", 22, 0 },
        { SEEDS "mu_law.wav", "with 0 bits", 34, 0 },
        { SEEDS "mu_law.wav", "data is missing", 50, 0 },
        { SEEDS "extensible.wav", "with 20 bits", 34, 20 },
        { SEEDS "ima_mono.wav", "not in blocks", 32, 0 },
        { SEEDS "ima_mono.wav", "damaged", 62, 89 },
        { SEEDS "ms_stereo.wav", "not in blocks", 32, 13 },
        { SEEDS "ms_mono.wav", "damaged", 90, 7 },
    };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        sound_file file;
        read_seed(faults[i].path, &file);
        put_little_endian(file.bytes + faults[i].place, faults[i].value, 2);
        assert_false(kn_sound_load(s->app, file.bytes, file.size).bits);
        assert_status(kn_world_last_status(s->world), KN_ERROR_FORMAT);
        assert_mentions(kn_world_last_error(s->world), faults[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(each_encoding_gives_the_samples_that_sdl_decodes),
        SCREEN_TEST_ENTRY(a_wrong_field_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
