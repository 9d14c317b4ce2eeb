// The kinds of Ogg file, and damage to them. It is built once for each Vorbis decoder.
#include "oggs.h"

#include <math.h>
#include <string.h>

#ifndef IS_STB
#define IS_STB 0
#endif

#define TOLERANCE 0.03 // Of the encoding.

#define GRANULE 6 // Its place in a page.

static const link_def tone = { .level = 0.5, .hertz = 400, .frames = MAX_MIXED };

/// Plays the file, which must load with no error.
static void play(screen *s, const sound_file *file, int frames, mixed *heard) {
    screen_open_plain(s);
    kn_sound sound = kn_sound_load(s->app, file->bytes, file->size);
    assert_ok(kn_world_last_status(s->world));
    assert_near(kn_sound_duration(s->app, sound) * KN_MIX_RATE, frames, 0.01);
    kn_sound_play(s->app, sound, NULL);
    mix(s, frames, heard);
}

static void assert_plays_tone(screen *s, const sound_file *file, int frames) {
    mixed heard;
    play(s, file, frames, &heard);
    assert_near(distance_from_sine(&heard, 0, tone.level, tone.hertz, 0, frames), 0, TOLERANCE);
}

SCREEN_TEST(a_stream_may_start_late_or_drop_its_first_frames) {
    static const int starts[] = { 0, 1, 48000, 2000000000, -1, -100, -5000, -20000 };
    for (int i = 0; i < COUNT_OF(starts); i++) {
        sound_file file = { 0 };
        link_def def = tone;
        def.frames += starts[i] < 0 ? -starts[i] : 0;
        def.start = starts[i];
        add_link(def, &file);
        assert_plays_tone(s, &file, tone.frames);
    }
}

SCREEN_TEST(a_stream_of_one_page_has_its_exact_length) {
    static const int lengths[] = { 1, 200, 5000 };
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        sound_file file = { 0 };
        add_link((link_def){ .level = tone.level, .hertz = tone.hertz, .frames = lengths[i] }, &file);
        assert_plays_tone(s, &file, lengths[i]);
    }
}

SCREEN_TEST(a_recording_may_join_a_broadcast_after_its_headers) {
    sound_file file = { 0 };
    add_link((link_def){ .level = 0.5, .hertz = 400, .frames = 100000 }, &file);
    ogg_page missed = page_of(&file, 2);
    double frames = 100000 - (double)ogg_page_granulepos(&missed);
    remove_page(&file, 2);
    screen_open_plain(s);
    kn_sound sound = kn_sound_load(s->app, file.bytes, file.size);
    assert_int_equal(s->counts.errors, 0);
    assert_near(kn_sound_duration(s->app, sound) * KN_MIX_RATE, frames - 1024,
                0.1); // A packet primes the decoder.
}

SCREEN_TEST(the_links_of_a_chain_play_in_turn_whatever_their_serials_channels_and_rates) {
    static const link_def seconds[] = { { .serial = 1 },
                                        { .serial = 0 },
                                        { .channels = 2 },
                                        { .rate = 16000 },
                                        { .rate = 96000, .channels = 2 } };
    for (int i = 0; i < COUNT_OF(seconds); i++) {
        link_def second = seconds[i];
        second.level = 0.25;
        second.hertz = 1000;
        second.frames = (second.rate ? second.rate : KN_MIX_RATE) / 4;
        sound_file file = { 0 };
        add_link((link_def){ .level = 0.5, .hertz = 400, .frames = 12000 }, &file);
        add_link(second, &file);
        mixed heard;
        play(s, &file, 24000, &heard);
        assert_near(distance_from_sine(&heard, 1, 0.5, 400, 0, 11900), 0, TOLERANCE);
        assert_near(distance_from_sine(&heard, 0, 0.25, 1000, 12100, 23900), 0, TOLERANCE);
        assert_near(distance_from_sine(&heard, 1, second.channels ? 0 : 0.25, 1000, 12100, 23900), 0,
                    TOLERANCE);
    }
}

SCREEN_TEST(other_streams_and_tags_are_passed_over) {
    sound_file file = { 0 }, other = { 0 };
    add_page("\x80theora", 7, &file);
    add_link(tone, &file);
    add_page("a picture", 7, &other);
    change_page(&other, 0, 4, 0); // It is not the first of its stream.
    insert_bytes(&file, (size_t)(page_of(&file, -1).header - file.bytes), other.bytes, other.size);
    insert_bytes(&file, 0, "ID3\4\0\0\0\0\0\3tag", 13);
    insert_bytes(&file, file.size, "TAG and a title", 15);
    assert_plays_tone(s, &file, tone.frames);
}

