// Resolving the synced changes: finding the movers that they affect, and the order in which to solve them.
//
// Solid movers go first. Each is solved as though those after it would yield, and then wakes them. A mover
// that cannot yield, at the end of a row, has the one before it solved again; and once the row has stopped,
// each goes only as far as it must. Nothing moves until all have been solved, so a failure leaves the changes
// pending.
#include "base/sort.h"
#include "collision/mover/move.h"

// A pushed mover takes its descendants along, which may be solids or movers themselves.
enum {
    MAX_GENERATIONS = 8
};

static kn_dpose pose_of_shape(const kn_body_pose *pose) {
    const kn_dvec *axes = pose->frame.basis.column;
    return (kn_dpose){ { { kn_dscale(axes[0], pose->extent.x), kn_dscale(axes[1], pose->extent.y),
                           kn_dscale(axes[2], pose->extent.z) } },
                       pose->inner_point };
}

// Builds the change's path, and the body's envelope over it. To other bodies, a mover only translates.
static bool build_path(kn_world *world, kn_change *change) {
    const kn_kinematic *body = kn_kinematic_at(kn_system_of(world), change->slot);
    kn_body_pose now = kn_body_pose_of(body);
    kn_dvec shift = change->is_solved ? change->outcome.offset : kn_dzero;
    kn_dpose poses[] = { pose_of_shape(&change->from), pose_of_shape(&now) };
    if (body->is_mover) poses[0].basis = poses[1].basis;
    poses[1].origin = kn_dadd(poses[1].origin, shift);
    kn_screw_path_init(&change->path, poses, (kn_dbox[]){ change->from.bounds, now.bounds }, body->is_3d);
    change->moves = change->path.slice_count || !kn_dis_zero(change->path.travel) || !kn_dis_zero(shift);

    kn_dbox swept = kn_dbox_merged(kn_screw_path_bounds(&change->path, kn_dbox_moved(now.bounds, shift)),
                                   change->from.bounds);
    kn_bound_kinematic(world, change->slot, &swept);
    return kn_update_fat_bounds(world, change->slot, change->path.travel);
}

static bool enqueue(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    kn_index_array *queue = &system->queues[!kn_kinematic_at(system, slot)->may_block];
    kn_change *change = kn_begin_change(world, slot);
    if (!change || !KN_RESERVE(&world->allocator, *queue, queue->count + 1)) return false;
    if (!change->is_queued) KN_PUSH(*queue, slot);
    change->is_queued = true;
    return true;
}

static bool is_woken_by(const kn_world *world, uint32_t slot, uint32_t waker) {
    const kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_kinematic_at(system, slot), *other = kn_kinematic_at(system, waker);
    if (!body->is_mover || (body->is_soft && other->is_soft)) return false;
    const kn_change *change = kn_change_of(system, body), *cause = kn_change_of(system, other);
    bool rides = kn_mover_at(world, slot)->report.floor.bits == kn_entity_at(world, waker).bits;
    if (change && change->has_walked) return false;
    if (change && change->is_solved)
        return rides && cause && (cause->moves || cause->solve_count > 1) &&
               change->solve_count < KN_MAX_SOLVES;
    return rides || !body->may_block || !cause || !cause->has_walked;
}

// Queues the movers in the order that the waker reaches them, so that a row is solved from the front.
static bool wake_movers_near(kn_world *world, uint32_t waker) {
    kn_mover_system *system = kn_system_of(world);
    if (!kn_search_for_neighbors(world, waker, &system->envelopes.items[waker])) return false;
    const kn_change *change = kn_change_of(system, kn_kinematic_at(system, waker));
    kn_dvec way = change ? kn_dnormalize(change->path.travel) : kn_dzero;
    uint64_t *keys = system->candidates.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < system->candidates.count; i++) {
        uint32_t other = (uint32_t)keys[i] & KN_SLOT_MASK;
        if (!is_woken_by(world, other, waker)) continue;
        float along = (float)kn_ddot(kn_kinematic_at(system, other)->box.center, way);
        keys[count++] = kn_sort_key_of_signed(along) << KN_SORT_PAYLOAD_BITS | other;
    }
    if (count > 1) kn_sort(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!enqueue(world, (uint32_t)keys[i] & KN_SORT_PAYLOAD_MASK)) return false;
    }
    return true;
}

