// The animator component.
#include "motion/animator.h"

#include "math/precise.h"
#include "transform/transforms.h"
#include "world/blob.h"

#include <string.h>

static kn_animator *animator_of(const kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    return slot ? kn_store_find(&world->motion->animators, slot) : NULL;
}

static void count_animator(kn_world *world, const void *item, int change) {
    const kn_animator *animator = item;
    for (int32_t i = 0; i < animator->playback_count; i++)
        kn_asset_count(world, animator->playbacks[i].clip, change);
    kn_blob_count(world, animator->playbacks, change);
    kn_blob_count(world, animator->targets, change);
}

static bool clone_animator(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_animator *copy = kn_store_clone(world, store, from, to);
    if (!copy || !copy->target_count) return copy != NULL;
    kn_entity *targets = kn_blob_own(world, copy->targets);
    if (!targets) return false;
    for (int32_t i = 0; i < copy->target_count; i++)
        targets[i] = kn_copy_of(world, targets[i]);
    copy->targets = targets;
    return true;
}

void kn_animators_register(kn_world *world) {
    world->motion->animators = (kn_store){ .item_size = sizeof(kn_animator),
                                           .count_references = count_animator,
                                           .clone = clone_animator };
    kn_store_register(world, &world->motion->animators);
}

bool kn_own_playbacks(kn_world *world, kn_animator *animator) {
    kn_playback *own = kn_blob_own(world, animator->playbacks);
    if (own) animator->playbacks = own;
    return own != NULL;
}

static kn_status check_def(kn_world *world, const char *call, const kn_animator_def *def) {
    if (def->playback_count < 0 || def->target_count < 0 || (def->playback_count && !def->playbacks) ||
        (def->target_count && !def->targets))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "give the playbacks and the targets each with their count");
    if (def->playback_count > KN_MAX_CLIP_FRAMES || def->target_count > KN_MAX_ENTITIES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the animator has over %d clips or %d targets",
                       KN_MAX_CLIP_FRAMES, KN_MAX_ENTITIES);
    for (int32_t i = 0; i < def->playback_count; i++) {
        kn_status status = kn_require_asset(world, call, def->playbacks[i].clip, KN_ASSET_CLIP);
        if (status != KN_OK) return status;
        if (!(def->playbacks[i].time >= 0) || isinf(def->playbacks[i].time))
            return kn_fail(world, KN_ERROR_ARGUMENT, call,
                           "the time of playback %d is negative or not finite", (int)i);
    }
    return KN_OK;
}

static bool make(kn_world *world, const kn_animator_def *def, kn_animator *made) {
    size_t count = (size_t)def->playback_count, targets_size = (size_t)def->target_count * sizeof(kn_entity);
    made->playbacks = kn_blob_create(world, count * (sizeof(kn_playback) + sizeof(bool)));
    made->targets = targets_size ? kn_blob_create(world, targets_size) : NULL;
    if (!made->playbacks || (targets_size && !made->targets)) return false;
    made->playback_count = def->playback_count;
    made->target_count = def->target_count;
    if (targets_size) memcpy(made->targets, def->targets, targets_size);
    for (size_t i = 0; i < count; i++) {
        kn_playback *playback = &made->playbacks[i];
        *playback = def->playbacks[i];
        playback->time = kn_dmin(playback->time, kn_clip_of(world, playback->clip)->duration);
        kn_told_flags(made)[i] = playback->time > 0;
        kn_asset_use(world, playback->clip);
    }
    return true;
}

static kn_status put(kn_world *world, const char *call, kn_entity entity, const kn_animator_def *def) {
    static const kn_animator_def defaults;
    if (!def) def = &defaults;
    kn_status status = check_def(world, call, def);
    if (status != KN_OK) return status;
    kn_animator made = { 0 };
    kn_animator *animator = make(world, def, &made) && (!def->target_count || kn_reserve_depth(world))
                                ? kn_store_ensure(world, &world->motion->animators, kn_slot_in(entity))
                                : NULL;
    count_animator(world, animator ? animator : &made, -1);
    if (!animator) return kn_fail_memory(world, call);
    *animator = made;
    for (int32_t i = 0; i < made.playback_count; i++) {
        if (made.playbacks[i].playing) kn_show_playback(world, entity, &made, &made.playbacks[i], -1);
    }
    return KN_OK;
}

static kn_animator *require_animator(kn_world *world, const char *call, kn_entity entity, kn_status *status) {
    *status = kn_require_alive(world, call, entity);
    kn_animator *animator = *status == KN_OK ? animator_of(world, entity) : NULL;
    if (*status == KN_OK && !animator)
        *status = kn_fail(world, KN_ERROR_MISSING, call,
                          "the entity has no animator; give it one with kn_animator_add");
    return animator;
}

