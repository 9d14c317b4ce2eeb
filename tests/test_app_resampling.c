// The spectrum of what the mixer makes of a tone, at every rate and pitch; and long WAV files, which stream.
#include "waves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEVEL 0.9
#define FLOOR (LEVEL * 3e-4) // -70 dB.
#define PERIOD 480           // The tones repeat after this many frames.
#define HEARD 1200

static const int rates[] = { 8000, 22050, 44100, 48000, 96000, 768000 };
static const float pitches[] = { 0.25f, 0.9f, 1, 1.01f, 1.125f, 1.3f, 1.6f, 2, 2.01f, 3, 4.2f, 7, 11, 16 };

/// Loops a tone of this many cycles in PERIOD frames.
static void hear_tone(screen *s, int rate, int cycles, float pitch, mixed *heard) {
    kn_sound sound = load_wave(
        s, (wave){ .level = LEVEL, .hertz = (double)rate * cycles / PERIOD, .frames = PERIOD, .rate = rate });
    assert_ok(kn_voice_set_pitch(s->app, kn_music_play(s->app, sound, NULL), pitch));
    mix(s, HEARD, heard);
    kn_sound_unload(s->app, sound);
}

/// Checks tones at these fractions of the lower Nyquist frequency, where the sound can hold them.
static void check_tones(screen *s, const double fractions[4], double level) {
    screen_open_plain(s);
    int count = 0;
    for (int i = 0; i < COUNT_OF(rates) * COUNT_OF(pitches) * 4; i++) {
        int rate = rates[i / 4 / COUNT_OF(pitches)];
        double pitch = pitches[i / 4 % COUNT_OF(pitches)];
        double cycles = fractions[i % 4] * PERIOD / 2 / fmax(rate * pitch / KN_MIX_RATE, 1);
        cycles = level > 0 ? floor(cycles) : ceil(cycles);
        if (cycles == 0 || 2 * cycles >= PERIOD) continue;
        mixed heard;
        hear_tone(s, rate, (int)cycles, (float)pitch, &heard);
        double distance = distance_from_sine(&heard, 0, level, rate * pitch * cycles / PERIOD, 0, HEARD);
        if (distance > FLOOR)
            fail_msg("%g cycles at %d Hz and pitch %g are off by %g", cycles, rate, pitch, distance);
        count++;
    }
    assert_true(count > 100);
}

SCREEN_TEST(a_tone_that_fits_comes_out_alone_and_at_its_level) {
    check_tones(s, (const double[]){ 0.05, 0.3, 0.55, 0.74 }, LEVEL);
}

SCREEN_TEST(a_tone_that_is_pitched_past_the_nyquist_frequency_is_silent) {
    check_tones(s, (const double[]){ 1.005, 1.3, 1.95, 3.6 }, 0);
}

SCREEN_TEST(a_tone_stays_unbroken_as_its_pitch_changes) {
    screen_open_plain(s);
    kn_sound sound = load_wave(s, (wave){ .level = LEVEL, .hertz = 400, .frames = 120, .channels = 2 });
    kn_voice voice = kn_music_play(s->app, sound, NULL);
    double frame = 0;
    for (int i = 0; i < 3 * COUNT_OF(pitches); i++) {
        float pitch = pitches[i * 5 % COUNT_OF(pitches)];
        assert_ok(kn_voice_set_pitch(s->app, voice, pitch));
        mixed heard;
        mix(s, 1 + i * 37 % 700, &heard);
        for (int at = 0; at < heard.count; at++) {
            assert_near(heard.frames[at][1], -height(LEVEL, 400, frame / KN_MIX_RATE), FLOOR);
            frame += pitch;
        }
    }
}

// Streaming.

#define LAPS 2200 // Of PERIOD frames, which is past what is decoded whole.

