// Simulating the changes around one mover. The mover starts from its previous pose. Time then runs from 0 to
// 1, while its floor or its parent carries it, and moving solids push it. Last, it takes on its new shape.
#include "collision/mover/move.h"

enum {
    MAX_ROUNDS = 48 // Per slice.
};

// A mover is crushed rather than shot out of a wedge at more than this many times the speed that closes it.
#define FASTEST_SQUEEZE 4.0

// An obstacle that the mover touches.
typedef struct contact {
    uint32_t slot;
    kn_dvec normal;
    kn_dvec velocity; ///< Per unit of the change's time.
} contact;

typedef struct simulation {
    kn_move *move;
    kn_substep *substep;
    kn_outcome *outcome;
    const kn_change *change;

    kn_screw_path parent, floor;
    bool has_parent, has_floor; ///< Whether the parent, and the floor, moved.
    double floor_reach;         ///< How far the floor's change may have left it from the mover's feet.
    double feet;                ///< From the previous pose.
    double unresolved_push;     ///< How far a solid that was let through would have pushed.
    bool is_pushed;
    uint32_t giving_way; ///< A bit for each let-through mover that must be solved again.

    contact contacts[KN_MAX_PLANES];
    int contact_count;
} simulation;

// Carrying

static kn_dvec floor_displacement(const simulation *it, double from, double to) {
    kn_dvec normal = kn_widen(it->move->mover->report.floor_normal);
    kn_dvec foot = it->floor.slice_count ? kn_feet_along(it->move, normal) : kn_dzero;
    return kn_screw_path_displacement(&it->floor, foot, from, to);
}

static kn_dvec parent_displacement(const simulation *it, double from, double to) {
    return it->has_parent ? kn_screw_path_displacement(&it->parent, kn_moved_inner_point(it->move), from, to)
                          : kn_dzero;
}

static void find_floor_path(simulation *it) {
    const kn_move *move = it->move;
    uint32_t slot = kn_slot_of(move->world, move->mover->report.floor);
    const kn_kinematic *floor = kn_store_find(&move->system->kinematics, slot);
    const kn_change *change = floor ? kn_change_of(move->system, floor) : NULL;
    if (!change || floor->is_new || (floor->is_mover && !change->is_solved)) return;

    // A floor that only changes size carries nothing. Its anchor may move its origin while its shape stays
    // put, so the inner point is followed instead.
    kn_body_pose now = kn_body_pose_of(floor);
    kn_dvec growth = kn_dsub(now.extent, change->from.extent);
    kn_dpose poses[] = { change->from.frame, now.frame };
    if (kn_dis_zero(growth)) poses[0].origin = change->from.inner_point, poses[1].origin = now.inner_point;
    kn_dvec shift = change->is_solved ? change->outcome.offset : kn_dzero;
    poses[1].origin = kn_dadd(poses[1].origin, shift);
    kn_screw_path_init(&it->floor, poses,
                       (kn_dbox[]){ change->from.bounds, kn_dbox_moved(now.bounds, shift) }, move->is_3d);
    it->has_floor = it->floor.slice_count || !kn_dis_zero(it->floor.travel);
    it->floor_reach = kn_dmin(it->floor.distortion, 1) * kn_size_of_mover(move) +
                      2 * kn_ddot(kn_dabs(kn_basis_apply(&now.frame.basis, growth)), kn_dabs(move->up));
}

static void find_parent_path(simulation *it) {
    const kn_move *move = it->move;
    const kn_change *change = it->change;
    kn_dbox bounds[] = { { change->from.inner_point, kn_dzero },
                         { kn_inner_point_of(move->body), kn_dzero } };
    kn_dpose poses[] = { kn_dpose_of(&change->parent_from, move->is_3d),
                         kn_dpose_of(&move->mover->parent_matrix, move->is_3d) };
    // A walk that is simulated again goes straight.
    bool follows_parent = change->has_parent_from && !change->has_walked;
    if (follows_parent) kn_screw_path_init(&it->parent, poses, bounds, move->is_3d);
    if (!follows_parent || it->parent.is_mirrored) {
        it->substep->ignores_mirrored = follows_parent;
        it->parent = (kn_screw_path){ .travel = kn_dsub(bounds[1].center, bounds[0].center) };
    }
    it->has_parent = it->parent.slice_count || !kn_dis_zero(it->parent.travel);
}

