// The animator component.
#include "motion/animator.h"

#include "math/precise.h"
#include "serial/reader.h"
#include "serial/writer.h"
#include "transform/transforms.h"
#include "world/blob.h"

#include <string.h>

static kn_animator *animator_of(const kn_world *world, kn_entity entity) {
    return kn_record_of(world, entity, KN_COMPONENT_ANIMATOR);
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
        kn_announced_flags(made)[i] = playback->time > 0;
        kn_asset_use(world, playback->clip);
    }
    return true;
}

static kn_status store_animator(kn_world *world, const char *call, uint32_t slot,
                                const kn_animator_def *def) {
    kn_status status = check_def(world, call, def);
    if (status != KN_OK) return status;
    kn_animator made = { 0 };
    kn_animator *animator = make(world, def, &made) && (!def->target_count || kn_reserve_depth(world))
                                ? kn_store_ensure(world, &world->components[KN_COMPONENT_ANIMATOR], slot)
                                : NULL;
    count_animator(world, animator ? animator : &made, -1);
    if (!animator) return kn_fail_memory(world, call);
    *animator = made;
    return KN_OK;
}

static void show_playing(kn_world *world, uint32_t slot) {
    kn_animator animator = *(const kn_animator *)kn_record_at(world, slot, KN_COMPONENT_ANIMATOR);
    for (int32_t i = 0; i < animator.playback_count; i++) {
        if (animator.playbacks[i].playing)
            kn_show_playback(world, kn_entity_at(world, slot), &animator, &animator.playbacks[i], -1);
    }
}

static kn_status put_animator(kn_world *world, const char *call, uint32_t slot, const void *def,
                              uint32_t source) {
    (void)source;
    kn_status status = store_animator(world, call, slot, def);
    if (status == KN_OK) show_playing(world, slot);
    return status;
}

static void get_animator(kn_world *world, uint32_t slot, void *def) {
    const kn_animator *it = kn_record_at(world, slot, KN_COMPONENT_ANIMATOR);
    *(kn_animator_def *)def =
        (kn_animator_def){ it->playback_count, it->playbacks, it->target_count, it->targets };
}

// Files

typedef struct saved_playback {
    kn_playback playback;
    const bool *frame_told; ///< Null if it is just whether the time is above 0.
} saved_playback;

typedef struct saved_animator {
    kn_animator_def def;
    const saved_playback *playbacks;
    int32_t count;
    bool in_place; ///< Sprites and poses stay as they are until the next step.
} saved_animator;

static kn_status load_animator(kn_reader *reader, const kn_value *object, void *item) {
    (void)object;
    saved_animator *saved = item;
    kn_playback *playbacks = kn_load_allocate(reader->load, (size_t)saved->count, sizeof *playbacks);
    if (!playbacks) return KN_OK;
    for (int32_t i = 0; i < saved->count; i++)
        playbacks[i] = saved->playbacks[i].playback;
    saved->def.playbacks = playbacks;
    saved->def.playback_count = saved->count;
    uint32_t slot = kn_slot_in(kn_current_entity(reader)->made);
    kn_status status = store_animator(reader->world, __func__, slot, &saved->def);
    if (status != KN_OK) return status;
    bool *told = kn_announced_flags(kn_record_at(reader->world, slot, KN_COMPONENT_ANIMATOR));
    for (int32_t i = 0; i < saved->count; i++) {
        if (saved->playbacks[i].frame_told) told[i] = *saved->playbacks[i].frame_told;
    }
    if (!saved->in_place) show_playing(reader->world, slot);
    return KN_OK;
}

static void save_animator(kn_writer *writer, void *item) {
    saved_animator *saved = item;
    const bool *told = kn_announced_flags(animator_of(writer->world, writer->current));
    saved_playback *playbacks =
        kn_load_allocate(writer->load, (size_t)saved->def.playback_count, sizeof *playbacks);
    for (; playbacks && saved->count < saved->def.playback_count; saved->count++) {
        kn_playback playback = saved->def.playbacks[saved->count];
        const bool *is_told = &told[saved->count];
        playbacks[saved->count] =
            (saved_playback){ playback, *is_told != (playback.time > 0) ? is_told : NULL };
        saved->in_place |= playback.playing;
    }
    saved->playbacks = playbacks;
}

// A playback has all but the last.
static const kn_field playback_fields[] = {
    KN_MEMBER(kn_playback, clip, ASSET, .asset_kind = KN_ASSET_CLIP, .flags = KN_FIELD_REQUIRED),
    KN_MEMBER(kn_playback, playing, BOOL),
    KN_MEMBER(kn_playback, once, BOOL),
    KN_MEMBER(kn_playback, time, DOUBLE, .max = DBL_MAX),
    KN_MEMBER(saved_playback, frame_told, BOOL, .flags = KN_FIELD_OPTIONAL),
};

static const kn_struct_type saved_playback_type = { KN_STRUCT(saved_playback, playback_fields) };
static const kn_struct_type playback_type = { .def = { .size = sizeof(kn_playback),
                                                       .fields = playback_fields,
                                                       .field_count = KN_COUNT_OF(playback_fields) - 1 } };

static const kn_field animator_fields[] = {
    KN_MEMBER(kn_animator_def, playbacks, STRUCT, .flags = KN_FIELD_LIST | KN_FIELD_CUSTOM,
              .count_offset = offsetof(kn_animator_def, playback_count), .element = &playback_type.def),
    KN_MEMBER(kn_animator_def, targets, ENTITY, KN_LIST_OF(kn_animator_def, target_count)),
};

static const kn_field animator_extras[] = {
    KN_STRUCTS(saved_animator, playbacks, count, saved_playback_type),
    KN_MEMBER(saved_animator, in_place, BOOL),
};

const kn_component_type kn_animator_type = {
    .layout = { KN_COMPONENT(animator, kn_animator_def, animator_fields), KN_EXTRAS(animator_extras),
                .file_size = sizeof(saved_animator) },
    .noun = "animator",
    .record_size = sizeof(kn_animator),
    .count_references = count_animator,
    .clone = clone_animator,
    .get = get_animator,
    .set = put_animator,
    .step = kn_animators_step,
    .is_ordered = true,
    .load_phase = KN_LOAD_ANIMATORS,
    .load = load_animator,
    .save = save_animator,
};

KN_DEFINE_CALLS(animator, KN_COMPONENT_ANIMATOR, kn_animator)

static kn_animator *require_animator(kn_world *world, const char *call, kn_entity entity, kn_status *status) {
    *status = kn_require_built_in(world, call, entity, KN_COMPONENT_ANIMATOR);
    return *status == KN_OK ? animator_of(world, entity) : NULL;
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
        kn_announced_flags(animator)[i] = false;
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
