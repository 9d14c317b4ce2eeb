#include "motion/saved.h"

#include "motion/animator.h"
#include "world/blob.h"

kn_store *kn_animator_store(kn_world *world) {
    return &world->motion->animators;
}

static kn_animator *animator_at(kn_world *world, kn_entity entity) {
    return kn_store_at(kn_animator_store(world), kn_slot_in(entity));
}

kn_status kn_animator_add_unshown(kn_world *world, kn_entity entity, const kn_animator_def *def) {
    kn_playback *stopped = kn_blob_create(world, (size_t)def->playback_count * sizeof *stopped);
    if (!stopped) return kn_fail_memory(world, __func__);
    for (int32_t i = 0; i < def->playback_count; i++) {
        stopped[i] = def->playbacks[i];
        stopped[i].playing = false;
    }
    kn_animator_def still = *def;
    still.playbacks = stopped;
    kn_status status = kn_animator_add(world, entity, &still);
    kn_blob_count(world, stopped, -1);
    for (int32_t i = 0; i < def->playback_count && status == KN_OK; i++)
        animator_at(world, entity)->playbacks[i].playing = def->playbacks[i].playing;
    return status;
}

bool *kn_frames_told(kn_world *world, kn_entity entity) {
    return kn_told_flags(animator_at(world, entity));
}
