// Voices, judged by the samples that they mix to.
#include "waves.h"

#include <math.h>

#define RAMP 240

#define assert_levels(heard, from, left, right)                                                              \
    assert_near2(((kn_vec2){ (float)distance_from_sine(heard, 0, left, 0, from, (heard)->count),             \
                             (float)distance_from_sine(heard, 1, right, 0, from, (heard)->count) }),         \
                 0, 0, 1e-6)

static kn_sound open_with_level(screen *s, double level, int frames) {
    screen_open_plain(s);
    return load_wave(s, (wave){ .level = level, .frames = frames });
}

static kn_voice loop(screen *s, kn_sound sound) {
    return kn_sound_play(s->app, sound, &(kn_voice_def){ .loops = true });
}

/// The left side must go evenly from one level to the other, and stay there.
static void assert_glides(screen *s, double from, double to) {
    mixed heard;
    mix(s, 2 * RAMP, &heard);
    for (int i = 0; i < heard.count; i++)
        assert_near(heard.frames[i][0], from + (to - from) * fmin(i, RAMP) / RAMP, 1e-5);
}

SCREEN_TEST(a_sound_plays_at_once_to_its_last_sample_and_ends) {
    kn_sound sound = open_with_level(s, 0.5, 100);
    kn_voice voice = kn_sound_play(s->app, sound, NULL);
    mixed heard;
    mix(s, 99, &heard);
    assert_levels(&heard, 0, 0.5, 0.5);
    assert_true(kn_voice_is_playing(s->app, voice));
    mix(s, 50, &heard);
    assert_near(heard.frames[0][1], 0.5, 0);
    assert_levels(&heard, 1, 0, 0);
    assert_false(kn_voice_is_playing(s->app, voice));
}

SCREEN_TEST(volume_and_pan_scale_the_sides_and_voices_add_up) {
    static const float cases[][4] = { { 0.5f, 0, 0.125f, 0.125f },
                                      { 2, -1, 0.5f, 0 },
                                      { 1, 0.5f, 0.125f, 0.25f },
                                      { 1, 7, 0, 0.25f },
                                      { 0, 0, 0, 0 } };
    kn_sound sound = open_with_level(s, 0.25, 10);
    mixed heard;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        kn_sound_play(s->app, sound,
                      &(kn_voice_def){ .volume_db = kn_volume_to_db(cases[i][0]), .pan = cases[i][1] });
        mix(s, 10, &heard);
        assert_levels(&heard, 0, cases[i][2], cases[i][3]);
    }
    assert_ok(kn_app_set_volume(s->app, 0.5f));
    assert_near(kn_app_volume(s->app), 0.5, 0);
    kn_sound_play(s->app, sound, NULL);
    kn_sound_play(s->app, sound, &(kn_voice_def){ .pan = -1 });
    kn_sound_play(s->app, sound, &(kn_voice_def){ .volume_db = -INFINITY });
    mix(s, 10, &heard);
    assert_levels(&heard, 0, 0.25, 0.125);
}

SCREEN_TEST(a_slider_is_linear_from_silence_to_the_limit) {
    kn_sound sound = open_with_level(s, 1.0 / 32, 10);
    mixed heard;
    for (int notch = 0; notch <= 8 * KN_MAX_VOLUME; notch++) {
        kn_sound_play(s->app, sound, &(kn_voice_def){ .volume_db = kn_volume_to_db((float)notch / 8) });
        mix(s, 10, &heard);
        assert_levels(&heard, 0, notch / 256.0, notch / 256.0);
    }
    assert_near(kn_volume_to_db(0.1f), -20, 1e-5);
    assert_int_equal(s->counts.errors, 0);
    assert_false(kn_sound_play(s->app, sound, &(kn_voice_def){ .volume_db = 25 }).bits);
}

