// The soft crowd. One of it may walk a little way into another, and each step pushes the two apart. Since the walk
// is held back, pressure does not build up towards the middle of a horde, and one pass a step is enough.
#include "base/sort.h"
#include "collision/mover/move.h"

// How far one may walk into another of its own weight, in its own sizes.
#define GIVE 0.02
// The share of an overlap that is undone in a second, and the most in one step. More would overshoot in a pack.
#define SPREAD_RATE 30.0
#define MOST_SPREAD 0.5
// A shove of up to this many sizes needs no second look for solids.
#define SHORT_SHOVE 0.03
#define GOLDEN_ANGLE 2.3999632f

static double weight_at(const kn_move *move, uint32_t slot) {
    return kn_mover_at(move->world, slot)->def.crowd_weight;
}

// Those that have an up are pushed only along the ground.
static kn_dvec direction_from(const kn_move *move, const kn_obstacle *other, kn_dvec normal) {
    kn_dvec between = kn_dsub(kn_dadd(move->bounds.center, move->offset), other->piece.box.center);
    if (kn_dis_zero(move->up) && !kn_dis_zero(between)) return normal;
    kn_dvec direction = kn_dwithout(normal, move->up);
    if (kn_dis_zero(between) || kn_ddot(direction, direction) < 0.01) direction = kn_dwithout(between, move->up);
    if (kn_dlength(direction) > move->tolerance) return kn_dnormalize(direction);

    // At one spot, each two part along a line of their own, so that a heap spreads out as a disc. The obstacles are
    // in order of id.
    const kn_obstacle *all = move->system->obstacles.items;
    uint64_t own = kn_entity_at(move->world, move->slot).bits;
    uint32_t own_rank = 0, rank = (uint32_t)(other - all);
    while (own_rank < move->system->obstacles.count && kn_entity_at(move->world, all[own_rank].slot).bits < own)
        own_rank++;
    bool is_older = own_rank <= rank;
    kn_vec2 heading = kn_vec2_polar(is_older ? 1 : -1, GOLDEN_ANGLE * (float)((own_rank + rank + is_older) % 1024));
    return kn_dnormalize(kn_dwithout((kn_dvec){ heading.x, move->is_3d ? 0 : heading.y, move->is_3d ? heading.y : 0 }, move->up));
}

kn_dvec kn_jostle(kn_move *move, kn_dvec motion) {
    kn_mover_system *system = move->system;
    if (!system->obstacles.count) return motion;
    kn_plane planes[KN_MAX_PLANES];
    int count = 0;
    double length = kn_dlength(motion), size = kn_size_of_mover(move);
    for (uint32_t i = 0; i < system->obstacles.count && count < KN_MAX_PLANES; i++) {
        kn_obstacle *other = &system->obstacles.items[i];
        if (other->role != KN_OBSTACLE_SOFT) continue;
        kn_separation met = kn_measure(move, move->offset, other, kn_dmin(length, size / 4), NULL);
        if (met.distance == INFINITY) continue;
        double give = size * kn_dmin(GIVE * move->mover->def.crowd_weight / weight_at(move, other->slot), 0.5);
        planes[count++] = (kn_plane){ direction_from(move, other, met.normal), -kn_dmax(met.distance + give, 0) };
    }
    kn_dvec allowed;
    return !count ? motion : kn_solve_planes(planes, count, motion, &allowed) ? allowed : kn_dzero;
}

