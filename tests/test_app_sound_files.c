// Loading WAV and Ogg Vorbis files.
#include "waves.h"

#include <math.h>
#include <string.h>

/// Half a second at 44100 Hz: 440 Hz at level 0.5 on the left, and 1000 Hz at 0.25 on the right.
#define TONES KN_SOURCE_DIR "/tests/fuzz/seeds/ogg/tones.ogg"

static int frames_in(screen *s, const sound_file *file, int rate) {
    return (int)lround((double)kn_sound_duration(s->app, kn_sound_load(s->app, file->bytes, file->size)) *
                       rate);
}

SCREEN_TEST(every_kind_of_wav_sounds_the_same) {
    screen_open_plain(s);
    static const int bits[] = { 8, 16, 24, 32, 64, 32, 64 };
    for (int kind = 0; kind < 2 * COUNT_OF(bits); kind++) {
        wave shape = {
            .level = 0.75, .hertz = 1000, .frames = 480, .channels = 1 + kind % 2, .is_float = kind >= 10
        };
        shape.bits = bits[kind / 2];
        kn_sound sound = load_wave(s, shape);
        assert_near(kn_sound_duration(s->app, sound), 0.01, 1e-8);
        kn_sound_play(s->app, sound, NULL);
        mixed heard;
        mix(s, 480, &heard);
        double tolerance = shape.bits == 8 ? 1.0 / 250 : 1.0 / 32000;
        assert_near(distance_from_sine(&heard, 0, 0.75, 1000, 0, 480), 0, tolerance);
        assert_near(distance_from_sine(&heard, 1, kind % 2 ? -0.75 : 0.75, 1000, 0, 480), 0, tolerance);
    }
}

SCREEN_TEST(floats_out_of_range_are_tamed) {
    static const double levels[][2] = { { -1e9, -1 }, { INFINITY, 1 }, { NAN, 0 } };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        kn_sound_play(
            s->app, load_wave(s, (wave){ .level = levels[i][0], .frames = 1, .bits = 32, .is_float = true }),
            NULL);
        mixed heard;
        mix(s, 1, &heard);
        assert_near(heard.frames[0][0], levels[i][1], 1e-4);
    }
}

SCREEN_TEST(an_ogg_has_its_tones_and_its_exact_length) {
    screen_open_plain(s);
    kn_sound sound = kn_sound_load_file(s->app, TONES);
    assert_near(kn_sound_duration(s->app, sound), 0.5, 0);
    kn_music_play(s->app, sound, NULL);
    for (int lap = 0; lap < 2; lap++) {
        mixed heard;
        mix(s, MAX_MIXED, &heard);
        assert_near(distance_from_sine(&heard, 0, 0.5, 440, 0, MAX_MIXED), 0, 0.03);
        assert_near(distance_from_sine(&heard, 1, 0.25, 1000, 0, MAX_MIXED), 0, 0.03);
    }
    sound_file tagged;
    read_sound(TONES, &tagged);
    memset(tagged.bytes + tagged.size, 'T', 128);
    tagged.size += 128;
    assert_int_equal(frames_in(s, &tagged, 44100), 22050);
}

SCREEN_TEST(a_path_is_loaded_once_until_it_is_unloaded) {
    screen_open_plain(s);
    kn_sound sound = kn_sound_load_file(s->app, TONES);
    assert_int_equal(kn_sound_load_file(s->app, TONES).bits, sound.bits);
    assert_true(kn_voice_is_playing(s->app, kn_sound_play_file(s->app, TONES, NULL)));
    kn_sound_unload(s->app, sound);
    assert_near(kn_sound_duration(s->app, kn_sound_load_file(s->app, TONES)), 0.5, 0);
    assert_near(kn_sound_duration(s->app, sound), 0, 0);
}

SCREEN_TEST(what_is_missing_or_no_sound_is_refused_with_its_cause) {
    screen_open_plain(s);
    assert_false(kn_sound_load_file(s->app, "missing.wav").bits);
    assert_status(kn_world_last_status(s->world), KN_ERROR_FILE);
    assert_mentions(kn_world_last_error(s->world), "missing.wav: ");
    assert_false(kn_sound_load_file(s->app, KN_SOURCE_DIR "/LICENSE").bits);
    assert_mentions(kn_world_last_error(s->world), "LICENSE: this is not a WAV or Ogg");
    assert_false(kn_sound_load_file(s->app, NULL).bits || kn_sound_load(s->app, NULL, 1).bits);
    assert_false(kn_sound_load_file(NULL, TONES).bits || kn_sound_load(s->app, NULL, 0).bits);

    sound_file file;
    make_wav((wave){ .frames = 0 }, &file);
    assert_refused(s, &file, KN_ERROR_FORMAT, "export it again");
    file.size = 30;
    assert_refused(s, &file, KN_ERROR_FORMAT, "cannot read the WAV file");
    make_wav((wave){ .frames = 1, .channels = 256 }, &file);
    assert_refused(s, &file, KN_ERROR_FORMAT, "256 channels");
    make_wav((wave){ .frames = 1, .rate = 10000000 }, &file);
    assert_refused(s, &file, KN_ERROR_FORMAT, "10000000 Hz");
}

SCREEN_TEST(an_ogg_that_is_damaged_or_cut_anywhere_is_refused) {
    screen_open_plain(s);
    sound_file file;
    read_sound(TONES, &file);
    size_t size = file.size;
    for (size_t at = 4; at < size; at += 7) {
        file.size = size;
        file.bytes[at] ^= 16;
        assert_refused(s, &file, KN_ERROR_FORMAT, "damaged");
        file.bytes[at] ^= 16;
        file.size = at;
        assert_refused(s, &file, KN_ERROR_FORMAT, "sound: ");
    }
}

SCREEN_TEST(another_format_is_named) {
    static const char *const formats[][2] = { { "fLaC", "is FLAC" },        { "FORM....AIFF", "is AIFF" },
                                              { "....ftypM4A ", "is MP4" }, { "\xFF\xFB\x90", "is MP3" },
                                              { "riff.\x91", "is Wave64" }, { "RIFF....AVI ", "not a WAV" } };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(formats); i++) {
        sound_file file = { 0 };
        insert_bytes(&file, 0, formats[i][0], strlen(formats[i][0]));
        assert_refused(s, &file, KN_ERROR_FORMAT, formats[i][1]);
        insert_bytes(&file, 0, "ID3\3\0\0\0\0\0\2..", 12);
        assert_refused(s, &file, KN_ERROR_FORMAT, formats[i][1]);
    }
}

SCREEN_TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    for (int allowed = 0; allowed <= 6; allowed++) {
        screen_open_plain(s);
        s->counts.failing_from = s->counts.allocations + allowed + 1;
        assert_int_equal(kn_sound_load_file(s->app, TONES).bits != 0, allowed == 6);
        assert_status(kn_world_last_status(s->world), allowed == 6 ? KN_OK : KN_ERROR_MEMORY);
        s->counts.failing_from = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(every_kind_of_wav_sounds_the_same),
        SCREEN_TEST_ENTRY(floats_out_of_range_are_tamed),
        SCREEN_TEST_ENTRY(an_ogg_has_its_tones_and_its_exact_length),
        SCREEN_TEST_ENTRY(a_path_is_loaded_once_until_it_is_unloaded),
        SCREEN_TEST_ENTRY(what_is_missing_or_no_sound_is_refused_with_its_cause),
        SCREEN_TEST_ENTRY(an_ogg_that_is_damaged_or_cut_anywhere_is_refused),
        SCREEN_TEST_ENTRY(another_format_is_named),
        SCREEN_TEST_ENTRY(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