// Letting solids through

// Whether the body is a solid mover that can be solved again.
static bool will_give_way(const kn_move *move, uint32_t slot) {
    const kn_change *change = kn_change_of(move->system, kn_kinematic_at(move->system, slot));
    return move->body->may_block && change && change->is_solved && change->solve_count < KN_MAX_SOLVES;
}

// A kn_push_priority, with a fraction that ranks movers before solids. A stationary solid is never let
// through.
static double priority_of(const kn_move *move, uint32_t slot, kn_dvec normal) {
    const kn_kinematic *body = kn_kinematic_at(move->system, slot);
    const kn_change *change = kn_change_of(move->system, body);
    if (will_give_way(move, slot)) {
        const kn_outcome *outcome = &change->outcome;
        return kn_ddot(outcome->blocked_normal, normal) > 0 ? KN_PRIORITY_PUSHED : outcome->priority;
    }
    if (!change || !change->moves) return INFINITY;
    // Of two moving solids, the larger is more likely to be the room.
    double size = kn_dlength(kn_bounds_of_kinematic(body).half), own = kn_size_of_mover(move);
    return (double)KN_PRIORITY_DRIVEN + 0.25 + 0.5 * size / (size + own);
}

// Ignores the contact `left_out`, unless that is -1.
static bool solve_contacts(const simulation *it, int left_out, kn_dvec drift, double span, kn_dvec *motion) {
    kn_plane planes[KN_MAX_PLANES];
    int count = 0;
    double fastest = 0;
    for (int i = 0; i < it->contact_count; i++) {
        if (i == left_out) continue;
        const contact *against = &it->contacts[i];
        planes[count] = (kn_plane){ against->normal, kn_ddot(against->normal, against->velocity) * span };
        fastest = kn_dmax(fastest, fabs(planes[count].least - kn_ddot(against->normal, drift)));
        count++;
    }
    return kn_solve_planes(planes, count, drift, motion) &&
           kn_dlength(kn_dsub(*motion, drift)) <= FASTEST_SQUEEZE * fastest + kn_dlength(drift);
}

static void note_crusher(simulation *it, const contact *crusher) {
    kn_crush *crush = &it->outcome->crush;
    kn_entity entity = kn_entity_at(it->move->world, crusher->slot);
    int place = 0;
    while (place < KN_MAX_CRUSHERS - 1 && crush->crushers[place].bits &&
           crush->crushers[place].bits != entity.bits)
        place++;
    crush->crushers[place] = entity;
    crush->normals[place] = crusher->normal;
    it->unresolved_push =
        kn_dmax(it->unresolved_push, kn_ddot(crusher->normal, crusher->velocity) * (1 - it->substep->now));
}

// A mover that is let through is solved again, and then finds this one blocked by what is behind it. If that
// mover is blocked too, the two are crushed together, which keeps both on their side of the solids.
static bool let_through(simulation *it, int index) {
    kn_substep *substep = it->substep;
    if (substep->let_through_count == KN_MAX_LET_THROUGH) return false;
    contact passing = it->contacts[index];
    bool gives_way = will_give_way(it->move, passing.slot) &&
                     priority_of(it->move, passing.slot, passing.normal) < (double)KN_PRIORITY_DRIVEN;
    it->giving_way |= (uint32_t)gives_way << substep->let_through_count;
    substep->let_through[substep->let_through_count++] = passing.slot;
    kn_invalidate_obstacles(it->move);
    int kept = 0;
    for (int i = 0; i < it->contact_count; i++) {
        const contact *other = &it->contacts[i];
        if (other->slot == passing.slot) continue;
        kn_push_priority priority =
            (kn_push_priority)kn_dmin(priority_of(it->move, other->slot, other->normal), KN_PRIORITY_FIXED);
        if (kn_ddot(other->normal, passing.normal) < 0 && priority > it->outcome->priority)
            it->outcome->priority = priority, it->outcome->blocked_normal = passing.normal;
        it->contacts[kept++] = *other;
    }
    it->contact_count = kept;
    if (!gives_way) note_crusher(it, &passing);
    return true;
}