SCREEN_TEST(a_voice_at_pitch_zero_stands_still_in_silence) {
    kn_sound sound = open_with_level(s, 0.5, 6 * RAMP);
    kn_voice voice = kn_sound_play(s->app, sound, &(kn_voice_def){ .semitones = kn_pitch_to_semitones(0) });
    for (int i = 0; i < 4; i++)
        assert_glides(s, 0, 0);
    assert_ok(kn_voice_set_pitch(s->app, voice, 1));
    assert_glides(s, 0.5, 0.5);
    assert_ok(kn_voice_set_pitch(s->app, voice, 0));
    assert_glides(s, 0.5, 0);
    assert_ok(kn_voice_set_pitch(s->app, voice, 1));
    assert_glides(s, 0, 0.5);
    assert_glides(s, 0.5, 0.5);
    assert_false(kn_voice_is_playing(s->app, voice));
}

SCREEN_TEST(no_change_clicks) {
    kn_sound sound = open_with_level(s, 0.5, 120);
    kn_voice voice = loop(s, sound);
    assert_glides(s, 0.5, 0.5);
    assert_ok(kn_voice_set_volume(s->app, voice, 0));
    assert_glides(s, 0.5, 0);
    assert_ok(kn_voice_set_volume(s->app, voice, 1));
    assert_glides(s, 0, 0.5);
    assert_ok(kn_voice_set_pan(s->app, voice, 0.5f));
    assert_glides(s, 0.5, 0.25);
    assert_ok(kn_app_set_volume(s->app, 3));
    assert_ok(kn_app_set_volume(s->app, 2));
    assert_glides(s, 0.25, 0.5);
    kn_voice_set_paused(s->app, voice, true);
    assert_glides(s, 0.5, 0);
    kn_voice_set_paused(s->app, voice, false);
    assert_glides(s, 0, 0.5);
    kn_voice_stop(s->app, voice);
    assert_false(kn_voice_is_playing(s->app, voice));
    assert_glides(s, 0.5, 0);
}

SCREEN_TEST(a_paused_voice_keeps_its_place) {
    kn_sound sound = open_with_level(s, 0.5, 1000);
    kn_voice voice = kn_sound_play(s->app, sound, NULL);
    mixed heard;
    mix(s, 100, &heard);
    kn_voice_set_paused(s->app, voice, true);
    assert_false(kn_voice_is_playing(s->app, voice));
    mix(s, 5000, &heard);
    kn_voice_set_paused(s->app, voice, false);
    mix(s, 1000 - 100 - RAMP - 1, &heard);
    assert_true(kn_voice_is_playing(s->app, voice));
    mix(s, 1, &heard);
    assert_false(kn_voice_is_playing(s->app, voice));
}

SCREEN_TEST(a_loop_at_any_rate_and_pitch_is_one_unbroken_tone) {
    static const int rates[] = { 8000, 22050, 44100, 48000, 96000 };
    static const float pitches[] = { 0.5f, 1, 1.5f };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(rates) * COUNT_OF(pitches); i++) {
        int rate = rates[i / COUNT_OF(pitches)];
        float pitch = pitches[i % COUNT_OF(pitches)];
        kn_sound sound =
            load_wave(s, (wave){ .level = 0.5, .hertz = 400, .frames = rate / 50, .rate = rate });
        assert_ok(kn_voice_set_pitch(s->app, loop(s, sound), pitch));
        mixed heard;
        mix(s, MAX_MIXED, &heard);
        assert_near(distance_from_sine(&heard, 0, 0.5, 400 * pitch, 16, MAX_MIXED), 0, 5e-4);
        kn_sound_unload(s->app, sound);
    }
}

SCREEN_TEST(a_loop_may_be_shorter_than_its_stride) {
    kn_sound sound = open_with_level(s, 0.5, 1);
    kn_sound_play(s->app, sound,
                  &(kn_voice_def){ .loops = true, .semitones = kn_pitch_to_semitones(KN_MAX_PITCH) });
    assert_glides(s, 0.5, 0.5);
}

