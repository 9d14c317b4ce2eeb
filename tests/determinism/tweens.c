// Tweens of every easing, paths, timers and clips.
#include "simulation.h"

static kn_asset make_clip(kn_world *world) {
    static const float times[] = { 0, 0.23f, 0.71f };
    static const float turns[] = { 0, 0, 0, 1, 0.6f, 0, 0, 0.8f, 0, 0.28f, 0.96f, 0 };
    static const float scales[] = { 1, 1, 1, 2, 0.5f, 1, 0.7f, 1.3f, 3 };
    float curve[3 * 3 * 3];
    for (int32_t i = 0; i < COUNT_OF(curve); i++)
        curve[i] = kn_random_float(world, -5, 5);
    const kn_track tracks[] = { { 0, KN_TRACK_POSITION, KN_INTERPOLATION_CUBIC, 3, times, curve },
                                { 0, KN_TRACK_ROTATION, KN_INTERPOLATION_LINEAR, 3, times, turns },
                                { 0, KN_TRACK_SCALE, KN_INTERPOLATION_STEP, 3, times, scales } };
    const kn_clip_frame frames[] = { { .duration = 0.11f }, { .duration = 0.007f }, { .duration = 0.3f } };
    return kn_clip_create(world, &(kn_clip_def){ .name = "dance",
                                                 .frame_count = COUNT_OF(frames),
                                                 .frames = frames,
                                                 .track_count = COUNT_OF(tracks),
                                                 .tracks = tracks });
}

void build_tweens(simulation *it) {
    kn_world *world = it->world;
    kn_entity stage = kn_entity_create(world, &(kn_entity_def){ .name = "dancers" });
    kn_asset clip = make_clip(world);
    for (int i = 0; i < 40; i++) {
        kn_entity dancer = kn_entity_create(world, &(kn_entity_def){ .parent = stage, .size = { 9, 7 } });
        kn_entity_set_time_scale(world, dancer, kn_random_float(world, 0.5f, 2));
        if (i % 5 == 0) kn_timer_every(world, dancer, kn_random_float(world, 0.01f, 0.5f), 0);
        if (i % 8) continue;
        kn_animator_add(world, dancer,
                        &(kn_animator_def){ 1, &(kn_playback){ .clip = clip, .playing = true }, 1, &dancer });
    }
    kn_asset_release(world, clip);
}

static void hear(kn_world *world, const kn_event *event, void *context) {
    simulation *it = context;
    mix(&it->hashes.of[TWEENS], (uint64_t)event->type);
    mix_entity(&it->hashes.of[TWEENS], world, event->self);
    it->seen.clip_frames += event->type == KN_EVENT_FRAME;
    it->seen.clip_ends += event->type == KN_EVENT_CLIP_END;
    it->seen.tween_ends += event->type == KN_EVENT_TWEEN_END;
    it->seen.timers += event->type == KN_EVENT_TIMER;
}

void listen_to_tweens(simulation *it) {
    for (kn_event_type type = KN_EVENT_FRAME; type <= KN_EVENT_TIMER; type++)
        kn_world_on(it->world, type, hear, it);
}

static kn_tween_move any_move(kn_world *world, kn_easing easing) {
    kn_tween_move move = { .what = (kn_tweened)kn_random_int(world, KN_TWEEN_POSITION2, KN_TWEEN_OPACITY) };
    move.easing = easing;
    move.duration = kn_random_float(world, 0.05f, 0.6f);
    move.delay = kn_random_float(world, 0, 0.1f);
    if (move.what == KN_TWEEN_TINT) {
        move.color = kn_rgba((uint32_t)kn_random_bits(world));
        return move;
    }
    move.mode = (kn_tween_mode)kn_random_int(world, KN_TWEEN_TO, KN_TWEEN_FROM);
    if (move.what == KN_TWEEN_SKEW && move.mode == KN_TWEEN_BY) move.mode = KN_TWEEN_TO;
    for (int axis = 0; axis < 4; axis++)
        move.value[axis] = kn_random_float(world, 0.1f, 0.9f);
    return move;
}

void play_tweens(simulation *it) {
    kn_world *world = it->world;
    kn_entity dancer = any_child(world, "dancers");
    kn_easing easing = (kn_easing)(it->step % (KN_EASE_IN_OUT_BOUNCE + 1));
    kn_vec2 points2[4];
    kn_vec3 points3[4];
    for (int i = 0; i < 4; i++) {
        points2[i] = any_vec2(world, 0, 300);
        points3[i] = any_vec3(world, 0, 300);
    }
    bool is_flat = kn_random_chance(world, 0.5f);
    kn_tween_move moves[3] = { { .what = KN_TWEEN_PATH,
                                 .duration = 0.4f,
                                 .easing = easing,
                                 .smooth = it->step % 3 != 0,
                                 .turns = is_flat,
                                 .point_count = 4,
                                 .points2 = is_flat ? points2 : NULL,
                                 .points3 = is_flat ? NULL : points3 } };
    moves[1] = any_move(world, easing);
    moves[2] = any_move(world, easing);
    int32_t first = kn_random_int(world, 0, 2);
    kn_tween tween = kn_tween_start(world, dancer,
                                    &(kn_tween_def){ .moves = moves + first,
                                                     .move_count = 3 - first,
                                                     .repeats = it->step % 4 - 1,
                                                     .yoyo = it->step % 5 < 2 });
    it->seen.tweens_by_easing[easing] += kn_tween_is_running(world, tween);
    kn_entity_set_paused(world, any_child(world, "dancers"), it->step % 10 == 0);
}

void watch_tweens(simulation *it) {
    kn_world *world = it->world;
    uint64_t *hash = &it->hashes.of[TWEENS];
    FOR_CHILDREN(dancer, world, "dancers") {
        MIX_FLOATS(hash, kn_affine3, kn_entity_matrix3(world, dancer));
        MIX_FLOATS(hash, float, kn_entity_opacity(world, dancer));
        mix_color(hash, kn_entity_tint(world, dancer));
    }
}