static bool has_new_shape(const kn_kinematic *body, const kn_change *change) {
    kn_body_pose now = kn_body_pose_of(body);
    kn_dpose poses[] = { pose_of_shape(&change->from), pose_of_shape(&now) };
    bool is_same = true;
    for (int axis = 0; axis < 3; axis++)
        is_same &= kn_dis_zero(kn_dsub(poses[0].basis.column[axis], poses[1].basis.column[axis]));
    return !is_same;
}

static bool solve(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_kinematic_at(system, slot);
    kn_change *change = kn_change_of(system, body);
    kn_move move;
    kn_substep substep;
    kn_outcome outcome;
    kn_begin_move(&move, world, slot);
    kn_simulate_changes(&move, change, &substep, &outcome);
    if (move.is_out_of_memory) return false;
    change->outcome = outcome;
    change->is_queued = false, change->is_solved = true;
    change->solve_count++;
    if (!body->may_block) return true;

    if (!build_path(world, change)) return false;
    // A mover that is solved again may no longer move, and then its riders must not either.
    bool affects_others = change->moves || change->solve_count > 1 || body->is_new ||
                          body->needs_overlap_check || has_new_shape(body, change);
    for (uint32_t i = 0; i < substep.let_through_count; i++) {
        kn_change *again = kn_change_of(system, kn_kinematic_at(system, substep.let_through[i]));
        again->is_solved = false;
        if (!build_path(world, again) || !enqueue(world, substep.let_through[i])) return false;
    }
    return !affects_others || wake_movers_near(world, slot);
}

static void commit(kn_world *world, uint32_t slot, const kn_outcome *outcome) {
    kn_mover *mover = kn_mover_at(world, slot);
    if (!kn_dis_zero(outcome->offset)) kn_shift_mover(world, slot, kn_narrow(outcome->offset));
    kn_kinematic_at(kn_system_of(world), slot)->is_clear = false;
    mover->crush = outcome->crush;
    mover->has_crush = outcome->crush.shrinkage > 0 || outcome->crush.crushers[0].bits;
    mover->report.is_crushed = outcome->is_crushed;
    mover->carried_this_step = kn_dadd(mover->carried_this_step, outcome->carried);
    mover->lifted_this_step += outcome->lifted;
    if (outcome->has_new_floor) {
        kn_stand_on(world, mover, outcome->floor, outcome->floor_normal);
    } else if (mover->report.floor.bits) {
        kn_stand_on(world, mover, kn_slot_of(world, mover->report.floor),
                    kn_widen(mover->report.floor_normal));
    }
    kn_slot_set_add(&kn_system_of(world)->active, slot);
}

// Lists the pending bodies that still exist, in order of id.
static bool list_pending(kn_world *world) {
    kn_mover_system *system = kn_system_of(world);
    const kn_index_array *slots = &system->pending.slots;
    if (!KN_RESERVE(&world->allocator, system->order, 2 * (size_t)slots->count)) return false;
    system->order.count = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        const kn_kinematic *body = kn_store_find(&system->kinematics, slots->items[i]);
        if (body && kn_is_pending(body)) KN_PUSH(system->order, kn_entity_at(world, slots->items[i]).bits);
    }
    kn_sort(system->order.items, system->order.items + system->order.count, system->order.count);
    return true;
}