// Returns the lowest-priority contact whose removal makes the rest solvable, or else the lowest of all; -1 if
// none can be let through.
static int choose_to_let_through(const simulation *it, kn_dvec drift, double span) {
    int best = -1;
    double lightest = INFINITY;
    for (int i = 0; i < it->contact_count; i++) {
        kn_dvec motion;
        double weight = priority_of(it->move, it->contacts[i].slot, it->contacts[i].normal);
        if (weight == (double)KN_PRIORITY_FIXED)
            weight = (double)KN_PRIORITY_DRIVEN + 0.125; // Even a fixed mover ranks before any solid.
        if (!solve_contacts(it, i, drift, span, &motion)) weight += 8;
        if (weight < lightest) best = i, lightest = weight;
    }
    return best;
}

static kn_dvec choose_motion(simulation *it, kn_dvec drift, double span) {
    kn_dvec motion;
    while (!solve_contacts(it, -1, drift, span, &motion)) {
        int index = choose_to_let_through(it, drift, span);
        if (index < 0 || !let_through(it, index)) return kn_dzero;
    }
    return motion;
}

// Substepping

// The mover may slip off what pushes it, so it slides only a short way before the contacts are found again.
static double share_before_slipping(const simulation *it, kn_dvec motion, kn_dvec drift, double span,
                                    int round) {
    double hop = kn_size_of_mover(it->move) / 4 * (1 << round / 4), share = 1;
    for (int i = 0; i < it->contact_count; i++) {
        const contact *against = &it->contacts[i];
        kn_dvec travel = kn_dscale(against->velocity, span);
        double slip = kn_dlength(kn_dsub(motion, travel));
        if (!kn_dis_zero(travel) && kn_ddot(kn_dsub(travel, drift), against->normal) > 0 &&
            slip * share > hop)
            share = hop / slip;
    }
    return share;
}

// Whether the mover that hit this one should stop as at a wall: because it is only being carried, or would
// press this one deeper into something.
static bool stops_here(const simulation *it, const kn_mover_hit *hit) {
    const kn_move *move = it->move;
    double weight = priority_of(move, hit->slot, hit->separation.normal);
    if (weight >= (double)KN_PRIORITY_DRIVEN) return false;
    for (uint32_t i = 0; i < move->system->penetrations.count; i++) {
        if (kn_ddot(move->system->penetrations.items[i].separation.normal, hit->separation.normal) < 0)
            return true;
    }
    return weight == (double)KN_PRIORITY_CARRIED && !it->change->solve_count &&
           move->mover->report.floor.bits != kn_entity_at(move->world, hit->slot).bits;
}

static void add_contact(simulation *it, const kn_mover_hit *hit, kn_dvec relative, double time) {
    const kn_move *move = it->move;
    if (it->contact_count == KN_MAX_PLANES) it->contact_count = 0;
    kn_dvec normal = hit->separation.normal, travel = hit->travel;
    it->contacts[it->contact_count++] = (contact){ hit->slot, normal, kn_dscale(travel, 1 / time) };
    double push = -kn_ddot(relative, normal) * (1 - hit->free_fraction);
    if (kn_ddot(travel, normal) <= 0 || push <= 0) return;

    if (push > move->skin && stops_here(it, hit)) {
        let_through(it, it->contact_count - 1);
        return;
    }
    it->is_pushed = true;
    it->outcome->pusher = hit->slot;
    if (hit->is_one_way && !move->mover->report.on_floor)
        it->outcome->lifted += push / kn_ddot(normal, move->up);
}

static void run_slice(simulation *it, double end) {
    kn_move *move = it->move;
    kn_substep *substep = it->substep;
    substep->end = end;
    it->contact_count = 0;
    for (int round = 0; round < MAX_ROUNDS && substep->now < end; round++) {
        double span = end - substep->now;
        kn_dvec drift = it->has_floor ? floor_displacement(it, substep->now, end)
                                      : parent_displacement(it, substep->now, end);
        kn_dvec motion = choose_motion(it, drift, span);
        substep->share = share_before_slipping(it, motion, drift, span, round);
        motion = kn_dscale(motion, substep->share);

        kn_invalidate_obstacles(move);
        kn_ensure_obstacles(move, motion, 5 * move->skin);
        kn_measure_clearance(move);
        kn_mover_hit hit;
        bool is_blocked = kn_cast_and_squeeze(move, motion, &hit);
        double fraction = is_blocked ? hit.free_fraction : 1, time = span * substep->share;
        move->offset = kn_dstep(move->offset, motion, fraction);
        substep->now = fraction * substep->share == 1 ? end : substep->now + time * fraction;
        if (!is_blocked) {
            it->contact_count = 0;
            continue;
        }
        kn_dvec relative = kn_dsub(motion, hit.travel);
        if (kn_dlength(relative) * fraction > move->skin) it->contact_count = 0;
        add_contact(it, &hit, relative, time);
    }
    substep->now = end;
    substep->share = 0;
    kn_invalidate_obstacles(move);
}

