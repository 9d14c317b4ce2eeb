#include "motion/state.h"
#include "motion/tween/tween.h"

bool kn_motion_init(kn_world *world) {
    world->motion = kn_allocate(&world->allocator, sizeof *world->motion);
    world->cloning.copy_of_tween = kn_copy_of_tween;
    return world->motion != NULL;
}

void kn_motion_release(kn_world *world) {
    if (!world->motion) return;
    KN_RELEASE(&world->allocator, world->motion->queue);
    KN_RELEASE(&world->allocator, world->motion->event_order);
    kn_release(&world->allocator, world->motion, sizeof *world->motion);
}

void kn_snapshot_motion(kn_snapshot_stream *stream) {
    KN_SNAPSHOT(stream, stream->world->motion->latest_tween);
}
