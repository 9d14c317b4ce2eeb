// The clip asset.
#include "motion/clip.h"

#include "draw/drawing.h"
#include "math/precise.h"

#include <math.h>
#include <string.h>

kn_sprite_def kn_with_frame(kn_sprite_def sprite, const kn_clip_frame *frame) {
    sprite.image = frame->image;
    sprite.region = frame->region;
    sprite.rotated = frame->rotated;
    memcpy(sprite.full_size, frame->full_size, sizeof sprite.full_size);
    memcpy(sprite.trim, frame->trim, sizeof sprite.trim);
    memcpy(sprite.border, frame->border, sizeof sprite.border);
    return sprite;
}

static kn_status check_frame(kn_world *world, const char *call, const kn_clip_frame *frame, int32_t index) {
    if (!(frame->duration > 0) || isinf(frame->duration))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "frame %d needs a finite duration above 0",
                       (int)index);
    if (!(fabsf(frame->anchor[0]) <= KN_MAX_COORDINATE && fabsf(frame->anchor[1]) <= KN_MAX_COORDINATE))
        return kn_fail_not_finite(world, call, "anchor of a frame");
    kn_status status = frame->name ? kn_check_name(world, call, frame->name) : KN_OK;
    kn_sprite_def sprite = kn_with_frame((kn_sprite_def){ 0 }, frame);
    return status == KN_OK ? kn_check_sprite(world, call, &sprite) : status;
}

static const char *fault_in(const kn_track *track) {
    if ((unsigned)track->kind > KN_TRACK_SCALE || (unsigned)track->interpolation > KN_INTERPOLATION_CUBIC)
        return "has no such kind or interpolation; use the constants";
    if (track->target < 0) return "has a negative target";
    if (track->key_count < 1 || !track->times || !track->values)
        return "needs at least one key, with its time and value";
    for (int32_t key = 0; key < track->key_count; key++) {
        if (!(track->times[key] >= (key ? track->times[key - 1] : 0)) || isinf(track->times[key]))
            return "has a time that is negative, is not finite, or is before the last";
    }
    for (size_t i = 0; i < kn_track_value_count(track); i++) {
        if (!isfinite(track->values[i])) return "has a value that is NaN or infinite";
    }
    return NULL;
}

// Adds up the size of the copy as it goes.
static kn_status check_clip(kn_world *world, const char *call, const kn_clip_def *def, size_t *size) {
    if (def->frame_count < 0 || def->track_count < 0 || (def->frame_count && !def->frames) ||
        (def->track_count && !def->tracks) || (!def->frame_count && !def->track_count))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "a clip needs frames or tracks, and their counts");
    if (def->frame_count > KN_MAX_CLIP_FRAMES || def->track_count > KN_MAX_CLIP_FRAMES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the clip has over %d frames or tracks; split it",
                       KN_MAX_CLIP_FRAMES);
    kn_status status = def->label ? kn_check_name(world, call, def->label) : KN_OK;
    *size = sizeof(kn_clip) + (def->label ? strlen(def->label) + 1 : 0);
    for (int32_t i = 0; i < def->frame_count && status == KN_OK; i++) {
        status = check_frame(world, call, &def->frames[i], i);
        *size += sizeof(double) + sizeof(kn_clip_frame) +
                 (def->frames[i].name ? strlen(def->frames[i].name) + 1 : 0);
    }
    int64_t keys = 0;
    for (int32_t i = 0; i < def->track_count && status == KN_OK; i++) {
        const kn_track *track = &def->tracks[i];
        keys += track->key_count;
        if (keys > KN_MAX_CLIP_KEYS)
            return kn_fail(world, KN_ERROR_LIMIT, call, "the clip has over %d keys; split it",
                           KN_MAX_CLIP_KEYS);
        const char *fault = fault_in(track);
        if (fault) return kn_fail(world, KN_ERROR_ARGUMENT, call, "track %d %s", (int)i, fault);
        *size += sizeof(kn_track) + ((size_t)track->key_count + kn_track_value_count(track)) * sizeof(float);
    }
    return status;
}

static void copy_clip(kn_world *world, kn_clip *clip, const kn_clip_def *def) {
    unsigned char *end = (unsigned char *)(clip->frame_ends + def->frame_count);
    kn_clip_frame *frames = kn_append(&end, def->frames, (size_t)def->frame_count * sizeof *frames);
    kn_track *tracks = kn_append(&end, def->tracks, (size_t)def->track_count * sizeof *tracks);
    for (kn_track *track = tracks; track && track < tracks + def->track_count; track++) {
        track->times = kn_append(&end, track->times, (size_t)track->key_count * sizeof(float));
        track->values = kn_append(&end, track->values, kn_track_value_count(track) * sizeof(float));
        clip->duration = kn_dmax(clip->duration, track->times[track->key_count - 1]);
    }
    for (int32_t i = 0; frames && i < def->frame_count; i++) {
        frames[i].name = frames[i].name ? kn_append_text(&end, frames[i].name) : "";
        clip->frame_ends[i] = (i ? clip->frame_ends[i - 1] : 0) + frames[i].duration;
        clip->duration = kn_dmax(clip->duration, clip->frame_ends[i]);
        kn_asset_use(world, frames[i].image);
    }
    clip->def = *def;
    clip->def.frames = frames;
    clip->def.tracks = tracks;
    if (def->label) clip->def.label = kn_append_text(&end, def->label);
}

static void release_clip(kn_world *world, void *content) {
    const kn_clip_def *def = &((kn_clip *)content)->def;
    for (int32_t i = 0; i < def->frame_count; i++)
        kn_asset_drop(world, def->frames[i].image);
}

kn_asset kn_clip_create(kn_world *world, const kn_clip_def *def) {
    static const kn_clip_def empty;
    if (!def) def = &empty;
    kn_asset made = kn_asset_null;
    size_t size = 0;
    if (!world || check_clip(world, __func__, def, &size) != KN_OK) return made;
    kn_clip *clip = kn_asset_add(
        world, __func__, (kn_asset_plan){ KN_ASSET_CLIP, def->name, size, release_clip, false }, &made);
    if (!clip) return made;
    copy_clip(world, clip, def);
    clip->def.name = kn_asset_name(world, made);
    if (!def->label) clip->def.label = clip->def.name;
    return made;
}

kn_clip_def kn_clip_get(kn_world *world, kn_asset clip) {
    const kn_clip *found = kn_clip_of(world, clip);
    return found ? found->def : (kn_clip_def){ 0 };
}

float kn_clip_duration(kn_world *world, kn_asset clip) {
    const kn_clip *found = kn_clip_of(world, clip);
    return found ? (float)found->duration : 0;
}

int32_t kn_clip_frame_at(const kn_clip *clip, double time) {
    int32_t low = 0, high = clip->def.frame_count - 1;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (clip->frame_ends[middle] <= time + KN_TIME_SLACK) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return high;
}