// 0 if nothing near the mover moves.
static uint32_t count_slices(const simulation *it) {
    const kn_mover_system *system = it->move->system;
    uint32_t count = it->has_floor ? it->floor.slice_count + !it->floor.slice_count : 0;
    if (it->has_parent && count <= it->parent.slice_count)
        count = it->parent.slice_count + !it->parent.slice_count;
    for (uint32_t i = 0; i < system->candidates.count; i++) {
        const kn_change *change = kn_change_of(
            system, kn_kinematic_at(system, (uint32_t)system->candidates.items[i] & KN_SLOT_MASK));
        if (change && change->moves && count <= change->path.slice_count)
            count = change->path.slice_count + !change->path.slice_count;
    }
    return count;
}

// Rotation is only approximated within a slice, and may leave the mover slightly inside a solid.
static void refit(simulation *it, double scale) {
    kn_move *move = it->move;
    double feet = kn_dmin(it->feet, move->body->feet * move->scale) *
                  (it->substep->now < 1 || it->floor.slice_count ? 0.9 : 1);
    kn_find_penetrations(move, false);
    kn_shrink_to_fit(move, feet);
    kn_grow_to_fit(move, scale, feet);
}

static void run_slices(simulation *it) {
    kn_move *move = it->move;
    kn_find_penetrations(move, false);
    uint32_t slice_count = count_slices(it);
    kn_shrink_to_fit(move, it->feet);
    if (it->has_floor)
        it->outcome->carried = kn_dsub(floor_displacement(it, 0, 1), parent_displacement(it, 0, 1));
    double scale = move->scale;
    for (uint32_t slice = 1; slice <= slice_count; slice++) {
        run_slice(it, (double)slice / slice_count);
        if (slice < slice_count) refit(it, scale);
    }
}

// Finishing

static void take_new_shape(simulation *it, kn_dvec target) {
    kn_move *move = it->move;
    refit(it, 1);
    kn_dvec rest = kn_dsub(target, move->offset);
    if (kn_dis_zero(rest)) return;
    // A mover's own change of shape pushes no other mover.
    bool pushes_movers = it->substep->pushes_movers;
    it->substep->pushes_movers = false;
    kn_invalidate_obstacles(move);
    kn_mover_hits hits;
    kn_ensure_obstacles(move, rest, move->skin);
    kn_measure_clearance(move);
    kn_slide(move, rest, &hits);
    it->substep->pushes_movers = pushes_movers;
    kn_invalidate_obstacles(move);
    if (move->scale < 1 || move->system->penetrations.count) refit(it, 1);
}

// Drops the crushers that the mover no longer penetrates. Returns whether any are left.
static bool prune_crushers(simulation *it) {
    const kn_move *move = it->move;
    kn_crush *crush = &it->outcome->crush, before = *crush;
    int kept = 0;
    *crush = (kn_crush){ .shrinkage = 0 };
    for (int i = 0; i < KN_MAX_CRUSHERS; i++) {
        uint32_t slot = kn_slot_of(move->world, before.crushers[i]), j = 0;
        while (j < move->system->penetrations.count && move->system->penetrations.items[j].slot != slot)
            j++;
        if (j == move->system->penetrations.count) continue;
        crush->crushers[kept] = before.crushers[i];
        crush->normals[kept++] = before.normals[i];
    }
    return kept > 0;
}

static void depenetrate(simulation *it, bool was_moved) {
    kn_move *move = it->move;
    double depth = kn_find_penetrations(move, !was_moved);
    // A thin solid may have passed right through the mover.
    bool was_run_over = !prune_crushers(it) && it->unresolved_push > 4 * move->skin;
    if (depth > 0) {
        kn_dvec before = move->offset;
        kn_depenetrate(move);
        bool has_moved = !kn_dis_zero(kn_dsub(move->offset, before));
        it->is_pushed |= has_moved;
        // A solid that contained the inner point may now only overlap the shape.
        if (has_moved) refit(it, 1);
        depth = kn_find_penetrations(move, false);
        prune_crushers(it);
    }
    double size = 2 * kn_dlargest(kn_bounds_of_kinematic(move->body).half);
    it->outcome->is_crushed = was_run_over || depth > move->skin || (1 - move->scale) * size > move->skin;
    it->outcome->crush.shrinkage = 1 - move->scale;
}