// Also brings those that it overlaps into the crowded set. False if it overlaps none.
static bool find_shove(kn_move *move, float dt, kn_shove *shove) {
    kn_mover_system *system = move->system;
    double reach = SHORT_SHOVE * kn_size_of_mover(move), weight = move->mover->def.crowd_weight;
    kn_cover(move, kn_dzero, reach + move->skin);
    *shove = (kn_shove){ move->slot, !move->has_followers && !move->mover->report.on_floor && !move->crush, kn_dzero };
    bool overlaps = false;
    for (uint32_t i = 0; i < system->obstacles.count; i++) {
        kn_obstacle *other = &system->obstacles.items[i];
        shove->is_free &= other->role == KN_OBSTACLE_SOFT;
        if (other->role != KN_OBSTACLE_SOFT) continue;
        kn_separation met = kn_measure(move, move->offset, other, 0, NULL);
        if (met.distance >= -move->tolerance) continue;
        overlaps = true;
        kn_slot_set_add(&system->crowded, other->slot);
        double other_weight = weight_at(move, other->slot);
        shove->motion = kn_dstep(shove->motion, direction_from(move, other, met.normal),
                                 (2 * move->skin - met.distance) * other_weight / (weight + other_weight));
    }
    double share = kn_is_running_at(move->world, move->slot)
                       ? kn_dmin(SPREAD_RATE * kn_dt_at(move->world, move->slot, dt), MOST_SPREAD)
                       : 0;
    // In a heap the pushes add up to far more than it needs.
    double length = kn_dlength(shove->motion), size = kn_size_of_mover(move);
    shove->motion = kn_dscale(shove->motion, length > size ? share * size / length : share);
    shove->is_free &= length * share <= reach;
    return overlaps;
}

// It is no move of the mover's own, so it gives no bumps, and of the report changes only the floor.
static bool apply_shove(kn_world *world, const kn_shove *shove) {
    if (kn_dis_zero(shove->motion) || !kn_store_has(&kn_system_of(world)->kinematics, shove->slot)) return true;
    if (shove->is_free) {
        kn_kinematic_at(kn_system_of(world), shove->slot)->is_clear = false;
        kn_shift_mover(world, shove->slot, &shove->motion);
        return true;
    }
    kn_move move;
    kn_blocks blocks;
    kn_block floor;
    if (!kn_notice_changes(world)) return false;
    if (!kn_store_has(&kn_system_of(world)->kinematics, shove->slot)) return true;
    if (!kn_begin_own_move(&move, world, shove->slot, shove->motion)) return !move.lacks_memory;
    kn_slide(&move, shove->motion, &blocks);
    bool was_on_floor = move.mover->report.on_floor,
         has_floor = was_on_floor && kn_land(&move, 2 * kn_dlength(shove->motion), &floor);
    if (!kn_finish_move(&move)) return false;
    if (was_on_floor) kn_stand_on(world, move.mover, has_floor ? floor.slot : 0, has_floor ? floor.separation.normal : kn_dzero);
    return !move.has_followers || kn_resolve_changes(world);
}

// All the shoves are found before any is made, so that it does not matter who goes first.
bool kn_spread_crowd(kn_world *world, float dt) {
    kn_mover_system *system = kn_system_of(world);
    kn_slot_set *crowded = &system->crowded;
    system->shoves.count = 0;
    for (uint32_t i = 0; i < crowded->slots.count; i++) {
        const kn_kinematic *body = kn_store_find(&system->kinematics, crowded->slots.items[i]);
        if (!body || !body->is_soft) continue;
        if (!KN_RESERVE(&world->allocator, system->shoves, system->shoves.count + 1)) return false;
        kn_move move;
        kn_begin_move(&move, world, crowded->slots.items[i]);
        system->shoves.count += find_shove(&move, dt, &system->shoves.items[system->shoves.count]);
        if (move.lacks_memory) return false;
    }
    uint32_t count = system->shoves.count;
    if (!KN_RESERVE(&world->allocator, system->shove_order, 2 * count)) return false;
    while (kn_slot_set_take(crowded)) {
    }
    uint64_t *order = system->shove_order.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = system->shoves.items[i].slot;
        kn_slot_set_add(crowded, slot);
        order[i] = (kn_entity_at(world, slot).bits & ~(uint64_t)KN_SLOT_MASK) | i;
    }
    if (count) kn_sort(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!apply_shove(world, &system->shoves.items[order[i] & KN_SORT_PAYLOAD_MASK])) return false;
    }
    return true;
}