/// A sound that repeats the samples of a short one.
static kn_sound load_repeated(screen *s, const sound_file *file) {
    size_t lap = file->size - WAV_HEADER_SIZE, size = WAV_HEADER_SIZE + LAPS * lap;
    unsigned char *bytes = malloc(size);
    assert_non_null(bytes);
    memcpy(bytes, file->bytes, WAV_HEADER_SIZE);
    put_little_endian(bytes + WAV_HEADER_SIZE - 4, UINT32_MAX, 4);
    for (size_t at = WAV_HEADER_SIZE; at < size; at += lap)
        memcpy(bytes + at, file->bytes + WAV_HEADER_SIZE, lap);
    kn_sound sound = kn_sound_load(s->app, bytes, size);
    free(bytes);
    return sound;
}

SCREEN_TEST(a_stream_sounds_as_decoded_samples_do_through_pitches_pauses_and_laps) {
    static const int stream_rates[] = { 44100, 768000 };
    for (int i = 0; i < COUNT_OF(stream_rates); i++) {
        int rate = stream_rates[i];
        sound_file file;
        make_wav((wave){ .level = LEVEL, .hertz = (double)rate / PERIOD, .frames = PERIOD, .rate = rate },
                 &file);
        screen_open_plain(s);
        kn_voice voices[] = {
            kn_sound_play(s->app, kn_sound_load(s->app, file.bytes, file.size),
                          &(kn_voice_def){ .pan = -1, .loops = true }),
            kn_sound_play(s->app, load_repeated(s, &file), &(kn_voice_def){ .pan = 1, .loops = true }),
        };
        run_frame(s, (float)(LAPS * PERIOD - 9000) / (float)rate);
        for (int turn = 0; turn < 3 * COUNT_OF(pitches); turn++) {
            for (int side = 0; side < 2; side++) {
                assert_ok(
                    kn_voice_set_pitch(s->app, voices[side], pitches[(13 + turn * 5) % COUNT_OF(pitches)]));
                kn_voice_set_paused(s->app, voices[side], turn % 7 == 6);
            }
            mixed heard;
            mix(s, 300, &heard);
            for (int at = 0; at < heard.count; at++)
                assert_near(heard.frames[at][0], heard.frames[at][1], 0);
        }
    }
}

SCREEN_TEST(each_voice_of_a_long_sound_has_a_stream_until_it_ends) {
    sound_file file;
    make_wav((wave){ .level = 1.0 / 128, .frames = PERIOD }, &file);
    screen_open_plain(s);
    kn_sound sound = load_repeated(s, &file);
    run_frame(s, 0);
    long before = s->counts.live_bytes;
    kn_voice voice = { 0 };
    for (int i = 0; i < 3 * KN_MAX_VOICES; i++)
        voice = kn_sound_play(s->app, sound, NULL);
    run_frame(s, 21.75f);
    mixed heard;
    mix(s, MAX_MIXED, &heard);
    assert_near(distance_from_sine(&heard, 0, 0.5, 0, 0, MAX_MIXED / 2), 0, 0);
    assert_near(distance_from_sine(&heard, 0, 0, 0, MAX_MIXED / 2, MAX_MIXED), 0, 0);
    assert_false(kn_voice_is_playing(s->app, voice));
    assert_int_equal(s->counts.live_bytes, before);

    s->counts.failing_from = s->counts.allocations + 1;
    assert_false(kn_sound_play(s->app, sound, NULL).bits);
    assert_status(kn_world_last_status(s->world), KN_ERROR_MEMORY);
    s->counts.failing_from = 0;
    voice = kn_sound_play(s->app, sound, NULL);
    kn_sound_unload(s->app, sound);
    assert_false(kn_voice_is_playing(s->app, voice));
    assert_true(s->counts.live_bytes < before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_tone_that_fits_comes_out_alone_and_at_its_level),
        SCREEN_TEST_ENTRY(a_tone_that_is_pitched_past_the_nyquist_frequency_is_silent),
        SCREEN_TEST_ENTRY(a_tone_stays_unbroken_as_its_pitch_changes),
        SCREEN_TEST_ENTRY(a_stream_sounds_as_decoded_samples_do_through_pitches_pauses_and_laps),
        SCREEN_TEST_ENTRY(each_voice_of_a_long_sound_has_a_stream_until_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