static void find_floor(simulation *it, bool may_leave) {
    kn_move *move = it->move;
    kn_outcome *outcome = it->outcome;
    double shortfall = kn_dmax(it->feet - move->scale * move->body->feet, 0) * (move->scale < 1);
    kn_mover_hit floor;
    it->substep->pushes_movers = false;
    kn_invalidate_obstacles(move);
    kn_ensure_obstacles(move, kn_dzero, move->skin);
    kn_measure_clearance(move);
    bool has_landed =
        kn_snap_to_floor(move, move->mover->report.on_floor ? it->floor_reach + shortfall : 0, &floor);
    outcome->has_new_floor = has_landed || may_leave;
    if (!has_landed) return;
    outcome->floor = floor.slot;
    outcome->floor_normal = floor.separation.normal;
}

void kn_simulate_changes(kn_move *move, const kn_change *change, kn_substep *substep, kn_outcome *outcome) {
    const kn_kinematic *body = move->body;
    simulation it = { .move = move, .substep = substep, .outcome = outcome, .change = change };
    *substep = (kn_substep){ .pushes_movers = body->may_block && !it.change->has_walked };
    *outcome = (kn_outcome){ .crush = move->crush ? *move->crush : (kn_crush){ .shrinkage = 0 } };
    move->substep = substep;
    move->crush = &outcome->crush;
    if (!it.change->has_walked) find_floor_path(&it);

    kn_dvec own_shift = kn_dzero, start = kn_dzero;
    if (body->is_new) {
        *outcome = (kn_outcome){ .is_crushed = false };
        move->offset = kn_dzero;
        kn_set_move_scale(move, 1);
        it.feet = body->feet;
        if (it.has_floor) move->offset = outcome->carried = floor_displacement(&it, 0, 1);
    } else {
        find_parent_path(&it);
        kn_dvec back = kn_dsub(it.change->from.inner_point, kn_inner_point_of(body));
        kn_dvec by_parent = it.has_parent
                                ? kn_screw_path_displacement(&it.parent, it.change->from.inner_point, 0, 1)
                                : kn_dzero;
        own_shift = kn_dnegate(kn_dadd(back, by_parent));
        start = move->offset = kn_dadd(move->offset, back);
        it.feet = it.change->from.feet * move->scale;
        run_slices(&it);
    }
    bool was_moved = !kn_dis_zero(kn_dsub(move->offset, start));
    substep->now = substep->end = 1;
    substep->ignores_mirrored = false;
    kn_invalidate_obstacles(move);
    // The crushers become obstacles again, now that they are recorded.
    uint32_t kept = 0;
    for (uint32_t i = 0; i < substep->let_through_count; i++) {
        if (it.giving_way >> i & 1) substep->let_through[kept++] = substep->let_through[i];
    }
    substep->let_through_count = kept;

    kn_dvec target = kn_dadd(move->offset, own_shift);
    take_new_shape(&it, target);
    depenetrate(&it, was_moved);
    bool may_leave = was_moved || it.is_pushed || it.has_floor || it.floor_reach > 0;
    if (may_leave || body->is_new || move->scale < 1 ||
        kn_dlength(kn_dsub(move->offset, target)) > move->tolerance)
        find_floor(&it, may_leave);

    // The feet stay level with those of the shrunk shape, as long as that shape contains the inner point.
    if (body->is_box && move->scale < 1)
        outcome->crush.lift = kn_dscale(move->up, body->feet * kn_dmin(1 - move->scale, 0.9 * move->scale));
    outcome->offset = kn_dadd(move->offset, outcome->crush.lift);
    // A sailor must not drift over the deck by the rounding of the ship's matrix.
    if (kn_dlength(outcome->offset) <= (it.has_parent ? 1 : 1e-3) * move->tolerance ||
        !kn_is_in_range(outcome->offset))
        outcome->offset = kn_dzero;
    if (it.is_pushed && outcome->priority < KN_PRIORITY_PUSHED) outcome->priority = KN_PRIORITY_PUSHED;
}