SCREEN_TEST(each_surround_channel_goes_to_its_side) {
    const double h = sqrt(0.5);
    const double left_gains[][8] = { [3] = { 1, h, 0 },         { 1, 0, h, 0 },
                                     { 1, h, 0, h, 0 },         { 1, h, 0, h, 0, 0 },
                                     { 1, h, 0, h, 0, 0.5, 0 }, { 1, h, 0, h, 0, h, 0, 0 } };
    screen_open_plain(s);
    for (int channels = 3; channels <= 8; channels++) {
        double sum = 0;
        for (int channel = 0; channel < channels; channel++)
            sum += left_gains[channels][channel];
        for (int channel = 0; channel < channels; channel++) {
            sound_file file = { 0 };
            add_link((link_def){ 0.9, 100, .frames = 2400, .channels = channels, .channel = channel }, &file);
            if (IS_STB && channels == 6) {
                assert_refused(s, &file, KN_ERROR_FORMAT, "cannot decode 5.1");
                break;
            }
            kn_sound_play(s->app, kn_sound_load(s->app, file.bytes, file.size), NULL);
            mixed heard;
            mix(s, 2400, &heard);
            assert_near(
                distance_from_sine(&heard, 0, 0.9 * left_gains[channels][channel] / sum, 100, 0, 2400), 0,
                TOLERANCE);
        }
    }
}

SCREEN_TEST(another_codec_is_named) {
    static const char *const codecs[][2] = { { "OpusHead\1\2", "is Ogg Opus" },
                                             { "\177FLAC\1", "is Ogg FLAC" },
                                             { "Speex   1.2", "is Ogg Speex" },
                                             { "\x80theora", "no Vorbis sound" },
                                             { "\1vorbis", "headers are damaged" } };
    screen_open_plain(s);
    for (int i = 0; i < COUNT_OF(codecs); i++) {
        sound_file file = { 0 };
        add_page(codecs[i][0], 1, &file);
        assert_refused(s, &file, KN_ERROR_FORMAT, codecs[i][1]);
    }
}

SCREEN_TEST(a_missing_page_or_a_false_length_is_found) {
    sound_file whole = { 0 };
    add_link((link_def){ .level = 0.5, .hertz = 400, .frames = 100000 }, &whole);
    int first_count = count_pages(&whole);
    add_link((link_def){ .frames = 100, .serial = 1 }, &whole);
    screen_open_plain(s);

    sound_file file = whole;
    remove_page(&file, 3);
    assert_refused(s, &file, KN_ERROR_FORMAT, "a page is missing");
    file = whole;
    remove_page(&file, first_count);
    assert_refused(s, &file, KN_ERROR_FORMAT, "a page is missing");
    file = whole;
    change_page(&file, first_count - 1, GRANULE, INT32_MAX);
    assert_refused(s, &file, KN_ERROR_FORMAT, "more sound than it holds");

    file = whole;
    change_page(&file, first_count - 1, GRANULE, 150000);
    assert_near(load_damaged(s, &file, "cannot be decoded"), 100000, 1200);
    file = whole;
    remove_page(&file, first_count - 1);
    assert_near(load_damaged(s, &file, "cut short"), 85000, 15000);
}

SCREEN_TEST(a_codebook_that_would_overflow_the_stack_or_fill_the_memory_is_refused) {
    sound_file file = { 0 };
    add_link_with_codebook(15, 1, &file);
    mixed heard;
    play(s, &file, 1000, &heard);
    static const int books[][2] = { { 16, 1 }, { 22, 1 }, { 15, 255 } };
    for (int i = 0; !IS_STB && i < COUNT_OF(books); i++) {
        file.size = 0;
        add_link_with_codebook(books[i][0], books[i][1], &file);
        assert_refused(s, &file, KN_ERROR_FORMAT, "headers are damaged");
    }
}

// Streaming.

#define LONG_FRAMES 528000 // Of stereo, which is past what is decoded whole.

