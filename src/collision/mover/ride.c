// Floors that move: standing on them, being carried and picked up by them, and dropping through them.
#include "collision/mover/mover.h"

kn_space_map kn_space_map_of(const kn_move *move, uint32_t slot) {
    kn_affine3 m = kn_placement_of(move->world, slot).world;
    if (!move->figure.collider->is_3d) m = kn_affine2_to_affine3(kn_affine3_to_affine2(m));
    kn_space_map map = { .basis = kn_basis_of(&m), .origin = kn_widen(m.origin) };
    kn_basis_invert(&map.basis, &map.inverse);
    return map;
}

static kn_dvec to_local(const kn_space_map *map, kn_dvec point) {
    return kn_basis_apply(&map->inverse, kn_dsub(point, map->origin));
}

static kn_dvec to_world(const kn_space_map *map, kn_dvec point) {
    return kn_dadd(map->origin, kn_basis_apply(&map->basis, point));
}

static uint32_t parent_of(const kn_move *move, uint32_t slot) {
    return kn_node_at(move->world, slot)->parent;
}

// Notes where the floor's two points are now, as the mover's parent sees them.
static void renew_foothold(const kn_move *move) {
    kn_foothold *foothold = &move->mover->foothold;
    kn_space_map floor = kn_space_map_of(move, kn_slot_in(move->mover->report.floor)),
                 parent = kn_space_map_of(move, parent_of(move, move->slot));
    foothold->parent = kn_entity_at(move->world, parent_of(move, move->slot));
    for (int i = 0; i < 2; i++)
        foothold->in_parent[i] = to_local(&parent, to_world(&floor, foothold->on_floor[i]));
}

void kn_leave_floor(kn_mover *mover) {
    mover->report.on_floor = false;
    mover->report.floor = kn_entity_null;
    mover->report.floor_normal = kn_vec3_zero;
}

void kn_take_foothold(kn_move *move, const kn_block *floor) {
    if (!floor) {
        kn_leave_floor(move->mover);
        return;
    }
    kn_move_report3 *report = &move->mover->report;
    report->on_floor = true;
    report->floor = kn_entity_at(move->world, floor->meeting.slot);
    report->floor_normal = kn_narrow(floor->meeting.separation.normal);

    const kn_separation *met = &floor->meeting.separation;
    kn_dvec center = kn_dadd(move->figure.bounds.center, move->offset);
    kn_space_map map = kn_space_map_of(move, floor->meeting.slot);
    move->mover->foothold.on_floor[KN_AT_CONTACT] = to_local(&map, met->point);
    move->mover->foothold.on_floor[KN_UNDER_CENTER] =
        to_local(&map, kn_dstep(center, met->normal, kn_ddot(kn_dsub(met->point, center), met->normal)));
    renew_foothold(move);
}

kn_dvec kn_carry_due(const kn_move *move, uint32_t slot) {
    const kn_mover *rider = kn_store_at(&move->world->collision->movers, slot);
    const kn_foothold *foothold = &rider->foothold;
    if (foothold->parent.bits != kn_entity_at(move->world, parent_of(move, slot)).bits) return kn_dzero;

    kn_space_map floor = kn_space_map_of(move, kn_slot_in(rider->report.floor)),
                 parent = kn_space_map_of(move, parent_of(move, slot));
    kn_dvec moved[2], normal = kn_widen(rider->report.floor_normal);
    for (int i = 0; i < 2; i++)
        moved[i] =
            kn_dsub(to_world(&floor, foothold->on_floor[i]), to_world(&parent, foothold->in_parent[i]));
    kn_dvec carry = kn_dstep(moved[KN_UNDER_CENTER], normal,
                             kn_ddot(kn_dsub(moved[KN_AT_CONTACT], moved[KN_UNDER_CENTER]), normal));
    return kn_dlength(carry) < KN_MAX_COORDINATE ? carry : kn_dzero;
}

void kn_ride(kn_move *move) {
    kn_mover *mover = move->mover;
    if (!mover->report.on_floor) return;
    if (!kn_still_collides(move->world, mover->report.floor)) {
        kn_leave_floor(mover);
        return;
    }
    // Less than this is rounding, or else will add up until it is more.
    kn_dvec carry = kn_carry_due(move, move->slot);
    if (kn_dlength(carry) <= kn_figure_tolerance(&move->figure, kn_dzero) / 4) return;
    mover->carried_this_step = kn_dadd(mover->carried_this_step, carry);
    kn_slide_clear_of(move, kn_slot_in(mover->report.floor), carry);
    renew_foothold(move);
}

typedef struct pick_up {
    const kn_move *move;
    double lift;
} pick_up;

// Plays this step again as the platform sees it. If the mover came down on it from above, it belongs on top.
static void check_one_way(kn_search *search, const kn_convex *a, const kn_convex *b) {
    pick_up *it = search->context;
    const kn_move *move = it->move;
    kn_figure platform;
    if (b->solidity != KN_ONE_WAY || !kn_figure_of(move->world, search->slot, &platform)) return;
    // Measured where they meet, since a platform that tilts rises at one end only.
    kn_dvec risen = kn_displacement_near(move->world, search->slot, &platform,
                                         kn_separate(a, move->offset, b, -INFINITY, INFINITY).point);
    if (kn_dis_zero(risen)) return;

    kn_dvec motion = kn_dsub(kn_dadd(move->mover->moved_this_step, move->offset), risen);
    kn_approach approach = { .fraction = 0 };
    if (!kn_approach_to(a, kn_dsub(move->offset, motion), motion, b, move->skin / 2, 1, &approach)) return;
    const kn_separation *met = &approach.separation;
    double cosine = kn_ddot(met->normal, move->up),
           sunk = -kn_ddot(motion, met->normal) * (1 - approach.fraction);
    if (!kn_one_way_holds(move, met) || sunk <= 0) return;
    it->lift = kn_dmax(it->lift, (sunk + move->skin - met->distance) / cosine);
}

void kn_get_picked_up(kn_move *move) {
    if (!move->world->collision->trailing.slots.count || move->mover->drop.floor.bits) return;
    pick_up it = { move, 0 };
    kn_search_obstacles(move, &(kn_search){ .offset = move->offset, .visit = check_one_way, .context = &it });
    if (it.lift == 0) return;
    kn_measure_room(move);
    kn_push(move, kn_dscale(move->up, it.lift));
}

bool kn_is_in_drop(const kn_move *move, kn_dvec point) {
    const kn_drop *drop = &move->mover->drop;
    if (!kn_slot_of(move->world, drop->floor)) return false;
    kn_space_map floor = kn_space_map_of(move, kn_slot_in(drop->floor));
    return kn_ddot(kn_dsub(point, to_world(&floor, drop->on_floor)), drop->normal) > -2 * move->skin;
}