static bool wake_all(kn_world *world) {
    kn_mover_system *system = kn_system_of(world);
    system->queues[0].count = system->queues[1].count = 0;
    for (uint32_t i = 0; i < system->changes.count; i++) {
        kn_change *change = &system->changes.items[i];
        // A walk stands as it was made, unless a rider is blocked.
        change->is_queued = false, change->is_solved = change->has_walked;
        if (change->has_walked) change->outcome = (kn_outcome){ .priority = KN_PRIORITY_PUSHED };
        change->solve_count = 0;
        if (change->slot && !build_path(world, change)) return false;
    }
    if (!list_pending(world)) return false;
    for (uint32_t i = 0; i < system->order.count; i++) {
        uint32_t slot = (uint32_t)system->order.items[i] & KN_SLOT_MASK;
        const kn_kinematic *body = kn_kinematic_at(system, slot);
        bool is_driven = !body->is_mover || (body->change && kn_change_of(system, body)->has_walked);
        if (is_driven && !wake_movers_near(world, slot)) return false;
    }
    // The newest first, so that a mover that is placed on top of another is the one to move.
    for (uint32_t i = system->order.count; i-- > 0;) {
        uint32_t slot = (uint32_t)system->order.items[i] & KN_SLOT_MASK;
        const kn_kinematic *body = kn_kinematic_at(system, slot);
        if (body->is_mover && !(body->change && kn_change_of(system, body)->has_walked) &&
            !enqueue(world, slot))
            return false;
    }
    return true;
}

// Solves from `*next` to the end of the queue.
static bool solve_queue(kn_world *world, const kn_index_array *queue, uint32_t *next) {
    const kn_mover_system *system = kn_system_of(world);
    for (; *next < queue->count; ++*next) {
        kn_change_of(system, kn_kinematic_at(system, queue->items[*next]))->solved_at = *next;
        if (!solve(world, queue->items[*next])) return false;
    }
    return true;
}

// Whether the mover's pusher has been solved again since, and so may have stopped short.
static bool was_pushed_too_far(const kn_mover_system *system, uint32_t slot) {
    const kn_change *change = kn_change_of(system, kn_kinematic_at(system, slot));
    if (!change->outcome.pusher || change->solve_count >= KN_MAX_SOLVES) return false;
    const kn_change *pusher = kn_change_of(system, kn_kinematic_at(system, change->outcome.pusher));
    return pusher && pusher->solve_count && pusher->solved_at > change->solved_at;
}

static bool resolve_generation(kn_world *world) {
    kn_mover_system *system = kn_system_of(world);
    if (!wake_all(world)) return false;
    uint32_t solved[2] = { 0, 0 };
    if (!solve_queue(world, &system->queues[0], &solved[0])) return false;
    for (uint32_t i = 0, count = solved[0]; i < count; i++) {
        uint32_t slot = system->queues[0].items[i];
        if (was_pushed_too_far(system, slot) &&
            !(enqueue(world, slot) && solve_queue(world, &system->queues[0], &solved[0])))
            return false;
    }
    if (!solve_queue(world, &system->queues[1], &solved[1])) return false;
    for (uint32_t i = 0; i < system->changes.count; i++) {
        const kn_change *change = &system->changes.items[i];
        if (change->slot && change->solve_count) commit(world, change->slot, &change->outcome);
    }
    system->changes.count = 0;
    for (uint32_t slot; (slot = kn_slot_set_take(&system->pending)) != 0;) {
        kn_kinematic *body = kn_store_find(&system->kinematics, slot);
        if (!body) continue;
        body->change = 0;
        body->is_new = body->needs_overlap_check = false;
        kn_bound_kinematic(world, slot, NULL);
        if (body->is_soft) kn_slot_set_add(&system->crowded, slot);
    }
    return true;
}

bool kn_resolve_changes(kn_world *world) {
    for (int generation = 0;; generation++) {
        if (!kn_sync_kinematics(world)) return false;
        if (!kn_system_of(world)->pending.slots.count || generation == MAX_GENERATIONS) return true;
        if (!resolve_generation(world)) return false;
    }
}
