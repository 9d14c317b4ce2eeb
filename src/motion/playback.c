// Moving clips on in a step, and telling of their frames and ends.
#include "math/precise.h"
#include "motion/animator.h"

#include <math.h>

void kn_show_playback(kn_world *world, kn_entity entity, const kn_animator *animator,
                      const kn_playback *playback, int32_t shown_frame) {
    const kn_clip *clip = kn_clip_of(world, playback->clip);
    int32_t frame = kn_clip_frame_at(clip, playback->time);
    if (frame != shown_frame) kn_show_frame(world, entity, &clip->def.frames[frame]);
    for (int32_t i = 0; i < clip->def.track_count; i++) {
        const kn_track *track = &clip->def.tracks[i];
        if (track->target < animator->target_count &&
            kn_entity_is_alive(world, animator->targets[track->target]))
            kn_apply_track(world, animator->targets[track->target], track, playback->time);
    }
}

typedef struct player {
    kn_world *world;
    kn_entity entity;
    bool lacks_memory;
} player;

// The frames from `first` to `last`; or, for an end, that once.
static void note(player *it, kn_event_type type, kn_asset clip, int32_t first, int32_t last) {
    for (int32_t frame = first; frame <= last && !it->lacks_memory && kn_has_listeners(it->world, type);
         frame++)
        it->lacks_memory =
            !kn_queue_event(it->world, (kn_queued_event){ it->entity, clip, .type = type, .index = frame });
}

// `told` is the last frame that has been told of, or -1.
static void advance(player *it, kn_playback *playback, int32_t told, float dt) {
    const kn_clip *clip = kn_clip_of(it->world, playback->clip);
    int32_t last = clip->def.frame_count - 1;
    bool stops = playback->once || clip->def.once;
    playback->time += dt;
    // A clip of one key has no length, and as a loop it just holds its pose.
    for (int lap = 0;
         playback->time + KN_TIME_SLACK >= clip->duration && (stops || clip->duration > KN_TIME_SLACK);
         lap++) {
        note(it, KN_EVENT_FRAME, playback->clip, told + 1, last);
        note(it, KN_EVENT_CLIP_END, playback->clip, last, last);
        if (stops) {
            playback->time = clip->duration;
            playback->playing = false;
            return;
        }
        told = -1;
        playback->time = kn_dmax(playback->time - clip->duration, 0);
        if (!lap) continue;
        playback->time = fmod(playback->time, clip->duration);
        break;
    }
    playback->time = kn_dmin(playback->time, clip->duration);
    note(it, KN_EVENT_FRAME, playback->clip, told + 1, kn_clip_frame_at(clip, playback->time));
}

// A clip whose events cannot all be noted stays where it was.
static void step_animator(player *it, kn_animator *animator, float dt) {
    for (int32_t i = 0; i < animator->playback_count && !it->lacks_memory; i++) {
        if (!animator->playbacks[i].playing) continue;
        kn_playback playback = animator->playbacks[i];
        int32_t shown = kn_clip_frame_at(kn_clip_of(it->world, playback.clip), playback.time);
        uint32_t queued_before = it->world->motion->queue.count;
        advance(it, &playback, kn_announced_flags(animator)[i] ? shown : -1, dt);
        if (it->lacks_memory || !kn_own_playbacks(it->world, animator)) {
            it->lacks_memory = true;
            it->world->motion->queue.count = queued_before;
            return;
        }
        animator->playbacks[i] = playback;
        kn_announced_flags(animator)[i] = true;
        kn_show_playback(it->world, it->entity, animator, &playback, shown);
    }
}

kn_status kn_animators_step(kn_world *world, const char *call, float dt) {
    const kn_store *store = &world->components[KN_COMPONENT_ANIMATOR];
    player it = { .world = world };
    for (uint32_t i = 0; i < store->owners.count; i++) {
        it.entity = store->owners.items[i];
        uint32_t slot = kn_slot_in(it.entity);
        if (kn_is_running_at(world, slot))
            step_animator(&it, kn_store_at(store, slot), kn_dt_at(world, slot, dt));
    }
    kn_flush_event_queue(world, dt);
    return it.lacks_memory ? kn_fail_memory(world, call) : KN_OK;
}
