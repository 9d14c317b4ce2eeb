// Each kind of sound file, damaged block by block, and then played.
#include "damage.h"
#include "oggs.h"

#include <stdio.h>

#define SEEDS KN_SOURCE_DIR "/tests/fuzz/seeds/"
#define MADE "damaged_sound.tmp"

static screen *current;

/// Digests the length, and the start, which is all that a long sound can afford.
static reading read_and_play(const char *path, const void *bytes, size_t size) {
    (void)path;
    current->counts.errors = 0;
    kn_sound sound = kn_sound_load(current->app, bytes, size);
    float duration = kn_sound_duration(current->app, sound);
    kn_voice_set_pitch(current->app, kn_music_play(current->app, sound, NULL), KN_MAX_PITCH);
    mixed heard;
    mix(current, 400, &heard);
    kn_sound_unload(current->app, sound);
    uint64_t digest = add_to_digest(0, heard.frames, (size_t)heard.count * sizeof *heard.frames);
    return (reading){ current->counts.errors > 0, add_to_digest(digest, &duration, sizeof duration) };
}

static void check_made(const sound_file *file, size_t block_size, unsigned noticed) {
    FILE *stream = fopen(MADE, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(file->bytes, 1, file->size, stream), file->size);
    fclose(stream);
    check_damage(&(file_kind){ MADE, read_and_play, block_size, noticed });
    remove(MADE);
}

SCREEN_TEST(a_wav_of_any_encoding_is_harmless_and_a_cut_is_reported) {
    static const char *const paths[] = { SEEDS "wav/a_law.wav",    SEEDS "wav/extensible.wav",
                                         SEEDS "wav/ima_mono.wav", SEEDS "wav/ima_stereo.wav",
                                         SEEDS "wav/ms_mono.wav",  SEEDS "wav/ms_stereo.wav",
                                         SEEDS "wav/mu_law.wav",   SEEDS "wav/rf64_doubles.wav",
                                         SEEDS "wav/rifx.wav",     SEEDS "wav/surround.wav" };
    screen_open_plain(s);
    current = s;
    for (int i = 0; i < COUNT_OF(paths); i++)
        check_damage(&(file_kind){ paths[i], read_and_play, 18, DAMAGE_CUT });
}

SCREEN_TEST(zeros_are_reported_in_a_wav_where_they_are_not_silence) {
    screen_open_plain(s);
    current = s;
    sound_file file;
    make_wav((wave){ .level = 0.5, .hertz = 100, .frames = 4 * 4096 - WAV_HEADER_SIZE, .bits = 8 }, &file);
    check_made(&file, 4096, DAMAGE_ZEROS | DAMAGE_ZERO_TAIL | DAMAGE_CUT);
    check_damage(
        &(file_kind){ SEEDS "wav/ms_mono.wav", read_and_play, 301, DAMAGE_ZEROS | DAMAGE_ZERO_TAIL });
}

SCREEN_TEST(any_damage_to_an_ogg_is_reported) {
    screen_open_plain(s);
    current = s;
    check_damage(&(file_kind){ SEEDS "ogg/tones.ogg", read_and_play, 64, DAMAGE_ANY });
    check_damage(&(file_kind){ SEEDS "ogg/chain.ogg", read_and_play, 256, DAMAGE_ANY });
    sound_file streamed = { 0 };
    add_link((link_def){ .level = 0.5, .hertz = 400, .frames = 530000, .channels = 2 }, &streamed);
    check_made(&streamed, 4096, DAMAGE_ANY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_wav_of_any_encoding_is_harmless_and_a_cut_is_reported),
        SCREEN_TEST_ENTRY(zeros_are_reported_in_a_wav_where_they_are_not_silence),
        SCREEN_TEST_ENTRY(any_damage_to_an_ogg_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