static const sound_file *long_file(void) {
    static sound_file file;
    if (!file.size)
        add_link((link_def){ 0.5, 400, .frames = LONG_FRAMES, .channels = 2, .start = 777 }, &file);
    return &file;
}

SCREEN_TEST(long_music_is_not_decoded_whole_and_loops_with_no_gap) {
    sound_file file = *long_file();
    for (int links = 1; links <= 2; links++) {
        screen_open_plain(s);
        load_wave(s, (wave){ .frames = 1 });
        long before = s->counts.live_bytes;
        kn_sound sound = kn_sound_load(s->app, file.bytes, file.size);
        assert_near(kn_sound_duration(s->app, sound), 11 * links, 0);
        kn_music_play(s->app, sound, NULL);
        assert_true(s->counts.live_bytes - before < (long)file.size + 150000);
        for (int done = 0; done <= links * LONG_FRAMES; done += MAX_MIXED) {
            mixed heard;
            mix(s, MAX_MIXED, &heard);
            assert_near(distance_from_sine(&heard, 0, 0.5, 400, 0, MAX_MIXED), 0, TOLERANCE);
        }
        assert_int_equal(s->counts.errors, 0);
        insert_bytes(&file, file.size, long_file()->bytes, long_file()->size);
    }
}

SCREEN_TEST(music_that_has_gone_on_unheard_is_taken_up_at_its_exact_frame) {
    screen_open_plain(s);
    kn_sound sound = kn_sound_load(s->app, long_file()->bytes, long_file()->size);
    kn_music_play(s->app, sound, NULL);
    run_frame(s, 21.75f);
    mixed heard;
    mix(s, MAX_MIXED, &heard);
    assert_near(distance_from_sine(&heard, 0, 0.5, 400, 0, MAX_MIXED), 0, TOLERANCE);
    assert_int_equal(s->counts.errors, 0);
}

SCREEN_TEST(damage_that_only_decoding_shows_is_reported_once_as_the_music_reaches_it) {
    sound_file file = *long_file();
    change_page(&file, -1, GRANULE, 2 * LONG_FRAMES);
    screen_open_plain(s);
    kn_voice voice = kn_music_play(s->app, kn_sound_load(s->app, file.bytes, file.size), NULL);
    for (int done = MAX_MIXED; done < 2 * LONG_FRAMES + 2 * MAX_MIXED; done += MAX_MIXED) {
        mixed heard;
        mix(s, MAX_MIXED, &heard);
        assert_int_equal(s->counts.errors, done > LONG_FRAMES);
    }
    assert_mentions(kn_world_last_error(s->world), "sound: the sound is damaged");
    assert_true(kn_voice_is_playing(s->app, voice));
}

SCREEN_TEST(a_chain_of_several_rates_has_a_limit) {
    sound_file file = { 0 };
    add_link((link_def){ .frames = 100, .rate = 192000 }, &file);
    add_link((link_def){ .frames = KN_MAX_SOUND_SAMPLES / 1920 + 1, .rate = 100 }, &file);
    screen_open_plain(s);
    assert_refused(s, &file, KN_ERROR_LIMIT, "differ in rate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_stream_may_start_late_or_drop_its_first_frames),
        SCREEN_TEST_ENTRY(a_stream_of_one_page_has_its_exact_length),
        SCREEN_TEST_ENTRY(a_recording_may_join_a_broadcast_after_its_headers),
        SCREEN_TEST_ENTRY(the_links_of_a_chain_play_in_turn_whatever_their_serials_channels_and_rates),
        SCREEN_TEST_ENTRY(other_streams_and_tags_are_passed_over),
        SCREEN_TEST_ENTRY(each_surround_channel_goes_to_its_side),
        SCREEN_TEST_ENTRY(another_codec_is_named),
        SCREEN_TEST_ENTRY(a_missing_page_or_a_false_length_is_found),
        SCREEN_TEST_ENTRY(a_codebook_that_would_overflow_the_stack_or_fill_the_memory_is_refused),
        SCREEN_TEST_ENTRY(long_music_is_not_decoded_whole_and_loops_with_no_gap),
        SCREEN_TEST_ENTRY(music_that_has_gone_on_unheard_is_taken_up_at_its_exact_frame),
        SCREEN_TEST_ENTRY(damage_that_only_decoding_shows_is_reported_once_as_the_music_reaches_it),
        SCREEN_TEST_ENTRY(a_chain_of_several_rates_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