SCREEN_TEST(a_sum_that_is_too_loud_is_turned_down_and_recovers) {
    screen_open_plain(s);
    kn_sound sound = load_wave(s, (wave){ .level = 0.5, .hertz = 400, .frames = 120 });
    kn_voice voice =
        kn_sound_play(s->app, sound, &(kn_voice_def){ .volume_db = kn_volume_to_db(8), .loops = true });
    mixed heard;
    mix(s, 1200, &heard);
    assert_near(distance_from_sine(&heard, 0, 0, 0, 0, 1200), 1, 0);
    assert_near(distance_from_sine(&heard, 0, 1, 400, 120, 1200), 0, 0.02);
    assert_ok(kn_voice_set_volume(s->app, voice, 1));
    for (int i = 0; i < 3; i++)
        mix(s, MAX_MIXED, &heard);
    assert_near(distance_from_sine(&heard, 0, 0.5, 400, 0, MAX_MIXED), 0, 1e-4);
}

SCREEN_TEST(music_loops_and_replaces_other_music_but_not_itself) {
    kn_sound first = open_with_level(s, 0.5, 7), second = load_wave(s, (wave){ .level = 0.25, .frames = 7 });
    kn_voice voice = kn_music_play(s->app, first, NULL);
    assert_glides(s, 0.5, 0.5);
    assert_int_equal(
        kn_music_play(s->app, first, &(kn_voice_def){ .volume_db = kn_volume_to_db(0.25f) }).bits,
        voice.bits);
    assert_glides(s, 0.5, 0.125);
    assert_false(kn_music_play(s->app, second, &(kn_voice_def){ .volume_db = kn_volume_to_db(-1) }).bits);
    assert_true(kn_voice_is_playing(s->app, voice));
    assert_true(kn_music_play(s->app, second, NULL).bits);
    assert_glides(s, 0.375, 0.25);
    assert_false(kn_music_play(s->app, (kn_sound){ 0 }, NULL).bits);
    assert_glides(s, 0.25, 0);
}

SCREEN_TEST(a_voice_too_many_takes_the_oldest_that_does_not_loop) {
    kn_sound sound = open_with_level(s, 1.0 / 128, 10000);
    kn_voice music = loop(s, sound), voices[5 * KN_MAX_VOICES];
    mixed heard;
    for (int i = 0; i < COUNT_OF(voices); i++) {
        voices[i] = kn_sound_play(s->app, sound, NULL);
        mix(s, 1, &heard);
    }
    for (int i = 0; i < COUNT_OF(voices); i++)
        assert_int_equal(kn_voice_is_playing(s->app, voices[i]), i > COUNT_OF(voices) - KN_MAX_VOICES);
    assert_true(kn_voice_is_playing(s->app, music));
    mix(s, 2 * RAMP, &heard);
    assert_levels(&heard, RAMP, 0.5, 0.5);

    for (int i = 1; i < KN_MAX_VOICES; i++)
        assert_true(loop(s, sound).bits);
    assert_false(kn_sound_play(s->app, sound, NULL).bits);
    assert_status(kn_world_last_status(s->world), KN_ERROR_LIMIT);
}

SCREEN_TEST(with_no_device_voices_take_the_time_of_the_frames) {
    kn_sound sound = open_with_level(s, 0.5, KN_MIX_RATE / 2);
    kn_voice plain = kn_sound_play(s->app, sound, NULL), held = kn_sound_play(s->app, sound, NULL);
    kn_voice quick = kn_sound_play(s->app, sound, &(kn_voice_def){ .semitones = kn_pitch_to_semitones(2) }),
             endless = loop(s, sound);
    kn_voice_set_paused(s->app, held, true);
    kn_app_set_paused(s->app, true);
    for (int frame = 1; frame <= 5; frame++) {
        run_frame(s, 0.11f);
        assert_int_equal(kn_voice_is_playing(s->app, plain), frame < 5);
        assert_int_equal(kn_voice_is_playing(s->app, quick), frame < 3);
    }
    run_frame(s, 1e30f);
    kn_voice_set_paused(s->app, held, false);
    assert_true(kn_voice_is_playing(s->app, endless) && kn_voice_is_playing(s->app, held));

    assert_ok(kn_app_mix(s->app, NULL, 0));
    run_frame(s, 1);
    assert_true(kn_voice_is_playing(s->app, held));
}