kn_status kn_animator_add(kn_world *world, kn_entity entity, const kn_animator_def *def) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status != KN_OK) return status;
    if (!animator_of(world, entity)) return put(world, __func__, entity, def);
    return kn_fail(world, KN_ERROR_EXISTS, __func__,
                   "the entity has an animator already; change it with kn_animator_set");
}

kn_status kn_animator_set(kn_world *world, kn_entity entity, const kn_animator_def *def) {
    kn_status status;
    return require_animator(world, __func__, entity, &status) ? put(world, __func__, entity, def) : status;
}

kn_animator_def kn_animator_get(kn_world *world, kn_entity entity) {
    const kn_animator *found = animator_of(world, entity);
    return found ? (kn_animator_def){ found->playback_count, found->playbacks, found->target_count,
                                      found->targets }
                 : (kn_animator_def){ 0 };
}

bool kn_animator_exists(kn_world *world, kn_entity entity) {
    return animator_of(world, entity) != NULL;
}

kn_status kn_animator_remove(kn_world *world, kn_entity entity) {
    kn_status status;
    if (require_animator(world, __func__, entity, &status))
        kn_store_remove(world, &world->motion->animators, kn_slot_in(entity));
    return status;
}

// Playing

// `spared` is an index, or -1.
static kn_status stop_others(kn_world *world, const char *call, kn_animator *animator, int32_t spared) {
    if (!kn_own_playbacks(world, animator)) return kn_fail_memory(world, call);
    for (int32_t i = 0; i < animator->playback_count; i++)
        animator->playbacks[i].playing &= i == spared;
    return KN_OK;
}

static kn_status play(kn_world *world, const char *call, kn_entity entity, const char *label, bool once) {
    kn_status status;
    kn_animator *animator = require_animator(world, call, entity, &status);
    if (!animator) return status;
    if (!label) return kn_fail(world, KN_ERROR_ARGUMENT, call, "the label is null");
    for (int32_t i = 0; i < animator->playback_count; i++) {
        if (strcmp(kn_clip_of(world, animator->playbacks[i].clip)->def.label, label) != 0) continue;
        status = stop_others(world, call, animator, i);
        kn_playback *playback = &animator->playbacks[i];
        if (status != KN_OK || (playback->playing && !once)) return status;
        *playback = (kn_playback){ .clip = playback->clip, .playing = true, .once = once };
        kn_told_flags(animator)[i] = false;
        kn_show_playback(world, entity, animator, playback, -1);
        return KN_OK;
    }
    return kn_fail(world, KN_ERROR_MISSING, call,
                   "the animator has no clip \"%s\"; kn_animator_get lists them", label);
}

kn_status kn_animator_play(kn_world *world, kn_entity entity, const char *label) {
    return play(world, __func__, entity, label, false);
}

kn_status kn_animator_play_once(kn_world *world, kn_entity entity, const char *label) {
    return play(world, __func__, entity, label, true);
}

kn_status kn_animator_stop(kn_world *world, kn_entity entity) {
    kn_status status;
    kn_animator *animator = require_animator(world, __func__, entity, &status);
    return animator ? stop_others(world, __func__, animator, -1) : status;
}

kn_status kn_animator_show(kn_world *world, kn_entity entity, const char *frame_name) {
    kn_status status;
    kn_animator *animator = require_animator(world, __func__, entity, &status);
    if (!animator) return status;
    if (!frame_name) return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the name is null");
    for (int32_t i = 0; i < animator->playback_count; i++) {
        const kn_clip_def *clip = &kn_clip_of(world, animator->playbacks[i].clip)->def;
        for (int32_t frame = 0; frame < clip->frame_count; frame++) {
            if (strcmp(clip->frames[frame].name, frame_name) != 0) continue;
            status = stop_others(world, __func__, animator, -1);
            if (status == KN_OK) kn_show_frame(world, entity, &clip->frames[frame]);
            return status;
        }
    }
    return kn_fail(world, KN_ERROR_MISSING, __func__, "no clip of the animator has a frame \"%s\"",
                   frame_name);
}

const char *kn_animator_playing(kn_world *world, kn_entity entity) {
    kn_animator_def def = kn_animator_get(world, entity);
    for (int32_t i = 0; i < def.playback_count; i++) {
        if (def.playbacks[i].playing) return kn_clip_of(world, def.playbacks[i].clip)->def.label;
    }
    return "";
}
