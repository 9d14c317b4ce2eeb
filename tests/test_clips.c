// Clips and the animator.
#include "drawn.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Three frames of 0.1 s, at x = 0, 16 and 32 in their image. The last is wider, and moves the anchor.
static kn_asset make_walk(kn_world *world, const char *label, bool once) {
    kn_asset image = make_blank(world, 64, 16, false);
    const kn_clip_frame frames[] = {
        { "a", 0.1f, image, .region = { 0, 0, 16, 16 } },
        { "b", 0.1f, image, .region = { 16, 0, 16, 16 } },
        { "c", 0.1f, image, { 32, 0, 24, 16 }, .sets_anchor = true, .anchor = { 0.5f, 1 } }
    };
    kn_asset clip = kn_clip_create(
        world, &(kn_clip_def){ .label = label, .once = once, .frame_count = 3, .frames = frames });
    kn_asset_release(world, image);
    return clip;
}

static kn_entity make_walker(kn_world *world) {
    kn_entity entity = make_sprite(world, kn_entity_null, 50, 50, &(kn_sprite_def){ .flip_x = true });
    const kn_playback playbacks[] = { { make_walk(world, "walk", false), .playing = true },
                                      { .clip = make_walk(world, "die", true) } };
    assert_ok(
        kn_animator_add(world, entity, &(kn_animator_def){ .playback_count = 2, .playbacks = playbacks }));
    kn_asset_release(world, playbacks[0].clip);
    kn_asset_release(world, playbacks[1].clip);
    return entity;
}

static void write_down(kn_world *world, const kn_event *event, void *log) {
    (void)world;
    const kn_clip_event *news = event->payload;
    snprintf((char *)log + strlen(log), 8, "%s", event->type == KN_EVENT_FRAME ? news->frame_name : "|");
}

static void listen_to_clips(kn_world *world, char *log) {
    kn_world_on(world, KN_EVENT_FRAME, write_down, log);
    kn_world_on(world, KN_EVENT_CLIP_END, write_down, log);
}

WORLD_TEST(frames_change_the_picture_and_the_box_in_proportion) {
    kn_entity walker = make_walker(world);
    assert_near2(kn_entity_size2(world, walker), 16, 16, 0);
    kn_entity_set_size2(world, walker, (kn_vec2){ 64, 32 });
    for (int step = 1; step <= 600; step++) {
        kn_world_step(world, 0.01f);
        int frame = step / 10 % 3;
        assert_near(kn_sprite_get(world, walker).region.x, 16 * frame, 0);
        assert_near2(kn_entity_size2(world, walker), frame == 2 ? 96 : 64, 32, 0);
    }
    assert_true(kn_sprite_get(world, walker).flip_x);
    assert_near2(kn_entity_anchor2(world, walker), 0.5f, 1, 0);
}

WORLD_TEST(every_frame_is_told_once_whatever_the_step) {
    const float steps[] = { 0.01f, 1.0f / 60, 0.1f, 0.15f, 0.3f, 0.6f };
    for (int i = 0; i < COUNT_OF(steps); i++) {
        char log[64] = "";
        make_walker(world);
        listen_to_clips(world, log);
        for (long step = 0; step < lroundf(0.6f / steps[i]); step++) {
            kn_world_step(world, steps[i]);
            kn_world_step(world, 0);
        }
        assert_string_equal(log, "abc|abc|a");
        assert_ok(kn_world_reset(world));
    }
    assert_false(kn_asset_find(world, KN_ASSET_CLIP, "Asset_2").bits);
}

WORLD_TEST(a_long_step_skips_laps_and_a_clip_of_no_length_does_not_hang) {
    char log[64] = "";
    kn_entity walker = make_walker(world);
    listen_to_clips(world, log);
    kn_world_step(world, 300.15f);
    assert_string_equal(log, "abc|abc|ab");

    kn_track pose = { .key_count = 1, .times = (float[]){ 0 }, .values = (float[]){ 1, 2, 3 } };
    kn_playback held = { kn_clip_create(world, &(kn_clip_def){ .track_count = 1, .tracks = &pose }),
                         .playing = true };
    assert_ok(kn_animator_set(world, walker, &(kn_animator_def){ 1, &held, 1, &walker }));
    assert_ok(kn_world_step(world, 1e30f));
    assert_near3(kn_entity_position3(world, walker), 1, 2, 3, 0);
}

WORLD_TEST(playing_switches_clips_and_one_that_ends_holds_its_last_frame) {
    char log[64] = "";
    kn_entity walker = make_walker(world);
    listen_to_clips(world, log);
    for (int step = 0; step < 2; step++) {
        assert_ok(kn_animator_play(world, walker, "walk"));
        kn_world_step(world, 0.06f);
    }
    assert_ok(kn_animator_play(world, walker, "die"));
    assert_near(kn_sprite_get(world, walker).region.x, 0, 0);
    assert_string_equal(kn_animator_playing(world, walker), "die");
    kn_world_step(world, 9);
    assert_near(kn_sprite_get(world, walker).region.x, 32, 0);
    assert_string_equal(kn_animator_playing(world, walker), "");
    assert_ok(kn_animator_play_once(world, walker, "walk"));
    kn_world_step(world, 9);
    assert_string_equal(log, "ababc|abc|");

    assert_ok(kn_animator_play(world, walker, "walk"));
    assert_ok(kn_animator_show(world, walker, "b"));
    kn_world_step(world, 9);
    assert_near(kn_sprite_get(world, walker).region.x, 16, 0);
    assert_status(kn_animator_play(world, walker, "fly"), KN_ERROR_MISSING);
    assert_status(kn_animator_show(world, walker, "z"), KN_ERROR_MISSING);
    assert_ok(kn_animator_remove(world, walker));
    assert_status(kn_animator_stop(world, walker), KN_ERROR_MISSING);
}

