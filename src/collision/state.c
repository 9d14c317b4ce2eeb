#include "collision/state.h"

#include "base/cpu.h"

bool kn_collision_init(kn_world *world, kn_simd simd) {
    kn_collision *collision = world->collision = kn_allocate(&world->allocator, sizeof *collision);
    if (!collision) return false;
    collision->simd = simd;
    kn_broad_init(&collision->broad, &world->allocator, KN_FOR_SIMD(kn_kernels, simd));
    kn_pairs_clear(&collision->pairs);
    if (!kn_movers_init(world)) return false;
    kn_colliders_register(world);
    kn_movers_register(world);
    return true;
}

void kn_forget_delivered(kn_world *world) {
    kn_delivered *delivered = &world->collision->delivered;
    while (delivered->passed.count)
        kn_pairs_free(&world->collision->pairs, delivered->passed.items[--delivered->passed.count]);
    delivered->exits.count = delivered->enters.count = delivered->bumps.count = delivered->hits.count = 0;
    delivered->has_current_hits = true;
    delivered->has_removals = false;
    kn_pairs_forget_hits(&world->collision->pairs);
}

void kn_collision_reset(kn_world *world) {
    kn_forget_delivered(world);
    kn_pairs_clear(&world->collision->pairs);
    world->collision->bumps.count = 0;
}

void kn_collision_release(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_collision *collision = world->collision;
    if (!collision) return;
    kn_geometries_release(&collision->geometries, allocator);
    kn_broad_release(&collision->broad);
    kn_pairs_release(&collision->pairs, allocator);
    KN_RELEASE(allocator, collision->local_proxies);
    KN_RELEASE(allocator, collision->delivered.exits);
    KN_RELEASE(allocator, collision->delivered.enters);
    KN_RELEASE(allocator, collision->delivered.hits);
    KN_RELEASE(allocator, collision->delivered.listened_hits);
    KN_RELEASE(allocator, collision->delivered.polled_hits);
    KN_RELEASE(allocator, collision->delivered.bumps);
    KN_RELEASE(allocator, collision->delivered.passed);
    kn_slot_set_release(&collision->recheck, allocator);
    kn_movers_release(world);
    kn_slot_set_release(&collision->moved, allocator);
    kn_slot_set_release(&collision->waiting, allocator);
    KN_RELEASE(allocator, collision->previous_poses);
    KN_RELEASE(allocator, collision->travels);
    KN_RELEASE(allocator, collision->unstretched_proxies);
    KN_RELEASE(allocator, collision->sweeps);
    KN_RELEASE(allocator, collision->bumps);
    KN_RELEASE(allocator, collision->hits);
    KN_RELEASE(allocator, collision->hit_order);
    KN_RELEASE(allocator, collision->new_overlaps);
    KN_RELEASE(allocator, collision->entering);
    kn_release(allocator, collision, sizeof *collision);
}

kn_simd kn_world_simd(kn_world *world) {
    return world ? world->collision->simd : KN_SIMD_BEST;
}
