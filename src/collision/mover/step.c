// The movers' part of a step, and the lifetime of their state.
#include "base/cpu.h"
#include "collision/mover/move.h"

bool kn_movers_init(kn_world *world) {
    kn_mover_system *system = world->collision->mover_system = kn_allocate(&world->allocator, sizeof *system);
    if (!system) return false;
    kn_broad_init(&system->broad, &world->allocator, world->collision->broad.context.kernels);
    kn_kinematics_register(world);
    return true;
}

void kn_movers_release(kn_world *world) {
    const kn_allocator *allocator = &world->allocator;
    kn_mover_system *system = kn_system_of(world);
    if (!system) return;
    kn_broad_release(&system->broad);
    kn_slot_set_release(&system->pending, allocator);
    kn_slot_set_release(&system->active, allocator);
    kn_slot_set_release(&system->crowded, allocator);
    KN_RELEASE(allocator, system->envelopes);
    KN_RELEASE(allocator, system->found);
    KN_RELEASE(allocator, system->changes);
    KN_RELEASE(allocator, system->candidates);
    KN_RELEASE(allocator, system->order);
    KN_RELEASE(allocator, system->push_order);
    KN_RELEASE(allocator, system->pieces);
    KN_RELEASE(allocator, system->obstacles);
    KN_RELEASE(allocator, system->penetrations);
    KN_RELEASE(allocator, system->crowd_pushes);
    KN_RELEASE(allocator, system->queues[0]);
    KN_RELEASE(allocator, system->queues[1]);
    kn_release(allocator, system, sizeof *system);
}

kn_status kn_movers_resolve(kn_world *world, const char *call) {
    return !world->collision->movers.owners.count || kn_resolve_changes(world) ? KN_OK
                                                                               : kn_fail_memory(world, call);
}

// Decided here, after both the mover and the floor have moved, since a descending lift may yet outrun the
// mover.
static void end_drop_if_through(kn_world *world, uint32_t slot) {
    kn_move move;
    kn_begin_move(&move, world, slot);
    kn_drop *drop = &move.mover->drop;
    if (!move.is_out_of_memory &&
        !kn_is_in_drop(world, drop, move.is_3d, kn_feet_along(&move, drop->normal), move.skin))
        drop->floor = kn_entity_null;
}

// Returns whether the mover still has its last pose.
static bool end_step_without_shape(kn_world *world, uint32_t slot, kn_mover *mover) {
    kn_affine3 now = kn_placement_of(world, kn_node_at(world, slot)->parent).world;
    const kn_affine3 *then = &mover->parent_matrix;
    kn_leave_floor(mover);
    mover->has_last_pose &= kn_equal3(now.x, then->x) && kn_equal3(now.y, then->y) &&
                            kn_equal3(now.z, then->z) && kn_equal3(now.origin, then->origin);
    return mover->has_last_pose;
}

// Returns whether the mover stays active for the next step.
static bool end_step_of(kn_world *world, uint32_t slot, float dt) {
    kn_mover_system *system = kn_system_of(world);
    kn_mover *mover = kn_mover_at(world, slot);
    if (!kn_store_has(&system->kinematics, slot)) return end_step_without_shape(world, slot, mover);
    if (mover->has_crush || mover->report.is_crushed) kn_request_overlap_check(system, slot);
    if (mover->def.top_down && kn_equal3(mover->report.floor_velocity, kn_vec3_zero)) return false;

    if (mover->drop.floor.bits) end_drop_if_through(world, slot);
    bool was_carried = !kn_dis_zero(mover->carried_this_step);
    float own_dt = kn_dt_at(world, slot, dt);
    bool has_speed = was_carried && kn_dlength(mover->carried_this_step) < own_dt * KN_MAX_COORDINATE;
    mover->report.floor_velocity =
        has_speed ? kn_narrow(kn_dscale(mover->carried_this_step, 1.0 / own_dt)) : kn_vec3_zero;
    mover->jumped_this_step = mover->carried_this_step = kn_dzero;
    mover->lifted_this_step = 0;
    return was_carried || mover->drop.floor.bits;
}

kn_status kn_movers_step(kn_world *world, const char *call, float dt) {
    if (!world->collision->movers.owners.count) return KN_OK;
    kn_mover_system *system = kn_system_of(world);
    bool is_done = kn_resolve_changes(world) && kn_spread_crowd(world, dt) && kn_resolve_changes(world) &&
                   kn_renew_neighbors(world);
    system->is_resolved = is_done && !system->pending.slots.count;
    kn_slot_set *active = &system->active;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < active->slots.count; i++) {
        uint32_t slot = active->slots.items[kept] = active->slots.items[i];
        kept += active->is_member.items[slot] =
            kn_store_has(&world->collision->movers, slot) && end_step_of(world, slot, dt);
    }
    active->slots.count = kept;
    return is_done ? KN_OK : kn_fail_memory(world, call);
}

void kn_skip_cleared_pairs(kn_world *world, const kn_candidates *batch, const kn_bvh *first,
                           const kn_bvh *second, kn_selection *selection) {
    const kn_mover_system *system = kn_system_of(world);
    if (!system->is_resolved) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        uint32_t index = selection->indices[kept] = selection->indices[i];
        uint32_t slots[] = { first->slots.items[batch->first[index]],
                             second->slots.items[batch->second[index]] };
        if (!kn_store_has(&system->kinematics, slots[0]) || !kn_store_has(&system->kinematics, slots[1])) {
            kept++;
            continue;
        }
        const kn_kinematic *a = kn_kinematic_at(system, slots[0]), *b = kn_kinematic_at(system, slots[1]);
        kept += !(a->is_clear && !b->is_mover) && !(b->is_clear && !a->is_mover);
    }
    selection->count = kept;
}