WORLD_TEST(a_disabled_entity_waits) {
    kn_entity walker = make_walker(world);
    kn_entity_set_enabled(world, walker, false);
    kn_world_step(world, 0.15f);
    assert_near(kn_animator_get(world, walker).playbacks->time, 0, 0);
}

static void wreck(kn_world *world, const kn_event *event, void *log) {
    kn_animator_remove(world, event->self);
    write_down(world, event, log);
    for (int i = 0; i < 50; i++)
        make_walker(world);
}

WORLD_TEST(a_handler_may_free_the_clip_and_add_animators) {
    char log[64] = "";
    kn_entity_on(world, make_walker(world), KN_EVENT_FRAME, wreck, log);
    assert_ok(kn_world_step(world, 0.25f));
    assert_string_equal(log, "a");
}

static kn_entity play_track(kn_world *world, kn_track track, float time) {
    kn_entity node = kn_entity_create(world, NULL);
    kn_playback playback = { kn_clip_create(
                                 world, &(kn_clip_def){ .once = true, .track_count = 1, .tracks = &track }),
                             .playing = true };
    assert_ok(
        kn_animator_add(world, kn_entity_create(world, NULL), &(kn_animator_def){ 1, &playback, 1, &node }));
    assert_ok(kn_world_step(world, time));
    return node;
}

WORLD_TEST(tracks_interpolate_in_three_ways_and_hold_their_ends) {
    const float times[] = { 1, 3 }, values[] = { 0, 0, 0, 8, 4, 2 }, at[] = { 0.5f, 1.5f, 9 },
                linear[] = { 0, 2, 8 }, stepped[] = { 0, 0, 8 };
    for (int i = 0; i < 3; i++) {
        kn_track track = { 0, KN_TRACK_POSITION, KN_INTERPOLATION_LINEAR, 2, times, values };
        assert_near3(kn_entity_position3(world, play_track(world, track, at[i])), linear[i], linear[i] / 2,
                     linear[i] / 4, 1e-6);
        track = (kn_track){ 0, KN_TRACK_SCALE, KN_INTERPOLATION_STEP, 2, times, values };
        assert_near(kn_entity_scale3(world, play_track(world, track, at[i])).x, stepped[i], 0);
    }
    // x is the cube of the time, which a cubic holds exactly.
    const float spline[] = { 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0 };
    kn_track cubic = { 0, KN_TRACK_POSITION, KN_INTERPOLATION_CUBIC, 2, times, spline };
    assert_near(kn_entity_position3(world, play_track(world, cubic, 1.5f)).x, 3.375, 1e-6);
    assert_near(kn_entity_position3(world, play_track(world, cubic, 4)).x, 27, 0);
}

WORLD_TEST(quaternion_keys_turn_the_short_way_round) {
    const float values[] = { 0, 0, 0, 1, 0, 0, -0.70710678f, -0.70710678f };
    kn_track track = { 0, KN_TRACK_ROTATION, KN_INTERPOLATION_LINEAR, 2, (float[]){ 0, 3 }, values };
    assert_near(kn_degrees(kn_entity_angle(world, play_track(world, track, 1))), 30, 1e-4);
}

WORLD_TEST(wrong_clips_and_animators_are_refused) {
    const float times[] = { 1, 0 }, values[] = { 0, 0, 0, 0, NAN, 0 };
    const kn_clip_def wrong[] = {
        { .frame_count = 1 },
        { .label = "empty" },
        { .frame_count = 1, .frames = &(kn_clip_frame){ .duration = 0 } },
        { .frame_count = 1,
          .frames = &(kn_clip_frame){ NULL, 1, make_blank(world, 4, 4, false), .region = { 2, 0, 4, 4 } } },
        { .track_count = 1,
          .tracks = &(kn_track){ .key_count = 2, .times = times, .values = (float[6]){ 0 } } },
        { .track_count = 1, .tracks = &(kn_track){ .key_count = 1, .times = times, .values = values + 3 } },
        { .track_count = 1,
          .tracks = &(kn_track){ .target = -1, .key_count = 1, .times = times, .values = values } },
    };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(world, kn_clip_create(world, &wrong[i]).bits, KN_ERROR_ARGUMENT);
    kn_entity walker = make_walker(world);
    assert_status(kn_animator_add(world, walker, NULL), KN_ERROR_EXISTS);
    assert_status(
        kn_animator_set(world, walker,
                        &(kn_animator_def){ .playback_count = 1, .playbacks = &(kn_playback){ .time = 0 } }),
        KN_ERROR_STALE);
    assert_status(kn_animator_set(world, walker, &(kn_animator_def){ .target_count = 1 }), KN_ERROR_ARGUMENT);
    assert_string_equal(kn_animator_playing(world, walker), "walk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(frames_change_the_picture_and_the_box_in_proportion),
        WORLD_TEST_ENTRY(every_frame_is_told_once_whatever_the_step),
        WORLD_TEST_ENTRY(a_long_step_skips_laps_and_a_clip_of_no_length_does_not_hang),
        WORLD_TEST_ENTRY(playing_switches_clips_and_one_that_ends_holds_its_last_frame),
        WORLD_TEST_ENTRY(a_disabled_entity_waits),
        WORLD_TEST_ENTRY(a_handler_may_free_the_clip_and_add_animators),
        WORLD_TEST_ENTRY(tracks_interpolate_in_three_ways_and_hold_their_ends),
        WORLD_TEST_ENTRY(quaternion_keys_turn_the_short_way_round),
        WORLD_TEST_ENTRY(wrong_clips_and_animators_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
