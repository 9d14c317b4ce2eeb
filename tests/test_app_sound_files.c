// Loading WAV and Ogg Vorbis files.
#include "waves.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// Half a second at 44100 Hz: 440 Hz at level 0.5 on the left, and 1000 Hz at 0.25 on the right.
#define TONES KN_SOURCE_DIR "/tests/fuzz/seeds/ogg/tones.ogg"

static void read_tones(sound_file *file) {
    FILE *stream = fopen(TONES, "rb");
    assert_non_null(stream);
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    fclose(stream);
}

static void assert_refused(screen *s, const sound_file *file, kn_status status, const char *cause) {
    assert_false(kn_sound_load(s->app, file->bytes, file->size).bits);
    assert_status(kn_world_last_status(s->world), status);
    assert_mentions(kn_world_last_error(s->world), cause);
}

static int frames_in(screen *s, const sound_file *file, int rate) {
    return (int)lround((double)kn_sound_duration(s->app, kn_sound_load(s->app, file->bytes, file->size)) *
                       rate);
}

SCREEN_TEST(every_kind_of_wav_sounds_the_same) {
    screen_open_plain(s);
    for (int kind = 0; kind < 10; kind++) {
        wave shape = {
            .level = 0.75, .hertz = 1000, .frames = 480, .channels = 1 + kind % 2, .is_float = kind >= 8
        };
        shape.bits = shape.is_float ? 32 : 8 + kind / 2 * 8;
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

SCREEN_TEST(a_wav_may_have_tags_or_sizes_that_were_never_filled_in) {
    screen_open_plain(s);
    sound_file file;
    make_wav((wave){ .level = 0.5, .frames = 100 }, &file);
    memmove(file.bytes + 48, file.bytes + 36, file.size - 36);
    memcpy(file.bytes + 36, "LIST\3\0\0\0odd", 12);
    file.size += 12;
    put_little_endian(file.bytes + 4, (uint32_t)file.size - 8, 4);
    assert_int_equal(frames_in(s, &file, KN_MIX_RATE), 100);

    static const uint32_t unknown_sizes[] = { 0x7FFFFFFF, UINT32_MAX }; // As written to a pipe.
    for (int i = 0; i < COUNT_OF(unknown_sizes); i++) {
        put_little_endian(file.bytes + 4, unknown_sizes[i], 4);
        put_little_endian(file.bytes + 52, unknown_sizes[i], 4);
        assert_int_equal(frames_in(s, &file, KN_MIX_RATE), 100);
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
    read_tones(&tagged);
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
    make_wav((wave){ .frames = 1, .channels = 6 }, &file);
    assert_refused(s, &file, KN_ERROR_FORMAT, "6 channels");
    make_wav((wave){ .frames = 1, .rate = 10000000 }, &file);
    assert_refused(s, &file, KN_ERROR_FORMAT, "10000000 Hz");
}

SCREEN_TEST(an_ogg_that_is_damaged_or_cut_anywhere_is_refused) {
    screen_open_plain(s);
    sound_file file;
    read_tones(&file);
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

/// Changes a field of the last page, and mends its checksum.
static void change_last_page(sound_file *file, int offset, uint32_t value) {
    unsigned char *end = file->bytes + file->size, *page = end - 4;
    while (memcmp(page, "OggS", 4) != 0)
        page--;
    put_little_endian(page + offset, value, 4);
    put_little_endian(page + 22, 0, 4);
    uint32_t sum = 0;
    for (long bit = 0; bit < 8 * (end - page); bit++)
        sum = (sum >> 31) == (page[bit / 8] >> (7 - bit % 8) & 1U) ? sum << 1 : sum << 1 ^ 0x04C11DB7U;
    put_little_endian(page + 22, sum, 4);
}

SCREEN_TEST(an_ogg_that_is_too_long_or_has_two_streams_is_refused) {
    screen_open_plain(s);
    sound_file file;
    read_tones(&file);
    change_last_page(&file, 6, KN_MAX_SOUND_SAMPLES / 2 + 1);
    assert_refused(s, &file, KN_ERROR_LIMIT, "over the limit");
    change_last_page(&file, 14, 77);
    assert_refused(s, &file, KN_ERROR_FORMAT, "several streams");
}

SCREEN_TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    for (int allowed = 0; allowed <= 3; allowed++) {
        screen_open_plain(s);
        s->counts.failing_from = s->counts.allocations + allowed + 1;
        assert_int_equal(kn_sound_load_file(s->app, TONES).bits != 0, allowed == 3);
        assert_status(kn_world_last_status(s->world), allowed == 3 ? KN_OK : KN_ERROR_MEMORY);
        s->counts.failing_from = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(every_kind_of_wav_sounds_the_same),
        SCREEN_TEST_ENTRY(floats_out_of_range_are_tamed),
        SCREEN_TEST_ENTRY(a_wav_may_have_tags_or_sizes_that_were_never_filled_in),
        SCREEN_TEST_ENTRY(an_ogg_has_its_tones_and_its_exact_length),
        SCREEN_TEST_ENTRY(a_path_is_loaded_once_until_it_is_unloaded),
        SCREEN_TEST_ENTRY(what_is_missing_or_no_sound_is_refused_with_its_cause),
        SCREEN_TEST_ENTRY(an_ogg_that_is_damaged_or_cut_anywhere_is_refused),
        SCREEN_TEST_ENTRY(an_ogg_that_is_too_long_or_has_two_streams_is_refused),
        SCREEN_TEST_ENTRY(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
