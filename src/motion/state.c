#include "motion/state.h"
#include "collision/collision.h"

#include "draw/drawing.h"

bool kn_motion_init(kn_world *world) {
    world->motion = kn_allocate(&world->allocator, sizeof *world->motion);
    if (!world->motion) return false;
    kn_velocities_register(world);
    kn_animators_register(world);
    kn_tweens_register(world);
    return true;
}

void kn_motion_release(kn_world *world) {
    if (!world->motion) return;
    KN_RELEASE(&world->allocator, world->motion->queue);
    KN_RELEASE(&world->allocator, world->motion->event_order);
    kn_release(&world->allocator, world->motion, sizeof *world->motion);
}

kn_status kn_motion_step(kn_world *world, const char *call, float dt) {
    kn_status tweened = kn_tweens_step(world, call, dt);
    kn_start_waiting_sweeps(world); // Those that timers have fired.
    kn_status moved = kn_velocities_step(world, call, dt);
    kn_tile_maps_step(world, dt);
    kn_status played = kn_animators_step(world, call, dt);
    return kn_first_failure(tweened, kn_first_failure(moved, played));
}

void kn_snapshot_motion(kn_snapshot_stream *stream) {
    KN_SNAPSHOT(stream, stream->world->motion->latest_tween);
}