SCREEN_TEST(null_and_ended_things_are_harmless_and_bad_numbers_are_refused) {
    kn_sound sound = open_with_level(s, 0.5, 10);
    kn_voice ended = kn_sound_play(s->app, sound, NULL);
    kn_voice_stop(s->app, ended);
    kn_voice voice = loop(s, sound);
    for (int i = 0; i < 3; i++) {
        kn_app *app = i ? s->app : NULL;
        kn_voice gone = i == 1 ? (kn_voice){ 0 } : ended;
        assert_false(kn_sound_play(app, (kn_sound){ 0 }, NULL).bits ||
                     kn_music_play(app, (kn_sound){ 0 }, NULL).bits);
        kn_sound_unload(app, (kn_sound){ 0 });
        kn_voice_stop(app, gone);
        kn_voice_set_paused(app, gone, true);
        assert_status(kn_voice_set_volume(app, gone, 0), app ? KN_OK : KN_ERROR_ARGUMENT);
        assert_false(kn_voice_is_playing(app, gone));
    }
    assert_int_equal(s->counts.errors, 0);
    assert_status(kn_voice_set_volume(s->app, voice, NAN), KN_ERROR_ARGUMENT);
    assert_status(kn_voice_set_pan(s->app, voice, INFINITY), KN_ERROR_ARGUMENT);
    assert_status(kn_voice_set_pitch(s->app, voice, -1), KN_ERROR_ARGUMENT);
    assert_status(kn_app_set_volume(s->app, KN_MAX_VOLUME + 1), KN_ERROR_ARGUMENT);
    assert_status(kn_app_mix(s->app, NULL, 1), KN_ERROR_ARGUMENT);
    assert_false(
        kn_sound_play(s->app, sound, &(kn_voice_def){ .semitones = kn_pitch_to_semitones(-1) }).bits);
    assert_glides(s, 0.5, 0.5);

    kn_sound_unload(s->app, sound);
    assert_glides(s, 0, 0);
    assert_false(kn_voice_is_playing(s->app, voice) || kn_sound_play(s->app, sound, NULL).bits);
    assert_status(kn_world_last_status(s->world), KN_ERROR_STALE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_sound_plays_at_once_to_its_last_sample_and_ends),
        SCREEN_TEST_ENTRY(volume_and_pan_scale_the_sides_and_voices_add_up),
        SCREEN_TEST_ENTRY(a_slider_is_linear_from_silence_to_the_limit),
        SCREEN_TEST_ENTRY(a_voice_at_pitch_zero_stands_still_in_silence),
        SCREEN_TEST_ENTRY(no_change_clicks),
        SCREEN_TEST_ENTRY(a_paused_voice_keeps_its_place),
        SCREEN_TEST_ENTRY(a_loop_at_any_rate_and_pitch_is_one_unbroken_tone),
        SCREEN_TEST_ENTRY(a_loop_may_be_shorter_than_its_stride),
        SCREEN_TEST_ENTRY(a_sum_that_is_too_loud_is_turned_down_and_recovers),
        SCREEN_TEST_ENTRY(music_loops_and_replaces_other_music_but_not_itself),
        SCREEN_TEST_ENTRY(a_voice_too_many_takes_the_oldest_that_does_not_loop),
        SCREEN_TEST_ENTRY(with_no_device_voices_take_the_time_of_the_frames),
        SCREEN_TEST_ENTRY(null_and_ended_things_are_harmless_and_bad_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
